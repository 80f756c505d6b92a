//! A saved plan: what was reviewed, and all that is needed to plan it again and see that nothing has moved.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::parameters::SavedParameters;
use super::{Action, Options, Plan};
use crate::address::Address;
use crate::diff::Rule;
use crate::path::Path;
use crate::record::Header;
use crate::schema::keyed;
use crate::spec::Policy;
use crate::value::{Fingerprint, Identifier, Json, Secret, Value, Vault};

const OF_A_LONE_STACK: u64 = 1;
/// The same fields and more. The version keeps out an older cloudrec, which would apply the first stack by itself.
const OF_A_PROJECT: u64 = 2;
const KIND: &str = "cloudrec plan";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPlan {
    kind: String,
    format_version: u64,
    pub sandbox: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    /// A plan for empty state has been applied. Another empty state could not tell, so the file records it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_used: bool,
    #[serde(flatten)]
    pub first: SavedStack,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<SavedStack>,
    pub options: Options,
    steps: BTreeMap<Address, Reviewed>,
    /// What the plan said beside its steps, for `show`. An apply does not read it, and older plans lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Json>,
}

/// What one stack was planned from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedStack {
    pub stack: String,
    /// The header that the apply will write: lineage, salt, account and parameters.
    pub header: Header,
    pub serial: u64,
    /// Where state was, if it was empty. Such a plan has no lineage in state to be bound by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_in: Option<String>,
    /// `first_in` as an absolute path, if it is a folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_folder: Option<PathBuf>,
    pub spec_file: String,
    pub spec: SavedSpec,
    /// The nested templates and snippets, by URL or by path from the spec's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, SavedSpec>,
    /// The parameters that the plan was given. Older plans lack them.
    #[serde(default)]
    pub parameters: Option<SavedParameters>,
    /// The hash of each piece of local code, by the property that names it or the object that an assembly gives it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub code: BTreeMap<String, String>,
    /// In a project, whose headers remember none: the parameters that the command line gave, apart from secrets.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub arguments: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedSpec {
    Text(String),
    /// The spec holds a literal secret or belongs to a cloud assembly, and so is not copied. The file must be the same
    /// when the plan is applied.
    Fingerprint(Fingerprint),
}

impl SavedSpec {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn matches(&self, text: &str, vault: &Vault) -> bool {
        match self {
            Self::Text(copy) => copy == text,
            Self::Fingerprint(reviewed) => *reviewed == vault.fingerprint(text),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reviewed {
    pub action: Action,
    pub identifier: Option<Identifier>,
    pub delete_first: bool,
    /// What becomes of a replaced resource, and whether a deleted one leaves a snapshot.
    #[serde(rename = "fate")]
    pub disposal: (Option<Policy>, bool),
    #[serde(rename = "leftovers")]
    pub deposed: Vec<(Identifier, Action)>,
    pub changes: Vec<ReviewedChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedChange {
    pub label: String,
    pub unit: Path,
    pub before: Option<Value>,
    pub after: Option<Value>,
    /// `after` is the default of a property that has left the spec. An earlier release showed that as a removal.
    #[serde(skip)]
    dropped: bool,
}

impl Reviewed {
    /// Without the changes that `step` finds needless though the live value is as reviewed. An earlier release sent
    /// an update for a dropped default, and for a value that another resource drives.
    fn still_due(&self, step: Option<&super::Step>) -> Self {
        let explained = step.into_iter().flat_map(|step| &step.diff.explained);
        let needless: Vec<_> = explained.filter(|it| matches!(it.rule, Rule::AtDefault | Rule::Driven)).collect();
        let mut due = self.clone();
        due.changes.retain(|change| !needless.iter().any(|it| it.label == change.label && it.live == change.before));
        if due.action == Action::Update && due.changes.is_empty() && !self.changes.is_empty() && due.deposed.is_empty()
        {
            return Self::default();
        }
        due
    }
}

impl ReviewedChange {
    /// Without what may be a secret by its key, which an earlier release saved in the clear. The key of a value at a
    /// bare index is its neighbour, and that was not saved.
    pub fn concealed(&self) -> Self {
        let steps: Vec<_> = self.label.split(['/', '[', ']']).filter(|step| !step.is_empty()).collect();
        let is_index = |step: &str| step.parse::<usize>().is_ok();
        let is_keyed = steps.iter().any(|step| keyed::is_secret_key(step))
            || matches!(steps[..], [.., last] if is_index(last))
            || matches!(steps[..], [.., pair, half] if is_index(pair) && keyed::is_pair_value(half));
        let mut change = self.clone();
        for value in change.before.iter_mut().chain(&mut change.after) {
            for path in keyed::secrets_without_schema(value, is_keyed) {
                if let Some(text) = value.get(&path).and_then(Value::text) {
                    value.set(&path, Value::Secret(Secret::new(text, "(withheld)")));
                }
            }
        }
        change
    }

    /// A position in a set can differ from one read to the next, so the label does not count.
    fn is_same(&self, other: &Self, vault: &Vault) -> bool {
        let same = |one: &Option<Value>, other: &Option<Value>| match (one, other) {
            (Some(one), Some(other)) => vault.is_same(one, other),
            _ => one == other,
        };
        let removes = |then: &Self, now: &Self| then.after.is_none() && now.dropped;
        self.unit == other.unit
            && same(&self.before, &other.before)
            && (same(&self.after, &other.after) || removes(self, other) || removes(other, self))
    }
}

fn reviewed(plan: &Plan) -> BTreeMap<Address, Reviewed> {
    let steps = plan.steps.iter().filter(|step| step.action() != Action::None || !step.deposed.is_empty());
    let of = |step: &super::Step| Reviewed {
        action: step.action(),
        identifier: step.identifier.clone(),
        delete_first: step.deletes_first(),
        disposal: (step.replace().map(|replace| replace.old.disposal.policy()), step.takes_snapshot()),
        deposed: step.deposed.iter().map(|it| (it.identifier.clone(), it.removal.disposal.into())).collect(),
        changes: (step.diff.changes.iter().cloned())
            .map(|change| ReviewedChange {
                label: change.label,
                unit: change.unit,
                before: change.before,
                after: change.after,
                dropped: change.dropped,
            })
            .collect(),
    };
    steps.map(|step| (step.name.clone(), of(step))).collect()
}

impl SavedPlan {
    /// `None` without a stack.
    pub fn new(
        stacks: Vec<SavedStack>,
        environment: Option<String>,
        sandbox: bool,
        options: Options,
        plan: &Plan,
    ) -> Option<Self> {
        let mut stacks = stacks.into_iter();
        Some(Self {
            kind: KIND.to_owned(),
            format_version: if environment.is_some() { OF_A_PROJECT } else { OF_A_LONE_STACK },
            sandbox,
            environment,
            is_used: false,
            first: stacks.next()?,
            others: stacks.collect(),
            options,
            steps: reviewed(plan),
            review: None,
        })
    }

    pub fn stacks(&self) -> impl Iterator<Item = &SavedStack> {
        [&self.first].into_iter().chain(&self.others)
    }

    pub fn stack(&self, name: &str) -> Option<&SavedStack> {
        self.stacks().find(|saved| saved.stack == name)
    }

    /// The steps that write, or dispose of a leftover.
    pub fn steps(&self) -> &BTreeMap<Address, Reviewed> {
        &self.steps
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Label {
            kind: String,
            format_version: u64,
        }
        // A plan may have passed through an editor or a shell on Windows.
        let text = crate::spec::decoded(bytes).unwrap_or_default();
        let bytes = text.as_bytes();
        let label = serde_json::from_slice::<Label>(bytes).ok().filter(|label| label.kind == KIND);
        match label.ok_or("it is not a plan that `cloudrec plan --out` wrote, or it is cut short")?.format_version {
            OF_A_LONE_STACK | OF_A_PROJECT => {
                serde_json::from_slice(bytes).map_err(|error| format!("it is damaged at line {}", error.line()))
            }
            other => Err(format!("it has format {other}, which a newer cloudrec wrote")),
        }
    }

    /// The plan as its file should hold it once it has been applied, if that is not as before.
    pub fn used(&self) -> Option<Self> {
        self.stacks().any(|it| it.first_in.is_some()).then(|| Self { is_used: true, ..self.clone() })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        serde_json::to_vec_pretty(self).map_err(|error| error.to_string())
    }

    /// The options under which planning again leaves alone what this plan does not touch.
    pub fn replanning_options(&self) -> Options {
        let units = |step: &Reviewed| step.changes.iter().map(|change| change.unit.clone()).collect();
        Options {
            keep_drift: Some(self.steps.iter().map(|(name, step)| (name.clone(), units(step))).collect()),
            ..self.options.clone()
        }
    }

    /// How a plan made now departs from the reviewed one. No value is named, since it may be a secret.
    pub fn departures<'v>(&self, plan: &Plan, vault_of: &dyn Fn(&str) -> &'v Vault) -> Vec<String> {
        let (now, nothing) = (reviewed(plan), Reviewed::default());
        let steps: BTreeMap<_, _> = plan.steps.iter().map(|step| (&step.name, step)).collect();
        let mut found = Vec::new();
        for name in self.steps.keys().chain(now.keys().filter(|name| !self.steps.contains_key(*name))) {
            let (now, vault) = (now.get(name).unwrap_or(&nothing), vault_of(name));
            let then =
                &self.steps.get(name).map_or_else(Reviewed::default, |then| then.still_due(steps.get(name).copied()));
            let only_in = |one: &Reviewed, other: &Reviewed| {
                let is_shared = |change: &ReviewedChange| other.changes.iter().any(|it| it.is_same(change, vault));
                one.changes.iter().filter(|change| !is_shared(change)).cloned().collect::<Vec<_>>()
            };
            let mut moved: Vec<_> =
                only_in(then, now).into_iter().chain(only_in(now, then)).map(|change| change.label).collect();
            moved.sort();
            moved.dedup();
            if then.action != now.action && (moved.is_empty() || now.action == Action::Create) {
                found.push(format!("{name}: the action was {}, and would now be {}", then.action, now.action));
            } else if !moved.is_empty() {
                found.push(format!("{name}: the live value, secret or look-up at {} has moved", moved.join(", ")));
            } else if (&then.identifier, then.delete_first, &then.deposed)
                != (&now.identifier, now.delete_first, &now.deposed)
            {
                found.push(format!("{name}: it is no longer the resource that was reviewed"));
            } else if then.disposal != now.disposal {
                found.push(format!("{name}: its policy on deleting has changed"));
            }
        }
        // A replacement touches every value, so it cannot leave an outside change alone.
        for step in plan.steps.iter().filter(|step| step.action() == Action::Replace) {
            found.extend(
                step.diff.kept_drift.iter().map(|path| format!("{}: the live value at {path} has moved", step.name)),
            );
        }
        found
    }
}
