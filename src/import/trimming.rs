//! What a generated entry leaves out of a read, beyond what `adopt` does. `trimming.yaml` has the facts.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer};

use crate::path::Path;
use crate::schema::Schema;
use crate::schema::quirks::Fact;
use crate::value::{Json, Value};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Trimming {
    /// Properties and their defaults.
    values: HashMap<Path, Json>,
    /// Lists of `{Key, Value}` that a read gives in full, and the default of each key. An empty value is one too.
    attributes: HashMap<Path, HashMap<String, String>>,
    /// Properties that are left out whatever their values, unless `beside` or `matching` narrows that.
    paths: Vec<Path>,
    /// Lists whose elements are left out where they match.
    elements: Vec<Path>,
    /// Only if the entry has this property.
    beside: Option<Path>,
    /// Only a value that matches, as text or as JSON with sorted keys.
    #[serde(deserialize_with = "pattern")]
    matching: Option<Regex>,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

/// The file is part of the binary, and a test proves that it parses.
static FACTS: LazyLock<HashMap<String, Vec<Fact<Trimming>>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("trimming.yaml")).expect("trimming.yaml is valid"));

fn is_same(value: &Value, default: &Json) -> bool {
    let default = Value::plain(default.clone());
    *value == default || value.text().is_some_and(|text| Some(text) == default.text())
}

impl Trimming {
    fn applies(&self, value: &Value, properties: &Value) -> bool {
        let matches = |pattern: &Regex| {
            let mut json = value.masked();
            json.sort_all_objects();
            pattern.is_match(&value.text().unwrap_or_else(|| json.to_string()))
        };
        self.beside.iter().all(|other| properties.get(other).is_some_and(|it| !it.is_empty()))
            && self.matching.iter().all(matches)
    }
}

fn facts_of(schema: &Schema) -> &'static [Fact<Trimming>] {
    FACTS.get(&schema.type_name).map_or(&[], Vec::as_slice)
}

/// Takes out what a read says twice, or says of others. This comes before `adopt` chooses between such values.
pub(super) fn drop_echoes(schema: &Schema, read: &mut Value) {
    for fact in facts_of(schema) {
        for path in &fact.paths {
            if read.get(path).is_some_and(|value| fact.applies(value, read)) {
                read.remove(path);
            }
        }
        for path in &fact.elements {
            if let Some(Value::List(elements)) = read.get_mut(path) {
                elements.retain(|element| !fact.applies(element, &Value::Null));
            }
        }
    }
}

/// Only whole properties go. Inside one, a missing key can mean something other than the default of the whole.
pub(super) fn drop_defaults(schema: &Schema, properties: &mut Value) {
    let facts = facts_of(schema);
    for (path, defaults) in facts.iter().flat_map(|fact| &fact.attributes) {
        let Some(Value::List(attributes)) = properties.get_mut(path) else { continue };
        attributes.retain(|attribute| {
            let default = attribute.child("Key").and_then(|key| defaults.get(key.as_str()?));
            attribute
                .child("Value")
                .is_some_and(|value| !value.is_empty() && value.text().is_none_or(|it| Some(&it) != default))
        });
        if attributes.is_empty() {
            properties.remove(path);
        }
    }
    let (required, whole) = (schema.root().required(), properties.clone());
    let Value::Map(map) = properties else { return };
    map.retain(|name, value| {
        let path = Path::of([name]);
        let mut defaults =
            facts.iter().filter_map(|fact| fact.values.get(&path)).chain(schema.default_at(&path, &whole));
        required.contains(&name.as_str()) || !defaults.any(|default| is_same(value, default))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn every_fact_names_properties_of_its_type() {
        for (type_name, fact) in FACTS.iter().flat_map(|(name, facts)| facts.iter().map(move |fact| (name, fact))) {
            let paths: Vec<_> =
                fact.values.keys().chain(fact.attributes.keys()).chain(&fact.paths).chain(&fact.elements).collect();
            assert!(!paths.is_empty(), "{type_name}");
            for path in paths.into_iter().chain(&fact.beside) {
                assert!(path.steps().len() == 1 && bundled(type_name).declares(path), "{type_name}{path}");
            }
        }
    }

    #[test]
    fn what_someone_chose_stays_and_the_rest_goes() {
        for (type_name, read, expected) in [
            ("AWS::SQS::Queue", "{DelaySeconds: 0, VisibilityTimeout: 45}", "{VisibilityTimeout: 45}"),
            ("AWS::EC2::Subnet", "{AvailabilityZone: a, AvailabilityZoneId: b}", "{AvailabilityZone: a}"),
            ("AWS::EC2::Route", "{GatewayId: igw-1, VpcEndpointId: igw-1}", "{GatewayId: igw-1}"),
            ("AWS::EC2::Route", "{GatewayId: vpce-1, VpcEndpointId: vpce-1}", "{VpcEndpointId: vpce-1}"),
            ("AWS::Cognito::UserPool", "{Schema: [{Name: sub}, {Name: tier}]}", "{Schema: [{Name: tier}]}"),
            ("AWS::EC2::Subnet", "{AvailabilityZoneId: b}", "{AvailabilityZoneId: b}"),
            (
                "AWS::RDS::DBInstance",
                "{DBParameterGroupName: default.mysql8.0, OptionGroupName: own}",
                "{OptionGroupName: own}",
            ),
            ("AWS::Lambda::Function", "{LoggingConfig: {LogGroup: /aws/lambda/f, LogFormat: Text}}", "{}"),
            (
                "AWS::S3::Bucket",
                "{PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: false}}",
                "{PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: false}}",
            ),
            (
                "AWS::ElasticLoadBalancingV2::TargetGroup",
                "{TargetGroupAttributes: [{Key: stickiness.enabled, Value: 'true'}, {Key: stickiness.type, Value: lb_cookie}]}",
                "{TargetGroupAttributes: [{Key: stickiness.enabled, Value: 'true'}]}",
            ),
        ] {
            let mut properties = Value::yaml(read);
            drop_echoes(&bundled(type_name), &mut properties);
            drop_defaults(&bundled(type_name), &mut properties);
            assert_eq!(properties, Value::yaml(expected));
        }
    }
}
