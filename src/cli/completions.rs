use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit, Invocation};
use crate::runtime::RunError;

/// Print a completion script
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  source <(cloudrec completions bash)\n  cloudrec completions fish > ~/.config/fish/completions/cloudrec.fish"
)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cloudrec", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    invocation.terminal.answer(&script(arguments.shell));
    Ok(Exit::Done)
}
