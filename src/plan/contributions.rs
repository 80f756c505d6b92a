//! What the resources of a stack write into each other's models, and which values they drive.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Live;
use super::drivers::Drivers;
use super::shared_parts::SharedParts;
use crate::diff::{self, Contribution};
use crate::path::Path;
use crate::record::{Entries, Record};
use crate::schema::Registry;
use crate::value::Value;

#[derive(Default)]
pub struct Contributions {
    /// The contributed parts, by the parent's type and by the name that the contributor gives the parent.
    parts: HashMap<(&'static str, String), Vec<Contribution>>,
    drivers: Drivers,
    pub(super) shared_parts: SharedParts,
}

impl Contributions {
    pub fn of(entries: &Entries, registry: &Registry) -> Self {
        Self::while_deleting(entries, registry, |_| false)
    }

    /// An entry that is being deleted drives nothing any more, so that the same apply puts the value back.
    pub fn while_deleting(entries: &Entries, registry: &Registry, is_deleted: impl Fn(&str) -> bool) -> Self {
        let staying = entries.iter().filter(|(name, _)| !is_deleted(name)).flat_map(|(_, entry)| entry.records());
        let mut all = Self { shared_parts: SharedParts::of(staying), ..Self::default() };
        for (name, record) in entries.iter().flat_map(|(name, entry)| entry.records().map(move |it| (name, it))) {
            let Some(schema) = registry.get(&record.type_name) else { continue };
            if !is_deleted(name) {
                all.drivers.add(&schema, record);
            }
            if schema.quirks.writes_into.is_empty() {
                continue;
            }
            let mut read = record.baseline.as_ref().map(|baseline| record.applied.overlaid(baseline));
            // An attachment shows in the reads of both ends, and belongs only to the end that declares it.
            if let Some(read) = &mut read {
                for fact in
                    schema.quirks.writes_into.iter().filter(|fact| schema.root().at(&fact.parent).allows("array"))
                {
                    read.put(&fact.parent, record.applied.get(&fact.parent).cloned());
                }
            }
            // The identifier of a composite has every part that it may have written, and history does not.
            let parts = record.parts();
            let of_parts: Vec<_> =
                parts.iter().filter_map(|part| Some(Value::plain(schema.composite()?.model([part])))).collect();
            for model in [Some(&record.applied), read.as_ref()].into_iter().flatten().chain(&of_parts) {
                for (type_name, parent, part) in diff::contributions(&schema, model) {
                    all.parts.entry((type_name, parent)).or_default().push(part);
                }
            }
        }
        all
    }

    /// A read of `record` as it will be once the resources that contribute these are deleted.
    pub fn taken_from<'l>(&self, record: &Record, live: &'l Live) -> Cow<'l, Live> {
        match self.to(record).as_slice() {
            [] => Cow::Borrowed(live),
            theirs => {
                let model = diff::without_contributions(theirs, &Value::Null, live.model.clone());
                Cow::Owned(Live { model, ..live.clone() })
            }
        }
    }

    /// The paths in a read of `record` that others keep changing.
    pub fn driven(&self, record: &Record, live: &Value, desired: &Value) -> Vec<Path> {
        self.drivers.paths(&record.type_name, live, desired)
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn to(&self, record: &Record) -> Vec<Contribution> {
        if self.parts.is_empty() {
            return Vec::new();
        }
        let arn = record.baseline.as_ref().and_then(|baseline| baseline.child("Arn")?.as_str());
        let names: indexmap::IndexSet<_> = record.identifier.as_str().split('|').chain(arn).collect();
        let index: &HashMap<(&str, String), _> = &self.parts;
        names
            .into_iter()
            .filter_map(|name| index.get(&(record.type_name.as_str(), name.to_owned())))
            .flatten()
            .cloned()
            .collect()
    }
}
