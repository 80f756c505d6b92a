//! Plan and apply, from the gate to the last write.

mod attempts;
mod composite;
mod create;
mod custom;
mod execute;
mod execution;
mod header;
mod part_locks;
mod publish;
mod queue;
mod retry;
mod retry_window;
mod saved;
mod siblings;
mod task;
#[cfg(test)]
mod tests;
mod update;

use std::collections::{BTreeMap, BTreeSet};

use self::execute::execute;
pub use self::execution::Summary;
pub use self::saved::stale;
use crate::address::Address;
use crate::history::{self, Ending};
use crate::operation;
use crate::plan::saved::SavedPlan;
use crate::plan::{Action, Options, Plan, Purpose};
use crate::record::PresumedGone;
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, Event, RunError, Source, StateHandle, failed_reads, now};
use crate::spec::Problem;
use crate::value::Value;

/// Names the steps to leave out, so that the rest can go ahead.
pub type HeldBack<'a> = &'a dyn Fn(&Plan) -> Vec<Address>;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    /// The reviewed plan that this run must match.
    pub saved: Option<&'a SavedPlan>,
    /// With this, nothing blocks the whole run.
    pub hold: Option<HeldBack<'a>>,
}

pub enum Outcome {
    /// Stopped before any write, for want of consent or adoption.
    Blocked,
    Done {
        summary: Summary,
        outputs: BTreeMap<String, Value>,
    },
}

pub struct Preview {
    pub plan: Plan,
    pub saved: Option<SavedPlan>,
}

fn need(options: &Options) -> SpecRequirement {
    match options.purpose {
        Purpose::Converge => SpecRequirement::Spec,
        Purpose::Revert(_) => SpecRequirement::SpecWithoutCode,
        Purpose::Destroy => SpecRequirement::State,
    }
}

/// The errors that make a plan unfit to apply: its problems, and the reads that failed.
pub fn errors(plan: &Plan) -> Vec<Problem> {
    let unreadable = plan.steps.iter().filter(|step| step.action() == Action::Unreadable);
    let unreadable = unreadable.map(|step| (step.name.as_str(), step.failure().unwrap_or_default()));
    plan.problems.iter().cloned().chain(failed_reads(unreadable)).collect()
}

/// The spec against state, before any request.
fn offline_plan(refresh: &mut Refresh<'_>, state: &StateHandle, options: &Options) -> Result<Plan, RunError> {
    let plan = refresh.plan(&state.entries(), options)?;
    if plan.problems.is_empty() { Ok(plan) } else { Err(plan.problems.clone().into()) }
}

/// Plans as apply would. It takes no lock and writes nothing.
pub async fn preview(
    context: &Context,
    source: &Source,
    options: &Options,
    offline: bool,
    save: bool,
) -> Result<Preview, RunError> {
    let state = StateHandle::read(context).await?;
    let (serial, stored) = (state.serial(), state.entries());
    let mut refresh = Refresh::open(context, source, state.header().as_ref(), need(options))?;
    refresh.expect_own_spec(&stored, "plan").await?;
    let unfinished: BTreeSet<_> =
        stored.iter().filter(|(_, entry)| entry.operation.is_some()).map(|(name, _)| name.clone()).collect();
    let mut plan = offline_plan(&mut refresh, &state, options)?;
    if offline {
        let unread: Vec<_> = refresh.stack.iter().flat_map(|it| it.unread()).map(|it| it.warning()).collect();
        context.console.event(Event::Warnings(&unread));
    } else {
        if plan.is_blocked() {
            context.console.event(Event::Gate(refresh.view(&plan)));
        }
        drop(plan);
        operation::recover(&mut refresh, &state).await?;
        plan = refresh.plan_to_apply(&state.entries(), options, unfinished.clone()).await?;
    }
    context.console.event(Event::Planned(refresh.view(&plan)));
    let (Some(spec), true) = (&source.spec, save && !plan.is_blocked() && !plan.has_errors()) else {
        return Ok(Preview { plan, saved: None });
    };
    if !unfinished.is_empty() {
        return Err(RunError::new(
            "a plan cannot be saved while an earlier run is unfinished",
            "Let it end, or run `cloudrec apply` to settle it.",
        ));
    }
    let saved = Some(saved::save(refresh, &state, serial, spec, options, &plan));
    Ok(Preview { plan, saved })
}

/// The plan without the gate, so that one resource's fault does not hide the others' work.
pub async fn plan_ungated(context: &Context, source: &Source, options: &Options) -> Result<Plan, RunError> {
    let state = context.load_state().await?;
    let mut refresh = Refresh::open(context, source, state.header.as_ref(), SpecRequirement::Spec)?;
    refresh.expect_own_spec(&state.entries, "watch").await?;
    refresh.plan_online(&state.entries, options).await
}

pub async fn reconcile(context: &Context, command: &str, request: Request<'_>) -> Result<Outcome, RunError> {
    StateHandle::with_lock(context, command, async |state| reconcile_locked(context, command, request, state).await)
        .await
}

/// Updates the header with all that must be durable before the first request of a confirmed plan.
fn note_confirmed(refresh: &mut Refresh<'_>, plan: &Plan, options: &Options, is_saved: bool) {
    if options.purpose == Purpose::Converge {
        refresh.parameters.remember(&mut refresh.header);
        // A saved plan has the file that it was made from, which need not be here.
        if !is_saved || refresh.header.spec.is_none() {
            refresh.claim_stack();
        }
    }
    refresh.header.contributors = refresh.neighbours_at_hand().contributors(&plan.entries);
    refresh.header.replacing = options.replace.iter().cloned().collect();
    for step in plan.steps.iter().filter(|step| step.vanished && step.action() == Action::Create) {
        let old = plan.entries.get(&step.name).and_then(|entry| entry.current.as_ref());
        // A create under the old identifier collides with the old resource if that is alive, so it needs no note.
        let Some(old) = old.filter(|old| step.identifier.as_ref() != Some(&old.identifier)) else { continue };
        let (name, type_name, identifier) = (step.name.clone(), old.type_name.clone(), old.identifier.clone());
        refresh.header.presumed_gone.push(PresumedGone { name, type_name, identifier, since: now() });
    }
}

async fn reconcile_locked(
    context: &Context,
    command: &str,
    request: Request<'_>,
    state: &StateHandle,
) -> Result<Outcome, RunError> {
    history::expect_same_state(request.source, state)?;
    let mut options = request.options.clone();
    let mut refresh = match request.saved {
        Some(saved) => saved::open_saved(context, request.source, state, saved)?,
        None => Refresh::open(context, request.source, state.header().as_ref(), need(&options))?,
    };
    // A saved plan has passed this guard, against the very same state.
    if request.saved.is_none() {
        refresh.expect_own_spec(&state.entries(), command).await?;
    }
    if request.hold.is_none() {
        let plan = offline_plan(&mut refresh, state, &options)?;
        // The saved plan passed the gate with live values, which it must still match.
        if plan.is_blocked() && request.saved.is_none() {
            context.console.event(Event::Planned(refresh.view(&plan)));
            return Ok(Outcome::Blocked);
        }
    }
    operation::recover(&mut refresh, state).await?;
    let plan = loop {
        let plan = refresh.plan_to_apply(&state.entries(), &options, BTreeSet::new()).await?;
        let held = request.hold.map(|hold| hold(&plan)).unwrap_or_default();
        if held.is_empty() {
            break plan;
        }
        options.excludes.extend(held);
    };
    let checked_at = std::time::Instant::now();
    if let Some(saved) = request.saved
        && !plan.has_errors()
    {
        saved::expect_same(saved, &plan, &refresh)?;
    }
    context.console.event(Event::Planned(refresh.view(&plan)));
    if plan.has_errors() {
        return Err(errors(&plan).into());
    }
    if plan.is_blocked() {
        return Ok(Outcome::Blocked);
    }
    let unsettled = plan.steps.iter().find(|step| step.unfinished);
    if state.is_durable()
        && let Some(step) = unsettled
    {
        let help = format!("Run again once the cause is mended, or go on without it: --exclude {}", step.name);
        return Err(RunError::new(format!("{}: a request of an earlier run could not be settled", step.name), help));
    }
    if plan.has_work() || unsettled.is_some() {
        let verb = if options.purpose == Purpose::Destroy { "Destroy these resources" } else { "Apply this plan" };
        context.confirm(format!("{verb}?")).await?;
    }
    let has_outputs = options.purpose == Purpose::Converge
        && refresh.stack.as_ref().is_some_and(|it| it.each_output().next().is_some());
    if state.header().is_none() && !plan.has_work() && !has_outputs {
        return Ok(Outcome::Done { summary: Summary::default(), outputs: BTreeMap::new() });
    }

    publish::publish(&refresh, &plan).await?;
    let recording = history::begin(&refresh, &plan, &options, command).await;
    let entries = plan.confirmed_entries();
    note_confirmed(&mut refresh, &plan, &options, request.saved.is_some());
    if request.saved.is_some() {
        state.advance_serial(&refresh.header).await?;
    }
    state.store(&refresh.header, &entries).await?;
    drop(entries);
    let (summary, header) = execute(&refresh, state, &plan, &options, checked_at).await;
    if !state.is_broken() {
        state.store(&header, &state.entries()).await?;
    }
    let ending = Ending { failures: &summary.failures, failed: &summary.failed, skipped: summary.skipped };
    recording.finish(context, state, ending).await;
    Ok(Outcome::Done { summary, outputs: header.outputs })
}
