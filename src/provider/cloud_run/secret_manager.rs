//! The one call that is made to Secret Manager. Its generated client would compile all the others too.

use google_cloud_auth::credentials::{CacheableResource, Credentials};
use google_cloud_gax::error::Error;
use google_cloud_gax::error::rpc::Status;
use serde::Deserialize;

use crate::session::Service;

const ENDPOINT: &str = "https://secretmanager.googleapis.com";

pub struct SecretManager {
    http: reqwest::Client,
    endpoint: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Binding {
    pub role: String,
    pub members: Vec<String>,
}

#[derive(Deserialize)]
struct Policy {
    #[serde(default)]
    bindings: Vec<Binding>,
}

fn unanswered(error: reqwest::Error) -> Error {
    if error.is_connect() { Error::connect(error) } else { Error::io(error) }
}

impl SecretManager {
    pub fn new(endpoint: Option<String>) -> reqwest::Result<Self> {
        let http = reqwest::Client::builder().timeout(Service::GoogleSecrets.read_timeout()).build()?;
        let endpoint = endpoint.as_deref().unwrap_or(ENDPOINT).trim_end_matches('/').to_owned();
        Ok(Self { http, endpoint })
    }

    /// Each part of the name `secret` must be safe in a URL.
    pub async fn bindings(&self, credentials: &Credentials, secret: &str) -> Result<Vec<Binding>, Error> {
        let mut request = self.http.get(format!("{}/v1/{secret}:getIamPolicy", self.endpoint));
        let headers = credentials.headers(http::Extensions::new()).await.map_err(Error::authentication)?;
        if let CacheableResource::New { data, .. } = headers {
            request = request.headers(data);
        }
        let reply = request.send().await.map_err(unanswered)?;
        let (code, body) = (reply.status(), reply.bytes().await.map_err(unanswered)?);
        if code.is_success() {
            return serde_json::from_slice(&body).map(|policy: Policy| policy.bindings).map_err(Error::deser);
        }
        Err(match Status::try_from(&body) {
            Ok(status) => Error::service_with_http_metadata(status, Some(code.as_u16()), None),
            Err(_) => Error::http(code.as_u16(), http::HeaderMap::new(), body),
        })
    }
}
