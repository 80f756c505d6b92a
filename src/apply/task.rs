//! The work on one resource: a create, an update or a delete, and never more than the plan showed.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use tokio::sync::SemaphorePermit;

use super::attempts::Attempts;
use super::execution::Execution;
use crate::address::Address;
use crate::backoff::Backoff;
use crate::diff::Change;
use crate::operation::{OperationError, Retry, SentUpdate, Timing};
use crate::patch::{self, Patch};
use crate::path::{Path, Patterns};
use crate::plan::schedule::{Outgoing, Work};
use crate::plan::{self, Assessment, Attributes, ExistenceCheck, Goal, Read, Step};
use crate::provider::{ErrorKind, Target, Update};
use crate::record::{self, Creation, Disposal, Intent, Lifecycle, Record};
use crate::refresh::{AFTER_CREATE, pauses_before_gone};
use crate::runtime::hint;
use crate::schema::{Handler, Schema, behaviour};
use crate::spec::Resource;
use crate::value::{Identifier, Json, Value};

/// After this long, as when a person has read the plan, its look before a create is made again.
const CHECK_STAYS_FRESH: Duration = Duration::from_secs(30);

/// A create without a look cannot claim what it leaves, so a look that fails is worth repeating.
const AFTER_FAILED_CHECK: Backoff = Backoff::Fixed(&[50, 200]);

pub(super) struct Done {
    pub identifier: Option<Identifier>,
    /// Once every value was known, there was nothing to do.
    pub needless: bool,
}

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
    pub async fn attempt(
        &self,
        step: &Step,
        work: &Work,
        attempts: &Attempts,
        permit: SemaphorePermit<'_>,
    ) -> Result<Done, OperationError> {
        let resource = self.runner.refresh.stack.as_ref().and_then(|stack| stack.resources.get(&step.name));
        let entry = self.runner.state.entry(&step.name);
        match (work, resource, step.update().zip(entry.current.as_ref())) {
            (Work::Create, Some(resource), _) => match self.create(step, resource, attempts.is_first(), permit).await {
                Ok(identifier) => Ok(Done { identifier, needless: false }),
                Err(error) if step.vanished && error.retry == Retry::Taken => {
                    Err(self.restore_if_alive(&step.name).await?.unwrap_or(error))
                }
                Err(error) => Err(error),
            },
            (Work::Update, Some(resource), Some((update, record))) => {
                self.update(step, update, resource, record, &attempts.omit, permit).await
            }
            (Work::Clear(outgoing), Some(resource), _) if step.deletes_first() => {
                self.precheck_dependencies(resource).await?;
                self.precheck(step, resource).await?;
                self.dispose(step, outgoing, permit).await
            }
            (Work::Clear(outgoing) | Work::Dispose(outgoing), ..) => self.dispose(step, outgoing, permit).await,
            (Work::Wait | Work::Create | Work::Update, ..) => Ok(Done { identifier: None, needless: true }),
        }
    }

    /// A resource that state no longer has is passed over: an earlier try deleted it, or the create that replaced it
    /// has forgotten it or given back its identifier.
    async fn dispose(
        &self,
        step: &Step,
        all: &[Outgoing],
        permit: SemaphorePermit<'_>,
    ) -> Result<Done, OperationError> {
        let (entry, mut permit) = (self.runner.state.entry(&step.name), Some(permit));
        let mut done =
            Done { identifier: step.identifier.clone(), needless: all.iter().all(|it| it.disposal.deletes()) };
        for Outgoing { which, disposal } in all {
            let Some(record) = which.find(&entry) else { continue };
            match disposal {
                Disposal::Forget => self.runner.forget(&step.name, &record.identifier).await?,
                Disposal::Delete | Disposal::Snapshot => self.delete(&step.name, record, permit.take()).await?,
            }
            done = Done { identifier: Some(record.identifier.clone()), needless: false };
        }
        Ok(done)
    }

    /// Tracks a resource again that was taken for gone, if it is what its own create has run into.
    async fn restore_if_alive(&self, name: &Address) -> Result<Option<OperationError>, OperationError> {
        let Some(old) = self.plan.entries.get(name).and_then(|entry| entry.current.as_ref()) else { return Ok(None) };
        if !matches!(self.runner.read_while(old, AFTER_CREATE, Read::is_gone).await, Read::Found(_)) {
            return Ok(None);
        }
        self.runner.state.change(name, |entry| entry.current = Some(old.clone())).await?;
        let message = format!("{} was taken for gone, but it is alive", old.identifier);
        Ok(Some(OperationError::new(message, "It stays tracked. Run apply again.")))
    }

    /// Checks what can be checked of a create, before the old resource is deleted to make way for it.
    async fn precheck(&self, step: &Step, resource: &Resource) -> Result<(), OperationError> {
        let desired = self.desired(resource).await?;
        Self::check_password(resource, &desired, None, None)?;
        match desired.expose() {
            Ok(body) => self.preflight(step, resource, &body).await,
            Err(_) => Ok(()),
        }
    }

    /// A dependent goes before the resources that it is replaced with, and cannot come back unless they do.
    async fn precheck_dependencies(&self, dependent: &Resource) -> Result<(), OperationError> {
        let Some(stack) = &self.runner.refresh.stack else { return Ok(()) };
        let mut bases: IndexSet<_> = dependent.depends_on.iter().collect();
        let mut next = 0;
        while let Some(&name) = bases.get_index(next) {
            next += 1;
            let step = self.plan.step(name).filter(|step| step.deletes_first());
            let Some((step, base)) = step.zip(stack.resources.get(name)) else { continue };
            bases.extend(&base.depends_on);
            self.precheck(step, base).await.map_err(|error| OperationError {
                message: format!("it was not deleted, since {name} could not be made again: {}", error.message),
                ..error
            })?;
        }
        Ok(())
    }

    async fn preflight(&self, step: &Step, resource: &Resource, body: &Json) -> Result<(), OperationError> {
        match self.runner.refresh.context.provider.preflight(&resource.schema, body).await {
            Err(fault) if fault.kind == ErrorKind::Refused => return Err(fault.into()),
            checked => checked.into_iter().flatten().for_each(|warning| self.runner.notice(&step.name, &warning)),
        }
        Ok(())
    }

    async fn desired(&self, resource: &Resource) -> Result<Value, OperationError> {
        let refresh = self.runner.refresh;
        let Some(stack) = &refresh.stack else { return Ok(Value::empty_map()) };
        let mut desired = self.evaluate(|facts| stack.evaluate(resource, facts)).await?.properties;
        refresh.vault.stamp(&mut desired);
        Ok(desired)
    }

    fn check_password(
        resource: &Resource,
        desired: &Value,
        live: Option<&Value>,
        changes: Option<&[Change]>,
    ) -> Result<(), OperationError> {
        let faults = plan::check_password(&resource.schema, desired, live, changes);
        faults
            .into_iter()
            .next()
            .map_or(Ok(()), |(path, fault, cure)| Err(OperationError::new(format!("{path}: {fault}"), cure)))
    }

    /// Tells the resources that refer to this one what it now is.
    fn publish(&self, resource: &Resource, declared: Value, model: Option<Value>) -> Option<Identifier> {
        let identifier = self.runner.state.entry(&resource.name).identifier().cloned();
        let attributes = Attributes::read(Arc::clone(&resource.schema), identifier.clone(), declared, model);
        self.attributes.borrow_mut().insert(resource.name.clone(), attributes);
        identifier
    }

    /// Whether whatever the create leaves behind is certain to be its own.
    async fn check_existence_first(
        &self,
        step: &Step,
        resource: &Resource,
        desired: &Value,
        predicted: Option<&Identifier>,
        first_try: bool,
    ) -> Result<bool, OperationError> {
        let (refresh, name) = (self.runner.refresh, &step.name);
        let as_planned = first_try && step.desired() == Some(desired) && self.checked_at.elapsed() < CHECK_STAYS_FRESH;
        let mut existence = match refresh.observed.existence_checks.get(name) {
            Some(existence @ (ExistenceCheck::Absent | ExistenceCheck::Unnamed)) if as_planned => existence.clone(),
            _ => refresh.check_existence(&resource.schema, desired, predicted).await?,
        };
        let mut pauses = AFTER_FAILED_CHECK.pauses();
        while let (ExistenceCheck::Failed(_), Some(pause)) = (&existence, pauses.next()) {
            refresh.context.pause(pause).await;
            existence = refresh.check_existence(&resource.schema, desired, predicted).await?;
        }
        let ExistenceCheck::Present(identifier, _) = existence else {
            return Ok(!matches!(existence, ExistenceCheck::Failed(_)));
        };
        Err(match record::owner(&self.runner.state.peek(), &step.type_name, &identifier) {
            Some(owner) => {
                let message = format!("{identifier} exists already, and is tracked as {owner}");
                OperationError {
                    retry: Retry::Taken,
                    ..OperationError::new(message, "Give the new resource another name.")
                }
            }
            None => self.runner.conflict(name, Some(&identifier), &format!("{identifier} already exists")),
        })
    }

    async fn create(
        &self,
        step: &Step,
        resource: &Resource,
        first_try: bool,
        permit: SemaphorePermit<'_>,
    ) -> Result<Option<Identifier>, OperationError> {
        let (runner, name, schema) = (&self.runner, &step.name, &resource.schema);
        let provider = &runner.refresh.context.provider;
        let desired = self.desired(resource).await?;
        let body = desired.expose()?;
        Self::check_password(resource, &desired, None, None)?;
        if let Some(path) = plan::secret_in_name(schema, &desired) {
            let message = format!("{path} identifies the resource, so it cannot come from a secret");
            return Err(OperationError::new(
                message,
                "Identifiers are shown and stored: use a plain value or parameter.",
            ));
        }
        let identifier = plan::predict(schema, &desired, runner.refresh.header.account.as_ref());
        let claimable = self.check_existence_first(step, resource, &desired, identifier.as_ref(), first_try).await?;
        if step.desired().is_some_and(|planned| planned.unknown().is_some()) {
            self.preflight(step, resource, &body).await?;
        }
        if step.vanished {
            runner.state.change(name, |entry| entry.current = None).await?;
        }
        let creation = Creation {
            type_name: schema.type_name.clone(),
            desired: desired.clone(),
            lifecycle: Lifecycle::of(resource),
            identifier,
            claimable,
            replaced: step.removal().map_or(Disposal::Delete, |removal| removal.disposal),
        };
        let token = runner.journal_intent(name, Intent::Create(creation)).await?;
        let answer = provider.create(schema, &body, &token).await;
        drop(permit);
        let ending = runner.follow_create(name, schema, &body, &token, answer).await?;
        drop(body);
        let model = runner.conclude_create(name, schema, ending, Timing::Prompt).await?;
        Attributes::outdate(&mut self.attributes.borrow_mut(), resource, &desired);
        Ok(self.publish(resource, desired, model))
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
        let live = match self.runner.read_while(record, pauses_before_gone(record), Read::is_gone).await {
            Read::Found(live) => live,
            Read::Gone | Read::NeverFound => return Err(moved_since_plan("it was deleted")),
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
        match assessed.comparison.changes.iter().find(|change| !was_planned(step, change)) {
            Some(change) if change.create_only => Err(OperationError::new(
                format!("{} turns out to change, and is createOnly, so nothing was sent", change.label),
                "Run plan again: it shows the replacement.",
            )),
            Some(change) => Err(moved_since_plan(format!("{} has changed", change.label))),
            None => Ok(assessed),
        }
    }

    async fn update(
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
        let token =
            runner.journal_intent(name, Intent::Update { desired: desired.clone(), paths: units.clone() }).await?;
        let target = Target { schema, identifier: &record.identifier, hint: Some(&read) };
        let answer = runner.refresh.context.provider.update(target, update, &token).await;
        drop(permit);
        let ending = runner.follow(name, schema, Handler::Update, answer).await?;
        let sent = Some((live, comparison.changes.as_slice()));
        let update = SentUpdate { desired, units: &units, sent, omitted: &patch.omitted, depends_on };
        let after = runner.conclude_update(name, schema, update, ending).await;
        let after = after.map_err(|error| without_named(error, name, schema, &assessed, &patch))?;
        Ok(Done { identifier: self.publish(resource, desired.clone(), after), needless })
    }

    async fn delete(
        &self,
        name: &Address,
        record: &Record,
        permit: Option<SemaphorePermit<'_>>,
    ) -> Result<(), OperationError> {
        let (runner, identifier) = (&self.runner, &record.identifier);
        let schema = &runner.refresh.context.schema(&record.type_name)?;
        let token = runner.journal_intent(name, Intent::Delete { identifier: identifier.clone() }).await?;
        let answer = runner
            .refresh
            .context
            .provider
            .delete(Target { schema, identifier, hint: Some(&hint(record)) }, &token)
            .await;
        drop(permit);
        let ending = runner.follow(name, schema, Handler::Delete, answer).await?;
        runner.conclude_delete(name, schema, identifier, ending).await
    }
}
