use std::collections::BTreeMap;

use futures::future::try_join_all;
use serde_json::json;

use super::flags::SpecOperand;
use super::stacks::Workspaces;
use super::workspace::SpecUse;
use super::{Exit, Invocation};
use crate::address::Address;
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
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Optional).await?;
    let states = try_join_all(workspaces.all.iter().map(|it| it.context.store.load())).await?;
    if states.iter().all(|state| state.header.is_none()) {
        let message = format!("there is no state in {}", invocation.terminal.heading().state);
        return Err(RunError::new(message, "Outputs exist after `cloudrec apply`."));
    }
    let mut outputs = BTreeMap::new();
    for (workspace, state) in workspaces.all.iter().zip(states) {
        let own = state.header.into_iter().flat_map(|header| header.outputs);
        outputs.extend(
            own.map(|(name, value)| (Address::from(&*name).qualified(workspace.context.prefix()).to_string(), value)),
        );
    }
    let Some(name) = arguments.name else {
        invocation.terminal.show(|style| table(style, &outputs), |_| json!({"outputs": json::outputs(&outputs)}));
        return Ok(Exit::Done);
    };
    // In a project, a bare name will do where one stack has it.
    let alike: Vec<_> = outputs.keys().filter(|key| key.split_once(':').is_some_and(|(_, own)| own == name)).collect();
    let name = if let [only] = alike[..] { only.clone() } else { name };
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
