//! The planner: from a spec, state and what was observed, to what apply would do. It does no I/O.

mod assessment;
mod block;
mod cascade;
mod contributions;
pub mod custom;
mod disposal;
mod draft;
mod drivers;
mod exclusive;
mod facts;
mod gate;
mod handover;
mod identity;
mod inputs;
pub mod links;
mod neighbours;
mod observed;
mod options;
pub mod parameters;
mod password;
mod planner;
mod review;
pub mod saved;
#[cfg(test)]
mod scenarios;
pub mod schedule;
mod scope;
mod shared_parts;
mod specs;
mod step;
mod vacancies;

pub use self::assessment::{Assessment, Differ};
pub use self::block::Block;
pub use self::contributions::Contributions;
pub use self::draft::{Draft, Findings, Plan};
pub use self::facts::{Answers, Attributes, Known};
pub use self::identity::{cloudformation_stack, fill, from_model, predict, secret_in_name, tag};
pub use self::inputs::Inputs;
pub use self::neighbours::Neighbours;
pub use self::observed::{ExistenceCheck, Live, Observed, Probe, Read};
pub use self::options::{Consent, Goal, Options, Purpose, Reads, Selector, selected};
pub use self::password::check_password;
pub use self::planner::draft;
pub use self::review::review;
pub use self::scope::{check_selection, joint_scope, moves, unknown_name};
pub use self::specs::Specs;
pub use self::step::{
    Action, Cause, Create, Decision, Deposed, Diff, MayReplace, Removal, Replace, Step, Update, Vacancy,
};
