//! Where records lie, and for how long.
//!
//! A run has up to four files, none of which is ever changed: `N.changes.json`, `N.spec.json`, `N.started.json`, and at
//! its end `N.OUTCOME.json`. So a run that is killed shows by the file that it lacks.

use std::collections::BTreeMap;

use futures::{StreamExt, stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::addresses::Readdress;
use super::run::{Changes, Outcome, RunRecord};
use crate::runtime::{Context, RunError};
use crate::spec::{Problem, SpecCopy};
use crate::state::{Archive, ArchivedFile, StateError};

const FORMAT_VERSION: u32 = 1;
pub(super) const MAX_RUNS: usize = 100;
const MAX_TOTAL_BYTES: u64 = 64 << 20;
pub(super) const MAX_FILE_BYTES: usize = 16 << 20;
const READS_AT_ONCE: usize = 16;

pub(super) const CHANGES: &str = "changes";
pub(super) const SPEC: &str = "spec";
pub(super) const STARTED: &str = "started";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format_version: u32,
    content: T,
}

/// A run, or why its record cannot be read.
pub struct Listed {
    pub number: u64,
    pub run: Result<RunRecord, String>,
}

/// The size of each file of each run, by the run's number and the middle of the file's name.
#[derive(Default)]
struct Index(BTreeMap<u64, BTreeMap<String, u64>>);

impl Index {
    fn of(files: Vec<ArchivedFile>) -> Self {
        let mut index = Self::default();
        for ArchivedFile { name, size } in files {
            let parts = name.strip_suffix(".json").and_then(|stem| stem.split_once('.'));
            if let Some((Ok(number), part)) = parts.map(|(number, part)| (number.parse::<u32>(), part))
                && file_name(number.into(), part) == name
            {
                index.0.entry(number.into()).or_default().insert(part.to_owned(), size);
            }
        }
        index
    }

    fn outcome(&self, number: u64) -> Option<Outcome> {
        let parts = self.0.get(&number)?;
        [Outcome::Succeeded, Outcome::Failed, Outcome::Interrupted].into_iter().find(|it| parts.contains_key(it.word()))
    }

    /// The newest run that succeeded and has a spec.
    fn last_applied(&self) -> Option<u64> {
        let is_applied =
            |number: &u64| self.outcome(*number) == Some(Outcome::Succeeded) && self.0[number].contains_key(SPEC);
        self.0.keys().rev().copied().find(is_applied)
    }

    /// The oldest runs that are over either limit. The newest stays, and so does the last successful apply, so that a
    /// `watch` which keeps failing cannot push out the way back.
    fn expired(&self) -> Vec<u64> {
        let (way_back, mut bytes) = (self.last_applied(), 0);
        let mut expired = Vec::new();
        for (newer, (number, parts)) in self.0.iter().rev().enumerate() {
            bytes = parts.values().fold(bytes, |sum: u64, size| sum.saturating_add(*size));
            if newer > 0 && Some(*number) != way_back && (newer >= MAX_RUNS || bytes > MAX_TOTAL_BYTES) {
                expired.push(*number);
            }
        }
        expired
    }
}

fn file_name(number: u64, part: &str) -> String {
    format!("{number:06}.{part}.json")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, &'static str> {
    const DAMAGED: &str = "is damaged";
    let label: Versioned<serde::de::IgnoredAny> = serde_json::from_slice(bytes).map_err(|_| DAMAGED)?;
    if label.format_version != FORMAT_VERSION {
        return Err("was written by a newer cloudrec");
    }
    serde_json::from_slice::<Versioned<T>>(bytes).map(|it| it.content).map_err(|_| DAMAGED)
}

/// One stack's records, as they were when it was opened.
pub struct History {
    archive: Box<dyn Archive>,
    index: Index,
    /// As `Context::prefix`.
    prefix: String,
}

impl History {
    /// `None` for a store that keeps no history.
    pub(super) async fn open_if_kept(context: &Context) -> Result<Option<Self>, StateError> {
        let Some(archive) = context.store.archive() else { return Ok(None) };
        Ok(Some(Self { index: Index::of(archive.list().await?), archive, prefix: context.prefix().to_owned() }))
    }

    pub async fn open(context: &Context) -> Result<Self, RunError> {
        let none = || Problem::error(format!("{} keeps no history", context.store.describe()));
        Ok(Self::open_if_kept(context).await?.ok_or_else(none)?)
    }

    pub fn newest(&self) -> Option<u64> {
        self.index.0.keys().next_back().copied()
    }

    pub(super) fn is_newest_interrupted(&self) -> bool {
        self.newest().is_some_and(|number| self.index.outcome(number).unwrap_or_default() == Outcome::Interrupted)
    }

    pub(super) async fn last_applied_digest(&self) -> Option<String> {
        self.read_run(self.index.last_applied()?).await.ok()?.digest
    }

    /// `None` if it is over the limit of one file.
    pub(super) fn encode(&self, content: &(impl Serialize + Readdress + Clone)) -> Option<Vec<u8>> {
        let mut content = content.clone();
        content.readdress(&|name| name.seen_from(&self.prefix));
        let bytes = serde_json::to_vec(&Versioned { format_version: FORMAT_VERSION, content }).ok()?;
        (bytes.len() <= MAX_FILE_BYTES).then_some(bytes)
    }

    async fn read<T: DeserializeOwned + Readdress>(&self, number: u64, part: &str) -> Result<T, String> {
        let name = file_name(number, part);
        let fault = |fault| format!("{}/{name} {fault}", self.archive.describe().trim_end_matches('/'));
        match self.index.0.get(&number).and_then(|parts| parts.get(part)) {
            None => Err(fault("is missing")),
            Some(size) if *size > MAX_FILE_BYTES as u64 => Err(fault("is larger than any record")),
            Some(_) => {
                let bytes = self.archive.read(&name).await.map_err(|error| error.message)?;
                let mut content: T = decode(&bytes.ok_or_else(|| fault("is missing"))?).map_err(fault)?;
                content.readdress(&|name| name.qualified(&self.prefix));
                Ok(content)
            }
        }
    }

    /// If the end of a run cannot be read, its start and the name of the file still tell most of it.
    async fn read_run(&self, number: u64) -> Result<RunRecord, String> {
        let outcome = self.index.outcome(number);
        let run: RunRecord = match (self.read(number, outcome.map_or(STARTED, Outcome::word)).await, outcome) {
            (Err(fault), Some(_)) => self.read(number, STARTED).await.map_err(|_| fault)?,
            (read, _) => read?,
        };
        Ok(RunRecord { number, outcome: outcome.unwrap_or_default(), ..run })
    }

    /// Newest first.
    pub async fn runs(&self) -> Vec<Listed> {
        let read = |number| async move { Listed { number, run: self.read_run(number).await } };
        stream::iter(self.index.0.keys().rev().copied()).map(read).buffered(READS_AT_ONCE).collect().await
    }

    pub async fn run(&self, number: u64) -> Result<RunRecord, RunError> {
        if self.index.0.contains_key(&number) {
            return self.read_run(number).await.map_err(|fault| unreadable(number, &fault));
        }
        let help = match self.newest() {
            None => "No run is recorded here. Check -f, --stack and --state.".to_owned(),
            Some(newest) if (1..newest).contains(&number) => {
                format!("The latest {MAX_RUNS} runs are kept, within {} MiB.", MAX_TOTAL_BYTES >> 20)
            }
            Some(newest) => format!("The latest is run {newest}, and `cloudrec history` lists them all."),
        };
        Err(RunError::new(format!("there is no run {number} in {}", self.archive.describe()), help))
    }

    pub async fn changes(&self, number: u64) -> Result<Changes, RunError> {
        self.read(number, CHANGES).await.map_err(|fault| unreadable(number, &fault))
    }

    pub(super) async fn spec(&self, number: u64) -> Result<SpecCopy, RunError> {
        self.read(number, SPEC).await.map_err(|fault| unreadable(number, &fault))
    }

    pub(super) async fn write(&mut self, number: u64, part: &str, bytes: Vec<u8>) -> Result<(), StateError> {
        let size = bytes.len() as u64;
        self.archive.write(&file_name(number, part), bytes).await?;
        self.index.0.entry(number).or_default().insert(part.to_owned(), size);
        Ok(())
    }

    pub(super) async fn prune(&self) {
        for number in self.index.expired() {
            for part in self.index.0[&number].keys() {
                // What cannot be removed now is removed by the next run.
                if self.archive.remove(&file_name(number, part)).await.is_err() {
                    return;
                }
            }
        }
    }
}

fn unreadable(number: u64, fault: &str) -> RunError {
    RunError::new(
        format!("the record of run {number} cannot be read: {fault}"),
        "State and the other records do not depend on it. `cloudrec history` lists them.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expired(runs: impl Iterator<Item = (u64, &'static str, u64)>) -> Vec<u64> {
        let files = runs.flat_map(|(number, end, size)| {
            [(end, 0), (SPEC, size)].map(|(part, size)| ArchivedFile { name: file_name(number, part), size })
        });
        let strays = ["notes.txt", "1.spec.json", "99999999999.spec.json"]
            .map(|name| ArchivedFile { name: name.into(), size: 1 });
        Index::of(files.chain(strays).collect()).expired()
    }

    #[test]
    fn the_oldest_runs_go_by_number_and_by_size() {
        assert_eq!(expired((1..=102).map(|number| (number, "succeeded", 1))), [2, 1]);
        assert_eq!(expired((1..=6).map(|number| (number, "succeeded", 16 << 20))), [2, 1]);
    }

    #[test]
    fn failures_never_push_out_the_last_success() {
        assert_eq!(
            expired((1..=103).map(|number| (number, if number < 3 { "succeeded" } else { "failed" }, 1))),
            [3, 1]
        );
    }
}
