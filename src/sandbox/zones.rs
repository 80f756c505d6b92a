//! EC2: three availability zones, in whichever region the request was signed for.

use serde_json::{Value as Json, json};

use super::REGION;
use super::cloud::{Cloud, uuid};
use super::wire::{Answer, Call, Reply};

pub fn serve(_: &mut Cloud, call: &Call) -> Answer {
    if call.operation != "DescribeAvailabilityZones" {
        return Err(call.unknown());
    }
    // The signature's scope is KEY/DATE/REGION/SERVICE/aws4_request.
    let region = call.header("authorization").and_then(|signature| signature.rsplit('/').nth(2)).unwrap_or(REGION);
    let zone =
        |letter| json!({"zoneName": format!("{region}{letter}"), "zoneState": "available", "regionName": region});
    let zones: Json = ['a', 'b', 'c'].into_iter().map(zone).collect();
    let content = json!({"requestId": uuid(), "availabilityZoneInfo": {"item": zones}});
    Ok(Reply::xml("DescribeAvailabilityZonesResponse", &content))
}
