//! What becomes of a resource that state stops tracking. This is the only place that reads a policy to decide it.

use super::step::Removal;
use crate::record::{Disposal, Entry, Record};
use crate::schema::Registry;
use crate::spec::{Policy, Resource};

fn removal(policy: Policy, record: Option<&Record>, registry: &Registry) -> Removal {
    let disposal = match policy {
        Policy::Delete => Disposal::Delete,
        Policy::Snapshot => Disposal::Snapshot,
        Policy::Retain => Disposal::Forget,
    };
    let holds_data = |record: &Record| registry.get(&record.type_name).is_none_or(|schema| schema.holds_data());
    Removal { disposal, deletes_data: disposal.deletes() && record.is_some_and(holds_data) }
}

/// For an entry that is removed or destroyed. Of the spec's `DeletionPolicy` and state's, the more careful wins.
pub fn of_removed(entry: &Entry, declared: Option<&Resource>, registry: &Registry) -> Removal {
    let policies = [
        entry.lifecycle().map(|lifecycle| lifecycle.deletion_policy),
        declared.map(|resource| resource.deletion_policy),
    ];
    let careful = [Policy::Retain, Policy::Snapshot].into_iter().find(|policy| policies.contains(&Some(*policy)));
    removal(careful.unwrap_or_default(), entry.current.as_ref(), registry)
}

/// For the old resource of a replacement.
pub fn of_replaced(old: &Record, resource: &Resource, registry: &Registry) -> Removal {
    removal(resource.replace_policy, Some(old), registry)
}

/// For a deposed resource. A `Retain` that was declared since it was deposed still saves it. The remnant of a failed
/// create never worked, so no policy holds for it.
pub fn of_deposed(record: &Record, declared: Option<&Resource>, registry: &Registry) -> Removal {
    let policy = if record.failure.is_some() {
        Policy::Delete
    } else if declared.is_some_and(|resource| resource.replace_policy == Policy::Retain) {
        Policy::Retain
    } else {
        record.lifecycle.deletion_policy
    };
    removal(policy, Some(record), registry)
}
