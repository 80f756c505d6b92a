//! The head: the only S3 object of a stack that is ever overwritten.
//!
//! An S3 conditional write covers one object, so the lease and the end of the journal are both kept in the head. Every
//! other object is written once, and is part of the state only if the head names it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::bucket::Bucket;
use crate::state::format::{self, Corruption};
use crate::state::{FORMAT_VERSION, Holder, StateError};

pub const HEAD: &str = "state.json";
pub const SNAPSHOTS: &str = "snapshots/";
pub const SEGMENTS: &str = "journal/";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Head {
    format_version: u32,
    /// Random for each write, so that no ETag repeats and a writer can tell whether its write arrived.
    pub revision: String,
    pub lease: Option<Lease>,
    /// A name under [`SNAPSHOTS`].
    pub snapshot: Option<String>,
    /// The journal is these segments, then `tail`.
    pub segments: Segments,
    pub tail: String,
}

/// The lock, as the head stores it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lease {
    pub holder: Holder,
    /// The lease expires when the head has not been written for this long.
    pub seconds: u64,
}

/// The journal's segment objects, as a count and not a list, so that the head does not grow with the journal.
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

pub fn unique_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// The error for a head that other processes changed on every try.
pub fn contention_error(bucket: &Bucket) -> StateError {
    StateError::new(format!("the state and its lock at {} keep changing", bucket.url(HEAD)))
        .advise("Run the command again once other runs have ended. The server must support conditional writes.")
}

impl Head {
    /// Returns `None` if the bytes are a snapshot: a user restores a backup by copying it over the head.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, Corruption> {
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
