//! An edit that is undone halfway through its replacement, while the resource that it replaced is still there.

use std::sync::Arc;

use super::{Planner, remembered};
use crate::plan::{Goal, Read, Step};
use crate::record::{Entry, Lifecycle, Record};
use crate::spec::Resource;
use crate::value::Value;

/// Whether a resource can be brought to the spec in place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Not,
    /// The resource was made with values that the spec has dropped, and that cannot be unset.
    WithExtras,
    Whole,
}

impl Planner<'_> {
    fn fit(&self, resource: &Resource, record: &Record, desired: &Value) -> Fit {
        let schema = &resource.schema;
        let live = match self.read(record) {
            _ if record.type_name != schema.type_name => return Fit::Not,
            Read::Gone => return Fit::Not,
            Read::Found(live) => live,
            // A failed read must not get the resource deleted. Once restored, it stops the apply as unreadable.
            Read::Failed(_) | Read::NeverFound => remembered(record),
        };
        let record = record.with_lifecycle(schema, Lifecycle::of(resource));
        let comparison = self.differ.assess(schema, record, desired.clone(), &live, &Goal::default()).comparison;
        match comparison.changes.iter().any(|change| change.create_only) {
            true => Fit::Not,
            false if comparison.kept.is_empty() => Fit::Whole,
            false => Fit::WithExtras,
        }
    }

    /// Puts back a leftover that is nearer to the spec than the resource that replaced it.
    pub(super) fn restore_deposed(
        &mut self,
        resource: &Resource,
        entry: &Entry,
        desired: &Value,
        step: &mut Step,
    ) -> Option<Arc<Entry>> {
        let is_settled = entry.operation.is_none() && entry.possible_orphan.is_none();
        // A custom resource's old id may stand for the very thing that the update changed.
        if entry.deposed.is_empty() || !is_settled || resource.undecided || resource.schema.is_custom() {
            return None;
        }
        let present = match &entry.current {
            Some(current) if current.lifecycle.protect || matches!(self.read(current), Read::Failed(_)) => return None,
            Some(current) => self.fit(resource, current, desired),
            None => Fit::Not,
        };
        let sound = entry.deposed.iter().enumerate().filter(|(_, old)| old.failure.is_none());
        let best = sound.map(|(index, old)| (self.fit(resource, old, desired), index)).max();
        let (_, index) = best.filter(|(fit, _)| *fit > present)?;
        let mut restored = entry.clone();
        let mut old = restored.deposed.remove(index);
        old.lifecycle.deletion_policy = resource.deletion_policy;
        step.notices.push(format!("{}, left by a replacement, is as the spec says and is kept", old.identifier));
        (step.identifier, step.new_lifecycle) = (Some(old.identifier.clone()), true);
        if let Some(mut displaced) = restored.current.replace(old) {
            displaced.lifecycle.deletion_policy = resource.replace_policy;
            restored.deposed.push(displaced);
        }
        let restored = Arc::new(restored);
        self.plan.entries.insert(resource.name.clone(), Arc::clone(&restored));
        Some(restored)
    }
}
