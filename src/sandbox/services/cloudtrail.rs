//! CloudTrail: the writes to resources, by clients and by control commands, and `LookupEvents` over them.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::uuid;
use crate::sandbox::wire::{ApiResult, Call, Reply, page_token};

const KEPT_MS: u64 = 90 * 86_400_000;
/// The account's log is read whole by every command, so the trail keeps only so many events.
const MAX_EVENTS: u64 = 10_000;
const PAGE_SIZE: u64 = 50;
const CLOUD_CONTROL: &str = "cloudcontrolapi";

/// Keyed so that the newest comes first.
const EVENTS: Table<Write> = Table::named("trail");

#[derive(Serialize, Deserialize)]
struct Write {
    number: u64,
    /// Milliseconds since 1970.
    time: u64,
    id: String,
    service: String,
    operation: String,
    principal: String,
    agent: String,
    address: String,
    type_name: String,
    identifier: String,
}

fn key(number: u64) -> String {
    format!("{:020}", u64::MAX - number)
}

fn keep(cloud: &mut Cloud, write: Write) {
    let number = cloud.store.scan(&EVENTS, &[], "").next().map_or(0, |newest| newest.number + 1);
    cloud.store.put(&EVENTS, &[&key(number)], &Write { number, ..write });
    if let Some(expired) = number.checked_sub(MAX_EVENTS) {
        cloud.store.remove(&EVENTS, &[&key(expired)]);
    }
}

/// Records a control command as the work of someone at the console. `by` is that person's ARN.
pub fn record_outside(cloud: &mut Cloud, operation: &str, type_name: &str, identifier: &str, by: Option<String>) {
    let write = Write {
        number: 0,
        time: cloud.now,
        id: uuid(),
        service: CLOUD_CONTROL.to_owned(),
        operation: operation.to_owned(),
        principal: by.unwrap_or_else(|| format!("arn:aws:sts::{}:assumed-role/admin/console", cloud.account())),
        agent: "console.amazonaws.com".to_owned(),
        address: "192.0.2.1".to_owned(),
        type_name: type_name.to_owned(),
        identifier: identifier.to_owned(),
    };
    keep(cloud, write);
}

/// Records a call that was accepted, if it writes to a resource that it names.
pub fn record(cloud: &mut Cloud, call: &Call) {
    let scope = call.header("authorization").and_then(|signature| signature.split_once("/aws4_request"));
    let (Some((scope, _)), Some(type_name), Some(identifier), true) =
        (scope, &call.type_name, &call.identifier, call.is_write())
    else {
        return;
    };
    let write = Write {
        number: 0,
        time: cloud.now,
        id: uuid(),
        service: scope.rsplit('/').next().unwrap_or_default().to_owned(),
        operation: call.operation.clone(),
        principal: format!("arn:aws:iam::{}:user/sandbox", cloud.account()),
        agent: call.header("user-agent").unwrap_or_default().to_owned(),
        address: "127.0.0.1".to_owned(),
        type_name: type_name.clone(),
        identifier: identifier.clone(),
    };
    keep(cloud, write);
}

impl Write {
    fn has(&self, attribute: &Json) -> bool {
        let value = attribute["AttributeValue"].as_str().unwrap_or_default();
        match attribute["AttributeKey"].as_str().unwrap_or_default() {
            "ReadOnly" => value == "false",
            "EventId" => value == self.id,
            "EventName" => value == self.operation,
            "EventSource" => value == self.source(),
            "ResourceName" => value == self.identifier,
            "ResourceType" => value == self.type_name,
            "Username" => value == self.user(),
            _ => false,
        }
    }

    fn source(&self) -> String {
        format!("{}.amazonaws.com", self.service)
    }

    fn user(&self) -> &str {
        self.principal.rsplit('/').next().unwrap_or_default()
    }

    fn listed(&self) -> Json {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_millis(self.time);
        let whole = json!({
            "eventID": self.id,
            "eventTime": humantime::format_rfc3339_seconds(time).to_string(),
            "eventSource": self.source(),
            "eventName": self.operation,
            "userIdentity": {"arn": self.principal},
            "userAgent": self.agent,
            "sourceIPAddress": self.address,
            "requestParameters": {"typeName": self.type_name, "identifier": self.identifier},
            "readOnly": false,
        });
        json!({
            "EventId": self.id,
            "EventTime": self.time / 1000,
            "EventSource": self.source(),
            "EventName": self.operation,
            "Username": self.user(),
            "ReadOnly": "false",
            "Resources": [{"ResourceType": self.type_name, "ResourceName": self.identifier}],
            "CloudTrailEvent": whole.to_string(),
        })
    }
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    if call.operation != "LookupEvents" {
        return Err(call.unknown());
    }
    let attributes = call.input["LookupAttributes"].as_array().map_or(&[][..], Vec::as_slice);
    if attributes.len() > 1 {
        return Err(ApiError::new(400, "InvalidLookupAttributesException", "A lookup takes at most one attribute."));
    }
    let second = |name: &str| call.input[name].as_f64().map(|seconds| seconds as u64);
    let from = second("StartTime").unwrap_or(0).max(cloud.now.saturating_sub(KEPT_MS) / 1000);
    let until = second("EndTime").unwrap_or(u64::MAX);
    let recent = cloud.store.scan(&EVENTS, &[], &call.cursor("NextToken")?).take_while(|it| it.time / 1000 >= from);
    let found = recent.filter(|write| write.time / 1000 <= until && attributes.iter().all(|it| write.has(it)));
    let (page, next) = cloud.page(found, Some(call.number("MaxResults").unwrap_or(PAGE_SIZE).clamp(1, PAGE_SIZE)));
    let events: Json = page.iter().map(Write::listed).collect();
    Ok(Reply::json(&json!({"Events": events, "NextToken": next.map(|next| page_token(key(next.number)))})))
}
