use super::flags::{Scope, SpecOperand};
use super::stacks::Workspaces;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, apply, assembly};
use crate::plan::{Options, Purpose};
use crate::refresh::load_neighbours;
use crate::render::listed;
use crate::runtime::{Event, RunError};
use crate::spec::Problem;

/// Delete everything that the stack tracks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec destroy\n  cloudrec destroy --yes --target Cache")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    #[command(flatten)]
    scope: Scope,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Optional).await?;
    for workspace in &workspaces.all {
        expect_a_stack(workspace).await?;
        assembly::expect_no_termination_protection(&workspace.context, &workspace.source).await?;
    }
    let options = Options { purpose: Purpose::Destroy, ..arguments.scope.options() };
    apply::reconcile(invocation, &workspaces, "destroy", options, None).await
}

/// "Nothing to do" must not hide a misspelt stack, a wrong folder or a misspelt file name.
async fn expect_a_stack(workspace: &Workspace) -> Result<(), RunError> {
    let Workspace { context, source, file, .. } = workspace;
    if context.store.load().await?.header.is_some() {
        return Ok(());
    }
    let (neighbours, _) = load_neighbours(context, None).await;
    let in_use = neighbours.iter().filter(|(_, state)| !state.entries.is_empty());
    let names = listed(in_use.map(|(name, _)| name));
    let known = if names.is_empty() { String::new() } else { format!(" The stacks of that location are: {names}.") };
    let choice = if source.project.is_some() { "--env" } else { "-f" };
    let (place, help) = (context.store.describe(), format!("Check {choice}, --stack and --state.{known}"));
    if source.spec.is_none() && source.project.is_none() {
        return Err(RunError::new(format!("there is no spec at {}, and no state in {place}", file.display()), help));
    }
    let warning = Problem::error(format!("there is no state in {place}, and so nothing to destroy")).with_help(help);
    context.console.event(Event::Warnings(&[warning.into_warning()]));
    Ok(())
}
