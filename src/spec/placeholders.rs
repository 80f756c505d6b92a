//! The attributes that the sandbox answers a custom resource with. It runs no code, so only the way in which the spec
//! uses an attribute tells its shape: each shape is tried until one gives no fault.

use std::cell::RefCell;

use indexmap::IndexSet;
use sha2::{Digest, Sha256};

use super::{Facts, Lookup, Resource, Stack};
use crate::path::Path;
use crate::value::{Map, Unknown, Value};

/// As many as `Fn::Select` is likely to ask for.
const PARTS: usize = 8;
const SEPARATORS: [&str; 9] = [",", "||", "|", "/", ":", ".", ";", " ", "_"];
const ARN_STEMS: [&str; 9] = [
    "iam::123456789012:role/",
    "lambda:us-east-1:123456789012:function:",
    "kms:us-east-1:123456789012:key/",
    "acm:us-east-1:123456789012:certificate/",
    "sns:us-east-1:123456789012:",
    "sqs:us-east-1:123456789012:",
    "s3:::",
    "logs:us-east-1:123456789012:log-group:",
    "iam::123456789012:oidc-provider/",
];

/// Facts in which nothing is known but some attributes of one resource.
struct Trial<'a> {
    resource: &'a str,
    given: &'a Map,
    asked: &'a RefCell<IndexSet<String>>,
}

impl Facts for Trial<'_> {
    fn reference(&self, _: &str) -> Value {
        Value::Unknown(Unknown::AFTER_APPLY)
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        let Some(name) = path.last().filter(|_| resource == self.resource) else {
            return Some(self.reference(resource));
        };
        self.asked.borrow_mut().insert(name.to_owned());
        Some(self.given.get(name).cloned().unwrap_or_else(|| self.reference(resource)))
    }

    fn lookup(&self, _: &Lookup) -> Value {
        Value::Unknown(Unknown::UNFETCHED)
    }
}

/// The likeliest first. They differ between attributes, since each may end up in a name.
fn shapes(resource: &str, attribute: &str) -> Vec<Value> {
    let digest = Sha256::digest(format!("{resource}.{attribute}"));
    let word = format!("placeholder{}", hex::encode(&digest[..4]));
    let parts: Vec<_> = (0..PARTS).map(|index| format!("{word}{index}")).collect();
    let mut texts = vec![word.clone(), "1".into(), "true".into(), "10.0.0.0/16".into(), "{}".into()];
    let (url, name) = (format!("https://{word}.example.com/{word}"), attribute.to_lowercase());
    texts.insert(if name.ends_with("url") { 0 } else { texts.len() }, url);
    let place = if name.ends_with("arn") { 0 } else { texts.len() };
    texts.splice(place..place, ARN_STEMS.map(|stem| format!("arn:aws:{stem}{word}")));
    texts.extend(SEPARATORS.map(|separator| parts.join(separator)));
    let lists = [1, 2, PARTS].map(|length| Value::List(parts[..length].iter().map(|it| it.as_str().into()).collect()));
    texts.into_iter().map(Value::from).chain(lists).chain([Value::List(Vec::new()), Value::empty_map()]).collect()
}

impl Stack {
    /// A value for each attribute of `custom` that the spec reads.
    pub fn placeholders(&self, custom: &Resource) -> Value {
        let readers: Vec<_> = self.resources.values().filter(|it| it.depends_on.contains(&custom.name)).collect();
        let asked = RefCell::default();
        // The errors, and then the violations of a schema.
        let faults = |given: &Map| {
            let trial = Trial { resource: &custom.name, given, asked: &asked };
            let mut faults = (self.outputs(&trial).err().map_or(0, |problems| problems.len()), 0);
            for reader in &readers {
                match self.evaluate(reader, &trial) {
                    Ok(evaluated) => faults.1 += reader.schema.violations(&evaluated.properties).len(),
                    Err(problems) => faults.0 += problems.len(),
                }
            }
            faults
        };
        let mut given = Map::default();
        faults(&given);
        for attribute in asked.take() {
            let (floor, mut tried) = (faults(&given), Vec::new());
            for shape in shapes(&custom.name, &attribute) {
                given.insert(attribute.clone(), shape.clone());
                let found = faults(&given);
                tried.push((found, shape));
                if found <= floor {
                    break;
                }
            }
            given.extend(tried.into_iter().min_by_key(|(found, _)| *found).map(|(_, shape)| (attribute, shape)));
        }
        Value::Map(given)
    }
}
