//! UpdateResource's patch: it is applied to the model that a read returns, and the whole result is validated.

use json_patch::PatchOperation;
use serde_json::Value as Json;

use crate::path::{Path, Pattern};
use crate::sandbox::error::ApiError;
use crate::sandbox::model::{self, canonical, find};
use crate::sandbox::shape;
use crate::schema::Schema;

/// Bounds a patched model, since each `copy` operation can double it.
const MAX_MODEL: usize = 1 << 20;

pub fn apply(schema: &Schema, before: &Json, patch: &str) -> Result<Json, ApiError> {
    let operations: Vec<PatchOperation> = serde_json::from_str(patch)
        .map_err(|_| ApiError::invalid("Invalid patch update: not a JSON Patch document"))?;
    let mut after = before.clone();
    for operation in operations {
        step(schema, &mut after, operation)?;
    }

    let identifying = schema.primary_identifier.iter().filter(|path| !schema.read_only.covers(path));
    let implied = identifying.filter(|path| !schema.create_only.covers(path)).cloned().map(Pattern::from);
    let fixed: Vec<Pattern> = schema.create_only.iter().cloned().chain(implied).collect();
    if let Some(list) = listed(fixed.iter().filter(|at| values(schema, before, at) != values(schema, &after, at))) {
        let message = format!("Invalid patch update: createOnlyProperties [{list}] cannot be updated");
        return Err(ApiError::new(400, "NotUpdatableException", message));
    }
    if let Some(list) = listed(schema.read_only.iter().filter(|at| alters_output(schema, before, &after, at))) {
        return Err(ApiError::invalid(format!("Invalid patch update: readOnlyProperties [{list}] cannot be updated")));
    }
    shape::validate(schema, &after).map_err(ApiError::invalid)?;
    Ok(after)
}

fn step(schema: &Schema, model: &mut Json, operation: PatchOperation) -> Result<(), ApiError> {
    let path: Path = operation.path().to_string().parse().unwrap_or_default();
    let name = match operation {
        PatchOperation::Add(_) => "ADD",
        PatchOperation::Remove(_) => "REMOVE",
        PatchOperation::Replace(_) => "REPLACE",
        PatchOperation::Move(_) => "MOVE",
        PatchOperation::Copy(_) => "COPY",
        PatchOperation::Test(_) => "TEST",
    };
    if name != "ADD" && schema.write_only.matches(&path) {
        return Err(ApiError::invalid(format!(
            "Invalid patch update: writeOnlyProperties [{path}] can only be updated using 'add' operation"
        )));
    }
    if json_patch::patch(model, &[operation]).is_err() {
        let is_mismatch = name == "TEST" && model::get(model, &path).is_some();
        let problem = if is_mismatch { "value mismatch" } else { "noSuchPath in source" };
        return Err(ApiError::invalid(format!("[{name} Operation] {problem}, path provided: /{path}")));
    }
    let text = model.to_string();
    // Reading it back applies the parser's limit on depth.
    if text.len() > MAX_MODEL || serde_json::from_str::<Json>(&text).is_err() {
        return Err(ApiError::invalid("Invalid patch update: the patched model is too large"));
    }
    Ok(())
}

fn listed<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Option<String> {
    let pointers: Vec<String> = patterns.map(|pattern| format!("/properties{pattern}")).collect();
    (!pointers.is_empty()).then(|| pointers.join(", "))
}

/// The values that a pattern matches, in a form that ignores the order of the elements that hold them.
fn values(schema: &Schema, model: &Json, pattern: &Pattern) -> Vec<String> {
    let spell = |(path, value): (Path, &Json)| {
        let mut value = value.clone();
        shape::reorder(&schema.root().at(&path), &mut value);
        canonical(&value)
    };
    let mut values: Vec<String> = find(model, pattern).into_iter().map(spell).collect();
    values.sort();
    values
}

/// Whether a patch sets or removes a readOnly value. Removing the object or list element that holds one is allowed.
fn alters_output(schema: &Schema, before: &Json, after: &Json, pattern: &Pattern) -> bool {
    let (old, new) = (values(schema, before, pattern), values(schema, after, pattern));
    let is_picked_out =
        new.len() < old.len() && pattern.parent().and_then(|it| model::get(after, &it.to_path()?)).is_some();
    is_picked_out || new.iter().any(|value| !old.contains(value))
}
