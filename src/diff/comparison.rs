//! The result of a comparison: the changes, and the differences that a rule explains.

use serde::{Deserialize, Serialize};

use crate::path::Path;
use crate::value::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The deepest value that changed. An index counts in the live list, unless the element is new.
    pub path: Path,
    /// `path`, with indices that count in the desired list.
    pub source: Path,
    /// The path for people: an element with a natural key goes by it, as in `/Tags[team]/Value`.
    pub label: String,
    /// The part of the path above any list. History advances by these.
    pub unit: Path,
    pub before: Option<Value>,
    pub after: Option<Value>,
    pub create_only: bool,
    pub may_replace: bool,
    pub write_only: bool,
    /// The change reverts an outside edit: the spec is unchanged and the live value is not.
    pub undoes_drift: bool,
    /// A removal after which the service shows its default, which may be the very same value.
    pub resets: bool,
    /// The property has left the spec. `after` is its default, where one is known.
    pub dropped: bool,
}

impl Change {
    pub fn is_sensitive(&self) -> bool {
        self.before.iter().chain(&self.after).any(Value::is_sensitive)
    }

    pub fn is_unknown(&self) -> bool {
        self.after.as_ref().is_some_and(|after| after.unknown().is_some())
    }
}

/// Why a difference does not count as a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Rule 1 alone explains the difference: the service returned this live value when this desired value was applied.
    Unverified,
    Ignored,
    Order,
    Transform,
    ScalarType,
    JsonText,
    Policy,
    NameOrArn,
    Case,
    Address,
    FinalDot,
    Version,
    Amount,
    Time,
    Floating,
    Empty,
    Default,
    AtDefault,
    ServiceAdded,
    SystemTag,
    IgnoredTag,
    Contributed,
    Driven,
}

impl Rule {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unverified => "unverified: the spec is as applied, and the read is as it was just after",
            Self::Ignored => "the path is under Ignore",
            Self::Order => "the list is unordered",
            Self::Transform => "the schema's propertyTransform",
            Self::ScalarType => "the same scalar in another type",
            Self::JsonText => "the same document in another layout",
            Self::Policy => "an equivalent IAM policy",
            Self::NameOrArn => "a name against its ARN",
            Self::Case => "case does not matter here",
            Self::Address => "the same address block",
            Self::FinalDot => "a DNS name with its final dot",
            Self::Version => "a version given in part",
            Self::Amount => "the same amount in another unit",
            Self::Time => "the same instant",
            Self::Floating => "the service resolves this value itself",
            Self::Empty => "empty against absent",
            Self::Default => "the schema's default against absent",
            Self::AtDefault => "it has left the spec, and has its default already",
            Self::ServiceAdded => "the service adds this element",
            Self::SystemTag => "a reserved aws: tag",
            Self::IgnoredTag => "the tag is under IgnoreTags",
            Self::Contributed => "another resource of the stack owns it",
            Self::Driven => "another resource of the stack drives it",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub path: Path,
    pub label: String,
    pub rule: Rule,
    pub desired: Option<Value>,
    pub live: Option<Value>,
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub changes: Vec<Change>,
    pub explained: Vec<Explanation>,
    /// Paths whose desired value this run has not fetched.
    pub unchecked: Vec<Path>,
    /// Paths that left the spec but cannot be unset, and so keep their live value.
    pub kept: Vec<Path>,
    /// Units whose desired value changed to what is already live. They are recorded as applied without a request.
    pub already_live: Vec<Path>,
    /// The live model with the changes made, and with every declared value that a read does not return.
    pub target: Value,
}

impl Comparison {
    pub fn unverified(&self) -> impl Iterator<Item = &Explanation> {
        self.explained.iter().filter(|explanation| explanation.rule == Rule::Unverified)
    }

    /// The units that the changes fall in, each once.
    pub fn units(&self) -> Vec<Path> {
        let units: indexmap::IndexSet<_> = self.changes.iter().map(|change| change.unit.clone()).collect();
        units.into_iter().collect()
    }
}
