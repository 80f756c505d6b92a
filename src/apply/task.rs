//! One try at a task: which work it is, the removals, and what creates and updates share.

use std::sync::Arc;

use tokio::sync::SemaphorePermit;

use super::attempts::Attempts;
use super::execution::{Done, Execution};
use crate::address::Address;
use crate::diff::Change;
use crate::operation::{OperationError, Retry};
use crate::plan::schedule::{Outgoing, Work};
use crate::plan::{self, Attributes, Step};
use crate::provider::Target;
use crate::record::{Disposal, Intent, Record};
use crate::runtime::hint;
use crate::schema::Handler;
use crate::spec::Resource;
use crate::value::{Identifier, Value};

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
            (Work::Create, Some(resource), _) if resource.schema.is_custom() => {
                Box::pin(self.create_custom(step, resource, permit)).await
            }
            (Work::Update, Some(resource), Some((update, record))) if resource.schema.is_custom() => {
                Box::pin(self.update_custom(update, resource, record, permit)).await
            }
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

    pub(super) async fn desired(&self, resource: &Resource) -> Result<Value, OperationError> {
        let refresh = self.runner.refresh;
        let Some(stack) = &refresh.stack else { return Ok(Value::empty_map()) };
        let mut desired = self.evaluate(|facts| stack.evaluate(resource, facts)).await?.properties;
        refresh.vault.stamp(&mut desired);
        refresh.vault.vouch_for(&desired, &resource.schema.write_only);
        Ok(desired)
    }

    pub(super) fn check_password(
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
    pub(super) fn publish(&self, resource: &Resource, declared: Value, model: Option<Value>) -> Option<Identifier> {
        let identifier = self.runner.state.entry(&resource.name).identifier().cloned();
        let attributes = Attributes::read(Arc::clone(&resource.schema), identifier.clone(), declared, model);
        self.attributes.borrow_mut().insert(resource.name.clone(), attributes);
        identifier
    }

    async fn delete(
        &self,
        name: &Address,
        record: &Record,
        permit: Option<SemaphorePermit<'_>>,
    ) -> Result<(), OperationError> {
        if record.custom.is_some() {
            return Box::pin(self.delete_custom(name, record, permit)).await;
        }
        let (runner, identifier) = (&self.runner, &record.identifier);
        let schema = &runner.refresh.context.schema(&record.type_name)?;
        let _guards = self.part_locks.take(&record.loose_keys()).await;
        let Some(own) = runner.without_shared_parts(name, record) else {
            return Ok(runner.forget(name, identifier).await?);
        };
        let token = runner.journal_intent(name, Intent::Delete { identifier: identifier.clone() }).await?;
        let answer = runner
            .refresh
            .context
            .provider
            .delete(Target { schema, identifier: &own.identifier, hint: Some(&hint(record)) }, &token)
            .await;
        drop(permit);
        let ending = runner.follow(name, schema, Handler::Delete, answer).await?;
        runner.conclude_delete(name, schema, identifier, ending).await
    }
}
