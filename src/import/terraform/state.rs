//! Terraform's state format 4.

use std::sync::LazyLock;

use regex::Regex;

use super::super::document::Document;
use super::super::object::items;
use crate::runtime::RunError;
use crate::value::Json;

/// One step of a module's path, with its key as a number or as quoted text.
static MODULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"module\.([^.\[]+)(?:\[(?:([0-9]+)|"((?:[^"\\]|\\.)*)")\])?(?:\.|$)"#).expect("the pattern is valid")
});

pub(super) struct Instance {
    /// As it is written: `module.network["blue"]`.
    module: String,
    /// The name and the key of each module on the way.
    pub modules: Vec<(String, Option<String>)>,
    pub type_name: String,
    pub name: String,
    /// Null, a number from `count`, or text from `for_each`.
    pub key: Json,
    /// Its block has no other instance, as with `count = var.create ? 1 : 0`.
    pub is_alone: bool,
    pub provider: String,
    /// It is no data source.
    pub is_managed: bool,
    pub is_deposed: bool,
    pub is_tainted: bool,
    pub attributes: Json,
    /// The values that `sensitive_attributes` marks.
    pub sensitive: Vec<Json>,
}

impl Instance {
    pub fn address(&self) -> String {
        let module = if self.module.is_empty() { String::new() } else { format!("{}.", self.module) };
        let key = match &self.key {
            Json::Null => String::new(),
            key => format!("[{}]", key.to_string().replace("${", "$${").replace("%{", "%%{")),
        };
        format!("{module}{}.{}{key}", self.type_name, self.name)
    }

    /// The address without keys, which is all that a `removed` block takes.
    pub fn block(&self) -> String {
        let modules: String = self.modules.iter().map(|(name, _)| format!("module.{name}.")).collect();
        format!("{modules}{}.{}", self.type_name, self.name)
    }
}

/// These are written into a `.tf` file, where other text could mean anything.
fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

fn modules(path: &str) -> Option<Vec<(String, Option<String>)>> {
    let (mut modules, mut length) = (Vec::new(), 0);
    for step in MODULE.captures_iter(path) {
        length += step[0].len();
        modules.push((step[1].to_owned(), step.get(2).or(step.get(3)).map(|key| key.as_str().to_owned())));
    }
    (length == path.len() && modules.iter().all(|(name, _)| is_identifier(name))).then_some(modules)
}

/// The value that a path of `get_attr` and `index` steps marks. A set has no index, so it is marked whole.
fn marked(attributes: &Json, path: &Json) -> Json {
    let mut value = attributes;
    for step in items(path) {
        let key = step["value"].get("value").unwrap_or(&step["value"]);
        value = match (value, key.as_u64().and_then(|index| usize::try_from(index).ok()), key.as_str()) {
            (Json::Array(_), Some(index), _) => &value[index],
            (Json::Object(_), _, Some(name)) => &value[name],
            _ => break,
        };
    }
    value.clone()
}

fn instances(resource: &Json) -> Option<Vec<Instance>> {
    let word = |key: &str| resource[key].as_str().filter(|text| is_identifier(text));
    let (module, all) = (resource["module"].as_str().unwrap_or_default(), resource["instances"].as_array()?);
    let current = all.iter().filter(|instance| instance["deposed"].is_null()).count();
    let instance = |instance: &Json| {
        let attributes =
            [&instance["attributes"], &instance["attributes_flat"]].into_iter().find(|it| it.is_object())?;
        Some(Instance {
            module: module.to_owned(),
            modules: modules(module)?,
            type_name: word("type")?.to_owned(),
            name: word("name")?.to_owned(),
            key: instance["index_key"].clone(),
            is_alone: current == 1,
            provider: instance["provider"].as_str().or(resource["provider"].as_str()).unwrap_or_default().to_owned(),
            is_managed: word("mode").filter(|mode| ["managed", "data", "ephemeral"].contains(mode))? == "managed",
            is_deposed: !instance["deposed"].is_null(),
            is_tainted: instance["status"] == "tainted",
            sensitive: items(&instance["sensitive_attributes"]).iter().map(|path| marked(attributes, path)).collect(),
            attributes: attributes.clone(),
        })
    };
    all.iter().map(instance).collect()
}

/// Why a JSON file is no state that can be read.
fn refusal(state: &Json) -> Option<String> {
    let has = |key: &str| state.get(key).is_some();
    let reason = match state["version"].as_u64() {
        _ if has("encrypted_data") || has("sops") => "is encrypted",
        _ if has("format_version") => "is what `terraform show -json` prints, and not the state itself",
        _ if has("backend") && !has("resources") => "only says where the state is kept",
        _ if has("deployment") => "is Pulumi's, and `cloudrec import pulumi` reads it",
        Some(4) if state["resources"].is_array() => return None,
        Some(version @ ..4) => return Some(format!("is in state format {version}, which is older than format 4")),
        Some(version @ 5..) => return Some(format!("is in state format {version}, which is newer than format 4")),
        _ => "is not Terraform's state: it lacks a version or a list of resources",
    };
    Some(reason.to_owned())
}

/// Every instance, and the values of the sensitive outputs.
pub(super) fn parse(document: &Document) -> Result<(Vec<Instance>, Vec<Json>), RunError> {
    let state = document.json()?;
    refusal(&state).map_or(Ok(()), |reason| Err(document.error(reason)))?;
    let mut all = Vec::new();
    for (index, resource) in items(&state["resources"]).iter().enumerate() {
        let damaged = || document.error(format!("is damaged: resources[{index}] lacks a valid address or attributes"));
        all.extend(instances(resource).ok_or_else(damaged)?);
    }
    let outputs = state["outputs"].as_object().into_iter().flat_map(|outputs| outputs.values());
    Ok((all, outputs.filter(|output| output["sensitive"] == true).map(|output| output["value"].clone()).collect()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_may_hold_anything_and_a_block_has_none() {
        let module = r#"module.a["x\"].module.y"].module.b[0]"#;
        let instance = json!({"index_key": "${z}", "attributes": {}});
        let mut resource =
            json!({"module": module, "mode": "managed", "type": "t", "name": "n", "instances": [instance]});
        let found = instances(&resource).unwrap().remove(0);
        assert_eq!(found.address(), module.to_owned() + r#".t.n["$${z}"]"#);
        assert_eq!(found.block(), "module.a.module.b.t.n");
        resource["name"] = "n }".into();
        assert!(instances(&resource).is_none());
    }

    #[test]
    fn a_sensitive_path_leads_through_lists_and_maps() {
        let attributes = json!({"environment": [{"variables": {"A": "hidden", "B": "shown"}}]});
        let path = json!([
            {"type": "get_attr", "value": "environment"},
            {"type": "index", "value": {"value": 0, "type": "number"}},
            {"type": "get_attr", "value": "variables"},
            {"type": "index", "value": {"value": "A", "type": "string"}},
        ]);
        assert_eq!(marked(&attributes, &path), "hidden");
    }
}
