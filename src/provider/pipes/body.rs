//! The body of an UpdatePipe request.
//!
//! A field that is left out keeps its value, so a removal has to be spelled out. The exception is a block such as
//! `SqsQueueParameters`, which is replaced whole.

use serde_json::{Map, json};

use crate::path::Path;
use crate::provider::Update;
use crate::schema::Schema;
use crate::value::{Json, Value};

const GROUPS: [&str; 3] = ["SourceParameters", "EnrichmentParameters", "TargetParameters"];
const SETTINGS: [&str; 7] =
    ["RoleArn", "Description", "DesiredState", "Enrichment", "KmsKeyIdentifier", "LogConfiguration", "Target"];

/// The parts of `EcsTaskParameters` whose fields keep ECS's own spelling, which starts in lower case.
const ECS_SPELLING: &[&str] = &[
    "CapacityProviderStrategy",
    "Environment",
    "EnvironmentFiles",
    "EphemeralStorage",
    "InferenceAcceleratorOverrides",
    "NetworkConfiguration",
    "PlacementConstraints",
    "PlacementStrategy",
    "ResourceRequirements",
];

/// The value that makes UpdatePipe clear `field`. `None` for a block, and for a field that cannot be cleared.
fn clearing_value(field: &str) -> Option<Json> {
    match field {
        "Description" | "Enrichment" | "InputTemplate" | "KmsKeyIdentifier" => Some(json!("")),
        "DesiredState" => Some(json!("RUNNING")),
        "FilterCriteria" => Some(json!({"Filters": []})),
        "LogConfiguration" => Some(json!({"Level": "OFF"})),
        _ => None,
    }
}

/// `described` is DescribePipe's reply, which alone shows the live parameters.
pub fn for_update(schema: &Schema, update: Update<'_>, described: &Json) -> Json {
    let (wanted, previous) = (respelled(update.model), respelled(update.previous));
    let mut body = Map::new();
    for name in SETTINGS {
        let cleared = || previous.get(name).and_then(|_| clearing_value(name));
        body.extend(wanted.get(name).cloned().or_else(cleared).map(|value| (name.to_owned(), value)));
    }
    if let Some(role) = described.get("RoleArn") {
        body.entry("RoleArn").or_insert_with(|| role.clone());
    }
    for name in GROUPS {
        // When the target itself changes, the old target's blocks would not suit the new one.
        let moved = name.strip_suffix("Parameters").is_some_and(|owner| wanted[owner] != previous[owner]);
        let group = group(&wanted[name], &previous[name], &described[name], moved);
        if !group.is_empty() {
            body.insert(name.to_owned(), group.into());
        }
    }
    let mut body = Value::plain(body.into());
    let fixed: Vec<Path> = schema.create_only.iter().flat_map(|at| body.select(at)).map(|(path, _)| path).collect();
    for path in &fixed {
        body.remove(path);
    }
    body.masked()
}

fn fields(object: &Json) -> impl Iterator<Item = (&String, &Json)> {
    object.as_object().into_iter().flatten()
}

fn group(wanted: &Json, previous: &Json, live: &Json, moved: bool) -> Map<String, Json> {
    let mut group = Map::new();
    for (name, _) in fields(wanted).chain(fields(previous)) {
        let value = match (wanted.get(name), clearing_value(name)) {
            (value, Some(clearing_value)) => value.cloned().unwrap_or(clearing_value),
            (None, None) if moved => continue,
            (_, None) => {
                // A setting that the spec never declared is kept. One that it has dropped returns to its default.
                let undeclared = fields(&live[name]).filter(|(setting, _)| previous[name].get(setting).is_none());
                undeclared
                    .chain(fields(&wanted[name]))
                    .map(|(setting, value)| (setting.clone(), value.clone()))
                    .collect()
            }
        };
        group.insert(name.clone(), value);
    }
    group
}

fn respelled(model: &Json) -> Json {
    let mut model = model.clone();
    if let Some(task) = model.pointer_mut("/TargetParameters/EcsTaskParameters") {
        respell(task, false);
    }
    model
}

fn respell(value: &mut Json, lower: bool) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(|item| respell(item, lower)),
        Json::Object(fields) => {
            for (mut name, mut field) in std::mem::take(fields) {
                respell(&mut field, ECS_SPELLING.contains(&name.as_str()));
                if lower && let Some(initial) = name.get_mut(..1) {
                    initial.make_ascii_lowercase();
                }
                fields.insert(name, field);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    fn body(previous: &str, model: &str, described: &str) -> Json {
        let [previous, model, described] = [previous, model, described].map(|text| Value::yaml(text).masked());
        let update = Update { patch: &json!([]), live: &previous, model: &model, previous: &previous, native: true };
        for_update(&bundled(super::super::PIPE), update, &described)
    }

    #[test]
    fn undeclared_siblings_are_kept_and_dropped_ones_reset() {
        let sent = body(
            "SourceParameters: {KinesisStreamParameters: {BatchSize: 1, MaximumRetryAttempts: 3}}",
            "SourceParameters: {KinesisStreamParameters: {BatchSize: 5, StartingPosition: AT_TIMESTAMP}}",
            "{RoleArn: role, SourceParameters: {KinesisStreamParameters:
               {BatchSize: 1, MaximumRetryAttempts: 3, ParallelizationFactor: 2, StartingPositionTimestamp: 17}}}",
        );
        let source = json!({"KinesisStreamParameters": {"BatchSize": 5, "ParallelizationFactor": 2}});
        assert_eq!(sent, json!({"RoleArn": "role", "SourceParameters": source}));
    }

    #[test]
    fn removals_are_spelled_out() {
        let sent = body(
            "{Enrichment: arn, LogConfiguration: {Level: INFO}, TargetParameters: {InputTemplate: null},
              SourceParameters: {FilterCriteria: {Filters: [{Pattern: p}]}}}",
            "{}",
            "{}",
        );
        let expected = "{Enrichment: '', LogConfiguration: {Level: 'OFF'}, TargetParameters: {InputTemplate: ''},
                         SourceParameters: {FilterCriteria: {Filters: []}}}";
        assert_eq!(sent, Value::yaml(expected).masked());
    }

    #[test]
    fn a_new_target_does_not_inherit_the_old_ones_block() {
        let old = "{Target: queue, TargetParameters: {SqsQueueParameters: {MessageGroupId: g}}}";
        assert_eq!(body(old, "Target: function", old), json!({"Target": "function"}));
    }

    #[test]
    fn ecs_fields_take_the_spelling_of_the_wire() {
        let model = "TargetParameters: {EcsTaskParameters: {Tags: [{Key: k}],
            NetworkConfiguration: {AwsvpcConfiguration: {Subnets: [s]}},
            Overrides: {ContainerOverrides: [{Name: app, Environment: [{Name: A, Value: B}]}]}}}";
        let expected = "{Tags: [{Key: k}], NetworkConfiguration: {awsvpcConfiguration: {Subnets: [s]}},
            Overrides: {ContainerOverrides: [{Name: app, Environment: [{name: A, value: B}]}]}}";
        assert_eq!(body("{}", model, "{}")["TargetParameters"]["EcsTaskParameters"], Value::yaml(expected).masked());
    }
}
