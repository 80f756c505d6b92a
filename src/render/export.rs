//! What an export wrote, and the steps that hand its resources to CloudFormation.

use serde_json::json;

use super::table::{Tone, line};
use super::{Style, count, harmless};
use crate::export::{Export, Exported, LeftOut};
use crate::runtime::shell_word;
use crate::value::Json;

/// The limit on a template that is sent in the request, in bytes.
const MAX_TEMPLATE_BODY: usize = 51_200;

/// Where the export is, and how the AWS CLI reaches its account.
pub struct Destination {
    pub stack: String,
    pub template: String,
    pub template_bytes: usize,
    pub list: String,
    pub profile: Option<String>,
}

/// CloudFormation's names start with a letter, and have only letters, digits and hyphens.
fn stack_name(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("stack-{name}") }
}

/// Each with its commands.
fn steps(export: &Export, to: &Destination, flags: &str) -> Vec<(String, Vec<String>)> {
    let region = export.account.as_ref().map(|account| format!(" --region {}", account.region));
    let profile = to.profile.as_ref().map(|profile| format!(" --profile {}", shell_word(profile)));
    let place = region.into_iter().chain(profile).collect::<String>();
    let aws = |words: &str| format!("aws cloudformation {words} --stack-name {}{place}", stack_name(&to.stack));
    let file = |name: &str| shell_word(&format!("file://{name}"));
    let (mut upload, mut template) = (None, format!("--template-body {}", file(&to.template)));
    if to.template_bytes > MAX_TEMPLATE_BODY {
        upload = Some(format!("aws s3 cp {} \"s3://${{BUCKET:?}}/template.yaml\"{place}", shell_word(&to.template)));
        template = "--template-url \"https://${BUCKET:?}.s3.amazonaws.com/template.yaml\"".to_owned();
    }
    // The shell refuses a variable that is not set, where it would pass a placeholder on as the secret.
    let values = export.parameters.keys().map(|name| format!(" \"ParameterKey={name},ParameterValue=${{{name}:?}}\""));
    let parameters = if export.parameters.is_empty() { "" } else { " --parameters" };
    let create = format!(
        "{} --change-set-type IMPORT --capabilities CAPABILITY_NAMED_IAM {template} --resources-to-import {}{parameters}{}",
        aws("create-change-set --change-set-name import"),
        file(&to.list),
        values.collect::<String>()
    );
    let import = [
        create,
        aws("wait change-set-create-complete --change-set-name import"),
        aws("execute-change-set --change-set-name import"),
        aws("wait stack-import-complete"),
    ];
    let names: Vec<_> = export.resources.iter().map(|it| shell_word(&it.name)).collect();
    let origins = export.parameters.iter().map(|(name, origin)| format!(" Set ${name} to {origin}."));
    vec![
        (
            "Stop `cloudrec watch` and any pipeline that applies this stack, and check that the plan is empty. \
             An import compares nothing with the account, so CloudFormation would never notice a difference."
                .to_owned(),
            vec![format!("cloudrec plan --detailed-exitcode{flags}")],
        ),
        (
            format!("Import the resources into a new stack.{}", origins.collect::<String>()),
            upload.into_iter().chain(import).collect(),
        ),
        (
            "Once that has succeeded, release them here, and then take them out of the spec. Taken out first, they would \
             be deleted by the next apply; left in state, by `cloudrec destroy`."
                .to_owned(),
            vec![format!("cloudrec state rm {}{flags}", names.join(" "))],
        ),
    ]
}

pub fn export(style: &Style, export: &Export, to: &Destination) -> String {
    let mut text = String::new();
    for Exported { name, logical_id, type_name, identifier, .. } in &export.resources {
        let renamed = if name.local() == logical_id { String::new() } else { format!(", as {logical_id}") };
        text += &line(style, &format!("{name} ({type_name}) {identifier}{renamed}"), Tone::Plain);
    }
    if export.resources.is_empty() {
        return text;
    }
    let summary =
        format!("\nWrote {} and {}, with {}.", to.template, to.list, count(export.resources.len(), "resource"));
    text += &line(style, &summary, Tone::Added);
    for (number, (step, commands)) in (1..).zip(steps(export, to, &style.flags)) {
        text += &line(style, &format!("\n{number}. {step}"), Tone::Plain);
        // A command is never wrapped, so that it can be pasted.
        text.extend(commands.iter().map(|command| format!("     {}\n", harmless(command))));
    }
    text
}

pub fn document(export: &Export, to: &Destination, flags: &str) -> Json {
    let resource = |it: &Exported| json!({"name": it.name, "type": it.type_name, "identifier": it.identifier, "logical_id": it.logical_id});
    let left_out = |it: &LeftOut| json!({"name": it.name, "type": it.type_name, "reason": it.reason});
    let is_written = !export.resources.is_empty();
    let steps = if is_written { steps(export, to, flags) } else { Vec::new() };
    json!({
        "resources": Json::from_iter(export.resources.iter().map(resource)),
        "left_out": Json::from_iter(export.left_out.iter().map(left_out)),
        "parameters": Json::from_iter(export.parameters.iter().map(|(name, origin)| json!({"name": name, "source": origin}))),
        "files": if is_written { json!([to.template, to.list]) } else { json!([]) },
        "steps": Json::from_iter(steps.into_iter().map(|(text, commands)| json!({"text": text, "commands": commands}))),
    })
}
