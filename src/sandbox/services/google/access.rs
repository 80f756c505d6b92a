//! Who can read a Google secret. Unless told otherwise, every secret exists and is readable by an inherited grant.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::last_step;
use crate::sandbox::cloud::Cloud;
use crate::sandbox::store::Table;
use crate::sandbox::wire::Refusal;

pub const ACCESSOR: &str = "roles/secretmanager.secretAccessor";

/// By the secret's short name.
const ACCESS: Table<Access> = Table::named("access");

#[derive(Serialize, Deserialize)]
enum Access {
    Granted(Vec<String>),
    Denied,
    Missing,
}

fn access(cloud: &Cloud, secret: &str) -> Access {
    cloud.store.get(&ACCESS, &[last_step(secret)]).unwrap_or(Access::Granted(Vec::new()))
}

fn members(cloud: &Cloud, secret: &str) -> Vec<String> {
    if let Access::Granted(members) = access(cloud, secret) { members } else { Vec::new() }
}

pub fn deny(cloud: &mut Cloud, secret: &str, is_missing: bool) {
    cloud.store.put(&ACCESS, &[last_step(secret)], if is_missing { &Access::Missing } else { &Access::Denied });
}

pub fn grant(cloud: &mut Cloud, secret: &str, member: Option<String>) {
    let members = members(cloud, secret).into_iter().chain(member).collect();
    cloud.store.put(&ACCESS, &[last_step(secret)], &Access::Granted(members));
}

pub fn is_readable(cloud: &Cloud, secret: &str) -> bool {
    matches!(access(cloud, secret), Access::Granted(_))
}

pub fn secret(cloud: &Cloud, name: &str) -> Result<Json, Refusal> {
    match access(cloud, name) {
        Access::Missing => Err(Refusal::new(404, "NOT_FOUND", format!("Secret [{name}] not found."))),
        _ => Ok(json!({"name": name, "replication": {"automatic": {}}})),
    }
}

pub fn policy(cloud: &Cloud, name: &str) -> Result<Json, Refusal> {
    secret(cloud, name)?;
    let members = members(cloud, name);
    let binding = (!members.is_empty()).then(|| json!({"role": ACCESSOR, "members": members}));
    Ok(json!({"version": 1, "bindings": Vec::from_iter(binding)}))
}
