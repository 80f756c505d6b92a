//! A request in CloudFormation's protocol for custom resources.

use std::time::Duration;

use serde_json::json;

use crate::schema::Handler;
use crate::schema::custom::SERVICE_TOKEN;
use crate::value::{Json, S3Object};

/// What ties an answer to its request.
pub struct Envelope {
    pub handler: Handler,
    pub request_id: String,
    pub stack_id: String,
    pub logical_id: String,
    /// Where the provider puts its answer.
    pub response: S3Object,
}

/// It has no `Debug`, as it holds secrets in the clear.
pub struct Request<'a> {
    pub envelope: &'a Envelope,
    pub type_name: &'a str,
    /// A create has none.
    pub physical_id: Option<String>,
    pub properties: Json,
    /// Only an update has them.
    pub old_properties: Option<Json>,
    pub timeout: Duration,
    /// The `Data` that the sandbox is to answer with. No real provider is sent it.
    pub placeholders: Option<Json>,
}

impl Envelope {
    /// The fields that an answer must repeat.
    pub(super) fn echoed(&self) -> [(&'static str, &str); 3] {
        [("RequestId", &self.request_id), ("StackId", &self.stack_id), ("LogicalResourceId", &self.logical_id)]
    }
}

impl Request<'_> {
    pub(super) fn event(&self, response_url: &str) -> Json {
        let request_type = match self.envelope.handler {
            Handler::Create => "Create",
            Handler::Update => "Update",
            _ => "Delete",
        };
        let fields = [
            ("RequestType", json!(request_type)),
            (SERVICE_TOKEN, self.properties[SERVICE_TOKEN].clone()),
            ("ResponseURL", json!(response_url)),
            ("ResourceType", json!(self.type_name)),
            ("PhysicalResourceId", json!(self.physical_id)),
            ("ResourceProperties", self.properties.clone()),
            ("OldResourceProperties", json!(self.old_properties)),
            ("SandboxData", json!(self.placeholders)),
        ];
        let echoed = self.envelope.echoed().map(|(name, text)| (name, json!(text)));
        echoed.into_iter().chain(fields).filter(|(_, value)| !value.is_null()).collect()
    }
}
