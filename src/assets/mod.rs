//! The objects in S3 that a stack uses besides its state.

mod custom;
mod images;
mod listing;
mod package;
mod upload;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use aws_sdk_s3::primitives::ByteStream;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub use self::custom::{RESPONSES, SECRETS};
pub use self::listing::Listing;
pub use self::package::{CODE_FOLDER, Package};
pub use self::upload::{Progress, Upload};
use crate::session::s3::{Bucket, Failure, REQUEST_TIMEOUT, transfer_timeout, with_timeout};
use crate::session::{ErrorKind, ProviderError, Session};
pub use crate::value::AssetLocation;
use crate::value::S3Object;

/// A stack's assets location, and a client for objects there or in any other bucket. It makes no request until asked.
pub struct Assets {
    session: Arc<Session>,
    location: Option<AssetLocation>,
    buckets: Mutex<HashMap<String, Arc<Bucket>>>,
}

fn explain(action: &str, object: &S3Object, failure: Failure) -> ProviderError {
    let kind = match failure.status {
        Some(403) => ErrorKind::Denied,
        None => ErrorKind::Unanswered,
        Some(_) => ErrorKind::Refused,
    };
    let advice = failure.advice(&object.bucket).unwrap_or_else(|| match kind {
        ErrorKind::Denied => format!("Allow s3:{action} on it, and s3:ListBucket on {}.", object.bucket),
        _ => "Run the command again.".to_owned(),
    });
    let message = format!("{action} failed for {object}: {}", failure.detail);
    failure.setup.unwrap_or_else(|| ProviderError::new(kind, message).advise(advice))
}

impl Assets {
    pub fn new(session: Arc<Session>, location: Option<AssetLocation>) -> Arc<Self> {
        Arc::new(Self { session, location, buckets: Mutex::default() })
    }

    pub fn location(&self) -> Option<&AssetLocation> {
        self.location.as_ref()
    }

    /// Each bucket has a client of its own, which remembers the region that the bucket turned out to be in.
    pub fn bucket(&self, name: &str) -> Arc<Bucket> {
        let open = || Arc::new(Bucket::new(Arc::clone(&self.session)));
        let mut buckets = self.buckets.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(buckets.entry(name.to_owned()).or_insert_with(open))
    }

    /// `None` if there is no such object. One of more than `limit` bytes is an error, and is not read to its end.
    pub async fn get(&self, object: &S3Object, limit: usize) -> Result<Option<Vec<u8>>, ProviderError> {
        let read = |client: aws_sdk_s3::Client| async move {
            let request = client.get_object().bucket(&object.bucket).key(&object.key);
            let request = request.set_version_id(object.version.clone());
            let (mut body, mut bytes) = (with_timeout(REQUEST_TIMEOUT, request.send()).await?.body, Vec::new());
            while bytes.len() <= limit
                && let Some(chunk) = with_timeout(REQUEST_TIMEOUT, body.try_next()).await?
            {
                bytes.extend_from_slice(&chunk);
            }
            Ok(bytes)
        };
        match self.bucket(&object.bucket).call(read).await {
            Ok(Some(bytes)) if bytes.len() > limit => {
                Err(ProviderError::new(ErrorKind::Refused, format!("{object} is over the limit of {limit} bytes")))
            }
            answer => answer.map_err(|failure| explain("GetObject", object, failure)),
        }
    }

    /// The size of an object, or `None` if there is none.
    pub async fn head(&self, object: &S3Object) -> Result<Option<u64>, ProviderError> {
        self.head_owned(object, None).await
    }

    /// `owner` is the account that must own the bucket.
    async fn head_owned(&self, object: &S3Object, owner: Option<&str>) -> Result<Option<u64>, ProviderError> {
        let ask = |client: aws_sdk_s3::Client| {
            let request = client.head_object().bucket(&object.bucket).key(&object.key);
            let request = request.set_expected_bucket_owner(owner.map(String::from));
            with_timeout(REQUEST_TIMEOUT, request.set_version_id(object.version.clone()).send())
        };
        let found = self.bucket(&object.bucket).call(ask).await;
        let found = found.map_err(|failure| explain("GetObject", object, failure))?;
        Ok(found.map(|head| head.content_length.unwrap_or_default().unsigned_abs()))
    }

    /// `body` gives the content anew for each attempt.
    async fn put_stream(
        &self,
        object: &S3Object,
        owner: Option<&str>,
        size: u64,
        md5: [u8; 16],
        body: impl Fn() -> ByteStream,
    ) -> Result<(), ProviderError> {
        let write = |client: aws_sdk_s3::Client| {
            // A bucket with Object Lock refuses a put that has no checksum.
            let request = client.put_object().bucket(&object.bucket).key(&object.key).content_md5(STANDARD.encode(md5));
            let request = request.set_expected_bucket_owner(owner.map(String::from));
            with_timeout(transfer_timeout(size), request.body(body()).send())
        };
        match self.bucket(&object.bucket).call(write).await {
            Ok(Some(_)) => Ok(()),
            Ok(None) => Err(ProviderError::new(ErrorKind::Refused, format!("PutObject failed for {object}"))
                .advise("Check the name of the bucket, and the endpoint.")),
            Err(failure) => Err(explain("PutObject", object, failure)),
        }
    }

    /// Deleting what is not there succeeds.
    pub async fn delete(&self, object: &S3Object) -> Result<(), ProviderError> {
        let delete = |client: aws_sdk_s3::Client| {
            let request = client.delete_object().bucket(&object.bucket).key(&object.key);
            with_timeout(REQUEST_TIMEOUT, request.set_version_id(object.version.clone()).send())
        };
        let deleted = self.bucket(&object.bucket).call(delete).await;
        deleted.map(drop).map_err(|failure| explain("DeleteObject", object, failure))
    }
}

#[cfg(test)]
mod tests {
    use md5::{Digest, Md5};
    use serde_json::json;

    use super::*;
    use crate::sandbox::Sandbox;

    #[tokio::test]
    async fn an_object_is_written_read_within_a_limit_and_deleted() {
        let sandbox = Sandbox::start(Default::default()).unwrap();
        let (assets, object) = (Assets::new(Session::at(sandbox.url()), None), S3Object::new("builds", "a/b c"));
        let put =
            || assets.put_stream(&object, None, 5, Md5::digest("12345").into(), || ByteStream::from_static(b"12345"));
        let refusal = put().await.unwrap_err();
        assert!(refusal.advice.unwrap().contains("aws s3 mb s3://builds"));
        sandbox.control(json!({"do": "bucket", "name": "builds"})).unwrap();
        put().await.unwrap();
        assert_eq!(assets.head(&object).await.unwrap(), Some(5));
        assert_eq!(assets.get(&object, 5).await.unwrap().unwrap(), b"12345");
        assert!(assets.get(&object, 4).await.unwrap_err().message.contains("over the limit of 4 bytes"));
        assets.delete(&object).await.unwrap();
        assert_eq!((assets.head(&object).await.unwrap(), assets.get(&object, 5).await.unwrap()), (None, None));
    }
}
