//! One call to a service: its attempts, and when to stop making them.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::{Fault, FaultKind, Session, Setback};
use crate::backoff::Backoff;

const BACKOFF: Backoff = Backoff::Exponential { first: Duration::from_millis(50), longest: Duration::from_secs(5) };
/// Ends an attempt that stalls where the client's own timeouts do not apply, such as halfway through a body.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(120);
const MOST_LOST: u32 = 6;
const MOST_SILENCES: u32 = 2;
const MOST_SERVER_FAULTS: u32 = 5;
const MOST_THROTTLES: u32 = 20;
/// How long a service may throttle every request before its whole queue fails.
const LONGEST_THROTTLING: Duration = Duration::from_secs(60);
/// How long to retry connecting to an endpoint that has never answered, and so is probably wrong.
const FIRST_CONNECT_WINDOW: Duration = Duration::from_secs(1);
/// How long to retry connecting to an endpoint that has answered before, and so is probably back soon.
const RECONNECT_WINDOW: Duration = Duration::from_secs(10);

/// Each service has its own quota, and so its own queue and rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    CloudControl,
    CloudFormation,
    Ec2,
    Pipes,
    Rds,
    Scheduler,
    SecretsManager,
    Ssm,
    Sts,
    CloudRun,
    GoogleSecrets,
}

impl Service {
    pub(super) const COUNT: usize = Self::GoogleSecrets as usize + 1;

    fn name(self) -> &'static str {
        match self {
            Self::CloudControl => "Cloud Control",
            Self::CloudFormation => "CloudFormation",
            Self::Ec2 => "EC2",
            Self::Pipes => "EventBridge Pipes",
            Self::Rds => "RDS",
            Self::Scheduler => "EventBridge Scheduler",
            Self::SecretsManager => "Secrets Manager",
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
    /// The resource type, for the trace.
    subject: &'a str,
    writes: bool,
}

impl<'a> Call<'a> {
    pub fn read(service: Service, operation: &'static str, subject: &'a str) -> Self {
        Self { service, operation, subject, writes: false }
    }

    /// A write is sent again when its reply is lost, so it must be safe to repeat.
    pub fn write(service: Service, operation: &'static str, subject: &'a str) -> Self {
        Self { service, operation, subject, writes: true }
    }
}

/// A call that did not succeed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The name of the service's error. Empty where it gave none.
    pub code: String,
    /// The error of the last attempt.
    pub fault: Fault,
    /// Whether it was a write of which some attempt may have taken effect.
    pub in_doubt: bool,
}

impl Failure {
    pub fn is(&self, code: &str) -> bool {
        self.code == code
    }

    /// The fault, with the kind that the caller knows this service's error code to mean.
    pub fn into_fault(mut self, kind: FaultKind) -> Fault {
        self.fault.kind = kind;
        self.into()
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { code: String::new(), fault, in_doubt: false }
    }
}

/// A refusal of a later attempt says nothing about an earlier one whose reply was lost.
impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self { kind: if failure.in_doubt { FaultKind::Unanswered } else { failure.fault.kind }, ..failure.fault }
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
    fn failure(&self, call: Call<'_>, code: String, fault: Fault) -> Failure {
        Failure {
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
    pub async fn call<T, E, F>(&self, call: Call<'_>, mut attempt: impl FnMut() -> F) -> Result<T, Failure>
    where
        E: Into<Setback>,
        F: Future<Output = Result<T, E>>,
    {
        let queue = &self.queues[call.service as usize];
        let mut attempts = Attempts::default();
        let began = Instant::now();
        loop {
            let slot = queue.enter(&self.slots).await.map_err(|fault| attempts.failure(call, String::new(), fault))?;
            let sent = Instant::now();
            // An SDK's future is large: boxed, it costs nothing while the call is queued.
            let outcome = match timeout(LONGEST_ATTEMPT, Box::pin(attempt())).await {
                Ok(outcome) => outcome.map_err(Into::into),
                Err(_) => Err(Setback::TimedOut),
            };
            if let Some(trace) = &self.settings.trace {
                let label = outcome.as_ref().map_or_else(Setback::label, |_| "ok");
                let request = format!("{} {} {}", call.service.name(), call.operation, call.subject);
                trace(&format!("{}: {label} in {} ms", request.trim_end(), sent.elapsed().as_millis()));
            }
            if outcome.as_ref().err().is_none_or(Setback::is_answer) {
                queue.limiter().answered(sent, Instant::now());
                self.slots.answered();
            }
            if matches!(outcome, Err(Setback::Throttled(_))) {
                self.note_throttling(call.service.name());
            }
            match outcome {
                Ok(reply) => return Ok(reply),
                Err(setback) => self.retry_or_fail(call, setback, &mut attempts, began, sent)?,
            }
            // The slot is freed only now, so that the next call sees any rate limit that this attempt has set.
            drop(slot);
            sleep(BACKOFF.pause(attempts.retries).unwrap_or_default()).await;
            attempts.retries += 1;
        }
    }

    /// Every page of a listing. A page may be empty, so only the lack of a token ends it.
    pub async fn pages<T, E, F>(
        &self,
        call: Call<'_>,
        page: impl Fn(Option<String>) -> F,
        next_token: impl Fn(&T) -> Option<&str>,
    ) -> Result<Vec<T>, Failure>
    where
        E: Into<Setback>,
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
                return Err(Fault::new(FaultKind::Refused, message).into());
            }
        }
    }

    /// `Ok` means retry. An error that every call to the service would meet also trips the service's circuit breaker.
    fn retry_or_fail(
        &self,
        call: Call<'_>,
        setback: Setback,
        attempts: &mut Attempts,
        began: Instant,
        sent: Instant,
    ) -> Result<(), Failure> {
        let (service, now) = (call.service, Instant::now());
        let mut limiter = self.queues[service as usize].limiter();
        let connection_fault = |kind, what: String| {
            Fault::new(kind, format!("{} {what}", service.name())).advise(service.connection_advice())
        };
        // A timeout counts against the whole service only if no other call has been answered meanwhile.
        let is_service_silent = limiter.last_answer().is_none_or(|answer| answer < began);
        attempts.without_code += u32::from(matches!(setback, Setback::NoErrorCode { .. }));
        let setback = match setback {
            Setback::NoErrorCode { status: 429, message } => Setback::Throttled(message),
            other => other,
        };
        let (code, fault, affects_all_calls) = match setback {
            // Only sending a write again, under its token, tells whether it was carried out.
            Setback::NoErrorCode { status, .. }
                if (call.writes || status == 408) && attempts.without_code < MOST_SERVER_FAULTS =>
            {
                return Ok(());
            }
            Setback::NoErrorCode { message, .. } => (String::new(), Fault::new(FaultKind::Refused, message), false),
            Setback::Lost(_) if count_below(&mut attempts.lost, MOST_LOST) => return Ok(()),
            Setback::TimedOut if count_below(&mut attempts.timeouts, MOST_SILENCES) => return Ok(()),
            Setback::Server { .. } if count_below(&mut attempts.server_faults, MOST_SERVER_FAULTS) => return Ok(()),
            Setback::Lost(cause) => {
                (String::new(), connection_fault(FaultKind::Unanswered, format!("did not answer: {cause}")), false)
            }
            Setback::TimedOut => (
                String::new(),
                connection_fault(FaultKind::Unanswered, "did not answer in time".to_owned()),
                is_service_silent,
            ),
            Setback::Server { code, message } => (code, Fault::new(FaultKind::Transient, message), false),
            Setback::Setup(fault) => (String::new(), fault, true),
            Setback::Unreachable(cause) => {
                let limit = if limiter.last_answer().is_some() { RECONNECT_WINDOW } else { FIRST_CONNECT_WINDOW };
                if now - *attempts.unreachable_since.get_or_insert(now) < limit {
                    return Ok(());
                }
                (String::new(), connection_fault(FaultKind::Setup, format!("cannot be reached: {cause}")), true)
            }
            Setback::Throttled(message) => {
                let is_persistent = limiter.throttled(sent, now) > LONGEST_THROTTLING;
                if !is_persistent && count_below(&mut attempts.throttles, MOST_THROTTLES) {
                    return Ok(());
                }
                let fault = Fault::new(FaultKind::Transient, format!("{} keeps throttling: {message}", service.name()));
                (String::new(), fault.advise("Try again later, or ask for a higher quota."), is_persistent)
            }
            Setback::Refused { kind, code, message } => {
                let advice = (kind == FaultKind::Denied).then(|| service.permission_advice().to_owned());
                (code, Fault { advice, ..Fault::new(kind, message) }, false)
            }
        };
        if affects_all_calls {
            // The calls that the breaker rejects have sent nothing, so they must not be reported as unanswered.
            let kind = if fault.kind == FaultKind::Unanswered { FaultKind::Setup } else { fault.kind };
            limiter.trip_breaker(Fault { kind, ..fault.clone() }, now);
        }
        Err(attempts.failure(call, code, fault))
    }
}
