//! Signed requests to AWS services of which only a few calls are needed, too few to be worth building their SDKs.

use std::time::SystemTime;

use aws_config::SdkConfig;
use aws_config::identity::IdentityCache;
use aws_sigv4::http_request::{SignableBody, SignableRequest, SigningSettings, sign};
use aws_sigv4::sign::v4::SigningParams;
use aws_smithy_runtime::client::auth::no_auth::{NO_AUTH_SCHEME_ID, NoAuthScheme};
use aws_smithy_runtime::client::orchestrator::endpoints::StaticUriEndpointResolver;
use aws_smithy_runtime::client::retries::strategy::NeverRetryStrategy;
use aws_smithy_runtime_api::box_error::BoxError;
use aws_smithy_runtime_api::client::auth::static_resolver::StaticAuthSchemeOptionResolver;
use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorSettings};
use aws_smithy_runtime_api::client::identity::{Identity, ResolveCachedIdentity, SharedIdentityResolver};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_runtime_api::client::result::ConnectorError;
use aws_smithy_runtime_api::client::runtime_components::RuntimeComponentsBuilder;
use aws_smithy_types::byte_stream::ByteStream;
use aws_smithy_types::config_bag::ConfigBag;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{AttemptError, CONNECT_TIMEOUT, Call, CallError, Session, SignedApi};
use crate::value::Json;
use crate::xml::{Element, xml_texts};

/// Text as one step of a path or one value of a query. What RFC 3986 leaves unreserved stays as it is: a service that
/// normalises it would otherwise check another signature.
pub fn url_component(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}

/// One HTTP request, before signing. It has no `Debug`, as the body may hold a secret.
pub struct SignedRequest<'a> {
    pub api: SignedApi,
    /// `None` is the session's own.
    pub region: Option<&'a str>,
    pub method: &'static str,
    /// The path and the query, encoded.
    pub path: &'a str,
    /// The `X-Amz-Target` header, by which the JSON protocols name the operation.
    pub target: Option<&'a str>,
    /// One more header, with its name in lower case.
    pub header: Option<(&'static str, &'a str)>,
    pub body: &'a str,
}

impl<'a> SignedRequest<'a> {
    /// A POST to the root of the service, in the session's region.
    pub fn post(api: SignedApi, body: &'a str) -> Self {
        Self { api, region: None, method: "POST", path: "/", target: None, header: None, body }
    }
}

impl Session {
    /// Gives the body of the reply. Endpoints, proxies, pacing and retries are those of every other client.
    pub async fn send(&self, call: Call<'_>, request: &SignedRequest<'_>) -> Result<String, CallError> {
        let config = self.aws().await?;
        self.call(call, || self.send_once(config, request)).await
    }

    /// As `send`, for a reply in JSON. A reply that is not a `T` counts as lost, and is never quoted.
    pub async fn send_json<T: DeserializeOwned>(
        &self,
        call: Call<'_>,
        request: &SignedRequest<'_>,
    ) -> Result<T, CallError> {
        let config = self.aws().await?;
        let attempt = || async {
            let reply = self.send_once(config, request).await?;
            serde_json::from_str(if reply.is_empty() { "{}" } else { &reply }).map_err(|_| AttemptError::unreadable())
        };
        self.call(call, attempt).await
    }

    /// As `send_json`, for a reply in XML whose root is named after the operation.
    pub async fn send_xml(&self, call: Call<'_>, request: &SignedRequest<'_>) -> Result<Element, CallError> {
        let (config, root) = (self.aws().await?, format!("{}Response", call.operation));
        let attempt = || async {
            Element::parse(&self.send_once(config, request).await?, &root).ok_or_else(AttemptError::unreadable)
        };
        self.call(call, attempt).await
    }

    pub(super) async fn send_once(
        &self,
        config: &SdkConfig,
        request: &SignedRequest<'_>,
    ) -> Result<String, AttemptError> {
        let region = request.region.or(config.region().map(AsRef::as_ref)).unwrap_or_default();
        let identity =
            identity(config).await.map_err(|error| AttemptError::from(&ConnectorError::other(error, None)))?;
        let (endpoint, region) = request.api.endpoint(config, region);
        let signed = signed(request, &endpoint, region, &identity);
        let signed = signed.map_err(|error| AttemptError::Unreachable(error.to_string()))?;
        let read_timeout = request.api.service.read_timeout();
        let timeouts = HttpConnectorSettings::builder().connect_timeout(CONNECT_TIMEOUT);
        let connector = self.transport.connector(&timeouts.read_timeout(read_timeout).build());
        let reply = connector.call(signed).await.map_err(|error| AttemptError::from(&error))?;
        let (status, error_type) = (reply.status(), reply.headers().get("x-amzn-errortype").map(str::to_owned));
        let Ok(Ok(body)) = timeout(read_timeout, ByteStream::new(reply.into_body()).collect()).await else {
            return Err(AttemptError::cut_short());
        };
        let body = String::from_utf8_lossy(&body.to_vec()).into();
        if status.is_success() {
            return Ok(body);
        }
        let [code, message] = error_in(error_type.as_deref(), &body);
        Err(AttemptError::answer(code.as_deref(), message.as_deref(), status.as_u16()))
    }
}

/// The credentials, from the cache that the SDK clients use: loading them again could run a program or prompt the user.
pub(super) async fn identity(config: &SdkConfig) -> Result<Identity, BoxError> {
    let provider = config.credentials_provider().ok_or("there are no credentials")?;
    let cache = config.identity_cache().unwrap_or_else(IdentityCache::no_cache);
    // The cache uses only the clock and the timer. The builder requires the other components.
    let components = RuntimeComponentsBuilder::new("signed")
        .with_time_source(config.time_source())
        .with_sleep_impl(config.sleep_impl())
        .with_identity_cache(Some(cache.clone()))
        .with_identity_resolver(NO_AUTH_SCHEME_ID, provider.clone())
        .with_auth_scheme(NoAuthScheme::new())
        .with_auth_scheme_option_resolver(Some(StaticAuthSchemeOptionResolver::new(Vec::new())))
        .with_endpoint_resolver(Some(StaticUriEndpointResolver::uri("")))
        .with_retry_strategy(Some(NeverRetryStrategy::new()))
        .build()?;
    cache.resolve_cached_identity(SharedIdentityResolver::new(provider), &components, &ConfigBag::base()).await
}

fn signed(
    request: &SignedRequest<'_>,
    endpoint: &str,
    region: &str,
    identity: &Identity,
) -> Result<HttpRequest, BoxError> {
    let url = format!("{}{}", endpoint.trim_end_matches('/'), request.path);
    let mut http = HttpRequest::new(request.body.into());
    http.set_method(request.method)?;
    http.set_uri(url.as_str())?;
    let scope = SigningParams::builder().identity(identity).region(region).name(request.api.name);
    let scope = scope.time(SystemTime::now()).settings(SigningSettings::default()).build()?;
    let target = request.target.map(|target| ("x-amz-target", target));
    let headers = [("content-type", request.api.content_type)].into_iter().chain(target).chain(request.header);
    let body = SignableBody::Bytes(request.body.as_bytes());
    let signable = SignableRequest::new(request.method, &url, headers.clone(), body)?;
    let (signature, _) = sign(signable, &scope.into())?.into_parts();
    for (name, value) in signature.headers().chain(headers) {
        http.headers_mut().try_insert(name.to_owned(), value.to_owned())?;
    }
    Ok(http)
}

/// The code and the message of an error, in JSON or in XML.
fn error_in(error_type: Option<&str>, body: &str) -> [Option<String>; 2] {
    // Route 53 refuses a batch with no code, and with a message for each fault.
    if let Some(Element { name, .. }) = Element::parse(body, "InvalidChangeBatch") {
        return [Some(name), Some(xml_texts(body, "Message").join("; "))];
    }
    let json: Json = serde_json::from_str(body).unwrap_or_default();
    let field = |names: &[&str]| names.iter().find_map(|name| json[name].as_str());
    // The name may come as `namespace#Name:link`.
    let code = error_type.or(field(&["__type", "code"])).and_then(|code| code.split(':').next()?.rsplit('#').next());
    [(code, "Code"), (field(&["Message", "message", "errorMessage"]), "Message")]
        .map(|(found, tag)| found.map(str::to_owned).or_else(|| xml_texts(body, tag).pop()))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use aws_config::{BehaviorVersion, Region};
    use aws_credential_types::Credentials;
    use aws_credential_types::provider::{ProvideCredentials, future};

    use super::*;
    use crate::sandbox::{Options, Sandbox};

    #[derive(Debug)]
    struct CountedCredentials(Arc<AtomicUsize>);

    impl ProvideCredentials for CountedCredentials {
        fn provide_credentials<'a>(&'a self) -> future::ProvideCredentials<'a>
        where
            Self: 'a,
        {
            self.0.fetch_add(1, Ordering::Relaxed);
            future::ProvideCredentials::ready(Ok(Credentials::new("a", "b", None, None, "test")))
        }
    }

    #[tokio::test]
    async fn credentials_are_loaded_once_for_signed_requests_and_sdk_clients() {
        let (sandbox, loads) = (Sandbox::start(Options::default()).unwrap(), Arc::new(AtomicUsize::new(0)));
        let loader = aws_config::defaults(BehaviorVersion::latest()).region(Region::new("us-east-1"));
        let loader = loader.endpoint_url(sandbox.url()).http_client(Session::at(sandbox.url()).transport().clone());
        let loader = loader.identity_cache(IdentityCache::lazy().build());
        let config = loader.credentials_provider(CountedCredentials(loads.clone())).load().await;
        identity(&config).await.unwrap();
        aws_sdk_sts::Client::new(&config).get_caller_identity().send().await.unwrap();
        identity(&config).await.unwrap();
        assert_eq!(loads.load(Ordering::Relaxed), 1);
    }

    #[test]
    fn an_error_is_read_in_each_protocol() {
        let expected = [Some("Denied".to_owned()), Some("no".to_owned())];
        assert_eq!(error_in(Some("Denied:http://internal/"), r#"{"Message": "no"}"#), expected);
        assert_eq!(error_in(None, r#"{"__type": "com.amazon#Denied", "message": "no"}"#), expected);
        assert_eq!(error_in(None, "<Error><Code>Denied</Code><Message>no</Message></Error>"), expected);
        assert_eq!(error_in(None, "Bad <gateway"), [None, None]);
    }

    #[test]
    fn a_refused_batch_of_records_is_named_by_its_root() {
        let body = r#"<?xml version="1.0"?>
            <InvalidChangeBatch xmlns="https://route53.amazonaws.com/doc/2013-04-01/">
              <Messages><Message>a exists</Message><Message>b exists</Message></Messages><RequestId>1</RequestId>
            </InvalidChangeBatch>"#;
        assert_eq!(error_in(None, body), ["InvalidChangeBatch", "a exists; b exists"].map(|it| Some(it.to_owned())));
    }

    #[test]
    fn only_reserved_characters_are_escaped() {
        assert_eq!(url_component("us-east-1:my_fn.v~2/ é"), "us-east-1%3Amy_fn.v~2%2F%20%C3%A9");
    }
}
