//! Parts of a live model that belong to someone else: reserved tags, ignored tags, and other resources.

use super::{Rule, Setting};
use crate::path::Path;
use crate::schema::{Schema, quirks};
use crate::value::{Map, Value};

/// What one resource writes into the model of another.
#[derive(Clone, Debug, PartialEq)]
pub struct Contribution {
    pub path: Path,
    share: Share,
}

#[derive(Clone, Debug, PartialEq)]
enum Share {
    Whole,
    Element(String),
    Fields(Map),
}

/// What a resource with this model writes elsewhere: the other's type, its name for the other, and the part.
pub fn contributions(schema: &Schema, model: &Value) -> Vec<(&'static str, String, Contribution)> {
    let texts =
        |path: &Path| model.get(path).map(Value::leaves).into_iter().flatten().filter_map(|(_, leaf)| leaf.text());
    let mut found = Vec::new();
    for fact in &schema.quirks.writes_into {
        let fields: Map =
            fact.fields.iter().filter_map(|(field, at)| Some((field.clone(), model.get(at)?.clone()))).collect();
        let shares = match &fact.element {
            Some(source) => texts(source).map(Share::Element).collect(),
            None if fact.fields.is_empty() => vec![Share::Whole],
            None if fields.is_empty() => Vec::new(),
            None => vec![Share::Fields(fields)],
        };
        for parent in texts(&fact.parent) {
            let part = |share: &Share| Contribution { path: fact.path.clone(), share: share.clone() };
            found.extend(shares.iter().map(|share| (fact.type_name.as_str(), parent.clone(), part(share))));
        }
    }
    found
}

impl Contribution {
    pub(super) fn owns_all_of(&self, path: &Path) -> bool {
        self.share == Share::Whole && self.path == *path
    }

    fn owns(&self, list: &Path, element: &Value) -> bool {
        // -1 means "any" in a rule, and the parent's read leaves it out.
        let agrees =
            |(field, value): (&String, &Value)| match (value.text(), element.child(field).and_then(Value::text)) {
                (Some(ours), Some(theirs)) => ours.eq_ignore_ascii_case(&theirs),
                (ours, _) => ours.as_deref() == Some("-1"),
            };
        self.path == *list
            && match &self.share {
                Share::Whole => false,
                Share::Element(text) => element.as_str() == Some(text),
                Share::Fields(fields) => fields.iter().all(agrees),
            }
    }
}

/// Whether `live` has lost an element that both `desired` and another resource declare, as when that is deleted.
pub(super) fn lacks_shared(setting: Setting<'_>, list: &Path, desired: &Value, live: Option<&Value>) -> bool {
    setting.contributions.iter().any(|other| {
        let has =
            |side: Option<&Value>| side.and_then(Value::as_list).into_iter().flatten().any(|it| other.owns(list, it));
        has(Some(desired)) && !has(live)
    })
}

pub fn is_system_tag(key: &str) -> bool {
    quirks::general().system_tags.is_match(key)
}

pub(super) fn tag_rule(setting: Setting<'_>, key: &str) -> Option<Rule> {
    let ignores = |entry: &String| entry.strip_suffix('*').map_or(entry == key, |prefix| key.starts_with(prefix));
    is_system_tag(key).then_some(Rule::SystemTag).or(setting
        .ignore_tags
        .iter()
        .any(ignores)
        .then_some(Rule::IgnoredTag))
}

pub(super) fn element_rule(setting: Setting<'_>, list: &Path, element: &Value) -> Option<Rule> {
    let key = ["Key", "TagKey", "key"].iter().find_map(|field| element.child(field)?.as_str());
    let tag =
        key.filter(|_| list.property().to_ascii_lowercase().ends_with("tags")).and_then(|key| tag_rule(setting, key));
    tag.or_else(|| setting.contributions.iter().any(|other| other.owns(list, element)).then_some(Rule::Contributed))
}

/// A read without what other resources wrote into it, unless `declared` has that too. A baseline is kept so,
/// because they may be gone by the time that it is compared.
pub fn without_foreign(contributions: &[Contribution], declared: &Value, mut read: Value) -> Value {
    for other in contributions {
        let ours = declared.get(&other.path);
        match read.get_mut(&other.path) {
            Some(_) if other.share == Share::Whole && ours.is_none() => drop(read.remove(&other.path)),
            Some(Value::List(items)) => {
                let declared_too =
                    ours.and_then(Value::as_list).is_some_and(|list| list.iter().any(|e| other.owns(&other.path, e)));
                items.retain(|element| declared_too || !other.owns(&other.path, element));
            }
            _ => {}
        }
    }
    read
}
