//! How applied and baseline begin, and how they advance path by path.

use super::{Creation, Record, Terms};
use crate::diff::Comparison;
use crate::path::{Path, Patterns};
use crate::schema::{ListKind, Schema};
use crate::value::{Identifier, Unknown, Value};

/// The parts of `model` at these patterns. One within a list brings the whole list.
fn portion<'p>(model: &Value, sets: impl IntoIterator<Item = &'p Patterns>) -> Value {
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
            terms: creation.terms.clone(),
        }
    }

    /// What a failed create left. Only what cannot be sent again counts as applied, so a repair sends all the rest.
    pub fn remnant(schema: &Schema, creation: &Creation, identifier: Identifier, message: String) -> Self {
        let fixed = [&schema.create_only, &schema.quirks.restore_source.paths];
        Self {
            failure: Some(message),
            applied: portion(&creation.desired, fixed),
            ..Self::created(creation, identifier)
        }
    }

    /// Nothing counts as applied, so no difference is excused and nothing is ever removed.
    pub fn adopted(schema: &Schema, identifier: Identifier, desired: &Value, read: Value, terms: Terms) -> Self {
        let triggers = schema.behaviour.triggers.iter().map(|trigger| trigger.path.clone().into()).collect();
        Self {
            type_name: schema.type_name.clone(),
            identifier,
            failure: None,
            adopted: true,
            applied: Value::empty_map(),
            assumed: portion(desired, [&schema.write_only, &triggers]),
            baseline: Some(read),
            created: None,
            filled: Patterns::default(),
            accepted: Vec::new(),
            to_replace: None,
            terms,
        }
    }

    /// Enough of a record to read a resource that nothing tracks.
    pub fn untracked(schema: &Schema, identifier: Identifier) -> Self {
        Self::adopted(schema, identifier, &Value::Null, Value::empty_map(), Terms::default())
    }

    /// Its create succeeded, and no read has found it. So "not found" says nothing about it.
    pub fn was_never_read(&self) -> bool {
        self.baseline.is_none() && self.failure.is_none()
    }

    /// Whether the value at `path` of a read is the service's own: filled in at the create, and touched by nobody.
    pub fn is_filled_by_service(&self, path: &Path, live: &Value) -> bool {
        let earlier = self.baseline.as_ref().map(|baseline| baseline.select(&path.shape())).unwrap_or_default();
        self.filled.covers(path) && earlier.iter().any(|(_, value)| live.get(path) == Some(value))
    }

    /// The record under new terms. While a value in a list was ignored, its history advanced with the list's and
    /// without it, so once it is heeded again that history excuses nothing.
    pub fn under(&self, schema: &Schema, terms: Terms) -> Self {
        let mut record = Self { terms, ..self.clone() };
        for (path, _) in self.terms.ignore.iter().flat_map(|pattern| self.applied.select(pattern)) {
            let is_heeded = !record.terms.ignore.covers(&path) && path.is_in_list();
            if is_heeded && !schema.create_only.overlaps(&path) && !schema.write_only.overlaps(&path) {
                record.applied.set(&path, Value::Unknown(Unknown::AFTER_APPLY));
            }
        }
        record
    }

    /// What could not be evaluated when the resource was adopted is taken to be what the spec says now.
    pub fn assume(&mut self, desired: &Value) {
        self.assumed.visit_scalars(&Path::root(), &mut |path, leaf| {
            if let (Value::Unknown(_), Some(declared)) = (&*leaf, desired.get(path)) {
                *leaf = declared.clone();
            }
        });
    }

    /// Takes `units` of `desired` as applied.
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

    /// Moves the baseline from the read `before` a request to the read `after` it. In `units`, and wherever
    /// nobody else had been, it follows; someone else's change stays out.
    pub fn follow_read(&mut self, schema: &Schema, units: &[Path], before: &Value, after: &Value) {
        let merge = Merge { schema, units, applied: &self.applied };
        self.baseline = match &self.baseline {
            Some(baseline) => merge.at(&Path::root(), Some(baseline), Some(before), Some(after)),
            None => Some(after.clone()),
        };
    }

    /// Notes what a comparison showed to need no request.
    pub fn tidy(&mut self, schema: &Schema, desired: &Value, comparison: &Comparison, live: &Value) {
        for path in &comparison.kept {
            // A password that comes back to the spec must be sent; a value that only a create takes must not.
            let lasts = schema.write_only.overlaps(path) && !schema.quirks.never_resend.covers(path);
            if let Some(value) = self.applied.remove(path).filter(|_| lasts) {
                self.assumed.set(path, value);
            }
        }
        // What is ignored and no longer declared is let go, so that lifting `Ignore` later does not remove it.
        let ignored = self.terms.ignore.iter().flat_map(|pattern| self.applied.select(pattern)).map(|(path, _)| path);
        let let_go = ignored
            .filter(|path| !path.is_in_list() && desired.get(path).is_none() && !schema.write_only.overlaps(path));
        let caught_up = comparison.caught_up.iter().filter(|unit| !self.terms.ignore.overlaps(unit)).cloned();
        let units: Vec<_> = let_go.chain(caught_up).collect();
        self.mark_applied(desired, &units);
        self.follow_read(schema, &units, live, live);
    }
}

struct Merge<'m> {
    schema: &'m Schema,
    units: &'m [Path],
    applied: &'m Value,
}

impl Merge<'_> {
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

    /// A list that we changed may hold elements and fields that we do not declare, and others may have changed those.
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
            without_theirs(baseline, before, Some(element), applied)
        });
        Value::List(merged.collect())
    }
}

/// `after`, but as in the baseline wherever we declare nothing and our request moved nothing.
fn without_theirs(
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
                Some((key.clone(), without_theirs(baseline, before, after, applied)?))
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
            Record::adopted(&schema, Identifier("a".into()), &Value::Null, read(80, 1, 1, 1), Terms::default());
        let units = [Path::of(["TargetGroupAttributes"])];
        record.mark_applied(&Value::yaml("{TargetGroupAttributes: [{Key: ours, Value: 2}]}"), &units);
        record.follow_read(&schema, &units, &read(81, 1, 9, 1), &read(81, 2, 9, 2));
        assert_eq!(record.baseline, Some(read(80, 2, 1, 2)));
    }
}
