//! The file that persists an account: a generation line, then one line for each transaction.
//!
//! Several processes may share it. Each holds the lock for one transaction, and first reads what the others appended.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// A key, and its new row or its removal.
pub type Change = (String, Option<String>);

/// The changes that were logged since this process last read the file.
pub struct LogTail {
    /// Whether the changes apply to an empty account, as they do on the first read and after a compaction.
    pub from_scratch: bool,
    pub changes: Vec<Change>,
}

pub struct Log {
    folder: PathBuf,
    /// The file's first line, which a compaction changes. `None` makes the next read start from the top.
    generation: Option<String>,
    offset: u64,
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true);
    options
}

/// Obfuscates, and does not encrypt: inverting the bytes keeps a search for a value, or its Base64, from finding it.
fn encode(changes: &[Change]) -> io::Result<String> {
    let inverted: Vec<u8> = serde_json::to_vec(changes)?.iter().map(|byte| !byte).collect();
    Ok(STANDARD.encode(inverted) + "\n")
}

fn decode(line: &[u8]) -> Option<Vec<Change>> {
    let plain: Vec<u8> = STANDARD.decode(line).ok()?.iter().map(|byte| !byte).collect();
    serde_json::from_slice(&plain).ok()
}

impl Log {
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        std::fs::create_dir_all(&folder)?;
        Ok(Self { folder, generation: None, offset: 0 })
    }

    fn path(&self) -> PathBuf {
        self.folder.join("account.log")
    }

    /// Waits for the lock, which lasts until the file is dropped. The methods below need it.
    pub fn lock(&self) -> io::Result<File> {
        let file = private().open(self.folder.join("account.lock"))?;
        file.lock().map(|()| file)
    }

    pub fn catch_up(&mut self) -> io::Result<LogTail> {
        if !self.path().try_exists()? {
            self.rewrite(std::iter::empty())?;
            self.generation = None;
        }
        let mut file = private().open(self.path())?;
        let mut generation = String::new();
        BufReader::with_capacity(64, &file).read_line(&mut generation)?;
        if !generation.ends_with('\n') {
            return Err(self.damaged());
        }
        let from_scratch = self.generation.as_ref() != Some(&generation);
        let mut offset = if from_scratch { generation.len() as u64 } else { self.offset };
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        file.read_to_end(&mut tail)?;
        let mut changes = Vec::new();
        for line in tail.split_inclusive(|byte| *byte == b'\n') {
            match line.strip_suffix(b"\n") {
                Some(whole) => {
                    changes.extend(decode(whole).ok_or_else(|| self.damaged())?);
                    offset += line.len() as u64;
                }
                // A torn line. Its writer died before replying, so no client has seen the change.
                None => file.set_len(offset)?,
            }
        }
        (self.generation, self.offset) = (Some(generation), offset);
        Ok(LogTail { from_scratch, changes })
    }

    fn damaged(&self) -> io::Error {
        let message = format!("{} is damaged; delete it to start with an empty account", self.path().display());
        io::Error::new(io::ErrorKind::InvalidData, message)
    }

    pub fn append(&mut self, changes: &[Change]) -> io::Result<()> {
        // After a failure, memory is ahead of the file and has to be read again.
        let generation = self.generation.take();
        let line = encode(changes)?;
        private().append(true).open(self.path())?.write_all(line.as_bytes())?;
        self.offset += line.len() as u64;
        self.generation = generation;
        Ok(())
    }

    /// Replaces the log with one that holds only `rows`, under a new generation.
    pub fn rewrite(&mut self, rows: impl Iterator<Item = Change>) -> io::Result<()> {
        let generation = format!("cloudrec sandbox {}\n", uuid::Uuid::new_v4());
        let mut text = generation.clone();
        for row in rows {
            text += &encode(&[row])?;
        }
        let draft = self.folder.join("account.new");
        private().truncate(true).open(&draft)?.write_all(text.as_bytes())?;
        std::fs::rename(draft, self.path())?;
        (self.generation, self.offset) = (Some(generation), text.len() as u64);
        Ok(())
    }
}
