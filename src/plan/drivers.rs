//! Values that one resource of a stack keeps changing in another, as a scalable target does a service's count.

use std::collections::HashSet;

use super::identity::fill;
use crate::path::Path;
use crate::record::Record;
use crate::schema::behaviour::Drives;
use crate::schema::{Schema, condition};
use crate::value::Value;

/// For each fact, the names of the resources that it is true of.
#[derive(Default)]
pub(super) struct Drivers(Vec<(&'static Drives, HashSet<String>)>);

/// The facts that apply to this record, each with the name of the resource that it drives.
fn driven_by(schema: &Schema, record: &Record) -> Vec<(&'static Drives, String)> {
    let facts = &schema.behaviour.drives;
    if facts.is_empty() {
        return Vec::new();
    }
    let model = record.baseline.as_ref().map_or_else(|| record.applied.clone(), |read| read.overlaid(&record.applied));
    let applying = facts.iter().filter(|fact| condition::hold(&fact.when, &Path::root(), &model, &model));
    applying.filter_map(|fact| Some((&**fact, without_arn(&model.get(&fact.target)?.text()?)))).collect()
}

/// One `${…}` of a form, from the objects around `path`, the nearest first.
fn part(placeholder: &str, model: &Value, path: &Path) -> Option<String> {
    let (names, default) = placeholder.split_once('=').map_or((placeholder, None), |(names, it)| (names, Some(it)));
    let around = || (0..path.steps().len()).rev().filter_map(|depth| model.get(&path.prefix(depth)));
    let text = names.split('|').find_map(|name| around().find_map(|object| object.child(name)?.text()));
    text.as_deref().or(default).map(without_arn)
}

/// The last part of an ARN, and any other text whole.
fn without_arn(text: &str) -> String {
    let last = text.strip_prefix("arn:").and_then(|arn| arn.rsplit(['/', ':']).next());
    last.unwrap_or(text).to_owned()
}

/// Only a bound that the update moves counts: the service itself keeps the value within the others.
fn is_in_bounds(fact: &Drives, value: &Value, live: &Value, desired: &Value) -> bool {
    let number = |value: &Value| value.text()?.parse::<f64>().ok();
    let moved = |path| desired.get(path).and_then(number).filter(|new| live.get(path).and_then(number) != Some(*new));
    let (Some([lower, upper]), Some(value)) = (&fact.between, number(value)) else { return true };
    moved(lower).is_none_or(|bound| bound <= value) && moved(upper).is_none_or(|bound| value <= bound)
}

impl Drivers {
    pub fn add(&mut self, schema: &Schema, record: &Record) {
        for (fact, target) in driven_by(schema, record) {
            match self.0.iter_mut().find(|(known, _)| std::ptr::eq(*known, fact)) {
                Some((_, targets)) => drop(targets.insert(target)),
                None => self.0.push((fact, HashSet::from([target]))),
            }
        }
    }

    /// The driven paths in a read of a resource. One whose value the bounds in `desired` shut out is the spec's again.
    pub fn paths(&self, type_name: &str, live: &Value, desired: &Value) -> Vec<Path> {
        let mut driven = Vec::new();
        for (fact, targets) in self.0.iter().filter(|(fact, _)| fact.type_name == type_name) {
            let present = fact.paths.iter().flat_map(|pattern| live.select(pattern));
            let present = present.filter(|(_, value)| is_in_bounds(fact, value, live, desired)).map(|(path, _)| path);
            let is_target =
                |path: &Path| fill(&fact.form, |name| part(name, live, path)).is_some_and(|it| targets.contains(&it));
            driven.extend(present.filter(is_target));
        }
        driven
    }
}
