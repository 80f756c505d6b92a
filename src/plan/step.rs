//! What a plan has decided for one resource. Each action carries its own data, and only that.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::block::Block;
use super::options::Goal;
use crate::address::Address;
use crate::diff::{Change, Explanation, Rule};
use crate::patch::PatchError;
use crate::path::Path;
use crate::record::{ConfirmedReplacement, Disposal, Lifecycle, PartKey, Record};
use crate::value::{Identifier, Value};

/// The verb by which plans, events and JSON name a decision or a task.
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

impl From<Disposal> for Action {
    fn from(disposal: Disposal) -> Self {
        if disposal.deletes() { Self::Delete } else { Self::Forget }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub name: Address,
    pub type_name: String,
    pub identifier: Option<Identifier>,
    pub decision: Decision,
    pub diff: Diff,
    /// The deposed resources under this name that the plan disposes of.
    pub deposed: Vec<Deposed>,
    pub moved_from: Option<Address>,
    /// The resource is tracked, and the service says that it no longer exists.
    pub vanished: bool,
    /// The journal holds a request for the resource whose outcome is not recorded.
    pub unfinished: bool,
    /// State has to record another `Protect` or `DeletionPolicy`, or a deposed resource that is restored.
    pub new_lifecycle: bool,
    /// One of the plan's problems is this resource's.
    pub has_problem: bool,
    /// The loose keys of the parts that the spec declares for a composite resource.
    pub wanted_parts: BTreeSet<PartKey>,
    pub notices: Vec<String>,
    pub blocks: Vec<Block>,
}

/// How the resource compares with the spec.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub changes: Vec<Change>,
    /// The differences that are no changes, each with the rule that says so.
    pub explained: Vec<Explanation>,
    /// Paths that could not be compared.
    pub unchecked: Vec<Path>,
    /// Paths whose new values wait for a maintenance window.
    pub pending: Vec<Path>,
    /// Drifted paths that this plan leaves alone.
    pub kept_drift: Vec<Path>,
    /// Drifted paths whose desired value also changed. They are deferred until the drift is resolved.
    pub deferred: Vec<Path>,
}

#[derive(Clone, Debug, Default)]
pub enum Decision {
    #[default]
    Keep,
    /// No request is needed, but state stores this record, which a read has brought up to date.
    Refresh(Box<Record>),
    Create(Create),
    Update(Update),
    Replace(Box<Replace>),
    /// The entry has left the spec, or the stack is destroyed.
    Remove(Removal),
    /// The resource exists untracked, or may. `desired` is absent if the spec does not declare it.
    Conflict {
        desired: Option<Value>,
    },
    Unreadable {
        reason: String,
    },
}

#[derive(Clone, Debug)]
pub struct Create {
    /// The evaluated properties, with unknown values for what exists only after apply.
    pub desired: Value,
    /// The other entries' resources that must be deleted before this one is created.
    pub vacancies: Vec<Vacancy>,
}

#[derive(Clone, Debug)]
pub struct Update {
    pub goal: Goal,
    /// The native call that makes the update, if Cloud Control does not.
    pub api: Option<&'static str>,
    /// Unchanged writeOnly values that go with the update, since the handler would lose them otherwise.
    pub resent: Vec<Path>,
    /// Undeclared live values that the update leaves out, since the handler would refuse them.
    pub omitted: Vec<Path>,
    /// The failure that the update repairs.
    pub repairs: Option<String>,
    /// Set for a custom resource, whose provider may answer an update with a new resource.
    pub may_replace: Option<MayReplace>,
}

/// What becomes of the old resource, should an update make a new one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MayReplace {
    pub disposal: Disposal,
    /// Otherwise one that is to be deleted stays tracked, for a later plan to deal with.
    pub deletes_now: bool,
}

#[derive(Clone, Debug)]
pub struct Replace {
    pub new: Create,
    pub old: Removal,
    pub cause: Cause,
    /// Why the old resource must be deleted before the new one is created.
    pub delete_first: Option<String>,
    /// The resources that are replaced because this one is.
    pub dependents: Vec<Address>,
    /// The replaced resources that a createOnly value of this one refers to, and where their cascade began.
    pub cascade: ConfirmedReplacement,
    /// An earlier run began that cascade, and every createOnly change still comes from it.
    pub resumes: bool,
    /// The spec has `AllowReplace` for it, and it holds no data.
    pub has_standing_consent: bool,
    /// The failure that the replacement repairs.
    pub repairs: Option<String>,
}

/// What becomes of a resource that state stops tracking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Removal {
    pub disposal: Disposal,
    /// The resource is deleted, and its type holds data. Such a delete needs consent of its own.
    pub deletes_data: bool,
}

/// A resource that an earlier replacement left behind.
#[derive(Clone, Debug, PartialEq)]
pub struct Deposed {
    pub type_name: String,
    pub identifier: Identifier,
    pub removal: Removal,
}

/// A place that a create needs, and that another entry's resource gives up.
#[derive(Clone, Debug, PartialEq)]
pub struct Vacancy {
    pub holder: Address,
    /// The holder's own resource has it, and not one that it has deposed.
    pub is_current: bool,
    pub what: &'static str,
    /// The create would succeed anyway, and the holder's delete would then undo it.
    pub displaces: bool,
    /// The holder's replacement exists before it is deleted, so nothing is down meanwhile.
    pub is_seamless: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    CreateOnly,
    NoUpdateHandler,
    /// A createOnly value refers to these, which are replaced.
    Cascade(Vec<Address>),
    TypeChanged {
        from: String,
    },
    NoLegalPatch(PatchError),
    Forced,
    /// What a custom resource's failed create left is never updated.
    FailedCreate,
}

impl Removal {
    pub const FORGET: Self = Self { disposal: Disposal::Forget, deletes_data: false };

    pub fn loses_data(self) -> bool {
        self.deletes_data && self.disposal != Disposal::Snapshot
    }
}

impl fmt::Display for Deposed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, left by a replacement", Action::from(self.removal.disposal), self.identifier)
    }
}

impl Replace {
    /// Consent to a replacement takes in its cascade, but never a delete of data.
    pub fn needs_own_consent(&self) -> bool {
        self.old.deletes_data || !matches!(self.cause, Cause::Cascade(_))
    }
}

impl Step {
    pub fn action(&self) -> Action {
        match &self.decision {
            Decision::Keep | Decision::Refresh(_) => Action::None,
            Decision::Create(_) => Action::Create,
            Decision::Update(_) => Action::Update,
            Decision::Replace(_) => Action::Replace,
            Decision::Remove(removal) => removal.disposal.into(),
            Decision::Conflict { .. } => Action::Conflict,
            Decision::Unreadable { .. } => Action::Unreadable,
        }
    }

    /// The resource that a create or a replacement makes.
    pub fn create(&self) -> Option<&Create> {
        match &self.decision {
            Decision::Create(create) => Some(create),
            Decision::Replace(replace) => Some(&replace.new),
            _ => None,
        }
    }

    pub(super) fn create_mut(&mut self) -> Option<&mut Create> {
        match &mut self.decision {
            Decision::Create(create) => Some(create),
            Decision::Replace(replace) => Some(&mut replace.new),
            _ => None,
        }
    }

    pub fn update(&self) -> Option<&Update> {
        if let Decision::Update(update) = &self.decision { Some(update) } else { None }
    }

    pub fn replace(&self) -> Option<&Replace> {
        if let Decision::Replace(replace) = &self.decision { Some(replace) } else { None }
    }

    pub(super) fn replace_mut(&mut self) -> Option<&mut Replace> {
        if let Decision::Replace(replace) = &mut self.decision { Some(replace) } else { None }
    }

    /// What becomes of the entry's current resource, if it is removed or replaced.
    pub fn removal(&self) -> Option<Removal> {
        match &self.decision {
            Decision::Remove(removal) => Some(*removal),
            Decision::Replace(replace) => Some(replace.old),
            _ => None,
        }
    }

    /// The evaluated properties of a resource that is yet to be created or adopted.
    pub fn desired(&self) -> Option<&Value> {
        match &self.decision {
            Decision::Conflict { desired } => desired.as_ref(),
            _ => self.create().map(|create| &create.desired),
        }
    }

    /// Notes the changes of `Protect` and `DeletionPolicy`, which need no request.
    pub(super) fn note_lifecycle(&mut self, old: &Lifecycle, new: &Lifecycle) {
        if old.protect != new.protect {
            self.notices.push(format!("apply records Protect: {}", new.protect));
        }
        if old.deletion_policy != new.deletion_policy {
            self.notices.push(format!("apply records DeletionPolicy: {:?}", new.deletion_policy));
        }
        self.new_lifecycle |= (old.protect, old.deletion_policy) != (new.protect, new.deletion_policy);
    }

    pub fn vacancies(&self) -> &[Vacancy] {
        self.create().map_or(&[], |create| &create.vacancies)
    }

    /// The failure that the step repairs, or that keeps the resource from being read.
    pub fn failure(&self) -> Option<&str> {
        match &self.decision {
            Decision::Update(update) => update.repairs.as_deref(),
            Decision::Replace(replace) => replace.repairs.as_deref(),
            Decision::Unreadable { reason } => Some(reason),
            _ => None,
        }
    }

    pub fn writes(&self) -> bool {
        !matches!(self.action(), Action::None | Action::Conflict | Action::Unreadable) || !self.deposed.is_empty()
    }

    pub fn has_work(&self) -> bool {
        self.writes() || self.moved_from.is_some() || self.unfinished || self.new_lifecycle
    }

    pub fn unverified(&self) -> impl Iterator<Item = &Explanation> {
        self.diff.explained.iter().filter(|explanation| explanation.rule == Rule::Unverified)
    }

    pub fn deletes_first(&self) -> bool {
        self.replace().is_some_and(|replace| replace.delete_first.is_some())
    }

    pub fn deletes_deposed(&self) -> bool {
        self.deposed.iter().any(|deposed| deposed.removal.disposal.deletes())
    }

    /// Whether any of the step's deletes takes a final snapshot.
    pub fn takes_snapshot(&self) -> bool {
        let mut removals = self.deposed.iter().map(|deposed| deposed.removal).chain(self.removal());
        removals.any(|removal| removal.disposal == Disposal::Snapshot)
    }

    /// The replacement, if it is blocked until a flag names it.
    pub fn unconsented_replace(&self) -> Option<&Replace> {
        self.replace().filter(|replace| replace.needs_own_consent() && self.blocks.contains(&Block::ReplaceUnconsented))
    }
}
