//! Opens a stack's store on the backend that its location selects.

use std::sync::Arc;

use super::folder::FolderBackend;
use super::location::Location;
use super::s3::S3Backend;
use super::store::BackendStore;
use super::{StateError, Store};
use crate::session::Session;
use crate::value::is_safe_component;

/// Within every file system's limit on one name.
const MAX_STACK_NAME_LENGTH: usize = 200;

/// Opens the store of the stack in `<location>/<stack>/`. Does no I/O.
pub fn open(location: &Location, stack: &str, session: Arc<Session>) -> Result<Arc<dyn Store>, StateError> {
    open_store(location, stack, session, false)
}

/// Like [`open`], for `adopt --all`: a stack that has backups but no state counts as new, and not as damaged.
pub fn open_to_rebuild(location: &Location, stack: &str, session: Arc<Session>) -> Result<Arc<dyn Store>, StateError> {
    open_store(location, stack, session, true)
}

fn open_store(
    location: &Location,
    stack: &str,
    session: Arc<Session>,
    allows_rebuild: bool,
) -> Result<Arc<dyn Store>, StateError> {
    if !is_safe_component(stack) || stack.contains(['/', '\\', ':']) || stack.len() > MAX_STACK_NAME_LENGTH {
        return Err(StateError::new(format!("{stack:?} cannot be the name of a stack")).advise(format!(
            "Pass --stack with a name of at most {MAX_STACK_NAME_LENGTH} bytes that has no slash, colon or \
             control character."
        )));
    }
    Ok(match location {
        Location::Folder(root) => {
            Arc::new(BackendStore::new(FolderBackend::new(root, stack)).allow_rebuild(allows_rebuild))
        }
        Location::S3 { bucket, prefix } => {
            let backend = S3Backend::new(session, bucket, prefix, stack, S3Backend::lease_seconds()?);
            Arc::new(BackendStore::new(backend).allow_rebuild(allows_rebuild))
        }
    })
}
