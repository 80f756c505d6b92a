//! The create, update and delete of a custom resource.

use tokio::sync::SemaphorePermit;

use super::execution::{Done, Execution};
use crate::address::Address;
use crate::operation::OperationError;
use crate::path::Path;
use crate::plan::{self, Step, custom};
use crate::record::{Creation, Disposal, Intent, Lifecycle, Record, Requester};
use crate::schema::custom::SERVICE_TOKEN;
use crate::spec::{Policy, Resource};
use crate::value::Value;

impl Execution<'_> {
    /// The run's assets location outranks the record's, so that a stack can move to another.
    fn requester(&self, record: &Record) -> Result<Requester, OperationError> {
        let Some(custom) = &record.custom else {
            return Err(OperationError::new(
                "state does not say how its provider was asked",
                "Use `cloudrec state rm`.",
            ));
        };
        let assets = self.runner.refresh.context.assets.location().unwrap_or(&custom.requester.assets).clone();
        Ok(Requester { assets, ..custom.requester.clone() })
    }

    fn new_requester(&self, step: &Step, resource: &Resource) -> Result<Requester, OperationError> {
        let refresh = self.runner.refresh;
        let stack_id = refresh.stack.as_ref().and_then(|stack| stack.stack_id(resource));
        let (Some(stack_id), Some(assets)) = (stack_id, refresh.context.assets.location().cloned()) else {
            return Err(OperationError::new(
                "its provider has no place to answer",
                "Pass --assets s3://BUCKET/PREFIX.",
            ));
        };
        let leaving = self.plan.possible_predecessors(step);
        let predecessors = leaving.filter_map(|old| Some((old.name.clone(), old.identifier.clone()?))).collect();
        Ok(Requester { stack_id, logical_id: resource.name.logical_id().to_owned(), assets, predecessors })
    }

    /// The entry that tracks this very resource under a new name.
    fn successor(&self, name: &Address, old: &Record) -> Option<Address> {
        let succeeds = |new: &Record| {
            let predecessor = new.custom.as_ref().and_then(|custom| custom.requester.predecessors.get(name));
            new.identifier == old.identifier && predecessor == Some(&old.identifier)
        };
        let entries = self.runner.state.peek();
        entries.iter().find(|(_, entry)| entry.records().any(succeeds)).map(|(name, _)| name.clone())
    }

    fn publish_answer(&self, resource: &Resource, needless: bool) -> Done {
        let record = self.runner.state.entry(&resource.name).current.clone();
        let (applied, data) = record.map(|record| (record.applied, record.baseline)).unwrap_or_default();
        Done { identifier: self.publish(resource, applied, data), needless }
    }

    pub(super) async fn create_custom(
        &self,
        step: &Step,
        resource: &Resource,
        permit: SemaphorePermit<'_>,
    ) -> Result<Done, OperationError> {
        let (runner, name) = (&self.runner, &step.name);
        let desired = self.desired(resource).await?;
        desired.expose()?;
        if step.vanished {
            runner.state.change(name, |entry| entry.current = None).await?;
        }
        let creation = Creation {
            type_name: resource.schema.type_name.clone(),
            desired,
            lifecycle: Lifecycle::of(resource),
            identifier: None,
            claimable: true,
            replaced: step.removal().map_or(Disposal::Delete, |removal| removal.disposal),
        };
        runner
            .ask_provider(name, Intent::Create(creation), self.new_requester(step, resource)?, Policy::Delete)
            .await?;
        drop(permit);
        runner.follow_provider(name).await?;
        Ok(self.publish_answer(resource, false))
    }

    pub(super) async fn update_custom(
        &self,
        planned: &plan::Update,
        resource: &Resource,
        record: &Record,
        permit: SemaphorePermit<'_>,
    ) -> Result<Done, OperationError> {
        let (runner, name) = (&self.runner, &resource.name);
        let declared = self.desired(resource).await?;
        declared.expose()?;
        let desired: Value = custom::without_ignored(declared, record, &resource.ignore);
        let changes = custom::compare(&resource.schema, &runner.refresh.vault, record, &desired).changes;
        if changes.iter().any(|change| change.create_only) {
            let message = format!("/{SERVICE_TOKEN} turns out to change, and is createOnly, so nothing was sent");
            return Err(OperationError::new(message, "Run plan again: it shows the replacement."));
        }
        let needless = changes.is_empty() && planned.repairs.is_none() && planned.goal.resend.is_empty();
        let set_lifecycle = async |lifecycle: Lifecycle| {
            runner
                .state
                .change(name, |entry| entry.current.iter_mut().for_each(|it| it.lifecycle = lifecycle.clone()))
                .await
        };
        if !needless {
            // Until the update has taken, the resource may still use what it used before.
            let mut meanwhile = Lifecycle::of(resource);
            let earlier = record.lifecycle.depends_on.iter().filter(|it| !resource.depends_on.contains(it));
            meanwhile.depends_on.extend(earlier.cloned());
            set_lifecycle(meanwhile).await?;
            let paths: Vec<Path> = changes.into_iter().map(|change| change.unit).collect();
            let policy = planned.may_replace.map_or(Policy::Delete, |it| it.disposal.policy());
            runner.ask_provider(name, Intent::Update { desired, paths }, self.requester(record)?, policy).await?;
            drop(permit);
            runner.follow_provider(name).await?;
        }
        set_lifecycle(Lifecycle::of(resource)).await?;
        let is_deposed = runner.state.entry(name).deposed.iter().any(|old| old.identifier == record.identifier);
        if is_deposed && planned.may_replace.is_some_and(|it| !it.deletes_now) {
            let text = format!(
                "its provider answered with a new id. The old one, {}, stays tracked: --allow-delete={name} deletes it, \
                 and UpdateReplacePolicy: Retain lets go of it",
                record.identifier
            );
            runner.notice(name, &text);
        }
        Ok(self.publish_answer(resource, needless))
    }

    pub(super) async fn delete_custom(
        &self,
        name: &Address,
        record: &Record,
        permit: Option<SemaphorePermit<'_>>,
    ) -> Result<(), OperationError> {
        if let Some(successor) = self.successor(name, record) {
            let text = format!("its provider gave {successor} the same id, so it is sent no Delete");
            self.runner.notice(name, &text);
            return Ok(self.runner.forget(name, &record.identifier).await?);
        }
        let intent = Intent::Delete { identifier: record.identifier.clone() };
        let delete = async {
            self.runner.ask_provider(name, intent, self.requester(record)?, Policy::Delete).await?;
            drop(permit);
            self.runner.follow_provider(name).await
        };
        delete.await.map_err(|mut error| {
            let is_current = self.runner.state.entry(name).current.as_ref() == Some(record);
            let release = match is_current {
                true => format!("cloudrec state rm {name}{}", self.runner.stack_flags()),
                false => format!("give {name} UpdateReplacePolicy: Retain"),
            };
            let kept = format!("{} stays tracked. To let go of it: {release}", record.identifier);
            error.advice = Some(error.advice.map_or_else(|| kept.clone(), |advice| format!("{advice} {kept}")));
            error
        })
    }
}
