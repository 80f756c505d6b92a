//! Property paths: JSON pointers into a resource's model, and patterns over them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A JSON pointer. A step is a key or a list index; the value that it is applied to decides which.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Path(Vec<String>);

/// A path in which `*` stands for any one step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern(Path);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a property path: write it as a JSON pointer, such as /Tags or /Code/S3Key")]
pub struct NotAPointer(String);

impl Path {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn of<S: ToString>(steps: impl IntoIterator<Item = S>) -> Self {
        Self(steps.into_iter().map(|step| step.to_string()).collect())
    }

    pub fn child(&self, step: impl ToString) -> Self {
        let mut steps = Vec::with_capacity(self.0.len() + 1);
        steps.extend_from_slice(&self.0);
        steps.push(step.to_string());
        Self(steps)
    }

    pub fn steps(&self) -> &[String] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn last(&self) -> Option<&str> {
        self.0.last().map(String::as_str)
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.to_vec()))
    }

    /// The first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        Self(self.0.iter().take(length).cloned().collect())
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
        Pattern(Self::of(self.0.iter().map(|step| if step.parse::<usize>().is_ok() { "*" } else { step })))
    }

    /// The steps before the first index or `*`.
    pub fn above_lists(&self) -> Self {
        Self::of(self.0.iter().take_while(|step| *step != "*" && step.parse::<usize>().is_err()))
    }

    /// A key that sorts a parent before its children, and the elements of a list by index.
    pub fn document_order(&self) -> Vec<(usize, String)> {
        self.0.iter().map(|step| (step.len(), step.clone())).collect()
    }

    pub fn is_in_list(&self) -> bool {
        self.above_lists() != *self
    }

    /// The last step that is not an index: the property that a list's elements belong to.
    pub fn property(&self) -> &str {
        let named = |step: &&String| *step != "*" && step.parse::<usize>().is_err();
        self.0.iter().rev().find(named).map_or("", String::as_str)
    }
}

impl Pattern {
    /// Reads a registry schema's `/properties/A/B`.
    pub fn from_schema_pointer(pointer: &str) -> Option<Self> {
        let path: Path = pointer.strip_prefix("/properties")?.parse().ok()?;
        (!path.is_root()).then_some(Self(path))
    }

    /// The pattern as a path, with any `*` as a literal step.
    pub fn as_path(&self) -> &Path {
        &self.0
    }

    /// The pattern with each `*` on the way that it shares with `path` set to that path's step.
    pub fn bound_to(&self, path: &Path) -> Self {
        let shared = self.0.0.iter().zip(&path.0).take_while(|(ours, theirs)| *ours == "*" || ours == theirs).count();
        Self(Path::of(path.0.iter().take(shared).chain(self.0.0.iter().skip(shared))))
    }

    /// Whether one of the two leads to the other.
    pub fn overlaps(&self, path: &Path) -> bool {
        let mut pairs = self.0.0.iter().zip(&path.0);
        pairs.all(|(ours, theirs)| ours == "*" || ours == theirs)
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.0.0.len() == path.0.len() && self.overlaps(path)
    }

    /// Whether `path` matches or lies below a match.
    pub fn covers(&self, path: &Path) -> bool {
        self.0.0.len() <= path.0.len() && self.overlaps(path)
    }

    /// Whether matches lie strictly below `path`.
    pub fn lies_below(&self, path: &Path) -> bool {
        self.0.0.len() > path.0.len() && self.overlaps(path)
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
}

impl FromIterator<Pattern> for Patterns {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        Self(patterns.into_iter().collect())
    }
}

impl From<Path> for Pattern {
    fn from(path: Path) -> Self {
        Self(path)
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
        text.parse().map(Self)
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

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(f, "/{}", step.replace('~', "~0").replace('/', "~1")))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
