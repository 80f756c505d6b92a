use super::flags::{Scope, SpecOperand};
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, apply};
use crate::observe::Failure;
use crate::plan::{Options, Purpose};

/// Delete everything that the stack tracks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec destroy\n  cloudrec destroy --yes --target Cache")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    #[command(flatten)]
    scope: Scope,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, Failure> {
    let workspace = Workspace::open(invocation, arguments.operand.spec, SpecUse::Optional)?;
    workspace.expect_a_stack().await?;
    let options = Options { purpose: Purpose::Destroy, ..arguments.scope.options() };
    apply::reconcile(invocation, &workspace, "destroy", &options, None).await
}
