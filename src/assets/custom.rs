//! The objects of custom resources: providers' answers, and the secrets that cannot be read again.

use std::time::Duration;

use aws_sdk_s3::presigning::PresigningConfig;
use aws_sdk_s3::types::ServerSideEncryption;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::{Digest, Md5};

use super::{Assets, explain};
use crate::session::s3::{REQUEST_TIMEOUT, with_timeout};
use crate::session::{ErrorKind, ProviderError};
use crate::value::{Json, S3Object};

/// The folders of the assets location, which `iam-policy` grants apart from each other and from code.
pub const RESPONSES: &str = "responses";
pub const SECRETS: &str = "secrets";

/// Above the largest request that a provider can be sent.
const MAX_SECRETS_BYTES: usize = 4 << 20;

impl Assets {
    /// A URL to which anyone can PUT the object. It signs no header but Host, since providers send none that is right.
    pub async fn presign_put(&self, object: &S3Object, lifetime: Duration) -> Result<String, ProviderError> {
        // A look finds the bucket's region, and shows that the object can be read once it is there.
        self.get(object, MAX_SECRETS_BYTES).await?;
        let unsigned = || ProviderError::new(ErrorKind::Refused, format!("no URL can be presigned for {object}"));
        let request = self.bucket(&object.bucket).client().await?.put_object().bucket(&object.bucket).key(&object.key);
        let presigned = request.presigned(PresigningConfig::expires_in(lifetime).map_err(|_| unsigned())?).await;
        Ok(presigned.map_err(|_| unsigned())?.uri().to_owned())
    }

    /// Stores secrets, encrypted by the server.
    pub async fn keep_secrets(&self, object: &S3Object, secrets: &Json) -> Result<(), ProviderError> {
        // To name an encryption would override the bucket's own, which may be a KMS key. So that is done only where an
        // empty object shows that there is none.
        let is_encrypted = self.put_encrypted(object, "{}", None).await?;
        let demanded = (!is_encrypted).then_some(ServerSideEncryption::Aes256);
        self.put_encrypted(object, &secrets.to_string(), demanded).await.map(drop)
    }

    /// Returns whether the server says that it encrypted the object.
    async fn put_encrypted(
        &self,
        object: &S3Object,
        text: &str,
        encryption: Option<ServerSideEncryption>,
    ) -> Result<bool, ProviderError> {
        let write = |client: aws_sdk_s3::Client| {
            let request = client.put_object().bucket(&object.bucket).key(&object.key);
            let request = request.content_md5(STANDARD.encode(Md5::digest(text))).body(text.as_bytes().to_vec().into());
            with_timeout(REQUEST_TIMEOUT, request.set_server_side_encryption(encryption.clone()).send())
        };
        let stored = self.bucket(&object.bucket).call(write).await;
        let stored = stored.map_err(|failure| explain("PutObject", object, failure))?;
        let refused = || ProviderError::new(ErrorKind::Refused, format!("PutObject failed for {object}"));
        Ok(stored.ok_or_else(refused)?.server_side_encryption.is_some())
    }

    /// The text of what `keep_secrets` stored.
    pub async fn kept_secrets(&self, object: &S3Object) -> Result<String, ProviderError> {
        let lost = || {
            ProviderError::new(ErrorKind::NotFound, "the object that kept this secret is gone").advise(
                "Restore it, or have the resource that gave the secret give another: \
                 --resend NAME updates a custom resource, and --replace NAME replaces any.",
            )
        };
        Ok(String::from_utf8_lossy(&self.get(object, MAX_SECRETS_BYTES).await?.ok_or_else(lost)?).into_owned())
    }
}
