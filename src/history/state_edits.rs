//! The records of commands that change state and no resource.

use std::collections::HashMap;
use std::sync::Arc;

use super::files::History;
use super::recorder::{MAX_NAMES, warn, write_run};
use super::run::{Changes, InSync, Loss, Outcome, RecordedStep, RunRecord, without_secrets};
use crate::address::Address;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::Action;
use crate::record::{Entries, Entry};
use crate::runtime::{Context, RunError, Source, StateHandle, now};
use crate::value::Value;

/// What a command does to the entries that it changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    /// It gives each a whole new baseline, so that they have no drift.
    Baselines,
    Other,
}

/// As [`StateHandle::with_lock`], and records what `work` changed.
pub async fn edit_state<T>(
    context: &Context,
    source: &Source,
    command: &str,
    edit: Edit,
    work: impl AsyncFnOnce(&StateHandle) -> Result<T, RunError>,
) -> Result<T, RunError> {
    let recorded = async |state: &StateHandle| {
        let (before, opened) = (state.entries(), now());
        let result = work(state).await;
        let changes = Changes::new(steps_between(&before, &state.peek()), &[]);
        if changes.steps.is_empty() || !state.is_durable() {
            return result;
        }
        let is_synced = edit == Edit::Baselines && result.is_ok();
        let has_baseline = |step: &&RecordedStep| is_synced && step.moved_from.is_none();
        let synced = changes.steps.iter().filter(has_baseline).take(MAX_NAMES).map(|step| step.name.clone());
        let run = RunRecord {
            command: command.to_owned(),
            opened,
            started: now(),
            ended: Some(now()),
            outcome: if result.is_ok() { Outcome::Succeeded } else { Outcome::Failed },
            commit: source.provenance.file.commit(),
            in_sync: InSync::Only(synced.collect()),
            ..changes.summarised()
        };
        Box::pin(write(context, run, changes)).await;
        result
    };
    StateHandle::with_lock(context, command, recorded).await
}

async fn write(context: &Context, mut run: RunRecord, changes: Changes) {
    let written = async {
        let Some(mut history) = History::open_if_kept(context).await? else { return Ok(()) };
        let part = run.outcome.word();
        write_run(context, &mut history, &mut run, part, changes).await?;
        history.prune().await;
        Ok::<_, crate::state::StateError>(())
    };
    written.await.unwrap_or_else(|error| warn(context, error));
}

/// The top-level properties in which two baselines differ.
fn baseline_changes(old: &Entry, new: &Entry) -> Vec<Change> {
    let [old, new] = [old, new].map(|entry| entry.current.as_ref().and_then(|record| record.baseline.as_ref()));
    let keys = old.into_iter().chain(new).filter_map(Value::as_map).flat_map(|map| map.keys());
    let change = |key: &String| {
        let ([before, after], path) = ([old, new].map(|model| model?.child(key).cloned()), Path::of([key]));
        let change = Change { label: path.to_string(), unit: path.clone(), path, before, after, ..Change::default() };
        (change.before != change.after).then(|| without_secrets(change))
    };
    keys.collect::<indexmap::IndexSet<_>>().into_iter().filter_map(change).collect()
}

fn steps_between(before: &Entries, after: &Entries) -> Vec<RecordedStep> {
    let step = |name: &Address, entry: &Entry| RecordedStep {
        name: name.clone(),
        type_name: entry.type_name().to_owned(),
        identifier: entry.identifier().cloned(),
        ..RecordedStep::default()
    };
    let identity = |entry: &Entry| (entry.type_name().to_owned(), entry.identifier().cloned());
    let mut gone: Vec<_> = before.iter().filter(|(name, _)| !after.contains_key(*name)).collect();
    let mut old_names: HashMap<_, _> = gone.iter().map(|(name, entry)| (identity(entry), *name)).collect();
    let mut steps = Vec::new();
    for (name, entry) in after {
        let mut step = step(name, entry);
        match before.get(name) {
            Some(old) if Arc::ptr_eq(old, entry) => continue,
            Some(old) if identity(old) == identity(entry) => {
                step.changes = baseline_changes(old, entry);
                if step.changes.is_empty() {
                    continue;
                }
                step.notices.push("state takes these live values".to_owned());
            }
            None if let Some(old) = old_names.remove(&identity(entry)) => {
                gone.retain(|(name, _)| *name != old);
                step.moved_from = Some(old.clone());
            }
            _ => step.is_adopted = true,
        }
        steps.push(step);
    }
    let (action, loss) = (Action::Forget, Some(Loss::Released));
    steps.extend(gone.into_iter().map(|(name, entry)| RecordedStep { action, loss, ..step(name, entry) }));
    steps
}
