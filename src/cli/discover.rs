use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::flags::SpecOperand;
use super::stacks::Workspaces;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::adopt;
use crate::render::{self, json};
use crate::runtime::RunError;

/// List resources that exist and are not managed
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec discover\n  cloudrec discover --type AWS::Logs::LogGroup --type AWS::SQS::Queue"
)]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// A type to list [default: those in the spec]
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
    types: Vec<String>,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Optional).await?;
    // Given types are listed once in each account and region.
    let session = |index: usize| &workspaces.all[index].context.session;
    let is_new = |index: &usize| {
        arguments.types.is_empty() || (0..*index).all(|earlier| !Arc::ptr_eq(session(earlier), session(*index)))
    };
    let mut seen = HashSet::new();
    let list = async |workspace: &Workspace| {
        let mut found = Box::pin(adopt::discover(&workspace.context, &workspace.source, &arguments.types)).await?;
        let home = found.account.as_ref().map(|account| (account.id.clone(), account.region.clone()));
        found.unmanaged.retain(|it| seen.insert((home.clone(), it.type_name.clone(), it.identifier.clone())));
        show(invocation, &found);
        Ok(())
    };
    workspaces.each(invocation, (0..workspaces.all.len()).filter(is_new), list).await.map(|()| Exit::Done)
}

fn show(invocation: &Invocation, found: &adopt::Discovery) {
    let heading = invocation.terminal.heading().with(found.account.as_ref());
    invocation.terminal.show(
        |style| heading.lines(style) + &render::adoption::discovery(style, found),
        |_| {
            let entry = |s: &adopt::Unmanaged| json!({"name": s.name, "type": s.type_name, "identifier": s.identifier, "command": s.command, "cloudformation_stack": s.cloudformation_stack});
            let mut document = json::document(&heading, found.unmanaged.iter().map(entry).collect());
            document["gaps"] = found.gaps.iter().map(|(type_name, reason)| json!({"type": type_name, "reason": reason})).collect();
            document
        },
    );
}
