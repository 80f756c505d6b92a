//! A spec as a run's record keeps it, and what it takes to apply that copy again.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::syntax::Node;
use crate::address::Address;
use crate::path::Path;
use crate::schema::keyed::label_at;
use crate::value::{S3Object, Until, Value};

/// All that an apply took from the user's files and flags, but for secrets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpecCopy {
    pub text: String,
    /// The nested templates and snippets, by URL or by path from the spec's folder.
    pub files: BTreeMap<String, String>,
    /// Defaults included.
    pub parameters: BTreeMap<String, String>,
    /// Whether a literal secret was taken out of a file.
    pub is_redacted: bool,
    /// The names that the spec gave resources to, with those parameters.
    pub resources: Vec<Address>,
    /// Where local code was uploaded, by the resource and property that name it.
    pub code: BTreeMap<String, S3Object>,
    /// Where a cloud assembly's files were uploaded.
    pub assets: Vec<S3Object>,
    /// An assembly's nested templates: the key in `files`, by the key of the asset's object.
    pub templates: BTreeMap<String, String>,
    /// An assembly's stack tags.
    pub tags: Vec<(String, String)>,
}

/// A copy, with what has become of its resources since.
#[derive(Default)]
pub struct Replay {
    pub copy: SpecCopy,
    /// The run that the copy is from, and the commit that this had.
    pub run: u64,
    pub commit: Option<String>,
    /// That of the state from which the fields below were worked out.
    pub serial: u64,
    /// The present name of each resource that has been renamed.
    pub renamed: BTreeMap<Address, Address>,
    /// What each resource was last sent, by its name in the copy. It stands in for the redacted values.
    pub applied: HashMap<Address, Value>,
    /// What the plan must say about the rollback as a whole.
    pub notices: Vec<String>,
}

/// Whether `key` is written anywhere in `node`, as the whole of a text or as its last steps.
pub(super) fn mentions_key(node: &Node, key: &str) -> bool {
    node.any(&|part| {
        part.text().and_then(|it| it.strip_suffix(key)).is_some_and(|it| it.is_empty() || it.ends_with('/'))
    })
}

/// Whether a scalar was redacted from a copy, or is a secret of which only the fingerprint is at hand.
pub fn is_withheld(leaf: &Value) -> bool {
    match leaf {
        Value::Secret(secret) => secret.expose().is_none(),
        other => is_redacted(other),
    }
}

fn is_redacted(leaf: &Value) -> bool {
    matches!(leaf, Value::Unknown(unknown) if unknown.until == Until::Never)
}

/// The value in `applied` that has the place of `path` in `desired`. A list may have been reordered since, so an
/// element goes by its label, and by its index only if the lists around it are as long as they were.
fn counterpart<'v>(applied: &'v Value, desired: &Value, path: &Path) -> Option<&'v Value> {
    let label = label_at(desired, path);
    let mut alike = applied.select(&path.shape());
    alike.retain(|(other, _)| label.is_none() || label_at(applied, other) == label);
    let (_, first) = alike.first()?;
    if (label.is_some() || !path.is_in_list()) && alike.iter().all(|(_, value)| value == first) {
        return Some(first);
    }
    let length = |model: &Value, at: &Path| model.get(at).and_then(Value::as_list).map(<[_]>::len);
    let mut above = (0..path.steps().len()).map(|depth| path.prefix(depth));
    let is_aligned = above.all(|at| length(applied, &at) == length(desired, &at));
    alike.into_iter().find(|(other, _)| is_aligned && other == path).map(|(_, value)| value)
}

impl Replay {
    /// Gives each redacted value the one that the resource has now, so that it is no change.
    pub(super) fn keep_secrets(&self, name: &Address, desired: &mut Value) {
        let Some(applied) = self.applied.get(name).filter(|_| desired.any(&is_redacted)) else { return };
        let redacted = desired.leaves().into_iter().filter(|(_, leaf)| is_redacted(leaf));
        let kept: Vec<_> =
            redacted.filter_map(|(path, _)| Some((counterpart(applied, desired, &path)?.clone(), path))).collect();
        for (value, path) in kept {
            desired.set(&path, value);
        }
    }

    /// The key in `files` of the assembly's nested template that `url` leads to.
    pub(super) fn template_at(&self, url: &Node) -> Option<&str> {
        self.copy.templates.iter().find(|(key, _)| mentions_key(url, key)).map(|(_, file)| file.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Unknown;

    fn kept(applied: &str, desired: &str, at: &str) -> Option<String> {
        let replay = Replay { applied: [("It".into(), Value::yaml(applied))].into(), ..Replay::default() };
        let (mut desired, at) = (Value::yaml(desired), at.parse().unwrap());
        desired.set(&at, Value::Unknown(Unknown::REDACTED));
        replay.keep_secrets(&"It".into(), &mut desired);
        desired.get(&at).and_then(Value::text)
    }

    #[test]
    fn a_redacted_value_follows_its_label_and_is_never_taken_from_a_neighbour() {
        let desired = "{Env: [{Name: TOKEN, Value: x}]}";
        let moved = "{Env: [{Name: HOST, Value: db}, {Name: TOKEN, Value: now}]}";
        assert_eq!(kept(moved, desired, "/Env/0/Value").unwrap(), "now");
        assert_eq!(kept("{Env: [{Name: HOST, Value: db}]}", desired, "/Env/0/Value"), None);
        assert_eq!(kept("{Keys: [a, b]}", "{Keys: [x, x]}", "/Keys/1").unwrap(), "b");
        assert_eq!(kept("{Keys: [b]}", "{Keys: [x, x]}", "/Keys/0"), None);
    }
}
