//! `Fn::ForEach`: loops are written out in the tree before anything else reads it.

use std::collections::HashSet;
use std::sync::Arc;

use super::evaluator::Evaluator;
use super::syntax::{Content, Entry, Node, Style, expansion_budget, is_loop};
use crate::value::Value;

/// A text that would grow by more than this is left unfilled, and its `${Name}` is then reported as unknown.
const MAX_FILLED: usize = 16 << 20;

pub struct Loops<'a> {
    evaluator: Evaluator<'a>,
    /// How much more the loops may expand to. `None` once that limit is exceeded.
    budget: Option<usize>,
    /// False if a collection was unknown. Its body is then written out once, so that it is checked all the same.
    pub is_complete: bool,
    /// The keys made by loops over unknown collections.
    pub placeholders: HashSet<Arc<str>>,
}

struct Variable<'a> {
    name: &'a str,
    /// `None` stands for the items of an unknown collection.
    item: Option<&'a str>,
}

impl<'a> Loops<'a> {
    pub fn new(mut evaluator: Evaluator<'a>) -> Self {
        evaluator.forbids_resources = true;
        let budget = Some(4 * expansion_budget(evaluator.scope.spec.sources.root()));
        Self { evaluator, budget, is_complete: true, placeholders: HashSet::new() }
    }

    /// The entries of a top-level section, with no loop left in them.
    pub fn section(&mut self, name: &str) -> Node {
        let section = self.evaluator.scope.spec.root.get(name).cloned().unwrap_or_default();
        if section.any(&|node| node.entries().iter().any(|entry| is_loop(&entry.key))) {
            self.expand(&section)
        } else {
            section
        }
    }

    fn expand(&mut self, node: &Node) -> Node {
        match &node.content {
            Content::List(items) => node.with(Content::List(items.iter().map(|item| self.expand(item)).collect())),
            Content::Map(entries) => {
                let mut expanded = Vec::new();
                self.write_out(entries, &mut expanded);
                let mut seen = HashSet::new();
                if let Some(twice) = expanded.iter().find(|entry| !seen.insert(&entry.key)) {
                    let help = "put the loop's ${Name} in the key, and each item in the collection once";
                    self.evaluator.error(twice.at, &format!("the key `{}` is made twice", twice.key), help);
                }
                node.with(Content::Map(expanded.into()))
            }
            _ => node.clone(),
        }
    }

    fn write_out(&mut self, entries: &[Entry], expanded: &mut Vec<Entry>) {
        for entry in entries {
            if is_loop(&entry.key) {
                self.run(entry, expanded);
            } else {
                expanded.push(Entry { value: self.expand(&entry.value), ..entry.clone() });
            }
        }
    }

    fn run(&mut self, entry: &Entry, expanded: &mut Vec<Entry>) {
        const FORM: &str = "write Fn::ForEach::Loop: [Name, [first, second], {'Key${Name}': value}]";
        let parts = match entry.value.list() {
            Some([name, collection, body]) if body.map().is_some() => name.text().map(|name| (name, collection, body)),
            _ => None,
        };
        let Some((name, collection, body)) = parts else {
            self.evaluator.error(entry.at, "a loop takes a name, a collection and a map", FORM);
            return;
        };
        let values = self.evaluator.operand(collection);
        let texts = values.as_list().and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
        let items: Vec<_> = match texts {
            Some(texts) => texts.into_iter().filter(|text| !text.is_empty()).map(Some).collect(),
            None if values.unknown().is_some() => vec![None],
            None => {
                self.evaluator.error(collection.span, "a collection must be a list of texts, none secret", FORM);
                return;
            }
        };
        for item in items {
            if self.budget.is_none() {
                self.evaluator.error(entry.at, "loops expand this file beyond its limit", "split it into stacks");
                return;
            }
            let (body, first) = (self.substitute(body, &Variable { name, item }, false), expanded.len());
            self.write_out(body.entries(), expanded);
            if item.is_none() {
                self.is_complete = false;
                self.placeholders.extend(expanded[first..].iter().map(|entry| Arc::clone(&entry.key)));
            }
        }
    }

    /// `fills_text` says that a scalar here is a name, or the text of a Sub. Other text is left as it is.
    fn substitute(&mut self, node: &Node, variable: &Variable, fills_text: bool) -> Node {
        let unknown = || node.with(Content::Unknown);
        let content = match (&node.content, node.call()) {
            _ if self.budget.is_none() => return unknown(),
            (_, Some(("Ref", name))) if name.text() == Some(variable.name) => match variable.item {
                Some(item) => Content::Scalar(item.into(), Style::Text),
                None => return unknown(),
            },
            (Content::Scalar(text, style), _) if fills_text => match variable.fill(text) {
                filled if variable.item.is_none() && filled != *text => return unknown(),
                filled => Content::Scalar(filled, *style),
            },
            (Content::List(items), _) => {
                Content::List(items.iter().map(|item| self.substitute(item, variable, fills_text)).collect())
            }
            (Content::Map(entries), _) => {
                let mut filled = Vec::with_capacity(entries.len());
                for entry in entries.iter() {
                    let fills_text =
                        matches!(&*entry.key, "Fn::Sub" | "Ref" | "Fn::GetAtt" | "DependsOn" | "Condition");
                    let value = self.substitute(&entry.value, variable, fills_text);
                    filled.push(Entry { key: variable.fill(&entry.key), value, ..*entry });
                }
                Content::Map(filled.into())
            }
            (other, _) => other.clone(),
        };
        let node = node.with(content);
        self.budget = self.budget.and_then(|left| left.checked_sub(node.weight()));
        node
    }
}

impl Variable<'_> {
    /// `${Name}` is the item, and `&{Name}` its letters and digits.
    fn fill(&self, text: &Arc<str>) -> Arc<str> {
        let item = self.item.unwrap_or(self.name);
        let uses = text.matches('{').count();
        if uses == 0 || uses.saturating_mul(item.len()) > MAX_FILLED {
            return Arc::clone(text);
        }
        let alphanumeric: String = item.chars().filter(char::is_ascii_alphanumeric).collect();
        text.replace(&format!("${{{}}}", self.name), item).replace(&format!("&{{{}}}", self.name), &alphanumeric).into()
    }
}
