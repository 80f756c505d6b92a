//! Where in a file's text a change goes, and how it is indented.

use std::ops::Range;

use super::source::Source;
use super::syntax::{Entry, Node};
use super::{emit, json};
use crate::value::Value;

/// A node, and the entry that it is the value of, unless it is in a list or is the root.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub node: &'a Node,
    pub entry: Option<&'a Entry>,
}

/// The bytes to take out, and the text to put in their place.
pub type Splice = (Range<usize>, String);

/// How a file is laid out, and the splices that keep to that.
pub struct Layout<'a> {
    source: &'a Source,
    is_json: bool,
    newline: &'static str,
    /// One level of indentation.
    unit: &'a str,
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a Source) -> Self {
        let is_json = json::is_valid(&source.text);
        let newline = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
        let indents = source.text.lines().filter(|line| !line.trim_start().starts_with(['#', '-'])).map(indentation);
        let unit = indents
            .filter(|indent| !indent.is_empty() && (is_json || !indent.contains('\t')))
            .min_by_key(|indent| indent.len());
        Self { source, is_json, newline, unit: unit.unwrap_or("  ") }
    }

    /// What precedes `offset` on its line.
    fn before(&self, offset: usize) -> &'a str {
        self.source.slice(self.source.line(offset).start..offset)
    }

    /// White space that reaches the column of `offset`.
    fn indent_to(&self, offset: usize) -> String {
        self.before(offset).chars().map(|c| if c == '\t' { c } else { ' ' }).collect()
    }

    /// `lines`, each after a line break and `indent`.
    fn below(&self, indent: &str, lines: &[String]) -> String {
        lines.iter().map(|line| self.newline.to_owned() + &emit::indented(indent, line)).collect()
    }

    /// `lines`, with the first at the current position and the rest indented below it.
    fn in_place(&self, indent: &str, lines: &[String]) -> String {
        lines.split_first().map(|(first, rest)| first.clone() + &self.below(indent, rest)).unwrap_or_default()
    }

    /// Where an entry or item begins: at its key, or in a block list at its dash.
    fn start(&self, parent: &Node, member: Member) -> usize {
        let start = member.node.span.start();
        let dash = || if parent.block { self.source.slice(0..start).rfind('-').unwrap_or(start) } else { start };
        member.entry.map_or_else(dash, |entry| entry.at.start())
    }

    pub fn replace(&self, Member { node, entry }: Member, value: &Value) -> Splice {
        let (start, end) = (node.span.start(), node.span.end());
        let is_left_out = start == end;
        let (Some(entry), true) = (entry, node.block || is_left_out) else {
            let written = self.source.rest(start);
            let new = match value.as_str() {
                _ if node.block && emit::is_nested(value) && node.text().is_none() => {
                    self.in_place(&self.indent_to(start), &emit::block_lines(value, self.unit))
                }
                Some(text) if written.starts_with('\'') && !text.contains(|c: char| c.is_control() || c == '\'') => {
                    format!("'{text}'")
                }
                Some(_) if written.starts_with('"') => emit::inline(value, true),
                None if self.is_json && self.source.slice(start..end).contains('\n') => {
                    self.in_place(indentation(self.before(start)), &emit::json_lines(value, self.unit))
                }
                _ => emit::inline(value, self.is_json),
            };
            return (start..end, new);
        };
        let key = entry.at;
        let colon = key.end() + self.source.rest(key.end()).find(':').map_or(0, |at| at + 1);
        let lines = emit::block_lines(value, self.unit);
        let indent = self.indent_to(key.start());
        let line_end = self.source.line(colon).end;
        let beside_key = self.source.slice(colon..line_end).trim_start();
        if emit::is_nested(value) && (beside_key.is_empty() || beside_key.starts_with('#')) {
            // The key's own line is kept, with any comment on it.
            let is_same_kind = node.list().is_some() == value.as_list().is_some();
            let indent = match members(node).first() {
                Some(first) if is_same_kind => self.indent_to(self.start(node, *first)),
                _ => indent + self.unit,
            };
            return (line_end..end.max(line_end), self.below(&indent, &lines));
        }
        let is_text_block = node.block && value.as_str().is_some();
        let new = if is_text_block { self.in_place(&indent, &lines) } else { emit::inline(value, false) };
        (colon..end, format!(" {new}"))
    }

    /// Adds the one entry or item of `addition` at the end of a container.
    pub fn add(&self, member: Member, addition: &Value) -> Splice {
        let container = member.node;
        let members = members(container);
        let end = self.source.text.len();
        let (Some(first), Some(last)) = (members.first(), members.last()) else {
            return match member.entry {
                None if container.is_null() && container.span.start() == container.span.end() => {
                    let gap = if end == 0 || self.source.text.ends_with('\n') { "" } else { self.newline };
                    let lines = self.in_place("", &emit::block_lines(addition, self.unit));
                    (end..end, [gap, &lines, self.newline].concat())
                }
                _ => self.fill(member, addition),
            };
        };
        let indent = self.indent_to(self.start(container, *first));
        if container.block {
            let at = self.source.line(container.span.end()).end;
            return (at..at, self.below(&indent, &emit::block_lines(addition, self.unit)));
        }
        let at = last.node.span.end();
        let is_spread = self.before(self.start(container, *last)).trim().is_empty();
        let new = if is_spread && self.is_json {
            let lines = emit::json_lines(addition, self.unit);
            let inner = lines.iter().filter_map(|line| line.strip_prefix(self.unit)).map(String::from);
            self.below(self.before(self.start(container, *last)), &inner.collect::<Vec<_>>())
        } else {
            let bracketed = emit::inline(addition, self.is_json);
            format!(" {}", &bracketed[1..bracketed.len() - 1])
        };
        (at..at, format!(",{new}"))
    }

    /// Adds an entry to a block map, above `next`.
    pub fn add_before(&self, next: &Entry, addition: &Value) -> Splice {
        let (at, indent) = (next.at.start(), self.indent_to(next.at.start()));
        (at..at, [&self.in_place(&indent, &emit::block_lines(addition, self.unit)), self.newline, &indent].concat())
    }

    /// Turns an entry of a block map into a comment.
    pub fn comment_out(&self, entry: &Entry) -> Splice {
        let (start, indent) = (self.source.line(entry.at.start()).start, self.before(entry.at.start()));
        let range = start..self.source.line(entry.value.span.end()).end;
        let comment =
            |line: &str| format!("{indent}# {}", line.strip_prefix(indent).unwrap_or(line)).trim_end().to_owned();
        let lines: Vec<_> = self.source.slice(range.clone()).lines().map(comment).collect();
        (range, lines.join(self.newline))
    }

    /// Gives an empty container, or one that only merges others, its first member.
    fn fill(&self, member: Member, addition: &Value) -> Splice {
        let Member { node, entry } = member;
        let (start, end) = (node.span.start(), node.span.end());
        let line_end = self.source.line(end).end;
        let lines = emit::block_lines(addition, self.unit);
        if node.block {
            return (line_end..line_end, self.below(&self.indent_to(start), &lines));
        }
        if !node.entries().is_empty() {
            let bracketed = emit::inline(addition, false);
            return (start + 1..start + 1, format!("{}, ", &bracketed[1..bracketed.len() - 1]));
        }
        let indent = indentation(self.before(start));
        if self.is_json && self.source.text.trim().contains('\n') {
            return (start..end, self.in_place(indent, &emit::json_lines(addition, self.unit)));
        }
        // `Resources: {}` at the margin of a YAML file grows as a block.
        match entry.filter(|entry| self.before(entry.at.start()).is_empty() && start < end && !self.is_json) {
            Some(entry) => (
                entry.at.end()..line_end,
                format!(":{}{}", self.source.slice(end..line_end), self.below(self.unit, &lines)),
            ),
            None => self.replace(member, addition),
        }
    }

    pub fn remove(&self, parent: Member, member: Member) -> Splice {
        let container = parent.node;
        let members = members(container);
        if container.children().count() == 1 {
            let empty = if container.list().is_some() { Value::List(Vec::new()) } else { Value::empty_map() };
            return self.replace(parent, &empty);
        }
        let index = members.iter().position(|other| std::ptr::eq(other.node, member.node)).unwrap_or(0);
        let (start, end) = (self.start(container, member), member.node.span.end());
        let range = match (members.get(index + 1), index.checked_sub(1).and_then(|index| members.get(index))) {
            _ if container.block && self.before(start).trim().is_empty() => {
                self.source.line(start).start..self.source.line_start(self.source.line_number(end) + 1)
            }
            (Some(next), _) => start..self.start(container, *next),
            (None, Some(previous)) => previous.node.span.end()..end,
            (None, None) => start..end,
        };
        (range, String::new())
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The entries or items that are written in a container itself.
fn members(container: &Node) -> Vec<Member<'_>> {
    let entries = container.entries().iter().filter(|entry| !entry.merged);
    let items = container.list().into_iter().flatten().map(|node| Member { node, entry: None });
    entries.map(|entry| Member { node: &entry.value, entry: Some(entry) }).chain(items).collect()
}
