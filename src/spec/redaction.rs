//! Taking the literal secrets out of a spec's files, so that what is left can be stored and still be bound.
//!
//! A file that has one is written anew from its tree. So is one whose comments may hold one, since that drops them.

use std::collections::{HashMap, HashSet};

use super::coercion::Coercion;
use super::evaluator::Evaluator;
use super::masking::{literal_spans, secret_spans};
use super::parse::parse;
use super::problem::{Problem, Problems};
use super::scope::{Child, Mode, Scope};
use super::secret_parameters::secret_parameters;
use super::source::{Source, SourceMap};
use super::syntax::{Content, Entry, Node, Style};
use super::text::{REDACTED_VALUE, redacted_reference};
use super::{Facts, Resource, Stack};
use crate::path::Path;
use crate::schema::keyed::is_secret_name;
use crate::schema::{Registry, keyed};
use crate::value::{Json, Value};

/// A shorter secret can be part of another text by chance.
const MIN_CONTAINED: usize = 8;

#[derive(Default)]
pub struct Redaction {
    /// By file, the first and last byte of each value that is written where a secret may be.
    suspects: HashMap<String, HashSet<(usize, usize)>>,
    /// Every secret that the resources evaluate to, and those among them that are written as they are.
    secrets: HashSet<String>,
    literals: HashSet<String>,
    /// The values that state holds in the clear, with a NUL after each.
    public: String,
}

impl Redaction {
    pub fn of(stack: &Stack, registry: &Registry, facts: &dyn Facts) -> Self {
        let mut redaction = Self::default();
        let mut secret_nodes: Vec<_> = stack.scopes.iter().map(|scope| secret_inputs(scope, registry)).collect();
        for resource in stack.resources.values() {
            let paths = redaction.learn(stack, resource, facts);
            secret_nodes[resource.scope].extend(paths.iter().filter_map(|path| written_at(stack, resource, path)));
        }
        for (Scope { spec, .. }, nodes) in stack.scopes.iter().zip(secret_nodes) {
            for span in secret_spans(&spec.root).into_iter().chain(literal_spans(&spec.root, &nodes)) {
                let in_file = redaction.suspects.entry(spec.sources.file_of(span).to_owned()).or_default();
                in_file.insert((span.start(), span.end()));
            }
        }
        redaction
    }

    /// Notes what a resource evaluates to. Returns the paths at which its schema has a secret.
    fn learn(&mut self, stack: &Stack, resource: &Resource, facts: &dyn Facts) -> Vec<Path> {
        let (schema, mut problems) = (&resource.schema, Problems::default());
        let mut evaluator = Evaluator::new(&stack.scopes, resource.scope, facts, &resource.name, &mut problems);
        evaluator.mode = if resource.undecided { Mode::Undecided } else { Mode::Live };
        let mut coercion = Coercion::new(schema);
        let model = stack.model(resource, &mut evaluator, &mut coercion);
        let (mut paths, literal) = (coercion.plaintext_secrets, redacted_reference("literal"));
        for (path, leaf) in model.leaves() {
            if let Value::Secret(secret) = leaf
                && let Some(text) = secret.expose()
            {
                self.secrets.insert(text.to_owned());
                self.literals.extend((secret.reference() == literal && !text.starts_with("arn:")).then(|| text.into()));
            }
            self.public.extend(leaf.text().map(|text| text + "\0"));
            if leaf.is_sensitive() && schema.holds_secret(&path) {
                paths.push(path);
            }
        }
        paths
    }

    /// Whether state holds `text` in the clear in any case, and no secret is just that.
    pub fn is_public(&self, text: &str) -> bool {
        !self.secrets.contains(text) && self.public.contains(text)
    }

    fn hides(&self, suspects: Option<&HashSet<(usize, usize)>>, node: &Node) -> bool {
        let is_suspect = suspects.is_some_and(|spans| spans.contains(&(node.origin.start(), node.origin.end())));
        let Some(text) = node.text() else { return is_suspect };
        if is_suspect {
            return !self.is_public(text);
        }
        let holds = |secret: &String| secret.len() >= MIN_CONTAINED && text.contains(secret);
        (self.literals.contains(text) || self.literals.iter().any(holds)) && !self.public.contains(&format!("{text}\0"))
    }

    /// The file without its secrets, or `None` if it has none.
    pub fn applied_to(&self, source: &Source) -> Result<Option<String>, Problem> {
        let suspects = self.suspects.get(&source.file);
        if suspects.is_none() && self.literals.is_empty() {
            return Ok(None);
        }
        let ((root, _), hides) = (parse(source)?, |node: &Node| self.hides(suspects, node));
        Ok(root.any(&hides).then(|| written(&root, &hides)))
    }
}

/// Whether a comment names a credential, as a line does that was commented out when the password moved to a store.
pub fn comments_on_secret(text: &str) -> bool {
    let comments = text.lines().filter_map(|line| Some(line.split_once('#')?.1));
    let mut words = comments.flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)));
    words.any(|word| is_secret_name(word) || keyed::is_secret_key(word))
}

/// A file without its comments and its layout.
pub fn normalised(text: &str) -> Option<String> {
    let (root, _) = parse(SourceMap::new("", text.as_bytes()).ok()?.root()).ok()?;
    Some(written(&root, &|_| false))
}

fn written(root: &Node, hides: &dyn Fn(&Node) -> bool) -> String {
    let mut text = String::new();
    write(&without_anchor_sections(root), 0, hides, &mut text);
    format!("{}\n", text.trim_start())
}

/// The deepest written part of `path`, if it makes the value there by itself.
fn written_at<'s>(stack: &Stack, resource: &'s Resource, path: &Path) -> Option<&'s Node> {
    let mut prefixes = (1..=path.steps().len()).rev().map(|length| path.prefix(length));
    prefixes
        .find_map(|prefix| stack.locate(resource, &prefix).1)
        .filter(|it| it.call().is_some() || it.text().is_some())
}

/// The defaults of a template's secret parameters, and what it passes to its nested stacks as a secret.
fn secret_inputs<'s>(scope: &'s Scope, registry: &Registry) -> Vec<&'s Node> {
    let (root, secret) = (&scope.spec.root, secret_parameters(&scope.spec, registry));
    let is_secret = |entry: &&Entry| {
        secret.contains(&*entry.key)
            || scope.parameters.get(&*entry.key).is_some_and(|it| it.no_echo || it.feeds_secret)
    };
    let defaults = root.section("Parameters").iter().filter(is_secret).filter_map(|it| it.value.get("Default"));
    // Only the nested template can tell which of its parameters is a secret.
    let is_unread = |it: &&Entry| scope.targets.get(&it.key).is_some_and(|it| matches!(it.child, Some(Child::Unread)));
    let unread = root.section("Resources").iter().filter(is_unread);
    let passed = unread.filter_map(|entry| entry.value.get("Properties")?.get("Parameters"));
    defaults.chain(passed).chain(&scope.secret_arguments).collect()
}

/// A section that only holds anchors is a mistake once its aliases are written out.
fn without_anchor_sections(root: &Node) -> Node {
    if root.get("Resources").is_none() {
        return root.clone();
    }
    let sections = root.entries().iter().filter(|entry| super::document::is_section(&entry.key));
    root.with(Content::Map(sections.cloned().collect()))
}

/// Writes YAML that parses to the same tree. An unquoted scalar stays so wherever it could be more than text.
fn write(node: &Node, depth: usize, hides: &dyn Fn(&Node) -> bool, out: &mut String) {
    let scalar = |text: &str, is_plain: bool| {
        let is_simple = text.chars().all(|c| c.is_ascii_alphanumeric() || "_.+-".contains(c));
        let may_be_bare = is_simple && text.contains(|c: char| c.is_ascii_alphanumeric());
        if is_plain && may_be_bare { text.to_owned() } else { Json::from(text).to_string() }
    };
    let new_line = format!("\n{}", "  ".repeat(depth));
    match &node.content {
        _ if hides(node) => *out += &format!(" {}", scalar(REDACTED_VALUE, false)),
        Content::Null | Content::Unknown => *out += " null",
        Content::Scalar(text, style) => *out += &format!(" {}", scalar(text, *style != Style::Text)),
        Content::List(items) if items.is_empty() => *out += " []",
        Content::Map(entries) if entries.is_empty() => *out += " {}",
        Content::List(items) => {
            for item in items.iter() {
                *out += &format!("{new_line}-");
                write(item, depth + 1, hides, out);
            }
        }
        Content::Map(entries) => {
            // No value could meet a constraint that has been redacted.
            for entry in entries.iter().filter(|entry| &*entry.key != "AllowedValues" || !entry.value.any(&hides)) {
                *out += &format!("{new_line}{}:", scalar(&entry.key, true));
                write(&entry.value, depth + 1, hides, out);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_written_anew_keeps_each_spelling_and_loses_only_comments_and_layout() {
        let file = "# note\r\nA: &x [1.10, '1.10', yes, ~, '', {}]\r\nB: *x\r\n'c: d': !Sub |\r\n  \"é\" # kept\r\n";
        let list = "\n  - 1.10\n  - \"1.10\"\n  - yes\n  - null\n  - \"\"\n  - {}\n";
        let expected = format!("A:{list}B:{list}\"c: d\":\n  \"Fn::Sub\": \"\\\"é\\\" # kept\\n\"\n");
        assert_eq!(normalised(file).unwrap(), expected);
        assert_eq!(normalised(&expected).unwrap(), expected);
    }
}
