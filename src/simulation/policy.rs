//! A composite policy, which the account holds as one inline policy for each target.

use serde_json::json;

use super::stored::Stored;
use super::tap::Write;
use crate::plan::Step;
use crate::schema::Handler;
use crate::value::{Identifier, Json};

pub const POLICY: &str = "AWS::IAM::Policy";
const ON_USER: &str = "AWS::IAM::UserPolicy";
const ON_ROLE: &str = "AWS::IAM::RolePolicy";

/// One user stays through every edit, and another changes with the node's shape.
pub fn properties(key: u8, name: &str, shape: u8, level: u8, mut roles: Vec<Json>) -> Json {
    let statement = json!({"Sid": level.to_string(), "Effect": "Allow", "Action": "s3:GetObject", "Resource": "*"});
    let mut properties = json!({
        "PolicyName": name,
        "PolicyDocument": {"Id": key.to_string(), "Statement": [statement]},
        "Users": ["always", format!("shape{shape}")],
    });
    roles.dedup();
    if !roles.is_empty() {
        properties["Roles"] = roles.into();
    }
    properties
}

/// The type and the model of each inline policy that these properties stand for.
pub fn copies(policy: &Json) -> Vec<(&'static str, Json)> {
    let mut copies = Vec::new();
    for (type_name, list, property) in [(ON_USER, "Users", "UserName"), (ON_ROLE, "Roles", "RoleName")] {
        for target in policy[list].as_array().into_iter().flatten() {
            let (name, document) = (&policy["PolicyName"], &policy["PolicyDocument"]);
            copies.push((type_name, json!({"PolicyName": name, "PolicyDocument": document, property: target})));
        }
    }
    copies
}

/// Whether the identifier of a policy lists `resource` among its parts.
pub fn lists(identifier: &Identifier, resource: &Stored) -> bool {
    let Some((name, target)) = resource.identifier.as_str().split_once('|') else { return false };
    let kind = match resource.type_name.as_str() {
        ON_USER => "user",
        ON_ROLE => "role",
        _ => return false,
    };
    let mut groups = identifier.as_str().split(';').filter_map(|group| group.split_once('|'));
    groups.any(|(own, targets)| own == name && targets.split('|').any(|it| it == format!("{kind}/{target}")))
}

/// A write names only the parts that it may touch, and a create takes those of a failed try over by an update.
pub fn shows(step: &Step, write: &Write) -> bool {
    match write.handler {
        Handler::Create => step.create().is_some(),
        Handler::Update => step.create().is_some() || step.update().is_some(),
        _ => step.removal().is_some_and(|removal| removal.disposal.deletes()) || step.deletes_deposed(),
    }
}
