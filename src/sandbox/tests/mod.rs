//! Scenarios that drive the sandbox with the real SDK clients.

mod attributes;
mod cloudcontrol;
mod computed;
mod endings;
mod facts;
mod google;
mod lags;
mod ordering;
mod persistence;
mod pipes;
mod rds;
mod s3;
mod server;
mod values;

use aws_config::retry::RetryConfig;
use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_credential_types::Credentials;
use aws_credential_types::provider::SharedCredentialsProvider;
use aws_sdk_cloudcontrol::error::ProvideErrorMetadata;
use aws_sdk_cloudcontrol::types::{OperationStatus, ProgressEvent};
use serde_json::{Value as Json, json};

use super::{Options, REGION, Sandbox};

struct Bench {
    sandbox: Sandbox,
    config: SdkConfig,
    api: aws_sdk_cloudcontrol::Client,
}

/// Formats an API error as `Code: message`.
fn said(error: impl ProvideErrorMetadata) -> String {
    format!("{}: {}", error.code().unwrap_or("no reply"), error.message().unwrap_or_default())
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(outcome: Result<T, String>, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.contains(words), "`{error}` lacks `{words}`");
}

impl Bench {
    fn new() -> Self {
        Self::with(Options::default())
    }

    fn with(options: Options) -> Self {
        let sandbox = Sandbox::start(options).unwrap();
        let config = SdkConfig::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(Region::new(REGION))
            .endpoint_url(sandbox.url())
            .retry_config(RetryConfig::disabled())
            .credentials_provider(SharedCredentialsProvider::new(Credentials::new("a", "b", None, None, "test")))
            .build();
        Self { sandbox, api: aws_sdk_cloudcontrol::Client::new(&config), config }
    }

    #[track_caller]
    fn control(&self, command: Json) -> Json {
        self.sandbox.control(command).unwrap()
    }

    /// The model of the only resource of a type.
    fn model(&self, type_name: &str) -> Json {
        let resources = self.control(json!({"do": "resources", "type": type_name}));
        assert_eq!(resources.as_array().unwrap().len(), 1);
        resources[0]["model"].clone()
    }

    async fn finish(&self, first: Option<ProgressEvent>) -> Result<String, String> {
        let status = self.api.get_resource_request_status().set_request_token(first.unwrap().request_token);
        let event = status.send().await.map_err(said)?.progress_event.unwrap();
        match event.operation_status.unwrap() {
            OperationStatus::Success => Ok(event.identifier.unwrap()),
            OperationStatus::Failed => Err(format!("{}: {}", event.error_code.unwrap(), event.status_message.unwrap())),
            other => Err(other.to_string()),
        }
    }

    async fn create(&self, type_name: &str, model: Json) -> Result<String, String> {
        let request = self.api.create_resource().type_name(type_name).desired_state(model.to_string());
        self.finish(request.send().await.map_err(said)?.progress_event).await
    }

    async fn update(&self, type_name: &str, identifier: &str, patch: Json) -> Result<String, String> {
        let request = self.api.update_resource().type_name(type_name).identifier(identifier);
        self.finish(request.patch_document(patch.to_string()).send().await.map_err(said)?.progress_event).await
    }

    async fn delete(&self, type_name: &str, identifier: &str) -> Result<String, String> {
        let request = self.api.delete_resource().type_name(type_name).identifier(identifier);
        self.finish(request.send().await.map_err(said)?.progress_event).await
    }

    async fn read(&self, type_name: &str, identifier: &str) -> Result<Json, String> {
        let reply = self.api.get_resource().type_name(type_name).identifier(identifier).send().await.map_err(said)?;
        Ok(serde_json::from_str(&reply.resource_description.unwrap().properties.unwrap()).unwrap())
    }
}

fn add(path: &str, value: impl Into<Json>) -> Json {
    json!({"op": "add", "path": path, "value": value.into()})
}

fn remove(path: &str) -> Json {
    json!({"op": "remove", "path": path})
}
