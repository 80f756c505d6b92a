//! CloudFormation stacks. They are placed by a control command, and can only be read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::uuid;
use crate::sandbox::wire::{Call, page_token};

const STACKS: Table<Stack> = Table::named("stacks");
const NESTED_STACK: &str = "AWS::CloudFormation::Stack";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stack {
    name: String,
    id: String,
    root_id: Option<String>,
    status: Option<String>,
    template: String,
    parameters: BTreeMap<String, String>,
    tags: BTreeMap<String, String>,
    outputs: BTreeMap<String, String>,
    /// The name under which each output is exported.
    exports: BTreeMap<String, String>,
    /// The exports of other stacks that it uses.
    imports: Vec<String>,
    termination_protection: bool,
    pub resources: BTreeMap<String, StackResource>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StackResource {
    pub r#type: String,
    /// Of a nested stack, its name will do.
    pub physical_id: Option<String>,
    /// The resource to place along with the stack.
    #[serde(skip_serializing)]
    pub model: Option<Map<String, Json>>,
}

fn invalid(message: String) -> ApiError {
    ApiError::new(400, "ValidationError", message)
}

fn all(cloud: &Cloud) -> impl Iterator<Item = Stack> {
    cloud.store.scan(&STACKS, &[], "")
}

fn find(cloud: &Cloud, name: &str) -> Result<Stack, ApiError> {
    let found = cloud.store.get(&STACKS, &[name.split('/').nth(1).unwrap_or(name)]);
    found
        .filter(|it| it.name == name || it.id == name)
        .ok_or_else(|| invalid(format!("Stack with id {name} does not exist")))
}

/// Stores a stack, over any of its name, and returns its id. Its nested stacks must be there already.
pub fn put(cloud: &mut Cloud, mut stack: Stack) -> Result<String, ApiError> {
    if stack.name.is_empty() || !stack.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return Err(ApiError::invalid("a stack needs a `name` of letters, digits and hyphens"));
    }
    if stack.id.is_empty() {
        stack.id = cloud.arn("cloudformation", &format!("stack/{}/{}", stack.name, uuid()));
    } else if stack.id.split('/').nth(1) != Some(&stack.name) {
        return Err(ApiError::invalid("a stack's `id` has the form arn:…:stack/NAME/UUID"));
    }
    let mut below = Vec::new();
    for nested in stack.resources.values_mut().filter(|it| it.r#type == NESTED_STACK) {
        let child = find(cloud, nested.physical_id.as_deref().unwrap_or_default())?;
        nested.physical_id = Some(child.id.clone());
        below.extend(all(cloud).filter(|it| it.root_id.as_ref() == Some(&child.id)));
        below.push(child);
    }
    for mut nested in below {
        nested.root_id = Some(stack.id.clone());
        cloud.store.put(&STACKS, &[&nested.name], &nested);
    }
    cloud.store.put(&STACKS, &[&stack.name], &stack);
    Ok(stack.id)
}

impl Stack {
    /// The name and value of each export.
    pub fn exported(&self) -> impl Iterator<Item = (String, String)> {
        self.exports.iter().filter_map(|(output, name)| Some((name.clone(), self.outputs.get(output)?.clone())))
    }
}

/// CloudFormation reports each character beyond ASCII as a question mark.
fn reported(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "?")
}

fn describe(cloud: &Cloud, stack: &Stack) -> Json {
    let template: serde_yaml::Value = serde_yaml::from_str(&stack.template).unwrap_or_default();
    let parameter = |(name, value): (&String, &String)| {
        let flag = &template["Parameters"][name.as_str()]["NoEcho"];
        let is_hidden = flag.as_bool() == Some(true) || flag.as_str() == Some("true");
        json!({"ParameterKey": name, "ParameterValue": if is_hidden { "****".to_owned() } else { reported(value) }})
    };
    let output = |(name, value): (&String, &String)| json!({"OutputKey": name, "OutputValue": reported(value), "ExportName": stack.exports.get(name)});
    let tag = |(key, value): (&String, &String)| json!({"Key": reported(key), "Value": reported(value)});
    let capabilities = Json::from_iter(stack.template.contains("AWS::IAM::").then_some("CAPABILITY_NAMED_IAM"));
    json!({
        "StackId": stack.id,
        "StackName": stack.name,
        "RootId": stack.root_id,
        "CreationTime": cloud.timestamp(),
        "StackStatus": stack.status.as_deref().unwrap_or("CREATE_COMPLETE"),
        "Parameters": {"member": Json::from_iter(stack.parameters.iter().map(parameter))},
        "Outputs": {"member": Json::from_iter(stack.outputs.iter().map(output))},
        "Tags": {"member": Json::from_iter(stack.tags.iter().map(tag))},
        "Capabilities": {"member": capabilities},
        "EnableTerminationProtection": stack.termination_protection,
    })
}

fn list_resources(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let stack = find(cloud, call.required("StackName")?)?;
    let (page, next) = cloud.page(stack.resources.range(call.cursor("NextToken")?..), None);
    let summary = |(name, resource): (&String, &StackResource)| {
        json!({
            "LogicalResourceId": name,
            "PhysicalResourceId": resource.physical_id,
            "ResourceType": resource.r#type,
            "LastUpdatedTimestamp": cloud.timestamp(),
            "ResourceStatus": if resource.physical_id.is_some() { "CREATE_COMPLETE" } else { "CREATE_FAILED" },
        })
    };
    let summaries: Json = page.into_iter().map(summary).collect();
    Ok(json!({"StackResourceSummaries": {"member": summaries}, "NextToken": next.map(|(name, _)| page_token(name))}))
}

/// The result of a call that reads stacks.
pub fn read(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    match call.operation.as_str() {
        "DescribeStacks" => {
            let stacks = match call.text("StackName") {
                Some(name) => vec![find(cloud, name)?],
                None => all(cloud).collect(),
            };
            Ok(json!({"Stacks": {"member": Json::from_iter(stacks.iter().map(|it| describe(cloud, it)))}}))
        }
        "GetTemplate" => Ok(json!({"TemplateBody": reported(&find(cloud, call.required("StackName")?)?.template)})),
        "ListStackResources" => list_resources(cloud, call),
        "ListImports" => {
            let export = call.required("ExportName")?;
            let users = all(cloud).filter(|stack| stack.imports.iter().any(|name| name == export));
            match users.map(|stack| stack.name).collect::<Vec<_>>() {
                none if none.is_empty() => Err(invalid(format!("Export '{export}' is not imported by any stack."))),
                names => Ok(json!({"Imports": {"member": names}})),
            }
        }
        _ => Err(call.unknown()),
    }
}
