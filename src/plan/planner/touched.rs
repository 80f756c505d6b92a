//! Which resources `--refresh changed` reads. The planner takes every other one to be as its baseline has it.

use super::Planner;
use crate::address::Address;
use crate::path::Path;
use crate::plan::{Decision, Known, Reads, Step};
use crate::record::Entry;
use crate::spec::{Evaluated, Stack};
use crate::value::{Until, Value};

/// A place in a resource's properties whose value comes from another resource.
pub(super) struct Reference {
    path: Path,
    source: Address,
    /// State is no witness to the value, so an edit here would pass for no change.
    is_unfetched: bool,
    is_sendable: bool,
}

fn is_unfetched(value: &Value) -> bool {
    value.any(&|leaf| matches!(leaf, Value::Unknown(unknown) if unknown.until == Until::Fetched))
}

/// Whether anything is to be done about the resource, if only in state.
pub(super) fn is_touched(step: &Step, entry: &Entry) -> bool {
    !matches!(step.decision, Decision::Keep) || step.has_work() || step.has_problem || !entry.deposed.is_empty()
}

impl Planner<'_> {
    /// None if every resource is read anyway.
    pub(super) fn references(&self, Evaluated { references, properties, .. }: &Evaluated) -> Vec<Reference> {
        let describe = |(path, source): &(Path, Address)| {
            // A function may give less depth than its argument was written at.
            let value = (0..=path.steps().len())
                .rev()
                .find_map(|depth| properties.get(&path.prefix(depth)))
                .unwrap_or(properties);
            Reference {
                path: path.clone(),
                source: source.clone(),
                is_unfetched: is_unfetched(value),
                is_sendable: !value.is_sensitive(),
            }
        };
        if self.inputs.options.reads == Reads::Changed { references.iter().map(describe).collect() } else { Vec::new() }
    }

    /// Notes the resources that the step's changed values come from.
    pub(super) fn note_sources(&mut self, step: &Step, references: Vec<Reference>) {
        let is_sent =
            |it: &Reference| !it.is_sendable || step.diff.changes.iter().any(|change| change.source.overlaps(&it.path));
        let is_needed =
            |it: &Reference| it.is_unfetched || step.create().is_some() || (step.update().is_some() && is_sent(it));
        self.plan.sources.extend(references.into_iter().filter(is_needed).map(|it| it.source));
    }

    /// Notes the resources that a condition tests, and those without a read of which an output would not be known.
    pub(super) fn note_sources_of_stack(&mut self, stack: &Stack) {
        self.plan.sources.extend(stack.deciders().cloned());
        let known = Known::new(Some(stack), &self.attributes, self.inputs.answers);
        let offered = stack.offers().filter_map(|offer| stack.evaluate_offer(&offer, &known).ok());
        self.plan.sources.extend(offered.filter(|it| is_unfetched(&it.value)).flat_map(|it| it.sources));
    }
}
