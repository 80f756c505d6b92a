//! STS: whoever asks is the same user.

use serde_json::json;

use super::cloud::Cloud;
use super::wire::{Answer, Call, Reply};

pub fn serve(cloud: &mut Cloud, call: &Call) -> Answer {
    if call.operation != "GetCallerIdentity" {
        return Err(call.unknown());
    }
    let account = cloud.account();
    let arn = format!("arn:aws:iam::{account}:user/sandbox");
    Ok(Reply::query(call, json!({"Account": account, "Arn": arn, "UserId": "AIDASANDBOX"})))
}
