//! The other files that a spec names: nested templates and snippets, on disk or in S3.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use percent_encoding::percent_decode_str;

use super::problem::Problem;
use super::refusals::Refusal;
use super::source::{self, SourceMap};
use crate::value::{Partition, S3Object};

const MAX_FILES: usize = 1000;
const S3_SCHEME: &str = "s3://";

#[derive(Debug, PartialEq)]
pub enum Location {
    /// A path from the current folder, as messages show it.
    File(String),
    Object(S3Object),
}

/// The local files of one spec. Each is read once, so that every binding in a run sees the same text.
pub struct Files {
    /// That of the root template.
    folder: PathBuf,
    /// By [`Files::key`].
    read: Mutex<HashMap<String, Arc<[u8]>>>,
    /// Only the copies count, since the disk has moved on.
    is_closed: bool,
}

/// Whether a file, as a span names it, is an object in S3.
pub fn is_remote(file: &str) -> bool {
    file.starts_with(S3_SCHEME)
}

/// The text of a template that was fetched.
pub fn template_text(object: &S3Object, bytes: &[u8]) -> Result<String, Problem> {
    Ok(SourceMap::new(&object.to_string(), bytes)?.root().text.clone())
}

impl Files {
    /// `copies` are read in place of the disk, by their keys.
    pub fn new<'c>(root_file: &str, copies: impl IntoIterator<Item = (&'c str, &'c str)>) -> Self {
        let read = copies.into_iter().map(|(key, text)| (key.to_owned(), text.as_bytes().into())).collect();
        Self {
            folder: Path::new(root_file).parent().map(Path::to_owned).unwrap_or_default(),
            read: Mutex::new(read),
            is_closed: false,
        }
    }

    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    pub fn path_of(&self, key: &str) -> String {
        if is_remote(key) { key.to_owned() } else { self.folder.join(key).display().to_string() }
    }

    /// A file's path from the root template's folder, which is the same wherever cloudrec is run from.
    pub fn key(&self, file: &str) -> String {
        let inside = Path::new(file).strip_prefix(&self.folder).ok().filter(|_| !is_remote(file));
        inside.map_or_else(|| file.to_owned(), |path| path.display().to_string())
    }

    /// The key of `path` as the file `from` means it. As in `aws cloudformation package`, `..` does not follow links.
    pub fn key_from(&self, from: &str, path: &str) -> String {
        let mut key = PathBuf::new();
        for part in Path::new(&self.key(from)).with_file_name("").join(path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if key.file_name().is_some() => drop(key.pop()),
                other => key.push(other),
            }
        }
        key.display().to_string()
    }

    /// Where `path` leads from the current folder, as the file `from` means it.
    pub fn path_from(&self, from: &str, path: &str) -> PathBuf {
        let whole = self.folder.join(self.key_from(from, path));
        if whole.as_os_str().is_empty() { ".".into() } else { whole }
    }

    /// Whether the file is neither among the copies nor on disk.
    pub fn lacks(&self, file: &str) -> bool {
        let is_read = self.read.lock().unwrap_or_else(PoisonError::into_inner).contains_key(&self.key(file));
        !is_read && Path::new(file).try_exists().is_ok_and(|exists| !exists)
    }

    /// What a `TemplateURL` or `Location` in the file `from` names.
    pub fn locate(&self, from: &str, text: &str) -> Result<Location, Refusal> {
        const FORMS: &str = "write a path from this file, s3://BUCKET/KEY, or https://BUCKET.s3.amazonaws.com/KEY";
        if text.contains("://") {
            let object = S3Object::parse(text).or_else(|| object_at_url(text));
            // A presigned URL is a credential, so the text is not quoted.
            return object.map(Location::Object).ok_or_else(|| Refusal::new("this is not an object in S3", FORMS));
        }
        if text.trim().is_empty() {
            return Err(Refusal::new("this names no file", FORMS));
        }
        if is_remote(from) {
            let help = "give the file's URL in S3, or keep both files beside the spec";
            return Err(Refusal::new(format!("a template in S3 cannot name the local file {text}"), help));
        }
        Ok(Location::File(self.path_from(from, text).display().to_string()))
    }

    pub fn read(&self, file: &str) -> Result<Arc<[u8]>, Refusal> {
        let (key, mut read) = (self.key(file), self.read.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(bytes) = read.get(&key) {
            return Ok(Arc::clone(bytes));
        }
        if self.is_closed {
            let help = "restore the spec of that run from version control, and apply it";
            return Err(Refusal::new(format!("the run's record has no copy of {file}"), help));
        }
        if read.len() >= MAX_FILES {
            let message = format!("{file} is over the limit of {MAX_FILES} nested and included files");
            return Err(Refusal::new(message, "split the spec into several stacks"));
        }
        let unreadable = |message| Refusal::new(message, "a path is relative to the file that it is written in");
        // Opening a pipe would wait for ever.
        if std::fs::metadata(file).is_ok_and(|found| !found.is_file()) {
            return Err(unreadable(format!("{file} is not a file")));
        }
        let bytes = source::read(Path::new(file)).map_err(|problem| unreadable(problem.message))?;
        Ok(Arc::clone(read.entry(key).or_insert(bytes.into())))
    }
}

/// Reads the URLs of S3, with the bucket in the host or in the path. No request ever goes to the URL itself.
fn object_at_url(url: &str) -> Option<S3Object> {
    let (host, rest) = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?.split_once('/')?;
    let labels: Vec<_> = Partition::without_domain(host)?.split('.').collect();
    let service = labels.iter().rposition(|label| *label == "s3" || label.starts_with("s3-"))?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let place = if service == 0 { path.into_owned() } else { format!("{}/{path}", labels[..service].join(".")) };
    let version = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "versionId");
    Some(S3Object { version: version.map(|(_, id)| id.into_owned()), ..S3Object::parse(&format!("s3://{place}"))? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locate(from: &str, text: &str) -> Option<String> {
        Files::new("infra/app.yaml", []).locate(from, text).ok().map(|location| match location {
            Location::File(file) => file,
            Location::Object(object) => object.to_string(),
        })
    }

    #[test]
    fn a_path_is_relative_to_the_file_that_names_it() {
        assert_eq!(locate("infra/app.yaml", "./a/b.yaml").unwrap(), "infra/a/b.yaml");
        assert_eq!(locate("infra/a/b.yaml", "../app.yaml").unwrap(), "infra/app.yaml");
        assert_eq!(locate("infra/a/b.yaml", "../../shared/c.yaml").unwrap(), "infra/../shared/c.yaml");
        assert_eq!(locate("infra/../shared/c.yaml", "/etc/d.yaml").unwrap(), "/etc/d.yaml");
        assert_eq!(locate("s3://b/k.yaml", "c.yaml"), None);
    }

    #[test]
    fn every_form_of_an_s3_url_names_the_same_object() {
        let hosts = [
            "my.s3-b.s3.amazonaws.com",
            "my.s3-b.s3.eu-west-1.amazonaws.com",
            "my.s3-b.s3-us-gov-west-1.amazonaws.com",
            "my.s3-b.s3.dualstack.cn-north-1.amazonaws.com.cn",
            "s3.amazonaws.com/my.s3-b",
            "s3-eu-west-1.amazonaws.com/my.s3-b",
        ];
        for host in hosts {
            let found = locate("infra/app.yaml", &format!("https://{host}/v%201/a.yaml?versionId=7"));
            assert_eq!(found.unwrap(), "s3://my.s3-b/v 1/a.yaml?versionId=7", "{host}");
        }
        for url in ["https://b.s3.example.com/k", "https://b.ec2.amazonaws.com/k", "https://s3.amazonaws.com/b", ""] {
            assert_eq!(locate("infra/app.yaml", url), None, "{url}");
        }
    }
}
