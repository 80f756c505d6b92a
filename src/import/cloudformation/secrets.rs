//! Finds the secrets that a template spells out, by the rules that a plan hides them by.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::expression::{SUB, call, is_sub_text, mentions, one_or_many, segments};
use super::tree::Member;
use crate::path::Path;
use crate::schema::{Registry, Schema, keyed};
use crate::spec::{NESTED_STACK, is_password};
use crate::value::Value;

/// A shorter run of letters and digits in a longer expression is taken for punctuation, as `://` and a port are.
const MIN_RUN: usize = 4;
/// Conditions are not decided here. Each way through this many levels of `Fn::If` is tried.
const IF_LEVELS: u32 = 3;

#[derive(Default)]
pub struct Literals {
    /// By the path of a scalar, the texts in it that are secret, each with a name for its parameter.
    pub texts: BTreeMap<Path, Vec<(String, String)>>,
    /// The parameters that are a secret and lack `NoEcho`.
    pub parameters: BTreeSet<String>,
    /// Each mapping that holds secrets, with their key.
    pub mapped: BTreeSet<(String, String)>,
}

/// Properties with a stand-in for each function, so that their keys can be searched as a model's are.
struct Outline<'a> {
    member: &'a Member,
    /// One bit for each level of `Fn::If`.
    branches: usize,
    /// Where the expression for each property is written.
    origins: HashMap<Path, Path>,
}

/// The value of `Fn::FindInMap`, where its keys are plain text, parameters or the region.
pub fn mapped_value<'m>(member: &'m Member, arguments: &Value) -> Option<&'m Value> {
    let key = |key: &Value| match call(key) {
        Some(("Ref", name)) if name.as_str() == Some("AWS::Region") => {
            member.stack.id.split(':').nth(3).map(String::from)
        }
        Some(("Ref", name)) if name.as_str() == Some("AWS::AccountId") => {
            member.stack.id.split(':').nth(4).map(String::from)
        }
        Some(("Ref", name)) => member.stack.parameters.get(name.as_str()?).cloned(),
        _ => key.text(),
    };
    let mut keys = arguments.as_list()?.iter().take(3);
    keys.try_fold(member.template.value.child("Mappings")?, |map, step| map.child(&key(step)?))
}

/// The mapping and the last key of an `Fn::FindInMap`.
pub fn mapping_key(arguments: &Value) -> Option<(String, String)> {
    let arguments = arguments.as_list()?;
    Some((arguments.first()?.text()?, arguments.get(2)?.text()?))
}

/// The literal parts of an `Fn::Sub` or `Fn::Join` at `at`, each with the path of its scalar.
fn literal_parts<'v>(value: &'v Value, at: &Path) -> Vec<(Path, &'v str)> {
    let parts = match call(value) {
        Some((SUB, Value::List(arguments))) => arguments.first().map(|text| (at.child(SUB).child(0), text)),
        Some((SUB, text)) => Some((at.child(SUB), text)),
        Some(("Fn::Join", arguments)) => one_or_many(arguments).get(1).map(|it| (at.child("Fn::Join").child(1), it)),
        _ => None,
    };
    match parts {
        Some((at, Value::String(text))) => segments(text).into_iter().map(|(text, _)| (at.clone(), text)).collect(),
        Some((at, Value::List(items))) => {
            let part = |(index, item): (usize, &'v Value)| match item.as_str() {
                Some(text) => vec![(at.child(index), text)],
                None => literal_parts(item, &at.child(index)),
            };
            items.iter().enumerate().flat_map(part).collect()
        }
        _ => Vec::new(),
    }
}

fn joined(parts: &[(Path, &str)]) -> String {
    parts.iter().map(|(_, text)| *text).collect()
}

impl Outline<'_> {
    fn of(&mut self, value: &Value, at: &Path, property: &Path, level: u32) -> Value {
        self.origins.insert(property.clone(), at.clone());
        match (call(value), value) {
            (Some(("Fn::If", arguments)), _) => {
                let branch = 1 + ((self.branches >> (level % IF_LEVELS)) & 1);
                let Some(taken) = one_or_many(arguments).get(branch) else { return Value::Null };
                self.of(taken, &at.child("Fn::If").child(branch), property, level + 1)
            }
            (Some((name @ ("Fn::Base64" | "Fn::ToJsonString"), inner)), _) => {
                self.of(inner, &at.child(name), property, level)
            }
            (Some(("Ref", name)), _) => {
                let given = name.as_str().and_then(|name| self.member.stack.parameters.get(name));
                given.map_or(Value::Null, |text| text.as_str().into())
            }
            (Some(("Fn::FindInMap", arguments)), _) => {
                mapped_value(self.member, arguments).cloned().unwrap_or_else(|| "not known".into())
            }
            (Some(_), _) => joined(&literal_parts(value, at)).into(),
            (None, Value::Map(map)) => {
                let entry = |(key, value): (&String, _)| {
                    (key.clone(), self.of(value, &at.child(key), &property.child(key), level))
                };
                Value::Map(map.iter().map(entry).collect())
            }
            (None, Value::List(items)) => {
                let item = |(index, item): (usize, _)| self.of(item, &at.child(index), &property.child(index), level);
                Value::List(items.iter().enumerate().map(item).collect())
            }
            (None, scalar) => scalar.clone(),
        }
    }
}

/// The expressions below `at` whose value is a secret, each with the name of its property.
fn secret_places(member: &Member, schema: &Schema, at: &Path) -> BTreeMap<Path, String> {
    let mut places = BTreeMap::new();
    let Some(properties) = member.template.value.get(at) else { return places };
    let ways = if properties.any(&|it| it.child("Fn::If").is_some()) { 1 << IF_LEVELS } else { 1 };
    for branches in 0..ways {
        let mut outline = Outline { member, branches, origins: HashMap::new() };
        let model = outline.of(properties, at, &Path::root(), 0);
        let is_named = |(path, leaf): &(Path, &Value)| {
            matches!(leaf, Value::String(_) | Value::Number(_))
                && schema.holds_secret(path)
                && !schema.primary_identifier.contains(path)
        };
        let named = model.leaves().into_iter().filter(is_named).map(|(path, _)| path);
        for path in named.chain(schema.keyed_secrets(&model)) {
            let label = keyed::label_at(&model, &path).unwrap_or(path.property()).to_owned();
            places.extend(outline.origins.get(&path).map(|origin| (origin.clone(), label)));
        }
    }
    places
}

impl Literals {
    /// `passed` are the parameters of nested stacks that are secret, each with the entry that passes it.
    pub fn of(member: &Member, registry: &Registry, passed: &[(String, String)]) -> Self {
        let (mut places, free_form) = (BTreeMap::new(), registry.get("Custom::Any"));
        for (name, entry) in member.template.section("Resources") {
            let type_name = entry.child("Type").and_then(Value::as_str).filter(|it| *it != NESTED_STACK);
            let own = type_name.and_then(|type_name| registry.get(type_name).or_else(|| free_form.clone()));
            for (part, schema) in [("Properties", &own), ("Metadata", &free_form)] {
                let found =
                    schema.iter().flat_map(|it| secret_places(member, it, &Path::of(["Resources", name, part])));
                places.extend(found.map(|(at, label)| (at, format!("{name} {label}"))));
            }
        }
        for (entry, name) in passed {
            places.insert(Path::of(["Resources", entry, "Properties", "Parameters", name]), format!("{entry} {name}"));
        }
        let mut literals = Self::default();
        places.iter().for_each(|(at, label)| literals.search(member, at, label));
        // One that is also used in the open, as in a name, only says where the secret is.
        if !literals.parameters.is_empty()
            && let Some(resources) = member.template.value.child("Resources")
        {
            for mention in mentions(resources, &Path::of(["Resources"])) {
                if !places.keys().any(|place| place.covers(&mention.at)) {
                    literals.parameters.remove(mention.name);
                }
            }
        }
        literals
    }

    fn add(&mut self, at: Path, text: &str, label: &str) {
        self.texts.entry(at).or_default().push((text.to_owned(), label.to_owned()));
    }

    fn search(&mut self, member: &Member, at: &Path, label: &str) {
        let Some(value) = member.template.value.get(at) else { return };
        let is_exposed = |name: &&str| {
            let kind = member.declaration(name).and_then(|it| it.child("Type")?.as_str());
            let value = member.stack.parameters.get(*name);
            kind == Some("String") && !member.is_no_echo(name) && value.is_some_and(|text| is_password(text))
        };
        match call(value) {
            None => {
                value.text().filter(|text| is_password(text)).iter().for_each(|text| self.add(at.clone(), text, label))
            }
            Some(("Ref", name)) => self.parameters.extend(name.as_str().filter(is_exposed).map(String::from)),
            Some(("Fn::If", _)) => {
                [1, 2].iter().for_each(|it| self.search(member, &at.child("Fn::If").child(it), label))
            }
            Some(("Fn::FindInMap", arguments)) => {
                let is_secret = |(mapping, key): &(String, String)| {
                    let rows = member.template.value.get(&Path::of(["Mappings", mapping])).map(Value::children);
                    rows.iter().flatten().filter_map(|(_, row)| row.child(key)?.text()).any(|text| is_password(&text))
                };
                self.mapped.extend(mapping_key(arguments).filter(is_secret));
            }
            Some(_) => {
                let names: Vec<_> = mentions(value, at).into_iter().map(|it| it.name).collect();
                let is_secret = |name: &&str| member.is_no_echo(name) || keyed::is_secret_key(name);
                self.parameters.extend(names.iter().copied().filter(is_secret).filter(is_exposed).map(String::from));
                let parts = literal_parts(value, at);
                let outline = joined(&parts);
                // Around a secret from elsewhere, and in a document that shows none, the literal parts are only a frame.
                let is_frame = names.iter().any(is_secret) || outline.trim_start().starts_with(['{', '[']);
                if is_password(&outline) && (!is_frame || keyed::has_secret_within(&outline)) {
                    let has_run =
                        |text: &str| text.split(|c: char| !c.is_alphanumeric()).any(|run| run.len() >= MIN_RUN);
                    for (at, text) in parts.into_iter().filter(|(_, text)| has_run(text)) {
                        let text = if is_sub_text(&at) { text.replace("${!", "${") } else { text.to_owned() };
                        self.add(at, &text, label);
                    }
                }
            }
        }
    }
}
