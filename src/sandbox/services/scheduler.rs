//! EventBridge Scheduler, whose own API takes a schedule's group. Cloud Control searches `default` alone.

use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::{Value as Json, json};

use super::cloud::{Cloud, seconds};
use super::cloudcontrol::{compose, schema_of};
use super::resource::Resource;
use super::wire::{Answer, Call, Refusal, Reply, page_token};
use super::{model, shape};

pub const SCHEDULE: &str = "AWS::Scheduler::Schedule";
const DEFAULT_GROUP: &str = "default";
const DATES: [&str; 2] = ["/StartDate", "/EndDate"];
/// The parts of an ECS target whose members start in lower case on the wire.
const LOWER_CASED: [&str; 4] =
    ["CapacityProviderStrategy", "NetworkConfiguration", "PlacementConstraints", "PlacementStrategy"];

fn group(model: &Json) -> &str {
    model["GroupName"].as_str().unwrap_or(DEFAULT_GROUP)
}

/// What the account files a schedule under, since its name is unique only within its group.
pub fn key(model: &Json) -> String {
    let name = model["Name"].as_str().unwrap_or_default();
    if group(model) == DEFAULT_GROUP { name.to_owned() } else { format!("{}|{name}", group(model)) }
}

/// Whether this is a schedule that Cloud Control's read, update, delete and list do not find.
pub fn is_out_of_reach(resource: &Resource) -> bool {
    resource.type_name == SCHEDULE && group(&resource.model) != DEFAULT_GROUP
}

/// The identifier that Cloud Control reports for a resource. A schedule's says nothing of its group.
pub fn reported_identifier(resource: &Resource) -> String {
    if is_out_of_reach(resource) { resource.text("Name").to_owned() } else { resource.identifier.clone() }
}

/// `/schedules` could be a bucket, so the signature decides.
pub fn is_addressed(call: &Call) -> bool {
    call.header("authorization").is_some_and(|signature| signature.contains("/scheduler/aws4_request"))
}

pub fn describe(call: &mut Call) {
    if let Ok(body @ Json::Object(_)) = serde_json::from_slice(&call.content) {
        call.input = body;
    }
    call.type_name = Some(SCHEDULE.to_owned());
    let path = call.path();
    call.identifier = path.strip_prefix("/schedules/").map(|name| key(&address(call, name)));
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

fn find(cloud: &Cloud, call: &Call) -> Result<Resource, Refusal> {
    let (path, wanted) = (call.path(), call.identifier.as_deref().unwrap_or_default());
    let name = path.strip_prefix("/schedules/").unwrap_or_default();
    // An account that an earlier version kept has every schedule under its name alone.
    let mut candidates = [wanted, name].into_iter().filter_map(|identifier| cloud.resource(SCHEDULE, identifier));
    let missing = || Refusal::new(404, "ResourceNotFoundException", format!("Schedule {name} does not exist."));
    candidates.find(|schedule| key(&schedule.model) == wanted).ok_or_else(missing)
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> Answer {
    Ok(Reply::json(&match call.operation.as_str() {
        "GetSchedule" => on_the_wire(cloud, find(cloud, call)?),
        "UpdateSchedule" => update(cloud, call)?,
        "DeleteSchedule" => {
            cloud.discard(&find(cloud, call)?);
            json!({})
        }
        "ListSchedules" => {
            let schedules = cloud.resources(SCHEDULE, &call.cursor("NextToken")?);
            let (page, next) = cloud.page(schedules, call.number("MaxResults"));
            let summary = |schedule: &Resource| model::pick(&schedule.model, &["Arn", "GroupName", "Name", "State"]);
            let next = next.map(|next| page_token(next.identifier));
            json!({"Schedules": page.iter().map(summary).collect::<Json>(), "NextToken": next})
        }
        _ => return Err(call.unknown()),
    }))
}

fn on_the_wire(cloud: &Cloud, schedule: Resource) -> Json {
    let mut reply = schedule.model;
    swap_ecs_initials(&mut reply);
    for pointer in DATES {
        if let Some(date) = reply.pointer_mut(pointer)
            && let Ok(time) = DateTime::from_str(&model::text(date), Format::DateTimeWithOffset)
        {
            *date = json!(time.as_secs_f64());
        }
    }
    reply["ActionAfterCompletion"] = json!(schedule.hidden.as_str().unwrap_or("NONE"));
    reply["LastModificationDate"] = json!(seconds(cloud.now));
    reply
}

/// Replaces the whole schedule, so what is omitted returns to its default.
fn update(cloud: &mut Cloud, call: &Call) -> Result<Json, Refusal> {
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
    shape::validate(&*schema_of(cloud, SCHEDULE)?, &given).map_err(Refusal::invalid)?;
    let hidden = call.input["ActionAfterCompletion"].clone();
    let new = Resource { identifier: old.identifier, hidden, ..compose(cloud, SCHEDULE, given)? };
    match cloud.session.faults.in_the_handler(call) {
        None => cloud.save(&new),
        Some(fault) => fault.outcome().map_err(|failure| Refusal::new(400, &failure.code, failure.message))?,
    }
    Ok(json!({"ScheduleArn": new.model["Arn"]}))
}

/// Goes from the schema's spelling to the wire's and back. A member sent in the wrong one ends up unknown.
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
