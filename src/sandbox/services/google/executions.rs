//! A job's executions, and the tokens that start them. Nothing runs: an execution is only a record.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::path::Path;
use crate::sandbox::cloud::{Cloud, random_hex};
use crate::sandbox::model;
use crate::sandbox::resource::Resource;
use crate::sandbox::store::Table;
use crate::sandbox::wire::Refusal;

const START_TOKEN: &str = "startExecutionToken";
const TOKENS: [&str; 2] = [START_TOKEN, "runExecutionToken"];

/// By job, oldest first.
const EXECUTIONS: Table<Execution> = Table::named("executions");

#[derive(Serialize, Deserialize)]
struct Execution {
    job: String,
    name: String,
    token: Option<String>,
}

fn of(cloud: &Cloud, job: &Resource) -> Vec<Execution> {
    cloud.store.scan(&EXECUTIONS, &[&job.identifier], "").collect()
}

pub fn start(cloud: &mut Cloud, job: &Resource, token: Option<String>) {
    let name = format!("{}-{}", job.text("name"), token.clone().unwrap_or_else(|| random_hex(5)));
    let serial = format!("{:010}", of(cloud, job).len());
    cloud.store.put(&EXECUTIONS, &[&job.identifier, &serial], &Execution { job: job.identifier.clone(), name, token });
}

/// The token with which a write would start an execution: one that the job does not hold, or held when it failed.
pub fn new_token(cloud: &Cloud, old: Option<&Resource>, new: &Resource) -> Result<Option<String>, Refusal> {
    let Some(field) = TOKENS.into_iter().find(|field| !new.text(field).is_empty()) else { return Ok(None) };
    let token = new.text(field);
    let used = of(cloud, new).into_iter().find(|execution| execution.token.as_deref() == Some(token));
    if let Some(old) = old.filter(|old| old.text(field) == token)
        && (used.is_some() || old.model["terminalCondition"]["state"] != "CONDITION_FAILED")
    {
        return Ok(None);
    }
    match used {
        Some(Execution { name, .. }) if field == START_TOKEN => {
            Err(Refusal::new(409, "ALREADY_EXISTS", format!("Resource '{name}' already exists.")))
        }
        _ => Ok(Some(token.to_owned())),
    }
}

/// Runs a job as a scheduler or a person would, which clears its token.
pub fn run(cloud: &mut Cloud, mut job: Resource) {
    start(cloud, &job, None);
    for field in TOKENS {
        model::remove(&mut job.model, &Path::of([field]));
    }
    cloud.save(&job);
}

/// Executions go with their job.
pub fn forget(cloud: &mut Cloud, job: &Resource) {
    cloud.store.retain(&EXECUTIONS, |execution| execution.job != job.identifier);
}

pub fn list(cloud: &Cloud) -> Json {
    cloud.store.scan(&EXECUTIONS, &[], "").map(|execution| json!(execution)).collect()
}
