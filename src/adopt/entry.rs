//! The spec entry for a resource that has none: as little as says what it is.

use std::collections::HashMap;

use super::references::{References, single};
use crate::address::Address;
use crate::diff::is_system_tag;
use crate::patch;
use crate::path::{Path, Pattern, Patterns};
use crate::plan::Attributes;
use crate::record::conceal;
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::runtime::adopt_command;
use crate::schema::{Node, Schema, Violation, ViolationKind};
use crate::spec::Problem;
use crate::value::{Identifier, Value};

pub(super) struct Draft {
    pub entry: Value,
    pub unread: Vec<Pattern>,
}

impl Draft {
    /// The entry does not stand as a spec, as when a required value cannot be read. A made-up one would be sent one day.
    pub fn refusal(&self, name: &str, identifier: &Identifier, failure: RunError) -> RunError {
        let yaml = serde_yaml::to_string(&serde_json::json!({name: self.entry.masked()})).unwrap_or_default();
        let help = format!("Complete this entry in the spec, then run: {}\n\n{yaml}", adopt_command(name, identifier));
        let reasons: Vec<_> =
            failure.0.into_iter().filter(|problem| !problem.warning).map(|problem| problem.message).collect();
        Problem::error(format!("a read does not give a whole entry: {}", reasons.join("; "))).with_help(help).into()
    }
}

/// What becomes of the secrets in a read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secrets {
    LeaveOut,
    /// The caller puts a parameter in the place of each.
    Keep,
}

/// A list of scalars and a document that may be text are each compared and sent as one value. Declared without the
/// secret in it, such a value would take the secret out of the resource.
fn is_secret_as_a_whole(node: &Node<'_>, value: &Value) -> bool {
    match value {
        Value::Secret(_) => true,
        Value::List(items) => items.iter().any(|item| is_secret_as_a_whole(&node.items(), item)),
        Value::Map(map) => {
            node.is_document() && (node.allows("string") || map.contains_key("Statement")) && value.is_sensitive()
        }
        _ => false,
    }
}

struct Pruner<'p> {
    schema: &'p Schema,
    treatment: Secrets,
    secrets: Vec<Path>,
}

impl Pruner<'_> {
    fn prune(&mut self, node: &Node<'_>, path: &Path, value: &Value, required: bool) -> Option<Value> {
        let schema = self.schema;
        let is_tag = path.parent().is_some_and(|parent| parent.last().is_some_and(|name| name.ends_with("Tags")));
        let tag_key = value.child("Key").and_then(Value::as_str).or(path.last());
        let is_default = node.keyword("default").is_some_and(|default| *default == value.masked());
        let says_nothing = !required
            && (is_default || schema.quirks.volatile.covers(path) || (value.is_empty() && value.as_map().is_none()));
        if schema.read_only.covers(path)
            || schema.write_only.covers(path)
            || (is_tag && tag_key.is_some_and(is_system_tag))
            || says_nothing
        {
            return None;
        }
        let is_kept_whole = || self.treatment == Secrets::Keep || !value.is_sensitive();
        let pruned = match value {
            _ if self.treatment == Secrets::LeaveOut && is_secret_as_a_whole(node, value) => {
                self.secrets.push(path.clone());
                return None;
            }
            Value::Map(_) if node.is_document() && is_kept_whole() && !path.property().ends_with("Tags") => {
                value.clone()
            }
            Value::Map(map) => {
                let needed = node.required();
                let keep = |(key, child): (&String, &Value)| {
                    let required = needed.contains(&key.as_str()) || !node.declares(key);
                    Some((key.clone(), self.prune(&node.property(key), &path.child(key), child, required)?))
                };
                Value::Map(map.iter().filter_map(keep).collect())
            }
            Value::List(items) => {
                let keep = |(index, item)| self.prune(&node.items(), &path.child(index), item, true);
                Value::List(items.iter().enumerate().filter_map(keep).collect())
            }
            scalar => scalar.clone(),
        };
        let is_marker = value.is_empty() && value.as_map().is_some() && !node.is_dictionary() && !node.is_document();
        (required || is_marker || !pruned.is_empty()).then_some(pruned)
    }
}

/// The properties that say what a concealed read is, and the paths of the secrets that they leave out.
pub fn declarable(schema: &Schema, mut read: Value, treatment: Secrets) -> (Value, Vec<Path>) {
    // Once declared, these would get every update refused.
    let refused = patch::omissions(schema, &Value::empty_map(), &read, &Patterns::default());
    refused.iter().rev().for_each(|path| drop(read.remove(path)));
    let mut pruner = Pruner { schema, treatment, secrets: Vec::new() };
    let mut properties = pruner.prune(&schema.root(), &Path::root(), &read, true).unwrap_or_else(Value::empty_map);
    // A read can break its own schema.
    let is_repairable = |violation: &Violation, properties: &Value| {
        let Violation { path, kind, is_sure, .. } = violation;
        let is_void = properties.get(path).is_some_and(Value::is_empty);
        !path.is_root() && (*is_sure || is_void) && (*kind != ViolationKind::Missing || path.steps().len() > 1)
    };
    while let Some(violation) =
        schema.violations(&properties).into_iter().find(|violation| is_repairable(violation, &properties))
    {
        let whole = violation.kind == ViolationKind::Missing || violation.path.last_index().is_some();
        let path = if whole { violation.path.parent().unwrap_or(violation.path) } else { violation.path };
        let list = path.last_index().and(path.parent());
        if properties.remove(&list.unwrap_or(path)).is_none() {
            break;
        }
    }
    for name in schema.root().required() {
        let path = Path::of([name]);
        if properties.get(&path).is_none()
            && schema.root().property(name).allows("object")
            && !schema.write_only.covers(&path)
        {
            properties.set(&path, Value::empty_map());
        }
    }
    (properties, pruner.secrets)
}

/// An entry whose resource outlives it, since cloudrec did not make that.
pub fn retained_entry(schema: &Schema, properties: Value) -> Value {
    let mut entry = single("Type", schema.type_name.as_str().into());
    for policy in ["DeletionPolicy", "UpdateReplacePolicy"] {
        entry.set(&Path::of([policy]), "Retain".into());
    }
    entry.put(&Path::of(["Properties"]), Some(properties).filter(|properties| !properties.is_empty()));
    entry
}

pub(super) fn draft(
    schema: &Schema,
    live: &Value,
    refresh: &Refresh<'_>,
    managed: &HashMap<Address, Attributes>,
) -> Draft {
    let mut references = References::default();
    // The entry goes into the root template, which cannot name the resources of a nested one.
    for name in refresh.stack.iter().flat_map(|stack| stack.resources.keys()).filter(|it| it.parent().is_root()) {
        managed.get(name).into_iter().for_each(|known| references.add(&name.local().into(), known));
    }
    let mut read = live.clone();
    conceal(schema, &refresh.vault, &[], &mut read);
    let (mut properties, secrets) = declarable(schema, read, Secrets::LeaveOut);
    properties.visit_scalars(&Path::root(), &mut |path, leaf| {
        if let Some(referent) = leaf.as_str().and_then(|text| references.find(schema, path, text)) {
            *leaf = referent.function();
        }
    });
    let unread = schema.write_only.iter().cloned().chain(secrets.into_iter().map(Pattern::from)).collect();
    Draft { entry: retained_entry(schema, properties), unread }
}
