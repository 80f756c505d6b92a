//! The value of `--state`: a local folder or an S3 prefix.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::StateError;
use crate::value::bucket_and_prefix;

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Folder(PathBuf),
    /// The prefix has no slash at either end, and may be empty.
    S3 {
        bucket: String,
        prefix: String,
    },
}

impl Location {
    /// A relative folder, taken from `base`.
    pub fn relative_to(self, base: &Path) -> Self {
        if let Self::Folder(folder) = self { Self::Folder(base.join(folder)) } else { self }
    }

    pub fn child(&self, name: &str) -> Self {
        match self.clone() {
            Self::Folder(folder) => Self::Folder(folder.join(name)),
            Self::S3 { bucket, prefix } if prefix.is_empty() => Self::S3 { bucket, prefix: name.to_owned() },
            Self::S3 { bucket, prefix } => Self::S3 { bucket, prefix: format!("{prefix}/{name}") },
        }
    }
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
        bucket_and_prefix(rest).map(|(bucket, prefix)| Self::S3 { bucket, prefix }).or_else(refuse)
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
