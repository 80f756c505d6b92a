//! STS: every caller is the same user.

use serde_json::json;

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::wire::{ApiResult, Call, Reply};

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    if call.operation != "GetCallerIdentity" {
        return Err(call.unknown());
    }
    let account = cloud.account();
    let arn = format!("arn:aws:iam::{account}:user/sandbox");
    Ok(Reply::query(call, json!({"Account": account, "Arn": arn, "UserId": "AIDASANDBOX"})))
}
