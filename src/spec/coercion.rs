//! Turns a term into the model that is sent: the schema gives each scalar its type, as in CloudFormation.

use super::functions::json_text;
use super::term::{Term, as_written, boolean, number};
use super::text::{holds_only_references, redacted_reference};
use crate::path::{Path, PathStep};
use crate::schema::{Node, Schema, TagShape};
use crate::value::{Json, Map, Secret, Unknown, Value};

/// A string property with one of these in its name holds JSON, and may be written as a map. Elsewhere a map is an
/// error.
const JSON_NAMES: [&str; 16] = [
    "policy",
    "json",
    "document",
    "definition",
    "body",
    "content",
    "config",
    "pattern",
    "schema",
    "template",
    "input",
    "mappings",
    "settings",
    "secretstring",
    "parameters",
    "data",
];

pub struct Coercion<'a> {
    schema: &'a Schema,
    /// Values that were left out because only the service can set them.
    pub read_only: Vec<Path>,
    /// Passwords and the like that did not come from a secret source.
    pub plaintext_secrets: Vec<Path>,
}

impl<'a> Coercion<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, read_only: Vec::new(), plaintext_secrets: Vec::new() }
    }

    pub fn model(&mut self, properties: Term) -> Value {
        let mut model = self.value(properties, &self.schema.root(), &Path::root()).unwrap_or_else(Value::empty_map);
        for path in self.schema.keyed_secrets(&model) {
            if let Some(leaf) = model.get_mut(&path) {
                *leaf = self.conceal(std::mem::take(leaf), &path);
            }
        }
        model
    }

    /// `None` leaves the value out.
    fn value(&mut self, term: Term, node: &Node, path: &Path) -> Option<Value> {
        let types = node.types();
        let value = match term {
            Term::Absent => return None,
            // Inside a free-form document null can mean something, as a state machine's `ResultPath: null` does.
            Term::Data(Value::Null) if node.is_described() => return None,
            Term::Map(_) | Term::List(_) if types == ["string"] && holds_json(node, path) => {
                json_text(&term.into_value())
            }
            Term::List(items) => return Some(self.list(items, &node.items(), path)),
            Term::Map(entries) => return Some(self.map(entries, node, path)),
            // CloudFormation sends a provider every scalar as text, after it has read `True` as a boolean.
            term if self.schema.is_custom() => Term::Data(term.into_value()).into_text_value(),
            term @ (Term::Unquoted(..) | Term::Data(_)) if self.takes_only_text(path) => term.into_text_value(),
            Term::Unquoted(text, style) => scalar(as_written(&text, style), Some(&text), node, &types),
            other => scalar(other.into_value(), None, node, &types),
        };
        Some(self.conceal_if_secret(value, path))
    }

    fn takes_only_text(&self, path: &Path) -> bool {
        self.schema.quirks.text_only.covers(path) && !self.schema.quirks.text_only.matches(path)
    }

    fn list(&mut self, items: Vec<Term>, node: &Node, path: &Path) -> Value {
        let mut list = Vec::with_capacity(items.len());
        for item in items {
            let value = self.value(item, node, &path.child(list.len()));
            list.extend(value);
        }
        Value::List(list)
    }

    fn map(&mut self, entries: Vec<(std::sync::Arc<str>, Term)>, node: &Node, path: &Path) -> Value {
        let mut map = Map::with_capacity_and_hasher(entries.len(), Default::default());
        for (key, term) in entries {
            let path = path.join(PathStep::from(&*key));
            let Some(value) = self.value(term, &node.property(&key), &path) else { continue };
            if self.schema.read_only.matches(&path) && !node.required().contains(&&*key) {
                self.read_only.push(path);
            } else {
                map.insert(key.to_string(), value);
            }
        }
        Value::Map(map)
    }

    /// Turns the value into a secret if the schema says that `path` holds one.
    fn conceal_if_secret(&mut self, value: Value, path: &Path) -> Value {
        let may_be_text = matches!(value, Value::String(_) | Value::Secret(_) | Value::Unknown(_)) && !value.is_empty();
        if !may_be_text || !self.schema.holds_secret(path) || self.schema.primary_identifier.contains(path) {
            return value;
        }
        self.conceal(value, path)
    }

    fn conceal(&mut self, value: Value, path: &Path) -> Value {
        match value {
            Value::Number(number) => {
                self.plaintext_secrets.push(path.clone());
                Value::Secret(Secret::new(number.to_string(), redacted_reference("literal")).bare(true))
            }
            Value::String(text) => {
                if !text.starts_with("arn:") {
                    self.plaintext_secrets.push(path.clone());
                }
                Value::Secret(Secret::new(text, redacted_reference("literal")))
            }
            Value::Secret(secret) if !holds_only_references(secret.reference()) => {
                let redacted = secret.expose().map(|plain| Secret::new(plain, redacted_reference("partly literal")));
                Value::Secret(redacted.unwrap_or(secret))
            }
            Value::Unknown(unknown) => Value::Unknown(Unknown { sensitive: true, ..unknown }),
            other => other,
        }
    }
}

fn is_json(node: &Node) -> bool {
    node.keyword("format").is_some_and(|format| format == "json")
}

fn holds_json(node: &Node, path: &Path) -> bool {
    let name = path.last().unwrap_or_default().to_lowercase();
    let is_label = ["name", "arn", "id", "type"].iter().any(|ending| name.ends_with(ending));
    is_json(node) || (!is_label && node.choices().is_empty() && JSON_NAMES.iter().any(|word| name.contains(word)))
}

/// A value that fits no type is left as it is, for validation to report.
fn scalar(value: Value, spelling: Option<&str>, node: &Node, types: &[&str]) -> Value {
    let allows = |name| types.contains(&name);
    let fits = match &value {
        Value::Secret(secret) => {
            let is_bare = !allows("string") && ["integer", "number", "boolean"].into_iter().any(allows);
            return Value::Secret(secret.clone().bare(is_bare));
        }
        Value::Bool(_) => allows("boolean"),
        Value::Number(number) => allows("number") || (allows("integer") && !number.is_f64()),
        // The bundle marks in this way a document that CloudFormation takes as text, and Cloud Control only as a map.
        Value::String(_) => allows("string") && !(allows("object") && is_json(node)),
        _ => true,
    };
    if fits || types.is_empty() {
        return value;
    }
    let text = spelling.map(String::from).or_else(|| value.text()).unwrap_or_default();
    let as_number = || number(&text).filter(|number| allows("number") || (allows("integer") && !number.is_f64()));
    let as_document = || match serde_json::from_str(&text).ok()? {
        json @ Json::Object(_) if allows("object") => Some(Value::plain(json)),
        _ => None,
    };
    (as_number().map(Value::Number))
        .or_else(|| if allows("boolean") { boolean(&text).map(Value::Bool) } else { None })
        .or_else(as_document)
        .or_else(|| allows("string").then(|| text.as_str().into()))
        .unwrap_or(value)
}

/// Adds the default tags that `model` lacks, where tags can change without a replacement.
pub fn add_default_tags(model: &mut Value, schema: &Schema, defaults: &[(String, Value)]) {
    let Some(tags) = schema.tags.as_ref().filter(|tags| tags.updatable && !defaults.is_empty()) else { return };
    if tags.path.parent().and_then(|parent| model.get(&parent)?.as_map()).is_none() {
        return;
    }
    if model.get(&tags.path).is_none() {
        model.set(&tags.path, if tags.shape == TagShape::Pairs { Value::List(Vec::new()) } else { Value::empty_map() });
    }
    let pair = schema.root().at(&tags.path).items();
    for (key, value) in defaults {
        match model.get_mut(&tags.path) {
            Some(Value::Map(own)) => drop(own.entry(key.clone()).or_insert_with(|| value.clone())),
            Some(Value::List(own)) if !own.iter().any(|tag| tag.child("Key").and_then(Value::as_str) == Some(key)) => {
                let mut tag =
                    Map::from_iter([("Key".to_owned(), key.as_str().into()), ("Value".to_owned(), value.clone())]);
                // An Auto Scaling group's tags must each say whether they pass on to its instances.
                let switches = pair.required().into_iter().filter(|name| pair.property(name).allows("boolean"));
                tag.extend(switches.map(|name| (name.to_owned(), Value::Bool(true))));
                own.push(Value::Map(tag));
            }
            _ => {}
        }
    }
}
