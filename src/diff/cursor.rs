//! One position in a comparison, and the value that each version has there.

use crate::path::{Path, Pattern};
use crate::schema::{Node, Schema};
use crate::value::Value;

/// The versions of one value.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides<'v> {
    pub desired: Option<&'v Value>,
    pub applied: Option<&'v Value>,
    pub assumed: Option<&'v Value>,
    pub baseline: Option<&'v Value>,
    pub live: Option<&'v Value>,
}

impl<'v> Sides<'v> {
    /// Two values without history. `live` also counts as applied, so that whatever only it has is a removal.
    pub fn pair(desired: Option<&'v Value>, live: Option<&'v Value>) -> Self {
        Self { desired, applied: live, live, ..Self::default() }
    }

    pub fn child(self, key: &str) -> Self {
        let step = |value: Option<&'v Value>| value.filter(|value| value.as_map().is_some())?.child(key);
        Self {
            desired: step(self.desired),
            applied: step(self.applied),
            assumed: step(self.assumed),
            baseline: step(self.baseline),
            live: step(self.live),
        }
    }
}

/// The position of the walk, and what the enclosing values have established.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub node: Node<'a>,
    pub path: Path,
    pub source: Path,
    pub label: String,
    /// The outermost list that the walk has entered.
    pub list: Option<Path>,
    /// The schema names this property; a user did not choose the key.
    pub is_schema_property: bool,
    /// The baseline is known to belong to this same value, so rule 1 may use it.
    pub has_baseline: bool,
    /// Rule 1 holds for this value or an enclosing list (desired equals applied, and live equals baseline), so nothing
    /// below is a change.
    pub is_unchanged: bool,
    /// Below a writeOnly path, where what was applied stands in for live.
    pub is_write_only: bool,
}

impl<'a> Cursor<'a> {
    pub fn root(schema: &'a Schema, has_baseline: bool) -> Self {
        Self {
            node: schema.root(),
            path: Path::root(),
            source: Path::root(),
            label: String::new(),
            list: None,
            is_schema_property: true,
            has_baseline,
            is_unchanged: false,
            is_write_only: false,
        }
    }

    pub fn property(&self, key: &str) -> Self {
        Self {
            node: self.node.property(key),
            path: self.path.child(key),
            source: self.source.child(key),
            label: format!("{}{}", self.label, Path::of([key])),
            list: self.list.clone(),
            is_schema_property: self.node.declares(key),
            ..*self
        }
    }

    pub fn element(&self, live: usize, desired: usize, key: Option<&str>) -> Self {
        Self {
            node: self.node.items(),
            path: self.path.child(live),
            source: self.source.child(desired),
            label: key.map_or_else(|| format!("{}/{live}", self.label), |key| format!("{}[{key}]", self.label)),
            list: Some(self.unit()),
            ..*self
        }
    }

    /// The path by which history tracks this value: the outermost list around it, or else its own.
    pub fn unit(&self) -> Path {
        self.list.as_ref().unwrap_or(&self.path).clone()
    }
}

/// The values within `value`, which stands at `path`, that `pattern` matches.
pub(super) fn matches_below<'v>(pattern: &Pattern, path: &Path, value: Option<&'v Value>) -> Vec<(Path, &'v Value)> {
    match (value, pattern.relative_to(path)) {
        (Some(value), Some(rest)) => value.select(&rest),
        _ => Vec::new(),
    }
}
