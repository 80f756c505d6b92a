//! Things in the account that pass from one entry to another. The old entry lets go only once the new one has them.

use std::collections::HashMap;

use super::{Action, Draft, Step};
use crate::record::Record;
use crate::schema::custom::is_custom;

/// Whether the step deletes a custom resource whose entry has left the spec.
fn deletes_custom(step: &Step) -> bool {
    step.action() == Action::Delete && is_custom(&step.type_name)
}

impl Draft {
    /// The custom resources that a new one of this type may be under an old name. Only its provider's answer can tell.
    pub fn possible_predecessors<'d>(&'d self, new: &'d Step) -> impl Iterator<Item = &'d Step> {
        self.steps.iter().filter(|old| deletes_custom(old) && old.type_name == new.type_name)
    }
}

/// Each step that gives something up, with a step that may take it over.
pub(super) fn handovers(plan: &Draft) -> Vec<(&Step, &Step)> {
    let (mut takers, mut creates) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for step in plan.steps.iter().filter(|step| step.create().is_some() || step.update().is_some()) {
        step.wanted_parts.iter().for_each(|part| takers.entry(part).or_default().push(step));
        if step.create().is_some() {
            creates.entry(&step.type_name).or_default().push(step);
        }
    }
    let mut pairs = Vec::new();
    for giver in &plan.steps {
        let records = plan.entries.get(&giver.name).into_iter().flat_map(|entry| entry.records());
        for part in records.flat_map(Record::loose_keys).filter(|part| !giver.wanted_parts.contains(part)) {
            pairs.extend(takers.get(&part).into_iter().flatten().map(|taker| (giver, *taker)));
        }
        if deletes_custom(giver) {
            pairs.extend(creates.get(&giver.type_name).into_iter().flatten().map(|taker| (giver, *taker)));
        }
    }
    pairs
}
