//! The places where state can live.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::folder::Folder;
use super::medium::Stack;
use super::s3::S3;
use super::{StateError, Store};
use crate::session::Session;

/// Within every file system's limit on one name.
const LONGEST_STACK_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Folder(PathBuf),
    /// The prefix has no slash at either end, and may be empty.
    S3 {
        bucket: String,
        prefix: String,
    },
}

impl FromStr for Location {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        let refuse = |reason: &str| {
            Err(StateError::new(format!("{text:?} is not a state location: {reason}"))
                .advise("Give a folder, or s3://BUCKET/PREFIX."))
        };
        let Some(rest) = text.strip_prefix("s3://") else {
            // A mistyped URL must not quietly become a local folder, with an empty stack in it.
            return match text {
                "" => refuse("it is empty"),
                _ if text.contains("://") || text.to_ascii_lowercase().starts_with("s3:") => {
                    refuse("only URLs that start with s3:// are supported")
                }
                _ => Ok(Self::Folder(text.into())),
            };
        };
        let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        let prefix = prefix.trim_matches('/');
        if bucket.is_empty() || !bucket.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c)) {
            return refuse("a bucket's name consists of letters, digits, dots and hyphens");
        }
        if !prefix.is_empty() && !prefix.split('/').all(is_step) {
            return refuse("its prefix has an empty step, `.`, `..` or a control character");
        }
        Ok(Self::S3 { bucket: bucket.to_owned(), prefix: prefix.to_owned() })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(path) => path.display().fmt(f),
            Self::S3 { bucket, prefix } if prefix.is_empty() => write!(f, "s3://{bucket}"),
            Self::S3 { bucket, prefix } => write!(f, "s3://{bucket}/{prefix}"),
        }
    }
}

fn is_step(text: &str) -> bool {
    !["", ".", ".."].contains(&text) && !text.contains(char::is_control)
}

/// The store of the stack in `<location>/<stack>/`. It does no I/O.
pub fn open(location: &Location, stack: &str, session: Arc<Session>) -> Result<Arc<dyn Store>, StateError> {
    store(location, stack, session, false)
}

/// The same, for `adopt --all`: state that is lost, and has only backups, counts as new.
pub fn open_to_rebuild(location: &Location, stack: &str, session: Arc<Session>) -> Result<Arc<dyn Store>, StateError> {
    store(location, stack, session, true)
}

fn store(location: &Location, stack: &str, session: Arc<Session>, rebuilt: bool) -> Result<Arc<dyn Store>, StateError> {
    if !is_step(stack) || stack.contains(['/', '\\', ':']) || stack.len() > LONGEST_STACK_NAME {
        return Err(StateError::new(format!("{stack:?} cannot be the name of a stack")).advise(format!(
            "Pass --stack with a name of at most {LONGEST_STACK_NAME} bytes that has no slash, colon or control character."
        )));
    }
    Ok(match location {
        Location::Folder(root) => Arc::new(Stack::new(Folder::new(root, stack)).rebuilt(rebuilt)),
        Location::S3 { bucket, prefix } => {
            Arc::new(Stack::new(S3::new(session, bucket, prefix, stack, S3::lease_seconds()?)).rebuilt(rebuilt))
        }
    })
}
