//! `AWS::Route53::RecordSetGroup`: record sets of one zone, which change in one atomic batch. Each is one part.

mod record;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Progress, ProviderError, Reading, Target, Update, composite};
use crate::schema::Schema;
use crate::schema::composite::{Part, Parts, identifier_of};
use crate::session::{Call, CallError, Service, Session, SignedApi, SignedRequest, url_component};
use crate::value::{Identifier, Json, Value, canonical_domain};
use crate::xml::Element;

pub const GROUP: &str = "AWS::Route53::RecordSetGroup";
const API: SignedApi = SignedApi {
    service: Service::Route53,
    id: "Route 53",
    name: "route53",
    content_type: "application/xml",
    is_fips_in_gov_cloud: true,
};
const ZONE_ID: &str = "HostedZoneId";
const ZONE_NAME: &str = "HostedZoneName";
const RESOLVED_ZONE_ID: &str = "ResolvedHostedZoneId";
const RECORDS: &str = "RecordSets";

/// Record sets by their targets.
type Records = BTreeMap<String, Json>;

fn refused(message: impl Into<String>, advice: &str) -> ProviderError {
    ProviderError::new(ErrorKind::Refused, message).advise(advice).made_final()
}

/// An id has no dot, and a zone's name has at least the final one.
fn is_zone_name(zone: &str) -> bool {
    zone.contains('.')
}

fn is_same_domain(one: &str, other: &str) -> bool {
    canonical_domain(one) == canonical_domain(other)
}

/// An id may come as `/hostedzone/ID` or `/change/ID`.
fn bare(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

fn records_path(zone_id: &str) -> String {
    format!("hostedzone/{}/rrset", url_component(zone_id))
}

fn target_of(schema: &Schema, record: &Json) -> Option<String> {
    schema.composite()?.targets.first()?.target_of(&Value::plain(record.clone()))
}

fn declared(schema: &Schema, model: &Json) -> Result<Records, ProviderError> {
    let mut records = Records::new();
    for record in model[RECORDS].as_array().into_iter().flatten() {
        let target = target_of(schema, record).unwrap_or_default();
        let differs =
            |key: &str| record[key].as_str().zip(model[key].as_str()).is_some_and(|(a, b)| !is_same_domain(a, b));
        if differs(ZONE_ID) || differs(ZONE_NAME) {
            return Err(refused(
                format!("{target} names another zone than its group"),
                "Give each zone its own group.",
            ));
        }
        if records.insert(target.clone(), record.clone()).is_some() {
            return Err(refused(format!("{target} is listed twice"), "Put its values in one record set."));
        }
    }
    Ok(records)
}

fn progress(reply: &Element, parts: Identifier) -> Progress {
    match (reply.text_at("ChangeInfo/Status"), reply.text_at("ChangeInfo/Id")) {
        (Some("PENDING"), Some(change)) => Progress::running(format!("{change} {parts}"), Some(parts)),
        _ => Progress::finished(&parts, Ok(())),
    }
}

pub struct RecordSetGroups(pub Arc<Session>);

impl RecordSetGroups {
    async fn get(&self, operation: &'static str, path: &str, query: &[(&str, &str)]) -> Result<Element, CallError> {
        let pair = |(name, value): &(&str, &str)| format!("{name}={}", url_component(value));
        let path = format!("/2013-04-01/{path}?{}", query.iter().map(pair).collect::<Vec<_>>().join("&"));
        let request = SignedRequest { method: "GET", path: path.trim_end_matches('?'), ..SignedRequest::post(API, "") };
        self.0.send_xml(Call::read(Service::Route53, operation, GROUP), &request).await
    }

    /// `None` if no zone has this name.
    async fn zone_id(&self, zone: &str) -> Result<Option<String>, ProviderError> {
        if !is_zone_name(zone) {
            return Ok(Some(bare(zone).to_owned()));
        }
        let reply =
            self.get("ListHostedZonesByName", "hostedzonesbyname", &[("dnsname", zone), ("maxitems", "2")]).await?;
        let is_it = |listed: &&Element| listed.text_at("Name").is_some_and(|name| is_same_domain(name, zone));
        match reply.items("HostedZones").iter().filter(is_it).filter_map(|it| it.text_at("Id")).collect::<Vec<_>>()[..]
        {
            [] => Ok(None),
            [id] => Ok(Some(bare(id).to_owned())),
            _ => Err(refused(format!("several hosted zones are named {zone}"), "Name the zone by HostedZoneId.")),
        }
    }

    /// Those of `parts` that exist. A listing starts at a name and a type, and its page often has the next parts too.
    async fn fetch(&self, schema: &Schema, path: &str, parts: &Parts) -> Result<Records, ProviderError> {
        let mut seen = Records::new();
        for Part { target, .. } in parts {
            if seen.contains_key(target) {
                continue;
            }
            let start: Vec<_> = ["name", "type", "identifier"].into_iter().zip(target.splitn(3, ' ')).collect();
            let page = match self.get("ListResourceRecordSets", path, &start).await {
                Err(failure) if failure.is("NoSuchHostedZone") => break,
                page => page?,
            };
            let records = page.items("ResourceRecordSets").iter().map(record::model_of);
            seen.extend(records.filter_map(|record| Some((target_of(schema, &record)?, record))));
        }
        Ok(parts.iter().filter_map(|part| seen.remove_entry(&part.target)).collect())
    }

    /// Brings the `held` records to those of `model`. Any other record of the model must not exist yet.
    async fn change(&self, schema: &Schema, held: &Parts, model: &Json) -> Result<Progress, ProviderError> {
        let wanted = if model.is_null() { Parts::new() } else { composite::wanted(schema, model)? };
        let (zone, identifier) =
            (wanted.first().or(held.first()).map_or("", |part| &part.name), identifier_of(&wanted));
        let Some(path) = self.zone_id(zone).await?.as_deref().map(records_path) else {
            let missing = ProviderError::new(ErrorKind::NotFound, format!("no hosted zone is named {zone}"));
            return Err(missing.advise("Check HostedZoneName, and the account."));
        };
        // A delete must repeat the record exactly as it is.
        let (live, records) = (self.fetch(schema, &path, held).await?, declared(schema, model)?);
        let deletes = live.iter().filter(|(target, _)| !records.contains_key(*target));
        let mut changes: String = deletes.map(|(_, record)| record::change("DELETE", record)).collect();
        for (target, record) in &records {
            changes += &record::change(if live.contains_key(target) { "UPSERT" } else { "CREATE" }, record);
        }
        if changes.is_empty() {
            return Ok(Progress::finished(&identifier, Ok(())));
        }
        let comment = model["Comment"].as_str().map(|text| record::text_element("Comment", text)).unwrap_or_default();
        let body = format!(
            "<ChangeResourceRecordSetsRequest xmlns=\"https://route53.amazonaws.com/doc/2013-04-01/\"><ChangeBatch>\
             {comment}<Changes>{changes}</Changes></ChangeBatch></ChangeResourceRecordSetsRequest>"
        );
        let request = SignedRequest { path: &format!("/2013-04-01/{path}"), ..SignedRequest::post(API, &body) };
        // A create or a delete that has taken is refused the second time, or meets someone else's record.
        let write = if live.keys().eq(records.keys()) { Call::write } else { Call::write_once };
        match self.0.send_xml(write(Service::Route53, "ChangeResourceRecordSets", GROUP), &request).await {
            Ok(reply) => Ok(progress(&reply, identifier)),
            // The batch is atomic, so the group has what it had.
            Err(failure) if !failure.in_doubt && !held.is_empty() => {
                Ok(Progress::finished(&identifier_of(held), Err(failure.into())))
            }
            Err(failure) => Err(failure.into()),
        }
    }
}

#[async_trait]
impl TypeHandler for RecordSetGroups {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let (schema, mut parts) = (target.schema, composite::parts_of(target.schema, target.identifier)?);
        let Some(zone) = parts.first().map(|part| part.name.clone()) else { return Ok(None) };
        if parts.iter().any(|part| part.name != zone) {
            return Err(refused("that identifier names several zones", "A group's records are all in one."));
        }
        let Some(zone_id) = self.zone_id(&zone).await? else { return Ok(None) };
        let records = self.fetch(schema, &records_path(&zone_id), &parts).await?;
        parts.retain(|part| records.contains_key(&part.target));
        let Some(mut reading) = composite::reading(composite::of(schema)?, &parts) else { return Ok(None) };
        reading.model[RECORDS] = records.into_values().collect();
        if let (true, Some(model)) = (is_zone_name(&zone), reading.model.as_object_mut()) {
            model.shift_remove(ZONE_ID);
            model.insert(ZONE_NAME.to_owned(), zone.into());
            model.insert(RESOLVED_ZONE_ID.to_owned(), zone_id.into());
        }
        Ok(Some(reading))
    }

    async fn create(
        &self,
        _: &CloudControl,
        schema: &Schema,
        desired: &Json,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        self.change(schema, &Parts::new(), desired).await
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        self.change(target.schema, &composite::parts_of(target.schema, target.identifier)?, update.model).await
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _: &str) -> Result<Progress, ProviderError> {
        self.change(target.schema, &composite::parts_of(target.schema, target.identifier)?, &Json::Null).await
    }

    async fn poll(&self, _: &CloudControl, _: &Schema, request: &str) -> Result<Progress, ProviderError> {
        let (change, parts) = request.split_once(' ').unwrap_or((request, ""));
        match self.get("GetChange", &format!("change/{}", url_component(bare(change))), &[]).await {
            Err(failure) if failure.is("NoSuchChange") => Err(failure.into_provider_error(ErrorKind::NotFound)),
            reply => Ok(progress(&reply?, Identifier(parts.to_owned()))),
        }
    }
}
