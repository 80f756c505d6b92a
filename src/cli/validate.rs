use std::collections::HashMap;

use serde_json::json;

use super::flags::SpecOperand;
use super::{Exit, Invocation, stacks};
use crate::plan::{self, Answers, Known};
use crate::refresh::check_local_code;
use crate::render::{count, harmless, listed};
use crate::runtime::{Console, Event, RunError, Source};
use crate::spec::{Problem, Stack};

/// Check the spec, with no credentials and no request
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec validate\n  cloudrec validate prod.yaml --parameter Stage=prod")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
}

/// Each spec on its own: no account, no state, and parameters without a value unknown.
pub fn bind(invocation: &Invocation, operand: SpecOperand) -> Result<Vec<(Source, Stack)>, RunError> {
    let sources = stacks::sources(&invocation.common, operand.spec)?;
    let (bound, _) = stacks::bind_all(&sources.iter().collect::<Vec<_>>())?;
    Ok(sources.into_iter().zip(bound).collect())
}

fn warnings(source: &Source, stack: &Stack) -> Result<Vec<Problem>, RunError> {
    check_local_code(source, stack)?;
    let mut warnings = stack.warnings.clone();
    warnings.extend(stack.unread().iter().map(|unread| unread.warning()));
    // A template's sample password need not be a usable one, so here this is advice; a plan refuses it.
    let (nothing, answers) = (HashMap::new(), Answers::default());
    for resource in stack.resources.values().filter(|resource| resource.schema.quirks.password.is_some()) {
        let desired = stack.evaluate(resource, &Known::new(None, &nothing, &answers))?.properties;
        for (path, fault, cure) in plan::check_password(&resource.schema, &desired, None, None) {
            let mut warning =
                stack.problem(&resource.name, &path, format!("{}{path}: {fault}", resource.name)).with_help(cure);
            warning.warning = true;
            warnings.push(warning);
        }
    }
    Ok(warnings)
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let all = bind(invocation, arguments.operand)?;
    let warnings = all.iter().map(|(source, stack)| warnings(source, stack)).collect::<Result<Vec<_>, _>>()?.concat();
    invocation.terminal.event(Event::Warnings(&warnings));
    let resources: Vec<_> = all.iter().flat_map(|(_, stack)| stack.resources.values()).collect();
    let (subject, stacks) = match &invocation.common.env {
        Some(name) => (format!("The environment {name}"), format!("{}, ", count(all.len(), "stack"))),
        None => (listed(all.iter().flat_map(|(source, _)| &source.spec).map(|spec| spec.file())), String::new()),
    };
    let entries = || {
        resources
            .iter()
            .map(|r| json!({"name": r.name, "type": r.schema.type_name, "identifier": null}))
            .collect::<Vec<_>>()
    };
    invocation.terminal.show(
        |_| format!("{} is valid: {stacks}{}.\n", harmless(&subject), count(resources.len(), "resource")),
        |_| json!({"resources": entries(), "warnings": warnings.iter().map(crate::render::json::problem).collect::<Vec<_>>()}),
    );
    Ok(Exit::Done)
}
