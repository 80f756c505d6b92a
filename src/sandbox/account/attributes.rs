//! What a service adds to a model: names, identifiers, defaults and readOnly attributes.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value as Json, json};

use super::cloud::Cloud;
use super::rejected_defaults::REJECTED_DEFAULTS;
use super::resource::Resource;
use super::schedules;
use crate::path::{Path, Pattern};
use crate::sandbox::error::ApiError;
use crate::sandbox::facts::{self, ComputedRule};
use crate::sandbox::ids::{digest, random_hex, uuid};
use crate::sandbox::{model, shape};
use crate::schema::{Node, Schema};

/// How far a generated attribute nests. Some definitions are recursive.
const MAX_DEPTH: usize = 5;
/// A list of addresses or endpoints has one for each zone, and specs select from it by position.
const ZONES: usize = 3;
const PORT: u16 = 443;
const AUTO_SCALING_GROUP: &str = "AWS::AutoScaling::AutoScalingGroup";
const LAUNCH_TEMPLATE: &str = "AWS::EC2::LaunchTemplate";
const HEALTHY: [&str; 6] = ["ACTIVE", "AVAILABLE", "READY", "ENABLED", "RUNNING", "CREATE_COMPLETE"];

/// Generates plausible values for one type's templates, identifiers and readOnly attributes.
struct AttributeGenerator<'a> {
    cloud: &'a Cloud,
    schema: &'a Schema,
    /// The parts of the type's name, in lower case.
    service: String,
    kind: String,
}

/// Builds a resource from a requested model. It is not stored, and its identifier may already be in use.
pub fn build_resource(cloud: &Cloud, schema: &Schema, mut model: Json) -> Resource {
    complete(cloud, schema, &mut model);
    let identifier = match schema.type_name.as_str() {
        schedules::SCHEDULE => schedules::key(&model),
        _ => identifier_in(schema, &model).unwrap_or_else(uuid),
    };
    Resource { type_name: schema.type_name.clone(), identifier, model, service_data: Json::Null }
}

/// Like [`build_resource`], for callers that have only the type's name.
pub fn new_resource(cloud: &Cloud, type_name: &str, model: Json) -> Result<Resource, ApiError> {
    Ok(build_resource(cloud, &*cloud.aws_schema(type_name)?, model))
}

pub fn identifier_in(schema: &Schema, model: &Json) -> Option<String> {
    let parts = schema.primary_identifier.iter().map(|path| model::get(model, path).map(model::text));
    Some(parts.collect::<Option<Vec<_>>>()?.join("|"))
}

/// Supplies whatever the model lacks, and changes nothing else but the case of names.
pub fn complete(cloud: &Cloud, schema: &Schema, model: &mut Json) {
    let mut names = schema.type_name.split("::").skip(1).map(str::to_lowercase);
    let generator =
        AttributeGenerator { cloud, schema, service: names.next().unwrap_or_default(), kind: names.collect() };
    let facts = facts::of(&schema.type_name);
    for path in &facts.lower_case {
        if let Some(name) = model::get(model, path).and_then(Json::as_str) {
            model::set(model, path, json!(name.to_lowercase()));
        }
    }
    shape::fill_defaults(schema, model);
    for (path, template) in &facts.fills {
        supply(model, path, |model| generator.expand(template, model));
    }
    facts.computes.iter().for_each(|computed| generator.compute(computed, model));
    for rejected in cloud.store.scan(&REJECTED_DEFAULTS, &[&schema.type_name], "") {
        supply(model, &rejected.path, |_| Some(rejected.value));
    }
    if schema.type_name == AUTO_SCALING_GROUP
        && let Some(reference) = model.get_mut("LaunchTemplate")
    {
        complete_template_reference(cloud, reference);
    }
    for path in &schema.primary_identifier {
        supply(model, path, |model| Some(generator.identifying(path, model)));
    }
    for path in generator.own_names() {
        supply(model, &path, |model| Some(generator.identifying(&path, model)));
    }
    let mut read_only: Vec<&Pattern> = schema.read_only.iter().collect();
    read_only.sort();
    for pattern in read_only {
        let node = schema.root().at_pattern(pattern);
        if !node.is_described() {
            continue;
        }
        for path in &generator.places(pattern, model) {
            supply(model, path, |model| Some(generator.value(&node, path.property(), model, 0)));
        }
    }
}

/// Adds the missing ID or name to a launch template reference. For an unknown template it is derived from the other, so
/// it is stable.
fn complete_template_reference(cloud: &Cloud, reference: &mut Json) {
    match (reference["LaunchTemplateId"].as_str(), reference["LaunchTemplateName"].as_str()) {
        (Some(id), None) => {
            let known = cloud.resource(LAUNCH_TEMPLATE, id).map(|it| it.text("LaunchTemplateName").to_owned());
            reference["LaunchTemplateName"] = json!(known.unwrap_or_else(|| format!("template-{:.12}", digest(id))));
        }
        (None, Some(name)) => {
            let known = cloud.resource_named(LAUNCH_TEMPLATE, name).map(|template| template.identifier);
            reference["LaunchTemplateId"] = json!(known.unwrap_or_else(|| format!("lt-0{:.16}", digest(name))));
        }
        _ => {}
    }
}

/// Sets `path` to the value that `make` gives, unless the model already has one.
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

impl AttributeGenerator<'_> {
    fn compute(&self, computed: &ComputedRule, model: &mut Json) {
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
            "region" => self.cloud.region.clone(),
            "account" => self.cloud.account().to_owned(),
            "arn" => self.cloud.arn(&self.service, "").trim_end_matches(':').to_owned(),
            "uuid" => uuid(),
            "word" => (0..6).map(|_| fastrand::alphabetic()).collect(),
            "serial" => fastrand::u32(1..1_000_000_000).to_string(),
            "octet" => fastrand::u8(4..255).to_string(),
            _ if name.starts_with("tail:") => {
                self.placeholder(&name["tail:".len()..], model)?.rsplit(['/', ':']).next()?.to_owned()
            }
            _ => match name.strip_prefix("hex").and_then(|length| length.parse().ok()) {
                Some(length) => random_hex(length),
                None => model::text(name.split('|').find_map(|path| model::get(model, &Path::of(path.split('.'))))?),
            },
        })
    }

    /// The properties that name the resource itself for good. A handler makes up such a name if it is given none.
    fn own_names(&self) -> impl Iterator<Item = Path> {
        let Self { schema, kind, .. } = self;
        let is_own = move |name: &&str| name.strip_suffix("Name").is_some_and(|of| of.eq_ignore_ascii_case(kind));
        let paths = schema.root().property_names().into_iter().filter(is_own).map(|name| Path::of([name]));
        paths.filter(|path| schema.create_only.matches(path) && !schema.write_only.covers(path))
    }

    /// The paths at which a readOnly pattern needs a value: under each parent that exists, and under a missing parent
    /// whose properties are all readOnly.
    fn places(&self, pattern: &Pattern, model: &Json) -> Vec<Path> {
        let (Some(parent), Some(last)) = (pattern.parent(), pattern.last()) else { return Vec::new() };
        let siblings = self.schema.root().at_pattern(&parent).property_names();
        let is_all_output = siblings.iter().all(|name| self.schema.read_only.covers_all(&parent.child(name)));
        if is_all_output
            && let Some(path) = pattern.to_path()
            && path.parent().is_some_and(|parent| model::has_parent(model, &parent))
        {
            return vec![path];
        }
        let parents = model::find(model, &parent).into_iter().filter(|(_, value)| value.is_object());
        parents.map(|(path, _)| path.child(last)).collect()
    }

    /// Generates one part of a primary identifier, at random so that it is unique.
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
            "integer" | "number" if name.ends_with("Port") => json!(PORT),
            "integer" | "number" => node.keyword("minimum").cloned().unwrap_or(json!(1)),
            "array" if depth >= MAX_DEPTH => json!([]),
            "array" => {
                let is_zonal = ["Addresses", "Endpoints", "Ips", "Servers", "URLs"].iter().any(|it| name.ends_with(it));
                let item = |_| self.value(&node.items(), name, model, depth + 1);
                (0..if is_zonal { ZONES } else { 1 }).map(item).collect()
            }
            "object" if depth >= MAX_DEPTH => json!({}),
            "object" => {
                let field = |name: &str| (name.to_owned(), self.value(&node.property(name), name, model, depth + 1));
                Json::Object(properties.into_iter().map(field).collect())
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
            format!("https://{}.{}.{}.amazonaws.com", random_hex(10), self.service, self.cloud.region)
        } else if ends(&["Port", "Ports", "PortAsString"]) {
            PORT.to_string()
        } else if ends(&["Ip", "Ips", "IpAddress", "IpAddresses", "Ipv4Addresses"]) {
            format!("10.0.{}.{}", fastrand::u8(..), fastrand::u8(4..255))
        } else if ends(&["Address", "Endpoint", "Endpoints", "DomainName", "DNSName", "DnsName", "Dns", "Servers"]) {
            format!("{}.{}.{}.amazonaws.com", random_hex(10), self.service, self.cloud.region)
        } else if ends(&["Version", "VersionNumber", "Revision"]) {
            "1".to_owned()
        } else {
            format!("{}-{}", name.to_lowercase(), random_hex(12))
        }
    }
}
