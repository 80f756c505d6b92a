//! The files that a local path stands for, in an order that is the same on every machine.

use std::fs::{self, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::schema::Packaging;
use crate::spec::{LocalPath, Problem};

/// The limit on files and folders under one path. What several links lead to counts once for each.
const MAX_ENTRIES: usize = 200_000;
const MAX_LEVELS: usize = 100;
/// The limit on the bytes under one path, which one request to S3 and a plain zip can both hold.
const MAX_BYTES: u64 = 4_000_000_000;
/// These change with every run or commit, and state may hold what no function should read.
const NEVER_ZIPPED: [&str; 2] = [".cloudrec", ".git"];

const CHECK_PATH: &str = "check that the path names the code, and nothing more";

pub struct Member {
    /// Its name in a zip, with `/` between folders.
    pub name: String,
    pub path: PathBuf,
    pub size: u64,
    pub is_executable: bool,
}

impl Member {
    fn new(name: String, path: PathBuf, metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
        #[cfg(not(unix))]
        let is_executable = false;
        Self { name, path, size: metadata.len(), is_executable }
    }
}

pub struct Listing {
    pub members: Vec<Member>,
    /// False for a single file that is uploaded as it is.
    pub is_zipped: bool,
}

pub fn unreadable(source: &LocalPath, path: &Path, error: &io::Error) -> Problem {
    source.problem(format!("cannot read {}: {error}", path.display()), "check that it is there, and may be read")
}

impl Listing {
    /// `state` has the folders that hold state, which are left out. It reads no content but the end of a single file.
    pub fn of(source: &LocalPath, state: &[PathBuf]) -> Result<Self, Problem> {
        Self::within(source, state, MAX_ENTRIES)
    }

    fn within(source: &LocalPath, state: &[PathBuf], max_entries: usize) -> Result<Self, Problem> {
        let shown = source.path.display();
        let root = source.path.canonicalize().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => source.problem(
                format!("there is no file or folder at {shown}"),
                "a path is relative to the file that names it; if a build makes it, run that first",
            ),
            _ => unreadable(source, &source.path, &error),
        })?;
        let metadata = fs::metadata(&root).map_err(|error| unreadable(source, &source.path, &error))?;
        let mut walk = Walk {
            source,
            root: &root,
            state,
            max_entries,
            entries: 0,
            bytes: 0,
            trail: Vec::new(),
            members: Vec::new(),
        };
        if !metadata.is_dir() {
            walk.add_file(walk.name_of(&source.path, "")?, root.clone(), &source.path, &metadata)?;
            let is_zipped = source.packaging == Packaging::Zip && !is_ready_made(source)?;
            return Ok(Self { members: walk.members, is_zipped });
        }
        if root.ends_with(NEVER_ZIPPED[0]) {
            return Err(source.problem(format!("{shown} holds state, which is never zipped"), CHECK_PATH));
        }
        walk.add_folder("", root.clone())?;
        if walk.members.is_empty() && source.packaging == Packaging::Zip {
            return Err(source.problem(format!("{shown} holds no file"), "if a build fills it, run that first"));
        }
        walk.members.sort_unstable_by(|one, other| one.name.cmp(&other.name));
        Ok(Self { members: walk.members, is_zipped: true })
    }

    pub fn size(&self) -> u64 {
        self.members.iter().map(|member| member.size).sum()
    }
}

/// Whether a file is a zip already. One that only has the name of a zip is an error, since it is likely cut short.
fn is_ready_made(source: &LocalPath) -> Result<bool, Problem> {
    let is_zip = is_zip(&source.path).map_err(|error| unreadable(source, &source.path, &error))?;
    let extension = source.path.extension().unwrap_or_default();
    if !is_zip && ["zip", "jar"].iter().any(|name| extension.eq_ignore_ascii_case(name)) {
        let message = format!("{} is named as a zip, but is none", source.path.display());
        return Err(source.problem(message, "build or fetch it again: it may be cut short, or a Git LFS pointer"));
    }
    Ok(is_zip)
}

/// A zip ends in a record and a comment. A program with a zip somewhere inside it does not.
fn is_zip(path: &Path) -> io::Result<bool> {
    const RECORD: usize = 22;
    let (mut file, mut tail) = (fs::File::open(path)?, Vec::new());
    let longest = RECORD as u64 + u64::from(u16::MAX);
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(longest)))?;
    file.take(longest).read_to_end(&mut tail)?;
    Ok(tail.array_windows::<RECORD>().rev().enumerate().any(|(after, record)| {
        record.starts_with(b"PK\x05\x06") && usize::from(u16::from_le_bytes([record[20], record[21]])) == after
    }))
}

struct Walk<'a> {
    source: &'a LocalPath,
    /// This, `state` and `trail` have their links resolved.
    root: &'a Path,
    state: &'a [PathBuf],
    max_entries: usize,
    entries: usize,
    bytes: u64,
    /// The folders that are being listed, from the root down.
    trail: Vec<PathBuf>,
    members: Vec<Member>,
}

impl Walk<'_> {
    fn over_limit(&self, limit: String) -> Problem {
        self.source.problem(format!("{} is over the limit of {limit}", self.source.path.display()), CHECK_PATH)
    }

    /// The name in the zip of what is at `path`, in the folder that the zip calls `folder`.
    fn name_of(&self, path: &Path, folder: &str) -> Result<String, Problem> {
        let Some(own) = path.file_name().and_then(|name| name.to_str()) else {
            return Err(self.source.problem(format!("the name of {} is not UTF-8", path.display()), "rename it"));
        };
        Ok(if folder.is_empty() { own.to_owned() } else { format!("{folder}/{own}") })
    }

    fn is_left_out(&self, path: &Path) -> bool {
        let is_never_zipped = |below: &Path| below.iter().any(|step| NEVER_ZIPPED.iter().any(|name| step == *name));
        path.strip_prefix(self.root).is_ok_and(is_never_zipped)
            || self.state.iter().any(|state| path.starts_with(state) && !self.root.starts_with(state))
    }

    fn add_folder(&mut self, name: &str, folder: PathBuf) -> Result<(), Problem> {
        let (source, shown) = (self.source, self.source.path.join(name));
        if self.trail.contains(&folder) {
            let message = format!("the links at {} form a loop", shown.display());
            return Err(source.problem(message, "remove the link that leads back to a folder above it"));
        }
        if self.trail.len() > MAX_LEVELS {
            return Err(self.over_limit(format!("{MAX_LEVELS} levels of folders")));
        }
        let mut children = Vec::new();
        for entry in fs::read_dir(&folder).map_err(|error| unreadable(source, &shown, &error))? {
            children.push(entry.map_err(|error| unreadable(source, &shown, &error))?.path());
            self.entries += 1;
            if self.entries > self.max_entries {
                return Err(self.over_limit(format!("{} files and folders", self.max_entries)));
            }
        }
        children.retain(|child| !self.is_left_out(child));
        children.sort_unstable();
        self.trail.push(folder);
        for child in children {
            self.add(self.name_of(&child, name)?, child)?;
        }
        self.trail.pop();
        Ok(())
    }

    fn add(&mut self, name: String, path: PathBuf) -> Result<(), Problem> {
        let shown = self.source.path.join(&name);
        let path = if path.is_symlink() { self.follow(&path, &shown)? } else { path };
        if self.is_left_out(&path) {
            return Ok(());
        }
        let metadata = fs::metadata(&path).map_err(|error| unreadable(self.source, &shown, &error))?;
        if metadata.is_dir() { self.add_folder(&name, path) } else { self.add_file(name, path, &shown, &metadata) }
    }

    /// A link that leaves the folder could put any file of this machine into the zip.
    fn follow(&self, link: &Path, shown: &Path) -> Result<PathBuf, Problem> {
        let (fault, help) = match link.canonicalize() {
            Ok(target) if target.starts_with(self.root) => return Ok(target),
            Ok(_) => (format!("leaves {}", self.source.path.display()), "put a copy of what it leads to in its place"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => ("leads nowhere".to_owned(), "mend or remove it"),
            Err(error) => (format!("loops, or cannot be followed: {error}"), "mend or remove it"),
        };
        Err(self.source.problem(format!("the link {} {fault}", shown.display()), help))
    }

    fn add_file(&mut self, name: String, path: PathBuf, shown: &Path, metadata: &Metadata) -> Result<(), Problem> {
        // Reading a pipe or a device might never end.
        if !metadata.is_file() {
            return Err(self.source.problem(format!("{} is neither a file nor a folder", shown.display()), CHECK_PATH));
        }
        self.bytes = self.bytes.saturating_add(metadata.len());
        if self.bytes > MAX_BYTES {
            return Err(self.over_limit(format!("{} GB", MAX_BYTES / 1_000_000_000)));
        }
        self.members.push(Member::new(name, path, metadata));
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn links_that_multiply_a_folder_count_against_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: String| folder.path().join(name);
        for level in 0..4 {
            fs::create_dir(at(format!("{level}"))).unwrap();
        }
        for (level, link) in (0..3).flat_map(|level| [(level, "a"), (level, "b")]) {
            std::os::unix::fs::symlink(at(format!("{}", level + 1)), at(format!("{level}/{link}"))).unwrap();
        }
        fs::write(at("3/leaf".into()), "x").unwrap();
        let source = LocalPath::for_tests(folder.path(), Packaging::Zip);
        assert_eq!(Listing::within(&source, &[], 41).unwrap().members.len(), 15);
        let refusal = Listing::within(&source, &[], 40).err().unwrap();
        assert!(refusal.message.contains("over the limit of 40 files and folders"), "{refusal}");
    }
}
