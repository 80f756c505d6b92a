//! What a kind of storage must provide, and the [`Store`] that is built on it.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::Instant;

use super::format::{self, Stored, Transit};
use super::writer::Writer;
use super::{Holder, Journal, State, StateError, Store};

/// The mean pause between attempts at a held lock.
const POLL: Duration = Duration::from_millis(250);

#[async_trait]
pub trait Medium: Send + Sync {
    /// The stack's own folder or prefix.
    fn place(&self) -> String;
    /// What to pass to `--state` to get here, from any working directory.
    fn location(&self) -> String;
    async fn read(&self) -> Result<Stored, StateError>;
    async fn holder(&self) -> Result<Option<Holder>, StateError>;
    async fn acquire(&self, holder: &Holder, manner: Manner) -> Result<Attempt, StateError>;
    /// The error for a stack that has backups, to be raised if it has no state.
    async fn loss(&self) -> Result<Option<StateError>, StateError>;
    async fn neighbours(&self) -> Result<Vec<String>, StateError>;
    fn neighbour(&self, stack: &str) -> Box<dyn Medium>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Yield,
    /// Take the lock from a holder that may be alive, if the medium can stop it from writing.
    Break,
}

pub enum Attempt {
    Won { hold: Box<dyn Hold>, displaced: Option<Holder> },
    Held(Holder),
}

/// A lock, and the writes that it allows. They are called one at a time, and each is atomic and durable.
#[async_trait]
pub trait Hold: Send + Sync {
    /// Adds a line to the journal. An earlier holder's journal must have been replaced first.
    async fn append(&self, line: String) -> Result<(), StateError>;
    /// Puts a snapshot in the place of the snapshot and the journal, and keeps the old snapshot as a backup.
    async fn replace(&self, snapshot: Vec<u8>) -> Result<(), StateError>;
    async fn backup(&self, snapshot: Vec<u8>) -> Result<String, StateError>;
    async fn release(&self) -> Result<(), StateError>;
    /// Lets go as a dying process would.
    fn abandon(&self);
}

/// Locks, then reads. The lock is given back if the state cannot be read.
pub async fn claim(medium: &dyn Medium, command: &str, wait: Duration) -> Result<(Stored, Box<dyn Hold>), StateError> {
    let started = Instant::now();
    let hold = loop {
        let holder = match medium.acquire(&Holder::this_process(command), Manner::Yield).await? {
            Attempt::Won { hold, .. } => break hold,
            Attempt::Held(holder) => holder,
        };
        let left = wait.saturating_sub(started.elapsed());
        if left.is_zero() {
            return Err(locked(medium, &holder).advise(
                "Wait for that run to end, or pass --lock-timeout (such as --lock-timeout 5m) to wait for it. \
                 The lock of a run that has died clears by itself.",
            ));
        }
        tokio::time::sleep(POLL.mul_f64(0.5 + fastrand::f64()).min(left)).await;
    };
    match medium.read().await {
        Ok(stored) => Ok((stored, hold)),
        Err(error) => release_after(Err(error), &*hold).await,
    }
}

/// Releases the lock whatever the outcome of the work, whose error is the one that matters.
pub async fn release_after<T>(outcome: Result<T, StateError>, hold: &dyn Hold) -> Result<T, StateError> {
    let released = hold.release().await;
    outcome.and_then(|value| released.map(|()| value))
}

fn locked(medium: &dyn Medium, holder: &Holder) -> StateError {
    StateError::new(format!("the lock on the state in {} is held by {holder}", medium.place()))
}

/// Refuses state that has left this place, or has not fully arrived.
pub fn check_settled(medium: &dyn Medium, stored: &Stored) -> Result<(), StateError> {
    let place = medium.place();
    match &stored.transit {
        None => Ok(()),
        Some(Transit::Moved { to, .. }) => Err(StateError::new(format!("the state in {place} has moved to {to}"))
            .advise(format!("Pass `--state {to}`, or set State to that under the spec's Metadata.cloudrec."))),
        Some(Transit::Arriving { from, .. }) => {
            Err(StateError::new(format!("the move of the state from {from} into {place} was interrupted"))
                .advise(format!("Run `cloudrec state move --state {from} --to {}` to finish it.", medium.location())))
        }
    }
}

pub struct Stack<M> {
    pub medium: M,
    /// Backups without state do not count as damage.
    is_rebuilt: bool,
}

impl<M: Medium> Stack<M> {
    pub fn new(medium: M) -> Self {
        Self { medium, is_rebuilt: false }
    }

    pub fn rebuilt(self, is_rebuilt: bool) -> Self {
        Self { is_rebuilt, ..self }
    }

    /// A stack that was lost must not pass for a new one, or everything would be made twice.
    async fn check(&self, stored: &Stored) -> Result<(), StateError> {
        check_settled(&self.medium, stored)?;
        if stored.state.is_blank() && !self.is_rebuilt {
            return self.medium.loss().await?.map_or(Ok(()), Err);
        }
        Ok(())
    }
}

#[async_trait]
impl<M: Medium> Store for Stack<M> {
    fn describe(&self) -> String {
        self.medium.place()
    }

    async fn load(&self) -> Result<State, StateError> {
        let stored = self.medium.read().await?;
        self.check(&stored).await.map(|()| stored.state)
    }

    async fn lock(&self, command: &str, wait: Duration) -> Result<(State, Arc<dyn Journal>), StateError> {
        let (stored, hold) = claim(&self.medium, command, wait).await?;
        if let Err(error) = self.check(&stored).await {
            return release_after(Err(error), &*hold).await;
        }
        Ok((stored.state.clone(), Arc::new(Writer::new(stored, hold))))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        self.medium.holder().await
    }

    async fn unlock(&self) -> Result<Option<Holder>, StateError> {
        match self.medium.acquire(&Holder::this_process("state unlock"), Manner::Break).await? {
            Attempt::Held(holder) => Err(locked(&self.medium, &holder)
                .advise(format!("That process is still running. Stop pid {}, and the lock goes with it.", holder.pid))),
            Attempt::Won { hold, displaced } => {
                let backup = async {
                    match self.medium.read().await? {
                        Stored { state, transit: None, .. } if !state.is_blank() => {
                            hold.backup(format::snapshot(&state, None)?).await.map(drop)
                        }
                        _ => Ok(()),
                    }
                };
                release_after(backup.await, &*hold).await.map(|()| displaced)
            }
        }
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        self.medium.neighbours().await
    }

    async fn load_neighbour(&self, stack: &str) -> Result<State, StateError> {
        let neighbour = self.medium.neighbour(stack);
        Ok(neighbour.read().await?.state)
    }

    fn medium(&self) -> Option<&dyn Medium> {
        Some(&self.medium)
    }
}
