//! Conversion between a target group's model and RDS's types.

use aws_sdk_rds::types::{ConnectionPoolConfiguration, DbProxyTarget, DbProxyTargetGroup, Tag, TargetType};
use serde_json::json;

use crate::value::Json;

pub const POOL: &str = "ConnectionPoolConfigurationInfo";
pub const MAX_CONNECTIONS: &str = "MaxConnectionsPercent";
const MAX_IDLE: &str = "MaxIdleConnectionsPercent";
const DEFAULT_BORROW_TIMEOUT: i32 = 120;

#[derive(Debug, Default, PartialEq)]
pub struct Targets {
    pub instances: Vec<String>,
    pub clusters: Vec<String>,
}

impl Targets {
    /// RDS also lists a cluster's members and endpoints, which nobody registered.
    pub fn registered(listed: &[DbProxyTarget]) -> Self {
        let names = |wanted: fn(&DbProxyTarget) -> bool| -> Vec<String> {
            listed.iter().filter(|target| wanted(target)).filter_map(|target| target.rds_resource_id.clone()).collect()
        };
        let clusters = names(|target| target.r#type() == Some(&TargetType::TrackedCluster));
        Self { instances: if clusters.is_empty() { names(|_| true) } else { Vec::new() }, clusters }
    }

    pub fn declared(model: &Json) -> Self {
        Self { instances: strings(&model["DBInstanceIdentifiers"]), clusters: strings(&model["DBClusterIdentifiers"]) }
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() && self.clusters.is_empty()
    }

    /// RDS keeps identifiers in lower case.
    pub fn without(&self, others: &Self) -> Self {
        let rest = |ours: &[String], theirs: &[String]| {
            ours.iter().filter(|name| !theirs.iter().any(|other| other.eq_ignore_ascii_case(name))).cloned().collect()
        };
        Self { instances: rest(&self.instances, &others.instances), clusters: rest(&self.clusters, &others.clusters) }
    }
}

fn strings(list: &Json) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Json::as_str).map(str::to_owned).collect()
}

fn without_empty_fields(mut object: Json) -> Json {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != json!([]) && *value != json!(""));
    }
    object
}

pub fn model(group: &DbProxyTargetGroup, targets: &Targets, tags: &[Tag]) -> Json {
    let pool = group.connection_pool_config().map(|pool| {
        without_empty_fields(json!({
            MAX_CONNECTIONS: pool.max_connections_percent(),
            MAX_IDLE: pool.max_idle_connections_percent(),
            "ConnectionBorrowTimeout": pool.connection_borrow_timeout(),
            "SessionPinningFilters": pool.session_pinning_filters(),
            "InitQuery": pool.init_query(),
        }))
    });
    let tags = tags.iter().map(|tag| without_empty_fields(json!({"Key": tag.key(), "Value": tag.value()})));
    without_empty_fields(json!({
        "DBProxyName": group.db_proxy_name(),
        "TargetGroupName": group.target_group_name(),
        "TargetGroupArn": group.target_group_arn(),
        POOL: pool,
        "DBInstanceIdentifiers": targets.instances,
        "DBClusterIdentifiers": targets.clusters,
        "Tags": tags.collect::<Vec<_>>(),
    }))
}

/// RDS keeps a setting that is left out, so one that was removed is sent as its default.
pub fn pool(wanted: &Json, live: &Json, default_connections: i32) -> ConnectionPoolConfiguration {
    let number = |name: &str| wanted[name].as_i64().and_then(|number| i32::try_from(number).ok());
    let connections = number(MAX_CONNECTIONS).unwrap_or(default_connections);
    // RDS refuses an idle share above the maximum, so an unchanged one that is now too high is recomputed.
    let idle = number(MAX_IDLE).filter(|idle| *idle <= connections || wanted[MAX_IDLE] != live[MAX_IDLE]);
    let given = |name: &str| !wanted[name].is_null() || !live[name].is_null();
    ConnectionPoolConfiguration::builder()
        .max_connections_percent(connections)
        .max_idle_connections_percent(idle.unwrap_or(connections / 2))
        .connection_borrow_timeout(number("ConnectionBorrowTimeout").unwrap_or(DEFAULT_BORROW_TIMEOUT))
        .set_session_pinning_filters(given("SessionPinningFilters").then(|| strings(&wanted["SessionPinningFilters"])))
        .set_init_query(given("InitQuery").then(|| wanted["InitQuery"].as_str().unwrap_or_default().to_owned()))
        .build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_members_of_a_cluster_are_not_targets() {
        let target = |name: &str, kind| DbProxyTarget::builder().rds_resource_id(name).r#type(kind).build();
        let listed = [target("writer", TargetType::RdsInstance), target("aurora", TargetType::TrackedCluster)];
        assert_eq!(Targets::registered(&listed), Targets { instances: vec![], clusters: vec!["aurora".into()] });
        assert_eq!(Targets::registered(&listed[..1]).instances, ["writer"]);
    }

    #[test]
    fn removed_pool_settings_return_to_their_defaults() {
        let live = json!({MAX_CONNECTIONS: 40, "InitQuery": "SET x=1", "SessionPinningFilters": ["A"]});
        let sent = pool(&Json::Null, &live, 100);
        assert_eq!((sent.max_connections_percent, sent.max_idle_connections_percent), (Some(100), Some(50)));
        assert_eq!((sent.init_query, sent.session_pinning_filters), (Some(String::new()), Some(vec![])));
    }

    #[test]
    fn a_carried_over_idle_share_follows_a_lower_maximum() {
        let live = json!({MAX_CONNECTIONS: 100, MAX_IDLE: 50});
        let sent = pool(&json!({MAX_CONNECTIONS: 30, MAX_IDLE: 50}), &live, 100);
        assert_eq!(sent.max_idle_connections_percent, Some(15));
    }
}
