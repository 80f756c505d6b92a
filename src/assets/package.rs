//! Local code as one object: its hash, and the zip that holds it. Content passes through one small buffer.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::listing::{Listing, Member, unreadable};
use crate::spec::{LocalPath, Problem};

/// Below the assets location. `iam-policy` grants it apart from the other objects there.
pub const CODE_FOLDER: &str = "code";
const BUFFER_BYTES: usize = 64 << 10;

/// Local code that has been hashed.
#[derive(Clone)]
pub struct Package {
    pub source: LocalPath,
    state: Vec<PathBuf>,
    /// The hash of the files' names, modes and content, and not of the zip: another compressor must not rename the
    /// object, since that replaces a layer. For the same reason, what is hashed must never change.
    pub digest: String,
    /// Before compression.
    pub size: u64,
    is_zipped: bool,
}

/// Takes the files of a listing, one after the other.
trait Sink: Write {
    fn start(&mut self, _: &Member) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for io::Sink {}
impl Sink for &File {}

impl Sink for ZipWriter<BufWriter<&File>> {
    fn start(&mut self, member: &Member) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .system(System::Unix)
            .last_modified_time(DateTime::default())
            .unix_permissions(if member.is_executable { 0o755 } else { 0o644 });
        Ok(self.start_file(&member.name, options)?)
    }
}

fn changed(source: &LocalPath) -> Problem {
    source.problem(format!("{} has changed during this run", source.path.display()), "run the command again")
}

pub fn unwritable(source: &LocalPath, error: io::Error) -> Problem {
    let message = format!("cannot pack {} in {}: {error}", source.path.display(), std::env::temp_dir().display());
    source.problem(message, "make room there, or name another folder in TMPDIR")
}

/// Copies the files into `sink`, and returns their digest. `report` hears how many bytes are done.
fn copy(source: &LocalPath, listing: &Listing, sink: &mut dyn Sink, report: &dyn Fn(u64)) -> Result<String, Problem> {
    let (mut hash, mut buffer, mut done) = (Sha256::new(), vec![0; BUFFER_BYTES], 0);
    hash.update(if listing.is_zipped { "zip\0" } else { "file\0" });
    for member in &listing.members {
        if listing.is_zipped {
            hash.update(format!("{}\0{}\0{}\0", member.name, u8::from(member.is_executable), member.size));
        }
        let unread = |error| unreadable(source, &member.path, &error);
        let (mut file, end) = (File::open(&member.path).map_err(unread)?.take(member.size + 1), done + member.size);
        sink.start(member).map_err(|error| unwritable(source, error))?;
        while let length @ 1.. = file.read(&mut buffer).map_err(unread)? {
            hash.update(&buffer[..length]);
            sink.write_all(&buffer[..length]).map_err(|error| unwritable(source, error))?;
            done += length as u64;
            report(done);
        }
        if done != end {
            return Err(changed(source));
        }
    }
    Ok(hex::encode(&hash.finalize()[..16]))
}

impl Package {
    /// `state` has the folders that hold state, with their links resolved.
    pub fn hash(source: &LocalPath, state: &[PathBuf]) -> Result<Self, Problem> {
        let listing = Listing::of(source, state)?;
        let digest = copy(source, &listing, &mut io::sink(), &|_| {})?;
        Ok(Self {
            source: source.clone(),
            state: state.to_vec(),
            digest,
            size: listing.size(),
            is_zipped: listing.is_zipped,
        })
    }

    /// Its path below the assets location. A file keeps its extension, by which some services tell its language.
    pub fn key(&self) -> String {
        let own = self.source.path.extension().and_then(|extension| extension.to_str());
        let own = own.filter(|it| (1..=16).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        match if self.is_zipped { Some("zip") } else { own } {
            Some(extension) => format!("{CODE_FOLDER}/{}.{extension}", self.digest),
            None => format!("{CODE_FOLDER}/{}", self.digest),
        }
    }

    /// The object's content, in a file that has no name and so cannot be left behind. It fails unless the code is
    /// still what was hashed.
    pub(super) fn pack(&self, report: &dyn Fn(u64)) -> Result<File, Problem> {
        let (source, listing) = (&self.source, Listing::of(&self.source, &self.state)?);
        let failed = |error: io::Error| unwritable(source, error);
        let file = tempfile::tempfile().map_err(failed)?;
        let digest = if listing.is_zipped {
            let mut zip = ZipWriter::new(BufWriter::new(&file));
            let digest = copy(source, &listing, &mut zip, report)?;
            zip.finish().map_err(io::Error::from).and_then(|mut buffered| buffered.flush()).map_err(failed)?;
            digest
        } else {
            copy(source, &listing, &mut &file, report)?
        };
        if digest == self.digest { Ok(file) } else { Err(changed(source)) }
    }
}
