//! Files and folders that are private to their owner, and durable once written.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::state::StateError;

pub fn io_error(verb: &str, path: &Path, error: &io::Error) -> StateError {
    let advice = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Free some space and run the command again. What was recorded before this is intact."
        }
        ErrorKind::PermissionDenied => "State is private to the user who made it. Check its owner and permissions.",
        _ => "Check that folder, or choose another with --state.",
    };
    StateError::new(format!("cannot {verb} the state at {}: {error}", path.display())).advise(advice)
}

pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StateError> + Send + 'static,
) -> Result<T, StateError> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|error| StateError::new(format!("work on the state was cut short: {error}")))?
}

/// Turns "not found" into `None`.
pub fn optional<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>, StateError> {
    optional(fs::read(path)).map_err(|error| io_error("read", path, &error))
}

pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Makes the creation, renaming or removal of `path` durable.
pub fn sync_parent(path: &Path) -> io::Result<()> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Only Unix can open a folder to flush it.
    if cfg!(unix) { File::open(parent)?.sync_all() } else { Ok(()) }
}

/// Creates a folder and its parents. Returns those that it created, innermost first.
pub fn make_folder(path: &Path) -> io::Result<Vec<PathBuf>> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<PathBuf> = path.ancestors().take_while(is_missing).map(Path::to_owned).collect();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    missing.iter().try_for_each(|folder| sync_parent(folder))?;
    Ok(missing)
}

/// Writes a file atomically, by renaming `draft`. Callers reuse one draft name, so crashes leave at most one behind.
pub fn write(path: &Path, draft: &Path, bytes: &[u8]) -> Result<(), StateError> {
    let attempt = || {
        optional(fs::remove_file(draft))?;
        let mut file = private().create_new(true).open(draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, path)?;
        sync_parent(path)
    };
    attempt().map_err(|error| {
        let _ = fs::remove_file(draft);
        io_error("write", path, &error)
    })
}
