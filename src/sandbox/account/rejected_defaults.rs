//! Defaults that a test makes a type fill in, to imitate handlers that reject their own output.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::cloud::Cloud;
use super::store::Table;
use crate::path::Path;
use crate::sandbox::error::HandlerError;
use crate::sandbox::model;

/// Keyed by type and path.
pub const REJECTED_DEFAULTS: Table<RejectedDefault> = Table::named("invented");

/// A default that a type fills in and then rejects in an update, as set by the `fill_and_refuse` command.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RejectedDefault {
    #[serde(rename = "type")]
    pub type_name: String,
    pub path: Path,
    pub value: Json,
    message: String,
    code: Option<String>,
}

/// Fails an update whose model holds one of the type's rejected defaults.
pub fn check_update(cloud: &Cloud, type_name: &str, desired: &Json) -> Result<(), HandlerError> {
    let mut defaults = cloud.store.scan(&REJECTED_DEFAULTS, &[type_name], "");
    match defaults.find(|rejected| model::get(desired, &rejected.path).is_some()) {
        Some(RejectedDefault { code, message, .. }) => {
            Err(HandlerError::new(code.as_deref().unwrap_or("InvalidRequest"), message))
        }
        None => Ok(()),
    }
}
