//! One version of a list, in which an element is found without a search through all of them.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;

use super::scalar::loose_text;
use crate::schema::ListKind;
use crate::value::Value;

type Places<Key> = HashMap<Key, Vec<usize>>;

/// Each index is built on first use, so a list whose elements have stayed in their places pays for none.
pub(super) struct Elements<'v> {
    list: &'v [Value],
    by_digest: OnceCell<Places<u64>>,
    by_key: OnceCell<Places<String>>,
    by_trait: OnceCell<(Places<u64>, Vec<HashSet<u64>>)>,
}

fn hash(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// Equal values have equal digests.
fn digest(value: &Value) -> u64 {
    match value {
        Value::Map(map) => map.iter().map(|(key, value)| hash((key, digest(value)))).fold(0, u64::wrapping_add),
        Value::List(items) => items.iter().fold(1, |sum, item| hash((sum, digest(item)))),
        Value::String(text) => hash(text),
        other => hash(other.text()),
    }
}

/// Each scalar with the keys above it, in a form that survives most of what a service does to it.
fn traits(value: &Value, above: u64, found: &mut HashSet<u64>) {
    match value {
        Value::Map(map) => map.iter().for_each(|(key, value)| traits(value, hash((above, key)), found)),
        Value::List(items) => items.iter().for_each(|item| traits(item, above, found)),
        scalar => found.extend(scalar.text().map(|text| hash((above, loose_text(&text))))),
    }
}

fn traits_of(value: &Value) -> HashSet<u64> {
    let mut found = HashSet::new();
    traits(value, 0, &mut found);
    found
}

fn places<Key: Hash + Eq>(keyed: impl Iterator<Item = (Key, usize)>) -> Places<Key> {
    let mut places = Places::new();
    keyed.for_each(|(key, index)| places.entry(key).or_default().push(index));
    places
}

impl<'v> Deref for Elements<'v> {
    type Target = &'v [Value];

    fn deref(&self) -> &&'v [Value] {
        &self.list
    }
}

impl<'v> Elements<'v> {
    /// Anything but a list has none.
    pub fn of(list: Option<&'v Value>) -> Self {
        Self::new(list.and_then(Value::as_list).unwrap_or_default())
    }

    pub fn new(list: &'v [Value]) -> Self {
        Self { list, by_digest: OnceCell::new(), by_key: OnceCell::new(), by_trait: OnceCell::new() }
    }

    /// The first place that is `free` and holds `value`, unless `near` is one.
    pub fn position(&self, value: &Value, near: usize, free: &dyn Fn(usize) -> bool) -> Option<usize> {
        let holds_it = |index: &usize| self.list.get(*index).is_some_and(|it| free(*index) && it == value);
        if holds_it(&near) {
            return Some(near);
        }
        let by_digest = self.by_digest.get_or_init(|| places(self.list.iter().map(digest).zip(0..)));
        by_digest.get(&digest(value))?.iter().copied().find(holds_it)
    }

    pub fn find(&self, value: &Value, near: usize) -> Option<&'v Value> {
        self.position(value, near, &|_| true).map(|index| &self.list[index])
    }

    /// The first element with this key, unless the one at `near` has it. `kind` is the same in every call.
    pub fn with_key(&self, kind: &ListKind, key: &str, near: usize) -> Option<&'v Value> {
        self.list.get(near).filter(|it| kind.key_of(it).as_deref() == Some(key)).or_else(|| {
            let keyed =
                || self.list.iter().zip(0..).filter_map(|(element, index)| Some((kind.key_of(element)?, index)));
            self.by_key.get_or_init(|| places(keyed())).get(key).map(|places| &self.list[places[0]])
        })
    }

    /// The places of the elements that have every trait of `value` which any element has. An equivalent one is likely,
    /// but not certain, to be among them.
    pub fn lookalikes(&self, value: &Value) -> impl Iterator<Item = usize> {
        let (by_trait, all) = self.by_trait.get_or_init(|| {
            let all: Vec<_> = self.list.iter().map(traits_of).collect();
            (places(all.iter().zip(0..).flat_map(|(own, index)| own.iter().map(move |it| (*it, index)))), all)
        });
        let mut shared = traits_of(value);
        shared.retain(|it| by_trait.contains_key(it));
        let rarest = shared.iter().filter_map(|it| by_trait.get(it)).min_by_key(|places| places.len());
        rarest.into_iter().flatten().copied().filter(move |index| shared.is_subset(&all[*index]))
    }

    /// Whether `fits` holds for an element, of which those like `value` are tried first.
    pub fn any_like(&self, value: &Value, fits: &dyn Fn(&Value) -> bool) -> bool {
        self.lookalikes(value).chain(0..self.list.len()).any(|index| fits(&self.list[index]))
    }
}
