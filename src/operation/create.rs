//! How a create ends: tracked, tracked as failed, someone else's, or in doubt. Never lost.

use indexmap::IndexSet;

use super::composite::is_whole;
use super::replay::BETWEEN_REPLAYS;
use super::{OperationError, OperationRunner, RequestOutcome, Retry};
use crate::address::Address;
use crate::backoff::Backoff;
use crate::patch;
use crate::path::Path;
use crate::plan::{Live, Read};
use crate::provider::{ErrorKind, Progress, ProviderError};
use crate::record::{self, Creation, Entry, Record};
use crate::refresh::{AFTER_CREATE, is_new};
use crate::runtime::{Event, now};
use crate::schema::{Handler, Schema};
use crate::state::StateError;
use crate::value::{Identifier, Json, Unknown, Value};

/// When a request's outcome is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// The run that sent the request reads it, so the read shows the service's answer and nothing else.
    Prompt,
    /// A later run reads it, so someone may have changed the resource since.
    Late,
}

/// Puts a new resource in the place of the one that it replaces, which stays in state until it is gone.
pub(super) fn promote(entry: &mut Entry, creation: &Creation, record: Record) {
    let is_other = |old: &Record| old.type_name != record.type_name || old.identifier != record.identifier;
    if let Some(mut old) = entry.current.take()
        && creation.replaced.deletes()
    {
        old.lifecycle.deletion_policy = creation.replaced.policy();
        entry.deposed.push(old);
    }
    entry.deposed.retain(is_other);
    (entry.current, entry.operation) = (Some(record), None);
}

impl OperationRunner<'_> {
    /// The error for a create that met a resource which nothing tracks.
    pub fn conflict(&self, name: &Address, identifier: Option<&Identifier>, message: &str) -> OperationError {
        let command = identifier
            .map_or_else(|| format!("cloudrec adopt {name} IDENTIFIER"), |id| crate::runtime::adopt_command(name, id));
        let advice = format!(
            "cloudrec did not make that resource, and will not claim it. To take it over: {command}{}",
            self.stack_flags()
        );
        OperationError { retry: Retry::Taken, ..OperationError::new(message, advice) }
    }

    /// `destroy --target` takes a resource's dependents with it, so it is offered only where there are none.
    pub fn how_to_delete_first(&self, holder: &str) -> String {
        let entries = self.state.peek();
        let uses_it =
            |entry: &Entry| entry.records().any(|it| it.lifecycle.depends_on.iter().any(|name| name == holder));
        let users: Vec<_> = entries.iter().filter(|(_, entry)| uses_it(entry)).map(|(name, _)| name.as_str()).collect();
        if users.is_empty() {
            format!("delete it first, which means downtime: cloudrec destroy --target {holder}{}", self.stack_flags())
        } else {
            format!("take {} off it and delete it, in an apply of their own.", users.join(", "))
        }
    }

    /// Follows the answer to a create. One that does not say whether it began is asked for again, under its token.
    pub async fn follow_create(
        &self,
        name: &Address,
        schema: &Schema,
        body: &Json,
        token: &str,
        mut answer: Result<Progress, ProviderError>,
    ) -> Result<RequestOutcome, OperationError> {
        for pause in BETWEEN_REPLAYS.pauses() {
            let Err(first @ ProviderError { kind: ErrorKind::Inconclusive, .. }) = &answer else { break };
            self.refresh.context.pause(pause).await;
            // A refusal of this try says nothing about the first.
            let again = self.refresh.context.provider.create(schema, body, token).await;
            answer = again.map_err(|_| first.clone());
        }
        self.follow(name, schema, Handler::Create, answer).await
    }

    /// On success, the concealed read-back, if there is one.
    pub async fn conclude_create(
        &self,
        name: &Address,
        schema: &Schema,
        ending: RequestOutcome,
        timing: Timing,
    ) -> Result<Option<Value>, OperationError> {
        let entry = self.state.entry(name);
        let Some(creation) = entry.creation() else { return Ok(None) };
        let named =
            |given: Option<Identifier>| given.map(|it| creation.qualify(it)).or_else(|| creation.identifier.clone());
        match ending {
            RequestOutcome::Succeeded(given) => match named(given) {
                Some(identifier) => self.track(name, schema, creation, identifier, timing).await,
                None => self.search(name, schema, creation, "the service reported success, but no identifier").await,
            },
            RequestOutcome::Failed(fault, given) if fault.kind == ErrorKind::AlreadyExists => {
                self.report_conflict(name, named(given), &fault).await
            }
            RequestOutcome::Refused(fault) if fault.kind == ErrorKind::AlreadyExists => {
                self.report_conflict(name, named(None), &fault).await
            }
            RequestOutcome::Failed(fault, given) => {
                Err(self.after_failure(name, schema, creation, named(given), fault).await?)
            }
            RequestOutcome::Refused(fault) if fault.kind == ErrorKind::Inconclusive => {
                let searched = self.search(name, schema, creation, &fault.message).await;
                searched.map_err(OperationError::never_retried)
            }
            RequestOutcome::Refused(fault) => {
                self.close(name).await?;
                Err(fault.into())
            }
            RequestOutcome::Untraceable => {
                self.search(name, schema, creation, "its create can no longer be traced").await
            }
        }
    }

    async fn report_conflict<T>(
        &self,
        name: &Address,
        identifier: Option<Identifier>,
        fault: &ProviderError,
    ) -> Result<T, OperationError> {
        let entry = self.state.entry(name);
        self.close(name).await?;
        let taken = entry.creation().zip(identifier.as_ref());
        let entries = self.state.peek();
        Err(match taken.and_then(|(creation, identifier)| record::owner(&entries, &creation.type_name, identifier)) {
            Some(owner) => {
                let advice = format!(
                    "The resource in its way is tracked as {owner}. Give the new one another name, or {}",
                    self.how_to_delete_first(owner)
                );
                OperationError { retry: Retry::Taken, ..OperationError::new(&fault.message, advice) }
            }
            None => self.conflict(name, identifier.as_ref(), &fault.message),
        })
    }

    pub(super) async fn read_new(&self, record: &Record, backoff: Backoff) -> Read {
        self.read_while(record, backoff, Read::is_gone).await
    }

    pub(super) async fn track(
        &self,
        name: &Address,
        schema: &Schema,
        creation: &Creation,
        identifier: Identifier,
        timing: Timing,
    ) -> Result<Option<Value>, OperationError> {
        let record = Record { created: Some(now()), ..Record::created(creation, identifier) };
        self.state.change(name, |entry| promote(entry, creation, record.clone())).await?;
        let lags = |read: &Read| match read {
            Read::Found(live) => !is_whole(schema, &record.identifier, &live.model),
            other => other.is_gone(),
        };
        let live = match self.read_while(&record, AFTER_CREATE, lags).await {
            Read::Found(live) => live,
            other => {
                let why =
                    if let Read::Failed(message) = other { message } else { "a read does not find it yet".to_owned() };
                self.notice(name, &format!("created and tracked as {}, but not read back: {why}", record.identifier));
                return Ok(None);
            }
        };
        Ok(Some(self.keep_baseline(name, schema, record, &live, timing).await?))
    }

    /// Returns the concealed read.
    async fn keep_baseline(
        &self,
        name: &Address,
        schema: &Schema,
        mut record: Record,
        live: &Live,
        timing: Timing,
    ) -> Result<Value, StateError> {
        // A part that is missing, or differs from the others, is no respelling by the service.
        let timing = if is_whole(schema, &record.identifier, &live.model) { timing } else { Timing::Late };
        let (_, live) = self.differ().conceal(schema, &record, &record.applied, live);
        record.baseline = Some(self.differ().for_baseline(&record, live.clone()));
        match timing {
            Timing::Late => self.mark_differences_for_resend(schema, &mut record, &live, &[Path::root()]),
            Timing::Prompt => {
                let filled = patch::undeclared(schema, &record.applied, &live);
                record.filled = filled.iter().map(Path::shape).collect::<IndexSet<_>>().into_iter().collect();
            }
        }
        self.report_unverified(name, schema, &record, &live);
        self.state.change(name, |entry| entry.current = Some(record)).await?;
        Ok(live)
    }

    /// Takes the baseline that a kill cut off. Without one, a respelled createOnly value would call for a replacement.
    pub(super) async fn read_back_late(&self, name: &Address) -> Result<(), StateError> {
        let Some(record) = self.state.entry(name).current.clone() else { return Ok(()) };
        let pauses = if is_new(&record) { AFTER_CREATE } else { Backoff::NONE };
        if let (Some(schema), Read::Found(live)) =
            (self.refresh.context.registry.get(&record.type_name), self.read_new(&record, pauses).await)
        {
            self.keep_baseline(name, &schema, record, &live, Timing::Late).await?;
        }
        Ok(())
    }

    /// Where a late read differs from what was sent, the service respelled the value or someone changed it. Sending
    /// it once more tells which, so it no longer counts as applied. Nobody can have changed a createOnly value.
    pub fn mark_differences_for_resend(&self, schema: &Schema, record: &mut Record, live: &Value, units: &[Path]) {
        let afresh = Record { baseline: None, ..record.clone() };
        let mut grown = Vec::new();
        for change in self.differ().compare(schema, &afresh, &afresh.applied, live).changes {
            let is_ours = units.iter().any(|unit| unit.overlaps(&change.unit));
            if !is_ours || change.create_only || change.may_replace || change.write_only {
                continue;
            }
            match change.after {
                Some(_) => record.applied.set(&change.source, Value::Unknown(Unknown::AFTER_APPLY)),
                None => grown.push(change.unit),
            }
        }
        // An element that nobody declared has no place of its own in what was applied, so its list is in doubt.
        let one_off = schema.create_only.iter().chain(schema.write_only.iter());
        let one_off: Vec<_> = one_off.flat_map(|pattern| afresh.applied.select(pattern)).collect();
        for list in grown.iter().filter(|list| !one_off.iter().any(|(path, _)| path.overlaps(list))) {
            record.applied.set(list, Value::Unknown(Unknown::AFTER_APPLY));
        }
    }

    pub(super) fn report_unverified(&self, name: &Address, schema: &Schema, record: &Record, live: &Value) {
        let differences: Vec<_> =
            self.differ().compare(schema, record, &record.applied, live).unverified().cloned().collect();
        if !differences.is_empty() && self.state.is_durable() {
            self.refresh.context.console.event(Event::Unverified { name, differences: &differences });
        }
    }

    /// Looks for what a failed create left. The operation stays in the journal until that is known.
    pub(super) async fn after_failure(
        &self,
        name: &Address,
        schema: &Schema,
        creation: &Creation,
        identifier: Option<Identifier>,
        fault: ProviderError,
    ) -> Result<OperationError, OperationError> {
        let tracked =
            |identifier: &Identifier| record::owner(&self.state.peek(), &schema.type_name, identifier).is_some();
        // A handler that broke off, as against one that refused, may have made a resource that it could not name.
        if identifier.is_none() && (fault.kind == ErrorKind::Transient || fault.is_final) {
            let reason = format!("its create failed with no identifier ({})", self.refresh.vault.mask(&fault.message));
            return self.unless_one_is_alike(name, schema, creation, &reason, fault).await;
        }
        let Some(identifier) = identifier.filter(|identifier| !tracked(identifier)) else {
            self.close(name).await?;
            return Ok(fault.into());
        };
        let mut record = Record::remnant(schema, creation, identifier, self.refresh.vault.mask(&fault.message));
        // What can be read back counts as applied, so that a repair also removes what has left the spec since.
        let keys = creation.desired.children().into_iter().map(|(key, _)| Path::of([key]));
        let readable: Vec<_> = keys.filter(|path| !schema.write_only.overlaps(path)).collect();
        record.mark_applied(&creation.desired, &readable);
        match self.read_new(&record, AFTER_CREATE).await {
            Read::Found(_) if !creation.claimable => {
                return self
                    .report_conflict(name, Some(record.identifier), &fault)
                    .await
                    .map_err(OperationError::never_retried);
            }
            Read::Found(live) => {
                let (_, live) = self.differ().conceal(schema, &record, &creation.desired, &live);
                self.mark_differences_for_resend(schema, &mut record, &live, &readable);
                record.baseline = Some(live);
            }
            // A failed read does not mean that nothing is there.
            Read::Failed(_) if creation.claimable => {}
            Read::Failed(_) => {
                self.close(name).await?;
                return Ok(OperationError::from(fault).never_retried());
            }
            Read::Gone | Read::NeverFound => {
                self.close(name).await?;
                return Ok(fault.into());
            }
        }
        let kept = format!("It left {}, which is tracked as failed. The next apply deals with it.", record.identifier);
        let left = self.state.change(name, |entry| {
            entry.operation = None;
            // A replacement that failed must not displace the resource that still works.
            match entry.current {
                Some(_) => entry.deposed.push(record),
                None => entry.current = Some(record),
            }
        });
        left.await?;
        // Another create of a composite takes over the parts that this one has left.
        let retry = if schema.composite().is_some() { OperationError::from(fault.clone()).retry } else { Retry::Never };
        let advice = fault.advice.map_or_else(|| kept.clone(), |advice| format!("{advice} {kept}"));
        Ok(OperationError { retry, ..OperationError::new(fault.message, advice) })
    }
}
