//! The ways in which a service may write a secret that it echoes.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Json;

const RESERVED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

fn in_json(plain: &str) -> String {
    let quoted = Json::from(plain).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// The secret itself first.
pub fn in_values(plain: &str) -> [String; 4] {
    let in_form = form_urlencoded::byte_serialize(plain.as_bytes()).collect();
    [plain.to_owned(), in_json(plain), STANDARD.encode(plain), in_form]
}

/// Go, Gson and Python each write another set of characters as `\uXXXX`.
fn with_unicode_escapes(plain: &str, is_escaped: fn(char) -> bool) -> String {
    let escaped = |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    in_json(plain).chars().map(|c| if is_escaped(c) { escaped(c) } else { c.to_string() }).collect()
}

/// The characters of a longer Base64 text that depend on `plain` alone, where it follows `offset` other bytes.
fn within_base64(plain: &str, offset: usize) -> String {
    let encoded = STANDARD_NO_PAD.encode([&[0; 2][..offset], plain.as_bytes()].concat());
    encoded.get((offset * 4).div_ceil(3)..(offset + plain.len()) * 4 / 3).unwrap_or_default().to_owned()
}

/// The further spellings that a message may have.
pub fn in_messages(plain: &str) -> Vec<String> {
    let in_xml = plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let in_attribute = in_xml.replace('"', "&quot;");
    let mut all = vec![
        utf8_percent_encode(plain, RESERVED_IN_URL).to_string(),
        with_unicode_escapes(plain, |c| "<>&".contains(c)),
        with_unicode_escapes(plain, |c| "<>&='".contains(c)),
        with_unicode_escapes(plain, |c| !c.is_ascii()),
        in_attribute.replace('\'', "&apos;"),
        in_attribute.replace('\'', "&#39;"),
        in_attribute,
        in_xml,
    ];
    all.extend((0..3).map(|offset| within_base64(plain, offset)));
    all.retain(|spelling| spelling != plain);
    all.dedup();
    all
}
