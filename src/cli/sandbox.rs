use std::path::PathBuf;

use clap::Subcommand;

use super::signals::Signals;
use super::{Exit, Invocation};
use crate::render::table::Tone;
use crate::runtime::RunError;
use crate::sandbox::{ACCOUNT, Options, REGION, Sandbox};

/// Run the simulated cloud on its own
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec sandbox serve --port 4566")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve on loopback until interrupted, and print the URL
    #[command(
        after_help = "Examples:\n  cloudrec sandbox serve --port 4566\n  cloudrec sandbox serve --folder .cloudrec/sandbox/account"
    )]
    Serve {
        /// The port [default: any free one]
        #[arg(long, default_value_t = 0, hide_default_value = true)]
        port: u16,
        /// Keep the account here; .cloudrec/sandbox/account is the one that --sandbox uses [default: in memory]
        #[arg(long, value_name = "DIR")]
        folder: Option<PathBuf>,
    },
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let Command::Serve { port, folder } = arguments.command;
    let mut signals = Signals::listen();
    let refused = |error| RunError::new(format!("the sandbox cannot start: {error}"), "Check --port and --folder.");
    let sandbox = Sandbox::start(Options { port, folder }).map_err(refused)?;
    let url = sandbox.url();
    invocation.terminal.answer(&format!("{url}\n"));
    let variables =
        format!("AWS_ENDPOINT_URL={url} AWS_DEFAULT_REGION={REGION} AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test");
    invocation.terminal.say(
        &format!("SANDBOX: simulated account {ACCOUNT}. To point a client at it:\n  export {variables}"),
        Tone::Plain,
    );
    signals.next().await;
    Ok(Exit::Done)
}
