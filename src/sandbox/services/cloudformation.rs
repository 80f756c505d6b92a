//! CloudFormation: the registry of types, and other stacks' exports.

use serde_json::{Value as Json, json};

use super::stacks;
use crate::sandbox::REGION;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply, page_token};
use crate::schema::Handler;

/// Each export's name and value, keyed by name.
pub const EXPORTS: Table<(String, String)> = Table::named("exports");

fn type_arn(type_name: &str) -> String {
    format!("arn:aws:cloudformation:{REGION}::type/resource/{}", type_name.replace("::", "-"))
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let result = match call.operation.as_str() {
        "DescribeType" => describe_type(cloud, call.required("TypeName")?)?,
        "ListTypes" => list_types(cloud, call)?,
        "ListExports" => {
            let (page, next) = cloud.page(cloud.store.scan(&EXPORTS, &[], &call.cursor("NextToken")?), None);
            let stack = cloud.arn("cloudformation", "stack/sandbox/0");
            let export = |(name, value)| json!({"ExportingStackId": stack, "Name": name, "Value": value});
            let exports: Json = page.into_iter().map(export).collect();
            json!({"Exports": {"member": exports}, "NextToken": next.map(|(name, _)| page_token(name))})
        }
        _ => stacks::read(cloud, call)?,
    };
    Ok(Reply::query(call, result))
}

fn describe_type(cloud: &Cloud, type_name: &str) -> Result<Json, ApiError> {
    let schema = cloud.aws_schema(type_name).map_err(|error| ApiError { status: 404, ..error })?;
    let mut document = schema.document.clone();
    if let Some(keywords) = document.as_object_mut() {
        // The bundle drops the prose, but clients check a schema against a meta-schema that requires this.
        keywords.insert("description".to_owned(), json!(type_name));
        keywords.shift_remove("holdsData");
        keywords.shift_remove("lifecycle");
    }
    Ok(json!({
        "Arn": type_arn(type_name),
        "Type": "RESOURCE",
        "TypeName": type_name,
        "Schema": document.to_string(),
        "ProvisioningType": if schema.has(Handler::Update) { "FULLY_MUTABLE" } else { "IMMUTABLE" },
        "DeprecatedStatus": "LIVE",
        "Visibility": "PUBLIC",
        "IsDefaultVersion": true,
    }))
}

fn list_types(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let (from, prefix) = (call.cursor("NextToken")?, call.text("Filters.TypeNamePrefix").unwrap_or_default());
    // Visibility defaults to PRIVATE, and the sandbox has no private types.
    let is_public = call.text("Visibility") == Some("PUBLIC") && call.text("Type").is_none_or(|it| it == "RESOURCE");
    let is_wanted = |name: &String| {
        let provisioning = || describe_type(cloud, name).map(|described| described["ProvisioningType"].clone());
        let provisions = |wanted| provisioning().is_ok_and(|actual| actual == wanted);
        is_public
            && *name >= from
            && name.starts_with(prefix)
            && !name.starts_with("GCP::")
            && call.text("ProvisioningType").is_none_or(provisions)
    };
    let (page, next) = cloud.page(cloud.registry.names().into_iter().filter(is_wanted), call.number("MaxResults"));
    let summary = |name: &String| json!({"Type": "RESOURCE", "TypeName": name, "TypeArn": type_arn(name)});
    let summaries: Json = page.iter().map(summary).collect();
    Ok(json!({"TypeSummaries": {"member": summaries}, "NextToken": next.map(page_token)}))
}
