//! RDS's native API, over the same databases and proxies that Cloud Control manages.

pub mod database;
mod engine;
pub mod proxy;
mod query;
pub mod types;

use serde_json::Value as Json;

use self::query::page;
use self::types::{CLUSTER, GROUP, INSTANCE, PROXY, find};
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply};

pub fn parse_call(call: &mut Call) {
    let names = ["DBProxyName", "DBInstanceIdentifier", "DBClusterIdentifier", "ResourceName"];
    call.identifier = names.iter().find_map(|name| call.text(name)).map(str::to_owned);
    call.type_name = call.operation.contains("DBProxyTarget").then(|| GROUP.to_owned());
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let result = match call.operation.as_str() {
        "DescribeDBInstances" => describe_all(cloud, call, INSTANCE, ["DBInstances", "DBInstance"], database::summary),
        "DescribeDBClusters" => describe_all(cloud, call, CLUSTER, ["DBClusters", "DBCluster"], database::summary),
        "DescribeDBProxies" => describe_all(cloud, call, PROXY, ["DBProxies", "member"], proxy::summary),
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

fn describe_all(
    cloud: &Cloud,
    call: &Call,
    type_name: &str,
    elements: [&str; 2],
    summary: fn(&Resource) -> Json,
) -> Result<Json, ApiError> {
    let entry = |resource: Resource| (resource.identifier.clone(), summary(&resource));
    match &call.identifier {
        Some(name) => page(cloud, call, elements, [entry(find(cloud, type_name, name)?)].into_iter()),
        None => page(cloud, call, elements, cloud.resources(type_name, &call.cursor("Marker")?).map(entry)),
    }
}
