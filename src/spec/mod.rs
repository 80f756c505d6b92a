//! The spec: a CloudFormation template, parsed, checked and evaluated.

mod lookup;

pub use self::lookup::Lookup;

/// A `DeletionPolicy` or `UpdateReplacePolicy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Policy {
    #[default]
    Delete,
    Retain,
    Snapshot,
}
