//! Asking a provider, and waiting for its answer.

use std::time::{Duration, Instant};

use super::kept::refer_to;
use super::pending::{Pending, secrets_object};
use crate::address::Address;
use crate::backoff::Backoff;
use crate::operation::runner::{GRACE, MAX_FAILED_POLLS};
use crate::operation::{OperationError, OperationRunner};
use crate::provider::custom::{Answer, Request};
use crate::provider::{ErrorKind, ProviderError};
use crate::record::{Intent, Invocation, Operation, Requester, Stage};
use crate::runtime::{in_full, now};
use crate::spec::Policy;
use crate::state::StateError;

const BETWEEN_LOOKS: Backoff =
    Backoff::Exponential { first: Duration::from_millis(100), longest: Duration::from_secs(2) };
/// A wait is explained once it has lasted this long.
const QUIET_WAIT: Duration = Duration::from_secs(15);

impl OperationRunner<'_> {
    /// Journals a request and sends it. After an error, the journal holds it only if the provider may have it.
    pub async fn ask_provider(
        &self,
        name: &Address,
        mut intent: Intent,
        requester: Requester,
        replace_policy: Policy,
    ) -> Result<(), OperationError> {
        let client_token = uuid::Uuid::new_v4().to_string();
        let (object, mut secrets) = (secrets_object(&requester, &client_token, "request"), None);
        if let Some(desired) = intent.desired_mut().filter(|desired| desired.is_sensitive()) {
            // An ignored secret comes from the record.
            if desired.expose().is_err() {
                *desired = self.fetch_kept(&self.state.entry(name)).await?.fill(desired.clone())?;
            }
            secrets = refer_to(&object, desired);
            self.refresh.vault.stamp(desired);
        }
        // A kill before the secrets are stored leaves nothing to ask again, and at most their object to delete.
        let stage = if secrets.is_some() { Stage::CleanUp(vec![object.clone()]) } else { Stage::Asked };
        let invocation = Some(Box::new(Invocation { requester, replace_policy, stage }));
        let operation = Operation { client_token, request: None, started: now(), intent, invocation };
        self.state.change(name, |entry| entry.operation = Some(operation)).await?;
        let send = async {
            if let Some(secrets) = &secrets {
                let stored = self.refresh.context.assets.keep_secrets(&object, secrets).await;
                stored.map_err(|fault| OperationError::from(fault).never_retried())?;
                self.enter_stage(name, Stage::Asked).await?;
            }
            self.invoke(name).await
        };
        let refusal = match send.await {
            Ok(Ok(())) => return Ok(self.note_delivery(name).await?),
            Ok(Err(fault)) if fault.kind == ErrorKind::Unanswered => {
                return Err(OperationError::unfinished(in_full(&fault)));
            }
            Ok(Err(fault)) => fault.into(),
            Err(error) => error,
        };
        self.close_request(name, None, |_| None).await?;
        Err(refusal)
    }

    /// Sends the journalled request. The outer error says that it could not be put together.
    pub(super) async fn invoke(&self, name: &Address) -> Result<Result<(), ProviderError>, OperationError> {
        let (pending, context) = (Pending::of(self.state.entry(name))?, self.refresh.context);
        let kept = self.fetch_kept(&pending.entry).await?;
        let rehearsed = self.refresh.stack.as_ref().filter(|_| context.session.is_sandbox());
        let placeholders = rehearsed.and_then(|stack| Some(stack.placeholders(stack.resources.get(name)?).masked()));
        Ok(context.provider.invoke(&Request { placeholders, ..pending.request(&kept)? }).await)
    }

    /// Notes that the service has taken the request, and that its time runs from now.
    pub(super) async fn note_delivery(&self, name: &Address) -> Result<(), StateError> {
        let note = |it: &mut Operation| (it.request, it.started) = (Some(it.client_token.clone()), now());
        self.state.change(name, |entry| entry.operation.iter_mut().for_each(note)).await
    }

    pub(super) async fn enter_stage(&self, name: &Address, stage: Stage) -> Result<(), StateError> {
        let entered = self.state.change(name, |entry| {
            if let Some(invocation) = entry.operation.as_mut().and_then(|operation| operation.invocation.as_mut()) {
                invocation.stage = stage;
            }
        });
        entered.await
    }

    /// Waits for the answer to a request that was just sent, and records it.
    pub async fn follow_provider(&self, name: &Address) -> Result<(), OperationError> {
        let pending = Pending::of(self.state.entry(name))?;
        if let Some(answer) = self.wait_for_answer(name, &pending, pending.timeout()).await? {
            return self.conclude_custom(name, &pending, answer).await;
        }
        self.enter_stage(name, Stage::TimedOut).await?;
        Err(OperationError::new(
            format!("its provider did not answer within {} s", pending.timeout().as_secs()),
            "See the provider's log: it must reach S3, and answer before this run's credentials expire. ServiceTimeout \
             sets the wait. The next apply takes a late answer if there is one, and otherwise counts the request as failed.",
        ))
    }

    /// Looks at least once. An `Err` leaves the request in the journal.
    pub(super) async fn wait_for_answer(
        &self,
        name: &Address,
        pending: &Pending,
        limit: Duration,
    ) -> Result<Option<Answer>, OperationError> {
        let context = self.refresh.context;
        let wait = async {
            let (began, mut paused, mut failed_looks, mut is_quiet) = (Instant::now(), Duration::ZERO, 0, true);
            for pause in BETWEEN_LOOKS.pauses() {
                let waited = began.elapsed().max(paused);
                match context.provider.answer(&pending.envelope).await {
                    Ok(None) if waited < limit => failed_looks = 0,
                    Ok(answer) => return Ok(answer),
                    Err(_) if failed_looks < MAX_FAILED_POLLS => failed_looks += 1,
                    Err(fault) => {
                        let message = format!("could not look for its provider's answer: {}", in_full(&fault));
                        return Err(OperationError::unfinished(message));
                    }
                }
                if waited >= QUIET_WAIT && std::mem::take(&mut is_quiet) {
                    self.notice(name, &format!("waiting up to {} s for its provider's answer", limit.as_secs()));
                }
                paused += pause;
                context.pause(pause).await;
            }
            Ok(None)
        };
        let out_of_grace = async {
            context.stop.requested().await;
            context.pause(GRACE).await;
        };
        tokio::select! {
            biased;
            answer = wait => answer,
            () = out_of_grace => Err(OperationError::unfinished("interrupted while its provider was at work")),
        }
    }
}
