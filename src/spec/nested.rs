//! Binds nested stacks. Each is a scope of its own, whose resources join the parent's graph as `Child.Name`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::binding::{Binder, Present, cycle_problem};
use super::files::Location;
use super::names::check_keys;
use super::nested_values::tag_pairs;
use super::refusals::Refusal;
use super::scope::{Child, Mode, Nesting, ROOT, Scope, ScopeId};
use super::source::Span;
use super::stack::Unread;
use super::syntax::{Entry, Node};
use super::{Lookup, NESTED_STACK, Policy, Resource, Spec};
use crate::address::Address;
use crate::graph;
use crate::value::Value;

const MAX_DEPTH: usize = 16;
const MAX_NESTED_STACKS: usize = 1000;
/// Each use of a template counts.
const MAX_NESTED_BYTES: usize = 64 << 20;
const PROPERTIES: [&str; 5] = ["TemplateURL", "Parameters", "Tags", "NotificationARNs", "TimeoutInMinutes"];

/// A file's name and content.
type File = (String, Arc<[u8]>);

/// The names that `node` refers to or depends on, in the branches that may be taken.
fn mentioned<'n>(scope: &Scope, node: &'n Node, names: &mut Vec<&'n str>) {
    let node = scope.taken(node);
    let first = |key| node.get(key).and_then(|arguments| arguments.one_or_many().first()?.text());
    let variables = first("Fn::Sub").into_iter().flat_map(|text| text.split("${").skip(1));
    let whole = first("Ref").into_iter().chain(first("Fn::GetAtt")).chain(variables);
    names.extend(whole.filter_map(|name| name.trim().split(['.', '}', ' ']).next()));
    names.extend(node.get("DependsOn").into_iter().flat_map(Node::one_or_many).filter_map(Node::text));
    node.children().for_each(|child| mentioned(scope, child, names));
}

/// What the expressions of a nested stack's entry depend on.
#[derive(Default)]
pub struct Needs {
    pub resources: IndexSet<Address>,
    pub lookups: IndexSet<Lookup>,
}

impl Binder<'_> {
    /// Binds the nested stacks among `entries`, each after those whose outputs it uses. Returns their resources.
    pub(super) fn nested_stacks(&mut self, entries: &[(&Entry, Mode)]) -> HashMap<Arc<str>, Vec<Present>> {
        let scope = self.scope();
        let is_nested = |index: &usize| scope.targets[&entries[*index].0.key].child.is_some();
        if !(0..entries.len()).any(|index| is_nested(&index)) {
            return HashMap::new();
        }
        let indexes: HashMap<_, _> = entries.iter().enumerate().map(|(index, it)| (&*it.0.key, index)).collect();
        let needs = |(entry, mode): &(&Entry, Mode)| {
            let mut names = Vec::new();
            mentioned(scope, &entry.value, &mut names);
            names.iter().filter(|_| *mode != Mode::Disabled).filter_map(|name| indexes.get(name).copied()).collect()
        };
        let (order, cycle) = match graph::order(&entries.iter().map(needs).collect::<Vec<_>>()) {
            Ok(order) => (order, Vec::new()),
            Err(cycle) => ((0..entries.len()).collect(), cycle),
        };
        let order: Vec<_> = order.into_iter().filter(is_nested).map(|index| entries[index]).collect();
        // A cycle among plain resources is reported once they are all in the graph.
        if let Some(first) = cycle.iter().copied().find(is_nested) {
            let names = cycle.iter().chain(cycle.first()).map(|index| scope.address.child(&entries[*index].0.key));
            let problem = cycle_problem(scope, entries[first].0.at, names);
            self.problems.push(problem);
            order.iter().for_each(|(entry, _)| self.set_child(entry, Child::Unread));
            return HashMap::new();
        }
        order.into_iter().map(|(entry, mode)| (Arc::clone(&entry.key), self.nested_stack(entry, mode))).collect()
    }

    /// The name and content of the template or snippet at `location`. `None` if this run has not fetched it.
    pub(super) fn read_location(
        &mut self,
        subject: &str,
        location: &Node,
        mode: Mode,
    ) -> Result<Option<File>, Refusal> {
        let spec = Arc::clone(&self.scope().spec);
        let assembly = self.stack.scopes[ROOT].spec.assembly.as_ref();
        if let Some(file) = assembly.and_then(|assembly| assembly.assets.source_of(location)) {
            let file = file.display().to_string();
            return Ok(Some((file.clone(), spec.files.read(&file)?)));
        }
        let replay = self.stack.scopes[ROOT].spec.replay.clone();
        if let Some(file) = replay.as_ref().and_then(|it| it.template_at(location)).map(|key| spec.path_of(key)) {
            return Ok(Some((file.clone(), spec.files.read(&file)?)));
        }
        let may_lack_files = self.inputs.may_lack_files;
        let mut evaluator = self.evaluator(subject);
        evaluator.mode = mode;
        let place = match evaluator.operand(location) {
            Value::String(text) => Some(spec.files.locate(spec.sources.file_of(location.span), &text)?),
            Value::Unknown(_) => None,
            _ => return Err(Refusal::new("this must be a path or a URL, and no secret", "write it as text")),
        };
        let object = match place {
            Some(Location::File(_)) if spec.may_take_remote_text(location) => {
                let help = "write the path in the template itself, or take it from a parameter";
                return Err(Refusal::new("a snippet in S3 cannot name a local file", help));
            }
            Some(Location::File(file)) if may_lack_files && spec.files.lacks(&file) => {
                let asker = spec.sources.problem(location.span, subject);
                if mode != Mode::Disabled {
                    self.stack.unread.push(Unread { object: None, missing_file: Some(file), asker });
                }
                return Ok(None);
            }
            Some(Location::File(file)) => return Ok(Some((file.clone(), spec.files.read(&file)?))),
            // The object may have been overwritten since the run that is replayed.
            Some(Location::Object(object))
                if replay.is_some_and(|it| it.copy.files.contains_key(&object.to_string())) =>
            {
                return Ok(Some((object.to_string(), spec.files.read(&object.to_string())?)));
            }
            Some(Location::Object(object)) => match evaluator.look_up(Lookup::Template(object.clone())) {
                Value::String(text) => return Ok(Some((object.to_string(), text.as_bytes().into()))),
                _ => Some(object),
            },
            None => {
                evaluator.note_lookup(Lookup::any_template());
                None
            }
        };
        if mode != Mode::Disabled {
            self.stack.unread.push(Unread {
                object,
                missing_file: None,
                asker: spec.sources.problem(location.span, subject),
            });
        }
        Ok(None)
    }

    fn set_child(&mut self, entry: &Entry, child: Child) {
        self.scope_mut().targets.entry(Arc::clone(&entry.key)).and_modify(|target| target.child = Some(child));
    }

    pub(super) fn refuse(&mut self, name: &Address, at: Span, refusal: Refusal) {
        let problem = refusal.of(name).at(&self.scope().spec.sources, at);
        self.problems.push(problem);
    }

    fn nested_stack(&mut self, entry: &Entry, mode: Mode) -> Vec<Present> {
        let Some(schema) = self.registry.get(NESTED_STACK) else { return Vec::new() };
        let own = self.resource(entry, &schema, mode);
        self.check_entry(&own);
        let (name, scope) = (&own.name, self.scope());
        let (spec, properties) = (Arc::clone(&scope.spec), scope.taken(&own.properties).clone());
        check_keys(&spec.sources, &properties, &format!("the nested stack {name}"), &PROPERTIES, &mut self.problems);
        let mut needs = Needs { resources: own.depends_on.iter().cloned().collect(), ..Needs::default() };
        let template = self.template_of(&own, properties.get("TemplateURL"), mode);
        let given = self.given_parameters(&own, &properties, mode, &mut needs);
        let tags = properties.get("Tags").filter(|tags| self.check_tags(name, tags, mode, &mut needs)).cloned();
        let Some(template) = template else {
            self.set_child(entry, Child::Unread);
            self.stack.unread_entries.insert(name.clone(), own);
            return Vec::new();
        };

        let (parent, id) = (self.current, self.stack.scopes.len());
        let Resource { deletion_policy, protect, .. } = own;
        let (arguments, moved_from) = (HashMap::new(), own.moved_from.clone());
        let nesting = Some(Nesting { parent, arguments, tags, deletion_policy, protect, moved_from });
        let scope = Scope::root(template, self.scope().child_name(&entry.key), self.scope().account.clone());
        let stack_ids = Arc::clone(&self.scope().stack_ids);
        self.stack.scopes.push(Scope { id, address: name.clone(), mode, nesting, stack_ids, ..scope });
        self.current = id;
        self.pass_parameters(&own, &given);
        let mut present = self.template();
        self.trace_secrets(&given);
        self.current = parent;
        self.join(id, &mut present, needs);
        self.set_child(entry, Child::Bound(id));
        present
    }

    fn check_entry(&mut self, own: &Resource) {
        if own.deletion_policy == Policy::Snapshot {
            let help = "put the policy on the resources that have snapshots";
            self.refuse(&own.name, own.at, Refusal::new("a nested stack cannot leave a snapshot", help));
        }
        if !own.ignore.is_empty() || !own.omit.is_empty() {
            let help = "put it on a resource in the nested template";
            self.refuse(&own.name, own.at, Refusal::new("a nested stack has no paths to Ignore or Omit", help));
        }
    }

    /// Evaluates a part of a nested stack's entry. `None` if it has a mistake, which is reported only here.
    pub(super) fn entry_value(&mut self, name: &Address, node: &Node, mode: Mode, needs: &mut Needs) -> Option<Value> {
        let errors = self.problems.error_count();
        let mut evaluator = self.evaluator(name);
        (evaluator.mode, evaluator.forbids_resources) = (mode, false);
        let value = evaluator.operand(node);
        needs.resources.extend(evaluator.dependencies());
        needs.lookups.extend(evaluator.lookups);
        (self.problems.error_count() == errors).then_some(value)
    }

    fn check_tags(&mut self, name: &Address, tags: &Node, mode: Mode, needs: &mut Needs) -> bool {
        let fits = self.entry_value(name, tags, mode, needs).map(|value| tag_pairs(&value).is_some());
        if fits == Some(false) {
            self.refuse(name, tags.span, Refusal::new("these are not tags", "write a list of {Key: …, Value: …}"));
        }
        fits == Some(true)
    }

    /// `None` if the template cannot be had, with a problem wherever the nested stack is in use.
    fn template_of(&mut self, own: &Resource, url: Option<&Node>, mode: Mode) -> Option<Arc<Spec>> {
        let name = &own.name;
        let Some(url) = url else {
            self.refuse(name, own.at, Refusal::new("a nested stack needs a TemplateURL", "add it under Properties"));
            return None;
        };
        let refusal = match self.read_location(name, url, mode) {
            Ok(Some((file, bytes))) => match self.check_limits(&file, bytes.len()) {
                Ok(()) => return self.parse_template(file, &bytes),
                Err(refusal) => refusal,
            },
            Ok(None) => return None,
            Err(refusal) => refusal,
        };
        if mode != Mode::Disabled {
            self.refuse(name, url.span, refusal);
        }
        None
    }

    fn check_limits(&mut self, file: &str, bytes: usize) -> Result<(), Refusal> {
        self.nested_bytes = self.nested_bytes.saturating_add(bytes);
        let mut above: Vec<_> = self.scope().lineage(&self.stack.scopes).map(|scope| scope.spec.file()).collect();
        above.reverse();
        let limit = if let Some(first) = above.iter().position(|other| *other == file) {
            let message = format!("templates nest in a cycle: {} -> {file}", above[first..].join(" -> "));
            return Err(Refusal::new(message, "a template cannot contain itself"));
        } else if above.len() > MAX_DEPTH {
            format!("{MAX_DEPTH} levels of nested stacks")
        } else if self.stack.scopes.len() > MAX_NESTED_STACKS {
            format!("{MAX_NESTED_STACKS} nested stacks")
        } else if self.nested_bytes > MAX_NESTED_BYTES {
            format!("{} MiB of nested templates", MAX_NESTED_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Refusal::new(format!("{file} is over the limit of {limit}"), "split the spec into several stacks"))
    }

    fn parse_template(&mut self, file: String, bytes: &[u8]) -> Option<Arc<Spec>> {
        if !self.templates.contains_key(&file) {
            let parsed = self.scope().spec.parse_nested(&file, bytes);
            let problems = parsed.as_ref().map_or_else(Vec::clone, Spec::settings_without_effect);
            problems.into_iter().for_each(|problem| self.problems.push(problem));
            self.templates.insert(file.clone(), parsed.ok().map(Arc::new));
        }
        self.templates[&file].clone()
    }

    /// Makes the whole nested stack wait for what its entry needs, and notes what to wait for in turn.
    fn join(&mut self, id: ScopeId, present: &mut [Present], needs: Needs) {
        let inside: HashSet<_> = present.iter().map(|it| it.resource.name.clone()).collect();
        let needed: HashSet<_> = present.iter().flat_map(|it| &it.resource.depends_on).collect();
        let last = present.iter().map(|it| &it.resource.name).filter(|name| !needed.contains(name));
        self.stack.scopes[id].last_resources =
            if present.is_empty() { needs.resources.iter().cloned().collect() } else { last.cloned().collect() };
        for first in present.iter_mut().filter(|it| !it.resource.depends_on.iter().any(|name| inside.contains(name))) {
            first.resource.depends_on.extend(needs.resources.iter().cloned());
        }
    }

    /// Gives a resource what the nested stacks above it pass down.
    pub(super) fn inherit(&mut self, resource: &mut Resource) {
        let Some(nesting) = &self.scope().nesting else { return };
        resource.protect |= nesting.protect;
        if nesting.deletion_policy == Policy::Retain {
            resource.deletion_policy = Policy::Retain;
        }
        let Some(old_stack) = nesting.moved_from.clone() else { return };
        if resource.moved_from.replace(old_stack.child(resource.name.logical_id())).is_some() {
            let help = "make one move at a time, and remove the MovedFrom that has been carried out";
            let refusal = Refusal::new("it has a MovedFrom, and so has a nested stack above it", help);
            self.refuse(&resource.name, resource.at, refusal);
        }
    }

    /// An import that was bound before the nested stack that exports it would look for that in CloudFormation.
    pub(super) fn check_exports(&mut self) {
        let (asked, mut exporters) = (self.facts.asked.borrow(), HashMap::new());
        for scope in &self.stack.scopes[ROOT + 1..] {
            for (export, output) in &scope.exports {
                let (fault, help) = match exporters.insert(export, &scope.address) {
                    Some(other) => (format!("and so does {other}"), "give each a name of its own"),
                    None if asked.contains(&Lookup::Export(export.clone())) => (
                        "which is imported before that".to_owned(),
                        "give the entry that imports it a DependsOn on the nested stack that exports it",
                    ),
                    None => continue,
                };
                let message = format!("{} exports {export}, {fault}", scope.address);
                self.problems
                    .push(scope.spec.sources.problem(scope.outputs[output].value.span, message).with_help(help));
            }
        }
    }
}
