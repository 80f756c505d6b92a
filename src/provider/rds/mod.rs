//! RDS's own API, for what Cloud Control gets wrong or does not report.

mod deferred;
mod group_model;
mod target_group;

pub use self::deferred::Database;
pub use self::target_group::{TARGET_GROUP, TargetGroups};
