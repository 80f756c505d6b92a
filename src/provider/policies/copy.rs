//! The copy of a policy on one target, which Cloud Control knows as a resource of its own.

use std::sync::Arc;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::diff;
use crate::provider::cloud_control::CloudControl;
use crate::provider::{ErrorKind, Progress, ProviderError, Target, composite};
use crate::schema::Schema;
use crate::schema::composite::Part;
use crate::value::{Identifier, Json};

pub const DOCUMENT: &str = "PolicyDocument";

pub struct PolicyCopy<'a> {
    cloud_control: &'a CloudControl,
    schema: Arc<Schema>,
    identifier: Identifier,
    /// The model without its document.
    key: Json,
}

/// Whether this is the policy that SNS gives every topic, and puts back when another is deleted.
fn is_default_of_topic(document: &Json) -> bool {
    let parsed = document.as_str().and_then(|text| serde_json::from_str::<Json>(text).ok());
    let document = parsed.as_ref().unwrap_or(document);
    let Some([statement]) = document["Statement"].as_array().map(Vec::as_slice) else { return false };
    let owner = statement["Resource"].as_str().and_then(|arn| arn.split(':').nth(4));
    let for_owner_only = json!({"StringEquals": {"AWS:SourceOwner": owner}});
    document["Id"] == "__default_policy_ID"
        && statement["Sid"] == "__default_statement_ID"
        && statement["Condition"] == for_owner_only
}

impl<'a> PolicyCopy<'a> {
    /// `policy` is the schema of the composite type.
    pub fn of(cloud_control: &'a CloudControl, policy: &Schema, part: &Part) -> Result<Self, ProviderError> {
        let composite = composite::of(policy)?;
        let found = composite.list_of(part).and_then(|(list, target)| {
            let through = list.through.as_ref()?;
            Some((cloud_control.registry().get(&through.type_name)?, &through.target, target))
        });
        let unknown = || ProviderError::new(ErrorKind::Refused, format!("{} is no target of a policy", part.target));
        let (schema, property, target) = found.ok_or_else(unknown)?;
        let mut key = json!({property: target});
        composite.name.iter().for_each(|name| key[name] = part.name.as_str().into());
        let pieces: Vec<_> = schema.primary_identifier.iter().filter_map(|it| key[it.property()].as_str()).collect();
        let identifier = Identifier(pieces.join("|"));
        Ok(Self { cloud_control, schema, identifier, key })
    }

    fn target(&self) -> Target<'_> {
        Target { schema: &self.schema, identifier: &self.identifier, hint: None }
    }

    /// The same for each replay of one request, and different for each of its parts.
    fn token(&self, verb: &str, token: &str) -> String {
        let digest = Sha256::digest(format!("{verb} {} {}", self.schema.type_name, self.identifier));
        format!("{token}-{}", hex::encode(&digest[..12]))
    }

    /// The document, if there is a copy. A topic's default policy is none, unless it is the `expected` one.
    pub async fn read(&self, expected: &Json) -> Result<Option<Json>, ProviderError> {
        let reading = self.cloud_control.read(&self.schema, &self.identifier).await?;
        let is_set = |document: &Json| {
            let is_blank = document.is_null() || *document == "" || *document == json!({});
            !is_blank && (!is_default_of_topic(document) || diff::is_same_document(expected, document))
        };
        Ok(reading.map(|reading| reading.model[DOCUMENT].clone()).filter(is_set))
    }

    pub async fn create(&self, document: &Json, token: &str) -> Result<Progress, ProviderError> {
        let mut model = self.key.clone();
        model[DOCUMENT] = document.clone();
        self.cloud_control.create(&self.schema, &model, &self.token("create", token)).await
    }

    pub async fn update(&self, document: &Json, token: &str) -> Result<Progress, ProviderError> {
        let patch = json!([{"op": "replace", "path": format!("/{DOCUMENT}"), "value": document}]);
        self.cloud_control.update(self.target(), &patch, &self.token("update", token)).await
    }

    pub async fn delete(&self, token: &str) -> Result<Progress, ProviderError> {
        self.cloud_control.delete(self.target(), &self.token("delete", token)).await
    }

    pub async fn poll(&self, request: &str) -> Result<Progress, ProviderError> {
        self.cloud_control.poll(&self.schema, request).await
    }
}
