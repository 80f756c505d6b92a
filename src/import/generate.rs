//! A spec for resources that have none: named, free of defaults, linked by references, and in dependency order.

use std::collections::HashMap;
use std::sync::Arc;

use super::inventory::{Input, NewSpec, Selection, Skipped, Taken};
use super::links::link;
use super::trimming::trim;
use crate::address::Address;
use crate::adopt::{self, Names, References, Secrets, pascal_case, single};
use crate::diff;
use crate::path::Path;
use crate::plan::{Attributes, Contributions};
use crate::record::{Entries, Entry, Lifecycle, Record, conceal};
use crate::refresh::Refresh;
use crate::schema::keyed::label_at;
use crate::schema::{Schema, ViolationKind};
use crate::spec::{self, Declaration};
use crate::value::{Map, Value};

/// Each resource's read without its secrets, and without what the other entries declare of it.
fn own_models(refresh: &Refresh<'_>, taken: &[Taken]) -> Vec<Value> {
    let record = |it: &Taken| {
        let model = trim(&it.schema, it.live.model.overlaid(&deferred(it)));
        Record::adopted(&it.schema, it.identifier.clone(), &Value::Null, model, Lifecycle::default())
    };
    let entry = |it| Arc::new(Entry { current: Some(record(it)), ..Entry::default() });
    let entries: Vec<_> = taken.iter().map(entry).collect();
    let numbered: Entries = entries.iter().enumerate().map(|(at, it)| (at.to_string().into(), it.clone())).collect();
    let contributions = Contributions::of(&numbered, &refresh.context.registry);
    let differ = refresh.differ(&contributions);
    let own = |(taken, record): (&Taken, &Record)| {
        let mut model = differ.for_baseline(record, record.baseline.clone().unwrap_or_default());
        conceal(&taken.schema, &refresh.vault, &[], &mut model);
        model
    };
    taken.iter().zip(entries.iter().flat_map(|entry| &entry.current)).map(own).collect()
}

/// A change that waits for a maintenance window is declared, or the first apply would take it back.
fn deferred(taken: &Taken) -> Value {
    if taken.live.deferred.is_empty() { Value::empty_map() } else { taken.live.deferred.clone() }
}

/// The properties of an entry, with its secrets still in place and no references yet.
fn properties(taken: &Taken, model: &Value) -> Result<Value, String> {
    let schema = &taken.schema;
    if diff::has_differing_copies(schema, model) {
        return Err("its targets hold different documents, and an entry declares only one".to_owned());
    }
    let (mut properties, _) = adopt::declarable(schema, model.clone(), Secrets::Keep);
    if let Value::Map(map) = &mut properties {
        map.retain(|_, value| !spec::reads_as_call(value));
    }
    for (path, input) in &taken.found.inputs {
        let value = match input {
            Input::Plain(value) if properties.get(path).is_none() => value.clone(),
            Input::Plain(_) => continue,
            Input::Secret(secret) => Value::Secret(secret.clone()),
            Input::Reference(_) => Value::Unknown(crate::value::Unknown::UNFETCHED),
        };
        properties.set(path, value);
    }
    // A made-up value would be sent one day.
    let violations = schema.violations(&properties);
    match violations.iter().find(|it| it.is_sure || it.kind == ViolationKind::Missing) {
        None => Ok(in_reading_order(schema, properties)),
        Some(violation) => Err(format!(
            "a read does not give a whole entry ({}); write one, then run: {}",
            violation.message,
            crate::runtime::adopt_command("NAME", &taken.identifier)
        )),
    }
}

/// What names the resource comes first, and its tags come last.
fn in_reading_order(schema: &Schema, mut properties: Value) -> Value {
    let name = schema.name_property();
    let rank = |key: &String| {
        let path = Path::of([key]);
        let names_it = name.as_ref() == Some(&path) || schema.primary_identifier.contains(&path);
        (!names_it, key.ends_with("Tags"), !schema.create_only.covers(&path), key.clone())
    };
    if let Value::Map(map) = &mut properties {
        map.sort_by_cached_key(|key, _| rank(key));
    }
    properties
}

/// Puts a NoEcho parameter in the place of each secret.
fn parameterise(name: &Address, properties: &mut Value, names: &mut Names, spec: &mut NewSpec) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    let mut replacements = Vec::new();
    for (path, leaf) in properties.leaves() {
        let Value::Secret(secret) = leaf else { continue };
        let label = label_at(properties, &path).unwrap_or(path.property());
        let label = if label.contains(char::is_lowercase) { label.to_owned() } else { label.to_lowercase() };
        let mut wanted = format!("{name}{}", pascal_case(&label));
        wanted.truncate(200);
        let parameter = names.claim(&wanted.into()).to_string();
        spec.parameters.insert(parameter.clone(), secret.expose().unwrap_or_default().to_owned());
        let fields = [("Type".to_owned(), "String".into()), ("NoEcho".to_owned(), Value::Bool(true))];
        let body = Value::Map(Map::from(fields));
        declarations.push(Declaration { comments: Vec::new(), name: parameter.clone(), body });
        replacements.push((path, single("Ref", parameter.into())));
    }
    replacements.into_iter().for_each(|(path, reference)| properties.set(&path, reference));
    declarations
}

/// Gives each taken resource its final name, and skips those of which no valid entry can be written.
pub(super) fn generate(refresh: &Refresh<'_>, source: &str, selection: &mut Selection) -> NewSpec {
    let models = own_models(refresh, &selection.taken);
    let (mut names, mut references, mut drafts) = (Names::default(), References::default(), Vec::new());
    for (mut taken, model) in std::mem::take(&mut selection.taken).into_iter().zip(models) {
        match properties(&taken, &model) {
            Ok(properties) => drafts.push(properties),
            Err(reason) => {
                selection.skipped.push(Skipped { origin: taken.found.origin, reason });
                continue;
            }
        }
        if taken.found.name.is_empty() {
            taken.found.name = adopt::name_from_read(&taken.schema, &taken.identifier, Some(&model));
        }
        taken.found.name = names.claim(&taken.found.name);
        let (schema, identifier) = (Arc::clone(&taken.schema), Some(taken.identifier.clone()));
        let declared = drafts.last().cloned().unwrap_or_default();
        references.add(&taken.found.name, &Attributes::read(schema, identifier, declared, Some(model)));
        selection.taken.push(taken);
    }
    let order = link(&selection.taken, &mut drafts, &references);

    let mut unordered: HashMap<_, _> = selection.taken.drain(..).zip(drafts).enumerate().collect();
    let (mut spec, mut parameters, mut resources) = (NewSpec::default(), Vec::new(), Vec::new());
    for (taken, mut properties) in order.iter().filter_map(|index| unordered.remove(index)) {
        let name = &taken.found.name;
        parameters.extend(parameterise(name, &mut properties, &mut names, &mut spec));
        for (path, input) in &taken.found.inputs {
            if let Input::Reference(reference) = input {
                properties.set(path, reference.as_str().into());
            }
        }
        let body = adopt::retained_entry(&taken.schema, properties);
        resources.push(Declaration { comments: Vec::new(), name: name.to_string(), body });
        selection.taken.push(taken);
    }
    let heading = [
        format!("Imported from {source}."),
        "Every entry is retained: cloudrec deletes its resource only once you change its policies.".to_owned(),
    ];
    spec.text = spec::write_spec(&heading, &[("Parameters", &parameters), ("Resources", &resources)]);
    spec
}
