//! EC2's checks between resources that do not refer to each other directly.

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::HandlerError;

pub const ATTACHMENT: &str = "AWS::EC2::VPCGatewayAttachment";
pub const ROUTE: &str = "AWS::EC2::Route";
const INTERNET_GATEWAY: &str = "AWS::EC2::InternetGateway";
const NAT_GATEWAY: &str = "AWS::EC2::NatGateway";
const ROUTE_TABLE: &str = "AWS::EC2::RouteTable";
const SUBNET: &str = "AWS::EC2::Subnet";

/// Refuses to detach an internet gateway while a public NAT gateway in its VPC maps an address through it.
pub fn check_detach(cloud: &Cloud, attachment: &Resource) -> Result<(), HandlerError> {
    let vpc = attachment.text("VpcId");
    let is_in_vpc = |resource: &Resource| resource.text("VpcId") == vpc;
    let maps_address = |nat: Resource| {
        nat.text("ConnectivityType") != "private"
            && is_in_vpc(&cloud.resource(SUBNET, nat.text("SubnetId")).unwrap_or(nat))
    };
    if attachment.has("InternetGatewayId") && cloud.resources(NAT_GATEWAY, "").any(maps_address) {
        return Err(HandlerError::invalid(format!(
            "Network {vpc} has some mapped public address(es). \
             Please unmap those public address(es) before detaching the gateway."
        )));
    }
    Ok(())
}

/// Refuses a route to an internet gateway that is not attached to the route table's VPC. A gateway or a table that the
/// account does not have is assumed valid, as other references are.
pub fn check_route(cloud: &Cloud, route: &Resource) -> Result<(), HandlerError> {
    let (gateway, table) = (route.text("GatewayId"), route.text("RouteTableId"));
    let known_table = cloud.resource(ROUTE_TABLE, table);
    let connects = |attachment: Resource| {
        attachment.text("InternetGatewayId") == gateway
            && known_table.as_ref().is_none_or(|table| table.text("VpcId") == attachment.text("VpcId"))
    };
    if cloud.resource(INTERNET_GATEWAY, gateway).is_some() && !cloud.resources(ATTACHMENT, "").any(connects) {
        let message = format!("route table {table} and network gateway {gateway} belong to different networks");
        return Err(HandlerError::invalid(message));
    }
    Ok(())
}
