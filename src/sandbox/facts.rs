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
    /// Like `fills`, for the models that meet a condition. Applied after `fills`, in order.
    pub computes: Vec<ComputedRule>,
    pub refuses: Vec<RefusalRule>,
    pub lower_case: Vec<Path>,
    /// A name that no two resources share, although it is not the identifier.
    pub unique: Vec<Path>,
    /// Whether a create replaces the resource of the same `unique` name, and a delete removes whichever resource has
    /// that name. The name must be the first part of the identifier.
    pub displaces: bool,
    /// The service's own error for a create whose identifier or name is taken.
    pub already_exists: Option<ErrorTemplate>,
    pub exclusive: Vec<ExclusiveRule>,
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
    pub shows_in: Option<InlineParent>,
    /// What a list request must give although the schema does not say so.
    pub list_needs: Vec<String>,
    pub listed_in: Vec<ListedIn>,
    pub starts_lag: Option<LagStart>,
    pub awaits: Vec<LagWait>,
    /// A resource that meets any of these conditions exists and can be deleted, but no read finds it.
    pub unreadable: Vec<Condition>,
    /// The error that a delete reports although it has succeeded.
    pub delete_reports: Option<ErrorTemplate>,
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
pub struct ErrorTemplate {
    /// A handler error code; InvalidRequest if there is none.
    pub code: Option<String>,
    /// `{Name}` stands for a property of the model.
    pub message: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ComputedRule {
    pub when: Condition,
    #[serde(default)]
    pub fills: IndexMap<Path, Json>,
    /// A count by which the numbers in `fills` are multiplied.
    pub per: Option<Path>,
    /// An element to append to each of these lists.
    #[serde(default)]
    pub appends: IndexMap<Path, Json>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefusalRule {
    pub during: Vec<Action>,
    /// The condition on the requested model.
    pub when: Condition,
    /// The condition on the model before an update.
    #[serde(default)]
    pub was: Condition,
    pub error: ErrorTemplate,
}

/// A limit on how many resources of the type may share some property values.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExclusiveRule {
    #[serde(default)]
    pub when: Condition,
    /// Resources conflict if they agree on all of these properties.
    pub same: Vec<Path>,
    /// If set, resources conflict only if their CIDR ranges at this path overlap too.
    pub range: Option<Path>,
    #[serde(default = "one")]
    pub most: usize,
    pub error: ErrorTemplate,
}

fn one() -> usize {
    1
}

impl ExclusiveRule {
    /// A key that is equal for models that agree on `same`. `None` if the rule does not apply to the model.
    pub fn scope(&self, model: &Json) -> Option<String> {
        let parts = self.same.iter().map(|path| Some(format!("{path}={}", model::text(model::get(model, path)?))));
        if self.when.holds(model) { Some(parts.collect::<Option<Vec<_>>>()?.join("|")) } else { None }
    }
}

/// While the resource exists, its property `value` appears in the readOnly `list` of a parent resource.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedIn {
    #[serde(default)]
    pub when: Condition,
    #[serde(rename = "type")]
    pub type_name: String,
    /// The property that holds the parent's identifier.
    pub by: String,
    pub list: String,
    pub value: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LagStart {
    pub name: String,
    pub after: Action,
    /// The values that other resources cannot use while the lag lasts.
    pub about: Pattern,
}

/// Operations on the type fail while the named lag lasts for a value found `at` this pattern.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LagWait {
    pub lag: String,
    pub during: Vec<Action>,
    pub at: Pattern,
    /// Whether `at` is a policy document, whose principals are the values.
    #[serde(default)]
    pub principals: bool,
    pub error: ErrorTemplate,
}

/// The resource is deleted with its parent. It also appears inline, if a `list` of the parent's model is given.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InlineParent {
    #[serde(rename = "type")]
    pub type_name: String,
    /// The property that holds the parent's identifier.
    pub by: String,
    pub list: Option<String>,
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
