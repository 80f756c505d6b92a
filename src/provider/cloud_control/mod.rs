//! AWS Cloud Control: one API for every registry type.

mod listing;
mod outcome;
mod parents;

use std::sync::Arc;
use std::time::Duration;

use aws_sdk_cloudcontrol::Client;
use aws_sdk_cloudcontrol::types::{Operation, OperationStatus, ProgressEvent, ResourceRequestStatusFilter};
use tokio::time::{Instant, sleep};

use super::{ErrorKind, Located, Progress, ProviderError, Reading, Target};
use crate::backoff::Backoff;
use crate::path::Path;
use crate::schema::{Registry, Schema};
use crate::session::{AttemptError, Call, CallError, LazyClient, Service, Session};
use crate::value::{Identifier, Json, Value};

/// How long a write waits for someone else's operation on the same resource.
const MAX_WAIT_FOR_OTHERS: Duration = Duration::from_secs(60);
const CONFLICT_BACKOFF: Backoff =
    Backoff::Exponential { first: Duration::from_millis(250), longest: Duration::from_secs(3) };

const CREATE: &str = "CreateResource";

pub struct CloudControl {
    session: Arc<Session>,
    registry: Arc<Registry>,
    client: LazyClient<Client>,
}

impl CloudControl {
    pub fn new(session: Arc<Session>, registry: Arc<Registry>) -> Self {
        Self { session, registry, client: LazyClient::new(Service::CloudControl, Client::new) }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    async fn client(&self) -> Result<&Client, ProviderError> {
        self.client.get(&self.session).await
    }

    fn role(&self) -> Option<String> {
        self.session.settings().role_arn.clone()
    }

    pub async fn read(&self, schema: &Schema, identifier: &Identifier) -> Result<Option<Reading>, ProviderError> {
        let (client, type_name) = (self.client().await?, &schema.type_name);
        let request = || client.get_resource().type_name(type_name).identifier(identifier.as_str());
        let call = Call::read(Service::CloudControl, "GetResource", type_name);
        let description = match self.session.call(call, || request().set_role_arn(self.role()).send()).await {
            Ok(reply) => reply.resource_description,
            Err(failure) if failure.is("ResourceNotFoundException") => return Ok(None),
            Err(failure) => return Err(outcome::classify(failure)),
        };
        let (given, properties) = description.map(|found| (found.identifier, found.properties)).unwrap_or_default();
        let Some(model) = properties.and_then(|text| serde_json::from_str(&text).ok()).filter(Json::is_object) else {
            return Err(ProviderError::new(
                ErrorKind::Refused,
                "Cloud Control answered a read without the resource's model",
            ));
        };
        // An identifier that was given as JSON may be echoed as JSON.
        let given = given.filter(|given| !serde_json::from_str::<Json>(given).is_ok_and(|json| json.is_object()));
        let identifier = given.or_else(|| Some(texts_at(&model, &schema.primary_identifier)?.join("|")));
        Ok(Some(Reading { identifier: identifier.map(Identifier), model, ..Reading::default() }))
    }

    /// Where the service chooses the identifier, the spec may still fix another key, such as a name. Few handlers
    /// are tested with those, so only a resource that is found and has that key counts as an answer.
    pub async fn locate_by_other_keys(&self, schema: &Schema, desired: &Json) -> Result<Located, ProviderError> {
        for paths in schema.additional_identifiers.iter().filter(|paths| !paths.is_empty()) {
            let Some(values) = texts_at(desired, paths) else { continue };
            let mut key = Value::empty_map();
            paths.iter().zip(&values).for_each(|(path, value)| key.set(path, value.as_str().into()));
            match self.read(schema, &Identifier(key.masked().to_string())).await {
                Ok(Some(reading)) if texts_at(&reading.model, paths) == Some(values) => {
                    if let Some(identifier) = reading.identifier.clone() {
                        return Ok(Located::Present(identifier, reading));
                    }
                }
                Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault),
                _ => {}
            }
        }
        Ok(Located::Unnamed)
    }

    pub async fn create(&self, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, ProviderError> {
        let request = self.client().await?.create_resource().type_name(&schema.type_name);
        let request = request.desired_state(desired.to_string()).client_token(token).set_role_arn(self.role());
        self.submit(CREATE, schema, || request.clone().send(), |reply| reply.progress_event).await
    }

    pub async fn update(&self, target: Target<'_>, patch: &Json, token: &str) -> Result<Progress, ProviderError> {
        let request = self.client().await?.update_resource().type_name(&target.schema.type_name);
        let request = request.identifier(target.identifier.as_str()).patch_document(patch.to_string());
        let request = request.client_token(token).set_role_arn(self.role());
        self.submit("UpdateResource", target.schema, || request.clone().send(), |reply| reply.progress_event).await
    }

    pub async fn delete(&self, target: Target<'_>, token: &str) -> Result<Progress, ProviderError> {
        let request = self.client().await?.delete_resource().type_name(&target.schema.type_name);
        let request = request.identifier(target.identifier.as_str()).client_token(token).set_role_arn(self.role());
        self.submit("DeleteResource", target.schema, || request.clone().send(), |reply| reply.progress_event).await
    }

    async fn submit<T, E, F>(
        &self,
        operation: &'static str,
        schema: &Schema,
        attempt: impl Fn() -> F,
        event: impl Fn(T) -> Option<ProgressEvent>,
    ) -> Result<Progress, ProviderError>
    where
        E: Into<AttemptError>,
        F: Future<Output = Result<T, E>>,
    {
        let call = Call::write(Service::CloudControl, operation, &schema.type_name);
        let (began, mut pauses, mut in_doubt) = (Instant::now(), CONFLICT_BACKOFF.pauses(), false);
        loop {
            let failure = match self.session.call(call, &attempt).await {
                Ok(reply) => return outcome::progress(event(reply), &[], None),
                Err(failure) => CallError { in_doubt: failure.in_doubt || in_doubt, ..failure },
            };
            if failure.is("ClientTokenConflictException") {
                return outcome::first_request(failure);
            }
            if operation == CREATE && outcome::is_inconclusive(&failure) {
                return Err(failure.into_provider_error(ErrorKind::Inconclusive));
            }
            if !failure.is("ConcurrentOperationException") || began.elapsed() > MAX_WAIT_FOR_OTHERS {
                return Err(outcome::classify(failure));
            }
            in_doubt = failure.in_doubt;
            sleep(pauses.next().unwrap_or_default()).await;
        }
    }

    pub async fn poll(&self, schema: &Schema, request: &str) -> Result<Progress, ProviderError> {
        let client = self.client().await?;
        let call = Call::read(Service::CloudControl, "GetResourceRequestStatus", &schema.type_name);
        let reply = self.session.call(call, || client.get_resource_request_status().request_token(request).send());
        let reply = reply.await.map_err(outcome::classify)?;
        outcome::progress(reply.progress_event, &reply.hooks_progress_event.unwrap_or_default(), Some(request))
    }

    pub async fn is_creating(&self, schema: &Schema) -> Result<bool, ProviderError> {
        let running = [OperationStatus::Pending, OperationStatus::InProgress, OperationStatus::CancelInProgress];
        let filter = ResourceRequestStatusFilter::builder().operations(Operation::Create);
        let filter = filter.set_operation_statuses(Some(running.into())).build();
        let request = self.client().await?.list_resource_requests().resource_request_status_filter(filter);
        let call = Call::read(Service::CloudControl, "ListResourceRequests", &schema.type_name);
        let pages = self.session.pages(call, |token| request.clone().set_next_token(token).send(), |p| p.next_token());
        let pages = pages.await.map_err(outcome::classify)?;
        let mut events = pages.iter().flat_map(|page| page.resource_request_status_summaries());
        Ok(events.any(|event| event.type_name().is_none_or(|name| name == schema.type_name)))
    }
}

/// A scalar's text, as an identifier spells it.
fn text(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Number(_) | Json::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn texts_at(model: &Json, paths: &[Path]) -> Option<Vec<String>> {
    paths
        .iter()
        .map(|path| text(path.steps().iter().try_fold(model, |value, step| value.get(step.as_str()))?))
        .collect()
}
