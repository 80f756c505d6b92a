//! An edit that is undone halfway through its replacement, while the resource that it replaced is still there.

use std::sync::Arc;

use super::Planner;
use crate::plan::{Goal, Read};
use crate::record::{Entry, Record, Terms};
use crate::spec::Resource;
use crate::value::Value;

impl Planner<'_> {
    /// Whether the resource can be brought to the spec in place. `None` if it cannot be read.
    fn fits(&self, resource: &Resource, record: &Record, desired: &Value) -> Option<bool> {
        let schema = &resource.schema;
        match self.read(record) {
            Read::Failed(_) => None,
            Read::Found(live) if record.type_name == schema.type_name => {
                let record = record.under(schema, Terms::of(resource));
                let assessed = self.assessor.assess(schema, record, desired.clone(), &live, &Goal::default());
                Some(!assessed.comparison.changes.iter().any(|change| change.create_only))
            }
            _ => Some(false),
        }
    }

    /// Puts back a leftover that is what the spec asks for, where the alternative is to delete it and make its like.
    pub(super) fn revive(&mut self, resource: &Resource, entry: &Entry, desired: &Value) -> Option<Arc<Entry>> {
        let is_settled = entry.operation.is_none() && entry.doubt.is_none();
        if entry.retired.is_empty() || !is_settled || resource.undecided {
            return None;
        }
        if entry.current.as_ref().is_some_and(|current| self.fits(resource, current, desired) != Some(false)) {
            return None;
        }
        let fits = |old: &Record| old.failure.is_none() && self.fits(resource, old, desired) == Some(true);
        let index = entry.retired.iter().rposition(fits)?;
        let mut revived = entry.clone();
        let mut old = revived.retired.remove(index);
        old.terms.deletion_policy = resource.deletion_policy;
        if let Some(mut displaced) = revived.current.replace(old) {
            displaced.terms.deletion_policy = resource.replace_policy;
            revived.retired.push(displaced);
        }
        let revived = Arc::new(revived);
        self.plan.entries.insert(resource.name.clone(), Arc::clone(&revived));
        Some(revived)
    }
}
