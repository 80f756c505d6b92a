//! A spec bound to its parameters and schemas, and the values of its resources.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;

use super::coercion::{Coercion, add_default_tags};
use super::evaluator::Evaluator;
use super::facts::Facts;
use super::names::unknown_property;
use super::parameters::Parameter;
use super::password_parameters::whole_reference;
use super::problem::{Place, Problem, Problems};
use super::scope::{Mode, Output, ROOT, Scope};
use super::source::Span;
use super::syntax::Node;
use super::term::Term;
use super::{Lookup, NESTED_STACK, Resource};
use crate::address::Address;
use crate::path::Path;
use crate::schema::{Violation, ViolationKind};
use crate::value::{S3Object, Value};

pub struct Stack {
    /// Dependencies first, and otherwise in the order of the file. Those whose condition is false are left out.
    pub resources: IndexMap<Address, Resource>,
    /// Those whose condition is false, by their names and by those that they moved from.
    pub(super) disabled: HashMap<Address, Resource>,
    pub warnings: Vec<Problem>,
    /// The root template, then each nested stack.
    pub(super) scopes: Vec<Scope>,
    /// The entries of the nested stacks whose templates are not at hand.
    pub(super) unread_entries: HashMap<Address, Resource>,
    pub(super) unread: Vec<Unread>,
    pub(super) lookups: Vec<Lookup>,
    /// By source and name, the resource that makes what a look-up reads.
    pub(super) providers: HashMap<(String, String), Address>,
    /// Whether evaluation met a plaintext secret. This catches those under a computed key, which the text alone does
    /// not show.
    pub(super) has_literal_secret: bool,
}

/// A nested template or a snippet that is in use, and that this run has not fetched.
pub struct Unread {
    /// Absent if its place is not known either.
    pub object: Option<S3Object>,
    /// Set if it is a local file that does not exist.
    pub missing_file: Option<String>,
    /// At the line that names it, with what names it as the message.
    pub(super) asker: Problem,
}

impl Unread {
    /// `cause` as a problem of the line that names the file.
    pub fn because(&self, cause: &Problem) -> Problem {
        let mut problem = self.asker.clone();
        (problem.message, problem.help) = (format!("{}: {}", problem.message, cause.message), cause.help.clone());
        problem
    }

    /// The warning of a command that makes no request.
    pub fn warning(&self) -> Problem {
        if let Some(file) = &self.missing_file {
            let cause = Problem::error(format!("{file} does not exist, so only state says what it declared"));
            return self
                .because(&cause.with_help("restore it if it has a Protect or Retain that was never applied"))
                .into_warning();
        }
        let file = self.object.as_ref().map_or_else(|| "the file that this names".to_owned(), S3Object::to_string);
        let cause = Problem::error(format!("{file} is not read here, so what it declares is unknown"));
        self.because(&cause.with_help("`cloudrec plan` reads it")).into_warning()
    }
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
    /// apply. Where a nested template is not at hand, its entry stands for all that it may declare.
    pub fn declared(&self, name: &str) -> Option<&Resource> {
        let enclosing = || name.match_indices('.').find_map(|(end, _)| self.unread_entries.get(&name[..end]));
        self.resources.get(name).or_else(|| self.disabled.get(name)).or_else(enclosing)
    }

    pub fn is_nested(&self, name: &str) -> bool {
        self.resources.get(name).is_some_and(|resource| resource.scope != ROOT)
    }

    fn root(&self) -> &Scope {
        &self.scopes[ROOT]
    }

    pub(super) fn scope_of(&self, resource: &Resource) -> &Scope {
        &self.scopes[resource.scope]
    }

    /// The `AWS::StackId` of the template that declares the resource, once the account is known.
    pub fn stack_id(&self, resource: &Resource) -> Option<String> {
        let scope = self.scope_of(resource);
        scope.stack_id(&scope.stack)
    }

    /// Every entry, whatever its condition.
    pub fn all_declared(&self) -> impl Iterator<Item = &Resource> {
        self.resources.values().chain(self.disabled.iter().filter(|(name, it)| **name == it.name).map(|(_, it)| it))
    }

    pub fn evaluate(&self, resource: &Resource, facts: &dyn Facts) -> Result<Evaluated, Vec<Problem>> {
        let mut problems = Problems::default();
        let mut evaluator = Evaluator::new(&self.scopes, resource.scope, facts, &resource.name, &mut problems);
        evaluator.mode = if resource.undecided { Mode::Undecided } else { Mode::Live };
        let mut properties = self.model(resource, &mut evaluator, &mut Coercion::new(&resource.schema));
        self.root().spec.replay.iter().for_each(|replay| replay.keep_secrets(&resource.name, &mut properties));
        let Evaluator { references, lookups, crossed, scope, .. } = evaluator;
        let used = scope.lineage(&self.scopes).map(|scope| scope.id).chain(crossed.keys().map(|it| it.scope));
        for problem in self.contradictions_in(used.collect::<BTreeSet<_>>().into_iter(), facts) {
            problems.push(problem);
        }
        // What depends on nothing outside the spec was checked in full when it was bound.
        if !references.is_empty() || !lookups.is_empty() {
            let violations = resource.schema.violations(&properties).into_iter();
            for violation in violations.filter(|violation| violation.kind == ViolationKind::WrongType) {
                problems.push(self.violation(resource, &violation));
            }
        }
        problems.finish().map(|_| Evaluated { properties, references })
    }

    /// The properties, with an unknown value wherever these facts lead to a mistake.
    pub fn evaluate_leniently(&self, resource: &Resource, facts: &dyn Facts) -> Value {
        let mut problems = Problems::default();
        let mut evaluator = Evaluator::new(&self.scopes, resource.scope, facts, &resource.name, &mut problems);
        evaluator.mode = Mode::Undecided;
        self.model(resource, &mut evaluator, &mut Coercion::new(&resource.schema))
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
        if let Some(tags) = resource.schema.tags.as_ref().filter(|tags| tags.updatable) {
            add_default_tags(&mut model, &resource.schema, &evaluator.inherited_tags(&tags.path, resource.at));
        }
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
        let used = self.root().outputs.iter().filter(|(_, output)| output.mode != Mode::Disabled);
        used.map(move |(name, output)| (name.as_str(), move |facts: &dyn Facts| self.output(name, output, facts)))
    }

    fn output(&self, name: &str, Output { value, mode }: &Output, facts: &dyn Facts) -> OutputValue {
        let (subject, mut problems) = (format!("output {name}"), Problems::default());
        let mut evaluator = Evaluator::new(&self.scopes, ROOT, facts, &subject, &mut problems);
        evaluator.mode = *mode;
        let term = evaluator.evaluate(value);
        problems.finish().map(|_| (!term.is_absent()).then(|| term.into_text_value()))
    }

    /// Whether the spec has no entry at all, as against entries whose conditions are all false.
    pub fn declares_nothing(&self) -> bool {
        self.root().targets.is_empty() && self.is_complete()
    }

    /// Where the deepest written part of a property path is. For the root, that is the resource's name.
    pub fn place(&self, resource: &str, path: &Path) -> Option<Place> {
        let resource = self.resources.get(resource)?;
        self.scope_of(resource).spec.sources.place(self.locate(resource, path).0)
    }

    pub fn problem(&self, resource: &str, path: &Path, message: impl Into<String>) -> Problem {
        match self.resources.get(resource) {
            Some(resource) => self.problem_at(resource, path, message),
            None => Problem::error(message),
        }
    }

    pub(super) fn problem_at(&self, resource: &Resource, path: &Path, message: impl Into<String>) -> Problem {
        self.scope_of(resource).spec.sources.problem(self.locate(resource, path).0, message)
    }

    pub(super) fn violation(
        &self,
        resource: &Resource,
        Violation { path, kind, message, is_sure }: &Violation,
    ) -> Problem {
        let Resource { name, schema, .. } = resource;
        let (key, written) = self.locate(resource, path);
        if *kind == ViolationKind::UnknownKey && written.is_some() {
            return unknown_property(&self.scope_of(resource).spec.sources, key, name, schema, path);
        }
        let show = format!("`cloudrec schema show {}` lists the properties", schema.type_name);
        let problem = self.problem_at(resource, path, format!("{name}: {message}"));
        match kind {
            ViolationKind::WrongType if schema.code_properties().any(|it| it.path == *path && it.fields.is_some()) => {
                problem
                    .with_help(format!("a local path or s3://BUCKET/KEY must be plain text, with no function; {show}"))
            }
            ViolationKind::Missing => problem.with_help(format!("add it; {show}")),
            ViolationKind::Constraint if schema.is_own() => problem.with_help(show),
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
        self.scope_of(resource).parameters.get(name).filter(|it| it.is_remembered).map(|it| it.name.as_str())
    }

    /// The span of the deepest written part of a path, and the value if the whole path is written.
    pub(super) fn locate<'a>(&self, resource: &'a Resource, path: &Path) -> (Span, Option<&'a Node>) {
        let (scope, mut node, mut span) = (self.scope_of(resource), &resource.properties, resource.at);
        for step in path.steps() {
            let here = scope.taken(node);
            let is_present = |item: &&Node| {
                let item = scope.taken(item);
                !item.is_null() && item.get("Ref").and_then(Node::text) != Some("AWS::NoValue")
            };
            let item = || here.list()?.iter().filter(is_present).nth(step.index()?).map(|item| (item, item.span));
            let entry = || branches(here).into_iter().find_map(|branch| branch.entry(step.as_str()));
            let Some(next) = item().or_else(|| entry().map(|entry| (&entry.value, entry.at))) else {
                return (span, None);
            };
            (node, span) = next;
        }
        (span, Some(scope.taken(node)))
    }

    /// The resource of this spec that makes what `lookup` reads.
    pub fn provider_of(&self, lookup: &Lookup) -> Option<&str> {
        let (source, names) = lookup.origins()?;
        names.iter().find_map(|name| self.providers.get(&(source.to_owned(), (*name).to_owned()))).map(Address::as_str)
    }

    /// Whether the text of any of its files may itself hold a secret. In doubt, it does.
    pub fn holds_literal_secret(&self) -> bool {
        self.has_literal_secret || self.scopes.iter().any(|scope| scope.spec.sources.may_hold_secret())
    }

    /// The text of each nested template and snippet, by its URL or its path from the root template's folder.
    pub fn files(&self) -> BTreeMap<String, &str> {
        let (files, all) = (&self.root().spec.files, self.scopes.iter().flat_map(|scope| scope.spec.sources.all()));
        all.skip(1).map(|source| (files.key(&source.file), source.text.as_str())).collect()
    }

    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    pub fn missing_files(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter().filter(|unread| unread.missing_file.is_some())
    }

    /// Every type that is written in the templates at hand, once, whatever the conditions.
    pub fn types(&self) -> BTreeSet<String> {
        self.scopes.iter().flat_map(|scope| scope.spec.types()).filter(|name| name != NESTED_STACK).collect()
    }

    pub fn uses_aws(&self) -> bool {
        self.scopes.iter().any(|scope| scope.spec.uses_aws())
            || self.lookups.iter().any(|lookup| lookup.is_template() && *lookup != Lookup::any_template())
    }

    /// The look-ups that a run may make. A name that was not known when the spec was bound is [`Lookup::ANY`].
    pub fn lookups(&self) -> &[Lookup] {
        &self.lookups
    }

    /// Each parameter with its text, which may be a secret, in the order of the file.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.root().parameters.values().map(|parameter| (parameter.name.as_str(), parameter.text.as_deref()))
    }

    /// The parameters that a nested stack takes as a secret, each with whether it is the whole of a NoEcho one.
    pub fn parameters_feeding_secrets(&self) -> impl Iterator<Item = (&str, bool)> {
        let feeding = self.root().parameters.values().filter(|parameter| parameter.feeds_secret);
        feeding.map(|parameter| (parameter.name.as_str(), parameter.feeds_no_echo && parameter.no_echo))
    }

    /// The values of the NoEcho parameters.
    pub fn secrets(&self) -> Vec<Value> {
        self.scopes.iter().flat_map(|scope| scope.parameters.values()).flat_map(Parameter::secrets).collect()
    }

    /// False if a template, a snippet or the collection of an `Fn::ForEach` is not known yet. A resource that is
    /// missing from `resources` has then not necessarily left the spec. For a loop, it holds one undecided stand-in.
    pub fn is_complete(&self) -> bool {
        self.unread.is_empty() && self.scopes.iter().all(|scope| scope.is_complete || scope.mode == Mode::Disabled)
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
