//! Values and changes as text. No secret can come out of here.

use similar::{ChangeTag, TextDiff};

use super::table::{Text, Tone};
use crate::diff::Change;
use crate::value::{Json, Unknown, Until, Value};

const CONTEXT_LINES: usize = 2;
/// Up to this length an object or a list stays on one line.
const SHORT: usize = 48;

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

/// On one line, unless it is text that has several.
pub fn inline(value: Option<&Value>) -> String {
    match value {
        None => "(none)".to_owned(),
        Some(Value::String(text)) if !text.is_empty() && text.trim() == text => text.clone(),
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

fn line_diff(before: &str, after: &str) -> Vec<Text> {
    let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(before, after);
    let mut lines = Vec::new();
    for (index, hunk) in diff.grouped_ops(CONTEXT_LINES).iter().enumerate() {
        lines.extend((index > 0).then(|| Text("  …".to_owned(), Tone::Faint)));
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let (sign, tone) = match change.tag() {
                ChangeTag::Delete => ('-', Tone::Removed),
                ChangeTag::Insert => ('+', Tone::Added),
                ChangeTag::Equal => (' ', Tone::Faint),
            };
            lines.push(Text(format!("{sign} {}", change.value().trim_end_matches('\n')), tone));
        }
    }
    lines
}

/// A value on its own, as a create shows it.
pub fn lines(value: &Value) -> Vec<Text> {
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
    let blocks = [before, after].map(|side| side.and_then(|value| block(value, true)));
    if blocks.iter().any(Option::is_some) {
        let text = |block: &Option<String>, side: Option<&Value>| {
            block.clone().or_else(|| side.map(|_| inline(side) + "\n")).unwrap_or_default()
        };
        let lines = line_diff(&text(&blocks[0], before), &text(&blocks[1], after));
        if !lines.is_empty() {
            return lines;
        }
        if change.is_sensitive() {
            return vec![Text("a secret within it changed".to_owned(), Tone::Changed)];
        }
    }
    vec![match (before, after) {
        (None, _) => Text(format!("+ {}", inline(after)), Tone::Added),
        (_, None) => Text(format!("- {}", inline(before)), Tone::Removed),
        _ => format!("{} → {}", inline(before), inline(after)).into(),
    }]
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
}
