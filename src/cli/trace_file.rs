//! The file that `--trace` writes: a line about the run, one for each request, and one about its end.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use serde_json::json;

use super::Exit;
use crate::runtime::{RunError, now, timestamp};
use crate::schema::Registry;
use crate::trace::Trace;

const BEGINNING: &str = r#"{"cloudrec_trace":"#;

pub struct TraceFile {
    pub trace: Arc<Trace>,
    pub path: PathBuf,
    registry: Registry,
    /// Taken by whichever ends the run first, the command or a signal.
    file: Mutex<Option<File>>,
}

/// The command and its flags, without their values.
fn outline(command: &Command, matches: &ArgMatches) -> Vec<String> {
    let inner = matches.subcommand().and_then(|(name, inner)| Some(outline(command.find_subcommand(name)?, inner)));
    let flags = || {
        let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
        let given =
            command.get_arguments().filter(|flag| flag.get_long().is_some() && is_given(flag.get_id().as_str()));
        given.filter_map(|flag| Some(format!("--{}", flag.get_long()?))).collect()
    };
    [vec![command.get_name().to_owned()], inner.unwrap_or_else(flags)].concat()
}

/// Whether writing there would lose something. `--trace prod.yaml` is an easy slip.
fn holds_something_else(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(BEGINNING.len() as u64).read_to_end(&mut start)?;
    }
    Ok(!start.is_empty() && start != BEGINNING.as_bytes())
}

impl TraceFile {
    /// The file is made at once, so that no run is wasted on one that cannot be written.
    pub fn create(path: &Path, command: &Command, matches: &ArgMatches, registry: Registry) -> Result<Self, RunError> {
        let unwritable = |error: io::Error| {
            RunError::new(format!("cannot write the trace {}: {error}", path.display()), "Give --trace another file.")
        };
        if holds_something_else(path).map_err(unwritable)? {
            return Err(RunError::new(
                format!("{} exists, and is not an earlier trace", path.display()),
                "--trace takes the file to write, such as --trace trace.jsonl.",
            ));
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create(true).truncate(true).open(path).map_err(unwritable)?;
        let first = json!({
            "cloudrec_trace": 1,
            "version": env!("CARGO_PKG_VERSION"),
            "platform": format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            "time": timestamp(now()),
            "command": outline(command, matches).join(" "),
        });
        writeln!(file, "{first}").map_err(unwritable)?;
        Ok(Self { trace: Trace::start(), path: path.to_owned(), registry, file: Mutex::new(Some(file)) })
    }

    /// `exit` is `None` after a crash.
    pub(super) fn finish(&self, exit: Option<Exit>) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(mut out) = file.take().map(BufWriter::new) else { return Ok(()) };
        let mut written = Ok(());
        let dropped = self.trace.for_each_masked(&self.registry, &mut |line| {
            if written.is_ok() {
                written = writeln!(out, "{line}");
            }
        });
        let last = json!({"exit": exit.map(|exit| exit as u8), "dropped": dropped});
        written?;
        writeln!(out, "{last}")?;
        out.flush()
    }
}
