//! The Cloud Control API, for every bundled type.

pub mod handlers;
mod patch;
pub mod requests;
mod validation;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use self::requests::Request;
use super::account::cloud::Cloud;
use super::account::resource::Resource;
use super::account::{attributes, schedules};
use super::error::{ApiError, HandlerError};
use super::ids::uuid;
use super::wire::{ApiResult, Call, Reply, page_token};
use super::{facts, model, shape};
use crate::path::Path;
use crate::schema::{Handler, Schema};

const LENGTHS: [(&str, RangeInclusive<usize>); 8] = [
    ("DesiredState", 1..=262_144),
    ("PatchDocument", 1..=262_144),
    ("ResourceModel", 1..=262_144),
    ("ClientToken", 1..=128),
    ("RequestToken", 1..=128),
    ("Identifier", 1..=1024),
    ("TypeName", 10..=196),
    ("RoleArn", 20..=2048),
];

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    if !cloud.process.throttle.admits(cloud.process.settings.rate) {
        return Err(ApiError::new(400, "ThrottlingException", "Rate exceeded"));
    }
    check_members(call)?;
    let progress = |event| json!({"ProgressEvent": event});
    Ok(Reply::json(&match call.operation.as_str() {
        "CreateResource" => progress(write(cloud, call, Handler::Create, create)?),
        "UpdateResource" => progress(write(cloud, call, Handler::Update, update)?),
        "DeleteResource" => progress(write(cloud, call, Handler::Delete, delete)?),
        "GetResource" => get(cloud, call)?,
        "ListResources" => list(cloud, call)?,
        "GetResourceRequestStatus" => progress(requests::find(cloud, call.required("RequestToken")?)?.event(cloud.now)),
        "CancelResourceRequest" => progress(requests::cancel(cloud, call.required("RequestToken")?)?),
        "ListResourceRequests" => requests::list(cloud, call)?,
        _ => return Err(call.unknown()),
    }))
}

fn check_members(call: &Call) -> Result<(), ApiError> {
    for (member, lengths) in LENGTHS {
        if call.text(member).is_some_and(|text| !lengths.contains(&text.chars().count())) {
            let rule = format!("Member must have length between {} and {}", lengths.start(), lengths.end());
            return Err(ApiError::constraint(member, &rule));
        }
    }
    let is_token = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "-+/=".contains(c));
    if let Some(member) = ["ClientToken", "RequestToken"].iter().find(|it| !call.text(it).is_none_or(is_token)) {
        return Err(ApiError::constraint(member, "Member must satisfy regular expression pattern: [-A-Za-z0-9+/=]+"));
    }
    if call.number("MaxResults").is_some_and(|most| !(1..=100).contains(&most)) {
        return Err(ApiError::constraint("MaxResults", "Member must have value between 1 and 100"));
    }
    Ok(())
}

fn schema_for(cloud: &Cloud, call: &Call, handler: Handler) -> Result<Arc<Schema>, ApiError> {
    let type_name = call.required("TypeName")?;
    match cloud.aws_schema(type_name) {
        Ok(schema) if schema.has(handler) && !schema.is_own() => Ok(schema),
        Err(missing) if !cloud.registry.is_unmanageable(type_name) => Err(missing),
        _ => {
            let message =
                format!("Resource type {type_name} does not support {} action", handler.name().to_uppercase());
            Err(ApiError::new(400, "UnsupportedActionException", message))
        }
    }
}

/// The API error that reports the failure of a synchronous handler.
fn handler_failed_error(schema: &Schema, HandlerError { code, message }: HandlerError) -> ApiError {
    let exception = if code == "NotFound" { "ResourceNotFound" } else { code.trim_end_matches("Exception") };
    let (type_name, token) = (&schema.type_name, uuid());
    let message = format!(
        "{type_name} Handler returned status FAILED: {message} (HandlerErrorCode: {code}, RequestToken: {token})"
    );
    ApiError::new(400, &format!("{exception}Exception"), message)
}

fn document(call: &Call, member: &str) -> Result<Json, ApiError> {
    serde_json::from_str(call.required(member)?).map_err(|_| ApiError::invalid(format!("{member} is not valid JSON")))
}

/// The primary identifier that a call means, which it may give in JSON or by a secondary identifier.
fn identifier(cloud: &Cloud, schema: &Schema, call: &Call) -> Result<String, ApiError> {
    let given = call.required("Identifier")?;
    let invalid = || {
        let pointers: Vec<String> = schema.primary_identifier.iter().map(|path| format!("/properties{path}")).collect();
        ApiError::invalid(format!("Identifier {given} is not valid for identifier [{}]", pointers.join(", ")))
    };
    let identifier = match serde_json::from_str(given) {
        Ok(keys @ Json::Object(_)) => match attributes::identifier_in(schema, &keys) {
            Some(primary) => primary,
            None => {
                let is_given = |paths: &&Vec<Path>| paths.iter().all(|path| model::get(&keys, path).is_some());
                let paths = schema.additional_identifiers.iter().find(is_given).ok_or_else(invalid)?;
                let fits = |it: &Resource| paths.iter().all(|at| model::get(&it.model, at) == model::get(&keys, at));
                cloud.resources(&schema.type_name, "").find(fits).map_or(given.to_owned(), |found| found.identifier)
            }
        },
        _ if given.split('|').count() < schema.primary_identifier.len() => return Err(invalid()),
        _ => given.to_owned(),
    };
    let lower_case = &facts::of(&schema.type_name).lower_case;
    let folds = schema.primary_identifier.iter().all(|path| lower_case.contains(path));
    Ok(if folds { identifier.to_lowercase() } else { identifier })
}

fn read(cloud: &Cloud, schema: &Schema, identifier: &str) -> Result<Resource, ApiError> {
    handlers::read(cloud, &schema.type_name, identifier).map_err(|failure| handler_failed_error(schema, failure))
}

type Write = fn(&mut Cloud, &Call, &Schema) -> Result<Json, ApiError>;

fn write(cloud: &mut Cloud, call: &Call, handler: Handler, start: Write) -> Result<Json, ApiError> {
    let schema = schema_for(cloud, call, handler)?;
    requests::replay(cloud, call)?.map_or_else(|| start(cloud, call, &schema), Ok)
}

fn create(cloud: &mut Cloud, call: &Call, schema: &Schema) -> Result<Json, ApiError> {
    let desired = document(call, "DesiredState")?;
    shape::validate(schema, &desired).map_err(ApiError::invalid)?;
    if let Some(output) = schema.read_only.iter().find(|pattern| !model::find(&desired, pattern).is_empty()) {
        return Err(ApiError::invalid(format!("readOnlyProperties [/properties{output}] cannot be specified")));
    }
    let is_chosen = attributes::identifier_in(schema, &desired).is_some();
    let mut resource = attributes::build_resource(cloud, schema, desired.clone());
    let chosen = is_chosen.then(|| schedules::reported_identifier(&resource));
    requests::check_idle(cloud, &schema.type_name, &resource.identifier)?;

    let mut request = Request::new(cloud, &schema.type_name, "CREATE", chosen.clone());
    let fault = cloud.process.faults.take_handler_fault(call);
    if fault.as_ref().is_none_or(|fault| fault.leaves_resource || fault.took_effect) {
        request.failure = handlers::create(cloud, &desired, &mut resource).err();
        let is_named = fault.as_ref().is_none_or(|fault| !fault.unnamed);
        if is_named && cloud.resource(&schema.type_name, &resource.identifier).is_some() {
            request.identifier = Some(schedules::reported_identifier(&resource));
        }
    }
    request.failure = request.failure.or(fault.map(|fault| fault.handler_error()));
    Ok(request.accept(cloud, call, chosen.as_deref()))
}

fn update(cloud: &mut Cloud, call: &Call, schema: &Schema) -> Result<Json, ApiError> {
    let identifier = identifier(cloud, schema, call)?;
    requests::check_idle(cloud, &schema.type_name, &identifier)?;
    let old = read(cloud, schema, &identifier)?;
    let view = cloud.view(schema, &old);
    let desired = patch::apply(schema, &view, call.required("PatchDocument")?)?;

    let mut request = Request::new(cloud, &schema.type_name, "UPDATE", Some(identifier.clone()));
    let fault = cloud.process.faults.take_handler_fault(call);
    if fault.as_ref().is_none_or(|fault| fault.took_effect) {
        request.failure = handlers::update(cloud, schema, &old, &view, &desired).err();
    }
    request.failure = request.failure.or(fault.and_then(|fault| fault.handler_result().err()));
    Ok(request.accept(cloud, call, Some(&identifier)))
}

fn delete(cloud: &mut Cloud, call: &Call, schema: &Schema) -> Result<Json, ApiError> {
    let identifier = identifier(cloud, schema, call)?;
    requests::check_idle(cloud, &schema.type_name, &identifier)?;
    let mut request = Request::new(cloud, &schema.type_name, "DELETE", Some(identifier.clone()));
    if let Some(fault) = cloud.process.faults.take_handler_fault(call) {
        request.failure = fault.handler_result().err();
        request.does_nothing = !fault.took_effect;
    }
    Ok(request.accept(cloud, call, Some(&identifier)))
}

fn get(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let schema = schema_for(cloud, call, Handler::Read)?;
    let resource = read(cloud, &schema, &identifier(cloud, &schema, call)?)?;
    if cloud.process.faults.take_not_found(call) {
        return Err(handler_failed_error(&schema, HandlerError::not_found(&schema.type_name, &resource.identifier)));
    }
    let properties = cloud.view(&schema, &resource).to_string();
    let description = json!({"Identifier": resource.identifier, "Properties": properties});
    Ok(json!({"TypeName": schema.type_name, "ResourceDescription": description}))
}

fn list(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let schema = schema_for(cloud, call, Handler::List)?;
    let type_name = &schema.type_name;
    let filter = if call.text("ResourceModel").is_some() { document(call, "ResourceModel")? } else { Json::Null };
    let stated = model::strings(&schema.handler(Handler::List)["handlerSchema"]["required"]);
    let needed = stated.chain(facts::of(type_name).list_needs.iter().map(String::as_str));
    let missing: Vec<&str> = needed.filter(|name| filter.get(name).is_none()).collect();
    if !missing.is_empty() {
        let message = format!(
            "Missing Or Invalid ResourceModel property in {type_name} list handler request input. \
             Required property: [{}]",
            missing.join(", ")
        );
        return Err(ApiError::new(400, "InvalidRequestException", message));
    }
    // A handler may ask for a key that its type's models do not have.
    let fits =
        |it: &Resource| model::fields(&filter).all(|(key, wanted)| it.model.get(key).is_none_or(|v| v == wanted));
    let reachable = cloud
        .resources(type_name, &call.cursor("NextToken")?)
        .filter(|it| !schedules::is_hidden_from_cloud_control(it));
    let (page, next) = cloud.page(reachable.filter(fits), None);
    // Cloud Control promises only the identifier in a listing, so the sandbox returns nothing more.
    let describe = |resource: &Resource| {
        let mut properties = json!({});
        for path in &schema.primary_identifier {
            model::set(&mut properties, path, model::get(&resource.model, path).cloned().unwrap_or_default());
        }
        json!({"Identifier": resource.identifier, "Properties": properties.to_string()})
    };
    let descriptions: Json = page.iter().map(describe).collect();
    let next = next.map(|next| page_token(next.identifier));
    Ok(json!({"TypeName": type_name, "ResourceDescriptions": descriptions, "NextToken": next}))
}
