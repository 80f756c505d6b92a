//! Names that a spec gets wrong, and what it probably meant.

use super::placement::placement_hint;
use super::problem::{Problem, Problems};
use super::source::{SourceMap, Span};
use super::syntax::Node;
use crate::path::Path;
use crate::schema::Schema;

const MAX_NAME_LENGTH: usize = 255;
const MAX_LISTED: usize = 12;

pub fn closest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = wrong.to_lowercase();
    let allowed = (wrong.rsplit("::").next().unwrap_or(wrong).len() / 3).clamp(1, 5);
    let near =
        known.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= allowed && name.len() <= MAX_NAME_LENGTH);
    let scored = near.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
    scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// "did you mean …?", or else what there is to choose from.
pub fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match closest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there is none to choose from".to_owned(),
        None => {
            let more = if known.len() > MAX_LISTED { ", …" } else { "" };
            format!("choose from {}{more}", known[..known.len().min(MAX_LISTED)].join(", "))
        }
    }
}

/// The name of a resource must be usable in `Name.Attribute`, `NAME/PATH` and `NAME,NAME`.
pub fn is_resource_name(name: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&name.len())
        && !name.starts_with('-')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// Whether `text` is a resource's name, after those of any nested stacks.
pub fn is_address(text: &str) -> bool {
    text.split('.').all(is_resource_name)
}

/// Checks that `node` is a map, or empty, and has no key but those that are `known`.
pub fn check_keys(sources: &SourceMap, node: &Node, owner: &str, known: &[&str], problems: &mut Problems) {
    if node.map().is_none() && !node.is_null() {
        problems.push(sources.problem(node.span, format!("{owner} must be a map, with keys such as {}", known[0])));
    }
    for entry in node.entries().iter().filter(|entry| !known.contains(&&*entry.key)).take(100) {
        let problem = sources.key_problem(entry.at, format!("`{}` is not a key of {owner}", entry.key));
        let is_miscased = known.iter().any(|name| name.eq_ignore_ascii_case(&entry.key));
        let place = if is_miscased { None } else { placement_hint(&entry.key) };
        problems.push(problem.with_help(place.unwrap_or_else(|| suggestion(&entry.key, known.iter().copied()))));
    }
}

pub fn unknown_property(sources: &SourceMap, key: Span, resource: &str, schema: &Schema, path: &Path) -> Problem {
    let parent = path.parent().unwrap_or_default();
    let mut known = schema.root().at(&parent).property_names();
    known.retain(|name| !schema.read_only.covers(&parent.child(name)));
    let (name, type_name) = (path.last().unwrap_or_default(), &schema.type_name);
    let problem = sources.key_problem(key, format!("{resource}: {type_name} has no property {path}"));
    if path.steps().len() == 1 && closest(name, known.iter().copied()).is_none() {
        let metadata =
            (name == "Metadata").then(|| "Metadata, and Metadata.cloudrec in it, belongs beside Type".into());
        if let Some(place) = placement_hint(name).or(metadata) {
            return problem.with_help(place);
        }
    }
    let advice = suggestion(name, known);
    problem.with_help(format!("{advice} (if the property is new, run `cloudrec schema update {type_name}`)"))
}
