//! `propertyTransform`: the schema's expression for how a read returns a value.

use jsonata_core::evaluator::Evaluator;
use jsonata_core::value::JValue;

use super::scalar;
use crate::path::Path;
use crate::schema::Schema;
use crate::value::{Json, Value};

/// Whether a transform turns the value at `path` in `desired` into `live`.
pub(super) fn explains(schema: &Schema, path: &Path, desired: &Value, live: &Json, edited: bool) -> bool {
    let mut expressions = schema.transforms.iter().filter(|(at, _)| at.matches(path)).peekable();
    let (Some(_), Some(wanted)) = (expressions.peek(), desired.get(path)) else { return false };
    let wanted = wanted.text().unwrap_or_default();
    // An expression names fields from the top of the model or from any object on the way down.
    let scopes = (0..path.steps().len()).rev().filter_map(|depth| desired.get(&path.prefix(depth)));
    let scopes: Vec<_> =
        scopes.filter(|scope| scope.as_map().is_some()).map(|scope| scope.masked().to_string()).collect();
    expressions.flat_map(|(_, code)| code.split("$OR")).any(|code| {
        // Outside its scope an expression finds no field, and may still give text that would match anything.
        let unbound = evaluate(code, "{}");
        let mut results = scopes.iter().filter_map(|scope| evaluate(code, scope)).peekable();
        let nearest = results.peek().cloned().filter(|result| !result.is_string() || !edited);
        let result = results.find(|result| Some(result) != unbound.as_ref()).or(nearest);
        result.is_some_and(|result| fits(&result, &wanted, live, edited))
    })
}

fn evaluate(code: &str, scope: &str) -> Option<Json> {
    let expression = jsonata_core::parser::parse(code.trim()).ok()?;
    let result = Evaluator::new().evaluate(&expression, &JValue::from_json_str(scope).ok()?).ok()?;
    serde_json::to_value(&result).ok().filter(|json| !json.is_null())
}

fn fits(result: &Json, wanted: &str, live: &Json, edited: bool) -> bool {
    match (result, live) {
        _ if result == live || scalar::retyped(result, live).is_some() => true,
        (Json::Array(results), Json::Array(items)) => {
            results.len() == items.len()
                && results.iter().zip(items).all(|(result, item)| fits(result, "", item, false))
        }
        (Json::String(result), Json::String(live)) => {
            pattern(result, wanted, edited).is_some_and(|p| p.is_match(live).unwrap_or(false))
        }
        _ => false,
    }
}

/// Reads a result as a pattern, in which the user's own text is literal and ends at a segment's end.
fn pattern(result: &str, wanted: &str, edited: bool) -> Option<fancy_regex::Regex> {
    let has_syntax = |text: &str| text.contains(['*', '+', '?', '[', '(', '|', '^', '$']);
    let compile = |source: &str| fancy_regex::Regex::new(&format!("^(?:{source})$")).ok();
    let lower = wanted.to_lowercase();
    let own = [wanted, &lower].into_iter().find_map(|own| result.rsplit_once(own).map(|around| (own, around)));
    let source = match own.filter(|(own, _)| !own.is_empty()) {
        Some((own, (before, after))) if has_syntax(before) || has_syntax(after) => {
            let boundary = if after.starts_with(".*") { "(?![0-9A-Za-z])" } else { "" };
            format!("{before}{}{boundary}{after}", fancy_regex::escape(own))
        }
        Some(_) => return None,
        // A pattern that no longer holds the desired value, such as "any key" for an alias, cannot confirm an edited
        // one.
        None if edited || !has_syntax(result) || has_syntax(wanted) => return None,
        // A desired value that already fits the pattern is in the service's own form, and is compared as it stands.
        None => return compile(result).filter(|pattern| !pattern.is_match(wanted).unwrap_or(true)),
    };
    compile(&source)
}
