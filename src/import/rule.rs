//! The form of each `kinds.yaml`: what one of another tool's kinds is to Cloud Control.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Deserialize;

use super::object::{Arn, attribute, folded, text};
use crate::path::Path;
use crate::value::{Identifier, Json};

/// Attributes, each with the values that count. "" stands for one that is not set.
type Conditions = IndexMap<String, Vec<String>>;

/// A rule has one of `type`, `part_of` and `cannot`.
///
/// In a form, `${a.b}` is an attribute, `${a=x}` has a default, and `${a:name}` is the last part of it if it is an ARN.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rule {
    /// The form of the type that the object becomes an entry of.
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    /// The type that has the object among its properties.
    pub part_of: Option<String>,
    /// Why it cannot be imported.
    pub cannot: Option<String>,
    /// Forms of the identifier, the likeliest first. With none, it is `${id}`.
    id: Vec<String>,
    /// The rule holds only if all of these do, and none of `unless`. If not, `otherwise` is tried.
    when: Conditions,
    unless: Conditions,
    otherwise: Option<Box<Rule>>,
    /// Properties that no read gives, and the attribute that holds each.
    pub inputs: IndexMap<Path, String>,
    /// Attributes that the tool always marks as sensitive, and that a read gives to anyone.
    pub public: Vec<String>,
    /// Further resources that the tool keeps inside this one.
    pub also: Vec<Rule>,
    /// In `also`, a list attribute with an element for each such resource. Forms know that element as `each`.
    pub each: Option<String>,
}

/// The value of each `${…}`.
pub(super) type Values<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) fn values_of(attributes: &Json) -> impl Fn(&str) -> Option<String> {
    move |name| text(attribute(attributes, name)?)
}

pub(super) fn fill(form: &str, values: Values<'_>) -> Option<String> {
    crate::plan::fill(form, |placeholder| {
        if let Some((name, default)) = placeholder.split_once('=') {
            return values(name).or_else(|| Some(default.to_owned()));
        }
        let Some(name) = placeholder.strip_suffix(":name") else { return values(placeholder) };
        values(name).map(|value| Arn::parse(&value).map_or(value.as_str(), |arn| arn.last_part()).to_owned())
    })
}

impl Rule {
    /// This rule or the first after it that holds.
    pub fn chosen(&self, values: Values<'_>) -> Option<&Self> {
        let holds = |(name, counted): (&String, &Vec<String>)| counted.contains(&values(name).unwrap_or_default());
        std::iter::successors(Some(self), |rule| rule.otherwise.as_deref())
            .find(|rule| rule.when.iter().all(holds) && !rule.unless.iter().any(holds))
    }

    pub fn identifiers(&self, values: Values<'_>) -> Vec<Identifier> {
        let forms = self.id.iter().map(String::as_str).chain(self.id.is_empty().then_some("${id}"));
        let mut identifiers: Vec<_> = forms.filter_map(|form| fill(form, values)).map(Identifier).collect();
        identifiers.dedup();
        identifiers
    }
}

/// One tool's rules, by folded kind.
pub(super) struct Rules(HashMap<String, Rule>);

impl Rules {
    /// The files are part of the binary, and tests prove that they parse.
    pub fn parse(text: &str, prefix: &str) -> Self {
        let rules: HashMap<String, Rule> = serde_yaml::from_str(text).expect("kinds.yaml is valid");
        Self(rules.into_iter().map(|(kind, rule)| (folded(kind.trim_start_matches(prefix)), rule)).collect())
    }

    pub fn get(&self, kind: &str) -> Option<&Rule> {
        self.0.get(kind)
    }

    /// Checks each rule against the bundled schemas, and returns how many kinds can be imported.
    #[cfg(test)]
    pub fn check(&self) -> usize {
        let registry = crate::schema::Registry::bundled();
        let mut open: Vec<_> = self.0.iter().collect();
        while let Some((kind, rule)) = open.pop() {
            open.extend(rule.also.iter().chain(rule.otherwise.as_deref()).map(|rule| (kind, rule)));
            assert_eq!([&rule.type_name, &rule.part_of, &rule.cannot].into_iter().flatten().count(), 1, "{kind}");
            let Some(type_name) = rule.type_name.iter().chain(&rule.part_of).find(|it| !it.contains('$')) else {
                continue;
            };
            let schema = registry.get(type_name).unwrap_or_else(|| panic!("{kind}: there is no {type_name}"));
            if schema.quirks.scope.is_none() && !schema.is_own() {
                for identifier in rule.identifiers(&|_| Some("x".to_owned())) {
                    assert_eq!(identifier.as_str().split('|').count(), schema.primary_identifier.len(), "{kind}");
                }
            }
            for path in rule.inputs.keys() {
                assert!(schema.declares(path) && schema.write_only.covers(path), "{kind}: {path}");
            }
        }
        self.0.values().filter(|rule| rule.cannot.is_none()).count()
    }
}
