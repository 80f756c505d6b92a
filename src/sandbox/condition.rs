//! The `when` and `was` conditions of facts.yaml, which select the models that a rule applies to.

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use super::model;
use crate::path::Pattern;

/// A predicate for each path pattern. Holds when all pass, so an empty condition always holds.
#[derive(Debug, Default, Deserialize)]
pub struct Condition(IndexMap<Pattern, Predicate>);

/// A test of the values that a pattern matches. A test of content passes if any one value fits.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Predicate {
    Present,
    Absent,
    Matches(Expression),
    /// `Below` and `AtLeast` also accept a number that is written as text.
    Below(f64),
    AtLeast(f64),
    /// An object, or the JSON text of one, with a number or a boolean among its values.
    HasNonText,
    Not(Box<Predicate>),
    All(Vec<Predicate>),
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct Expression(Regex);

impl TryFrom<String> for Expression {
    type Error = regex::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Regex::new(&text).map(Self)
    }
}

impl Condition {
    pub fn holds(&self, model: &Json) -> bool {
        self.0.iter().all(|(pattern, test)| test.passes(&model::values(model, pattern)))
    }

    #[cfg(test)]
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.0.keys()
    }
}

impl Predicate {
    fn passes(&self, values: &[&Json]) -> bool {
        let numbers = || values.iter().filter_map(|value| model::text(value).parse::<f64>().ok());
        match self {
            Self::Present => !values.is_empty(),
            Self::Absent => values.is_empty(),
            Self::Matches(Expression(regex)) => values.iter().any(|value| regex.is_match(&model::text(value))),
            Self::Below(limit) => numbers().any(|number| number < *limit),
            Self::AtLeast(limit) => numbers().any(|number| number >= *limit),
            Self::HasNonText => values.iter().any(|value| {
                model::fields(&model::document(value)).any(|(_, field)| field.is_number() || field.is_boolean())
            }),
            Self::Not(test) => !test.passes(values),
            Self::All(tests) => tests.iter().all(|test| test.passes(values)),
        }
    }
}
