//! Places in S3: one object, and the prefix under which a stack keeps its assets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct S3Object {
    pub bucket: String,
    pub key: String,
    pub version: Option<String>,
}

impl S3Object {
    pub fn new(bucket: impl Into<String>, key: impl Into<String>) -> Self {
        Self { bucket: bucket.into(), key: key.into(), version: None }
    }

    /// Reads `s3://BUCKET/KEY`, which may end in `?versionId=VERSION`.
    pub fn parse(uri: &str) -> Option<Self> {
        let (bucket, rest) = uri.strip_prefix("s3://")?.split_once('/')?;
        let (key, version) = rest.split_once("?versionId=").map_or((rest, None), |(key, id)| (key, Some(id)));
        (is_bucket_name(bucket) && !key.is_empty() && version != Some(""))
            .then(|| Self { version: version.map(String::from), ..Self::new(bucket, key) })
    }
}

impl fmt::Display for S3Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s3://{}/{}", self.bucket, self.key)?;
        self.version.iter().try_for_each(|version| write!(f, "?versionId={version}"))
    }
}

/// Where local code is uploaded to, and where custom resources answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AssetLocation {
    pub bucket: String,
    /// It has no slash at either end, and may be empty.
    pub prefix: String,
}

impl AssetLocation {
    /// The object at `path` below the prefix, such as `code/1f.zip`.
    pub fn object(&self, path: &str) -> S3Object {
        let slash = if self.prefix.is_empty() { "" } else { "/" };
        S3Object::new(&self.bucket, format!("{}{slash}{path}", self.prefix))
    }
}

/// The error is the reason.
impl FromStr for AssetLocation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (bucket, prefix) = bucket_and_prefix(text.strip_prefix("s3://").ok_or("write it as s3://BUCKET/PREFIX")?)?;
        Ok(Self { bucket, prefix })
    }
}

impl fmt::Display for AssetLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.object("").to_string().trim_end_matches('/'))
    }
}

fn is_bucket_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

/// Splits what follows `s3://`. The prefix has no slash at either end. The error is the reason.
pub fn bucket_and_prefix(text: &str) -> Result<(String, String), &'static str> {
    let (bucket, prefix) = text.split_once('/').unwrap_or((text, ""));
    let prefix = prefix.trim_matches('/');
    if !is_bucket_name(bucket) {
        return Err("a bucket's name consists of letters, digits, dots and hyphens");
    }
    if !prefix.is_empty() && !prefix.split('/').all(is_safe_component) {
        return Err("its prefix has an empty step, `.`, `..` or a control character");
    }
    Ok((bucket.to_owned(), prefix.to_owned()))
}

/// Whether `text` is safe as one component of a path or of an S3 key.
pub fn is_safe_component(text: &str) -> bool {
    !["", ".", ".."].contains(&text) && !text.contains(char::is_control)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_is_the_same_with_or_without_a_final_slash() {
        for (text, key) in [("s3://b", "code/x"), ("s3://b/", "code/x"), ("s3://b/p/q/", "p/q/code/x")] {
            let location: AssetLocation = text.parse().unwrap();
            assert_eq!(location.object("code/x"), S3Object::new("b", key));
            assert_eq!(location.to_string(), text.trim_end_matches('/'));
        }
        for text in ["builds", "s3:/b", "s3://", "s3://b/../p", "s3://a b/p"] {
            assert!(text.parse::<AssetLocation>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_object_needs_a_key_and_may_have_a_version() {
        let versioned = S3Object::parse("s3://b/dir/app.zip?versionId=3").unwrap();
        assert_eq!((&*versioned.key, versioned.version.as_deref()), ("dir/app.zip", Some("3")));
        assert_eq!(versioned.to_string(), "s3://b/dir/app.zip?versionId=3");
        assert_eq!(["s3://b", "s3://b/", "s3:///k", "s3://b/k?versionId="].map(S3Object::parse), [const { None }; 4]);
    }
}
