//! Schema-driven operations on a model: validation, defaults, and the order of lists.

use serde_json::Value as Json;

use super::model::{self, fields, items, strings};
use crate::path::Path;
use crate::schema::{Node, Schema};

/// Bounds a chain of `$ref`s, since definitions may refer to each other in a cycle.
const MAX_HOPS: usize = 16;

fn referent<'a>(schema: &'a Schema, rule: &Json) -> Option<&'a Json> {
    schema.document.pointer(rule["$ref"].as_str()?.split_once('#')?.1)
}

fn resolve<'a>(schema: &'a Schema, rule: &'a Json) -> &'a Json {
    std::iter::successors(Some(rule), |rule| referent(schema, rule)).take(MAX_HOPS).last().unwrap_or(rule)
}

fn kind_of(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
        Json::Number(_) => "number",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}

/// The service's validator is written in Java, and names types after its classes.
fn class_of(kind: &str) -> &'static str {
    match kind {
        "boolean" => "Boolean",
        "integer" => "Integer",
        "number" => "Number",
        "string" => "String",
        "array" => "JSONArray",
        "object" => "JSONObject",
        _ => "Null",
    }
}

fn violations(schema: &Schema, rule: &Json, value: &Json, at: &Path, hops: usize) -> Vec<String> {
    if hops > MAX_HOPS || !rule.is_object() || schema.read_only.covers(at) {
        return Vec::new();
    }
    let kind = kind_of(value);
    let allowed: Vec<&str> = strings(&rule["type"]).chain(rule["type"].as_str()).collect();
    if let Some(expected) = allowed.first()
        && !allowed.iter().any(|allowed| *allowed == kind || (*allowed, kind) == ("number", "integer"))
    {
        return vec![format!("#{at}: expected type: {}, found: {}", class_of(expected), class_of(kind))];
    }
    let against = |other: &Json| violations(schema, other, value, at, hops + 1);
    let mut found: Vec<String> =
        referent(schema, rule).into_iter().chain(items(&rule["allOf"])).flat_map(against).collect();
    for branches in [&rule["anyOf"], &rule["oneOf"]] {
        found.extend(items(branches).iter().map(against).min_by_key(Vec::len).unwrap_or_default());
    }
    for (index, item) in items(value).iter().enumerate() {
        found.extend(violations(schema, &rule["items"], item, &at.child(index), 0));
    }
    for key in strings(&rule["required"]).filter(|key| value.is_object() && value.get(key).is_none()) {
        if !schema.read_only.covers(&at.child(key)) {
            found.push(format!("#{at}: required key [{key}] not found"));
        }
    }
    for (key, field) in fields(value) {
        let below = |rule: &Json| violations(schema, rule, field, &at.child(key), 0);
        let by_pattern = || fields(&rule["patternProperties"]).map(|(_, rule)| below(rule)).min_by_key(Vec::len);
        match rule["properties"].get(key).map(below).or_else(by_pattern) {
            Some(problems) => found.extend(problems),
            None if rule["additionalProperties"] == false => {
                found.push(format!("#{at}: extraneous key [{key}] is not permitted"));
            }
            None => found.extend(below(&rule["additionalProperties"])),
        }
    }
    found
}

/// Checks types, unknown keys and required keys. The bundle's other constraints are stricter than the service's.
pub fn validate(schema: &Schema, model: &Json) -> Result<(), String> {
    let mut found = violations(schema, &schema.document, model, &Path::root(), 0);
    if !model.is_object() {
        found = vec![format!("#: expected type: JSONObject, found: {}", class_of(kind_of(model)))];
    }
    if found.is_empty() { Ok(()) } else { Err(format!("Model validation failed ({})", found.join("\n"))) }
}

pub fn fill_defaults(schema: &Schema, model: &mut Json) {
    fill(schema, &schema.document, model, &Path::root());
}

fn fill(schema: &Schema, rule: &Json, value: &mut Json, at: &Path) {
    let rule = resolve(schema, rule);
    match value {
        Json::Array(items) => {
            items.iter_mut().enumerate().for_each(|(index, item)| fill(schema, &rule["items"], item, &at.child(index)));
        }
        Json::Object(present) => {
            for (key, rule) in fields(&rule["properties"]) {
                if let Some(field) = present.get_mut(key) {
                    fill(schema, rule, field, &at.child(key));
                } else if let Some(default) = rule.get("default").or_else(|| resolve(schema, rule).get("default")) {
                    let at = at.child(key);
                    let is_settable = !schema.write_only.covers(&at) && !schema.read_only.covers(&at);
                    // Some schemas give a default that they would themselves refuse.
                    if is_settable && violations(schema, rule, default, &at, 0).is_empty() {
                        present.insert(key.clone(), default.clone());
                    }
                }
            }
        }
        _ => {}
    }
}

/// Puts unordered lists in descending order: stable between reads, and seldom the order in which they were written.
pub fn reorder(node: &Node<'_>, value: &mut Json) {
    let is_nested = |value: &Json| value.is_array() || value.is_object();
    match value {
        Json::Array(items) => {
            let element = node.items();
            items.iter_mut().for_each(|item| reorder(&element, item));
            if node.keyword("insertionOrder").is_some_and(|ordered| ordered == false) {
                items.sort_by_cached_key(|item| std::cmp::Reverse(model::canonical(item)));
            }
        }
        Json::Object(fields) if node.is_described() => {
            for (key, field) in fields.iter_mut().filter(|(_, field)| is_nested(field)) {
                reorder(&node.property(key), field);
            }
        }
        _ => {}
    }
}
