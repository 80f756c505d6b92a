//! Undeclared values that a read supplies and an update must not carry: the known ones, and those that a refusal names.

use std::sync::LazyLock;

use regex::Regex;

use crate::path::{Path, PathStep, Pattern, Patterns};
use crate::schema::{ListKind, Schema, behaviour, condition};
use crate::value::Value;

/// Whether the spec has the value that `model` has at `path`. The elements of a list may stand in another order.
fn is_declared(desired: &Value, model: &Value, steps: &[PathStep]) -> bool {
    let Some((step, rest)) = steps.split_first() else { return true };
    let Some(inner) = model.at_step(step) else { return false };
    let (Value::List(wanted), Value::List(items)) = (desired, model) else {
        return matches!(desired, Value::Unknown(_))
            || desired.at_step(step).is_some_and(|wanted| is_declared(wanted, inner, rest));
    };
    let kind = ListKind::infer(&[wanted, items]);
    let may_be_it = |it: &&Value| !kind.is_keyed() || kind.key_of(it) == kind.key_of(inner);
    wanted.iter().filter(may_be_it).any(|wanted| is_declared(wanted, inner, rest))
}

fn is_removable(schema: &Schema, desired: &Value, model: &Value, path: &Path) -> bool {
    let holds = |pattern: &Pattern| pattern.covers(path) || model.select(pattern).iter().any(|(at, _)| path.covers(at));
    !is_declared(desired, model, path.steps()) && !schema.create_only.iter().chain(schema.read_only.iter()).any(holds)
}

/// What to leave out of `model`, by the type's facts and by `asked`. In document order, and none below another.
pub fn omissions(schema: &Schema, desired: &Value, model: &Value, asked: &Patterns) -> Vec<Path> {
    let places = |pattern: &Pattern| model.select(pattern).into_iter().map(|(path, _)| path);
    let mut found: Vec<_> = asked.iter().flat_map(places).collect();
    for fact in &schema.behaviour.omit {
        let present = fact.paths.iter().flat_map(places);
        found.extend(present.filter(|path| condition::hold(&fact.when, path, model, desired)));
    }
    for fact in &schema.behaviour.either {
        for (rank, pattern) in fact.paths.iter().enumerate() {
            let is_outranked = |path: &Path| {
                let mut others = fact.paths.iter().enumerate().filter(|(other, _)| *other != rank);
                others.any(|(other, pattern)| {
                    places(&pattern.bound_to(path)).any(|at| other < rank || is_declared(desired, model, at.steps()))
                })
            };
            found.extend(places(pattern).filter(is_outranked));
        }
    }
    found.retain(|path| is_removable(schema, desired, model, path));
    found.sort_by_cached_key(Path::document_order);
    found.dedup_by(|inner, outer| outer.covers(inner));
    found
}

/// The paths at which `model` has a value that the spec does not declare, and whose parent it does.
pub fn undeclared(schema: &Schema, desired: &Value, model: &Value) -> Vec<Path> {
    let mut found = Vec::new();
    let mut open = vec![(Path::root(), model)];
    while let Some((parent, value)) = open.pop() {
        for (step, child) in value.children() {
            let path = parent.join(step);
            if is_declared(desired, model, path.steps()) {
                open.push((path, child));
            } else if value.as_map().is_some() && !schema.read_only.covers(&path) {
                found.push(path);
            }
        }
    }
    found.sort_by_cached_key(Path::document_order);
    found
}

/// The undeclared values of `model` that a service's message names, however it spells them.
pub fn named_in(message: &str, schema: &Schema, desired: &Value, model: &Value) -> Vec<Path> {
    // The SDKs append this trailer to every message, and the `Status` or `Code` in it names no property.
    static TRAILER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\((Service|Status Code|HandlerErrorCode|SDK Attempt Count):[^)]*\)").unwrap());
    let message = TRAILER.replace_all(message, "").to_lowercase();
    let words: Vec<_> = message.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let prefixes = |(leaf, _): (Path, _)| (1..=leaf.steps().len()).map(move |length| leaf.prefix(length));
    let mut properties: Vec<_> = model.leaves().into_iter().flat_map(prefixes).collect();
    properties.retain(|path| path.last() == Some(path.property()) && schema.declares(path));
    properties.sort_by_cached_key(Path::document_order);
    properties.dedup();
    let mentions: Vec<_> = properties.iter().map(|path| mentions(&words, &path.property().to_lowercase())).collect();
    // "Allocated storage" does not name `Storage` as well.
    let is_within_another = |(start, end): &(usize, usize)| {
        mentions.iter().flatten().any(|(from, to)| from <= start && end <= to && to - from > end - start)
    };
    let named = properties.iter().zip(&mentions).filter(|(_, spans)| !spans.iter().all(is_within_another));
    let mut named: Vec<_> =
        named.map(|(path, _)| path.clone()).filter(|path| is_removable(schema, desired, model, path)).collect();
    // Where a message names both a value and its parent, only the value is omitted.
    let all = named.clone();
    named.retain(|path| !all.iter().any(|inner| inner != path && path.covers(inner)));
    named
}

/// The runs of `words` that spell `name`, in the singular or the plural.
fn mentions(words: &[&str], name: &str) -> Vec<(usize, usize)> {
    let stem = name.strip_suffix('s').unwrap_or(name);
    let run_from = |start: usize| {
        let mut spelt = String::new();
        for (end, word) in words.iter().enumerate().skip(start) {
            spelt.push_str(word);
            if spelt.strip_suffix('s').unwrap_or(&spelt) == stem {
                return Some((start, end + 1));
            }
            if !name.starts_with(&spelt) {
                break;
            }
        }
        None
    };
    (0..words.len()).filter_map(run_from).collect()
}

/// Whether the value at `path` is, holds or belongs to a protection, an encryption or a backup setting.
pub fn is_safeguard(model: &Value, path: &Path) -> bool {
    let inner = model.get(path).map(Value::leaves).unwrap_or_default();
    let mut names = path.steps().iter().chain(inner.iter().flat_map(|(leaf, _)| leaf.steps()));
    names.any(|name| behaviour::is_never_omitted(name.as_str()))
}
