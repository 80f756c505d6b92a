//! What a rollback must not do: send a value that run records leave out, or delete what cloudrec did not make.

use super::Planner;
use crate::patch::{Operation, Patch};
use crate::path::Path;
use crate::plan::{Action, Step};
use crate::record::Entry;
use crate::spec::{Problem, Resource, Stack, is_withheld};
use crate::value::{Until, Value};

impl Planner<'_> {
    /// `sent` is a whole model. Outside a rollback, only a pasted redaction is missing for good.
    pub(super) fn expect_sendable(&mut self, stack: &Stack, resource: &Resource, sent: &Value) {
        let is_missing = |leaf: &Value| match stack.replay() {
            Some(_) => is_withheld(leaf),
            None => leaf.unknown().is_some_and(|unknown| unknown.until == Until::Never),
        };
        if self.inputs.observed.is_none() || !sent.any(&is_missing) {
            return;
        }
        for (path, _) in sent.leaves().into_iter().filter(|(_, leaf)| is_missing(leaf)) {
            self.refuse_replay(stack, resource, &path, "must be sent, and the run's record does not keep its value");
        }
    }

    pub(super) fn expect_sendable_patch(&mut self, stack: &Stack, resource: &Resource, patch: &Patch) {
        let mut sent = Value::empty_map();
        if patch.native.is_some() && stack.replay().is_some() {
            sent = patch.model.clone();
            resource.schema.quirks.never_resend.exact_paths().for_each(|path| drop(sent.remove(&path)));
        }
        for operation in &patch.operations {
            if let Operation::Add(path, value) | Operation::Replace(path, value) = operation
                && value.any(&is_withheld)
            {
                sent.set(path, value.clone());
            }
        }
        self.expect_sendable(stack, resource, &sent);
    }

    pub(super) fn expect_decided(&mut self, stack: &Stack, resource: &Resource) {
        if resource.undecided && stack.replay().is_some() && self.inputs.observed.is_some() {
            self.refuse_replay(stack, resource, &Path::root(), "has a condition that the run's record cannot decide");
        }
    }

    /// The earlier spec lacks an adopted resource because it was not managed then, not because it did not exist.
    pub(super) fn expect_not_adopted(&mut self, step: &Step, entry: &Entry) {
        let (Some(replay), Some(record)) = (self.inputs.stack.and_then(Stack::replay), &entry.current) else { return };
        let name = &step.name;
        if !record.adopted || step.action() != Action::Delete || self.inputs.options.allow_delete.covers(name) {
            return;
        }
        let (identifier, run) = (&record.identifier, replay.run);
        let message = format!("{name} ({identifier}) was adopted, and the spec of run {run} would delete it");
        let help =
            format!("Nothing was changed. Keep it with --exclude {name}, or delete it with --allow-delete={name}");
        self.plan.problems.push(Problem::error(message).with_help(help).into_block());
    }

    fn refuse_replay(&mut self, stack: &Stack, resource: &Resource, path: &Path, fault: &str) {
        let name = &resource.name;
        let help = format!(
            "A record holds no literal secret. Restore the spec of that run from version control and apply it, or go \
             on without this resource: --exclude {name}"
        );
        self.plan.problems.push(stack.problem(name, path, format!("{name}{path} {fault}")).with_help(help));
    }
}
