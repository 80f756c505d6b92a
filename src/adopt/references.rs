//! Which texts in a read stand for another entry of the spec, and the function that gives each.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::address::Address;
use crate::path::Path;
use crate::plan::Attributes;
use crate::schema::{Schema, quirks};
use crate::value::{Map, Value};

pub struct Referent {
    pub name: Address,
    /// With dots, as `Fn::GetAtt` takes it. Absent for a `Ref`.
    attribute: Option<String>,
    /// For a name that a user chose, which resources of other types may share: its type.
    type_name: Option<String>,
}

pub fn single(key: &str, value: Value) -> Value {
    Value::Map(Map::from_iter([(key.to_owned(), value)]))
}

impl Referent {
    /// `Name` or `Name.Attribute`.
    pub fn variable(&self) -> String {
        self.attribute.as_ref().map_or_else(|| self.name.to_string(), |attribute| format!("{}.{attribute}", self.name))
    }

    pub fn function(&self) -> Value {
        single(if self.attribute.is_some() { "Fn::GetAtt" } else { "Ref" }, self.variable().into())
    }
}

/// How well a property's name fits a type, if it does at all: `DBSubnetGroupName` is not for a DBParameterGroup.
fn fit(user: &Schema, property: &str, type_name: &str) -> Option<(bool, usize)> {
    let singular = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
    let (service, noun) = type_name.rsplit_once("::")?;
    let (noun, property) = (singular(noun), singular(property));
    let stem = ["identifier", "name", "arn", "id"].iter().find_map(|ending| property.strip_suffix(ending));
    let stem = singular(stem.unwrap_or(&property));
    let is_same_service = user.type_name.rsplit_once("::").is_some_and(|(own, _)| own == service);
    let fits = stem.ends_with(&noun) || (is_same_service && !stem.is_empty() && noun.ends_with(&stem));
    fits.then_some((is_same_service, noun.len()))
}

/// An id such as `vpc-0a1b2c3d`.
pub fn is_generated_id(text: &str) -> bool {
    text.rsplit_once('-').is_some_and(|(prefix, digits)| {
        prefix.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
            && matches!(digits.len(), 8 | 17)
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

/// Whether only a service makes such a text, so that it is no other thing's by chance.
fn is_unmistakable(text: &str) -> bool {
    let host = text.strip_prefix("https://").unwrap_or(text).split('/').next().unwrap_or_default();
    let is_host = [".amazonaws.com", ".amazonaws.com.cn"].iter().any(|it| host.ends_with(it));
    // A service principal has one label before the domain, and names no resource.
    text.starts_with("arn:")
        || is_generated_id(text)
        || (is_host && host.matches('.').count() > 2)
        || host.ends_with(".cloudfront.net")
}

/// Whether an attribute names its own resource, or a part of it, and not something that the resource uses.
fn is_own_attribute(schema: &Schema, path: &Path, text: &str) -> bool {
    let (kind, name) = (schema.type_name.rsplit("::").next().unwrap_or_default(), path.property());
    let stem = ["Arn", "ARN", "Id"].iter().find_map(|ending| name.strip_suffix(ending));
    let is_named_so = path.steps().len() == 1 && stem.map_or(name.starts_with("Default"), |stem| kind.contains(stem));
    let is_address = !text.starts_with("arn:") && !is_generated_id(text);
    is_named_so || is_address || schema.primary_identifier.contains(path)
}

#[derive(Default)]
pub struct References(HashMap<String, Vec<Referent>>);

impl References {
    pub fn add(&mut self, name: &Address, known: &Attributes) {
        let schema = &known.schema;
        let mut add = |text: &str, attribute, type_name| {
            self.0.entry(text.to_owned()).or_default().push(Referent { name: name.clone(), attribute, type_name });
        };
        if let Some(text) = known.reference().text() {
            let mut values = known.model.iter().chain([&known.declared]).flat_map(Value::children);
            let is_chosen =
                values.any(|(key, value)| value.as_str() == Some(&text) && !schema.read_only.covers(&Path::of([key])));
            // A policy that goes by the ARN of its topic is not what that ARN stands for.
            if !(is_chosen && is_unmistakable(&text)) {
                add(&text, None, is_chosen.then(|| schema.type_name.clone()));
            }
        }
        for path in schema.read_only.exact_paths() {
            let text = known.model.as_ref().and_then(|model| model.get(&path)?.as_str());
            if let Some(text) = text.filter(|text| is_unmistakable(text) && is_own_attribute(schema, &path, text)) {
                let steps: Vec<_> = path.steps().iter().map(ToString::to_string).collect();
                add(text, Some(steps.join(".")), None);
            }
        }
    }

    /// What `text` stands for at `path`. A plain word may be another resource's name by chance, so it counts only
    /// where a reference is expected.
    pub fn find(&self, schema: &Schema, path: &Path, text: &str) -> Option<&Referent> {
        let referents = self.0.get(text)?;
        let is_own_name = schema.primary_identifier == [path.clone()] && path.property().ends_with("Name");
        let is_expected = || {
            schema.declares(path)
                && quirks::general().reference_names.is_match(path.property())
                && path.property() != "Name"
        };
        if !is_unmistakable(text) && (is_own_name || !is_expected()) {
            return None;
        }
        let ranked = referents.iter().filter_map(|referent| {
            let fit = referent.type_name.as_ref().map_or(Some((false, 0)), |it| fit(schema, path.property(), it))?;
            Some(((referent.attribute.is_some(), Reverse(fit)), referent))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, referent)| referent)
    }

    /// For a pattern such as `arn:aws:s3:::assets/*`: whose ARN it starts with, and the rest.
    pub fn find_prefix<'t>(&self, text: &'t str) -> Option<(&Referent, &'t str)> {
        if !text.starts_with("arn:") || !text.contains('*') {
            return None;
        }
        text.rmatch_indices(['/', ':']).find_map(|(end, _)| Some((self.0.get(&text[..end])?.first()?, &text[end..])))
    }
}
