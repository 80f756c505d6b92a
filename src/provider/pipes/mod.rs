//! Updating a pipe through its own API, for changes that no Cloud Control patch can carry.
//!
//! The REST bodies mirror the schema, so the SDK signs, sends and reads errors while the JSON passes through as it is.

mod body;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use aws_sdk_pipes::Client;
use aws_sdk_pipes::config::interceptors::AfterDeserializationInterceptorContextRef;
use aws_sdk_pipes::config::{ConfigBag, Intercept, RuntimeComponents};
use aws_sdk_pipes::error::BoxError;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::tags::TagChanges;
use super::{ErrorKind, Progress, ProviderError, Target, Update};
use crate::schema::Schema;
use crate::session::{AttemptError, Call, CallError, LazyClient, Service, Session};
use crate::value::{Identifier, Json};

pub const PIPE: &str = "AWS::Pipes::Pipe";
/// The request token of a native update is this and the pipe's name. No Cloud Control token has a colon.
const REQUEST_PREFIX: &str = "pipe:";

pub struct Pipes {
    session: Arc<Session>,
    client: LazyClient<Client>,
}

/// Keeps the body of a successful reply.
#[derive(Clone, Debug, Default)]
struct Capture(Arc<OnceLock<Json>>);

impl Intercept for Capture {
    fn name(&self) -> &'static str {
        "Capture"
    }

    fn read_after_deserialization(
        &self,
        context: &AfterDeserializationInterceptorContextRef<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        let response = context.response();
        if response.status().is_success()
            && let Some(body) = response.body().bytes()
            && let Ok(json) = serde_json::from_slice(body)
        {
            self.0.get_or_init(|| json);
        }
        Ok(())
    }
}

impl Capture {
    fn reply<T>(&self, outcome: Result<T, impl Into<AttemptError>>) -> Result<Json, AttemptError> {
        let failed = || outcome.map_or_else(Into::into, |_| AttemptError::unreadable());
        self.0.get().cloned().ok_or_else(failed)
    }
}

fn classify(failure: CallError) -> ProviderError {
    match failure.code.as_str() {
        "NotFoundException" => failure.into_provider_error(ErrorKind::NotFound),
        "ConflictException" => failure.into_provider_error(ErrorKind::Transient),
        _ => failure.into(),
    }
}

#[async_trait]
impl TypeHandler for Pipes {
    async fn update(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        if update.native {
            self.update_natively(target, update).await
        } else {
            cloud_control.update(target, update.patch, token).await
        }
    }

    async fn poll(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        request: &str,
    ) -> Result<Progress, ProviderError> {
        match request.strip_prefix(REQUEST_PREFIX) {
            Some(name) => Ok(progress(name, &self.describe_pipe(name).await?)),
            None => cloud_control.poll(schema, request).await,
        }
    }
}

impl Pipes {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session, client: LazyClient::new(Service::Pipes, Client::new) }
    }

    async fn update_natively(&self, target: Target<'_>, update: Update<'_>) -> Result<Progress, ProviderError> {
        let (client, name) = (self.client.get(&self.session).await?, target.identifier.as_str());
        let described = self.describe_pipe(name).await?;
        // Tags go first, so that no failure can lose track of an update that is under way.
        self.retag(described["Arn"].as_str().unwrap_or_default(), TagChanges::of(update)).await?;
        let body = body::for_update(target.schema, update, &described).to_string();
        let attempt = || async {
            let (capture, body) = (Capture::default(), body.clone());
            let request = client.update_pipe().name(name).customize().mutate_request(move |request| {
                request.headers_mut().insert("content-length", body.len().to_string());
                *request.body_mut() = body.clone().into();
            });
            capture.reply(request.interceptor(capture.clone()).send().await)
        };
        let reply = self.session.call(Call::write(Service::Pipes, "UpdatePipe", PIPE), attempt).await;
        Ok(progress(name, &reply.map_err(classify)?))
    }

    async fn describe_pipe(&self, name: &str) -> Result<Json, ProviderError> {
        let client = self.client.get(&self.session).await?;
        let attempt = || async {
            let capture = Capture::default();
            capture.reply(client.describe_pipe().name(name).customize().interceptor(capture.clone()).send().await)
        };
        self.session.call(Call::read(Service::Pipes, "DescribePipe", PIPE), attempt).await.map_err(classify)
    }

    async fn retag(&self, arn: &str, change: TagChanges) -> Result<(), ProviderError> {
        let client = self.client.get(&self.session).await?;
        if !change.remove.is_empty() {
            let request = client.untag_resource().resource_arn(arn).set_tag_keys(Some(change.remove));
            let call = Call::write(Service::Pipes, "UntagResource", PIPE);
            self.session.call(call, || request.clone().send()).await.map_err(classify)?;
        }
        if !change.set.is_empty() {
            let request = client.tag_resource().resource_arn(arn).set_tags(Some(change.set.into_iter().collect()));
            let call = Call::write(Service::Pipes, "TagResource", PIPE);
            self.session.call(call, || request.clone().send()).await.map_err(classify)?;
        }
        Ok(())
    }
}

fn progress(name: &str, pipe: &Json) -> Progress {
    let identifier = Identifier(name.to_owned());
    match pipe["CurrentState"].as_str().unwrap_or_default() {
        "RUNNING" | "STOPPED" => Progress::finished(&identifier, Ok(())),
        state if state.ends_with("_FAILED") => {
            let reason = pipe["StateReason"].as_str().unwrap_or("no reason was given");
            Progress::finished(
                &identifier,
                Err(ProviderError::new(ErrorKind::Refused, format!("the pipe is {state}: {reason}"))),
            )
        }
        _ => Progress::running(format!("{REQUEST_PREFIX}{name}"), Some(identifier)),
    }
}
