//! What state remembers of a stack and of each resource in it.

mod addresses;
mod conceal;
mod custom;
mod history;
mod origin;
mod parts;
mod seal;
mod sharing;
mod upgrade;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::addresses::{readdressed, rename};
pub use self::conceal::{conceal, refill, unseal};
pub use self::custom::{Custom, FailedUpdate, Invocation, Requester, SECRET_ID, Stage};
pub use self::origin::{GitPath, SpecOrigin};
pub use self::parts::{Holding, PartKey};
pub use self::seal::seal;
pub use self::sharing::{Access, Use};
pub use self::upgrade::qualify_identifiers;
use crate::address::Address;
use crate::path::{Path, Patterns};
use crate::spec::{Lookup, Offered, Policy, Resource};
use crate::value::{Account, Identifier, Salt, Value};

/// What holds for the whole stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// Tells this stack's history from that of another with the same name.
    pub lineage: String,
    pub salt: Salt,
    /// The account that the stack is bound to. Absent until the stack has used AWS.
    pub account: Option<Account>,
    /// The parameters that were supplied, NoEcho ones aside.
    pub parameters: BTreeMap<String, String>,
    /// The NoEcho parameters that were supplied. A forgotten flag must not reset a password to its default.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub no_echo: BTreeSet<String>,
    /// The answers of look-ups that are not secret, for planning offline. Null where an answer has changed, until
    /// an apply has brought the whole stack to the new one. Availability zones are taken from here online too.
    pub lookups: BTreeMap<String, Value>,
    pub outputs: BTreeMap<String, Value>,
    /// Its exports, and in a project its outputs too, for the stacks that are run without it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<Offered>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<Use>,
    /// Each name under which it has had offers. After a rename, its users know it by an old one until their next apply.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub known_as: BTreeSet<String>,
    /// Present once it is part of a project.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    /// What was last seen of each condition that depends on a resource.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<Address, bool>,
    /// The ids that an imported stack and its nested ones had in CloudFormation. Names in the template may hold them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stack_ids: BTreeMap<Address, String>,
    /// For each type, when one of its resources was last deleted, in seconds since 1970. Its name may be cooling down.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub last_deleted: BTreeMap<String, u64>,
    /// What the stack's cloud assembly last said.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub termination_protection: bool,
    /// The file that last applied the stack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec: Option<SpecOrigin>,
    /// Resources that reads no longer found, and that were made again. One may yet turn out to be alive.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub presumed_gone: Vec<PresumedGone>,
    /// The other stacks that write into this one's resources. A plan reads these without looking at all the rest.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub contributors: BTreeSet<String>,
    /// The names that `--replace` gave to a run which has not come to its end.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub replacing: BTreeSet<Address>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PresumedGone {
    pub name: Address,
    #[serde(rename = "type")]
    pub type_name: String,
    pub identifier: Identifier,
    /// Seconds since 1970.
    pub since: u64,
}

impl Header {
    pub fn fresh() -> Self {
        Self {
            lineage: uuid::Uuid::new_v4().to_string(),
            salt: Salt::random(),
            account: None,
            parameters: BTreeMap::new(),
            no_echo: BTreeSet::new(),
            lookups: BTreeMap::new(),
            outputs: BTreeMap::new(),
            offers: Vec::new(),
            uses: Vec::new(),
            known_as: BTreeSet::new(),
            access: None,
            conditions: BTreeMap::new(),
            stack_ids: BTreeMap::new(),
            last_deleted: BTreeMap::new(),
            termination_protection: false,
            spec: None,
            presumed_gone: Vec::new(),
            contributors: BTreeSet::new(),
            replacing: BTreeSet::new(),
        }
    }

    /// Notes an answer that some resources may not have been given yet.
    pub fn note_lookup(&mut self, lookup: String, answer: &Value) {
        let noted = self.lookups.entry(lookup).or_insert_with(|| answer.clone());
        if noted != answer {
            *noted = Value::Null;
        }
    }

    /// A stack keeps its availability zones only while it has resources.
    pub fn forget_zones(&mut self) {
        let zones = Lookup::Zones(String::new()).to_string();
        self.lookups.retain(|lookup, _| !lookup.starts_with(&zones));
    }

    /// Forgets each template whose look-up is not among `kept`.
    pub fn forget_templates(&mut self, kept: &BTreeSet<String>) {
        self.lookups.retain(|lookup, _| !lookup.starts_with(Lookup::TEMPLATE_PREFIX) || kept.contains(lookup));
    }

    /// The answers that every resource was applied with. Any other could show a violation where there is none.
    pub fn settled_lookups(&self) -> BTreeMap<String, Value> {
        let settled = self.lookups.iter().filter(|(_, answer)| **answer != Value::Null);
        settled.map(|(lookup, answer)| (lookup.clone(), answer.clone())).collect()
    }
}

/// Everything that state holds under one name of the spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current: Option<Record>,
    /// Resources that were replaced, or that a failed replacement left, and that are yet to be deleted.
    #[serde(rename = "retired", default, skip_serializing_if = "Vec::is_empty")]
    pub deposed: Vec<Record>,
    /// A request that was sent, or was about to be, and whose outcome is not recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation: Option<Operation>,
    /// The resource may exist untracked, so it must not be created until it is adopted or released.
    #[serde(rename = "doubt", default, skip_serializing_if = "Option::is_none")]
    pub possible_orphan: Option<PossibleOrphan>,
}

pub type Entries = BTreeMap<Address, Arc<Entry>>;

impl Entry {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.current.iter().chain(&self.deposed)
    }

    pub fn creation(&self) -> Option<&Creation> {
        match &self.operation.as_ref()?.intent {
            Intent::Create(creation) => Some(creation),
            _ => None,
        }
    }

    pub fn invocation(&self) -> Option<&Invocation> {
        self.operation.as_ref()?.invocation.as_deref()
    }

    /// The lifecycle of the current resource, or else of the one that is being created.
    pub fn lifecycle(&self) -> Option<&Lifecycle> {
        self.current.as_ref().map(|record| &record.lifecycle).or(self.creation().map(|creation| &creation.lifecycle))
    }

    pub fn type_name(&self) -> &str {
        let of_record = self.records().next().map(|record| &record.type_name);
        let of_intent = self.creation().map(|creation| &creation.type_name);
        of_record
            .or(of_intent)
            .or(self.possible_orphan.as_ref().map(|possible_orphan| &possible_orphan.type_name))
            .map_or("", String::as_str)
    }

    pub fn identifier(&self) -> Option<&Identifier> {
        let current = self.current.as_ref().map(|record| &record.identifier);
        current.or_else(|| self.creation()?.identifier.as_ref()).or_else(|| Some(&self.deposed.first()?.identifier))
    }

    pub fn status(&self) -> &'static str {
        match (&self.current, &self.operation) {
            (Some(Record { failure: None, .. }), None) => "ready",
            (Some(_), None) => "failed",
            _ if self.invocation().is_some_and(|invocation| invocation.stage == Stage::TimedOut) => "failed",
            _ => "pending",
        }
    }
}

/// The name under which state tracks a resource.
pub fn owner<'e>(entries: &'e Entries, type_name: &str, identifier: &Identifier) -> Option<&'e str> {
    let is_it = |record: &Record| record.type_name == type_name && record.identifier == *identifier;
    entries.iter().find(|(_, entry)| entry.records().any(is_it)).map(|(name, _)| name.as_str())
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
    /// cloudrec did not create it, so what it was created with is not known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopted: bool,
    /// What was last sent with success. A value is unknown where a request may or may not have taken.
    pub applied: Value,
    /// writeOnly values that are taken to be in force, though cloudrec does not own them.
    #[serde(default = "Value::empty_map", skip_serializing_if = "Value::is_empty")]
    pub assumed: Value,
    /// What a read returned just after that. Absent until a read has succeeded.
    pub baseline: Option<Value>,
    /// When cloudrec saw its create end, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created: Option<u64>,
    /// The values that the service filled in at that create, and that nobody has declared or accepted since.
    #[serde(default, skip_serializing_if = "Patterns::is_empty")]
    pub filled: Patterns,
    /// The undeclared values that `drift --accept` took into the baseline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<Path>,
    /// Set from the confirmation of a replacement until the new resource takes this one's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_replace: Option<Box<ConfirmedReplacement>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub custom: Option<Box<Custom>>,
    #[serde(flatten)]
    pub lifecycle: Lifecycle,
}

/// A replacement's place in its cascade, kept so that the same consent can finish the cascade after a kill.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConfirmedReplacement {
    /// The replaced resources that it refers to.
    pub follows: Vec<Address>,
    /// The resources at which that cascade began.
    pub origins: Vec<Address>,
}

/// A resource's dependencies, policy and protection. State keeps them, since they must outlive the spec's entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lifecycle {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<Address>,
    pub deletion_policy: Policy,
    pub protect: bool,
    #[serde(skip_serializing_if = "Patterns::is_empty")]
    pub ignore: Patterns,
}

impl Lifecycle {
    pub fn of(resource: &Resource) -> Self {
        Self {
            depends_on: resource.depends_on.clone(),
            deletion_policy: resource.deletion_policy,
            protect: resource.protect,
            ignore: resource.ignore.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operation {
    pub client_token: String,
    /// The provider's name for the request, once it has answered.
    pub request: Option<String>,
    /// Seconds since 1970.
    pub started: u64,
    pub intent: Intent,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invocation: Option<Box<Invocation>>,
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

impl Intent {
    pub fn desired(&self) -> Option<&Value> {
        match self {
            Self::Create(Creation { desired, .. }) | Self::Update { desired, .. } => Some(desired),
            Self::Delete { .. } => None,
        }
    }

    pub fn desired_mut(&mut self) -> Option<&mut Value> {
        match self {
            Self::Create(Creation { desired, .. }) | Self::Update { desired, .. } => Some(desired),
            Self::Delete { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creation {
    #[serde(rename = "type")]
    pub type_name: String,
    pub desired: Value,
    #[serde(rename = "terms")]
    pub lifecycle: Lifecycle,
    pub identifier: Option<Identifier>,
    /// Whether a resource that this request leaves behind is certain to be its own: the service
    /// chooses the identifier, or a read showed it absent beforehand.
    pub claimable: bool,
    /// What the plan decided for the resource that this one replaces.
    #[serde(rename = "replace_policy")]
    pub replaced: Disposal,
}

/// What becomes of a resource that state stops tracking. A plan decides it, and nothing decides it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Disposal {
    Delete,
    /// The delete takes a final snapshot.
    Snapshot,
    /// No request is sent: the resource is retained, or is gone already.
    #[serde(rename = "Retain")]
    Forget,
}

impl Disposal {
    pub fn deletes(self) -> bool {
        self != Self::Forget
    }

    /// The policy that asks for this disposal.
    pub fn policy(self) -> Policy {
        match self {
            Self::Delete => Policy::Delete,
            Self::Snapshot => Policy::Snapshot,
            Self::Forget => Policy::Retain,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PossibleOrphan {
    #[serde(rename = "type")]
    pub type_name: String,
    pub reason: String,
    /// Live resources that may be the one, best match first.
    pub candidates: Vec<Identifier>,
}
