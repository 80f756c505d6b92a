//! How schedules are identified. Scheduler's own API takes a group, but Cloud Control sees only the group `default`.

use serde_json::Value as Json;

use super::resource::Resource;

pub const SCHEDULE: &str = "AWS::Scheduler::Schedule";
pub const DEFAULT_GROUP: &str = "default";

fn group(model: &Json) -> &str {
    model["GroupName"].as_str().unwrap_or(DEFAULT_GROUP)
}

/// The identifier under which a schedule is stored. It includes the group, since names are unique only within one.
pub fn key(model: &Json) -> String {
    let name = model["Name"].as_str().unwrap_or_default();
    if group(model) == DEFAULT_GROUP { name.to_owned() } else { format!("{}|{name}", group(model)) }
}

/// Whether this is a schedule that Cloud Control's read, update, delete and list do not find.
pub fn is_hidden_from_cloud_control(resource: &Resource) -> bool {
    resource.type_name == SCHEDULE && group(&resource.model) != DEFAULT_GROUP
}

/// The identifier that Cloud Control reports for a resource. For a schedule it omits the group.
pub fn reported_identifier(resource: &Resource) -> String {
    if is_hidden_from_cloud_control(resource) { resource.text("Name").to_owned() } else { resource.identifier.clone() }
}
