//! The `when` of a fact: tests on a model, all of which must hold.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

use crate::path::{Path, Pattern};
use crate::value::{Json, Value};

/// One test of the value at `path`. A wildcard that the fact's own path shares matches the same element in both.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub path: Pattern,
    /// Tests every element, and not only the one that the fact is about.
    #[serde(default)]
    anywhere: bool,
    /// The value is one of these, compared as text and ignoring case. Null stands for absent.
    is: Option<Vec<Json>>,
    /// The value is absent, or none of these.
    is_not: Option<Vec<Json>>,
    /// A regular expression, in which case is ignored.
    matching: Option<String>,
    below: Option<f64>,
    at_least: Option<f64>,
    /// Whether the value is present and not empty.
    set: Option<bool>,
    /// Whether the spec declares the value.
    declared: Option<bool>,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

/// Whether all `conditions` hold for the value at `subject` of `model`. `desired` is what the spec declares.
pub fn hold(conditions: &[Condition], subject: &Path, model: &Value, desired: &Value) -> bool {
    conditions.iter().all(|condition| condition.holds(subject, model, desired))
}

impl Condition {
    fn holds(&self, subject: &Path, model: &Value, desired: &Value) -> bool {
        if self.declared.is_some_and(|declared| declared == desired.select(&self.path).is_empty()) {
            return false;
        }
        let found = model.select(&if self.anywhere { self.path.clone() } else { self.path.bound_to(subject) });
        if found.is_empty() { self.accepts(None) } else { found.iter().any(|(_, value)| self.accepts(Some(value))) }
    }

    fn accepts(&self, value: Option<&Value>) -> bool {
        let text = value.and_then(Value::text);
        let number = text.as_ref().and_then(|text| text.parse::<f64>().ok());
        let is_among = |choices: &Vec<Json>| {
            choices.iter().any(|choice| match (Value::plain(choice.clone()).text(), &text) {
                (Some(choice), Some(text)) => choice.eq_ignore_ascii_case(text),
                _ => choice.is_null() && value.is_none(),
            })
        };
        self.is.as_ref().is_none_or(is_among)
            && !self.is_not.as_ref().is_some_and(is_among)
            && self.pattern().is_none_or(|pattern| text.as_ref().is_some_and(|text| pattern.is_match(text)))
            && self.below.is_none_or(|limit| number.is_some_and(|number| number < limit))
            && self.at_least.is_none_or(|limit| number.is_some_and(|number| number >= limit))
            && self.set.is_none_or(|set| set == value.is_some_and(|value| !value.is_empty()))
    }

    pub(super) fn pattern(&self) -> Option<&Regex> {
        let source = self.matching.as_ref()?;
        let compile = || Regex::new(&format!("(?i){source}")).expect("types.yaml holds valid patterns");
        Some(self.compiled.get_or_init(compile))
    }
}
