//! Entries that share a part take turns, so that none deletes what another is just taking over.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::record::PartKey;

#[derive(Default)]
pub(super) struct PartLocks(RefCell<HashMap<PartKey, Arc<Mutex<()>>>>);

impl PartLocks {
    /// Every caller takes them in the same order, so none can deadlock.
    pub async fn take(&self, parts: &BTreeSet<PartKey>) -> Vec<OwnedMutexGuard<()>> {
        let mut guards = Vec::new();
        for part in parts {
            let lock = Arc::clone(self.0.borrow_mut().entry(part.clone()).or_default());
            guards.push(lock.lock_owned().await);
        }
        guards
    }
}
