//! The encoding of snapshots and journals. Decoding treats the bytes as untrusted.
//!
//! A journal line is a checksum, a space, and the JSON of all the batches that shared one write. So a crash can corrupt
//! only the last line, in whatever order the disk stores its pages.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Edit, FORMAT_VERSION, State, StateError};
use crate::address::Address;
use crate::record::{self, Entry, Header};

/// A value nests 128 levels, and each may need a `$map` wrapper. The rest is room for the records around it.
const MAX_DEPTH: usize = 2 * 128 + 32;
/// The most levels that a line or a snapshot adds around a batch.
const ENVELOPE: usize = 2;
const CHECKSUM_DIGITS: usize = 16;
const SEAL_START: &[u8] = b",\n  \"checksum\": \"";
const SEAL_END: &[u8] = b"\"\n}";

/// Why stored bytes cannot be used.
#[derive(Debug, PartialEq)]
pub enum Corruption {
    NewerFormat(u64),
    /// The snapshot is corrupt, missing, or older than the journal needs.
    Snapshot(String),
    Journal(String),
}

/// Marks a snapshot as part of a `state move`, so that no run uses it. Both ends of one move have the same `id`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveMarker {
    Moved { to: String, id: String },
    Arriving { from: String, id: String },
}

#[derive(Debug, Default)]
pub struct StoredState {
    pub state: State,
    pub move_marker: Option<MoveMarker>,
    /// Whether a journal exists, even if it holds only a torn line.
    pub has_journal: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot<'a> {
    format_version: u32,
    #[serde(rename = "transit", default, skip_serializing_if = "Option::is_none")]
    move_marker: Option<MoveMarker>,
    serial: u64,
    header: Cow<'a, Option<Header>>,
    entries: Cow<'a, BTreeMap<Address, Arc<Entry>>>,
    #[serde(default, skip_serializing, rename = "checksum")]
    _checksum: IgnoredAny,
}

#[derive(Deserialize)]
struct Line {
    /// The serial that the first batch builds on.
    after: u64,
    batches: Vec<Vec<Edit>>,
}

/// The fields that every format version has, which are read before the rest of a document.
#[derive(Deserialize)]
struct Preamble {
    format_version: u64,
    checksum: Option<String>,
}

fn checksum(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..CHECKSUM_DIGITS / 2])
}

/// How deeply JSON nests, found without recursion.
fn depth(json: &[u8]) -> usize {
    let (mut level, mut deepest, mut in_string, mut escaped) = (0_usize, 0, false, false);
    for byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => {
                level += 1;
                deepest = deepest.max(level);
            }
            b']' | b'}' if !in_string => level = level.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    if depth(json) > MAX_DEPTH {
        return Err(format!("it nests more than {MAX_DEPTH} levels"));
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|parsed| reader.end().map(|()| parsed)).map_err(|error| error.to_string())
}

/// Checks the version first, since a newer format may differ in everything else.
fn read_preamble(json: &[u8], damaged: impl Fn(String) -> Corruption) -> Result<Preamble, Corruption> {
    // serde_json skips unknown fields without recursion, so this needs no bound on depth.
    let preamble: Preamble = serde_json::from_slice(json).map_err(|error| damaged(error.to_string()))?;
    match preamble.format_version {
        0 => Err(damaged("there is no format version 0".into())),
        version if version > u64::from(FORMAT_VERSION) => Err(Corruption::NewerFormat(version)),
        _ => Ok(preamble),
    }
}

fn encoding_error(error: impl std::fmt::Display) -> StateError {
    StateError::new(format!("cannot encode the state: {error}"))
}

/// Indented JSON of a struct, with a last field that is the checksum of all bytes before it.
pub fn seal(document: &impl Serialize) -> Result<Vec<u8>, StateError> {
    let mut bytes = serde_json::to_vec_pretty(document).map_err(encoding_error)?;
    bytes.truncate(bytes.len().saturating_sub(b"\n}".len()));
    let sum = checksum(&bytes);
    bytes.extend([SEAL_START, sum.as_bytes(), SEAL_END, b"\n"].concat());
    Ok(bytes)
}

/// Decodes the output of [`seal`]. A document with no checksum is accepted, so that a user can edit state by hand and
/// remove the checksum.
pub fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Corruption> {
    let damaged = |reason| Corruption::Snapshot(format!("the snapshot cannot be read ({reason})"));
    if let Some(sum) = read_preamble(bytes, damaged)?.checksum {
        let body = bytes.trim_ascii_end().strip_suffix([SEAL_START, sum.as_bytes(), SEAL_END].concat().as_slice());
        if body.is_none_or(|body| checksum(body) != sum) {
            return Err(damaged("it does not match its checksum".into()));
        }
    }
    parse(bytes).map_err(damaged)
}

pub fn snapshot(state: &State, move_marker: Option<MoveMarker>) -> Result<Vec<u8>, StateError> {
    seal(&Snapshot {
        format_version: FORMAT_VERSION,
        move_marker,
        serial: state.serial,
        header: Cow::Borrowed(&state.header),
        entries: Cow::Borrowed(&state.entries),
        _checksum: IgnoredAny,
    })
}

/// Encodes a batch. Fails if it nests too deeply to be decoded again.
pub fn batch(edits: &[Edit]) -> Result<String, StateError> {
    let json = serde_json::to_string(edits).map_err(encoding_error)?;
    if depth(json.as_bytes()) + ENVELOPE > MAX_DEPTH {
        return Err(encoding_error("a value is nested too deeply"));
    }
    Ok(json)
}

pub fn line(after: u64, batches: &[&str]) -> String {
    let json = format!(r#"{{"format_version":{FORMAT_VERSION},"after":{after},"batches":[{}]}}"#, batches.join(","));
    format!("{} {json}\n", checksum(json.as_bytes()))
}

fn verify_line(line: &[u8]) -> Option<&[u8]> {
    let (sum, rest) = line.split_at_checked(CHECKSUM_DIGITS)?;
    rest.trim_ascii_end().strip_prefix(b" ").filter(|json| checksum(json).as_bytes() == sum)
}

/// Whether a crash explains a bad last line: a short write has no newline, and unwritten pages read as zeros. Any other
/// bad line was once complete and may have been reported as durable, so it counts as corruption.
fn is_torn(last_line: &[u8]) -> bool {
    !last_line.ends_with(b"\n") || last_line.contains(&0)
}

/// Whether a journal starts with a checksum, or a torn one. Without this check, a file of garbage and no snapshot would
/// read as a torn first line, and so as a new stack.
fn starts_like_a_line(journal: &[u8]) -> bool {
    journal.iter().take(CHECKSUM_DIGITS).all(|byte| byte.is_ascii_hexdigit() || *byte == 0)
}

/// Replays a journal on a snapshot. Batches that the snapshot already includes are skipped.
pub fn read(snapshot: Option<&[u8]>, journal: &[u8]) -> Result<StoredState, Corruption> {
    let mut stored = StoredState { has_journal: !journal.is_empty(), ..StoredState::default() };
    if let Some(bytes) = snapshot {
        let Snapshot { move_marker, serial, header, entries, .. } = unseal(bytes)?;
        stored.state = State { header: header.into_owned(), entries: entries.into_owned(), serial };
        stored.move_marker = move_marker;
    } else if !starts_like_a_line(journal) {
        return Err(Corruption::Journal("the journal does not start with a checksum".into()));
    }
    let mut reached = None;
    let mut lines = journal.split_inclusive(|byte| *byte == b'\n').zip(1_usize..).peekable();
    while let Some((text, number)) = lines.next() {
        let damaged =
            |reason: String| Corruption::Journal(format!("line {number} of the journal cannot be used ({reason})"));
        let json = match verify_line(text) {
            Some(json) => json,
            None if lines.peek().is_none() && is_torn(text) => break,
            None => return Err(damaged("it does not match its checksum".into())),
        };
        read_preamble(json, damaged)?;
        let Line { after: mut serial, batches } = parse(json).map_err(damaged)?;
        if let Some(reached) = reached.filter(|reached| *reached != serial) {
            return Err(damaged(format!("there is a gap: it follows change {serial}, not change {reached}")));
        }
        if serial > stored.state.serial {
            let found = match snapshot {
                Some(_) => format!("ends at change {}", stored.state.serial),
                None => "is missing".into(),
            };
            return Err(Corruption::Snapshot(format!("the journal follows change {serial}, but the snapshot {found}")));
        }
        for edits in batches {
            if serial == stored.state.serial {
                stored.state.apply(&edits);
            }
            serial = match serial.checked_add(1) {
                Some(next) if !edits.is_empty() => next,
                _ => return Err(damaged("it holds a batch that cannot be numbered".into())),
            };
        }
        reached = Some(serial);
    }
    record::qualify_identifiers(&mut stored.state.entries);
    Ok(stored)
}
