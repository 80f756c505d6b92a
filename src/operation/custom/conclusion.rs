//! What state makes of a provider's answer.

use super::kept;
use super::pending::{Pending, secrets_object};
use crate::address::Address;
use crate::operation::create::promote;
use crate::operation::{OperationError, OperationRunner};
use crate::path::Path;
use crate::provider::custom::{Answer, is_presigned};
use crate::record::{Custom, Entry, FailedUpdate, Intent, Record, SECRET_ID, Stage, conceal};
use crate::runtime::{in_full, now};
use crate::schema::Handler;
use crate::spec::Policy;
use crate::state::StateError;
use crate::value::{Identifier, S3Object, Secret, Value, Vault};

/// The reference of a secret until it has its place.
const ANSWERED: &str = "(answer)";

/// An answer, with its secrets concealed.
struct Outcome {
    identifier: Option<Identifier>,
    data: Value,
    failure: Option<String>,
}

/// The identifier under which state tracks a physical id. One that holds a secret goes into `data` instead.
fn identify(pending: &Pending, vault: &Vault, id: String, data: &mut Value) -> Identifier {
    let secret_id = |record: &Record| match record.baseline.as_ref()?.child(SECRET_ID)? {
        Value::Secret(secret) => Some(secret.clone()),
        _ => None,
    };
    let has_it =
        |record: &&Record| secret_id(record).map_or(record.identifier.0 == id, |it| vault.stands_for(&it, &id));
    let known = pending.entry.records().find(has_it);
    if !known.map_or_else(|| vault.is_echoed_in(&id) || is_presigned(&id), |record| secret_id(record).is_some()) {
        return Identifier(id);
    }
    data.set(&Path::of([SECRET_ID]), Value::Secret(Secret::new(id, ANSWERED)));
    known.map_or_else(|| Identifier(format!("secret-{}", pending.envelope.request_id)), |it| it.identifier.clone())
}

/// Records an outcome in `entry`. Returns the resource that is retained, and so no longer tracked.
fn record_outcome(entry: &mut Entry, pending: &Pending, outcome: Outcome) -> Option<Record> {
    let Outcome { identifier, data, failure } = outcome;
    let mut requester = pending.invocation.requester.clone();
    if pending.envelope.handler == Handler::Create {
        requester.predecessors.retain(|_, old| Some(&*old) == identifier.as_ref());
    }
    let is_renamed = !requester.predecessors.is_empty();
    let custom = Some(Box::new(Custom { requester, failed_update: None }));
    let baseline = (failure.is_none() || !data.is_empty()).then_some(data);
    let made = |like: Record| Record { created: Some(now()), failure: failure.clone(), baseline, custom, ..like };
    match &pending.operation.intent {
        Intent::Create(creation) => {
            // As in CloudFormation, a provider that gave no id is still asked to delete, under a made-up one.
            let made_up = || Identifier(format!("{}-{}", pending.envelope.logical_id, pending.envelope.request_id));
            let new = made(Record::created(creation, identifier.unwrap_or_else(made_up)));
            if failure.is_some() {
                // To clear up under a predecessor's id would delete the resource that works.
                if !is_renamed {
                    track_remnant(entry, new);
                }
                return None;
            }
            let old = entry.current.clone().filter(|_| !creation.replaced.deletes());
            promote(entry, creation, new);
            release_namesakes(entry);
            old
        }
        Intent::Update { desired, .. } => {
            let mut old = entry.current.take()?;
            let identifier = identifier.unwrap_or_else(|| old.identifier.clone());
            let new = made(Record { identifier, applied: desired.clone(), ..old.clone() });
            if let (Some(reason), Some(custom)) = (failure, &mut old.custom) {
                // An update is taken back once. A provider that refuses all updates would otherwise fail every apply.
                let failed = FailedUpdate { properties: desired.clone(), reason };
                custom.failed_update = pending.reverses().is_none().then_some(failed);
                entry.current = Some(old);
                track_remnant(entry, new);
                return None;
            }
            let is_replaced = new.identifier != old.identifier;
            entry.current = Some(new);
            old.lifecycle.deletion_policy = pending.invocation.replace_policy;
            if is_replaced && pending.invocation.replace_policy == Policy::Retain {
                release_namesakes(entry);
                return Some(old);
            }
            entry.deposed.push(old);
            release_namesakes(entry);
            None
        }
        Intent::Delete { .. } => {
            let deleted = pending.record().filter(|_| failure.is_none())?;
            let is_it = |it: &Record| it.type_name == deleted.type_name && it.identifier == deleted.identifier;
            entry.deposed.retain(|record| !is_it(record));
            entry.current.take_if(|record| is_it(record));
            None
        }
    }
}

/// A failure must neither displace a resource that works, nor get it deleted under the same id.
fn track_remnant(entry: &mut Entry, remnant: Record) {
    if entry.records().any(|record| record.identifier == remnant.identifier) {
        return;
    }
    match entry.current {
        Some(_) => entry.deposed.push(remnant),
        None => entry.current = Some(remnant),
    }
}

/// An old resource with the current one's id is the current one, so it must not be deleted.
fn release_namesakes(entry: &mut Entry) {
    let Some(current) = &entry.current else { return };
    entry.deposed.retain(|old| old.custom.is_none() || old.identifier != current.identifier);
}

impl OperationRunner<'_> {
    fn conceal_answer(&self, pending: &Pending, answer: Answer) -> Result<Outcome, OperationError> {
        let Answer { physical_id, mut data, no_echo, failure } = answer;
        let (schema, vault) = (self.refresh.context.schema(pending.type_name())?, &self.refresh.vault);
        data.remove(&Path::of([SECRET_ID]));
        conceal(&schema, vault, &[pending.properties()], &mut data);
        // NoEcho covers all of Data, which often repeats a harmless id. So the id is judged first.
        let identifier = physical_id.map(|id| identify(pending, vault, id, &mut data));
        data.visit_scalars(&Path::root(), &mut |_, leaf| {
            if let Some(text) = leaf.text().filter(|text| !text.is_empty() && (no_echo || is_presigned(text))) {
                *leaf = Value::Secret(Secret::new(text, ANSWERED).bare(leaf.as_str().is_none()));
            }
        });
        vault.learn(&data);
        if let (Value::Map(data), true) = (&mut data, failure.is_some() || pending.envelope.handler == Handler::Delete)
        {
            data.retain(|key, _| key == SECRET_ID);
        }
        Ok(Outcome { identifier, data, failure: failure.map(|reason| vault.mask(&reason)) })
    }

    /// Records an answer, and then deletes it. The error is the provider's failure, or leaves the request open.
    pub(super) async fn conclude_custom(
        &self,
        name: &Address,
        pending: &Pending,
        answer: Answer,
    ) -> Result<(), OperationError> {
        let mut outcome = self.conceal_answer(pending, answer)?;
        let object = secrets_object(&pending.invocation.requester, &pending.envelope.request_id, "answer");
        if let Some(secrets) = kept::refer_to(&object, &mut outcome.data) {
            self.refresh.vault.warm();
            self.refresh.vault.stamp(&mut outcome.data);
            if self.state.is_durable() {
                self.refresh.context.assets.keep_secrets(&object, &secrets).await.map_err(|fault| {
                    OperationError::unfinished(format!("the secrets in its answer cannot be kept: {}", in_full(&fault)))
                })?;
            }
        }
        let (failure, identifier) = (outcome.failure.clone(), outcome.identifier.clone());
        let mut objects = kept::objects([&outcome.data].into_iter());
        objects.insert(pending.envelope.response.clone());
        self.close_request(name, objects, |entry| record_outcome(entry, pending, outcome)).await?;
        let handler = pending.envelope.handler;
        let Some(message) = failure else {
            let old = pending.entry.current.as_ref().map(|old| &old.identifier);
            if handler == Handler::Create && old.is_some() && old == identifier.as_ref() {
                self.notice(name, "its provider answered with the old resource's id, so that one is not deleted");
            }
            return Ok(());
        };
        let advice = match handler {
            Handler::Create if self.state.entry(name).records().any(|record| record.failure.is_some()) => {
                " It is tracked as failed: the next apply, with --allow-replace, has the provider delete it, and \
                 creates it again."
            }
            Handler::Update if pending.reverses().is_none() => " The next apply sends another update.",
            _ => "",
        };
        Err(OperationError::new(message, format!("See the provider's log.{advice}")))
    }

    /// Ends a request with `change`, which returns any resource that it retains. Of `objects` and the entry's own, those
    /// that no record needs any more are journalled for deletion in the same write, and then deleted.
    pub(super) async fn close_request(
        &self,
        name: &Address,
        objects: impl IntoIterator<Item = S3Object>,
        change: impl FnOnce(&mut Entry) -> Option<Record>,
    ) -> Result<(), StateError> {
        let recorded = self.state.change(name, |entry| {
            let mut unused = kept::objects_of(entry);
            unused.extend(objects);
            let mut operation = entry.operation.take();
            let retained = change(entry);
            let needed = kept::objects(entry.records().chain(&retained).flat_map(kept::values_of));
            if let Some(invocation) = operation.as_mut().and_then(|operation| operation.invocation.as_mut()) {
                invocation.stage = Stage::CleanUp(unused.difference(&needed).cloned().collect());
            }
            entry.operation = operation;
        });
        recorded.await?;
        self.clean_up(name).await
    }

    pub(super) async fn clean_up(&self, name: &Address) -> Result<(), StateError> {
        if let Some(Stage::CleanUp(objects)) = self.state.entry(name).invocation().map(|invocation| &invocation.stage)
            && self.state.is_durable()
        {
            for object in objects {
                if let Err(fault) = self.refresh.context.assets.delete(object).await {
                    self.notice(
                        name,
                        &format!("delete {object} yourself, as it may hold a secret: {}", in_full(&fault)),
                    );
                }
            }
        }
        self.close(name).await
    }
}
