//! How applied and baseline begin, and how they advance path by path.

use super::{Creation, Lifecycle, Record};
use crate::diff::Comparison;
use crate::path::{Path, Patterns};
use crate::schema::{ListKind, Schema};
use crate::value::{Identifier, Unknown, Value};

/// The parts of `model` that the patterns match. A match inside a list brings the whole list.
fn subset<'p>(model: &Value, sets: impl IntoIterator<Item = &'p Patterns>) -> Value {
    let mut part = Value::empty_map();
    for pattern in sets.into_iter().flat_map(Patterns::iter).filter(|pattern| !model.select(pattern).is_empty()) {
        let unit = pattern.above_lists();
        part.put(&unit, model.get(&unit).cloned());
    }
    part
}

impl Record {
    pub fn created(creation: &Creation, identifier: Identifier) -> Self {
        Self {
            type_name: creation.type_name.clone(),
            identifier,
            failure: None,
            adopted: false,
            applied: creation.desired.clone(),
            assumed: Value::empty_map(),
            baseline: None,
            created: None,
            filled: Patterns::default(),
            accepted: Vec::new(),
            to_replace: None,
            custom: None,
            lifecycle: creation.lifecycle.clone(),
        }
    }

    /// The record of a resource that a failed create left behind. Only values that cannot be sent again count as
    /// applied, so a repair sends all the rest.
    pub fn remnant(schema: &Schema, creation: &Creation, identifier: Identifier, message: String) -> Self {
        let fixed = [&schema.create_only, &schema.quirks.restore_source.paths];
        Self {
            failure: Some(message),
            applied: subset(&creation.desired, fixed),
            ..Self::created(creation, identifier)
        }
    }

    /// The record of an adopted resource. Nothing counts as applied, so rule 1 excuses no difference and no property is
    /// removed.
    pub fn adopted(
        schema: &Schema,
        identifier: Identifier,
        desired: &Value,
        read: Value,
        lifecycle: Lifecycle,
    ) -> Self {
        let triggers = schema.behaviour.triggers.iter().map(|trigger| trigger.path.clone().into()).collect();
        Self {
            type_name: schema.type_name.clone(),
            identifier,
            failure: None,
            adopted: true,
            applied: Value::empty_map(),
            assumed: subset(desired, [&schema.write_only, &triggers]),
            baseline: Some(read),
            created: None,
            filled: Patterns::default(),
            accepted: Vec::new(),
            to_replace: None,
            custom: None,
            lifecycle,
        }
    }

    /// Enough of a record to read a resource that nothing tracks.
    pub fn untracked(schema: &Schema, identifier: Identifier) -> Self {
        Self::adopted(schema, identifier, &Value::Null, Value::empty_map(), Lifecycle::default())
    }

    /// Whether the create succeeded but no read has found the resource yet. "Not found" then does not mean deleted.
    pub fn was_never_read(&self) -> bool {
        self.baseline.is_none() && self.failure.is_none()
    }

    /// Whether the value at `path` of a read is the service's own: filled in at the create, and touched by nobody.
    pub fn is_filled_by_service(&self, path: &Path, live: &Value) -> bool {
        let earlier = self.baseline.as_ref().map(|baseline| baseline.select(&path.shape())).unwrap_or_default();
        self.filled.covers(path) && earlier.iter().any(|(_, value)| live.get(path) == Some(value))
    }

    /// This record with new lifecycle settings. An ignored value inside a list was recorded as applied along with its
    /// list, though it was never sent. Once it is no longer ignored it becomes unknown, so that rule 1 does not excuse
    /// it.
    pub fn with_lifecycle(&self, schema: &Schema, lifecycle: Lifecycle) -> Self {
        let mut record = Self { lifecycle, ..self.clone() };
        for (path, _) in self.lifecycle.ignore.iter().flat_map(|pattern| self.applied.select(pattern)) {
            let is_managed_again = !record.lifecycle.ignore.covers(&path) && path.is_in_list();
            if is_managed_again && !schema.create_only.overlaps(&path) && !schema.write_only.overlaps(&path) {
                record.applied.set(&path, Value::Unknown(Unknown::AFTER_APPLY));
            }
        }
        record
    }

    /// Fills the assumed values that were unknown at adoption with what the spec now gives.
    pub fn assume(&mut self, desired: &Value) {
        self.assumed.visit_scalars(&Path::root(), &mut |path, leaf| {
            if let (Value::Unknown(_), Some(declared)) = (&*leaf, desired.get(path)) {
                *leaf = declared.clone();
            }
        });
    }

    /// Records the values of `desired` at `units` as applied.
    pub fn mark_applied(&mut self, desired: &Value, units: &[Path]) {
        self.filled.0.retain(|pattern| desired.select(pattern).is_empty());
        self.accepted.retain(|path| desired.get(path).is_none());
        for unit in units {
            self.applied.put(unit, desired.get(unit).cloned());
            self.assumed.remove(unit);
            let mut parent = unit.parent();
            while let Some(path) =
                parent.filter(|path| self.applied.get(path).is_some_and(Value::is_empty) && desired.get(path).is_none())
            {
                self.applied.remove(&path);
                parent = path.parent();
            }
        }
    }

    /// Advances the baseline from the read `before` a request to the read `after` it. It advances in `units` and
    /// wherever it had not drifted, so outside changes stay visible as drift.
    pub fn advance_baseline(&mut self, schema: &Schema, units: &[Path], before: &Value, after: &Value) {
        let merge = BaselineMerge { schema, units, applied: &self.applied };
        self.baseline = match &self.baseline {
            Some(baseline) => merge.at(&Path::root(), Some(baseline), Some(before), Some(after)),
            None => Some(after.clone()),
        };
    }

    /// Records the outcomes of a comparison that need no request: values kept, and values that are already live.
    pub fn record_no_ops(&mut self, schema: &Schema, desired: &Value, comparison: &Comparison, live: &Value) {
        for path in &comparison.kept {
            // A create-time value is remembered as assumed, so that declaring it again is no change. A password is not,
            // since it must then be sent.
            let is_assumed = schema.write_only.overlaps(path) && !schema.quirks.never_resend.covers(path);
            let removed = self.applied.remove(path);
            if is_assumed && let Some(value) = removed {
                self.assumed.set(path, value);
            }
        }
        // A value that is ignored and no longer declared is forgotten, so that lifting `Ignore` later does not remove
        // it.
        let ignored =
            self.lifecycle.ignore.iter().flat_map(|pattern| self.applied.select(pattern)).map(|(path, _)| path);
        let released = ignored
            .filter(|path| !path.is_in_list() && desired.get(path).is_none() && !schema.write_only.overlaps(path));
        let already_live = comparison.already_live.iter().filter(|unit| !self.lifecycle.ignore.overlaps(unit)).cloned();
        let units: Vec<_> = released.chain(already_live).collect();
        self.mark_applied(desired, &units);
        self.advance_baseline(schema, &units, live, live);
    }
}

struct BaselineMerge<'m> {
    schema: &'m Schema,
    units: &'m [Path],
    applied: &'m Value,
}

impl BaselineMerge<'_> {
    fn at(
        &self,
        path: &Path,
        baseline: Option<&Value>,
        before: Option<&Value>,
        after: Option<&Value>,
    ) -> Option<Value> {
        if baseline == before || self.schema.read_only.covers(path) {
            return after.cloned();
        }
        let ours = self.units.iter().any(|unit| unit.covers(path));
        match (baseline, after) {
            (Some(Value::List(old)), Some(Value::List(new))) if ours => Some(self.list(path, old, before, new)),
            _ if ours => after.cloned(),
            (None | Some(Value::Map(_)), None | Some(Value::Map(_))) => {
                let keys = [after, baseline].into_iter().flatten().filter_map(Value::as_map).flat_map(|map| map.keys());
                let merged = keys.collect::<indexmap::IndexSet<_>>().into_iter().filter_map(|key| {
                    let [baseline, before, after] = [baseline, before, after].map(|side| side?.child(key));
                    Some((key.clone(), self.at(&path.child(key), baseline, before, after)?))
                });
                Some(Value::Map(merged.collect())).filter(|map| baseline.is_some() || !map.is_empty())
            }
            _ => baseline.cloned(),
        }
    }

    /// Merges a list that the request changed, leaving out outside changes to its undeclared elements and fields.
    fn list(&self, path: &Path, baseline: &[Value], before: Option<&Value>, after: &[Value]) -> Value {
        let [before, applied] =
            [before, self.applied.get(path)].map(|list| list.and_then(Value::as_list).unwrap_or_default());
        let kind = ListKind::infer(&[after, baseline, before, applied]);
        if !kind.is_keyed() && [baseline, before, applied].iter().any(|list| list.len() != after.len()) {
            return Value::List(after.to_vec());
        }
        let merged = after.iter().enumerate().filter_map(|(index, element)| {
            let [baseline, before, applied] = [baseline, before, applied].map(|list| match kind.key_of(element) {
                Some(key) => list.iter().find(|other| kind.key_of(other).as_ref() == Some(&key)),
                None => list.get(index),
            });
            without_outside_changes(baseline, before, Some(element), applied)
        });
        Value::List(merged.collect())
    }
}

/// `after`, except that a part that is undeclared and that the request did not change keeps its baseline value.
fn without_outside_changes(
    baseline: Option<&Value>,
    before: Option<&Value>,
    after: Option<&Value>,
    applied: Option<&Value>,
) -> Option<Value> {
    match (baseline, after, applied) {
        (_, _, None) if before == after => baseline.cloned(),
        (Some(Value::Map(old)), Some(Value::Map(new)), Some(Value::Map(_))) => {
            let merged = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))).filter_map(|key| {
                let [baseline, before, after, applied] =
                    [baseline, before, after, applied].map(|side| side?.child(key));
                Some((key.clone(), without_outside_changes(baseline, before, after, applied)?))
            });
            Some(Value::Map(merged.collect()))
        }
        _ => after.cloned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn an_update_leaves_someone_elses_change_out_of_the_baseline() {
        let schema = bundled("AWS::ElasticLoadBalancingV2::TargetGroup");
        let read = |port: u32, ours: u32, theirs: u32, derived: u32| {
            let attributes = format!("[{{Key: ours, Value: {ours}}}, {{Key: theirs, Value: {theirs}}}]");
            Value::yaml(&format!(
                "{{HealthCheckPort: {port}, HealthyThresholdCount: {derived}, TargetGroupAttributes: {attributes}}}"
            ))
        };
        let mut record =
            Record::adopted(&schema, Identifier("a".into()), &Value::Null, read(80, 1, 1, 1), Lifecycle::default());
        let units = [Path::of(["TargetGroupAttributes"])];
        record.mark_applied(&Value::yaml("{TargetGroupAttributes: [{Key: ours, Value: 2}]}"), &units);
        record.advance_baseline(&schema, &units, &read(81, 1, 9, 1), &read(81, 2, 9, 2));
        assert_eq!(record.baseline, Some(read(80, 2, 1, 2)));
    }
}
