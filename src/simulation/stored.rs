//! A resource as the sandbox holds it, and the commands that change it from outside.

use serde::Deserialize;
use serde_json::json;

use crate::value::{Identifier, Json};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Stored {
    #[serde(rename = "type")]
    pub type_name: String,
    pub identifier: Identifier,
    pub model: Json,
}

impl Stored {
    /// The command that changes its updatable value.
    pub fn alteration(&self, level: &str) -> Json {
        let tag = self.model["Tags"].as_array().and_then(|tags| tags.iter().position(|tag| tag["Key"] == "level"));
        let is_policy = self.model["PolicyDocument"].is_object();
        let untagged = if is_policy { "/PolicyDocument/Statement/0/Sid" } else { "/labels/level" };
        let path = tag.map_or(untagged.to_owned(), |index| format!("/Tags/{index}/Value"));
        json!({"do": "edit", "type": self.type_name, "identifier": self.identifier, "path": path, "value": level})
    }

    pub fn removal(&self) -> Json {
        json!({"do": "remove", "type": self.type_name, "identifier": self.identifier})
    }
}
