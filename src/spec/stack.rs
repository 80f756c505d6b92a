//! A spec bound to its parameters and schemas, and the values of its resources.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::coercion::{Coercion, add_default_tags};
use super::evaluator::{Evaluator, Mode, Scope};
use super::facts::Facts;
use super::names::unknown_property;
use super::parameters::Parameter;
use super::password_parameters::whole_reference;
use super::problem::{Place, Problem, Problems};
use super::source::Span;
use super::syntax::Node;
use super::term::Term;
use super::{Lookup, Resource};
use crate::address::Address;
use crate::path::Path;
use crate::schema::{Violation, ViolationKind};
use crate::value::Value;

pub struct Stack {
    /// Dependencies first, and otherwise in the order of the file. Those whose condition is false are left out.
    pub resources: IndexMap<Address, Resource>,
    /// Those whose condition is false, by their names and by those that they moved from.
    pub(super) disabled: HashMap<Address, Resource>,
    pub warnings: Vec<Problem>,
    pub(super) scope: Scope,
    pub(super) default_tags: Vec<(String, Value)>,
    pub(super) outputs: Vec<Output>,
    pub(super) lookups: Vec<Lookup>,
    /// By source and name, the resource that makes what a look-up reads.
    pub(super) providers: HashMap<(String, String), Address>,
    /// Whether evaluation met a plaintext secret. This catches those under a computed key, which the text alone does
    /// not show.
    pub(super) has_literal_secret: bool,
}

pub(super) struct Output {
    pub name: String,
    pub value: Node,
    pub mode: Mode,
}

/// `None` stands for `AWS::NoValue`.
type OutputValue = Result<Option<Value>, Vec<Problem>>;

#[derive(Clone, Debug)]
pub struct Evaluated {
    /// Always a map.
    pub properties: Value,
    /// The resource from which each path's value was computed.
    pub references: Vec<(Path, Address)>,
}

impl Stack {
    /// The resource declared under `name`, even if its condition is false, since its protection and policies still
    /// apply.
    pub fn declared(&self, name: &str) -> Option<&Resource> {
        self.resources.get(name).or_else(|| self.disabled.get(name))
    }

    /// Every entry, whatever its condition.
    pub fn all_declared(&self) -> impl Iterator<Item = &Resource> {
        self.resources.values().chain(self.disabled.iter().filter(|(name, it)| **name == it.name).map(|(_, it)| it))
    }

    pub fn evaluate(&self, resource: &Resource, facts: &dyn Facts) -> Result<Evaluated, Vec<Problem>> {
        let mut problems = Problems::default();
        let mut evaluator = Evaluator::new(&self.scope, facts, &resource.name, &mut problems);
        evaluator.mode = if resource.undecided { Mode::Undecided } else { Mode::Live };
        let properties = self.model(resource, &mut evaluator, &mut Coercion::new(&resource.schema));
        let Evaluator { references, lookups, .. } = evaluator;
        // What depends on nothing outside the spec was checked in full when it was bound.
        if !references.is_empty() || !lookups.is_empty() {
            let violations = resource.schema.violations(&properties).into_iter();
            for violation in violations.filter(|violation| violation.kind == ViolationKind::WrongType) {
                problems.push(self.violation(resource, &violation));
            }
        }
        let references = references.into_iter().map(|(path, name)| (path, name.into())).collect();
        problems.finish().map(|_| Evaluated { properties, references })
    }

    pub(super) fn model(&self, resource: &Resource, evaluator: &mut Evaluator, coercion: &mut Coercion) -> Value {
        let term = match evaluator.evaluate(&resource.properties) {
            term @ (Term::Map(_) | Term::Absent | Term::Data(Value::Null)) => term,
            Term::Data(unknown @ Value::Unknown(_)) => {
                // Whichever branch is taken, any property that it writes may be there.
                let keys = branches(&resource.properties).into_iter().flat_map(Node::entries);
                Term::Map(keys.map(|entry| (Arc::clone(&entry.key), Term::Data(unknown.clone()))).collect())
            }
            _ => {
                evaluator.error(resource.properties.span, "Properties must be a map", "write `Name: value` lines");
                Term::Absent
            }
        };
        let mut model = coercion.model(term);
        add_default_tags(&mut model, &resource.schema, &self.default_tags);
        model
    }

    /// The outputs whose condition is not false.
    pub fn outputs(&self, facts: &dyn Facts) -> Result<IndexMap<String, Value>, Vec<Problem>> {
        let mut values = IndexMap::new();
        for (name, evaluate) in self.each_output() {
            values.extend(evaluate(facts)?.map(|value| (name.to_owned(), value)));
        }
        Ok(values)
    }

    /// Each of those outputs with the function that evaluates it, so that one can fail without the others.
    pub fn each_output(&self) -> impl Iterator<Item = (&str, impl Fn(&dyn Facts) -> OutputValue)> {
        self.outputs
            .iter()
            .map(move |output| (output.name.as_str(), move |facts: &dyn Facts| self.output(output, facts)))
    }

    fn output(&self, Output { name, value, mode }: &Output, facts: &dyn Facts) -> OutputValue {
        let (subject, mut problems) = (format!("output {name}"), Problems::default());
        let mut evaluator = Evaluator::new(&self.scope, facts, &subject, &mut problems);
        evaluator.mode = *mode;
        let term = evaluator.evaluate(value);
        problems.finish().map(|_| (!term.is_absent()).then(|| term.into_text_value()))
    }

    /// Whether the spec has no entry at all, as against entries whose conditions are all false.
    pub fn declares_nothing(&self) -> bool {
        self.scope.targets.is_empty()
    }

    /// Where the deepest written part of a property path is. For the root, that is the resource's name.
    pub fn place(&self, resource: &str, path: &Path) -> Option<Place> {
        self.scope.spec.sources.place(self.locate(self.resources.get(resource)?, path).0)
    }

    pub fn problem(&self, resource: &str, path: &Path, message: impl Into<String>) -> Problem {
        match self.resources.get(resource) {
            Some(resource) => self.problem_at(resource, path, message),
            None => Problem::error(message),
        }
    }

    pub(super) fn problem_at(&self, resource: &Resource, path: &Path, message: impl Into<String>) -> Problem {
        self.scope.spec.sources.problem(self.locate(resource, path).0, message)
    }

    pub(super) fn violation(
        &self,
        resource: &Resource,
        Violation { path, kind, message, is_sure }: &Violation,
    ) -> Problem {
        let Resource { name, schema, .. } = resource;
        let (key, written) = self.locate(resource, path);
        if *kind == ViolationKind::UnknownKey && written.is_some() {
            return unknown_property(&self.scope.spec.sources, key, name, schema, path);
        }
        let show = format!("`cloudrec schema show {}` lists the properties", schema.type_name);
        let problem = self.problem_at(resource, path, format!("{name}: {message}"));
        match kind {
            ViolationKind::Missing => problem.with_help(format!("add it; {show}")),
            ViolationKind::Constraint if *is_sure && written.is_some_and(|node| node.text().is_some()) => problem
                .with_help(format!(
                    "if the service has come to accept it, run `cloudrec schema update {}`",
                    schema.type_name
                )),
            ViolationKind::Constraint => problem.with_help("the service is likely to refuse it").into_warning(),
            _ => problem.with_help(show),
        }
    }

    /// The parameter that is the whole value at `path`, if state would remember it.
    pub(super) fn remembered_at(&self, resource: &Resource, path: &Path) -> Option<&str> {
        let name = whole_reference(self.locate(resource, path).1?)?;
        self.scope.parameters.get(name).filter(|parameter| parameter.is_remembered).map(|it| it.name.as_str())
    }

    /// The span of the deepest written part of a path, and the value if the whole path is written.
    fn locate<'a>(&self, resource: &'a Resource, path: &Path) -> (Span, Option<&'a Node>) {
        let (mut node, mut span) = (&resource.properties, resource.at);
        for step in path.steps() {
            let here = self.taken(node);
            let is_present = |item: &&Node| {
                let item = self.taken(item);
                !item.is_null() && item.get("Ref").and_then(Node::text) != Some("AWS::NoValue")
            };
            let item = || here.list()?.iter().filter(is_present).nth(step.index()?).map(|item| (item, item.span));
            let entry = || branches(here).into_iter().find_map(|branch| branch.entry(step.as_str()));
            let Some(next) = item().or_else(|| entry().map(|entry| (&entry.value, entry.at))) else {
                return (span, None);
            };
            (node, span) = next;
        }
        (span, Some(self.taken(node)))
    }

    /// Follows each `Fn::If` whose condition is known to the branch that it takes.
    fn taken<'a>(&self, mut node: &'a Node) -> &'a Node {
        while let Some([condition, yes, no]) = node.get("Fn::If").and_then(Node::list)
            && let Some(Ok(truth)) = condition.text().and_then(|name| self.scope.conditions.get(name))
        {
            node = if *truth { yes } else { no };
        }
        node
    }

    /// The resource of this spec that makes what `lookup` reads.
    pub fn provider_of(&self, lookup: &Lookup) -> Option<&str> {
        let (source, names) = lookup.origins()?;
        names.iter().find_map(|name| self.providers.get(&(source.to_owned(), (*name).to_owned()))).map(Address::as_str)
    }

    /// Whether the file's text may itself hold a secret. In doubt, it does.
    pub fn holds_literal_secret(&self) -> bool {
        self.has_literal_secret || self.scope.spec.sources.hides_anything()
    }

    /// The look-ups that a run may make. A name that was not known when the spec was bound is [`Lookup::ANY`].
    pub fn lookups(&self) -> &[Lookup] {
        &self.lookups
    }

    /// Each parameter with its text, which may be a secret, in the order of the file.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.scope.parameters.values().map(|parameter| (parameter.name.as_str(), parameter.text.as_deref()))
    }

    /// The values of the NoEcho parameters.
    pub fn secrets(&self) -> Vec<Value> {
        self.scope.parameters.values().flat_map(Parameter::secrets).collect()
    }

    /// False if the collection of an `Fn::ForEach` is not known yet. `resources` then holds one undecided stand-in for
    /// what that loop makes, and a resource that is missing from it has not necessarily left the spec.
    pub fn is_complete(&self) -> bool {
        self.scope.is_complete
    }
}

/// The literal values that `node` may evaluate to, through any `Fn::If`.
fn branches(node: &Node) -> Vec<&Node> {
    match node.call() {
        Some(("Fn::If", arguments)) => arguments.children().skip(1).flat_map(branches).collect(),
        Some(_) => Vec::new(),
        None => vec![node],
    }
}
