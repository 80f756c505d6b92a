//! State in a local folder.

mod disk;
mod lock;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;

use self::disk::failure;
use self::lock::{Lock, Outcome};
use super::format::{self, Flaw, Stored};
use super::medium::{Attempt, Hold, Manner, Medium};
use super::{Holder, StateError, backup, guard};

const SNAPSHOT: &str = "state.json";
const JOURNAL: &str = "journal";
const LOCK: &str = "lock";
const BACKUPS: &str = "backups";
const DRAFT: &str = "draft";

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    path: PathBuf,
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, StateError> + Send + 'static,
) -> Result<T, StateError> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|error| StateError::new(format!("work on the state was cut short: {error}")))?
}

impl Folder {
    pub fn new(root: &Path, stack: &str) -> Self {
        Self { root: root.to_owned(), path: root.join(stack) }
    }

    fn stored(&self) -> Result<Stored, StateError> {
        // Compaction writes the snapshot and then removes the journal. Reading them in the opposite order can give a
        // snapshot that is ahead of the journal, which is harmless, but never one that is behind it.
        let journal = disk::read(&self.path.join(JOURNAL))?.unwrap_or_default();
        let snapshot = disk::read(&self.path.join(SNAPSHOT))?;
        format::read(snapshot.as_deref(), &journal)
            .map_err(|flaw| backup::refusal(&self.place(), &flaw, &self.remedy(&flaw, &journal)))
    }

    fn remedy(&self, flaw: &Flaw, journal: &[u8]) -> String {
        let set_aside = format!("move {} elsewhere", self.path.join(JOURNAL).display());
        if matches!(flaw, Flaw::Journal(_)) {
            return format!("{set_aside}, which goes back to the snapshot");
        }
        let usable = self.backups().iter().find_map(|name| {
            let path = self.path.join(BACKUPS).join(name);
            fs::read(&path).ok().filter(|bytes| backup::is_usable(bytes)).map(|bytes| (path, bytes))
        });
        let Some((path, bytes)) = usable else {
            return format!("move {} elsewhere, as it has no usable backup", self.place());
        };
        let copy = format!("copy the backup {} to {}", path.display(), self.path.join(SNAPSHOT).display());
        if format::read(Some(&bytes), journal).is_ok() { copy } else { format!("{copy}, and {set_aside}") }
    }

    fn backups(&self) -> Vec<String> {
        let files = fs::read_dir(self.path.join(BACKUPS)).into_iter().flatten().flatten();
        backup::newest_first(files.filter_map(|file| file.file_name().into_string().ok()).collect())
    }

    fn keep(&self, snapshot: &[u8]) -> Result<String, StateError> {
        let folder = self.path.join(BACKUPS);
        disk::make_folder(&folder).map_err(|error| failure("back up", &folder, &error))?;
        let earlier = self.backups();
        let path = folder.join(backup::next_name(&earlier));
        disk::write(&path, &self.path.join(DRAFT), snapshot)?;
        for name in earlier.iter().skip(backup::KEPT - 1) {
            // The next backup tries again.
            let _ = fs::remove_file(folder.join(name));
        }
        Ok(path.display().to_string())
    }

    fn append(&self, line: &str) -> Result<(), StateError> {
        let path = self.path.join(JOURNAL);
        let attempt = || {
            let mut file = disk::private().create(true).append(true).open(&path)?;
            if file.metadata()?.len() == 0 {
                disk::sync_name(&path)?;
            }
            file.write_all(line.as_bytes())?;
            file.sync_data()
        };
        attempt().map_err(|error| failure("write", &path, &error))
    }

    fn replace(&self, snapshot: &[u8]) -> Result<(), StateError> {
        let (path, journal) = (self.path.join(SNAPSHOT), self.path.join(JOURNAL));
        // The first snapshot is its own backup, so that its loss shows too.
        self.keep(disk::read(&path)?.as_deref().unwrap_or(snapshot))?;
        disk::write(&path, &self.path.join(DRAFT), snapshot)?;
        disk::optional(fs::remove_file(&journal))
            .and_then(|_| disk::sync_name(&journal))
            .map_err(|error| failure("compact", &journal, &error))
    }
}

#[async_trait]
impl Medium for Folder {
    fn place(&self) -> String {
        self.path.display().to_string()
    }

    fn location(&self) -> String {
        fs::canonicalize(&self.root).as_ref().unwrap_or(&self.root).display().to_string()
    }

    async fn read(&self) -> Result<Stored, StateError> {
        let folder = self.clone();
        blocking(move || folder.stored()).await
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        let path = self.path.join(LOCK);
        blocking(move || lock::holder(&path).map_err(|error| failure("read", &path, &error))).await
    }

    async fn loss(&self) -> Result<Option<StateError>, StateError> {
        let restore = || self.remedy(&Flaw::Snapshot(String::new()), b"");
        let backups = self.path.join(BACKUPS).display().to_string();
        Ok((!self.backups().is_empty()).then(|| backup::loss(&self.place(), &restore(), &backups)))
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        let listed = disk::optional(fs::read_dir(&self.root)).map_err(|error| failure("read", &self.root, &error))?;
        let others = listed.into_iter().flatten().flatten().filter(|it| it.path() != self.path && it.path().is_dir());
        Ok(others.filter_map(|folder| folder.file_name().into_string().ok()).collect())
    }

    fn neighbour(&self, stack: &str) -> Box<dyn Medium> {
        Box::new(Self::new(&self.root, stack))
    }

    async fn acquire(&self, holder: &Holder, _: Manner) -> Result<Attempt, StateError> {
        let (folder, holder) = (self.clone(), holder.clone());
        blocking(move || match Lock::acquire(&folder.path, &folder.path.join(LOCK), &holder) {
            Err(error) => Err(failure("lock", &folder.path, &error)),
            Ok(Outcome::Held(holder)) => Ok(Attempt::Held(holder)),
            Ok(Outcome::Won { lock, dead }) => {
                let hold = Box::new(Held { folder, lock: Arc::new(Some(lock).into()) });
                Ok(Attempt::Won { hold, displaced: dead })
            }
        })
        .await
    }
}

#[derive(Clone)]
struct Held {
    folder: Folder,
    /// A write holds the mutex, so the lock cannot be let go in the middle of one.
    lock: Arc<Mutex<Option<Lock>>>,
}

impl Held {
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Folder) -> Result<T, StateError> + Send + 'static,
    ) -> Result<T, StateError> {
        let Self { folder, lock } = self.clone();
        blocking(move || match &*guard(&lock) {
            Some(lock) if lock.is_in_force() => work(&folder),
            _ => Err(StateError::new(format!("the lock on the state in {} was removed", folder.place()))
                .advise("Leave that folder alone while cloudrec runs, and run the command again.")),
        })
        .await
    }
}

#[async_trait]
impl Hold for Held {
    async fn append(&self, line: String) -> Result<(), StateError> {
        self.write(move |folder| folder.append(&line)).await
    }

    async fn replace(&self, snapshot: Vec<u8>) -> Result<(), StateError> {
        self.write(move |folder| folder.replace(&snapshot)).await
    }

    async fn backup(&self, snapshot: Vec<u8>) -> Result<String, StateError> {
        self.write(move |folder| folder.keep(&snapshot)).await
    }

    async fn release(&self) -> Result<(), StateError> {
        self.abandon();
        Ok(())
    }

    fn abandon(&self) {
        guard(&self.lock).take();
    }
}
