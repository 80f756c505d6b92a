//! Storage for a stack's state: a snapshot, a journal of later changes, and a lock.
//!
//! `format` is the encoding. `folder` and `s3` implement the traits in `backend`. On any backend, `store` implements
//! [`Store`] and `writer` implements [`Journal`]. `open` picks the backend for a [`Location`].

mod archive;
mod backend;
mod backup;
mod commit;
mod folder;
mod format;
mod holder;
mod location;
mod locking;
#[cfg(test)]
mod memory;
mod open;
mod s3;
mod spec_file;
mod store;
#[cfg(test)]
mod tests;
mod transfer;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

pub use self::archive::{Archive, ArchivedFile};
pub use self::holder::Holder;
pub use self::location::Location;
#[cfg(test)]
pub use self::memory::memory;
pub use self::open::{open, open_to_rebuild};
pub use self::spec_file::SpecFile;
pub use self::transfer::transfer;
use crate::address::Address;
use crate::record::{Entry, Header};

/// Format 2 only adds fields with defaults, so format 1 needs no upgrade. The version keeps out an older cloudrec,
/// which would drop those fields.
pub const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Absent if the stack has never been written.
    pub header: Option<Header>,
    pub entries: BTreeMap<Address, Arc<Entry>>,
    /// Grows by one with every committed batch. Compaction, locking and moving leave it alone.
    pub serial: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Header(Box<Header>),
    Put(Address, Arc<Entry>),
    Remove(Address),
}

impl State {
    /// Applies one batch. An empty one does not count.
    pub fn apply(&mut self, edits: &[Edit]) {
        for edit in edits {
            match edit {
                Edit::Header(header) => self.header = Some(Header::clone(header)),
                Edit::Put(name, entry) => drop(self.entries.insert(name.clone(), Arc::clone(entry))),
                Edit::Remove(name) => drop(self.entries.remove(name)),
            }
        }
        self.serial = self.serial.saturating_add(u64::from(!edits.is_empty()));
    }

    fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

/// The state of one stack.
#[async_trait]
pub trait Store: Send + Sync {
    fn describe(&self) -> String;

    /// Takes no lock and writes nothing. The result is a state that existed, even while another process writes.
    async fn load(&self) -> Result<State, StateError>;

    /// Takes the lock for `command`, waiting at most `wait` for its holder.
    async fn lock(&self, command: &str, wait: Duration) -> Result<(State, Arc<dyn Journal>), StateError>;

    /// Who holds the lock now. A holder that is known to be dead does not count.
    async fn holder(&self) -> Result<Option<Holder>, StateError>;

    /// Keeps a backup, clears the lock, and returns who had it. A broken S3 lease can write no more. A local lock
    /// dies with its process, so a live one is an error.
    async fn unlock(&self) -> Result<Option<Holder>, StateError>;

    /// The names of the other stacks in the same location, and perhaps of some that hold no state.
    async fn neighbours(&self) -> Result<Vec<String>, StateError>;

    /// The state of another stack in the same location. It is blank if that has moved away.
    async fn load_neighbour(&self, stack: &str) -> Result<State, StateError>;

    /// Where the stack's history is kept, if it keeps one.
    fn archive(&self) -> Option<Box<dyn Archive>> {
        self.backend()?.archive()
    }

    /// The storage underneath, for [`transfer`]. A store that wraps another has none of its own.
    fn backend(&self) -> Option<&dyn backend::Backend> {
        None
    }
}

/// The right to write, for as long as the lock is held. Dropping it without closing is like a crash.
#[async_trait]
pub trait Journal: Send + Sync {
    /// Writes one atomic batch, which is durable on return. Concurrent calls share a write.
    ///
    /// After a write has failed, every later commit fails. The failed batch may or may not have been stored.
    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError>;

    /// The state with everything committed so far.
    #[cfg(test)]
    fn state(&self) -> State;

    /// Keeps a whole copy, and says where.
    async fn backup(&self) -> Result<String, StateError>;

    /// Folds the journal into the snapshot if anything was written, and releases the lock even if that fails.
    async fn close(&self) -> Result<(), StateError>;
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct StateError {
    pub message: String,
    /// What the user can do about it.
    pub advice: Option<String>,
}

impl StateError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), advice: None }
    }

    fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }
}

/// Locks a mutex, ignoring poison: nothing in this module can panic halfway through a change.
fn lock_mutex<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
