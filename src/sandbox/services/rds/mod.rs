//! RDS's native API, over the same databases and proxies that Cloud Control manages.

pub mod database;
mod engine;
pub mod proxy;

use serde_json::{Value as Json, json};

use self::database::{CLUSTER, INSTANCE};
use super::cloud::Cloud;
use super::resource::Resource;
use super::wire::{Answer, Call, Refusal, Reply, page_token};

pub fn describe(call: &mut Call) {
    let names = ["DBProxyName", "DBInstanceIdentifier", "DBClusterIdentifier", "ResourceName"];
    call.identifier = names.iter().find_map(|name| call.text(name)).map(str::to_owned);
    call.type_name = call.operation.contains("DBProxyTarget").then(|| proxy::GROUP.to_owned());
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> Answer {
    let result = match call.operation.as_str() {
        "DescribeDBInstances" => describe_all(cloud, call, INSTANCE, ["DBInstances", "DBInstance"], database::summary),
        "DescribeDBClusters" => describe_all(cloud, call, CLUSTER, ["DBClusters", "DBCluster"], database::summary),
        "DescribeDBProxies" => describe_all(cloud, call, proxy::PROXY, ["DBProxies", "member"], proxy::summary),
        "DescribeDBProxyTargetGroups" => proxy::describe_groups(cloud, call),
        "DescribeDBProxyTargets" => proxy::describe_targets(cloud, call),
        "ModifyDBProxyTargetGroup" => proxy::modify(cloud, call),
        "RegisterDBProxyTargets" => proxy::register(cloud, call),
        "DeregisterDBProxyTargets" => proxy::deregister(cloud, call),
        "ListTagsForResource" | "AddTagsToResource" | "RemoveTagsFromResource" => proxy::tags(cloud, call),
        _ => Err(call.unknown()),
    };
    Ok(Reply::query(call, result?))
}

/// An instance, a cluster or a proxy, by name or ARN.
fn find(cloud: &Cloud, type_name: &str, name: &str) -> Result<Resource, Refusal> {
    let name = name.rsplit(':').next().unwrap_or(name);
    cloud.resource(type_name, &name.to_lowercase()).ok_or_else(|| {
        let kind = type_name.trim_start_matches("AWS::RDS::");
        let code = if type_name == INSTANCE { format!("{kind}NotFound") } else { format!("{kind}NotFoundFault") };
        Refusal::new(404, &code, format!("{kind} {name} not found."))
    })
}

fn describe_all(
    cloud: &Cloud,
    call: &Call,
    type_name: &str,
    elements: [&str; 2],
    summary: fn(&Resource) -> Json,
) -> Result<Json, Refusal> {
    let entry = |resource: Resource| (resource.identifier.clone(), summary(&resource));
    match &call.identifier {
        Some(name) => page(cloud, call, elements, [entry(find(cloud, type_name, name)?)].into_iter()),
        None => page(cloud, call, elements, cloud.resources(type_name, &call.cursor("Marker")?).map(entry)),
    }
}

/// A page of `entries`, each with the cursor that leads to it.
fn page(
    cloud: &Cloud,
    call: &Call,
    [list, member]: [&str; 2],
    entries: impl Iterator<Item = (String, Json)>,
) -> Result<Json, Refusal> {
    let most = call.number("MaxRecords");
    if most.is_some_and(|most| !(20..=100).contains(&most)) {
        return Err(invalid_value("Invalid value for MaxRecords. Must be between 20 and 100"));
    }
    let (page, next) = cloud.page(entries, most);
    let members: Json = page.into_iter().map(|(_, entry)| entry).collect();
    Ok(json!({list: {member: members}, "Marker": next.map(|(cursor, _)| page_token(cursor))}))
}

fn invalid_value(message: &str) -> Refusal {
    Refusal::new(400, "InvalidParameterValue", message)
}

/// A list in a Query request: `name.1`, `name.2` and so on, each followed by `suffix`.
fn numbered<'a>(call: &'a Call, name: &str, suffix: &str) -> Vec<&'a str> {
    (1..).map_while(|index| call.text(&format!("{name}.{index}{suffix}"))).collect()
}
