//! The planner: from a spec, state and what was observed, to what apply would do. It does no I/O.

mod assessment;
mod contributions;
mod drivers;
mod exclusive;
mod facts;
mod gate;
mod identity;
mod neighbours;
mod observed;
pub mod parameters;
mod password;
mod planner;
pub mod saved;
pub mod schedule;
mod scope;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::assessment::{Assessment, Assessor, Goal};
pub use self::contributions::Contributions;
pub use self::facts::{Answers, Attributes, Known};
pub use self::identity::{cloudformation_stack, from_model, predict, secret_in_name};
pub use self::neighbours::{Neighbours, Owner};
pub use self::observed::{Live, Look, Observed, Probe, Read, Wants};
pub use self::password::check_password;
pub use self::planner::{Inputs, plan};
pub use self::scope::{check_selection, moves, unknown_name};
use crate::diff::{Change, Explanation, Rule};
use crate::patch::Illegal;
use crate::path::Path;
use crate::record::{ConfirmedReplacement, Entries, Entry, Record};
use crate::spec::{Policy, Problem, Resource};
use crate::value::{Identifier, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    None,
    Create,
    Update,
    Replace,
    Delete,
    Forget,
    Conflict,
    Unreadable,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// To which resources a flag such as `--allow-replace` applies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    #[default]
    Nobody,
    Named(BTreeSet<String>),
    Everybody,
}

impl Consent {
    pub fn covers(&self, name: &str) -> bool {
        matches!(self, Self::Everybody) || matches!(self, Self::Named(names) if names.contains(name))
    }
}

/// A resource, or one path in it: `Db` or `Db/MasterUserPassword`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub name: String,
    pub path: Path,
}

impl FromStr for Address {
    type Err = crate::path::NotAPointer;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, path) = text.split_at(text.find('/').unwrap_or(text.len()));
        Ok(Self { name: name.to_owned(), path: path.parse()? })
    }
}

/// The paths of `name` that a selection takes in. An empty selection takes in everything.
pub fn selected(selection: &[Address], name: &str) -> Vec<Path> {
    let named = selection.iter().filter(|address| address.name == name).map(|address| address.path.clone());
    if selection.is_empty() { vec![Path::root()] } else { named.collect() }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub targets: Vec<String>,
    pub excludes: Vec<String>,
    pub replace: Vec<String>,
    pub resend: Vec<Address>,
    pub allow_replace: Consent,
    pub allow_delete: Consent,
    #[serde(skip)]
    pub purpose: Purpose,
    /// Leave alone what someone changed outside, except in these units of these resources.
    #[serde(skip)]
    pub spare_drift: Option<BTreeMap<String, Vec<Path>>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Converge,
    Destroy,
    /// Put the baseline back in the selection, and carry out no edit to the spec.
    Revert(Vec<Address>),
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// One for every resource in scope: the spec's in dependency order, then those that only state has.
    pub steps: Vec<Step>,
    pub problems: Vec<Problem>,
    /// The state that the steps start from, with `MovedFrom` carried out.
    pub entries: Entries,
    /// What the steps' references see.
    pub attributes: HashMap<String, Attributes>,
    pub wants: Wants,
    /// What the user should know, and that concerns no step.
    pub notices: Vec<String>,
    pub parameters: Vec<parameters::Parameter>,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub name: String,
    pub type_name: String,
    pub identifier: Option<Identifier>,
    pub action: Action,
    pub changes: Vec<Change>,
    pub explained: Vec<Explanation>,
    /// Paths that could not be compared.
    pub unchecked: Vec<Path>,
    /// Paths whose new values wait for a maintenance window.
    pub pending: Vec<Path>,
    /// Outside changes that this plan leaves alone.
    pub spared: Vec<Path>,
    /// Those among them in which the spec or a secret has changed too, and so must wait.
    pub stalled: Vec<Path>,
    pub replacement: Option<Replacement>,
    /// The native call that makes the update.
    pub api: Option<&'static str>,
    pub resent: Vec<Path>,
    /// Undeclared live values that the update leaves out, since the handler would refuse them.
    pub omitted: Vec<Path>,
    /// The other entries' resources that must be deleted before this one is created.
    pub vacancies: Vec<Vacancy>,
    pub moved_from: Option<String>,
    /// The resource is tracked, and the service says that it no longer exists.
    pub vanished: bool,
    /// Why the update is a repair, or why the resource cannot be read.
    pub failure: Option<String>,
    /// Retired resources under this name, and what becomes of each.
    pub leftovers: Vec<(Identifier, Action)>,
    /// One of those that are deleted holds data, and leaves no snapshot.
    pub leftover_holds_data: bool,
    /// The journal holds a request for it whose outcome is not recorded.
    pub unfinished: bool,
    /// State has to record another `Protect` or `DeletionPolicy`, or a leftover that is taken back.
    pub new_terms: bool,
    pub holds_data: bool,
    /// The delete takes a final snapshot, as its policy asks.
    pub snapshot: bool,
    /// One of the plan's problems is this resource's.
    pub faulty: bool,
    pub notices: Vec<String>,
    pub blocks: Vec<Block>,
    /// The evaluated properties, for a resource that is yet to be created or adopted.
    pub desired: Option<Value>,
    /// The record as it should be stored, where that needs no request.
    pub tidied: Option<Box<Record>>,
    /// What the update aims at.
    pub goal: Goal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub cause: Cause,
    /// Why the old resource must go before the new one is made.
    pub delete_first: Option<String>,
    pub policy: Policy,
    /// The resources that are replaced because this one is.
    pub dependents: Vec<String>,
    /// The replaced resources that it refers to, by a createOnly value, and where their cascade began.
    pub cascade: ConfirmedReplacement,
    /// An earlier run began that cascade, and every createOnly change still comes from it.
    pub resumes: bool,
}

/// A place that a create needs, and that another entry's resource gives up.
#[derive(Clone, Debug, PartialEq)]
pub struct Vacancy {
    pub holder: String,
    /// The holder's own resource has it, and not one of its leftovers.
    pub is_current: bool,
    pub what: &'static str,
    /// The create would succeed anyway, and the holder's delete would then undo it.
    pub displaces: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    CreateOnly,
    NoUpdateHandler,
    /// A createOnly value refers to these, which are replaced.
    Cascade(Vec<String>),
    TypeChanged {
        from: String,
    },
    NoLegalPatch(Illegal),
    Forced,
}

/// Why apply will not write.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    ReplaceUnconsented,
    DeleteUnconsented,
    Protected,
    /// It is protected, and reads no longer find it.
    ProtectedAndGone,
    /// Another stack tracks a resource that would be deleted.
    OwnedElsewhere {
        identifier: Identifier,
        owner: Owner,
    },
    /// It exists, or may, and is not tracked. The identifiers are the candidates.
    NeedsAdoption {
        reason: String,
        candidates: Vec<Identifier>,
    },
    /// Another name already stands for the resource that this one would create.
    SameIdentifier {
        other: String,
    },
    SnapshotUnsupported,
    /// The old resource is to be retained, and the new one needs its name.
    RetainedNameClash,
    /// The create needs a place that `holder` can give up only once `user` has moved to the new resource.
    PlaceInUse {
        holder: String,
        user: String,
        what: &'static str,
    },
    /// The old resource must be deleted first, which the service refuses until `user` has moved to the new one.
    HeldInPlace {
        user: String,
    },
    /// A resource outside the plan's scope depends on one that would be deleted.
    InUse {
        by: String,
    },
}

/// Whether a replaced resource is to be kept, by the policy that it was replaced under or by the one declared since.
pub fn is_retained(leftover: &Record, declared: Option<&Resource>) -> bool {
    let policies = [Some(leftover.terms.deletion_policy), declared.map(|resource| resource.replace_policy)];
    leftover.failure.is_none() && policies.contains(&Some(Policy::Retain))
}

impl Step {
    pub fn writes(&self) -> bool {
        !matches!(self.action, Action::None | Action::Conflict | Action::Unreadable) || !self.leftovers.is_empty()
    }

    pub fn has_work(&self) -> bool {
        self.writes() || self.moved_from.is_some() || self.unfinished || self.new_terms
    }

    pub fn unverified(&self) -> impl Iterator<Item = &Explanation> {
        self.explained.iter().filter(|explanation| explanation.rule == Rule::Unverified)
    }

    pub fn deletes_first(&self) -> bool {
        self.replacement.as_ref().is_some_and(|replacement| replacement.delete_first.is_some())
    }
}

impl Plan {
    pub fn has_work(&self) -> bool {
        self.steps.iter().any(Step::has_work) || self.changed_parameters().next().is_some()
    }

    /// Those of which state is to remember something else.
    pub fn changed_parameters(&self) -> impl Iterator<Item = &parameters::Parameter> {
        self.parameters.iter().filter(|parameter| parameter.change.is_some())
    }

    pub fn is_blocked(&self) -> bool {
        self.steps.iter().any(|step| !step.blocks.is_empty())
    }

    pub fn has_errors(&self) -> bool {
        !self.problems.is_empty() || self.steps.iter().any(|step| step.action == Action::Unreadable)
    }

    /// State as a confirmed apply stores it before its first request.
    pub fn confirmed_entries(&self) -> Entries {
        let mut entries = self.entries.clone();
        for step in &self.steps {
            let Some(entry) = entries.get_mut(&step.name) else { continue };
            let Some(record) = step.tidied.as_deref().or(entry.current.as_ref()) else { continue };
            let to_replace = step.replacement.as_ref().map(|replacement| Box::new(replacement.cascade.clone()));
            if step.tidied.is_some() || record.to_replace != to_replace {
                *entry =
                    Arc::new(Entry { current: Some(Record { to_replace, ..record.clone() }), ..Entry::clone(entry) });
            }
        }
        entries
    }

    pub fn step(&self, name: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.name == name)
    }
}
