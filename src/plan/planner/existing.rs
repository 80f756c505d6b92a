//! The step for a resource that exists: nothing, an update, or a replacement.

use std::sync::Arc;

use super::composite::without_stale_parts;
use super::new::addition;
use super::{Planner, remembered};
use crate::address::Address;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::{Action, Assessment, Attributes, Cause, Decision, Diff, Goal, Live, Read, Step, Update};
use crate::record::{Lifecycle, Record};
use crate::schema::{Handler, Schema};
use crate::spec::{Evaluated, Resource, Stack};
use crate::value::{Unknown, Value};

/// A tracked resource, and what the spec wants of it.
pub(super) struct Existing<'e> {
    pub stack: &'e Stack,
    pub resource: &'e Resource,
    pub record: &'e Record,
    pub evaluated: Evaluated,
    pub goal: Goal,
}

/// Notices about an existing resource that are no changes to it.
fn notices(assessed: &Assessment, live: &Live) -> Vec<String> {
    let comparison = &assessed.comparison;
    let kept = comparison
        .kept
        .iter()
        .map(|path| format!("{path} is no longer declared, but cannot be unset: it keeps its value"));
    let assumed = assessed.newly_assumed.iter().map(|path| format!("{path} cannot be read, and is assumed to match"));
    let denied = if comparison.changes.is_empty() { Vec::new() } else { live.notices.clone() };
    kept.chain(assumed).chain(denied).collect()
}

impl Planner<'_> {
    fn is_replaced(&self, name: &str) -> bool {
        self.created_or_replaced.get(name) == Some(&Action::Replace)
    }

    /// Marks the createOnly values that refer to a replaced resource, and returns those resources.
    fn cascade(
        &self,
        resource: &Resource,
        evaluated: &Evaluated,
        live: &Value,
        changes: &mut Vec<Change>,
    ) -> Vec<Address> {
        let schema = &resource.schema;
        let fixed = |path: &Path| {
            !resource.ignore.covers(path) && (schema.create_only.covers(path) || !schema.has(Handler::Update))
        };
        let mut causes = Vec::new();
        for (path, name) in evaluated.references.iter().filter(|(path, name)| self.is_replaced(name) && fixed(path)) {
            if !changes.iter().any(|change| change.source.overlaps(path)) {
                let before = live.get(path).cloned();
                changes.push(Change {
                    before,
                    create_only: true,
                    ..addition(path.clone(), Value::Unknown(Unknown::AFTER_APPLY))
                });
            }
            causes.extend((!causes.contains(name)).then(|| name.clone()));
        }
        causes
    }

    /// A deleted resource drops out of the lists that it is in, as a database does from a proxy's targets. So one
    /// that is made again under its name may have to be added again, which only a read after that can tell.
    fn with_memberships_unknown(&self, schema: &Schema, record: &Record, evaluated: &Evaluated) -> Value {
        let mut desired = evaluated.properties.clone();
        for (path, _) in evaluated.references.iter().filter(|(_, name)| self.is_replaced(name)) {
            let is_member = path.last_index().is_some();
            let is_part = |text: &str| record.parts().iter().any(|part| part.target.ends_with(text));
            let was_sent =
                |it: &Value| it.as_str().is_some_and(|text| record.applied.get(path) == Some(it) || is_part(text));
            let stays = desired.get(path).is_some_and(was_sent);
            let is_readable =
                schema.has(Handler::Update) && !schema.create_only.overlaps(path) && !schema.write_only.overlaps(path);
            if is_member && stays && is_readable {
                desired.set(path, Value::Unknown(Unknown::AFTER_UPDATE));
            }
        }
        desired
    }

    fn check_resend(&mut self, stack: &Stack, resource: &Resource, desired: &Value, paths: &[Path]) {
        let (name, schema) = (&resource.name, &resource.schema);
        for path in paths {
            let resendable =
                |leaf: &Path| path.covers(leaf) && schema.write_only.covers(leaf) && !schema.create_only.covers(leaf);
            if !desired.leaves().iter().any(|(leaf, _)| resendable(leaf)) {
                let help =
                    "--resend takes a declared writeOnly path that can be updated, such as Db/MasterUserPassword.";
                self.plan
                    .problems
                    .push(stack.problem(name, path, format!("{name}{path} cannot be sent again")).with_help(help));
            }
        }
    }

    pub(super) fn existing(&mut self, existing: Existing<'_>, live: &Live, step: &mut Step) {
        let Existing { stack, resource, record, evaluated, goal } = existing;
        let (name, schema) = (&resource.name, &resource.schema);
        self.check_resend(stack, resource, &evaluated.properties, &goal.resend);
        let reverting = goal.revert.is_some();
        let lifecycle = if reverting {
            Lifecycle { ignore: resource.ignore.clone(), ..record.lifecycle.clone() }
        } else {
            Lifecycle::of(resource)
        };
        let desired = self.with_memberships_unknown(schema, record, &evaluated);
        let live = &*self.removed.contributions.taken_from(record, live);
        let mut assessed = self.differ.assess(schema, record.with_lifecycle(schema, lifecycle), desired, live, &goal);
        let is_edited =
            |unit: &&Path| record.applied.get(unit).is_some_and(|it| Some(it) != assessed.desired.get(unit));
        step.diff = Diff {
            deferred: assessed.kept_drift.iter().filter(is_edited).cloned().collect(),
            kept_drift: std::mem::take(&mut assessed.kept_drift),
            changes: assessed.comparison.changes.clone(),
            explained: std::mem::take(&mut assessed.comparison.explained),
            unchecked: std::mem::take(&mut assessed.comparison.unchecked),
            pending: live.pending(),
        };
        let mut failure = live.failure.clone().or_else(|| record.failure.clone());
        if reverting && let Some(failure) = failure.take() {
            step.notices.push(format!("it is in a failed condition, which only `cloudrec apply` repairs: {failure}"));
        }
        step.notices.extend(notices(&assessed, live));
        step.note_lifecycle(&record.lifecycle, &assessed.record.lifecycle);

        let through = self.cascade(resource, &evaluated, &assessed.live, &mut step.diff.changes);
        let is_own = |change: &Change| {
            let inherited = |(path, from): &(Path, Address)| through.contains(from) && path.overlaps(&change.source);
            change.create_only && !evaluated.references.iter().any(inherited)
        };
        let violates = step.diff.changes.iter().any(is_own);
        let resumed = record.to_replace.as_deref().filter(|earlier| {
            let follows = |change: &Change| {
                let mut references = evaluated.references.iter();
                references.any(|(path, from)| earlier.follows.contains(from) && path.overlaps(&change.source))
            };
            violates && step.diff.changes.iter().filter(|change| is_own(change)).all(follows)
        });
        let cause = if self.is_forced(name, Some(record)) {
            Some(Cause::Forced)
        } else if !schema.has(Handler::Update) && (violates || failure.is_some()) {
            Some(Cause::NoUpdateHandler)
        } else if violates {
            Some(Cause::CreateOnly)
        } else if !through.is_empty() {
            Some(Cause::Cascade(through))
        } else if !step.diff.changes.is_empty() || failure.is_some() {
            match self.update(stack, resource, &assessed, goal, step) {
                Ok(update) => {
                    step.decision = Decision::Update(Update { repairs: failure.take(), ..update });
                    None
                }
                Err(cause) => Some(cause),
            }
        } else {
            None
        };
        if let Some(cause) = cause
            && !resource.undecided
        {
            self.replace(stack, resource, record, evaluated.properties, cause, step);
            let Some(replace) = step.replace_mut() else { return };
            replace.repairs = failure;
            if let Some(earlier) = resumed {
                (replace.cascade, replace.resumes) = (earlier.clone(), true);
            }
            return;
        }
        self.check_removed_parts(record, &assessed.desired, step);
        self.check_added_parts(resource, &assessed.desired, step);
        let changing = assessed.comparison.units();
        let is_written = step.update().is_some() || !changing.is_empty();
        if step.update().is_none() && step.action() != Action::Conflict {
            step.diff.changes.clear();
            if !reverting && self.inputs.observed.is_some() {
                let refreshed = self.differ.refreshed(schema, &assessed);
                let refreshed = without_stale_parts(refreshed, &assessed.desired, &assessed.live);
                if refreshed != *record {
                    step.decision = Decision::Refresh(Box::new(refreshed));
                }
            }
        }
        let (identifier, model) = (Some(record.identifier.clone()), Some(assessed.live));
        let fresh = self.inputs.observed.is_some_and(|observed| observed.read(record).is_some());
        let attributes = Attributes::read(Arc::clone(schema), identifier, assessed.desired, model);
        self.attributes.insert(name.clone(), Attributes { fresh, changing, is_written, ..attributes });
    }

    /// Plans a resource that no read has found against what was sent, so that it does not hold up the whole stack.
    pub(super) fn never_found(&mut self, existing: Existing<'_>, step: &mut Step) {
        let Existing { resource, record, .. } = existing;
        self.existing(existing, &remembered(record), step);
        let name = &resource.name;
        let release = format!("If it does not exist, `cloudrec state rm {name}` lets apply make it again");
        match step.action() {
            Action::Replace => return,
            Action::Update => {
                let reason = format!("{}, and an update needs a read. {release}", Read::NEVER_FOUND);
                step.decision = Decision::Unreadable { reason };
                step.diff.changes.clear();
            }
            _ => step.notices.push(format!("{}. It stays tracked. {release}", Read::NEVER_FOUND)),
        }
        if let Decision::Refresh(refreshed) = &mut step.decision {
            refreshed.baseline = None;
        }
        self.attributes.insert(name.clone(), Attributes::remembered(Arc::clone(&resource.schema), record));
    }

    fn update(
        &mut self,
        stack: &Stack,
        resource: &Resource,
        assessed: &Assessment,
        goal: Goal,
        step: &mut Step,
    ) -> Result<Update, Cause> {
        let schema = &resource.schema;
        let published = self.inputs.observed.and_then(|observed| observed.schemas.get(&schema.type_name));
        let patch = assessed.patch(schema, published.and_then(Option::as_deref), &resource.omit);
        // The bundled schema may be behind the service's, and neither dropping a value nor replacing is done on a guess.
        if published.is_none()
            && (patch.is_err()
                || !schema.violations(&assessed.read).iter().all(|v| schema.write_only.overlaps(&v.path)))
        {
            self.plan.wants.schemas.insert(schema.type_name.clone());
        }
        let patch = patch.map_err(Cause::NoLegalPatch)?;
        self.check(stack, resource, &assessed.desired, Some(&assessed.live), Some(&step.diff.changes));
        self.expect_sendable_patch(stack, resource, &patch);
        if let (Some(_), Err(unresolved), Some(_)) = (&goal.revert, patch.expose(), self.inputs.observed) {
            let message =
                format!("{}{} cannot be reverted: state has only a fingerprint of its secret", step.name, unresolved.0);
            let help = "Run `cloudrec apply`, which sends the spec's present value.";
            self.plan.problems.push(stack.problem(&step.name, &unresolved.0, message).with_help(help));
        }
        let dropped = patch.dropped.iter();
        step.notices.extend(
            dropped
                .map(|path| format!("the live value at {path} breaks the type's schema, so the update leaves it out")),
        );
        Ok(Update {
            goal,
            api: patch.native,
            resent: patch.resent,
            omitted: patch.omitted,
            repairs: None,
            may_replace: None,
        })
    }
}
