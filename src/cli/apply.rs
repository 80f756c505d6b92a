use std::path::{Path, PathBuf};

use serde_json::json;

use super::flags::{Format, Planning, SpecOperand};
use super::project::Environment;
use super::stacks::Workspaces;
use super::terminal::past_tense;
use super::workspace::{self, SpecUse, Workspace};
use super::{Exit, Invocation, outputs};
use crate::apply::{self, Outcome, Request};
use crate::plan::parameters::Origin;
use crate::plan::saved::SavedPlan;
use crate::plan::{Action, Options};
use crate::render::table::{Tone, line};
use crate::render::{json, listed};
use crate::runtime::{RunError, Source};
use crate::spec::Problem;

/// Show the plan, ask, and carry it out
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec apply\n  cloudrec apply --yes --allow-replace=Vpc\n  cloudrec apply --yes --plan reviewed.plan"
)]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Carry out a saved plan, exactly and once
    #[arg(long, value_name = "FILE", conflicts_with_all = ["targets", "excludes", "replace", "resend", "refresh"])]
    plan: Option<PathBuf>,
    #[command(flatten)]
    planning: Planning,
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let Some(file) = &arguments.plan else {
        let workspaces = Workspaces::open(invocation, arguments.operand.spec, SpecUse::Required).await?;
        return reconcile(invocation, &workspaces, "apply", arguments.planning.options(), None).await;
    };
    let (saved, workspaces) = Box::pin(open_saved(invocation, file, arguments.operand.spec)).await?;
    let result = reconcile(invocation, &workspaces, "apply --plan", saved.replanning_options(), Some(&saved)).await;
    if !saved.is_used
        && let Some(used) = saved.used()
    {
        let mut has_begun = false;
        for Workspace { context, source, .. } in &workspaces.all {
            let first = saved.stack(&source.stack).filter(|stack| stack.first_in.is_some());
            let stored = context.store.load().await.ok().and_then(|state| state.header);
            has_begun |= stored.zip(first).is_some_and(|(header, first)| header.lineage == first.header.lineage);
        }
        if has_begun && !used.to_bytes().is_ok_and(|bytes| workspace::replace_file(file, &bytes).is_ok()) {
            let text = format!("{} could not be marked as applied. Do not apply it to another state.", file.display());
            invocation.terminal.say(&text, Tone::Changed);
        }
    }
    result
}

async fn open_saved(
    invocation: &Invocation,
    file: &Path,
    operand: Option<PathBuf>,
) -> Result<(SavedPlan, Workspaces), RunError> {
    let common = &invocation.common;
    let unusable = |why: String| {
        RunError::new(
            format!("{} cannot be applied: {why}", file.display()),
            "Make one with `cloudrec plan --out FILE`.",
        )
    };
    let saved = std::fs::read(file)
        .map_err(|error| error.to_string())
        .and_then(|bytes| SavedPlan::parse(&bytes))
        .map_err(unusable)?;
    if saved.sandbox != common.sandbox {
        return Err(unusable(format!("it was made {} --sandbox", if saved.sandbox { "with" } else { "without" })));
    }
    if saved.environment != common.env {
        let made = saved.environment.as_ref().map_or("without --env".to_owned(), |name| format!("with --env {name}"));
        return Err(unusable(format!("it was made {made}")));
    }
    if let Some(environment) = Environment::read(common, operand.as_ref())? {
        let names: Vec<_> = saved.stacks().map(|stack| stack.stack.clone()).collect();
        let (named, _) = environment.choose(&common.stacks, SpecUse::Required)?;
        if !common.stacks.is_empty() && (named.len() != names.len() || named.iter().any(|it| !names.contains(&it.key)))
        {
            return Err(unusable(format!("it was made for --stack {}", names.join(","))));
        }
        let mut workspaces = Workspaces::of(invocation, environment, &names, SpecUse::Required, Some(&saved)).await?;
        workspaces.all.iter_mut().try_for_each(|workspace| give_saved_arguments(&mut workspace.source, &saved))?;
        return Ok((saved, workspaces));
    }
    let (plan, saved) = (&saved, &saved.first);
    let spec_file = operand.or_else(|| common.file.clone()).unwrap_or_else(|| saved.spec_file.clone().into());
    let stack = common.stack().unwrap_or(&saved.stack);
    let spec = match workspace::saved_spec(saved, &spec_file) {
        Some(copy) => Some(copy?),
        None => workspace::read_spec(&spec_file, Some(stack), SpecUse::Required)?,
    };
    let mut source = workspace::source(common, &spec_file, spec)?;
    if *source.assembly().map_or(stack, |assembly| &assembly.stack_name) != saved.stack {
        return Err(unusable(format!("it was made for the stack {}", saved.stack)));
    }
    source.stack.clone_from(&saved.stack);
    if let Some(spec) = &source.spec {
        let merged = source.parameters.with_saved(spec, &saved.header, saved.parameters.as_ref());
        source.parameters = merged.ok_or_else(|| apply::stale("it was made with other parameters"))?;
        source.parameters.expect_no_echo(spec, &saved.header)?;
    }
    Ok((plan.clone(), Workspace::of(invocation, spec_file, source, SpecUse::Required).await?.into()))
}

/// A project's parameters come from its file. Those that the plan was given on top of them come from the plan.
fn give_saved_arguments(source: &mut Source, saved: &SavedPlan) -> Result<(), RunError> {
    for (name, text) in saved.stack(&source.stack).into_iter().flat_map(|stack| &stack.arguments) {
        if source.parameters.values.get(name).is_some_and(|(now, origin)| *origin == Origin::CommandLine && now != text)
        {
            return Err(apply::stale("it was made with other parameters").into());
        }
        source.give(name, Some(text.clone()));
    }
    Ok(())
}

/// Runs apply, destroy or a revert, and reports how it went.
pub async fn reconcile(
    invocation: &Invocation,
    workspaces: &Workspaces,
    command: &str,
    options: Options,
    saved: Option<&SavedPlan>,
) -> Result<Exit, RunError> {
    let request = Request { stacks: &workspaces.members(), options: &workspaces.qualify(options)?, saved, hold: None };
    let Outcome::Done { summary, outputs } = Box::pin(apply::reconcile(command, request)).await? else {
        return Ok(Exit::Blocked);
    };
    let done = [Action::Create, Action::Update, Action::Delete, Action::Forget]
        .map(|action| (summary.done.get(&action).copied().unwrap_or(0), past_tense(action)));
    let all: Vec<_> = done
        .into_iter()
        .chain([(summary.recorded, "recorded"), (summary.failures.len(), "failed"), (summary.skipped, "skipped")])
        .collect();
    let counts: Vec<_> = all.iter().filter(|(number, _)| *number > 0).collect();
    let text = |style: &_| {
        let (word, tone) = if summary.is_success() { ("Done", Tone::Added) } else { ("Incomplete", Tone::Alarm) };
        let text = format!("{word}: {}.", listed(counts.iter().map(|(number, what)| format!("{number} {what}"))));
        let text = if counts.is_empty() { String::new() } else { line(style, &text, tone) };
        let show_outputs = summary.is_success() && !counts.is_empty() && invocation.terminal.format == Format::Table;
        text + &if show_outputs { outputs::table(style, &outputs) } else { String::new() }
    };
    let result: serde_json::Map<_, _> = all.iter().map(|(number, what)| ((*what).to_owned(), json!(number))).collect();
    invocation
        .terminal
        .show(text, |_| json!({"result": result, "failed": summary.failed, "outputs": json::outputs(&outputs)}));
    match summary {
        summary if summary.is_success() => Ok(Exit::Done),
        summary if summary.failures.is_empty() => Err(Problem::error("interrupted")
            .with_help("What was done is recorded. Run the command again to go on.")
            .into()),
        summary => Err(summary.failures.into()),
    }
}
