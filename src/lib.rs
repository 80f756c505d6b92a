//! cloudrec keeps cloud resources in line with a YAML file.
//!
//! The stable interface is the command line, its JSON and the spec. The library offers that one entry point.

// In layers, each using only those before it. `docs/architecture.md` follows one apply through them.

// Vocabulary
mod address;
mod backoff;
mod graph;
mod path;
mod schema;
mod spec;
mod value;
mod xml;

// Decisions, with no I/O
mod diff;
mod drift;
mod patch;
mod plan;
mod record;

// Edges: network and disk
mod assets;
mod provider;
mod secrets;
mod session;
mod state;
mod trace;

// Workflows
mod adopt;
mod apply;
mod doctor;
mod export;
mod history;
mod import;
mod operation;
mod refresh;
mod runtime;
mod watch;

// Surface
mod cli;
mod render;

// Apart from them all: it shares the schemas, and none of the decisions.
mod sandbox;

// Tests of the whole engine against the sandbox
#[cfg(test)]
mod every_type;
#[cfg(test)]
mod simulation;

pub use cli::run;
