//! Checks that services make beyond the schema: on the model alone, and against other resources of its type.

use ipnet::IpNet;
use serde_json::Value as Json;

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::HandlerError;
use crate::sandbox::facts::{self, Action, ExclusiveRule};
use crate::sandbox::model;

/// Applies the type's `refuses` rules to a model as it was sent, without defaults. `old` is the model before an update.
pub fn check_model(type_name: &str, desired: &Json, old: Option<&Json>) -> Result<(), HandlerError> {
    let action = if old.is_some() { Action::Update } else { Action::Create };
    for rule in facts::of(type_name).refuses.iter().filter(|rule| rule.during.contains(&action)) {
        if rule.when.holds(desired) && old.is_none_or(|old| rule.was.holds(old)) {
            return Err(HandlerError::from_template(&rule.error, desired));
        }
    }
    Ok(())
}

/// Applies the type's `exclusive` rules. An update that keeps its scope and range passes, even if the `put` command has
/// placed conflicting resources.
pub fn check_siblings(cloud: &Cloud, old: Option<&Resource>, new: &Resource) -> Result<(), HandlerError> {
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
            return Err(HandlerError::from_template(&rule.error, &new.model));
        }
    }
    Ok(())
}

fn range_of(rule: &ExclusiveRule, resource: &Resource) -> Option<IpNet> {
    model::get(&resource.model, rule.range.as_ref()?)?.as_str()?.parse().ok()
}
