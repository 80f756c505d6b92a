//! The conditions by which a fact says which models it is about.

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use super::model;
use crate::path::Pattern;

/// Holds when every test passes, so an empty one always holds.
#[derive(Debug, Default, Deserialize)]
pub struct Condition(IndexMap<Pattern, Test>);

/// A test of the values that a pattern finds. Those that look at a value pass if any one fits.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Test {
    Present,
    Absent,
    Matches(Expression),
    /// These two also read a number that is written as text.
    Below(f64),
    AtLeast(f64),
    /// An object, or the JSON text of one, with a number or a boolean among its values.
    HasNonText,
    Not(Box<Test>),
    All(Vec<Test>),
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

impl Test {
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
