//! The create of one resource, and the checks that come before it.

use std::time::Duration;

use indexmap::IndexSet;
use tokio::sync::SemaphorePermit;

use super::composite::{AFTER_FAILED_CHECK, Current};
use super::execution::Execution;
use crate::address::Address;
use crate::operation::{OperationError, Retry, Timing};
use crate::plan::{self, Attributes, ExistenceCheck, Read, Step};
use crate::provider::{ErrorKind, Target, Update};
use crate::record::{self, Creation, Disposal, Intent, Lifecycle};
use crate::refresh::AFTER_CREATE;
use crate::spec::Resource;
use crate::value::{Identifier, Json, Value};

/// A plan's existence check is made again after this long, as when a person has taken time to read the plan.
const CHECK_STAYS_FRESH: Duration = Duration::from_secs(30);

impl Execution<'_> {
    pub(super) async fn create(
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
        // An earlier try at a composite may have left parts, whose record has taken the vanished one's place.
        let is_remnant = runner.state.entry(name).current.as_ref().is_some_and(|record| record.failure.is_some());
        let vanished = step.vanished && (first_try || !is_remnant);
        let current = if vanished { Current::Vanished } else { Current::Superseded };
        let reserved = self.reserve_parts(name, schema, &desired, current).await?;
        let claimable = reserved.is_some()
            || self.check_existence_first(step, resource, &desired, identifier.as_ref(), first_try).await?;
        if step.desired().is_some_and(|planned| planned.unknown().is_some()) {
            self.preflight(step, resource, &body).await?;
        }
        if vanished {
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
        let answer = match reserved.as_ref().map(|it| &it.writable).filter(|parts| !parts.as_str().is_empty()) {
            // Only an update writes over the parts that the stack has already.
            Some(identifier) => {
                let (nothing, patch) = (&Json::Null, &Json::Array(Vec::new()));
                let update = Update { patch, live: nothing, model: &body, previous: nothing, native: true };
                provider.update(Target { schema, identifier, hint: None }, update, &token).await
            }
            None => provider.create(schema, &body, &token).await,
        };
        drop(permit);
        let ending = runner.follow_create(name, schema, &body, &token, answer).await?;
        drop(body);
        let model = runner.conclude_create(name, schema, ending, Timing::Prompt).await?;
        Attributes::outdate(&mut self.attributes.borrow_mut(), resource, &desired);
        Ok(self.publish(resource, desired, model))
    }

    /// Refuses a create whose resource exists. Returns whether whatever the create leaves is certain to be its own.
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

    /// Tracks a resource again that was taken for gone, if it is what its own create has run into.
    pub(super) async fn restore_if_alive(&self, name: &Address) -> Result<Option<OperationError>, OperationError> {
        let Some(old) = self.plan.entries.get(name).and_then(|entry| entry.current.as_ref()) else { return Ok(None) };
        if !matches!(self.runner.read_while(old, AFTER_CREATE, Read::is_gone).await, Read::Found(_)) {
            return Ok(None);
        }
        self.runner.state.change(name, |entry| entry.current = Some(old.clone())).await?;
        let message = format!("{} was taken for gone, but it is alive", old.identifier);
        Ok(Some(OperationError::new(message, "It stays tracked. Run apply again.")))
    }

    /// Checks what can be checked of a create, before the old resource is deleted to make way for it.
    pub(super) async fn precheck(&self, step: &Step, resource: &Resource) -> Result<(), OperationError> {
        let desired = self.desired(resource).await?;
        Self::check_password(resource, &desired, None, None)?;
        match desired.expose() {
            Ok(body) => self.preflight(step, resource, &body).await,
            Err(_) => Ok(()),
        }
    }

    /// A dependent goes before the resources that it is replaced with, and cannot come back unless they do.
    pub(super) async fn precheck_dependencies(&self, dependent: &Resource) -> Result<(), OperationError> {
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
}
