//! Schedules. Cloud Control can create one in any group, and then looks for it in `default` alone, where it finds
//! nothing or a namesake. So the others are read, updated, deleted and listed through Scheduler's own API.
//!
//! Creates stay with Cloud Control, whose client token still names the first request a day later.

use std::collections::BTreeSet;
use std::sync::Arc;

use async_trait::async_trait;
use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::json;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Listing, Progress, ProviderError, Reading, Search, Target, Update};
use crate::schema::Schema;
use crate::session::{Call, CallError, Service, Session, SignedApi, SignedRequest, url_component};
use crate::value::{Identifier, Json};

pub const SCHEDULE: &str = "AWS::Scheduler::Schedule";
const DEFAULT_GROUP: &str = "default";
const NOT_FOUND: &str = "ResourceNotFoundException";
const API: SignedApi = SignedApi {
    service: Service::Scheduler,
    id: "Scheduler",
    name: "scheduler",
    content_type: "application/json",
    is_fips_in_gov_cloud: false,
};
/// The properties that are text in the schema, and seconds since 1970 on the wire.
const DATES: [&str; 2] = ["StartDate", "EndDate"];
/// The parts of an ECS target whose members start in lower case on the wire, as they do in ECS's own API.
const LOWER_CASED: [&str; 4] =
    ["NetworkConfiguration", "CapacityProviderStrategy", "PlacementConstraints", "PlacementStrategy"];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Address<'a> {
    group: &'a str,
    name: &'a str,
}

impl<'a> Address<'a> {
    /// From `name` or `group|name`, or from an ARN or its last part, `group/name`.
    fn parse(text: &'a str) -> Self {
        let text = text.split_once(":schedule/").map_or(text, |(_, rest)| rest);
        let (group, name) = text.split_once(['|', '/']).unwrap_or((DEFAULT_GROUP, text));
        Self { group, name }
    }

    fn of(model: &'a Json) -> Option<Self> {
        Some(Self { group: group_of(model), name: model["Name"].as_str()? })
    }

    fn identifier(self) -> Identifier {
        Identifier(if self.is_default() { self.name.to_owned() } else { format!("{}|{}", self.group, self.name) })
    }

    /// The identifier without the group, which is the only form that Cloud Control takes.
    fn bare(self) -> Identifier {
        Identifier(self.name.to_owned())
    }

    fn is_default(self) -> bool {
        self.group == DEFAULT_GROUP
    }

    fn path(self) -> String {
        format!("/schedules/{}", url_component(self.name))
    }

    fn path_and_query(self) -> String {
        format!("{}?groupName={}", self.path(), url_component(self.group))
    }
}

fn group_of(model: &Json) -> &str {
    model["GroupName"].as_str().unwrap_or(DEFAULT_GROUP)
}

fn is_denied(failure: &CallError) -> bool {
    failure.fault.kind == ErrorKind::Denied && !failure.in_doubt
}

/// Puts the group into Cloud Control's identifier, and into its request token, from which a poll gets it back.
fn in_group(group: &str, progress: Progress) -> Progress {
    let qualified = |name: &str| Address { group, name }.identifier();
    Progress {
        request: progress.request.map(|request| qualified(&request).0),
        identifier: progress.identifier.map(|name| qualified(Address::parse(name.as_str()).name)),
        status: progress.status,
    }
}

pub struct Scheduler {
    session: Arc<Session>,
}

impl Scheduler {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session }
    }

    async fn send(
        &self,
        operation: &'static str,
        method: &'static str,
        path: &str,
        body: &str,
    ) -> Result<Json, CallError> {
        let call = if method == "GET" { Call::read } else { Call::write };
        let request = SignedRequest { method, path, ..SignedRequest::post(API, body) };
        let reply = self.session.send(call(Service::Scheduler, operation, SCHEDULE), &request).await?;
        let reply: Json = serde_json::from_str(&reply).unwrap_or_default();
        if method == "GET" && !reply.is_object() {
            let message = format!("EventBridge Scheduler's answer to {operation} could not be understood");
            return Err(ProviderError::new(ErrorKind::Refused, message).advise("Check AWS_ENDPOINT_URL.").into());
        }
        Ok(reply)
    }

    async fn get(&self, address: Address<'_>) -> Result<Json, CallError> {
        self.send("GetSchedule", "GET", &address.path_and_query(), "").await
    }

    /// UpdateSchedule resets whatever it is not given, so `ActionAfterCompletion`, which the schema lacks, is resent.
    async fn put(&self, address: Address<'_>, update: Update<'_>, token: &str) -> Result<Json, CallError> {
        let unfit = || ProviderError::new(ErrorKind::Refused, "the update does not fit the schedule as it was read");
        let patch: json_patch::Patch = serde_json::from_value(update.patch.clone()).map_err(|_| unfit())?;
        let mut model = update.live.clone();
        json_patch::patch(&mut model, &patch).map_err(|_| unfit())?;
        let mut body = body_of(model);
        body.insert("GroupName".to_owned(), json!(address.group));
        body.insert("ClientToken".to_owned(), json!(token));
        if let Some(action) = self.get(address).await?["ActionAfterCompletion"].as_str() {
            body.insert("ActionAfterCompletion".to_owned(), json!(action));
        }
        self.send("UpdateSchedule", "PUT", &address.path(), &Json::Object(body).to_string()).await
    }

    async fn list_every_group(&self) -> Result<Vec<Identifier>, CallError> {
        let (mut found, mut tokens, mut path) = (BTreeSet::new(), BTreeSet::new(), "/schedules".to_owned());
        loop {
            let page = self.send("ListSchedules", "GET", &path, "").await?;
            let schedules = page["Schedules"].as_array().into_iter().flatten();
            found.extend(schedules.filter_map(Address::of).map(Address::identifier));
            let Some(token) = page["NextToken"].as_str().filter(|token| !token.is_empty()) else {
                return Ok(found.into_iter().collect());
            };
            if !tokens.insert(token.to_owned()) {
                let message = "EventBridge Scheduler gave the same page of ListSchedules twice";
                return Err(ProviderError::new(ErrorKind::Refused, message).into());
            }
            path = format!("/schedules?NextToken={}", url_component(token));
        }
    }
}

#[async_trait]
impl TypeHandler for Scheduler {
    async fn read(&self, cloud_control: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let (schema, address) = (target.schema, Address::parse(target.identifier.as_str()));
        if address.name.is_empty() || address.group.is_empty() {
            return Err(ProviderError::new(ErrorKind::Refused, "a schedule's identifier is NAME or GROUP|NAME"));
        }
        if address.is_default() {
            let reading = cloud_control.read(schema, &address.bare()).await?;
            return Ok(reading.map(|reading| {
                let found = Address { group: group_of(&reading.model), ..address }.identifier();
                Reading { identifier: Some(found), ..reading }
            }));
        }
        match self.get(address).await {
            Ok(reply) => {
                let model = model_of(schema, address, reply);
                Ok(Some(Reading { identifier: Some(address.identifier()), model, ..Reading::default() }))
            }
            Err(failure) if failure.is(NOT_FOUND) => Ok(None),
            Err(failure) if is_denied(&failure) => {
                fallback_read(cloud_control, schema, address, failure).await.map(Some)
            }
            Err(failure) => Err(failure.into()),
        }
    }

    async fn create(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        desired: &Json,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        Ok(in_group(group_of(desired), cloud_control.create(schema, desired, token).await?))
    }

    async fn poll(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        request: &str,
    ) -> Result<Progress, ProviderError> {
        let (group, request) = request.split_once('|').unwrap_or((DEFAULT_GROUP, request));
        Ok(in_group(group, cloud_control.poll(schema, request).await?))
    }

    async fn update(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let address = Address::parse(target.identifier.as_str());
        if !address.is_default() {
            match self.put(address, update, token).await {
                Ok(_) => return Ok(Progress::finished(target.identifier, Ok(()))),
                Err(failure) if is_denied(&failure) => {
                    fallback_read(cloud_control, target.schema, address, failure).await?
                }
                Err(failure) => return Err(classify(failure)),
            };
        }
        let bare = Target { identifier: &address.bare(), ..target };
        Ok(in_group(address.group, cloud_control.update(bare, update.patch, token).await?))
    }

    async fn delete(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let address = Address::parse(target.identifier.as_str());
        if !address.is_default() {
            let query = format!("{}&clientToken={}", address.path_and_query(), url_component(token));
            match self.send("DeleteSchedule", "DELETE", &query, "").await {
                Err(failure) if is_denied(&failure) => {
                    fallback_read(cloud_control, target.schema, address, failure).await?
                }
                Err(failure) if !failure.is(NOT_FOUND) => return Err(classify(failure)),
                _ => return Ok(Progress::finished(target.identifier, Ok(()))),
            };
        }
        let bare = Target { identifier: &address.bare(), ..target };
        Ok(in_group(address.group, cloud_control.delete(bare, token).await?))
    }

    async fn list(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        search: Search<'_>,
    ) -> Result<Listing, ProviderError> {
        let denial = match self.list_every_group().await {
            Ok(identifiers) => return Ok(Listing { identifiers, gaps: Vec::new() }),
            Err(failure) if is_denied(&failure) => failure.fault,
            Err(failure) => return Err(failure.into()),
        };
        let mut listing = cloud_control.list(schema, search).await?;
        listing.gaps.push(format!("other groups than `default` were searched only for the spec's schedules: {denial}"));
        for declared in search.hints.iter().filter_map(Address::of).filter(|address| !address.is_default()) {
            if self.get(declared).await.is_ok() {
                listing.identifiers.push(declared.identifier());
            }
        }
        listing.identifiers.sort();
        listing.identifiers.dedup();
        Ok(listing)
    }
}

/// After a denied native call, Cloud Control may stand in, but only if what it finds is this very schedule.
async fn fallback_read(
    cloud_control: &CloudControl,
    schema: &Schema,
    address: Address<'_>,
    denial: CallError,
) -> Result<Reading, ProviderError> {
    match cloud_control.read(schema, &address.bare()).await? {
        Some(reading) if group_of(&reading.model) == address.group => {
            Ok(Reading { identifier: Some(address.identifier()), ..reading })
        }
        _ => {
            let Address { group, name } = address;
            let message = format!(
                "Cloud Control cannot reach the schedule {name} in the group {group}, and EventBridge Scheduler \
                     denied the call: {}",
                denial.fault.message
            );
            Err(ProviderError::new(ErrorKind::Denied, message).advise(
                "Allow the caller scheduler:GetSchedule, UpdateSchedule and DeleteSchedule; `cloudrec iam-policy` \
                     prints the whole policy.",
            ))
        }
    }
}

fn classify(failure: CallError) -> ProviderError {
    // IAM takes some seconds to show a new role to Scheduler.
    let is_role_too_new = failure.fault.message.contains("to assume the role");
    match failure.code.as_str() {
        NOT_FOUND => failure.into_provider_error(ErrorKind::NotFound),
        "ConflictException" => failure.into_provider_error(ErrorKind::Transient),
        _ if is_role_too_new => failure.into_provider_error(ErrorKind::Transient),
        _ => failure.into(),
    }
}

/// GetSchedule's reply, as the schema spells it.
fn model_of(schema: &Schema, address: Address<'_>, mut reply: Json) -> Json {
    drop_nulls(&mut reply);
    respell_ecs_target(&mut reply, char::to_ascii_uppercase);
    let Json::Object(mut model) = reply else { return reply };
    model.retain(|name, _| schema.root().declares(name));
    model.extend([("GroupName".to_owned(), json!(address.group)), ("Name".to_owned(), json!(address.name))]);
    for (_, date) in model.iter_mut().filter(|(name, _)| DATES.contains(&name.as_str())) {
        let time = date.as_f64().map(|seconds| DateTime::from_millis((seconds * 1000.0).round() as i64));
        if let Some(text) = time.and_then(|time| time.fmt(Format::DateTime).ok()) {
            *date = json!(text);
        }
    }
    Json::Object(model)
}

/// A model, as UpdateSchedule spells it. A date that cannot be read is left for the service to refuse.
fn body_of(mut model: Json) -> serde_json::Map<String, Json> {
    respell_ecs_target(&mut model, char::to_ascii_lowercase);
    let Json::Object(mut body) = model else { return serde_json::Map::new() };
    body.retain(|name, _| name != "Arn" && name != "Name");
    for (_, date) in body.iter_mut().filter(|(name, _)| DATES.contains(&name.as_str())) {
        if let Some(time) = date.as_str().and_then(|text| DateTime::from_str(text, Format::DateTimeWithOffset).ok()) {
            *date = json!(time.as_secs_f64());
        }
    }
    body
}

/// AWS's JSON protocols may write an absent member as null.
fn drop_nulls(value: &mut Json) {
    match value {
        Json::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        Json::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

fn respell_ecs_target(schedule: &mut Json, initial: fn(&char) -> char) {
    let respell = |part: &mut Json| {
        let Json::Object(members) = part else { return };
        let renamed = |name: String| name.char_indices().map(|(at, c)| if at == 0 { initial(&c) } else { c }).collect();
        *members = std::mem::take(members).into_iter().map(|(name, member)| (renamed(name), member)).collect();
    };
    for name in LOWER_CASED {
        match schedule.pointer_mut(&format!("/Target/EcsParameters/{name}")) {
            Some(Json::Array(items)) => items.iter_mut().for_each(respell),
            Some(part) => respell(part),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    const NIGHTLY: Address<'static> = Address { group: "batch", name: "nightly" };

    #[test]
    fn a_schedule_goes_by_its_group_and_name_or_by_its_arn() {
        let arn = "arn:aws-cn:scheduler:cn-north-1:123456789012:schedule/batch/nightly";
        assert_eq!(["batch|nightly", "batch/nightly", arn].map(Address::parse), [NIGHTLY; 3]);
        assert_eq!(Address::parse("default|nightly").identifier().as_str(), "nightly");
    }

    #[test]
    fn a_reply_loses_its_nulls_and_what_the_schema_lacks() {
        let reply = json!({"CreationDate": 1.5, "EndDate": 1.893456e9, "StartDate": 1e300, "Target": {"Input": null}});
        let expected = json!({
            "GroupName": "batch", "Name": "nightly", "EndDate": "2030-01-01T00:00:00Z",
            "StartDate": 1e300, "Target": {},
        });
        assert_eq!(model_of(&bundled(SCHEDULE), NIGHTLY, reply), expected);
    }
}
