//! The files of an import, which appear only once its state is stored.
//!
//! A spec without its state would make every unnamed resource a second time. So each file is first written under
//! another name, and a kill at any point leaves either no spec, or the spec with its state.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::runtime::RunError;
use crate::spec::Problem;

pub(super) fn staged_name(file: &Path) -> PathBuf {
    file.with_added_extension("importing")
}

pub fn expect_absent(file: &Path) -> Result<(), RunError> {
    match file.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(_) => Err(RunError::new(
            format!("{} exists already, and import writes over nothing", file.display()),
            "Name a new spec with -f FILE. To add one resource to a spec, use `cloudrec adopt`.",
        )),
    }
}

fn unwritable(file: &Path, error: &io::Error) -> RunError {
    Problem::error(format!("cannot write {}: {error}", file.display())).with_help("Nothing was imported.").into()
}

/// Dropping it removes all that it has written, unless it was published.
#[derive(Default)]
pub(super) struct Staging {
    staged: Vec<PathBuf>,
    published: Vec<PathBuf>,
}

impl Staging {
    pub fn add(&mut self, file: &Path, text: &str) -> Result<(), RunError> {
        let staged = staged_name(file);
        let write = || {
            file.parent().map(fs::create_dir_all).transpose()?;
            // One that is there was left by an import that stored no state. It is removed, as it may be a link.
            let _ = fs::remove_file(&staged);
            let mut draft = fs::File::create_new(&staged)?;
            draft.write_all(text.as_bytes())?;
            draft.sync_all()
        };
        self.staged.push(file.to_owned());
        write().map_err(|error| unwritable(file, &error))
    }

    /// Gives the files their names, in the order in which they were added.
    pub fn publish(mut self) -> Result<(), RunError> {
        for file in &self.staged {
            expect_absent(file)?;
            fs::rename(staged_name(file), file).map_err(|error| unwritable(file, &error))?;
            self.published.push(file.clone());
        }
        self.published.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for file in self.staged.iter().map(|file| staged_name(file)).chain(self.published.drain(..)) {
            let _ = fs::remove_file(file);
        }
    }
}
