//! A custom resource's request, as the journal has it.

use std::sync::Arc;
use std::time::Duration;

use super::kept::Kept;
use crate::assets::{RESPONSES, SECRETS};
use crate::operation::OperationError;
use crate::provider::custom::{Envelope, Request};
use crate::record::{self, Entry, Intent, Invocation, Operation, Record, Requester, SECRET_ID};
use crate::schema::Handler;
use crate::schema::custom::{self, MAX_TIMEOUT, SERVICE_TIMEOUT};
use crate::value::{S3Object, Value};

/// Where the secrets of a request, or of its answer, are kept.
pub fn secrets_object(requester: &Requester, request_id: &str, part: &str) -> S3Object {
    requester.assets.object(&format!("{SECRETS}/{request_id}-{part}.json"))
}

pub struct Pending {
    pub entry: Arc<Entry>,
    pub operation: Operation,
    pub invocation: Invocation,
    pub envelope: Envelope,
}

impl Pending {
    pub fn of(entry: Arc<Entry>) -> Result<Self, OperationError> {
        let Some((operation, invocation)) = entry.operation.clone().zip(entry.invocation().cloned()) else {
            return Err(OperationError::new("state has lost its request", "Run apply again."));
        };
        let Requester { stack_id, logical_id, assets, .. } = invocation.requester.clone();
        let handler = match operation.intent {
            Intent::Create(_) => Handler::Create,
            Intent::Update { .. } => Handler::Update,
            Intent::Delete { .. } => Handler::Delete,
        };
        let request_id = operation.client_token.clone();
        let response = assets.object(&format!("{RESPONSES}/{request_id}.json"));
        Ok(Self {
            entry,
            operation,
            invocation,
            envelope: Envelope { handler, request_id, stack_id, logical_id, response },
        })
    }

    /// The resource that is updated or deleted.
    pub fn record(&self) -> Option<&Record> {
        match &self.operation.intent {
            Intent::Create(_) => None,
            Intent::Update { .. } => self.entry.current.as_ref(),
            Intent::Delete { identifier } => {
                let mut records = self.entry.deposed.iter().chain(&self.entry.current);
                records.find(|record| record.custom.is_some() && record.identifier == *identifier)
            }
        }
    }

    pub fn type_name(&self) -> &str {
        let created = self.entry.creation().map(|creation| &creation.type_name);
        created.or(self.record().map(|record| &record.type_name)).map_or("", String::as_str)
    }

    pub fn properties(&self) -> &Value {
        self.operation.intent.desired().or(self.record().map(|record| &record.applied)).unwrap_or(&Value::Null)
    }

    pub fn timeout(&self) -> Duration {
        let seconds = self.properties().child(SERVICE_TIMEOUT).and_then(Value::as_str);
        seconds.and_then(custom::timeout).unwrap_or(MAX_TIMEOUT)
    }

    /// The properties of the failed update that this one takes back, as CloudFormation's rollback would.
    pub fn reverses(&self) -> Option<&Value> {
        let is_unchanged = matches!(&self.operation.intent, Intent::Update { paths, .. } if paths.is_empty());
        let failed = self.record()?.custom.as_ref()?.failed_update.as_ref()?;
        is_unchanged.then_some(&failed.properties)
    }

    pub fn request(&self, kept: &Kept) -> Result<Request<'_>, OperationError> {
        let properties = kept.fill(self.properties().clone())?;
        let (mut physical_id, mut old_properties) = (None, None);
        if let Some(record) = self.record() {
            let secret_id = record.baseline.as_ref().and_then(|data| data.child(SECRET_ID));
            let id = kept.fill(secret_id.cloned().unwrap_or_else(|| record.identifier.as_str().into()))?;
            physical_id = id.expose()?.as_str().map(String::from);
            if self.envelope.handler == Handler::Update {
                let mut old = self.reverses().unwrap_or(&record.applied).clone();
                // A secret that has not changed needs no kept copy.
                record::refill(&mut old, &[self.properties()]);
                old_properties = Some(kept.fill(old)?.expose()?);
            }
        }
        Ok(Request {
            envelope: &self.envelope,
            type_name: self.type_name(),
            physical_id,
            properties: properties.expose()?,
            old_properties,
            timeout: self.timeout(),
            placeholders: None,
        })
    }
}
