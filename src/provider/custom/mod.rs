//! Custom resources: a request to a function or a topic, and its answer in S3.

mod answer;
mod request;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

pub use self::answer::{Answer, is_presigned};
pub use self::request::{Envelope, Request};
use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Listing, Located, ProviderError, Reading, Search, Target};
use crate::assets::Assets;
use crate::schema::Schema;
use crate::schema::custom::{MAX_TIMEOUT, SERVICE_TOKEN, ServiceToken};
use crate::session::{Call, CallError, SNS, Service, Session, SignedApi, SignedRequest, url_component};
use crate::value::{Identifier, Json};

const LAMBDA: SignedApi = SignedApi {
    service: Service::Lambda,
    id: "Lambda",
    name: "lambda",
    content_type: "application/json",
    is_fips_in_gov_cloud: false,
};

/// How long past the timeout an answer can still be put. A late one is worth having: it names what was made.
const LATE_ANSWERS: Duration = MAX_TIMEOUT;
/// An answer that is too large is still read up to here, for its id.
const MAX_READ_BYTES: usize = 1 << 20;

pub struct CustomResources {
    session: Arc<Session>,
    assets: Arc<Assets>,
}

fn refusal(failure: CallError) -> ProviderError {
    let is_missing = failure.is("ResourceNotFoundException") || failure.is("NotFound");
    // A function that is new, or was idle for weeks, refuses until it is active.
    let is_busy = failure.is("ResourceConflictException") || failure.is("ResourceNotReadyException");
    let fault = if is_busy { failure.into_provider_error(ErrorKind::Transient) } else { failure.into() };
    let message = format!("its provider cannot be asked: {}", answer::without_signatures(&fault.message));
    let missing = is_missing.then(|| "Check its ServiceToken: the provider must outlive the resource.".to_owned());
    ProviderError { message, advice: missing.or(fault.advice), ..fault }
}

impl CustomResources {
    pub fn new(session: Arc<Session>, assets: Arc<Assets>) -> Self {
        Self { session, assets }
    }

    pub async fn invoke(&self, request: &Request<'_>) -> Result<(), ProviderError> {
        let Some(token) = request.properties[SERVICE_TOKEN].as_str().and_then(ServiceToken::parse) else {
            let message = "its ServiceToken is not the ARN of a Lambda function or an SNS topic";
            return Err(ProviderError::new(ErrorKind::Refused, message)
                .advise("Write `!GetAtt Function.Arn` or `!Ref Topic`.")
                .made_final());
        };
        let url = self.assets.presign_put(&request.envelope.response, request.timeout + LATE_ANSWERS).await;
        // Whatever went wrong, the provider has not been asked.
        let url = url.map_err(|fault| ProviderError { kind: ErrorKind::Refused, ..fault }.made_final())?;
        let (event, region) = (request.event(&url).to_string(), Some(token.region));
        let sent = if token.is_topic {
            let subject = "AWS CloudFormation custom resource request";
            let parameters = [("TopicArn", token.arn), ("Subject", subject), ("Message", &event)];
            let publish = SNS.query(Call::write(Service::Sns, "Publish", request.type_name), &parameters);
            publish.in_region(token.region).send(&self.session).await.map(drop)
        } else {
            let path = format!("/2015-03-31/functions/{}/invocations", url_component(token.arn));
            let header = Some(("x-amz-invocation-type", "Event"));
            let invoke = SignedRequest { region, path: &path, header, ..SignedRequest::post(LAMBDA, &event) };
            self.session.send(Call::write(Service::Lambda, "Invoke", request.type_name), &invoke).await.map(drop)
        };
        sent.map_err(refusal)
    }

    pub async fn answer(&self, envelope: &Envelope) -> Result<Option<Answer>, ProviderError> {
        match self.assets.get(&envelope.response, MAX_READ_BYTES).await {
            Ok(bytes) => Ok(bytes.map(|bytes| Answer::parse(&bytes, envelope))),
            Err(fault) => match self.assets.head(&envelope.response).await {
                Ok(Some(size)) if size > MAX_READ_BYTES as u64 => Ok(Some(Answer::too_large(size))),
                _ => Err(fault),
            },
        }
    }
}

/// The protocol has no read, so these make no request. Writes go through `invoke`.
#[async_trait]
impl TypeHandler for CustomResources {
    async fn read(&self, _: &CloudControl, _: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        Ok(Some(Reading::default()))
    }

    async fn locate(
        &self,
        _: &CloudControl,
        _: &Schema,
        _: &Json,
        _: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        Ok(Located::Unnamed)
    }

    async fn list(&self, _: &CloudControl, _: &Schema, _: Search<'_>) -> Result<Listing, ProviderError> {
        Ok(Listing { gaps: vec!["only its provider knows which exist".to_owned()], ..Listing::default() })
    }

    async fn describe(&self, _: &CloudControl, _: &str) -> Result<Option<String>, ProviderError> {
        Ok(None)
    }
}
