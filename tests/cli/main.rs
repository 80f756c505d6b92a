//! The real binary, run as a user would run it, against a sandbox of each test's own.
#![cfg(unix)]

mod adoption;
mod cloud_run;
mod comparison;
mod connections;
mod databases;
mod drift;
mod examples;
mod formats;
mod guards;
mod handlers;
mod harness;
mod iam_policy;
mod layers;
mod leaks;
mod lifecycle;
mod mistakes;
mod neighbours;
mod newcomer;
mod ordering;
mod output;
mod parameters;
mod pipes;
mod provenance;
mod readme;
mod recovery;
mod replacement;
mod saved_plans;
mod schedules;
mod secrets;
mod shared_state;
mod slips;
mod state;
mod watch;
mod zones;
