//! The parameters that an entry passes to its nested stack.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::binding::Binder;
use super::names::suggestion;
use super::nested::Needs;
use super::nested_values::parameter_text;
use super::parameters::{self, Inputs};
use super::password_parameters::{self, whole_reference};
use super::problem::{Problem, Problems};
use super::refusals::Refusal;
use super::scope::{Mode, ROOT};
use super::secret_parameters::{referenced_names, secret_parameters};
use super::source::Span;
use super::syntax::{Entry, Node};
use super::text::{escape, reveal};
use super::{Lookup, Resource, Stack, masking};
use crate::value::{Unknown, Value};

/// The `Parameters` of a nested stack's entry.
#[derive(Default)]
pub struct Given {
    by_name: IndexMap<String, Argument>,
    /// They stand under a condition that is not known, so any parameter may be among them.
    is_unknown: bool,
}

struct Argument {
    at: Span,
    /// Absent if it has a mistake.
    expression: Option<Node>,
    /// As far as it is known before any resource exists. Null stands for `AWS::NoValue`.
    value: Value,
    /// It is plain text that depends on no resource and no look-up.
    is_constant: bool,
}

impl Stack {
    /// The constraints that another stack's value breaks, of the parameters that take it.
    pub fn link_violations(&self, link: &Lookup, value: &Value) -> Vec<Problem> {
        let (root, mut problems) = (&self.scopes[ROOT], Vec::new());
        let Some(text) = parameter_text(value.clone()).as_ref().and_then(reveal) else { return problems };
        for Entry { key, value: declaration, .. } in root.spec.root.section("Parameters") {
            if root.parameters.get(&**key).is_some_and(|parameter| parameter.link.as_ref() == Some(link)) {
                problems.extend(parameters::violations(declaration, &text).into_iter().map(|(at, wanted)| {
                    let problem =
                        root.spec.sources.problem(at, format!("parameter {key} {wanted}, and {link} does not fit"));
                    problem.with_help("check which output the project file passes to it")
                }));
            }
        }
        problems
    }
}

impl Binder<'_> {
    /// Asks for the value of each root parameter that another stack gives. A run that sends none does not check them.
    pub(super) fn check_linked_parameters(&mut self) {
        let links: IndexSet<_> = self.scope().parameters.values().filter_map(|it| it.link.clone()).collect();
        for link in links {
            let value = self.evaluator("Parameters").look_up(link.clone());
            let problems = if self.inputs.lenient { Vec::new() } else { self.stack.link_violations(&link, &value) };
            problems.into_iter().for_each(|problem| self.problems.push(problem));
        }
    }

    /// Checks the entry's expressions, in the parent's scope.
    pub(super) fn given_parameters(&mut self, own: &Resource, properties: &Node, mode: Mode, all: &mut Needs) -> Given {
        let Some(node) = properties.get("Parameters").map(|node| self.scope().taken(node)) else {
            return Given::default();
        };
        if node.map().is_none() || node.call().is_some() {
            let value = self.entry_value(&own.name, node, mode, all);
            if value.as_ref().is_some_and(|value| !matches!(value, Value::Null | Value::Unknown(_))) {
                self.refuse(
                    &own.name,
                    node.span,
                    Refusal::new("Parameters must be a map", "write `Name: value` lines"),
                );
            }
            return Given { is_unknown: value != Some(Value::Null), ..Given::default() };
        }
        let mut given = Given::default();
        for Entry { key, at, value: node, .. } in node.entries() {
            let mut needs = Needs::default();
            let value = self.entry_value(&own.name, node, mode, &mut needs).and_then(|value| match value {
                Value::Null => Some(Value::Null),
                value => parameter_text(value).or_else(|| {
                    let refusal = Refusal::new(format!("the parameter {key} is given a map"), "pass text, or a list");
                    self.refuse(&own.name, node.span, refusal);
                    None
                }),
            });
            let is_constant =
                matches!(value, Some(Value::String(_))) && needs.resources.is_empty() && needs.lookups.is_empty();
            let expression = value.is_some().then(|| node.clone());
            let value = value.unwrap_or(Value::Unknown(Unknown::UNFETCHED));
            given.by_name.insert(key.to_string(), Argument { at: *at, expression, value, is_constant });
            all.resources.extend(needs.resources);
        }
        given
    }

    /// Gives the scope at hand its parameters. A mistake is reported at the parent's line, where it can be mended.
    pub(super) fn pass_parameters(&mut self, own: &Resource, given: &Given) {
        let (spec, parent) = (Arc::clone(&self.scope().spec), Arc::clone(&self.stack.scopes[own.scope].spec));
        let (stack, is_live) = (&own.name, self.scope().mode == Mode::Live);
        let passed = |name: &str| given.by_name.get(name).filter(|argument| argument.value != Value::Null);
        let unknown = spec.parameter_names().filter(|name| given.is_unknown || passed(name).is_some());
        let inputs = Inputs { unknown: unknown.map(String::from).collect(), lenient: true, ..Inputs::default() };
        let mut bound = parameters::bind(&spec, &inputs, &mut self.problems);
        for (name, argument) in given.by_name.iter().filter(|(name, _)| !bound.contains_key(*name)) {
            let message = format!("{stack}: {} declares no parameter `{name}`", spec.file());
            let help = suggestion(name, spec.parameter_names());
            self.problems.push(parent.sources.key_problem(argument.at, message).with_help(help));
        }
        let (mut texts, mut arguments) = (BTreeMap::new(), Vec::new());
        for declaration in spec.root.section("Parameters") {
            let name = &*declaration.key;
            let Some(parameter) = bound.get_mut(name) else { continue };
            let Some(argument) = passed(name) else {
                if parameter.text.is_none() && !given.is_unknown && is_live {
                    let message = format!("{stack}: the parameter {name} of {} has no value", spec.file());
                    let help = "pass it under this entry's Parameters, or give it a Default";
                    self.problems.push(parent.sources.problem(own.at, message).with_help(help));
                }
                continue;
            };
            let text = reveal(&argument.value);
            let violations = text.iter().flat_map(|text| parameters::violations(&declaration.value, text));
            if let Some((_, wanted)) = violations.into_iter().next() {
                let message = format!("{stack}: the parameter {name} {wanted}, and the value given does not fit");
                let place = spec.sources.place(declaration.at).unwrap_or_default();
                let problem = parent.sources.key_problem(argument.at, message).with_help(format!("see {place}"));
                // Without real inputs, the value may come from a default that is only a placeholder.
                let is_sure = !self.has_no_real_inputs() || argument.expression.iter().all(|it| it.text().is_some());
                if is_live {
                    self.problems.push(if is_sure { problem } else { problem.into_warning() });
                }
                continue;
            }
            match (&text, &argument.expression) {
                (Some(text), _) if argument.is_constant => parameter.text = Some(escape(text)),
                (_, expression) => arguments.extend(expression.clone().map(|node| (name.to_owned(), node))),
            }
            texts.extend(text.map(|text| (name.to_owned(), text)));
        }
        // The warning is for the root, whose parameters state would remember.
        self.stack.has_literal_secret |=
            password_parameters::conceal(&spec, self.registry, &texts, &mut bound, &mut Problems::default());
        let scope = self.scope_mut();
        scope.parameters = bound;
        scope.nesting.iter_mut().for_each(|nesting| nesting.arguments.extend(arguments.drain(..)));
    }

    /// Once the scope at hand and its children are bound, marks the parent's parameters that feed its secrets.
    pub(super) fn trace_secrets(&mut self, given: &Given) {
        let scope = self.scope();
        let Some(parent) = scope.nesting.as_ref().map(|nesting| nesting.parent) else { return };
        let secret = secret_parameters(&scope.spec, self.registry);
        let (mut partly, mut wholly, mut is_literal) = (HashSet::new(), HashSet::new(), false);
        let mut arguments = Vec::new();
        for (name, parameter) in &scope.parameters {
            if let Some(node) = given.by_name.get(name).and_then(|argument| argument.expression.as_ref())
                && (parameter.no_echo || parameter.feeds_secret || secret.contains(name))
            {
                referenced_names(node, &mut partly);
                arguments.push(node.clone());
                if parameter.no_echo || parameter.feeds_no_echo {
                    wholly.extend(whole_reference(self.stack.scopes[parent].taken(node)));
                }
                is_literal |= masking::is_spelt_out(&self.stack.scopes[parent].spec.root, node);
            }
        }
        self.stack.has_literal_secret |= is_literal;
        self.stack.scopes[parent].secret_arguments.extend(arguments);
        for parameter in self.stack.scopes[parent].parameters.values_mut() {
            parameter.feeds_secret |= partly.contains(&*parameter.name);
            parameter.feeds_no_echo |= wholly.contains(&*parameter.name);
        }
    }
}
