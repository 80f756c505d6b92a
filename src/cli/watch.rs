use std::time::Duration;

use super::flags::{Consents, Scope, SpecOperand, duration};
use super::workspace::{self, SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::runtime::RunError;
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

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (common, terminal) = (&invocation.common, &invocation.terminal);
    let workspace = Workspace::open(invocation, arguments.operand.spec, SpecUse::Required).await?;
    let location = workspace::location(common, &workspace.source)?;
    let load = || {
        let spec = workspace::read_spec(&workspace.file, common.stack.as_deref(), SpecUse::Required)?;
        let source = workspace::source(common, &workspace.file, spec)?;
        if source.stack != workspace.source.stack {
            return Err(RunError::new("the assembly's stack has another name", "Start watch again to follow it."));
        }
        match workspace::location(common, &source)? == location {
            true => Ok(source),
            false => Err(RunError::new("the spec's State has changed", "Start watch again to follow it.")),
        }
    };
    let settings = Settings {
        interval: arguments.interval,
        rounds: arguments.rounds,
        applies: common.yes,
        reverts_drift: arguments.revert_drift,
        options: arguments.consents.added_to(arguments.scope.options()),
    };
    terminal.start_logging();
    let mode = if settings.applies { "applying" } else { "reporting only; --yes applies" };
    terminal.log(
        "started",
        None,
        &format!("{} · every {} · {mode}", terminal.heading().line(), humantime::format_duration(settings.interval)),
    );
    let log = |report: &Report| terminal.log(report.kind.name(), report.name.as_deref(), &report.text);
    Ok(if watch::watch(&workspace.context, &settings, &load, &|| workspace.reconnect(invocation), &log).await {
        Exit::Done
    } else {
        Exit::Error
    })
}
