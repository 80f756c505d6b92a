//! IAM: access keys, the members of groups, and the policy simulator. Like the other handlers, it lets a reference name what it does not hold.

use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::random_hex;
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Reply, page_token};

const USER: &str = "AWS::IAM::User";
const ACCESS_KEY: &str = "AWS::IAM::AccessKey";
const MAX_KEYS: usize = 2;
/// The members that are no users of this account, by group and name in lower case. A user's groups are in its own model.
const OTHER_MEMBERS: Table<String> = Table::named("members");

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let result = match call.operation.as_str() {
        "GetGroup" => get_group(cloud, call)?,
        "GetRole" => {
            let role = cloud.resource("AWS::IAM::Role", call.required("RoleName")?);
            let role = role.ok_or_else(|| ApiError::new(404, "NoSuchEntity", "The role cannot be found."))?;
            json!({"Role": model::pick(&role.model, &["RoleName", "Arn"])})
        }
        "SimulatePrincipalPolicy" => simulate(cloud, call)?,
        "AddUserToGroup" => set_membership(cloud, call, true)?,
        "RemoveUserFromGroup" => set_membership(cloud, call, false)?,
        "CreateAccessKey" => create_key(cloud, call.required("UserName")?)?,
        "ListAccessKeys" => {
            let keys = keys_of(cloud, call.required("UserName")?);
            let describe = |key: &Resource| json!({"AccessKeyId": key.identifier, "Status": key.model["Status"]});
            json!({"AccessKeyMetadata": {"member": keys.iter().map(describe).collect::<Json>()}})
        }
        "GetAccessKeyLastUsed" => model::pick(&key(cloud, call)?.model, &["UserName"]),
        "UpdateAccessKey" => {
            let mut key = key(cloud, call)?;
            key.model["Status"] = json!(call.required("Status")?);
            cloud.save(&key);
            Json::Null
        }
        "DeleteAccessKey" => {
            cloud.discard(&key(cloud, call)?);
            Json::Null
        }
        _ => return Err(call.unknown()),
    };
    Ok(Reply::query(call, result))
}

fn simulate(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    if !call.required("PolicySourceArn")?.contains(":iam::") {
        return Err(ApiError::new(400, "InvalidInput", "PolicySourceArn must name a user, a group or a role."));
    }
    let actions = (1..).map_while(|number| call.text(&format!("ActionNames.member.{number}")));
    let result = |action: &str| {
        let is_denied = cloud.process.settings.denied_actions.iter().any(|denied| denied == action);
        json!({"EvalActionName": action, "EvalDecision": if is_denied { "implicitDeny" } else { "allowed" }})
    };
    Ok(json!({"EvaluationResults": {"member": actions.map(result).collect::<Json>()}, "IsTruncated": false}))
}

fn get_group(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let (group, from) = (call.required("GroupName")?, call.cursor("Marker")?);
    let users = cloud.resources(USER, &from).filter(|user| model::items(&user.model["Groups"]).contains(&json!(group)));
    let mut names: Vec<_> = users.map(|user| user.identifier).collect();
    names.extend(cloud.store.scan(&OTHER_MEMBERS, &[&group.to_lowercase()], &from));
    names.sort();
    let (page, next) = cloud.page(names.into_iter(), None);
    let members: Json = page.iter().map(|name| json!({"UserName": name})).collect();
    Ok(json!({"Users": {"member": members}, "IsTruncated": next.is_some(), "Marker": next.map(page_token)}))
}

fn set_membership(cloud: &mut Cloud, call: &Call, is_member: bool) -> Result<Json, ApiError> {
    let (group, name) = (call.required("GroupName")?, call.required("UserName")?);
    let [group_key, name_key] = [group, name].map(str::to_lowercase);
    cloud.store.remove(&OTHER_MEMBERS, &[&group_key, &name_key]);
    if let Some(mut user) = cloud.resource(USER, name) {
        let others = model::items(&user.model["Groups"]).iter().filter(|other| *other != group).cloned();
        user.model["Groups"] = others.chain(is_member.then(|| json!(group))).collect();
        cloud.save(&user);
    } else if is_member {
        cloud.store.put(&OTHER_MEMBERS, &[&group_key, &name_key], &name_key);
    }
    Ok(Json::Null)
}

fn keys_of(cloud: &Cloud, user: &str) -> Vec<Resource> {
    cloud.resources(ACCESS_KEY, "").filter(|key| key.text("UserName") == user).collect()
}

fn key(cloud: &Cloud, call: &Call) -> Result<Resource, ApiError> {
    let id = call.required("AccessKeyId")?;
    let is_theirs = |key: &Resource| call.text("UserName").is_none_or(|user| user == key.text("UserName"));
    let missing = || ApiError::new(404, "NoSuchEntity", format!("The Access Key with id {id} cannot be found."));
    cloud.resource(ACCESS_KEY, id).filter(is_theirs).ok_or_else(missing)
}

/// The secret is not stored, as IAM never gives it again.
fn create_key(cloud: &mut Cloud, user: &str) -> Result<Json, ApiError> {
    if keys_of(cloud, user).len() >= MAX_KEYS {
        return Err(ApiError::new(
            409,
            "LimitExceeded",
            format!("Cannot exceed quota for AccessKeysPerUser: {MAX_KEYS}"),
        ));
    }
    let id = format!("AKIA{}", random_hex(16).to_uppercase());
    let model = json!({"Id": id, "UserName": user, "Status": "Active"});
    cloud.save(&Resource::new(ACCESS_KEY, &id, model));
    Ok(
        json!({"AccessKey": {"AccessKeyId": id, "UserName": user, "Status": "Active", "SecretAccessKey": random_hex(40)}}),
    )
}
