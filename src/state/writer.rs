//! Group commit: batches that arrive during one write share the next.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::format::{self, Stored};
use super::medium::{Hold, release_after};
use super::{Edit, Journal, State, StateError, guard};

pub struct Writer(Arc<Shared>);

struct Shared {
    hold: Box<dyn Hold>,
    /// Holds only what is durable.
    state: Mutex<State>,
    /// Whenever it is not empty, a task is on its way to flush it.
    queue: Mutex<Vec<Waiting>>,
    /// Held across every write.
    phase: tokio::sync::Mutex<Phase>,
}

struct Waiting {
    edits: Vec<Edit>,
    json: String,
    reply: oneshot::Sender<Result<(), StateError>>,
}

enum Phase {
    Untouched {
        has_journal: bool,
    },
    Written,
    /// The journal may end in a torn line, so nothing may follow it.
    Failed(StateError),
    Closed,
}

fn closed() -> StateError {
    StateError::new("the state cannot be written, because its lock has been released")
}

impl Writer {
    pub fn new(stored: Stored, hold: Box<dyn Hold>) -> Self {
        let phase = Phase::Untouched { has_journal: stored.has_journal }.into();
        Self(Arc::new(Shared { hold, state: stored.state.into(), queue: Mutex::default(), phase }))
    }
}

impl Shared {
    fn snapshot(&self) -> Result<Vec<u8>, StateError> {
        format::snapshot(&guard(&self.state), None)
    }

    async fn flush(&self, phase: &mut Phase) {
        let group = std::mem::take(&mut *guard(&self.queue));
        if group.is_empty() {
            return;
        }
        let outcome = self.write(phase, &group).await;
        match &outcome {
            Ok(()) => {
                let mut state = guard(&self.state);
                group.iter().for_each(|waiting| state.apply(&waiting.edits));
                *phase = Phase::Written;
            }
            Err(_) if matches!(phase, Phase::Closed) => {}
            Err(error) => *phase = Phase::Failed(error.clone()),
        }
        for waiting in group {
            // The caller may have stopped waiting.
            let _ = waiting.reply.send(outcome.clone());
        }
    }

    async fn write(&self, phase: &Phase, group: &[Waiting]) -> Result<(), StateError> {
        match phase {
            Phase::Failed(error) => return Err(error.clone()),
            Phase::Closed => return Err(closed()),
            // Folding a crashed run's journal drops its torn line without changing bytes under a reader.
            Phase::Untouched { has_journal: true } => self.hold.replace(self.snapshot()?).await?,
            Phase::Untouched { has_journal: false } | Phase::Written => {}
        }
        let batches: Vec<&str> = group.iter().map(|waiting| waiting.json.as_str()).collect();
        let serial = guard(&self.state).serial;
        self.hold.append(format::line(serial, &batches)).await
    }
}

#[async_trait]
impl Journal for Writer {
    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError> {
        if edits.is_empty() {
            return Ok(());
        }
        let (reply, outcome) = oneshot::channel();
        let waiting = Waiting { json: format::batch(&edits)?, edits, reply };
        let is_first = {
            let mut queue = guard(&self.0.queue);
            queue.push(waiting);
            queue.len() == 1
        };
        if is_first {
            // A task of its own, so that cancelling this caller cannot cut short a write that others wait for.
            let shared = Arc::clone(&self.0);
            tokio::spawn(async move { shared.flush(&mut *shared.phase.lock().await).await });
        }
        outcome.await.unwrap_or_else(|_| Err(closed()))
    }

    #[cfg(test)]
    fn state(&self) -> State {
        guard(&self.0.state).clone()
    }

    async fn backup(&self) -> Result<String, StateError> {
        let phase = self.0.phase.lock().await;
        match *phase {
            Phase::Closed => Err(closed()),
            _ => self.0.hold.backup(self.0.snapshot()?).await,
        }
    }

    async fn close(&self) -> Result<(), StateError> {
        let mut phase = self.0.phase.lock().await;
        self.0.flush(&mut phase).await;
        let folded = match std::mem::replace(&mut *phase, Phase::Closed) {
            Phase::Closed => return Ok(()),
            Phase::Untouched { .. } => Ok(()),
            Phase::Failed(error) => Err(error),
            Phase::Written => async { self.0.hold.replace(self.0.snapshot()?).await }.await,
        };
        release_after(folded, &*self.0.hold).await
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.0.hold.abandon();
    }
}
