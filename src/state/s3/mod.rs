//! The backend that keeps state in an S3 bucket, locked by a lease.

mod archive;
mod bucket;
mod head;
mod lease;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use tokio::time::Instant;

use self::archive::S3Archive;
use self::bucket::{Bucket, Object};
use self::head::{HEAD, Head, Lease, SNAPSHOTS, contention_error, unique_id};
use self::lease::S3Lease;
use super::archive::{Archive, HISTORY};
use super::backend::{Backend, LockAttempt, LockGuard, LockMode};
use super::format::{self, Corruption, StoredState};
use super::{Holder, Location, StateError, backup, lock_mutex};
use crate::session::Session;

const LEASE_VARIABLE: &str = "CLOUDREC_LEASE_SECONDS";
const LEASE_SECONDS: u64 = 30;
const MAX_LEASE_SECONDS: u64 = 3600;
const PARALLEL_REQUESTS: usize = 16;
/// How often a read or a lock starts over because another process changed the head meanwhile.
const RESTARTS: usize = 50;

pub struct S3Backend {
    bucket: Arc<Bucket>,
    location: Location,
    stack: String,
    lease_seconds: u64,
    /// The ETag of the head under another holder's lease, and when this process first saw that ETag.
    watched: Mutex<Option<(String, Instant)>>,
}

impl S3Backend {
    pub fn new(session: Arc<Session>, bucket: &str, prefix: &str, stack: &str, lease_seconds: u64) -> Self {
        let root = if prefix.is_empty() { String::new() } else { format!("{prefix}/") };
        Self {
            bucket: Arc::new(Bucket::new(session, bucket, root).within(stack)),
            stack: stack.to_owned(),
            location: Location::S3 { bucket: bucket.to_owned(), prefix: prefix.to_owned() },
            lease_seconds,
            watched: Mutex::default(),
        }
    }

    pub fn lease_seconds() -> Result<u64, StateError> {
        let Some(text) = std::env::var(LEASE_VARIABLE).ok().filter(|text| !text.is_empty()) else {
            return Ok(LEASE_SECONDS);
        };
        text.parse().ok().filter(|seconds| (1..=MAX_LEASE_SECONDS).contains(seconds)).ok_or_else(|| {
            StateError::new(format!("{LEASE_VARIABLE} is {text:?}"))
                .advise(format!("Set it to a whole number from 1 to {MAX_LEASE_SECONDS}, or unset it."))
        })
    }

    async fn decode(&self, object: &Object) -> Result<Option<Head>, StateError> {
        match Head::decode(&object.bytes) {
            Ok(head) => Ok(head),
            Err(corruption) => Err(self.corruption_error(&corruption).await),
        }
    }

    async fn corruption_error(&self, corruption: &Corruption) -> StateError {
        backup::corruption_error(&self.stack_path(), corruption, &self.recovery_step().await)
    }

    /// What the user can do to make the state readable again.
    async fn recovery_step(&self) -> String {
        let head = self.bucket.url(HEAD);
        let mut step = format!("move {head} elsewhere, as there is no usable backup");
        for name in backup::newest_first(self.bucket.list(SNAPSHOTS).await.unwrap_or_default()) {
            let key = format!("{SNAPSHOTS}{name}");
            if matches!(self.bucket.get(&key).await, Ok(Some(object)) if backup::is_usable(&object.bytes)) {
                step = format!("copy the backup {} to {head}", self.bucket.url(&key));
                break;
            }
        }
        step
    }

    /// Reads the snapshot and the journal segments that `head` names.
    async fn read_parts(&self, head: &Head) -> Result<Result<StoredState, Corruption>, StateError> {
        let missing = |key: &str| format!("{} is missing", self.bucket.url(key));
        let mut snapshot = None;
        if let Some(key) = head.snapshot.as_ref().map(|name| format!("{SNAPSHOTS}{name}")) {
            let Some(object) = self.bucket.get(&key).await? else {
                return Ok(Err(Corruption::Snapshot(missing(&key))));
            };
            snapshot = Some(object.bytes);
        }
        let fetch = |index| async move {
            let key = head.segments.key(index);
            (self.bucket.get(&key).await, key)
        };
        let mut segments = futures::stream::iter(0..head.segments.count).map(fetch).buffered(PARALLEL_REQUESTS);
        let mut journal = Vec::new();
        while let Some((segment, key)) = segments.next().await {
            let Some(segment) = segment? else { return Ok(Err(Corruption::Journal(missing(&key)))) };
            journal.extend(segment.bytes);
        }
        // S3 puts are atomic, so a short journal is corruption and not a torn write.
        if journal.len() as u64 != head.segments.bytes {
            return Ok(Err(Corruption::Journal("a segment of the journal has the wrong length".into())));
        }
        journal.extend(head.tail.as_bytes());
        Ok(format::read(snapshot.as_deref(), &journal))
    }

    /// Whether the head is older than the lease by the server's clock, or this process has seen it unchanged for that
    /// long. Neither test compares two clocks. A wrong answer fails the holder's run, but cannot corrupt the state.
    fn has_expired(&self, lease: &Lease, head: &Object) -> bool {
        let mut watched = lock_mutex(&self.watched);
        watched.take_if(|(etag, _)| *etag != head.etag);
        let (_, since) = watched.get_or_insert_with(|| (head.etag.clone(), Instant::now()));
        head.age.is_some_and(|age| age > lease.seconds) || since.elapsed() > Duration::from_secs(lease.seconds)
    }

    /// Stores a backup that a user copied over the head as a snapshot, and returns a head that names it.
    async fn import_restored_backup(&self, snapshot: &[u8]) -> Result<Head, StateError> {
        let name = backup::next_name(&backup::newest_first(self.bucket.list(SNAPSHOTS).await?));
        self.bucket.put_unique(&format!("{SNAPSHOTS}{name}"), snapshot.to_vec()).await?;
        let mut head = Head::default();
        head.snapshot = Some(name);
        Ok(head)
    }
}

#[async_trait]
impl Backend for S3Backend {
    fn stack_path(&self) -> String {
        self.bucket.url("").trim_end_matches('/').to_owned()
    }

    fn location(&self) -> String {
        self.location.to_string()
    }

    async fn read(&self) -> Result<StoredState, StateError> {
        let mut failed_parts = None;
        for _ in 0..RESTARTS {
            let Some(object) = self.bucket.get(HEAD).await? else { return Ok(StoredState::default()) };
            let (outcome, parts) = match self.decode(&object).await? {
                Some(head) => (self.read_parts(&head).await?, Some((head.snapshot, head.segments.series))),
                None => (format::read(Some(&object.bytes), b""), None),
            };
            match outcome {
                Ok(stored) => return Ok(stored),
                Err(corruption) if failed_parts.as_ref() == Some(&parts) => {
                    return Err(self.corruption_error(&corruption).await);
                }
                // A writer may have compacted and deleted these objects since the head was read. Report corruption only
                // if the same objects fail twice.
                Err(_) => failed_parts = Some(parts),
            }
        }
        Err(contention_error(&self.bucket))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        let Some(object) = self.bucket.get(HEAD).await? else { return Ok(None) };
        let lease = self.decode(&object).await?.and_then(|head| head.lease);
        Ok(lease.filter(|lease| !self.has_expired(lease, &object)).map(|lease| lease.holder))
    }

    async fn missing_state_error(&self) -> Result<Option<StateError>, StateError> {
        if backup::newest_first(self.bucket.list(SNAPSHOTS).await?).is_empty() {
            return Ok(None);
        }
        let restore = self.recovery_step().await;
        Ok(Some(backup::missing_state_error(&self.stack_path(), &restore, &self.bucket.url(SNAPSHOTS))))
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        let mut stacks = self.bucket.parent().folders().await?;
        stacks.retain(|stack| *stack != self.stack);
        Ok(stacks)
    }

    fn neighbour(&self, stack: &str) -> Box<dyn Backend> {
        let (bucket, location) = (Arc::new(self.bucket.parent().within(stack)), self.location.clone());
        Box::new(Self { bucket, location, stack: stack.to_owned(), watched: Mutex::default(), ..*self })
    }

    fn archive(&self) -> Option<Box<dyn Archive>> {
        Some(Box::new(S3Archive(self.bucket.within(HISTORY))))
    }

    async fn acquire(&self, holder: &Holder, mode: LockMode) -> Result<LockAttempt, StateError> {
        let acquired = |head, etag, previous_holder| {
            let lease = Duration::from_secs(self.lease_seconds);
            let guard: Box<dyn LockGuard> =
                Box::new(S3Lease::begin(Arc::clone(&self.bucket), holder.clone(), head, etag, lease));
            Ok(LockAttempt::Acquired { guard, previous_holder })
        };
        let mut previous_holder = None;
        for _ in 0..RESTARTS {
            let found = self.bucket.get(HEAD).await?;
            let mut head = Head::default();
            if let Some(object) = &found {
                head = match self.decode(object).await? {
                    Some(head) => head,
                    None => self.import_restored_backup(&object.bytes).await?,
                };
                match &head.lease {
                    // The previous put succeeded, but its reply was lost.
                    Some(lease) if lease.holder == *holder => {
                        return acquired(head, object.etag.clone(), previous_holder);
                    }
                    Some(lease) if mode == LockMode::Normal && !self.has_expired(lease, object) => {
                        return Ok(LockAttempt::HeldBy(lease.holder.clone()));
                    }
                    _ => {}
                }
            }
            let lease = Lease { holder: holder.clone(), seconds: self.lease_seconds };
            previous_holder = head.lease.replace(lease).map(|lease| lease.holder);
            head.revision = unique_id();
            let replaced = found.as_ref().map(|object| object.etag.as_str());
            if let Some(etag) = self.bucket.put(HEAD, head.encode()?, replaced).await? {
                return acquired(head, etag, previous_holder);
            }
        }
        Err(contention_error(&self.bucket))
    }
}
