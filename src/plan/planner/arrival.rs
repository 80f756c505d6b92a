//! An entry that comes from another stack. Its fingerprints have that stack's salt, and would read as changed secrets.

use std::sync::Arc;

use super::Planner;
use crate::address::Address;
use crate::path::Path;
use crate::plan::Read;
use crate::record::Entry;
use crate::value::{Secret, Value, Vault};

impl Planner<'_> {
    /// The entry with this stack's fingerprint of each secret that the spec or a read still has.
    pub(super) fn with_own_fingerprints(
        &mut self,
        name: &Address,
        entry: &Entry,
        desired: &Value,
    ) -> Option<Arc<Entry>> {
        let (_, salt) = self.inputs.joint.arrivals.get(name)?;
        let (former, mut entry) = (Vault::new(salt.clone()), entry.clone());
        let record = entry.current.as_mut()?;
        let live = if let Read::Found(live) = self.read(record) { live.model } else { Value::Null };
        for model in [&mut record.applied, &mut record.assumed].into_iter().chain(&mut record.baseline) {
            model.visit_scalars(&Path::root(), &mut |path, leaf| {
                let Value::Secret(old) = leaf else { return };
                let candidates = [desired, &live].into_iter().flat_map(|it| it.select(&path.shape()));
                let mut texts = candidates.filter_map(|(_, value)| Value::plain(value.expose().ok()?).text());
                if let Some(text) = texts.find(|text| former.stands_for(old, text)) {
                    *leaf = Value::Secret(Secret::new(text, old.reference()).bare(old.is_bare()));
                }
            });
            self.inputs.vault.stamp(model);
        }
        let entry = Arc::new(entry);
        self.plan.entries.insert(name.clone(), Arc::clone(&entry));
        Some(entry)
    }
}
