//! EC2: three availability zones, in whichever region the request was signed for, subnets and network ACLs.

mod acl_entries;
pub mod network;

use serde_json::{Value as Json, json};

use crate::sandbox::REGION;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::ids::uuid;
use crate::sandbox::wire::{ApiResult, Call, Reply};

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let (list, items) = match call.operation.as_str() {
        "DescribeAvailabilityZones" => ("availabilityZoneInfo", zones(call)),
        "DescribeSubnets" => ("subnetSet", subnets(cloud, call)),
        "DescribeNetworkAcls" => ("networkAclSet", acl_entries::describe(cloud, call)),
        "CreateNetworkAclEntry" | "ReplaceNetworkAclEntry" | "DeleteNetworkAclEntry" => {
            acl_entries::change(cloud, call)?;
            return Ok(Reply::xml(
                &format!("{}Response", call.operation),
                &json!({"requestId": uuid(), "return": true}),
            ));
        }
        _ => return Err(call.unknown()),
    };
    Ok(Reply::xml(&format!("{}Response", call.operation), &json!({"requestId": uuid(), list: {"item": items}})))
}

fn zones(call: &Call) -> Json {
    // The signature's scope is KEY/DATE/REGION/SERVICE/aws4_request.
    let region = call.header("authorization").and_then(|signature| signature.rsplit('/').nth(2)).unwrap_or(REGION);
    let zone =
        |letter| json!({"zoneName": format!("{region}{letter}"), "zoneState": "available", "regionName": region});
    ['a', 'b', 'c'].into_iter().map(zone).collect()
}

/// A default subnet is one that the `put` command placed with `DefaultForAz: true`.
fn subnets(cloud: &Cloud, call: &Call) -> Json {
    let is_default = |subnet: &Resource| subnet.model["DefaultForAz"] == true;
    let wanted = match call.text("Filter.1.Name") {
        Some("default-for-az") => Some(call.text("Filter.1.Value.1") == Some("true")),
        _ => None,
    };
    let describe = |subnet: Resource| {
        let (zone, is_default) = (subnet.text("AvailabilityZone"), is_default(&subnet));
        json!({"subnetId": subnet.identifier, "availabilityZone": zone, "defaultForAz": is_default})
    };
    let subnets = cloud.resources("AWS::EC2::Subnet", "");
    subnets.filter(|subnet| wanted.is_none_or(|wanted| is_default(subnet) == wanted)).map(describe).collect()
}
