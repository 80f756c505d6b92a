//! CloudTrail's `LookupEvents`, at the pace that it allows.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use crate::provider::ProviderError;
use crate::runtime::Context;
use crate::session::{Call, Service, SignedApi, SignedRequest};
use crate::value::Json;

const CLOUDTRAIL: SignedApi = SignedApi {
    service: Service::CloudTrail,
    id: "CloudTrail",
    name: "cloudtrail",
    content_type: "application/x-amz-json-1.1",
    is_fips_in_gov_cloud: true,
};
/// Counted from a reply, so that no three requests arrive within a second however long each takes.
const GAP: Duration = Duration::from_millis(500);
const PAGE_SIZE: usize = 50;

/// When each account and region last answered. The stacks of one command share it, as they share the quota.
#[derive(Default)]
pub struct Pace(RefCell<HashMap<(String, String), Instant>>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Mention {
    pub resource_type: Option<String>,
    pub resource_name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Listing {
    event_id: String,
    event_time: f64,
    resources: Option<Vec<Mention>>,
    cloud_trail_event: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Reply {
    events: Vec<Listing>,
    next_token: Option<String>,
}

/// One event. It has no `Debug`, since its parameters may hold a secret.
#[derive(Default)]
pub(super) struct TrailEvent {
    pub id: String,
    /// Seconds since 1970.
    pub time: u64,
    pub resources: Vec<Mention>,
    pub record: Json,
}

/// A search of one region, newest first.
pub(super) struct Search<'a> {
    pub account: &'a str,
    pub region: &'a str,
    pub attribute: (&'static str, &'a str),
    pub from: u64,
    pub until: Option<u64>,
}

impl Search<'_> {
    /// Gives a page, and the token of the next.
    pub async fn page(
        &self,
        context: &Context,
        pace: &Pace,
        token: Option<String>,
    ) -> Result<(Vec<TrailEvent>, Option<String>), ProviderError> {
        let (key, value) = self.attribute;
        let attributes = json!([{"AttributeKey": key, "AttributeValue": value}]);
        let mut body = json!({"LookupAttributes": attributes, "StartTime": self.from, "MaxResults": PAGE_SIZE});
        self.until.inspect(|until| body["EndTime"] = json!(until));
        token.inspect(|token| body["NextToken"] = json!(token));
        let (body, place) = (body.to_string(), (self.account.to_owned(), self.region.to_owned()));
        let request = SignedRequest {
            region: Some(self.region),
            target: Some("com.amazonaws.cloudtrail.v20131101.CloudTrail_20131101.LookupEvents"),
            ..SignedRequest::post(CLOUDTRAIL, &body)
        };
        let last = pace.0.borrow().get(&place).copied();
        context.pause(last.map_or(Duration::ZERO, |last| GAP.saturating_sub(last.elapsed()))).await;
        let reply = context.session.send_json(Call::read(Service::CloudTrail, "LookupEvents", ""), &request).await;
        pace.0.borrow_mut().insert(place, Instant::now());
        let Reply { events, next_token } = reply?;
        let event = |listing: Listing| TrailEvent {
            id: listing.event_id,
            time: listing.event_time as u64,
            resources: listing.resources.unwrap_or_default(),
            record: serde_json::from_str(&listing.cloud_trail_event).unwrap_or_default(),
        };
        Ok((events.into_iter().map(event).collect(), next_token.filter(|token| !token.is_empty())))
    }
}
