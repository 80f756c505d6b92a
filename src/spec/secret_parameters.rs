//! Which parameters end up inside a secret, under any condition. A plan must not show their values.

use std::collections::HashSet;

use super::Spec;
use super::syntax::{Entry, Node, is_loop};
use crate::path::Path;
use crate::schema::{Registry, Schema, keyed};

/// The parameters that are NoEcho, are named as a credential, or make up any part of one.
pub fn secret_parameters(spec: &Spec, registry: &Registry) -> HashSet<String> {
    let mut found = HashSet::new();
    if spec.parameter_names().next().is_some() {
        spec.each_properties(registry, |properties, schema| walk(properties, schema, &Path::root(), &mut found));
    }
    let is_secret = |name: &&str| spec.is_no_echo(name) || names_a_credential(name) || found.contains(name);
    spec.parameter_names().filter(is_secret).map(String::from).collect()
}

fn names_a_credential(key: &str) -> bool {
    keyed::is_secret_name(key) || keyed::is_secret_key(key)
}

impl Spec {
    /// Visits the properties of each entry that has a schema, as they are written, whatever the conditions.
    pub(super) fn each_properties<'a>(&'a self, registry: &Registry, mut visit: impl FnMut(&'a Node, &Schema)) {
        let mut open: Vec<&Entry> = self.root.section("Resources").iter().collect();
        while let Some(Entry { key, value, .. }) = open.pop() {
            if let (true, Some([_, _, body])) = (is_loop(key), value.list()) {
                open.extend(body.entries());
            } else if let Some(properties) = value.get("Properties")
                && let Some(schema) = value.get("Type").and_then(Node::text).and_then(|name| registry.get(name))
            {
                visit(properties, &schema);
            }
        }
    }
}

fn walk<'a>(node: &'a Node, schema: &Schema, path: &Path, found: &mut HashSet<&'a str>) {
    match node.call() {
        Some(("Fn::If", arguments)) => arguments.children().for_each(|branch| walk(branch, schema, path, found)),
        Some(_) if is_secret_place(schema, path) => referenced_names(node, found),
        // A function may build a document, with keys of its own.
        Some((_, arguments)) => walk(arguments, schema, path, found),
        None => {
            let label = ["Name", "name", "Key", "OptionName"].iter().find_map(|key| node.get(key)?.text());
            for Entry { key, value, .. } in node.entries().iter().filter(|entry| entry.value.text().is_none()) {
                if key.eq_ignore_ascii_case("value") && label.is_some_and(names_a_credential) {
                    referenced_names(value, found);
                } else {
                    walk(value, schema, &path.child(key), found);
                }
            }
            for (index, item) in node.list().into_iter().flatten().enumerate() {
                walk(item, schema, &path.child(index), found);
            }
        }
    }
}

fn is_secret_place(schema: &Schema, path: &Path) -> bool {
    schema.holds_secret(path) || (names_a_credential(path.property()) && !schema.declares(path))
}

/// Collects the names whose text becomes part of the value of `node`, but not those that only select a value or name a
/// secret.
pub fn referenced_names<'a>(node: &'a Node, found: &mut HashSet<&'a str>) {
    let Some((function, arguments)) = node.call() else {
        return node.children().for_each(|child| referenced_names(child, found));
    };
    match (function, arguments.one_or_many()) {
        ("Ref", [name]) => found.extend(name.text()),
        ("Fn::GetAtt" | "Fn::ImportValue", _) => {}
        ("Fn::If" | "Fn::Select", [_, values @ ..]) => values.iter().for_each(|value| referenced_names(value, found)),
        ("Fn::FindInMap", parts) => {
            parts.iter().filter_map(|part| part.get("DefaultValue")).for_each(|value| referenced_names(value, found));
        }
        ("Fn::Sub", [template, rest @ ..]) if template.text().is_some() => {
            let mut in_reference = false;
            for (index, piece) in template.text().unwrap_or_default().split("${").enumerate() {
                let (name, text) = if index == 0 { ("", piece) } else { piece.split_once('}').unwrap_or(("", piece)) };
                match rest.first().and_then(|variables| variables.get(name)) {
                    _ if in_reference => {}
                    Some(value) => referenced_names(value, found),
                    None => drop(found.insert(name)),
                }
                in_reference = ends_in_reference(text, in_reference);
            }
        }
        ("Fn::Join", [separator, parts]) if parts.list().is_some() => {
            referenced_names(separator, found);
            let mut in_reference = false;
            for part in parts.children() {
                match part.text() {
                    Some(text) => in_reference = ends_in_reference(text, in_reference),
                    None if in_reference => {}
                    None => referenced_names(part, found),
                }
            }
        }
        _ => referenced_names(arguments, found),
    }
}

/// Whether a `{{resolve:…}}` is open after `text`.
fn ends_in_reference(text: &str, was_open: bool) -> bool {
    match text.rsplit_once("{{resolve:") {
        Some((_, tail)) => !tail.contains("}}"),
        None => was_open && !text.contains("}}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(type_name: &str, properties: &str) -> bool {
        let resource = format!("{{Type: AWS::{type_name}, Properties: {properties}}}");
        let text = format!("Parameters: {{P: {{Type: String}}}}\nResources: {{R: {resource}}}");
        secret_parameters(&Spec::parse("spec.yaml", text.as_bytes()).unwrap(), &Registry::bundled()).contains("P")
    }

    #[test]
    fn any_part_of_a_password_is_secret() {
        let values = [
            "!Ref P",
            "!Sub 'a-${P}'",
            "!Sub '{{resolve:env:A}}${P}'",
            "!Sub ['${V}', {V: !Ref P}]",
            "!Join ['', [a, !Ref P]]",
            "!If [C, a, !Select [0, !Split [',', !Ref P]]]",
        ];
        for value in values {
            assert!(hides("RDS::DBInstance", &format!("{{MasterUserPassword: {value}}}")), "{value}");
        }
    }

    #[test]
    fn a_value_under_a_credentials_key_is_secret() {
        assert!(hides("Lambda::Function", "{Environment: {Variables: {GITHUB_TOKEN: !Ref P}}}"));
        let task = "{ContainerDefinitions: [{Environment: [{Name: DB_PASSWORD, Value: !Ref P}]}]}";
        assert!(hides("ECS::TaskDefinition", task));
        assert!(hides("SSM::Parameter", "{Value: {'Fn::ToJsonString': {password: !Ref P}}}"));
    }

    #[test]
    fn what_only_names_or_selects_a_secret_is_not() {
        let properties = [
            "{MasterUserPassword: !Sub '{{resolve:secretsmanager:${P}/db}}'}",
            "{MasterUserPassword: !Join ['', ['{{resolve:ssm-secure:', !Ref P, '}}']]}",
            "{MasterUserPassword: !FindInMap [M, !Ref P, K]}",
            "{MasterUsername: !Ref P, ManageMasterUserPassword: !Ref P}",
        ];
        for properties in properties {
            assert!(!hides("RDS::DBInstance", properties), "{properties}");
        }
    }
}
