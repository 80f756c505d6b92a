//! Checks a resource's properties against its schema.

use super::coercion::Coercion;
use super::names::unknown_property;
use super::problem::Problems;
use super::syntax::{Entry, Node};
use super::{Resource, Stack};
use crate::path::Path;
use crate::schema::{self, ViolationKind};
use crate::value::Value;

pub fn check_model(stack: &Stack, resource: &Resource, model: &Value, coercion: &Coercion, problems: &mut Problems) {
    let Resource { name, schema, .. } = resource;
    // If the properties as a whole had no value, nothing can be said to be missing from them.
    let is_written_out = resource.properties.is_null()
        || resource.properties.map().is_some_and(|map| map.iter().all(|entry| !entry.key.starts_with("Fn::")));
    for violation in schema.violations(model).iter().take(200) {
        if is_written_out || !model.is_empty() || violation.kind != ViolationKind::Missing {
            problems.push(stack.violation(resource, violation));
        }
    }
    if schema.is_custom() {
        stack.check_custom(resource, model, problems);
    }
    let at = |path: &Path, message: &str| stack.problem_at(resource, path, format!("{name}: {path} {message}"));
    for path in coercion.read_only.iter().take(200) {
        problems.push(at(path, "is set by the service, so it is not sent").with_help("remove it").into_warning());
    }
    for path in coercion.plaintext_secrets.iter().take(200) {
        if schema.write_only.covers(path)
            && schema.holds_secret(path)
            && let Some(parameter) = stack.remembered_at(resource, path)
        {
            let problem = at(path, &format!("is a secret, and state would remember the parameter {parameter}"));
            problems.push(problem.with_help(format!("add `NoEcho: true` to {parameter}")));
            continue;
        }
        let help = "use {{resolve:secretsmanager:…}}, {{resolve:env:NAME}} or a NoEcho parameter";
        problems.push(at(path, "is a secret, and is given as a literal in the clear").with_help(help).into_warning());
    }
    let identifying = if model.is_sensitive() { schema.identifying() } else { Vec::new() };
    for path in identifying.iter().filter(|path| model.get(path).is_some_and(Value::is_sensitive)) {
        let problem = at(path, "identifies the resource, so it cannot come from a secret");
        problems.push(problem.with_help("identifiers are shown and stored: use a plain value or parameter"));
    }
}

/// Looks for unknown properties in a part of the spec that these inputs do not use.
pub fn check_spelling(
    stack: &Stack,
    resource: &Resource,
    node: &Node,
    place: &schema::Node,
    path: &Path,
    problems: &mut Problems,
) {
    if node.call().is_some() || !place.is_described() || problems.is_full() {
        return;
    }
    for Entry { key, value, at, .. } in node.entries() {
        let path = path.child(key);
        if place.is_closed() && !place.declares(key) {
            problems.push(unknown_property(
                &stack.scope_of(resource).spec.sources,
                *at,
                &resource.name,
                &resource.schema,
                &path,
            ));
        }
        check_spelling(stack, resource, value, &place.property(key), &path, problems);
    }
    for (index, item) in node.list().into_iter().flatten().enumerate() {
        check_spelling(stack, resource, item, &place.items(), &path.child(index), problems);
    }
}
