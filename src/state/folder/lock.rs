//! An operating-system lock on a file that names its holder. The system releases it when the process ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk;
use crate::state::Holder;
use crate::state::backend::LockAttempt;

/// Another process may have locked the file but not yet written its name, or may be removing the file. Both are brief,
/// so `acquire` retries for two seconds.
const TRIES: u32 = 400;
const PAUSE: Duration = Duration::from_millis(5);

pub struct FileLock {
    file: File,
    path: PathBuf,
    holder: Holder,
    /// Folders that were created to hold the lock file. They are removed with it, unless they now hold state.
    created_folders: Vec<PathBuf>,
}

fn read_holder(path: &Path) -> Option<Holder> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn granted(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The live holder, if any. This probes with a shared lock, so that one probe never mistakes another for a holder.
pub fn holder(path: &Path) -> io::Result<Option<Holder>> {
    let Some(file) = disk::optional(File::open(path))? else { return Ok(None) };
    if granted(file.try_lock_shared())? { file.unlock().map(|()| None) } else { Ok(read_holder(path)) }
}

impl FileLock {
    pub fn acquire(folder: &Path, path: &Path, holder: &Holder) -> io::Result<LockAttempt<Self>> {
        for _ in 0..TRIES {
            if let Some(outcome) = disk::optional(Self::attempt(folder, path, holder))?.flatten() {
                return Ok(outcome);
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::new(ErrorKind::WouldBlock, "its folder cannot be made, or an unknown process holds the lock"))
    }

    fn attempt(folder: &Path, path: &Path, me: &Holder) -> io::Result<Option<LockAttempt<Self>>> {
        let created_folders = disk::make_folder(folder)?;
        let mut file = disk::private().create(true).truncate(false).open(path)?;
        if !granted(file.try_lock())? {
            return Ok(holder(path)?.map(LockAttempt::HeldBy));
        }
        let previous_holder = read_holder(path);
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(me)?)?;
        // The previous holder may have unlinked the file since it was opened here, and a lock on an unlinked file
        // excludes nobody.
        let lock = Self { file, path: path.to_owned(), holder: me.clone(), created_folders };
        Ok(lock.is_held().then_some(LockAttempt::Acquired { guard: lock, previous_holder }))
    }

    pub fn is_held(&self) -> bool {
        read_holder(&self.path).as_ref() == Some(&self.holder)
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Errors are ignored: a leftover lock file or empty folder is harmless.
        if self.is_held() && fs::remove_file(&self.path).is_ok() {
            let _ = self.created_folders.iter().try_for_each(fs::remove_dir);
        }
        let _ = self.file.unlock();
    }
}
