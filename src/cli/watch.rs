use std::time::Duration;

use super::flags::{Common, Consents, Scope, SpecOperand, duration};
use super::stacks::{self, Workspaces};
use super::workspace::{self, SpecUse};
use super::{Exit, Invocation};
use crate::runtime::{RunError, Source};
use crate::watch::{self, Report, Settings};

/// Reconcile continuously: report by default, apply with --yes
///
/// The spec and the secrets are read anew in each round. Replacing, deleting, and undoing a change made outside each need their flag.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec watch\n  cloudrec watch --yes --interval 5m --output json")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// The pause between rounds
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = duration)]
    interval: Duration,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Undo changes made outside to declared values, and make deleted resources again
    #[arg(long)]
    revert_drift: bool,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    consents: Consents,
}

/// What `sources` say anew of the things that are settled when stacks are opened.
fn change(common: &Common, opened: &Workspaces, sources: &[Source]) -> Result<Option<&'static str>, RunError> {
    if !opened.all.iter().map(|it| &it.source.stack).eq(sources.iter().map(|source| &source.stack)) {
        return Ok(Some(if opened.is_project() {
            "the project has other stacks"
        } else {
            "the assembly's stack has another name"
        }));
    }
    let access =
        |source: &Source| source.project.as_ref().map(|it| (it.home.clone(), it.access.clone(), it.assets.clone()));
    for (then, now) in opened.all.iter().map(|it| &it.source).zip(sources) {
        if workspace::location(common, then)? != workspace::location(common, now)? {
            return Ok(Some(if opened.is_project() {
                "the project's State has changed"
            } else {
                "the spec's State has changed"
            }));
        }
        if access(then) != access(now) {
            return Ok(Some("a stack's Account, Region, Profile, AssumeRole or Assets has changed"));
        }
    }
    Ok(None)
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (common, terminal) = (&invocation.common, &invocation.terminal);
    let workspaces = Workspaces::open(invocation, arguments.operand.spec.clone(), SpecUse::Required).await?;
    let load = || {
        let sources = stacks::sources(common, arguments.operand.spec.clone())?;
        match change(common, &workspaces, &sources)? {
            None => Ok(sources),
            Some(change) => Err(RunError::new(change, "Start watch again to follow it.")),
        }
    };
    let settings = Settings {
        interval: arguments.interval,
        rounds: arguments.rounds,
        applies: common.yes,
        reverts_drift: arguments.revert_drift,
        options: workspaces.qualify(arguments.consents.clone().added_to(arguments.scope.clone().options()))?,
    };
    terminal.start_logging();
    let mode = if settings.applies { "applying" } else { "reporting only; --yes applies" };
    terminal.log(
        "started",
        None,
        &format!("{} · every {} · {mode}", terminal.heading().line(), humantime::format_duration(settings.interval)),
    );
    let log = |report: &Report| terminal.log(report.kind.name(), report.name.as_deref(), &report.text);
    let contexts: Vec<_> = workspaces.all.iter().map(|workspace| &workspace.context).collect();
    Ok(if watch::watch(&contexts, &settings, &load, &|| workspaces.reconnect(invocation), &log).await {
        Exit::Done
    } else {
        Exit::Error
    })
}
