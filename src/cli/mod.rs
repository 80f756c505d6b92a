//! The command line: a file for each command, and what they share.

mod adopt;
mod apply;
mod assembly;
mod completions;
mod destroy;
mod discover;
mod doctor;
mod drift;
mod export;
mod flags;
mod history;
mod iam_policy;
mod iam_resources;
mod import;
mod init;
mod joining;
#[cfg(test)]
mod manual;
mod mistaken_files;
mod mistyped;
mod outputs;
mod parameters;
mod plan;
mod project;
mod rollback;
mod sandbox;
mod schema;
mod show;
mod signals;
mod stacks;
mod state;
mod state_move;
mod terminal;
mod trace_file;
mod validate;
mod watch;
mod workspace;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use crate::runtime::{RunError, Stop};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::flags::{Common, Format};
use self::terminal::Terminal;
use self::trace_file::TraceFile;
use crate::spec::Problem;

/// Values nest up to 128 levels, and the code that walks them recurses.
const STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    Error = 1,
    Differs = 2,
    Blocked = 3,
}

/// Keeps cloud resources in line with a YAML file.
#[derive(Parser)]
#[command(
    name = "cloudrec",
    version,
    max_term_width = 120,
    after_help = "\
Examples:
  cloudrec init && cloudrec apply --sandbox
  cloudrec plan -f prod.yaml --profile prod
  cloudrec plan --env prod

Exit status: 0 done, 1 error, 2 drift or changes found, 3 blocked before any write."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Arguments),
    Validate(validate::Arguments),
    Doctor(doctor::Arguments),
    Plan(plan::Arguments),
    Show(show::Arguments),
    Apply(apply::Arguments),
    Destroy(destroy::Arguments),
    Adopt(adopt::Arguments),
    Discover(discover::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Drift(drift::Arguments),
    Watch(watch::Arguments),
    History(history::Arguments),
    Rollback(rollback::Arguments),
    State(state::Arguments),
    Outputs(outputs::Arguments),
    Schema(schema::Arguments),
    IamPolicy(iam_policy::Arguments),
    Sandbox(sandbox::Arguments),
    Completions(completions::Arguments),
}

/// What a command runs with.
struct Invocation {
    common: Common,
    terminal: Arc<Terminal>,
    /// Signals are caught from the first stack on, once for all of them.
    stop: OnceLock<Stop>,
    trace_file: Option<Arc<TraceFile>>,
}

async fn dispatch(command: Command, invocation: &Invocation) -> Result<Exit, RunError> {
    let takes_markdown =
        matches!(command, Command::Plan(_) | Command::Drift(_) | Command::Apply(_) | Command::Destroy(_));
    let takes_markdown =
        takes_markdown || matches!(command, Command::Show(_) | Command::History(_) | Command::Rollback(_));
    if invocation.common.output == Format::Markdown && !takes_markdown {
        return Err(RunError::new(
            "this command has no Markdown output",
            "--output markdown is for plans, drift and history. Use table or json.",
        ));
    }
    if invocation.common.stacks.len() > 1 && invocation.common.env.is_none() {
        return Err(RunError::new("--stack is given more than once", "A run covers several stacks only with --env."));
    }
    match command {
        Command::Init(arguments) => init::run(arguments, invocation),
        Command::Validate(arguments) => validate::run(arguments, invocation),
        Command::Doctor(arguments) => doctor::run(arguments, invocation).await,
        Command::Plan(arguments) => plan::run(arguments, invocation).await,
        Command::Show(arguments) => show::run(arguments, invocation),
        Command::Apply(arguments) => apply::run(arguments, invocation).await,
        Command::Destroy(arguments) => destroy::run(arguments, invocation).await,
        Command::Adopt(arguments) => adopt::run(arguments, invocation).await,
        Command::Discover(arguments) => discover::run(arguments, invocation).await,
        Command::Import(arguments) => import::run(arguments, invocation).await,
        Command::Export(arguments) => export::run(arguments, invocation).await,
        Command::Drift(arguments) => drift::run(arguments, invocation).await,
        Command::Watch(arguments) => watch::run(arguments, invocation).await,
        Command::History(arguments) => history::run(arguments, invocation).await,
        Command::Rollback(arguments) => rollback::run(arguments, invocation).await,
        Command::State(arguments) => state::run(arguments, invocation).await,
        Command::Outputs(arguments) => outputs::run(arguments, invocation).await,
        Command::Schema(arguments) => schema::run(arguments, invocation).await,
        Command::IamPolicy(arguments) => iam_policy::run(arguments, invocation),
        Command::Sandbox(arguments) => sandbox::run(arguments, invocation).await,
        Command::Completions(arguments) => completions::run(arguments, invocation),
    }
}

/// clap's own status for a usage error is 2, which would read as "changes".
fn usage(error: &clap::Error, arguments: &[OsString]) -> Exit {
    if let Some(failure) = mistyped::in_place_of(error, arguments) {
        return bare_terminal(arguments).finish(Err(failure));
    }
    let _ = error.print();
    if !error.use_stderr() {
        return Exit::Done;
    }
    let terminal = bare_terminal(arguments);
    if terminal.format == Format::Json {
        terminal.print_document(&[Problem::error(format!("usage: {}", error.kind()))]);
    }
    Exit::Error
}

/// For a command line that did not parse.
fn bare_terminal(arguments: &[OsString]) -> Terminal {
    let wants_json = arguments.iter().any(|word| word == "--output=json")
        || arguments.windows(2).any(|pair| pair == ["--output", "json"]);
    Terminal::new(&Common { output: if wants_json { Format::Json } else { Format::Table }, ..Common::default() })
}

fn execute(arguments: Vec<OsString>) -> Exit {
    let mut grammar = Cli::command();
    let parsed = grammar.try_get_matches_from_mut(&arguments);
    let (Cli { command, common }, matches) = match parsed.and_then(|found| Ok((Cli::from_arg_matches(&found)?, found)))
    {
        Ok(parsed) => parsed,
        Err(error) => return usage(&mistyped::with_safe_suggestions(error, &arguments), &arguments),
    };
    let terminal = Arc::new(Terminal::new(&common));
    let create = |path: &std::path::Path| TraceFile::create(path, &grammar, &matches).map(Arc::new);
    let checked = mistyped::check(&grammar, &matches, &arguments);
    let trace_file = match checked.and_then(|()| common.trace.as_deref().map(create).transpose()) {
        Ok(file) => file,
        Err(failure) => return terminal.finish(Err(failure)),
    };
    trace_file.iter().for_each(|file| file.finish_on_crash(&terminal));
    let invocation = Invocation { terminal, common, stop: OnceLock::new(), trace_file };
    let result = match tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build() {
        Ok(runtime) => {
            let result = runtime.block_on(dispatch(command, &invocation));
            runtime.shutdown_background();
            result
        }
        Err(error) => Err(Problem::error(format!("cannot start: {error}")).into()),
    };
    let exit = invocation.terminal.finish(result);
    invocation.trace_file.iter().for_each(|file| file.finish(Some(exit), &invocation.terminal));
    exit
}

/// Runs the command line. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || execute(arguments));
    ExitCode::from(thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(Exit::Error) as u8)
}
