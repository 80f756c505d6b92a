//! Binds a spec to its inputs, and checks all that can be checked before a resource exists.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::coercion::Coercion;
use super::evaluator::{Evaluator, Mode, Scope};
use super::for_each::Loops;
use super::names::{check_keys, unknown_property};
use super::placement::warn_of_misplaced_settings;
use super::problem::{Problem, Problems};
use super::size::{MAX_WRITTEN_VALUES, is_written_within_limit};
use super::stack::Output;
use super::syntax::{Entry, Node};
use super::{Facts, Inputs, Lookup, Resource, Spec, Stack, conditions, parameters, password_parameters, refusals};
use crate::address::Address;
use crate::graph;
use crate::path::Path;
use crate::schema::{self, Registry, ViolationKind};
use crate::value::{Unknown, Value};

const MAX_RESOURCES: usize = 100_000;

/// The facts during binding, when no resource exists yet. It records each look-up that a run may make.
struct BindFacts<'a> {
    facts: &'a dyn Facts,
    asked: RefCell<IndexSet<Lookup>>,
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

    fn note_lookup(&self, lookup: Lookup) {
        self.asked.borrow_mut().insert(lookup);
    }
}

struct Binder<'a> {
    stack: Stack,
    facts: BindFacts<'a>,
    problems: Problems,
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
        bind(spec, registry, inputs, facts)
    }
}

fn bind(spec: &Arc<Spec>, registry: &Registry, inputs: &Inputs, facts: &dyn Facts) -> Result<Stack, Vec<Problem>> {
    let mut problems = Problems::default();
    warn_of_misplaced_settings(&spec.sources, &spec.root, &mut problems);
    let mut parameters = parameters::bind(spec, inputs, &mut problems);
    let has_literal_secret =
        password_parameters::conceal(spec, registry, &inputs.parameters, &mut parameters, &mut problems);
    let scope = Scope {
        spec: Arc::clone(spec),
        stack: inputs.stack.clone(),
        account: inputs.account.clone(),
        parameters,
        conditions: IndexMap::new(),
        targets: IndexMap::new(),
        is_complete: true,
        sizes: Default::default(),
    };
    let stack = Stack {
        resources: IndexMap::new(),
        disabled: HashMap::new(),
        warnings: Vec::new(),
        scope,
        default_tags: Vec::new(),
        outputs: Vec::new(),
        lookups: Vec::new(),
        providers: HashMap::new(),
        has_literal_secret,
    };
    let facts = BindFacts { facts, asked: RefCell::default(), attributes: RefCell::default() };
    let mut binder = Binder { stack, facts, problems };
    let (conditions, _) = binder.section("Conditions");
    conditions::decide(&mut binder.stack.scope, conditions.entries(), &binder.facts, &mut binder.problems);
    let has_no_real_inputs = inputs.lenient && inputs.parameters.is_empty();
    conditions::check_rules(&binder.stack.scope, &binder.facts, has_no_real_inputs, &mut binder.problems);
    binder.default_tags();
    binder.resources(registry);
    binder.outputs();
    let Binder { stack, facts, problems } = binder;
    Ok(Stack { warnings: problems.finish()?, lookups: facts.asked.into_inner().into_iter().collect(), ..stack })
}

impl Binder<'_> {
    fn evaluator<'a>(&'a mut self, subject: &'a str) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(&self.stack.scope, &self.facts, subject, &mut self.problems);
        (evaluator.forbids_resources, evaluator.checks_all_branches) = (true, true);
        evaluator
    }

    /// A section with its loops expanded, and the placeholder names made by loops over unknown collections.
    fn section(&mut self, name: &str) -> (Node, HashSet<Arc<str>>) {
        let mut loops = Loops::new(self.evaluator(name));
        let section = loops.section(name);
        let Loops { is_complete, placeholders, .. } = loops;
        self.stack.scope.is_complete &= is_complete;
        (section, placeholders)
    }

    fn default_tags(&mut self) {
        let spec = Arc::clone(&self.stack.scope.spec);
        for Entry { key, value, .. } in spec.default_tags() {
            let mut evaluator = self.evaluator("DefaultTags");
            match evaluator.operand(value) {
                Value::Null => {}
                Value::List(_) | Value::Map(_) => drop(evaluator.error(value.span, "a tag is text", "use !Join")),
                text => self.stack.default_tags.push((key.to_string(), text)),
            }
        }
    }

    fn resources(&mut self, registry: &Registry) {
        let (section, placeholders) = self.section("Resources");
        let entries = section.entries();
        if let Some(extra) = entries.get(MAX_RESOURCES) {
            let message = format!("the spec has {} resources, and the limit is {MAX_RESOURCES}", entries.len());
            let problem = self.stack.scope.spec.sources.problem(extra.at, message);
            self.stack.scope.is_complete = false;
            return self.problems.push(problem.with_help("split it into several stacks"));
        }
        let mut declared = Vec::with_capacity(entries.len());
        for entry in entries.iter().filter(|entry| !refusals::is_ignored(&entry.value)) {
            if self.problems.is_full() {
                return;
            }
            let (target, undecided) = self.evaluator(&entry.key).declare(entry, registry);
            let mode = match target.excluded_by {
                Some(_) => Mode::Disabled,
                None if undecided || placeholders.contains(&entry.key) => Mode::Undecided,
                None => Mode::Live,
            };
            // SAM adds resources of its own. Beside its refusal, references to those would be false errors.
            self.stack.scope.is_complete &= mode != Mode::Live || !refusals::is_sam(&entry.value);
            declared.extend(target.schema.clone().map(|schema| (entry, schema, mode)));
            self.stack.scope.targets.insert(Arc::clone(&entry.key), target);
        }
        let (mut present, mut readers) = (Vec::with_capacity(declared.len()), Vec::new());
        for (entry, schema, mode) in declared {
            if self.problems.is_full() {
                return;
            }
            let mut resource = self.evaluator(&entry.key).resource(entry, &schema, mode == Mode::Undecided);
            let lookups = self.check_properties(&mut resource, mode);
            if mode != Mode::Disabled {
                readers.extend(self.facts.attributes.take().into_iter().map(|read| (resource.name.clone(), read)));
                present.push((resource, lookups));
            } else {
                let names = resource.moved_from.iter().chain([&resource.name]);
                self.stack.disabled.extend(names.map(|name| (name.clone(), resource.clone())));
            }
        }
        self.arrange(present, &readers);
    }

    /// Adds what the properties refer to to the resource's dependencies, and returns what they look up.
    fn check_properties(&mut self, resource: &mut Resource, mode: Mode) -> IndexSet<Lookup> {
        let Self { stack, facts, problems } = self;
        let (name, schema) = (&resource.name, &resource.schema);
        if !is_written_within_limit(&resource.properties) {
            let message = format!("{name}: its properties are over the limit of {MAX_WRITTEN_VALUES} values");
            let help = "no request can carry that much: keep large content in S3, and refer to it";
            problems.push(stack.scope.spec.sources.problem(resource.at, message).with_help(help));
            return IndexSet::new();
        }
        let mut evaluator = Evaluator::new(&stack.scope, facts, name, problems);
        (evaluator.mode, evaluator.checks_all_branches) = (mode, true);
        let mut coercion = Coercion::new(schema);
        let model = stack.model(resource, &mut evaluator, &mut coercion);
        let Evaluator { references, lookups, mut untaken, .. } = evaluator;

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
        resource.depends_on.extend(references.into_iter().map(|(_, target)| Address::from(target)));
        lookups
    }

    /// Completes the dependencies, and puts the resources in their order.
    fn arrange(&mut self, present: Vec<(Resource, IndexSet<Lookup>)>, readers: &[(Address, (String, Path))]) {
        let sources = &self.stack.scope.spec.sources;
        let mut resources = IndexMap::with_capacity(present.len());
        let mut moved = HashMap::new();
        for (mut resource, lookups) in present {
            let providers = lookups.iter().filter_map(|lookup| self.stack.provider_of(lookup));
            let providers = providers.filter(|provider| resource.name != *provider).map(Address::from);
            let all: IndexSet<_> = std::mem::take(&mut resource.depends_on).into_iter().chain(providers).collect();
            resource.depends_on = all.into_iter().collect();
            if !resource.undecided
                && let Some(old) = resource.moved_from.clone()
                && let Some(other) = moved.insert(old.clone(), resource.name.clone())
            {
                let message = format!("{} and {other} are both MovedFrom {old}", resource.name);
                self.problems.push(sources.problem(resource.at, message).with_help("keep it on one of them"));
            }
            resources.insert(resource.name.clone(), resource);
        }
        for (reader, (parent, attribute)) in readers {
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
                let members: Vec<_> = cycle.iter().chain(cycle.first()).map(|index| &resources[*index]).collect();
                let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
                let at = members.first().map(|member| member.at).unwrap_or_default();
                let problem = sources.problem(at, format!("dependency cycle: {}", names.join(" -> ")));
                self.problems.push(problem.with_help("each needs the next: remove one reference or DependsOn"));
            }
        }
    }

    fn outputs(&mut self) {
        let spec = Arc::clone(&self.stack.scope.spec);
        let was_complete = self.stack.scope.is_complete;
        let (section, placeholders) = self.section("Outputs");
        // Nothing can refer to an output, so an unknown loop among the outputs does not make the scope incomplete.
        self.stack.scope.is_complete = was_complete;
        for Entry { key: name, value: output, at, .. } in section.entries() {
            let subject = format!("output {name}");
            let keys = ["Value", "Description", "Condition", "Export"];
            check_keys(&spec.sources, output, &subject, &keys, &mut self.problems);
            let mut evaluator = self.evaluator(&subject);
            let Some(value) = output.get("Value") else {
                evaluator.error(*at, "an output needs a Value", "add a line such as `Value: !Ref Name`");
                continue;
            };
            let mode = match output.get("Condition").map(|condition| evaluator.named_condition(condition)) {
                Some(Ok(false)) => Mode::Disabled,
                None | Some(Ok(true)) if !placeholders.contains(name) => Mode::Live,
                _ => Mode::Undecided,
            };
            (evaluator.mode, evaluator.forbids_resources) = (mode, false);
            evaluator.evaluate(value);
            if mode != Mode::Disabled && !placeholders.contains(name) {
                self.stack.outputs.push(Output { name: name.to_string(), value: value.clone(), mode });
            }
        }
    }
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

fn check_model(stack: &Stack, resource: &Resource, model: &Value, coercion: &Coercion, problems: &mut Problems) {
    let Resource { name, schema, .. } = resource;
    // If the properties as a whole had no value, nothing can be said to be missing from them.
    let is_written_out = resource.properties.is_null()
        || resource.properties.map().is_some_and(|map| map.iter().all(|entry| !entry.key.starts_with("Fn::")));
    for violation in schema.violations(model).iter().take(200) {
        if is_written_out || !model.is_empty() || violation.kind != ViolationKind::Missing {
            problems.push(stack.violation(resource, violation));
        }
    }
    let at = |path: &Path, message: &str| stack.problem_at(resource, path, format!("{name}: {path} {message}"));
    for path in coercion.read_only.iter().take(200) {
        problems.push(at(path, "is set by the service, so it is not sent").with_help("remove it").into_warning());
    }
    for path in coercion.plaintext_secrets.iter().take(200) {
        if schema.write_only.covers(path)
            && schema.holds_secret(path)
            && let Some(parameter) = stack.remembered_at(resource, path)
        {
            let problem = at(path, &format!("is a secret, and state would remember the parameter {parameter}"));
            problems.push(problem.with_help(format!("add `NoEcho: true` to {parameter}")));
            continue;
        }
        let help = "use {{resolve:secretsmanager:…}}, {{resolve:env:NAME}} or a NoEcho parameter";
        problems.push(at(path, "is a secret, and is given as a literal in the clear").with_help(help).into_warning());
    }
    let identifying = if model.is_sensitive() { schema.identifying() } else { Vec::new() };
    for path in identifying.iter().filter(|path| model.get(path).is_some_and(Value::is_sensitive)) {
        let problem = at(path, "identifies the resource, so it cannot come from a secret");
        problems.push(problem.with_help("identifiers are shown and stored: use a plain value or parameter"));
    }
}

/// Looks for unknown properties in a part of the spec that these inputs do not use.
fn check_spelling(
    stack: &Stack,
    resource: &Resource,
    node: &Node,
    place: &schema::Node,
    path: &Path,
    problems: &mut Problems,
) {
    if node.call().is_some() || !place.is_described() || problems.is_full() {
        return;
    }
    for Entry { key, value, at, .. } in node.entries() {
        let path = path.child(key);
        if place.is_closed() && !place.declares(key) {
            problems.push(unknown_property(&stack.scope.spec.sources, *at, &resource.name, &resource.schema, &path));
        }
        check_spelling(stack, resource, value, &place.property(key), &path, problems);
    }
    for (index, item) in node.list().into_iter().flatten().enumerate() {
        check_spelling(stack, resource, item, &place.items(), &path.child(index), problems);
    }
}
