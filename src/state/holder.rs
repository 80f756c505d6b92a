//! The identity of the process that holds a state lock.

use std::fmt;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    pub user: String,
    pub host: String,
    pub pid: u32,
    pub command: String,
    /// When the lock was taken, by the holder's clock. For display only.
    pub since: String,
    /// Random, so that two acquisitions by one process differ.
    token: String,
}

impl Holder {
    pub(super) fn this_process(command: &str) -> Self {
        let variable = |names: &[&str]| names.iter().find_map(|name| std::env::var(name).ok());
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").ok();
        let host = host.or_else(|| variable(&["HOSTNAME", "COMPUTERNAME", "HOST"]));
        // Containers often set only HOME.
        let home = || Some(std::env::home_dir()?.file_name()?.to_str()?.to_owned());
        Self {
            user: variable(&["USER", "LOGNAME", "USERNAME"]).or_else(home).unwrap_or_else(|| "unknown".into()),
            host: host.map_or_else(|| "unknown".into(), |host| host.trim().to_owned()),
            pid: std::process::id(),
            command: command.to_owned(),
            since: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            token: uuid::Uuid::new_v4().simple().to_string(),
        }
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { user, host, pid, command, since, .. } = self;
        write!(f, "{user}@{host} (pid {pid}, running `{command}`) since {since}")
    }
}
