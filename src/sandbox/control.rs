//! The commands by which a test, or a person, arranges and inspects the sandbox.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::cloud::{Cloud, Session};
use super::cloudcontrol::refusals::{INVENTED, Invented};
use super::cloudcontrol::{self, handlers, requests};
use super::faults::{Calls, Fault, Throttle};
use super::google::{self, access, executions, workload};
use super::rds::{database, proxy};
use super::resource::Resource;
use super::wire::Refusal;
use super::{cloudformation, model, parameters, s3, secrets};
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
    },
    Remove {
        r#type: String,
        identifier: String,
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
    Bucket {
        name: String,
    },
    RunJob {
        identifier: String,
    },
    Executions,
    FillAndRefuse(Invented),
    Fault(Fault),
    ClearFaults,
    ExpireTokens {
        #[serde(default)]
        requests: bool,
    },
}

pub fn run(cloud: &mut Cloud, command: Json) -> Result<Json, String> {
    let command = Command::deserialize(command).map_err(|error| error.to_string())?;
    let outcome = cloud.transact(|cloud| obey(cloud, command)).map_err(|error| error.to_string())?;
    outcome.map_err(|refusal| refusal.message)
}

fn obey(cloud: &mut Cloud, command: Command) -> Result<Json, Refusal> {
    match command {
        Command::Reset => {
            cloud.store.clear();
            cloud.session = Session::default();
        }
        Command::Settings(changes) => return configure(&mut cloud.session, changes),
        Command::Calls { clear } => {
            let report = cloud.session.calls.report();
            if clear {
                cloud.session.calls = Calls::default();
            }
            return Ok(report);
        }
        Command::Resources { r#type } => {
            let resources: Vec<Resource> = match r#type {
                Some(type_name) => cloud.resources(&type_name, "").collect(),
                None => cloud.all_resources().collect(),
            };
            let listed = resources.iter().filter(|resource| !proxy::is_vacant_group(resource));
            return Ok(listed.map(|resource| describe(cloud, resource)).collect());
        }
        Command::Put { r#type, identifier, model } => {
            let resource = put(cloud, &r#type, identifier, model.into())?;
            return Ok(describe(cloud, &resource));
        }
        Command::Edit { r#type, identifier, path, value, remove } => {
            let mut resource = existing(cloud, &r#type, &identifier)?;
            let is_done = match (value, remove) {
                (Some(value), false) => !path.is_root() && model::set(&mut resource.model, &path, value),
                (None, true) => model::remove(&mut resource.model, &path).is_some(),
                _ => return Err(Refusal::invalid("give either `value` or `remove`")),
            };
            if !is_done {
                return Err(Refusal::invalid(format!("{identifier} has no place `{path}`")));
            }
            cloud.save(&resource);
        }
        Command::Remove { r#type, identifier } => {
            let resource = existing(cloud, &r#type, &identifier)?;
            cloud.discard(&resource);
            executions::forget(cloud, &resource);
        }
        Command::Secret { name, value } => return Ok(json!({"arn": secrets::rotate(cloud, &name, &value)?})),
        Command::Parameter { name, value, r#type } => {
            return Ok(json!({"version": parameters::put(cloud, &name, &value, r#type.as_deref())?}));
        }
        Command::Passwords => return Ok(cloud.session.passwords.list()),
        Command::Snapshots => return Ok(cloud.store.scan(&database::SNAPSHOTS, &[], "").map(|it| json!(it)).collect()),
        Command::Maintenance => database::run_maintenance(cloud),
        Command::DenySecret { name, missing } => access::deny(cloud, &name, missing),
        Command::GrantSecret { name, member } => access::grant(cloud, &name, member),
        Command::Export { name, value } => cloud.store.put(&cloudformation::EXPORTS, &[&name], &(name.clone(), value)),
        Command::Bucket { name } => s3::create_bucket(cloud, &name)?,
        Command::RunJob { identifier } => executions::run(cloud, existing(cloud, google::JOB, &identifier)?),
        Command::Executions => return Ok(executions::list(cloud)),
        Command::FillAndRefuse(invented) => {
            let schema = cloudcontrol::schema_of(cloud, &invented.type_name)?;
            if invented.path.is_root() || !schema.root().at(&invented.path).is_described() {
                return Err(Refusal::invalid(format!("{} has no property `{}`", schema.type_name, invented.path)));
            }
            cloud.store.put(&INVENTED, &[&invented.type_name, &invented.path.to_string()], &invented);
        }
        Command::Fault(fault) => cloud.session.faults.0.push(fault),
        Command::ClearFaults => cloud.session.faults.0.clear(),
        Command::ExpireTokens { requests } => requests::expire(cloud, requests),
    }
    Ok(json!({}))
}

fn configure(session: &mut Session, changes: Map<String, Json>) -> Result<Json, Refusal> {
    let mut settings = json!(session.settings);
    for (name, value) in changes {
        settings[name] = value;
    }
    session.settings = Deserialize::deserialize(&settings).map_err(|error| Refusal::invalid(error.to_string()))?;
    session.throttle = Throttle::default();
    Ok(settings)
}

fn existing(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, Refusal> {
    cloud.resource(type_name, identifier).ok_or_else(|| Refusal::invalid(format!("no {type_name} is {identifier}")))
}

fn describe(cloud: &Cloud, resource: &Resource) -> Json {
    let view = cloud.registry.get(&resource.type_name).map(|schema| cloud.view(&schema, resource));
    let model = cloud.session.passwords.reveal(resource);
    json!({"type": resource.type_name, "identifier": resource.identifier, "model": model, "view": view})
}

/// Places a resource over any of the same name. Its shape is not checked, since a real account holds some that break their own schemas.
fn put(cloud: &mut Cloud, type_name: &str, identifier: Option<String>, mut model: Json) -> Result<Resource, Refusal> {
    if let Some(schema) = cloud.registry.get(type_name).filter(|_| [google::JOB, google::SERVICE].contains(&type_name))
    {
        let resource = workload::foreign(cloud, &schema, identifier, &model)?;
        cloud.save(&resource);
        return Ok(resource);
    }
    let schema = cloudcontrol::schema_of(cloud, type_name)?;
    let parts = identifier.iter().flat_map(|identifier| identifier.splitn(schema.primary_identifier.len(), '|'));
    for (path, part) in schema.primary_identifier.iter().zip(parts) {
        if model::get(&model, path).is_none() {
            let number = part.parse::<i64>().ok().filter(|_| schema.root().at(path).allows("integer"));
            model::set(&mut model, path, number.map_or(json!(part), Json::from));
        }
    }
    let mut resource = cloudcontrol::compose(cloud, type_name, model)?;
    resource.identifier = identifier.unwrap_or(resource.identifier);
    if let Some(namesake) = resource.unique_name().and_then(|name| cloud.resource_named(type_name, &name)) {
        cloud.discard(&namesake);
    }
    handlers::provision(cloud, &mut resource).map_err(|failure| Refusal::invalid(failure.message))?;
    cloud.save(&resource);
    Ok(resource)
}
