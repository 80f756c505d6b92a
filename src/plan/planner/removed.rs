//! The entries that have left the spec, as they bear on those that are in it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::address::Address;
use crate::path::Path;
use crate::plan::{Contributions, Inputs, disposal, identity};
use crate::record::{Entries, Entry, Record};
use crate::schema::{Schema, quirks};
use crate::spec::Resource;
use crate::value::Value;

/// A hint is not worth a search of every removed entry for every added one.
const MAX_COMPARED: usize = 64;

/// Whether `desired` could be the old resource after a small edit: alike wherever it is fixed, and in most of the rest.
fn looks_like(schema: &Schema, desired: &Value, old: &Record) -> bool {
    let has =
        |path: &Path, leaf: &Value| old.baseline.iter().chain([&old.applied]).any(|it| it.get(path) == Some(leaf));
    let mut leaves = desired.leaves();
    leaves.retain(|(path, leaf)| !path.is_root() && leaf.unknown().is_none());
    let differing: Vec<_> = leaves.iter().filter(|(path, leaf)| !has(path, leaf)).collect();
    2 * differing.len() <= leaves.len() && differing.iter().all(|(path, _)| !schema.create_only.covers(path))
}

pub(super) struct RemovedEntries<'a> {
    /// The parts that the deleted entries have written into other resources.
    pub contributions: Contributions,
    deleted: Entries,
    by_type: HashMap<&'a str, Vec<&'a str>>,
    /// The removed entries, by type, that no rename hint has named yet.
    unmatched: HashMap<&'a str, VecDeque<(&'a str, &'a Record)>>,
    /// The removed entries, by type and physical name.
    by_name: HashMap<(String, String), Vec<(&'a str, &'a Record)>>,
}

impl<'a> RemovedEntries<'a> {
    pub fn of(entries: &[(&'a Address, &'a Arc<Entry>)], inputs: Inputs<'_>) -> Self {
        let registry = inputs.registry;
        let deleted = entries
            .iter()
            .filter(|(name, entry)| disposal::of_removed(entry, inputs.declared(name), registry).disposal.deletes());
        let deleted = deleted.map(|(name, entry)| ((*name).clone(), Arc::clone(entry))).collect();
        let (by_type, by_name, unmatched) = Default::default();
        let mut removed =
            Self { contributions: Contributions::of(&deleted, registry), deleted, by_type, by_name, unmatched };
        for (name, record) in entries.iter().filter_map(|(name, entry)| Some((name.as_str(), entry.current.as_ref()?)))
        {
            removed.by_type.entry(&record.type_name).or_default().push(name);
            removed.unmatched.entry(&record.type_name).or_default().push_back((name, record));
            let Some(schema) = registry.get(&record.type_name) else { continue };
            let own_name =
                record.baseline.iter().chain([&record.applied]).find_map(|it| identity::own_name(&schema, it));
            if let Some(own_name) = own_name {
                removed.by_name.entry((record.type_name.clone(), own_name)).or_default().push((name, record));
            }
        }
        removed
    }

    pub fn deletes(&self, name: &str) -> bool {
        self.deleted.contains_key(name)
    }

    pub fn of_type(&self, type_name: &str) -> &[&'a str] {
        self.by_type.get(type_name).map_or(&[], Vec::as_slice)
    }

    /// Suggests `MovedFrom` for an added entry that looks like a removed one.
    pub fn hint_of_move(&mut self, added: &Resource, desired: &Value) -> Option<String> {
        if added.moved_from.is_some() {
            return None;
        }
        let removed = self.unmatched.get_mut(added.schema.type_name.as_str())?;
        let position =
            removed.iter().take(MAX_COMPARED).position(|(_, old)| looks_like(&added.schema, desired, old))?;
        let (old, _) = removed.remove(position)?;
        Some(format!(
            "it looks like {old}, which has left the spec. If that is a rename, keep the resource with MovedFrom: {old} \
             under its Metadata.cloudrec"
        ))
    }

    /// The entry whose resource has the name that `desired` needs. The create would fail, and the delete would not.
    pub fn holder_of_name(&self, schema: &Schema, desired: &Value) -> Option<Address> {
        if self.by_name.is_empty() {
            return None;
        }
        let namesakes = self.by_name.get(&(schema.type_name.clone(), identity::own_name(schema, desired)?))?;
        let clashes = |old: &Record| {
            identity::clash(schema, desired, &old.baseline.iter().chain([&old.applied]).collect::<Vec<_>>()).is_some()
        };
        // With no `unique` fact, a name may be scoped by any fixed reference, so a differing one rules out a clash.
        let is_elsewhere = |old: &Record| {
            let refers = |key: &String| quirks::general().reference_names.is_match(key);
            let differs = |key: &String| desired.child(key) != old.applied.child(key);
            let mut keys = [desired, &old.applied].into_iter().filter_map(Value::as_map).flat_map(|map| map.keys());
            let is_fixed = |key: &String| {
                [&schema.create_only, &schema.conditional_create_only].iter().any(|set| set.covers(&Path::of([key])))
            };
            schema.quirks.unique.is_empty()
                && !old.adopted
                && keys.any(|key| refers(key) && is_fixed(key) && differs(key))
        };
        namesakes
            .iter()
            .find(|(_, record)| clashes(record) && !is_elsewhere(record))
            .map(|(name, _)| Address::from(*name))
    }
}
