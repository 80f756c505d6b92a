use serde_json::json;

use super::flags::SpecOperand;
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
    let workspace = Workspace::open(invocation, arguments.operand.spec, SpecUse::Optional).await?;
    let found = adopt::discover(&workspace.context, &workspace.source, &arguments.types).await?;
    let heading = invocation.terminal.heading().with(found.account.as_ref());
    invocation.terminal.show(
        |style| heading.lines(style) + &render::adoption::discovery(style, &found),
        |_| {
            let entry = |s: &adopt::Unmanaged| json!({"name": s.name, "type": s.type_name, "identifier": s.identifier, "command": s.command, "cloudformation_stack": s.cloudformation_stack});
            let mut document = json::document(&heading, found.unmanaged.iter().map(entry).collect());
            document["gaps"] = found.gaps.iter().map(|(type_name, reason)| json!({"type": type_name, "reason": reason})).collect();
            document
        },
    );
    Ok(Exit::Done)
}
