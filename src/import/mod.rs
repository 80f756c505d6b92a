//! Moving in from another tool: a source yields names, types and identifiers, and one pipeline does the rest.
//!
//! `pipeline` asks an `Importer` for its inventory, `select` reads it, and the spec is the source's own or comes from
//! `generate`. `adopt` makes the state, and `staging` writes the files with it. Nothing here writes to a cloud.

mod generate;
mod importer;
mod inventory;
mod links;
mod live;
mod pipeline;
mod select;
mod staging;
mod trimming;

pub use self::importer::Importer;
pub use self::inventory::LettingGo;
pub use self::live::LiveAccount;
pub use self::pipeline::{Import, Request, import};
pub use self::staging::expect_absent;
