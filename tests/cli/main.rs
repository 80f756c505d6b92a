//! The real binary, run as a user would run it, against a sandbox of each test's own.
#![cfg(unix)]

mod adoption;
mod cloud_run;
mod comparison;
mod databases;
mod drift;
mod examples;
mod formats;
mod guards;
mod harness;
mod keyed_secrets;
mod layers;
mod leaks;
mod lifecycle;
mod limits;
mod mistakes;
mod newcomer;
mod output;
mod pipes;
mod readme;
mod recovery;
mod replacement;
mod saved_plans;
mod secrets;
mod shared_state;
mod state;
mod watch;
