//! The options of a comparison, and the parts of a model that they exclude: tags, and what other resources own.

use super::comparison::Rule;
use super::contribution::Contribution;
use crate::path::{Path, Patterns};
use crate::schema::{Schema, quirks};
use crate::value::Value;

/// What a comparison needs to know besides the values.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub schema: &'a Schema,
    pub ignore: &'a Patterns,
    pub ignore_tags: &'a [String],
    /// What other resources of the stack write into this one.
    pub contributions: &'a [Contribution],
    /// The values that another resource of the stack keeps changing. An index counts in the live list.
    pub driven: &'a [Path],
    /// The stack's account. A bare name equals an ARN only in this account.
    pub account: Option<&'a str>,
}

/// Whether `live` has lost an element that both `desired` and another resource declare, as when that is deleted.
pub(super) fn lacks_contributed_element(
    options: Setting<'_>,
    list: &Path,
    desired: &Value,
    live: Option<&Value>,
) -> bool {
    options.contributions.iter().any(|other| {
        let has =
            |side: Option<&Value>| side.and_then(Value::as_list).into_iter().flatten().any(|it| other.owns(list, it));
        has(Some(desired)) && !has(live)
    })
}

pub fn is_system_tag(key: &str) -> bool {
    quirks::general().system_tags.is_match(key)
}

pub(super) fn tag_rule(options: Setting<'_>, key: &str) -> Option<Rule> {
    let ignores = |entry: &String| entry.strip_suffix('*').map_or(entry == key, |prefix| key.starts_with(prefix));
    if is_system_tag(key) {
        return Some(Rule::SystemTag);
    }
    options.ignore_tags.iter().any(ignores).then_some(Rule::IgnoredTag)
}

pub(super) fn element_rule(options: Setting<'_>, list: &Path, element: &Value) -> Option<Rule> {
    let key = ["Key", "TagKey", "key"].iter().find_map(|field| element.child(field)?.as_str());
    let tag = match key {
        Some(key) if list.property().to_ascii_lowercase().ends_with("tags") => tag_rule(options, key),
        _ => None,
    };
    tag.or_else(|| options.contributions.iter().any(|other| other.owns(list, element)).then_some(Rule::Contributed))
}
