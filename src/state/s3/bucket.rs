//! The four S3 calls that state needs, with retries and with errors that a user can act on.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_sdk_s3::Client;
use aws_sdk_s3::config::interceptors::BeforeDeserializationInterceptorContextRef;
use aws_sdk_s3::config::retry::RetryConfig;
use aws_sdk_s3::config::timeout::TimeoutConfig;
use aws_sdk_s3::config::{ConfigBag, Intercept, Region, RequestChecksumCalculation, RuntimeComponents};
use aws_sdk_s3::error::{BoxError, ProvideErrorMetadata, SdkError};
use aws_sdk_s3::primitives::{ByteStream, DateTime, DateTimeFormat, SdkBody};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::{Digest, Md5};

use crate::backoff::Backoff;
use crate::session::Session;
use crate::state::{StateError, lock_mutex};

/// With `BACKOFF`, these ride out an outage of three seconds.
const RETRIES: usize = 5;
const BACKOFF: Backoff = Backoff::Exponential { first: Duration::from_millis(115), longest: Duration::from_secs(2) };
/// How long an answer may take, besides the time to upload at `SLOWEST_UPLOAD` bytes a second.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const SLOWEST_UPLOAD: u64 = 50_000;

/// The objects under one stack's prefix. Keys are relative to it.
pub struct Bucket {
    session: Arc<Session>,
    name: String,
    prefix: String,
    client: Mutex<Option<Client>>,
}

pub struct Object {
    pub bytes: Vec<u8>,
    pub etag: String,
    /// Whole seconds since it was written, by the server's clock alone.
    pub age: Option<u64>,
}

#[derive(Default)]
struct CallError {
    /// The HTTP status. `None` if no answer came.
    status: Option<u16>,
    code: String,
    detail: String,
    bucket_region: Option<String>,
    is_transient: bool,
}

impl CallError {
    fn unanswered(error: &dyn std::error::Error, is_transient: bool) -> Self {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self { detail: cause.to_string(), is_transient, ..Self::default() }
    }

    fn is_missing_or_precondition_failed(&self) -> bool {
        self.status == Some(412) || (self.status == Some(404) && self.code != "NoSuchBucket")
    }
}

impl<E: ProvideErrorMetadata + std::error::Error + 'static> From<SdkError<E>> for CallError {
    fn from(error: SdkError<E>) -> Self {
        let response = match &error {
            SdkError::ServiceError(refusal) => refusal.raw(),
            SdkError::ConstructionFailure(_) => return Self::unanswered(&error, false),
            SdkError::DispatchFailure(failure) => return Self::unanswered(&error, !failure.is_user()),
            _ => return Self::unanswered(&error, true),
        };
        let (status, code) = (response.status().as_u16(), error.code().unwrap_or_default());
        Self {
            status: Some(status),
            code: code.to_owned(),
            detail: format!("{} (HTTP {status} {code})", error.message().unwrap_or("refused")),
            bucket_region: response.headers().get("x-amz-bucket-region").map(str::to_owned),
            // 409 is a race between conditional writes. Sending it again shows who won.
            is_transient: matches!(status, 200 | 408 | 409 | 429 | 500 | 502..=504) || code == "RequestTimeout",
        }
    }
}

/// Catches the `Date` of a response, which the SDK's outputs leave out.
#[derive(Clone, Debug, Default)]
struct ServerTime(Arc<Mutex<Option<DateTime>>>);

impl Intercept for ServerTime {
    fn name(&self) -> &'static str {
        "ServerTime"
    }

    fn read_before_deserialization(
        &self,
        context: &BeforeDeserializationInterceptorContextRef<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        let date = context.response().headers().get("date");
        *lock_mutex(&self.0) = date.and_then(|date| DateTime::from_str(date, DateTimeFormat::HttpDate).ok());
        Ok(())
    }
}

impl Bucket {
    /// `prefix` is empty, or ends with a slash.
    pub fn new(session: Arc<Session>, name: &str, prefix: String) -> Self {
        Self { session, name: name.to_owned(), prefix, client: Mutex::default() }
    }

    fn at(&self, prefix: String) -> Self {
        let client = Mutex::new(lock_mutex(&self.client).clone());
        Self { session: Arc::clone(&self.session), name: self.name.clone(), prefix, client }
    }

    pub fn within(&self, folder: &str) -> Self {
        self.at(format!("{}{folder}/", self.prefix))
    }

    pub fn parent(&self) -> Self {
        let own = self.prefix.trim_end_matches('/');
        self.at(own.rfind('/').map_or("", |slash| &own[..=slash]).to_owned())
    }

    pub fn url(&self, key: &str) -> String {
        format!("s3://{}/{}", self.name, self.key(key))
    }

    fn key(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }

    async fn client(&self) -> Result<Client, StateError> {
        if let Some(client) = lock_mutex(&self.client).clone() {
            return Ok(client);
        }
        let shared =
            self.session.aws().await.map_err(|fault| StateError { message: fault.message, advice: fault.advice })?;
        let is_custom = shared.endpoint_url().is_some() || std::env::var_os("AWS_ENDPOINT_URL_S3").is_some();
        let config = aws_sdk_s3::config::Builder::from(shared)
            .force_path_style(is_custom)
            .retry_config(RetryConfig::disabled())
            .timeout_config(TimeoutConfig::disabled())
            // Not every S3-compatible server takes the SDK's checksums. All take Content-MD5, which `put` sends.
            .request_checksum_calculation(RequestChecksumCalculation::WhenRequired);
        Ok(lock_mutex(&self.client).insert(Client::from_conf(config.build())).clone())
    }

    /// Gives `None` for a missing key or a failed condition.
    async fn call<T, F: Future<Output = Result<T, CallError>>>(
        &self,
        action: &str,
        key: &str,
        request: impl Fn(Client) -> F,
    ) -> Result<Option<T>, StateError> {
        let mut pauses = BACKOFF.pauses().take(RETRIES);
        loop {
            let client = self.client().await?;
            let failure = match request(client.clone()).await {
                Ok(answer) => return Ok(Some(answer)),
                Err(failure) if failure.is_missing_or_precondition_failed() => return Ok(None),
                Err(failure) => failure,
            };
            if failure.code == "SlowDown" || failure.status == Some(429) {
                self.session.note_throttling("S3");
            }
            let Some(pause) = pauses.next() else { return Err(self.explain(action, key, &failure)) };
            let region = failure.bucket_region.clone().map(Region::new);
            match region.filter(|region| Some(region) != client.config().region()) {
                Some(region) => {
                    *lock_mutex(&self.client) =
                        Some(Client::from_conf(client.config().to_builder().region(region).build()));
                }
                None if failure.is_transient => tokio::time::sleep(pause).await,
                None => return Err(self.explain(action, key, &failure)),
            }
        }
    }

    fn explain(&self, action: &str, key: &str, failure: &CallError) -> StateError {
        let name = &self.name;
        let advice = match (failure.status, failure.code.as_str()) {
            (_, "NoSuchBucket") => format!("Check the name, or make the bucket with `aws s3 mb s3://{name}`."),
            (_, "ExpiredToken" | "InvalidToken" | "InvalidAccessKeyId" | "SignatureDoesNotMatch") => {
                "Renew your AWS credentials, or choose others with --profile.".into()
            }
            (Some(301 | 307), _) | (_, "AuthorizationHeaderMalformed") => {
                format!("The bucket {name} seems to be in another region. Check the region and the endpoint.")
            }
            (Some(403), _) => format!("Allow s3:{action} on the stack's objects, and s3:ListBucket on {name}."),
            (Some(501), _) => "State needs a server that supports conditional writes.".into(),
            (None, _) => "Check the network, the endpoint and your credentials, and run the command again.".into(),
            _ => "Run the command again. What was recorded before this is intact.".into(),
        };
        StateError::new(format!("{action} failed for the state at {}: {}", self.url(key), failure.detail))
            .advise(advice)
    }

    pub async fn get(&self, key: &str) -> Result<Option<Object>, StateError> {
        self.call("GetObject", key, |client| async move {
            let now = ServerTime::default();
            let request = client.get_object().bucket(&self.name).key(self.key(key));
            let output = with_timeout(REQUEST_TIMEOUT, request.customize().interceptor(now.clone()).send()).await?;
            let times = lock_mutex(&now.0).zip(output.last_modified);
            let age = times.and_then(|(now, written)| now.secs().checked_sub(written.secs())?.try_into().ok());
            let body = output.body.collect().await.map_err(|error| CallError::unanswered(&error, true))?;
            Ok(Object { bytes: body.to_vec(), etag: output.e_tag.unwrap_or_default(), age })
        })
        .await
    }

    /// Writes only if the object has the version `etag`, or, given `None`, does not exist. Returns the new version.
    ///
    /// `None` means that the condition failed, which this very write causes if its first reply was lost.
    pub async fn put(&self, key: &str, bytes: Vec<u8>, etag: Option<&str>) -> Result<Option<String>, StateError> {
        let timeout = REQUEST_TIMEOUT + Duration::from_secs(bytes.len() as u64 / SLOWEST_UPLOAD);
        // A bucket with Object Lock refuses a put that has no checksum.
        let checksum = &STANDARD.encode(Md5::digest(&bytes));
        let body = &SdkBody::from(bytes);
        self.call("PutObject", key, |client| async move {
            let request = client.put_object().bucket(&self.name).key(self.key(key)).content_md5(checksum);
            // Cloning fails only for a stream, and these are bytes.
            let request = request.set_body(body.try_clone().map(ByteStream::new));
            let request = match etag {
                Some(etag) => request.if_match(etag),
                None => request.if_none_match("*"),
            };
            Ok(with_timeout(timeout, request.send()).await?.e_tag.unwrap_or_default())
        })
        .await
    }

    /// Writes under a key that nobody else will choose, so an object that is already there is this one.
    pub async fn put_unique(&self, key: &str, bytes: Vec<u8>) -> Result<(), StateError> {
        self.put(key, bytes, None).await.map(drop)
    }

    pub async fn delete(&self, key: &str, etag: Option<&str>) -> Result<(), StateError> {
        let request = |client: Client| {
            let request = client.delete_object().bucket(&self.name).key(self.key(key));
            with_timeout(REQUEST_TIMEOUT, request.set_if_match(etag.map(str::to_owned)).send())
        };
        self.call("DeleteObject", key, request).await.map(drop)
    }

    /// The names of the objects in `folder`, which ends with a slash.
    pub async fn list(&self, folder: &str) -> Result<Vec<String>, StateError> {
        // Anything deeper belongs to a stack whose location lies inside this one.
        Ok(self.children(folder).await?.into_iter().filter(|name| !name.ends_with('/')).collect())
    }

    pub async fn folders(&self) -> Result<Vec<String>, StateError> {
        Ok(self.children("").await?.iter().filter_map(|name| name.strip_suffix('/')).map(str::to_owned).collect())
    }

    /// The objects in `folder`, and the folders in it, each with a final slash.
    async fn children(&self, folder: &str) -> Result<Vec<String>, StateError> {
        let (prefix, mut names, mut token) = (self.key(folder), Vec::new(), None);
        loop {
            let request = |client: Client| {
                let request = client.list_objects_v2().bucket(&self.name).prefix(&prefix).delimiter("/");
                with_timeout(REQUEST_TIMEOUT, request.set_continuation_token(token.clone()).send())
            };
            let Some(page) = self.call("ListBucket", folder, request).await? else { return Ok(names) };
            let objects = page.contents().iter().filter_map(|object| object.key());
            let keys = objects.chain(page.common_prefixes().iter().filter_map(|folder| folder.prefix()));
            names.extend(keys.filter_map(|key| key.strip_prefix(&prefix)).map(str::to_owned));
            token = page.next_continuation_token;
            if token.is_none() {
                return Ok(names);
            }
        }
    }
}

async fn with_timeout<T, E: Into<CallError>>(
    limit: Duration,
    call: impl Future<Output = Result<T, E>>,
) -> Result<T, CallError> {
    let answer = tokio::time::timeout(limit, call).await.map_err(|error| CallError::unanswered(&error, true))?;
    answer.map_err(Into::into)
}
