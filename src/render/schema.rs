//! A type's properties, for look-up.

use serde_json::json;

use super::table::{self, Text, Tone};
use super::{Style, listed};
use crate::path::{Path, Pattern};
use crate::schema::{Handler, Node, Schema};
use crate::value::Json;

const MAX_CHOICES: usize = 12;

pub fn link(type_name: &str) -> Option<String> {
    match type_name.split("::").collect::<Vec<_>>()[..] {
        ["AWS", service, kind] => Some(format!(
            "https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-resource-{}-{}.html",
            service.to_lowercase(),
            kind.to_lowercase()
        )),
        ["GCP", "Run", kind] => Some(format!(
            "https://cloud.google.com/run/docs/reference/rest/v2/projects.locations.{}s",
            kind.to_lowercase()
        )),
        _ => None,
    }
}

pub fn identifier_form(schema: &Schema) -> String {
    let parts = || schema.primary_identifier.iter().map(Path::property).collect::<Vec<_>>().join("|");
    schema.quirks.identifier.as_ref().map_or_else(parts, |fact| fact.form.clone())
}

fn kind(node: &Node<'_>) -> String {
    let (choices, items) = (node.choices(), node.items());
    if !choices.is_empty() {
        let more = if choices.len() > MAX_CHOICES { ", …" } else { "" };
        return listed(choices.iter().take(MAX_CHOICES).map(|choice| choice.to_string().replace('"', ""))) + more;
    }
    match node.types() {
        _ if items.is_described() && !items.items().is_described() => format!("list of {}", kind(&items)),
        _ if node.is_dictionary() => "map".to_owned(),
        types if types.is_empty() => "any".to_owned(),
        types => types.join(" or "),
    }
}

/// The properties directly below `path`, or the value itself if it has none: path, kind and traits.
fn properties(schema: &Schema, path: &Pattern) -> Vec<(Pattern, String, Vec<&'static str>)> {
    let mut parent = path.clone();
    if schema.root().at_pattern(path).items().is_described() {
        parent = path.any_child();
    }
    let mut paths: Vec<_> =
        schema.root().at_pattern(&parent).property_names().into_iter().map(|name| parent.child(name)).collect();
    paths.extend(paths.is_empty().then(|| path.clone()));
    let describe = |path: Pattern| {
        let required = schema
            .root()
            .at_pattern(&path.parent().unwrap_or_default())
            .required()
            .contains(&path.last().unwrap_or_default());
        let traits = [
            (required, "required"),
            (schema.create_only.covers_all(&path), "createOnly"),
            (!schema.create_only.covers_all(&path) && schema.create_only.lies_below_all(&path), "createOnly in part"),
            (schema.conditional_create_only.covers_all(&path), "may replace"),
            (schema.write_only.covers_all(&path), "writeOnly"),
            (!schema.write_only.covers_all(&path) && schema.write_only.lies_below_all(&path), "writeOnly in part"),
            (schema.read_only.covers_all(&path), "readOnly"),
        ];
        let kind = kind(&schema.root().at_pattern(&path));
        (path, kind, traits.into_iter().filter(|(holds, _)| *holds).map(|(_, name)| name).collect())
    };
    paths.into_iter().map(describe).collect()
}

pub fn table(style: &Style, schema: &Schema, path: &Pattern) -> String {
    let row = |(path, kind, traits): (Pattern, String, Vec<&str>)| {
        let tone = if traits.contains(&"createOnly") { Tone::Changed } else { Tone::Plain };
        vec![path.to_string().into(), kind.into(), Text(traits.join(", "), tone)]
    };
    let mut lines = vec![schema.type_name.clone(), format!("Identifier: {}", identifier_form(schema))];
    lines.extend(
        (!schema.has(Handler::Update)).then(|| "It cannot be updated: every change is a replacement.".to_owned()),
    );
    let class =
        if schema.holds_data() { "It holds data: deleting it needs --allow-delete." } else { "It holds no data." };
    lines.push(format!("{class} {}", schema.data_class().because));
    lines.extend(link(&schema.type_name));
    let head: String = lines.iter().map(|line| table::line(style, line, Tone::Plain)).collect();
    head + &table::plain(style, &["Property", "Type", "Traits"], properties(schema, path).into_iter().map(row))
}

pub fn json(schema: &Schema, path: &Pattern) -> Json {
    let properties = properties(schema, path)
        .into_iter()
        .map(|(path, kind, traits)| json!({"path": path, "type": kind, "traits": traits}));
    json!({
        "type": schema.type_name,
        "identifier": identifier_form(schema),
        "link": link(&schema.type_name),
        "holds_data": schema.holds_data(),
        "holds_data_because": schema.data_class().because,
        "properties": properties.collect::<Json>(),
    })
}
