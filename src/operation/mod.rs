//! One journalled request, from its intent to what state records of its end. Apply and recovery share all of it.
//!
//! `docs/recovery.md` states the rules.

mod composite;
mod create;
mod custom;
mod delete;
mod error;
mod recovery;
mod replay;
mod runner;
mod search;
mod update;

pub use self::create::Timing;
pub use self::error::{OperationError, Retry};
pub use self::recovery::{recover, recover_all};
pub use self::runner::{OperationRunner, RequestOutcome};
pub use self::update::SentUpdate;
