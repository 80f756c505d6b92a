//! A simulated cloud on loopback, which the real SDK clients talk to.
//!
//! It shares the schemas with the rest of the crate and none of the decision code, so that it can expose that code's
//! mistakes.
//!
//! From the bottom up: `account` holds the data, `services` are the native APIs, `cloudcontrol` runs resource handlers
//! on those, and `transaction` wraps each request. `dispatch` and `control` take the requests that `server` receives.

mod account;
mod cloudcontrol;
mod condition;
mod control;
mod dispatch;
mod error;
mod facts;
mod ids;
mod model;
mod server;
mod services;
mod shape;
#[cfg(test)]
mod tests;
mod transaction;
mod wire;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use self::account::cloud::Cloud;
use self::server::Server;
#[cfg(test)]
pub use self::shape::validate;

pub const ACCOUNT: &str = "123456789012";
pub const REGION: &str = "us-east-1";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// 0 takes any free port.
    pub port: u16,
    /// Where the account is stored between runs. Without a folder it lives in memory.
    pub folder: Option<PathBuf>,
}

/// A running sandbox. It stops when dropped.
pub struct Sandbox {
    cloud: Arc<Mutex<Cloud>>,
    server: Server,
}

impl Sandbox {
    /// Serves on 127.0.0.1 from a thread of its own, so the caller may be inside a runtime or outside one.
    pub fn start(options: Options) -> io::Result<Self> {
        let cloud = Arc::new(Mutex::new(transaction::open(options.folder)?));
        Ok(Self { server: Server::start(options.port, cloud.clone())?, cloud })
    }

    /// From here on any bucket takes objects, and CDK finds its bootstrap and its images, so that a spec is tried out
    /// with no set-up.
    pub fn rehearse(&self) {
        transaction::lock(&self.cloud).process.is_rehearsal = true;
    }

    /// The endpoint of every service.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Runs one of the commands that `POST /_sandbox` takes; docs/sandbox.md lists them.
    #[cfg(test)]
    pub fn control(&self, command: serde_json::Value) -> Result<serde_json::Value, String> {
        control::run(&mut transaction::lock(&self.cloud), command)
    }
}
