//! Settling the requests to providers that the journal holds after a kill: look first, and only then ask again.

use std::time::Duration;

use futures::future::join_all;

use super::pending::Pending;
use crate::address::Address;
use crate::operation::{OperationError, OperationRunner};
use crate::provider::ErrorKind;
use crate::provider::custom::Answer;
use crate::record::Stage;
use crate::runtime::{RunError, in_full, now};

/// How long a request that may never have been sent is given to be answered.
const IF_UNDELIVERED: Duration = Duration::from_secs(3);

impl OperationRunner<'_> {
    pub(in crate::operation) async fn recover_custom(&self, names: &[&Address]) -> Result<(), RunError> {
        let looks = join_all(names.iter().map(|name| self.look_for_answer(name))).await;
        let silent: Vec<&Address> =
            names.iter().zip(looks).filter(|(_, is_silent)| *is_silent).map(|it| *it.0).collect();
        if silent.is_empty() || !self.state.is_durable() || self.state.is_broken() {
            return Ok(());
        }
        let listed = silent.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
        let question =
            format!("An earlier run got no answer from the provider of {listed}. Ask again, under the same RequestId?");
        self.refresh.context.confirm(question).await?;
        join_all(silent.iter().map(async |name| self.report_settled(name, self.ask_again(name).await))).await;
        Ok(())
    }

    /// Settles a request whose answer is there, or comes in its time. Returns whether it must be sent again instead.
    async fn look_for_answer(&self, name: &Address) -> bool {
        let look = async {
            let pending = Pending::of(self.state.entry(name))?;
            if let Stage::CleanUp(_) = pending.invocation.stage {
                self.clean_up(name).await?;
                return Ok(false);
            }
            self.notice(name, "settling a request that an earlier run left unfinished");
            self.fetch_kept(&pending.entry).await?;
            let answer = match self.wait_for_answer(name, &pending, Duration::ZERO).await? {
                Some(answer) => answer,
                None if pending.invocation.stage == Stage::TimedOut => Answer::failed("its provider never answered"),
                None => match self.wait_out_first_request(name, &pending).await? {
                    Some(answer) => answer,
                    None => return Ok(true),
                },
            };
            self.report_settled(name, self.conclude_custom(name, &pending, answer).await);
            Ok::<_, OperationError>(false)
        };
        look.await.unwrap_or_else(|error| {
            self.report_settled(name, Err(error));
            false
        })
    }

    /// A provider may still be at work, and few can bear to be asked twice at once.
    async fn wait_out_first_request(
        &self,
        name: &Address,
        pending: &Pending,
    ) -> Result<Option<Answer>, OperationError> {
        let is_delivered = pending.operation.request.is_some();
        let age = Duration::from_secs(now().saturating_sub(pending.operation.started));
        let left = if is_delivered { pending.timeout() } else { IF_UNDELIVERED }.saturating_sub(age);
        if !self.waits || left.is_zero() {
            return Ok(None);
        }
        if is_delivered {
            let text = format!(
                "its provider has {} s left to answer. If it never will, interrupt this run and let go of the resource: \
                 cloudrec state rm {name}{}",
                left.as_secs(),
                self.stack_flags()
            );
            self.notice(name, &text);
        }
        self.wait_for_answer(name, pending, left).await
    }

    async fn ask_again(&self, name: &Address) -> Result<(), OperationError> {
        match self.invoke(name).await? {
            Ok(()) => self.note_delivery(name).await?,
            // The provider is gone or will not have it, which says nothing about the first request.
            Err(fault) if fault.kind == ErrorKind::Refused && !fault.is_final => {
                let answer = Answer::failed(format!("its provider never answered, and now {}", fault.message));
                return self.conclude_custom(name, &Pending::of(self.state.entry(name))?, answer).await;
            }
            Err(fault) => return Err(OperationError::unfinished(in_full(&fault))),
        }
        self.follow_provider(name).await
    }
}
