//! One call to a service: its attempts, and the verdict on them.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::{Fault, FaultKind, Session, Setback};

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_secs(5);
/// An end to an attempt that stalls where the client's own timeouts do not look, such as halfway through a body.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(120);
const MOST_LOST: u32 = 6;
const MOST_SILENCES: u32 = 2;
const MOST_SERVER_FAULTS: u32 = 5;
const MOST_THROTTLES: u32 = 20;
const LONGEST_CHOKE: Duration = Duration::from_secs(60);
/// An endpoint that has never answered is probably wrong. One that has is probably back soon.
const FIRST_CONTACT: Duration = Duration::from_secs(1);
const OUTAGE: Duration = Duration::from_secs(10);

/// Each has a quota, and so a pace, of its own.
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
    pub fn patience(self) -> Duration {
        Duration::from_secs(match self {
            Self::CloudControl => 65,
            Self::Sts | Self::GoogleSecrets => 5,
            _ => 20,
        })
    }

    fn where_to_look(self) -> &'static str {
        match self {
            Self::CloudRun => "Check the network, any proxy, and CLOUDSDK_API_ENDPOINT_OVERRIDES_RUN.",
            Self::GoogleSecrets => "Check the network, any proxy, and CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER.",
            _ => "Check the network, any proxy, the region's name, and AWS_ENDPOINT_URL.",
        }
    }

    /// What to do about being denied.
    pub fn how_to_allow(self) -> &'static str {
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
    operation: &'static str,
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
    /// What became of the last attempt.
    pub fault: Fault,
    /// Whether it was a write of which some attempt may have taken effect.
    pub in_doubt: bool,
}

impl Failure {
    pub fn is(&self, code: &str) -> bool {
        self.code == code
    }

    /// The fault, for a caller that knows what this service means by its error.
    pub fn meaning(mut self, kind: FaultKind) -> Fault {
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
    failed: u32,
    lost: u32,
    silences: u32,
    server_faults: u32,
    nameless: u32,
    throttles: u32,
    unreachable_since: Option<Instant>,
}

impl Attempts {
    fn failure(&self, call: Call<'_>, code: String, fault: Fault) -> Failure {
        Failure {
            code,
            fault,
            in_doubt: call.writes && self.lost + self.silences + self.server_faults + self.nameless > 0,
        }
    }

    fn backoff(&mut self) -> Duration {
        let longest = FIRST_BACKOFF.saturating_mul(1 << self.failed.min(16)).min(LONGEST_BACKOFF);
        self.failed += 1;
        longest.mul_f64(0.5 + fastrand::f64() / 2.0)
    }
}

/// Counts one more, and says whether that is still fewer than `most`.
fn within(count: &mut u32, most: u32) -> bool {
    *count += 1;
    *count < most
}

impl Session {
    /// Makes `attempt` in its turn, and again after throttling, a lost reply or a server's fault.
    pub async fn call<T, E, F>(&self, call: Call<'_>, mut attempt: impl FnMut() -> F) -> Result<T, Failure>
    where
        E: Into<Setback>,
        F: Future<Output = Result<T, E>>,
    {
        let lane = &self.lanes[call.service as usize];
        let mut attempts = Attempts::default();
        let began = Instant::now();
        loop {
            let slot = lane.enter(&self.slots).await.map_err(|fault| attempts.failure(call, String::new(), fault))?;
            let sent = Instant::now();
            // An SDK's future is large: boxed, it costs nothing while the call is queued.
            let outcome = match timeout(LONGEST_ATTEMPT, Box::pin(attempt())).await {
                Ok(outcome) => outcome.map_err(Into::into),
                Err(_) => Err(Setback::Silence),
            };
            if let Some(trace) = &self.settings.trace {
                let label = outcome.as_ref().map_or_else(Setback::label, |_| "ok");
                let request = format!("{} {} {}", call.service.name(), call.operation, call.subject);
                trace(&format!("{}: {label} in {} ms", request.trim_end(), sent.elapsed().as_millis()));
            }
            if outcome.as_ref().err().is_none_or(Setback::is_answer) {
                lane.pace().answered(sent, Instant::now());
                self.slots.answered();
            }
            if matches!(outcome, Err(Setback::Throttled(_))) {
                self.note_throttling(call.service.name());
            }
            match outcome {
                Ok(reply) => return Ok(reply),
                Err(setback) => self.weigh(call, setback, &mut attempts, began, sent)?,
            }
            // Only now, so that the next in the queue meets the pace that this attempt has taught.
            drop(slot);
            sleep(attempts.backoff()).await;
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

    /// `Ok` means that another attempt is worth making.
    fn weigh(
        &self,
        call: Call<'_>,
        setback: Setback,
        attempts: &mut Attempts,
        began: Instant,
        sent: Instant,
    ) -> Result<(), Failure> {
        let (service, now) = (call.service, Instant::now());
        let mut pace = self.lanes[service as usize].pace();
        let troubled =
            |kind, what: String| Fault::new(kind, format!("{} {what}", service.name())).advise(service.where_to_look());
        // While other calls get answers, the trouble is this call's alone.
        let all_quiet = pace.last_answer().is_none_or(|answer| answer < began);
        attempts.nameless += u32::from(matches!(setback, Setback::Nameless { .. }));
        let setback = match setback {
            Setback::Nameless { status: 429, message } => Setback::Throttled(message),
            other => other,
        };
        let (code, fault, concerns_all) = match setback {
            // Only sending a write again, under its token, tells whether it was carried out.
            Setback::Nameless { status, .. }
                if (call.writes || status == 408) && attempts.nameless < MOST_SERVER_FAULTS =>
            {
                return Ok(());
            }
            Setback::Nameless { message, .. } => (String::new(), Fault::new(FaultKind::Refused, message), false),
            Setback::Lost(_) if within(&mut attempts.lost, MOST_LOST) => return Ok(()),
            Setback::Silence if within(&mut attempts.silences, MOST_SILENCES) => return Ok(()),
            Setback::Server { .. } if within(&mut attempts.server_faults, MOST_SERVER_FAULTS) => return Ok(()),
            Setback::Lost(cause) => {
                (String::new(), troubled(FaultKind::Unanswered, format!("did not answer: {cause}")), false)
            }
            Setback::Silence => {
                (String::new(), troubled(FaultKind::Unanswered, "did not answer in time".to_owned()), all_quiet)
            }
            Setback::Server { code, message } => (code, Fault::new(FaultKind::Transient, message), false),
            Setback::Setup(fault) => (String::new(), fault, true),
            Setback::Unreachable(cause) => {
                let patience = if pace.last_answer().is_some() { OUTAGE } else { FIRST_CONTACT };
                if now - *attempts.unreachable_since.get_or_insert(now) < patience {
                    return Ok(());
                }
                (String::new(), troubled(FaultKind::Setup, format!("cannot be reached: {cause}")), true)
            }
            Setback::Throttled(message) => {
                let choked = pace.throttled(sent, now) > LONGEST_CHOKE;
                if !choked && within(&mut attempts.throttles, MOST_THROTTLES) {
                    return Ok(());
                }
                let fault = Fault::new(FaultKind::Transient, format!("{} keeps throttling: {message}", service.name()));
                (String::new(), fault.advise("Try again later, or ask for a higher quota."), choked)
            }
            Setback::Refused { kind, code, message } => {
                let advice = (kind == FaultKind::Denied).then(|| service.how_to_allow().to_owned());
                (code, Fault { advice, ..Fault::new(kind, message) }, false)
            }
        };
        if concerns_all {
            // The calls that are turned away have sent nothing, so nothing of theirs is unanswered.
            let kind = if fault.kind == FaultKind::Unanswered { FaultKind::Setup } else { fault.kind };
            pace.close(Fault { kind, ..fault.clone() }, now);
        }
        Err(attempts.failure(call, code, fault))
    }
}
