//! What the sandbox knows of particular types beyond their schemas. The facts and their reasons are in facts.yaml.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;

use super::condition::Condition;
use super::model;
use crate::path::{Path, Pattern};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    /// Values that the service supplies where the model has none, in order. Strings are templates.
    pub fills: IndexMap<Path, Json>,
    /// The same for some models only, after `fills` and in order.
    pub computes: Vec<Computed>,
    pub refuses: Vec<Refused>,
    pub lower_case: Vec<Path>,
    /// A name that no two resources share, although it is not the identifier.
    pub unique: Vec<Path>,
    /// A create takes the place of its namesake, and a delete removes whichever has the name.
    /// The name must be the first part of the identifier.
    pub displaces: bool,
    /// The service's own words for a create whose identifier or name is taken.
    pub already_exists: Option<ErrorText>,
    pub exclusive: Vec<Exclusive>,
    /// Counters that each update raises.
    pub grows: Vec<Path>,
    /// Values that survive an update which omits them.
    pub keeps: Vec<Path>,
    /// Objects that read as `{}`, and survive an update which sends that back.
    pub keeps_if_empty: Vec<Path>,
    /// Lists that keep their order although the schema says that they have none.
    pub ordered: Vec<Path>,
    /// Passwords, of which the account keeps only a hash.
    pub hashed: Vec<Path>,
    /// References that keep their target, of the type given, from being deleted.
    pub holds: IndexMap<Pattern, String>,
    pub shows_in: Option<ShowsIn>,
    /// What a list request must give although the schema does not say so.
    pub list_needs: Vec<String>,
    pub listed_in: Vec<ListedIn>,
    pub starts_lag: Option<LagStart>,
    pub awaits: Vec<Await>,
    /// A resource that fits any of these exists and can be deleted, but no read finds it.
    pub unreadable: Vec<Condition>,
    /// What a delete reports after it has worked.
    pub delete_reports: Option<ErrorText>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Create,
    Update,
    Delete,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrorText {
    /// A handler error code; InvalidRequest if there is none.
    pub code: Option<String>,
    /// `{Name}` stands for a property of the model.
    pub message: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Computed {
    pub when: Condition,
    #[serde(default)]
    pub fills: IndexMap<Path, Json>,
    /// A count by which the numbers in `fills` are multiplied.
    pub per: Option<Path>,
    /// An element for each of these lists.
    #[serde(default)]
    pub appends: IndexMap<Path, Json>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refused {
    pub during: Vec<Action>,
    /// Of the model that is sent.
    pub when: Condition,
    /// Of the model before an update.
    #[serde(default)]
    pub was: Condition,
    pub error: ErrorText,
}

/// A place that only so many resources of the type can have.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exclusive {
    #[serde(default)]
    pub when: Condition,
    /// Resources compete if they agree on all of these,
    pub same: Vec<Path>,
    /// and if their address ranges here overlap.
    pub range: Option<Path>,
    #[serde(default = "one")]
    pub most: usize,
    pub error: ErrorText,
}

fn one() -> usize {
    1
}

impl Exclusive {
    /// Text that is equal for the models that agree. A model that the rule is not about has none.
    pub fn scope(&self, model: &Json) -> Option<String> {
        let parts = self.same.iter().map(|path| Some(format!("{path}={}", model::text(model::get(model, path)?))));
        if self.when.holds(model) { Some(parts.collect::<Option<Vec<_>>>()?.join("|")) } else { None }
    }
}

/// One of the resource's values is in a readOnly list of another, for as long as the resource exists.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedIn {
    #[serde(default)]
    pub when: Condition,
    #[serde(rename = "type")]
    pub type_name: String,
    /// The property that holds the other's identifier.
    pub by: String,
    pub list: String,
    pub value: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LagStart {
    pub name: String,
    pub after: Action,
    /// The values that others cannot use meanwhile.
    pub about: Pattern,
}

/// The type is refused while a lag lasts for the value `at`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Await {
    pub lag: String,
    pub during: Vec<Action>,
    pub at: Pattern,
    /// `at` is a policy, and the values are its principals.
    #[serde(default)]
    pub principals: bool,
    pub error: ErrorText,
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
    static FACTS: LazyLock<HashMap<String, Facts>> = LazyLock::new(|| {
        // This lets a test be written `{below: 400}`, where plain serde_yaml wants a tag.
        let yaml = serde_yaml::Deserializer::from_str(include_str!("facts.yaml"));
        serde_yaml::with::singleton_map_recursive::deserialize(yaml).expect("a test parses facts.yaml")
    });
    &FACTS
}

pub fn of(type_name: &str) -> &'static Facts {
    static NONE: LazyLock<Facts> = LazyLock::new(Facts::default);
    all().get(type_name).unwrap_or(&NONE)
}
