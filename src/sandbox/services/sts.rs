//! STS: every caller of an account is the same user, and may assume any role of any account.

use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;

use crate::sandbox::account::caller::{access_key, is_account};
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply};

const SESSION_MS: u64 = 3_600_000;

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    match call.operation.as_str() {
        "GetCallerIdentity" => {
            let account = cloud.account();
            let arn = format!("arn:aws:iam::{account}:user/sandbox");
            Ok(Reply::query(call, json!({"Account": account, "Arn": arn, "UserId": "AIDASANDBOX"})))
        }
        "AssumeRole" => assume_role(cloud, call),
        _ => Err(call.unknown()),
    }
}

fn assume_role(cloud: &Cloud, call: &Call) -> ApiResult {
    let (role, session) = (call.required("RoleArn")?, call.required("RoleSessionName")?);
    let Some(account) = role.split(':').nth(4).filter(|id| is_account(id)) else {
        return Err(ApiError::new(400, "ValidationError", format!("{role} is invalid")));
    };
    let name = role.rsplit('/').next().unwrap_or_default();
    let ends = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(cloud.now + SESSION_MS));
    let credentials = json!({"AccessKeyId": access_key(account), "SecretAccessKey": "sandbox", "SessionToken": "sandbox", "Expiration": ends.to_string()});
    let user = json!({"Arn": format!("arn:aws:sts::{account}:assumed-role/{name}/{session}"), "AssumedRoleId": format!("AROASANDBOX:{session}")});
    Ok(Reply::query(call, json!({"Credentials": credentials, "AssumedRoleUser": user})))
}
