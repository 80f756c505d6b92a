//! Which file a stack belongs to, in a form that outlives a move of the checkout.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpecOrigin {
    /// Relative to the state location, if that is a folder, and otherwise absolute.
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub git: Option<GitPath>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GitPath {
    /// Host and repository, without scheme or credentials.
    pub remote: String,
    /// From the root of the work tree.
    pub path: String,
}

impl SpecOrigin {
    /// One folder of a CI runner may hold one repository after another, so git decides wherever both know it.
    pub fn is_same_file(&self, other: &Self) -> bool {
        match (&self.git, &other.git) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.path == other.path,
        }
    }

    /// Whether state that holds `recorded` should take this in its place. Each new checkout need not be written down.
    pub fn supersedes(&self, recorded: Option<&Self>) -> bool {
        recorded.is_none_or(|recorded| !self.is_same_file(recorded) || (self.git.is_some() && recorded.git.is_none()))
    }
}

impl fmt::Display for SpecOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.git {
            Some(GitPath { remote, path }) => write!(f, "{path} in {remote}"),
            None if std::path::Path::new(&self.path).is_absolute() => f.write_str(&self.path),
            None => write!(f, "{} (from the state folder)", self.path),
        }
    }
}
