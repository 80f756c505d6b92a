//! What is remembered of one run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::address::Address;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::parameters::Parameter;
use crate::plan::{Action, Removal, Step};
use crate::record::Disposal;
use crate::value::{Identifier, Secret, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Succeeded,
    Failed,
    /// It was stopped, or it has recorded no end.
    #[default]
    Interrupted,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Interrupted => "interrupted",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// It brought the stack to a spec: an apply, a round of `watch`, or a rollback.
    Apply,
    Destroy,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// A resource that held data was deleted or replaced.
    Data,
    /// The same, after a final snapshot.
    Snapshot,
    /// The resource still exists, and state no longer tracks it.
    Released,
}

/// The resources that had no drift once a run had succeeded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InSync {
    AllBut(BTreeSet<Address>),
    Only(BTreeSet<Address>),
}

impl Default for InSync {
    fn default() -> Self {
        Self::Only(BTreeSet::new())
    }
}

impl InSync {
    pub fn covers(&self, name: &Address) -> bool {
        match self {
            Self::AllBut(names) => !names.contains(name),
            Self::Only(names) => names.contains(name),
        }
    }
}

/// The part of a record that every reader of the history needs. Times are seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    pub number: u64,
    pub command: String,
    pub kind: Kind,
    /// Before its first read, at its first write, and at its end.
    pub opened: u64,
    pub started: u64,
    pub ended: Option<u64>,
    pub outcome: Outcome,
    /// Absent if the run asked nothing of AWS.
    pub caller: Option<String>,
    /// The role that Cloud Control acted as.
    pub role: Option<String>,
    pub commit: Option<String>,
    /// Equal for runs with the same files, code and parameters. Absent if the record has no copy of the spec.
    pub digest: Option<String>,
    /// It left resources out.
    pub is_partial: bool,
    pub rolled_back_to: Option<u64>,
    /// How many resources it planned to do each thing to.
    pub planned: BTreeMap<String, usize>,
    /// Old names, and the new ones.
    pub moves: BTreeMap<Address, Address>,
    /// What it planned to do that applying an earlier spec does not undo.
    pub losses: BTreeMap<Address, Loss>,
    pub in_sync: InSync,
    pub failed: Vec<Address>,
    /// What its first errors said, with secrets masked.
    pub failures: Vec<String>,
    pub skipped: usize,
    /// The identifiers that its creates came to have.
    pub created: BTreeMap<Address, Identifier>,
}

/// The plan that a run set out to carry out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    pub steps: Vec<RecordedStep>,
    /// Each parameter, with its value unless that is secret.
    pub parameters: Vec<(String, Option<String>)>,
    /// The values were too large to keep, and only their paths are here.
    pub is_abridged: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordedStep {
    pub name: Address,
    #[serde(rename = "type")]
    pub type_name: String,
    pub identifier: Option<Identifier>,
    pub action: Action,
    pub changes: Vec<Change>,
    pub moved_from: Option<Address>,
    pub is_adopted: bool,
    pub loss: Option<Loss>,
    pub notices: Vec<String>,
}

/// A record outlives the secrets that it saw, so it keeps not even their fingerprints.
pub(super) fn without_secrets(mut change: Change) -> Change {
    for value in change.before.iter_mut().chain(&mut change.after).filter(|value| value.is_sensitive()) {
        value.visit_scalars(&Path::root(), &mut |_, leaf| {
            if matches!(leaf, Value::Secret(_)) {
                *leaf = Value::Secret(Secret::new("", ""));
            }
        });
    }
    change
}

impl Loss {
    fn of(removal: Removal) -> Option<Self> {
        match removal.disposal {
            Disposal::Forget => Some(Self::Released),
            Disposal::Snapshot => Some(Self::Snapshot),
            Disposal::Delete => removal.deletes_data.then_some(Self::Data),
        }
    }
}

impl RecordedStep {
    pub(super) fn of(step: &Step) -> Self {
        Self {
            name: step.name.clone(),
            type_name: step.type_name.clone(),
            identifier: step.identifier.clone(),
            action: step.action(),
            changes: step.diff.changes.iter().cloned().map(without_secrets).collect(),
            moved_from: step.moved_from.clone(),
            is_adopted: false,
            loss: if step.vanished { None } else { step.removal().and_then(Loss::of) },
            notices: step.deposed.iter().map(ToString::to_string).chain(step.notices.iter().cloned()).collect(),
        }
    }

    pub fn verb(&self) -> String {
        match (self.action, &self.moved_from) {
            (Action::None, Some(_)) => "rename".to_owned(),
            (Action::None, None) if self.is_adopted => "adopt".to_owned(),
            (Action::None, None) => "record".to_owned(),
            (action, _) => action.to_string(),
        }
    }
}

impl Changes {
    pub(super) fn new(steps: Vec<RecordedStep>, parameters: &[Parameter]) -> Self {
        let declared = parameters.iter().filter(|parameter| parameter.sensitive || parameter.value.is_some());
        let parameters = declared.map(|parameter| (parameter.name.clone(), parameter.value.clone())).collect();
        Self { steps, parameters, is_abridged: false }
    }

    pub(super) fn abridge(&mut self) {
        self.is_abridged = true;
        for change in self.steps.iter_mut().flat_map(|step| &mut step.changes) {
            (change.before, change.after) = (None, None);
        }
    }

    /// The fields of a run that follow from its steps.
    pub(super) fn summarised(&self) -> RunRecord {
        let mut run = RunRecord::default();
        for step in &self.steps {
            *run.planned.entry(step.verb()).or_default() += 1;
            run.moves.extend(step.moved_from.clone().map(|old| (old, step.name.clone())));
            run.losses.extend(step.loss.map(|loss| (step.name.clone(), loss)));
        }
        run
    }
}
