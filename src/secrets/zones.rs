//! What `Fn::GetAZs` gives.

use crate::session::{
    Call, ErrorKind, ProviderError, Service, Session, SignedApi, SignedRequest, is_region, xml_texts,
};
use crate::value::Value;

const EC2: SignedApi = SignedApi {
    service: Service::Ec2,
    id: "EC2",
    name: "ec2",
    content_type: "application/x-www-form-urlencoded",
    is_fips_in_gov_cloud: true,
};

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
    let mut zones = xml_texts(&reply, "zoneName");
    if zones.is_empty() {
        return Err(ProviderError::new(ErrorKind::NotFound, format!("EC2 lists no availability zones in {region}")));
    }
    zones.sort();
    Ok(zones)
}

async fn with_default_subnet(session: &Session, region: &str) -> Result<Vec<String>, ProviderError> {
    match describe(session, region, "DescribeSubnets", ("default-for-az", "true")).await {
        Ok(reply) => Ok(xml_texts(&reply, "availabilityZone")),
        Err(fault) if fault.kind == ErrorKind::Denied => Ok(Vec::new()),
        Err(fault) => Err(fault),
    }
}

async fn describe(
    session: &Session,
    region: &str,
    action: &'static str,
    filter: (&str, &str),
) -> Result<String, ProviderError> {
    let body = format!("Action={action}&Version=2016-11-15&Filter.1.Name={}&Filter.1.Value.1={}", filter.0, filter.1);
    let request = SignedRequest { region: Some(region), ..SignedRequest::post(EC2, &body) };
    Ok(session.send(Call::read(Service::Ec2, action, ""), &request).await?)
}
