//! Signed requests to AWS services of which only a few calls are needed, too few to be worth building their SDKs.

use std::time::{Duration, SystemTime};

use aws_config::SdkConfig;
use aws_credential_types::Credentials;
use aws_credential_types::provider::ProvideCredentials;
use aws_sigv4::http_request::{SignableBody, SignableRequest, SigningSettings, sign};
use aws_sigv4::sign::v4::SigningParams;
use aws_smithy_runtime_api::box_error::BoxError;
use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorSettings};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_types::byte_stream::ByteStream;
use aws_smithy_xml::decode::{Document, try_data};
use aws_types::service_config::ServiceConfigKey;

use super::{CONNECT_TIMEOUT, Call, Failure, Service, Session, Setback};
use crate::value::{Json, Partition};

/// Credentials this close to their end are loaded again, so that they outlast the request.
const CREDENTIALS_MARGIN: Duration = Duration::from_secs(30);

/// How a service is addressed.
#[derive(Clone, Copy)]
pub struct SignedApi {
    pub service: Service,
    /// As in `AWS_ENDPOINT_URL_<ID>`.
    pub id: &'static str,
    /// In signatures and host names.
    pub name: &'static str,
    pub content_type: &'static str,
    /// Whether its usual GovCloud endpoints meet FIPS, so that it has no others there.
    pub is_fips_in_gov_cloud: bool,
}

/// It has no `Debug`, as the body may hold a secret.
pub struct SignedRequest<'a> {
    pub api: SignedApi,
    /// `None` is the session's own.
    pub region: Option<&'a str>,
    pub method: &'static str,
    /// The path and the query, encoded.
    pub target: &'a str,
    pub body: &'a str,
}

impl Session {
    /// Gives the body of the reply. Endpoints, proxies, pacing and retries are those of every other client.
    pub async fn send(&self, call: Call<'_>, request: &SignedRequest<'_>) -> Result<String, Failure> {
        let config = self.aws().await?;
        self.call(call, || self.send_once(config, request)).await
    }

    async fn send_once(&self, config: &SdkConfig, request: &SignedRequest<'_>) -> Result<String, Setback> {
        let region = request.region.or(config.region().map(AsRef::as_ref)).unwrap_or_default();
        let signed = signed(request, &endpoint(config, request.api, region), region, self.credentials(config).await?);
        let signed = signed.map_err(|error| Setback::Unreachable(error.to_string()))?;
        let timeouts = HttpConnectorSettings::builder().connect_timeout(CONNECT_TIMEOUT);
        let connector = self.transport.connector(&timeouts.read_timeout(request.api.service.patience()).build());
        let reply = connector.call(signed).await.map_err(|error| Setback::from(&error))?;
        let (status, error_type) = (reply.status(), reply.headers().get("x-amzn-errortype").map(str::to_owned));
        let body = ByteStream::new(reply.into_body()).collect().await;
        let body = String::from_utf8_lossy(&body.map_err(|error| Setback::Lost(error.to_string()))?.to_vec()).into();
        if status.is_success() {
            return Ok(body);
        }
        let [code, message] = error_in(error_type.as_deref(), &body);
        Err(Setback::answer(code.as_deref(), message.as_deref(), status.as_u16()))
    }

    /// Kept between requests, since loading them may run a program or assume a role.
    async fn credentials(&self, config: &SdkConfig) -> Result<Credentials, Setback> {
        let mut kept = self.credentials.lock().await;
        let lasts = |held: &&Credentials| held.expiry().is_none_or(|end| SystemTime::now() + CREDENTIALS_MARGIN < end);
        if let Some(credentials) = kept.as_ref().filter(lasts) {
            return Ok(credentials.clone());
        }
        let provider =
            config.credentials_provider().ok_or_else(|| Setback::Unreachable("there are no credentials".into()))?;
        let loaded = provider.provide_credentials().await.map_err(|error| Setback::from(&error))?;
        Ok(kept.insert(loaded).clone())
    }
}

fn endpoint(config: &SdkConfig, api: SignedApi, region: &str) -> String {
    let key = ServiceConfigKey::builder().service_id(api.id).env("AWS_ENDPOINT_URL").profile("endpoint_url").build();
    let own = config.service_config().zip(key.ok()).and_then(|(settings, key)| settings.load_config(key));
    if let Some(configured) = own.or_else(|| config.endpoint_url().map(str::to_owned)) {
        return configured;
    }
    let (partition, dual_stack) = (Partition::of_region(region), config.use_dual_stack() == Some(true));
    let is_fips_anyway = api.is_fips_in_gov_cloud && partition.is_gov_cloud() && !dual_stack;
    let variant = if config.use_fips() == Some(true) && !is_fips_anyway { "-fips" } else { "" };
    let domain = if dual_stack { partition.dual_stack_domain } else { partition.domain };
    format!("https://{}{variant}.{region}.{domain}", api.name)
}

fn signed(
    request: &SignedRequest<'_>,
    endpoint: &str,
    region: &str,
    credentials: Credentials,
) -> Result<HttpRequest, BoxError> {
    let (url, identity) = (format!("{}{}", endpoint.trim_end_matches('/'), request.target), credentials.into());
    let mut http = HttpRequest::new(request.body.into());
    http.set_method(request.method)?;
    http.set_uri(url.as_str())?;
    let scope = SigningParams::builder().identity(&identity).region(region).name(request.api.name);
    let scope = scope.time(SystemTime::now()).settings(SigningSettings::default()).build()?;
    let headers = [("content-type", request.api.content_type)];
    let body = SignableBody::Bytes(request.body.as_bytes());
    let signable = SignableRequest::new(request.method, &url, headers.into_iter(), body)?;
    let (signature, _) = sign(signable, &scope.into())?.into_parts();
    for (name, value) in signature.headers().chain(headers) {
        http.headers_mut().try_insert(name.to_owned(), value.to_owned())?;
    }
    Ok(http)
}

/// The code and the message of an error, in JSON or in XML.
fn error_in(error_type: Option<&str>, body: &str) -> [Option<String>; 2] {
    let json: Json = serde_json::from_str(body).unwrap_or_default();
    let field = |names: [&str; 2]| names.iter().find_map(|name| json[name].as_str());
    // The name may come as `namespace#Name:link`.
    let code = error_type.or(field(["__type", "code"])).and_then(|code| code.split(':').next()?.rsplit('#').next());
    [(code, "Code"), (field(["Message", "message"]), "Message")]
        .map(|(found, tag)| found.map(str::to_owned).or_else(|| xml_texts(body, tag).pop()))
}

/// The text of every element named `tag`, at any depth.
pub fn xml_texts(xml: &str, tag: &str) -> Vec<String> {
    let (mut document, mut found) = (Document::new(xml), Vec::new());
    while let Some(element) = document.next_start_element() {
        if element.matches(tag) {
            found.extend(try_data(&mut document.scoped_to(element)).ok().map(String::from));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_follows_the_partition_and_the_fips_and_dual_stack_settings() {
        let api =
            SignedApi { service: Service::Ec2, id: "EC2", name: "ec2", content_type: "", is_fips_in_gov_cloud: true };
        for (region, fips, dual_stack, host) in [
            ("eu-west-1", false, false, "ec2.eu-west-1.amazonaws.com"),
            ("us-east-1", true, false, "ec2-fips.us-east-1.amazonaws.com"),
            ("us-east-1", true, true, "ec2-fips.us-east-1.api.aws"),
            ("us-gov-west-1", true, false, "ec2.us-gov-west-1.amazonaws.com"),
            ("cn-north-1", false, false, "ec2.cn-north-1.amazonaws.com.cn"),
            ("cn-north-1", false, true, "ec2.cn-north-1.api.amazonwebservices.com.cn"),
            ("us-isob-east-1", false, false, "ec2.us-isob-east-1.sc2s.sgov.gov"),
            ("eusc-de-east-1", false, false, "ec2.eusc-de-east-1.amazonaws.eu"),
        ] {
            let config = SdkConfig::builder().use_fips(fips).use_dual_stack(dual_stack).build();
            assert_eq!(endpoint(&config, api, region), format!("https://{host}"));
        }
    }

    #[test]
    fn an_error_is_read_in_each_protocol() {
        let expected = [Some("Denied".to_owned()), Some("no".to_owned())];
        assert_eq!(error_in(Some("Denied:http://internal/"), r#"{"Message": "no"}"#), expected);
        assert_eq!(error_in(None, r#"{"__type": "com.amazon#Denied", "message": "no"}"#), expected);
        assert_eq!(error_in(None, "<Error><Code>Denied</Code><Message>no</Message></Error>"), expected);
        assert_eq!(error_in(None, "Bad <gateway"), [None, None]);
    }
}
