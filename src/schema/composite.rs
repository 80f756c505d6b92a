//! Types of which one entry stands for several things in the account, as a policy does for its copy on each role.
//!
//! The identifier of such a resource lists its parts, so state tracks a part exactly while the identifier names it.
//! Unlike any other identifier it changes with an update: it gains the new parts before they are written, and loses
//! the old ones once a read shows them gone.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::json;

use crate::path::Path;
use crate::value::{Identifier, Json, Value, canonical_domain};

/// The property in which a read gives the identifier of the parts that it found.
const ID: &str = "Id";

/// `%` comes first, since the others' escapes hold one.
const ESCAPES: [(&str, &str); 3] = [("%", "%25"), ("|", "%7C"), (";", "%3B")];

#[derive(Debug, Deserialize)]
pub struct Composite {
    /// The property that all parts share, such as a policy's name. Of several, the first that is set counts.
    #[serde(default)]
    pub name: Vec<String>,
    pub targets: Vec<TargetList>,
    /// The document of which each part holds a copy.
    pub document: Option<String>,
    /// The service takes the name and the targets in any case.
    #[serde(default)]
    caseless: bool,
    /// Where the name is a zone's id or its DNS name: the attribute in which a read by the latter gives the former.
    pub resolved_name: Option<String>,
}

/// A resource of this type is the same thing in the account as one part of a composite.
#[derive(Debug, Deserialize)]
pub struct PartOf {
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(default)]
    prefix: String,
    /// What each piece of its identifier is of the part.
    identifier: Vec<Piece>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Piece {
    Name,
    Target,
}

impl PartOf {
    pub fn part(&self, identifier: &Identifier) -> Part {
        let joined = |wanted: Piece| {
            let pieces = identifier.as_str().splitn(self.identifier.len(), '|').zip(&self.identifier);
            let texts = pieces.filter(|(text, piece)| **piece == wanted && !text.is_empty()).map(|(text, _)| text);
            texts.collect::<Vec<_>>().join(" ")
        };
        Part { name: joined(Piece::Name), target: format!("{}{}", self.prefix, joined(Piece::Target)) }
    }
}

/// A list with one element for each part.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetList {
    pub list: String,
    /// Tells this list's targets from those of the others, in an identifier.
    #[serde(default)]
    pub prefix: String,
    /// For a list of objects: the fields that tell them apart. The first is a DNS name.
    #[serde(default)]
    fields: Vec<String>,
    /// The Cloud Control type of one part, where there is one.
    pub through: Option<PartType>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartType {
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its property that names the target.
    pub target: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    /// Empty where the type has no shared name.
    pub name: String,
    /// With its list's prefix.
    pub target: String,
}

pub type Parts = BTreeSet<Part>;

fn escape(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped))
}

fn unescape(text: &str) -> String {
    ESCAPES.iter().rev().fold(text.to_owned(), |text, (plain, escaped)| text.replace(escaped, plain))
}

/// `name|target|target`. While a change of name is under way there are several of these, with `;` between them.
pub fn identifier_of<'p>(parts: impl IntoIterator<Item = &'p Part>) -> Identifier {
    let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
    for part in parts {
        by_name.entry(part.name.as_str()).or_default().insert(part.target.as_str());
    }
    let group = |(name, targets): (&str, BTreeSet<&str>)| {
        [name].into_iter().filter(|name| !name.is_empty()).chain(targets).map(escape).collect::<Vec<_>>().join("|")
    };
    Identifier(by_name.into_iter().map(group).collect::<Vec<_>>().join(";"))
}

impl Part {
    /// The identifier of a resource that has only this part.
    pub fn identifier(&self) -> Identifier {
        identifier_of([self])
    }
}

impl TargetList {
    /// The target that an element of this list stands for. `None` while that is not known.
    pub fn target_of(&self, element: &Value) -> Option<String> {
        let Some((first, others)) = self.fields.split_first() else {
            return Some(format!("{}{}", self.prefix, element.text()?));
        };
        let domain = canonical_domain(&element.child(first)?.text()?);
        let others = others.iter().filter_map(|field| element.child(field)).map(Value::text);
        Some([Some(domain)].into_iter().chain(others).collect::<Option<Vec<_>>>()?.join(" "))
    }
}

impl Composite {
    pub fn parse(&self, identifier: &Identifier) -> Parts {
        let mut parts = Parts::new();
        for group in identifier.as_str().split(';') {
            let mut pieces = group.split('|').map(unescape);
            let name = if self.name.is_empty() { String::new() } else { pieces.next().unwrap_or_default() };
            parts.extend(pieces.filter(|it| !it.is_empty()).map(|target| Part { name: name.clone(), target }));
        }
        parts
    }

    /// The name that the parts of `model` share. `None` while it is not known.
    pub fn name_in(&self, model: &Value) -> Option<String> {
        if self.name.is_empty() {
            return Some(String::new());
        }
        self.name.iter().find_map(|property| model.child(property))?.text()
    }

    /// Each part that `model` declares. `None` stands for any that are not known yet.
    fn declared(&self, model: &Value) -> Vec<Option<Part>> {
        let Some(name) = self.name_in(model) else { return vec![None] };
        let mut parts = Vec::new();
        for (targets, list) in self.targets.iter().filter_map(|it| Some((it, model.child(&it.list)?))) {
            let part = |element| Some(Part { name: name.clone(), target: targets.target_of(element)? });
            match list.as_list() {
                Some(elements) => parts.extend(elements.iter().map(part)),
                None => parts.push(None),
            }
        }
        parts
    }

    /// The parts of `model`, as far as they are known.
    pub fn known_parts(&self, model: &Value) -> Parts {
        self.declared(model).into_iter().flatten().collect()
    }

    /// `None` unless `model` has parts, and all are known.
    pub fn parts(&self, model: &Value) -> Option<Parts> {
        self.declared(model).into_iter().collect::<Option<Parts>>().filter(|parts| !parts.is_empty())
    }

    /// The parts that a read found.
    pub fn found_in(&self, read: &Value) -> Parts {
        read.child(ID).and_then(Value::text).map(|id| self.parse(&Identifier(id))).unwrap_or_default()
    }

    /// The one spelling that `part` shares with every other that the service takes for the same.
    pub fn canonical(&self, part: &Part) -> Part {
        let Part { mut name, mut target } = part.clone();
        if self.caseless {
            name.make_ascii_lowercase();
            target.make_ascii_lowercase();
        }
        if self.resolved_name.is_some() {
            name = if name.contains('.') { canonical_domain(&name) } else { name.replace("/hostedzone/", "") };
        }
        if self.targets.iter().any(|targets| !targets.fields.is_empty())
            && let Some((domain, others)) = target.split_once(' ')
        {
            target = format!("{} {others}", canonical_domain(domain));
        }
        Part { name, target }
    }

    /// `parts`, each spelt as in `like` if it is there too.
    pub fn respelt(&self, parts: &Parts, like: &Parts) -> Parts {
        let spellings: BTreeMap<_, _> = like.iter().map(|part| (self.canonical(part), part)).collect();
        parts.iter().map(|part| spellings.get(&self.canonical(part)).copied().unwrap_or(part).clone()).collect()
    }

    /// Whether a change at `path` can add or remove a part.
    pub fn decides_parts(&self, path: &Path) -> bool {
        self.is_in_targets(path) || self.name.iter().any(|name| *path == Path::of([name]))
    }

    /// The list that has `part`, and its target as that list spells it.
    pub fn list_of<'p>(&self, part: &'p Part) -> Option<(&TargetList, &'p str)> {
        self.targets.iter().find_map(|targets| Some((targets, part.target.strip_prefix(&targets.prefix)?)))
    }

    /// The properties that show whole in an identifier.
    pub fn identifying(&self) -> impl Iterator<Item = Path> {
        let lists = self.targets.iter().filter(|targets| targets.fields.is_empty()).map(|targets| &targets.list);
        self.name.iter().chain(lists).map(|property| Path::of([property]))
    }

    pub fn is_in_targets(&self, path: &Path) -> bool {
        path.steps().first().is_some_and(|first| self.targets.iter().any(|it| it.list == first.as_str()))
    }

    /// What a read gives where it finds these parts, but for their contents. Parts with different names give a name
    /// that no spec can have, so that a change of name which was cut short is never taken for done.
    pub fn model<'p>(&self, parts: impl IntoIterator<Item = &'p Part> + Clone) -> Json {
        let mut model = json!({});
        if let Some(property) = self.name.first() {
            let names: IndexSet<_> = parts.clone().into_iter().map(|part| part.name.as_str()).collect();
            model[property] = Vec::from_iter(names).join(" and ").into();
        }
        let mut lists = BTreeMap::<_, BTreeSet<_>>::new();
        for (targets, target) in parts.clone().into_iter().filter_map(|part| self.list_of(part)) {
            lists.entry(&targets.list).or_default().insert(target);
        }
        lists.into_iter().for_each(|(list, targets)| model[list] = targets.into_iter().collect());
        model[ID] = identifier_of(parts).0.into();
        model
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::quirks;
    use crate::value::Unknown;

    fn policy() -> &'static Composite {
        quirks::of("AWS::IAM::Policy").composite.as_deref().unwrap()
    }

    #[test]
    fn an_identifier_lists_the_parts_in_one_order() {
        let parts = policy().parts(&Value::yaml("{PolicyName: read, Users: [web], Roles: [web, 'a,b', web]}")).unwrap();
        assert_eq!(identifier_of(&parts).as_str(), "read|role/a,b|role/web|user/web");
    }

    #[test]
    fn any_text_survives_an_identifier() {
        let parts: Parts = [("a|b", "role/%7C;"), ("c", "role/%"), ("c", "user/|")]
            .map(|(name, target)| Part { name: name.into(), target: target.into() })
            .into();
        assert_eq!(policy().parse(&identifier_of(&parts)), parts);
    }

    #[test]
    fn one_unknown_target_leaves_the_others_known() {
        let mut model = Value::yaml("{PolicyName: read, Roles: [web, new]}");
        model.set(&Path::of(["Roles", "1"]), Value::Unknown(Unknown::AFTER_APPLY));
        assert_eq!(policy().parts(&model), None);
        assert_eq!(identifier_of(&policy().known_parts(&model)).as_str(), "read|role/web");
    }

    #[test]
    fn a_change_of_name_that_was_cut_short_reads_as_neither_name() {
        let parts = policy().parse(&Identifier("new|role/web;old|role/web|role/jobs".into()));
        let model = policy().model(&parts);
        assert_eq!((&model["PolicyName"], &model["Roles"]), (&json!("new and old"), &json!(["jobs", "web"])));
    }
}
