//! A medium in memory, for tests. It holds the same bytes as a folder would.

use std::sync::{Arc, Mutex, MutexGuard};

use async_trait::async_trait;

use super::format::{self, Stored};
use super::medium::{Attempt, Hold, Manner, Medium, Stack};
use super::{Holder, StateError, Store, backup, guard};

pub fn memory() -> Arc<dyn Store> {
    Arc::new(Stack::new(Memory::default()))
}

#[derive(Clone, Default)]
pub struct Memory(pub Arc<Mutex<Disk>>);

#[derive(Default)]
pub struct Disk {
    pub snapshot: Option<Vec<u8>>,
    pub journal: Vec<u8>,
    /// How many more writes succeed. An append that fails leaves half a line.
    pub writes_left: Option<usize>,
    holder: Option<Holder>,
}

impl Disk {
    fn spend(&mut self) -> Result<(), StateError> {
        if let Some(left) = &mut self.writes_left {
            *left = left.checked_sub(1).ok_or_else(|| StateError::new("the disk is full"))?;
        }
        Ok(())
    }
}

#[async_trait]
impl Medium for Memory {
    fn place(&self) -> String {
        format!("memory {:p}", self.0)
    }

    fn location(&self) -> String {
        self.place()
    }

    async fn read(&self) -> Result<Stored, StateError> {
        let disk = guard(&self.0);
        format::read(disk.snapshot.as_deref(), &disk.journal)
            .map_err(|flaw| backup::refusal(&self.place(), &flaw, "start again"))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        Ok(guard(&self.0).holder.clone())
    }

    async fn loss(&self) -> Result<Option<StateError>, StateError> {
        Ok(None)
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        Ok(Vec::new())
    }

    fn neighbour(&self, _: &str) -> Box<dyn Medium> {
        Box::new(Self::default())
    }

    async fn acquire(&self, holder: &Holder, _: Manner) -> Result<Attempt, StateError> {
        let present = guard(&self.0).holder.get_or_insert_with(|| holder.clone()).clone();
        if present != *holder {
            return Ok(Attempt::Held(present));
        }
        Ok(Attempt::Won { hold: Box::new(Held(self.clone(), present)), displaced: None })
    }
}

struct Held(Memory, Holder);

impl Held {
    fn disk(&self) -> Result<MutexGuard<'_, Disk>, StateError> {
        let disk = guard(&self.0.0);
        if disk.holder.as_ref() == Some(&self.1) { Ok(disk) } else { Err(StateError::new("the lock is lost")) }
    }
}

#[async_trait]
impl Hold for Held {
    async fn append(&self, line: String) -> Result<(), StateError> {
        let mut disk = self.disk()?;
        let outcome = disk.spend();
        disk.journal.extend(line.bytes().take(if outcome.is_ok() { line.len() } else { line.len() / 2 }));
        outcome
    }

    async fn replace(&self, snapshot: Vec<u8>) -> Result<(), StateError> {
        let mut disk = self.disk()?;
        disk.spend()?;
        (disk.snapshot, disk.journal) = (Some(snapshot), Vec::new());
        Ok(())
    }

    async fn backup(&self, _: Vec<u8>) -> Result<String, StateError> {
        self.disk()?.spend().map(|()| self.0.place())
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

impl Drop for Held {
    fn drop(&mut self) {
        self.abandon();
    }
}
