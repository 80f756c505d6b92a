//! One record set, as a spec has it and as Route 53's XML does.

use serde_json::json;

use crate::value::{Json, Value};
use crate::xml::Element;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Boolean,
    Values,
    Object(&'static [(&'static str, Kind)]),
}

use Kind::{Boolean, Number, Object, Text, Values};

/// In the order that Route 53's XML schema demands.
const FIELDS: &[(&str, Kind)] = &[
    ("Name", Text),
    ("Type", Text),
    ("SetIdentifier", Text),
    ("Weight", Number),
    ("Region", Text),
    ("GeoLocation", Object(&[("ContinentCode", Text), ("CountryCode", Text), ("SubdivisionCode", Text)])),
    ("Failover", Text),
    ("MultiValueAnswer", Boolean),
    ("TTL", Text),
    ("ResourceRecords", Values),
    ("AliasTarget", Object(&[("HostedZoneId", Text), ("DNSName", Text), ("EvaluateTargetHealth", Boolean)])),
    ("HealthCheckId", Text),
    ("CidrRoutingConfig", Object(&[("CollectionId", Text), ("LocationName", Text)])),
    (
        "GeoProximityLocation",
        Object(&[
            ("AWSRegion", Text),
            ("LocalZoneGroup", Text),
            ("Coordinates", Object(&[("Latitude", Text), ("Longitude", Text)])),
            ("Bias", Number),
        ]),
    ),
];

pub fn text_element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
}

fn write(name: &str, kind: Kind, value: &Json) -> String {
    let content: String = match kind {
        // CloudFormation makes it optional, and Route 53 does not.
        _ if value.is_null() && name == "EvaluateTargetHealth" => return text_element(name, "false"),
        _ if value.is_null() => return String::new(),
        Text | Number | Boolean => return text_element(name, &Value::plain(value.clone()).text().unwrap_or_default()),
        Values => {
            let record = |value| format!("<ResourceRecord>{}</ResourceRecord>", write("Value", Text, value));
            value.as_array().into_iter().flatten().map(record).collect()
        }
        Object(fields) => fields.iter().map(|(name, kind)| write(name, *kind, &value[name])).collect(),
    };
    if content.is_empty() { content } else { format!("<{name}>{content}</{name}>") }
}

fn read(kind: Kind, element: &Element) -> Json {
    match kind {
        Text => json!(element.text),
        Number | Boolean => serde_json::from_str(&element.text).unwrap_or_default(),
        Values => element.children.iter().filter_map(|record| record.text_at("Value")).collect(),
        Object(fields) => {
            fields.iter().filter_map(|(name, kind)| Some((*name, read(*kind, element.at(name)?)))).collect()
        }
    }
}

pub fn change(action: &str, record: &Json) -> String {
    format!("<Change><Action>{action}</Action>{}</Change>", write("ResourceRecordSet", Object(FIELDS), record))
}

pub fn model_of(element: &Element) -> Json {
    let mut model = read(Object(FIELDS), element);
    // A delete repeats the name as it is read. Only a wildcard, which Route 53 takes in either form, is made readable.
    model["Name"] = element.text_at("Name").unwrap_or_default().replace(r"\052", "*").into();
    model
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_written_in_the_order_of_the_service_and_read_back_the_same() {
        let record =
            json!({"ResourceRecords": ["\"a<b&c\""], "TTL": "60", "Weight": 0, "Type": "TXT", "Name": "*.a.com."});
        let xml = change("CREATE", &record);
        assert!(xml.contains("<Name>*.a.com.</Name><Type>TXT</Type><Weight>0</Weight><TTL>60</TTL>"), "{xml}");
        let stored = Element::parse(&xml.replace('*', r"\052"), "Change").unwrap();
        assert_eq!(model_of(stored.at("ResourceRecordSet").unwrap()), record);
    }

    #[test]
    fn an_alias_says_whether_it_evaluates_health_and_has_no_empty_list_of_values() {
        let xml = change("UPSERT", &json!({"ResourceRecords": [], "AliasTarget": {"DNSName": "b"}}));
        assert!(xml.contains("<EvaluateTargetHealth>false<") && !xml.contains("<ResourceRecords"), "{xml}");
    }
}
