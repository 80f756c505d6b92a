//! What is decided over the steps of all stacks together: the order of replacements, and the gate.

use super::{Draft, Inputs, Specs, cascade, gate, vacancies};
use crate::spec::Stack;

impl Specs for &[Inputs<'_>] {
    fn stack_of(&self, name: &str) -> Option<&Stack> {
        Inputs::of(self, name)?.stack
    }
}

/// `draft` has the steps of all `stacks`, each stack's after those of the stacks that it needs.
pub fn review(draft: &mut Draft, stacks: &[Inputs<'_>]) {
    cascade::spread_delete_first(draft);
    cascade::trace_origins(draft);
    gate::review(draft, stacks);
    vacancies::block_late(draft, Some(&stacks));
    vacancies::block_held(draft);
}
