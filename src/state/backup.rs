//! The names of backups, and the advice on recovering with one.

use std::time::SystemTime;

use super::format::{self, Flaw};
use super::{FORMAT_VERSION, StateError};

pub const KEPT: usize = 10;

/// Backups are ordered by a counter and not by their time, since the writers' clocks may disagree.
fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".json")?.split_once('-')?.0.parse().ok()
}

/// Leaves out files that are not named like a backup, so those are never pruned.
pub fn newest_first(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| number(name).is_some());
    names.sort_by_key(|name| std::cmp::Reverse(number(name)));
    names
}

pub fn next_name(newest_first: &[String]) -> String {
    let number = newest_first.first().and_then(|name| number(name)).unwrap_or(0).saturating_add(1);
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace([':', '-'], "");
    // The random part keeps a writer that has lost its lease off its successor's names.
    format!("{number:06}-{time}-{:08x}.json", uuid::Uuid::new_v4().as_fields().0)
}

/// Whether putting these bytes back would give a stack that works.
pub fn is_usable(bytes: &[u8]) -> bool {
    format::read(Some(bytes), b"").is_ok_and(|stored| stored.transit.is_none())
}

/// `step` is what makes the state readable again, at the price of its latest changes.
pub fn refusal(place: &str, flaw: &Flaw, step: &str) -> StateError {
    match flaw {
        Flaw::Newer(version) => StateError::new(format!(
            "the state in {place} has the newer format version {version}, and this cloudrec reads up to {FORMAT_VERSION}"
        ))
        .advise("Upgrade cloudrec. The state has not been changed."),
        Flaw::Snapshot(reason) | Flaw::Journal(reason) => {
            StateError::new(format!("the state in {place} is damaged: {reason}")).advise(format!(
                "Nothing has been changed. To recover, {step}. \
                 Then run `cloudrec adopt --all` to take back the resources that state no longer lists."
            ))
        }
    }
}

/// `restore` is the step that puts a backup back, and `backups` where they are.
pub fn loss(place: &str, restore: &str, backups: &str) -> StateError {
    StateError::new(format!("the state in {place} is damaged: it has backups, but no snapshot")).advise(format!(
        "Nothing has been changed. To recover, {restore}. With or without that, `cloudrec adopt --all` takes back the \
         resources that state does not list. If the stack is meant to start anew, move {backups} elsewhere."
    ))
}
