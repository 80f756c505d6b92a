use serde_json::json;

use super::flags::{Format, Planning};
use super::history::run_number;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, apply};
use crate::history::{Rollback, prepare_rollback};
use crate::render::history::short_commit;
use crate::render::listed;
use crate::render::table::Tone;
use crate::runtime::{RunError, timestamp};

/// Apply the spec and parameters of an earlier run
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec rollback\n  cloudrec rollback 7 --yes --allow-replace=Vpc")]
pub struct Arguments {
    /// The run to go back to [default: the last successful apply that differs from the latest]
    #[arg(value_name = "N", value_parser = run_number)]
    number: Option<u64>,
    #[command(flatten)]
    planning: Planning,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (mut workspace, terminal) = (Workspace::open(invocation, None, SpecUse::Optional).await?, &invocation.terminal);
    let Rollback { run, source, differing } =
        Box::pin(prepare_rollback(&workspace.context, &workspace.source, arguments.number)).await?;
    let commit = if run.commit.is_some() { format!(", commit {}", short_commit(&run)) } else { String::new() };
    terminal.say(&format!("Rolling back to run {} ({}{commit}).", run.number, timestamp(run.started)), Tone::Plain);
    if terminal.format == Format::Json {
        terminal.show(|_| String::new(), |_| json!({"rolled_back_to": run.number, "differing_files": differing}));
    }
    workspace.source = source;
    let file = workspace.file.clone();
    let exit = apply::reconcile(invocation, &workspace.into(), "rollback", arguments.planning.options(), None).await?;
    if exit != Exit::Done {
        return Ok(exit);
    }
    let (file, number) = (file.display(), run.number);
    let undoes = "A rollback edits no file, so the next apply undoes it unless you restore";
    let (text, tone) = match differing.as_deref() {
        Some([]) => (format!("{file} is as it was in run {number}."), Tone::Faint),
        Some([one]) => (format!("{one} now differs from the stack.\n{undoes} that one."), Tone::Changed),
        Some(files) => (format!("{} now differ from the stack.\n{undoes} them.", listed(files)), Tone::Changed),
        None => (format!("{file} could not be compared with run {number}.\n{undoes} that one."), Tone::Changed),
    };
    terminal.say(&text, tone);
    Ok(exit)
}
