//! The interface that each kind of state storage implements.

use async_trait::async_trait;

use super::archive::Archive;
use super::format::StoredState;
use super::{Holder, StateError};

/// The storage of one stack's state.
#[async_trait]
pub trait Backend: Send + Sync {
    /// The stack's own folder or prefix, for messages.
    fn stack_path(&self) -> String;
    /// The value of `--state` that selects this backend from any working directory.
    fn location(&self) -> String;
    async fn read(&self) -> Result<StoredState, StateError>;
    async fn holder(&self) -> Result<Option<Holder>, StateError>;
    async fn acquire(&self, holder: &Holder, mode: LockMode) -> Result<LockAttempt, StateError>;
    /// The error to raise if the state is blank, or `None` if there are no backups and the stack is simply new.
    async fn missing_state_error(&self) -> Result<Option<StateError>, StateError>;
    async fn neighbours(&self) -> Result<Vec<String>, StateError>;
    fn neighbour(&self, stack: &str) -> Box<dyn Backend>;
    fn archive(&self) -> Option<Box<dyn Archive>> {
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LockMode {
    /// Leaves the lock to a live holder.
    Normal,
    /// Takes the lock even from a live holder, if the backend can stop that holder from writing.
    Force,
}

/// The result of one try at the lock.
pub enum LockAttempt<Guard = Box<dyn LockGuard>> {
    /// `previous_holder` is the holder whose lock was stale or was forced.
    Acquired {
        guard: Guard,
        previous_holder: Option<Holder>,
    },
    HeldBy(Holder),
}

/// A held lock, and the writes that it allows. Callers make one write at a time. Each is atomic and durable.
#[async_trait]
pub trait LockGuard: Send + Sync {
    /// Appends a line to the journal. A journal that an earlier holder left must first be folded by `write_snapshot`.
    async fn append(&self, line: String) -> Result<(), StateError>;
    /// Replaces the snapshot and empties the journal. The old snapshot is kept as a backup.
    async fn write_snapshot(&self, snapshot: Vec<u8>) -> Result<(), StateError>;
    /// Stores a backup, and returns its path or URL.
    async fn backup(&self, snapshot: Vec<u8>) -> Result<String, StateError>;
    async fn release(&self) -> Result<(), StateError>;
    /// Gives up the lock as a crash would: a local lock is freed, and an S3 lease is left to expire.
    fn abandon(&self);
}
