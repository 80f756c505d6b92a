//! The file that `--trace` writes: a line about the run, one for each request, and one about its end.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{panic, thread};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use serde_json::json;

use super::Exit;
use super::terminal::Terminal;
use crate::render::table::Tone;
use crate::runtime::{RunError, Stop, now, timestamp};
use crate::trace::Trace;

const BEGINNING: &str = r#"{"cloudrec_trace":"#;

pub struct TraceFile {
    pub trace: Arc<Trace>,
    path: PathBuf,
    /// Taken by whichever ends the run first, the command, a signal or a crash.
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
    pub fn create(path: &Path, command: &Command, matches: &ArgMatches) -> Result<Self, RunError> {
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
        // The mode above holds only for a new file. Some file systems have no modes.
        #[cfg(unix)]
        if path.is_file() {
            drop(file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)));
        }
        let first = json!({
            "cloudrec_trace": 1,
            "version": env!("CARGO_PKG_VERSION"),
            "platform": format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            "time": timestamp(now()),
            "command": outline(command, matches).join(" "),
        });
        writeln!(file, "{first}").map_err(unwritable)?;
        Ok(Self { trace: Trace::start(), path: path.to_owned(), file: Mutex::new(Some(file)) })
    }

    /// A release build does not unwind, so no `Drop` would do this.
    pub fn finish_on_crash(self: &Arc<Self>, terminal: &Arc<Terminal>) {
        let (file, terminal, report) = (Arc::clone(self), Arc::clone(terminal), panic::take_hook());
        panic::set_hook(Box::new(move |crash| {
            // The thread that crashed may hold a lock that writing needs.
            let (file, terminal, (done, finished)) = (Arc::clone(&file), Arc::clone(&terminal), mpsc::channel());
            drop(thread::Builder::new().spawn(move || {
                file.finish(None, &terminal);
                done.send(())
            }));
            let _ = finished.recv_timeout(Stop::EXIT_DEADLINE);
            report(crash);
        }));
    }

    /// `exit` is `None` after a crash. A trace that cannot be written does not change the exit status.
    pub(super) fn finish(&self, exit: Option<Exit>, terminal: &Terminal) {
        // The lock is held to the end, so that nobody exits while another writes.
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let (Some(file), path) = (file.take(), self.path.display()) else { return };
        match self.write(BufWriter::new(file), exit) {
            Ok(()) => terminal.say(&format!("The trace is in {path}. Read it before you share it."), Tone::Faint),
            Err(error) => terminal.say(&format!("warning: cannot write the trace {path}: {error}"), Tone::Changed),
        }
    }

    fn write(&self, mut out: impl Write, exit: Option<Exit>) -> io::Result<()> {
        if holds_something_else(&self.path)? {
            return Err(io::Error::other("the run wrote another file of that name"));
        }
        let mut written = Ok(());
        let dropped = self.trace.for_each_masked(&mut |line| {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::flags::Common;

    #[test]
    fn a_crash_ends_the_trace() {
        let (folder, command) = (tempfile::tempdir().unwrap(), Command::new("cloudrec"));
        let (path, matches) = (folder.path().join("trace"), command.clone().get_matches_from(["cloudrec"]));
        let file = Arc::new(TraceFile::create(&path, &command, &matches).unwrap());
        file.finish_on_crash(&Arc::new(Terminal::new(&Common::default())));
        assert!(thread::spawn(|| panic!("on purpose")).join().is_err());
        assert!(std::fs::read_to_string(path).unwrap().ends_with("{\"exit\":null,\"dropped\":0}\n"));
    }
}
