//! A Cloud Run job or service: its checks, its defaults and its form on the wire.
//!
//! The stored model has the schema's form, with `project`, `location`, a short `name`, and the full name as `id`. Its
//! `service_data` is the time at which it stops reconciling.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value as Json, json};

use super::names::JOB;
use super::{access, probe};
use crate::path::Path;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::{digest, uuid};
use crate::sandbox::model::{self, fields, items};
use crate::sandbox::shape;
use crate::schema::{Node, Schema};

const NAME_FIELDS: [&str; 4] = ["project", "location", "name", "id"];
const RESERVED: [&str; 4] =
    ["run.googleapis.com", "cloud.googleapis.com", "serving.knative.dev", "autoscaling.knative.dev"];
/// The one settable enum whose numbers do not follow the order in which its schema lists the names.
const LAUNCH_STAGES: [&str; 8] =
    ["LAUNCH_STAGE_UNSPECIFIED", "EARLY_ACCESS", "ALPHA", "BETA", "GA", "DEPRECATED", "UNIMPLEMENTED", "PRELAUNCH"];
const DEFAULT_ACCOUNT: &str = "123456789012-compute@developer.gserviceaccount.com";

/// The path of the template that holds the containers, the volumes and the service account.
fn pod(type_name: &str) -> Path {
    Path::of(if type_name == JOB { &["template", "template"][..] } else { &["template"] })
}

fn below<'a>(model: &'a Json, base: &Path, steps: &str) -> Vec<(Path, &'a Json)> {
    model::find(model, &steps.split('/').fold(base.clone(), |path, step| path.child(step)).into())
}

/// A request's body in the schema's form, without the output that a client may echo.
pub fn decode(schema: &Schema, name: &str, body: &Json) -> Result<Json, ApiError> {
    let mut model = body.clone();
    if !model.is_object() {
        return Err(ApiError::invalid_argument("The request's body must be a JSON object."));
    }
    schema.read_only.iter().for_each(|pattern| model::remove_all(&mut model, pattern));
    name_enums(&schema.root(), "", &mut model)?;
    let steps: Vec<&str> = name.split('/').collect();
    let [_, project, _, location, _, short] = steps[..] else {
        return Err(ApiError::invalid_argument(format!("Invalid name {name}")));
    };
    for (key, value) in NAME_FIELDS.into_iter().zip([project, location, short, name]) {
        model[key] = json!(value);
    }
    Ok(model)
}

fn name_enums(node: &Node<'_>, key: &str, value: &mut Json) -> Result<(), ApiError> {
    match value {
        Json::Array(items) => items.iter_mut().try_for_each(|item| name_enums(&node.items(), key, item)),
        Json::Object(fields) => {
            fields.iter_mut().try_for_each(|(key, field)| name_enums(&node.property(key), key, field))
        }
        _ if node.choices().is_empty() => Ok(()),
        given => {
            let listed: Vec<&str> = node.choices().into_iter().filter_map(Json::as_str).collect();
            let names = if key == "launchStage" { &LAUNCH_STAGES[..] } else { &listed };
            let found = names.iter().enumerate().find(|(number, name)| *given == *number || *given == **name);
            *given = json!(
                found
                    .ok_or_else(|| ApiError::invalid_argument(format!(
                        "Invalid value at '{key}' (TYPE_ENUM), {given}"
                    )))?
                    .1
            );
            Ok(())
        }
    }
}

/// Validates a model's syntax. Access to secrets is checked later, once the resource exists.
pub fn check(schema: &Schema, model: &Json) -> Result<(), ApiError> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^[a-z]([-a-z0-9]*[a-z0-9])?$").expect("a valid pattern"));
    shape::validate(schema, model).map_err(ApiError::invalid_argument)?;
    let (name, longest) = (model::text(&model["name"]), if schema.type_name == JOB { 63 } else { 49 });
    if !NAME.is_match(&name) || name.len() > longest {
        return Err(ApiError::invalid_argument(format!(
            "The name must be at most {longest} lowercase letters, digits and hyphens."
        )));
    }
    let containers = below(model, &pod(&schema.type_name), "containers/*");
    if containers.is_empty() || containers.iter().any(|(_, container)| container.get("image").is_none()) {
        return Err(ApiError::invalid_argument("There must be at least one container, and each must have an image."));
    }
    let is_label = |text: &str| {
        text.chars().count() <= 63 && text.chars().all(|c| c.is_lowercase() || c.is_numeric() || "_-".contains(c))
    };
    for holder in [model, &model["template"]] {
        let mut keys = fields(&holder["labels"]).chain(fields(&holder["annotations"])).map(|(key, _)| key);
        if let Some(key) = keys.find(|key| RESERVED.iter().any(|prefix| key.starts_with(prefix))) {
            return Err(ApiError::invalid_argument(format!(
                "System labels and annotations are not supported in Cloud Run API v2: {key}"
            )));
        }
        let is_bad = |(key, value): (&String, &Json)| !is_label(key) || !is_label(&model::text(value));
        if fields(&holder["labels"]).count() > 64 || fields(&holder["labels"]).any(is_bad) {
            return Err(ApiError::invalid_argument(
                "Labels must be at most 64, of at most 63 lowercase letters, digits, '_' and '-'.",
            ));
        }
    }
    Ok(())
}

/// Merges `defaults` into `value` recursively, keeping the values that are present.
fn merge_defaults(value: &mut Json, defaults: &Json) {
    let Some(present) = value.as_object_mut() else { return };
    for (key, default) in fields(defaults) {
        merge_defaults(present.entry(key).or_insert_with(|| default.clone()), default);
    }
}

fn fill_defaults(type_name: &str, model: &mut Json) {
    let defaults = if type_name == JOB {
        let task = json!({
            "maxRetries": 3,
            "timeout": "600s",
            "serviceAccount": DEFAULT_ACCOUNT,
            "executionEnvironment": "EXECUTION_ENVIRONMENT_GEN2",
        });
        json!({"launchStage": "GA", "template": {"taskCount": 1, "template": task}})
    } else {
        json!({
            "launchStage": "GA",
            "ingress": "INGRESS_TRAFFIC_ALL",
            "traffic": [{"type": "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST", "percent": 100}],
            "template": {"timeout": "300s", "serviceAccount": DEFAULT_ACCOUNT, "maxInstanceRequestConcurrency": 80},
        })
    };
    merge_defaults(model, &defaults);
    let containers = model.pointer_mut(&pod(type_name).child("containers").to_string()).and_then(Json::as_array_mut);
    for (index, container) in containers.into_iter().flatten().enumerate() {
        merge_defaults(container, &json!({"resources": {"limits": {"cpu": "1000m", "memory": "512Mi"}}}));
        if type_name != JOB && index == 0 {
            merge_defaults(container, &json!({"ports": [{"name": "http1", "containerPort": 8080}]}));
        }
        if type_name != JOB {
            probe::fill(container);
        }
        if let Some(cpu) = container.pointer_mut("/resources/limits/cpu")
            && let Ok(cores) = model::text(cpu).parse::<u8>()
        {
            *cpu = json!(format!("{cores}000m"));
        }
    }
}

/// The next generation of a resource, with its defaults and the output of a successful deployment.
pub fn revise(cloud: &Cloud, type_name: &str, old: Option<&Resource>, mut model: Json) -> Resource {
    fill_defaults(type_name, &mut model);
    let past = old.and_then(|old| old.text("generation").parse::<u32>().ok()).unwrap_or(0);
    let generation = past.saturating_add(1).to_string();
    let lasting = |key: &str, first: String| old.map_or(first, |old| old.text(key).to_owned());
    let mut output = json!({
        "uid": lasting("uid", uuid()),
        "createTime": lasting("createTime", cloud.timestamp()),
        "updateTime": cloud.timestamp(),
        "generation": generation,
        "observedGeneration": generation,
        "creator": "sandbox@example.com",
        "lastModifier": "sandbox@example.com",
        "terminalCondition": {"type": "Ready", "state": "CONDITION_SUCCEEDED"},
    });
    let [_, location, name, identifier] = NAME_FIELDS.map(|key| model::text(&model[key]));
    if type_name != JOB {
        let revision = format!("{identifier}/revisions/{name}-{generation:0>5}");
        let uri = format!("https://{name}-{}.{location}.run.app", cloud.account());
        let serving =
            json!({"latestCreatedRevision": revision, "latestReadyRevision": revision, "uri": uri, "urls": [uri]});
        merge_defaults(&mut output, &serving);
    }
    fields(&output).for_each(|(key, value)| model[key] = value.clone());
    Resource { type_name: type_name.to_owned(), identifier, model, service_data: json!(cloud.due()) }
}

/// Builds a resource for the `put` command, from a model in the schema's form.
pub fn from_model(
    cloud: &Cloud,
    schema: &Schema,
    identifier: Option<String>,
    model: &Json,
) -> Result<Resource, ApiError> {
    let [project, location, name, _] = NAME_FIELDS.map(|key| model[key].as_str());
    let collection = if schema.type_name == JOB { "jobs" } else { "services" };
    let placed = || Some(format!("projects/{}/locations/{}/{collection}/{}", project?, location?, name?));
    let name = identifier
        .or_else(placed)
        .ok_or_else(|| ApiError::invalid_argument("give an identifier, or project, location and name"))?;
    let resource = revise(cloud, &schema.type_name, None, decode(schema, &name, model)?);
    Ok(Resource { service_data: Json::Null, ..resource })
}

/// Why the resource cannot start, if it names a secret that it cannot read.
pub fn secret_denial(cloud: &Cloud, resource: &Resource) -> Option<String> {
    let (model, pod) = (&resource.model, pod(&resource.type_name));
    let places = ["containers/*/env/*/valueSource/secretKeyRef/secret", "volumes/*/secret/secret"];
    let mut named = places.iter().flat_map(|steps| below(model, &pod, steps)).map(|(_, secret)| model::text(secret));
    let secret = named.find(|secret| !access::is_readable(cloud, secret))?;
    let secret =
        if secret.contains('/') { secret } else { format!("projects/{}/secrets/{secret}", resource.text("project")) };
    let account = model::get(model, &pod.child("serviceAccount")).map(model::text).unwrap_or_default();
    Some(format!(
        "Permission denied on secret: {secret}/versions/latest for Revision service account {account}. The service \
         account used must be granted the 'Secret Manager Secret Accessor' role ({}) at the secret, project or higher \
         level.",
        access::ACCESSOR
    ))
}

pub fn mark_failed(resource: &mut Resource, reason: &str, message: &str) {
    resource.model["terminalCondition"] =
        json!({"type": "Ready", "state": "CONDITION_FAILED", "reason": reason, "message": message});
}

/// A digest of the model, so that a change by a control command changes the etag too.
pub fn etag(resource: &Resource) -> String {
    format!("\"{:.24}\"", digest(resource.model.to_string()))
}

pub fn encode(cloud: &Cloud, resource: &Resource) -> Json {
    let is_empty = |value: &Json| value.is_array() && items(value).is_empty();
    let shown = fields(&resource.model).filter(|(key, value)| !NAME_FIELDS.contains(&key.as_str()) && !is_empty(value));
    let mut wire = Json::Object(shown.map(|(key, value)| (key.clone(), value.clone())).collect());
    wire["name"] = json!(resource.identifier);
    wire["etag"] = json!(etag(resource));
    if resource.service_data.as_u64().is_some_and(|due| cloud.now < due) {
        wire["reconciling"] = json!(true);
        wire["terminalCondition"] = json!({"type": "Ready", "state": "CONDITION_RECONCILING"});
    }
    wire
}
