//! A template as it is written, and many changes to it at once. Its comments and layout stay wherever they can.

use std::collections::HashSet;

use super::layout::{Layout, Member, Splice};
use super::parse::parse;
use super::problem::{Place, Problem};
use super::source::{Source, SourceMap};
use super::syntax::{Entry, Node};
use super::term::Term;
use super::{emit, json};
use crate::path::{Path, PathStep};
use crate::value::{Map, Value};

#[derive(Clone)]
pub struct Template {
    pub text: String,
    /// With no function called: `!Ref X` is the map `{Ref: X}`.
    pub value: Value,
    /// The first and last place of each entry of each section.
    entries: Vec<(Path, Place, Place)>,
}

pub enum Change {
    /// Maps above the place are made if need be.
    Set(Value),
    Remove,
    /// Where no comment can stand, as in JSON, it is removed.
    CommentOut,
}

/// No path lies within another.
pub type Changes = Vec<(Path, Change)>;

impl Template {
    pub fn parse(file: &str, text: &str) -> Result<Self, Problem> {
        let sources = SourceMap::new(file, text.as_bytes())?;
        let (root, _) = parse(sources.root())?;
        let place = |offset| sources.place(sources.root().span(offset, offset)).unwrap_or_default();
        let mut entries = Vec::new();
        for section in root.entries() {
            let extent = |it: &Entry| {
                (Path::of([&section.key, &it.key]), place(it.at.start()), place(it.value.span.end().max(it.at.end())))
            };
            entries.extend(section.value.entries().iter().map(extent));
        }
        Ok(Self { text: sources.root().text.clone(), value: Term::literal(&root).into_value(), entries })
    }

    pub fn is_json(&self) -> bool {
        json::is_valid(&self.text)
    }

    pub fn section(&self, name: &str) -> impl Iterator<Item = (&String, &Value)> + use<'_> {
        self.value.child(name).and_then(Value::as_map).into_iter().flatten()
    }

    /// The entry in which this line and column lie, such as `/Resources/Vpc`.
    pub fn entry_at(&self, place: &Place) -> Option<&Path> {
        let at = |place: &Place| (place.line, place.column);
        let found = self.entries.iter().find(|(_, first, last)| (at(first)..=at(last)).contains(&at(place)));
        found.map(|(path, ..)| path)
    }

    /// The edited text is parsed again. If it does not mean what was asked, the whole is written anew, without comments.
    pub fn changed(&self, changes: &[(Path, Change)]) -> Result<Self, Problem> {
        let mut expected = self.value.clone();
        for (path, change) in changes {
            expected.put(path, if let Change::Set(value) = change { Some(value.clone()) } else { None });
        }
        let edited = splice_all(&self.text, changes).and_then(|text| Self::parse("", &text).ok());
        match edited {
            Some(edited) if sections(&edited.value) == sections(&expected) => Ok(edited),
            _ if self.is_json() => Self::parse("", &(emit::json_lines(&expected, "  ").join("\n") + "\n")),
            _ => Self::parse("", &emit::yaml_text(&expected)),
        }
    }
}

/// A section whose last entry is commented out reads as null, and not as an empty map.
fn sections(template: &Value) -> Vec<(&String, &Value)> {
    let mut all: Vec<_> = template.as_map().into_iter().flatten().filter(|(_, value)| !value.is_empty()).collect();
    all.sort_by_key(|(name, _)| *name);
    all
}

/// Each round makes the changes that do not touch one another, so a large template is parsed only a few times.
fn splice_all(text: &str, changes: &[(Path, Change)]) -> Option<String> {
    let (mut text, mut pending) = (text.to_owned(), Vec::from_iter(changes));
    while !pending.is_empty() {
        let sources = SourceMap::new("", text.as_bytes()).ok()?;
        let (source, mut splices, mut shrunk) = (sources.root(), Vec::<Splice>::new(), HashSet::new());
        let ((root, _), layout) = (parse(source).ok()?, Layout::of(source));
        for next @ (path, change) in std::mem::take(&mut pending) {
            let Some((range, new)) = splice(source, &layout, &root, path, change) else { continue };
            let touches = splices.iter().any(|(other, _)| other.start <= range.end && range.start <= other.end);
            // How a member is removed depends on whether it is the last one left.
            if touches || (matches!(change, Change::Remove) && !shrunk.insert(path.parent())) {
                pending.push(next);
            } else {
                splices.push((range, new));
            }
        }
        splices.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut done) = (String::new(), 0);
        for (range, new) in &splices {
            edited.extend([source.text.get(done..range.start)?, new.as_str()]);
            done = range.end;
        }
        text = edited + source.text.get(done..)?;
    }
    Some(text)
}

/// `None` if there is nothing to remove.
fn splice(source: &Source, layout: &Layout<'_>, root: &Node, path: &Path, change: &Change) -> Option<Splice> {
    let mut member = Member { node: root, entry: None };
    let (mut parent, mut missing) = (member, path.steps());
    while let [step, rest @ ..] = missing {
        let keyed = member.node.entry(step.as_str()).map(|entry| Member { node: &entry.value, entry: Some(entry) });
        let item = member.node.list().zip(step.index()).and_then(|(items, index)| items.get(index));
        let Some(next) = keyed.or(item.map(|node| Member { node, entry: None })) else { break };
        (parent, member, missing) = (member, next, rest);
    }
    Some(match (change, missing) {
        (Change::Set(value), []) => {
            respelt(source, member.node, value).unwrap_or_else(|| replace(source, layout, (parent, member), value))
        }
        (Change::Set(value), _) => {
            let nest = |inner, step: &PathStep| Value::Map(Map::from_iter([(step.to_string(), inner)]));
            let addition = missing.iter().rev().fold(value.clone(), nest);
            match root.entry("Resources") {
                Some(resources) if root.block && missing.len() == path.steps().len() => {
                    layout.add_before(resources, &addition)
                }
                _ => layout.add(member, &addition),
            }
        }
        (Change::CommentOut, []) if parent.node.block => layout.comment_out(member.entry?),
        (_, []) => layout.remove(parent, member),
        _ => return None,
    })
}

/// The argument of a short-form function lies where the whole call does, so its tag is written again.
fn replace(source: &Source, layout: &Layout<'_>, (parent, member): (Member, Member), value: &Value) -> Splice {
    let is_short_form = member.entry.is_some() && member.node.span == parent.node.span;
    match source.rest(member.node.span.start()).split_whitespace().next() {
        Some(tag) if is_short_form && tag.starts_with('!') => {
            let (range, new) = layout.replace(Member { node: member.node, entry: parent.entry }, value);
            let (gap, argument) = new.split_at(new.len() - new.trim_start_matches(' ').len());
            (range, format!("{gap}{tag} {argument}"))
        }
        _ => layout.replace(member, value),
    }
}

/// A text in which only question marks change keeps its quotes and line breaks.
fn respelt(source: &Source, node: &Node, new: &Value) -> Option<Splice> {
    let (old, new, range) = (node.text()?, new.as_str()?, node.span.start()..node.span.end());
    let pairs = || old.chars().zip(new.chars());
    if old.chars().count() != new.chars().count() || pairs().any(|(old, new)| old != new && old != '?') {
        return None;
    }
    let mut restored = pairs().filter(|(old, _)| *old == '?').map(|(_, new)| new);
    let spell = |c| if c == '?' { restored.next().unwrap_or(c) } else { c };
    Some((range.clone(), source.slice(range).chars().map(spell).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str, changes: Vec<(&str, Change)>) -> String {
        let changes: Changes = changes.into_iter().map(|(path, change)| (path.parse().unwrap(), change)).collect();
        Template::parse("t", text).unwrap().changed(&changes).unwrap().text
    }

    #[test]
    fn comments_stay_and_a_new_section_comes_before_the_resources() {
        let text = "# Ours.\nResources:\n  A:  # first\n    Type: T\n    Name: 'Caf?'\n  B:\n    Type: T\n";
        let changes = vec![
            ("/Parameters/P/Type", Change::Set("String".into())),
            ("/Parameters/Q/Type", Change::Set("String".into())),
            ("/Resources/A/Name", Change::Set("Café".into())),
            ("/Resources/A/DeletionPolicy", Change::Set("Retain".into())),
            ("/Resources/B", Change::CommentOut),
        ];
        let expected = "# Ours.\nParameters:\n  P:\n    Type: String\n  Q:\n    Type: String\nResources:\n  A:  # first\n    \
                        Type: T\n    Name: 'Café'\n    DeletionPolicy: Retain\n  # B:\n  #   Type: T\n";
        assert_eq!(changed(text, changes), expected);
    }

    #[test]
    fn a_short_form_function_keeps_its_tag() {
        let changes = ["/Resources/A/Fn::Sub", "/Resources/B/Fn::Sub"].into_iter().zip(["new", "one\ntwo\n"]);
        let changes = changes.map(|(path, text)| (path, Change::Set(text.into()))).collect();
        let text = "Resources:\n  A: !Sub old  # a\n  B: !Sub |\n    old\n    text\n";
        assert_eq!(changed(text, changes), "Resources:\n  A: !Sub new  # a\n  B: !Sub |\n    one\n    two\n");
    }

    #[test]
    fn json_has_no_comments_so_entries_are_removed() {
        let changes = vec![("/Resources/B", Change::CommentOut), ("/Resources/C", Change::CommentOut)];
        assert_eq!(changed(r#"{"Resources": {"A": 1, "B": 2, "C": 3}}"#, changes), r#"{"Resources": {"A": 1}}"#);
    }

    #[test]
    fn a_change_that_the_layout_cannot_take_still_has_its_meaning() {
        let changes = vec![("/Resources/A/Fn::Base64", Change::Set(Value::yaml("{Ref: P}")))];
        assert_eq!(changed("Resources:\n  A: !Base64 x\n", changes), "Resources:\n  A:\n    Fn::Base64: !Ref P\n");
    }
}
