//! A spec for resources that have none: named, free of defaults, linked by references, and in dependency order.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::inventory::{Input, NewSpec, Selection, Skipped, Taken};
use super::links::link;
use super::select::incomplete;
use super::trimming::{drop_defaults, drop_echoes};
use crate::address::Address;
use crate::adopt::{self, Names, References, Secrets, pascal_case, single};
use crate::diff;
use crate::path::Path;
use crate::plan::{self, Attributes, Contributions};
use crate::record::{Entries, Entry, Lifecycle, Record, conceal};
use crate::refresh::Refresh;
use crate::schema::keyed::label_at;
use crate::schema::quirks::{self, PasswordRules};
use crate::schema::{Schema, ViolationKind};
use crate::spec::{self, Declaration};
use crate::value::{Map, Unknown, Value, Vault};

/// Each resource's read without its secrets, and without what the other entries declare of it.
fn own_models(refresh: &Refresh<'_>, taken: &[Taken]) -> Vec<Value> {
    let record = |it: &Taken| {
        let model = it.live.model.overlaid(&deferred(it));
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

/// Adds what the old tool knows and no read gives.
fn add_inputs(Taken { schema, found, .. }: &Taken, properties: &mut Value) {
    // The old tool may still remember a password that the service has since taken over.
    let is_managed = |rules: &&PasswordRules| properties.get(&rules.managed_by) == Some(&Value::Bool(true));
    let obsolete = schema.quirks.password.as_deref().filter(is_managed).map(|rules| &rules.path);
    for (path, input) in found.inputs.iter().filter(|(path, _)| Some(path) != obsolete) {
        match input {
            Input::Plain(value) if properties.get(path).is_none() => properties.set(path, value.clone()),
            Input::Plain(_) => {}
            Input::Reference(_) => properties.set(path, Value::Unknown(Unknown::UNFETCHED)),
        }
    }
}

/// Conceals what the old tool marks in this resource. One of the schema's own choices says nothing of any secret.
fn mark_secrets(Taken { schema, found, .. }: &Taken, properties: &mut Value) {
    properties.visit_scalars(&Path::root(), &mut |path, leaf| {
        let marked =
            found.secrets.iter().find(|secret| leaf.as_str().is_some_and(|text| secret.expose() == Some(text)));
        if let Some(secret) = marked {
            *leaf = Value::Secret(secret.clone());
        }
        if let Value::Secret(secret) = leaf
            && let Some(choice) = schema.root().at(path).choices().into_iter().find(|it| it.as_str() == secret.expose())
        {
            *leaf = Value::plain(choice.clone());
        }
    });
}

/// The properties of an entry, with its secrets still in place and no references yet.
fn properties(taken: &Taken, model: &Value, vault: &Vault) -> Result<Value, String> {
    let schema = &taken.schema;
    if diff::has_differing_copies(schema, model) {
        return Err("its targets hold different documents, and an entry declares only one".to_owned());
    }
    let mut read = model.clone();
    drop_echoes(schema, &mut read);
    let (mut properties, _) = adopt::declarable(schema, read, Secrets::Keep);
    if !taken.found.inputs.is_empty() {
        add_inputs(taken, &mut properties);
        conceal(schema, vault, &[], &mut properties);
    }
    if let Value::Map(map) = &mut properties {
        map.retain(|_, value| !spec::reads_as_call(value));
    }
    drop_defaults(schema, &mut properties);
    mark_secrets(taken, &mut properties);
    // A made-up value would be sent one day.
    let violations = schema.violations(&properties);
    match violations.iter().find(|it| it.is_sure || it.kind == ViolationKind::Missing) {
        None => Ok(in_reading_order(schema, properties)),
        Some(violation) => Err(incomplete(&violation.message, taken)),
    }
}

/// A line for each required property that stands empty, as a function's code does.
fn comments(schema: &Schema, properties: &Value) -> Vec<String> {
    let is_hollow = |name: &&str| {
        properties.child(name).is_some_and(Value::is_empty) && schema.write_only.lies_below(&Path::of([name]))
    };
    let hollow = schema.root().required().into_iter().filter(is_hollow);
    hollow.map(|name| format!("{name} cannot be read back. It stays as it is until you fill it in.")).collect()
}

/// A note for each CloudFormation stack that some of the resources are tagged as part of.
fn stack_notes(taken: &[Taken]) -> Vec<String> {
    let mut stacks = BTreeMap::<_, Vec<_>>::new();
    for Taken { schema, live, found, .. } in taken {
        if let Some(stack) = plan::cloudformation_stack(schema, &live.model) {
            stacks.entry(stack).or_default().push(found.name.as_str());
        }
    }
    let note = |(stack, names): (String, Vec<&str>)| {
        format!(
            "Tagged as part of the CloudFormation stack {stack}: {}. If that stack still exists, it manages them too, \
             and `cloudrec import cloudformation` is the way to take them.",
            names.join(", ")
        )
    };
    stacks.into_iter().map(note).collect()
}

/// Tells each entry its lines in `text`, where they stand in the same order.
fn locate(taken: &mut [Taken], text: &str) {
    let mut lines = text.lines().zip(1..).skip_while(|(line, _)| *line != "Resources:").peekable();
    for entry in taken {
        // Only an entry's name starts in the third column, and its comments.
        let is_name = |(line, _): &(&str, usize)| line.strip_prefix("  ").is_some_and(|it| !it.starts_with([' ', '#']));
        let Some((_, first)) = lines.find(is_name) else { return };
        let length = std::iter::from_fn(|| lines.next_if(|line| !is_name(line))).count();
        entry.lines = first..first + length + 1;
    }
}

/// Puts first the field that says which element of a list this is, as `Key` does of a tag.
fn keys_first(value: &mut Value) {
    match value {
        Value::Map(map) => map.values_mut().for_each(keys_first),
        Value::List(elements) => {
            let general = quirks::general();
            for element in elements {
                if let Value::Map(map) = element {
                    map.sort_by_cached_key(|key, _| !general.key_fields.iter().flatten().any(|field| field == key));
                }
                keys_first(element);
            }
        }
        _ => {}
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
    keys_first(&mut properties);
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
        let body = Value::Map(Map::from_iter(fields));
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
        match properties(&taken, &model, &refresh.vault) {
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
            if let (Input::Reference(reference), Some(Value::Unknown(_))) = (input, properties.get(path)) {
                properties.set(path, reference.as_str().into());
            }
        }
        let comments = comments(&taken.schema, &properties);
        let body = adopt::retained_entry(&taken.schema, properties);
        resources.push(Declaration { comments, name: name.to_string(), body });
        selection.taken.push(taken);
    }
    let heading = [
        format!("Imported from {source}."),
        "Every entry is retained: cloudrec deletes its resource only once you change its policies.".to_owned(),
    ];
    spec.text = spec::write_spec(&heading, &[("Parameters", &parameters), ("Resources", &resources)]);
    spec.notes = stack_notes(&selection.taken);
    locate(&mut selection.taken, &spec.text);
    spec
}
