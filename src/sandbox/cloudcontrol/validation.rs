//! What a service refuses although the schema allows it: by the model alone, or because a sibling has its place.

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::path::Path;
use crate::sandbox::cloud::Cloud;
use crate::sandbox::facts::{self, Action, Exclusive};
use crate::sandbox::model;
use crate::sandbox::resource::{Failure, Resource};
use crate::sandbox::store::Table;

/// By type and path.
pub const INVENTED: Table<Invented> = Table::named("invented");

/// A value that a control command has made a type fill in, and then refuse on update.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invented {
    #[serde(rename = "type")]
    pub type_name: String,
    pub path: Path,
    pub value: Json,
    message: String,
    code: Option<String>,
}

/// Judges a model as it was sent, before anything is filled in. `old` is the model before an update.
pub fn check_model(type_name: &str, desired: &Json, old: Option<&Json>) -> Result<(), Failure> {
    let action = if old.is_some() { Action::Update } else { Action::Create };
    for rule in facts::of(type_name).refuses.iter().filter(|rule| rule.during.contains(&action)) {
        if rule.when.holds(desired) && old.is_none_or(|old| rule.was.holds(old)) {
            return Err(Failure::stated(&rule.error, desired));
        }
    }
    Ok(())
}

pub fn check_invented(cloud: &Cloud, type_name: &str, desired: &Json) -> Result<(), Failure> {
    match cloud.store.scan(&INVENTED, &[type_name], "").find(|invented| model::get(desired, &invented.path).is_some()) {
        Some(Invented { code, message, .. }) => Err(Failure::new(code.as_deref().unwrap_or("InvalidRequest"), message)),
        None => Ok(()),
    }
}

/// An update that stays where it is passes, even among resources that were placed in conflict.
pub fn check_siblings(cloud: &Cloud, old: Option<&Resource>, new: &Resource) -> Result<(), Failure> {
    for rule in &facts::of(&new.type_name).exclusive {
        let Some(scope) = rule.scope(&new.model) else { continue };
        let range = range_of(rule, new);
        if old.is_some_and(|old| rule.scope(&old.model).as_ref() == Some(&scope) && range_of(rule, old) == range) {
            continue;
        }
        let is_rival = |other: &&Resource| match (range, range_of(rule, other)) {
            _ if other.identifier == new.identifier => false,
            (Some(own), Some(theirs)) => own.contains(&theirs) || theirs.contains(&own),
            _ => rule.range.is_none(),
        };
        if cloud.siblings(&new.type_name, &scope).iter().filter(is_rival).count() >= rule.most {
            return Err(Failure::stated(&rule.error, &new.model));
        }
    }
    Ok(())
}

fn range_of(rule: &Exclusive, resource: &Resource) -> Option<IpNet> {
    model::get(&resource.model, rule.range.as_ref()?)?.as_str()?.parse().ok()
}
