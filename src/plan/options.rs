//! What the user asks of a plan: its purpose, its scope, and the consent that goes with it.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::address::Address;
use crate::path::Path;

/// To which resources a flag such as `--allow-replace` applies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    #[default]
    Nobody,
    Named(BTreeSet<Address>),
    Everybody,
}

impl Consent {
    /// The name of a nested stack covers all that is in it, and so does `stack:`.
    pub fn covers(&self, name: &str) -> bool {
        let stack = name.find(':').map(|colon| &name[..=colon]);
        let mut enclosing = name.match_indices('.').map(|(end, _)| &name[..end]).chain([name]).chain(stack);
        matches!(self, Self::Everybody) || matches!(self, Self::Named(names) if enclosing.any(|it| names.contains(it)))
    }
}

/// A resource, or one path in it: `Db` or `Db/MasterUserPassword`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    pub name: Address,
    pub path: Path,
}

impl FromStr for Selector {
    type Err = crate::path::NotAPointer;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, path) = text.split_at(text.find('/').unwrap_or(text.len()));
        Ok(Self { name: name.into(), path: path.parse()? })
    }
}

/// The paths of `name` that a selection takes in. An empty selection takes in everything.
pub fn selected(selection: &[Selector], name: &str) -> Vec<Path> {
    let named = selection.iter().filter(|selector| selector.name == name).map(|selector| selector.path.clone());
    if selection.is_empty() { vec![Path::root()] } else { named.collect() }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub targets: Vec<Address>,
    pub excludes: Vec<Address>,
    pub replace: Vec<Address>,
    pub resend: Vec<Selector>,
    pub allow_replace: Consent,
    pub allow_delete: Consent,
    #[serde(skip_serializing_if = "Reads::is_all")]
    pub reads: Reads,
    #[serde(skip)]
    pub purpose: Purpose,
    /// Leave alone what someone changed outside, except in these units of these resources.
    #[serde(skip)]
    pub keep_drift: Option<BTreeMap<Address, Vec<Path>>>,
}

/// Which tracked resources a plan reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reads {
    #[default]
    All,
    Changed,
}

impl Reads {
    fn is_all(&self) -> bool {
        *self == Self::All
    }
}

impl Options {
    pub fn is_scoped(&self) -> bool {
        !self.targets.is_empty() || !self.excludes.is_empty()
    }

    /// Whether it is known before planning that every resource is read.
    pub fn reads_everything(&self) -> bool {
        !self.is_scoped() && self.reads.is_all()
    }

    /// Each name that a flag gives.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut Address> {
        let reverted = if let Purpose::Revert(selection) = &mut self.purpose { &mut selection[..] } else { &mut [] };
        let selected = self.resend.iter_mut().chain(reverted).map(|selector| &mut selector.name);
        self.targets.iter_mut().chain(&mut self.excludes).chain(&mut self.replace).chain(selected)
    }

    /// With only the names of one stack of a project, for that stack to check.
    pub(super) fn within(&self, prefix: &str) -> Self {
        let (mut own, is_own) = (self.clone(), |name: &Address| prefix.is_empty() || name.stack() == prefix);
        [&mut own.targets, &mut own.excludes, &mut own.replace].into_iter().for_each(|names| names.retain(is_own));
        own.resend.retain(|selector| is_own(&selector.name));
        if let Purpose::Revert(selection) = &mut own.purpose {
            selection.retain(|selector| is_own(&selector.name));
        }
        own
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Converge,
    Destroy,
    /// Put the baseline back in the selection, and carry out no edit to the spec.
    Revert(Vec<Selector>),
}

/// The options as they apply to the update of one resource.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goal {
    /// The paths in which to put the baseline back. `None` aims at the spec.
    pub revert: Option<Vec<Path>>,
    pub resend: Vec<Path>,
    /// Leave alone what someone changed outside, except in these units.
    pub keep_drift: Option<Vec<Path>>,
}
