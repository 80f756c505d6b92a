//! Property values: JSON, plus what is not known yet and what must not be shown.

mod domain;
mod partition;
mod printable;
mod s3;
mod secret;
mod spellings;
mod stored;
mod witness;

use std::fmt;
use std::hash::BuildHasherDefault;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
pub use serde_json::{Number, Value as Json};

pub use self::domain::canonical_domain;
pub use self::partition::Partition;
pub use self::printable::{is_hostile, printable};
pub use self::s3::{AssetLocation, S3Object, bucket_and_prefix, is_safe_component};
pub use self::secret::{Fingerprint, Salt, Secret, Vault};
pub use self::witness::{Sightings, Witness};
use crate::path::{Path, PathStep, Pattern, PatternStep};

/// This hasher has its random keys for the whole process, so it makes each value two words smaller than the standard one.
pub type Map = IndexMap<String, Value, BuildHasherDefault<ahash::AHasher>>;

/// Equality ignores the order of keys. Neither `Debug` nor `Serialize` can reveal a secret.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Json")]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    List(Vec<Value>),
    Map(Map),
    Unknown(Unknown),
    Secret(Secret),
}

impl Clone for Value {
    fn clone(&self) -> Self {
        match self {
            Self::Null => Self::Null,
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Number(number) => Self::Number(number.clone()),
            Self::String(text) => Self::String(text.clone()),
            Self::List(items) => Self::List(items.clone()),
            // A map's own clone leaves room for up to twice its entries, and most of a run's memory is such copies.
            Self::Map(map) => Self::Map(map.iter().map(|(key, value)| (key.clone(), value.clone())).collect()),
            Self::Unknown(unknown) => Self::Unknown(*unknown),
            Self::Secret(secret) => Self::Secret(secret.clone()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub until: Until,
    pub sensitive: bool,
}

/// When an unknown value becomes known. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Until {
    /// The value exists, but this run has not fetched it. That is no evidence of a change.
    Fetched,
    /// A planned update may or may not change the value.
    Updated,
    /// A planned operation produces the value.
    Applied,
    /// It is a literal secret, which was redacted from the spec that a run's record keeps.
    Never,
}

impl Unknown {
    pub const UNFETCHED: Self = Self { until: Until::Fetched, sensitive: false };
    pub const AFTER_UPDATE: Self = Self { until: Until::Updated, sensitive: false };
    pub const AFTER_APPLY: Self = Self { until: Until::Applied, sensitive: false };
    pub const REDACTED: Self = Self { until: Until::Never, sensitive: true };

    /// The unknown that results from computing with both: known as late as either, and sensitive if either is.
    pub fn and(self, other: Self) -> Self {
        Self { until: self.until.max(other.until), sensitive: self.sensitive || other.sensitive }
    }
}

/// The name by which a provider knows a resource. The parts of a composite one are joined by `|`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Identifier(pub String);

impl Identifier {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The AWS account and region that a stack lives in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub id: String,
    pub region: String,
    pub partition: String,
}

impl Account {
    /// The one that all of them are, if so.
    pub fn shared_by<'a>(mut all: impl Iterator<Item = &'a Self>) -> Option<&'a Self> {
        let first = all.next()?;
        all.all(|other| other == first).then_some(first)
    }
}

impl Account {
    /// What `AWS::URLSuffix` gives.
    pub fn url_suffix(&self) -> &'static str {
        Partition::find(&self.partition, &self.region).domain
    }
}

/// A value that cannot be sent: it is unknown, or a secret of which only the fingerprint is at hand.
#[derive(Debug, thiserror::Error)]
#[error("the value of {0} is not known")]
pub struct Unresolved(pub Path);

impl Value {
    pub fn empty_map() -> Self {
        Self::Map(Map::default())
    }

    /// Converts JSON from a user or a service. Unlike `From<Json>`, it reads no stored marker.
    pub fn plain(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => Self::Number(number),
            Json::String(text) => Self::String(text),
            Json::Array(items) => Self::List(items.into_iter().map(Self::plain).collect()),
            Json::Object(map) => Self::Map(map.into_iter().map(|(k, v)| (k, Self::plain(v))).collect()),
        }
    }

    /// JSON with the secrets in the clear. It is for a request's body, and for checks that print no value.
    pub fn expose(&self) -> Result<Json, Unresolved> {
        let is_missing = |leaf: &Self| match leaf {
            Self::Secret(secret) => secret.expose().is_none(),
            other => matches!(other, Self::Unknown(_)),
        };
        if self.any(&is_missing) {
            let missing = self.leaves().into_iter().find(|(_, leaf)| is_missing(leaf));
            return Err(Unresolved(missing.map(|(path, _)| path).unwrap_or_default()));
        }
        Ok(self.to_json(&|leaf| match leaf {
            Self::Secret(secret) => secret.expose_json(),
            _ => Json::Null,
        }))
    }

    /// JSON with null in the place of each secret and unknown value.
    pub fn masked(&self) -> Json {
        self.to_json(&|_| Json::Null)
    }

    /// JSON with `stand_in` deciding what takes the place of each secret and unknown value.
    pub fn to_json(&self, stand_in: &impl Fn(&Self) -> Json) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => Json::Number(number.clone()),
            Self::String(text) => Json::String(text.clone()),
            Self::List(items) => items.iter().map(|item| item.to_json(stand_in)).collect(),
            Self::Map(map) => map.iter().map(|(k, v)| (k.clone(), v.to_json(stand_in))).collect(),
            Self::Unknown(_) | Self::Secret(_) => stand_in(self),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// A string, number or boolean as text.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Bool(flag) => Some(flag.to_string()),
            Self::Number(number) => Some(number.to_string()),
            Self::String(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// Null, `""`, `[]` or `{}`.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(map) => map.is_empty(),
            _ => false,
        }
    }

    /// The value of a map's key. Null counts as absent.
    pub fn child(&self, key: &str) -> Option<&Self> {
        self.as_map()?.get(key).filter(|value| !matches!(value, Self::Null))
    }

    /// The list element or map value that `step` selects. Null counts as absent.
    pub fn at_step(&self, step: &PathStep) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(step.index()?).filter(|item| !matches!(item, Self::Null)),
            _ => self.child(step.as_str()),
        }
    }

    pub fn get(&self, path: &Path) -> Option<&Self> {
        path.steps().iter().try_fold(self, |value, step| value.at_step(step))
    }

    pub fn get_mut(&mut self, path: &Path) -> Option<&mut Self> {
        path.steps().iter().try_fold(self, |value, step| match value {
            Self::Map(map) => map.get_mut(step.as_str()),
            Self::List(items) => items.get_mut(step.index()?),
            _ => None,
        })
    }

    /// Stores `new` at `path`, making maps on the way. An index past the end appends.
    pub fn set(&mut self, path: &Path, new: Self) {
        let mut place = self;
        for step in path.steps() {
            let index = if matches!(place, Self::List(_)) { step.index() } else { None };
            if index.is_none() && !matches!(place, Self::Map(_)) {
                *place = Self::empty_map();
            }
            place = match (place, index) {
                (Self::List(items), Some(index)) => {
                    let index = index.min(items.len());
                    if index == items.len() {
                        items.push(Self::Null);
                    }
                    &mut items[index]
                }
                (Self::Map(map), _) => map.entry(step.as_str().to_owned()).or_default(),
                (other, _) => other,
            };
        }
        *place = new;
    }

    pub fn remove(&mut self, path: &Path) -> Option<Self> {
        let step = path.steps().last()?;
        match self.get_mut(&path.parent()?)? {
            Self::Map(map) => map.shift_remove(step.as_str()),
            Self::List(items) => step.index().filter(|i| *i < items.len()).map(|i| items.remove(i)),
            _ => None,
        }
    }

    /// Stores `new` at `path`, or removes the value there if `new` is `None`.
    pub fn put(&mut self, path: &Path, new: Option<Self>) {
        match new {
            Some(new) => self.set(path, new),
            None => drop(self.remove(path)),
        }
    }

    /// This value with `top` laid over it. Maps merge; anything else is replaced.
    pub fn overlaid(&self, top: &Self) -> Self {
        let (Self::Map(under), Self::Map(over)) = (self, top) else { return top.clone() };
        let mut merged = under.clone();
        for (key, value) in over {
            merged.insert(key.clone(), under.get(key).map_or_else(|| value.clone(), |old| old.overlaid(value)));
        }
        Self::Map(merged)
    }

    /// The direct children of a map or list, each with its step.
    pub fn children(&self) -> Vec<(PathStep, &Self)> {
        match self {
            Self::Map(map) => map.iter().map(|(key, value)| (key.as_str().into(), value)).collect(),
            Self::List(items) => items.iter().enumerate().map(|(i, item)| (i.into(), item)).collect(),
            _ => Vec::new(),
        }
    }

    /// Every value that `pattern` matches, in document order.
    pub fn select(&self, pattern: &Pattern) -> Vec<(Path, &Self)> {
        let mut found = vec![(Path::root(), self)];
        for step in pattern.steps() {
            let mut next = Vec::new();
            for (path, value) in found {
                match step {
                    PatternStep::Wildcard => {
                        next.extend(value.children().into_iter().map(|(step, child)| (path.join(step), child)));
                    }
                    PatternStep::Exact(step) => {
                        next.extend(value.at_step(step).map(|child| (path.join(step.clone()), child)));
                    }
                }
            }
            found = next;
        }
        found
    }

    /// Every value that has no children, empty maps and lists included.
    pub fn leaves(&self) -> Vec<(Path, &Self)> {
        let mut leaves = Vec::new();
        let mut open = vec![(Path::root(), self)];
        while let Some((path, value)) = open.pop() {
            let children = value.children();
            open.extend(children.iter().rev().map(|(step, child)| (path.join(step.clone()), *child)));
            if children.is_empty() {
                leaves.push((path, value));
            }
        }
        leaves
    }

    /// Calls `visit` on every value that is neither a map nor a list.
    pub fn visit_scalars(&mut self, at: &Path, visit: &mut impl FnMut(&Path, &mut Self)) {
        match self {
            Self::Map(map) => map.iter_mut().for_each(|(key, v)| v.visit_scalars(&at.child(key), visit)),
            Self::List(items) => items.iter_mut().enumerate().for_each(|(i, v)| v.visit_scalars(&at.child(i), visit)),
            scalar => visit(at, scalar),
        }
    }

    /// Whether `test` holds for any value that is neither a map nor a list.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Map(map) => map.values().any(|value| value.any(test)),
            Self::List(items) => items.iter().any(|item| item.any(test)),
            scalar => test(scalar),
        }
    }

    /// Every unknown within this value, combined by [`Unknown::and`]. `None` if the value is fully known.
    pub fn unknown(&self) -> Option<Unknown> {
        match self {
            Self::Unknown(unknown) => Some(*unknown),
            Self::Map(map) => map.values().filter_map(Self::unknown).reduce(Unknown::and),
            Self::List(items) => items.iter().filter_map(Self::unknown).reduce(Unknown::and),
            _ => None,
        }
    }

    pub fn is_sensitive(&self) -> bool {
        self.any(&|leaf| matches!(leaf, Self::Secret(_) | Self::Unknown(Unknown { sensitive: true, .. })))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

#[cfg(test)]
impl Value {
    /// A value from inline YAML.
    pub fn yaml(text: &str) -> Self {
        Self::plain(serde_yaml::from_str(text).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_path_reaches_a_map_key_that_is_a_number_or_a_star() {
        let model = Value::yaml("{ResponseModels: {'200': a, '007': b, '7': c, '*': d}, List: [e, f]}");
        for (written, leaf) in model.leaves() {
            let path: Path = written.to_string().parse().unwrap();
            assert_eq!(model.get(&path), Some(leaf), "{path}");
            let mut edited = model.clone();
            edited.set(&path, "new".into());
            assert_eq!(edited.remove(&path), Some("new".into()));
            assert_eq!(edited.leaves().len(), model.leaves().len() - 1, "{path}");
        }
        assert_eq!(model.get(&Path::of(["List", "*"])), None);
    }
}
