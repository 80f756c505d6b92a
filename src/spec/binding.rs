//! Binds a spec to its inputs, and checks all that can be checked before a resource exists.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::coercion::Coercion;
use super::evaluator::Evaluator;
use super::for_each::Loops;
use super::include::{self, Snippet};
use super::names::check_keys;
use super::passed_passwords::PassedPasswords;
use super::placement::warn_of_misplaced_settings;
use super::problem::{Problem, Problems};
use super::properties::{check_model, check_spelling};
use super::scope::{Mode, Output, ROOT, Scope, ScopeId};
use super::size::{MAX_WRITTEN_VALUES, is_written_within_limit};
use super::source::Span;
use super::syntax::{Content, Entry, Node};
use super::{Facts, Inputs, Lookup, Resource, Spec, Stack, conditions, parameters, password_parameters, refusals};
use crate::address::Address;
use crate::graph;
use crate::path::Path;
use crate::schema::{Registry, Schema};
use crate::value::{Unknown, Value};

const MAX_RESOURCES: usize = 100_000;

/// The facts during binding, when no resource exists yet. It records each look-up that a run may make.
pub(super) struct BindFacts<'a> {
    facts: &'a dyn Facts,
    pub asked: RefCell<IndexSet<Lookup>>,
    /// The attributes that were read since this was last emptied.
    attributes: RefCell<IndexSet<(String, Path)>>,
}

impl Facts for BindFacts<'_> {
    fn reference(&self, _: &str) -> Value {
        Value::Unknown(Unknown::AFTER_APPLY)
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        self.attributes.borrow_mut().insert((resource.to_owned(), path.clone()));
        Some(Value::Unknown(Unknown::AFTER_APPLY))
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        self.facts.lookup(lookup)
    }

    fn sources(&self, lookup: &Lookup) -> &[Address] {
        self.facts.sources(lookup)
    }

    fn note_lookup(&self, lookup: Lookup) {
        self.asked.borrow_mut().insert(lookup);
    }
}

pub(super) struct Binder<'a> {
    pub stack: Stack,
    /// The scope at hand.
    pub current: ScopeId,
    pub registry: &'a Registry,
    pub inputs: &'a Inputs,
    passwords: &'a PassedPasswords,
    pub facts: BindFacts<'a>,
    pub problems: Problems,
    /// The nested templates by file. `None` for one whose mistakes have been reported.
    pub templates: HashMap<String, Option<Arc<Spec>>>,
    pub nested_bytes: usize,
    /// How many entries all the scopes have.
    entries: usize,
    /// Each resource, with another's attribute that it reads.
    readers: Vec<(Address, (String, Path))>,
}

/// A resource whose condition is not false.
pub(super) struct Present {
    pub resource: Resource,
    lookups: IndexSet<Lookup>,
}

impl Stack {
    /// Binds a spec to its inputs, and reports every error that needs no request. Of `facts` it uses only look-ups, and
    /// it asks for each one whose name is known.
    pub fn bind(
        spec: &Arc<Spec>,
        registry: &Registry,
        inputs: &Inputs,
        facts: &dyn Facts,
    ) -> Result<Self, Vec<Problem>> {
        let (stack, problems) = bind(spec, registry, inputs, facts);
        Ok(Self { warnings: problems.finish()?, ..stack })
    }

    /// As much as binds, with the errors in the rest. A reference to a refused entry is unknown.
    pub fn bind_in_part(
        spec: &Arc<Spec>,
        registry: &Registry,
        inputs: &Inputs,
        facts: &dyn Facts,
    ) -> (Self, Vec<Problem>) {
        let (stack, problems) = bind(spec, registry, inputs, facts);
        (stack, problems.finish().err().unwrap_or_default())
    }
}

/// Only a nested template shows which of its parent's parameters are passwords, and by then they have been used in the
/// clear. So that binding is dropped, with its messages.
fn bind(spec: &Arc<Spec>, registry: &Registry, inputs: &Inputs, facts: &dyn Facts) -> (Stack, Problems) {
    let (mut stack, mut problems) = bind_once(spec, registry, inputs, facts, &PassedPasswords::default());
    let passwords = PassedPasswords::of(&stack);
    if !passwords.is_empty() {
        (stack, problems) = bind_once(spec, registry, inputs, facts, &passwords);
    }
    (stack, problems)
}

fn bind_once(
    spec: &Arc<Spec>,
    registry: &Registry,
    inputs: &Inputs,
    facts: &dyn Facts,
    passwords: &PassedPasswords,
) -> (Stack, Problems) {
    let mut problems = Problems::default();
    let mut parameters = parameters::bind(spec, inputs, &mut problems);
    let has_literal_secret =
        password_parameters::conceal(spec, registry, &inputs.parameters, &mut parameters, &mut problems);
    let stack = Stack {
        resources: IndexMap::new(),
        disabled: HashMap::new(),
        warnings: Vec::new(),
        scopes: vec![
            Scope {
                parameters,
                address: inputs.root.clone(),
                ..Scope::root(Arc::clone(spec), inputs.stack.clone(), inputs.account.clone())
            }
            .with_stack_ids(Arc::new(inputs.stack_ids.clone())),
        ],
        unread_entries: HashMap::new(),
        unread: Vec::new(),
        lookups: Vec::new(),
        providers: HashMap::new(),
        has_literal_secret,
    };
    let facts = BindFacts { facts, asked: RefCell::default(), attributes: RefCell::default() };
    let (templates, nested_bytes, entries, readers) = Default::default();
    let mut binder = Binder {
        stack,
        current: ROOT,
        registry,
        inputs,
        passwords,
        facts,
        problems,
        templates,
        nested_bytes,
        entries,
        readers,
    };
    binder.check_linked_parameters();
    let present = binder.template();
    binder.arrange(present);
    binder.check_exports();
    binder.stack.restore_from_replay();
    let Binder { stack, facts, problems, .. } = binder;
    (Stack { lookups: facts.asked.into_inner().into_iter().collect(), ..stack }, problems)
}

impl Binder<'_> {
    pub fn scope(&self) -> &Scope {
        &self.stack.scopes[self.current]
    }

    pub fn scope_mut(&mut self) -> &mut Scope {
        &mut self.stack.scopes[self.current]
    }

    pub fn has_no_real_inputs(&self) -> bool {
        self.inputs.lenient && self.inputs.parameters.is_empty()
    }

    pub fn evaluator<'a>(&'a mut self, subject: &'a str) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(&self.stack.scopes, self.current, &self.facts, subject, &mut self.problems);
        (evaluator.forbids_resources, evaluator.checks_all_branches) = (true, true);
        evaluator
    }

    /// Binds the scope at hand, which has its parameters. Returns its resources, with those of its nested stacks.
    pub fn template(&mut self) -> Vec<Present> {
        self.passwords.conceal(&mut self.stack.scopes[self.current], &mut self.problems);
        self.include_deferred_snippets();
        let spec = Arc::clone(&self.scope().spec);
        warn_of_misplaced_settings(&spec.sources, &spec.root, &mut self.problems);
        let ((conditions, _), only_warn) = (self.section("Conditions"), self.has_no_real_inputs());
        let Self { stack: Stack { scopes, .. }, current, inputs, facts, problems, .. } = self;
        conditions::decide(scopes, *current, conditions.entries(), inputs, facts, problems);
        if scopes[*current].mode == Mode::Live {
            conditions::check_rules(scopes, *current, facts, only_warn, problems);
        }
        self.default_tags();
        let present = self.resources();
        self.outputs();
        present
    }

    fn include_deferred_snippets(&mut self) {
        let written = Arc::clone(&self.scope().spec);
        if !written.has_deferred_include {
            return;
        }
        let (mut spec, mut problems) = (Spec::clone(&written), Problems::default());
        let (mode, binder) = (self.scope().mode, RefCell::new(&mut *self));
        let read = |location: &Node| {
            let read = binder.borrow_mut().read_location(include::TRANSFORM, location, mode)?;
            Ok(read.map_or(Snippet::Unknown, |(file, bytes)| Snippet::Read(file, bytes)))
        };
        let is_complete = spec.expand(&read, &mut problems);
        if spec.settings() != written.settings() {
            let problem = Problem::error(format!("a snippet of {} sets Metadata.cloudrec", written.file()));
            problems.push(problem.with_help("the settings are read before that snippet is: move them to the template"));
        }
        problems.finish().unwrap_or_else(|errors| errors).into_iter().for_each(|problem| self.problems.push(problem));
        let scope = self.scope_mut();
        (scope.spec, scope.is_complete) = (Arc::new(spec), is_complete);
    }

    /// A section with its loops expanded, and the placeholder names made by loops over unknown collections.
    fn section(&mut self, name: &str) -> (Node, HashSet<Arc<str>>) {
        let mut loops = Loops::new(self.evaluator(name));
        let section = loops.section(name);
        let Loops { is_complete, placeholders, .. } = loops;
        self.scope_mut().is_complete &= is_complete;
        (section, placeholders)
    }

    fn default_tags(&mut self) {
        let spec = Arc::clone(&self.scope().spec);
        for Entry { key, value, .. } in spec.default_tags() {
            let mut evaluator = self.evaluator("DefaultTags");
            match evaluator.operand(value) {
                Value::Null => {}
                Value::List(_) | Value::Map(_) => drop(evaluator.error(value.span, "a tag is text", "use !Join")),
                text => self.scope_mut().default_tags.push((key.to_string(), text)),
            }
        }
        let stack_tags = spec.assembly.iter().flat_map(|assembly| &assembly.tags);
        let stack_tags = stack_tags.chain(spec.replay.iter().flat_map(|replay| &replay.copy.tags));
        self.scope_mut().default_tags.extend(stack_tags.map(|(key, value)| (key.clone(), value.as_str().into())));
    }

    fn resources(&mut self) -> Vec<Present> {
        let (section, placeholders) = self.section("Resources");
        let (entries, room) = (section.entries(), MAX_RESOURCES.saturating_sub(self.entries));
        self.entries += entries.len();
        if let Some(extra) = entries.get(room) {
            let message = format!("the spec has {} resources, and the limit is {MAX_RESOURCES}", self.entries);
            let problem = self.scope().spec.sources.problem(extra.at, message);
            self.scope_mut().is_complete = false;
            self.problems.push(problem.with_help("split it into several stacks"));
            return Vec::new();
        }
        let (registry, mut declared) = (self.registry, Vec::with_capacity(entries.len()));
        for entry in entries.iter().filter(|entry| !refusals::is_ignored(&entry.value)) {
            if self.problems.is_full() {
                return Vec::new();
            }
            let name = self.scope().address.child(&entry.key);
            let (target, undecided) = self.evaluator(&name).declare(entry, registry);
            let mode = match target.excluded_by {
                Some(_) => Mode::Disabled,
                None if undecided || placeholders.contains(&entry.key) => Mode::Undecided,
                None => Mode::Live,
            };
            let mode = mode.max(self.scope().mode);
            // SAM adds resources of its own. Beside its refusal, references to those would be false errors.
            self.scope_mut().is_complete &= mode != Mode::Live || !refusals::is_sam(&entry.value);
            declared.push((entry, mode));
            self.scope_mut().targets.insert(Arc::clone(&entry.key), target);
        }
        let (mut nested, mut present) = (self.nested_stacks(&declared), Vec::with_capacity(declared.len()));
        for (entry, mode) in declared {
            if self.problems.is_full() {
                return Vec::new();
            }
            present.extend(nested.remove(&entry.key).into_iter().flatten());
            let Some(schema) = self.scope().targets[&entry.key].schema.clone() else { continue };
            let mut resource = self.resource(entry, &schema, mode);
            self.facts.attributes.take();
            let lookups = self.check_properties(&mut resource, mode);
            if mode != Mode::Disabled {
                let reads = self.facts.attributes.take();
                self.readers.extend(reads.into_iter().map(|read| (resource.name.clone(), read)));
                present.push(Present { resource, lookups });
            } else {
                let names = resource.moved_from.iter().chain([&resource.name]);
                self.stack.disabled.extend(names.map(|name| (name.clone(), resource.clone())));
            }
        }
        present
    }

    pub fn resource(&mut self, entry: &Entry, schema: &Arc<Schema>, mode: Mode) -> Resource {
        let name = self.scope().address.child(&entry.key);
        let mut resource = self.evaluator(&name).resource(entry, schema, mode == Mode::Undecided);
        self.inherit(&mut resource);
        // A nested stack waits for all that its parameters come from. Across stacks, that is left to the conditions.
        let deciders = self.scope().lineage(&self.stack.scopes).flat_map(|scope| &scope.deciders);
        resource.depends_on.extend(deciders.filter(|it| it.stack() != name.stack()).cloned());
        resource
    }

    /// Adds what the properties refer to to the resource's dependencies, and returns what they look up.
    fn check_properties(&mut self, resource: &mut Resource, mode: Mode) -> IndexSet<Lookup> {
        let Self { stack, facts, problems, .. } = self;
        let (name, schema) = (&resource.name, &resource.schema);
        if !is_written_within_limit(&resource.properties) {
            let message = format!("{name}: its properties are over the limit of {MAX_WRITTEN_VALUES} values");
            let help = "no request can carry that much: keep large content in S3, and refer to it";
            problems.push(stack.scope_of(resource).spec.sources.problem(resource.at, message).with_help(help));
            return IndexSet::new();
        }
        let mut evaluator = Evaluator::new(&stack.scopes, resource.scope, facts, name, problems);
        (evaluator.mode, evaluator.checks_all_branches) = (mode, true);
        let mut coercion = Coercion::new(schema);
        let model = stack.model(resource, &mut evaluator, &mut coercion);
        let dependencies: Vec<_> = evaluator.dependencies().collect();
        let Evaluator { lookups, mut untaken, .. } = evaluator;

        if mode == Mode::Disabled {
            untaken.push((Path::root(), resource.properties.clone()));
        }
        for (path, branch) in &untaken {
            check_spelling(stack, resource, branch, &schema.root().at(path), path, problems);
        }
        if mode == Mode::Disabled {
            return lookups;
        }
        check_model(stack, resource, &model, &coercion, problems);
        let is_written = |path: &Path| stack.remembered_at(resource, path).is_none();
        stack.has_literal_secret = stack.has_literal_secret || coercion.plaintext_secrets.iter().any(is_written);
        if let Some(provides) = &schema.quirks.provides
            && let Some(provided) = model.get(&provides.name).and_then(Value::as_str)
        {
            let keys = provides.sources.iter().map(|source| (source.clone(), provided.to_owned()));
            stack.providers.extend(keys.map(|key| (key, name.clone())));
        }
        resource.depends_on.extend(dependencies);
        lookups
    }

    /// Completes the dependencies, and puts the resources in their order.
    fn arrange(&mut self, present: Vec<Present>) {
        let mut resources = IndexMap::with_capacity(present.len());
        let mut moved = HashMap::new();
        for Present { mut resource, lookups } in present {
            let providers = lookups.iter().filter_map(|lookup| self.stack.provider_of(lookup));
            let providers = providers.filter(|provider| resource.name != *provider).map(Address::from);
            let all: IndexSet<_> = std::mem::take(&mut resource.depends_on).into_iter().chain(providers).collect();
            resource.depends_on = all.into_iter().collect();
            if !resource.undecided
                && let Some(old) = resource.moved_from.clone()
                && let Some(other) = moved.insert(old.clone(), resource.name.clone())
            {
                let message = format!("{} and {other} are both MovedFrom {old}", resource.name);
                self.problems
                    .push(self.stack.problem_at(&resource, &Path::root(), message).with_help("keep it on one of them"));
            }
            resources.insert(resource.name.clone(), resource);
        }
        // Within one template, `MovedFrom` was checked where it stands.
        for (old, new) in moved.iter().filter(|(old, new)| resources.contains_key(*old) && old.parent() != new.parent())
        {
            let message = format!("{new}: MovedFrom names {old}, which is still in the spec");
            let problem = self.stack.problem_at(&resources[new], &Path::root(), message);
            self.problems.push(problem.with_help("finish the move in one apply before using the old name again"));
        }
        for (reader, (parent, attribute)) in &self.readers {
            depend_on_attribute_writers(&mut resources, reader, &parent.as_str().into(), attribute);
        }
        let indexes =
            |resource: &Resource| resource.depends_on.iter().filter_map(|name| resources.get_index_of(name)).collect();
        match graph::order(&resources.values().map(indexes).collect::<Vec<_>>()) {
            Ok(order) => {
                let mut slots: Vec<_> = resources.into_iter().map(Some).collect();
                self.stack.resources = order.into_iter().filter_map(|index| slots[index].take()).collect();
            }
            Err(cycle) => {
                let Some(first) = cycle.first().map(|index| &resources[*index]) else { return };
                let names = cycle.iter().chain(cycle.first()).map(|index| resources[*index].name.clone());
                self.problems.push(cycle_problem(self.stack.scope_of(first), first.at, names));
            }
        }
    }

    /// `None` where the output exports nothing, or its name is not known yet. A name that has a mistake is not known.
    fn export_name(&mut self, node: &Node, mode: Mode) -> Option<String> {
        let mut ignored = Problems::default();
        let mut evaluator = Evaluator::new(&self.stack.scopes, self.current, &self.facts, "Export", &mut ignored);
        let name = if mode == Mode::Live { evaluator.operand(node).text() } else { None };
        self.scope_mut().has_all_exports &= name.is_some() || mode == Mode::Disabled;
        name
    }

    fn outputs(&mut self) {
        let (spec, was_complete) = (Arc::clone(&self.scope().spec), self.scope().is_complete);
        let (section, placeholders) = self.section("Outputs");
        // The template's own expressions cannot name an output, so an unknown loop here leaves it complete.
        let scope = self.scope_mut();
        (scope.has_all_outputs, scope.is_complete) = (scope.is_complete, was_complete);
        for Entry { key: name, value: output, at, .. } in section.entries() {
            let subject = format!("output {}", self.scope().address.child(name));
            let keys = ["Value", "Description", "Condition", "Export"];
            check_keys(&spec.sources, output, &subject, &keys, &mut self.problems);
            let errors = self.problems.error_count();
            let mut evaluator = self.evaluator(&subject);
            let Some(value) = output.get("Value") else {
                evaluator.error(*at, "an output needs a Value", "add a line such as `Value: !Ref Name`");
                continue;
            };
            let own_mode = match output.get("Condition").map(|condition| evaluator.named_condition(condition)) {
                Some(Ok(false)) => Mode::Disabled,
                None | Some(Ok(true)) if !placeholders.contains(name) => Mode::Live,
                _ => Mode::Undecided,
            };
            let mode = own_mode.max(evaluator.mode);
            (evaluator.mode, evaluator.forbids_resources) = (mode, false);
            evaluator.evaluate(value);
            let export =
                output.get("Export").and_then(|it| it.get("Name")).and_then(|name| self.export_name(name, mode));
            // Its mistake is not reported again wherever the output is used.
            let value =
                if self.problems.error_count() == errors { value.clone() } else { value.with(Content::Unknown) };
            if !placeholders.contains(name) {
                let scope = self.scope_mut();
                scope.outputs.insert(name.to_string(), Output { value, mode });
                scope.exports.extend(export.map(|export| (export, name.to_string())));
            }
        }
    }
}

pub(super) fn cycle_problem(scope: &Scope, at: Span, names: impl Iterator<Item = Address>) -> Problem {
    let names: Vec<_> = names.map(|name| name.to_string()).collect();
    let problem = scope.spec.sources.problem(at, format!("dependency cycle: {}", names.join(" -> ")));
    problem.with_help("each needs the next: remove one reference or DependsOn")
}

/// Makes the reader of an attribute depend on the resources that fill it in, unless they depend on the reader.
fn depend_on_attribute_writers(
    resources: &mut IndexMap<Address, Resource>,
    reader: &str,
    parent: &Address,
    attribute: &Path,
) {
    let Some(facts) = resources.get(parent).map(|parent| &parent.schema.behaviour.filled_in) else { return };
    for fact in facts.iter().filter(|fact| fact.paths.overlaps(attribute)) {
        let writers = resources.values().filter(|it| it.schema.type_name == fact.by && it.depends_on.contains(parent));
        let needs = |name: &str| resources.get(name).map_or(&[][..], |resource| &resource.depends_on);
        let mut missing = Vec::new();
        for Resource { name, .. } in writers {
            if !needs(reader).contains(name) && graph::reachable(name, needs).all(|base| base != reader) {
                missing.push(name.clone());
            }
        }
        resources.entry(reader.into()).and_modify(|reader| reader.depends_on.extend(missing));
    }
}
