//! The form of `local_code.yaml`: the properties that may name a local file or folder.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Schema;
use super::quirks::Fact;
use crate::path::Path;

/// What becomes of a single file. A folder is always zipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Packaging {
    /// It is uploaded as it is.
    #[default]
    File,
    /// It is zipped, unless it is a zip.
    Zip,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodeProperty {
    pub path: Path,
    #[serde(default)]
    pub packaging: Packaging,
    /// The keys of the map that names the object. Without them, the property takes `s3://BUCKET/KEY`.
    pub fields: Option<ObjectFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectFields {
    pub bucket: String,
    pub key: String,
    pub version: Option<String>,
}

#[derive(Deserialize)]
struct Group {
    types: HashMap<String, Vec<CodeProperty>>,
}

/// The file is part of the binary, and a test proves that it parses.
static GROUPS: LazyLock<Vec<Fact<Group>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("local_code.yaml")).expect("local_code.yaml is valid"));

impl Schema {
    pub fn code_properties(&self) -> impl Iterator<Item = &'static CodeProperty> {
        GROUPS.iter().filter_map(|group| group.types.get(&self.type_name)).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::Registry;

    #[test]
    fn every_listed_property_has_the_form_that_its_schema_gives_it() {
        let registry = Registry::bundled();
        for name in GROUPS.iter().flat_map(|group| group.types.keys()) {
            let Some(schema) = registry.get(name) else {
                assert!(registry.is_unmanageable(name), "{name}");
                continue;
            };
            for CodeProperty { path, fields, .. } in schema.code_properties() {
                let texts = match fields {
                    Some(it) => [&it.bucket, &it.key].into_iter().chain(&it.version).map(|it| path.child(it)).collect(),
                    None => vec![path.clone()],
                };
                assert!(texts.iter().all(|path| schema.root().at(path).types() == ["string"]), "{name} {path}");
            }
        }
    }
}
