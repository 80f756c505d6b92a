//! Parameters that are a password and lack `NoEcho`. They are treated as if they had it.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Spec;
use super::masking::is_no_echo;
use super::parameters::Parameter;
use super::problem::Problems;
use super::syntax::{Entry, Node};
use crate::path::Path;
use crate::schema::{Registry, Schema};

/// The parameters without `NoEcho` whose text is a whole writeOnly password, under any condition. `values` are those
/// that the run has, in place of the defaults.
pub fn password_parameters<'a>(spec: &'a Spec, registry: &Registry, values: &BTreeMap<String, String>) -> Vec<&'a str> {
    declarations(spec, registry, values).map(|entry| &*entry.key).collect()
}

/// Makes those parameters NoEcho, each with a warning. Returns whether one of them has a password as its default.
pub fn conceal(
    spec: &Spec,
    registry: &Registry,
    values: &BTreeMap<String, String>,
    parameters: &mut IndexMap<String, Parameter>,
    problems: &mut Problems,
) -> bool {
    let mut has_default = false;
    for Entry { key: name, at, value, .. } in declarations(spec, registry, values) {
        if let Some(parameter) = parameters.get_mut(&**name) {
            (parameter.no_echo, parameter.is_remembered) = (true, false);
        }
        has_default |= value.get("Default").and_then(Node::text).is_some_and(is_password);
        let message = format!("parameter {name} is a password, so it is treated as if it had NoEcho");
        let help = format!("add `NoEcho: true` to {name}; state does not remember a new value, so pass it to each run");
        problems.push(spec.sources.problem(*at, message).with_help(help).into_warning());
    }
    has_default
}

/// The name whose value is the whole of `node`.
pub fn whole_reference(node: &Node) -> Option<&str> {
    match node.call()? {
        ("Ref", name) => name.text(),
        ("Fn::Sub", text) => text.text()?.strip_prefix("${")?.strip_suffix('}'),
        _ => None,
    }
}

fn declarations<'a>(
    spec: &'a Spec,
    registry: &Registry,
    values: &BTreeMap<String, String>,
) -> impl Iterator<Item = &'a Entry> {
    let (declared, mut used) = (spec.root.section("Parameters"), Vec::new());
    if !declared.is_empty() {
        spec.each_properties(registry, |properties, schema| walk(properties, schema, &Path::root(), &mut used));
    }
    declared.iter().filter(move |Entry { key, value, .. }| {
        let is_stored = value.get("Type").and_then(Node::text).is_some_and(|kind| kind.starts_with("AWS::SSM::"));
        let text = values.get(&**key).map(String::as_str).or_else(|| value.get("Default")?.text());
        used.contains(&&**key) && !is_no_echo(value) && !is_stored && text.is_none_or(is_password)
    })
}

/// A text that only says where the password is can be remembered.
pub fn is_password(text: &str) -> bool {
    !text.is_empty() && !text.contains("{{resolve:") && !text.starts_with("arn:")
}

fn walk<'a>(node: &'a Node, schema: &Schema, path: &Path, used: &mut Vec<&'a str>) {
    match node.call() {
        Some(("Fn::If", arguments)) => arguments.children().for_each(|branch| walk(branch, schema, path, used)),
        Some(_) => {
            used.extend(whole_reference(node).filter(|_| schema.write_only.covers(path) && schema.holds_secret(path)))
        }
        None => {
            for Entry { key, value, .. } in node.entries().iter().filter(|entry| entry.value.text().is_none()) {
                walk(value, schema, &path.child(key), used);
            }
            for (index, item) in node.list().into_iter().flatten().enumerate() {
                walk(item, schema, &path.child(index), used);
            }
        }
    }
}
