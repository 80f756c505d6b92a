//! What state remembers of a stack and of each resource in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::path::{Path, Patterns};
use crate::spec::Policy;
use crate::value::{Account, Identifier, Salt, Value};

/// What holds for the whole stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// Tells this stack's history from that of another with the same name.
    pub lineage: String,
    pub salt: Salt,
    /// Absent until the stack has used AWS.
    pub account: Option<Account>,
    /// The parameters that were supplied, NoEcho ones aside.
    pub parameters: BTreeMap<String, String>,
    /// The last answers of look-ups that are not secret, for planning offline.
    pub lookups: BTreeMap<String, Value>,
    pub outputs: BTreeMap<String, Value>,
}

impl Header {
    pub fn fresh() -> Self {
        Self {
            lineage: uuid::Uuid::new_v4().to_string(),
            salt: Salt::random(),
            account: None,
            parameters: BTreeMap::new(),
            lookups: BTreeMap::new(),
            outputs: BTreeMap::new(),
        }
    }
}

/// Everything that state holds under one name of the spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current: Option<Record>,
    /// Resources that were replaced, or that a failed replacement left, and that are yet to be deleted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<Record>,
    /// A request that was sent, or was about to be, and whose outcome is not recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation: Option<Operation>,
    /// The resource may exist untracked, so it must not be created until it is adopted or released.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

/// One resource that exists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "type")]
    pub type_name: String,
    pub identifier: Identifier,
    /// The service's message, if the create failed and has not been repaired.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// What was last sent with success. A value is unknown where a request may or may not have taken.
    pub applied: Value,
    /// writeOnly values that are taken to be in force, though cloudrec does not own them.
    #[serde(default, skip_serializing_if = "Value::is_empty")]
    pub assumed: Value,
    /// What a read returned just after that. Absent until a read has succeeded.
    pub baseline: Option<Value>,
    #[serde(flatten)]
    pub terms: Terms,
}

/// What the spec said about a resource, apart from its properties. It must outlive the spec's entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    pub deletion_policy: Policy,
    pub protect: bool,
    #[serde(skip_serializing_if = "Patterns::is_empty")]
    pub ignore: Patterns,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operation {
    pub client_token: String,
    /// The provider's name for the request, once it has answered.
    pub request: Option<String>,
    /// Seconds since 1970.
    pub started: u64,
    pub intent: Intent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Create(Creation),
    Update {
        desired: Value,
        /// The paths that the request changes.
        paths: Vec<Path>,
    },
    Delete {
        identifier: Identifier,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creation {
    #[serde(rename = "type")]
    pub type_name: String,
    pub desired: Value,
    pub terms: Terms,
    pub identifier: Option<Identifier>,
    /// Whether a resource that this request leaves behind is certain to be its own: the service
    /// chooses the identifier, or a read showed it absent beforehand.
    pub claimable: bool,
    /// What becomes of the resource that this one replaces.
    pub replace_policy: Policy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    #[serde(rename = "type")]
    pub type_name: String,
    pub reason: String,
    /// Live resources that may be the one, best match first.
    pub candidates: Vec<Identifier>,
}
