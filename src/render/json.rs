//! The JSON documents. Scripts rely on every field here: add, but never rename or remove.

use serde_json::json;

use super::{Heading, plan};
use crate::adopt::Acceptance;
use crate::diff::{Change, Explanation};
use crate::drift::Finding;
use crate::plan::{Action, Block, Step};
use crate::record::Entry;
use crate::runtime::View;
use crate::spec::Problem;
use crate::value::{Json, Value, is_hostile};

pub const FORMAT_VERSION: u32 = 1;

/// JSON escapes the C0 controls by itself, but not the rest of what could steer a terminal.
pub fn text(document: &Json, pretty: bool) -> String {
    let text = if pretty { format!("{document:#}\n") } else { format!("{document}\n") };
    let must_go = |c: char| c != '\n' && is_hostile(c);
    if !text.contains(must_go) {
        return text;
    }
    text.chars().map(|c| if must_go(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

pub fn document(heading: &Heading, resources: Vec<Json>) -> Json {
    let mut document = json!({
        "format_version": FORMAT_VERSION,
        "stack": Some(&heading.stack).filter(|stack| !stack.is_empty()),
        "state": Some(&heading.state).filter(|state| !state.is_empty()),
        "sandbox": heading.sandbox,
        "account": heading.account.as_ref().map(|account| &account.id),
        "region": heading.account.as_ref().map(|account| &account.region),
        "resources": resources,
    });
    if let Some(project) = &heading.project {
        document["env"] = json!(project.environment);
        document["stacks"] = project
            .stacks
            .iter()
            .map(|(name, home)| json!({"name": name, "account": home.account, "region": home.region}))
            .collect();
    }
    document
}

pub fn problem(problem: &Problem) -> Json {
    json!({"message": problem.message, "help": problem.help, "place": problem.place.as_ref().map(ToString::to_string)})
}

fn masked(value: &Option<Value>) -> Json {
    value.as_ref().map_or(Json::Null, Value::masked)
}

pub(super) fn change(change: &Change) -> Json {
    json!({
        "path": change.path,
        "before": masked(&change.before),
        "after": masked(&change.after),
        "create_only": change.create_only,
        "may_replace": change.may_replace,
        "undoes_drift": change.undoes_drift,
        "sensitive": change.is_sensitive(),
        "unknown": change.is_unknown(),
    })
}

fn unverified(explained: &Explanation) -> Json {
    json!({"path": explained.path, "desired": masked(&explained.desired), "live": masked(&explained.live)})
}

fn block(block: &Block) -> Json {
    match block {
        Block::ReplaceUnconsented => json!({"reason": "needs_allow_replace"}),
        Block::DeleteUnconsented => json!({"reason": "needs_allow_delete"}),
        Block::Protected => json!({"reason": "protected"}),
        Block::ProtectedAndGone => json!({"reason": "protected_and_gone"}),
        Block::OwnedElsewhere { owner, .. } => {
            json!({"reason": "owned_elsewhere", "stack": owner.stack(), "other": owner.local()})
        }
        Block::NeedsAdoption { candidates, .. } => json!({"reason": "needs_adoption", "candidates": candidates}),
        Block::SameIdentifier { other } => json!({"reason": "same_identifier", "other": other}),
        Block::SnapshotUnsupported => json!({"reason": "snapshot_unsupported"}),
        Block::RetainedNameClash => json!({"reason": "retained_name_clash"}),
        Block::PlaceInUse { holder, user, .. } => json!({"reason": "place_in_use", "other": holder, "user": user}),
        Block::HeldInPlace { user } => json!({"reason": "held_in_place", "user": user}),
        Block::InUse { by } => json!({"reason": "in_use", "other": by}),
    }
}

pub fn step(step: &Step) -> Json {
    let replacement = step.replace().map(|replacement| {
        json!({"because": plan::cause(&replacement.cause), "delete_first": step.deletes_first(), "dependents": replacement.dependents})
    });
    json!({
        "name": step.name,
        "type": step.type_name,
        "identifier": step.identifier,
        "action": step.action(),
        "changes": step.diff.changes.iter().map(change).collect::<Json>(),
        "unverified": step.unverified().map(unverified).collect::<Json>(),
        "unchecked": step.diff.unchecked,
        "pending": step.diff.pending,
        "resent": step.update().map_or(&[][..], |update| &update.resent),
        "omitted": step.update().map_or(&[][..], |update| &update.omitted),
        "after_delete_of": step.vacancies().iter().map(|vacancy| &vacancy.holder).collect::<Vec<_>>(),
        "api": step.update().and_then(|update| update.api),
        "replacement": replacement,
        "leftovers": step.deposed.iter().map(|it| json!({"identifier": it.identifier, "action": Action::from(it.removal.disposal)})).collect::<Json>(),
        "moved_from": step.moved_from,
        "new_terms": step.new_lifecycle,
        "unfinished": step.unfinished,
        "failure": step.failure(),
        "blocks": step.blocks.iter().map(block).collect::<Json>(),
        "notices": step.notices,
    })
}

pub fn of_plan(heading: &Heading, view: &View<'_>) -> Json {
    let mut document = document(&heading.with(view.account), view.plan.steps.iter().map(step).collect());
    document["offline"] = view.offline.into();
    document["notices"] = view.plan.notices.clone().into();
    document["parameters"] = super::parameters::json(&view.plan.parameters);
    document["blocked"] = view.plan.is_blocked().into();
    document
}

pub fn of_drift(heading: &Heading, findings: &[Finding]) -> Json {
    let entry = |finding: &Finding| {
        let mut entry = json!({
            "name": finding.name,
            "type": finding.type_name,
            "identifier": finding.identifier,
            "status": finding.status,
            "changes": finding.changes.iter().map(change).collect::<Json>(),
            "unverified": finding.unverified.iter().map(unverified).collect::<Json>(),
            "unchecked": finding.unchecked,
            "pending": finding.pending,
            "failure": finding.failure,
            "notices": finding.notices,
        });
        finding.events.iter().for_each(|events| entry["events"] = super::outside_writes::json(events));
        entry
    };
    document(heading, findings.iter().map(entry).collect())
}

pub fn of_acceptance(acceptance: &Acceptance) -> Json {
    let accepted = acceptance.accepted.iter();
    json!({"accepted": accepted.map(|(name, path, edits)| json!({"name": name, "path": path, "edits_spec": edits})).collect::<Json>()})
}

pub fn tracked(name: &str, entry: &Entry) -> Json {
    json!({
        "name": name,
        "type": entry.type_name(),
        "identifier": entry.identifier(),
        "status": entry.status(),
        "failure": entry.current.as_ref().and_then(|record| record.failure.as_ref()),
        "leftovers": entry.deposed.iter().map(|record| &record.identifier).collect::<Vec<_>>(),
    })
}

pub fn outputs(outputs: &std::collections::BTreeMap<String, Value>) -> Json {
    outputs
        .iter()
        .map(|(name, value)| (name.clone(), json!({"value": value.masked(), "sensitive": value.is_sensitive()})))
        .collect()
}
