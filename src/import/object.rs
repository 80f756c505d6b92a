//! A resource as another tool records it, and the look-up of its attributes.

use crate::adopt::is_generated_id;
use crate::schema::quirks;
use crate::value::{Json, Secret};

/// Only letters and digits, in lower case. It makes `vpc_id`, `vpcId` and `VpcId` one name.
pub(super) fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// The value of a key, however its tool spells it.
pub(super) fn field<'j>(object: &'j Json, key: &str) -> Option<&'j Json> {
    let spelt_otherwise = || {
        let wanted = folded(key);
        object.as_object()?.iter().find(|(name, _)| folded(name) == wanted).map(|(_, value)| value)
    };
    object.get(key).or_else(spelt_otherwise).filter(|value| !value.is_null())
}

/// The value at `a.0.b`.
pub(super) fn attribute<'j>(attributes: &'j Json, name: &str) -> Option<&'j Json> {
    name.split('.').try_fold(attributes, |value, step| match value {
        Json::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => field(value, step),
    })
}

/// A scalar as text. Tools write an attribute that is not set as null or as "".
pub(super) fn text(value: &Json) -> Option<String> {
    match value {
        Json::String(text) if !text.is_empty() => Some(text.clone()),
        Json::Bool(_) | Json::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

pub(super) fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Each text in `value` that could be a credential. A switch, an ARN or an id is none, however it is marked.
pub(super) fn secrets_in(value: &Json) -> Vec<Secret> {
    match value {
        Json::String(text) if text.is_empty() || is_generated_id(text) => Vec::new(),
        Json::String(text) if quirks::general().public_values.is_match(text) => Vec::new(),
        Json::String(text) => vec![Secret::new(text.as_str(), "(imported)")],
        Json::Array(items) => items.iter().flat_map(secrets_in).collect(),
        Json::Object(fields) => fields.values().flat_map(secrets_in).collect(),
        _ => Vec::new(),
    }
}

/// The keys in a document under which users put texts of their own, folded.
const FREE_KEYS: [&str; 9] =
    ["value", "values", "variables", "command", "entrypoint", "options", "headers", "parameters", "condition"];

/// What may be the secret in JSON text that is marked as a whole, as `container_definitions` is for one variable. A
/// read gives such a document in pieces, none of which holds the whole text.
pub(super) fn secrets_within(secret: &Secret) -> Vec<Secret> {
    let document: Json = secret.expose().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let (mut found, mut open) = (Vec::new(), vec![&document]);
    while let Some(value) = open.pop() {
        open.extend(items(value));
        for (key, child) in value.as_object().into_iter().flatten() {
            if FREE_KEYS.contains(&folded(key).as_str()) { found.extend(secrets_in(child)) } else { open.push(child) }
        }
    }
    found
}

/// Whether an attribute holds a credential by its name, as `master_password` does.
pub(super) fn is_credential(attribute: &str) -> bool {
    let (general, name) = (quirks::general(), folded(attribute));
    general.secret_names.is_match(&name) && !general.public_names.is_match(&name)
}

pub(super) struct Arn<'a> {
    pub service: &'a str,
    pub region: &'a str,
    pub account: &'a str,
    resource: &'a str,
}

impl<'a> Arn<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.strip_prefix("arn:")?.splitn(5, ':').skip(1);
        Some(Self { service: parts.next()?, region: parts.next()?, account: parts.next()?, resource: parts.next()? })
    }

    /// What follows the kind: `/app/web` of `log-group:/app/web`, and `ops/deploy` of `role/ops/deploy`.
    pub fn resource_name(&self) -> &'a str {
        self.resource.split_once(['/', ':']).map_or(self.resource, |(_, name)| name)
    }

    /// `deploy` of `role/ops/deploy`.
    pub fn last_part(&self) -> &'a str {
        self.resource.rsplit(['/', ':']).next().unwrap_or(self.resource)
    }
}

/// How an object's type is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// The tool has types of its own, for which there are rules.
    Own,
    /// The tool uses Cloud Control too, so its ids are identifiers and its attributes are properties.
    CloudControl,
}

pub(super) struct Object {
    pub origin: String,
    /// The words of its name, without its type.
    pub label: String,
    /// What tells it from others of the same label, such as its `count` index.
    pub number: Option<u64>,
    pub family: Family,
    /// Its service and its type, folded: `sqsqueue`.
    pub kind: String,
    /// They may hold secrets in the clear, so no message quotes them.
    pub attributes: Json,
    pub secrets: Vec<Secret>,
    /// Attributes whose values are kept elsewhere, each with the `{{resolve:…}}` that reads it.
    pub references: Vec<(Vec<String>, String)>,
    /// The tool's settings that it was made with. Objects that share them are in one account.
    pub provider: String,
    pub account: Option<String>,
    pub region: Option<String>,
}

impl Object {
    pub fn new(origin: String, label: String, family: Family, kind: &str, attributes: Json) -> Self {
        let own = |name| field(&attributes, name).and_then(Json::as_str).filter(|text| !text.is_empty());
        let arn = own("arn").and_then(Arn::parse);
        let account = arn.as_ref().map(|arn| arn.account).filter(|account| !account.is_empty());
        let region = arn.as_ref().map(|arn| arn.region).filter(|region| !region.is_empty());
        // To Cloud Control `region` is a property like any other, and may be that of a peer or a replica.
        let region = if family == Family::Own { region.or_else(|| own("region")) } else { region };
        Self {
            origin,
            label,
            number: None,
            family,
            kind: folded(kind),
            secrets: Vec::new(),
            references: Vec::new(),
            provider: String::new(),
            account: account.map(String::from),
            region: region.map(String::from),
            attributes,
        }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        text(attribute(&self.attributes, name)?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_attribute_is_found_in_any_tools_spelling() {
        let attributes = json!({"vpcId": "a", "routes": [{"cidr_block": "b"}], "gateway_id": "", "port": 80});
        let found = ["vpc_id", "routes.0.cidrBlock", "gateway_id", "port", "routes.1"];
        let found = found.map(|name| attribute(&attributes, name).and_then(text).unwrap_or("-".into()));
        assert_eq!(found, ["a", "b", "-", "80", "-"]);
    }

    #[test]
    fn what_names_a_resource_is_no_secret_however_it_is_marked() {
        let marked = json!({"a": ["canary", "", "true", 5], "b": "ami-0123456789abcdef0", "c": "arn:aws:s3:::b"});
        assert_eq!(secrets_in(&marked), [Secret::new("canary", "")]);
    }
}
