//! A body of any protocol as one tree, so that no escaping hides a value from the masking.

use serde_json::{Map, json};

use super::exchange::Exchange;
use crate::value::Json;
use crate::xml::Element;

/// The fields in which Cloud Control carries JSON as text.
pub const MODELS: [&str; 4] = ["DesiredState", "PatchDocument", "Properties", "ResourceModel"];

/// `None` unless `bytes` is a JSON object, an XML document or a Query form.
pub fn parse(bytes: &[u8]) -> Option<Json> {
    let text = std::str::from_utf8(bytes).ok()?;
    if text.starts_with("Action=") {
        return Some(form_urlencoded::parse(bytes).map(|(name, value)| (name, value.into_owned())).collect());
    }
    let tree = if text.starts_with('<') { Element::read(text).map(of_xml) } else { serde_json::from_str(text).ok() };
    tree.filter(Json::is_object)
}

/// A name that repeats becomes a list.
fn of_xml(element: Element) -> Json {
    if element.children.is_empty() {
        return element.text.into();
    }
    let mut fields = Map::new();
    for child in element.children {
        match fields.entry(child.name.clone()).or_insert(Json::Null) {
            vacant @ Json::Null => *vacant = of_xml(child),
            Json::Array(items) => items.push(of_xml(child)),
            first => *first = json!([first.take(), of_xml(child)]),
        }
    }
    fields.into()
}

pub fn model(text: &Json) -> Option<Json> {
    serde_json::from_str(text.as_str()?).ok().filter(|model: &Json| model.is_object() || model.is_array())
}

/// The token of the request that an exchange started, if it did.
pub fn started_request(exchange: &Exchange) -> Option<String> {
    let is_write = ["CreateResource", "UpdateResource", "DeleteResource"].contains(&exchange.operation.as_str());
    Some(is_write.then(|| parse(&exchange.reply))??["ProgressEvent"]["RequestToken"].as_str()?.to_owned())
}
