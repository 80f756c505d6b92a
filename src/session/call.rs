//! One call to a service: its attempts, and when to stop making them.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::{AttemptError, ErrorKind, ProviderError, Session};
use crate::backoff::Backoff;
use crate::trace::{Exchange, Ticket};

const BACKOFF: Backoff = Backoff::Exponential { first: Duration::from_millis(50), longest: Duration::from_secs(5) };
/// Ends an attempt that stalls where the client's own timeouts do not apply, such as halfway through a body.
const MAX_ATTEMPT: Duration = Duration::from_secs(120);
const MAX_LOST: u32 = 6;
const MAX_TIMEOUTS: u32 = 2;
const MAX_SERVER_FAULTS: u32 = 5;
const MAX_THROTTLES: u32 = 20;
/// How long a service may throttle every request before its whole queue fails.
const MAX_THROTTLING: Duration = Duration::from_secs(60);
/// How long to retry connecting to an endpoint that has never answered, and so is probably wrong.
const FIRST_CONNECT_WINDOW: Duration = Duration::from_secs(1);
/// How long to retry connecting to an endpoint that has answered before, and so is probably back soon.
const RECONNECT_WINDOW: Duration = Duration::from_secs(10);

/// Each service has its own quota, and so its own queue and rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    AppSync,
    CloudControl,
    CloudFormation,
    CloudTrail,
    Ec2,
    Ecr,
    Iam,
    Lambda,
    Pipes,
    Rds,
    Route53,
    Scheduler,
    SecretsManager,
    Sns,
    Ssm,
    Sts,
    CloudRun,
    GoogleSecrets,
}

impl Service {
    pub(super) const COUNT: usize = Self::GoogleSecrets as usize + 1;

    fn name(self) -> &'static str {
        match self {
            Self::AppSync => "AppSync",
            Self::CloudControl => "Cloud Control",
            Self::CloudFormation => "CloudFormation",
            Self::CloudTrail => "CloudTrail",
            Self::Ec2 => "EC2",
            Self::Ecr => "ECR",
            Self::Iam => "IAM",
            Self::Lambda => "Lambda",
            Self::Pipes => "EventBridge Pipes",
            Self::Rds => "RDS",
            Self::Route53 => "Route 53",
            Self::Scheduler => "EventBridge Scheduler",
            Self::SecretsManager => "Secrets Manager",
            Self::Sns => "SNS",
            Self::Ssm => "Parameter Store",
            Self::Sts => "STS",
            Self::CloudRun => "Cloud Run",
            Self::GoogleSecrets => "Secret Manager",
        }
    }

    /// How long an answer may take. Cloud Control runs a whole handler before it answers a read.
    pub fn read_timeout(self) -> Duration {
        Duration::from_secs(match self {
            Self::CloudControl => 65,
            Self::Sts | Self::GoogleSecrets => 5,
            _ => 20,
        })
    }

    fn connection_advice(self) -> &'static str {
        match self {
            Self::CloudRun => "Check the network, any proxy, and CLOUDSDK_API_ENDPOINT_OVERRIDES_RUN.",
            Self::GoogleSecrets => "Check the network, any proxy, and CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER.",
            _ => "Check the network, any proxy, the region's name, and AWS_ENDPOINT_URL.",
        }
    }

    /// The advice for a denied request.
    pub fn permission_advice(self) -> &'static str {
        match self {
            Self::CloudRun | Self::GoogleSecrets => {
                "Grant the caller roles/run.developer on the project, and roles/iam.serviceAccountUser on the \
                 service account that the resource runs as."
            }
            _ => "Run `cloudrec iam-policy` for the permissions that this spec needs.",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    service: Service,
    pub(super) operation: &'static str,
    /// The resource type, for the log.
    subject: &'a str,
    pub(super) writes: bool,
    is_repeatable: bool,
}

impl<'a> Call<'a> {
    pub fn read(service: Service, operation: &'static str, subject: &'a str) -> Self {
        Self { service, operation, subject, writes: false, is_repeatable: true }
    }

    /// A write is sent again when its reply is lost, so it must be safe to repeat.
    pub fn write(service: Service, operation: &'static str, subject: &'a str) -> Self {
        Self { service, operation, subject, writes: true, is_repeatable: true }
    }

    /// A write that is not sent again once it may have taken effect.
    pub fn write_once(service: Service, operation: &'static str, subject: &'a str) -> Self {
        Self { is_repeatable: false, ..Self::write(service, operation, subject) }
    }
}

/// A call that did not succeed.
#[derive(Clone, Debug)]
pub struct CallError {
    /// The name of the service's error. Empty where it gave none.
    pub code: String,
    /// The error of the last attempt.
    pub fault: ProviderError,
    /// Whether it was a write of which some attempt may have taken effect.
    pub in_doubt: bool,
}

impl CallError {
    pub fn is(&self, code: &str) -> bool {
        self.code == code
    }

    /// The fault, with the kind that the caller knows this service's error code to mean.
    pub fn into_provider_error(mut self, kind: ErrorKind) -> ProviderError {
        self.fault.kind = kind;
        self.into()
    }
}

impl From<ProviderError> for CallError {
    fn from(fault: ProviderError) -> Self {
        Self { code: String::new(), fault, in_doubt: false }
    }
}

/// A refusal of a later attempt says nothing about an earlier one whose reply was lost.
impl From<CallError> for ProviderError {
    fn from(failure: CallError) -> Self {
        Self { kind: if failure.in_doubt { ErrorKind::Unanswered } else { failure.fault.kind }, ..failure.fault }
    }
}

#[derive(Default)]
struct Attempts {
    retries: usize,
    lost: u32,
    timeouts: u32,
    server_faults: u32,
    without_code: u32,
    throttles: u32,
    unreachable_since: Option<Instant>,
}

impl Attempts {
    fn failure(&self, call: Call<'_>, code: String, fault: ProviderError) -> CallError {
        CallError {
            code,
            fault,
            in_doubt: call.writes && self.lost + self.timeouts + self.server_faults + self.without_code > 0,
        }
    }
}

/// Increments `count`, and says whether it is still below `limit`.
fn count_below(count: &mut u32, limit: u32) -> bool {
    *count += 1;
    *count < limit
}

impl Session {
    /// Runs `attempt` when the service's queue allows, and again after throttling, a lost reply or a server's fault.
    pub async fn call<T, E, F>(&self, call: Call<'_>, mut attempt: impl FnMut() -> F) -> Result<T, CallError>
    where
        E: Into<AttemptError>,
        F: Future<Output = Result<T, E>>,
    {
        let queue = &self.queues[call.service as usize];
        let mut attempts = Attempts::default();
        let began = Instant::now();
        loop {
            let slot = queue.enter(&self.slots).await.map_err(|fault| attempts.failure(call, String::new(), fault))?;
            let sent = Instant::now();
            let ticket = self.trace_google(call);
            // An SDK's future is large: boxed, it costs nothing while the call is queued.
            let outcome = match timeout(MAX_ATTEMPT, Box::pin(attempt())).await {
                Ok(outcome) => outcome.map_err(Into::into),
                Err(_) => Err(AttemptError::TimedOut),
            };
            self.report(call, ticket, sent, outcome.as_ref().err());
            if outcome.as_ref().err().is_none_or(AttemptError::is_answer) {
                queue.limiter().answered(sent, Instant::now());
                self.slots.answered();
            }
            if matches!(outcome, Err(AttemptError::Throttled(_))) {
                self.note_throttling(call.service.name());
            }
            match outcome {
                Ok(reply) => return Ok(reply),
                Err(attempt_error) => self.retry_or_fail(call, attempt_error, &mut attempts, began, sent)?,
            }
            // The slot is freed only now, so that the next call sees any rate limit that this attempt has set.
            drop(slot);
            sleep(BACKOFF.pause(attempts.retries).unwrap_or_default()).await;
            attempts.retries += 1;
        }
    }

    /// Google's clients have a transport of their own, so a trace gets only their calls, with no body.
    fn trace_google(&self, call: Call<'_>) -> Option<Ticket> {
        let trace = self.settings.trace.as_ref()?;
        let (service, operation) = (call.service.name().to_owned(), call.operation.to_owned());
        let is_google = matches!(call.service, Service::CloudRun | Service::GoogleSecrets);
        is_google.then(|| trace.open(Exchange { service, operation, ..Exchange::default() }))
    }

    fn report(&self, call: Call<'_>, ticket: Option<Ticket>, sent: Instant, error: Option<&AttemptError>) {
        if let Some(log) = &self.settings.log {
            let request = format!("{} {} {}", call.service.name(), call.operation, call.subject);
            let label = error.map_or("ok", AttemptError::label);
            log(&format!("{}: {label} in {} ms", request.trim_end(), sent.elapsed().as_millis()));
        }
        if let Some((trace, ticket)) = self.settings.trace.as_ref().zip(ticket) {
            trace.amend(ticket, |exchange| exchange.error = error.map(AttemptError::in_full));
        }
    }

    /// Every page of a listing. A page may be empty, so only the lack of a token ends it.
    pub async fn pages<T, E, F>(
        &self,
        call: Call<'_>,
        page: impl Fn(Option<String>) -> F,
        next_token: impl Fn(&T) -> Option<&str>,
    ) -> Result<Vec<T>, CallError>
    where
        E: Into<AttemptError>,
        F: Future<Output = Result<T, E>>,
    {
        let (mut pages, mut token, mut seen) = (Vec::new(), None, HashSet::new());
        loop {
            let reply = self.call(call, || page(token.clone())).await?;
            token = next_token(&reply).filter(|token| !token.is_empty()).map(str::to_owned);
            pages.push(reply);
            let Some(token) = &token else { return Ok(pages) };
            if !seen.insert(token.clone()) {
                let message = format!("{} gave the same page of {} twice", call.service.name(), call.operation);
                return Err(ProviderError::new(ErrorKind::Refused, message).into());
            }
        }
    }

    /// `Ok` means retry. An error that every call to the service would meet also trips the service's circuit breaker.
    fn retry_or_fail(
        &self,
        call: Call<'_>,
        attempt_error: AttemptError,
        attempts: &mut Attempts,
        began: Instant,
        sent: Instant,
    ) -> Result<(), CallError> {
        let (service, now) = (call.service, Instant::now());
        let mut limiter = self.queues[service as usize].limiter();
        let connection_fault = |kind, what: String| {
            ProviderError::new(kind, format!("{} {what}", service.name())).advise(service.connection_advice())
        };
        // A timeout counts against the whole service only if no other call has been answered meanwhile.
        let is_service_silent = limiter.last_answer().is_none_or(|answer| answer < began);
        attempts.without_code += u32::from(matches!(attempt_error, AttemptError::NoErrorCode { .. }));
        let attempt_error = match attempt_error {
            AttemptError::NoErrorCode { status: 429, message } => AttemptError::Throttled(message),
            other => other,
        };
        let limit = |usual| if call.is_repeatable { usual } else { 1 };
        let (code, fault, affects_all_calls) = match attempt_error {
            // Only sending a write again, under its token, tells whether it was carried out.
            AttemptError::NoErrorCode { status, .. }
                if (call.writes || status == 408) && attempts.without_code < limit(MAX_SERVER_FAULTS) =>
            {
                return Ok(());
            }
            AttemptError::NoErrorCode { message, .. } => {
                (String::new(), ProviderError::new(ErrorKind::Refused, message), false)
            }
            AttemptError::Lost(_) if count_below(&mut attempts.lost, limit(MAX_LOST)) => return Ok(()),
            AttemptError::TimedOut if count_below(&mut attempts.timeouts, limit(MAX_TIMEOUTS)) => return Ok(()),
            AttemptError::Server { .. } if count_below(&mut attempts.server_faults, limit(MAX_SERVER_FAULTS)) => {
                return Ok(());
            }
            AttemptError::Lost(cause) => {
                (String::new(), connection_fault(ErrorKind::Unanswered, format!("did not answer: {cause}")), false)
            }
            AttemptError::TimedOut => (
                String::new(),
                connection_fault(ErrorKind::Unanswered, "did not answer in time".to_owned()),
                is_service_silent,
            ),
            AttemptError::Server { code, message } => (code, ProviderError::new(ErrorKind::Transient, message), false),
            AttemptError::Setup(fault) => (String::new(), fault, true),
            AttemptError::Unreachable(cause) => {
                let limit = if limiter.last_answer().is_some() { RECONNECT_WINDOW } else { FIRST_CONNECT_WINDOW };
                if now - *attempts.unreachable_since.get_or_insert(now) < limit {
                    return Ok(());
                }
                (String::new(), connection_fault(ErrorKind::Setup, format!("cannot be reached: {cause}")), true)
            }
            AttemptError::Throttled(message) => {
                let is_persistent = limiter.throttled(sent, now) > MAX_THROTTLING;
                if !is_persistent && count_below(&mut attempts.throttles, MAX_THROTTLES) {
                    return Ok(());
                }
                let fault =
                    ProviderError::new(ErrorKind::Transient, format!("{} keeps throttling: {message}", service.name()));
                (String::new(), fault.advise("Try again later, or ask for a higher quota."), is_persistent)
            }
            AttemptError::Refused { kind, code, message } => {
                let advice = (kind == ErrorKind::Denied).then(|| service.permission_advice().to_owned());
                (code, ProviderError { advice, ..ProviderError::new(kind, message) }, false)
            }
        };
        if affects_all_calls {
            // The calls that the breaker rejects have sent nothing, so they must not be reported as unanswered.
            let kind = if fault.kind == ErrorKind::Unanswered { ErrorKind::Setup } else { fault.kind };
            limiter.trip_breaker(ProviderError { kind, ..fault.clone() }, now);
        }
        Err(attempts.failure(call, code, fault))
    }
}
