//! Google's REST APIs: Cloud Run v2, and as much of Secret Manager as a check of access needs.

pub mod access;
pub mod executions;
pub mod names;
mod probe;
mod run;
pub mod workload;

use serde_json::json;

use self::names::{JOB, SERVICE};
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Protocol, Reply};

/// Parses a call's operation. `identifier` becomes the full name of the resource, or of the collection for a list.
pub fn parse_call(call: &mut Call) {
    call.protocol = Protocol::Google;
    let path = call.path();
    let (name, verb) = path.split_once(':').unwrap_or((&path, ""));
    let steps: Vec<&str> = name.split('/').skip(2).collect();
    let mut identifier = steps.join("/");
    let operation = match (call.head.method.as_str(), steps.as_slice(), verb) {
        ("GET", [_, _, "locations", _, "operations", _], "") => Some("GetOperation".to_owned()),
        ("POST", [_, _, "locations", _, "operations", _], "wait") => Some("WaitOperation".to_owned()),
        ("GET", [.., "secrets", _], "") => Some("GetSecret".to_owned()),
        ("GET", [.., "secrets", _], "getIamPolicy") => Some("GetIamPolicy".to_owned()),
        (method, [_, _, "locations", _, collection @ ("jobs" | "services"), rest @ ..], "") => {
            let (type_name, kind) = if *collection == "jobs" { (JOB, "Job") } else { (SERVICE, "Service") };
            call.type_name = Some(type_name.to_owned());
            if method == "POST" {
                identifier += &format!("/{}", call.text(&format!("{}Id", kind.to_lowercase())).unwrap_or_default());
            }
            match (method, rest) {
                ("GET", []) => Some(format!("List{kind}s")),
                ("GET", [_]) => Some(format!("Get{kind}")),
                ("POST", []) | ("PATCH" | "DELETE", [_]) if call.flag("validateOnly") => {
                    Some(format!("Validate{kind}"))
                }
                ("POST", []) => Some(format!("Create{kind}")),
                ("PATCH", [_]) => Some(format!("Update{kind}")),
                ("DELETE", [_]) => Some(format!("Delete{kind}")),
                _ => None,
            }
        }
        _ => None,
    };
    match operation {
        Some(operation) => (call.operation, call.identifier) = (operation, Some(identifier)),
        None => call.operation = call.request_line(),
    }
    call.input["resource"] = serde_json::from_slice(&call.content).unwrap_or(json!(null));
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let name = call.identifier.as_deref().ok_or_else(|| ApiError::new(501, "UNIMPLEMENTED", call.unknown().message))?;
    Ok(Reply::json(&match (call.operation.as_str(), &call.type_name) {
        ("GetSecret", _) => access::secret(cloud, name)?,
        ("GetIamPolicy", _) => access::policy(cloud, name)?,
        (_, Some(type_name)) => run::serve(cloud, call, type_name, name)?,
        (_, None) => run::operation(cloud, name)?,
    }))
}
