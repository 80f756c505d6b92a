//! EC2's rules that reach from one resource to another that it does not name.

use serde_json::{Value as Json, json};

use super::cloud::{Cloud, digest};
use super::resource::{Failure, Resource};

pub const ATTACHMENT: &str = "AWS::EC2::VPCGatewayAttachment";
pub const ROUTE: &str = "AWS::EC2::Route";
const INTERNET_GATEWAY: &str = "AWS::EC2::InternetGateway";
const LAUNCH_TEMPLATE: &str = "AWS::EC2::LaunchTemplate";
const NAT_GATEWAY: &str = "AWS::EC2::NatGateway";
const ROUTE_TABLE: &str = "AWS::EC2::RouteTable";
const SUBNET: &str = "AWS::EC2::Subnet";

/// A public NAT gateway's address is mapped through the internet gateway of its VPC.
pub fn check_detach(cloud: &Cloud, attachment: &Resource) -> Result<(), Failure> {
    let vpc = attachment.text("VpcId");
    let is_in_vpc = |resource: &Resource| resource.text("VpcId") == vpc;
    let maps_address = |nat: Resource| {
        nat.text("ConnectivityType") != "private"
            && is_in_vpc(&cloud.resource(SUBNET, nat.text("SubnetId")).unwrap_or(nat))
    };
    if attachment.has("InternetGatewayId") && cloud.resources(NAT_GATEWAY, "").any(maps_address) {
        return Err(Failure::invalid(format!(
            "Network {vpc} has some mapped public address(es). \
             Please unmap those public address(es) before detaching the gateway."
        )));
    }
    Ok(())
}

/// A gateway or a table that the account does not have is taken on trust, as other references are.
pub fn check_route(cloud: &Cloud, route: &Resource) -> Result<(), Failure> {
    let (gateway, table) = (route.text("GatewayId"), route.text("RouteTableId"));
    let known_table = cloud.resource(ROUTE_TABLE, table);
    let connects = |attachment: Resource| {
        attachment.text("InternetGatewayId") == gateway
            && known_table.as_ref().is_none_or(|table| table.text("VpcId") == attachment.text("VpcId"))
    };
    if cloud.resource(INTERNET_GATEWAY, gateway).is_some() && !cloud.resources(ATTACHMENT, "").any(connects) {
        let message = format!("route table {table} and network gateway {gateway} belong to different networks");
        return Err(Failure::invalid(message));
    }
    Ok(())
}

/// Gives a reference to a launch template the key that it lacks. An unknown template's is made up, the same each time.
pub fn complete_template_reference(cloud: &Cloud, reference: &mut Json) {
    match (reference["LaunchTemplateId"].as_str(), reference["LaunchTemplateName"].as_str()) {
        (Some(id), None) => {
            let known = cloud.resource(LAUNCH_TEMPLATE, id).map(|it| it.text("LaunchTemplateName").to_owned());
            reference["LaunchTemplateName"] = json!(known.unwrap_or_else(|| format!("template-{:.12}", digest(id))));
        }
        (None, Some(name)) => {
            let known = cloud.resource_named(LAUNCH_TEMPLATE, name).map(|template| template.identifier);
            reference["LaunchTemplateId"] = json!(known.unwrap_or_else(|| format!("lt-0{:.16}", digest(name))));
        }
        _ => {}
    }
}
