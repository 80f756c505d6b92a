//! Settling the requests that the journal holds after a kill.

use std::collections::HashMap;

use futures::{StreamExt, TryStreamExt, stream};

use super::replay::{BETWEEN_REPLAYS, is_replayable};
use super::{OperationError, OperationRunner, RequestOutcome, SentUpdate, Timing};
use crate::address::Address;
use crate::path::Path;
use crate::plan::{Attributes, Contributions, Known};
use crate::provider::{ErrorKind, Progress, Status};
use crate::record::{self, Creation, Entry, Intent, Operation};
use crate::refresh::{Group, QUEUED, Refresh};
use crate::runtime::{Event, RunError, StateHandle};
use crate::schema::{Handler, Schema};
use crate::spec;
use crate::state::StateError;
use crate::value::{Json, Secret, Unknown, Value, Vault};

const WITHHELD: &str = "the request of an earlier run failed. The service's message is withheld, since it may quote a \
                        secret that this run does not have";

/// A create whose answer never came. Only sending it again can tell what became of it, and that is a write.
fn needs_replay(operation: &Operation) -> bool {
    operation.request.is_none() && is_replayable(operation)
}

/// A create that was tracked, and then cut off before its read-back.
fn lacks_baseline(entry: &Entry) -> bool {
    entry.operation.is_none() && entry.current.as_ref().is_some_and(|it| it.baseline.is_none() && it.failure.is_none())
}

/// The value as state would give it back, so that its secrets can be compared and never sent.
fn as_stored(vault: &Vault, mut value: Value) -> Value {
    vault.stamp(&mut value);
    serde_json::to_value(value).and_then(serde_json::from_value).unwrap_or(Value::Unknown(Unknown::AFTER_APPLY))
}

/// As `recover`, for each stack of a run. `states` has each one's.
pub async fn recover_all(group: &mut Group<'_>, states: &[StateHandle]) -> Result<(), RunError> {
    let is_due = |state: &StateHandle| state.peek().values().any(|it| it.operation.is_some() || lacks_baseline(it));
    if states.iter().any(is_due) {
        // A request that is sent again needs the values of other stacks, and every account is checked before a write.
        group.connect(&states.iter().map(StateHandle::entries).collect::<Vec<_>>(), false).await?;
    }
    for (refresh, state) in group.members.iter_mut().zip(states) {
        recover(refresh, state).await?;
    }
    Ok(())
}

/// Settles every unfinished operation that it can. With a durable ledger it waits for running requests, and
/// replays creates once the user agrees; otherwise it only asks once and reads.
pub async fn recover(refresh: &mut Refresh<'_>, state: &StateHandle) -> Result<(), RunError> {
    let entries = state.entries();
    let unfinished = entries.iter().filter_map(|(name, entry)| Some((name, entry.operation.as_ref()?)));
    let (custom, unfinished): (Vec<_>, Vec<_>) = unfinished.partition(|(_, operation)| operation.invocation.is_some());
    let (replays, others): (Vec<_>, Vec<_>) =
        unfinished.into_iter().partition(|(_, operation)| needs_replay(operation));
    let unread: Vec<_> = entries.iter().filter(|(_, entry)| lacks_baseline(entry)).map(|(name, _)| name).collect();
    if replays.is_empty() && others.is_empty() && custom.is_empty() && unread.is_empty() {
        return Ok(());
    }
    refresh.connect(&entries, false).await?;
    let answers = refresh.answers.clone();
    refresh.learn_secrets(&entries).await?;
    // The vault keeps them for masking. The requests that are settled here may yet change what they resolve to.
    refresh.answers = answers;
    let contributions = &Contributions::of(&entries, &refresh.context.registry);
    let runner = OperationRunner { refresh, state, contributions, waits: state.is_durable() };
    runner.settle_all(others).await;
    stream::iter(unread).map(Ok).try_for_each_concurrent(QUEUED, |name| runner.read_back_late(name)).await?;
    if !replays.is_empty() && state.is_durable() && !state.is_broken() {
        let names: Vec<_> = replays.iter().map(|(name, _)| name.as_str()).collect();
        let question = format!(
            "An earlier run got no answer to the create of {}. Send it again under the same token, which cannot make a duplicate?",
            names.join(", ")
        );
        refresh.context.confirm(question).await?;
        runner.settle_all(replays).await;
    }
    runner.recover_custom(&custom.into_iter().map(|(name, _)| name).collect::<Vec<_>>()).await
}

impl OperationRunner<'_> {
    pub(super) fn report_settled(&self, name: &Address, outcome: Result<(), OperationError>) {
        match outcome {
            Ok(()) => self.notice(name, "that request had succeeded"),
            Err(error) if self.state.is_durable() => {
                let mut warning = self.problem(name, error);
                warning.warning = true;
                self.refresh.context.console.event(Event::Warnings(&[warning]));
            }
            Err(_) => {}
        }
    }

    async fn settle_all(&self, operations: Vec<(&Address, &Operation)>) {
        let settle = async |(name, operation): (&Address, &Operation)| {
            self.notice(name, "settling a request that an earlier run left unfinished");
            self.report_settled(name, self.settle_one(name, operation).await);
        };
        stream::iter(operations).for_each_concurrent(QUEUED, settle).await;
    }

    async fn settle_one(&self, name: &Address, operation: &Operation) -> Result<(), OperationError> {
        let entry = self.state.entry(name);
        let (type_name, handler) = match &operation.intent {
            Intent::Create(creation) => (creation.type_name.as_str(), Handler::Create),
            Intent::Update { .. } => (entry.type_name(), Handler::Update),
            Intent::Delete { identifier } => {
                let record = entry.deposed.iter().find(|record| record.identifier == *identifier);
                (record.map_or(entry.type_name(), |record| &record.type_name), Handler::Delete)
            }
        };
        let schema = &self.refresh.context.schema(type_name)?;
        let mut ending = match (&operation.request, &operation.intent) {
            (Some(request), _) => {
                let progress = Progress {
                    request: Some(request.clone()),
                    identifier: None,
                    status: Status::Running { retry_after: None },
                };
                self.wait(name, schema, handler, progress).await?
            }
            (None, Intent::Create(creation)) if is_replayable(operation) => {
                self.replay(name, schema, operation, creation).await?
            }
            (None, _) => RequestOutcome::Untraceable,
        };
        if let (RequestOutcome::Failed(fault, _), Some(sent)) = (&mut ending, operation.intent.desired())
            && !self.refresh.vault.masks_all_of(sent)
        {
            fault.message = WITHHELD.to_owned();
        }
        match &operation.intent {
            Intent::Create(creation) => match ending {
                RequestOutcome::Refused(fault) if fault.kind == ErrorKind::Refused => {
                    let reason = "its create was refused when sent again";
                    Err(self.unless_one_is_alike(name, schema, creation, reason, fault).await?)
                }
                ending => self.conclude_create(name, schema, ending, Timing::Late).await.map(drop),
            },
            Intent::Update { desired, paths } => {
                let update = SentUpdate { desired, units: paths, sent: None, omitted: &[], depends_on: None };
                self.conclude_update(name, schema, update, ending).await.map(drop)
            }
            Intent::Delete { identifier } => self.conclude_delete(name, schema, identifier, ending).await,
        }
    }

    async fn replay(
        &self,
        name: &Address,
        schema: &Schema,
        operation: &Operation,
        creation: &Creation,
    ) -> Result<RequestOutcome, OperationError> {
        let filled = self.body(name, creation).await?;
        let Ok(body) = filled.expose() else { return self.trace(name, schema, &operation.client_token).await };
        self.refresh.vault.vouch_for(&filled, &schema.write_only);
        self.mark_rotated_for_resend(name, filled).await?;
        let mut pauses = BETWEEN_REPLAYS.pauses();
        loop {
            match (self.send_create(name, schema, &body, &operation.client_token).await?, pauses.next()) {
                (RequestOutcome::Refused(fault), Some(pause)) if fault.kind == ErrorKind::Refused => {
                    self.refresh.context.pause(pause).await;
                }
                // A refusal of this sender, as against this body, says nothing about the first request.
                (RequestOutcome::Refused(fault), _)
                    if !matches!(
                        fault.kind,
                        ErrorKind::Refused | ErrorKind::AlreadyExists | ErrorKind::Inconclusive
                    ) =>
                {
                    return Err(OperationError::unfinished(crate::runtime::in_full(&fault)));
                }
                (ending, _) => return Ok(ending),
            }
        }
    }

    async fn send_create(
        &self,
        name: &Address,
        schema: &Schema,
        body: &Json,
        token: &str,
    ) -> Result<RequestOutcome, OperationError> {
        let answer = self.refresh.context.provider.create(schema, body, token).await;
        self.follow_create(name, schema, body, token, answer).await
    }

    /// Finds a create whose secret no longer resolves. Its token, with a body that no type accepts, can make nothing,
    /// and meets a conflict that names the first request if that arrived.
    async fn trace(&self, name: &Address, schema: &Schema, token: &str) -> Result<RequestOutcome, OperationError> {
        if !schema.root().is_closed() {
            return Ok(RequestOutcome::Untraceable);
        }
        let body = serde_json::json!({"CloudrecTracesAnEarlierRequest": true});
        Ok(match self.send_create(name, schema, &body, token).await? {
            // Such a refusal may be of the dummy body, and says nothing about the first request.
            RequestOutcome::Refused(_) | RequestOutcome::Failed(_, None) => RequestOutcome::Untraceable,
            ending => ending,
        })
    }

    /// There is no telling whether the first request or its replay will have made the resource. So a secret that has
    /// rotated in between matches no value from now on, and is sent again whatever the spec says then.
    async fn mark_rotated_for_resend(&self, name: &Address, mut body: Value) -> Result<(), StateError> {
        self.refresh.vault.stamp(&mut body);
        let marked = self.state.change(name, |entry| {
            let Some(Operation { intent: Intent::Create(creation), .. }) = &mut entry.operation else { return };
            creation.desired.visit_scalars(&Path::root(), &mut |path, leaf| {
                if let (Value::Secret(first), Some(Value::Secret(now))) = (&*leaf, body.get(path))
                    && first != now
                {
                    let nonce = Secret::new(uuid::Uuid::new_v4().to_string(), first.reference());
                    *leaf = as_stored(&self.refresh.vault, Value::Secret(nonce.bare(first.is_bare())));
                }
            });
        });
        marked.await
    }

    /// The journalled body with its secrets resolved again, from their references or else from the spec.
    async fn body(&self, name: &Address, creation: &Creation) -> Result<Value, OperationError> {
        let mut body = creation.desired.clone();
        if !body.is_sensitive() {
            return Ok(body);
        }
        let stack = self.refresh.stack.as_ref();
        let attributes: HashMap<_, _> = Attributes::all_remembered(&self.state.peek(), &self.refresh.context.registry);
        let mut answers = self.refresh.answers.clone();
        loop {
            let known = Known::new(stack, &attributes, &answers);
            let declared = stack.and_then(|stack| stack.evaluate(stack.resources.get(name)?, &known).ok());
            let mut declared = declared.map(|evaluated| evaluated.properties).unwrap_or_default();
            self.refresh.vault.stamp(&mut declared);
            record::refill(&mut body, &[&declared]);
            let mut filled = body.clone();
            filled.visit_scalars(&Path::root(), &mut |path, leaf| {
                let Value::Secret(sealed) = &*leaf else { return };
                let resolved = spec::resolve_text(sealed.reference(), &known).or_else(|| declared.get(path).cloned());
                if let (None, Some(Value::Secret(secret))) = (sealed.expose(), resolved) {
                    *leaf = Value::Secret(secret.bare(sealed.is_bare()));
                }
            });
            let due: Vec<_> =
                known.unanswered().into_iter().filter(|lookup| !answers.fetched.contains_key(lookup)).collect();
            if due.is_empty() {
                self.refresh.vault.learn(&filled);
                return Ok(filled);
            }
            answers.fetched.extend(self.refresh.look_up(&due).await?);
        }
    }
}
