//! cloudrec keeps cloud resources in line with a YAML file.

pub mod adopt;
pub mod apply;
mod cli;
pub mod diff;
pub mod drift;
pub mod graph;
pub mod observe;
pub mod patch;
pub mod path;
pub mod plan;
pub mod provider;
pub mod record;
pub mod recover;
pub mod render;
pub mod sandbox;
pub mod schema;
pub mod secrets;
pub mod session;
pub mod spec;
pub mod state;
pub mod value;
pub mod watch;

pub use cli::run;
