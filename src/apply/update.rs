//! The update of one resource: compared again with a fresh read, and never more than the plan showed.

use indexmap::IndexSet;
use tokio::sync::SemaphorePermit;

use super::composite::{Current, was_moved_by_apply, without_targets};
use super::execution::{Done, Execution};
use crate::address::Address;
use crate::diff::Change;
use crate::operation::{OperationError, Retry, SentUpdate};
use crate::patch::{self, Patch};
use crate::path::{Path, Patterns};
use crate::plan::{self, Assessment, Goal, Read, Step};
use crate::provider::{Target, Update};
use crate::record::{Intent, Lifecycle, Record};
use crate::refresh::pauses_before_gone;
use crate::schema::{Handler, Schema, behaviour};
use crate::spec::Resource;
use crate::value::{Json, Value};

fn moved_since_plan(what: impl std::fmt::Display) -> OperationError {
    OperationError::new(
        format!("{what} since the plan was made, so nothing was sent"),
        "Run apply again to see the new plan.",
    )
}

/// Whether a change was in the plan, with the same old value.
fn was_planned(step: &Step, change: &Change) -> bool {
    // A try that failed leaves it open whether a value that cannot be read has taken.
    let is_resent = change.write_only && matches!(change.before, Some(Value::Unknown(_)));
    let in_unit = || step.diff.changes.iter().filter(|planned| planned.unit.overlaps(&change.unit));
    // Known values may pair a list's elements up differently, but never reach an old value that the plan did not show.
    let is_shown = |old: &Value| {
        in_unit().filter_map(|planned| planned.before.as_ref()).any(|it| is_within(it, old) || is_within(old, it))
    };
    let is_resolved = in_unit().any(Change::is_unknown) && change.before.as_ref().is_none_or(is_shown);
    !change.create_only && (is_resolved || in_unit().any(|planned| is_resent || planned.before == change.before))
}

fn is_within(part: &Value, whole: &Value) -> bool {
    part == whole || whole.children().iter().any(|(_, child)| is_within(part, child))
}

/// Turns a refusal that names undeclared values into a retry without them, or else into advice to use `Omit`.
fn without_named(
    error: OperationError,
    name: &Address,
    schema: &Schema,
    assessed: &Assessment,
    patch: &Patch,
) -> OperationError {
    let Assessment { record, desired, read, comparison, .. } = assessed;
    let is_refusal = matches!(error.retry, Retry::Refused | Retry::IfRecognised);
    if !is_refusal || behaviour::wait_for(&schema.type_name, Handler::Update, &error.message).is_some() {
        return error;
    }
    let named = patch::named_in(&error.message, schema, desired, &patch.model);
    // A default that cloudrec sent is no more the user's than a value that the service filled in.
    let is_sent_default = |path: &Path| comparison.changes.iter().any(|it| it.dropped && it.path.covers(path));
    let may_go = |path: &&Path| {
        (record.is_filled_by_service(path, read) || is_sent_default(path)) && !patch::is_safeguard(&patch.model, path)
    };
    let harmless: Vec<_> = named.iter().filter(may_go).cloned().collect();
    if !harmless.is_empty() {
        return OperationError { retry: Retry::Without(harmless), ..error };
    }
    if named.is_empty() {
        return error;
    }
    let paths: IndexSet<_> = named.iter().map(|path| path.shape().to_string()).collect();
    let paths = Vec::from_iter(paths).join(", ");
    let advice = format!(
        "The spec does not declare {paths}, so the live value went with the update, and leaving it out may reset it. \
         If that is safe, add `Omit: [{paths}]` under {name}'s Metadata.cloudrec."
    );
    OperationError {
        advice: Some(error.advice.map_or_else(|| advice.clone(), |own| format!("{own} {advice}"))),
        ..error
    }
}

impl Execution<'_> {
    pub(super) async fn update(
        &self,
        step: &Step,
        planned: &plan::Update,
        resource: &Resource,
        record: &Record,
        refused: &Patterns,
        permit: SemaphorePermit<'_>,
    ) -> Result<Done, OperationError> {
        let (runner, name, schema) = (&self.runner, &step.name, &resource.schema);
        let assessed = self.reassess(step, &planned.goal, resource, record).await?;
        let Assessment { desired, comparison, live, .. } = &assessed;
        let reverting = planned.goal.revert.is_some();
        let depends_on = (!reverting).then_some(resource.depends_on.as_slice());
        let mut refreshed = runner.differ().refreshed(schema, &assessed);
        if record.baseline.is_none() {
            runner.mark_differences_for_resend(schema, &mut refreshed, live, &[Path::root()]);
        }
        let needless = comparison.changes.is_empty() && planned.repairs.is_none();
        if needless && let Some(depends_on) = depends_on {
            refreshed.lifecycle.depends_on = depends_on.to_vec();
        }
        runner.state.change(name, |entry| entry.current = Some(refreshed)).await?;
        if needless {
            return Ok(Done { identifier: self.publish(resource, desired.clone(), Some(live.clone())), needless });
        }
        Self::check_password(resource, desired, Some(live), Some(&comparison.changes))?;
        let published = runner.refresh.observed.schemas.get(&schema.type_name).and_then(Option::as_deref);
        let omit = resource.omit.iter().chain(refused.iter()).cloned().collect();
        let patch = assessed
            .patch(schema, published, &omit)
            .map_err(|illegal| OperationError::new(illegal.to_string(), format!("Use --replace {name}.")))?;
        let (operations, read) = (patch.expose()?, assessed.read.expose()?);
        let in_the_clear = |model: &Value| model.to_json(&|leaf| leaf.expose().unwrap_or(Json::Null));
        let (model, previous) = (in_the_clear(&patch.model), assessed.previous(schema).masked());
        let update = Update {
            patch: &operations,
            live: &read,
            model: &model,
            previous: &previous,
            native: patch.native.is_some(),
        };

        let units = if reverting { Vec::new() } else { comparison.units() };
        let reserved = self.reserve_parts(name, schema, &patch.model, Current::Updated).await?;
        if let Some(reserved) = reserved.as_ref().filter(|it| it.tracked != record.identifier) {
            let track = |record: &mut Record| record.identifier = reserved.tracked.clone();
            runner.state.change(name, |entry| entry.current.iter_mut().for_each(track)).await?;
        }
        let token =
            runner.journal_intent(name, Intent::Update { desired: desired.clone(), paths: units.clone() }).await?;
        let identifier = reserved.as_ref().map_or(&record.identifier, |it| &it.writable);
        let target = Target { schema, identifier, hint: Some(&read) };
        let answer = runner.refresh.context.provider.update(target, update, &token).await;
        drop(permit);
        let ending = runner.follow(name, schema, Handler::Update, answer).await?;
        let sent = Some((live, comparison.changes.as_slice()));
        let update = SentUpdate { desired, units: &units, sent, omitted: &patch.omitted, depends_on };
        let after = runner.conclude_update(name, schema, update, ending).await;
        let after = after.map_err(|error| without_named(error, name, schema, &assessed, &patch))?;
        Ok(Done { identifier: self.publish(resource, desired.clone(), after), needless })
    }

    /// Compares again with a fresh read, now that every value is known.
    async fn reassess(
        &self,
        step: &Step,
        goal: &Goal,
        resource: &Resource,
        record: &Record,
    ) -> Result<Assessment, OperationError> {
        let desired = self.desired(resource).await?;
        let emptied = without_targets(&resource.schema, step, &desired);
        let live = match self.runner.read_while(record, pauses_before_gone(record), Read::is_gone).await {
            Read::Found(live) => live,
            Read::Gone | Read::NeverFound => emptied.ok_or_else(|| moved_since_plan("it was deleted"))?,
            Read::Failed(message) => {
                return Err(OperationError::new(
                    format!("it cannot be read: {message}"),
                    "Nothing was sent. Run apply again.",
                ));
            }
        };
        let mut lifecycle = if goal.revert.is_some() { record.lifecycle.clone() } else { Lifecycle::of(resource) };
        // Until the update has taken, the resource may still use what it used before.
        if goal.revert.is_none() {
            lifecycle
                .depends_on
                .extend(record.lifecycle.depends_on.iter().filter(|it| !resource.depends_on.contains(it)).cloned());
        }
        lifecycle.ignore = resource.ignore.clone();
        let planned: Vec<Path> = step.diff.changes.iter().map(|change| change.unit.clone()).collect();
        let goal =
            Goal { revert: goal.revert.as_ref().map(|_| planned.clone()), keep_drift: Some(planned), ..goal.clone() };
        let assessed = self.runner.differ().assess(
            &resource.schema,
            record.with_lifecycle(&resource.schema, lifecycle),
            desired,
            &live,
            &goal,
        );
        let is_shared = || !record.shared_parts(&step.name, &self.runner.state.peek()).is_empty();
        let is_news =
            |change: &&Change| !was_planned(step, change) && !was_moved_by_apply(step, record, is_shared(), change);
        match assessed.comparison.changes.iter().find(is_news) {
            Some(change) if change.create_only => Err(OperationError::new(
                format!("{} turns out to change, and is createOnly, so nothing was sent", change.label),
                "Run plan again: it shows the replacement.",
            )),
            Some(change) => Err(moved_since_plan(format!("{} has changed", change.label))),
            None => Ok(assessed),
        }
    }
}
