//! Restores the text that CloudFormation reports as `?`, which is every character beyond ASCII.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;

use super::expression::{is_sub_text, map_segments};
use super::live_values::LiveValues;
use super::tree::Member;
use crate::path::Path;
use crate::spec::{Change, Problem};
use crate::value::Value;

/// With fewer characters of its own, a text could be part of any longer one by chance.
const MIN_CONTEXT: usize = 3;

/// A text that a read gave, which may be what a template's was.
struct Witness {
    real: String,
    reported: String,
}

fn witnesses(model: &Value) -> Vec<Witness> {
    let decoded = |text: &str| String::from_utf8(base64::engine::general_purpose::STANDARD.decode(text).ok()?).ok();
    let texts = model.leaves().into_iter().filter_map(|(_, leaf)| leaf.as_str());
    let texts = texts.flat_map(|text| decoded(text).into_iter().chain([text.to_owned()]));
    let all = texts.map(|real| Witness { reported: real.replace(|c: char| !c.is_ascii(), "?"), real });
    all.filter(|witness| witness.reported.contains('?')).collect()
}

/// The one spelling that the witnesses have for `text`. A whole text outranks a part of one.
fn spelling(text: &str, witnesses: &[Witness], min_context: usize) -> Option<String> {
    let mut found: BTreeSet<_> = witnesses.iter().filter(|it| it.reported == text).map(|it| it.real.clone()).collect();
    if found.is_empty() && text.chars().filter(char::is_ascii_alphanumeric).count() >= min_context {
        for Witness { real, reported } in witnesses {
            // `reported` is ASCII, so its offsets count characters.
            found.extend(
                reported.match_indices(text).map(|(at, _)| real.chars().skip(at).take(text.len()).collect::<String>()),
            );
        }
    }
    if found.len() == 1 { found.pop_first() } else { None }
}

fn restore_values(values: &mut BTreeMap<String, String>, everywhere: &[Witness], doubt: &mut dyn FnMut(&str)) {
    for (name, value) in std::mem::take(values) {
        let mut restored = |text: &String| {
            let spelt = if text.contains('?') { spelling(text, everywhere, MIN_CONTEXT) } else { Some(text.clone()) };
            spelt.unwrap_or_else(|| {
                doubt(&name);
                text.clone()
            })
        };
        values.insert(restored(&name), restored(&value));
    }
}

/// Returns the places that still have a `?` which no read confirms, and on which a resource may depend.
pub fn restore(members: &mut [Member], live: &LiveValues) -> Result<Vec<String>, Problem> {
    let (everywhere, mut doubts) = (live.0.values().flat_map(witnesses).collect::<Vec<_>>(), Vec::new());
    for member in members {
        let mut changes = Vec::new();
        for (at, leaf) in member.template.value.leaves() {
            let Some(text) = leaf.as_str().filter(|text| text.contains('?') && at.last() != Some("AllowedPattern"))
            else {
                continue;
            };
            let (mut here, mut own, mut subject) = (Vec::new(), None, None);
            if let [section, name, part, rest @ ..] = at.steps()
                && (section.as_str(), part.as_str()) == ("Resources", "Properties")
            {
                let (resource, path) = (member.address.child(name.as_str()), rest.iter().cloned().collect::<Path>());
                let written = member.template.value.get(&at.prefix(3));
                here.extend(
                    written.and_then(|it| live.counterpart(&resource, it, &path)).into_iter().flat_map(witnesses),
                );
                own = live.0.get(&resource).map(witnesses);
                subject = member.physical_id(name.as_str()).map(|_| format!("{resource} {path}"));
            } else if at.steps().first().is_some_and(|section| section.as_str() == "Mappings") {
                subject = Some(format!("{at} in {}", member.file()));
            }
            let mut restored = |part: &str| {
                if !part.contains('?') {
                    return part.to_owned();
                }
                let spelt = spelling(part, &here, 0)
                    .or_else(|| spelling(part, own.as_ref().unwrap_or(&everywhere), MIN_CONTEXT));
                spelt.unwrap_or_else(|| {
                    doubts.extend(subject.take());
                    part.to_owned()
                })
            };
            let new = if is_sub_text(&at) { map_segments(text, restored, |_| None) } else { restored(text) };
            if new != text {
                changes.push((at, Change::Set(new.into())));
            }
        }
        member.template = member.template.changed(&changes)?;
        let given: Vec<_> = member.stack.parameters.keys().filter(|name| member.is_no_echo(name)).cloned().collect();
        let stack = &mut member.stack;
        let given: Vec<_> = stack.parameters.extract_if(.., |name, _| given.contains(name)).collect();
        restore_values(&mut stack.outputs, &everywhere, &mut |_| {});
        let mut of_root = Vec::new();
        restore_values(&mut stack.parameters, &everywhere, &mut |name| of_root.push(format!("the parameter {name}")));
        restore_values(&mut stack.tags, &everywhere, &mut |name| of_root.push(format!("the tag {name}")));
        stack.parameters.extend(given);
        if member.parent.is_none() {
            doubts.extend(of_root);
        }
    }
    Ok(doubts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_restored_only_where_the_reads_agree() {
        let all = witnesses(&Value::yaml("[Café, Le Cafè noir, 本番, 東京, 'Why?', Größe 1]"));
        let of = |text| spelling(text, &all, MIN_CONTEXT);
        assert_eq!(["Caf?", "Why?", "Gr??e "].map(|text| of(text).unwrap()), ["Café", "Why?", "Größe "]);
        assert_eq!([of("??"), of("?"), of("Other?")], [None, None, None]);
    }
}
