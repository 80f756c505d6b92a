//! The form of `data.yaml`: which types hold data, so that deleting one needs consent.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::Deserialize;

use super::bundle;
use crate::value::Json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataClass {
    pub holds_data: bool,
    pub because: &'static str,
}

const UNKNOWN: DataClass =
    DataClass { holds_data: true, because: "It is not a built-in type, so nothing says that a delete is harmless." };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rules: Vec<Rule>,
    exceptions: Vec<Exception>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    holds_data: bool,
    schema_keyword: Option<String>,
    name: Option<String>,
    because: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exception {
    holds_data: bool,
    because: String,
    types: Vec<String>,
}

/// The file is part of the binary, and a test proves that it parses. Only a run that deletes reads it.
static FILE: LazyLock<File> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("data.yaml")).expect("data.yaml is valid"));

impl Rule {
    fn matches(&self, type_name: &str, document: &Json) -> bool {
        let compile = |pattern| Regex::new(&format!("(?x-u){pattern}")).expect("data.yaml holds valid patterns");
        self.schema_keyword.as_ref().is_none_or(|keyword| document[keyword] == true)
            && self.name.as_ref().is_none_or(|name| self.compiled.get_or_init(|| compile(name)).is_match(type_name))
    }
}

fn by_exception(type_name: &str) -> Option<DataClass> {
    let exception = FILE.exceptions.iter().find(|exception| exception.types.iter().any(|name| name == type_name))?;
    Some(DataClass { holds_data: exception.holds_data, because: &exception.because })
}

/// Classifies a type by the general rules. They read the bundled schema, so fetching a schema never changes a class.
fn by_rule(type_name: &str) -> Option<DataClass> {
    let document = serde_json::from_str(&bundle::text(type_name)?).ok()?;
    let rule = FILE.rules.iter().find(|rule| rule.matches(type_name, &document))?;
    Some(DataClass { holds_data: rule.holds_data, because: &rule.because })
}

pub fn classify(type_name: &str) -> DataClass {
    by_exception(type_name).or_else(|| by_rule(type_name)).unwrap_or(UNKNOWN)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::schema::{Registry, Schema, bundled};

    #[test]
    fn every_bundled_type_is_classified() {
        let unclassified: Vec<_> = bundle::type_names().filter(|name| classify(name) == UNKNOWN).collect();
        assert!(unclassified.is_empty(), "say in data.yaml whether these hold data: {unclassified:#?}");
    }

    #[test]
    fn no_exception_is_stale_needless_or_repeated() {
        let (mut seen, mut faults) = (HashSet::new(), Vec::new());
        for exception in &FILE.exceptions {
            for name in &exception.types {
                if bundle::text(name).is_none() {
                    faults.push(format!("{name} is not in the bundle"));
                } else if by_rule(name).is_some_and(|class| class.holds_data == exception.holds_data) {
                    faults.push(format!("{name} gets the same class from a rule"));
                } else if !seen.insert(name) {
                    faults.push(format!("{name} is listed twice"));
                }
            }
        }
        assert!(faults.is_empty(), "remove these from data.yaml: {faults:#?}");
    }

    #[test]
    fn no_rule_catches_everything() {
        assert!(!FILE.rules.iter().any(|rule| rule.matches("AWS::Novel::Thing", &Json::Null)));
    }

    #[test]
    fn stores_hold_data_and_configuration_does_not() {
        let stores = "EC2::Instance KMS::ReplicaKey Backup::LogicallyAirGappedBackupVault S3::Bucket SQS::Queue";
        let others = "EC2::VPC IAM::Role Lambda::Function ECS::TaskDefinition SSM::Parameter CloudFront::TrustStore";
        for (names, holds_data) in [(stores, true), (others, false)] {
            for name in names.split(' ') {
                assert_eq!(bundled(&format!("AWS::{name}")).holds_data(), holds_data, "{name}");
            }
        }
    }

    #[test]
    fn a_fetched_schema_keeps_its_class_and_an_unknown_type_holds_data() {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::with_cache(folder.path().to_owned());
        let cases = [
            ("AWS::SQS::Queue", true),
            ("AWS::IAM::Role", false),
            ("Acme::Net::Policy", true),
            ("AWS::IAM::New", true),
        ];
        for (name, holds_data) in cases {
            let handlers = serde_json::json!({"create": {}, "read": {}, "delete": {}});
            let text = serde_json::json!({"handlers": handlers, "holdsData": !holds_data}).to_string();
            registry.store(&Schema::parse(name, &text).unwrap()).unwrap();
            assert_eq!(registry.get(name).unwrap().holds_data(), holds_data, "{name}");
        }
    }
}
