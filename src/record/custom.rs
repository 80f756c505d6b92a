//! What state remembers of a custom resource. Nothing can read one, so its record is all there is to know: `applied` has
//! the properties that its provider last accepted, and `baseline` the `Data` of that answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::address::Address;
use crate::spec::Policy;
use crate::value::{AssetLocation, Identifier, S3Object, Value};

/// The key in `Data` of a physical id that holds a secret. The record's identifier is then a stand-in.
pub const SECRET_ID: &str = "Fn::Ref";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Custom {
    pub requester: Requester,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_update: Option<FailedUpdate>,
}

/// What a request needs besides properties, so that `destroy` works from state alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requester {
    /// Providers derive names from this and the logical id, so both stay as the create had them.
    pub stack_id: String,
    pub logical_id: String,
    pub assets: AssetLocation,
    /// The resources of its type that had left the spec when it was created. One with the same id is this resource
    /// under its old name. Any other namesake need not be: `cfnresponse` gives many resources one id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub predecessors: BTreeMap<Address, Identifier>,
}

/// An update that may have done part of its work. Another follows, even if the spec goes back to what it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedUpdate {
    pub properties: Value,
    pub reason: String,
}

/// The part of a journalled operation that only a custom resource has. Its client token is the `RequestId`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invocation {
    pub requester: Requester,
    /// What the plan decided for the resource, should an update answer with another id.
    pub replace_policy: Policy,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The provider has the request, or may have.
    Asked,
    /// No answer came in time. The next run looks once more, since a late one still says what exists.
    TimedOut,
    /// No answer is awaited, and only these objects remain to be deleted.
    CleanUp(Vec<S3Object>),
}
