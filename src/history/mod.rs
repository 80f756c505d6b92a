//! What was done to a stack, how to go back, and who changed it from outside. `docs/history.md` states the rules.
//!
//! `run` is what a record holds, `files` where it lies and for how long, and `recorder` writes it. `rollback` turns a
//! record into a spec. `who` asks CloudTrail, through `trail`, and `attribution` decides which events count.

mod addresses;
mod attribution;
mod files;
mod recorder;
mod renames;
mod rollback;
mod run;
mod state_edits;
mod trail;
mod who;

pub use self::files::{History, Listed};
pub use self::recorder::{Ending, begin};
pub use self::rollback::{Rollback, expect_code, expect_same_state, prepare_rollback};
pub use self::run::{Changes, Loss, Outcome, RecordedStep, RunRecord};
pub use self::state_edits::{Edit, edit_state};
pub use self::trail::Pace;
pub use self::who::attribute;
