//! Everything that a request can see or change.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cloudcontrol::requests;
use super::faults::{Calls, Faults, Throttle};
use super::passwords::Passwords;
use super::store::Store;
use super::{ACCOUNT, REGION};
use crate::schema::{Registry, Schema};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub latency_ms: u32,
    pub operation_ms: u32,
    /// Cloud Control requests a second. 0 is no limit.
    pub rate: f64,
    pub account: String,
    pub page_size: usize,
    /// How long a lag lasts.
    pub lag_ms: u32,
    /// Above 0, a lag ends after refusing this many requests, whatever the clock says.
    pub lag_refusals: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            latency_ms: 0,
            operation_ms: 0,
            rate: 0.0,
            account: ACCOUNT.to_owned(),
            page_size: 100,
            lag_ms: 1500,
            lag_refusals: 0,
        }
    }
}

/// What belongs to this process and never reaches the disk.
#[derive(Default)]
pub struct Session {
    pub settings: Settings,
    pub faults: Faults,
    pub throttle: Throttle,
    pub calls: Calls,
    pub passwords: Passwords,
}

pub struct Cloud {
    pub store: Store,
    pub session: Session,
    pub registry: Registry,
    /// Milliseconds since the epoch, as of this transaction's start.
    pub now: u64,
}

pub fn lock(cloud: &Mutex<Cloud>) -> MutexGuard<'_, Cloud> {
    cloud.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn digest(content: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(content))
}

pub fn uuid() -> String {
    uuid::Uuid::new_v4().to_string()
}

pub fn random_hex(length: usize) -> String {
    (0..length).map(|_| fastrand::digit(16)).collect()
}

/// The form in which the JSON protocols write a time.
pub fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

impl Cloud {
    pub fn open(folder: Option<PathBuf>) -> io::Result<Self> {
        let mut cloud =
            Self { store: Store::open(folder)?, session: Session::default(), registry: Registry::bundled(), now: 0 };
        cloud.transact(|cloud| {
            requests::prune(cloud);
            cloud.store.compact()
        })??;
        Ok(cloud)
    }

    /// Runs `work` on the account as it is now. Its changes are in the log before this returns.
    pub fn transact<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> io::Result<T> {
        let _lock = self.store.begin()?;
        let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.now = u64::try_from(elapsed.as_millis()).unwrap_or_default();
        requests::settle(self);
        let outcome = work(self);
        self.store.commit().map(|()| outcome)
    }

    /// When an operation that starts now ends.
    pub fn due(&self) -> u64 {
        self.now + u64::from(self.session.settings.operation_ms)
    }

    pub fn timestamp(&self) -> String {
        humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(self.now)).to_string()
    }

    pub fn account(&self) -> &str {
        &self.session.settings.account
    }

    pub fn arn(&self, service: &str, resource: &str) -> String {
        format!("arn:aws:{service}:{REGION}:{}:{resource}", self.account())
    }

    pub fn aws_schema(&self, type_name: &str) -> Option<Arc<Schema>> {
        self.registry.get(type_name).filter(|_| !type_name.starts_with("GCP::"))
    }

    /// One page of `items`, and the first item of the next.
    pub fn page<T>(&self, mut items: impl Iterator<Item = T>, most: Option<u64>) -> (Vec<T>, Option<T>) {
        let asked = most.filter(|most| *most > 0).and_then(|most| usize::try_from(most).ok());
        let size = asked.unwrap_or(usize::MAX).min(self.session.settings.page_size).max(1);
        (items.by_ref().take(size).collect(), items.next())
    }
}
