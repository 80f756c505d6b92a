//! The backend that keeps state in a local folder.

mod archive;
mod disk;
mod lock;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;

use self::archive::FolderArchive;
use self::disk::{blocking, io_error};
use self::lock::FileLock;
use super::archive::{Archive, HISTORY};
use super::backend::{Backend, LockAttempt, LockGuard, LockMode};
use super::format::{self, Corruption, StoredState};
use super::{Holder, StateError, backup, lock_mutex};

const SNAPSHOT: &str = "state.json";
const JOURNAL: &str = "journal";
const LOCK: &str = "lock";
const BACKUPS: &str = "backups";
const DRAFT: &str = "draft";

#[derive(Clone)]
pub struct FolderBackend {
    root: PathBuf,
    path: PathBuf,
}

impl FolderBackend {
    pub fn new(root: &Path, stack: &str) -> Self {
        Self { root: root.to_owned(), path: root.join(stack) }
    }

    fn read_files(&self) -> Result<StoredState, StateError> {
        // Compaction writes the snapshot and then removes the journal. Reading them in the opposite order can give a
        // snapshot that is ahead of the journal, which is harmless, but never one that is behind it.
        let journal = disk::read(&self.path.join(JOURNAL))?.unwrap_or_default();
        let snapshot = disk::read(&self.path.join(SNAPSHOT))?;
        format::read(snapshot.as_deref(), &journal).map_err(|corruption| {
            backup::corruption_error(&self.stack_path(), &corruption, &self.recovery_step(&corruption, &journal))
        })
    }

    /// What the user can do to make the state readable again, losing as little as possible.
    fn recovery_step(&self, corruption: &Corruption, journal: &[u8]) -> String {
        let set_aside = format!("move {} elsewhere", self.path.join(JOURNAL).display());
        if matches!(corruption, Corruption::Journal(_)) {
            return format!("{set_aside}, which goes back to the snapshot");
        }
        let usable = self.backups().iter().find_map(|name| {
            let path = self.path.join(BACKUPS).join(name);
            fs::read(&path).ok().filter(|bytes| backup::is_usable(bytes)).map(|bytes| (path, bytes))
        });
        let Some((path, bytes)) = usable else {
            return format!("move {} elsewhere, as it has no usable backup", self.stack_path());
        };
        let copy = format!("copy the backup {} to {}", path.display(), self.path.join(SNAPSHOT).display());
        if format::read(Some(&bytes), journal).is_ok() { copy } else { format!("{copy}, and {set_aside}") }
    }

    fn backups(&self) -> Vec<String> {
        let files = fs::read_dir(self.path.join(BACKUPS)).into_iter().flatten().flatten();
        backup::newest_first(files.filter_map(|file| file.file_name().into_string().ok()).collect())
    }

    fn write_backup(&self, snapshot: &[u8]) -> Result<String, StateError> {
        let folder = self.path.join(BACKUPS);
        disk::make_folder(&folder).map_err(|error| io_error("back up", &folder, &error))?;
        let earlier = self.backups();
        let path = folder.join(backup::next_name(&earlier));
        disk::write(&path, &self.path.join(DRAFT), snapshot)?;
        for name in earlier.iter().skip(backup::KEPT - 1) {
            // A backup that cannot be pruned now is pruned by the next one.
            let _ = fs::remove_file(folder.join(name));
        }
        Ok(path.display().to_string())
    }

    fn append(&self, line: &str) -> Result<(), StateError> {
        let path = self.path.join(JOURNAL);
        let attempt = || {
            let mut file = disk::private().create(true).append(true).open(&path)?;
            if file.metadata()?.len() == 0 {
                disk::sync_parent(&path)?;
            }
            file.write_all(line.as_bytes())?;
            file.sync_data()
        };
        attempt().map_err(|error| io_error("write", &path, &error))
    }

    fn write_snapshot(&self, snapshot: &[u8]) -> Result<(), StateError> {
        let (path, journal) = (self.path.join(SNAPSHOT), self.path.join(JOURNAL));
        // With no old snapshot, back up the new one, so that its loss can be detected too.
        self.write_backup(disk::read(&path)?.as_deref().unwrap_or(snapshot))?;
        disk::write(&path, &self.path.join(DRAFT), snapshot)?;
        disk::optional(fs::remove_file(&journal))
            .and_then(|_| disk::sync_parent(&journal))
            .map_err(|error| io_error("compact", &journal, &error))
    }
}

#[async_trait]
impl Backend for FolderBackend {
    fn stack_path(&self) -> String {
        self.path.display().to_string()
    }

    fn location(&self) -> String {
        fs::canonicalize(&self.root).as_ref().unwrap_or(&self.root).display().to_string()
    }

    async fn read(&self) -> Result<StoredState, StateError> {
        let folder = self.clone();
        blocking(move || folder.read_files()).await
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        let path = self.path.join(LOCK);
        blocking(move || lock::holder(&path).map_err(|error| io_error("read", &path, &error))).await
    }

    async fn missing_state_error(&self) -> Result<Option<StateError>, StateError> {
        if self.backups().is_empty() {
            return Ok(None);
        }
        let restore = self.recovery_step(&Corruption::Snapshot(String::new()), b"");
        let backups = self.path.join(BACKUPS).display().to_string();
        Ok(Some(backup::missing_state_error(&self.stack_path(), &restore, &backups)))
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        let listed = disk::optional(fs::read_dir(&self.root)).map_err(|error| io_error("read", &self.root, &error))?;
        let others = listed.into_iter().flatten().flatten().filter(|it| it.path() != self.path && it.path().is_dir());
        Ok(others.filter_map(|folder| folder.file_name().into_string().ok()).collect())
    }

    fn neighbour(&self, stack: &str) -> Box<dyn Backend> {
        Box::new(Self::new(&self.root, stack))
    }

    fn archive(&self) -> Option<Box<dyn Archive>> {
        Some(Box::new(FolderArchive(self.path.join(HISTORY))))
    }

    async fn acquire(&self, holder: &Holder, _: LockMode) -> Result<LockAttempt, StateError> {
        let (folder, holder) = (self.clone(), holder.clone());
        blocking(move || match FileLock::acquire(&folder.path, &folder.path.join(LOCK), &holder) {
            Err(error) => Err(io_error("lock", &folder.path, &error)),
            Ok(LockAttempt::HeldBy(holder)) => Ok(LockAttempt::HeldBy(holder)),
            Ok(LockAttempt::Acquired { guard: lock, previous_holder }) => {
                let guard: Box<dyn LockGuard> = Box::new(FolderLockGuard { folder, lock: Arc::new(Some(lock).into()) });
                Ok(LockAttempt::Acquired { guard, previous_holder })
            }
        })
        .await
    }
}

#[derive(Clone)]
struct FolderLockGuard {
    folder: FolderBackend,
    /// Each write holds this mutex, so the lock cannot be released during a write.
    lock: Arc<Mutex<Option<FileLock>>>,
}

impl FolderLockGuard {
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&FolderBackend) -> Result<T, StateError> + Send + 'static,
    ) -> Result<T, StateError> {
        let Self { folder, lock } = self.clone();
        blocking(move || match &*lock_mutex(&lock) {
            Some(lock) if lock.is_held() => work(&folder),
            _ => Err(StateError::new(format!("the lock on the state in {} was removed", folder.stack_path()))
                .advise("Leave that folder alone while cloudrec runs, and run the command again.")),
        })
        .await
    }
}

#[async_trait]
impl LockGuard for FolderLockGuard {
    async fn append(&self, line: String) -> Result<(), StateError> {
        self.write(move |folder| folder.append(&line)).await
    }

    async fn write_snapshot(&self, snapshot: Vec<u8>) -> Result<(), StateError> {
        self.write(move |folder| folder.write_snapshot(&snapshot)).await
    }

    async fn backup(&self, snapshot: Vec<u8>) -> Result<String, StateError> {
        self.write(move |folder| folder.write_backup(&snapshot)).await
    }

    async fn release(&self) -> Result<(), StateError> {
        self.abandon();
        Ok(())
    }

    fn abandon(&self) {
        lock_mutex(&self.lock).take();
    }
}
