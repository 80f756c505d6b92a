//! Calls to one S3 bucket, which are retried, and follow the bucket to its region.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use aws_sdk_s3::Client;
use aws_sdk_s3::config::retry::RetryConfig;
use aws_sdk_s3::config::timeout::TimeoutConfig;
use aws_sdk_s3::config::{Region, RequestChecksumCalculation};
use aws_sdk_s3::error::{ProvideErrorMetadata, SdkError};
use aws_sdk_s3::primitives::ByteStreamError;

use super::{ProviderError, Session};
use crate::backoff::Backoff;

/// With `BACKOFF`, these ride out an outage of three seconds.
const RETRIES: usize = 5;
const BACKOFF: Backoff = Backoff::Exponential { first: Duration::from_millis(115), longest: Duration::from_secs(2) };
/// How long an answer may take, besides the time to upload at `SLOWEST_UPLOAD` bytes a second.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const SLOWEST_UPLOAD: u64 = 50_000;

#[derive(Default)]
pub struct Failure {
    /// The HTTP status. `None` if no answer came.
    pub status: Option<u16>,
    code: String,
    pub detail: String,
    /// Why there is no client, so that nothing was sent.
    pub setup: Option<ProviderError>,
    bucket_region: Option<String>,
    is_transient: bool,
}

impl Failure {
    fn unanswered(error: &dyn std::error::Error, is_transient: bool) -> Self {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self { detail: cause.to_string(), is_transient, ..Self::default() }
    }

    /// The next step, where it does not depend on what the object is for.
    pub fn advice(&self, bucket: &str) -> Option<String> {
        Some(match (self.status, self.code.as_str()) {
            (_, "NoSuchBucket") => format!("Check the name, or make the bucket with `aws s3 mb s3://{bucket}`."),
            (_, "ExpiredToken" | "InvalidToken" | "InvalidAccessKeyId" | "SignatureDoesNotMatch") => {
                "Renew your AWS credentials, or choose others with --profile.".into()
            }
            (Some(301 | 307), _) | (_, "AuthorizationHeaderMalformed") => {
                format!("The bucket {bucket} seems to be in another region. Check the region and the endpoint.")
            }
            (None, _) => "Check the network, the endpoint and your credentials, and run the command again.".into(),
            _ => return None,
        })
    }

    fn is_missing_or_precondition_failed(&self) -> bool {
        self.status == Some(412) || (self.status == Some(404) && self.code != "NoSuchBucket")
    }
}

impl<E: ProvideErrorMetadata + std::error::Error + 'static> From<SdkError<E>> for Failure {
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
            setup: None,
            bucket_region: response.headers().get("x-amz-bucket-region").map(str::to_owned),
            // 409 is a race between conditional writes. Sending it again shows who won.
            is_transient: matches!(status, 200 | 408 | 409 | 429 | 500 | 502..=504) || code == "RequestTimeout",
        }
    }
}

impl From<ByteStreamError> for Failure {
    fn from(error: ByteStreamError) -> Self {
        Self::unanswered(&error, true)
    }
}

pub struct Bucket {
    session: Arc<Session>,
    client: Mutex<Option<Client>>,
}

impl Bucket {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session, client: Mutex::default() }
    }

    fn held(&self) -> MutexGuard<'_, Option<Client>> {
        self.client.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It is for the session's region until an answer to `call` has named another.
    pub async fn client(&self) -> Result<Client, ProviderError> {
        if let Some(client) = self.held().clone() {
            return Ok(client);
        }
        let shared = self.session.aws().await?;
        let is_custom = shared.endpoint_url().is_some() || std::env::var_os("AWS_ENDPOINT_URL_S3").is_some();
        let config = aws_sdk_s3::config::Builder::from(shared)
            .force_path_style(is_custom)
            .retry_config(RetryConfig::disabled())
            .timeout_config(TimeoutConfig::disabled())
            // Not every S3-compatible server takes the SDK's checksums. All take Content-MD5, which each put sends.
            .request_checksum_calculation(RequestChecksumCalculation::WhenRequired);
        Ok(self.held().get_or_insert(Client::from_conf(config.build())).clone())
    }

    /// Gives `None` for a missing key or a failed condition.
    pub async fn call<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        request: impl Fn(Client) -> F,
    ) -> Result<Option<T>, Failure> {
        let mut pauses = BACKOFF.pauses().take(RETRIES);
        loop {
            let client = self.client().await.map_err(|fault| Failure { setup: Some(fault), ..Failure::default() })?;
            let failure = match request(client.clone()).await {
                Ok(answer) => return Ok(Some(answer)),
                Err(failure) if failure.is_missing_or_precondition_failed() => return Ok(None),
                Err(failure) => failure,
            };
            if failure.code == "SlowDown" || failure.status == Some(429) {
                self.session.note_throttling("S3");
            }
            let Some(pause) = pauses.next() else { return Err(failure) };
            let region = failure.bucket_region.clone().map(Region::new);
            match region.filter(|region| Some(region) != client.config().region()) {
                Some(region) => {
                    *self.held() = Some(Client::from_conf(client.config().to_builder().region(region).build()));
                }
                None if failure.is_transient => tokio::time::sleep(pause).await,
                None => return Err(failure),
            }
        }
    }
}

pub fn transfer_timeout(bytes: u64) -> Duration {
    REQUEST_TIMEOUT + Duration::from_secs(bytes / SLOWEST_UPLOAD)
}

pub async fn with_timeout<T, E: Into<Failure>>(
    limit: Duration,
    call: impl Future<Output = Result<T, E>>,
) -> Result<T, Failure> {
    let answer = tokio::time::timeout(limit, call).await.map_err(|error| Failure::unanswered(&error, true))?;
    answer.map_err(Into::into)
}
