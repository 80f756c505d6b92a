//! Documents: JSON given as an object or as text, and IAM policies among them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::comparison::Rule;
use super::scalar;
use crate::value::Json;

/// What IAM takes a policy without a `Version` to be.
const DEFAULT_POLICY_VERSION: &str = "2008-10-17";

fn parsed<'j>(value: &'j Json, other: &Json) -> Option<Cow<'j, Json>> {
    let Json::String(text) = value else { return Some(Cow::Borrowed(value)) };
    let json = serde_json::from_str::<Json>(text).ok();
    // Nearly any text is YAML, so text is read as YAML only against an object, and only without anchors, which could
    // expand without limit.
    let yaml = || serde_yaml::from_str::<Json>(text).ok();
    let may_be_yaml = other.is_object() && !text.contains(": &") && !text.contains("- &");
    json.or_else(|| may_be_yaml.then(yaml).flatten()).filter(|json| json.is_object() || json.is_array()).map(Cow::Owned)
}

/// With `loose`, a scalar may come in another type, and a null may be left out.
pub(super) fn equivalent(wanted: &Json, live: &Json, loose: bool) -> Option<Rule> {
    if wanted.is_array() && live.is_array() {
        return None;
    }
    let (wanted, live) = (parsed(wanted, live)?, parsed(live, wanted)?);
    if !wanted.is_object() && !wanted.is_array() {
        return None;
    }
    if same(&wanted, &live, loose) {
        return Some(Rule::JsonText);
    }
    (policy(&wanted)? == policy(&live)?).then_some(Rule::Policy)
}

fn same(one: &Json, other: &Json, loose: bool) -> bool {
    match (one, other) {
        (Json::Object(ours), Json::Object(theirs)) => {
            let is_in_both = |key: &String| ours.contains_key(key) && theirs.contains_key(key);
            ours.keys()
                .chain(theirs.keys())
                .all(|key| (loose || is_in_both(key)) && same(&one[key], &other[key], loose))
        }
        (Json::Array(ours), Json::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| same(a, b, loose))
        }
        _ => {
            one == other || (scalar::retyped(one, other).is_some() && (loose || (one.is_number() && other.is_number())))
        }
    }
}

fn as_list(value: &Json) -> &[Json] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// One or many values as a sorted set of their texts.
fn set(value: &Json, respell: fn(String) -> String) -> Json {
    let text = |item: &Json| respell(item.as_str().map_or_else(|| item.to_string(), String::from));
    as_list(value).iter().map(text).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn sorted(object: &Json, entry: impl Fn(&str, &Json) -> (String, Json)) -> Json {
    let Some(fields) = object.as_object() else { return object.clone() };
    fields.iter().map(|(key, value)| entry(key, value)).collect::<BTreeMap<_, _>>().into_iter().collect()
}

/// An account's number and its root ARN name the same principal.
fn principal(text: String) -> String {
    let root = text.strip_prefix("arn:").and_then(|rest| rest.split_once(":iam::")?.1.strip_suffix(":root"));
    root.filter(|account| account.len() == 12).map_or_else(|| text.clone(), String::from)
}

/// The canonical form of an IAM policy. Actions and condition keys are case-insensitive in IAM; values are not.
fn policy(document: &Json) -> Option<Json> {
    let statement = |statement: &Json| {
        let mut fields = sorted(statement, |key, value| {
            let value = match key {
                "Action" | "NotAction" => set(value, |action| action.to_ascii_lowercase()),
                "Resource" | "NotResource" => set(value, |resource| resource),
                "Principal" | "NotPrincipal" if value == "*" => serde_json::json!({"AWS": ["*"]}),
                "Principal" | "NotPrincipal" => sorted(value, |kind, names| (kind.to_owned(), set(names, principal))),
                "Condition" => sorted(value, |operator, tests| {
                    (
                        operator.to_owned(),
                        sorted(tests, |key, values| (key.to_ascii_lowercase(), set(values, |value| value))),
                    )
                }),
                _ => value.clone(),
            };
            (key.to_owned(), value)
        });
        if let Some(fields) = fields.as_object_mut() {
            fields.retain(|key, value| {
                !((key == "Sid" && value == "") || (key == "Condition" && *value == serde_json::json!({})))
            });
        }
        fields
    };
    let statements: Json = as_list(document.get("Statement")?).iter().map(statement).collect();
    let mut canonical = document.as_object()?.clone();
    canonical.insert("Statement".into(), set(&statements, |text| text));
    canonical.entry("Version").or_insert_with(|| DEFAULT_POLICY_VERSION.into());
    Some(Json::Object(canonical))
}
