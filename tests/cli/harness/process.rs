//! A run of the binary, while it lasts and once it is over.

use std::io::Read;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

/// Only a failing test waits this long, so it is generous to a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !condition() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep((began.elapsed() / 20).clamp(Duration::from_millis(2), Duration::from_millis(50)));
    }
    true
}

#[track_caller]
pub fn eventually(what: &str, condition: impl FnMut() -> bool) {
    assert!(comes_true(condition), "gave up waiting until {what}");
}

#[derive(Default)]
struct Stream {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Stream {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Self {
        let Some(mut pipe) = pipe else { return Self::default() };
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                sink.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    fn so_far(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into_owned()
    }

    fn whole(&mut self) -> String {
        self.reader.take().into_iter().for_each(|reader| reader.join().unwrap());
        self.so_far()
    }
}

/// A process that is killed when this is dropped.
pub struct Running {
    child: Child,
    words: String,
    stdout: Stream,
    stderr: Stream,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let words = command.get_args().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let mut child = command.spawn().unwrap();
        Self { words, stdout: Stream::of(child.stdout.take()), stderr: Stream::of(child.stderr.take()), child }
    }

    pub fn stdout(&self) -> String {
        self.stdout.so_far()
    }

    fn transcript(&self) -> String {
        self.stdout.so_far() + &self.stderr.so_far()
    }

    #[track_caller]
    pub fn until_it_says(&self, text: &str) {
        let said = comes_true(|| self.transcript().contains(text));
        assert!(said, "`{}` never said {text:?}:\n{}", self.words, self.transcript());
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Takes a name such as `INT`.
    pub fn signal(&self, name: &str) {
        let sent = Command::new("/bin/sh").args(["-c", &format!("kill -s {name} {}", self.child.id())]).status();
        assert!(sent.unwrap().success());
    }

    /// As `kill -9`.
    pub fn kill(mut self) -> Outcome {
        self.child.kill().unwrap();
        self.finish()
    }

    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        assert!(comes_true(|| self.has_ended()), "`{}` never ended:\n{}", self.words, self.transcript());
        let status = self.child.wait().unwrap().code();
        let outcome =
            Outcome { words: self.words.clone(), status, stdout: self.stdout.whole(), stderr: self.stderr.whole() };
        outcome.never_says("panicked at");
        outcome
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Outcome {
    words: String,
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "\n$ cloudrec {} -> {:?}\n{}{}", self.words, self.status, self.stdout, self.stderr)
    }
}

impl Outcome {
    #[track_caller]
    pub fn exited(self, status: i32) -> Self {
        assert!(self.status == Some(status), "expected exit status {status}{self}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text) || self.stderr.contains(text), "expected {text:?}{self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.stdout.contains(text) && !self.stderr.contains(text), "did not expect {text:?}{self}");
        self
    }

    #[track_caller]
    pub fn says_in_order(&self, texts: &[&str]) -> &Self {
        let whole = format!("{}{}", self.stdout, self.stderr);
        let rest = texts.iter().try_fold(whole.as_str(), |rest, text| Some(rest.split_once(text)?.1));
        assert!(rest.is_some(), "expected {texts:?}, in that order{self}");
        self
    }

    /// The first command that is suggested on a line of its own, without the program's name.
    #[track_caller]
    pub fn suggestion(&self) -> String {
        let line = self.stdout.lines().find_map(|line| line.trim().strip_prefix("cloudrec "));
        line.unwrap_or_else(|| panic!("expected a suggested command{self}")).replace('\'', "")
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("expected one JSON document: {error}{self}"))
    }

    #[track_caller]
    pub fn resources(&self) -> Vec<Json> {
        self.json()["resources"].as_array().unwrap_or_else(|| panic!("expected resources{self}")).clone()
    }

    #[track_caller]
    pub fn resource(&self, name: &str) -> Json {
        let found = self.resources().into_iter().find(|resource| resource["name"] == name);
        found.unwrap_or_else(|| panic!("expected {name}{self}"))
    }

    /// The paths of a resource's changes, sorted.
    #[track_caller]
    pub fn paths(&self, name: &str) -> Vec<String> {
        let changes = self.resource(name)["changes"].as_array().unwrap().clone();
        sorted(changes.iter().map(|change| text(&change["path"])))
    }

    /// Checks every action or status that is worth a look, written as `update Logs, replace Vpc`, by name.
    #[track_caller]
    pub fn lists(&self, expected: &str) -> &Self {
        let mut resources = self.resources();
        resources.sort_by_key(|resource| text(&resource["name"]));
        let verdicts = resources.iter().map(|it| (text(it.get("action").unwrap_or(&it["status"])), text(&it["name"])));
        let notable = verdicts.filter(|(verdict, _)| verdict != "none" && verdict != "in_sync");
        let actual = notable.map(|(verdict, name)| format!("{verdict} {name}")).collect::<Vec<_>>().join(", ");
        assert!(actual == expected, "expected {expected:?}, and got {actual:?}{self}");
        self
    }
}

#[track_caller]
pub fn text(value: &Json) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

pub fn sorted(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<_> = texts.into_iter().collect();
    texts.sort();
    texts
}
