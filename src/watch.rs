//! Reconciling round after round. Nothing is carried over but what was last reported, so no failure sticks.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::address::Address;
use crate::apply::{self, Member, Outcome, Request};
use crate::backoff::Backoff;
use crate::plan::{Action, Block, Cause, Decision, Options, Plan, Step};
use crate::runtime::{Context, RunError, Source};

/// An error doubles the pause, up to this or the interval itself.
const MAX_BACKOFF: Duration = Duration::from_secs(300);

pub struct Settings {
    pub interval: Duration,
    pub rounds: Option<u64>,
    pub applies: bool,
    pub reverts_drift: bool,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    InSync,
    Planned,
    Held,
    Drift,
    Error,
    Stopped,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::InSync => "in_sync",
            Self::Planned => "planned",
            Self::Held => "held",
            Self::Drift => "drift",
            Self::Error => "error",
            Self::Stopped => "stopped",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Report {
    pub kind: Kind,
    pub name: Option<Address>,
    pub text: String,
}

impl Settings {
    /// Why a step must wait for a person.
    fn hold(&self, step: &Step) -> Option<&'static str> {
        let deletes = step.action() == Action::Delete || step.deletes_deposed();
        let may_replace =
            self.options.allow_replace.covers(&step.name) || step.replace().is_some_and(|it| it.has_standing_consent);
        let follows = step.replace().is_some_and(|replace| matches!(replace.cause, Cause::Cascade(_)));
        match step.action() {
            _ if step.has_problem => Some("its spec or secret has a fault"),
            Action::Unreadable => Some("it cannot be read"),
            Action::Conflict => Some("it needs adopting"),
            _ if step.blocks.iter().any(|block| matches!(block, Block::Protected | Block::ProtectedAndGone)) => {
                Some("it is protected")
            }
            Action::Replace if step.blocks.contains(&Block::ReplaceUnconsented) || !(may_replace || follows) => {
                Some("replacing it needs --allow-replace")
            }
            Action::Create if step.vanished && !self.reverts_drift => {
                Some("it was deleted outside; making it again needs --revert-drift")
            }
            _ if deletes
                && !self.options.allow_delete.covers(&step.name)
                && (step.action() == Action::Delete || !may_replace) =>
            {
                Some("deleting it needs --allow-delete")
            }
            _ => (!step.blocks.is_empty()).then_some("the plan blocks it; `cloudrec plan` says why"),
        }
    }

    fn reports(&self, plan: &Plan) -> BTreeSet<Report> {
        let mut reports = BTreeSet::new();
        for parameter in plan.changed_parameters() {
            reports.insert(Report {
                kind: Kind::Planned,
                name: None,
                text: format!("record parameter {}", parameter.name),
            });
        }
        for step in &plan.steps {
            let mut report = |kind, text| reports.insert(Report { kind, name: Some(step.name.clone()), text });
            let describe = |change: &crate::diff::Change| {
                format!("{}{}", change.label, if change.is_sensitive() { " (secret changed)" } else { "" })
            };
            let paths: Vec<_> = step.diff.changes.iter().map(describe).collect();
            let work = match (step.action(), step.deposed.first()) {
                (Action::None, Some(deposed)) => deposed.to_string(),
                (Action::Create, _) => Action::Create.to_string(),
                (Action::None, None) => "record its name or its terms".to_owned(),
                (action, _) => format!("{action} {}", paths.join(", ")),
            };
            match self.hold(step) {
                Some(reason) => report(Kind::Held, format!("{}: {reason}", work.trim_end())),
                None => step.has_work() && report(Kind::Planned, work.trim_end().to_owned()),
            };
            for path in &step.diff.deferred {
                report(
                    Kind::Held,
                    format!("update {path}: it would undo a change made outside, which needs --revert-drift"),
                );
            }
            for path in &step.diff.kept_drift {
                report(
                    Kind::Drift,
                    format!("{path} was changed outside and is left alone; undoing that needs --revert-drift"),
                );
            }
        }
        reports.extend(plan.notices.iter().map(|text| Report { kind: Kind::Drift, name: None, text: text.clone() }));
        reports
    }

    async fn round(
        &self,
        contexts: &[&Context],
        sources: &[Source],
        mut report: impl FnMut(BTreeSet<Report>),
    ) -> Result<(), RunError> {
        let options = Options { keep_drift: (!self.reverts_drift).then(Default::default), ..self.options.clone() };
        let stacks: Vec<_> = contexts.iter().zip(sources).map(|(context, source)| Member { context, source }).collect();
        let plan = apply::plan_ungated(&stacks, &options).await?;
        report(self.reports(&plan));
        let mut errors = apply::errors(&plan);
        let hold = |plan: &Plan| {
            plan.steps.iter().filter(|step| self.hold(step).is_some()).map(|step| step.name.clone()).collect()
        };
        let is_free = |step: &Step| self.hold(step).is_none();
        // A value whose work is held has not been agreed to, and is no reason to write.
        let records = plan.changed_parameters().next().is_some() && errors.is_empty() && plan.steps.iter().all(is_free);
        if self.applies
            && (records
                || plan
                    .steps
                    .iter()
                    .any(|step| (step.has_work() || matches!(step.decision, Decision::Refresh(_))) && is_free(step)))
        {
            drop(plan);
            let request = Request { stacks: &stacks, options: &options, saved: None, hold: Some(&hold) };
            if let Outcome::Done { summary, .. } = apply::reconcile("watch", request).await? {
                errors.extend(summary.failures);
            }
        }
        if errors.is_empty() { Ok(()) } else { Err(errors.into()) }
    }
}

/// Runs until it is stopped, or for the given rounds. Returns whether the last round went without an error.
/// `load` and `reconnect` give the same stacks as `contexts`, in the same order.
pub async fn watch(
    contexts: &[&Context],
    settings: &Settings,
    load: &dyn Fn() -> Result<Vec<Source>, RunError>,
    reconnect: &dyn Fn() -> Result<Vec<Context>, RunError>,
    log: &dyn Fn(&Report),
) -> bool {
    let (context, mut renewed) = (contexts[0], None::<Vec<Context>>);
    let general = |kind, text: String| Report { kind, name: None, text };
    let (mut reported, mut failures) = (None::<BTreeSet<Report>>, 0_usize);
    for round in 1.. {
        let is_repeated = reported.is_some();
        let load = || {
            let mut sources = load()?;
            sources.iter_mut().for_each(|source| source.parameters.is_repeated = is_repeated);
            Ok::<_, RunError>(sources)
        };
        let news = |reports: BTreeSet<Report>| {
            if reports.is_empty() && (failures > 0 || reported.as_ref() != Some(&reports)) {
                log(&general(Kind::InSync, "everything is in line with the spec".to_owned()));
            }
            reports.iter().filter(|report| reported.as_ref().is_none_or(|old| !old.contains(report))).for_each(log);
            reported = Some(reports);
        };
        let in_use = renewed.as_ref().map_or_else(|| contexts.to_vec(), |renewed| renewed.iter().collect());
        let result = async { settings.round(&in_use, &load()?, news).await }.await;
        if context.stop.is_requested() {
            break;
        }
        failures = if result.is_ok() { 0 } else { failures.saturating_add(1) };
        if result.is_err() {
            // Credentials may have been renewed in their file by the next round.
            renewed = reconnect().ok();
        }
        for problem in result.err().into_iter().flat_map(|failure| failure.0).filter(|problem| !problem.warning) {
            let place =
                problem.place.as_ref().map(ToString::to_string).filter(|place| !problem.message.contains(place));
            let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
            let help = problem.help.map(|help| format!(" | help: {help}")).unwrap_or_default();
            log(&general(Kind::Error, format!("{place}{}{help}", problem.message)));
        }
        if settings.rounds == Some(round) {
            return failures == 0;
        }
        let longest = MAX_BACKOFF.max(settings.interval);
        let after_errors = Backoff::Exponential { first: settings.interval, longest }.pause(failures);
        let backoff = after_errors.unwrap_or(longest).max(settings.interval);
        tokio::select! {
            () = tokio::time::sleep(backoff) => {}
            () = context.stop.requested() => break,
        }
    }
    log(&general(Kind::Stopped, "stopped on request".to_owned()));
    true
}
