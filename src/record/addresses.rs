//! Changing the addresses that state holds: for a rename, and between a stack's own names and a project's.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Entries, Entry, Header, Intent};
use crate::address::Address;

impl Entry {
    /// The entry with each address that it refers to as `new` gives it.
    pub fn readdressed(self: &Arc<Self>, new: &dyn Fn(&Address) -> Address) -> Arc<Self> {
        let needs = self.records().map(|record| &record.lifecycle).chain(self.creation().map(|it| &it.lifecycle));
        let cascades = self.records().filter_map(|record| record.to_replace.as_ref());
        let cascades = cascades.flat_map(|cascade| cascade.follows.iter().chain(&cascade.origins));
        if needs.flat_map(|lifecycle| &lifecycle.depends_on).chain(cascades).all(|name| new(name) == *name) {
            return Arc::clone(self);
        }
        let mut entry = Self::clone(self);
        let change = |names: &mut [Address]| names.iter_mut().for_each(|name| *name = new(name));
        if let Some(Intent::Create(creation)) = entry.operation.as_mut().map(|operation| &mut operation.intent) {
            change(&mut creation.lifecycle.depends_on);
        }
        for record in entry.current.iter_mut().chain(&mut entry.deposed) {
            change(&mut record.lifecycle.depends_on);
            if let Some(cascade) = &mut record.to_replace {
                change(&mut cascade.follows);
                change(&mut cascade.origins);
            }
        }
        Arc::new(entry)
    }
}

impl Header {
    pub fn readdress(&mut self, new: &dyn Fn(&Address) -> Address) {
        self.conditions = self.conditions.iter().map(|(name, truth)| (new(name), *truth)).collect();
        self.replacing = self.replacing.iter().map(new).collect();
        let sources = self.offers.iter_mut().flat_map(|offered| &mut offered.sources);
        sources.chain(self.presumed_gone.iter_mut().map(|it| &mut it.name)).for_each(|name| *name = new(name));
    }
}

pub fn readdressed(entries: &Entries, new: &dyn Fn(&Address) -> Address) -> Entries {
    entries.iter().map(|(name, entry)| (new(name), entry.readdressed(new))).collect()
}

/// Gives entries new names, also where others depend on them.
pub fn rename(entries: &mut Entries, moves: &BTreeMap<Address, Address>) {
    if !moves.is_empty() {
        *entries = readdressed(entries, &|name| moves.get(name).unwrap_or(name).clone());
    }
}
