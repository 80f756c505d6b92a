//! JSON Schemas of a spec and of a project file, for editors.
//!
//! They complete and check names. They cannot check a value, since an editor takes `!Ref Days` for a text.

use std::collections::HashMap;

use serde_json::{Map, json};

use super::listed;
use crate::path::{Path, PatternStep};
use crate::schema::{Node, Registry, Schema};
use crate::value::Json;

/// The keys of a map that stands for a value, as `Call` in `json_schema.yaml` has them.
const CALL_KEYS: &str = "^(Ref|Fn::.+|DefaultValue)$";
/// The limit on lists and dictionaries directly within each other. It stops one that holds itself.
const MAX_NESTING: usize = 6;

/// The file is part of the binary, and a test proves that it parses.
fn part(name: &str) -> Json {
    let mut parts: Json = serde_yaml::from_str(include_str!("json_schema.yaml")).expect("json_schema.yaml is valid");
    parts[name].take()
}

fn reference(name: &str) -> Json {
    json!({"$ref": format!("#/definitions/{name}")})
}

/// The definitions of one type's objects. An object that several properties share, or that holds itself, has one.
struct Objects<'a> {
    schema: &'a Schema,
    names: HashMap<Vec<*const Json>, String>,
    definitions: &'a mut Map<String, Json>,
}

impl Objects<'_> {
    fn value(&mut self, node: &Node<'_>, nesting: usize) -> Json {
        let choices = node.choices();
        if !node.property_names().is_empty() {
            reference(&self.object(node))
        } else if nesting >= MAX_NESTING {
            json!({})
        } else if node.items().is_described() {
            json!({"items": self.value(&node.items(), nesting + 1)})
        } else if node.is_dictionary() {
            let values = self.value(&node.child_matching(&PatternStep::Wildcard), nesting + 1);
            json!({"properties": {}, "patternProperties": {CALL_KEYS: {}}, "additionalProperties": values})
        } else if !choices.is_empty() {
            json!({"examples": choices})
        } else if node.types() == ["boolean"] {
            json!({"examples": [true, false]})
        } else {
            json!({})
        }
    }

    /// The name of the object's definition.
    fn object(&mut self, node: &Node<'_>) -> String {
        let identity = node.identity();
        if let Some(name) = self.names.get(&identity) {
            return name.clone();
        }
        let (is_root, stem) = (self.names.is_empty(), self.schema.type_name.replace("::", "."));
        let name = if is_root { stem } else { format!("{stem}.{}", self.names.len()) };
        self.names.insert(identity, name.clone());
        let mut properties = Map::new();
        for key in node.property_names() {
            let mut property = self.value(&node.property(key), 0);
            if is_root {
                self.describe(key, &mut property);
            }
            properties.insert(key.to_owned(), property);
        }
        let mut object = json!({"properties": properties});
        if node.is_closed() {
            object["patternProperties"] = json!({CALL_KEYS: {}});
            object["additionalProperties"] = false.into();
        }
        let required: indexmap::IndexSet<_> = node.required().into_iter().filter(|key| node.declares(key)).collect();
        if !required.is_empty() {
            object["if"] = reference("Call");
            object["else"] = json!({"required": required});
        }
        self.definitions.insert(name.clone(), object);
        name
    }

    /// What an edit of a top-level property would do.
    fn describe(&self, key: &str, property: &mut Json) {
        let (schema, path) = (self.schema, Path::of([key]));
        let is_fixed = schema.create_only.covers(&path);
        let traits = [
            (is_fixed, "createOnly: a change replaces the resource"),
            (!is_fixed && schema.create_only.overlaps(&path), "parts of it are createOnly"),
            (schema.conditional_create_only.covers(&path), "some changes replace the resource"),
            (schema.write_only.covers(&path), "writeOnly: no read returns it"),
            (schema.read_only.covers(&path), "readOnly: only the service sets it"),
        ];
        let types = schema.root().property(key).types().join(" or ");
        let traits = traits.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text);
        property["description"] =
            listed(std::iter::once(types.as_str()).filter(|it| !it.is_empty()).chain(traits)).into();
        if schema.read_only.covers(&path) {
            property["doNotSuggest"] = true.into();
        }
    }
}

/// It has the name of every type, and the properties of `types`.
pub fn of_spec(registry: &Registry, types: &[String]) -> Json {
    let (mut document, mut definitions, mut cases) = (part("spec"), Map::new(), Vec::new());
    for schema in types.iter().filter_map(|name| registry.get(name)).filter(|schema| !schema.is_custom()) {
        let mut objects = Objects { schema: &schema, names: HashMap::new(), definitions: &mut definitions };
        cases.push(json!({
            "if": {"required": ["Type"], "properties": {"Type": {"const": schema.type_name}}},
            "then": {"properties": {"Properties": reference(&objects.object(&schema.root()))}},
        }));
    }
    let all = &mut document["definitions"];
    if let Some(names) = all["Type"]["examples"].as_array_mut() {
        let unlisted: Vec<_> = registry.names().into_iter().map(Json::from).filter(|it| !names.contains(it)).collect();
        names.extend(unlisted);
    }
    all["Type"]["then"]["enum"] = all["Type"]["examples"].clone();
    if let Some(known) = all["Resource"]["allOf"].as_array_mut() {
        known.extend(cases);
    }
    if let Some(all) = all.as_object_mut() {
        all.extend(definitions);
    }
    document
}

pub fn of_project() -> Json {
    let (mut document, settings) = (part("project"), part("project_settings"));
    for level in document["definitions"].as_object_mut().into_iter().flat_map(Map::values_mut) {
        for (key, setting) in settings.as_object().into_iter().flatten() {
            level["properties"][key] = setting.clone();
        }
    }
    document
}

/// The setting without which yaml-language-server marks each short-form function as an unknown tag.
pub fn editor_settings() -> Json {
    let (kinds, mut tags) = (part("tags"), Vec::new());
    for (kind, names) in kinds.as_object().into_iter().flatten() {
        let names = names.as_array().into_iter().flatten().filter_map(Json::as_str);
        tags.extend(names.map(|name| format!("!{name} {kind}")));
    }
    json!({"yaml.customTags": tags})
}
