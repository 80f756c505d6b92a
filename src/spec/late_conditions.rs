//! The conditions that depend on a resource, as `!Equals [!Ref VpcId, ""]` does when a parent or another stack
//! passes in a VPC.
//!
//! A plan must know which resources there are before that VPC exists. So binding takes the truth that an earlier run
//! saw, or else assumes that a value yet to be made equals no other. Nothing is sent until the real value bears it out.

use std::collections::BTreeMap;

use super::Facts;
use super::evaluator::Evaluator;
use super::problem::{Problem, Problems};
use super::scope::{LateCondition, Mode, Scope, ScopeId};
use super::stack::Stack;
use crate::address::Address;

impl LateCondition {
    /// `None` while the value that it depends on is unknown.
    fn actual(&self, scopes: &[Scope], scope: ScopeId, facts: &dyn Facts) -> Option<bool> {
        Evaluator::of_condition(scopes, scope, facts, &self.name, &mut Problems::default()).truth(&self.expression).ok()
    }

    fn problem(&self, scope: &Scope, fault: &str) -> Problem {
        scope.spec.sources.problem(self.at, format!("the condition {} {fault}", scope.address.child(&self.name)))
    }
}

impl Stack {
    fn late_conditions(&self) -> impl Iterator<Item = (&Scope, &LateCondition)> {
        let used = self.scopes.iter().filter(|scope| scope.mode != Mode::Disabled);
        used.flat_map(|scope| scope.late_conditions.iter().map(move |late| (scope, late)))
    }

    /// The resources whose values any condition tests.
    pub fn deciders(&self) -> impl Iterator<Item = &Address> {
        self.scopes.iter().flat_map(|scope| &scope.deciders)
    }

    pub fn has_late_conditions(&self) -> bool {
        self.late_conditions().next().is_some()
    }

    /// The truth of each late condition that `facts` decide, and whether the stack was bound with any other.
    pub fn decide_late_conditions(&self, facts: &dyn Facts) -> (BTreeMap<Address, bool>, bool) {
        let (mut truths, mut differs) = (BTreeMap::new(), false);
        for (scope, late) in self.late_conditions() {
            let Some(actual) = late.actual(&self.scopes, scope.id, facts) else { continue };
            differs |= late.is_assumed || scope.conditions.get(&late.name) != Some(&Ok(actual));
            truths.insert(scope.address.child(&late.name), actual);
        }
        (truths, differs)
    }

    /// An error for each late condition of these scopes that `facts` decide the other way.
    pub(super) fn contradictions_in(&self, scopes: impl Iterator<Item = ScopeId>, facts: &dyn Facts) -> Vec<Problem> {
        let mut problems = Vec::new();
        for scope in scopes.map(|id| &self.scopes[id]).filter(|scope| scope.mode != Mode::Disabled) {
            for late in &scope.late_conditions {
                if let Some(Ok(planned)) = scope.conditions.get(&late.name)
                    && late.actual(&self.scopes, scope.id, facts) == Some(!planned)
                {
                    let fault = format!("was planned as {planned}, and has turned out {}", !planned);
                    problems.push(late.problem(scope, &fault).with_help("apply again: that plan has the real value"));
                }
            }
        }
        problems
    }

    pub fn contradictions(&self, facts: &dyn Facts) -> Vec<Problem> {
        self.contradictions_in(0..self.scopes.len(), facts)
    }

    /// The error for deleting `name`, if it may have lost its place to a mere assumption.
    pub fn assumption_behind(&self, name: &Address) -> Option<Problem> {
        self.disabled.get(name)?;
        let (scope, late) = self.late_conditions().find(|(it, late)| late.is_assumed && name.is_in(&it.address))?;
        let fault = format!("depends on a value that is not known yet, and {name} would be deleted on a guess");
        Some(late.problem(scope, &fault).with_help("first apply the resource that the value comes from, with --target"))
    }
}
