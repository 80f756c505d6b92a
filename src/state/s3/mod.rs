//! State in an S3 bucket, guarded by a lease.

mod bucket;
mod head;
mod tenure;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use tokio::time::Instant;

use self::bucket::{Bucket, Object};
use self::head::{HEAD, Head, Lease, SNAPSHOTS, unique};
use self::tenure::Tenure;
use super::format::{self, Flaw, Stored};
use super::medium::{Attempt, Manner, Medium};
use super::{Holder, Location, StateError, backup, guard};
use crate::session::Session;

const LEASE_VARIABLE: &str = "CLOUDREC_LEASE_SECONDS";
const LEASE_SECONDS: u64 = 30;
const LONGEST_LEASE_SECONDS: u64 = 3600;
const PARALLEL_REQUESTS: usize = 16;
/// How often to start over because the head changed meanwhile. Each time, somebody else has made progress.
const RESTARTS: usize = 50;

pub struct S3 {
    bucket: Arc<Bucket>,
    location: Location,
    stack: String,
    lease_seconds: u64,
    /// The ETag of somebody else's head, and when it was first seen.
    watched: Mutex<Option<(String, Instant)>>,
}

fn unsteady(bucket: &Bucket) -> StateError {
    StateError::new(format!("the state and its lock at {} keep changing", bucket.url(HEAD)))
        .advise("Run the command again once other runs have ended. The server must support conditional writes.")
}

impl S3 {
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
        text.parse().ok().filter(|seconds| (1..=LONGEST_LEASE_SECONDS).contains(seconds)).ok_or_else(|| {
            StateError::new(format!("{LEASE_VARIABLE} is {text:?}"))
                .advise(format!("Set it to a whole number from 1 to {LONGEST_LEASE_SECONDS}, or unset it."))
        })
    }

    async fn decode(&self, object: &Object) -> Result<Option<Head>, StateError> {
        match Head::decode(&object.bytes) {
            Ok(head) => Ok(head),
            Err(flaw) => Err(self.refusal(&flaw).await),
        }
    }

    async fn refusal(&self, flaw: &Flaw) -> StateError {
        backup::refusal(&self.place(), flaw, &self.remedy().await)
    }

    async fn remedy(&self) -> String {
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

    /// Reads what `head` names.
    async fn follow(&self, head: &Head) -> Result<Result<Stored, Flaw>, StateError> {
        let missing = |key: &str| format!("{} is missing", self.bucket.url(key));
        let mut snapshot = None;
        if let Some(key) = head.snapshot.as_ref().map(|name| format!("{SNAPSHOTS}{name}")) {
            let Some(object) = self.bucket.get(&key).await? else { return Ok(Err(Flaw::Snapshot(missing(&key)))) };
            snapshot = Some(object.bytes);
        }
        let fetch = |index| async move {
            let key = head.segments.key(index);
            (self.bucket.get(&key).await, key)
        };
        let mut segments = futures::stream::iter(0..head.segments.count).map(fetch).buffered(PARALLEL_REQUESTS);
        let mut journal = Vec::new();
        while let Some((segment, key)) = segments.next().await {
            let Some(segment) = segment? else { return Ok(Err(Flaw::Journal(missing(&key)))) };
            journal.extend(segment.bytes);
        }
        // A put is atomic, so here a short journal is damage and not a crash.
        if journal.len() as u64 != head.segments.bytes {
            return Ok(Err(Flaw::Journal("a segment of the journal has the wrong length".into())));
        }
        journal.extend(head.tail.as_bytes());
        Ok(format::read(snapshot.as_deref(), &journal))
    }

    /// A lease has lapsed if the head is older than it by the server's own clock, or has been seen to stand still for
    /// that long. Neither compares two clocks. A wrong verdict would cost the holder its run, but never the state.
    fn has_lapsed(&self, lease: &Lease, head: &Object) -> bool {
        let mut watched = guard(&self.watched);
        watched.take_if(|(etag, _)| *etag != head.etag);
        let (_, since) = watched.get_or_insert_with(|| (head.etag.clone(), Instant::now()));
        head.age.is_some_and(|age| age > lease.seconds) || since.elapsed() > Duration::from_secs(lease.seconds)
    }

    /// Makes a head for a snapshot that was copied into the head's place.
    async fn rehouse(&self, snapshot: &[u8]) -> Result<Head, StateError> {
        let name = backup::next_name(&backup::newest_first(self.bucket.list(SNAPSHOTS).await?));
        self.bucket.put_unique(&format!("{SNAPSHOTS}{name}"), snapshot.to_vec()).await?;
        let mut head = Head::default();
        head.snapshot = Some(name);
        Ok(head)
    }
}

#[async_trait]
impl Medium for S3 {
    fn place(&self) -> String {
        self.bucket.url("").trim_end_matches('/').to_owned()
    }

    fn location(&self) -> String {
        self.location.to_string()
    }

    async fn read(&self) -> Result<Stored, StateError> {
        let mut suspect = None;
        for _ in 0..RESTARTS {
            let Some(object) = self.bucket.get(HEAD).await? else { return Ok(Stored::default()) };
            let (outcome, parts) = match self.decode(&object).await? {
                Some(head) => (self.follow(&head).await?, Some((head.snapshot, head.segments.series))),
                None => (format::read(Some(&object.bytes), b""), None),
            };
            match outcome {
                Ok(stored) => return Ok(stored),
                Err(flaw) if suspect.as_ref() == Some(&parts) => return Err(self.refusal(&flaw).await),
                // A writer may have compacted, and deleted what the head named a moment ago.
                Err(_) => suspect = Some(parts),
            }
        }
        Err(unsteady(&self.bucket))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        let Some(object) = self.bucket.get(HEAD).await? else { return Ok(None) };
        let lease = self.decode(&object).await?.and_then(|head| head.lease);
        Ok(lease.filter(|lease| !self.has_lapsed(lease, &object)).map(|lease| lease.holder))
    }

    async fn loss(&self) -> Result<Option<StateError>, StateError> {
        if backup::newest_first(self.bucket.list(SNAPSHOTS).await?).is_empty() {
            return Ok(None);
        }
        Ok(Some(backup::loss(&self.place(), &self.remedy().await, &self.bucket.url(SNAPSHOTS))))
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        let mut stacks = self.bucket.parent().folders().await?;
        stacks.retain(|stack| *stack != self.stack);
        Ok(stacks)
    }

    fn neighbour(&self, stack: &str) -> Box<dyn Medium> {
        let (bucket, location) = (Arc::new(self.bucket.parent().within(stack)), self.location.clone());
        Box::new(Self { bucket, location, stack: stack.to_owned(), watched: Mutex::default(), ..*self })
    }

    async fn acquire(&self, holder: &Holder, manner: Manner) -> Result<Attempt, StateError> {
        let won = |head, etag, displaced| {
            let lease = Duration::from_secs(self.lease_seconds);
            let hold = Box::new(Tenure::begin(Arc::clone(&self.bucket), holder.clone(), head, etag, lease));
            Ok(Attempt::Won { hold, displaced })
        };
        let mut displaced = None;
        for _ in 0..RESTARTS {
            let found = self.bucket.get(HEAD).await?;
            let mut head = Head::default();
            if let Some(object) = &found {
                head = match self.decode(object).await? {
                    Some(head) => head,
                    None => self.rehouse(&object.bytes).await?,
                };
                match &head.lease {
                    // The last put arrived, and its reply was lost.
                    Some(lease) if lease.holder == *holder => return won(head, object.etag.clone(), displaced),
                    Some(lease) if manner == Manner::Yield && !self.has_lapsed(lease, object) => {
                        return Ok(Attempt::Held(lease.holder.clone()));
                    }
                    _ => {}
                }
            }
            let lease = Lease { holder: holder.clone(), seconds: self.lease_seconds };
            displaced = head.lease.replace(lease).map(|lease| lease.holder);
            head.revision = unique();
            let replaced = found.as_ref().map(|object| object.etag.as_str());
            if let Some(etag) = self.bucket.put(HEAD, head.encode()?, replaced).await? {
                return won(head, etag, displaced);
            }
        }
        Err(unsteady(&self.bucket))
    }
}
