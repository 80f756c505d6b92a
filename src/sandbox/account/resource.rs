//! One resource in the account.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::sandbox::{facts, model};
use crate::schema::Schema;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resource {
    pub type_name: String,
    pub identifier: String,
    /// Always an object. It includes the writeOnly values.
    pub model: Json,
    /// What the service stores outside the model, such as a secret's versions.
    #[serde(rename = "hidden", default, skip_serializing_if = "Json::is_null")]
    pub service_data: Json,
}

impl Resource {
    pub fn new(type_name: &str, identifier: &str, model: Json) -> Self {
        Self { type_name: type_name.to_owned(), identifier: identifier.to_owned(), model, service_data: Json::Null }
    }

    /// A string property; empty if there is none.
    pub fn text(&self, property: &str) -> &str {
        self.model[property].as_str().unwrap_or_default()
    }

    pub fn has(&self, property: &str) -> bool {
        self.model.get(property).is_some()
    }

    pub fn unique_name(&self) -> Option<String> {
        let parts = facts::of(&self.type_name).unique.iter().map(|path| model::get(&self.model, path).map(model::text));
        parts.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty()).map(|parts| parts.join("|"))
    }

    /// For an inline child: the name of the parent's list that it appears in, and its element there.
    pub fn as_element(&self, parent: &Schema) -> Option<(&'static str, Json)> {
        let list = facts::of(&self.type_name).shows_in.as_ref()?.list.as_ref()?;
        let element = parent.root().property(list).items();
        let shown = model::fields(&self.model).filter(|(key, _)| element.declares(key));
        Some((list, Json::Object(shown.map(|(key, value)| (key.clone(), value.clone())).collect())))
    }
}
