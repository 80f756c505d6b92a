//! What is decided over the steps of all stacks together: the order of replacements, and the gate.

use std::collections::HashMap;

use super::{Action, Block, Draft, Inputs, Specs, cascade, gate, vacancies};
use crate::address::Address;
use crate::schema::quirks;
use crate::spec::Stack;

impl Specs for &[Inputs<'_>] {
    fn stack_of(&self, name: &str) -> Option<&Stack> {
        Inputs::of(self, name)?.stack
    }
}

/// `draft` has the steps of all `stacks`, each stack's after those of the stacks that it needs.
pub fn review(draft: &mut Draft, stacks: &[Inputs<'_>]) {
    block_twins(draft, stacks);
    cascade::spread_delete_first(draft);
    cascade::trace_origins(draft);
    gate::review(draft, stacks);
    vacancies::block_late(draft, Some(&stacks));
    vacancies::block_held(draft);
}

/// Blocks the second of two stacks that would each create one resource. Within a stack, its planner has done that.
fn block_twins(draft: &mut Draft, stacks: &[Inputs<'_>]) {
    let mut makers = HashMap::new();
    for step in draft.steps.iter_mut().filter(|step| stacks.len() > 1 && step.action() == Action::Create) {
        let Some(Inputs { account: Some(account), registry, .. }) = Inputs::of(stacks, &step.name) else { continue };
        let is_whole = registry.get(&step.type_name).is_some_and(|schema| schema.composite().is_none());
        let (Some(identifier), true) = (step.identifier.clone(), is_whole) else { continue };
        let region = (!quirks::general().global_types.is_match(&step.type_name)).then_some(&account.region);
        let first: &Address = makers
            .entry((&account.id, region, step.type_name.clone(), identifier))
            .or_insert_with(|| step.name.clone());
        if first.stack() != step.name.stack() {
            step.blocks.push(Block::SameIdentifier { other: first.clone() });
        }
    }
}
