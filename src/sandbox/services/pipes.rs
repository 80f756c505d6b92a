//! EventBridge Pipes' native read, update and tagging, which cover properties that Cloud Control hides or rejects.

use aws_sdk_pipes::primitives::{DateTime, DateTimeFormat};
use serde_json::{Value as Json, json};

use crate::path::Path;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::model::{self, fields};
use crate::sandbox::shape;
use crate::sandbox::wire::{ApiResult, Call, Reply};
use crate::schema::Schema;

pub const PIPE: &str = "AWS::Pipes::Pipe";
const SOURCE: &str = "SourceParameters";
const GROUPS: [&str; 3] = [SOURCE, "EnrichmentParameters", "TargetParameters"];
const TIMES: [&str; 3] =
    ["/CreationTime", "/LastModifiedTime", "/SourceParameters/KinesisStreamParameters/StartingPositionTimestamp"];
/// The parts of an ECS target whose members start in lower case on the wire, as they do in ECS's own API.
const LOWER_CASED: [&str; 9] = [
    "NetworkConfiguration",
    "CapacityProviderStrategy",
    "PlacementConstraints",
    "PlacementStrategy",
    "InferenceAcceleratorOverrides",
    "EphemeralStorage",
    "Environment",
    "EnvironmentFiles",
    "ResourceRequirements",
];

/// The pipe's name in a request path: given directly, or inside an ARN for the tagging calls.
pub fn name_in(path: &str) -> Option<&str> {
    path.strip_prefix("/v1/pipes/").or_else(|| Some(path.strip_prefix("/tags/arn:aws:pipes:")?.split_once(":pipe/")?.1))
}

pub fn parse_call(call: &mut Call) {
    call.identifier = name_in(&call.path()).map(str::to_owned);
    call.type_name = Some(PIPE.to_owned());
    call.input = serde_json::from_slice(&call.content).unwrap_or_default();
    call.operation = match (call.head.method.as_str(), call.path().starts_with("/tags/")) {
        ("GET", false) => "DescribePipe".to_owned(),
        ("PUT", false) => "UpdatePipe".to_owned(),
        ("POST", true) => "TagResource".to_owned(),
        ("DELETE", true) => "UntagResource".to_owned(),
        _ => call.request_line(),
    };
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let name = call.identifier.as_deref().unwrap_or_default();
    let missing = || ApiError::new(404, "NotFoundException", format!("Pipe {name} does not exist."));
    let pipe = cloud.resource(PIPE, name).ok_or_else(missing);
    let mut reply = match call.operation.as_str() {
        "DescribePipe" => pipe?.model,
        "UpdatePipe" => update(cloud, call, pipe?)?,
        "TagResource" | "UntagResource" => retag(cloud, call, pipe?),
        _ => return Err(call.unknown()),
    };
    respell_ecs_target(&mut reply, char::to_ascii_lowercase);
    for pointer in TIMES {
        if let Some(time) = reply.pointer_mut(pointer) {
            let parsed = DateTime::from_str(&model::text(time), DateTimeFormat::DateTimeWithOffset);
            *time = json!(parsed.ok().map(|time| time.as_secs_f64()));
        }
    }
    Ok(Reply::json(&reply))
}

/// Tags to set come in the body, and keys to remove in the query.
fn retag(cloud: &mut Cloud, call: &Call, mut pipe: Resource) -> Json {
    for (key, value) in fields(&call.input["tags"]) {
        model::set(&mut pipe.model, &Path::of(["Tags", key]), value.clone());
    }
    let query = form_urlencoded::parse(call.head.uri.query().unwrap_or_default().as_bytes());
    for (_, key) in query.filter(|(name, _)| name == "tagKeys") {
        model::remove(&mut pipe.model, &Path::of(["Tags", &key]));
    }
    cloud.save(&pipe);
    json!({})
}

fn respell_ecs_target(pipe: &mut Json, initial: fn(&char) -> char) {
    if let Some(target) = pipe.pointer_mut("/TargetParameters/EcsTaskParameters") {
        *target = respell(target, false, initial);
    }
}

fn respell(value: &Json, applies: bool, initial: fn(&char) -> char) -> Json {
    let member = |(key, field): (&String, &Json)| {
        let name = key.char_indices().map(|(at, c)| if at == 0 && applies { initial(&c) } else { c }).collect();
        (name, respell(field, LOWER_CASED.contains(&key.as_str()), initial))
    };
    match value {
        Json::Array(items) => items.iter().map(|item| respell(item, applies, initial)).collect(),
        Json::Object(members) => Json::Object(members.iter().map(member).collect()),
        scalar => scalar.clone(),
    }
}

/// UpdatePipe. Omitted fields keep their values, except within one service's parameters, which are replaced whole.
fn update(cloud: &mut Cloud, call: &Call, old: Resource) -> Result<Json, ApiError> {
    call.required("RoleArn")?;
    let schema = cloud.aws_schema(PIPE)?;
    let mut input = call.input.clone();
    respell_ecs_target(&mut input, char::to_ascii_uppercase);
    if let Some(fixed) = schema.create_only.iter().find(|pattern| !model::find(&input, pattern).is_empty()) {
        return Err(ApiError::invalid(format!("{fixed} cannot be updated")));
    }
    let mut pipe = old.clone();
    for (key, value) in fields(&input) {
        if GROUPS.contains(&key.as_str()) {
            fields(value).for_each(|(part, value)| replace(&mut pipe.model, &Path::of([key, part]), value));
        } else {
            replace(&mut pipe.model, &Path::of([key]), value);
        }
    }
    for (path, value) in schema.create_only.iter().flat_map(|pattern| model::find(&old.model, pattern)) {
        model::set(&mut pipe.model, &path, value.clone());
    }
    let kinds = |pipe: &Resource| fields(&pipe.model[SOURCE]).filter(|(key, _)| *key != "FilterCriteria").count();
    if kinds(&pipe) > kinds(&old).max(1) {
        return Err(ApiError::invalid("SourceParameters do not suit the pipe's kind of source"));
    }
    shape::validate(&schema, &pipe.model).map_err(ApiError::invalid)?;
    pipe.model["CurrentState"] = pipe.model["DesiredState"].clone();
    pipe.model["LastModifiedTime"] = json!(cloud.timestamp());
    match cloud.process.faults.take_handler_fault(call) {
        None => cloud.save(&pipe),
        Some(fault) => fault.handler_result().map_err(|failure| ApiError::new(400, &failure.code, failure.message))?,
    }
    let summary = ["Arn", "Name", "DesiredState", "CurrentState", "CreationTime", "LastModifiedTime"];
    Ok(model::pick(&pipe.model, &summary))
}

/// An empty string, or an empty list of filters, is how the API says "remove".
fn replace(pipe: &mut Json, path: &Path, value: &Json) {
    if value == "" || (path.last() == Some("FilterCriteria") && model::items(&value["Filters"]).is_empty()) {
        model::remove(pipe, path);
    } else {
        model::set(pipe, path, value.clone());
    }
}

/// For Cloud Control's update: keeps omitted source parameters that contain createOnly settings, since a client cannot
/// send those again.
pub fn keep_source(schema: &Schema, old: &Resource, new: &mut Resource) {
    for (kind, settings) in fields(&old.model[SOURCE]) {
        let path = Path::of([SOURCE, kind]);
        if schema.create_only.lies_below(&path) && model::get(&new.model, &path).is_none() {
            model::set(&mut new.model, &path, settings.clone());
        }
    }
}
