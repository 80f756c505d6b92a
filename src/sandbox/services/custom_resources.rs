//! Lambda's Invoke and SNS's Publish. The sandbox runs no code, so behind both stands one provider of custom resources,
//! which stores each resource's properties.

use http::Method;
use serde_json::{Value as Json, json};

use super::s3;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::{digest, uuid};
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Reply};

/// The function that a path invokes.
pub fn function_in(path: &str) -> Option<&str> {
    let function = path.strip_prefix("/2015-03-31/functions/")?.strip_suffix("/invocations")?;
    function.split_once(":function:").map_or(function, |(_, name)| name).split(':').next()
}

pub fn parse_invoke(call: &mut Call) {
    call.operation = "Invoke".to_owned();
    call.input = serde_json::from_slice(&call.content).unwrap_or_default();
    call.type_name = call.text("ResourceType").map(str::to_owned);
}

/// A rehearsal has none of the providers that a spec takes from outside, so there every one exists.
fn exists(cloud: &Cloud, type_name: &str, identifier: &str) -> bool {
    cloud.process.is_rehearsal || cloud.resource(type_name, identifier).is_some()
}

pub fn invoke(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let path = call.path();
    let function = function_in(&path).unwrap_or_default();
    if !exists(cloud, "AWS::Lambda::Function", function) {
        return Err(ApiError::new(404, "ResourceNotFoundException", format!("Function not found: {function}")));
    }
    if call.header("x-amz-invocation-type") != Some("Event") {
        return Err(ApiError::invalid("The sandbox runs no code, so it takes only asynchronous invocations"));
    }
    provide(cloud, call, &call.input).map(|()| Reply::empty(202))
}

pub fn publish(cloud: &mut Cloud, call: &Call) -> ApiResult {
    if call.operation != "Publish" {
        return Err(call.unknown());
    }
    if !exists(cloud, "AWS::SNS::Topic", call.required("TopicArn")?) {
        return Err(ApiError::new(404, "NotFound", "Topic does not exist"));
    }
    provide(cloud, call, &serde_json::from_str(call.required("Message")?).unwrap_or_default())?;
    Ok(Reply::query(call, json!({"MessageId": uuid()})))
}

/// Serves a URL as this account's S3, whichever host it names.
fn fetch(cloud: &mut Cloud, method: Method, url: &str, body: String) -> ApiResult {
    let request = http::Request::builder().method(method).uri(url).body(());
    let mut call = Call::new(request.map_err(|_| ApiError::invalid("not a URL"))?.into_parts().0, body.into());
    s3::parse_call(&mut call);
    s3::serve(cloud, &call)
}

fn provide(cloud: &mut Cloud, call: &Call, event: &Json) -> Result<(), ApiError> {
    let text = |name: &str| event[name].as_str().unwrap_or_default();
    let (kind, properties) = (text("RequestType"), &event["ResourceProperties"]);
    if !["Create", "Update", "Delete"].contains(&kind) || !properties.is_object() {
        return Err(ApiError::invalid("The sandbox runs no code, so it takes only requests for custom resources"));
    }
    let is_answered = fetch(cloud, Method::GET, text("ResponseURL"), String::new()).is_ok();
    if is_answered || cloud.process.provider.silent {
        return Ok(());
    }
    let (fault, script) = (cloud.process.faults.take_handler_fault(call), &cloud.process.provider);
    let changes = |key: &String| kind == "Update" && properties[key] != event["OldResourceProperties"][key];
    let is_new = kind == "Create" || script.replaced_by.iter().any(changes);
    // The same request makes the same resource, however often it comes.
    let new_id = format!("{}-{:.12}", text("LogicalResourceId").to_lowercase(), digest(text("RequestId")));
    let mut answer = model::pick(event, &["RequestId", "StackId", "LogicalResourceId"]);
    answer["PhysicalResourceId"] = if is_new { json!(new_id) } else { event["PhysicalResourceId"].clone() };
    (answer["Status"], answer["Data"]) = (json!("SUCCESS"), event["SandboxData"].clone());
    if let Some(fault) = &fault {
        (answer["Status"], answer["Reason"]) = (json!("FAILED"), json!(fault.handler_error().message));
    }
    script.answer.iter().for_each(|(name, value)| answer[name] = value.clone());
    let body = script.body.clone().unwrap_or_else(|| answer.to_string());

    let identifier =
        model::text(if kind == "Delete" { &event["PhysicalResourceId"] } else { &answer["PhysicalResourceId"] });
    let type_name = text("ResourceType").to_owned();
    let resource = Resource { type_name, identifier, model: properties.clone(), service_data: Json::Null };
    if answer["Status"] != "FAILED" || fault.is_some_and(|fault| fault.leaves_resource && kind == "Create") {
        if kind == "Delete" { cloud.discard(&resource) } else { cloud.save(&resource) }
    }
    // As in AWS, the caller never learns that a provider could not answer.
    drop(fetch(cloud, Method::PUT, text("ResponseURL"), body));
    Ok(())
}
