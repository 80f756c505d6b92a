//! The commands of `POST /_sandbox`, with which a test or a user sets up and inspects the account.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::account::attributes;
use super::account::call_log::CallLog;
use super::account::caller::Caller;
use super::account::cloud::{Cloud, ProcessState};
use super::account::faults::InjectedFault;
use super::account::provider_script::ProviderScript;
use super::account::rejected_defaults::{REJECTED_DEFAULTS, RejectedDefault};
use super::account::resource::Resource;
use super::account::throttle::Throttle;
use super::cloudcontrol::{handlers, requests};
use super::error::ApiError;
use super::services::google::names::{JOB, SERVICE};
use super::services::google::{access, executions, workload};
use super::services::rds::{database, proxy};
use super::services::{cloudformation, cloudtrail, ecr, s3, secrets, ssm, stacks};
use super::{model, transaction};
use crate::path::Path;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Command {
    Reset,
    Settings(Map<String, Json>),
    Calls {
        #[serde(default)]
        clear: bool,
    },
    Resources {
        r#type: Option<String>,
    },
    Put {
        r#type: String,
        identifier: Option<String>,
        model: Map<String, Json>,
    },
    Edit {
        r#type: String,
        identifier: String,
        path: Path,
        value: Option<Json>,
        #[serde(default)]
        remove: bool,
        by: Option<String>,
    },
    Remove {
        r#type: String,
        identifier: String,
        by: Option<String>,
    },
    Secret {
        name: String,
        value: String,
    },
    Parameter {
        name: String,
        value: String,
        r#type: Option<String>,
    },
    Passwords,
    Snapshots,
    Maintenance,
    DenySecret {
        name: String,
        #[serde(default)]
        missing: bool,
    },
    GrantSecret {
        name: String,
        member: Option<String>,
    },
    Export {
        name: String,
        value: String,
    },
    Stack(Box<stacks::Stack>),
    Bucket {
        name: String,
    },
    Object {
        bucket: String,
        key: String,
        text: String,
    },
    Image {
        repository: String,
        tag: String,
    },
    RunJob {
        identifier: String,
    },
    Executions,
    Provider(ProviderScript),
    FillAndRefuse(RejectedDefault),
    Fault(InjectedFault),
    ClearFaults,
    ExpireTokens {
        #[serde(default)]
        requests: bool,
    },
}

pub fn run(cloud: &mut Cloud, mut command: Json) -> Result<Json, String> {
    let place = command.as_object_mut().and_then(|fields| fields.remove("in")).unwrap_or_else(|| json!({}));
    let caller = Caller::deserialize(place).map_err(|error| format!("in: {error}"))?;
    let command = Command::deserialize(command).map_err(|error| error.to_string())?;
    let outcome =
        transaction::run(cloud, caller, |cloud| execute(cloud, command)).map_err(|error| error.to_string())?;
    outcome.map_err(|error| error.message)
}

fn execute(cloud: &mut Cloud, command: Command) -> Result<Json, ApiError> {
    match command {
        Command::Reset => {
            cloud.store.clear();
            cloud.process = ProcessState::default();
        }
        Command::Settings(changes) => return configure(&mut cloud.process, changes),
        Command::Calls { clear } => {
            let report = cloud.process.calls.report();
            if clear {
                cloud.process.calls = CallLog::default();
            }
            return Ok(report);
        }
        Command::Resources { r#type } => {
            let resources: Vec<Resource> = match r#type {
                Some(type_name) => cloud.resources(&type_name, "").collect(),
                None => cloud.all_resources().collect(),
            };
            let listed = resources.iter().filter(|resource| !proxy::is_empty_group(resource));
            return Ok(listed.map(|resource| describe(cloud, resource)).collect());
        }
        Command::Put { r#type, identifier, model } => {
            let resource = put(cloud, &r#type, identifier, model.into())?;
            cloudtrail::record_outside(cloud, "CreateResource", &r#type, &resource.identifier, None);
            return Ok(describe(cloud, &resource));
        }
        Command::Edit { r#type, identifier, path, value, remove, by } => {
            let mut resource = existing(cloud, &r#type, &identifier)?;
            let is_done = match (value, remove) {
                (Some(value), false) => !path.is_root() && model::set(&mut resource.model, &path, value),
                (None, true) => model::remove(&mut resource.model, &path).is_some(),
                _ => return Err(ApiError::invalid("give either `value` or `remove`")),
            };
            if !is_done {
                return Err(ApiError::invalid(format!("{identifier} has no place `{path}`")));
            }
            cloud.save(&resource);
            cloudtrail::record_outside(cloud, "UpdateResource", &r#type, &identifier, by);
        }
        Command::Remove { r#type, identifier, by } => {
            let resource = existing(cloud, &r#type, &identifier)?;
            cloud.discard(&resource);
            executions::forget(cloud, &resource);
            cloudtrail::record_outside(cloud, "DeleteResource", &r#type, &identifier, by);
        }
        Command::Secret { name, value } => return Ok(json!({"arn": secrets::rotate(cloud, &name, &value)?})),
        Command::Parameter { name, value, r#type } => {
            let version = ssm::put(cloud, &name, &value, r#type.as_deref())?;
            cloudtrail::record_outside(cloud, "UpdateResource", ssm::PARAMETER, &name, None);
            return Ok(json!({"version": version}));
        }
        Command::Passwords => return Ok(cloud.process.passwords.list()),
        Command::Snapshots => return Ok(cloud.store.scan(&database::SNAPSHOTS, &[], "").map(|it| json!(it)).collect()),
        Command::Maintenance => database::run_maintenance(cloud),
        Command::DenySecret { name, missing } => access::deny(cloud, &name, missing),
        Command::GrantSecret { name, member } => access::grant(cloud, &name, member),
        Command::Image { repository, tag } => cloud.store.put(&ecr::IMAGES, &[&repository, &tag], &true),
        Command::Export { name, value } => cloud.store.put(&cloudformation::EXPORTS, &[&name], &(name.clone(), value)),
        Command::Stack(stack) => return Ok(json!({"id": put_stack(cloud, *stack)?})),
        Command::Bucket { name } => s3::create_bucket(cloud, &name)?,
        Command::Object { bucket, key, text } => s3::plant(cloud, &bucket, &key, text.as_bytes())?,
        Command::RunJob { identifier } => executions::run(cloud, existing(cloud, JOB, &identifier)?),
        Command::Executions => return Ok(executions::list(cloud)),
        Command::Provider(script) => cloud.process.provider = script,
        Command::FillAndRefuse(rejected) => {
            let schema = cloud.aws_schema(&rejected.type_name)?;
            if rejected.path.is_root() || !schema.root().at(&rejected.path).is_described() {
                return Err(ApiError::invalid(format!("{} has no property `{}`", schema.type_name, rejected.path)));
            }
            cloud.store.put(&REJECTED_DEFAULTS, &[&rejected.type_name, &rejected.path.to_string()], &rejected);
        }
        Command::Fault(fault) => cloud.process.faults.0.push(fault),
        Command::ClearFaults => cloud.process.faults.0.clear(),
        Command::ExpireTokens { requests } => requests::expire(cloud, requests),
    }
    Ok(json!({}))
}

fn configure(process: &mut ProcessState, changes: Map<String, Json>) -> Result<Json, ApiError> {
    let mut settings = json!(process.settings);
    for (name, value) in changes {
        settings[name] = value;
    }
    process.settings = Deserialize::deserialize(&settings).map_err(|error| ApiError::invalid(error.to_string()))?;
    process.throttle = Throttle::default();
    Ok(settings)
}

fn existing(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, ApiError> {
    cloud
        .resource(type_name, identifier)
        .ok_or_else(|| ApiError::invalid(format!("there is no {type_name} with the identifier {identifier}")))
}

fn describe(cloud: &Cloud, resource: &Resource) -> Json {
    let view = cloud.registry.get(&resource.type_name).map(|schema| cloud.view(&schema, resource));
    let model = cloud.process.passwords.reveal(resource);
    json!({"type": resource.type_name, "identifier": resource.identifier, "model": model, "view": view})
}

/// Stores a stack with its exports, and with each resource that is given a model.
fn put_stack(cloud: &mut Cloud, mut stack: stacks::Stack) -> Result<String, ApiError> {
    for resource in stack.resources.values_mut() {
        if let Some(model) = resource.model.take() {
            let made = put(cloud, &resource.r#type, None, model.into())?;
            resource.physical_id.get_or_insert(made.identifier);
        }
    }
    stack.exported().for_each(|export| cloud.store.put(&cloudformation::EXPORTS, &[&export.0], &export));
    stacks::put(cloud, stack)
}

/// Stores a resource, replacing any of the same name. The model is not validated, since real accounts hold resources
/// that break their own schemas.
fn put(cloud: &mut Cloud, type_name: &str, identifier: Option<String>, mut model: Json) -> Result<Resource, ApiError> {
    if [JOB, SERVICE].contains(&type_name)
        && let Some(schema) = cloud.registry.get(type_name)
    {
        let resource = workload::from_model(cloud, &schema, identifier, &model)?;
        cloud.save(&resource);
        return Ok(resource);
    }
    let schema = cloud.aws_schema(type_name)?;
    let parts = identifier.iter().flat_map(|identifier| identifier.splitn(schema.primary_identifier.len(), '|'));
    for (path, part) in schema.primary_identifier.iter().zip(parts) {
        if model::get(&model, path).is_none() {
            let value = match part.parse::<i64>() {
                Ok(number) if schema.root().at(path).allows("integer") => json!(number),
                _ => json!(part),
            };
            model::set(&mut model, path, value);
        }
    }
    let mut resource = attributes::new_resource(cloud, type_name, model)?;
    resource.identifier = identifier.unwrap_or(resource.identifier);
    if let Some(same_name) = resource.unique_name().and_then(|name| cloud.resource_named(type_name, &name)) {
        cloud.discard(&same_name);
    }
    handlers::provision(cloud, &mut resource).map_err(|failure| ApiError::invalid(failure.message))?;
    cloud.save(&resource);
    Ok(resource)
}
