//! Binding the spec when a value that state remembers may no longer fit it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Refresh, SpecRequirement};
use crate::plan::Known;
use crate::record::Header;
use crate::runtime::{Event, Source};
use crate::spec::{Inputs, Problem, Spec, Stack};

impl Refresh<'_> {
    /// Where state is enough, a misfit counts as unknown. Its default could lift a Protect or a Retain; unknown cannot.
    pub(super) fn bind_remembered(&mut self, spec: &Arc<Spec>) -> Result<Stack, Vec<Problem>> {
        let (parameters, nothing) = (self.parameters.texts(), HashMap::new());
        let bind = |unknown: &BTreeSet<String>| {
            let inputs = Inputs {
                account: self.header.account.clone(),
                stack_ids: self.header.stack_ids.clone(),
                parameters: parameters.clone(),
                unknown: unknown.clone(),
                may_lack_files: self.need == SpecRequirement::State,
                conditions: self.header.conditions.clone(),
                lenient: self.need == SpecRequirement::State,
                ..self.source.inputs()
            };
            let known = Known::new(None, &nothing, &self.answers);
            let stack = Stack::bind(spec, &self.context.registry, &inputs, &known)?;
            Ok::<_, Vec<Problem>>((stack, (known.linked(), known.unanswered())))
        };
        let mut problems = match bind(&self.misfits) {
            Ok((stack, asked)) => {
                (self.used_links, self.asked) = asked;
                return Ok(stack);
            }
            Err(problems) => problems,
        };
        let Some(misfits) = self.parameters.misfits(|unknown| bind(unknown).is_ok()) else { return Err(problems) };
        let (stack, asked) = bind(&misfits)?;
        // The entries of a loop that cannot be written out would lose their Protect and Retain.
        if self.need == SpecRequirement::Spec || !stack.is_complete() {
            problems.extend(misfits.iter().map(|name| refusal(name)));
            return Err(problems);
        }
        let warnings: Vec<_> = misfits.difference(&self.misfits).map(|name| warning(name)).collect();
        self.context.console.event(Event::Warnings(&warnings));
        ((self.used_links, self.asked), self.misfits) = (asked, misfits);
        Ok(stack)
    }
}

/// A warning for each value that a stack remembers from before it joined a project, and that the project does not give.
pub(super) fn no_longer_remembered(source: &Source, header: &Header) -> Vec<Problem> {
    let given = source.inputs();
    let is_lost = |name: &&String| {
        let is_declared = source.spec.as_ref().is_some_and(|spec| spec.declares_parameter(name));
        is_declared && !given.parameters.contains_key(*name) && !given.links.contains_key(*name)
    };
    let warning = |name| {
        Problem::error(format!(
            "the stack {} was applied with a value for {name}, which a project does not remember",
            source.stack
        ))
        .with_help("it goes back to its Default, unless you add it to the project file")
        .into_warning()
    };
    header.parameters.keys().chain(&header.no_echo).filter(is_lost).map(warning).collect()
}

fn refusal(name: &str) -> Problem {
    Problem::error(format!("parameter {name} has a remembered value, with which the spec is not valid"))
        .with_help(format!("pass `--parameter {name}=VALUE`, or go back to its Default: `--reset-parameter {name}`"))
}

fn warning(name: &str) -> Problem {
    let help =
        format!("a Protect or Retain that depends on it holds; to decide those, pass `--parameter {name}=VALUE`");
    Problem::error(format!("the remembered value of parameter {name} no longer fits the spec, and is ignored"))
        .with_help(help)
        .into_warning()
}
