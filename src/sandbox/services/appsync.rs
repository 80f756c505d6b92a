//! AppSync: the schema of an API. The sandbox reads no GraphQL, and checks only that a schema's braces pair up.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply};

const SCHEMA: &str = "AWS::AppSync::GraphQLSchema";

pub fn parse_call(call: &mut Call) {
    let path = call.path();
    let (api, rest) = path.strip_prefix("/v1/apis/").and_then(|rest| rest.split_once('/')).unwrap_or_default();
    call.operation = match (call.head.method.as_str(), rest) {
        ("POST", "schemacreation") => "StartSchemaCreation".to_owned(),
        ("GET", "schemacreation") => "GetSchemaCreationStatus".to_owned(),
        ("GET", "schema") => "GetIntrospectionSchema".to_owned(),
        _ => call.request_line(),
    };
    (call.type_name, call.identifier) = (Some(SCHEMA.to_owned()), Some(api.to_owned()));
    call.input = serde_json::from_slice(&call.content).unwrap_or_default();
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let api = call.identifier.as_deref().unwrap_or_default();
    let mut schema = cloud.resource(SCHEMA, api).unwrap_or_else(|| Resource::new(SCHEMA, api, json!({"ApiId": api})));
    let is_processing = schema.service_data["due"].as_u64().is_some_and(|due| cloud.now < due);
    Ok(Reply::json(&match call.operation.as_str() {
        "StartSchemaCreation" if is_processing => {
            return Err(ApiError::new(409, "ConcurrentModificationException", "Schema is currently being altered"));
        }
        "StartSchemaCreation" => {
            let bytes = STANDARD.decode(call.required("definition")?).map_err(|_| ApiError::invalid("not base64"))?;
            let text = String::from_utf8_lossy(&bytes);
            let is_valid = text.matches('{').count() == text.matches('}').count();
            if is_valid {
                schema.model["Definition"] = json!(text);
            }
            schema.service_data = json!({"due": cloud.due(), "failed": !is_valid});
            cloud.save(&schema);
            json!({"status": "PROCESSING"})
        }
        "GetSchemaCreationStatus" if is_processing => json!({"status": "PROCESSING"}),
        "GetSchemaCreationStatus" if schema.service_data["failed"] == true => {
            json!({"status": "FAILED", "details": "Failed to parse schema document"})
        }
        "GetSchemaCreationStatus" => {
            json!({"status": if schema.has("Definition") { "SUCCESS" } else { "NOT_APPLICABLE" }})
        }
        "GetIntrospectionSchema" if schema.has("Definition") => {
            return Ok(Reply { body: schema.text("Definition").into(), ..Reply::empty(200) });
        }
        "GetIntrospectionSchema" => return Err(ApiError::new(400, "GraphQLSchemaException", "The API has no schema")),
        _ => return Err(call.unknown()),
    }))
}
