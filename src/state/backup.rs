//! Backup file names, and the errors that tell a user how to recover from a backup.

use std::time::SystemTime;

use super::format::{self, Corruption};
use super::{FORMAT_VERSION, StateError};

pub const KEPT: usize = 10;

/// The counter in a backup's name. Backups are ordered by it and not by time, since writers' clocks may disagree.
fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".json")?.split_once('-')?.0.parse().ok()
}

/// Sorts backup names. Files that are not named like a backup are left out, so they are never pruned.
pub fn newest_first(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| number(name).is_some());
    names.sort_by_key(|name| std::cmp::Reverse(number(name)));
    names
}

pub fn next_name(newest_first: &[String]) -> String {
    let number = newest_first.first().and_then(|name| number(name)).unwrap_or(0).saturating_add(1);
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace([':', '-'], "");
    // The random part stops a writer that has lost its lease from choosing the same name as the new holder.
    format!("{number:06}-{time}-{:08x}.json", uuid::Uuid::new_v4().as_fields().0)
}

/// Whether restoring this backup would give a usable state: it decodes, and is not part of a move.
pub fn is_usable(bytes: &[u8]) -> bool {
    format::read(Some(bytes), b"").is_ok_and(|stored| stored.move_marker.is_none())
}

/// The error for state that cannot be decoded. `step` tells the user how to make it readable again.
pub fn corruption_error(place: &str, corruption: &Corruption, step: &str) -> StateError {
    match corruption {
        Corruption::NewerFormat(version) => StateError::new(format!(
            "the state in {place} has the newer format version {version}, \
             and this cloudrec reads up to {FORMAT_VERSION}"
        ))
        .advise("Upgrade cloudrec. The state has not been changed."),
        Corruption::Snapshot(reason) | Corruption::Journal(reason) => {
            StateError::new(format!("the state in {place} is damaged: {reason}")).advise(format!(
                "Nothing has been changed. To recover, {step}. \
                 Then run `cloudrec adopt --all` to take back the resources that state no longer lists."
            ))
        }
    }
}

/// The error for a stack that has backups but no state. `restore` tells the user how to restore a backup, and `backups`
/// is the folder or prefix that holds them.
pub fn missing_state_error(place: &str, restore: &str, backups: &str) -> StateError {
    StateError::new(format!("the state in {place} is damaged: it has backups, but no snapshot")).advise(format!(
        "Nothing has been changed. To recover, {restore}. With or without that, `cloudrec adopt --all` takes back the \
         resources that state does not list. If the stack is meant to start anew, move {backups} elsewhere."
    ))
}
