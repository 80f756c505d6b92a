//! Pages and lists in RDS's Query protocol.

use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{Call, page_token};

/// Encodes one page of `entries`, each of which is a cursor and an item.
pub fn page(
    cloud: &Cloud,
    call: &Call,
    [list, member]: [&str; 2],
    entries: impl Iterator<Item = (String, Json)>,
) -> Result<Json, ApiError> {
    let most = call.number("MaxRecords");
    if most.is_some_and(|most| !(20..=100).contains(&most)) {
        return Err(invalid_value("Invalid value for MaxRecords. Must be between 20 and 100"));
    }
    let (page, next) = cloud.page(entries, most);
    let members: Json = page.into_iter().map(|(_, entry)| entry).collect();
    Ok(json!({list: {member: members}, "Marker": next.map(|(cursor, _)| page_token(cursor))}))
}

pub fn invalid_value(message: &str) -> ApiError {
    ApiError::new(400, "InvalidParameterValue", message)
}

/// A list in a Query request: `name.1`, `name.2` and so on, each followed by `suffix`.
pub fn numbered<'a>(call: &'a Call, name: &str, suffix: &str) -> Vec<&'a str> {
    (1..).map_while(|index| call.text(&format!("{name}.{index}{suffix}"))).collect()
}
