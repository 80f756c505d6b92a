//! Plan and apply, from the gate to the last write.

mod attempts;
mod composite;
mod confirmed;
mod create;
mod custom;
mod execute;
mod execution;
mod executions;
mod header;
mod part_locks;
mod publish;
mod queue;
mod retry;
mod retry_window;
mod saved;
mod siblings;
mod task;
mod update;

use std::collections::{BTreeMap, BTreeSet};

use futures::future::try_join_all;

use self::confirmed::Confirmed;
pub use self::execution::Summary;
pub use self::saved::stale;
use crate::address::Address;
use crate::history;
use crate::operation;
use crate::plan::saved::SavedPlan;
use crate::plan::{Action, Options, Plan, Purpose};
use crate::record::Entries;
use crate::refresh::{Depth, Group, Refresh, SpecRequirement};
use crate::runtime::{Context, Event, RunError, Source, StateHandle, failed_reads};
use crate::spec::Problem;
use crate::value::Value;

/// Names the steps to leave out, so that the rest can go ahead.
pub type HeldBack<'a> = &'a dyn Fn(&Plan) -> Vec<Address>;

/// One stack of a run.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub context: &'a Context,
    pub source: &'a Source,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// At least one.
    pub stacks: &'a [Member<'a>],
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

fn entries_of(states: &[StateHandle]) -> Vec<Entries> {
    states.iter().map(StateHandle::entries).collect()
}

async fn read_states(stacks: &[Member<'_>]) -> Result<Vec<StateHandle>, RunError> {
    try_join_all(stacks.iter().map(|member| StateHandle::read(member.context))).await
}

/// Binds every spec, and reports the mistakes of all of them together. It makes no request but for state.
async fn open_group<'a>(request: Request<'a>, states: &[StateHandle], command: &str) -> Result<Group<'a>, RunError> {
    let (mut members, mut problems) = (Vec::new(), Vec::new());
    for (Member { context, source }, state) in request.stacks.iter().zip(states) {
        history::expect_same_state(source, state)?;
        let opened = match request.saved {
            Some(saved) => saved::open_saved(context, source, state, saved),
            None => Refresh::open(context, source, state.header().as_ref(), need(request.options)),
        };
        match opened {
            Ok(refresh) => members.push(refresh),
            Err(RunError(found)) => problems.extend(found),
        }
    }
    if !problems.is_empty() {
        return Err(problems.into());
    }
    let mut group = Group::new(members);
    // A saved plan has passed this guard, against the very same state.
    if request.saved.is_none() {
        for (refresh, state) in group.members.iter_mut().zip(states) {
            refresh.expect_own_spec(&state.entries(), command).await?;
        }
    }
    Ok(group)
}

/// The specs against state, before any request.
async fn offline_plan(group: &mut Group<'_>, states: &[StateHandle], options: &Options) -> Result<Plan, RunError> {
    let plan = group.plan(entries_of(states), options, Depth::Offline, BTreeSet::new()).await?;
    if plan.problems.is_empty() { Ok(plan) } else { Err(plan.problems.clone().into()) }
}

/// Plans as apply would. It takes no lock and writes nothing.
pub async fn preview(stacks: &[Member<'_>], options: &Options, offline: bool, save: bool) -> Result<Preview, RunError> {
    let states = &read_states(stacks).await?;
    let serials: Vec<_> = states.iter().map(StateHandle::serial).collect();
    let mut group = open_group(Request { stacks, options, saved: None, hold: None }, states, "plan").await?;
    let unfinished = entries_of(states).into_iter().flatten().filter(|(_, entry)| entry.operation.is_some());
    let unfinished: BTreeSet<_> = unfinished.map(|(name, _)| name).collect();
    let (mut plan, console) = (offline_plan(&mut group, states, options).await?, &stacks[0].context.console);
    if offline {
        let unread = group.members.iter().flat_map(|it| &it.stack).flat_map(|it| it.unread());
        console.event(Event::Warnings(&unread.map(|it| it.warning()).collect::<Vec<_>>()));
    } else {
        if plan.is_blocked() {
            console.event(Event::Gate(group.view(&plan)));
        }
        drop(plan);
        operation::recover_all(&mut group, states).await?;
        plan = group.plan(entries_of(states), options, Depth::ToApply, unfinished.clone()).await?;
    }
    console.event(Event::Planned(group.view(&plan)));
    if !save || plan.is_blocked() || plan.has_errors() {
        return Ok(Preview { plan, saved: None });
    }
    if !unfinished.is_empty() {
        return Err(RunError::new(
            "a plan cannot be saved while an earlier run is unfinished",
            "Let it end, or run `cloudrec apply` to settle it.",
        ));
    }
    if let Some(Member { source, .. }) = stacks.iter().find(|member| member.source.spec.is_none()) {
        let message = format!("a plan cannot be saved with the stack {}, which has left the project", source.stack);
        return Err(RunError::new(message, "Apply the move with `cloudrec apply`, and save the rest."));
    }
    Ok(Preview { saved: saved::save(group, states, &serials, options, &plan), plan })
}

/// The plan without the gate, so that one resource's fault does not hide the others' work.
pub async fn plan_ungated(stacks: &[Member<'_>], options: &Options) -> Result<Plan, RunError> {
    let states = &read_states(stacks).await?;
    let mut group = open_group(Request { stacks, options, saved: None, hold: None }, states, "watch").await?;
    group.plan(entries_of(states), options, Depth::Online, BTreeSet::new()).await
}

pub async fn reconcile(command: &str, request: Request<'_>) -> Result<Outcome, RunError> {
    let contexts: Vec<_> = request.stacks.iter().map(|member| member.context).collect();
    StateHandle::with_locks(&contexts, command, async |states| reconcile_locked(command, request, states).await).await
}

async fn reconcile_locked(command: &str, request: Request<'_>, states: &[StateHandle]) -> Result<Outcome, RunError> {
    let (context, mut options) = (request.stacks[0].context, request.options.clone());
    let mut group = open_group(request, states, command).await?;
    if request.hold.is_none() {
        let plan = offline_plan(&mut group, states, &options).await?;
        // The saved plan passed the gate with live values, which it must still match.
        if plan.is_blocked() && request.saved.is_none() {
            context.console.event(Event::Planned(group.view(&plan)));
            return Ok(Outcome::Blocked);
        }
    }
    operation::recover_all(&mut group, states).await?;
    let plan = loop {
        let plan = group.plan(entries_of(states), &options, Depth::ToApply, BTreeSet::new()).await?;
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
        saved::expect_same(saved, &plan, &group)?;
    }
    context.console.event(Event::Planned(group.view(&plan)));
    if plan.has_errors() {
        return Err(errors(&plan).into());
    }
    if plan.is_blocked() {
        return Ok(Outcome::Blocked);
    }
    let unsettled = plan.steps.iter().find(|step| step.unfinished);
    if states.iter().all(StateHandle::is_durable)
        && let Some(step) = unsettled
    {
        let help = format!("Run again once the cause is mended, or go on without it: --exclude {}", step.name);
        return Err(RunError::new(format!("{}: a request of an earlier run could not be settled", step.name), help));
    }
    if plan.has_work() || unsettled.is_some() {
        let verb = if options.purpose == Purpose::Destroy { "Destroy these resources" } else { "Apply this plan" };
        context.confirm(format!("{verb}?")).await?;
    }
    let confirmed =
        Confirmed { command, plan: &plan, options: &options, is_saved: request.saved.is_some(), checked_at };
    let (summary, outputs) = Box::pin(confirmed.carry_out(group, states)).await?;
    Ok(Outcome::Done { summary, outputs })
}
