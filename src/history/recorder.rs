//! Writing a run's record. No fault in doing so is more than a warning.

use std::collections::{BTreeSet, HashMap};

use super::files::{CHANGES, History, MAX_FILE_BYTES, SPEC, STARTED};
use super::run::{Changes, InSync, Kind, Outcome, RecordedStep, RunRecord};
use crate::address::Address;
use crate::drift::{self, Status};
use crate::path::Path;
use crate::plan::{Action, Answers, Contributions, Known, Options, Plan, Purpose, Read, Step};
use crate::refresh::Refresh;
use crate::runtime::{Context, Event, StateHandle, now};
use crate::spec::{Problem, SpecCopy, Stack};
use crate::state::StateError;

/// Bounds each list of names that a run can do without, since `history` reads every run.
pub(super) const MAX_NAMES: usize = 1000;
const MAX_FAILURES: usize = 20;
const MAX_FAILURE_CHARACTERS: usize = 2000;

/// A run that has begun. Dropping it unfinished is like a kill.
pub struct Recording {
    open: Option<(History, RunRecord)>,
    creates: Vec<Address>,
}

/// How the tasks of a run ended.
pub struct Ending<'a> {
    pub failures: &'a [Problem],
    pub failed: &'a [Address],
    pub skipped: usize,
}

pub(super) fn warn(context: &Context, fault: impl std::fmt::Display) {
    let problem = Problem::error(format!("this run is not fully recorded in the history: {fault}"));
    context.console.event(Event::Warnings(&[problem.with_help("State does not depend on it.").into_warning()]));
}

/// Numbers a run and writes its record. `part` is the file that `run` itself goes to.
pub(super) async fn write_run(
    context: &Context,
    history: &mut History,
    run: &mut RunRecord,
    part: &str,
    mut changes: Changes,
) -> Result<(), StateError> {
    run.number = history.newest().unwrap_or(0) + 1;
    run.caller = context.session.caller().map(String::from);
    run.role.clone_from(&context.session.settings().role_arn);
    history.write(run.number, part, history.encode(run).unwrap_or_default()).await?;
    let bytes = history.encode(&changes).or_else(|| {
        changes.abridge();
        history.encode(&changes)
    });
    match bytes {
        Some(bytes) => history.write(run.number, CHANGES, bytes).await,
        None => Ok(()),
    }
}

/// Records the start of a confirmed plan, under the state's lock and before the first write.
pub async fn begin(refresh: &Refresh<'_>, plan: &Plan, options: &Options, command: &str) -> Recording {
    let creates = plan.steps.iter().filter(|step| step.create().is_some()).take(MAX_NAMES);
    let creates = creates.map(|step| step.name.clone()).collect();
    let open = Box::pin(write_start(refresh, plan, options, command)).await;
    Recording { open: open.inspect_err(|error| warn(refresh.context, error)).ok().flatten(), creates }
}

async fn write_start(
    refresh: &Refresh<'_>,
    plan: &Plan,
    options: &Options,
    command: &str,
) -> Result<Option<(History, RunRecord)>, StateError> {
    let context = refresh.context;
    let mut history = match History::open_if_kept(context).await {
        Ok(Some(history)) => history,
        Err(error) if plan.has_work() => return Err(error),
        _ => return Ok(None),
    };
    let kind = match options.purpose {
        Purpose::Converge => Kind::Apply,
        Purpose::Destroy => Kind::Destroy,
        Purpose::Revert(_) => Kind::Other,
    };
    let is_partial = options.is_scoped();
    let stack = if kind == Kind::Apply { refresh.stack.as_ref() } else { None };
    let copy = stack.and_then(|stack| copy_of(refresh, stack, plan));
    let (copy, digest) = copy.and_then(|copy| Some((history.encode(&copy)?, copy.digest()))).unzip();
    // With no work, a run may still settle an interrupted one, change outputs, or be the first to apply its spec, as
    // after an adoption. A later rollback must be able to come back to that.
    if !plan.has_work() && !history.is_newest_interrupted() {
        let is_new_spec = digest.is_some() && !is_partial && digest != history.last_applied_digest().await;
        if !is_new_spec {
            return Ok(None);
        }
    }
    if stack.is_some() && copy.is_none() {
        warn(context, format!("its spec is over {} MiB, so it cannot be rolled back to", MAX_FILE_BYTES >> 20));
    }
    let steps = plan.steps.iter().filter(|step| step.has_work()).map(RecordedStep::of).collect();
    let (changes, replay) = (Changes::new(steps, &plan.parameters), stack.and_then(Stack::replay));
    let mut run = RunRecord {
        command: command.to_owned(),
        kind,
        opened: refresh.opened,
        started: now(),
        commit: replay.map_or_else(|| refresh.source.provenance.file.commit(), |replay| replay.commit.clone()),
        digest,
        is_partial,
        rolled_back_to: replay.map(|replay| replay.run),
        in_sync: in_sync(refresh, plan, is_partial),
        ..changes.summarised()
    };
    let mut written = write_run(context, &mut history, &mut run, STARTED, changes).await;
    if let (Ok(()), Some(bytes)) = (&written, copy) {
        written = history.write(run.number, SPEC, bytes).await;
    }
    match written {
        Err(error) if history.newest() != Some(run.number) => return Err(error),
        Err(error) => warn(context, error),
        Ok(()) => {}
    }
    Ok(Some((history, run)))
}

/// The spec without its secrets and without the places of its code. `sensitive` are the parameters not to keep.
pub(super) fn redacted_copy(refresh: &Refresh<'_>, stack: &Stack, sensitive: &[&str]) -> Option<SpecCopy> {
    let (attributes, answers) = (HashMap::new(), Answers::default());
    let nothing = Known::new(Some(stack), &attributes, &answers);
    stack.copy(&refresh.context.registry, &nothing, sensitive, refresh.header.account.as_ref())
}

fn copy_of(refresh: &Refresh<'_>, stack: &Stack, plan: &Plan) -> Option<SpecCopy> {
    if let Some(replay) = stack.replay() {
        return Some(replay.copy.clone());
    }
    let sensitive: Vec<_> =
        plan.parameters.iter().filter(|it| it.sensitive).filter_map(|it| it.name.rsplit(':').next()).collect();
    Some(SpecCopy { code: refresh.code_objects(), ..redacted_copy(refresh, stack, &sensitive)? })
}

/// An update leaves an outside change to another property as it is, so having been written is not enough.
fn in_sync(refresh: &Refresh<'_>, plan: &Plan, is_partial: bool) -> InSync {
    let contributions = Contributions::of(&plan.entries, &refresh.context.registry);
    let has_no_drift = |step: &&Step| {
        let record = plan.entries.get(&step.name).and_then(|entry| entry.current.as_ref());
        let Some(record) = record.filter(|_| matches!(step.action(), Action::None | Action::Update)) else {
            return true;
        };
        match (refresh.observed.read(record), refresh.context.registry.get(&record.type_name)) {
            (Some(Read::Found(live)), _) if record.baseline.as_ref() == Some(&live.model) => true,
            (Some(read @ Read::Found(_)), Some(schema)) => {
                let differ = refresh.differ(&contributions);
                let found = drift::examine(&differ, &schema, &step.name, record, read, &[Path::root()]);
                let is_undone = |unit: &Path| step.diff.changes.iter().any(|change| change.unit.covers(unit));
                found.status == Status::InSync || found.changes.iter().all(|change| is_undone(&change.unit))
            }
            _ => false,
        }
    };
    let (synced, drifted): (Vec<_>, Vec<_>) = plan.steps.iter().partition(has_no_drift);
    let names = |steps: Vec<&Step>| steps.iter().take(MAX_NAMES).map(|it| it.name.clone()).collect::<BTreeSet<_>>();
    if is_partial || drifted.len() > MAX_NAMES { InSync::Only(names(synced)) } else { InSync::AllBut(names(drifted)) }
}

impl Recording {
    /// Records the end, and removes the records that are no longer kept.
    pub async fn finish(self, context: &Context, state: &StateHandle, ending: Ending<'_>) {
        let Some((mut history, mut run)) = self.open else { return };
        run.outcome = match ending.failures.is_empty() && ending.skipped == 0 && !state.is_broken() {
            true => Outcome::Succeeded,
            false if context.stop.is_requested() => Outcome::Interrupted,
            false => Outcome::Failed,
        };
        (run.ended, run.skipped) = (Some(now()), ending.skipped);
        run.failed = ending.failed.iter().take(MAX_NAMES).cloned().collect();
        let abridged = |problem: &Problem| problem.message.chars().take(MAX_FAILURE_CHARACTERS).collect::<String>();
        run.failures = ending.failures.iter().take(MAX_FAILURES).map(abridged).collect();
        for name in self.creates {
            let entry = state.entry(&name);
            let made = entry.current.as_ref().filter(|record| record.created.is_some_and(|at| at >= run.started));
            run.created.extend(made.map(|record| (name, record.identifier.clone())));
        }
        match history.write(run.number, run.outcome.word(), history.encode(&run).unwrap_or_default()).await {
            Ok(()) => history.prune().await,
            Err(error) => warn(context, error),
        }
    }
}
