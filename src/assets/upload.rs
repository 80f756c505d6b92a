//! Uploading local code, a piece at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use aws_sdk_s3::primitives::ByteStream;
use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use md5::{Digest, Md5};

use super::Assets;
use super::package::{Package, unwritable};
use crate::session::{ErrorKind, ProviderError};
use crate::spec::Problem;
use crate::value::S3Object;

const PIECE_BYTES: u64 = 64 << 10;

pub struct Upload {
    pub package: Package,
    pub object: S3Object,
    /// The account that must own the bucket. Anyone can take a bucket's name that follows from an account's number.
    pub bucket_owner: Option<String>,
}

/// How far one upload is. Packing is its first half, and sending the second.
#[derive(Clone, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    pub const WHOLE: u64 = 1000;

    fn set(&self, halves_before: u64, done: u64, total: u64) {
        let half = Self::WHOLE / 2;
        self.0.store(halves_before * half + half * done.min(total) / total.max(1), Ordering::Relaxed);
    }

    /// Out of `WHOLE`.
    pub fn done(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A packed file as the body of one attempt. Each has its own offset, since a failed one may still be reading.
#[derive(Clone)]
struct FileBody {
    file: Arc<Mutex<File>>,
    offset: u64,
    size: u64,
    progress: Progress,
}

impl FileBody {
    fn next_piece(&mut self) -> io::Result<Option<Bytes>> {
        let mut piece = vec![0; PIECE_BYTES.min(self.size - self.offset) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_exact(&mut piece)?;
        self.offset += piece.len() as u64;
        self.progress.set(1, self.offset, self.size);
        Ok((!piece.is_empty()).then(|| piece.into()))
    }

    fn with_md5(file: File, progress: Progress) -> io::Result<(Self, [u8; 16])> {
        let body = Self { size: file.metadata()?.len(), file: Arc::new(Mutex::new(file)), offset: 0, progress };
        let (mut unsent, mut md5) = (Self { progress: Progress::default(), ..body.clone() }, Md5::new());
        while let Some(piece) = unsent.next_piece()? {
            md5.update(&piece);
        }
        Ok((body, md5.finalize().into()))
    }
}

impl Body for FileBody {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        Poll::Ready(self.get_mut().next_piece().map(|piece| piece.map(Frame::data)).transpose())
    }

    /// Without this, the SDK takes the wait for S3's answer for an upload that has stalled, and gives up after seconds.
    fn is_end_stream(&self) -> bool {
        self.offset == self.size
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.size - self.offset)
    }
}

impl Upload {
    fn problem(&self, fault: ProviderError) -> Problem {
        let help = match (&self.bucket_owner, fault.advice.unwrap_or_default()) {
            (Some(account), _) if fault.message.contains("NoSuchBucket") => {
                format!("Run `cdk bootstrap` for account {account} in this region.")
            }
            (Some(account), _) if fault.kind == ErrorKind::Denied => {
                format!("Allow s3:PutObject on it, and check that the bucket belongs to account {account}.")
            }
            (None, _) if fault.kind == ErrorKind::Denied => {
                "Run `cloudrec iam-policy` for the permissions that this spec needs.".to_owned()
            }
            (_, advice) => advice,
        };
        self.package.source.problem(fault.message, help)
    }
}

impl Assets {
    pub async fn is_uploaded(&self, upload: &Upload) -> Result<bool, Problem> {
        match self.head_owned(&upload.object, upload.bucket_owner.as_deref()).await {
            Ok(size) => Ok(size.is_some()),
            // A caller who may not list the bucket is denied an object that is missing.
            Err(fault) if fault.kind == ErrorKind::Denied => Ok(false),
            Err(fault) => Err(upload.problem(fault)),
        }
    }

    /// Returns the size of the object.
    pub async fn upload(&self, upload: &Upload, progress: &Progress) -> Result<u64, Problem> {
        let (package, progress) = (upload.package.clone(), progress.clone());
        let pack = move || {
            let file = package.pack(&|done| progress.set(0, done, package.size))?;
            FileBody::with_md5(file, progress).map_err(|error| unwritable(&package.source, error))
        };
        let packed = tokio::task::spawn_blocking(pack).await;
        let (body, md5) = packed.map_err(|error| unwritable(&upload.package.source, error.into()))??;
        let content = || ByteStream::from_body_1_x(body.clone());
        let sent = self.put_stream(&upload.object, upload.bucket_owner.as_deref(), body.size, md5, content).await;
        sent.map(|()| body.size).map_err(|fault| upload.problem(fault))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_body_says_that_it_has_ended_with_its_last_piece() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&vec![0; PIECE_BYTES as usize + 1]).unwrap();
        let (mut body, _) = FileBody::with_md5(file, Progress::default()).unwrap();
        let ends = [(); 2].map(|()| body.next_piece().unwrap().map(|_| body.is_end_stream()));
        assert_eq!(ends, [Some(false), Some(true)]);
    }
}
