//! How one replacement draws others after it: which of them are deleted first, and where each cascade began.

use crate::address::Address;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Cause, Decision, Draft};

/// Has each replacement delete first that depends on one which does, since its old resource must go before that one.
pub(super) fn spread_delete_first(draft: &mut Draft) {
    let mut deleted_first = HashSet::new();
    for step in &mut draft.steps {
        let Decision::Replace(replace) = &mut step.decision else { continue };
        let current = draft.entries.get(&step.name).and_then(|entry| entry.current.as_ref());
        let mut dependencies = current.into_iter().flat_map(|record| &record.lifecycle.depends_on);
        if let Some(base) = dependencies.find(|name| deleted_first.contains(*name)) {
            replace.delete_first.get_or_insert_with(|| format!("it stands on {base}, which is deleted first"));
        }
        if replace.delete_first.is_some() && replace.old.disposal.deletes() {
            deleted_first.insert(step.name.clone());
        }
    }
}

/// Gives each replacement the origins of its cascade, and each origin the replacements that follow from it.
pub(super) fn trace_origins(draft: &mut Draft) {
    // For each replaced resource, the steps of this plan where its cascade began.
    let mut roots_of: HashMap<Address, BTreeSet<usize>> = HashMap::new();
    // The same by name, where a cascade that an earlier run began counts from its start.
    let mut origins_of: HashMap<Address, Vec<Address>> = HashMap::new();
    let mut followers = Vec::new();
    for (index, step) in draft.steps.iter_mut().enumerate() {
        let Decision::Replace(replace) = &mut step.decision else { continue };
        let mut roots = BTreeSet::from([index]);
        if let Cause::Cascade(causes) = &replace.cause {
            roots = causes.iter().filter_map(|cause| roots_of.get(cause)).flatten().copied().collect();
            followers.extend(roots.iter().map(|root| (*root, step.name.clone())));
        }
        let cascade = &mut replace.cascade;
        if !replace.resumes {
            let inherited = cascade.follows.iter().filter_map(|cause| origins_of.get(cause)).flatten();
            cascade.origins = inherited.cloned().collect::<BTreeSet<_>>().into_iter().collect();
        }
        let origins = if cascade.origins.is_empty() { vec![step.name.clone()] } else { cascade.origins.clone() };
        origins_of.insert(step.name.clone(), origins);
        roots_of.insert(step.name.clone(), roots);
    }
    for (root, name) in followers {
        if let Some(replace) = draft.steps[root].replace_mut() {
            replace.dependents.push(name);
        }
    }
}
