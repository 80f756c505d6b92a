//! RDS Proxy. Each proxy is created with one target group, which Cloud Control can create but not read.

use serde_json::{Value as Json, json};

use super::query::{invalid_value, numbered, page};
use super::types::{CLUSTER, GROUP, INSTANCE, PROXY, find};
use crate::path::Path;
use crate::sandbox::account::attributes;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::{ApiError, HandlerError};
use crate::sandbox::model::{self, fields, items, strings};
use crate::sandbox::wire::Call;

const POOL: &str = "ConnectionPoolConfigurationInfo";
const MAX_COUNT: &str = "MaxConnectionsPercent";
const MAX_IDLE: &str = "MaxIdleConnectionsPercent";
const FILTERS: &str = "SessionPinningFilters";
/// The lists of targets, which have the same names in a model and in a request, and the type of each.
const TARGETS: [(&str, &str); 2] = [("DBInstanceIdentifiers", INSTANCE), ("DBClusterIdentifiers", CLUSTER)];

/// The error of every Cloud Control read of a target group: the handler gets only its ARN, but needs the proxy's name.
pub fn unreadable() -> HandlerError {
    let message = "1 validation error detected: Value null at 'dBProxyName' failed to satisfy constraint: \
                   Member must not be null (Service: AmazonRDS; Status Code: 400; Error Code: ValidationError)";
    HandlerError::new("GeneralServiceException", message)
}

/// Whether this is a target group with no targets, which exists only because its proxy does.
pub fn is_empty_group(resource: &Resource) -> bool {
    resource.type_name == GROUP && TARGETS.iter().all(|(list, _)| items(&resource.model[list]).is_empty())
}

pub fn create_proxy(cloud: &mut Cloud, proxy: &Resource) -> Result<(), HandlerError> {
    let most = if proxy.text("EngineFamily") == "SQLSERVER" { 10 } else { 100 };
    let pool = json!({MAX_COUNT: most, MAX_IDLE: most / 2, "ConnectionBorrowTimeout": 120});
    let model = json!({"DBProxyName": proxy.identifier, "TargetGroupName": "default", POOL: pool});
    if cloud.resource_named(GROUP, &proxy.identifier).is_none() {
        let group = attributes::new_resource(cloud, GROUP, model)?;
        cloud.save(&group);
    }
    Ok(())
}

pub fn delete_proxy(cloud: &mut Cloud, proxy: &Resource) {
    if let Some(group) = cloud.resource_named(GROUP, &proxy.identifier) {
        cloud.discard(&group);
    }
}

/// Cloud Control's create of a target group. It configures the proxy's existing group, and sets `wanted` to the result.
pub fn create_group(cloud: &mut Cloud, wanted: &mut Resource) -> Result<(), HandlerError> {
    let mut group = group_of(cloud, wanted.text("DBProxyName"), Some(wanted.text("TargetGroupName")))?;
    configure(&mut group, &wanted.model[POOL])?;
    cloud.save(&group);
    for (list, type_name) in TARGETS {
        strings(&wanted.model[list]).try_for_each(|name| add_target(cloud, &mut group, list, type_name, name))?;
    }
    if let Some(tags) = wanted.model.get("Tags") {
        group.model["Tags"] = tags.clone();
    }
    cloud.save(&group);
    *wanted = group;
    Ok(())
}

/// Removes a deleted database from every target group.
pub fn forget_target(cloud: &mut Cloud, database: &Resource) {
    for mut group in cloud.resources(GROUP, "").collect::<Vec<_>>() {
        let mut lists = TARGETS.iter().filter(|(_, type_name)| *type_name == database.type_name);
        if lists.any(|(list, _)| remove_target(&mut group, list, &database.identifier)) {
            cloud.save(&group);
        }
    }
}

fn group_of(cloud: &Cloud, proxy: &str, name: Option<&str>) -> Result<Resource, ApiError> {
    match cloud.resource_named(GROUP, &find(cloud, PROXY, proxy)?.identifier) {
        Some(group) if name.is_none_or(|name| name == "default") => Ok(group),
        _ => Err(no_group(name.unwrap_or_default())),
    }
}

fn no_group(name: &str) -> ApiError {
    ApiError::new(404, "DBProxyTargetGroupNotFoundFault", format!("Target group {name} not found."))
}

fn named_group(cloud: &Cloud, call: &Call) -> Result<Resource, ApiError> {
    group_of(cloud, call.required("DBProxyName")?, call.text("TargetGroupName"))
}

/// Applies pool settings. Omitted ones keep their values, except that the idle percentage follows a new maximum.
fn configure(group: &mut Resource, settings: &Json) -> Result<(), ApiError> {
    let half = settings[MAX_COUNT].as_u64().map(|most| (MAX_IDLE, json!(most / 2)));
    for (name, value) in half.into_iter().chain(fields(settings).map(|(name, value)| (name.as_str(), value.clone()))) {
        let path = Path::of([POOL, name]);
        if value == "" || value == json!([]) {
            model::remove(&mut group.model, &path);
        } else {
            model::set(&mut group.model, &path, value);
        }
    }
    let [most, idle] = [MAX_COUNT, MAX_IDLE].map(|name| group.model[POOL][name].as_i64().unwrap_or_default());
    if !(1..=100).contains(&most) || !(0..=most).contains(&idle) {
        return Err(invalid_value(
            "MaxConnectionsPercent must be 1 to 100, and no less than MaxIdleConnectionsPercent.",
        ));
    }
    Ok(())
}

fn add_target(cloud: &Cloud, group: &mut Resource, list: &str, type_name: &str, name: &str) -> Result<(), ApiError> {
    let name = find(cloud, type_name, name)?.identifier;
    if strings(&group.model[list]).any(|registered| registered == name) {
        let message = format!("Target {name} is already registered with the proxy's target group.");
        return Err(ApiError::new(400, "DBProxyTargetAlreadyRegisteredFault", message));
    }
    group.model[list] = strings(&group.model[list]).chain([name.as_str()]).collect();
    Ok(())
}

/// Removes a target, and returns whether it was registered.
fn remove_target(group: &mut Resource, list: &str, name: &str) -> bool {
    let index = strings(&group.model[list]).position(|registered| registered.eq_ignore_ascii_case(name));
    index.and_then(|index| model::remove(&mut group.model, &Path::of([list]).child(index))).is_some()
}

pub fn summary(proxy: &Resource) -> Json {
    let mut summary = model::pick(&proxy.model, &["DBProxyName", "DBProxyArn", "EngineFamily", "Endpoint", "RoleArn"]);
    summary["Status"] = json!("available");
    summary
}

fn group_summary(group: &Resource) -> Json {
    let mut pool = model::pick(&group.model[POOL], &[MAX_COUNT, MAX_IDLE, "ConnectionBorrowTimeout", "InitQuery"]);
    pool[FILTERS] = json!({"member": group.model[POOL][FILTERS]});
    json!({
        "DBProxyName": group.text("DBProxyName"),
        "TargetGroupName": "default",
        "TargetGroupArn": group.identifier,
        "IsDefault": true,
        "Status": "available",
        "ConnectionPoolConfig": pool,
    })
}

/// Lists a group's targets. A cluster counts as one, and so does each of its instances.
fn targets(cloud: &Cloud, group: &Resource) -> Vec<Json> {
    let target = |kind: &str, name: &str, cluster: Option<&str>| {
        let health = (kind != "TRACKED_CLUSTER").then(|| json!({"State": "AVAILABLE"}));
        json!({"Type": kind, "RdsResourceId": name, "TrackedClusterId": cluster, "TargetHealth": health})
    };
    let [instances, clusters] = TARGETS.map(|(list, _)| strings(&group.model[list]));
    let mut targets: Vec<Json> = instances.map(|name| target("RDS_INSTANCE", name, None)).collect();
    for cluster in clusters {
        let members = cloud.resources(INSTANCE, "").filter(|member| member.text("DBClusterIdentifier") == cluster);
        targets.extend(members.map(|member| target("RDS_INSTANCE", &member.identifier, Some(cluster))));
        targets.push(target("TRACKED_CLUSTER", cluster, None));
    }
    targets
}

pub fn describe_groups(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let entry = (String::new(), group_summary(&named_group(cloud, call)?));
    page(cloud, call, ["TargetGroups", "member"], [entry].into_iter())
}

pub fn describe_targets(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let entries = targets(cloud, &named_group(cloud, call)?).into_iter().enumerate();
    let entries = entries.skip(call.cursor("Marker")?.parse().unwrap_or(0));
    page(cloud, call, ["Targets", "member"], entries.map(|(index, target)| (index.to_string(), target)))
}

pub fn modify(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    call.required("TargetGroupName")?;
    let mut group = named_group(cloud, call)?;
    let mut settings = json!({});
    for (name, value) in fields(&call.input) {
        let Some(name) = name.strip_prefix("ConnectionPoolConfig.") else { continue };
        if name.starts_with(FILTERS) {
            settings[FILTERS] = json!(numbered(call, &format!("ConnectionPoolConfig.{FILTERS}.member"), ""));
        } else {
            settings[name] = match model::text(value).parse::<i64>() {
                Ok(number) if name != "InitQuery" => json!(number),
                _ => value.clone(),
            };
        }
    }
    configure(&mut group, &settings)?;
    cloud.save(&group);
    Ok(json!({"DBProxyTargetGroup": group_summary(&group)}))
}

/// The list, the type and the name of each target that a call gives.
fn given_targets(call: &Call) -> Result<Vec<(&'static str, &'static str, &str)>, ApiError> {
    let of_list = |(list, type_name)| {
        numbered(call, &format!("{list}.member"), "").into_iter().map(move |name| (list, type_name, name))
    };
    let given: Vec<_> = TARGETS.into_iter().flat_map(of_list).collect();
    if given.is_empty() {
        Err(invalid_value("At least one DB instance or DB cluster must be given."))
    } else {
        Ok(given)
    }
}

pub fn register(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let mut group = named_group(cloud, call)?;
    for (list, type_name, name) in given_targets(call)? {
        add_target(cloud, &mut group, list, type_name, name)?;
    }
    cloud.save(&group);
    Ok(json!({"DBProxyTargets": {"member": targets(cloud, &group)}}))
}

pub fn deregister(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let mut group = named_group(cloud, call)?;
    for (list, _, name) in given_targets(call)? {
        if !remove_target(&mut group, list, name) {
            return Err(ApiError::new(404, "DBProxyTargetNotFoundFault", format!("Target {name} is not registered.")));
        }
    }
    cloud.save(&group);
    Ok(json!({}))
}

/// Lists, adds or removes a group's tags.
pub fn tags(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let arn = call.required("ResourceName")?;
    let mut group = cloud.resource(GROUP, arn).ok_or_else(|| no_group(arn))?;
    if !call.is_write() {
        return Ok(json!({"TagList": {"Tag": group.model["Tags"]}}));
    }
    let (added, removed) = (numbered(call, "Tags.Tag", ".Key"), numbered(call, "TagKeys.member", ""));
    let stays = |tag: &&Json| !added.iter().chain(&removed).any(|key| tag["Key"] == *key);
    let value = |index: usize| call.text(&format!("Tags.Tag.{index}.Value")).unwrap_or_default();
    let new = added.iter().zip(1..).map(|(key, index)| json!({"Key": key, "Value": value(index)}));
    group.model["Tags"] = items(&group.model["Tags"]).iter().filter(stays).cloned().chain(new).collect();
    cloud.save(&group);
    Ok(json!({}))
}
