//! The ways in which services normalize a scalar.

use super::comparison::Rule;
use super::cursor::Cursor;
use super::options::Setting;
use crate::schema::quirks;
use crate::value::{Json, Value, canonical_domain};

pub(super) struct Context<'c, 'a> {
    pub options: Setting<'a>,
    pub at: &'c Cursor<'a>,
    /// The spec has newly declared or changed the value.
    pub edited: bool,
    /// A read has given this very value back before.
    pub echoed: bool,
    /// The applied text, if the spec has changed since.
    pub edited_from: Option<&'c str>,
}

/// Whether two values are equal, even if only one of them is held as a secret.
pub(super) fn identical(one: &Value, other: &Value) -> bool {
    let sensitive = one.is_sensitive() || other.is_sensitive();
    let exposed = || Some((one.expose().ok()?, other.expose().ok()?));
    (one == other && one.unknown().is_none())
        || (sensitive && exposed().is_some_and(|(a, b)| a == b || retyped(&a, &b).is_some()))
}

/// Matches the same scalar in another type: `5`, `5.0` and `"5"`, or `true` and `"true"`. Two strings never match by
/// this rule, since `1.10` is not `1.1`.
pub(super) fn retyped(one: &Json, other: &Json) -> Option<Rule> {
    let are_equal = match (one, other) {
        (Json::Number(a), Json::Number(b)) => (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64(),
        (Json::Number(number), Json::String(text)) | (Json::String(text), Json::Number(number)) => {
            text.parse().is_ok_and(|parsed: serde_json::Number| {
                parsed == *number || retyped(&Json::Number(parsed), &Json::Number(number.clone())).is_some()
            })
        }
        (Json::Bool(flag), Json::String(text)) | (Json::String(text), Json::Bool(flag)) => {
            text.eq_ignore_ascii_case(&flag.to_string())
        }
        _ => false,
    };
    are_equal.then_some(Rule::ScalarType)
}

/// An edit from one ARN to another is a change, even if a read shortens both to the same name.
pub(super) fn moves_between_arns(context: &Context<'_, '_>, wanted: &Json) -> bool {
    let both = context.edited_from.zip(wanted.as_str());
    both.is_some_and(|(old, new)| old.starts_with("arn:") && new.starts_with("arn:"))
}

pub(super) fn normalization_rule(context: &Context<'_, '_>, wanted: &Json, live: &Json) -> Option<Rule> {
    let (general, schema, path) = (quirks::general(), context.options.schema, &context.at.path);
    if !context.edited
        && !context.echoed
        && schema.quirks.floating.iter().any(|fact| fact.path == *path && fact.value == *wanted)
    {
        return Some(Rule::Floating);
    }
    let (wanted, live) = (wanted.as_str()?, live.as_str()?);
    // A key that the user chose, such as an environment variable's, says nothing about its value.
    let name = if context.at.is_schema_property { path.property() } else { "" };
    let format = context.at.node.keyword("format").and_then(Json::as_str).unwrap_or_default();
    let is_caseless = || {
        let spellings = context.at.node.choices().into_iter().filter_map(Json::as_str);
        spellings.filter(|choice| choice.eq_ignore_ascii_case(wanted)).count() == 1
            || schema.quirks.caseless.covers(path)
            || general.caseless_names.is_match(name)
            || (general.caseless_services.is_match(&schema.type_name) && general.caseless_service_names.is_match(name))
    };
    let is_domain = || general.domain_names.is_match(name) || schema.quirks.domain.covers(path);
    let is_reference = || general.reference_names.is_match(name);
    let account = context.options.account;
    let rules: [(Rule, &dyn Fn() -> bool); 7] = [
        (Rule::Case, &|| wanted.eq_ignore_ascii_case(live) && is_caseless()),
        (Rule::FinalDot, &|| is_domain() && canonical_domain(wanted) == canonical_domain(live)),
        (Rule::NameOrArn, &|| {
            (is_name_in_arn(wanted, live, account) || is_name_in_arn(live, wanted, account)) && is_reference()
        }),
        (Rule::Version, &|| {
            live.strip_prefix(wanted).is_some_and(|rest| rest.starts_with('.')) && general.version_names.is_match(name)
        }),
        (Rule::Address, &|| {
            ["Cidr", "CIDR", "Ipv6", "Address"].iter().any(|part| name.contains(part))
                && parse_equal(network, wanted, live)
        }),
        (Rule::Amount, &|| {
            (format == "google-duration" || schema.quirks.quantity.covers(path)) && parse_equal(amount, wanted, live)
        }),
        (Rule::Time, &|| {
            (format.contains("date") || name.contains("Time") || name.contains("Date"))
                && parse_equal(instant, wanted, live)
        }),
    ];
    rules.into_iter().find(|(_, holds)| holds()).map(|(rule, _)| rule)
}

/// A text without the differences that the commonest of these rules overlook. It only guides a search.
pub(super) fn loose_text(text: &str) -> String {
    let name = if text.starts_with("arn:") { text.rsplit([':', '/']).next().unwrap_or(text) } else { text };
    let number = || name.parse::<f64>().ok().map(|number| number.to_string());
    number().or_else(|| Some(network(name)?.to_string())).unwrap_or_else(|| name.trim_end_matches('.').to_lowercase())
}

fn parse_equal<T: PartialEq>(read: fn(&str) -> Option<T>, one: &str, other: &str) -> bool {
    read(one).is_some_and(|one| read(other) == Some(one))
}

/// Whether `name` is the name within `arn`.
fn is_name_in_arn(name: &str, arn: &str, account: Option<&str>) -> bool {
    let parts: Vec<_> = arn.splitn(6, ':').collect();
    let ["arn", _, service, _, owner, resource] = parts[..] else { return false };
    if name.is_empty() || !(owner.is_empty() || account.is_none_or(|account| account == owner)) {
        return false;
    }
    let unprefixed = resource.split_once([':', '/']).map(|(_, rest)| rest);
    // Only IAM puts a path, which is no part of the name, before it. Log groups' ARNs end in `:*`.
    let last = if service == "iam" { resource.rsplit('/').next() } else { None };
    [Some(resource), unprefixed, unprefixed.and_then(|rest| rest.strip_suffix(":*")), last].contains(&Some(name))
}

fn network(text: &str) -> Option<ipnet::IpNet> {
    let block = text.parse::<ipnet::IpNet>().map(|block| block.trunc());
    block.ok().or_else(|| text.parse::<std::net::IpAddr>().ok().map(Into::into))
}

/// Parses an amount with a unit into thousandths, so that `1000m` equals `1` exactly.
fn amount(text: &str) -> Option<i128> {
    let (digits, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let factor = match unit {
        "" | "s" => 1.0,
        "m" => 1e-3,
        "k" | "K" => 1e3,
        "M" => 1e6,
        "G" => 1e9,
        "Ki" => 1024.0,
        "Mi" => 1024_f64.powi(2),
        "Gi" => 1024_f64.powi(3),
        _ => return None,
    };
    Some((digits.parse::<f64>().ok()? * factor * 1000.0).round() as i128)
}

fn instant(text: &str) -> Option<std::time::SystemTime> {
    let text = if text.is_ascii() { text.strip_suffix("+00:00").unwrap_or(text) } else { text };
    humantime::parse_rfc3339_weak(text).ok()
}
