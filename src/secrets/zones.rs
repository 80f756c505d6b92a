//! What `Fn::GetAZs` gives.

use crate::session::{Call, EC2, ErrorKind, ProviderError, Service, Session, is_region};
use crate::value::Value;
use crate::xml::Element;

/// An empty `region` is the session's own. `remembered` is what state holds for this look-up.
pub async fn of_stack(session: &Session, region: &str, remembered: Option<&Value>) -> Result<Value, ProviderError> {
    // A remembered list is kept, since another would move the stack's subnets, and so replace them.
    if let Some(kept @ Value::List(_)) = remembered {
        return Ok(kept.clone());
    }
    let region = if region.is_empty() { session.aws().await?.region().map_or("", AsRef::as_ref) } else { region };
    if !is_region(region) {
        return Err(ProviderError::new(ErrorKind::Refused, "that is not the name of a region"));
    }
    let mut zones = available(session, region).await?;
    // A remembered value that is not a list comes from an older cloudrec, which took every zone. Its stack keeps them.
    if remembered.is_none() {
        zones = narrowed(zones, &with_default_subnet(session, region).await?);
    }
    Ok(Value::List(zones.into_iter().map(Value::from).collect()))
}

/// CloudFormation's rule: the zones that have a default subnet, or all if none has.
fn narrowed(mut zones: Vec<String>, with_default_subnet: &[String]) -> Vec<String> {
    if zones.iter().any(|zone| with_default_subnet.contains(zone)) {
        zones.retain(|zone| with_default_subnet.contains(zone));
    }
    zones
}

/// Sorted. Like CloudFormation's, the list leaves out Local Zones and Wavelength Zones.
async fn available(session: &Session, region: &str) -> Result<Vec<String>, ProviderError> {
    let reply = describe(session, region, "DescribeAvailabilityZones", ("zone-type", "availability-zone")).await?;
    let mut zones = texts(reply.items("availabilityZoneInfo"), "zoneName");
    if zones.is_empty() {
        return Err(ProviderError::new(ErrorKind::NotFound, format!("EC2 lists no availability zones in {region}")));
    }
    zones.sort();
    Ok(zones)
}

async fn with_default_subnet(session: &Session, region: &str) -> Result<Vec<String>, ProviderError> {
    match describe(session, region, "DescribeSubnets", ("default-for-az", "true")).await {
        Ok(reply) => Ok(texts(reply.items("subnetSet"), "availabilityZone")),
        Err(fault) if fault.kind == ErrorKind::Denied => Ok(Vec::new()),
        Err(fault) => Err(fault),
    }
}

async fn describe(
    session: &Session,
    region: &str,
    action: &'static str,
    filter: (&str, &str),
) -> Result<Element, ProviderError> {
    let parameters = [("Filter.1.Name", filter.0), ("Filter.1.Value.1", filter.1)];
    Ok(EC2.query(Call::read(Service::Ec2, action, ""), &parameters).in_region(region).send(session).await?)
}

fn texts(items: &[Element], field: &str) -> Vec<String> {
    items.iter().filter_map(|item| item.text_at(field)).map(String::from).collect()
}
