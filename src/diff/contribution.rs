//! Parts of a live model that another resource writes, as an ingress rule does in its security group.

use crate::path::Path;
use crate::schema::Schema;
use crate::value::{Map, Value};

/// What one resource writes into the model of another.
#[derive(Clone, Debug, PartialEq)]
pub struct Contribution {
    pub path: Path,
    owned: OwnedPart,
}

#[derive(Clone, Debug, PartialEq)]
enum OwnedPart {
    Whole,
    Element(String),
    Fields(Map),
}

/// What a resource with this model writes into others: each parent's type, the name by which the model refers to it,
/// and the part written.
pub fn contributions(schema: &Schema, model: &Value) -> Vec<(&'static str, String, Contribution)> {
    let texts =
        |path: &Path| model.get(path).map(Value::leaves).into_iter().flatten().filter_map(|(_, leaf)| leaf.text());
    let mut found = Vec::new();
    for fact in &schema.quirks.writes_into {
        let fields: Map =
            fact.fields.iter().filter_map(|(field, at)| Some((field.clone(), model.get(at)?.clone()))).collect();
        let parts = match &fact.element {
            Some(source) => texts(source).map(OwnedPart::Element).collect(),
            None if fact.fields.is_empty() => vec![OwnedPart::Whole],
            None if fields.is_empty() => Vec::new(),
            None => vec![OwnedPart::Fields(fields)],
        };
        for parent in texts(&fact.parent) {
            let part = |owned: &OwnedPart| Contribution { path: fact.path.clone(), owned: owned.clone() };
            found.extend(parts.iter().map(|owned| (fact.type_name.as_str(), parent.clone(), part(owned))));
        }
    }
    found
}

impl Contribution {
    pub(super) fn owns_all_of(&self, path: &Path) -> bool {
        self.owned == OwnedPart::Whole && self.path == *path
    }

    pub(super) fn owns(&self, list: &Path, element: &Value) -> bool {
        // -1 means "any" in a rule, and the parent's read leaves it out.
        let agrees =
            |(field, value): (&String, &Value)| match (value.text(), element.child(field).and_then(Value::text)) {
                (Some(ours), Some(theirs)) => ours.eq_ignore_ascii_case(&theirs),
                (ours, _) => ours.as_deref() == Some("-1"),
            };
        self.path == *list
            && match &self.owned {
                OwnedPart::Whole => false,
                OwnedPart::Element(text) => element.as_str() == Some(text),
                OwnedPart::Fields(fields) => fields.iter().all(agrees),
            }
    }
}

/// `read` without what other resources wrote into it, unless `declared` has that too. Baselines are stored this way,
/// because those resources may be gone by the next comparison.
pub fn without_contributions(contributions: &[Contribution], declared: &Value, mut read: Value) -> Value {
    for other in contributions {
        let ours = declared.get(&other.path);
        match read.get_mut(&other.path) {
            Some(_) if other.owned == OwnedPart::Whole && ours.is_none() => drop(read.remove(&other.path)),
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
