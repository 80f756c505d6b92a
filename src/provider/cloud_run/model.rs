//! Conversion between the schema's model and the SDK's message.
//!
//! The SDK writes enums as numbers and drops zero values. Which number, and which zeros, is found by passing a
//! one-field message through it, so no table here can fall behind the SDK.

use google_cloud_run_v2::model::{Job, Service};
use serde_json::json;

use super::name::{Kind, Name};
use crate::path::{Path, PathStep};
use crate::provider::{ErrorKind, ProviderError};
use crate::schema::{Node, Schema};
use crate::value::{Json, Value};

/// Annotations that stand in for the client token that Cloud Run lacks. Reads hide them.
const TOKEN_PREFIX: &str = "cloudrec.dev/";
/// The objects whose annotations may hold tokens.
const TOKEN_HOLDERS: [&str; 2] = ["", "/template"];

#[derive(Clone, Copy)]
pub enum TokenAnnotation {
    Create,
    Update,
    /// Goes in the template, where it makes Cloud Run deploy again though nothing else has changed.
    Repair,
}

impl TokenAnnotation {
    const ALL: [Self; 3] = [Self::Create, Self::Update, Self::Repair];

    fn place(self) -> (&'static str, String) {
        let (holder, name) = match self {
            Self::Create => ("", "create-token"),
            Self::Update => ("", "update-token"),
            Self::Repair => ("/template", "repair-token"),
        };
        (holder, format!("{TOKEN_PREFIX}{name}"))
    }

    pub fn on(self, message: &Json) -> Option<&str> {
        let (holder, key) = self.place();
        message.pointer(holder)?["annotations"][key].as_str()
    }

    pub fn put(self, message: &mut Json, token: &str) {
        let (holder, key) = self.place();
        let Some(holder) = message.pointer_mut(holder).and_then(Json::as_object_mut) else { return };
        if let Json::Object(annotations) = holder.entry("annotations").or_insert_with(|| json!({})) {
            annotations.insert(key, token.into());
        }
    }

    pub fn carry_over(from: &Json, to: &mut Json) {
        for annotation in Self::ALL {
            annotation.on(from).into_iter().for_each(|token| annotation.put(to, token));
        }
    }
}

/// A message of either kind.
#[derive(Clone)]
pub enum Message {
    Job(Box<Job>),
    Service(Box<Service>),
}

impl Message {
    fn parse(kind: Kind, json: Json) -> serde_json::Result<Self> {
        match kind {
            Kind::Job => serde_json::from_value(json).map(Self::Job),
            Kind::Service => serde_json::from_value(json).map(Self::Service),
        }
    }

    /// Refuses a body of which the SDK would send only a part.
    pub fn of(kind: Kind, body: &Json) -> Result<Self, ProviderError> {
        let refuse =
            |why: String| ProviderError::new(ErrorKind::Refused, format!("Cloud Run's client cannot send this: {why}"));
        let message = Self::parse(kind, body.clone()).map_err(|error| refuse(error.to_string()))?;
        let (given, kept) = (Value::plain(body.clone()), Value::plain(message.json()));
        let mut leaves = given.leaves().into_iter();
        match leaves.find(|(path, leaf)| !is_zero(leaf) && kept.get(path).is_none()) {
            Some((path, _)) => Err(refuse(format!("it would drop {path}"))),
            None => Ok(message),
        }
    }

    pub fn json(&self) -> Json {
        match self {
            Self::Job(job) => serde_json::to_value(job),
            Self::Service(service) => serde_json::to_value(service),
        }
        .unwrap_or_default()
    }
}

fn is_zero(leaf: &Value) -> bool {
    let text = leaf.text().unwrap_or_default();
    leaf.is_empty() || matches!(text.as_str(), "false" | "0" | "0.0") || text.ends_with("_UNSPECIFIED")
}

/// What the SDK writes for a message that holds only `value` at `path`.
fn round_trip(kind: Kind, path: &Path, value: &Json) -> Option<Json> {
    let wrap = |inner: Json, step: &PathStep| match step.index() {
        Some(0) => json!([inner]),
        _ => json!({step.as_str(): inner}),
    };
    let message = Message::parse(kind, path.steps().iter().rev().fold(value.clone(), wrap)).ok()?;
    message.json().pointer(&path.to_string()).cloned()
}

/// The model of a message that Cloud Run sent. Fields that the schema lacks stay, so that an update carries them over.
pub fn from_wire(schema: &Schema, name: &Name, mut message: Json) -> Json {
    for holder in TOKEN_HOLDERS {
        let Some(holder) = message.pointer_mut(holder).and_then(Json::as_object_mut) else { continue };
        if let Some(Json::Object(annotations)) = holder.get_mut("annotations") {
            annotations.retain(|key, _| !key.starts_with(TOKEN_PREFIX));
        }
        holder.retain(|field, value| field != "annotations" || *value != json!({}));
    }
    restore(schema, name.kind, &schema.root(), &Path::root(), &mut message);
    let identity = [("project", &name.project), ("location", &name.location), ("name", &name.short)];
    let mut model: serde_json::Map<_, _> = identity.map(|(k, v)| (k.to_owned(), json!(v))).into_iter().collect();
    model.insert("id".to_owned(), name.to_string().into());
    for (field, value) in message.as_object_mut().map(std::mem::take).unwrap_or_default() {
        model.entry(field).or_insert(value);
    }
    model.into()
}

/// Names the enums, and puts back each `false` and 0 that cannot be told from an absent field.
fn restore(schema: &Schema, kind: Kind, node: &Node<'_>, at: &Path, value: &mut Json) {
    match value {
        Json::Number(_) => {
            let mut choices = node.choices().into_iter();
            if let Some(name) = choices.find(|choice| round_trip(kind, at, choice).as_ref() == Some(&*value)) {
                *value = name.clone();
            }
        }
        Json::Array(items) => {
            items.iter_mut().for_each(|item| restore(schema, kind, &node.items(), &at.child(0), item))
        }
        Json::Object(fields) => {
            for name in node.property_names() {
                let (node, at) = (node.property(name), at.child(name));
                if let Some(field) = fields.get_mut(name) {
                    restore(schema, kind, &node, &at, field);
                    continue;
                }
                let zero = match node.types()[..] {
                    ["boolean"] => json!(false),
                    ["integer" | "number"] => json!(0),
                    _ => continue,
                };
                if !schema.read_only.covers(&at) && round_trip(kind, &at, &zero).is_none() {
                    fields.insert(name.to_owned(), zero);
                }
            }
        }
        _ => {}
    }
}

/// The fields of a model that a request can set.
pub fn settings(schema: &Schema, model: &Json) -> Json {
    let mut body = Value::plain(model.clone());
    let unsettable = schema.read_only.iter().chain(schema.create_only.iter());
    let paths: Vec<Path> = unsettable.flat_map(|pattern| body.select(pattern)).map(|(path, _)| path).collect();
    for path in &paths {
        body.remove(path);
    }
    Some(body.masked()).filter(Json::is_object).unwrap_or_else(|| json!({}))
}

/// Cloud Run's message, where a model's terminal condition is a failure.
pub fn failure(model: &Json) -> Option<String> {
    let condition = &model["terminalCondition"];
    let said = ["message", "reason"].into_iter().find_map(|field| condition[field].as_str());
    (condition["state"] == "CONDITION_FAILED").then(|| said.unwrap_or("Cloud Run gave no reason").to_owned())
}

pub fn is_reconciling(model: &Json) -> bool {
    let state = model["terminalCondition"]["state"].as_str();
    model["reconciling"] == true || matches!(state, Some("CONDITION_PENDING" | "CONDITION_RECONCILING"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    fn read(kind: Kind, yaml: &str) -> Json {
        let name = Name { kind, project: "p".into(), location: "l".into(), short: "n".into() };
        let message = Message::of(kind, &Value::yaml(yaml).masked()).unwrap();
        from_wire(&bundled(&format!("GCP::Run::{kind:?}")), &name, message.json())
    }

    #[test]
    fn enums_that_arrive_as_numbers_are_named() {
        let model = read(Kind::Service, "{launchStage: 4, traffic: [{type: 1}, {type: 2}], ingress: 99}");
        assert_eq!(model["launchStage"], "GA");
        assert_eq!(model["traffic"][1]["type"], "TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION");
        assert_eq!(model["ingress"], 99, "a value that nothing can name must survive the next update");
    }

    #[test]
    fn zeros_come_back_only_where_absence_means_zero() {
        let model = read(Kind::Job, "template: {parallelism: 0, template: {containers: [{resources: {}}]}}");
        assert_eq!(model["template"]["parallelism"], 0);
        assert_eq!(model["template"]["template"]["containers"][0]["resources"]["cpuIdle"], false);
        assert_eq!(model["template"]["template"].get("maxRetries"), None);
        assert_eq!(model.get("reconciling"), None);
    }

    #[test]
    fn a_field_newer_than_the_sdk_passes_through() {
        assert_eq!(read(Kind::Job, "template: {delayExecution: true}")["template"]["delayExecution"], true);
    }

    #[test]
    fn fields_that_exclude_each_other_are_refused() {
        let body = Value::yaml("template: {containers: [{env: [{name: A, value: b, valueSource: {}}]}]}").masked();
        assert!(Message::of(Kind::Service, &body).is_err());
    }

    #[test]
    fn token_annotations_are_hidden() {
        let model = read(
            Kind::Job,
            "{annotations: {cloudrec.dev/create-token: t, team: web},
              template: {annotations: {cloudrec.dev/repair-token: t}}}",
        );
        assert_eq!(model["annotations"], json!({"team": "web"}));
        assert_eq!(model["template"].get("annotations"), None);
    }
}
