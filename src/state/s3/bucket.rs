//! The four S3 calls that state needs, with errors that a user can act on.

use std::sync::{Arc, Mutex};

use aws_sdk_s3::Client;
use aws_sdk_s3::config::interceptors::BeforeDeserializationInterceptorContextRef;
use aws_sdk_s3::config::{ConfigBag, Intercept, RuntimeComponents};
use aws_sdk_s3::error::BoxError;
use aws_sdk_s3::primitives::{ByteStream, DateTime, DateTimeFormat, SdkBody};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::{Digest, Md5};

use crate::session::Session;
use crate::session::s3::{self, Failure, REQUEST_TIMEOUT, transfer_timeout, with_timeout};
use crate::state::{StateError, lock_mutex};

/// The objects under one stack's prefix. Keys are relative to it.
pub struct Bucket {
    remote: Arc<s3::Bucket>,
    name: String,
    prefix: String,
}

pub struct Object {
    pub bytes: Vec<u8>,
    pub etag: String,
    /// Whole seconds since it was written, by the server's clock alone.
    pub age: Option<u64>,
}

/// Catches the `Date` of a response, which the SDK's outputs leave out.
#[derive(Clone, Debug, Default)]
struct ServerTime(Arc<Mutex<Option<DateTime>>>);

impl Intercept for ServerTime {
    fn name(&self) -> &'static str {
        "ServerTime"
    }

    fn read_before_deserialization(
        &self,
        context: &BeforeDeserializationInterceptorContextRef<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        let date = context.response().headers().get("date");
        *lock_mutex(&self.0) = date.and_then(|date| DateTime::from_str(date, DateTimeFormat::HttpDate).ok());
        Ok(())
    }
}

impl Bucket {
    /// `prefix` is empty, or ends with a slash.
    pub fn new(session: Arc<Session>, name: &str, prefix: String) -> Self {
        Self { remote: Arc::new(s3::Bucket::new(session)), name: name.to_owned(), prefix }
    }

    fn at(&self, prefix: String) -> Self {
        Self { remote: Arc::clone(&self.remote), name: self.name.clone(), prefix }
    }

    pub fn within(&self, folder: &str) -> Self {
        self.at(format!("{}{folder}/", self.prefix))
    }

    pub fn parent(&self) -> Self {
        let own = self.prefix.trim_end_matches('/');
        self.at(own.rfind('/').map_or("", |slash| &own[..=slash]).to_owned())
    }

    pub fn url(&self, key: &str) -> String {
        format!("s3://{}/{}", self.name, self.key(key))
    }

    fn key(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }

    /// Gives `None` for a missing key or a failed condition.
    async fn call<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        action: &str,
        key: &str,
        request: impl Fn(Client) -> F,
    ) -> Result<Option<T>, StateError> {
        self.remote.call(request).await.map_err(|failure| self.explain(action, key, failure))
    }

    fn explain(&self, action: &str, key: &str, failure: Failure) -> StateError {
        if let Some(fault) = failure.setup {
            return StateError { message: fault.message, advice: fault.advice };
        }
        let name = &self.name;
        let advice = failure.advice(name).unwrap_or_else(|| match failure.status {
            Some(403) => format!("Allow s3:{action} on the stack's objects, and s3:ListBucket on {name}."),
            Some(501) => "State needs a server that supports conditional writes.".into(),
            _ => "Run the command again. What was recorded before this is intact.".into(),
        });
        StateError::new(format!("{action} failed for the state at {}: {}", self.url(key), failure.detail))
            .advise(advice)
    }

    pub async fn get(&self, key: &str) -> Result<Option<Object>, StateError> {
        self.call("GetObject", key, |client| async move {
            let now = ServerTime::default();
            let request = client.get_object().bucket(&self.name).key(self.key(key));
            let output = with_timeout(REQUEST_TIMEOUT, request.customize().interceptor(now.clone()).send()).await?;
            let times = lock_mutex(&now.0).zip(output.last_modified);
            let age = times.and_then(|(now, written)| now.secs().checked_sub(written.secs())?.try_into().ok());
            let body = output.body.collect().await?;
            Ok(Object { bytes: body.to_vec(), etag: output.e_tag.unwrap_or_default(), age })
        })
        .await
    }

    /// Writes only if the object has the version `etag`, or, given `None`, does not exist. Returns the new version.
    ///
    /// `None` means that the condition failed, which this very write causes if its first reply was lost.
    pub async fn put(&self, key: &str, bytes: Vec<u8>, etag: Option<&str>) -> Result<Option<String>, StateError> {
        let timeout = transfer_timeout(bytes.len() as u64);
        // A bucket with Object Lock refuses a put that has no checksum.
        let checksum = &STANDARD.encode(Md5::digest(&bytes));
        let body = &SdkBody::from(bytes);
        self.call("PutObject", key, |client| async move {
            let request = client.put_object().bucket(&self.name).key(self.key(key)).content_md5(checksum);
            // Cloning fails only for a stream, and these are bytes.
            let request = request.set_body(body.try_clone().map(ByteStream::new));
            let request = match etag {
                Some(etag) => request.if_match(etag),
                None => request.if_none_match("*"),
            };
            Ok(with_timeout(timeout, request.send()).await?.e_tag.unwrap_or_default())
        })
        .await
    }

    /// Writes under a key that nobody else will choose, so an object that is already there is this one.
    pub async fn put_unique(&self, key: &str, bytes: Vec<u8>) -> Result<(), StateError> {
        self.put(key, bytes, None).await.map(drop)
    }

    pub async fn delete(&self, key: &str, etag: Option<&str>) -> Result<(), StateError> {
        let request = |client: Client| {
            let request = client.delete_object().bucket(&self.name).key(self.key(key));
            with_timeout(REQUEST_TIMEOUT, request.set_if_match(etag.map(str::to_owned)).send())
        };
        self.call("DeleteObject", key, request).await.map(drop)
    }

    /// The names of the objects in `folder`, which ends with a slash.
    pub async fn list(&self, folder: &str) -> Result<Vec<String>, StateError> {
        // Anything deeper belongs to a stack whose location lies inside this one.
        Ok(self.children(folder).await?.into_iter().filter(|name| !name.ends_with('/')).collect())
    }

    pub async fn folders(&self) -> Result<Vec<String>, StateError> {
        Ok(self.children("").await?.iter().filter_map(|name| name.strip_suffix('/')).map(str::to_owned).collect())
    }

    /// The objects in `folder`, and the folders in it, each with a final slash.
    async fn children(&self, folder: &str) -> Result<Vec<String>, StateError> {
        Ok(self.sized_children(folder).await?.into_iter().map(|(name, _)| name).collect())
    }

    pub async fn sized_children(&self, folder: &str) -> Result<Vec<(String, u64)>, StateError> {
        let (prefix, mut names, mut token) = (self.key(folder), Vec::new(), None);
        loop {
            let request = |client: Client| {
                let request = client.list_objects_v2().bucket(&self.name).prefix(&prefix).delimiter("/");
                with_timeout(REQUEST_TIMEOUT, request.set_continuation_token(token.clone()).send())
            };
            let Some(page) = self.call("ListBucket", folder, request).await? else { return Ok(names) };
            let objects =
                page.contents().iter().filter_map(|it| Some((it.key()?, it.size().unwrap_or(0).unsigned_abs())));
            let keys = objects.chain(page.common_prefixes().iter().filter_map(|folder| Some((folder.prefix()?, 0))));
            names.extend(keys.filter_map(|(key, size)| Some((key.strip_prefix(&prefix)?.to_owned(), size))));
            token = page.next_continuation_token;
            if token.is_none() {
                return Ok(names);
            }
        }
    }
}
