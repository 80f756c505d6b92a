//! How the sandbox answers custom resources, as the `provider` command sets it.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProviderScript {
    /// Requests are accepted, and nothing comes of them.
    pub silent: bool,
    /// Fields that are laid over each answer.
    pub answer: Map<String, Json>,
    /// Text that is put in the place of each answer.
    pub body: Option<String>,
    /// An update that changes one of these properties makes a new resource.
    pub replaced_by: Vec<String>,
}
