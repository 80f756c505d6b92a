//! One request, from its intent to its end. Apply and recovery share this, so a kill changes only who waits.

use std::time::{Duration, Instant};

use super::OperationError;
use crate::address::Address;
use crate::backoff::Backoff;
use crate::path::Path;
use crate::plan::{Contributions, Differ, Read};
use crate::provider::{ErrorKind, Progress, ProviderError, Status};
use crate::record::{Intent, Operation, Record};
use crate::refresh::Refresh;
use crate::runtime::{Event, StateHandle, advised, in_full, now};
use crate::schema::{Handler, Schema};
use crate::spec::Problem;
use crate::state::StateError;
use crate::value::Identifier;

/// How long a request in flight is still followed after an interrupt, before it is left to the next run.
pub(super) const GRACE: Duration = Duration::from_secs(5);
pub(super) const MAX_FAILED_POLLS: u32 = 3;

#[derive(Clone, Copy)]
pub struct OperationRunner<'a> {
    pub refresh: &'a Refresh<'a>,
    pub state: &'a StateHandle,
    pub contributions: &'a Contributions,
    /// Whether to follow a request to its end, or only to ask once how it stands.
    pub waits: bool,
}

pub enum RequestOutcome {
    Succeeded(Option<Identifier>),
    Failed(ProviderError, Option<Identifier>),
    /// The service turned the request down on the spot, so nothing has changed.
    Refused(ProviderError),
    /// There is no asking how it went: only a look can tell.
    Untraceable,
}

impl<'a> OperationRunner<'a> {
    pub fn differ(&self) -> Differ<'a> {
        self.refresh.differ(self.contributions)
    }

    /// No pauses for a runner that only asks how things stand.
    pub(super) fn backoff(&self, backoff: Backoff) -> Backoff {
        if self.waits { backoff } else { Backoff::NONE }
    }

    /// What a suggested command needs in order to reach this stack.
    pub fn stack_flags(&self) -> &str {
        &self.refresh.source.provenance.flags
    }

    pub fn notice(&self, name: &str, text: &str) {
        if self.state.is_durable() {
            self.refresh.context.console.event(Event::Notice { name, text: &self.refresh.vault.mask(text) });
        }
    }

    pub fn problem(&self, name: &Address, error: OperationError) -> Problem {
        let mask = |text: String| self.refresh.vault.mask(&text);
        let place = self.refresh.stack.as_ref().and_then(|stack| stack.place(name, &Path::root()));
        let shown = place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        let mut problem = advised(mask(format!("{name}{shown}: {}", error.message)), error.advice.map(mask));
        problem.place = place;
        problem
    }

    /// Makes the intent and a new client token durable, and returns the token.
    pub async fn journal_intent(&self, name: &Address, intent: Intent) -> Result<String, StateError> {
        let client_token = uuid::Uuid::new_v4().to_string();
        let operation =
            Operation { client_token: client_token.clone(), request: None, started: now(), intent, invocation: None };
        self.state.change(name, |entry| entry.operation = Some(operation)).await?;
        Ok(client_token)
    }

    pub async fn close(&self, name: &Address) -> Result<(), StateError> {
        self.state.change(name, |entry| entry.operation = None).await
    }

    pub async fn read(&self, record: &Record) -> Read {
        self.refresh.context.read(record).await.unwrap_or_else(|fault| Read::Failed(in_full(&fault)))
    }

    /// Reads again after each pause, for as long as `may_lag` holds of the answer.
    pub async fn read_while(&self, record: &Record, backoff: Backoff, may_lag: impl Fn(&Read) -> bool) -> Read {
        let mut read = self.read(record).await;
        for pause in backoff.pauses() {
            if !may_lag(&read) {
                break;
            }
            self.refresh.context.pause(pause).await;
            read = self.read(record).await;
        }
        read
    }

    async fn note(&self, name: &Address, progress: &Progress) -> Result<(), StateError> {
        if !matches!(progress.status, Status::Running { .. }) {
            return Ok(());
        }
        let noted = self.state.change(name, |entry| {
            let Some(operation) = &mut entry.operation else { return };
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
        name: &Address,
        schema: &Schema,
        handler: Handler,
        answer: Result<Progress, ProviderError>,
    ) -> Result<RequestOutcome, OperationError> {
        match answer {
            Ok(progress) => self.wait(name, schema, handler, progress).await,
            Err(fault) if fault.kind == ErrorKind::Unanswered => Err(OperationError::unfinished(in_full(&fault))),
            Err(fault) => Ok(RequestOutcome::Refused(fault)),
        }
    }

    /// Polls to the end. An `Err` leaves the operation in the journal.
    pub async fn wait(
        &self,
        name: &Address,
        schema: &Schema,
        handler: Handler,
        mut progress: Progress,
    ) -> Result<RequestOutcome, OperationError> {
        let context = self.refresh.context;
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
                Status::Failed(fault) => return Ok(RequestOutcome::Failed(fault, progress.identifier)),
                Status::Succeeded => {
                    context.poller.finished(&schema.type_name, handler, began.elapsed());
                    return Ok(RequestOutcome::Succeeded(progress.identifier));
                }
            };
            let Some(request) = progress.request.clone() else { return Ok(RequestOutcome::Untraceable) };
            if (!self.waits && polls > 0) || began.elapsed() > schema.timeout(handler) {
                return Err(OperationError::unfinished(format!(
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
                () = &mut out_of_grace => return Err(OperationError::unfinished(format!("interrupted while the {} was running", handler.name()))),
            };
            polls += 1;
            match answer {
                Ok(next) => {
                    (progress, failed_polls) = (Progress { request: next.request.or(Some(request)), ..next }, 0)
                }
                Err(fault) if fault.kind == ErrorKind::NotFound => return Ok(RequestOutcome::Untraceable),
                Err(_) if failed_polls < MAX_FAILED_POLLS => failed_polls += 1,
                Err(fault) => {
                    return Err(OperationError::unfinished(format!(
                        "could not ask how the {} stands: {}",
                        handler.name(),
                        in_full(&fault)
                    )));
                }
            }
        }
    }

    pub async fn forget(&self, name: &Address, identifier: &Identifier) -> Result<(), StateError> {
        let forgotten = self.state.change(name, |entry| {
            entry.operation = None;
            // Resources of two types can share an identifier, and then the retired one is meant.
            match entry.deposed.iter().position(|record| record.identifier == *identifier) {
                Some(index) => drop(entry.deposed.remove(index)),
                None => drop(entry.current.take_if(|record| record.identifier == *identifier)),
            }
        });
        forgotten.await
    }
}
