use std::collections::HashMap;

use serde_json::json;

use super::flags::SpecOperand;
use super::workspace::{self, SpecUse};
use super::{Exit, Invocation};
use crate::plan::{self, Answers, Known};
use crate::refresh::check_local_code;
use crate::render::{count, harmless};
use crate::runtime::{Console, Event, RunError, Source};
use crate::spec::{Inputs, Stack};

/// Check the spec, with no credentials and no request
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec validate\n  cloudrec validate prod.yaml --parameter Stage=prod")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
}

/// The spec on its own: no account, no state, and parameters without a value unknown.
pub fn bind(invocation: &Invocation, operand: SpecOperand) -> Result<(Source, Stack), RunError> {
    let file = workspace::spec_file(&invocation.common, operand.spec);
    let spec = workspace::read_spec(&file, invocation.common.stack.as_deref(), SpecUse::Required)?;
    let source = workspace::source(&invocation.common, &file, spec)?;
    let inputs = Inputs {
        stack: source.stack.clone(),
        parameters: source.parameters.texts(),
        lenient: true,
        ..Inputs::default()
    };
    let (nothing, answers) = (HashMap::new(), Answers::default());
    let known = Known::new(None, &nothing, &answers);
    let stack =
        source.spec.as_ref().map(|spec| Stack::bind(spec, &workspace::registry(), &inputs, &known)).transpose()?;
    match stack {
        Some(stack) if !stack.declares_nothing() => Ok((source, stack)),
        _ => Err(RunError::new(format!("{} declares no resources", file.display()), "Add one under Resources.")),
    }
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (source, stack) = bind(invocation, arguments.operand)?;
    check_local_code(&source, &stack)?;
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
    invocation.terminal.event(Event::Warnings(&warnings));
    let file = source.spec.as_ref().map_or("", |spec| spec.file());
    let entries = || {
        stack
            .resources
            .values()
            .map(|r| json!({"name": r.name, "type": r.schema.type_name, "identifier": null}))
            .collect::<Vec<_>>()
    };
    invocation.terminal.show(
        |_| format!("{} is valid: {}.\n", harmless(file), count(stack.resources.len(), "resource")),
        |_| json!({"resources": entries(), "warnings": warnings.iter().map(crate::render::json::problem).collect::<Vec<_>>()}),
    );
    Ok(Exit::Done)
}
