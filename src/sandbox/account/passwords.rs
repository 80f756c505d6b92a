//! Database passwords. The account keeps a salted hash; the password itself stays in this process's memory.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::resource::Resource;
use crate::sandbox::ids::{digest, random_hex};
use crate::sandbox::{facts, model};

/// Every password that this process saw set, in order, keyed by its hash.
#[derive(Default)]
pub struct Passwords(IndexMap<String, String>);

impl Passwords {
    /// Replaces each plaintext password in the model with its hash. One that was set earlier is already a hash.
    pub fn hash(&mut self, resource: &mut Resource) {
        for path in &facts::of(&resource.type_name).hashed {
            if let Some(Json::String(password)) = model::get(&resource.model, path) {
                let salt = random_hex(16);
                let hash = format!("{salt}:{}", digest(format!("{salt}{password}")));
                self.0.insert(hash.clone(), password.clone());
                model::set(&mut resource.model, path, json!({"sha256": hash}));
            }
        }
    }

    /// The model, with the passwords that this process saw put back.
    pub fn reveal(&self, resource: &Resource) -> Json {
        let mut revealed = resource.model.clone();
        for path in &facts::of(&resource.type_name).hashed {
            let hash = model::get(&resource.model, path).and_then(|stored| stored["sha256"].as_str());
            if let Some(password) = hash.and_then(|hash| self.0.get(hash)) {
                model::set(&mut revealed, path, json!(password));
            }
        }
        revealed
    }

    pub fn list(&self) -> Json {
        self.0.values().cloned().collect()
    }
}
