//! The one object of a stack that is ever overwritten.
//!
//! A condition binds a single object, so the lease and the end of the journal share this one. Every other object is
//! written once, and counts only when the head names it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::state::format::{self, Flaw};
use crate::state::{FORMAT_VERSION, Holder, StateError};

pub const HEAD: &str = "state.json";
pub const SNAPSHOTS: &str = "snapshots/";
pub const SEGMENTS: &str = "journal/";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Head {
    format_version: u32,
    /// New with every write, so that no ETag comes twice, and a writer can tell whether its write arrived.
    pub revision: String,
    pub lease: Option<Lease>,
    /// A name under [`SNAPSHOTS`].
    pub snapshot: Option<String>,
    /// The journal is these segments, then `tail`.
    pub segments: Segments,
    pub tail: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lease {
    pub holder: Holder,
    /// It lapses when the head has not been written for this long.
    pub seconds: u64,
}

/// A count and not a list, so that the head does not grow with the journal.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Segments {
    pub series: String,
    pub count: u64,
    pub bytes: u64,
}

impl Segments {
    pub fn key(&self, index: u64) -> String {
        format!("{SEGMENTS}{}-{index:06}", self.series)
    }
}

pub fn unique() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

impl Head {
    /// Gives `None` for a snapshot that has been copied over the head, which is how a backup is restored.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, Flaw> {
        #[derive(Deserialize)]
        struct Kind {
            entries: Option<IgnoredAny>,
        }
        match format::unseal::<Kind>(bytes)?.entries {
            Some(_) => format::read(Some(bytes), b"").map(|_| None),
            None => format::unseal(bytes).map(Some),
        }
    }

    pub fn encode(&self) -> Result<Vec<u8>, StateError> {
        format::seal(&Self { format_version: FORMAT_VERSION, ..self.clone() })
    }

    pub fn is_held_by(&self, holder: &Holder) -> bool {
        self.lease.as_ref().is_some_and(|lease| lease.holder == *holder)
    }

    pub fn is_empty(&self) -> bool {
        self.snapshot.is_none() && self.segments.count == 0 && self.tail.is_empty()
    }
}
