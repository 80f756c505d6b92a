//! The simulated account: its stored rows, its schemas, and the settings of this process.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::call_log::CallLog;
use super::caller::Caller;
use super::faults::FaultInjector;
use super::passwords::Passwords;
use super::provider_script::ProviderScript;
use super::store::{Store, Table};
use super::throttle::Throttle;
use crate::sandbox::error::ApiError;
use crate::sandbox::{ACCOUNT, REGION};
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
    /// How long an eventual-consistency lag lasts.
    pub lag_ms: u32,
    /// Above 0, a lag ends after refusing this many requests, whatever the clock says.
    pub lag_refusals: u32,
    /// The actions that IAM's policy simulator denies. No call is refused for them.
    pub denied_actions: Vec<String>,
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
            denied_actions: Vec::new(),
        }
    }
}

/// State that belongs to this process and is never stored.
#[derive(Default)]
pub struct ProcessState {
    pub settings: Settings,
    pub faults: FaultInjector,
    pub throttle: Throttle,
    pub calls: CallLog,
    pub passwords: Passwords,
    pub provider: ProviderScript,
    /// It serves one command's `--sandbox`, and no other client.
    pub is_rehearsal: bool,
}

pub struct Cloud {
    pub store: Store,
    pub process: ProcessState,
    pub registry: Registry,
    /// Milliseconds since the epoch, as of this transaction's start.
    pub now: u64,
    /// This transaction's.
    pub region: String,
}

const FIRST_REGION: Table<String> = Table::shared("region");

impl Cloud {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            process: ProcessState::default(),
            registry: Registry::bundled(),
            now: 0,
            region: REGION.to_owned(),
        }
    }

    /// Makes the transaction that of `caller`.
    pub fn enter(&mut self, caller: Caller) {
        let first = self.store.get(&FIRST_REGION, &[]).or(caller.region.clone());
        first.iter().for_each(|first| self.store.put(&FIRST_REGION, &[], first));
        self.region = caller.region.clone().or(first.clone()).unwrap_or_else(|| REGION.to_owned());
        self.store.scope = Caller {
            account: caller.account.filter(|account| *account != self.process.settings.account),
            region: caller.region.filter(|region| Some(region) != first.as_ref()),
        };
    }

    /// The time at which an operation that starts now will end.
    pub fn due(&self) -> u64 {
        self.now + u64::from(self.process.settings.operation_ms)
    }

    pub fn timestamp(&self) -> String {
        humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(self.now)).to_string()
    }

    pub fn account(&self) -> &str {
        self.store.scope.account.as_ref().unwrap_or(&self.process.settings.account)
    }

    pub fn arn(&self, service: &str, resource: &str) -> String {
        format!("arn:aws:{service}:{}:{}:{resource}", self.region, self.account())
    }

    /// The schema of an AWS type, or the error that the AWS APIs give for an unknown type.
    pub fn aws_schema(&self, type_name: &str) -> Result<Arc<Schema>, ApiError> {
        match self.registry.get(type_name) {
            Some(schema) if !type_name.starts_with("GCP::") => Ok(schema),
            _ => Err(ApiError::new(400, "TypeNotFoundException", format!("The type '{type_name}' cannot be found."))),
        }
    }

    /// One page of `items`, and the first item of the next.
    pub fn page<T>(&self, mut items: impl Iterator<Item = T>, most: Option<u64>) -> (Vec<T>, Option<T>) {
        let asked = most.filter(|most| *most > 0).and_then(|most| usize::try_from(most).ok());
        let size = asked.unwrap_or(usize::MAX).min(self.process.settings.page_size).max(1);
        (items.by_ref().take(size).collect(), items.next())
    }
}
