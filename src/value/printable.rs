//! Text from a spec or a service, made safe to print.

use std::borrow::Cow;

/// Whether a character could control a terminal, reorder the text around it, or make two texts look the same. The
/// joiners are none of these, since scripts and emoji need them.
pub fn is_hostile(c: char) -> bool {
    let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Escapes every control or reordering character except `kept`.
pub fn printable(text: &str, kept: char) -> Cow<'_, str> {
    let must_go = |c: char| c != kept && is_hostile(c);
    if !text.contains(must_go) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if must_go(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
