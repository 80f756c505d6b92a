//! One request, from its intent to its end. Apply and recovery share this, so a kill changes only who waits.

use std::time::{Duration, Instant, SystemTime};

use super::Ledger;
use crate::observe::{Event, Survey, advised, in_full};
use crate::plan::{Assessor, Contributions, Read};
use crate::provider::{Fault, FaultKind, Progress, Status};
use crate::record::{Intent, Operation, Record};
use crate::schema::{Handler, Schema};
use crate::spec::Problem;
use crate::state::StateError;
use crate::value::Identifier;

/// How long a request in flight is still followed after an interrupt, before it is left to the next run.
const GRACE: Duration = Duration::from_secs(5);
const MOST_FAILED_POLLS: u32 = 3;

#[derive(Clone, Copy)]
pub struct Operator<'a> {
    pub survey: &'a Survey<'a>,
    pub ledger: &'a Ledger,
    pub contributions: &'a Contributions,
    /// Whether to follow a request to its end, or only to ask once how it stands.
    pub patient: bool,
}

pub enum Ending {
    Succeeded(Option<Identifier>),
    Failed(Fault, Option<Identifier>),
    /// The service turned the request down on the spot, so nothing has changed.
    Refused(Fault),
    /// There is no asking how it went: only a look can tell.
    Untraceable,
}

/// Why an operation did not succeed.
#[derive(Debug)]
pub struct Trouble {
    pub message: String,
    pub advice: Option<String>,
    /// A new request may succeed, and nothing of the last is left.
    pub retryable: bool,
}

impl Trouble {
    pub fn new(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { message: message.into(), advice: Some(advice.into()), retryable: false }
    }

    pub fn unfinished(message: impl Into<String>) -> Self {
        Self::new(message, "The request is recorded. The next apply finds out how it ended.")
    }
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self { message: fault.message, advice: fault.advice, retryable: fault.kind == FaultKind::Transient }
    }
}

impl From<StateError> for Trouble {
    fn from(error: StateError) -> Self {
        Self { message: error.message, advice: error.advice, retryable: false }
    }
}

impl From<crate::observe::Failure> for Trouble {
    fn from(failure: crate::observe::Failure) -> Self {
        let messages: Vec<_> = failure.0.iter().map(|problem| problem.message.as_str()).collect();
        Self {
            message: messages.join("; "),
            advice: failure.0.iter().find_map(|problem| problem.help.clone()),
            retryable: false,
        }
    }
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

impl<'a> Operator<'a> {
    pub fn assessor(&self) -> Assessor<'a> {
        self.survey.assessor(self.contributions)
    }

    pub fn notice(&self, name: &str, text: &str) {
        if self.ledger.is_durable() {
            self.survey.context.console.event(Event::Notice { name, text: &self.survey.vault.mask(text) });
        }
    }

    pub fn problem(&self, name: &str, trouble: Trouble) -> Problem {
        let mask = |text: String| self.survey.vault.mask(&text);
        let place = self.survey.stack.as_ref().and_then(|stack| stack.place(name, &crate::path::Path::root()));
        let place = place.map(|place| format!(" ({place})")).unwrap_or_default();
        advised(mask(format!("{name}{place}: {}", trouble.message)), trouble.advice.map(mask))
    }

    /// Makes the intent and a new client token durable, and returns the token.
    pub async fn intend(&self, name: &str, intent: Intent) -> Result<String, StateError> {
        let client_token = uuid::Uuid::new_v4().to_string();
        let operation = Operation { client_token: client_token.clone(), request: None, started: now(), intent };
        self.ledger.change(name, |entry| entry.operation = Some(operation)).await?;
        Ok(client_token)
    }

    pub async fn close(&self, name: &str) -> Result<(), StateError> {
        self.ledger.change(name, |entry| entry.operation = None).await
    }

    pub async fn read(&self, record: &Record) -> Read {
        self.survey.context.read(record).await.unwrap_or_else(|fault| Read::Failed(in_full(&fault)))
    }

    async fn note(&self, name: &str, progress: &Progress) -> Result<(), StateError> {
        let running = matches!(progress.status, Status::Running { .. });
        let noted = self.ledger.change(name, |entry| {
            let Some(operation) = entry.operation.as_mut().filter(|_| running) else { return };
            operation.request = progress.request.clone().or(operation.request.take());
            if let Intent::Create(creation) = &mut operation.intent {
                creation.identifier = progress.identifier.clone().or(creation.identifier.take());
            }
        });
        noted.await
    }

    /// Follows the answer to a request that was just sent.
    pub async fn follow(
        &self,
        name: &str,
        schema: &Schema,
        handler: Handler,
        answer: Result<Progress, Fault>,
    ) -> Result<Ending, Trouble> {
        match answer {
            Ok(progress) => self.wait(name, schema, handler, progress).await,
            Err(fault) if fault.kind == FaultKind::Unanswered => Err(Trouble::unfinished(in_full(&fault))),
            Err(fault) => Ok(Ending::Refused(fault)),
        }
    }

    /// Polls to the end. An `Err` leaves the operation in the journal.
    pub async fn wait(
        &self,
        name: &str,
        schema: &Schema,
        handler: Handler,
        mut progress: Progress,
    ) -> Result<Ending, Trouble> {
        let context = self.survey.context;
        let (began, mut polls, mut failed_polls) = (Instant::now(), 0, 0);
        let out_of_grace = async {
            context.stop.requested().await;
            context.pause(GRACE).await;
        };
        let mut out_of_grace = std::pin::pin!(out_of_grace);
        loop {
            self.note(name, &progress).await?;
            let retry_after = match progress.status {
                Status::Running { retry_after } => retry_after,
                Status::Failed(fault) => return Ok(Ending::Failed(fault, progress.identifier)),
                Status::Succeeded => {
                    context.poller.finished(&schema.type_name, handler, began.elapsed());
                    return Ok(Ending::Succeeded(progress.identifier));
                }
            };
            let Some(request) = progress.request.clone() else { return Ok(Ending::Untraceable) };
            if (!self.patient && polls > 0) || began.elapsed() > schema.timeout(handler) {
                return Err(Trouble::unfinished(format!(
                    "the {} is still running after {} s",
                    handler.name(),
                    began.elapsed().as_secs()
                )));
            }
            let poll = async {
                context
                    .pause(context.poller.pause(&schema.type_name, handler, began.elapsed(), polls, retry_after))
                    .await;
                context.provider.poll(schema, &request).await
            };
            let answer = tokio::select! {
                answer = poll => answer,
                () = &mut out_of_grace => return Err(Trouble::unfinished(format!("interrupted while the {} was running", handler.name()))),
            };
            polls += 1;
            match answer {
                Ok(next) => {
                    (progress, failed_polls) = (Progress { request: next.request.or(Some(request)), ..next }, 0)
                }
                Err(fault) if fault.kind == FaultKind::NotFound => return Ok(Ending::Untraceable),
                Err(_) if failed_polls < MOST_FAILED_POLLS => failed_polls += 1,
                Err(fault) => {
                    return Err(Trouble::unfinished(format!(
                        "could not ask how the {} stands: {}",
                        handler.name(),
                        in_full(&fault)
                    )));
                }
            }
        }
    }

    pub async fn conclude_delete(&self, name: &str, identifier: &Identifier, ending: Ending) -> Result<(), Trouble> {
        match ending {
            Ending::Failed(fault, _) | Ending::Refused(fault) if fault.kind != FaultKind::NotFound => {
                self.close(name).await?;
                Err(fault.into())
            }
            // The next plan reads the resource, and so sees whether it is gone.
            Ending::Untraceable => {
                self.close(name).await?;
                Err(Trouble::new("the outcome of the delete is not known", "Run apply again; it looks first."))
            }
            _ => Ok(self.forget(name, identifier).await?),
        }
    }

    pub async fn forget(&self, name: &str, identifier: &Identifier) -> Result<(), StateError> {
        let forgotten = self.ledger.change(name, |entry| {
            entry.operation = None;
            // Resources of two types can share an identifier, and then the retired one is meant.
            match entry.retired.iter().position(|record| record.identifier == *identifier) {
                Some(index) => drop(entry.retired.remove(index)),
                None => drop(entry.current.take_if(|record| record.identifier == *identifier)),
            }
        });
        forgotten.await
    }
}
