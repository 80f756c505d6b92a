//! The implementation of [`Store`] on any backend.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::backend::{Backend, LockAttempt, LockMode};
use super::format::{self, StoredState};
use super::locking::{lock_and_read, lock_held_error, release_after};
use super::transfer::check_not_moved;
use super::writer::JournalWriter;
use super::{Holder, Journal, State, StateError, Store};

pub struct BackendStore<B> {
    pub backend: B,
    /// Whether a stack that has backups but no state counts as new.
    allows_rebuild: bool,
}

impl<B: Backend> BackendStore<B> {
    pub fn new(backend: B) -> Self {
        Self { backend, allows_rebuild: false }
    }

    pub fn allow_rebuild(self, allows_rebuild: bool) -> Self {
        Self { allows_rebuild, ..self }
    }

    /// Fails for state that was moved or lost. Treating a lost stack as new would create every resource twice.
    async fn check(&self, stored: &StoredState) -> Result<(), StateError> {
        check_not_moved(&self.backend, stored)?;
        if stored.state.is_blank() && !self.allows_rebuild {
            return self.backend.missing_state_error().await?.map_or(Ok(()), Err);
        }
        Ok(())
    }
}

#[async_trait]
impl<B: Backend> Store for BackendStore<B> {
    fn describe(&self) -> String {
        self.backend.stack_path()
    }

    async fn load(&self) -> Result<State, StateError> {
        let stored = self.backend.read().await?;
        self.check(&stored).await.map(|()| stored.state)
    }

    async fn lock(&self, command: &str, wait: Duration) -> Result<(State, Arc<dyn Journal>), StateError> {
        let (stored, guard) = lock_and_read(&self.backend, command, wait).await?;
        if let Err(error) = self.check(&stored).await {
            return release_after(Err(error), &*guard).await;
        }
        Ok((stored.state.clone(), Arc::new(JournalWriter::new(stored, guard))))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        self.backend.holder().await
    }

    async fn unlock(&self) -> Result<Option<Holder>, StateError> {
        match self.backend.acquire(&Holder::this_process("state unlock"), LockMode::Force).await? {
            LockAttempt::HeldBy(holder) => Err(lock_held_error(&self.backend, &holder)
                .advise(format!("That process is still running. Stop pid {}, and the lock goes with it.", holder.pid))),
            LockAttempt::Acquired { guard, previous_holder } => {
                let backup = async {
                    match self.backend.read().await? {
                        StoredState { state, move_marker: None, .. } if !state.is_blank() => {
                            guard.backup(format::snapshot(&state, None)?).await.map(drop)
                        }
                        _ => Ok(()),
                    }
                };
                release_after(backup.await, &*guard).await.map(|()| previous_holder)
            }
        }
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        self.backend.neighbours().await
    }

    async fn load_neighbour(&self, stack: &str) -> Result<State, StateError> {
        // The marker of a move keeps the header, whose exports and uses are no longer this place's.
        match self.backend.neighbour(stack).read().await? {
            StoredState { move_marker: Some(format::MoveMarker::Moved { .. }), .. } => Ok(State::default()),
            stored => Ok(stored.state),
        }
    }

    fn backend(&self) -> Option<&dyn Backend> {
        Some(&self.backend)
    }
}
