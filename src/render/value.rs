//! Values and changes as text. No secret can come out of here.

use std::time::{Duration, Instant};

use base64::Engine;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, group_diff_ops};

use super::count;
use super::table::{Text, Tone};
use crate::diff::Change;
use crate::value::{Json, Unknown, Until, Value};

const CONTEXT_LINES: usize = 2;
/// Up to this length an object or a list stays on one line.
const SHORT: usize = 48;
/// Two texts that are longer than this stand one above the other, where they are easier to compare.
const LONG: usize = 80;
/// Of what two long lines share at either end, this much is shown.
const CONTEXT_CHARACTERS: usize = 80;

fn placeholder(value: &Value) -> &'static str {
    match value {
        Value::Unknown(Unknown { sensitive: true, until: Until::Updated | Until::Applied }) => {
            "(secret, known after apply)"
        }
        Value::Unknown(Unknown { sensitive: false, until: Until::Updated | Until::Applied }) => "(known after apply)",
        Value::Unknown(Unknown { sensitive: false, .. }) => "(not known here)",
        _ => "(secret)",
    }
}

fn shown(value: &Value) -> Json {
    value.to_json(&|leaf| placeholder(leaf).into())
}

/// Text is quoted if its ends would not show, or if it could pass for a placeholder or for a change.
fn needs_quotes(text: &str) -> bool {
    text.is_empty() || text.trim() != text || text.contains('→') || (text.starts_with('(') && text.ends_with(')'))
}

/// On one line, unless it is text that has several.
pub fn inline(value: Option<&Value>) -> String {
    match value {
        None => "(none)".to_owned(),
        Some(Value::String(text)) if !needs_quotes(text) => text.clone(),
        Some(leaf @ (Value::Secret(_) | Value::Unknown(_))) => placeholder(leaf).to_owned(),
        Some(Value::List(items)) => format!("[{}]", super::listed(items.iter().map(|item| inline(Some(item))))),
        Some(Value::Map(map)) => {
            format!("{{{}}}", super::listed(map.iter().map(|(key, item)| format!("{key}: {}", inline(Some(item))))))
        }
        Some(other) => shown(other).to_string(),
    }
}

/// A document or long text as lines, in a layout that does not depend on how it was written.
fn block(value: &Value, sorted: bool) -> Option<String> {
    let mut json = match value {
        Value::String(text) => match serde_json::from_str::<Json>(text) {
            Ok(json @ (Json::Object(_) | Json::Array(_))) if text.len() > SHORT => json,
            _ => return text.trim_end().contains('\n').then(|| format!("{}\n", text.trim_end_matches('\n'))),
        },
        Value::Map(_) | Value::List(_) if inline(Some(value)).len() > SHORT => shown(value),
        _ => return None,
    };
    if sorted {
        json.sort_all_objects();
    }
    serde_yaml::to_string(&json).ok()
}

/// The script that `Fn::Base64` has encoded, as in an instance's `UserData`.
fn decoded(value: &Value) -> Option<Value> {
    let encoded = value.as_str().filter(|text| text.len() > SHORT)?;
    let text = String::from_utf8(base64::engine::general_purpose::STANDARD.decode(encoded).ok()?).ok()?;
    let is_text = text.chars().all(|c| !c.is_control() || c.is_ascii_whitespace());
    (is_text && text.trim_end().contains('\n')).then_some(Value::String(text))
}

fn decoding_remark() -> Text {
    Text("(decoded from Base64)".to_owned(), Tone::Faint)
}

/// Each gap says how many lines it stands for, so that a change can be found in the text.
fn line_diff(before: &str, after: &str) -> Vec<Text> {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    // `TextDiff` would compile every algorithm for each of its kinds of token, which is a megabyte of code.
    let mut diff = Compact::new(Replace::new(Capture::new()), &old, &new);
    let deadline = Instant::now() + Duration::from_secs(1);
    let Ok(()) = myers::diff_deadline(&mut diff, &old, 0..old.len(), &new, 0..new.len(), Some(deadline));
    let groups = group_diff_ops(diff.into_inner().into_inner().into_ops(), CONTEXT_LINES);
    let gap = |lines: usize| (lines > 0).then(|| Text(format!("  … {}", count(lines, "line")), Tone::Faint));
    let (mut lines, mut next) = (Vec::new(), 0);
    for op in groups.iter().flatten() {
        lines.extend(gap(op.old_range().start.saturating_sub(next)));
        next = next.max(op.old_range().end);
        for change in op.iter_changes(&old, &new) {
            let (sign, tone) = match change.tag() {
                ChangeTag::Delete => ('-', Tone::Removed),
                ChangeTag::Insert => ('+', Tone::Added),
                ChangeTag::Equal => (' ', Tone::Faint),
            };
            let line = change.value().trim_end_matches('\n');
            let end = if tone != Tone::Faint && line.ends_with(' ') { "⏎" } else { "" };
            lines.push(Text(format!("{sign} {line}{end}"), tone));
        }
    }
    if !lines.is_empty() {
        lines.extend(gap(old.len().saturating_sub(next)));
    }
    lines
}

/// Two long lines, without most of what they share at either end. They are cut between words.
fn long_lines(before: &str, after: &str) -> Vec<Text> {
    let is_cut = |c: char| c.is_ascii_punctuation() || c == ' ';
    let head = before.floor_char_boundary(before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count());
    let tail = before[head..].bytes().rev().zip(after[head..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let start = before[..before.floor_char_boundary(head.saturating_sub(CONTEXT_CHARACTERS))].rfind(is_cut);
    let far = &before[before.ceil_char_boundary(before.len() - tail.saturating_sub(CONTEXT_CHARACTERS))..];
    let (start, dropped) = (start.map_or(0, |at| at + 1), far.find(is_cut).map_or(0, |at| far.len() - at));
    let dots = |length: usize| if length > 0 { "…" } else { "" };
    let line = |sign: char, text: &str, tone| {
        Text(format!("{sign} {}{}{}", dots(start), &text[start..text.len() - dropped], dots(dropped)), tone)
    };
    vec![line('-', before, Tone::Removed), line('+', after, Tone::Added)]
}

/// A value on its own, as a create shows it.
pub fn lines(value: &Value) -> Vec<Text> {
    if let Some(script) = decoded(value) {
        return lines(&script).into_iter().chain([decoding_remark()]).collect();
    }
    block(value, false).map_or_else(|| vec![inline(Some(value)).into()], |text| text.lines().map(Text::from).collect())
}

/// A change: `old → new`, or a line diff where either side has several lines.
pub fn change(change: &Change) -> Vec<Text> {
    let (before, after) = (change.before.as_ref(), change.after.as_ref());
    match (before, after) {
        (Some(Value::Unknown(_)), Some(after)) => return vec![format!("send again: {}", inline(Some(after))).into()],
        (Some(Value::Secret(_)), Some(Value::Secret(_))) => {
            return vec![Text("secret changed".to_owned(), Tone::Changed)];
        }
        _ => {}
    }
    // Beside a secret, the other side may be much the same text.
    let scripts = [before, after].map(|side| side.and_then(decoded));
    if !change.is_sensitive() && scripts.iter().any(Option::is_some) {
        let [old, new] = &scripts;
        let lines = difference(old.as_ref().or(before), new.as_ref().or(after));
        return lines.into_iter().chain([decoding_remark()]).collect();
    }
    difference(before, after)
}

fn difference(before: Option<&Value>, after: Option<&Value>) -> Vec<Text> {
    let blocks = [before, after].map(|side| side.and_then(|value| block(value, true)));
    if blocks.iter().any(Option::is_some) {
        let text = |block: &Option<String>, side: Option<&Value>| {
            block.clone().or_else(|| side.map(|_| inline(side) + "\n")).unwrap_or_default()
        };
        let lines = line_diff(&text(&blocks[0], before), &text(&blocks[1], after));
        if !lines.is_empty() {
            return lines;
        }
        if before.into_iter().chain(after).any(Value::is_sensitive) {
            return vec![Text("a secret within it changed".to_owned(), Tone::Changed)];
        }
        if before != after {
            return vec![Text("only its layout or its final line break changes".to_owned(), Tone::Changed)];
        }
    }
    match (before.map(|_| inline(before)), after.map(|_| inline(after))) {
        (None, _) => vec![Text(format!("+ {}", inline(after)), Tone::Added)],
        (Some(old), None) => vec![Text(format!("- {old}"), Tone::Removed)],
        (Some(old), Some(new)) if old.len().min(new.len()) > LONG => long_lines(&old, &new),
        (Some(old), Some(new)) => vec![format!("{old} → {new}").into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_shows_the_lines_that_changed_however_it_was_laid_out() {
        let before = Value::from(r#"{"Statement":[{"Resource":"*","Effect":"Allow","Action":["s3:GetObject"]}]}"#);
        let after = Value::yaml("{Statement: [{Action: [s3:GetObject, s3:PutObject], Effect: Allow, Resource: '*'}]}");
        let lines = change(&Change { before: Some(before), after: Some(after), ..Change::default() });
        let changed: Vec<_> = lines.iter().filter(|line| line.1 != Tone::Faint).map(|line| line.0.as_str()).collect();
        assert_eq!(changed, ["+   - s3:PutObject"]);
    }

    fn shown(before: &str, after: &str) -> Vec<String> {
        let change = Change { before: Some(before.into()), after: Some(after.into()), ..Change::default() };
        super::change(&change).into_iter().map(|line| line.0).collect()
    }

    #[test]
    fn an_encoded_script_shows_the_line_that_changed_and_where_it_is() {
        let script: String = (1..=9).map(|number| format!("step {number}\n")).collect();
        let [before, after] = [script.clone(), script.replace("step 5", "step 5 ")]
            .map(|text| base64::engine::general_purpose::STANDARD.encode(text));
        let expected = "  … 2 lines|  step 3|  step 4|- step 5|+ step 5 ⏎|  step 6|  step 7|  … 2 lines";
        assert_eq!(shown(&before, &after).join("|"), format!("{expected}|(decoded from Base64)"));
        assert_eq!(shown(&script, script.trim_end()), ["only its layout or its final line break changes"]);
    }

    #[test]
    fn one_long_line_shows_the_stretch_that_changed() {
        let line = |middle: &str| format!("{0}{middle} {0}", "wörd ".repeat(200));
        for (old, new) in [("é", "è"), ("wörd", "wörd wörd"), ("ä", "Ĥ")] {
            let lines = shown(&line(old), &line(new));
            assert!(lines.len() == 2 && lines.iter().all(|it| it.len() < 250 && it.contains("…wörd")), "{lines:?}");
            assert!(lines[1].contains(new) && lines[0][1..] != lines[1][1..], "{lines:?}");
        }
    }

    #[test]
    fn text_cannot_pass_for_a_placeholder_or_a_change() {
        assert_eq!(shown("(secret)", "a → b"), [r#""(secret)" → "a → b""#]);
    }
}
