//! Matching another tool's kinds and attributes to Cloud Control's by their names, where no rule says how.

use std::collections::HashMap;
use std::sync::Arc;

use super::object::{Arn, Object, field, folded, items};
use crate::path::Path;
use crate::schema::{Node, Registry, Schema};
use crate::value::{Identifier, Json, Value};

/// Every type's name, by its folded service and then its folded noun.
pub(super) struct Types<'r> {
    registry: &'r Registry,
    services: HashMap<String, HashMap<String, String>>,
}

impl<'r> Types<'r> {
    pub fn of(registry: &'r Registry) -> Self {
        let mut services = HashMap::<_, HashMap<_, _>>::new();
        for name in registry.names() {
            if let Some((service, noun)) = name.strip_prefix("AWS::").and_then(|rest| rest.split_once("::")) {
                services.entry(folded(service)).or_default().insert(folded(noun), name.clone());
            }
        }
        Self { registry, services }
    }

    /// The type that is called `kind`, or else the one in the service of the object's ARN that `kind` ends in.
    pub fn find(&self, object: &Object) -> Option<Arc<Schema>> {
        let kind = object.kind.as_str();
        let whole = (1..kind.len()).find_map(|at| self.services.get(&kind[..at])?.get(&kind[at..]));
        let by_arn = || {
            let nouns = self.services.get(&folded(Arn::parse(&object.text("arn")?)?.service))?;
            (0..kind.len()).find_map(|at| nouns.get(&kind[at..]))
        };
        self.registry.get(whole.or_else(by_arn)?).filter(|schema| !schema.is_own())
    }
}

/// What an object may be known by, the likeliest first.
pub(super) fn identifiers(schema: &Schema, object: &Object) -> Vec<Identifier> {
    let (id, arn) = (object.text("id"), object.text("arn"));
    let from_arn = arn.as_deref().and_then(Arn::parse).map(|arn| arn.resource_name().to_owned());
    let is_arn = |path: &Path| folded(path.property()).ends_with("arn");
    let texts = match schema.primary_identifier.as_slice() {
        [only] if is_arn(only) => vec![object.text(only.property()).or(arn).or(id)],
        [only] if only.property().ends_with("Name") => {
            vec![object.text(only.property()).or_else(|| object.text("name")), from_arn, id]
        }
        [only] => vec![object.text(only.property()), id, from_arn, arn],
        parts => {
            let named: Vec<_> = parts.iter().map(|part| object.text(part.property())).collect();
            // A tool names the parents as the schema does, and calls the resource's own part `id`, `arn` or `name`.
            let mut own = parts.iter().zip(&named).filter(|(_, text)| text.is_none()).map(|(part, _)| match () {
                () if is_arn(part) => arn.clone(),
                () if part.property().ends_with("Name") => object.text("name"),
                () => id.clone(),
            });
            let mut own = own.next().flatten();
            let whole: Option<Vec<_>> = named.iter().map(|text| text.clone().or_else(|| own.take())).collect();
            vec![whole.map(|parts| parts.join("|"))]
        }
    };
    let distinct: indexmap::IndexSet<_> = texts.into_iter().flatten().collect();
    distinct.into_iter().map(Identifier).collect()
}

/// `attributes` with the schema's names. What the schema lacks is left out.
fn respelt(node: &Node<'_>, attributes: &Json) -> Value {
    let names = node.property_names();
    match attributes {
        Json::Object(_) if !names.is_empty() => {
            let known = |name: &str| Some((name.to_owned(), respelt(&node.property(name), field(attributes, name)?)));
            Value::Map(names.into_iter().filter_map(known).collect())
        }
        Json::Object(fields) => {
            Value::Map(fields.iter().map(|(key, value)| (key.clone(), respelt(&node.property(key), value))).collect())
        }
        Json::Array(_) => Value::List(items(attributes).iter().map(|item| respelt(&node.items(), item)).collect()),
        // Terraform keeps a free-form object as JSON text.
        Json::String(text) if node.types() == ["object"] => {
            Value::plain(serde_json::from_str(text).unwrap_or_else(|_| attributes.clone()))
        }
        _ => Value::plain(attributes.clone()),
    }
}

/// The writeOnly values of an object whose attributes are properties. Those inside a list are left out, since a read
/// may give the list in another order.
pub(super) fn write_only_values(schema: &Schema, attributes: &Json) -> Vec<(Path, Value)> {
    let model = respelt(&schema.root(), attributes);
    let is_setting = |path: &Path| !schema.quirks.restore_source.covers(path) && !schema.is_trigger(path);
    let paths = schema.write_only.exact_paths().filter(|path| is_setting(path) && !schema.read_only.covers(path));
    paths.filter_map(|path| Some((path.clone(), model.get(&path).filter(|value| !value.is_empty())?.clone()))).collect()
}

/// The text property that an attribute stands for.
pub(super) fn property(schema: &Schema, attribute: &[String]) -> Option<Path> {
    let step = |path: Path, step: &String| {
        let name = schema.root().at(&path).property_names().into_iter().find(|name| folded(name) == folded(step))?;
        Some(path.child(name))
    };
    attribute.iter().try_fold(Path::root(), step).filter(|path| schema.root().at(path).allows("string"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::object::Family;
    use super::*;
    use crate::schema::bundled;

    fn object(kind: &str, attributes: Json) -> Object {
        Object::new(String::new(), String::new(), Family::Own, kind, attributes)
    }

    #[test]
    fn every_type_is_found_by_the_name_that_awscc_gives_it() {
        let registry = Registry::bundled();
        let types = Types::of(&registry);
        for name in registry.names().iter().filter(|name| name.starts_with("AWS::")) {
            let found = types.services.iter().flat_map(|(service, nouns)| {
                let noun = folded(&name["AWS::".len()..]).strip_prefix(service.as_str()).map(String::from);
                noun.and_then(|noun| nouns.get(&noun))
            });
            assert_eq!(found.collect::<Vec<_>>(), [name]);
        }
    }

    #[test]
    fn a_kind_without_a_rule_is_matched_by_its_name_or_its_arn() {
        let registry = Registry::bundled();
        let types = Types::of(&registry);
        let destination = "arn:aws:logs:us-east-1:123456789012:destination:audit";
        for (kind, attributes, expected) in [
            ("cloudwatch_log_destination", json!({"arn": destination}), "AWS::Logs::Destination audit"),
            ("cloudwatch_log_destination_policy", json!({"id": "audit"}), ""),
            ("ses_configuration_set", json!({"id": "mail", "name": "mail"}), "AWS::SES::ConfigurationSet mail"),
            ("cognito_user_pool_group", json!({"user_pool_id": "p", "name": "g"}), "AWS::Cognito::UserPoolGroup p|g"),
            ("appconfig_environment", json!({"id": "e"}), "AWS::AppConfig::Environment "),
        ] {
            let object = object(kind, attributes);
            let found = types.find(&object).map(|schema| {
                let first = identifiers(&schema, &object).into_iter().next();
                format!("{} {}", schema.type_name, first.map(|it| it.0).unwrap_or_default())
            });
            assert_eq!(found.unwrap_or_default(), expected, "{kind}");
        }
    }

    #[test]
    fn write_only_values_come_with_the_schemas_names_and_without_a_restore_source() {
        let attributes = json!({"master_user_password": "x", "db_snapshot_identifier": "old", "engine": "mysql"});
        let found = write_only_values(&bundled("AWS::RDS::DBInstance"), &attributes);
        assert_eq!(found, [(Path::of(["MasterUserPassword"]), "x".into())]);
        let data = json!({"launchTemplateData": {"imageId": "ami-1", "keyName": null, "securityGroupIds": ["sg-1"]}});
        let found = write_only_values(&bundled("AWS::EC2::LaunchTemplate"), &data);
        assert_eq!(found[0].1, Value::yaml("{ImageId: ami-1, SecurityGroupIds: [sg-1]}"));
    }
}
