//! What was seen in the cloud, and what the planner would still like to see.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::address::Address;
use crate::path::Path;
use crate::record::Record;
use crate::schema::Schema;
use crate::spec::Lookup;
use crate::value::{Identifier, Json, Value};

/// One read. Its secrets are still in the clear, so it is concealed before it is shown or kept.
#[derive(Clone, Default)]
pub struct Live {
    pub model: Value,
    /// Values that wait for a maintenance window.
    pub deferred: Value,
    pub failure: Option<String>,
    pub notices: Vec<String>,
}

impl Live {
    /// The paths whose new values wait for a maintenance window.
    pub fn pending(&self) -> Vec<Path> {
        self.deferred.children().into_iter().map(|(key, _)| Path::of([key])).collect()
    }
}

#[derive(Clone)]
pub enum Read {
    Found(Live),
    Gone,
    /// The create succeeded, and no read has ever found the resource. That does not make it gone.
    NeverFound,
    Failed(String),
}

impl Read {
    pub const NEVER_FOUND: &str = "its create succeeded, but no read has ever found it";

    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Gone)
    }
}

/// The look before a create.
#[derive(Clone)]
pub enum ExistenceCheck {
    Unnamed,
    Absent,
    Present(Identifier, Live),
    Failed(String),
}

#[derive(Default)]
pub struct Observed {
    pub reads: HashMap<(String, Identifier), Read>,
    /// The check before each create, by the resource's name.
    pub existence_checks: HashMap<Address, ExistenceCheck>,
    /// The service's own schemas, or `None` where it would not give one.
    pub schemas: HashMap<String, Option<Arc<Schema>>>,
}

impl Observed {
    pub fn read(&self, record: &Record) -> Option<&Read> {
        self.reads.get(&(record.type_name.clone(), record.identifier.clone()))
    }
}

/// Where to look for a resource that is about to be created.
#[derive(Clone, Debug)]
pub struct Probe {
    pub name: Address,
    pub schema: Arc<Schema>,
    pub predicted: Option<Identifier>,
}

impl Probe {
    /// `desired` without its secrets and unknown values.
    pub fn model(desired: &Value) -> Json {
        let mut model = desired.masked();
        if let Some(fields) = model.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        model
    }
}

#[derive(Clone, Debug, Default)]
pub struct Wants {
    /// Names whose resources have not been read.
    pub reads: BTreeSet<Address>,
    pub lookups: BTreeSet<Lookup>,
    pub existence_checks: Vec<Probe>,
    pub schemas: BTreeSet<String>,
    /// The other stacks of the state location, all of them.
    pub neighbours: bool,
}

impl Wants {
    pub fn is_empty(&self) -> bool {
        self.reads.is_empty()
            && self.lookups.is_empty()
            && self.existence_checks.is_empty()
            && self.schemas.is_empty()
            && !self.neighbours
    }
}
