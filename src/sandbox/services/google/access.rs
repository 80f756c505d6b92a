//! Who can read a Google secret. Unless told otherwise, every secret exists and is readable by an inherited grant.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::names::short_name;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;

pub const ACCESSOR: &str = "roles/secretmanager.secretAccessor";

/// Keyed by the secret's short name.
const ACCESS: Table<Access> = Table::named("access");

#[derive(Serialize, Deserialize)]
enum Access {
    Granted(Vec<String>),
    Denied,
    Missing,
}

fn access(cloud: &Cloud, secret: &str) -> Access {
    cloud.store.get(&ACCESS, &[short_name(secret)]).unwrap_or(Access::Granted(Vec::new()))
}

fn members(cloud: &Cloud, secret: &str) -> Vec<String> {
    if let Access::Granted(members) = access(cloud, secret) { members } else { Vec::new() }
}

pub fn deny(cloud: &mut Cloud, secret: &str, is_missing: bool) {
    cloud.store.put(&ACCESS, &[short_name(secret)], if is_missing { &Access::Missing } else { &Access::Denied });
}

pub fn grant(cloud: &mut Cloud, secret: &str, member: Option<String>) {
    let members = members(cloud, secret).into_iter().chain(member).collect();
    cloud.store.put(&ACCESS, &[short_name(secret)], &Access::Granted(members));
}

pub fn is_readable(cloud: &Cloud, secret: &str) -> bool {
    matches!(access(cloud, secret), Access::Granted(_))
}

pub fn secret(cloud: &Cloud, name: &str) -> Result<Json, ApiError> {
    match access(cloud, name) {
        Access::Missing => Err(ApiError::new(404, "NOT_FOUND", format!("Secret [{name}] not found."))),
        _ => Ok(json!({"name": name, "replication": {"automatic": {}}})),
    }
}

pub fn policy(cloud: &Cloud, name: &str) -> Result<Json, ApiError> {
    secret(cloud, name)?;
    let members = members(cloud, name);
    let bindings = if members.is_empty() { json!([]) } else { json!([{"role": ACCESSOR, "members": members}]) };
    Ok(json!({"version": 1, "bindings": bindings}))
}
