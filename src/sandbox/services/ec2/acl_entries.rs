//! The entries of network ACLs.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::Call;

const ENTRY: &str = "AWS::EC2::NetworkAclEntry";

pub fn describe(cloud: &Cloud, call: &Call) -> Json {
    let mut acls = BTreeMap::<_, Vec<_>>::new();
    for entry in cloud.resources(ENTRY, "") {
        let (acl, model) = (entry.text("NetworkAclId"), &entry.model);
        let pair = |key: &str, [one, other]: [&str; 2]| {
            model.get(key).map(|it| json!({one.to_lowercase(): it[one], other.to_lowercase(): it[other]}))
        };
        if call.text("NetworkAclId.1").is_none_or(|wanted| wanted == acl) {
            acls.entry(acl.to_owned()).or_default().push(json!({
                "ruleNumber": model["RuleNumber"], "egress": model["Egress"], "protocol": model["Protocol"],
                "ruleAction": model["RuleAction"], "cidrBlock": model["CidrBlock"], "ipv6CidrBlock": model["Ipv6CidrBlock"],
                "portRange": pair("PortRange", ["From", "To"]), "icmpTypeCode": pair("Icmp", ["Type", "Code"]),
            }));
        }
    }
    acls.into_iter().map(|(acl, entries)| json!({"networkAclId": acl, "entrySet": {"item": entries}})).collect()
}

/// Creates, replaces or deletes one entry.
pub fn change(cloud: &mut Cloud, call: &Call) -> Result<(), ApiError> {
    let [acl, number, egress] =
        [call.required("NetworkAclId")?, call.required("RuleNumber")?, call.required("Egress")?];
    let identifier = format!("{acl}|{number}|{egress}");
    let refusal =
        |code, fault| ApiError::new(400, code, format!("The network acl entry identified by {number} {fault}."));
    match (cloud.resource(ENTRY, &identifier), call.operation.as_str()) {
        (Some(_), "CreateNetworkAclEntry") => return Err(refusal("NetworkAclEntryAlreadyExists", "already exists")),
        (Some(entry), "DeleteNetworkAclEntry") => cloud.discard(&entry),
        (Some(_), _) | (None, "CreateNetworkAclEntry") => cloud.save(&Resource::new(ENTRY, &identifier, model(call)?)),
        (None, _) => return Err(refusal("InvalidNetworkAclEntry.NotFound", "does not exist")),
    }
    Ok(())
}

/// EC2 needs ports for TCP and UDP and a type for ICMP, and drops them for any other protocol.
fn model(call: &Call) -> Result<Json, ApiError> {
    let number =
        |name| call.required(name)?.parse::<i64>().map_err(|_| ApiError::invalid(format!("{name} is no number")));
    let mut model = json!({
        "NetworkAclId": call.input["NetworkAclId"], "RuleNumber": number("RuleNumber")?, "Egress": call.flag("Egress"),
        "Protocol": number("Protocol")?, "RuleAction": call.required("RuleAction")?.to_lowercase(),
    });
    match (call.text("CidrBlock"), call.text("Ipv6CidrBlock")) {
        (Some(block), None) => model["CidrBlock"] = json!(block),
        (None, Some(block)) => model["Ipv6CidrBlock"] = json!(block),
        _ => return Err(ApiError::invalid("Exactly one of cidrBlock and ipv6CidrBlock must be given")),
    }
    match number("Protocol")? {
        6 | 17 => model["PortRange"] = json!({"From": number("PortRange.From")?, "To": number("PortRange.To")?}),
        1 | 58 => model["Icmp"] = json!({"Type": number("Icmp.Type")?, "Code": number("Icmp.Code")?}),
        _ => {}
    }
    Ok(model)
}
