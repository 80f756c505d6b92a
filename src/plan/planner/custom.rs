//! The step for a custom resource that exists. It is planned from state alone, since nothing can read one.

use std::sync::Arc;

use super::Planner;
use crate::path::Path;
use crate::plan::{Action, Attributes, Cause, Decision, Goal, MayReplace, Step, Update, custom, disposal};
use crate::record::{Disposal, Lifecycle, Record};
use crate::schema::custom::SERVICE_TOKEN;
use crate::spec::{Evaluated, Resource, Stack};

impl Planner<'_> {
    pub(super) fn existing_custom(
        &mut self,
        stack: &Stack,
        resource: &Resource,
        record: &Record,
        evaluated: Evaluated,
        goal: Goal,
        step: &mut Step,
    ) {
        let (name, schema) = (&resource.name, &resource.schema);
        let attributes = Attributes::remembered(Arc::clone(schema), record);
        if goal.revert.is_some() {
            self.attributes.insert(name.clone(), attributes);
            return;
        }
        let desired = custom::without_ignored(evaluated.properties.clone(), record, &resource.ignore);
        step.diff = custom::compare(schema, self.inputs.vault, record, &desired);
        let lifecycle = Lifecycle::of(resource);
        step.note_lifecycle(&record.lifecycle, &lifecycle);
        if let Some(cause) = self.cause_to_replace(resource, record, &evaluated, step)
            && !resource.undecided
        {
            self.replace(stack, resource, record, evaluated.properties, cause, step);
            if let (Some(replace), Some(failure)) = (step.replace_mut(), &record.failure) {
                replace.delete_first = Some("its provider must clear up after the failed create".to_owned());
                replace.repairs = Some(failure.clone());
            }
            return;
        }
        let repairs = record.custom.as_ref().and_then(|it| it.failed_update.as_ref()).map(|it| it.reason.clone());
        let is_written = !step.diff.changes.is_empty() || repairs.is_some() || !goal.resend.is_empty();
        if is_written {
            self.expect_sendable(stack, resource, &desired);
            let may_replace = Some(self.may_replace(resource, record));
            let (resent, omitted) = Default::default();
            step.decision = Decision::Update(Update { goal, api: None, resent, omitted, repairs, may_replace });
        } else if lifecycle != record.lifecycle && self.inputs.observed.is_some() {
            step.decision = Decision::Refresh(Box::new(Record { lifecycle, ..record.clone() }));
        }
        self.attributes.insert(name.clone(), Attributes { is_written, ..attributes });
    }

    fn cause_to_replace(&self, resource: &Resource, record: &Record, new: &Evaluated, step: &Step) -> Option<Cause> {
        if self.is_forced(&resource.name, Some(record)) {
            return Some(Cause::Forced);
        }
        if record.failure.is_some() {
            return Some(Cause::FailedCreate);
        }
        let sources = new.references.iter().filter(|(path, _)| *path == Path::of([SERVICE_TOKEN]));
        let replaced = sources.filter(|(_, name)| self.created_or_replaced.get(name) == Some(&Action::Replace));
        let replaced: Vec<_> = replaced.map(|(_, name)| name.clone()).collect();
        let cause = if replaced.is_empty() { Cause::CreateOnly } else { Cause::Cascade(replaced) };
        step.diff.changes.iter().any(|change| change.create_only).then_some(cause)
    }

    /// A library can change the id by accident, and a delete of the old one then destroys the only resource there is.
    /// So that delete takes the consent that a later plan would ask for.
    fn may_replace(&self, resource: &Resource, record: &Record) -> MayReplace {
        let (options, name) = (self.inputs.options, &resource.name);
        let disposal = disposal::of_replaced(record, resource, self.inputs.registry).disposal;
        let has_consent = options.allow_replace.covers(name) || options.allow_delete.covers(name);
        let is_protected = resource.protect || record.lifecycle.protect;
        MayReplace { disposal, deletes_now: disposal == Disposal::Delete && has_consent && !is_protected }
    }
}
