//! What must hold after a run. Nothing here asks the planner or the diff for an opinion.

use std::collections::BTreeSet;

use serde_json::json;

use super::design::{Design, Kind, Node, key_in};
use super::policy::{self, POLICY};
use super::stored::Stored;
use super::tap::{Log, Write, holder_of};
use crate::plan::{Action, Deposed, Step};
use crate::record::{Creation, Entries, Entry, Record};
use crate::schema::Handler;
use crate::value::Json;

pub type Verdict<T = ()> = Result<T, String>;

pub fn require(holds: bool, flaw: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(flaw()) }
}

pub fn stands_for(record: &Record, resource: &Stored) -> bool {
    let is_its_part = record.type_name == POLICY && policy::lists(&record.identifier, resource);
    is_its_part || (record.type_name == resource.type_name && record.identifier == resource.identifier)
}

fn is_on_current(write: &Write, entry: &Entry) -> bool {
    let is_it =
        |record: &Record| record.type_name == write.type_name && Some(&record.identifier) == write.identifier.as_ref();
    entry.current.as_ref().is_some_and(is_it)
}

fn shows(step: &Step, write: &Write, entry: &Entry) -> bool {
    if write.type_name == POLICY {
        return policy::shows(step, write);
    }
    let is_its_own = step.identifier == write.identifier;
    match write.handler {
        Handler::Create => {
            matches!(step.action(), Action::Create | Action::Replace) && step.type_name == write.type_name
        }
        Handler::Update => {
            let Some(update) = step.update() else { return false };
            let shown =
                step.diff.changes.iter().map(|change| &change.unit).chain(&update.resent).chain(&update.omitted);
            let mut sent =
                write.patch.as_array().into_iter().flatten().filter_map(|it| it["path"].as_str()?.parse().ok());
            is_its_own && sent.all(|sent| shown.clone().any(|it| it.overlaps(&sent)))
        }
        _ if is_on_current(write, entry) => is_its_own && (step.action() == Action::Delete || step.deletes_first()),
        _ => {
            let is_deposed =
                |it: &Deposed| Some(&it.identifier) == write.identifier.as_ref() && it.removal.disposal.deletes();
            let may_replace = step.update().and_then(|update| update.may_replace).is_some_and(|it| it.deletes_now);
            (is_its_own && (step.action() == Action::Replace || may_replace)) || step.deposed.iter().any(is_deposed)
        }
    }
}

/// Each write had a durable intent, and was in the plan that the run showed or replayed a journalled create or
/// request to a provider.
pub fn writes_were_shown(log: &Log, before: &Entries) -> Verdict {
    log.writes.iter().try_for_each(|write| {
        let what = || format!("{} of {} {:?}", write.handler.name(), write.type_name, write.identifier);
        let (name, entry) =
            write.intent.as_ref().ok_or_else(|| format!("a write had no durable intent: {}", what()))?;
        let allowed = match &log.shown {
            Some(steps) if write.after_plan => steps.iter().any(|step| step.name == *name && shows(step, write, entry)),
            _ => {
                let is_replayable = write.handler == Handler::Create || entry.invocation().is_some();
                is_replayable && holder_of(before, &write.token).is_some()
            }
        };
        require(allowed, || format!("a write was not in the plan: {}", what()))
    })
}

/// A resource with a Retain policy is not deleted for having left the spec.
pub fn retained_were_spared(log: &Log, wanted: &Design, retained: &BTreeSet<u8>) -> Verdict {
    log.writes.iter().filter(|write| matches!(write.handler, Handler::Delete)).try_for_each(|write| {
        let Some((name, entry)) = &write.intent else { return Ok(()) };
        let key = name.logical_id().trim_start_matches(char::is_alphabetic).parse().unwrap();
        let left = retained.contains(&key) && wanted.node(key).is_none() && is_on_current(write, entry);
        require(!left, || format!("a retained resource was deleted: {name}"))
    })
}

/// Whether the plan said that the resource would be left in the account.
pub fn was_let_go(log: &Log, before: &Entries, resource: &Stored) -> bool {
    let mut steps = log.shown.iter().flatten().filter(|step| step.identifier.as_ref() == Some(&resource.identifier));
    let keeps_old = |step: &Step| step.replace().is_some_and(|it| !it.old.disposal.deletes());
    // Recovery finishes a replacement that an earlier plan showed.
    let recovered = before.values().any(|entry| {
        entry.creation().is_some_and(|creation| !creation.replaced.deletes())
            && entry.current.as_ref().is_some_and(|old| stands_for(old, resource))
    });
    steps.any(|step| step.action() == Action::Forget || keeps_old(step)) || recovered
}

pub fn foreign_are_untouched(foreign: &[Stored], live: &[Stored], entries: &Entries) -> Verdict {
    foreign.iter().try_for_each(|theirs| {
        require(live.contains(theirs), || format!("a foreign resource was changed or deleted: {}", theirs.identifier))?;
        let claimed = entries.values().flat_map(|entry| entry.records()).any(|record| stands_for(record, theirs));
        require(!claimed, || format!("a foreign resource was claimed: {}", theirs.identifier))
    })
}

/// One record, journalled create or possible orphan accounts for each resource.
pub fn all_are_tracked_once(live: &[Stored], entries: &Entries) -> Verdict {
    let mut creations: Vec<_> = entries.values().filter_map(|entry| entry.creation()).collect();
    // A provider may answer an update with a new resource.
    let asked = entries.values().filter(|entry| entry.invocation().is_some());
    let asked: Vec<_> = asked.filter_map(|entry| Some(entry.operation.as_ref()?.intent.desired()?.masked())).collect();
    for resource in live {
        let records = entries.values().flat_map(|entry| entry.records()).filter(|it| stands_for(it, resource)).count();
        // A policy and its replacement share the copies on the targets that they have in common.
        let has_it = |it: &Record| it.type_name == POLICY && stands_for(it, resource);
        let policies = entries.values().filter(|entry| entry.records().any(has_it)).count();
        let is_listed = |it: &&Creation| it.identifier.as_ref().is_some_and(|id| policy::lists(id, resource));
        if policies == 1 || creations.iter().any(is_listed) {
            continue;
        }
        require(records <= 1, || format!("tracked more than once: {}", resource.identifier))?;
        let made_it = creations.iter().position(|creation| {
            creation.type_name == resource.type_name
                && creation.identifier.as_ref().is_none_or(|identifier| *identifier == resource.identifier)
                && key_in(&creation.desired.masked()) == key_in(&resource.model)
        });
        let mut possible_orphans = entries.values().filter_map(|entry| entry.possible_orphan.as_ref());
        match (records, made_it) {
            (0, None)
                if possible_orphans
                    .any(|possible_orphan| possible_orphan.candidates.contains(&resource.identifier)) => {}
            (0, Some(index)) => drop(creations.remove(index)),
            (0, None) if asked.contains(&resource.model) => {}
            (0, None) => return Err(format!("orphan: {} {}", resource.type_name, resource.identifier)),
            _ => {}
        }
    }
    Ok(())
}

/// Whether `actual` has everything in `wanted`. It may have more keys, but no more elements.
fn contains(actual: &Json, wanted: &Json) -> bool {
    match (actual, wanted) {
        (Json::Object(_), Json::Object(wanted)) => wanted.iter().all(|(key, value)| contains(&actual[key], value)),
        (Json::Array(actual), Json::Array(wanted)) => {
            actual.len() == wanted.len() && wanted.iter().all(|value| actual.iter().any(|it| contains(it, value)))
        }
        _ => actual == wanted,
    }
}

/// State has one sound record for each node and nothing else, and each live resource is as its node says.
pub fn matches_design(design: &Design, live: &[Stored], entries: &Entries) -> Verdict {
    let names: BTreeSet<_> = design.nodes.iter().map(Node::name).collect();
    require(entries.keys().eq(names.iter().map(String::as_str)), || {
        format!("state has the wrong names: {:?}", entries.keys())
    })?;
    for (name, entry) in entries {
        let settled = entry.status() == "ready" && entry.deposed.is_empty() && entry.possible_orphan.is_none();
        require(settled, || format!("an entry is not settled: {name} {entry:?}"))?;
    }
    let record = |node: &Node| entries[node.name().as_str()].current.as_ref().unwrap();
    design.nodes.iter().try_for_each(|node| {
        let refer =
            |it: &Node| if it.kind == Kind::Policy { json!(it.own_name()) } else { json!(record(it).identifier) };
        let wanted = design.properties(node, &refer, &json!(design.password()));
        if node.kind == Kind::Policy {
            let copies: Vec<_> = live.iter().filter(|it| stands_for(record(node), it)).map(|it| &it.model).collect();
            let wanted: Json = policy::copies(&wanted).into_iter().map(|(_, model)| model).collect();
            return require(contains(&json!(copies), &wanted), || format!("not as declared: {copies:?}"));
        }
        let found = live.iter().find(|it| stands_for(record(node), it) && it.type_name == node.kind.type_name());
        let model = &found.ok_or_else(|| format!("a tracked resource does not exist: {}", node.name()))?.model;
        let failed = model["terminalCondition"]["state"] == "CONDITION_FAILED";
        require(contains(model, &wanted) && !failed, || format!("not as declared: {} is {model}", node.name()))
    })
}
