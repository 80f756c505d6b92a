//! The connection to an API server.

use std::net::IpAddr;
use std::time::Duration;

use http::header::{AUTHORIZATION, HOST};
use http::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, ClientBuilder, Identity, Proxy, Url};

use super::config::{Cluster, Context, given, unusable};
use super::plugin;
use crate::backoff::Backoff;
use crate::session::{ErrorKind, ProviderError};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const TIMEOUT: Duration = Duration::from_secs(30);
const RETRIES: Backoff = Backoff::Fixed(&[200, 1000]);
/// A Secret holds at most 1 MiB, which a reply has in Base64 and again in an annotation.
const MAX_REPLY: usize = 8 << 20;

pub struct Client {
    http: reqwest::Client,
    base: Url,
    /// The server and the context, for messages.
    pub name: String,
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Plain HTTP is for `kubectl proxy`. Anywhere else it would show the token and the Secret to the network.
fn server_of(cluster: &Cluster) -> Result<Url, ProviderError> {
    let server = &cluster.server;
    let url = Url::parse(&if server.contains("://") { server.clone() } else { format!("https://{server}") });
    match url {
        Ok(url) if url.scheme() == "https" || (url.scheme() == "http" && is_loopback(&url)) => Ok(url),
        Ok(url) if url.scheme() == "http" => {
            let host = url.host_str().unwrap_or_default();
            Err(unusable(format!("the kubeconfig reaches {host} without TLS, which would expose the Secret")))
        }
        _ => Err(unusable("the server of the kubeconfig's cluster is not an https:// URL")),
    }
}

fn trusting(builder: ClientBuilder, cluster: &Cluster, server: &Url) -> Result<ClientBuilder, ProviderError> {
    let authorities = |pem: String| {
        let parsed = Certificate::from_pem_bundle(pem.as_bytes()).ok().filter(|all| !all.is_empty());
        parsed.ok_or_else(|| unusable("the cluster's certificate authority holds no certificate"))
    };
    Ok(match cluster.authority()?.map(authorities).transpose()? {
        Some(authorities) => builder.tls_certs_only(authorities),
        None if server.scheme() == "http" => builder.tls_certs_only([]),
        None => builder.tls_danger_accept_invalid_certs(cluster.insecure_skip_tls_verify),
    })
}

fn header(name: HeaderName, text: &str) -> Result<(HeaderName, HeaderValue), ProviderError> {
    let Ok(mut value) = HeaderValue::from_str(text) else {
        return Err(unusable(format!("what the kubeconfig gives for the {name} header is not one line of text")));
    };
    value.set_sensitive(true);
    Ok((name, value))
}

/// The headers that say who asks, and the client certificate.
async fn credentials(context: &Context) -> Result<(HeaderMap, Option<Identity>), ProviderError> {
    let user = &context.user;
    let (mut token, mut identity) = (user.token()?, user.identity()?);
    if let (Some(exec), None, None) = (&user.exec, &token, &identity) {
        let issued = plugin::credential(exec, context).await?;
        let pair = given(&issued.client_certificate_data).zip(given(&issued.client_key_data));
        identity = pair.map(|(certificate, key)| format!("{certificate}\n{key}"));
        token = issued.token;
    }
    let mut headers = HeaderMap::new();
    headers.extend(given(&token).map(|token| header(AUTHORIZATION, &format!("Bearer {token}"))).transpose()?);
    let groups = user.as_groups.iter().flatten().map(|group| ("impersonate-group", Some(group.as_str())));
    let single = [("impersonate-user", given(&user.as_user)), ("impersonate-uid", given(&user.as_uid))];
    for (name, text) in single.into_iter().chain(groups) {
        if let Some(text) = text {
            let (name, value) = header(HeaderName::from_static(name), text)?;
            headers.append(name, value);
        }
    }
    let identity = identity.map(|pem| Identity::from_pem(pem.as_bytes())).transpose();
    Ok((headers, identity.map_err(|_| unusable("the user's client certificate or key is not in PEM form"))?))
}

/// The innermost cause, since the outer ones only say that a request failed.
fn cause(error: &reqwest::Error) -> String {
    let first: &dyn std::error::Error = error;
    std::iter::successors(Some(first), |&error| error.source()).last().map(ToString::to_string).unwrap_or_default()
}

impl Client {
    pub async fn new(context: &Context) -> Result<Self, ProviderError> {
        let cluster = &context.cluster;
        let mut base = server_of(cluster)?;
        let origin = base.origin().ascii_serialization();
        let name = format!("{origin} ({})", context.name);
        let builder = reqwest::Client::builder().user_agent(concat!("cloudrec/", env!("CARGO_PKG_VERSION")));
        let builder = builder.connect_timeout(CONNECT_TIMEOUT).timeout(TIMEOUT);
        let mut builder = trusting(builder.redirect(reqwest::redirect::Policy::none()), cluster, &base)?;
        let (mut headers, identity) = credentials(context).await?;
        if let Some(identity) = identity {
            builder = builder.identity(identity);
        }
        let server_name = given(&cluster.tls_server_name).filter(|name| Some(*name) != base.host_str());
        if let Some(proxy) = given(&cluster.proxy_url) {
            let proxy = Proxy::all(proxy).ok().filter(|_| proxy.starts_with("http") && server_name.is_none());
            let unsupported = "the cluster's proxy-url must be an HTTP proxy, and cannot go with tls-server-name";
            builder = builder.proxy(proxy.ok_or_else(|| unusable(unsupported))?);
        } else if is_loopback(&base) || server_name.is_some() {
            builder = builder.no_proxy();
        }
        // TLS checks the name in the URL, so that name is made to lead to the server's addresses.
        if let Some(server_name) = server_name {
            let addresses = base.socket_addrs(|| None);
            let addresses = addresses.map_err(|error| unusable(format!("{name} cannot be found: {error}")))?;
            headers.extend([header(HOST, origin.rsplit('/').next().unwrap_or_default())?]);
            if server_name.parse::<IpAddr>().is_ok() || base.set_host(Some(server_name)).is_err() {
                return Err(unusable("the cluster's tls-server-name is not a host name"));
            }
            builder = builder.resolve_to_addrs(server_name, &addresses);
        }
        let built = builder.default_headers(headers).build();
        let http = built.map_err(|error| unusable(format!("TLS for {name} cannot be set up: {}", cause(&error))))?;
        Ok(Self { http, base, name })
    }

    /// The status and body of the reply. `path` follows whatever path the server's URL has.
    pub async fn get(&self, path: &str) -> Result<(u16, Vec<u8>), ProviderError> {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        let mut pauses = RETRIES.pauses();
        loop {
            let reply = self.attempt(url.clone()).await;
            let may_pass = match &reply {
                Ok((status, _)) => *status == 429 || *status >= 500,
                Err(fault) => !fault.is_final,
            };
            match pauses.next() {
                Some(pause) if may_pass => tokio::time::sleep(pause).await,
                _ => return reply,
            }
        }
    }

    async fn attempt(&self, url: Url) -> Result<(u16, Vec<u8>), ProviderError> {
        let unanswered = |error: reqwest::Error| {
            let cause = cause(&error);
            let fault = ProviderError::new(ErrorKind::Unanswered, format!("{} cannot be reached: {cause}", self.name));
            if cause.contains("certificate") {
                return fault.advise("Check the certificates in the kubeconfig against the cluster's.").made_final();
            }
            fault.advise("Check that `kubectl get --raw /readyz` works.")
        };
        let mut reply = self.http.get(url).header("accept", "application/json").send().await.map_err(unanswered)?;
        let mut body = Vec::new();
        while let Some(chunk) = reply.chunk().await.map_err(unanswered)? {
            body.extend_from_slice(&chunk);
            if body.len() > MAX_REPLY {
                let message = format!("{} sent more than a Secret can hold", self.name);
                return Err(ProviderError::new(ErrorKind::Refused, message).made_final());
            }
        }
        Ok((reply.status().as_u16(), body))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_this_machine_alone() {
        let scheme = |server: &str| {
            let cluster: Cluster = serde_yaml::from_str(&format!("server: '{server}'")).unwrap();
            server_of(&cluster).map(|url| url.scheme().to_owned()).ok()
        };
        for local in ["http://127.0.0.1:8001", "http://localhost:8001", "http://[::1]:8001"] {
            assert_eq!(scheme(local).unwrap(), "http");
        }
        assert_eq!(scheme("cluster.invalid:6443").unwrap(), "https");
        assert_eq!(["http://cluster.invalid", "ftp://cluster.invalid", ""].map(scheme), [None, None, None]);
    }
}
