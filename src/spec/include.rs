//! `AWS::Include`: snippets are written out in the tree before anything else reads it.

use std::collections::HashMap;
use std::sync::Arc;

use super::parse::parse;
use super::problem::Problems;
use super::refusals::{Refusal, transform_name};
use super::source::{SourceMap, Span};
use super::syntax::{self, Content, Entry, MAX_LEVELS, MAX_VALUES, Node};

pub const TRANSFORM: &str = "AWS::Include";

/// What a `Location` leads to.
pub enum Snippet {
    /// The file's name and its content.
    Read(String, Arc<[u8]>),
    /// Binding will read it, so the include stays as it is written.
    Deferred,
    /// This run has not fetched it. What it would add to is unknown.
    Unknown,
}

pub type ReadSnippet<'a> = &'a dyn Fn(&Node) -> Result<Snippet, Refusal>;

pub struct Expansion<'a> {
    sources: &'a mut SourceMap,
    problems: &'a mut Problems,
    read: ReadSnippet<'a>,
    /// `None` for a file whose mistakes have been reported.
    parsed: HashMap<String, Option<Node>>,
    /// How many more values snippets may add.
    budget: usize,
    path: Vec<Arc<str>>,
    /// Whether an unknown snippet adds to the resource at hand, and not merely to one of its properties.
    is_resource_unknown: bool,
    /// False if names may be missing from a section.
    pub is_complete: bool,
}

fn is_include(transform: &Node) -> bool {
    transform_name(transform) == TRANSFORM
}

/// Whether a map has `Fn::Transform` with an include. At the top level, `Transform` serves too.
fn names_include(Entry { key, value, .. }: &Entry, is_top_level: bool) -> bool {
    (&**key == "Fn::Transform" || (is_top_level && &**key == "Transform")) && value.one_or_many().iter().any(is_include)
}

fn holds_include(node: &Node) -> bool {
    node.any(&|part| part.entries().iter().any(|entry| names_include(entry, false)))
}

pub fn is_in_template(root: &Node) -> bool {
    root.entries().iter().any(|section| names_include(section, true) || holds_include(&section.value))
}

/// What is left of `budget` after `node`, or `None` if it is too large or has more than `levels`.
fn spend(node: &Node, levels: usize, budget: usize) -> Option<usize> {
    let left = budget.checked_sub(node.weight())?;
    node.children().try_fold(left, |left, child| spend(child, levels.checked_sub(1)?, left))
}

impl<'a> Expansion<'a> {
    pub fn new(sources: &'a mut SourceMap, problems: &'a mut Problems, read: ReadSnippet<'a>) -> Self {
        let (parsed, path) = Default::default();
        Self {
            sources,
            problems,
            read,
            parsed,
            budget: MAX_VALUES,
            path,
            is_resource_unknown: false,
            is_complete: true,
        }
    }

    pub fn expand(&mut self, node: &Node) -> Node {
        match &node.content {
            _ if self.problems.is_full() || (!self.path.is_empty() && !holds_include(node)) => node.clone(),
            Content::List(items) => node.with(Content::List(items.iter().map(|item| self.below("", item)).collect())),
            Content::Map(entries) => self.map(node, entries),
            _ => node.clone(),
        }
    }

    fn below(&mut self, step: &str, node: &Node) -> Node {
        self.path.push(step.into());
        let expanded = self.expand(node);
        self.path.pop();
        expanded
    }

    fn is_within(&self, section: &str) -> bool {
        self.path.first().is_some_and(|first| &**first == section)
    }

    fn map(&mut self, node: &Node, entries: &[Entry]) -> Node {
        let (mut expanded, mut snippets) = (Vec::with_capacity(entries.len()), Vec::new());
        for entry in entries {
            if !names_include(entry, self.path.is_empty()) {
                let value = self.below(&entry.key, &entry.value);
                let is_resource = self.path.len() == 1 && self.is_within("Resources");
                if !(is_resource && std::mem::take(&mut self.is_resource_unknown)) {
                    expanded.push(Entry { value, ..entry.clone() });
                }
                continue;
            }
            let mut kept = Vec::new();
            for transform in entry.value.one_or_many() {
                match is_include(transform).then(|| self.snippet(transform)).flatten() {
                    Some(snippet) => snippets.push((expanded.len(), transform.span, snippet)),
                    None => kept.push(transform.clone()),
                }
            }
            if !kept.is_empty() {
                expanded.push(Entry { value: entry.value.with(Content::List(kept.into())), ..entry.clone() });
            }
        }
        let is_property = self.is_within("Resources") && self.path.len() > 3 && &*self.path[2] == "Properties";
        let is_alone = expanded.is_empty() && snippets.len() == 1;
        for (position, at, snippet) in snippets.into_iter().rev() {
            match &snippet.content {
                Content::Map(added) => self.merge(&mut expanded, position, added, self.path.is_empty()),
                Content::Unknown if is_property => return node.with(Content::Unknown),
                Content::Unknown => {
                    self.is_complete = false;
                    self.is_resource_unknown |= self.path.len() > 1 && self.is_within("Resources");
                }
                Content::List(_) | Content::Scalar(..) if is_alone && self.path.len() > 2 => return snippet,
                _ => self.refuse(at, Refusal::new("its snippet is not a map", "write `Name: value` lines in it")),
            }
        }
        node.with(Content::Map(expanded.into()))
    }

    /// Sections are joined. Any other key that is there already would hide one of the two values.
    fn merge(&mut self, entries: &mut Vec<Entry>, position: usize, added: &[Entry], is_top_level: bool) {
        let indexes: HashMap<_, _> = entries.iter().enumerate().map(|(at, it)| (Arc::clone(&it.key), at)).collect();
        let mut new = Vec::new();
        for entry in added {
            match indexes.get(&entry.key).map(|index| &mut entries[*index]) {
                _ if is_top_level && &*entry.key == "Parameters" => self.refuse(entry.at, no_parameters()),
                None => new.push(Entry { merged: true, ..entry.clone() }),
                Some(_) if is_top_level && entry.value.text().is_some() => {}
                Some(section) if is_top_level && entry.value.map().is_some() => {
                    let mut joined = section.value.entries().to_vec();
                    self.merge(&mut joined, 0, entry.value.entries(), false);
                    section.value = section.value.with(Content::Map(joined.into()));
                }
                Some(other) => {
                    let place = self.sources.place(other.at).unwrap_or_default();
                    let message = format!("duplicate key `{}`: it is also at {place}", entry.key);
                    self.problems.push(self.sources.key_problem(entry.at, message).with_help("keep one of the two"));
                }
            }
        }
        entries.splice(position..position, new);
    }

    fn refuse(&mut self, at: Span, refusal: Refusal) {
        self.problems.push(refusal.of(TRANSFORM).at(self.sources, at));
    }

    /// `None` if it is deferred. One that cannot be had is unknown.
    fn snippet(&mut self, transform: &Node) -> Option<Node> {
        let location = transform.get("Parameters").and_then(|parameters| parameters.get("Location"));
        let read = match location {
            _ if self.is_within("Parameters") => Err(no_parameters()),
            None => Err(Refusal::new("it needs a Location", "add `Parameters: {Location: PATH}` beside Name")),
            Some(location) => (self.read)(location),
        };
        let at = location.unwrap_or(transform).span;
        let found = match read {
            Ok(Snippet::Deferred) => return None,
            Ok(Snippet::Unknown) => None,
            Ok(Snippet::Read(file, bytes)) => self.parse(file, &bytes).filter(|snippet| self.admits(snippet, at)),
            Err(refusal) => {
                self.refuse(at, refusal);
                None
            }
        };
        Some(found.unwrap_or_else(|| transform.with(Content::Unknown)))
    }

    fn parse(&mut self, file: String, bytes: &[u8]) -> Option<Node> {
        if !self.parsed.contains_key(&file) {
            let parsed = self.sources.include(&file, bytes).and_then(parse).map_err(|found| self.problems.push(found));
            let root = parsed.ok().map(|(root, duplicates)| {
                syntax::report_duplicates(self.sources, duplicates, self.problems);
                root
            });
            self.parsed.insert(file.clone(), root);
        }
        self.parsed[&file].clone()
    }

    fn admits(&mut self, snippet: &Node, at: Span) -> bool {
        let left = spend(snippet, MAX_LEVELS.saturating_sub(self.path.len()), self.budget);
        self.budget = left.unwrap_or(0);
        let refusal = match left {
            None => Refusal::new(
                format!("snippets take this file over the limit of {MAX_VALUES} values or {MAX_LEVELS} levels"),
                "split it into several stacks",
            ),
            Some(_) if is_in_template(snippet) => {
                Refusal::new("its snippet includes another", "include both from the template itself")
            }
            Some(_) => return true,
        };
        self.refuse(at, refusal);
        false
    }
}

fn no_parameters() -> Refusal {
    Refusal::new("a snippet cannot declare parameters", "write them in the template itself")
}
