use std::collections::BTreeMap;

use serde_json::json;

use super::flags::SpecOperand;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::render::table::{Tone, line};
use crate::render::{Style, json, listed, value};
use crate::runtime::RunError;
use crate::value::Value;

/// Print the stack's outputs, as the last apply left them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec outputs\n  curl \"$(cloudrec outputs --name ApiUrl)\"")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Print this output's bare value
    #[arg(long, value_name = "OUTPUT")]
    name: Option<String>,
}

/// Lines and not a grid, so that a URL or an ARN can be copied whole.
pub fn table(style: &Style, outputs: &BTreeMap<String, Value>) -> String {
    outputs
        .iter()
        .map(|(name, output)| line(style, &format!("{name} = {}", value::inline(Some(output))), Tone::Plain))
        .collect()
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let workspace = Workspace::open(invocation, arguments.operand.spec, SpecUse::Optional).await?;
    let never = || {
        RunError::new(
            format!("there is no state in {}", workspace.context.store.describe()),
            "Outputs exist after `cloudrec apply`.",
        )
    };
    let mut outputs = workspace.context.store.load().await?.header.ok_or_else(never)?.outputs;
    let Some(name) = arguments.name else {
        invocation.terminal.show(|style| table(style, &outputs), |_| json!({"outputs": json::outputs(&outputs)}));
        return Ok(Exit::Done);
    };
    let missing = RunError::new(
        format!("there is no output named {name}"),
        format!("The outputs are: {}", listed(outputs.keys())),
    );
    let output = outputs.remove(&name).ok_or(missing)?;
    if output.is_sensitive() {
        return Err(RunError::new(
            format!("{name} is a secret, and state does not hold it"),
            "Read it from its source.",
        ));
    }
    let bare = value::inline(Some(&output));
    invocation
        .terminal
        .show(|style| line(style, &bare, Tone::Plain), |_| json!({"outputs": json::outputs(&[(name, output)].into())}));
    Ok(Exit::Done)
}
