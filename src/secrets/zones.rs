//! An account's availability zones. EC2's SDK is far too large for one call, so the request is signed here.

use std::time::SystemTime;

use aws_config::SdkConfig;
use aws_credential_types::provider::ProvideCredentials;
use aws_sigv4::http_request::{SignableBody, SignableRequest, SigningSettings, sign};
use aws_sigv4::sign::v4::SigningParams;
use aws_smithy_runtime_api::box_error::BoxError;
use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorSettings};
use aws_smithy_runtime_api::client::identity::Identity;
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_types::byte_stream::ByteStream;
use aws_smithy_xml::decode::{Document, try_data};
use aws_types::service_config::ServiceConfigKey;

use crate::session::{Call, Fault, FaultKind, Service, Session, Setback, is_region};

/// Like CloudFormation's, the list leaves out Local Zones and Wavelength Zones.
const QUERY: &str =
    "Action=DescribeAvailabilityZones&Version=2016-11-15&Filter.1.Name=zone-type&Filter.1.Value.1=availability-zone";
const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");

/// The domain of each partition, by how its regions' names begin.
const DOMAINS: &[(&str, &str)] = &[
    ("cn-", "amazonaws.com.cn"),
    ("eusc-", "amazonaws.eu"),
    ("us-iso-", "c2s.ic.gov"),
    ("us-isob-", "sc2s.sgov.gov"),
    ("us-isof-", "csp.hci.ic.gov"),
    ("eu-isoe-", "cloud.adc-e.uk"),
];

/// Sorted. An empty `region` is the session's own.
pub async fn available(session: &Session, region: &str) -> Result<Vec<String>, Fault> {
    let config = session.paced(Service::Ec2).await?;
    let region = config.region().filter(|_| region.is_empty()).map_or(region, AsRef::as_ref);
    if !is_region(region) {
        return Err(Fault::new(FaultKind::Refused, "that is not the name of a region"));
    }
    let call = Call::read(Service::Ec2, "DescribeAvailabilityZones", "");
    let mut zones = session.call(call, || ask(session, &config, region)).await?;
    if zones.is_empty() {
        return Err(Fault::new(FaultKind::NotFound, format!("EC2 lists no availability zones in {region}")));
    }
    zones.sort();
    Ok(zones)
}

async fn ask(session: &Session, config: &SdkConfig, region: &str) -> Result<Vec<String>, Setback> {
    let unsent = |error: BoxError| Setback::Unreachable(error.to_string());
    let provider = config.credentials_provider().ok_or_else(|| unsent("there are no credentials".into()))?;
    let credentials = provider.provide_credentials().await.map_err(|error| Setback::from(&error))?;
    let request = signed(&endpoint(config, region), region, &credentials.into()).map_err(unsent)?;
    let mut timeouts = HttpConnectorSettings::builder().read_timeout(Service::Ec2.patience());
    timeouts.set_connect_timeout(config.timeout_config().and_then(|timeouts| timeouts.connect_timeout()));
    let reply = session.transport().connector(&timeouts.build()).call(request).await;
    let reply = reply.map_err(|error| Setback::from(&error))?;
    let status = reply.status();
    let body = ByteStream::new(reply.into_body()).collect().await.map_err(|error| Setback::Lost(error.to_string()))?;
    let xml = String::from_utf8_lossy(&body.to_vec()).into_owned();
    if status.is_success() {
        return Ok(texts(&xml, "zoneName"));
    }
    let [code, message] = ["Code", "Message"].map(|tag| texts(&xml, tag).pop());
    Err(Setback::answer(code.as_deref(), message.as_deref(), status.as_u16()))
}

fn endpoint(config: &SdkConfig, region: &str) -> String {
    let key = ServiceConfigKey::builder().service_id("EC2").env("AWS_ENDPOINT_URL").profile("endpoint_url").build();
    let own = config.service_config().zip(key.ok()).and_then(|(settings, key)| settings.load_config(key));
    own.or_else(|| config.endpoint_url().map(str::to_owned)).unwrap_or_else(|| {
        let domain = DOMAINS.iter().find(|(prefix, _)| region.starts_with(prefix));
        format!("https://ec2.{region}.{}", domain.map_or("amazonaws.com", |(_, domain)| domain))
    })
}

fn signed(endpoint: &str, region: &str, identity: &Identity) -> Result<HttpRequest, BoxError> {
    let url = format!("{}/", endpoint.trim_end_matches('/'));
    let mut request = HttpRequest::new(QUERY.into());
    request.set_method("POST")?;
    request.set_uri(url.as_str())?;
    let scope = SigningParams::builder().identity(identity).region(region).name("ec2");
    let scope = scope.time(SystemTime::now()).settings(SigningSettings::default()).build()?;
    let signable = SignableRequest::new("POST", &url, [FORM].into_iter(), SignableBody::Bytes(QUERY.as_bytes()))?;
    let (signature, _) = sign(signable, &scope.into())?.into_parts();
    for (name, value) in signature.headers().chain([FORM]) {
        request.headers_mut().try_insert(name.to_owned(), value.to_owned())?;
    }
    Ok(request)
}

/// The text of every element named `tag`, at any depth.
fn texts(xml: &str, tag: &str) -> Vec<String> {
    let (mut document, mut found) = (Document::new(xml), Vec::new());
    while let Some(element) = document.next_start_element() {
        if element.matches(tag) {
            found.extend(try_data(&mut document.scoped_to(element)).ok().map(String::from));
        }
    }
    found
}
