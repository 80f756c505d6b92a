//! Plan and apply, from the gate to the last write.

mod attempts;
mod execute;
mod execution;
mod header;
mod patience;
mod queue;
mod retry;
mod saved;
mod siblings;
mod task;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use self::execute::execute;
pub use self::execution::Tally;
pub use self::saved::stale;
use crate::address::Address;
use crate::operation::{self};
use crate::plan::saved::SavedPlan;
use crate::plan::{Action, Options, Plan, Purpose};
use crate::record::PresumedGone;
use crate::refresh::{Need, Survey};
use crate::runtime::{Context, Event, Failure, Ledger, Source, failed_reads, now};
use crate::spec::Problem;
use crate::value::Value;

/// Names the steps to leave out, so that the rest can go ahead.
pub type Hold<'a> = &'a dyn Fn(&Plan) -> Vec<Address>;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    /// The reviewed plan that this run must match.
    pub saved: Option<&'a SavedPlan>,
    /// With this, nothing blocks the whole run.
    pub hold: Option<Hold<'a>>,
}

pub enum Outcome {
    /// Stopped before any write, for want of consent or adoption.
    Blocked,
    Done {
        tally: Tally,
        outputs: BTreeMap<String, Value>,
    },
}

pub struct Preview {
    pub plan: Plan,
    pub saved: Option<SavedPlan>,
}

fn need(options: &Options) -> Need {
    if options.purpose == Purpose::Destroy { Need::State } else { Need::Spec }
}

/// The errors that make a plan unfit to apply: its problems, and the reads that failed.
pub fn errors(plan: &Plan) -> Vec<Problem> {
    let unreadable = plan.steps.iter().filter(|step| step.action() == Action::Unreadable);
    let unreadable = unreadable.map(|step| (step.name.as_str(), step.failure().unwrap_or_default()));
    plan.problems.iter().cloned().chain(failed_reads(unreadable)).collect()
}

/// The spec against state, before any request.
fn gate(survey: &Survey<'_>, ledger: &Ledger, options: &Options) -> Result<Plan, Failure> {
    let plan = survey.plan(&ledger.entries(), options);
    if plan.problems.is_empty() { Ok(plan) } else { Err(plan.problems.clone().into()) }
}

/// Plans as apply would. It takes no lock and writes nothing.
pub async fn preview(
    context: &Context,
    source: &Source,
    options: &Options,
    offline: bool,
    save: bool,
) -> Result<Preview, Failure> {
    let ledger = Ledger::read(context).await?;
    let (serial, stored) = (ledger.serial(), ledger.entries());
    let mut survey = Survey::open(context, source, ledger.header().as_ref(), need(options))?;
    survey.expect_own_spec(&stored, "plan").await?;
    let unfinished: BTreeSet<_> =
        stored.iter().filter(|(_, entry)| entry.operation.is_some()).map(|(name, _)| name.clone()).collect();
    let mut plan = gate(&survey, &ledger, options)?;
    if !offline {
        if plan.is_blocked() {
            context.console.event(Event::Gate(survey.view(&plan)));
        }
        drop(plan);
        operation::recover(&mut survey, &ledger).await?;
        plan = survey.plan_to_apply(&ledger.entries(), options, unfinished.clone()).await?;
    }
    context.console.event(Event::Planned(survey.view(&plan)));
    let (Some(spec), true) = (&source.spec, save && !plan.is_blocked() && !plan.has_errors()) else {
        return Ok(Preview { plan, saved: None });
    };
    if !unfinished.is_empty() {
        return Err(Failure::new(
            "a plan cannot be saved while an earlier run is unfinished",
            "Let it end, or run `cloudrec apply` to settle it.",
        ));
    }
    let saved = Some(saved::save(survey, &ledger, serial, spec, options, &plan));
    Ok(Preview { plan, saved })
}

/// The plan without the gate, so that one resource's fault does not hide the others' work.
pub async fn look_ahead(context: &Context, source: &Source, options: &Options) -> Result<Plan, Failure> {
    let state = context.load_state().await?;
    let mut survey = Survey::open(context, source, state.header.as_ref(), Need::Spec)?;
    survey.expect_own_spec(&state.entries, "watch").await?;
    survey.plan_online(&state.entries, options).await
}

pub async fn reconcile(context: &Context, command: &str, request: Request<'_>) -> Result<Outcome, Failure> {
    Ledger::with_lock(context, command, async |ledger| reconcile_locked(context, command, request, ledger).await).await
}

/// Updates the header with all that must be durable before the first request of a confirmed plan.
fn note_confirmed(survey: &mut Survey<'_>, plan: &Plan, options: &Options, is_saved: bool) {
    if options.purpose == Purpose::Converge {
        survey.parameters.remember(&mut survey.header);
        // A saved plan has the file that it was made from, which need not be here.
        if !is_saved || survey.header.spec.is_none() {
            survey.claim_stack();
        }
    }
    survey.header.contributors = survey.neighbours_at_hand().contributors(&plan.entries);
    survey.header.replacing = options.replace.iter().cloned().collect();
    for step in plan.steps.iter().filter(|step| step.vanished && step.action() == Action::Create) {
        let old = plan.entries.get(&step.name).and_then(|entry| entry.current.as_ref());
        // A create under the old identifier collides with the old resource if that is alive, so it needs no note.
        let Some(old) = old.filter(|old| step.identifier.as_ref() != Some(&old.identifier)) else { continue };
        let (name, type_name, identifier) = (step.name.clone(), old.type_name.clone(), old.identifier.clone());
        survey.header.presumed_gone.push(PresumedGone { name, type_name, identifier, since: now() });
    }
}

async fn reconcile_locked(
    context: &Context,
    command: &str,
    request: Request<'_>,
    ledger: &Ledger,
) -> Result<Outcome, Failure> {
    let mut options = request.options.clone();
    let mut survey = match request.saved {
        Some(saved) => saved::open_saved(context, request.source, ledger, saved)?,
        None => Survey::open(context, request.source, ledger.header().as_ref(), need(&options))?,
    };
    // A saved plan has passed this guard, against the very same state.
    if request.saved.is_none() {
        survey.expect_own_spec(&ledger.entries(), command).await?;
    }
    if request.hold.is_none() {
        let plan = gate(&survey, ledger, &options)?;
        // The saved plan passed the gate with live values, which it must still match.
        if plan.is_blocked() && request.saved.is_none() {
            context.console.event(Event::Planned(survey.view(&plan)));
            return Ok(Outcome::Blocked);
        }
    }
    operation::recover(&mut survey, ledger).await?;
    let plan = loop {
        let plan = survey.plan_to_apply(&ledger.entries(), &options, BTreeSet::new()).await?;
        let held = request.hold.map(|hold| hold(&plan)).unwrap_or_default();
        if held.is_empty() {
            break plan;
        }
        options.excludes.extend(held);
    };
    let looked_at = std::time::Instant::now();
    if let Some(saved) = request.saved
        && !plan.has_errors()
    {
        saved::expect_same(saved, &plan, &survey)?;
    }
    context.console.event(Event::Planned(survey.view(&plan)));
    if plan.has_errors() {
        return Err(errors(&plan).into());
    }
    if plan.is_blocked() {
        return Ok(Outcome::Blocked);
    }
    let unsettled = plan.steps.iter().find(|step| step.unfinished);
    if ledger.is_durable()
        && let Some(step) = unsettled
    {
        let help = format!("Run again once the cause is mended, or go on without it: --exclude {}", step.name);
        return Err(Failure::new(format!("{}: a request of an earlier run could not be settled", step.name), help));
    }
    if plan.has_work() || unsettled.is_some() {
        let verb = if options.purpose == Purpose::Destroy { "Destroy these resources" } else { "Apply this plan" };
        context.confirm(format!("{verb}?")).await?;
    }
    if ledger.header().is_none() && !plan.has_work() {
        return Ok(Outcome::Done { tally: Tally::default(), outputs: BTreeMap::new() });
    }

    let entries = plan.confirmed_entries();
    note_confirmed(&mut survey, &plan, &options, request.saved.is_some());
    if request.saved.is_some() {
        ledger.stamp(&survey.header).await?;
    }
    ledger.store(&survey.header, &entries).await?;
    drop(entries);
    let (tally, header) = execute(&survey, ledger, &plan, &options, looked_at).await;
    if !ledger.is_broken() {
        ledger.store(&header, &ledger.entries()).await?;
    }
    Ok(Outcome::Done { tally, outputs: header.outputs })
}
