//! A stack's history in a local folder.

use std::fs;
use std::path::PathBuf;

use async_trait::async_trait;

use super::disk::{self, blocking, io_error};
use crate::state::StateError;
use crate::state::archive::{Archive, ArchivedFile};

const DRAFT: &str = "draft";

pub struct FolderArchive(pub PathBuf);

#[async_trait]
impl Archive for FolderArchive {
    fn describe(&self) -> String {
        self.0.display().to_string()
    }

    async fn list(&self) -> Result<Vec<ArchivedFile>, StateError> {
        let folder = self.0.clone();
        let describe = |file: fs::DirEntry| {
            let name = file.file_name().into_string().ok().filter(|name| name != DRAFT)?;
            Some(ArchivedFile { name, size: file.metadata().map_or(0, |metadata| metadata.len()) })
        };
        blocking(move || {
            let files = disk::optional(fs::read_dir(&folder)).map_err(|error| io_error("read", &folder, &error))?;
            Ok(files.into_iter().flatten().flatten().filter_map(describe).collect())
        })
        .await
    }

    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StateError> {
        let path = self.0.join(name);
        blocking(move || disk::read(&path)).await
    }

    async fn write(&self, name: &str, bytes: Vec<u8>) -> Result<(), StateError> {
        let (folder, path) = (self.0.clone(), self.0.join(name));
        blocking(move || {
            disk::make_folder(&folder).map_err(|error| io_error("write", &folder, &error))?;
            disk::write(&path, &folder.join(DRAFT), &bytes)
        })
        .await
    }

    async fn remove(&self, name: &str) -> Result<(), StateError> {
        let path = self.0.join(name);
        blocking(move || disk::optional(fs::remove_file(&path)).map(drop).map_err(|it| io_error("remove", &path, &it)))
            .await
    }
}
