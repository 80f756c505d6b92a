//! A job's executions, and the tokens that start them. Nothing runs: an execution is only a record.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::path::Path;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::random_hex;
use crate::sandbox::model;

const START_TOKEN: &str = "startExecutionToken";
const TOKENS: [&str; 2] = [START_TOKEN, "runExecutionToken"];

/// Keyed by job, oldest first.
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

/// The token with which a write starts an execution, if any: a token that is new to the job, or an unused one left by a
/// failed deployment.
pub fn new_token(cloud: &Cloud, old: Option<&Resource>, new: &Resource) -> Result<Option<String>, ApiError> {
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
            Err(ApiError::new(409, "ALREADY_EXISTS", format!("Resource '{name}' already exists.")))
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

/// Removes the executions of a job that is being deleted.
pub fn forget(cloud: &mut Cloud, job: &Resource) {
    cloud.store.retain(&EXECUTIONS, |execution| execution.job != job.identifier);
}

pub fn list(cloud: &Cloud) -> Json {
    cloud.store.scan(&EXECUTIONS, &[], "").map(|execution| json!(execution)).collect()
}
