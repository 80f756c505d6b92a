//! The commands that messages suggest, written so that they can be pasted into a shell.

use crate::value::Identifier;

/// A word that a POSIX shell passes on as it is.
pub fn shell_word(text: &str) -> String {
    let plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=+,@".contains(c));
    if plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn adopt_command(name: &str, identifier: &Identifier) -> String {
    format!("cloudrec adopt {name} {}", shell_word(identifier.as_str()))
}
