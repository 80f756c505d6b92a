//! Where cloudrec's own settings belong. One in the wrong place would silently drop a safeguard.

use super::problem::Problems;
use super::source::SourceMap;
use super::syntax::{Entry, Node};

/// The keys of a resource's `Metadata.cloudrec`.
pub const RESOURCE_SETTINGS: [&str; 5] = ["Protect", "Ignore", "Omit", "MovedFrom", "AllowReplace"];
/// The keys of the top-level `Metadata.cloudrec`.
pub const STACK_SETTINGS: [&str; 6] =
    ["State", "Assets", "AllowedAccounts", "DefaultTags", "IgnoreTags", "AllowReplace"];
const POLICIES: [&str; 2] = ["DeletionPolicy", "UpdateReplacePolicy"];

/// Where `key` belongs, if it is a setting in any case.
pub fn placement_hint(key: &str) -> Option<String> {
    let among = |names: &[&'static str]| names.iter().copied().find(|name| name.eq_ignore_ascii_case(key));
    if let Some(name) = among(&RESOURCE_SETTINGS) {
        return Some(format!("it belongs in a resource's Metadata.cloudrec: Resources.NAME.Metadata.cloudrec.{name}"));
    }
    if let Some(name) = among(&STACK_SETTINGS) {
        return Some(format!("it belongs in the top-level Metadata.cloudrec: Metadata.cloudrec.{name}"));
    }
    if let Some(name) = among(&POLICIES) {
        return Some(format!("it belongs beside the resource's Type: Resources.NAME.{name}"));
    }
    key.eq_ignore_ascii_case("cloudrec")
        .then(|| "it belongs under Metadata: cloudrec reads Metadata.cloudrec".to_owned())
}

/// Warns of settings that stand in the `Metadata` of a spec or a resource, but outside `cloudrec`. Other tools' keys
/// are free-form, so this cannot be an error.
pub fn warn_of_misplaced_settings(sources: &SourceMap, owner: &Node, problems: &mut Problems) {
    for Entry { key, at, value, .. } in owner.section("Metadata").iter().filter(|entry| &*entry.key != "cloudrec") {
        let is_ours = key.to_ascii_lowercase().contains("cloudrec");
        // `cloudrec.Protect`, written as one key.
        let last_word = if is_ours { key.rsplit(['.', ':', '/']).next().unwrap_or(key) } else { key };
        // The other names are common words, which another tool may well use in a map of its own.
        let is_telling = |inner: &&Entry| is_ours || ["Protect", "MovedFrom"].contains(&&*inner.key);
        let inner = || value.entries().iter().filter(is_telling).find_map(|it| Some((it, placement_hint(&it.key)?)));
        let (at, written, place) = match placement_hint(last_word) {
            Some(place) => (*at, key.to_string(), place),
            None => match inner() {
                Some((inner, place)) => (inner.at, format!("{key}.{}", inner.key), place),
                None => continue,
            },
        };
        let problem = sources.key_problem(at, format!("Metadata.{written} has no effect here"));
        problems.push(problem.with_help(place).into_warning());
    }
}
