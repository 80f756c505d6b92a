//! An in-memory backend, for tests. It holds the same bytes as a folder would.

use std::sync::{Arc, Mutex, MutexGuard};

use async_trait::async_trait;

use super::backend::{Backend, LockAttempt, LockGuard, LockMode};
use super::format::{self, StoredState};
use super::store::BackendStore;
use super::{Holder, StateError, Store, backup, lock_mutex};

pub fn memory() -> Arc<dyn Store> {
    Arc::new(BackendStore::new(MemoryBackend::default()))
}

#[derive(Clone, Default)]
pub struct MemoryBackend(pub Arc<Mutex<Disk>>);

#[derive(Default)]
pub struct Disk {
    pub snapshot: Option<Vec<u8>>,
    pub journal: Vec<u8>,
    /// How many more writes succeed. An append that fails leaves half a line.
    pub writes_left: Option<usize>,
    holder: Option<Holder>,
}

impl Disk {
    fn count_write(&mut self) -> Result<(), StateError> {
        if let Some(left) = &mut self.writes_left {
            *left = left.checked_sub(1).ok_or_else(|| StateError::new("the disk is full"))?;
        }
        Ok(())
    }
}

#[async_trait]
impl Backend for MemoryBackend {
    fn stack_path(&self) -> String {
        format!("memory {:p}", self.0)
    }

    fn location(&self) -> String {
        self.stack_path()
    }

    async fn read(&self) -> Result<StoredState, StateError> {
        let disk = lock_mutex(&self.0);
        format::read(disk.snapshot.as_deref(), &disk.journal)
            .map_err(|corruption| backup::corruption_error(&self.stack_path(), &corruption, "start again"))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        Ok(lock_mutex(&self.0).holder.clone())
    }

    async fn missing_state_error(&self) -> Result<Option<StateError>, StateError> {
        Ok(None)
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        Ok(Vec::new())
    }

    fn neighbour(&self, _: &str) -> Box<dyn Backend> {
        Box::new(Self::default())
    }

    async fn acquire(&self, holder: &Holder, _: LockMode) -> Result<LockAttempt, StateError> {
        let present = lock_mutex(&self.0).holder.get_or_insert_with(|| holder.clone()).clone();
        if present != *holder {
            return Ok(LockAttempt::HeldBy(present));
        }
        Ok(LockAttempt::Acquired { guard: Box::new(MemoryLockGuard(self.clone(), present)), previous_holder: None })
    }
}

struct MemoryLockGuard(MemoryBackend, Holder);

impl MemoryLockGuard {
    fn disk(&self) -> Result<MutexGuard<'_, Disk>, StateError> {
        let disk = lock_mutex(&self.0.0);
        if disk.holder.as_ref() == Some(&self.1) { Ok(disk) } else { Err(StateError::new("the lock is lost")) }
    }
}

#[async_trait]
impl LockGuard for MemoryLockGuard {
    async fn append(&self, line: String) -> Result<(), StateError> {
        let mut disk = self.disk()?;
        let outcome = disk.count_write();
        disk.journal.extend(line.bytes().take(if outcome.is_ok() { line.len() } else { line.len() / 2 }));
        outcome
    }

    async fn write_snapshot(&self, snapshot: Vec<u8>) -> Result<(), StateError> {
        let mut disk = self.disk()?;
        disk.count_write()?;
        (disk.snapshot, disk.journal) = (Some(snapshot), Vec::new());
        Ok(())
    }

    async fn backup(&self, _: Vec<u8>) -> Result<String, StateError> {
        self.disk()?.count_write().map(|()| self.0.stack_path())
    }

    async fn release(&self) -> Result<(), StateError> {
        self.abandon();
        Ok(())
    }

    fn abandon(&self) {
        if let Ok(mut disk) = self.disk() {
            disk.holder = None;
        }
    }
}

impl Drop for MemoryLockGuard {
    fn drop(&mut self) {
        self.abandon();
    }
}
