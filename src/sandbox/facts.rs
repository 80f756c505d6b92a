//! What the sandbox knows of particular types beyond their schemas. The facts and their reasons are in facts.yaml.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::path::{Path, Pattern};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    /// Values that the service supplies where the model has none, in order. Strings are templates.
    pub fills: IndexMap<Path, Json>,
    pub lower_case: Vec<Path>,
    /// A name that no two resources share, although it is not the identifier.
    pub unique: Vec<Path>,
    /// Counters that each update raises.
    pub grows: Vec<Path>,
    /// writeOnly values that survive an update which omits them.
    pub keeps: Vec<Path>,
    /// Passwords, of which the account keeps only a hash.
    pub hashed: Vec<Path>,
    /// References that keep their target, of the type given, from being deleted.
    pub holds: IndexMap<Pattern, String>,
    pub shows_in: Option<ShowsIn>,
    /// What a list request must give although the schema does not say so.
    pub list_needs: Vec<String>,
}

/// The resource is really an element of a list in another's model, and goes when that one does.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShowsIn {
    #[serde(rename = "type")]
    pub type_name: String,
    /// The property that holds the other's identifier.
    pub by: String,
    pub list: String,
}

pub fn all() -> &'static HashMap<String, Facts> {
    static FACTS: LazyLock<HashMap<String, Facts>> =
        LazyLock::new(|| serde_yaml::from_str(include_str!("facts.yaml")).expect("a test parses facts.yaml"));
    &FACTS
}

pub fn of(type_name: &str) -> &'static Facts {
    static NONE: LazyLock<Facts> = LazyLock::new(Facts::default);
    all().get(type_name).unwrap_or(&NONE)
}
