//! What a plan must know of the parts of a composite resource: which are new, and which other entries write too.

use std::sync::Arc;

use super::Planner;
use crate::plan::{Block, Decision, ExistenceCheck, Live, Probe, Step};
use crate::record::{Entry, Holding, Record};
use crate::schema::Schema;
use crate::schema::composite::{Part, Parts, identifier_of};
use crate::spec::{Evaluated, Resource};
use crate::value::{Identifier, Value};

/// Drops the parts that are neither wanted nor found. An update that was cut short leaves them in the identifier.
pub(super) fn without_stale_parts(mut record: Record, desired: &Value, live: &Value) -> Record {
    if let Some(composite) = record.composite()
        && let Some(wanted) = composite.parts(desired)
    {
        let kept: Parts = &record.parts() & &(&wanted | &composite.found_in(live));
        if !kept.is_empty() {
            record.identifier = identifier_of(&kept);
        }
    }
    record
}

impl Planner<'_> {
    /// The known parts of `desired` that the stack does not track. Whatever exists there is someone else's.
    pub(super) fn untracked_parts(&self, schema: &Schema, desired: &Value) -> Option<Identifier> {
        let wanted = Holding::new(&schema.type_name, schema.composite()?.known_parts(desired), None)?;
        let untracked = &wanted.parts - &wanted.tracked(&self.plan.entries, |_, _| true);
        (!untracked.is_empty()).then(|| identifier_of(&untracked))
    }

    /// Whether the stack tracks every part that a look has found, if under another type or spelling.
    pub(super) fn tracks_all(&self, type_name: &str, identifier: &Identifier, live: &Live) -> bool {
        let found = Holding::of(type_name, identifier, Some(&live.model));
        found.is_some_and(|found| found.tracked(&self.plan.entries, |_, _| true) == found.parts)
    }

    /// Blocks an update that would take away a part which another stack tracks too.
    pub(super) fn check_removed_parts(&self, record: &Record, desired: &Value, step: &mut Step) {
        let (Some(composite), Some(_)) = (record.composite(), step.update()) else { return };
        let wanted = composite.known_parts(desired);
        for part in &composite.respelt(&record.parts(), &wanted) - &wanted {
            let (identifier, read) = (part.identifier(), record.baseline.as_ref());
            if let Some(owner) = self.inputs.neighbours.owner_as_read(&record.type_name, &identifier, read) {
                step.blocks.push(Block::OwnedElsewhere { identifier, owner: owner.clone() });
            }
        }
    }

    /// Says which parts of an entry that has left the spec will outlive it.
    pub(super) fn note_kept_parts(&self, entry: &Entry, step: &mut Step) {
        let Some(holding) = entry.current.as_ref().and_then(Record::holding) else { return };
        let Some(stack) = self.inputs.stack else { return };
        let kept = holding.tracked(&self.plan.entries, |owner, _| stack.resources.contains_key(owner));
        if !kept.is_empty() {
            step.notices.push(format!("another entry tracks {} too, so that is not deleted", identifier_of(&kept)));
        }
    }

    /// Turns an update into a conflict if one of the parts that it adds exists already.
    pub(super) fn check_added_parts(&mut self, resource: &Resource, desired: &Value, step: &mut Step) {
        let Some(observed) = self.inputs.observed.filter(|_| step.update().is_some()) else { return };
        let Some(added) = self.untracked_parts(&resource.schema, desired) else { return };
        match observed.existence_checks.get(&resource.name) {
            None => self.plan.wants.existence_checks.push(Probe {
                name: resource.name.clone(),
                schema: Arc::clone(&resource.schema),
                predicted: Some(added),
            }),
            Some(ExistenceCheck::Present(identifier, live)) if !self.tracks_all(&step.type_name, identifier, live) => {
                let reason = match self.inputs.neighbours.owner_as_read(&step.type_name, identifier, Some(&live.model))
                {
                    Some(owner) => format!("the stack {} must release {identifier} first", owner.stack()),
                    None => format!("{identifier} already exists, and cloudrec did not make it"),
                };
                step.blocks.push(Block::NeedsAdoption { reason, candidates: vec![identifier.clone()] });
                step.decision = Decision::Conflict { desired: Some(desired.clone()) };
            }
            Some(_) => {}
        }
    }

    /// Notes the parts that the entry wants, and says so where an earlier entry of the spec writes one of them too.
    pub(super) fn note_shared_parts(&mut self, resource: &Resource, evaluated: &Evaluated, step: &mut Step) {
        let (Some(composite), desired) = (resource.schema.composite(), &evaluated.properties) else { return };
        let wanted = Holding::new(&step.type_name, composite.known_parts(desired), None);
        step.wanted_parts = wanted.map(|wanted| wanted.loose_keys()).unwrap_or_default();
        let Some(name) = composite.name_in(desired).filter(|_| composite.document.is_some()) else { return };
        // A target that is yet to be made goes by the name of its entry.
        let unmade = evaluated
            .references
            .iter()
            .filter(|(path, _)| composite.is_in_targets(path) && matches!(desired.get(path), Some(Value::Unknown(_))));
        let unmade = unmade.map(|(_, target)| Part { name: name.clone(), target: target.to_string() });
        for part in composite.known_parts(desired).into_iter().chain(unmade) {
            let target = part.target.clone();
            let first = self
                .writers
                .entry((step.type_name.clone(), composite.canonical(&part)))
                .or_insert_with(|| resource.name.clone());
            if *first != resource.name {
                step.notices.push(format!(
                    "{first} writes the same policy of {target}, so only the one that was applied last is in force. \
                     To have both, put their statements in one entry"
                ));
            }
        }
    }
}
