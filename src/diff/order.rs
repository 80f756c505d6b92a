//! What kind of list this is: ordered or a set, and by which fields its elements go.

use std::collections::HashSet;

use super::walk::At;
use crate::schema::{Schema, quirks};
use crate::value::Value;

/// The text of an element's key fields.
pub fn key_of(fields: &[String], element: &Value) -> Option<String> {
    let parts: Option<Vec<_>> = fields.iter().map(|field| element.as_map()?.get(field)?.text()).collect();
    parts.map(|parts| parts.join(" "))
}

/// The fields that tell the elements apart in each of these lists.
pub fn natural_key(lists: &[&[Value]]) -> Option<Vec<String>> {
    let sample = lists.iter().find_map(|list| list.first())?.as_map()?;
    let distinguishes = |fields: &Vec<String>| {
        lists.iter().all(|list| {
            let mut seen = HashSet::new();
            list.iter().all(|element| key_of(fields, element).is_some_and(|key| seen.insert(key)))
        })
    };
    let general = quirks::general();
    // Any field tells one element from none, so a name alone makes a key only in a list of several.
    let several = lists.iter().any(|list| list.len() > 1);
    let mut named: Vec<_> = sample.keys().filter(|field| several && general.key_names.is_match(field)).collect();
    named.sort();
    let known = general.key_fields.iter().find(|fields| distinguishes(fields)).cloned();
    known.or_else(|| named.into_iter().map(|field| vec![field.clone()]).find(distinguishes))
}

pub(super) fn is_attribute_list(schema: &Schema, at: &At<'_>) -> bool {
    at.node.keyword("arrayType").is_some_and(|kind| kind == "AttributeList")
        || schema.quirks.attribute_list.matches(&at.path)
        || (at.declared && quirks::general().attribute_list_names.is_match(at.path.property()))
}

/// Whether the elements that both lists have stand in another order.
pub(super) fn is_reordered(before: &[Value], after: &[Value]) -> bool {
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    !after[same..].iter().filter_map(|element| before[same..].iter().position(|old| old == element)).is_sorted()
}

/// When in doubt a list is ordered: a needless update costs less than a missed one. `is_reordered` tells whether the
/// user has changed its order, which outweighs a guess from its name.
pub(super) fn is_ordered(
    schema: &Schema,
    at: &At<'_>,
    wanted: &[Value],
    live: &[Value],
    is_reordered: impl Fn() -> bool,
) -> bool {
    let (general, name) = (quirks::general(), at.path.property());
    if wanted.len() < 2 && live.len() < 2 {
        return true;
    }
    if schema.quirks.ordered.matches(&at.path) {
        return true;
    }
    if schema.quirks.unordered.matches(&at.path) || name.ends_with("Tags") || is_attribute_list(schema, at) {
        return false;
    }
    let every = |test: &dyn Fn(&Value) -> bool| wanted.iter().chain(live).all(test);
    let has_rank =
        |element: &Value| element.as_map().is_some_and(|map| map.keys().any(|k| general.rank_names.is_match(k)));
    if every(&has_rank) {
        return false;
    }
    if let Some(stated) = at.node.keyword("insertionOrder").and_then(|stated| stated.as_bool()) {
        return stated || general.always_ordered_names.is_match(name);
    }
    if general.always_ordered_names.is_match(name) || general.ordered_names.is_match(name) {
        return true;
    }
    let is_member = |element: &Value| {
        element.as_str().map_or(matches!(element, Value::Unknown(_)), |text| general.set_members.is_match(text))
    };
    let is_set = !at.node.items().choices().is_empty()
        || every(&is_member)
        || natural_key(&[wanted, live]).is_some()
        || (at.declared && general.unordered_names.is_match(name) && !is_reordered());
    !is_set
}
