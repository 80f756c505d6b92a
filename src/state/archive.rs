//! The files of a stack's history. They lie beside its state, which never depends on them.

use async_trait::async_trait;

use super::StateError;

/// Below the stack's own folder or prefix.
pub const HISTORY: &str = "history";

pub struct ArchivedFile {
    pub name: String,
    pub size: u64,
}

/// Only the holder of the state's lock writes. A file is written whole or not at all, and is never changed.
#[async_trait]
pub trait Archive: Send + Sync {
    fn describe(&self) -> String;
    async fn list(&self) -> Result<Vec<ArchivedFile>, StateError>;
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StateError>;
    /// The caller has seen that no file has this name.
    async fn write(&self, name: &str, bytes: Vec<u8>) -> Result<(), StateError>;
    async fn remove(&self, name: &str) -> Result<(), StateError>;
}

/// Returns the names that are now in both. A file that cannot be read stays behind, and does not hold up the rest.
pub(super) async fn copy(from: &dyn Archive, to: &dyn Archive) -> Result<Vec<String>, StateError> {
    let (present, mut copied) = (to.list().await?, Vec::new());
    for ArchivedFile { name, .. } in from.list().await? {
        let Ok(Some(bytes)) = from.read(&name).await else { continue };
        if present.iter().any(|file| file.name == name) {
            to.remove(&name).await?;
        }
        to.write(&name, bytes).await?;
        copied.push(name);
    }
    Ok(copied)
}
