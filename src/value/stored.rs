//! How a value is written to state and saved plans.
//!
//! It is plain JSON, except for objects whose only key is one of three markers.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Fingerprint, Json, Secret, Unknown, Value};

const SECRET: &str = "$secret";
const UNKNOWN: &str = "$unknown";
/// Wraps a user's own map that would read as a marker.
const MAP: &str = "$map";

#[derive(serde::Serialize, serde::Deserialize)]
struct Sealed {
    reference: String,
    fingerprint: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bare: bool,
}

fn marked<S: Serializer>(serializer: S, marker: &str, content: &impl Serialize) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(1))?;
    map.serialize_entry(marker, content)?;
    map.end()
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(map) if map.len() == 1 && [SECRET, UNKNOWN, MAP].iter().any(|m| map.contains_key(*m)) => {
                marked(serializer, MAP, map)
            }
            Self::Map(map) => map.serialize(serializer),
            Self::Unknown(unknown) => marked(serializer, UNKNOWN, &unknown.sensitive),
            Self::Secret(secret) => {
                let sealed = Sealed {
                    reference: secret.reference().to_owned(),
                    fingerprint: secret.fingerprint().cloned(),
                    bare: secret.is_bare(),
                };
                marked(serializer, SECRET, &sealed)
            }
        }
    }
}

/// Reads the stored form. JSON from anywhere else goes through [`Value::plain`].
impl From<Json> for Value {
    fn from(json: Json) -> Self {
        let entries =
            |map: serde_json::Map<_, _>| Self::Map(map.into_iter().map(|(k, v)| (k, Self::from(v))).collect());
        let map = match json {
            Json::Array(items) => return Self::List(items.into_iter().map(Self::from).collect()),
            Json::Object(map) => map,
            scalar => return Self::plain(scalar),
        };
        let only_entry = if map.len() == 1 { map.iter().next() } else { None };
        match only_entry.map(|(key, content)| (key.as_str(), content)) {
            Some((MAP, Json::Object(inner))) => entries(inner.clone()),
            Some((UNKNOWN, Json::Bool(sensitive))) => {
                Self::Unknown(Unknown { sensitive: *sensitive, ..Unknown::AFTER_APPLY })
            }
            Some((SECRET, content)) => match serde_json::from_value::<Sealed>(content.clone()) {
                Ok(sealed) => Self::Secret(Secret::sealed(sealed.reference, sealed.fingerprint, sealed.bare)),
                Err(_) => entries(map),
            },
            _ => entries(map),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Salt, Vault};

    fn round_trip(value: &Value) -> (String, Value) {
        let text = serde_json::to_string(value).unwrap();
        let read = serde_json::from_str(&text).unwrap();
        (text, read)
    }

    #[test]
    fn a_secret_is_stored_as_its_reference_and_fingerprint() {
        let mut value = Value::List(vec![Value::Secret(Secret::new("hunter2-canary", "{{resolve:env:A}}"))]);
        Vault::new(Salt::random()).stamp(&mut value);
        let (text, read) = round_trip(&value);
        assert!(!text.contains("canary") && !format!("{value:?}").contains("canary"), "{text}");
        assert_eq!(read, value);
        assert!(read.expose().is_err());
    }

    #[test]
    fn a_map_that_looks_like_a_marker_stays_a_map() {
        for text in ["{$unknown: true}", "{$map: {$secret: {reference: a}}}"] {
            let value = Value::yaml(text);
            assert_eq!(round_trip(&value).1, value);
        }
    }
}
