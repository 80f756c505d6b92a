//! Cloud Run's calls, and the long-running operations that its writes return.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{SERVICE, executions, invalid, is_set, last_step, probe, workload};
use crate::path::Path;
use crate::sandbox::cloud::{Cloud, uuid};
use crate::sandbox::model;
use crate::sandbox::resource::Resource;
use crate::sandbox::store::Table;
use crate::sandbox::wire::{Call, Refusal, page_token};
use crate::schema::Schema;

/// The code with which a failed deployment ends.
const INTERNAL: u8 = 13;

/// By name.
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

fn not_found(name: &str) -> Refusal {
    Refusal::new(404, "NOT_FOUND", format!("Resource '{}' does not exist.", last_step(name)))
}

/// Waiting is best effort, so a wait returns at once, as a read does.
pub fn operation(cloud: &Cloud, name: &str) -> Result<Json, Refusal> {
    let operation = cloud.store.get(&OPERATIONS, &[name]).ok_or_else(|| not_found(name))?;
    Ok(operation.encode(cloud, operation.due <= cloud.now))
}

pub fn serve(cloud: &mut Cloud, call: &Call, type_name: &str, name: &str) -> Result<Json, Refusal> {
    if call.operation.starts_with("List") {
        return list(cloud, call, type_name, name);
    }
    let schema = cloud.registry.get(type_name).ok_or_else(|| not_found(type_name))?;
    let old = cloud.resource(type_name, name);
    let body = &call.input["resource"];
    let etag = call.text("etag").or(body["etag"].as_str()).filter(|etag| !etag.is_empty());
    let new = match (call.head.method.as_str(), &old) {
        ("GET", Some(_)) if cloud.session.faults.hides(call) => return Err(not_found(name)),
        ("GET", Some(old)) => return Ok(workload::encode(cloud, old)),
        ("POST", _) if body["name"].as_str().is_some_and(|name| !name.is_empty()) => {
            return Err(invalid("The name must be empty in a request to create."));
        }
        ("POST", Some(_)) => {
            return Err(Refusal::new(409, "ALREADY_EXISTS", format!("Resource '{}' already exists.", last_step(name))));
        }
        (_, Some(old)) if etag.is_some_and(|etag| etag != workload::etag(old)) => {
            let message = format!("Conflict for resource '{}': the version given is not current.", last_step(name));
            return Err(Refusal::new(409, "ABORTED", message));
        }
        ("DELETE", Some(old)) => old.clone(),
        ("POST", None) | ("PATCH", Some(_)) => revised(cloud, call, &schema, name, old.as_ref())?,
        ("PATCH", None) if is_set(call, "allowMissing") => revised(cloud, call, &schema, name, None)?,
        _ => return Err(not_found(name)),
    };

    let parent = format!("projects/{}/locations/{}", new.text("project"), new.text("location"));
    let name = format!("{parent}/operations/{}", uuid());
    let mut operation = Operation { name, resource: new, error: None, due: cloud.due() };
    if !call.is_write() {
        return Ok(operation.encode(cloud, true));
    }
    let token = executions::new_token(cloud, old.as_ref(), &operation.resource)?;
    operation.error = carry_out(cloud, call, &mut operation.resource, token);
    cloud.store.put(&OPERATIONS, &[&operation.name], &operation);
    Ok(operation.encode(cloud, false))
}

/// Returns the message with which the operation fails, if it does. `token` starts an execution if all goes well.
fn carry_out(cloud: &mut Cloud, call: &Call, resource: &mut Resource, token: Option<String>) -> Option<String> {
    let is_delete = call.head.method == "DELETE";
    let fault = cloud.session.faults.in_the_handler(call);
    let injected = fault.as_ref().and_then(|fault| fault.outcome().err()).map(|failure| failure.message);
    let failure = match fault {
        Some(fault) if fault.remnant && !is_delete => Some(("UNKNOWN", fault.failure().message)),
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

/// The body replaces the whole resource, unless it is a service's and comes with a mask.
fn revised(
    cloud: &Cloud,
    call: &Call,
    schema: &Schema,
    name: &str,
    old: Option<&Resource>,
) -> Result<Resource, Refusal> {
    let mut model = workload::decode(schema, name, &call.input["resource"])?;
    let mask = call.text("updateMask").filter(|mask| schema.type_name == SERVICE && !["", "*"].contains(mask));
    if let (Some(mask), Some(old)) = (mask, old) {
        let given = std::mem::replace(&mut model, old.model.clone());
        for field in mask.split(',') {
            let path =
                masked_path(schema, field).ok_or_else(|| invalid(format!("Invalid update mask path {field}")))?;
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

fn list(cloud: &Cloud, call: &Call, type_name: &str, collection: &str) -> Result<Json, Refusal> {
    let prefix = format!("{collection}/");
    let from = call.cursor("pageToken").map_err(|refusal| invalid(refusal.message))?.max(prefix.clone());
    let members = cloud.resources(type_name, &from).take_while(|resource| resource.identifier.starts_with(&prefix));
    let (page, next) = cloud.page(members, call.number("pageSize"));
    let resources: Json = page.iter().map(|resource| workload::encode(cloud, resource)).collect();
    let next = next.map(|next| page_token(next.identifier)).unwrap_or_default();
    Ok(json!({last_step(collection): resources, "nextPageToken": next}))
}
