//! A body of any protocol as one tree, so that no escaping hides a value from the masking.

use serde_json::{Map, json};

use super::exchange::Exchange;
use crate::path::Path;
use crate::schema::Registry;
use crate::value::{Json, Value};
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

/// The texts that a Cloud Control request sends to writeOnly paths.
pub fn write_only(exchange: &Exchange, registry: &Registry) -> Vec<String> {
    let request = parse(&exchange.request).unwrap_or_default();
    let Some(schema) = request["TypeName"].as_str().and_then(|name| registry.get(name)) else { return Vec::new() };
    let mut sent = Vec::from_iter(model(&request["DesiredState"]).map(|state| (Path::root(), state)));
    for step in model(&request["PatchDocument"]).iter().filter_map(Json::as_array).flatten() {
        let path = step["path"].as_str().and_then(|path| path.parse::<Path>().ok());
        sent.extend(path.map(|path| (path, step["value"].clone())));
    }
    let mut texts = Vec::new();
    for (at, value) in sent {
        Value::plain(value).visit_scalars(&at, &mut |path, leaf| {
            if schema.write_only.covers(path) {
                texts.extend(leaf.as_str().map(String::from));
            }
        });
    }
    texts
}
