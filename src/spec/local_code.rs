//! Properties that name a local file or folder, as `aws cloudformation package` takes them.
//!
//! Binding reads no code. It leaves each such property unknown, until the code is hashed and its object has a name.

use std::path::PathBuf;

use super::files::{Files, is_remote};
use super::problem::{Problem, Problems};
use super::source::{SourceMap, Span};
use super::syntax::{Content, Entry, Node, Style};
use crate::path::{Path, PathStep};
use crate::schema::{CodeProperty, ObjectFields, Packaging, Schema};
use crate::value::S3Object;

/// A file or folder that goes to S3, with the place that names it.
#[derive(Clone)]
pub struct LocalPath {
    pub path: PathBuf,
    pub packaging: Packaging,
    /// Its message is what other messages call the owner of the path.
    origin: Problem,
}

impl LocalPath {
    pub(super) fn new(sources: &SourceMap, at: Span, subject: &str, path: PathBuf, packaging: Packaging) -> Self {
        Self { path: path.components().collect(), packaging, origin: sources.problem(at, subject) }
    }

    pub fn subject(&self) -> &str {
        &self.origin.message
    }

    pub fn problem(&self, message: impl std::fmt::Display, help: impl Into<String>) -> Problem {
        Problem::error(format!("{}: {message}", self.subject())).with_help(help).placed_with(&self.origin)
    }
}

#[cfg(test)]
impl LocalPath {
    pub fn for_tests(path: &std::path::Path, packaging: Packaging) -> Self {
        Self { path: path.to_owned(), packaging, origin: Problem::error("It /Code") }
    }
}

/// A property of a resource that names a local path.
#[derive(Clone)]
pub struct LocalCode {
    pub source: LocalPath,
    pub property: &'static CodeProperty,
}

impl LocalCode {
    /// Makes each property that names a path unknown, and writes `s3://` text out where the type takes a map.
    pub(super) fn extract(
        sources: &SourceMap,
        files: &Files,
        resource: &str,
        schema: &Schema,
        properties: &mut Node,
        problems: &mut Problems,
    ) -> Vec<Self> {
        let mut found = Vec::new();
        for property in schema.code_properties() {
            let node = property.path.steps().iter().try_fold(&*properties, |node, step| node.get(step.as_str()));
            let Some((text, at)) = node.and_then(|node| Some((node.text()?.to_owned(), node.span))) else { continue };
            let subject = format!("{resource} {}", property.path);
            let is_remote = is_remote(sources.file_of(at));
            let content = match meaning(&text, property.fields.as_ref(), is_remote) {
                Ok(Meaning::AsWritten) => continue,
                Ok(Meaning::Object(object)) => object_content(property, &object, at),
                Ok(Meaning::Path) => {
                    let path = files.path_from(sources.file_of(at), &text);
                    let source = LocalPath::new(sources, at, &subject, path, property.packaging);
                    found.push(Self { source, property });
                    Content::Unknown
                }
                Err((message, help)) => {
                    problems.push(sources.problem(at, format!("{subject}: {message}")).with_help(help));
                    Content::Unknown
                }
            };
            replace(properties, &property.path, |_| content.clone());
        }
        found
    }

    /// Has the property stand for a value that can never be sent.
    pub(super) fn redact(&self, properties: &mut Node) {
        replace(properties, &self.property.path, |_| Content::Scalar(super::text::REDACTED_VALUE.into(), Style::Text));
    }

    /// Has the property name the object that its code is uploaded to.
    pub(super) fn point_to(&self, object: &S3Object, properties: &mut Node) {
        replace(properties, &self.property.path, |at| object_content(self.property, object, at));
    }
}

enum Meaning {
    /// It is for the schema or the service to judge.
    AsWritten,
    Object(S3Object),
    Path,
}

/// The error is a message and its help.
fn meaning(
    text: &str,
    fields: Option<&ObjectFields>,
    is_remote: bool,
) -> Result<Meaning, (&'static str, &'static str)> {
    let is_document = text.starts_with('{') || text.contains('\n');
    let is_address = text.contains("://") || text.starts_with("arn:");
    match fields {
        _ if is_document || text.contains("{{resolve:") => Ok(Meaning::AsWritten),
        None if is_address || text.is_empty() => Ok(Meaning::AsWritten),
        Some(fields) if is_address => match S3Object::parse(text) {
            Some(object) if object.version.is_some() && fields.version.is_none() => {
                Err(("this property takes no version of an object", "remove `?versionId=…`"))
            }
            Some(object) => Ok(Meaning::Object(object)),
            None => Err(("this is neither a path nor an object in S3", "write a path, or s3://BUCKET/KEY")),
        },
        _ if text.trim().is_empty() => Err(("the path is empty", "name a file or a folder; this folder is `.`")),
        _ if is_remote => Err(("a template in S3 cannot name a local path", "write s3://BUCKET/KEY")),
        _ => Ok(Meaning::Path),
    }
}

fn object_content(property: &CodeProperty, object: &S3Object, at: Span) -> Content {
    let text = |text: &str| Content::Scalar(text.into(), Style::Text);
    let Some(fields) = &property.fields else { return text(&object.to_string()) };
    let version = fields.version.as_ref().zip(object.version.as_ref());
    let pairs = [(&fields.bucket, &object.bucket), (&fields.key, &object.key)].into_iter().chain(version);
    let entry = |(key, value): (&String, &String)| Entry {
        key: key.as_str().into(),
        at,
        value: Node::new(text(value), at),
        merged: false,
    };
    Content::Map(pairs.map(entry).collect())
}

/// Gives the node at `path` new content, and keeps every place.
fn replace(properties: &mut Node, path: &Path, content: impl Fn(Span) -> Content) {
    fn replaced(node: &Node, steps: &[PathStep], content: &dyn Fn(Span) -> Content) -> Node {
        let Some((step, rest)) = steps.split_first() else { return node.with(content(node.span)) };
        let each = |entry: &Entry| match *entry.key == *step.as_str() {
            true => Entry { value: replaced(&entry.value, rest, content), ..entry.clone() },
            false => entry.clone(),
        };
        node.with(Content::Map(node.entries().iter().map(each).collect()))
    }
    *properties = replaced(properties, path.steps(), &content);
}
