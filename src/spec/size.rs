//! Limits on what a spec may evaluate to. A few lines can double a value forty times, through `GetAtt` alone.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::syntax::{MAX_LEVELS, Node};
use super::term::Term;
use super::text::Piece;
use crate::value::Value;

/// Roughly the memory that one value takes, besides its text.
const VALUE_BYTES: usize = 128;
/// What functions may make for one resource or output. A request to Cloud Control carries 256 KiB at most.
const MAX_RESOURCE_BYTES: usize = 8 << 20;
/// The limit for all resources together, since many can each copy one large value.
const MAX_STACK_BYTES: usize = 128 << 20;
/// A resource for which functions make less does not count towards the stack's limit.
const SMALL_BYTES: usize = 16 << 10;
/// The values written in one resource's properties. Each 64 bytes of text count as one more.
pub const MAX_WRITTEN_VALUES: usize = 250_000;

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: usize,
    pub levels: usize,
}

impl Size {
    pub fn of(term: &Term) -> Self {
        let scalar = |text: usize| Self { bytes: VALUE_BYTES + text, levels: 0 };
        match term {
            Term::Absent => scalar(0),
            Term::Unquoted(text, _) => scalar(text.len()),
            Term::Text(pieces) => scalar(pieces.iter().map(Piece::size).sum()),
            Term::Data(value) => scalar(text_length(value)),
            Term::List(items) => Self::around(items.iter().map(|item| (0, item))),
            Term::Map(entries) => Self::around(entries.iter().map(|(key, item)| (key.len(), item))),
        }
    }

    fn around<'t>(children: impl Iterator<Item = (usize, &'t Term)>) -> Self {
        children.fold(Self { bytes: VALUE_BYTES, levels: 1 }, |whole, (key_length, child)| {
            let child = Self::of(child);
            Self { bytes: whole.bytes + key_length + child.bytes, levels: whole.levels.max(child.levels + 1) }
        })
    }
}

pub fn text_length(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Secret(secret) => secret.expose().map_or(0, str::len),
        _ => 0,
    }
}

/// Whether `node`, with its aliases expanded, is within [`MAX_WRITTEN_VALUES`].
pub fn is_written_within_limit(node: &Node) -> bool {
    fn spend(node: &Node, left: usize) -> Option<usize> {
        node.children().try_fold(left.checked_sub(node.weight())?, |left, child| spend(child, left))
    }
    spend(node, MAX_WRITTEN_VALUES).is_some()
}

/// The most that functions have made for each resource. A resource is evaluated many times, and counts once.
#[derive(Default)]
pub struct Sizes(Mutex<Tally>);

#[derive(Default)]
struct Tally {
    by_subject: HashMap<String, usize>,
    total: usize,
}

impl Sizes {
    /// Notes how much has been made for `subject`. An error says which limit that breaks.
    pub fn admit(&self, subject: &str, Size { bytes, levels }: Size) -> Result<(), String> {
        if levels > MAX_LEVELS {
            return Err(format!("this value is nested deeper than the limit of {MAX_LEVELS} levels"));
        }
        if bytes > MAX_RESOURCE_BYTES {
            return Err(format!(
                "its functions make values that are over the limit of {} MiB",
                MAX_RESOURCE_BYTES >> 20
            ));
        }
        if bytes <= SMALL_BYTES {
            return Ok(());
        }
        let mut tally = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let growth = bytes.saturating_sub(tally.by_subject.get(subject).copied().unwrap_or(0));
        if tally.total + growth > MAX_STACK_BYTES {
            return Err(format!(
                "the spec's functions make values that are over the limit of {} MiB in all",
                MAX_STACK_BYTES >> 20
            ));
        }
        tally.total += growth;
        *tally.by_subject.entry(subject.to_owned()).or_default() += growth;
        Ok(())
    }
}
