//! What the other stacks of the state location track, and what they write into resources of this one.

use std::collections::{BTreeSet, HashMap};

use super::{Action, Contributions, Step};
use crate::address::Address;
use crate::diff::Contribution;
use crate::path::Path;
use crate::record::{Entries, Holding, PartKey, Record};
use crate::schema::{Registry, quirks};
use crate::value::{Account, Identifier, Value};

#[derive(Default)]
pub struct Neighbours {
    /// Every stack of the location has been looked at.
    pub is_complete: bool,
    owners: HashMap<Owned, Address>,
    /// Each stack's name, with the parts that its resources write into others.
    contributions: Vec<(String, Contributions)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Owned {
    /// By type and identifier.
    Resource(String, Identifier),
    Part(PartKey),
}

/// What is owned under an identifier: the resource, or each part that it stands for.
fn keys(type_name: &str, identifier: &Identifier, read: Option<&Value>) -> Vec<Owned> {
    match Holding::of(type_name, identifier, read) {
        Some(holding) => holding.keys().map(Owned::Part).collect(),
        None => vec![Owned::Resource(type_name.to_owned(), identifier.clone())],
    }
}

impl Neighbours {
    pub fn new(is_complete: bool) -> Self {
        Self { is_complete, ..Self::default() }
    }

    /// Takes in a stack that lives in the account `theirs`. An identifier means nothing in another than `ours`.
    pub fn add(
        &mut self,
        stack: &str,
        entries: &Entries,
        theirs: Option<&Account>,
        ours: Option<&Account>,
        registry: &Registry,
    ) {
        let is_within_reach = |type_name: &str| match ours.zip(theirs) {
            Some((ours, theirs)) if type_name.starts_with("AWS::") && ours.id != theirs.id => false,
            Some((ours, theirs)) => ours.region == theirs.region || quirks::general().global_types.is_match(type_name),
            None => true,
        };
        let mut entries = entries.clone();
        entries.retain(|_, entry| is_within_reach(entry.type_name()));
        for (name, entry) in &entries {
            // A provider's id need not be unique, so it says nothing about who owns what.
            for record in entry.records().filter(|record| record.custom.is_none()) {
                for key in keys(&record.type_name, &record.identifier, record.baseline.as_ref()) {
                    self.owners.entry(key).or_insert_with(|| name.in_stack(stack));
                }
            }
        }
        let contributions = Contributions::of(&entries, registry);
        if !contributions.is_empty() {
            self.contributions.push((stack.to_owned(), contributions));
        }
    }

    pub fn owner(&self, type_name: &str, identifier: &Identifier) -> Option<&Address> {
        self.owner_as_read(type_name, identifier, None)
    }

    /// A read may show that the resource goes by another name too.
    pub fn owner_as_read(&self, type_name: &str, identifier: &Identifier, read: Option<&Value>) -> Option<&Address> {
        keys(type_name, identifier, read).iter().find_map(|key| self.owners.get(key))
    }

    pub fn owner_of(&self, record: &Record) -> Option<&Address> {
        self.owner_as_read(&record.type_name, &record.identifier, record.baseline.as_ref())
    }

    pub fn contributions_to(&self, record: &Record) -> impl Iterator<Item = Contribution> {
        self.contributions.iter().flat_map(|(_, contributions)| contributions.to(record))
    }

    /// The stacks that write into any of these entries' resources.
    pub fn contributors(&self, entries: &Entries) -> BTreeSet<String> {
        let records = || entries.values().flat_map(|entry| entry.records());
        let writing = self.contributions.iter().filter(|(_, theirs)| records().any(|it| !theirs.to(it).is_empty()));
        writing.map(|(stack, _)| stack.clone()).collect()
    }

    /// Whether another stack may have written what a resource of this type has in `unit`.
    pub fn may_own(type_name: &str, unit: &Path) -> bool {
        quirks::written_by_others(type_name).iter().any(|path| path.overlaps(unit))
    }

    /// Whether the step deletes, removes or meets something that may be another stack's.
    pub(super) fn matter_to(step: &Step) -> bool {
        if let Some(composite) = &quirks::of(&step.type_name).composite
            && step.update().is_some()
            && step.diff.changes.iter().any(|change| composite.decides_parts(&change.unit))
        {
            return true;
        }
        let removes_theirs =
            || step.diff.changes.iter().any(|it| it.before.is_some() && Self::may_own(&step.type_name, &it.unit));
        match step.action() {
            Action::Delete | Action::Replace | Action::Conflict => true,
            Action::Update => removes_theirs(),
            _ => false,
        }
    }
}
