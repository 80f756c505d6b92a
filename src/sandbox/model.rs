//! Reading and changing plain JSON models by path.

use serde_json::{Map, Value as Json};

use crate::path::{Path, PathStep, Pattern};

/// A string without its quotes, and anything else as JSON.
pub fn text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The elements of a list. Anything else has none.
pub fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn strings(value: &Json) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Json::as_str)
}

pub fn fields(value: &Json) -> impl Iterator<Item = (&String, &Json)> {
    value.as_object().into_iter().flatten()
}

/// An object of those of `value`'s fields that are named.
pub fn pick(value: &Json, names: &[&str]) -> Json {
    Json::Object(names.iter().filter_map(|name| Some(((*name).to_owned(), value.get(name)?.clone()))).collect())
}

fn child<'a>(value: &'a Json, step: &PathStep) -> Option<&'a Json> {
    if value.is_array() { value.get(step.index()?) } else { value.get(step.as_str()) }
}

fn child_mut<'a>(value: &'a mut Json, step: &PathStep) -> Option<&'a mut Json> {
    if value.is_array() { value.get_mut(step.index()?) } else { value.get_mut(step.as_str()) }
}

pub fn get<'a>(model: &'a Json, path: &Path) -> Option<&'a Json> {
    path.steps().iter().try_fold(model, |value, step| child(value, step))
}

/// Every value that the pattern matches.
pub fn find<'a>(model: &'a Json, pattern: &Pattern) -> Vec<(Path, &'a Json)> {
    let mut found = vec![(Path::root(), model)];
    for step in pattern.steps() {
        let mut next = Vec::new();
        for (path, value) in found {
            if let Some(step) = step.exact() {
                next.extend(child(value, step).map(|field| (path.child(step), field)));
            } else {
                next.extend(items(value).iter().enumerate().map(|(index, item)| (path.child(index), item)));
                next.extend(fields(value).map(|(key, field)| (path.child(key), field)));
            }
        }
        found = next;
    }
    found
}

pub fn values<'a>(model: &'a Json, pattern: &Pattern) -> Vec<&'a Json> {
    find(model, pattern).into_iter().map(|(_, value)| value).collect()
}

/// A property that may be given as an object or as the JSON text of one.
pub fn document(value: &Json) -> Json {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

/// Makes missing parents. Returns whether the path could be reached.
pub fn set(model: &mut Json, path: &Path, value: Json) -> bool {
    let place = path.steps().iter().try_fold(model, |parent, step| match parent {
        Json::Object(fields) => Some(fields.entry(step.as_str()).or_insert_with(|| Map::new().into())),
        other => child_mut(other, step),
    });
    place.map(|place| *place = value).is_some()
}

pub fn remove(model: &mut Json, path: &Path) -> Option<Json> {
    let (last, steps) = path.steps().split_last()?;
    match steps.iter().try_fold(model, |value, step| child_mut(value, step))? {
        Json::Object(fields) => fields.shift_remove(last.as_str()),
        Json::Array(items) => last.index().filter(|index| *index < items.len()).map(|index| items.remove(index)),
        _ => None,
    }
}

pub fn remove_all(model: &mut Json, pattern: &Pattern) {
    let paths: Vec<Path> = find(model, pattern).into_iter().map(|(path, _)| path).collect();
    for path in paths.iter().rev() {
        remove(model, path);
    }
}

/// Whether the object or list that would hold `path` is there.
pub fn has_parent(model: &Json, path: &Path) -> bool {
    path.parent().is_some_and(|parent| get(model, &parent).is_some())
}

/// Text that is the same for equal values, whatever the order of their keys.
pub fn canonical(value: &Json) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    sorted.to_string()
}
