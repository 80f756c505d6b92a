//! A simulated cloud on loopback, which the real SDK clients talk to.
//!
//! It shares the schemas with the rest of the crate and none of the decision code, so that it can catch that code out.

mod cloud;
mod cloudcontrol;
mod cloudformation;
mod condition;
mod control;
mod ec2;
mod facts;
mod faults;
mod google;
mod identity;
mod lags;
mod log;
mod model;
mod parameters;
mod passwords;
mod pipes;
mod rds;
mod resource;
mod s3;
mod scheduler;
mod secrets;
mod server;
mod shape;
mod store;
#[cfg(test)]
mod tests;
mod wire;
mod zones;

#[cfg(test)]
pub use self::shape::validate;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use self::cloud::Cloud;
use self::server::Server;

pub const ACCOUNT: &str = "123456789012";
pub const REGION: &str = "us-east-1";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// 0 takes any free port.
    pub port: u16,
    /// Where the account lasts between runs. Without one it lives in memory.
    pub folder: Option<PathBuf>,
}

/// A running sandbox. It stops when dropped.
pub struct Sandbox {
    #[cfg(test)]
    cloud: Arc<Mutex<Cloud>>,
    server: Server,
}

impl Sandbox {
    /// Serves on 127.0.0.1 from a thread of its own, so the caller may be inside a runtime or outside one.
    pub fn start(options: Options) -> io::Result<Self> {
        let cloud = Arc::new(Mutex::new(Cloud::open(options.folder)?));
        Ok(Self {
            server: Server::start(options.port, cloud.clone())?,
            #[cfg(test)]
            cloud,
        })
    }

    /// The endpoint of every service.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Runs one of the commands that `POST /_sandbox` takes; docs/sandbox.md lists them.
    #[cfg(test)]
    pub fn control(&self, command: serde_json::Value) -> Result<serde_json::Value, String> {
        control::run(&mut cloud::lock(&self.cloud), command)
    }
}
