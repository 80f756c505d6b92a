use std::path::PathBuf;

use super::flags::{Planning, SpecOperand};
use super::stacks::Workspaces;
use super::workspace::{SpecUse, replace_file};
use super::{Exit, Invocation};
use crate::apply;
use crate::render::table::Tone;
use crate::runtime::RunError;
use crate::spec::{PROJECT_FILE, Problem};

/// Show what apply would do
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec plan\n  cloudrec plan --offline\n  cloudrec plan --out reviewed.plan --output markdown"
)]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Use the spec and state alone, with no credentials
    #[arg(long)]
    offline: bool,
    /// Save the plan, for `apply --plan`
    #[arg(long, value_name = "FILE", conflicts_with = "offline")]
    out: Option<PathBuf>,
    /// Exit 2 if there are changes
    #[arg(long)]
    detailed_exitcode: bool,
    #[command(flatten)]
    planning: Planning,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Required).await?;
    let is_a_spec = |out: PathBuf| {
        out.ends_with(PROJECT_FILE)
            || workspaces.all.iter().any(|it| it.file.canonicalize().is_ok_and(|file| file == out))
    };
    if arguments.out.as_ref().is_some_and(|out| out.canonicalize().is_ok_and(is_a_spec)) {
        return Err(RunError::new(
            "--out names the spec itself",
            "Give the plan a file of its own, such as reviewed.plan.",
        ));
    }
    let options = workspaces.qualify(arguments.planning.options())?;
    let mut preview =
        apply::preview(&workspaces.members(), &options, arguments.offline, arguments.out.is_some()).await?;
    match (&arguments.out, &mut preview.saved) {
        (Some(file), Some(saved)) => {
            saved.review = crate::render::saved::review(&invocation.terminal.heading(), &preview.plan);
            replace_file(file, &saved.to_bytes().map_err(Problem::error)?)?;
            let flags = invocation.terminal.style().flags;
            invocation
                .terminal
                .say(&format!("Saved. To carry it out: cloudrec apply --plan {}{flags}", file.display()), Tone::Plain);
        }
        (Some(file), None) => {
            let older = if file.is_file() {
                format!(" {} still holds what it did before.", file.display())
            } else {
                String::new()
            };
            invocation
                .terminal
                .say(&format!("The plan was not saved, since it cannot be applied.{older}"), Tone::Changed)
        }
        (None, _) => {}
    }
    match &preview.plan {
        plan if plan.has_errors() => Err(apply::errors(plan).into()),
        plan if plan.is_blocked() => Ok(Exit::Blocked),
        plan if plan.has_work() && arguments.detailed_exitcode => Ok(Exit::Differs),
        _ => Ok(Exit::Done),
    }
}
