//! Group commit: batches that arrive during one write share the next.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::backend::LockGuard;
use super::format::{self, StoredState};
use super::locking::release_after;
use super::{Edit, Journal, State, StateError, lock_mutex};

pub struct JournalWriter(Arc<Shared>);

struct Shared {
    guard: Box<dyn LockGuard>,
    /// The state with every durable batch applied, and no other.
    state: Mutex<State>,
    /// Batches that await a write. While it is not empty, a flush task is pending.
    queue: Mutex<Vec<PendingBatch>>,
    /// Held across every write.
    phase: tokio::sync::Mutex<Phase>,
}

struct PendingBatch {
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

fn closed_error() -> StateError {
    StateError::new("the state cannot be written, because its lock has been released")
}

impl JournalWriter {
    pub fn new(stored: StoredState, guard: Box<dyn LockGuard>) -> Self {
        let phase = Phase::Untouched { has_journal: stored.has_journal }.into();
        Self(Arc::new(Shared { guard, state: stored.state.into(), queue: Mutex::default(), phase }))
    }
}

impl Shared {
    fn snapshot(&self) -> Result<Vec<u8>, StateError> {
        format::snapshot(&lock_mutex(&self.state), None)
    }

    async fn flush(&self, phase: &mut Phase) {
        let group = std::mem::take(&mut *lock_mutex(&self.queue));
        if group.is_empty() {
            return;
        }
        let outcome = self.write(phase, &group).await;
        match &outcome {
            Ok(()) => {
                let mut state = lock_mutex(&self.state);
                group.iter().for_each(|batch| state.apply(&batch.edits));
                *phase = Phase::Written;
            }
            Err(_) if matches!(phase, Phase::Closed) => {}
            Err(error) => *phase = Phase::Failed(error.clone()),
        }
        for batch in group {
            // The caller may have stopped waiting.
            let _ = batch.reply.send(outcome.clone());
        }
    }

    async fn write(&self, phase: &Phase, group: &[PendingBatch]) -> Result<(), StateError> {
        match phase {
            Phase::Failed(error) => return Err(error.clone()),
            Phase::Closed => return Err(closed_error()),
            // Fold a crashed run's journal into the snapshot first. That drops a torn last line without truncating a
            // file that another process may be reading.
            Phase::Untouched { has_journal: true } => self.guard.write_snapshot(self.snapshot()?).await?,
            Phase::Untouched { has_journal: false } | Phase::Written => {}
        }
        let batches: Vec<&str> = group.iter().map(|batch| batch.json.as_str()).collect();
        let serial = lock_mutex(&self.state).serial;
        self.guard.append(format::line(serial, &batches)).await
    }
}

#[async_trait]
impl Journal for JournalWriter {
    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError> {
        if edits.is_empty() {
            return Ok(());
        }
        let (reply, outcome) = oneshot::channel();
        let batch = PendingBatch { json: format::batch(&edits)?, edits, reply };
        let is_first = {
            let mut queue = lock_mutex(&self.0.queue);
            queue.push(batch);
            queue.len() == 1
        };
        if is_first {
            // Flush in a separate task, so that cancelling this caller cannot interrupt a write that others wait for.
            let shared = Arc::clone(&self.0);
            tokio::spawn(async move { shared.flush(&mut *shared.phase.lock().await).await });
        }
        outcome.await.unwrap_or_else(|_| Err(closed_error()))
    }

    #[cfg(test)]
    fn state(&self) -> State {
        lock_mutex(&self.0.state).clone()
    }

    async fn backup(&self) -> Result<String, StateError> {
        let phase = self.0.phase.lock().await;
        match *phase {
            Phase::Closed => Err(closed_error()),
            _ => self.0.guard.backup(self.0.snapshot()?).await,
        }
    }

    async fn close(&self) -> Result<(), StateError> {
        let mut phase = self.0.phase.lock().await;
        self.0.flush(&mut phase).await;
        let folded = match std::mem::replace(&mut *phase, Phase::Closed) {
            Phase::Closed => return Ok(()),
            Phase::Untouched { .. } => Ok(()),
            Phase::Failed(error) => Err(error),
            Phase::Written => async { self.0.guard.write_snapshot(self.0.snapshot()?).await }.await,
        };
        release_after(folded, &*self.0.guard).await
    }
}

impl Drop for JournalWriter {
    fn drop(&mut self) {
        self.0.guard.abandon();
    }
}
