//! CloudFormation's stacks, which are only ever read.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{ErrorKind, ProviderError};
use crate::session::{CLOUDFORMATION, Call, Service, Session};
use crate::xml::Element;

/// CloudFormation's error for a stack that does not exist, and for an export that no stack imports.
const NO_SUCH_THING: &str = "ValidationError";

/// Wherever CloudFormation reports text, a character beyond ASCII comes back as `?`.
pub struct DeployedStack {
    pub name: String,
    pub id: String,
    pub status: String,
    /// Of a nested stack.
    pub root_id: Option<String>,
    /// A NoEcho value is asterisks.
    pub parameters: BTreeMap<String, String>,
    pub tags: BTreeMap<String, String>,
    pub outputs: BTreeMap<String, String>,
    pub exports: Vec<String>,
    pub capabilities: Vec<String>,
    pub has_termination_protection: bool,
    /// With its transforms carried out.
    pub template: String,
    /// By logical id.
    pub resources: IndexMap<String, StackResource>,
}

pub struct StackResource {
    pub type_name: String,
    /// What `Ref` gives. Absent if the resource was never made, or is deleted.
    pub physical_id: Option<String>,
}

fn pairs(list: &[Element], key: &str, value: &str) -> BTreeMap<String, String> {
    list.iter().filter_map(|it| Some((it.text_at(key)?.into(), it.text_at(value).unwrap_or_default().into()))).collect()
}

fn resource(row: &Element) -> Option<(String, StackResource)> {
    let is_deleted = row.text_at("ResourceStatus") == Some("DELETE_COMPLETE");
    let physical_id = row.text_at("PhysicalResourceId").filter(|id| !id.is_empty() && !is_deleted).map(String::from);
    let resource = StackResource { type_name: row.text_at("ResourceType")?.into(), physical_id };
    Some((row.text_at("LogicalResourceId")?.into(), resource))
}

/// Reads a stack by its name or id. `None` if there is none.
pub async fn read_stack(session: &Session, name: &str) -> Result<Option<DeployedStack>, ProviderError> {
    let call = |operation| Call::read(Service::CloudFormation, operation, name);
    let described = match CLOUDFORMATION.query(call("DescribeStacks"), &[("StackName", name)]).send(session).await {
        Err(failure) if failure.is(NO_SUCH_THING) && failure.fault.message.contains("does not exist") => {
            return Ok(None);
        }
        reply => reply?,
    };
    let Some(stack) = described.items("Stacks").first() else { return Ok(None) };
    let required = |reply: &Element, field: &str| {
        let missing = || ProviderError::new(ErrorKind::Refused, format!("CloudFormation gave no {field} for {name}"));
        reply.text_at(field).map(String::from).ok_or_else(missing)
    };
    let id = required(stack, "StackId")?;
    let (by_id, processed) = ([("StackName", &*id)], [("StackName", &*id), ("TemplateStage", "Processed")]);
    // DescribeStackResources would stop at 100, with no sign that there are more.
    let (template, rows) = futures::try_join!(
        CLOUDFORMATION.query(call("GetTemplate"), &processed).send(session),
        CLOUDFORMATION.query(call("ListStackResources"), &by_id).list(session, "StackResourceSummaries"),
    )?;
    Ok(Some(DeployedStack {
        name: required(stack, "StackName")?,
        status: required(stack, "StackStatus")?,
        root_id: stack.text_at("RootId").filter(|root| *root != id).map(String::from),
        parameters: pairs(stack.items("Parameters"), "ParameterKey", "ParameterValue"),
        tags: pairs(stack.items("Tags"), "Key", "Value"),
        outputs: pairs(stack.items("Outputs"), "OutputKey", "OutputValue"),
        exports: pairs(stack.items("Outputs"), "ExportName", "OutputKey").into_keys().collect(),
        capabilities: stack.items("Capabilities").iter().map(|it| it.text.clone()).collect(),
        has_termination_protection: stack.text_at("EnableTerminationProtection") == Some("true"),
        template: template.text_at("TemplateBody").unwrap_or_default().to_owned(),
        resources: rows.iter().filter_map(resource).collect(),
        id,
    }))
}

/// The names of the stacks that import an export.
pub async fn importers(session: &Session, export: &str) -> Result<Vec<String>, ProviderError> {
    let call = Call::read(Service::CloudFormation, "ListImports", export);
    match CLOUDFORMATION.query(call, &[("ExportName", export)]).list(session, "Imports").await {
        Err(failure) if failure.is(NO_SUCH_THING) => Ok(Vec::new()),
        listed => Ok(listed?.into_iter().map(|stack| stack.text).collect()),
    }
}
