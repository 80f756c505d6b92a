//! Property paths: JSON pointers into a resource's model, and patterns over them.
//!
//! Paths and patterns are stored as JSON pointers, and a pointer does not say whether `200` is a list index or a map
//! key. So these invariants hold however a path was built:
//!
//! - A step's kind follows from its text alone: a number is an index, and anything else is a key. An index keeps its
//!   text, and in a map it selects the key of that spelling, as in `/ResponseModels/200`.
//! - Steps are compared, ordered and hashed by their text. A path read back from its pointer is therefore the same
//!   path.
//! - In a [`Path`], `*` is a key, and selects only the map entry of that name. In a [`Pattern`] it is always the
//!   wildcard, because a pointer has no way to escape it.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

const WILDCARD: &str = "*";

/// The location of one value in a model.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Path(Vec<PathStep>);

/// A map key or a list index.
#[derive(Clone)]
pub struct PathStep(Selector);

/// Private, so that only [`PathStep::from`] decides a step's kind.
#[derive(Clone)]
enum Selector {
    Key(Arc<str>),
    Index(usize, Arc<str>),
}

/// A path whose steps may be wildcards.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(Vec<PatternStep>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PatternStep {
    Exact(PathStep),
    /// Any one key or index.
    Wildcard,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a property path: write it as a JSON pointer, such as /Tags or /Code/S3Key")]
pub struct NotAPointer(String);

impl PathStep {
    /// The unescaped text: the key that this step selects in a map.
    pub fn as_str(&self) -> &str {
        let (Selector::Key(text) | Selector::Index(_, text)) = &self.0;
        text
    }

    /// The position that this step selects in a list.
    pub fn index(&self) -> Option<usize> {
        match self.0 {
            Selector::Index(index, _) => Some(index),
            Selector::Key(_) => None,
        }
    }

    /// Whether the step can be a property's name. An index cannot, and neither can the key `*`: [`Path::shape`] turns
    /// both into wildcards.
    pub fn is_name(&self) -> bool {
        matches!(&self.0, Selector::Key(key) if &**key != WILDCARD)
    }
}

impl PatternStep {
    fn as_str(&self) -> &str {
        self.exact().map_or(WILDCARD, PathStep::as_str)
    }

    /// `None` for the wildcard.
    pub fn exact(&self) -> Option<&PathStep> {
        match self {
            Self::Exact(step) => Some(step),
            Self::Wildcard => None,
        }
    }

    fn matches(&self, step: &PathStep) -> bool {
        self.exact().is_none_or(|exact| exact == step)
    }
}

impl Path {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn of<S: ToString>(steps: impl IntoIterator<Item = S>) -> Self {
        steps.into_iter().map(|step| PathStep::from(step.to_string().as_str())).collect()
    }

    /// Reads a registry schema's `/properties/A/B`.
    pub fn from_schema_pointer(pointer: &str) -> Option<Self> {
        let path: Self = pointer.strip_prefix("/properties")?.parse().ok()?;
        (!path.is_root()).then_some(path)
    }

    pub fn child(&self, step: impl ToString) -> Self {
        self.join(step.to_string().as_str().into())
    }

    /// [`Self::child`] for a step that is already typed.
    pub fn join(&self, step: PathStep) -> Self {
        self.0.iter().cloned().chain([step]).collect()
    }

    pub fn steps(&self) -> &[PathStep] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The text of the last step.
    pub fn last(&self) -> Option<&str> {
        self.0.last().map(PathStep::as_str)
    }

    /// The last step, if it is an index.
    pub fn last_index(&self) -> Option<usize> {
        self.0.last()?.index()
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.to_vec()))
    }

    /// The first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        self.0.iter().take(length).cloned().collect()
    }

    /// Whether `other` is this path or lies below it.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.covers(other) || other.covers(self)
    }

    /// The pattern that matches this path at any index of the lists on its way.
    pub fn shape(&self) -> Pattern {
        let widen = |step: &PathStep| if step.is_name() { step.clone().into() } else { PatternStep::Wildcard };
        Pattern(self.0.iter().map(widen).collect())
    }

    /// The leading steps that are names: the path of the outermost list, or the whole path if it enters none.
    pub fn above_lists(&self) -> Self {
        self.0.iter().take_while(|step| step.is_name()).cloned().collect()
    }

    /// A sort key that puts a parent before its children, and the elements of a list in the order of their indices.
    pub fn document_order(&self) -> Vec<(usize, PathStep)> {
        self.0.iter().map(|step| (step.as_str().len(), step.clone())).collect()
    }

    pub fn is_in_list(&self) -> bool {
        !self.0.iter().all(PathStep::is_name)
    }

    /// The last step that is a name. For a list's element, that is the name of the list.
    pub fn property(&self) -> &str {
        self.0.iter().rfind(|step| step.is_name()).map_or("", PathStep::as_str)
    }
}

impl Pattern {
    /// Reads a registry schema's `/properties/A/*/B`.
    pub fn from_schema_pointer(pointer: &str) -> Option<Self> {
        Path::from_schema_pointer(pointer).map(Self::from)
    }

    pub fn steps(&self) -> &[PatternStep] {
        &self.0
    }

    /// The one path that this pattern matches, or `None` if it has a wildcard.
    pub fn to_path(&self) -> Option<Path> {
        self.0.iter().map(|step| step.exact().cloned()).collect()
    }

    pub fn child(&self, key: &str) -> Self {
        Self(self.0.iter().cloned().chain([PathStep::from(key).into()]).collect())
    }

    /// This pattern with a wildcard appended.
    pub fn any_child(&self) -> Self {
        Self(self.0.iter().cloned().chain([PatternStep::Wildcard]).collect())
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.to_vec()))
    }

    /// The text of the last step, unless that is the wildcard.
    pub fn last(&self) -> Option<&str> {
        self.0.last()?.exact().map(PathStep::as_str)
    }

    /// The steps before the first wildcard or index.
    pub fn above_lists(&self) -> Path {
        self.0.iter().map_while(PatternStep::exact).take_while(|step| step.is_name()).cloned().collect()
    }

    /// The steps that remain below `path`, or `None` unless matches lie strictly below it.
    pub fn relative_to(&self, path: &Path) -> Option<Self> {
        self.lies_below(path).then(|| Self(self.0.iter().skip(path.0.len()).cloned().collect()))
    }

    /// This pattern with each wildcard in the prefix that matches `path` replaced by that path's step.
    pub fn bound_to(&self, path: &Path) -> Self {
        let shared = self.0.iter().zip(&path.0).take_while(|(ours, theirs)| ours.matches(theirs)).count();
        let bound = path.0.iter().take(shared).cloned().map(PatternStep::from);
        Self(bound.chain(self.0.iter().skip(shared).cloned()).collect())
    }

    /// Whether `path` is a match, lies below one, or lies above one.
    pub fn overlaps(&self, path: &Path) -> bool {
        self.0.iter().zip(&path.0).all(|(ours, theirs)| ours.matches(theirs))
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.0.len() == path.0.len() && self.overlaps(path)
    }

    /// Whether `path` matches or lies below a match.
    pub fn covers(&self, path: &Path) -> bool {
        self.0.len() <= path.0.len() && self.overlaps(path)
    }

    /// Whether matches lie strictly below `path`.
    pub fn lies_below(&self, path: &Path) -> bool {
        self.0.len() > path.0.len() && self.overlaps(path)
    }

    /// Whether this pattern overlaps every path that `other` matches.
    fn overlaps_all(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| *ours == PatternStep::Wildcard || ours == theirs)
    }
}

/// A set of patterns, such as a type's createOnly paths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patterns(pub Vec<Pattern>);

impl Patterns {
    pub fn iter(&self) -> impl Iterator<Item = &Pattern> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The patterns that have no wildcard, as paths.
    pub fn exact_paths(&self) -> impl Iterator<Item = Path> {
        self.iter().filter_map(Pattern::to_path)
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.iter().any(|pattern| pattern.matches(path))
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.iter().any(|pattern| pattern.covers(path))
    }

    pub fn lies_below(&self, path: &Path) -> bool {
        self.iter().any(|pattern| pattern.lies_below(path))
    }

    pub fn overlaps(&self, path: &Path) -> bool {
        self.iter().any(|pattern| pattern.overlaps(path))
    }

    /// Whether one of these covers every path that `other` matches.
    pub fn covers_all(&self, other: &Pattern) -> bool {
        self.iter().any(|pattern| pattern.0.len() <= other.0.len() && pattern.overlaps_all(other))
    }

    /// Whether one of these lies strictly below every path that `other` matches.
    pub fn lies_below_all(&self, other: &Pattern) -> bool {
        self.iter().any(|pattern| pattern.0.len() > other.0.len() && pattern.overlaps_all(other))
    }
}

impl FromIterator<Pattern> for Patterns {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        Self(patterns.into_iter().collect())
    }
}

impl FromIterator<PathStep> for Path {
    fn from_iter<I: IntoIterator<Item = PathStep>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl From<&str> for PathStep {
    fn from(text: &str) -> Self {
        Self(match text.parse() {
            Ok(index) => Selector::Index(index, text.into()),
            Err(_) => Selector::Key(text.into()),
        })
    }
}

impl From<usize> for PathStep {
    fn from(index: usize) -> Self {
        Self(Selector::Index(index, index.to_string().into()))
    }
}

/// The key `*` becomes the wildcard, as it would once the pattern was stored and read back.
impl From<PathStep> for PatternStep {
    fn from(step: PathStep) -> Self {
        if step.as_str() == WILDCARD { Self::Wildcard } else { Self::Exact(step) }
    }
}

impl From<Path> for Pattern {
    fn from(path: Path) -> Self {
        Self(path.0.into_iter().map(PatternStep::from).collect())
    }
}

impl PartialEq for PathStep {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for PathStep {}

impl Hash for PathStep {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl Ord for PathStep {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for PathStep {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for PatternStep {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for PatternStep {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Path {
    type Err = NotAPointer;

    fn from_str(text: &str) -> Result<Self, NotAPointer> {
        if text.is_empty() {
            return Ok(Self::root());
        }
        let steps = text.strip_prefix('/').ok_or_else(|| NotAPointer(text.to_owned()))?;
        Ok(Self::of(steps.split('/').map(|step| step.replace("~1", "/").replace("~0", "~"))))
    }
}

impl FromStr for Pattern {
    type Err = NotAPointer;

    fn from_str(text: &str) -> Result<Self, NotAPointer> {
        text.parse::<Path>().map(Self::from)
    }
}

impl TryFrom<String> for Path {
    type Error = NotAPointer;

    fn try_from(text: String) -> Result<Self, NotAPointer> {
        text.parse()
    }
}

impl From<Path> for String {
    fn from(path: Path) -> Self {
        path.to_string()
    }
}

impl TryFrom<String> for Pattern {
    type Error = NotAPointer;

    fn try_from(text: String) -> Result<Self, NotAPointer> {
        text.parse()
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.to_string()
    }
}

fn write_pointer<'s>(f: &mut fmt::Formatter<'_>, mut steps: impl Iterator<Item = &'s str>) -> fmt::Result {
    steps.try_for_each(|step| write!(f, "/{}", step.replace('~', "~0").replace('/', "~1")))
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pointer(f, self.0.iter().map(PathStep::as_str))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pointer(f, self.0.iter().map(PatternStep::as_str))
    }
}

impl fmt::Display for PathStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for PathStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, RandomState};

    use super::*;

    fn stored<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }

    #[test]
    fn a_stored_path_or_pattern_equals_orders_and_hashes_as_the_original() {
        let hasher = RandomState::new();
        let keys = ["200", "007", "+1", "-1", "*", "", "a/b", "Name", "99999999999999999999999"];
        let steps = keys.map(PathStep::from).into_iter().chain([2, 10, 200].map(|index: usize| index.into()));
        let paths: Vec<_> = steps.map(|step| Path::of(["Top"]).join(step)).collect();
        for path in &paths {
            let read = stored(path);
            assert_eq!((&read, read.last_index()), (path, path.last_index()));
            assert_eq!(hasher.hash_one(&read), hasher.hash_one(path));
            assert!(paths.iter().all(|other| read.cmp(other) == path.last().cmp(&other.last())), "{path}");
            for pattern in [path.shape(), path.clone().into()] {
                assert_eq!(stored(&pattern), pattern);
                assert_eq!(hasher.hash_one(stored(&pattern)), hasher.hash_one(&pattern));
            }
        }
    }

    #[test]
    fn a_star_is_a_key_in_a_path_and_the_wildcard_in_a_pattern() {
        let (path, other) = (Path::of(["Methods", "*"]), Path::of(["Methods", "GET"]));
        assert!(!path.overlaps(&other));
        let pattern: Pattern = "/Methods/*".parse().unwrap();
        assert!(pattern.matches(&path) && pattern.matches(&other));
        assert_eq!((pattern.to_path(), pattern.bound_to(&other).to_path()), (None, Some(other)));
    }

    #[test]
    fn one_index_does_not_cover_every_element() {
        let patterns = |text: &str| Patterns(vec![text.parse().unwrap()]);
        let elements = Pattern::default().child("Rules").any_child();
        assert!(patterns("/Rules").covers_all(&elements) && patterns("/Rules/*").covers_all(&elements));
        assert!(!patterns("/Rules/0").covers_all(&elements) && patterns("/Rules/*/Id").lies_below_all(&elements));
    }

    #[test]
    fn escaped_steps_survive_a_round_trip() {
        let path = Path::of(["Tags", "example.com/a~1"]);
        assert_eq!(path.to_string(), "/Tags/example.com~1a~01");
        assert_eq!(path.to_string().parse::<Path>().unwrap(), path);
        assert!("Tags".parse::<Path>().is_err());
    }

    #[test]
    fn a_wildcard_stands_for_exactly_one_step() {
        let pattern: Pattern = "/Rules/*/Id".parse().unwrap();
        assert!(pattern.matches(&Path::of(["Rules", "3", "Id"])));
        assert!(pattern.covers(&Path::of(["Rules", "3", "Id", "Part"])));
        assert!(pattern.lies_below(&Path::of(["Rules"])));
        assert!(!pattern.overlaps(&Path::of(["Rules", "3", "Ids"])));
    }
}
