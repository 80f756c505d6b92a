//! The S3 lock guard. Every write ends in a conditional put of the head, which fails once the lease is lost.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use super::PARALLEL_REQUESTS;
use super::bucket::Bucket;
use super::head::{HEAD, Head, SEGMENTS, SNAPSHOTS, Segments, contention_error, unique_id};
use crate::state::backend::LockGuard;
use crate::state::{Holder, StateError, backup};

/// Up to this many bytes of journal are kept in the head, so that most commits are one request.
const MAX_TAIL: usize = 32 * 1024;
/// A lease survives two renewals in a row that fail.
const RENEWALS_PER_LEASE: u32 = 4;
/// Bounds the puts of one update. A put is repeated only when an earlier put by this holder arrived late.
const RESENDS: usize = 5;

/// A held lease, which a background task renews until it is released or dropped.
pub struct S3Lease {
    shared: Arc<Shared>,
    renewal: JoinHandle<()>,
}

struct Shared {
    bucket: Arc<Bucket>,
    holder: Holder,
    /// The head and its ETag, as last seen.
    known: Mutex<(Head, String)>,
}

impl Shared {
    /// Changes the head, or gives `false` if the lease is no longer this holder's.
    async fn try_update(&self, change: impl Fn(&mut Head)) -> Result<bool, StateError> {
        let mut known = self.known.lock().await;
        let revision = unique_id();
        for _ in 0..RESENDS {
            if !known.0.is_held_by(&self.holder) {
                return Ok(false);
            }
            let mut head = known.0.clone();
            change(&mut head);
            head.revision.clone_from(&revision);
            if let Some(etag) = self.bucket.put(HEAD, head.encode()?, Some(&known.1)).await? {
                *known = (head, etag);
                return Ok(true);
            }
            let found = self.bucket.get(HEAD).await?;
            *known = found.and_then(|found| Some((Head::decode(&found.bytes).ok()??, found.etag))).unwrap_or_default();
            if known.0.revision == revision {
                return Ok(true);
            }
        }
        Err(contention_error(&self.bucket))
    }

    async fn update(&self, change: impl Fn(&mut Head)) -> Result<(), StateError> {
        if self.try_update(change).await? {
            return Ok(());
        }
        let successor = self.known.lock().await.0.lease.clone();
        let successor = successor.map(|lease| format!(", and is now held by {}", lease.holder)).unwrap_or_default();
        Err(StateError::new(format!("the lock on the state at {} was lost{successor}", self.bucket.url(HEAD)))
            .advise("Its lease ran out or was broken. Run the command again, and it settles what this run left open."))
    }
}

impl S3Lease {
    pub fn begin(bucket: Arc<Bucket>, holder: Holder, head: Head, etag: String, lease: Duration) -> Self {
        let shared = Arc::new(Shared { bucket, holder, known: Mutex::new((head, etag)) });
        let renewing = Arc::clone(&shared);
        let renewal = tokio::spawn(async move {
            loop {
                tokio::time::sleep(lease / RENEWALS_PER_LEASE).await;
                // Errors may be transient, so keep renewing. If the lease expires, the next commit fails.
                if matches!(renewing.try_update(|_| {}).await, Ok(false)) {
                    break;
                }
            }
        });
        Self { shared, renewal }
    }

    /// Uploads a snapshot, passes its name to `change`, then deletes the oldest backups and the keys in `obsolete`.
    ///
    /// Only keys listed before the head was successfully written are deleted, so none can belong to a later holder.
    async fn upload_snapshot(
        &self,
        snapshot: Vec<u8>,
        mut obsolete: Vec<String>,
        change: impl Fn(&mut Head, &str),
    ) -> Result<String, StateError> {
        let bucket = &self.shared.bucket;
        let earlier = backup::newest_first(bucket.list(SNAPSHOTS).await?);
        let name = backup::next_name(&earlier);
        let key = format!("{SNAPSHOTS}{name}");
        bucket.put_unique(&key, snapshot).await?;
        self.shared.update(|head| change(head, &name)).await?;

        let current = self.shared.known.lock().await.0.snapshot.clone();
        let backups = std::iter::once(&name).chain(&earlier).filter(|name| Some(*name) != current.as_ref());
        obsolete.extend(backups.skip(backup::KEPT).map(|name| format!("{SNAPSHOTS}{name}")));
        // What cannot be deleted now is listed again next time.
        let delete = |key: String| async move { drop(bucket.delete(&key, None).await) };
        futures::stream::iter(obsolete).for_each_concurrent(PARALLEL_REQUESTS, delete).await;
        Ok(bucket.url(&key))
    }
}

#[async_trait]
impl LockGuard for S3Lease {
    async fn append(&self, line: String) -> Result<(), StateError> {
        let Head { mut segments, mut tail, .. } = self.shared.known.lock().await.0.clone();
        tail.push_str(&line);
        if tail.len() > MAX_TAIL {
            if segments.count == 0 {
                segments.series = unique_id();
            }
            let key = segments.key(segments.count);
            segments.count += 1;
            segments.bytes += tail.len() as u64;
            self.shared.bucket.put_unique(&key, std::mem::take(&mut tail).into_bytes()).await?;
        }
        self.shared.update(|head| (head.segments, head.tail) = (segments.clone(), tail.clone())).await
    }

    async fn write_snapshot(&self, snapshot: Vec<u8>) -> Result<(), StateError> {
        let segments = self.shared.bucket.list(SEGMENTS).await?;
        let obsolete = segments.iter().map(|name| format!("{SEGMENTS}{name}")).collect();
        let change = |head: &mut Head, name: &str| {
            (head.snapshot, head.segments, head.tail) = (Some(name.to_owned()), Segments::default(), String::new());
        };
        self.upload_snapshot(snapshot, obsolete, change).await.map(drop)
    }

    async fn backup(&self, snapshot: Vec<u8>) -> Result<String, StateError> {
        self.upload_snapshot(snapshot, Vec::new(), |_, _| {}).await
    }

    async fn release(&self) -> Result<(), StateError> {
        self.abandon();
        // A lease that has passed to someone else needs no releasing.
        if self.shared.try_update(|head| head.lease = None).await? {
            let (head, etag) = &*self.shared.known.lock().await;
            if head.is_empty() {
                // A failed delete is harmless: an empty head reads as a stack that was never written.
                let _ = self.shared.bucket.delete(HEAD, Some(etag)).await;
            }
        }
        Ok(())
    }

    fn abandon(&self) {
        self.renewal.abort();
    }
}

impl Drop for S3Lease {
    fn drop(&mut self) {
        self.abandon();
    }
}
