//! Cloud Run's calls, and the long-running operations that its writes return.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::names::{SERVICE, short_name};
use super::{executions, probe, workload};
use crate::path::Path;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::uuid;
use crate::sandbox::model;
use crate::sandbox::wire::{Call, page_token};
use crate::schema::Schema;

/// The code with which a failed deployment ends.
const INTERNAL: u8 = 13;

/// Keyed by operation name.
const OPERATIONS: Table<Operation> = Table::named("operations");

#[derive(Serialize, Deserialize)]
struct Operation {
    name: String,
    resource: Resource,
    error: Option<String>,
    due: u64,
}

impl Operation {
    fn encode(&self, cloud: &Cloud, is_done: bool) -> Json {
        let mut resource = workload::encode(cloud, &self.resource);
        let kind = self.resource.type_name.trim_start_matches("GCP::Run::");
        resource["@type"] = json!(format!("type.googleapis.com/google.cloud.run.v2.{kind}"));
        match &self.error {
            _ if !is_done => json!({"name": self.name, "metadata": resource}),
            None => json!({"name": self.name, "metadata": resource, "done": true, "response": resource}),
            Some(message) => {
                let error = json!({"code": INTERNAL, "message": message});
                json!({"name": self.name, "metadata": resource, "done": true, "error": error})
            }
        }
    }
}

fn not_found(name: &str) -> ApiError {
    ApiError::new(404, "NOT_FOUND", format!("Resource '{}' does not exist.", short_name(name)))
}

/// Serves GetOperation and WaitOperation. The API allows a wait to return early, so both return at once.
pub fn operation(cloud: &Cloud, name: &str) -> Result<Json, ApiError> {
    let operation = cloud.store.get(&OPERATIONS, &[name]).ok_or_else(|| not_found(name))?;
    Ok(operation.encode(cloud, operation.due <= cloud.now))
}

pub fn serve(cloud: &mut Cloud, call: &Call, type_name: &str, name: &str) -> Result<Json, ApiError> {
    if call.operation.starts_with("List") {
        return list(cloud, call, type_name, name);
    }
    let schema = cloud.registry.get(type_name).ok_or_else(|| not_found(type_name))?;
    let old = cloud.resource(type_name, name);
    let body = &call.input["resource"];
    let etag = call.text("etag").or(body["etag"].as_str()).filter(|etag| !etag.is_empty());
    let new = match (call.head.method.as_str(), &old) {
        ("GET", Some(_)) if cloud.process.faults.take_not_found(call) => return Err(not_found(name)),
        ("GET", Some(old)) => return Ok(workload::encode(cloud, old)),
        ("POST", _) if body["name"].as_str().is_some_and(|name| !name.is_empty()) => {
            return Err(ApiError::invalid_argument("The name must be empty in a request to create."));
        }
        ("POST", Some(_)) => {
            return Err(ApiError::new(
                409,
                "ALREADY_EXISTS",
                format!("Resource '{}' already exists.", short_name(name)),
            ));
        }
        (_, Some(old)) if etag.is_some_and(|etag| etag != workload::etag(old)) => {
            let message = format!("Conflict for resource '{}': the version given is not current.", short_name(name));
            return Err(ApiError::new(409, "ABORTED", message));
        }
        ("DELETE", Some(old)) => old.clone(),
        ("POST", None) | ("PATCH", Some(_)) => requested_resource(cloud, call, &schema, name, old.as_ref())?,
        ("PATCH", None) if call.flag("allowMissing") => requested_resource(cloud, call, &schema, name, None)?,
        _ => return Err(not_found(name)),
    };

    let parent = format!("projects/{}/locations/{}", new.text("project"), new.text("location"));
    let name = format!("{parent}/operations/{}", uuid());
    let mut operation = Operation { name, resource: new, error: None, due: cloud.due() };
    if !call.is_write() {
        return Ok(operation.encode(cloud, true));
    }
    let token = executions::new_token(cloud, old.as_ref(), &operation.resource)?;
    operation.error = apply_write(cloud, call, &mut operation.resource, token);
    cloud.store.put(&OPERATIONS, &[&operation.name], &operation);
    Ok(operation.encode(cloud, false))
}

/// Applies a write, and returns the operation's error message if it fails. On success, `token` starts an execution.
fn apply_write(cloud: &mut Cloud, call: &Call, resource: &mut Resource, token: Option<String>) -> Option<String> {
    let is_delete = call.head.method == "DELETE";
    let fault = cloud.process.faults.take_handler_fault(call);
    let injected = fault.as_ref().and_then(|fault| fault.handler_result().err()).map(|failure| failure.message);
    let failure = match fault {
        Some(fault) if fault.leaves_resource && !is_delete => Some(("UNKNOWN", fault.handler_error().message)),
        Some(fault) if !fault.took_effect => return injected,
        _ if is_delete => {
            cloud.discard(resource);
            executions::forget(cloud, resource);
            return injected;
        }
        _ => (workload::secret_denial(cloud, resource).map(|message| ("SECRETS_ACCESS_CHECK_FAILED", message)))
            .or_else(|| probe::failure(&resource.model).map(|message| ("UNKNOWN", message))),
    };
    if let Some((reason, message)) = &failure {
        workload::mark_failed(resource, reason, message);
    } else if token.is_some() {
        executions::start(cloud, resource, token);
    }
    cloud.save(resource);
    failure.map(|(_, message)| message).or(injected)
}

/// The resource that a create or an update asks for. The body replaces it whole, except for a service with an update
/// mask.
fn requested_resource(
    cloud: &Cloud,
    call: &Call,
    schema: &Schema,
    name: &str,
    old: Option<&Resource>,
) -> Result<Resource, ApiError> {
    let mut model = workload::decode(schema, name, &call.input["resource"])?;
    let mask = call.text("updateMask").filter(|mask| schema.type_name == SERVICE && !["", "*"].contains(mask));
    if let (Some(mask), Some(old)) = (mask, old) {
        let given = std::mem::replace(&mut model, old.model.clone());
        for field in mask.split(',') {
            let path = masked_path(schema, field)
                .ok_or_else(|| ApiError::invalid_argument(format!("Invalid update mask path {field}")))?;
            match model::get(&given, &path) {
                Some(value) => drop(model::set(&mut model, &path, value.clone())),
                None => drop(model::remove(&mut model, &path)),
            }
        }
    }
    workload::check(schema, &model)?;
    Ok(workload::revise(cloud, &schema.type_name, old, model))
}

/// A mask may spell a field in snake case or in camel case.
fn masked_path(schema: &Schema, field: &str) -> Option<Path> {
    field.split('.').try_fold(Path::root(), |path, step| {
        let (names, step) = (schema.root().at(&path).property_names(), step.replace('_', ""));
        names.iter().find(|name| name.eq_ignore_ascii_case(&step)).map(|name| path.child(name))
    })
}

fn list(cloud: &Cloud, call: &Call, type_name: &str, collection: &str) -> Result<Json, ApiError> {
    let prefix = format!("{collection}/");
    let from = call.cursor("pageToken").map_err(|error| ApiError::invalid_argument(error.message))?.max(prefix.clone());
    let members = cloud.resources(type_name, &from).take_while(|resource| resource.identifier.starts_with(&prefix));
    let (page, next) = cloud.page(members, call.number("pageSize"));
    let resources: Json = page.iter().map(|resource| workload::encode(cloud, resource)).collect();
    let next = next.map(|next| page_token(next.identifier)).unwrap_or_default();
    Ok(json!({short_name(collection): resources, "nextPageToken": next}))
}
