//! Finds the values in a spec that may be secret. It uses names and not schemas, because a spec with errors may have no
//! valid type.

use std::collections::{HashMap, HashSet};

use super::source::Span;
use super::syntax::{Entry, Node, is_loop};
use super::term::boolean;
use super::text::holds_only_references;
use crate::path::{Path, Patterns};
use crate::schema::keyed::{self, is_secret_name};
use crate::schema::quirks;

#[derive(Default)]
struct Search<'a> {
    spans: Vec<Span>,
    /// The parameters and mappings that feed a secret.
    sources: HashSet<&'a str>,
    /// A spec has few keys, each many times, and each is tried against several patterns.
    keys: HashMap<&'a str, Key>,
}

/// What a key says of its value.
#[derive(Clone, Copy)]
struct Key {
    is_secret_name: bool,
    is_secret_key: bool,
    is_pair_value: bool,
}

pub fn secret_spans(root: &Node) -> Vec<Span> {
    let mut search = Search::default();
    for section in root.entries() {
        match &*section.key {
            "Resources" => search.resources(&section.value),
            "Parameters" => {}
            "Outputs" | "Conditions" | "Rules" => section.value.children().for_each(|item| search.walk(item, false)),
            _ => search.walk(&section.value, is_secret_name(&section.key)),
        }
    }
    let sections = |name: &'static str| root.entries().iter().filter(move |section| &*section.key == name);
    for mapping in sections("Mappings").flat_map(|section| section.value.entries()) {
        if search.sources.contains(&*mapping.key) {
            mapping.value.children().flat_map(Node::children).for_each(|value| search.walk(value, true));
        }
    }
    for parameter in sections("Parameters").flat_map(|section| section.value.entries()) {
        if is_no_echo(&parameter.value) || is_secret_name(&parameter.key) || search.sources.contains(&*parameter.key) {
            let public_fields = ["Type", "Description", "NoEcho", "AllowedPattern", "ConstraintDescription"];
            let may_hold_value = |field: &&Entry| {
                !public_fields.contains(&&*field.key) && !field.key.starts_with("Min") && !field.key.starts_with("Max")
            };
            let values = parameter.value.entries().iter().filter(may_hold_value);
            values.for_each(|field| search.walk(&field.value, true));
        }
    }
    search.spans
}

/// The values of pairs such as `{Name: !Ref Key, Value: x}`.
fn under_computed_names<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
    let computed = node.entries().iter().filter(|entry| entry.value.call().is_some());
    if keyed::pair_name(computed.map(|entry| (&*entry.key, ""))).is_some() {
        found.extend(node.entries().iter().filter(|entry| keyed::is_pair_value(&entry.key)).map(|entry| &entry.value));
    }
    node.children().for_each(|child| under_computed_names(child, found));
}

/// The texts that only binding can tell from secrets: those passed to nested stacks, and those under a computed name.
pub fn withheld_spans(root: &Node) -> Vec<Span> {
    let properties = root.section("Resources").iter().filter_map(|entry| entry.value.get("Properties"));
    let passed = properties.filter(|it| it.get("TemplateURL").is_some()).flat_map(|it| it.section("Parameters"));
    let mut values = passed.map(|entry| &entry.value).collect();
    root.section("Resources").iter().for_each(|entry| under_computed_names(&entry.value, &mut values));
    let texts = values.into_iter().filter(|value| value.text().is_some_and(keyed::may_be_secret));
    texts.map(|value| value.origin).collect()
}

/// Whether any part of the secret that `node` gives is written in the template `root`.
pub fn is_spelt_out(root: &Node, node: &Node) -> bool {
    !literal_spans(root, &[node]).is_empty()
}

/// The parts of the secrets that `nodes` give which are written in the template `root`.
pub fn literal_spans(root: &Node, nodes: &[&Node]) -> Vec<Span> {
    let mut search = Search::default();
    nodes.iter().for_each(|node| search.walk(node, true));
    for name in std::mem::take(&mut search.sources) {
        let default = root.get("Parameters").and_then(|all| all.get(name)?.get("Default"));
        let mapping = root.get("Mappings").and_then(|all| all.get(name));
        default.into_iter().chain(mapping).for_each(|value| search.walk(value, true));
    }
    search.spans
}

/// Whether a parameter is NoEcho. Any value but an explicit false counts, so that a typo cannot reveal a secret.
pub fn is_no_echo(declaration: &Node) -> bool {
    declaration.get("NoEcho").is_some_and(|flag| flag.text().and_then(boolean) != Some(false))
}

/// Whether a value under a secret-sounding key may be the secret. A map is not: its own keys decide.
fn may_be_keyed_secret(node: &Node) -> bool {
    match (node.text(), node.entries()) {
        (Some(text), _) => keyed::may_be_secret(text),
        (None, [only]) => node.call().is_some() || only.value.is_null(),
        (None, _) => node.list().is_some_and(|items| items.iter().any(may_be_keyed_secret)),
    }
}

/// Whether the parts of a Join make references and nothing else, as in templates that the CDK writes.
fn spells_references(parts: &Node) -> bool {
    holds_only_references(&parts.children().map(|part| part.text().unwrap_or("_")).collect::<String>())
}

impl<'a> Search<'a> {
    fn resources(&mut self, resources: &'a Node) {
        for entry in resources.entries() {
            match entry.value.list() {
                Some([_, _, body]) if is_loop(&entry.key) => self.resources(body),
                _ => self.walk(&entry.value, false),
            }
            let listed = &quirks::of(entry.value.get("Type").and_then(Node::text).unwrap_or_default()).secret;
            if !listed.is_empty()
                && let Some(properties) = entry.value.get("Properties")
            {
                self.listed(properties, &Path::root(), listed);
            }
        }
    }

    fn listed(&mut self, node: &'a Node, path: &Path, listed: &Patterns) {
        if listed.covers(path) {
            self.walk(node, true);
        } else if let Some((_, arguments)) = node.call() {
            arguments.children().for_each(|branch| self.listed(branch, path, listed));
        } else if listed.lies_below(path) {
            node.entries().iter().for_each(|entry| self.listed(&entry.value, &path.child(&entry.key), listed));
            for (index, item) in node.list().into_iter().flatten().enumerate() {
                self.listed(item, &path.child(index), listed);
            }
        }
    }

    fn walk(&mut self, node: &'a Node, secret: bool) {
        match (node.call(), node.text()) {
            (Some((function, arguments)), _) if secret => self.call(function, arguments),
            (_, Some(text)) => {
                let is_public = matches!(text, "" | "true" | "false") || text.starts_with("arn:");
                let is_literal = !is_public && !holds_only_references(keyed::without_scheme(text));
                if (secret && is_literal) || keyed::has_secret_within(text) {
                    self.spans.push(node.origin);
                }
            }
            _ => {
                self.entries(node, secret);
                let mut follows_flag = false;
                for item in node.list().into_iter().flatten() {
                    let is_flag = item.text().is_some_and(|text| text.starts_with("--"));
                    self.walk(item, secret || (follows_flag && !is_flag && may_be_keyed_secret(item)));
                    follows_flag = item.text().is_some_and(keyed::is_secret_flag);
                }
            }
        }
    }

    fn key(&mut self, key: &'a str) -> Key {
        *self.keys.entry(key).or_insert_with(|| Key {
            is_secret_name: is_secret_name(key),
            is_secret_key: keyed::is_secret_key(key),
            is_pair_value: keyed::is_pair_value(key),
        })
    }

    fn is_secret_pair(&mut self, node: &'a Node) -> bool {
        let name = keyed::pair_name(node.entries().iter().filter_map(|it| Some((&*it.key, it.value.text()?))));
        name.map(|name| self.key(name)).is_some_and(|name| name.is_secret_name || name.is_secret_key)
            && !node.get("Type").and_then(Node::text).is_some_and(keyed::is_indirect)
    }

    fn entries(&mut self, node: &'a Node, secret: bool) {
        for Entry { key, value, .. } in node.entries() {
            let Key { is_secret_name, is_secret_key, is_pair_value } = self.key(key);
            let is_keyed = is_secret_key || (is_pair_value && self.is_secret_pair(node));
            // An unquoted password in braces reads as a key with no value.
            if secret && value.is_null() && node.entries().len() == 1 {
                self.spans.push(node.origin);
            }
            let inherited = secret && !quirks::general().public_names.is_match(key);
            self.walk(value, inherited || is_secret_name || (is_keyed && may_be_keyed_secret(value)));
        }
    }

    fn call(&mut self, function: &str, arguments: &'a Node) {
        let (first, rest) = arguments.one_or_many().split_first().map_or((None, &[][..]), |(a, b)| (Some(a), b));
        let first = first.and_then(Node::text);
        match function {
            "Fn::GetAtt" | "Fn::ImportValue" => {}
            "Ref" | "Fn::FindInMap" => {
                self.sources.extend(first);
                rest.iter().filter_map(|options| options.get("DefaultValue")).for_each(|value| self.walk(value, true));
            }
            "Fn::If" | "Fn::Select" | "Fn::Split" => rest.iter().for_each(|value| self.walk(value, true)),
            "Fn::Join" if rest.first().is_some_and(spells_references) => {}
            "Fn::Sub" => {
                let variables = first.unwrap_or_default().split("${").skip(1);
                self.sources.extend(variables.filter_map(|variable| Some(variable.split_once('}')?.0)));
                arguments.one_or_many().iter().take(1).for_each(|text| self.walk(text, true));
                rest.iter().flat_map(Node::children).for_each(|value| self.walk(value, true));
            }
            // An unquoted password that starts with `!` reads as a function with no argument.
            _ if arguments.is_null() => self.spans.push(arguments.origin),
            _ => self.walk(arguments, true),
        }
    }
}
