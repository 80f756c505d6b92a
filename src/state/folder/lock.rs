//! An operating-system lock on a file that names its holder. It dies with its process.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk;
use crate::state::Holder;

/// Others may be caught between two steps: locked but not yet named, or removing the file. That passes quickly.
const TRIES: u32 = 400;
const PAUSE: Duration = Duration::from_millis(5);

pub struct Lock {
    file: File,
    path: PathBuf,
    holder: Holder,
    /// Folders that were made for the lock's sake. They go with it, unless state has been written into them.
    made: Vec<PathBuf>,
}

pub enum Outcome {
    Won { lock: Lock, dead: Option<Holder> },
    Held(Holder),
}

fn named(path: &Path) -> Option<Holder> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn granted(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Holders lock exclusively, and onlookers share, so that an onlooker is never taken for a holder.
pub fn holder(path: &Path) -> io::Result<Option<Holder>> {
    let Some(file) = disk::optional(File::open(path))? else { return Ok(None) };
    if granted(file.try_lock_shared())? { file.unlock().map(|()| None) } else { Ok(named(path)) }
}

impl Lock {
    pub fn acquire(folder: &Path, path: &Path, holder: &Holder) -> io::Result<Outcome> {
        for _ in 0..TRIES {
            if let Some(outcome) = disk::optional(Self::attempt(folder, path, holder))?.flatten() {
                return Ok(outcome);
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::new(ErrorKind::WouldBlock, "its folder cannot be made, or an unknown process holds the lock"))
    }

    fn attempt(folder: &Path, path: &Path, me: &Holder) -> io::Result<Option<Outcome>> {
        let made = disk::make_folder(folder)?;
        let mut file = disk::private().create(true).truncate(false).open(path)?;
        if !granted(file.try_lock())? {
            return Ok(holder(path)?.map(Outcome::Held));
        }
        let dead = named(path);
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(me)?)?;
        // The last holder may have removed this file after it was opened here, and then its lock excludes nobody.
        let lock = Self { file, path: path.to_owned(), holder: me.clone(), made };
        Ok(lock.is_in_force().then_some(Outcome::Won { lock, dead }))
    }

    pub fn is_in_force(&self) -> bool {
        named(&self.path).as_ref() == Some(&self.holder)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whatever is left behind is harmless.
        if self.is_in_force() && fs::remove_file(&self.path).is_ok() {
            let _ = self.made.iter().try_for_each(fs::remove_dir);
        }
        let _ = self.file.unlock();
    }
}
