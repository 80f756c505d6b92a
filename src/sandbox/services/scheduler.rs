//! EventBridge Scheduler's native API, which reaches schedules in every group.

use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::{Value as Json, json};

use crate::sandbox::account::attributes;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::schedules::{self, DEFAULT_GROUP, SCHEDULE};
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply, page_token, seconds};
use crate::sandbox::{model, shape};

const DATES: [&str; 2] = ["/StartDate", "/EndDate"];
/// The parts of an ECS target whose members start in lower case on the wire.
const LOWER_CASED: [&str; 4] =
    ["CapacityProviderStrategy", "NetworkConfiguration", "PlacementConstraints", "PlacementStrategy"];

pub fn parse_call(call: &mut Call) {
    if let Ok(body @ Json::Object(_)) = serde_json::from_slice(&call.content) {
        call.input = body;
    }
    call.type_name = Some(SCHEDULE.to_owned());
    let path = call.path();
    call.identifier = path.strip_prefix("/schedules/").map(|name| schedules::key(&address(call, name)));
    call.operation = match (call.head.method.as_str(), &call.identifier) {
        ("GET", None) if path == "/schedules" => "ListSchedules".to_owned(),
        ("GET", Some(_)) => "GetSchedule".to_owned(),
        ("PUT", Some(_)) => "UpdateSchedule".to_owned(),
        ("DELETE", Some(_)) => "DeleteSchedule".to_owned(),
        _ => call.request_line(),
    };
}

fn address(call: &Call, name: &str) -> Json {
    json!({"GroupName": call.text("GroupName").or(call.text("groupName")).unwrap_or(DEFAULT_GROUP), "Name": name})
}

fn find(cloud: &Cloud, call: &Call) -> Result<Resource, ApiError> {
    let (path, wanted) = (call.path(), call.identifier.as_deref().unwrap_or_default());
    let name = path.strip_prefix("/schedules/").unwrap_or_default();
    // Accounts stored by an earlier cloudrec key every schedule by its name alone.
    let mut candidates = [wanted, name].into_iter().filter_map(|identifier| cloud.resource(SCHEDULE, identifier));
    let missing = || ApiError::new(404, "ResourceNotFoundException", format!("Schedule {name} does not exist."));
    candidates.find(|schedule| schedules::key(&schedule.model) == wanted).ok_or_else(missing)
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    Ok(Reply::json(&match call.operation.as_str() {
        "GetSchedule" => encode(cloud, find(cloud, call)?),
        "UpdateSchedule" => update(cloud, call)?,
        "DeleteSchedule" => {
            cloud.discard(&find(cloud, call)?);
            json!({})
        }
        "ListSchedules" => {
            let stored = cloud.resources(SCHEDULE, &call.cursor("NextToken")?);
            let (page, next) = cloud.page(stored, call.number("MaxResults"));
            let summary = |schedule: &Resource| model::pick(&schedule.model, &["Arn", "GroupName", "Name", "State"]);
            let next = next.map(|next| page_token(next.identifier));
            json!({"Schedules": page.iter().map(summary).collect::<Json>(), "NextToken": next})
        }
        _ => return Err(call.unknown()),
    }))
}

fn encode(cloud: &Cloud, schedule: Resource) -> Json {
    let mut reply = schedule.model;
    swap_ecs_initials(&mut reply);
    for pointer in DATES {
        if let Some(date) = reply.pointer_mut(pointer)
            && let Ok(time) = DateTime::from_str(&model::text(date), Format::DateTimeWithOffset)
        {
            *date = json!(time.as_secs_f64());
        }
    }
    reply["ActionAfterCompletion"] = json!(schedule.service_data.as_str().unwrap_or("NONE"));
    reply["LastModificationDate"] = json!(seconds(cloud.now));
    reply
}

/// Replaces the whole schedule, so what is omitted returns to its default.
fn update(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let old = find(cloud, call)?;
    let is_setting = |(name, _): &(&String, &Json)| !["ClientToken", "ActionAfterCompletion"].contains(&name.as_str());
    let mut given: Json =
        model::fields(&call.input).filter(is_setting).map(|(name, value)| (name.clone(), value.clone())).collect();
    given["Name"] = old.model["Name"].clone();
    swap_ecs_initials(&mut given);
    for pointer in DATES {
        if let Some(date) = given.pointer_mut(pointer)
            && let Some(seconds) = date.as_f64()
        {
            *date = json!(DateTime::from_millis((seconds * 1000.0).round() as i64).fmt(Format::DateTime).ok());
        }
    }
    shape::validate(&*cloud.aws_schema(SCHEDULE)?, &given).map_err(ApiError::invalid)?;
    let service_data = call.input["ActionAfterCompletion"].clone();
    let new =
        Resource { identifier: old.identifier, service_data, ..attributes::new_resource(cloud, SCHEDULE, given)? };
    match cloud.process.faults.take_handler_fault(call) {
        None => cloud.save(&new),
        Some(fault) => fault.handler_result().map_err(|failure| ApiError::new(400, &failure.code, failure.message))?,
    }
    Ok(json!({"ScheduleArn": new.model["Arn"]}))
}

/// Converts ECS members between the schema's case and the wire's, in either direction. A member that a client sends in
/// the schema's case therefore fails validation.
fn swap_ecs_initials(schedule: &mut Json) {
    let swap = |c: char| if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    let swapped = |name: &str| name.chars().take(1).map(swap).chain(name.chars().skip(1)).collect::<String>();
    let respell =
        |part: &Json| -> Json { model::fields(part).map(|(name, member)| (swapped(name), member.clone())).collect() };
    for name in LOWER_CASED {
        if let Some(part) = schedule.pointer_mut(&format!("/Target/EcsParameters/{name}")) {
            *part = part.as_array().map_or_else(|| respell(part), |items| items.iter().map(respell).collect());
        }
    }
}
