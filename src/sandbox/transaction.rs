//! Opens the account, and runs each request against it as one transaction.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use super::account::caller::Caller;
use super::account::cloud::Cloud;
use super::account::lags;
use super::account::store::Store;
use super::cloudcontrol::requests;

/// Loads the account that is stored in `folder`, if any, and drops its expired rows.
pub fn open(folder: Option<PathBuf>) -> io::Result<Cloud> {
    let mut cloud = Cloud::new(Store::open(folder)?);
    run(&mut cloud, Caller::default(), |cloud| {
        requests::prune(cloud);
        lags::prune(cloud);
        cloud.store.compact()
    })??;
    Ok(cloud)
}

/// Locks the account against other threads. Poison is ignored, so one failed request does not stop the server.
pub fn lock(cloud: &Mutex<Cloud>) -> MutexGuard<'_, Cloud> {
    cloud.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on the up-to-date account, after finishing the deletes that are due. Its changes are in the log before
/// this returns.
pub fn run<T>(cloud: &mut Cloud, caller: Caller, work: impl FnOnce(&mut Cloud) -> T) -> io::Result<T> {
    let _lock = cloud.store.begin()?;
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    cloud.now = u64::try_from(elapsed.as_millis()).unwrap_or_default();
    cloud.enter(caller);
    requests::finish_due_deletes(cloud);
    let outcome = work(cloud);
    cloud.store.commit().map(|()| outcome)
}
