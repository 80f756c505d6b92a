//! Asynchronous requests: their progress, their client tokens, and which resources they keep busy.
//!
//! A create or an update takes effect when it is accepted and a delete when it ends, so a resource exists for as long
//! as it possibly could. Nothing runs in the background: each transaction first finishes the deletes that are due.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::handlers;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::{ApiError, HandlerError};
use crate::sandbox::ids::{digest, uuid};
use crate::sandbox::model;
use crate::sandbox::wire::{Call, page_token, seconds};

const HOUR_MS: u64 = 3_600_000;
const TOKEN_LIFE_MS: u64 = 36 * HOUR_MS;
const REQUEST_LIFE_MS: u64 = 7 * 24 * HOUR_MS;

/// Keyed by request token.
const REQUESTS: Table<Request> = Table::named("requests");
/// Keyed by client token.
const CLIENT_TOKENS: Table<TokenUse> = Table::named("claims");
/// The token and end time of each resource's latest request, keyed by type and identifier.
const BUSY: Table<(String, u64)> = Table::named("busy");
/// The token and end time of each unfinished delete, soonest first.
const DELETES: Table<(String, u64)> = Table::named("deletes");

#[derive(Serialize, Deserialize)]
pub struct Request {
    token: String,
    type_name: String,
    operation: String,
    pub identifier: Option<String>,
    pub failure: Option<HandlerError>,
    /// Whether an injected fault keeps this delete from happening, whatever it reports.
    #[serde(default)]
    pub does_nothing: bool,
    started: u64,
    due: u64,
    cancelled: bool,
}

/// The first use of a client token.
#[derive(Serialize, Deserialize)]
struct TokenUse {
    request: String,
    /// A digest of the call, since the call itself may hold a password.
    payload: String,
    made: u64,
}

fn payload(call: &Call) -> String {
    digest(format!("{} {}", call.operation, model::canonical(&call.input)))
}

impl Request {
    pub fn new(cloud: &Cloud, type_name: &str, operation: &str, identifier: Option<String>) -> Self {
        Self {
            token: uuid(),
            type_name: type_name.to_owned(),
            operation: operation.to_owned(),
            identifier,
            failure: None,
            does_nothing: false,
            started: cloud.now,
            due: cloud.due(),
            cancelled: false,
        }
    }

    fn status(&self, now: u64) -> &'static str {
        match (self.cancelled, now < self.due, &self.failure) {
            (true, ..) => "CANCEL_COMPLETE",
            (_, true, _) => "IN_PROGRESS",
            (.., Some(_)) => "FAILED",
            (.., None) => "SUCCESS",
        }
    }

    fn event_as(&self, status: &str, identifier: Option<&str>) -> Json {
        let time = if status == "IN_PROGRESS" { self.started } else { self.due };
        let mut event = json!({
            "TypeName": self.type_name,
            "RequestToken": self.token,
            "Operation": self.operation,
            "OperationStatus": status,
            "EventTime": seconds(time),
        });
        if let Some(identifier) = identifier {
            event["Identifier"] = json!(identifier);
        }
        if status == "FAILED"
            && let Some(failure) = &self.failure
        {
            event["ErrorCode"] = json!(failure.code);
            event["StatusMessage"] = json!(failure.message);
        }
        event
    }

    pub fn event(&self, now: u64) -> Json {
        self.event_as(self.status(now), self.identifier.as_deref())
    }

    /// Records the request, and returns its first event, which has an identifier only if the caller gave it.
    pub fn accept(self, cloud: &mut Cloud, call: &Call, given: Option<&str>) -> Json {
        cloud.store.put(&REQUESTS, &[&self.token], &self);
        if let Some(client_token) = call.text("ClientToken") {
            let token_use = TokenUse { request: self.token.clone(), payload: payload(call), made: cloud.now };
            cloud.store.put(&CLIENT_TOKENS, &[client_token], &token_use);
        }
        let row = (self.token.clone(), self.due);
        // A create that found its name taken must not mark the existing resource as busy.
        let is_name_conflict = self.failure.as_ref().is_some_and(|failure| failure.code == "AlreadyExists");
        if self.due > cloud.now
            && !is_name_conflict
            && let Some(identifier) = &self.identifier
        {
            cloud.store.put(&BUSY, &[&self.type_name, identifier], &row);
        }
        if self.operation == "DELETE" && !self.does_nothing {
            cloud.store.put(&DELETES, &[&format!("{:020}", self.due), &self.token], &row);
        }
        self.event_as("IN_PROGRESS", given)
    }
}

/// Runs the handlers of the deletes whose time has come.
pub fn finish_due_deletes(cloud: &mut Cloud) {
    let due: Vec<_> = cloud.store.scan(&DELETES, &[], "").take_while(|(_, due)| *due <= cloud.now).collect();
    for (token, due) in due {
        cloud.store.remove(&DELETES, &[&format!("{due:020}"), &token]);
        if let Some(mut request) = cloud.store.get(&REQUESTS, &[&token]) {
            let identifier = request.identifier.as_deref().unwrap_or_default();
            request.failure = handlers::delete(cloud, &request.type_name, identifier).err().or(request.failure);
            cloud.store.put(&REQUESTS, &[&token], &request);
        }
    }
}

/// Removes expired client tokens, requests and busy marks.
pub fn prune(cloud: &mut Cloud) {
    let now = cloud.now;
    cloud.store.retain(&CLIENT_TOKENS, |token_use| now < token_use.made + TOKEN_LIFE_MS);
    cloud.store.retain(&REQUESTS, |request| now < request.due + REQUEST_LIFE_MS);
    cloud.store.retain(&BUSY, |(_, due)| now < *due);
}

/// Expires every client token, as if 36 hours had passed. With `records`, also every finished request, as after a week.
pub fn expire(cloud: &mut Cloud, records: bool) {
    let now = cloud.now;
    cloud.store.retain(&CLIENT_TOKENS, |_| false);
    cloud.store.retain(&REQUESTS, |request| !records || now < request.due);
}

/// If this call repeats a client token, returns the current event of the original request.
pub fn replay(cloud: &Cloud, call: &Call) -> Result<Option<Json>, ApiError> {
    let Some(client_token) = call.text("ClientToken") else { return Ok(None) };
    let token_use =
        cloud.store.get(&CLIENT_TOKENS, &[client_token]).filter(|token_use| cloud.now < token_use.made + TOKEN_LIFE_MS);
    let Some(TokenUse { request, payload: claimed, .. }) = token_use else { return Ok(None) };
    if claimed != payload(call) {
        let message = format!(
            "ClientToken {client_token} is already associated with an existing operation with RequestToken {request}"
        );
        return Err(ApiError::new(400, "ClientTokenConflictException", message));
    }
    Ok(Some(find(cloud, &request)?.event(cloud.now)))
}

pub fn check_idle(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<(), ApiError> {
    match cloud.store.get(&BUSY, &[type_name, identifier]) {
        Some((token, due)) if cloud.now < due => {
            let message = format!("Concurrent operation found for resource {identifier} with RequestToken {token}");
            Err(ApiError::new(400, "ConcurrentOperationException", message))
        }
        _ => Ok(()),
    }
}

pub fn find(cloud: &Cloud, token: &str) -> Result<Request, ApiError> {
    let missing = || format!("Request with token {token} was not found");
    cloud.store.get(&REQUESTS, &[token]).ok_or_else(|| ApiError::new(400, "RequestTokenNotFoundException", missing()))
}

/// Marks a request as cancelled. Its effect is not undone.
pub fn cancel(cloud: &mut Cloud, token: &str) -> Result<Json, ApiError> {
    let mut request = find(cloud, token)?;
    match request.status(cloud.now) {
        "CANCEL_COMPLETE" => Ok(request.event(cloud.now)),
        "IN_PROGRESS" => {
            request.cancelled = true;
            cloud.store.put(&REQUESTS, &[token], &request);
            Ok(request.event_as("CANCEL_IN_PROGRESS", request.identifier.as_deref()))
        }
        status => Err(ApiError::invalid(format!("Request {token} is already in status {status}"))),
    }
}

pub fn list(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let filter = &call.input["ResourceRequestStatusFilter"];
    let allows = |name: &str, actual: &str| {
        model::items(&filter[name]).is_empty() || model::strings(&filter[name]).any(|wanted| wanted == actual)
    };
    let requests = cloud.store.scan(&REQUESTS, &[], &call.cursor("NextToken")?).filter(|request| {
        allows("Operations", &request.operation) && allows("OperationStatuses", request.status(cloud.now))
    });
    let (page, next) = cloud.page(requests, call.number("MaxResults").or(Some(20)));
    let events: Json = page.iter().map(|request| request.event(cloud.now)).collect();
    Ok(json!({"ResourceRequestStatusSummaries": events, "NextToken": next.map(|next| page_token(next.token))}))
}
