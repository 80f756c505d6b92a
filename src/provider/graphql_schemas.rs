//! The schema of an AppSync API. AppSync takes it in the background, never gives its text back, and cannot delete it.

use std::sync::Arc;

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Progress, ProviderError, Reading, Target, Update};
use crate::assets::Assets;
use crate::schema::Schema;
use crate::session::{Call, CallError, Service, Session, SignedApi, SignedRequest, url_component};
use crate::value::{Identifier, Json, S3Object};

pub const GRAPHQL_SCHEMA: &str = "AWS::AppSync::GraphQLSchema";
const API: SignedApi = SignedApi {
    service: Service::AppSync,
    id: "AppSync",
    name: "appsync",
    content_type: "application/json",
    is_fips_in_gov_cloud: false,
};
/// Well above AppSync's quota, which is the service's to enforce.
const MAX_DEFINITION_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
struct Creation {
    status: String,
    details: Option<String>,
}

impl Creation {
    fn failure(&self) -> Option<String> {
        (self.status == "FAILED").then(|| self.details.clone().unwrap_or_else(|| "AppSync refused the schema".into()))
    }

    fn progress(&self, api: &str) -> Progress {
        let identifier = Identifier(api.to_owned());
        match self.failure() {
            Some(message) => Progress::finished(&identifier, Err(ProviderError::new(ErrorKind::Refused, message))),
            None if matches!(&*self.status, "SUCCESS" | "ACTIVE") => Progress::finished(&identifier, Ok(())),
            None => Progress::running(api.to_owned(), Some(identifier)),
        }
    }
}

fn path(api: &str, rest: &str) -> String {
    format!("/v1/apis/{}/{rest}", url_component(api))
}

fn classify(failure: CallError) -> ProviderError {
    if failure.is("NotFoundException") { failure.into_provider_error(ErrorKind::NotFound) } else { failure.into() }
}

pub struct GraphqlSchemas {
    session: Arc<Session>,
    assets: Arc<Assets>,
}

impl GraphqlSchemas {
    pub fn new(session: Arc<Session>, assets: Arc<Assets>) -> Self {
        Self { session, assets }
    }

    async fn last_creation(&self, api: &str) -> Result<Creation, ProviderError> {
        let request =
            SignedRequest { method: "GET", path: &path(api, "schemacreation"), ..SignedRequest::post(API, "") };
        let call = Call::read(Service::AppSync, "GetSchemaCreationStatus", GRAPHQL_SCHEMA);
        self.session.send_json(call, &request).await.map_err(classify)
    }

    /// A hash of the schema as AppSync writes it out, which is enough to see that someone has changed it.
    async fn digest(&self, api: &str) -> Result<String, CallError> {
        let path = path(api, "schema?format=SDL&includeDirectives=true");
        let request = SignedRequest { method: "GET", path: &path, ..SignedRequest::post(API, "") };
        let text = self.session.send(Call::read(Service::AppSync, "GetIntrospectionSchema", GRAPHQL_SCHEMA), &request);
        Ok(hex::encode(&Sha256::digest(text.await?)[..8]))
    }

    async fn definition(&self, model: &Json) -> Result<Vec<u8>, ProviderError> {
        let refused = |message: String| ProviderError::new(ErrorKind::Refused, message).made_final();
        if let Some(text) = model["Definition"].as_str() {
            return Ok(text.into());
        }
        let object = model["DefinitionS3Location"].as_str().and_then(S3Object::parse);
        let object =
            object.ok_or_else(|| refused("DefinitionS3Location is neither a path nor s3://BUCKET/KEY".into()))?;
        match self.assets.get(&object, MAX_DEFINITION_BYTES).await {
            Ok(bytes) => bytes.ok_or_else(|| refused(format!("there is no object {object}"))),
            // Whatever went wrong, AppSync has not been asked.
            Err(fault) => Err(ProviderError { kind: ErrorKind::Refused, ..fault }),
        }
    }

    async fn start(&self, api: &str, model: &Json) -> Result<Progress, ProviderError> {
        let body = json!({"definition": STANDARD.encode(self.definition(model).await?)}).to_string();
        let request = SignedRequest { path: &path(api, "schemacreation"), ..SignedRequest::post(API, &body) };
        let call = Call::write(Service::AppSync, "StartSchemaCreation", GRAPHQL_SCHEMA);
        Ok(self.session.send_json::<Creation>(call, &request).await.map_err(classify)?.progress(api))
    }
}

#[async_trait]
impl TypeHandler for GraphqlSchemas {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let api = target.identifier.as_str();
        let failure = match self.last_creation(api).await {
            Ok(creation) if creation.status != "NOT_APPLICABLE" => creation.failure(),
            Err(fault) if fault.kind != ErrorKind::NotFound => return Err(fault),
            _ => return Ok(None),
        };
        let mut model = json!({"ApiId": api, "Id": format!("{api}GraphQLSchema")});
        match self.digest(api).await {
            Ok(digest) => model["SchemaHash"] = digest.into(),
            // The API has never had a schema that it could use.
            Err(refusal) if refusal.fault.kind == ErrorKind::Refused && !refusal.code.is_empty() => {}
            Err(other) => return Err(other.into()),
        }
        Ok(Some(Reading { model, failure, ..Reading::default() }))
    }

    async fn create(&self, _: &CloudControl, _: &Schema, desired: &Json, _: &str) -> Result<Progress, ProviderError> {
        self.start(desired["ApiId"].as_str().unwrap_or_default(), desired).await
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        self.start(target.identifier.as_str(), update.model).await
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _: &str) -> Result<Progress, ProviderError> {
        Ok(Progress::finished(target.identifier, Ok(())))
    }

    async fn poll(&self, _: &CloudControl, _: &Schema, api: &str) -> Result<Progress, ProviderError> {
        Ok(self.last_creation(api).await?.progress(api))
    }
}
