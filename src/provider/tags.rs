//! The change to a resource's tags, for APIs that set and remove them in calls of their own.

use std::collections::BTreeMap;

use super::Update;
use crate::value::Json;

pub struct TagChanges {
    pub set: BTreeMap<String, String>,
    pub remove: Vec<String>,
}

impl TagChanges {
    pub fn of(update: Update<'_>) -> Self {
        let (live, mut set) = (tags(update.live), tags(update.model));
        let remove = live.keys().filter(|key| !set.contains_key(*key)).cloned().collect();
        set.retain(|key, value| live.get(key) != Some(value));
        Self { set, remove }
    }
}

/// A model's tags, whether a list of pairs or a map, without those that belong to AWS.
fn tags(model: &Json) -> BTreeMap<String, String> {
    let pairs = model["Tags"].as_array().into_iter().flatten();
    let pairs = pairs.filter_map(|tag| Some((tag["Key"].as_str()?, &tag["Value"])));
    let map = model["Tags"].as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    let ours = pairs.chain(map).filter(|(key, _)| !crate::schema::quirks::general().system_tags.is_match(key));
    ours.map(|(key, value)| (key.to_owned(), value.as_str().unwrap_or_default().to_owned())).collect()
}
