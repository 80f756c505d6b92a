//! Route 53: batches of changes to record sets. These are kept apart from the record sets that Cloud Control makes.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::digest;
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Protocol, Reply};
use crate::xml::{Element, xml_texts};

const ZONE: &str = "AWS::Route53::HostedZone";
/// Each of its resources here is one record set, in the form of the XML.
const RECORD: &str = "AWS::Route53::RecordSetGroup";

pub fn parse_call(call: &mut Call) {
    let path = call.path();
    let (operation, identifier) = match (call.head.method.as_str(), &path.split('/').skip(2).collect::<Vec<_>>()[..]) {
        ("GET", ["hostedzonesbyname"]) => ("ListHostedZonesByName".to_owned(), ""),
        ("GET", ["hostedzone", zone, "rrset"]) => ("ListResourceRecordSets".to_owned(), *zone),
        ("POST", ["hostedzone", zone, "rrset", ..]) => ("ChangeResourceRecordSets".to_owned(), *zone),
        ("GET", ["change", change]) => ("GetChange".to_owned(), *change),
        _ => (call.request_line(), ""),
    };
    (call.protocol, call.operation, call.identifier) = (Protocol::Query, operation, Some(identifier.to_owned()));
    call.type_name = Some(RECORD.to_owned());
    if call.operation == "ChangeResourceRecordSets" {
        call.input = json!({"Actions": xml_texts(&String::from_utf8_lossy(&call.content), "Action")});
    }
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let subject = call.identifier.as_deref().unwrap_or_default();
    // A change's id holds the time at which it has spread.
    let change_info = |due, status| json!({"ChangeInfo": {"Id": format!("/change/C{due}"), "Status": status}});
    let result = match call.operation.as_str() {
        "ListHostedZonesByName" => {
            json!({"HostedZones": {"HostedZone": zones_named(cloud, call.required("dnsname")?)}})
        }
        "ListResourceRecordSets" => {
            let start = json!({"Name": call.input["name"], "Type": call.input["type"], "SetIdentifier": call.input["identifier"]});
            let in_zone = |record: &Resource| record.identifier.split('|').next() == Some(subject);
            let (page, _) = cloud.page(cloud.resources(RECORD, &key(subject, &start)).take_while(in_zone), None);
            json!({"ResourceRecordSets": {"ResourceRecordSet": page.into_iter().map(|it| it.model).collect::<Json>()}})
        }
        "ChangeResourceRecordSets" => {
            change(cloud, subject, call)?;
            change_info(cloud.due(), "PENDING")
        }
        "GetChange" => match subject.trim_start_matches('C').parse::<u64>() {
            Ok(due) => change_info(due, if cloud.now < due { "PENDING" } else { "INSYNC" }),
            Err(_) => return Err(ApiError::new(404, "NoSuchChange", "A change with the specified ID does not exist")),
        },
        _ => return Err(call.unknown()),
    };
    Ok(Reply::xml(&format!("{}Response", call.operation), &result))
}

/// As Route 53 stores a name.
fn qualified(name: &str) -> String {
    let spelt = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.' | b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    name.trim_end_matches('.').to_lowercase().bytes().map(spelt).collect::<String>() + "."
}

/// A rehearsal has none of the zones that a spec takes from outside, so there every name has one.
fn zones_named(cloud: &Cloud, name: &str) -> Json {
    let (name, zones) = (qualified(name), cloud.resources(ZONE, ""));
    let mut ids: Vec<_> =
        zones.filter(|zone| qualified(zone.text("Name")) == name).map(|zone| zone.identifier).collect();
    if ids.is_empty() && cloud.process.is_rehearsal {
        ids.push(format!("Z{:.13}", digest(&name).to_uppercase()));
    }
    ids.iter().map(|id| json!({"Id": format!("/hostedzone/{id}"), "Name": name})).collect()
}

fn key(zone: &str, record: &Json) -> String {
    let text = |name: &str| record[name].as_str().unwrap_or_default();
    format!("{zone}|{}|{}|{}", qualified(text("Name")), text("Type"), text("SetIdentifier"))
}

fn as_json(element: &Element) -> Json {
    match (element.name.as_str(), &element.children[..]) {
        ("Name" | "DNSName", _) => json!(qualified(&element.text)),
        (_, []) => json!(element.text),
        ("ResourceRecords", records) => json!({"ResourceRecord": records.iter().map(as_json).collect::<Json>()}),
        (_, fields) => fields.iter().map(|field| (field.name.clone(), as_json(field))).collect(),
    }
}

/// Nothing is stored unless every change of the batch can be made.
fn change(cloud: &mut Cloud, zone: &str, call: &Call) -> Result<(), ApiError> {
    let request = Element::parse(&String::from_utf8_lossy(&call.content), "ChangeResourceRecordSetsRequest");
    let mut staged = BTreeMap::new();
    for change in request.ok_or_else(|| ApiError::invalid("Invalid XML"))?.items("ChangeBatch/Changes") {
        let record = change.at("ResourceRecordSet").map(as_json).filter(Json::is_object).unwrap_or_else(|| json!({}));
        let (key, action) = (key(zone, &record), change.text_at("Action").unwrap_or_default());
        let old = staged.remove(&key).unwrap_or_else(|| cloud.resource(RECORD, &key).map(|old| old.model));
        let has_values = record.get("TTL").is_some() && record.get("ResourceRecords").is_some();
        let fault = match (action, old) {
            ("CREATE", Some(_)) => "it already exists",
            ("DELETE", None) => "it was not found",
            ("DELETE", Some(old)) if old != record => "the values provided do not match the current values",
            _ if has_values == record.get("AliasTarget").is_some() => "it needs either an alias, or a TTL and values",
            _ => {
                staged.insert(key, (action != "DELETE").then_some(record));
                continue;
            }
        };
        let [name, kind] = ["Name", "Type"].map(|field| model::text(&record[field]));
        let message = format!(
            "Tried to {} resource record set [name='{name}', type='{kind}'] but {fault}",
            action.to_lowercase()
        );
        return Err(ApiError::new(400, "InvalidChangeBatch", message));
    }
    for (key, record) in staged {
        match record {
            Some(record) => cloud.save(&Resource::new(RECORD, &key, record)),
            None => cloud.discard(&Resource::new(RECORD, &key, json!({}))),
        }
    }
    Ok(())
}
