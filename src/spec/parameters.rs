//! Parameters: their declarations, their constraints, and files of values.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::masking::is_no_echo;
use super::names::{check_keys, suggestion};
use super::parse::parse;
use super::problem::{Problem, Problems};
use super::source::{self, SourceMap, Span};
use super::syntax::{self, Content, Entry, Node, Style};
use super::term::{Term, number};
use super::text::{holds_only_references, redacted_reference, reveal};
use super::{Lookup, Spec};
use crate::address::Address;
use crate::schema::java_pattern;
use crate::value::{Account, Secret, Unknown, Value};

const KEYS: [&str; 11] = [
    "Type",
    "Default",
    "Description",
    "NoEcho",
    "AllowedValues",
    "AllowedPattern",
    "ConstraintDescription",
    "MinLength",
    "MaxLength",
    "MinValue",
    "MaxValue",
];
const TYPES: [&str; 5] = ["String", "Number", "CommaDelimitedList", "List<String>", "List<Number>"];

/// What a run gives a spec besides its text.
#[derive(Clone, Default)]
pub struct Inputs {
    /// `AWS::StackName`.
    pub stack: String,
    /// The address of the top level: `stack:` in a project, and otherwise empty.
    pub root: Address,
    /// The parameters that take another stack's output.
    pub links: BTreeMap<String, Lookup>,
    /// The ids that an imported stack and its nested ones had in CloudFormation, by their addresses.
    pub stack_ids: BTreeMap<Address, String>,
    /// Without one, the pseudo-parameters that describe it are unknown.
    pub account: Option<Account>,
    pub parameters: BTreeMap<String, String>,
    /// Parameters that take neither their value nor their default.
    pub unknown: BTreeSet<String>,
    /// What earlier runs saw of the nested stacks' conditions that depend on a resource.
    pub conditions: BTreeMap<Address, bool>,
    /// A parameter without a value is unknown, and no error.
    pub lenient: bool,
    /// A nested template that is not on disk is unread, and no error.
    pub may_lack_files: bool,
}

pub struct Parameter {
    pub name: String,
    pub is_list: bool,
    pub no_echo: bool,
    /// Whether state would remember its value.
    pub is_remembered: bool,
    /// Whether `text` is the name of a Parameter Store value.
    pub is_stored: bool,
    pub text: Option<String>,
    /// The output of another stack that it takes.
    pub link: Option<Lookup>,
    /// Whether it is part of what a nested stack takes as a secret.
    pub feeds_secret: bool,
    /// Whether it is the whole of a nested stack's NoEcho parameter.
    pub feeds_no_echo: bool,
}

impl Parameter {
    pub fn lookup(&self) -> Option<Lookup> {
        if self.is_stored { Some(Lookup::Parameter { name: self.text.clone()?, secure: false }) } else { None }
    }

    /// What `Ref` gives. `stored` is the answer to [`Self::lookup`].
    pub fn term(&self, stored: Option<&Value>) -> Term {
        let Some(text) = stored.map_or(self.text.as_deref(), Value::as_str) else {
            let unknown = stored.and_then(Value::unknown).unwrap_or(Unknown::UNFETCHED);
            return Term::unknown(Unknown { sensitive: self.no_echo, ..unknown });
        };
        let item = |text: &str| match stored {
            None if !self.no_echo || holds_only_references(text) => Term::written(text),
            Some(_) if !self.no_echo => Term::Data(text.into()),
            _ => self.secret(text),
        };
        if self.is_list { Term::List(items(text).map(item).collect()) } else { item(text) }
    }

    /// What `Ref` gives for a text that the parent of a nested stack has computed.
    pub fn term_of(&self, value: Value) -> Term {
        match (&value, reveal(&value)) {
            (Value::Secret(_), _) if !self.is_list => Term::Data(value),
            (Value::Secret(_), Some(text)) => Term::List(items(&text).map(|item| self.secret(item)).collect()),
            (Value::String(_), _) => self.term(Some(&value)),
            _ => {
                let unknown = value.unknown().unwrap_or(Unknown::UNFETCHED);
                Term::unknown(Unknown { sensitive: self.no_echo || value.is_sensitive(), ..unknown })
            }
        }
    }

    fn secret(&self, text: &str) -> Term {
        Term::Data(Value::Secret(Secret::new(text, redacted_reference(&format!("parameter {}", self.name)))))
    }

    pub fn secrets(&self) -> Vec<Value> {
        let term = if self.no_echo { self.term(None) } else { Term::Absent };
        let terms = if let Term::List(items) = term { items } else { vec![term] };
        terms.into_iter().map(Term::into_value).filter(|value| matches!(value, Value::Secret(_))).collect()
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim)
}

/// A scalar, or a list of them, as the text of a parameter.
pub(super) fn text_of(node: &Node) -> Option<String> {
    match &node.content {
        Content::Null => Some(String::new()),
        Content::Scalar(text, Style::Plain) if matches!(&**text, "True" | "TRUE" | "False" | "FALSE") => {
            Some(text.to_lowercase())
        }
        Content::List(items) => Some(items.iter().map(Node::text).collect::<Option<Vec<_>>>()?.join(",")),
        _ => node.text().map(String::from),
    }
}

pub fn bind(spec: &Spec, inputs: &Inputs, problems: &mut Problems) -> IndexMap<String, Parameter> {
    let declared = spec.root.section("Parameters");
    let bound = declared.iter().map(|entry| (entry.key.to_string(), bind_one(&spec.sources, entry, inputs, problems)));
    let bound: IndexMap<_, _> = bound.collect();
    for (name, value) in inputs.parameters.iter().filter(|(name, _)| !bound.contains_key(*name)) {
        // A bare secret in Base64 reads as a name with no value.
        let shown =
            if value.trim_matches('=').is_empty() { "of the name given".to_owned() } else { format!("`{name}`") };
        let problem = Problem::error(format!("{} declares no parameter {shown}", spec.file()));
        problems.push(problem.with_help(suggestion(name, bound.keys().map(String::as_str))));
    }
    bound
}

fn bind_one(sources: &SourceMap, entry: &Entry, inputs: &Inputs, problems: &mut Problems) -> Parameter {
    let Entry { key: name, value: declaration, .. } = entry;
    check_keys(sources, declaration, &format!("parameter {name}"), &KEYS, problems);
    let mut fail = |span, message: &str, help: String| {
        problems.push(sources.problem(span, format!("parameter {name} {message}")).with_help(help));
    };
    let (kind, is_stored) = type_of(declaration);
    if !TYPES.contains(&kind) && !kind.trim_start_matches("List<").starts_with("AWS::") {
        fail(declaration.get("Type").map_or(entry.at, |node| node.span), "needs a Type", suggestion(kind, TYPES));
    }

    let default = declaration.entry("Default");
    let default_text = default.and_then(|default| text_of(&default.value));
    if let (Some(default), None) = (default, &default_text) {
        fail(default.at, "has a Default that is not plain text", "a default can use no function".to_owned());
    }
    let is_unknown = inputs.unknown.contains(&**name) || inputs.links.contains_key(&**name);
    let supplied = if is_unknown { None } else { inputs.parameters.get(&**name) };
    let mut text = if is_unknown { None } else { supplied.cloned().or(default_text) };
    let supply = format!("pass `--parameter {name}=VALUE`");
    if text.is_none() && default.is_none() && !inputs.lenient && !is_unknown {
        fail(entry.at, "has no value", format!("{supply}, or give it a Default"));
    }
    if let Some(value) = text.as_deref().filter(|text| !holds_only_references(text)) {
        let violations = violations(declaration, value);
        // Templates use an empty Default that breaks a constraint to make a parameter required.
        let is_placeholder = inputs.lenient && supplied.is_none() && value.is_empty();
        if !is_placeholder {
            for (at, wanted) in &violations {
                let whose = if supplied.is_some() { "the value given" } else { "its Default" };
                let described = declaration.get("ConstraintDescription").and_then(Node::text);
                fail(
                    *at,
                    &format!("{wanted}, and {whose} does not fit"),
                    described.map_or(supply.clone(), String::from),
                );
            }
        }
        if !violations.is_empty() {
            text = None;
        }
    }
    Parameter {
        name: name.to_string(),
        is_list: is_list_type(kind),
        no_echo: is_no_echo(declaration),
        is_remembered: supplied.is_some() && !is_stored && !is_no_echo(declaration),
        is_stored,
        text,
        link: inputs.links.get(&**name).cloned(),
        feeds_secret: false,
        feeds_no_echo: false,
    }
}

/// A parameter's type, and whether it is wrapped as the name of a Parameter Store value.
fn type_of(declaration: &Node) -> (&str, bool) {
    let written = declaration.get("Type").and_then(Node::text).unwrap_or_default();
    let stored = written.strip_prefix("AWS::SSM::Parameter::Value<").and_then(|rest| rest.strip_suffix('>'));
    (stored.unwrap_or(written), stored.is_some())
}

fn is_list_type(kind: &str) -> bool {
    kind == "CommaDelimitedList" || kind.starts_with("List<")
}

/// Each constraint that `value` does not meet, with what it asks for.
pub fn violations(declaration: &Node, value: &str) -> Vec<(Span, String)> {
    let (kind, is_stored) = type_of(declaration);
    let is_number = !is_stored && matches!(kind, "Number" | "List<Number>");
    let values: Vec<_> = if is_list_type(kind) && !is_stored { items(value).collect() } else { vec![value] };
    let violation = |constraint: &Entry| {
        Some((constraint.at, values.iter().find_map(|value| violated_constraint(constraint, value, is_number))?))
    };
    declaration.entries().iter().filter_map(violation).collect()
}

/// What `constraint` asks for, if `value` does not meet it. The value itself is never quoted.
fn violated_constraint(constraint: &Entry, value: &str, is_number: bool) -> Option<String> {
    let written = constraint.value.text().unwrap_or_default();
    let amount = |text: &str| number(text)?.as_f64();
    let length = value.chars().count() as f64;
    let (fits, wanted) = match &*constraint.key {
        "Type" => (!is_number || amount(value).is_some(), "must be a number".to_owned()),
        "MinLength" => (length >= amount(written)?, format!("must have at least {written} characters")),
        "MaxLength" => (length <= amount(written)?, format!("must have at most {written} characters")),
        "MinValue" => (amount(value)? >= amount(written)?, format!("must be at least {written}")),
        "MaxValue" => (amount(value)? <= amount(written)?, format!("must be at most {written}")),
        "AllowedPattern" => {
            let pattern = java_pattern(&format!("^(?:{written})$"))?;
            (pattern.is_match(value).ok()?, format!("must match {written}"))
        }
        "AllowedValues" => {
            let is_same = |allowed: &Node| {
                allowed.text() == Some(value)
                    || text_of(allowed).is_some_and(|text| {
                        text == value || (is_number && amount(&text).is_some() && amount(&text) == amount(value))
                    })
            };
            (constraint.value.one_or_many().iter().any(is_same), "must be one of its AllowedValues".to_owned())
        }
        _ => return None,
    };
    (!fits).then_some(wanted)
}

/// Reads a map of values, the AWS CLI's list of `ParameterKey` and `ParameterValue`, or `{"Parameters": …}`.
pub fn read_parameters(path: &std::path::Path) -> Result<BTreeMap<String, String>, Vec<Problem>> {
    parse_parameters(&path.display().to_string(), &source::read(path).map_err(|problem| vec![problem])?)
}

pub(super) fn parse_parameters(file: &str, bytes: &[u8]) -> Result<BTreeMap<String, String>, Vec<Problem>> {
    // `hide_only` is never called, so snippets of this file show no value.
    let sources = SourceMap::new(file, bytes).map_err(|problem| vec![problem])?;
    let (root, duplicates) = parse(sources.root()).map_err(|problem| vec![problem])?;
    let mut problems = Problems::default();
    syntax::report_duplicates(&sources, duplicates, &mut problems);
    let wrapped = root.get("Parameters").filter(|inner| inner.map().is_some() || inner.any(&|n| n.map().is_some()));
    let values = wrapped.unwrap_or(&root);
    let malformed = |node: &Node| {
        sources
            .problem(node.span, "this is not a parameter's value")
            .with_help("write `Name: value` lines, or a list of {ParameterKey, ParameterValue}")
    };
    let mut pairs: Vec<_> = values.entries().iter().map(|entry| (&*entry.key, &entry.value)).collect();
    let items = if values.map().is_some() { &[] } else { values.one_or_many() };
    for item in items {
        match (item.get("ParameterKey").and_then(Node::text), item.entry("ParameterValue")) {
            (Some(key), Some(value)) => pairs.push((key, &value.value)),
            // cloudrec reuses the previous value by default, so this needs no action.
            (Some(_), None) if item.get("UsePreviousValue").is_some() => {}
            _ => problems.push(malformed(item)),
        }
    }
    let mut read = BTreeMap::new();
    for (key, value) in pairs {
        match value.text().map(String::from).or_else(|| text_of(value)) {
            Some(text) => drop(read.insert(key.to_owned(), text)),
            None => problems.push(malformed(value)),
        }
    }
    problems.finish().map(|_| read)
}
