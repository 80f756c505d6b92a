//! What a plan must know of the parts of a composite resource: which are new, and which other entries write too.

use std::sync::Arc;

use super::Planner;
use crate::plan::{Block, Decision, ExistenceCheck, Probe, Step};
use crate::record::{self, Record};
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
        let parts = schema.composite()?.known_parts(desired);
        let tracked = record::tracked_parts(&self.plan.entries, &schema.type_name, &parts, |_, _| true);
        Some(identifier_of(&(&parts - &tracked))).filter(|_| parts.len() > tracked.len())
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
            Some(ExistenceCheck::Present(identifier, _)) => {
                let reason = match self.inputs.neighbours.owner(&step.type_name, identifier) {
                    Some(owner) => format!("the stack {} must release {identifier} first", owner.stack()),
                    None => format!("{identifier} already exists, and cloudrec did not make it"),
                };
                step.blocks.push(Block::NeedsAdoption { reason, candidates: vec![identifier.clone()] });
                step.decision = Decision::Conflict { desired: Some(desired.clone()) };
            }
            Some(_) => {}
        }
    }

    /// Says so where an earlier entry of the spec writes one of this entry's parts too.
    pub(super) fn note_shared_parts(&mut self, resource: &Resource, evaluated: &Evaluated, step: &mut Step) {
        let (Some(composite), desired) = (resource.schema.composite(), &evaluated.properties) else { return };
        let Some(name) = composite.name_in(desired).filter(|_| composite.document.is_some()) else { return };
        // A target that is yet to be made goes by the name of its entry.
        let unmade = evaluated
            .references
            .iter()
            .filter(|(path, _)| composite.is_in_targets(path) && matches!(desired.get(path), Some(Value::Unknown(_))));
        let unmade = unmade.map(|(_, target)| Part { name: name.clone(), target: target.to_string() });
        for part in composite.known_parts(desired).into_iter().chain(unmade) {
            let target = part.target.clone();
            let first = self.writers.entry((step.type_name.clone(), part)).or_insert_with(|| resource.name.clone());
            if *first != resource.name {
                step.notices.push(format!(
                    "{first} writes the same policy of {target}, so only the one that was applied last is in force. \
                     To have both, put their statements in one entry"
                ));
            }
        }
    }
}
