//! A stack's history in an S3 bucket.

use async_trait::async_trait;

use super::bucket::Bucket;
use crate::state::StateError;
use crate::state::archive::{Archive, ArchivedFile};

pub struct S3Archive(pub Bucket);

#[async_trait]
impl Archive for S3Archive {
    fn describe(&self) -> String {
        self.0.url("")
    }

    async fn list(&self) -> Result<Vec<ArchivedFile>, StateError> {
        let objects = self.0.sized_children("").await?.into_iter().filter(|(name, _)| !name.ends_with('/'));
        Ok(objects.map(|(name, size)| ArchivedFile { name, size }).collect())
    }

    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StateError> {
        Ok(self.0.get(name).await?.map(|object| object.bytes))
    }

    async fn write(&self, name: &str, bytes: Vec<u8>) -> Result<(), StateError> {
        self.0.put_unique(name, bytes).await
    }

    async fn remove(&self, name: &str) -> Result<(), StateError> {
        self.0.delete(name, None).await
    }
}
