//! What a service adds to a model: names, identifiers, defaults and readOnly attributes.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value as Json, json};

use super::refusals::INVENTED;
use crate::path::{Path, Pattern};
use crate::sandbox::cloud::{Cloud, random_hex, uuid};
use crate::sandbox::facts::Computed;
use crate::sandbox::resource::Resource;
use crate::sandbox::{REGION, ec2, facts, model, scheduler, shape};
use crate::schema::{Node, Schema};

/// How far a generated attribute nests. Some definitions are recursive.
const DEEPEST: usize = 5;
const AUTO_SCALING_GROUP: &str = "AWS::AutoScaling::AutoScalingGroup";
const HEALTHY: [&str; 6] = ["ACTIVE", "AVAILABLE", "READY", "ENABLED", "RUNNING", "CREATE_COMPLETE"];

struct Maker<'a> {
    cloud: &'a Cloud,
    schema: &'a Schema,
    /// The parts of the type's name, in lower case.
    service: String,
    kind: String,
}

/// A new resource. Its identifier may be taken.
pub fn compose(cloud: &Cloud, schema: &Schema, mut model: Json) -> Resource {
    complete(cloud, schema, &mut model);
    let identifier = match schema.type_name.as_str() {
        scheduler::SCHEDULE => scheduler::key(&model),
        _ => identifier_in(schema, &model).unwrap_or_else(uuid),
    };
    Resource { type_name: schema.type_name.clone(), identifier, model, hidden: Json::Null }
}

pub fn identifier_in(schema: &Schema, model: &Json) -> Option<String> {
    let parts = schema.primary_identifier.iter().map(|path| model::get(model, path).map(model::text));
    Some(parts.collect::<Option<Vec<_>>>()?.join("|"))
}

/// Supplies whatever the model lacks, and changes nothing else but the case of names.
pub fn complete(cloud: &Cloud, schema: &Schema, model: &mut Json) {
    let mut names = schema.type_name.split("::").skip(1).map(str::to_lowercase);
    let maker = Maker { cloud, schema, service: names.next().unwrap_or_default(), kind: names.collect() };
    let facts = facts::of(&schema.type_name);
    for path in &facts.lower_case {
        if let Some(name) = model::get(model, path).and_then(Json::as_str) {
            model::set(model, path, json!(name.to_lowercase()));
        }
    }
    shape::fill_defaults(schema, model);
    for (path, template) in &facts.fills {
        supply(model, path, |model| maker.expand(template, model));
    }
    facts.computes.iter().for_each(|computed| maker.compute(computed, model));
    for invented in cloud.store.scan(&INVENTED, &[&schema.type_name], "") {
        supply(model, &invented.path, |_| Some(invented.value));
    }
    if schema.type_name == AUTO_SCALING_GROUP
        && let Some(reference) = model.get_mut("LaunchTemplate")
    {
        ec2::complete_template_reference(cloud, reference);
    }
    for path in &schema.primary_identifier {
        supply(model, path, |model| Some(maker.identifying(path, model)));
    }
    let mut read_only: Vec<&Path> = schema.read_only.iter().map(Pattern::as_path).collect();
    read_only.sort();
    for pattern in read_only {
        let node = schema.root().at(pattern);
        for path in maker.places(pattern, model).iter().filter(|_| node.is_described()) {
            supply(model, path, |model| Some(maker.value(&node, path.property(), model, 0)));
        }
    }
}

fn supply(model: &mut Json, path: &Path, make: impl FnOnce(&Json) -> Option<Json>) {
    if model::get(model, path).is_none()
        && let Some(value) = make(model)
    {
        model::set(model, path, value);
    }
}

/// A whole product is written without a fraction, as the services write it.
fn product(number: &Json, count: &Json) -> Option<Json> {
    let product = number.as_f64()? * count.as_f64()?;
    Some(if product.fract() == 0.0 { json!(product as i64) } else { json!(product) })
}

impl Maker<'_> {
    fn compute(&self, computed: &Computed, model: &mut Json) {
        if !computed.when.holds(model) {
            return;
        }
        for (path, template) in &computed.fills {
            supply(model, path, |model| match &computed.per {
                Some(count) => product(template, model::get(model, count)?),
                None => self.expand(template, model),
            });
        }
        for (path, element) in &computed.appends {
            if let Some(Json::Array(list)) = model.pointer_mut(&path.to_string()) {
                list.push(element.clone());
            }
        }
    }

    fn expand(&self, template: &Json, model: &Json) -> Option<Json> {
        static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([^}]+)\}").expect("a valid pattern"));
        match template {
            Json::Array(items) => items.iter().map(|item| self.expand(item, model)).collect(),
            Json::String(text) => {
                let mut is_complete = true;
                let expanded = PLACEHOLDER.replace_all(text, |found: &Captures<'_>| {
                    let value = self.placeholder(&found[1], model);
                    is_complete &= value.is_some();
                    value.unwrap_or_default()
                });
                is_complete.then(|| json!(expanded))
            }
            other => Some(other.clone()),
        }
    }

    fn placeholder(&self, name: &str, model: &Json) -> Option<String> {
        Some(match name {
            "region" => REGION.to_owned(),
            "account" => self.cloud.account().to_owned(),
            "arn" => self.cloud.arn(&self.service, "").trim_end_matches(':').to_owned(),
            "uuid" => uuid(),
            "word" => (0..6).map(|_| fastrand::alphabetic()).collect(),
            "serial" => fastrand::u32(1..1_000_000_000).to_string(),
            _ => match name.strip_prefix("hex").and_then(|length| length.parse().ok()) {
                Some(length) => random_hex(length),
                None => model::text(name.split('|').find_map(|property| model.get(property))?),
            },
        })
    }

    /// Where a readOnly pattern calls for a value: in the parents that are there, and in those that only hold output.
    fn places(&self, pattern: &Path, model: &Json) -> Vec<Path> {
        let (Some(parent), Some(last)) = (pattern.parent(), pattern.last()) else { return Vec::new() };
        let siblings = self.schema.root().at(&parent).property_names();
        let is_all_output = siblings.iter().all(|name| self.schema.read_only.covers(&parent.child(name)));
        if is_all_output && model::has_parent(model, &parent) && !pattern.steps().iter().any(|step| step == "*") {
            return vec![pattern.clone()];
        }
        let parents = model::find(model, &parent.into()).into_iter().filter(|(_, value)| value.is_object());
        parents.filter(|_| last != "*").map(|(path, _)| path.child(last)).collect()
    }

    /// A part of the identifier, which must differ from every other resource's.
    fn identifying(&self, path: &Path, model: &Json) -> Json {
        let node = self.schema.root().at(path);
        match node.types().first() {
            Some(&("integer" | "number")) => json!(fastrand::u32(1..1_000_000_000)),
            Some(&"string") | None if node.choices().is_empty() => {
                let name = format!("{}-{}", self.kind, random_hex(12));
                json!(if path.property().to_lowercase().ends_with("arn") { self.arn(&name) } else { name })
            }
            _ => self.value(&node, path.property(), model, 0),
        }
    }

    fn arn(&self, name: &str) -> String {
        self.cloud.arn(&self.service, &format!("{}/{name}", self.kind))
    }

    fn value(&self, node: &Node<'_>, name: &str, model: &Json, depth: usize) -> Json {
        let choices = node.choices();
        let is_healthy = |choice: &&&Json| HEALTHY.contains(&model::text(choice).to_uppercase().as_str());
        if let Some(choice) = choices.iter().find(is_healthy).or(choices.first()) {
            return (*choice).clone();
        }
        let properties = node.property_names();
        match node.types().first().copied().unwrap_or(if properties.is_empty() { "string" } else { "object" }) {
            "boolean" => json!(false),
            "integer" | "number" => node.keyword("minimum").cloned().unwrap_or(json!(1)),
            "array" => {
                (depth < DEEPEST).then(|| self.value(&node.items(), name, model, depth + 1)).into_iter().collect()
            }
            "object" => {
                let field = |name: &str| (name.to_owned(), self.value(&node.property(name), name, model, depth + 1));
                Json::Object(properties.into_iter().filter(|_| depth < DEEPEST).map(field).collect())
            }
            _ => json!(self.string(node, name, model)),
        }
    }

    fn string(&self, node: &Node<'_>, name: &str, model: &Json) -> String {
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        let identifier = identifier_in(self.schema, model).unwrap_or_default().replace('|', "/");
        if node.keyword("format").is_some_and(|format| format == "date-time") || ends(&["Time", "At", "Date", "stamp"])
        {
            self.cloud.timestamp()
        } else if ends(&["Arn", "ARN", "Arns"]) {
            if identifier.starts_with("arn:") { identifier } else { self.arn(&identifier) }
        } else if ends(&["AccountId", "OwnerId", "Owner"]) {
            self.cloud.account().to_owned()
        } else if ends(&["Status", "State"]) {
            "ACTIVE".to_owned()
        } else if ends(&["Url", "URL", "Uri"]) {
            format!("https://{}.{}.{REGION}.amazonaws.com", random_hex(10), self.service)
        } else if ends(&["Version", "VersionNumber", "Revision"]) {
            "1".to_owned()
        } else {
            format!("{}-{}", name.to_lowercase(), random_hex(12))
        }
    }
}
