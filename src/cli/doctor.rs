use super::flags::SpecOperand;
use super::stacks::{self, Workspaces};
use super::workspace::{self, SpecUse, Workspace};
use super::{Exit, Invocation, iam_policy};
use crate::doctor::{self, Finding, LiveSchemas, Status, Subject};
use crate::refresh::{Refresh, SpecRequirement};
use crate::render::{self, count};
use crate::runtime::RunError;
use crate::spec::Stack;

/// Check, with reads alone, that an account is ready for the spec
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec doctor --profile prod\n  cloudrec doctor --env prod --read-only")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Check only for the permissions that plan, drift and discover need
    #[arg(long)]
    read_only: bool,
}

/// `unapplied` is the spec without what state remembers.
async fn examine(
    invocation: &Invocation,
    Workspace { context, source, .. }: &Workspace,
    unapplied: &Stack,
    read_only: bool,
    live: &mut LiveSchemas,
) -> Result<Vec<Finding>, RunError> {
    let state = context.load_state().await;
    let header = state.as_ref().ok().and_then(|state| state.header.as_ref());
    let mut refresh = Refresh::open(context, source, header, SpecRequirement::State)?;
    let mismatches = match &state {
        Ok(state) => refresh.expect_own_spec(&state.entries, "doctor").await.err().map_or(Vec::new(), |error| error.0),
        Err(_) => Vec::new(),
    };
    let stack = refresh.stack.as_ref().unwrap_or(unapplied);
    let needs = iam_policy::needs(invocation, source, stack, read_only)?;
    let location = workspace::location_in_use(&invocation.common, source)?;
    let subject = Subject {
        refresh: &refresh,
        stack,
        location: &location,
        state: &state,
        needs: &needs,
        mismatches: &mismatches,
    };
    let (account, findings) = doctor::examine(&subject, live).await;
    let terminal = &invocation.terminal;
    terminal.set_stack(terminal.heading().with(account.as_ref()), terminal.style().flags);
    terminal.show(
        |style| render::doctor::table(style, &terminal.heading(), &findings),
        |_| render::doctor::json(&source.stack, &findings),
    );
    Ok(findings)
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Required).await?;
    let (bound, _) = stacks::bind_all(&workspaces.all.iter().map(|it| &it.source).collect::<Vec<_>>())?;
    let (mut bound, mut live, mut failed) = (bound.iter(), LiveSchemas::default(), 0);
    let read_only = arguments.read_only;
    let work = async |workspace: &Workspace| -> Result<(), RunError> {
        let Some(stack) = bound.next() else { return Ok(()) };
        let findings = Box::pin(examine(invocation, workspace, stack, read_only, &mut live));
        let findings = workspace.context.unless_stopped(findings).await?;
        failed += findings.iter().filter(|finding| finding.status == Status::Failed).count();
        Ok(())
    };
    workspaces.each(invocation, 0..workspaces.all.len(), work).await?;
    if failed > 0 {
        let message = format!("{} failed", count(failed, "check"));
        return Err(RunError::new(message, "Take the next step that each gives, and run `cloudrec doctor` again."));
    }
    Ok(Exit::Done)
}
