//! Writes values as YAML or JSON that cloudrec, CloudFormation and cfn-lint all read back the same.

use super::term::boolean;
use crate::value::{Json, Value};

fn quoted(text: &str) -> String {
    // JSON lets these stand for themselves, and YAML does not.
    let is_unprintable =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    let spell = |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    Json::from(text).to_string().chars().map(spell).collect()
}

/// Text is left unquoted only where no version of YAML could take it for anything else.
fn text(text: &str) -> String {
    let is_address = text.matches('.').count() == 3 && !text.contains(':');
    let is_plain = text
        .starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || (c.is_ascii_digit() && is_address))
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-./:@=+*".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && boolean(text).is_none()
        && !["null", "y", "n"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_plain { text.to_owned() } else { quoted(text) }
}

/// The short form of a `Ref` or a `GetAtt`, and its argument.
pub fn reference(value: &Value) -> Option<(&str, &str)> {
    let (function, argument) = value.as_map().filter(|map| map.len() == 1)?.first()?;
    let tag = ["Ref", "Fn::GetAtt"].contains(&function.as_str()).then(|| function.trim_start_matches("Fn::"));
    tag.zip(argument.as_str())
}

/// The same, or that of a `Sub` with no variables of its own.
fn short_form(value: &Value) -> Option<(&str, &str)> {
    let form = value.child("Fn::Sub").filter(|_| value.as_map().is_some_and(|map| map.len() == 1));
    reference(value).or_else(|| Some(("Sub", form?.as_str()?)))
}

/// Whether block YAML spreads it over lines of its own.
pub fn is_nested(value: &Value) -> bool {
    matches!(value, Value::Map(_) | Value::List(_)) && !value.is_empty() && short_form(value).is_none()
}

pub fn key(key: &str, json: bool) -> String {
    if json { quoted(key) } else { text(key) }
}

/// `value` on one line, as flow YAML or as JSON.
pub fn inline(value: &Value, json: bool) -> String {
    match (value, short_form(value)) {
        (_, Some((tag, name))) if !json => format!("!{tag} {}", text(name)),
        (Value::String(content), _) => key(content, json),
        (Value::List(items), _) => {
            format!("[{}]", items.iter().map(|item| inline(item, json)).collect::<Vec<_>>().join(", "))
        }
        (Value::Map(map), _) => {
            let entries = map.iter().map(|(name, value)| format!("{}: {}", key(name, json), inline(value, json)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        (scalar, _) => scalar.masked().to_string(),
    }
}

/// `value` as indented JSON, with `unit` for each level.
pub fn json_lines(value: &Value, unit: &str) -> Vec<String> {
    let indent = |line: &str| {
        let content = line.trim_start_matches(' ');
        unit.repeat((line.len() - content.len()) / 2) + content
    };
    format!("{:#}", value.masked()).lines().map(indent).collect()
}

/// `value` as block YAML, with `unit` for each level.
pub fn block_lines(value: &Value, unit: &str) -> Vec<String> {
    let mut lines = Vec::new();
    match value {
        Value::Map(map) if is_nested(value) => {
            for (name, value) in map {
                let mut below = block_lines(value, unit).into_iter();
                let beside = if is_nested(value) { None } else { below.next() };
                lines.push(format!("{}:{}", text(name), beside.map(|line| format!(" {line}")).unwrap_or_default()));
                let indent = if is_nested(value) { unit } else { "" };
                lines.extend(below.map(|line| indented(indent, &line)));
            }
        }
        Value::List(items) if is_nested(value) => {
            for item in items {
                let each = block_lines(item, unit).into_iter().enumerate();
                lines.extend(each.map(|(index, line)| indented(if index == 0 { "- " } else { "  " }, &line)));
            }
        }
        _ => lines = value.as_str().and_then(literal_block).unwrap_or_else(|| vec![inline(value, false)]),
    }
    lines
}

/// `value` as a whole YAML file.
pub fn yaml_text(value: &Value) -> String {
    block_lines(value, "  ").join("\n") + "\n"
}

pub fn indented(indent: &str, line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("{indent}{line}") }
}

/// Text of several lines under `|`, unless it needs an indicator that depends on what surrounds it.
fn literal_block(text: &str) -> Option<Vec<String>> {
    let is_plain_multiline = text.trim_end().contains('\n') && !text.contains(['\u{85}', '\u{2028}', '\u{2029}']);
    if !is_plain_multiline {
        return None;
    }
    let yaml = serde_yaml::to_string(text).ok()?;
    matches!(yaml.lines().next(), Some("|" | "|-")).then(|| yaml.lines().map(String::from).collect())
}
