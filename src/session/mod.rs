//! One run's connection to the clouds: settings, credentials, rate limits and retries.

mod attempt_error;
mod call;
mod endpoint;
mod error;
mod pacing;
mod query;
mod role;
pub mod s3;
mod signed;
mod tap;
#[cfg(test)]
mod tests;
mod throttling;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use aws_config::identity::IdentityCache;
use aws_config::profile::ProfileFileCredentialsProvider;
use aws_config::provider_config::ProviderConfig;
use aws_config::retry::RetryConfig;
use aws_config::timeout::TimeoutConfig;
use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_credential_types::Credentials;
use aws_credential_types::provider::SharedCredentialsProvider;
use aws_smithy_async::rt::sleep::TokioSleep;
use aws_smithy_async::time::SystemTimeSource;
use tokio::sync::OnceCell;

pub use self::attempt_error::AttemptError;
pub use self::call::{Call, CallError, Service};
pub use self::endpoint::SignedApi;
pub use self::error::{ErrorKind, ProviderError};
use self::pacing::{ServiceQueue, Slots};
pub use self::query::{CLOUDFORMATION, EC2, IAM, SNS};
pub use self::signed::{SignedRequest, url_component};
use self::throttling::Throttling;
use self::transport::Transport;
use crate::trace::Trace;
use crate::value::Account;

pub const SET_A_REGION: &str = "Pass --region (such as us-east-1), set AWS_REGION, or give the profile a region.";
const SANDBOX_REGION: &str = "us-east-1";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// A credential process may be waiting for its user to touch a key.
const CREDENTIALS_TIMEOUT: Duration = Duration::from_secs(60);

pub type Log = Arc<dyn Fn(&str) + Send + Sync>;
pub type Notify = Arc<dyn Fn(&str, &str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Settings {
    pub region: Option<String>,
    pub profile: Option<String>,
    /// The role that every request is made as.
    pub assume_role: Option<String>,
    /// The role that Cloud Control's handlers assume.
    pub role_arn: Option<String>,
    /// The limit on requests in flight, over all services. With `None` it rises as answers come in.
    pub parallelism: Option<usize>,
    /// The endpoint of every service. With it, no real credential or setting is ever read.
    pub sandbox: Option<String>,
    /// Which of the sandbox's accounts the credentials are for.
    pub sandbox_account: Option<String>,
    /// Takes one line for each request, which never holds a body.
    pub log: Option<Log>,
    pub trace: Option<Arc<Trace>>,
    /// Takes a service's name, and what the user should know of it.
    pub notify: Option<Notify>,
}

/// Nothing is loaded or sent until it is needed, so a cloud that a stack does not use is never set up.
pub struct Session {
    settings: Settings,
    transport: Transport,
    slots: Slots,
    queues: [ServiceQueue; Service::COUNT],
    throttling: Throttling,
    aws: OnceCell<Result<SdkConfig, ProviderError>>,
    account: OnceCell<Account>,
    caller: OnceCell<String>,
}

impl Session {
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            transport: Transport::new(settings.sandbox.is_none(), settings.trace.clone()),
            slots: Slots::new(settings.parallelism),
            queues: Default::default(),
            throttling: Throttling::default(),
            aws: OnceCell::new(),
            account: OnceCell::new(),
            caller: OnceCell::new(),
            settings,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_sandbox(&self) -> bool {
        self.settings.sandbox.is_some()
    }

    /// Tells the user that `service` is throttling. Its own message is left out, since that may echo a secret.
    pub fn note_throttling(&self, service: &'static str) {
        if let Some(notify) = &self.settings.notify
            && let Some(text) = self.throttling.report(service, tokio::time::Instant::now())
        {
            notify(service, text);
        }
    }

    /// Settings for a client that keeps the SDK's own retries.
    pub async fn aws(&self) -> Result<&SdkConfig, ProviderError> {
        self.aws.get_or_init(|| Box::pin(self.load())).await.as_ref().map_err(ProviderError::clone)
    }

    /// Settings for a client whose requests go through `call`, which does the retrying.
    pub async fn aws_without_retries(&self, service: Service) -> Result<SdkConfig, ProviderError> {
        let timeouts = TimeoutConfig::builder().connect_timeout(CONNECT_TIMEOUT).read_timeout(service.read_timeout());
        let config = self.aws().await?.to_builder();
        Ok(config.retry_config(RetryConfig::disabled()).timeout_config(timeouts.build()).build())
    }

    pub async fn account(&self) -> Result<Account, ProviderError> {
        self.account.get_or_try_init(|| Box::pin(self.identify())).await.cloned()
    }

    /// The caller's ARN, once the account has been asked for.
    pub fn caller(&self) -> Option<&str> {
        self.caller.get().map(String::as_str)
    }

    async fn identify(&self) -> Result<Account, ProviderError> {
        let config = self.aws_without_retries(Service::Sts).await?;
        let client = aws_sdk_sts::Client::new(&config);
        let call = Call::read(Service::Sts, "GetCallerIdentity", "");
        let caller = self.call(call, || client.get_caller_identity().send()).await.map_err(|failure| {
            match (ProviderError::from(failure), &self.settings.profile) {
                (fault, Some(profile)) if fault.message == attempt_error::NO_CREDENTIALS => {
                    let message = format!("the AWS profile {profile:?} does not exist or has no credentials");
                    ProviderError::new(fault.kind, message).advise("`aws configure list-profiles` lists the profiles.")
                }
                (fault, _) => fault,
            }
        })?;
        let Some(id) = caller.account() else {
            return Err(
                ProviderError::new(ErrorKind::Setup, "STS did not name the account").advise("Check AWS_ENDPOINT_URL.")
            );
        };
        caller.arn().inspect(|arn| drop(self.caller.set((*arn).to_owned())));
        Ok(Account {
            id: id.to_owned(),
            region: config.region().map(Region::to_string).unwrap_or_default(),
            partition: caller.arn().and_then(|arn| arn.split(':').nth(1)).unwrap_or("aws").to_owned(),
        })
    }

    async fn load(&self) -> Result<SdkConfig, ProviderError> {
        let config = match &self.settings.sandbox {
            Some(endpoint) => self.sandbox_config(endpoint),
            None => self.environment_config().await,
        };
        let message = match config.region().map(Region::as_ref) {
            Some(region) if is_region(region) => {
                return match &self.settings.assume_role {
                    Some(role) => Box::pin(role::assumed(config, role)).await,
                    None => Ok(config),
                };
            }
            Some(region) if !region.is_empty() => format!("{region:?} is not the name of an AWS region"),
            _ => match &self.settings.profile {
                Some(profile) => format!("the AWS profile {profile:?} does not exist or names no region"),
                None => "no AWS region is set".to_owned(),
            },
        };
        Err(ProviderError::new(ErrorKind::Setup, message).advise(SET_A_REGION))
    }

    async fn environment_config(&self) -> SdkConfig {
        let mut loader = aws_config::defaults(BehaviorVersion::latest())
            .http_client(self.transport.clone())
            .identity_cache(IdentityCache::lazy().load_timeout(CREDENTIALS_TIMEOUT).build());
        if let Some(region) = &self.settings.region {
            loader = loader.region(Region::new(region.clone()));
        }
        let Some(profile) = &self.settings.profile else { return loader.load().await };
        // The SDK's chain puts keys in the environment first, and so would act on another account than the one named.
        let config = loader.profile_name(profile).load().await;
        let basis = ProviderConfig::without_region().with_region(config.region().cloned());
        let basis = basis.with_http_client(self.transport.clone()).with_behavior_version(config.behavior_version());
        let credentials = ProfileFileCredentialsProvider::builder().configure(&basis).profile_name(profile).build();
        config.into_builder().credentials_provider(SharedCredentialsProvider::new(credentials)).build()
    }

    fn sandbox_config(&self, endpoint: &str) -> SdkConfig {
        let key = self.settings.sandbox_account.as_ref().map_or_else(|| "sandbox".to_owned(), |id| format!("ASIA{id}"));
        let credentials = Credentials::new(key, "sandbox", None, None, "sandbox");
        SdkConfig::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(Region::new(self.settings.region.clone().unwrap_or_else(|| SANDBOX_REGION.to_owned())))
            .credentials_provider(SharedCredentialsProvider::new(credentials))
            .endpoint_url(endpoint)
            .http_client(self.transport.clone())
            .retry_config(RetryConfig::standard())
            .time_source(SystemTimeSource::new())
            .sleep_impl(TokioSleep::new())
            .build()
    }
}

/// A client of one AWS service, built on first use.
pub struct LazyClient<C> {
    service: Service,
    build: fn(&SdkConfig) -> C,
    client: OnceCell<C>,
}

impl<C> LazyClient<C> {
    pub fn new(service: Service, build: fn(&SdkConfig) -> C) -> Self {
        Self { service, build, client: OnceCell::new() }
    }

    pub async fn get(&self, session: &Session) -> Result<&C, ProviderError> {
        let build = || Box::pin(async { Ok((self.build)(&session.aws_without_retries(self.service).await?)) });
        self.client.get_or_try_init(build).await
    }
}

/// Whether `name` has the form of a region, and so is safe as part of a host name.
pub fn is_region(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

#[cfg(test)]
impl Session {
    /// A session whose every service is at `url`.
    pub fn at(url: &str) -> Arc<Self> {
        Self::new(Settings { sandbox: Some(url.to_owned()), ..Settings::default() })
    }

    pub fn transport(&self) -> &Transport {
        &self.transport
    }
}
