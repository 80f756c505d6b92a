//! A saved plan, as `show` prints it.
//!
//! Actions and values come from the steps that `apply --plan` holds itself to. The rest is what the plan said beside
//! them when it was saved, which the file keeps as its `review`.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::overview::Severity;
use super::review::{Note, Resource, Review, severity_of};
use super::table::Tone;
use super::{Heading, ProjectHeading, json, listed, plan};
use crate::address::Address;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::parameters::Parameter;
use crate::plan::saved::{Reviewed, ReviewedChange, SavedPlan};
use crate::plan::{Action, Plan, Step};
use crate::schema::{Registry, Schema};
use crate::spec::{Policy, Spec};
use crate::value::{Account, Json};

const WITHOUT_REVIEW: &str = "This file records less than a plan shows: its parameters, unchanged resources and some \
                              types and warnings are missing, and a value that may be a secret is withheld.";

#[derive(Serialize, Deserialize)]
struct StoredReview {
    stack: String,
    state: String,
    project: Option<ProjectHeading>,
    summary: String,
    remarks: Vec<String>,
    notices: Vec<String>,
    parameters: Vec<Parameter>,
    resources: Vec<StoredResource>,
}

#[derive(Serialize, Deserialize)]
struct StoredResource {
    name: Address,
    severity: Severity,
    /// The fields of its JSON entry that are not empty, but for the changes.
    fields: serde_json::Map<String, Json>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
    /// In the order of the step's changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<StoredChange>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredChange {
    path: Path,
    create_only: bool,
    may_replace: bool,
    undoes_drift: bool,
    dropped: bool,
}

/// The `review` of the file that `plan` is saved in. It holds nothing that the plan did not print.
pub fn review(heading: &Heading, plan: &Plan) -> Option<Json> {
    let empty = json::step(&Step::default());
    let resource = |step: &Step| {
        let mut fields = if let Json::Object(fields) = json::step(step) { fields } else { Default::default() };
        fields.retain(|key, value| !["name", "changes"].contains(&key.as_str()) && *value != empty[key]);
        let change = |&Change { ref path, create_only, may_replace, undoes_drift, dropped, .. }: &Change| {
            StoredChange { path: path.clone(), create_only, may_replace, undoes_drift, dropped }
        };
        let Resource { severity, notes, changes, .. } = plan::resource(step);
        let changes = changes.iter().map(change).collect();
        StoredResource { name: step.name.clone(), severity, fields, notes, changes }
    };
    let review = StoredReview {
        stack: heading.stack.clone(),
        state: heading.state.clone(),
        project: heading.project.clone(),
        summary: plan::summary(plan),
        remarks: plan::remarks(plan, false),
        notices: plan.notices.clone(),
        parameters: plan.parameters.clone(),
        resources: plan.steps.iter().map(resource).collect(),
    };
    serde_json::to_value(review).ok()
}

impl StoredResource {
    fn action(&self) -> Action {
        self.fields.get("action").and_then(|action| Action::deserialize(action).ok()).unwrap_or_default()
    }

    fn text(&self, field: &str) -> Option<&str> {
        self.fields.get(field)?.as_str()
    }

    /// All that the step itself tells.
    fn of_step(name: &Address, step: &Reviewed, schema: Option<&Schema>) -> Self {
        let (mut notes, mut severity) = (Vec::new(), severity_of(step.action));
        let mut note = |label, text: &str, tone, at_least: Severity| {
            notes.push(Note::new(label, text, tone));
            severity = severity.min(at_least);
        };
        let (policy, takes_snapshot) = step.disposal;
        if let (Some(identifier), Action::Delete | Action::Forget) = (&step.identifier, step.action) {
            note("identifier", identifier.as_str(), Tone::Plain, Severity::Remark);
        }
        if step.delete_first {
            note("DOWNTIME", "deleted first", Tone::Alarm, Severity::Downtime);
        }
        let deletes = step.action == Action::Delete || policy == Some(Policy::Delete);
        if takes_snapshot {
            note("snapshot", "a final one is taken as it is deleted", Tone::Changed, Severity::Remark);
        } else if deletes && schema.is_some_and(Schema::holds_data) {
            note("DATA LOSS", "what it holds is deleted with it", Tone::Alarm, Severity::DataLoss);
        }
        for (identifier, action) in &step.deposed {
            let text = format!("{action} {identifier}, left by a replacement");
            note("leftover", &text, Tone::Removed, severity_of(*action));
        }
        let change = |change: &ReviewedChange| {
            // A label is the path, unless it names an element by its key.
            let exact = if change.label.contains('[') { None } else { change.label.parse().ok() };
            let path: Path = exact.unwrap_or_else(|| change.unit.clone());
            let create_only = step.action == Action::Replace && schema.is_some_and(|it| it.create_only.covers(&path));
            StoredChange { path, create_only, ..StoredChange::default() }
        };
        let leftover =
            |(identifier, action): &(_, Action)| serde_json::json!({"identifier": identifier, "action": action});
        let fields = [
            ("type", serde_json::json!(schema.map(|schema| &schema.type_name))),
            ("identifier", serde_json::json!(step.identifier)),
            ("action", serde_json::json!(step.action)),
            ("leftovers", step.deposed.iter().map(leftover).collect()),
        ];
        let fields = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self { name: name.clone(), severity, fields, notes, changes: step.changes.iter().map(change).collect() }
    }
}

impl StoredReview {
    /// Whether it tells of the very steps that the file would carry out.
    fn describes(&self, saved: &SavedPlan) -> bool {
        let told = self.resources.iter().map(|it| (&it.name, (it.action(), it.changes.len())));
        let told: HashMap<_, _> = told.collect();
        saved.steps().iter().all(|(name, step)| told.get(name) == Some(&(step.action, step.changes.len())))
            && told.iter().all(|(name, (action, _))| *action == Action::None || saved.steps().contains_key(*name))
    }

    fn of_steps(saved: &SavedPlan, registry: &Registry) -> Self {
        // Only a lone stack's plan can be older than reviews.
        let first = &saved.first;
        let copies = || first.files.iter().filter_map(|(key, file)| Some((key.as_str(), file.text()?)));
        let spec =
            first.spec.text().and_then(|text| Spec::with_copies(&first.spec_file, text.as_bytes(), copies()).ok());
        let resource = |(name, step): (&Address, &Reviewed)| {
            let schema = spec.as_ref().and_then(|spec| registry.get(spec.type_of(name)?));
            StoredResource::of_step(name, step, schema.as_deref())
        };
        let counted = |action: Action| {
            let number = saved.steps().values().filter(|step| step.action == action).count();
            (number > 0).then(|| format!("{number} to {action}"))
        };
        let actions = [Action::Create, Action::Update, Action::Replace, Action::Delete, Action::Forget];
        let counts = listed(actions.into_iter().filter_map(counted));
        Self {
            stack: listed(saved.stacks().map(|it| &it.stack)),
            state: first.first_in.clone().unwrap_or_default(),
            project: None,
            summary: format!("Plan: {}.", if counts.is_empty() { "no resource of the spec changes" } else { &counts }),
            remarks: vec![WITHOUT_REVIEW.to_owned()],
            notices: vec![WITHOUT_REVIEW.to_owned()],
            parameters: Vec::new(),
            resources: saved.steps().iter().map(resource).collect(),
        }
    }
}

pub struct Shown {
    pub heading: Heading,
    stored: StoredReview,
    /// Of each of the stored resources.
    changes: Vec<Vec<Change>>,
}

impl Shown {
    pub fn of(saved: &SavedPlan, registry: &Registry) -> Self {
        let own = saved.review.as_ref().and_then(|review| StoredReview::deserialize(review).ok());
        let own = own.filter(|review| review.describes(saved));
        // A release that wrote no review did not know every secret by its key either.
        let may_hold_secrets = own.is_none();
        let stored = own.unwrap_or_else(|| StoredReview::of_steps(saved, registry));
        let change = |(reviewed, stored): (&ReviewedChange, &StoredChange)| {
            let reviewed = if may_hold_secrets { reviewed.concealed() } else { reviewed.clone() };
            let ReviewedChange { label, unit, before, after, .. } = reviewed;
            let StoredChange { ref path, create_only, may_replace, undoes_drift, dropped } = *stored;
            let (path, rest) = (path.clone(), Change::default());
            Change { path, label, unit, before, after, create_only, may_replace, undoes_drift, dropped, ..rest }
        };
        let changes_of = |resource: &StoredResource| {
            let reviewed = saved.steps().get(&resource.name).into_iter().flat_map(|step| &step.changes);
            reviewed.zip(&resource.changes).map(change).collect()
        };
        let changes = stored.resources.iter().map(changes_of).collect();
        let heading = Heading {
            stack: stored.stack.clone(),
            state: stored.state.clone(),
            sandbox: saved.sandbox,
            account: Account::shared_by(saved.stacks().filter_map(|it| it.header.account.as_ref())).cloned(),
            project: stored.project.clone(),
        };
        Self { heading, stored, changes }
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.stored.parameters
    }

    pub fn review(&self) -> Review<'_> {
        let resources = self.stored.resources.iter().zip(&self.changes).map(|(stored, changes)| Resource {
            name: &stored.name,
            type_name: stored.text("type").unwrap_or_default(),
            identifier: stored.text("identifier"),
            action: stored.action(),
            severity: stored.severity,
            changes,
            notes: stored.notes.clone(),
        });
        let resources = resources.filter(|it| it.action != Action::None || !it.notes.is_empty()).collect();
        Review { resources, summary: self.stored.summary.clone(), remarks: self.stored.remarks.clone() }
    }

    /// The document that the plan itself gave.
    pub fn json(&self) -> Json {
        let entry = |(stored, changes): (&StoredResource, &Vec<Change>)| {
            let mut entry = json::step(&Step { name: stored.name.clone(), ..Step::default() });
            stored.fields.iter().for_each(|(key, value)| entry[key] = value.clone());
            entry["changes"] = changes.iter().map(json::change).collect();
            entry
        };
        let entries = self.stored.resources.iter().zip(&self.changes).map(entry).collect();
        let mut document = json::document(&self.heading, entries);
        document["offline"] = false.into();
        document["notices"] = self.stored.notices.clone().into();
        document["parameters"] = super::parameters::json(self.parameters());
        document["blocked"] = false.into();
        document
    }
}
