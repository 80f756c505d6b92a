//! One JSON file of an assembly, with the place of every value.

use std::path::{Path, PathBuf};

use crate::spec::masking::{secret_spans, withheld_spans};
use crate::spec::parse::parse;
use crate::spec::problem::Problem;
use crate::spec::source::{self, SourceMap};
use crate::spec::syntax::Node;

pub const SYNTHESISE: &str = "run `cdk synth` again";

pub struct Manifest {
    pub sources: SourceMap,
    pub root: Node,
    file: PathBuf,
}

impl Manifest {
    pub fn read(file: PathBuf) -> Result<Self, Problem> {
        let bytes = source::read(&file).map_err(|problem| problem.with_help(SYNTHESISE))?;
        let mut sources = SourceMap::new(&file.display().to_string(), &bytes)?;
        let (root, _) = parse(sources.root()).map_err(|problem| problem.with_help(SYNTHESISE))?;
        sources.hide_only(secret_spans(&root), withheld_spans(&root));
        Ok(Self { sources, root, file })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn problem(&self, node: &Node, message: impl Into<String>) -> Problem {
        self.sources.problem(node.span, message)
    }

    /// The text that `keys` lead to from `owner`, which must be there.
    pub fn text<'a>(&self, owner: &'a Node, keys: &[&str]) -> Result<&'a str, Problem> {
        let lacks = || self.problem(owner, format!("this has no {}", keys.join("."))).with_help(SYNTHESISE);
        text_at(owner, keys).ok_or_else(lacks)
    }

    /// As `text`, for a path that is relative to this file.
    pub fn path(&self, owner: &Node, keys: &[&str]) -> Result<PathBuf, Problem> {
        Ok(self.file.with_file_name(self.text(owner, keys)?))
    }
}

/// Empty text counts as absent.
pub fn text_at<'a>(owner: &'a Node, keys: &[&str]) -> Option<&'a str> {
    keys.iter().try_fold(owner, |node, key| node.get(key))?.text().filter(|text| !text.is_empty())
}
