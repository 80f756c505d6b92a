//! Turning a comparison into a patch that the service will accept, or saying why there is none.

mod omission;

use serde_json::json;

pub use self::omission::{is_safeguard, named_in, omissions, undeclared};
use crate::diff::{Change, Comparison};
use crate::path::{Path, Patterns};
use crate::schema::{Schema, Violation, ViolationKind};
use crate::value::{Json, Unresolved, Value};

/// Mending one violation can uncover another above it; real models are far shallower than this.
const MOST_ROUNDS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Add(Path, Value),
    Replace(Path, Value),
    Remove(Path),
}

#[derive(Clone, Debug, Default)]
pub struct Patch {
    pub operations: Vec<Operation>,
    /// The native call that makes this update in Cloud Control's place.
    pub native: Option<&'static str>,
    /// Unchanged writeOnly values that go with it.
    pub resent: Vec<Path>,
    /// Undeclared live values that break the schema, and would get the whole update refused.
    pub dropped: Vec<Path>,
    /// Undeclared live values that the handler would refuse.
    pub omitted: Vec<Path>,
    /// The whole model, for a service that takes no patch.
    pub model: Value,
}

/// Why no patch can make a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error(
        "{0} is required, but createOnly and never returned by a read: an update is refused with it and without it"
    )]
    Unsendable(Path),
    #[error("{0} is required, but the read does not return it and the spec does not supply it")]
    Missing(Path),
    #[error("it has no property that an update could set")]
    NothingToSend,
}

pub struct Request<'a> {
    pub schema: &'a Schema,
    /// The service's own schema, where it was fetched. It outranks the bundled one on what is valid.
    pub published: Option<&'a Schema>,
    pub desired: &'a Value,
    pub live: &'a Value,
    pub comparison: &'a Comparison,
    /// Undeclared values to leave out, besides those that the type's facts name.
    pub omit: &'a Patterns,
}

impl Patch {
    /// The RFC 6902 document, with secrets in the clear.
    pub fn expose(&self) -> Result<Json, Unresolved> {
        let carry = |op: &str, path: &Path, value: &Value| match value.expose() {
            Ok(value) => Ok(json!({"op": op, "path": path, "value": value})),
            Err(_) => Err(Unresolved(path.clone())),
        };
        let each = self.operations.iter().map(|operation| match operation {
            Operation::Add(path, value) => carry("add", path, value),
            Operation::Replace(path, value) => carry("replace", path, value),
            Operation::Remove(path) => Ok(json!({"op": "remove", "path": path})),
        });
        each.collect()
    }
}

pub fn build(request: &Request<'_>) -> Result<Patch, Illegal> {
    let native = request.schema.quirks.native.as_ref();
    let native =
        native.filter(|native| request.comparison.changes.iter().any(|change| native.paths.overlaps(&change.path)));
    let mut draft =
        Draft { request, model: request.comparison.target.clone(), withheld: Vec::new(), patch: Patch::default() };
    draft.patch.native = native.and_then(|native| native.api.as_deref());
    draft.omit();
    draft.disarm_triggers();
    draft.patch.model = draft.model.clone();
    if draft.patch.native.is_none() {
        draft.withhold();
        draft.mend()?;
        draft.meet_alternatives()?;
    }
    let Draft { model, mut patch, .. } = draft;
    narrow(request.schema, &Path::root(), request.live, &model, &mut patch.operations);
    patch.resent.retain(|path| model.get(path).is_some_and(|value| request.live.get(path) != Some(value)));
    if patch.operations.is_empty() && patch.native.is_none() {
        // A repair, or a writeOnly value that was dropped: the handler must run, though no readable value changes.
        patch.operations.extend(restatement(request));
    }
    let needless = patch.operations.is_empty() && request.comparison.changes.is_empty();
    if needless { Err(Illegal::NothingToSend) } else { Ok(patch) }
}

/// An operation that sets a value to what it is: a declared one, if there is any.
fn restatement(request: &Request<'_>) -> Option<Operation> {
    let schema = request.schema;
    let fixed = [&schema.create_only, &schema.conditional_create_only, &schema.write_only, &schema.read_only];
    let settings = request.live.leaves().into_iter().filter(|(path, leaf)| leaf.text().is_some() && !path.is_in_list());
    request.desired.leaves().into_iter().chain(settings).find_map(|(leaf, _)| {
        let path = leaf.above_lists();
        let is_free = !path.is_root() && !fixed.iter().any(|set| set.overlaps(&path));
        let value = request.live.get(&path).filter(|_| is_free)?;
        Some(Operation::Replace(path, value.clone()))
    })
}

/// Objects narrowly and arrays whole: an index may mean another element by the time that the service reads.
fn narrow(schema: &Schema, path: &Path, live: &Value, model: &Value, operations: &mut Vec<Operation>) {
    match (live, model) {
        _ if live == model => {}
        (Value::Map(old), Value::Map(new)) if !schema.write_only.covers(path) => {
            let gone = old.keys().filter(|key| !new.contains_key(*key)).map(|key| path.child(key));
            operations.extend(gone.filter(|path| !schema.write_only.covers(path)).map(Operation::Remove));
            for (key, value) in new {
                match old.get(key) {
                    Some(old) => narrow(schema, &path.child(key), old, value, operations),
                    None => operations.push(Operation::Add(path.child(key), value.clone())),
                }
            }
        }
        _ if schema.write_only.overlaps(path) => operations.push(Operation::Add(path.clone(), model.clone())),
        _ => operations.push(Operation::Replace(path.clone(), model.clone())),
    }
}

/// The model that the handler will get.
struct Draft<'d> {
    request: &'d Request<'d>,
    model: Value,
    /// Values that are better not sent, but may be if the schema requires them.
    withheld: Vec<(Path, Value)>,
    patch: Patch,
}

impl Draft<'_> {
    /// Positions differ between the live list and the patched one, so a change in a list counts for every element.
    fn is_changing(&self, path: &Path) -> bool {
        let shape = path.shape();
        self.request.comparison.changes.iter().any(|change: &Change| shape.overlaps(&change.path))
    }

    fn reset(&mut self, path: &Path) {
        self.model.put(path, self.request.live.get(path).cloned());
        let mut parent = path.parent();
        while let Some(path) =
            parent.filter(|p| self.model.get(p).is_some_and(Value::is_empty) && self.request.live.get(p).is_none())
        {
            if path.last_index().is_some() {
                break;
            }
            self.model.remove(&path);
            parent = path.parent();
        }
    }

    fn omit(&mut self) {
        let Request { schema, desired, omit, .. } = self.request;
        self.patch.omitted = omissions(schema, desired, &self.model, omit);
        self.patch.omitted.iter().rev().for_each(|path| drop(self.model.remove(path)));
    }

    /// Takes out each trigger that does not change. An object, which may be required, goes back as it was read.
    fn disarm_triggers(&mut self) {
        let Request { schema, live, comparison, .. } = self.request;
        for trigger in &schema.behaviour.triggers {
            let is_needed = comparison.changes.iter().any(|change| trigger.needed_by.overlaps(&change.path));
            if is_needed || self.is_changing(&trigger.path) {
                continue;
            }
            let is_object = self.model.get(&trigger.path).is_some_and(|value| value.as_map().is_some());
            let is_required = schema.root().required().contains(&trigger.path.property());
            let idle = live.get(&trigger.path).cloned().unwrap_or_else(Value::empty_map);
            self.model.put(&trigger.path, (is_object && is_required).then_some(idle));
        }
    }

    /// Decides for each writeOnly value whether it goes.
    fn withhold(&mut self) {
        let schema = self.request.schema;
        let target = &self.patch.model.clone();
        let fixed: Vec<_> =
            schema.create_only.iter().flat_map(|pattern| target.select(pattern)).map(|(path, _)| path).collect();
        let outermost = |path: &Path| !path.parent().is_some_and(|parent| schema.write_only.covers(&parent));
        let values =
            schema.write_only.iter().flat_map(|pattern| target.select(pattern)).filter(|(path, _)| outermost(path));
        for (path, value) in values.collect::<Vec<_>>().into_iter().rev() {
            if schema.create_only.covers(&path) {
                self.reset(&path);
                continue;
            }
            let fixed_within: Vec<_> = fixed.iter().filter(|inner| path.covers(inner)).collect();
            fixed_within.iter().rev().for_each(|inner| drop(self.model.remove(inner)));
            if self.is_changing(&path) {
                continue;
            }
            let harmful = [
                &schema.quirks.never_resend.paths,
                &schema.quirks.restore_source.paths,
                &schema.conditional_create_only,
            ];
            let is_credential = schema.holds_secret(&path) && value.is_sensitive();
            if is_credential || !fixed_within.is_empty() || harmful.iter().any(|set| set.covers(&path)) {
                self.withheld.extend(self.model.get(&path).map(|value| (path.clone(), value.clone())));
                self.reset(&path);
            } else {
                self.patch.resent.insert(0, path);
            }
        }
    }

    /// The service validates the whole patched model, also the parts that its own read got wrong.
    fn mend(&mut self) -> Result<(), Illegal> {
        let judge = self.request.published.unwrap_or(self.request.schema);
        for _ in 0..MOST_ROUNDS {
            let mut mended = false;
            // From the end, so that a removal does not shift the indices of those still to come.
            let mut violations = judge.violations(&self.model);
            let nulls =
                self.model.leaves().into_iter().filter(|(path, leaf)| **leaf == Value::Null && judge.declares(path));
            let wrong =
                |(path, _)| Violation { path, kind: ViolationKind::WrongType, message: String::new(), is_sure: true };
            violations.extend(nulls.map(wrong));
            violations.sort_by_cached_key(|violation| violation.path.document_order());
            for violation in violations.iter().rev() {
                mended |= match violation.kind {
                    ViolationKind::Missing => self.supply(&violation.path)?,
                    _ => self.correct(violation),
                };
            }
            if !mended {
                break;
            }
        }
        Ok(())
    }

    /// An object may need one of several keys, and the one that it had may be among those that were held back.
    fn meet_alternatives(&mut self) -> Result<(), Illegal> {
        let (schema, target) = (self.request.schema, &self.patch.model.clone());
        let judge = self.request.published.unwrap_or(schema);
        let unmet = |model: &Value| {
            let paths = judge.violations(model).into_iter().map(|violation| violation.path);
            paths.filter(|path| model.get(path).is_some_and(|value| value.as_map().is_some())).collect::<Vec<_>>()
        };
        for object in unmet(&self.model).into_iter().filter(|object| !unmet(target).contains(object)) {
            self.restore(&object);
            let fixed = schema.create_only.iter().flat_map(|pattern| target.select(pattern)).map(|(path, _)| path);
            let held_back = fixed.into_iter().find(|path| object.covers(path) && self.model.get(path).is_none());
            if let Some(path) = held_back.filter(|_| unmet(&self.model).contains(&object)) {
                return Err(Illegal::Unsendable(path));
            }
        }
        Ok(())
    }

    /// Sends what was withheld at or below `path` after all. False if there is nothing.
    fn restore(&mut self, path: &Path) -> bool {
        let restored: Vec<_> = self.withheld.extract_if(.., |(at, _)| path.covers(at)).collect();
        for (at, value) in &restored {
            self.model.set(at, value.clone());
            self.patch.resent.push(at.clone());
        }
        !restored.is_empty()
    }

    fn is_fixed(&self, path: &Path) -> bool {
        self.request.schema.create_only.covers(path) || self.request.schema.read_only.covers(path)
    }

    fn is_declared(&self, path: &Path) -> bool {
        !self.request.desired.select(&path.shape()).is_empty()
    }

    fn supply(&mut self, path: &Path) -> Result<bool, Illegal> {
        let parent = path.parent().unwrap_or_default();
        if self.model.get(&parent).is_none() || self.model.get(path).is_some() {
            return Ok(false);
        }
        let optional = !parent.is_root() && !self.is_changing(&parent) && self.request.live.get(&parent).is_none();
        if !optional && self.restore(path) {
            return Ok(true);
        }
        let strays = !parent.is_root() && !self.is_declared(&parent) && !self.is_fixed(&parent);
        if optional || strays {
            self.model.remove(&parent);
            self.patch.dropped.extend(strays.then_some(parent));
            return Ok(true);
        }
        let schema = self.request.schema;
        if schema.create_only.covers(path) && self.is_declared(path) {
            return Err(Illegal::Unsendable(path.clone()));
        }
        // An object whose members are all ignored or all createOnly can go without them.
        let node = schema.root().at(path);
        if node.allows("object") && !self.is_fixed(path) && !schema.write_only.covers(path) && self.is_declared(path) {
            self.model.set(path, Value::empty_map());
            return Ok(true);
        }
        // The bundled schema may require more than the service does; only the service's own is the last word.
        match self.request.published.is_some() && !self.is_fixed(path) {
            true => Err(Illegal::Missing(path.clone())),
            false => Ok(false),
        }
    }

    fn correct(&mut self, violation: &Violation) -> bool {
        let path = &violation.path;
        let Some(value) = self.model.get_mut(path).cloned().filter(|_| !path.is_root()) else { return false };
        let schema = self.request.schema;
        let holds_fixed =
            !value.children().is_empty() && (schema.create_only.lies_below(path) || schema.read_only.lies_below(path));
        if self.is_fixed(path) || holds_fixed {
            return false;
        }
        if violation.kind == ViolationKind::WrongType
            && let Some(retyped) = retype(schema, path, &value)
        {
            self.model.set(path, retyped);
            return true;
        }
        if self.is_declared(path) && value != Value::Null {
            let declared = self.request.desired.get(path).filter(|declared| !path.is_in_list() && **declared != value);
            let declared = declared.filter(|_| self.request.live.get(path) == Some(&value) && value.as_map().is_none());
            return declared.map(|declared| self.model.set(path, declared.clone())).is_some();
        }
        let certain = self.request.published.is_some() && value.children().is_empty();
        let drops = violation.kind != ViolationKind::Constraint || value.is_empty() || certain;
        if drops {
            self.model.remove(path);
            self.patch.dropped.push(path.clone());
        }
        drops
    }
}

/// A value that the read gave in another type than the schema's: a quoted number, or a document as text.
fn retype(schema: &Schema, path: &Path, value: &Value) -> Option<Value> {
    let node = schema.root().at(path);
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Json>(text).ok());
    let fits = |json: &Json| match json {
        Json::Number(number) => node.allows("number") || (node.allows("integer") && !number.is_f64()),
        Json::Bool(_) => node.allows("boolean"),
        Json::Object(_) => node.allows("object"),
        _ => false,
    };
    let as_text = || match value {
        Value::Number(_) | Value::Bool(_) => value.text(),
        Value::Map(_) if !value.is_sensitive() => Some(value.expose().ok()?.to_string()),
        _ => None,
    };
    parsed.filter(fits).map(Value::plain).or_else(|| as_text().filter(|_| node.allows("string")).map(Value::String))
}

#[cfg(test)]
mod tests;
