//! Turning a comparison into a patch that the service will accept, or saying why there is none.

mod omission;

use serde_json::json;

pub use self::omission::{is_safeguard, named_in, omissions, undeclared};
use crate::diff::{Change, Comparison};
use crate::path::{Path, Patterns};
use crate::schema::{Schema, Violation, ViolationKind};
use crate::value::{Json, Unresolved, Value};

/// The limit on rounds of fixing violations. One fix can uncover another a level up, and real models are far shallower
/// than this.
const MAX_ROUNDS: usize = 64;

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
    /// Unchanged writeOnly values that the patch sends again.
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
pub enum PatchError {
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

pub fn build(request: &Request<'_>) -> Result<Patch, PatchError> {
    let native = request.schema.quirks.native.as_ref();
    let native =
        native.filter(|native| request.comparison.changes.iter().any(|change| native.paths.overlaps(&change.path)));
    let mut builder = PatchBuilder {
        request,
        model: request.comparison.target.clone(),
        withheld: Vec::new(),
        patch: Patch::default(),
    };
    builder.patch.native = native.and_then(|native| native.api.as_deref());
    builder.omit();
    builder.remove_unchanged_triggers();
    builder.patch.model = builder.model.clone();
    if builder.patch.native.is_none() {
        builder.filter_write_only();
        builder.fix_violations()?;
        builder.satisfy_alternatives()?;
    }
    let PatchBuilder { model, mut patch, .. } = builder;
    diff_operations(request.schema, &Path::root(), request.live, &model, &mut patch.operations);
    patch.resent.retain(|path| model.get(path).is_some_and(|value| request.live.get(path) != Some(value)));
    if patch.operations.is_empty() && patch.native.is_none() {
        // A repair, or a writeOnly value that was dropped: the handler must run, though no readable value changes.
        patch.operations.extend(no_op_replace(request));
    }
    let needless = patch.operations.is_empty() && request.comparison.changes.is_empty();
    if needless { Err(PatchError::NothingToSend) } else { Ok(patch) }
}

/// An operation that replaces a value with itself, to make the handler run. It prefers a declared value.
fn no_op_replace(request: &Request<'_>) -> Option<Operation> {
    let schema = request.schema;
    let fixed = [&schema.create_only, &schema.conditional_create_only, &schema.write_only, &schema.read_only];
    let settings = request.live.leaves().into_iter().filter(|(path, leaf)| leaf.text().is_some() && !path.is_in_list());
    request.desired.leaves().into_iter().chain(settings).find_map(|(leaf, _)| {
        let path = leaf.above_lists();
        let is_free = !path.is_root() && !fixed.iter().any(|set| set.overlaps(&path));
        if !is_free {
            return None;
        }
        let value = request.live.get(&path)?;
        Some(Operation::Replace(path, value.clone()))
    })
}

/// Appends the operations that turn `live` into `model`. Objects are patched key by key and arrays whole, because an
/// index may mean another element by the time that the service applies the patch.
fn diff_operations(schema: &Schema, path: &Path, live: &Value, model: &Value, operations: &mut Vec<Operation>) {
    match (live, model) {
        _ if live == model => {}
        (Value::Map(old), Value::Map(new)) if !schema.write_only.covers(path) => {
            let gone = old.keys().filter(|key| !new.contains_key(*key)).map(|key| path.child(key));
            operations.extend(gone.filter(|path| !schema.write_only.covers(path)).map(Operation::Remove));
            for (key, value) in new {
                match old.get(key) {
                    Some(old) => diff_operations(schema, &path.child(key), old, value, operations),
                    None => operations.push(Operation::Add(path.child(key), value.clone())),
                }
            }
        }
        _ if schema.write_only.overlaps(path) => operations.push(Operation::Add(path.clone(), model.clone())),
        _ => operations.push(Operation::Replace(path.clone(), model.clone())),
    }
}

/// Adjusts the target model until the handler will accept it.
struct PatchBuilder<'d> {
    request: &'d Request<'d>,
    model: Value,
    /// writeOnly values that were left out, and that are restored if the schema requires them.
    withheld: Vec<(Path, Value)>,
    patch: Patch,
}

impl PatchBuilder<'_> {
    /// Whether a change touches `path`. Indices differ between the live list and the patched one, so a change in a list
    /// counts for every element.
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

    /// Removes each trigger that neither changes nor is needed by a change. A required object is sent as it was read
    /// instead.
    fn remove_unchanged_triggers(&mut self) {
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

    /// Decides which writeOnly values are sent again, and removes the others from the model.
    fn filter_write_only(&mut self) {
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

    /// Fixes schema violations in the model. The service validates the whole patched model, including the parts that
    /// its own read got wrong.
    fn fix_violations(&mut self) -> Result<(), PatchError> {
        let validator = self.request.published.unwrap_or(self.request.schema);
        for _ in 0..MAX_ROUNDS {
            let mut fixed_any = false;
            // From the end, so that a removal does not shift the indices of those still to come.
            let mut violations = validator.violations(&self.model);
            let nulls = self
                .model
                .leaves()
                .into_iter()
                .filter(|(path, leaf)| **leaf == Value::Null && validator.declares(path));
            let wrong =
                |(path, _)| Violation { path, kind: ViolationKind::WrongType, message: String::new(), is_sure: true };
            violations.extend(nulls.map(wrong));
            violations.sort_by_cached_key(|violation| violation.path.document_order());
            for violation in violations.iter().rev() {
                fixed_any |= match violation.kind {
                    ViolationKind::Missing => self.fix_missing(&violation.path)?,
                    _ => self.fix_invalid(violation),
                };
            }
            if !fixed_any {
                break;
            }
        }
        Ok(())
    }

    /// Restores withheld values in an object that needs one of several keys and has lost the one that it had.
    fn satisfy_alternatives(&mut self) -> Result<(), PatchError> {
        let (schema, target) = (self.request.schema, &self.patch.model.clone());
        let validator = self.request.published.unwrap_or(schema);
        let unmet = |model: &Value| {
            let paths = validator.violations(model).into_iter().map(|violation| violation.path);
            paths.filter(|path| model.get(path).is_some_and(|value| value.as_map().is_some())).collect::<Vec<_>>()
        };
        for object in unmet(&self.model).into_iter().filter(|object| !unmet(target).contains(object)) {
            self.restore(&object);
            let fixed = schema.create_only.iter().flat_map(|pattern| target.select(pattern)).map(|(path, _)| path);
            let held_back = fixed.into_iter().find(|path| object.covers(path) && self.model.get(path).is_none());
            if let Some(path) = held_back
                && unmet(&self.model).contains(&object)
            {
                return Err(PatchError::Unsendable(path));
            }
        }
        Ok(())
    }

    /// Puts back the values withheld at or below `path`, and returns whether there were any.
    fn restore(&mut self, path: &Path) -> bool {
        let restored: Vec<_> = self.withheld.extract_if(.., |(at, _)| path.covers(at)).collect();
        for (at, value) in &restored {
            self.model.set(at, value.clone());
            self.patch.resent.push(at.clone());
        }
        !restored.is_empty()
    }

    fn is_immutable(&self, path: &Path) -> bool {
        self.request.schema.create_only.covers(path) || self.request.schema.read_only.covers(path)
    }

    fn is_declared(&self, path: &Path) -> bool {
        !self.request.desired.select(&path.shape()).is_empty()
    }

    fn fix_missing(&mut self, path: &Path) -> Result<bool, PatchError> {
        let parent = path.parent().unwrap_or_default();
        if self.model.get(&parent).is_none() || self.model.get(path).is_some() {
            return Ok(false);
        }
        let optional = !parent.is_root() && !self.is_changing(&parent) && self.request.live.get(&parent).is_none();
        if !optional && self.restore(path) {
            return Ok(true);
        }
        let is_undeclared = !parent.is_root() && !self.is_declared(&parent) && !self.is_immutable(&parent);
        if optional || is_undeclared {
            self.model.remove(&parent);
            if is_undeclared {
                self.patch.dropped.push(parent);
            }
            return Ok(true);
        }
        let schema = self.request.schema;
        if schema.create_only.covers(path) && self.is_declared(path) {
            return Err(PatchError::Unsendable(path.clone()));
        }
        // A required object whose members are all ignored or all createOnly is sent empty.
        let node = schema.root().at(path);
        if node.allows("object")
            && !self.is_immutable(path)
            && !schema.write_only.covers(path)
            && self.is_declared(path)
        {
            self.model.set(path, Value::empty_map());
            return Ok(true);
        }
        // The bundled schema may require more than the service does, so only the service's own schema makes this an
        // error.
        match self.request.published.is_some() && !self.is_immutable(path) {
            true => Err(PatchError::Missing(path.clone())),
            false => Ok(false),
        }
    }

    fn fix_invalid(&mut self, violation: &Violation) -> bool {
        let path = &violation.path;
        if path.is_root() {
            return false;
        }
        let Some(value) = self.model.get_mut(path).cloned() else { return false };
        let schema = self.request.schema;
        let holds_immutable =
            !value.children().is_empty() && (schema.create_only.lies_below(path) || schema.read_only.lies_below(path));
        if self.is_immutable(path) || holds_immutable {
            return false;
        }
        if violation.kind == ViolationKind::WrongType
            && let Some(retyped) = retype(schema, path, &value)
        {
            self.model.set(path, retyped);
            return true;
        }
        if self.is_declared(path) && value != Value::Null {
            let is_as_read = self.request.live.get(path) == Some(&value) && value.as_map().is_none();
            if is_as_read
                && !path.is_in_list()
                && let Some(declared) = self.request.desired.get(path)
                && *declared != value
            {
                self.model.set(path, declared.clone());
                return true;
            }
            return false;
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

/// Converts a value that the read returned in the wrong type, such as a quoted number or a document as text, to the
/// schema's type.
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
        _ if !node.allows("string") => None,
        Value::Number(_) | Value::Bool(_) => value.text(),
        Value::Map(_) if !value.is_sensitive() => Some(value.expose().ok()?.to_string()),
        _ => None,
    };
    parsed.filter(fits).map(Value::plain).or_else(|| as_text().map(Value::String))
}

#[cfg(test)]
mod tests;
