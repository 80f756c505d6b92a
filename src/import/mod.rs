//! Moving in from another tool: a source yields names, types and identifiers, and one pipeline does the rest.
//!
//! `pipeline` asks an `Importer` for its inventory, `select` reads it, and the spec is the source's own or comes from
//! `generate`. `adopt` makes the state, and `staging` writes the files with it. Nothing here writes to a cloud.
//!
//! Terraform, Pulumi and ACK each turn their files into `Object`s, and `mapping` makes the inventory from those.

mod ack;
mod by_name;
mod cloudformation;
mod document;
mod generate;
mod importer;
mod inventory;
mod links;
mod live;
mod mapping;
mod object;
mod pipeline;
mod pulumi;
mod rule;
mod select;
mod staging;
mod terraform;
mod trimming;

pub use self::ack::AckManifests;
pub use self::cloudformation::CloudFormationStack;
pub use self::importer::Importer;
pub use self::inventory::LettingGo;
pub use self::live::LiveAccount;
pub use self::pipeline::{Import, Request, import};
pub use self::pulumi::PulumiStack;
pub use self::staging::expect_absent;
pub use self::terraform::TerraformState;
