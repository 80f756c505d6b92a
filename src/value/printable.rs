//! Text from a spec or a service, made safe to print.

use std::borrow::Cow;

/// Whether a character could control a terminal, or reorder the text around it.
pub fn is_hostile(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes every control or reordering character except `kept`.
pub fn printable(text: &str, kept: char) -> Cow<'_, str> {
    let must_go = |c: char| c != kept && is_hostile(c);
    if !text.contains(must_go) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if must_go(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
