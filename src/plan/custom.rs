//! Comparing a custom resource's properties. Only its provider knows what they mean, so every difference is a change.

use indexmap::IndexSet;

use super::step::Diff;
use crate::diff::Change;
use crate::path::{Path, Patterns};
use crate::record::{Record, conceal, unseal};
use crate::schema::Schema;
use crate::schema::custom::SERVICE_TOKEN;
use crate::value::{Unknown, Until, Value, Vault};

/// `declared`, with what was applied at each ignored path.
pub fn without_ignored(mut declared: Value, record: &Record, ignore: &Patterns) -> Value {
    let matches = |model: &Value| -> Vec<Path> {
        ignore.iter().flat_map(|pattern| model.select(pattern)).map(|(path, _)| path).collect()
    };
    // From the end, so that removing an element moves none that is still to come.
    for path in matches(&declared).iter().rev().chain(&matches(&record.applied)) {
        if path.parent().is_some_and(|parent| declared.get(&parent).is_some()) {
            declared.put(path, record.applied.get(path).cloned());
        }
    }
    declared
}

/// `desired` is stamped.
pub fn compare(schema: &Schema, vault: &Vault, record: &Record, desired: &Value) -> Diff {
    let (mut applied, mut diff) = (record.applied.clone(), Diff::default());
    if desired.is_sensitive() {
        conceal(schema, vault, &[desired], &mut applied);
    }
    unseal(&mut applied, desired, vault);
    walk(Path::root(), Some(&applied), Some(desired), &mut diff);
    diff
}

fn walk(path: Path, before: Option<&Value>, after: Option<&Value>, diff: &mut Diff) {
    match (before, after) {
        _ if before == after => {}
        (Some(Value::Map(old)), Some(Value::Map(new))) => {
            for key in new.keys().chain(old.keys()).collect::<IndexSet<_>>() {
                walk(path.child(key), old.get(key), new.get(key), diff);
            }
        }
        (Some(Value::List(old)), Some(Value::List(new))) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                walk(path.child(index), Some(old), Some(new), diff);
            }
        }
        (Some(_), Some(Value::Unknown(Unknown { until: Until::Fetched, .. }))) => diff.unchecked.push(path),
        _ => {
            let may_stay = matches!(after, Some(Value::Unknown(Unknown { until: Until::Updated, .. })));
            let create_only = path == Path::of([SERVICE_TOKEN]) && !may_stay;
            diff.changes.push(Change {
                label: path.to_string(),
                source: path.clone(),
                unit: path.above_lists(),
                path,
                before: before.cloned(),
                after: after.cloned(),
                create_only,
                may_replace: !create_only,
                ..Change::default()
            });
        }
    }
}
