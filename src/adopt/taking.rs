//! The record that an adopted resource starts with.

use crate::address::Address;
use crate::path::{Path, Pattern};
use crate::plan::{self, Contributions, Live, Step};
use crate::record::{Lifecycle, PossibleOrphan, Record};
use crate::refresh::Refresh;
use crate::spec::Resource;
use crate::value::{Account, Identifier, Value};

pub struct Adopted {
    pub name: Address,
    pub record: Record,
    /// writeOnly paths that the spec declares, and that are taken on trust.
    pub assumed: Vec<Path>,
    /// Paths that a written entry lacks, because they cannot be read or are secret.
    pub unread: Vec<Pattern>,
    pub cloudformation_stack: Option<String>,
}

/// What an adoption will do, shown before the question.
#[derive(Default)]
pub struct Adoption {
    pub account: Option<Account>,
    pub adopted: Vec<Adopted>,
    pub possible_orphans: Vec<(Address, PossibleOrphan)>,
    /// The entry to be written into the spec.
    pub entry: Option<Value>,
    /// The adopted resources' steps in a plan made afterwards.
    pub steps: Vec<Step>,
}

impl Adoption {
    pub fn is_empty(&self) -> bool {
        self.adopted.is_empty() && self.possible_orphans.is_empty()
    }
}

pub(super) fn take(
    refresh: &Refresh<'_>,
    contributions: &Contributions,
    resource: &Resource,
    desired: &Value,
    identifier: Identifier,
    live: &Live,
) -> Adopted {
    let schema = &resource.schema;
    let mut record = Record::adopted(schema, identifier, desired, Value::empty_map(), Lifecycle::of(resource));
    let (_, read) = refresh.differ(contributions).conceal(schema, &record, desired, live);
    let cloudformation_stack = plan::cloudformation_stack(schema, &read);
    record.baseline = Some(read);
    let assumed = schema.write_only.iter().flat_map(|pattern| desired.select(pattern)).map(|(path, _)| path).collect();
    Adopted { name: resource.name.clone(), record, assumed, unread: Vec::new(), cloudformation_stack }
}
