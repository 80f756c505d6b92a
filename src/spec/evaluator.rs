//! Evaluates expressions: maps, lists, `Ref`, `Fn::GetAtt` and `Fn::If`. The other functions are in `functions`.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::names::suggestion;
use super::problem::{Problem, Problems};
use super::refusals::{self, Refusal};
use super::scope::{Mode, PSEUDO_PARAMETERS, ROOT, Scope, ScopeId};
use super::size::{Size, text_length};
use super::source::Span;
use super::syntax::{Content, Entry, Node, is_function};
use super::term::Term;
use super::text::{self, Piece, redacted_reference};
use super::{Facts, Lookup};
use crate::address::Address;
use crate::path::{Path, PathStep};
use crate::schema::{Reference, Schema};
use crate::value::{Secret, Unknown, Value};

/// Why a call has no value.
pub enum CallError {
    /// The arguments have the wrong number or shape.
    BadArguments,
    /// An argument has an invalid value.
    InvalidValue(String),
    Unknown(Unknown),
}

pub type CallResult = Result<Term, CallError>;

/// An expression of another scope, and all that its value depends on within one evaluation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Crossing {
    pub scope: ScopeId,
    /// Only compared. A span would not do, since a loop makes many nodes from one.
    pub node: *const Node,
    pub mode: Mode,
    pub is_reachable: bool,
}

pub struct Evaluator<'a> {
    pub scopes: &'a [Scope],
    /// The one that the expression at hand is written in.
    pub scope: &'a Scope,
    pub problems: &'a mut Problems,
    pub(super) facts: &'a dyn Facts,
    /// What messages call the owner of the expression.
    pub(super) subject: &'a str,
    pub mode: Mode,
    /// Whether the mode is `Disabled` only because the condition of an `Fn::If` is not known yet.
    pub in_undecided_branch: bool,
    /// Whether the branch that an `Fn::If` does not take is checked as well.
    pub checks_all_branches: bool,
    /// Whether the value is needed before any resource exists.
    pub forbids_resources: bool,
    /// Whether `{Condition: Name}` is a function here, and not the map that a policy means by it.
    pub in_condition: bool,
    /// The path of the value being produced. It does not grow inside a function's arguments.
    path: Vec<Arc<str>>,
    in_arguments: bool,
    /// Where the text of the expression at hand is written.
    written_at: Option<Span>,
    /// The size of what functions and look-ups have made so far. `None` once that has broken a limit.
    produced: Option<usize>,
    /// How many expressions enclose the one at hand, across scopes.
    pub depth: usize,
    /// The value of each, and the resources that it comes from. Evaluated at each use, a chain could take for ever.
    pub crossed: HashMap<Crossing, (Value, IndexSet<Address>)>,
    /// Whether a value that is yet to be made counts as different from every other.
    pub assumes_new_values_differ: bool,
    pub references: Vec<(Path, Address)>,
    /// The nested stacks that the value uses.
    pub awaited: IndexSet<ScopeId>,
    pub lookups: IndexSet<Lookup>,
    /// The branches that were not taken, each with the place that it would have filled.
    pub untaken: Vec<(Path, Node)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        scopes: &'a [Scope],
        scope: ScopeId,
        facts: &'a dyn Facts,
        subject: &'a str,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            scopes,
            scope: &scopes[scope],
            problems,
            facts,
            subject,
            mode: scopes[scope].mode,
            in_undecided_branch: false,
            checks_all_branches: false,
            forbids_resources: false,
            in_condition: false,
            path: Vec::new(),
            in_arguments: false,
            written_at: None,
            produced: Some(0),
            depth: 0,
            crossed: HashMap::new(),
            assumes_new_values_differ: false,
            references: Vec::new(),
            awaited: IndexSet::new(),
            lookups: IndexSet::new(),
            untaken: Vec::new(),
        }
    }

    fn problem(&self, span: Span, message: &str) -> Problem {
        let path = if self.path.is_empty() { String::new() } else { format!(" {}", Path::of(&self.path)) };
        self.scope.spec.sources.problem(span, format!("{}{path}: {message}", self.subject))
    }

    /// Reports an error that does not depend on the inputs. Evaluation continues with an unknown value.
    pub fn error(&mut self, span: Span, message: &str, help: impl Into<String>) -> Term {
        self.problems.push(self.problem(span, message).with_help(help));
        Term::unknown(Unknown::UNFETCHED)
    }

    /// Reports an invalid value, unless a false or unknown condition means that it may never be used.
    pub fn invalid_value(&mut self, span: Span, message: &str, help: impl Into<String>) -> Term {
        if self.mode == Mode::Live { self.error(span, message, help) } else { Term::unknown(Unknown::UNFETCHED) }
    }

    /// Refuses what is in use. Under a false condition nothing is, and under an unknown one it is too early to say.
    pub fn refuse(&mut self, refusal: Refusal, span: Span) -> Term {
        let sources = &self.scope.spec.sources;
        match self.mode {
            Mode::Live => self.problems.push(refusal.at(sources, span)),
            Mode::Disabled if !self.in_undecided_branch => {}
            _ => self.problems.push(refusal.if_condition_holds().at(sources, span).into_warning()),
        }
        Term::unknown(Unknown::UNFETCHED)
    }

    /// The finished value of `node`, with its references resolved.
    pub fn evaluate(&mut self, node: &Node) -> Term {
        if self.problems.is_full() || self.produced.is_none() {
            return Term::unknown(Unknown::UNFETCHED);
        }
        self.depth += 1;
        let at = place_of_text(node);
        let outer = self.written_at.replace(at);
        let term = self.expression(node, at);
        self.written_at = outer;
        self.depth -= 1;
        // A reference means what it does in the file that has it, so none is left for another file's function.
        let leaves_file = outer.into_iter().chain([node.span]).any(|user| !user.is_in_file_of(at));
        if leaves_file { self.resolve(term, at) } else { term }
    }

    /// Text from a mapping or a parameter, with its references resolved if that is in another file than its use. A
    /// snippet in S3 gains nothing from a local one.
    pub fn fetched_from(&mut self, term: Term, source: Span, user: Span) -> Term {
        if source.is_in_file_of(user) || self.scope.spec.is_remote_at(user) { term } else { self.resolve(term, source) }
    }

    fn expression(&mut self, node: &Node, at: Span) -> Term {
        let term = match (&node.content, node.call()) {
            (_, Some(("Fn::If", arguments))) => return self.choose(arguments, node.span),
            (_, Some((function, arguments))) => self.bounded_call(function, arguments, at),
            (Content::List(items), _) => return self.list(items),
            (Content::Map(entries), _) => return self.map(entries),
            _ => Term::literal(node),
        };
        if self.in_arguments { term } else { self.resolve(term, at) }
    }

    fn bounded_call(&mut self, function: &str, arguments: &Node, span: Span) -> Term {
        let before = self.produced;
        let term = self.call(function, arguments, span);
        // The arguments are dropped after the call, so only the result counts against the limit.
        self.produced = self.produced.and(before);
        if self.admit(Size::of(&term), span) { term } else { Term::unknown(Unknown::UNFETCHED) }
    }

    /// Counts a value that was made, and says whether it is within the limits. The first that is not is reported.
    fn admit(&mut self, size: Size, span: Span) -> bool {
        let Some(produced) = self.produced else { return false };
        let whole = Size { bytes: produced + size.bytes, levels: self.path.len() + size.levels };
        self.produced = Some(whole.bytes);
        if let Err(excess) = self.scopes[ROOT].sizes.admit(self.subject, whole) {
            self.produced = None;
            self.error(span, &excess, "look for a value that is copied into itself, here and in what this refers to");
        }
        self.produced.is_some()
    }

    fn bounded_look_up(&mut self, lookup: Lookup, span: Span) -> Value {
        let value = self.look_up(lookup);
        let size = Size { bytes: text_length(&value), levels: 0 };
        if self.admit(size, span) { value } else { Value::Unknown(Unknown::UNFETCHED) }
    }

    /// The value of a function's argument, in which references are left for the function to finish.
    pub fn argument(&mut self, node: &Node) -> Term {
        let outer = std::mem::replace(&mut self.in_arguments, true);
        let term = self.evaluate(node);
        self.in_arguments = outer;
        term
    }

    /// An argument with its references resolved and its scalars as text.
    pub fn operand(&mut self, node: &Node) -> Value {
        let term = self.argument(node);
        self.resolve(term, node.span).into_text_value()
    }

    pub fn resolve(&mut self, term: Term, span: Span) -> Term {
        match term {
            Term::Text(pieces) => {
                let mut unnamed = Vec::new();
                let mut ask = |lookup: &mut Lookup| {
                    self.localise(lookup, span).map(|()| self.bounded_look_up(lookup.clone(), span))
                };
                let resolved = text::resolve(pieces, &mut ask, &mut unnamed);
                unnamed.into_iter().for_each(|lookup| self.note_lookup(lookup));
                match resolved {
                    Ok(value) => Term::Data(value),
                    Err(reason) => self.invalid_value(span, "this dynamic reference is not valid", reason),
                }
            }
            Term::List(items) => Term::List(items.into_iter().map(|item| self.resolve(item, span)).collect()),
            Term::Map(map) => Term::Map(map.into_iter().map(|(key, term)| (key, self.resolve(term, span))).collect()),
            finished => finished,
        }
    }

    pub fn look_up(&mut self, lookup: Lookup) -> Value {
        self.note_lookup(lookup.clone());
        if self.mode == Mode::Disabled {
            return Value::Unknown(Unknown::UNFETCHED);
        }
        let (facts, value) = (self.facts, self.facts.lookup(&lookup));
        facts.sources(&lookup).iter().for_each(|source| self.note_reference(source.clone()));
        self.lookups.insert(lookup);
        value
    }

    fn below(&mut self, step: Arc<str>, node: &Node) -> Term {
        let depth = self.path.len();
        if !self.in_arguments {
            self.path.push(step);
        }
        let term = self.evaluate(node);
        self.path.truncate(depth);
        term
    }

    fn list(&mut self, items: &[Node]) -> Term {
        let mut terms = Vec::with_capacity(items.len());
        let mut index = 0;
        for item in items {
            let term = self.below(index.to_string().into(), item);
            index += usize::from(!term.is_absent() && !item.is_null());
            terms.push(term);
        }
        Term::List(terms)
    }

    fn map(&mut self, entries: &[Entry]) -> Term {
        if let ([only], true) = (entries, self.in_condition)
            && &*only.key == "Condition"
        {
            return Term::truth(self.named_condition(&only.value));
        }
        if let [only] = entries
            && let Some(refusal) = refusals::rain_directive(&only.key)
        {
            return self.refuse(refusal, only.at);
        }
        if let Some(call) = entries.iter().find(|entry| is_function(&entry.key) && &*entry.key != "Ref") {
            if &*call.key == "Fn::Transform" {
                return self.call(&call.key, &call.value, call.at);
            }
            let others: Vec<_> = entries.iter().map(|entry| &*entry.key).filter(|key| *key != &*call.key).collect();
            let message = format!("{} cannot share its map with {}", call.key, others.join(", "));
            return self.error(call.at, &message, "check the indentation: a function is a map with one key");
        }
        let mut terms = Vec::with_capacity(entries.len());
        for Entry { key, value, .. } in entries {
            terms.push((Arc::clone(key), self.below(Arc::clone(key), value)));
        }
        Term::Map(terms)
    }

    fn choose(&mut self, arguments: &Node, span: Span) -> Term {
        let Some([condition, yes, no]) = arguments.list() else {
            return self.error(span, "Fn::If takes three arguments", "write !If [Condition, if true, if false]");
        };
        let truth = self.named_condition(condition);
        let mut sensitive = false;
        for (branch, taken_if) in [(yes, true), (no, false)] {
            if truth.is_err() || (self.checks_all_branches && truth != Ok(taken_if)) {
                let outer = (self.mode, self.in_undecided_branch);
                (self.mode, self.in_undecided_branch) = (Mode::Disabled, truth.is_err() && self.is_reachable());
                let term = self.untaken_branch(branch);
                sensitive |= term.into_value().is_sensitive();
                (self.mode, self.in_undecided_branch) = outer;
            }
        }
        match truth {
            Ok(truth) => self.evaluate(if truth { yes } else { no }),
            Err(unknown) => Term::unknown(Unknown { sensitive, ..unknown }),
        }
    }

    fn untaken_branch(&mut self, branch: &Node) -> Term {
        if self.checks_all_branches && !self.in_arguments {
            self.untaken.push((Path::of(&self.path), branch.clone()));
        }
        let term = self.evaluate(branch);
        self.resolve(term, branch.span)
    }

    /// The name that `node` gives. It is `None` where that is unknown, or has been reported.
    pub fn name(&mut self, node: &Node, of: &str) -> Option<String> {
        match self.operand(node) {
            Value::String(name) => return Some(name),
            Value::Unknown(_) if !node.any(&|part| matches!(part.call(), Some(("Fn::GetAtt", _)))) => {}
            _ => drop(self.error(node.span, &format!("this must be the name of {of}"), "write the name as plain text")),
        }
        None
    }

    pub fn reference(&mut self, name: &str, span: Span) -> Term {
        let scope = self.scope;
        if let Some(parameter) = scope.parameters.get(name) {
            if let Some(term) = self.argument_of(parameter, span) {
                return term;
            }
            let stored = parameter.lookup().map(|lookup| self.look_up(lookup));
            if parameter.is_stored && stored.is_none() {
                self.note_lookup(Lookup::Parameter { name: Lookup::ANY.to_owned(), secure: false });
            }
            return self.fetched_from(parameter.term(stored.as_ref()), scope.spec.root.span, span);
        }
        if PSEUDO_PARAMETERS.contains(&name) {
            return scope.pseudo_parameter(name);
        }
        if let Some(child) = self.child(name) {
            return self.child_id(name, child, span);
        }
        let Some(schema) = self.target(name, span, true) else { return Term::unknown(Unknown::UNFETCHED) };
        if !self.depend_on(name, span) {
            return Term::unknown(Unknown::UNFETCHED);
        }
        if schema.reference() == Reference::Unknown {
            let message = format!("Ref of {name} is taken to be its whole identifier, with `|` between the parts");
            let dotted = |part: &Path| part.steps().iter().map(PathStep::as_str).collect::<Vec<_>>().join(".");
            let parts = schema.primary_identifier.iter().map(|part| format!("!GetAtt {name}.{}", dotted(part)));
            let help = format!("for one part, write {}", parts.collect::<Vec<_>>().join(" or "));
            self.problems.push(self.problem(span, &message).with_help(help).into_warning());
        }
        let address = scope.address.child(name);
        let own = self.facts.reference(&address);
        let prefix = || {
            if !scope.targets[name].is_qualified {
                return None;
            }
            let qualifier = schema.reference_qualifier()?;
            Some(match self.facts.attribute(&address, &Path::of([&qualifier.property]))? {
                Value::String(parent) => qualifier.prefix(&parent).into(),
                hidden => text::concatenate(vec![Piece::Data(hidden), Piece::Data("|".into())]),
            })
        };
        match prefix() {
            Some(prefix) => text::concatenate(vec![Piece::Data(prefix), Piece::Data(own)]).into(),
            None => own.into(),
        }
    }

    pub fn attribute(&mut self, name: &str, attribute: &str, span: Span) -> Term {
        if let Some(child) = self.child(name) {
            return self.child_output(name, child, attribute, span);
        }
        let Some(schema) = self.target(name, span, false) else { return Term::unknown(Unknown::UNFETCHED) };
        let path = match attribute_path(schema, attribute) {
            Ok(path) => path,
            Err(help) => {
                return self.error(
                    span,
                    &format!("{name} ({}) has no attribute `{attribute}`", schema.type_name),
                    help,
                );
            }
        };
        if !self.depend_on(name, span) {
            return Term::unknown(Unknown::UNFETCHED);
        }
        let name = self.scope.address.child(name);
        match self.facts.attribute(&name, &path) {
            Some(Value::String(text)) if schema.holds_secret(&path) => {
                Term::Data(Value::Secret(Secret::new(text, redacted_reference(&format!("{name}.{attribute}")))))
            }
            Some(value) => value.into(),
            None => {
                let help = format!(
                    "the service returns none for {name} as it is set up; \
                     `cloudrec state show {name}` lists what it has"
                );
                self.invalid_value(span, &format!("{name} has no value for {attribute}"), help)
            }
        }
    }

    fn target(&mut self, name: &str, span: Span, by_ref: bool) -> Option<&'a Arc<Schema>> {
        let scope = self.scope;
        let target = scope.targets.get(name);
        if self.forbids_resources
            && (target.is_some() || scope.spec.root.get("Resources").is_some_and(|all| all.get(name).is_some()))
        {
            let message = format!("the resource {name} cannot be used here");
            self.error(span, &message, "this is decided before any resource exists: use a parameter");
            return None;
        }
        if target.is_none() && scope.is_complete {
            let mut known: Vec<_> = scope.targets.keys().map(|name| &**name).collect();
            if by_ref {
                known.extend(scope.parameters.keys().map(String::as_str).chain(PSEUDO_PARAMETERS));
            }
            let help = suggestion(name, known);
            let kinds = if by_ref { "resource or parameter" } else { "resource" };
            self.error(span, &format!("there is no {kinds} named `{name}`"), help);
        }
        let target = target?;
        if target.schema.is_none() && target.excluded_by.is_some() {
            self.depend_on(name, span);
        }
        target.schema.as_ref()
    }

    /// Records that the value comes from a resource, and says whether the facts can be asked about it.
    fn depend_on(&mut self, name: &str, span: Span) -> bool {
        let is_used = self.exists(name, span) && self.mode != Mode::Disabled;
        if is_used {
            self.note_reference(self.scope.address.child(name));
        }
        is_used
    }

    pub fn note_reference(&mut self, source: Address) {
        self.references.push((Path::of(&self.path), source));
    }

    /// The resources that must be done before what has been evaluated is used.
    pub fn dependencies(&self) -> impl Iterator<Item = Address> {
        let awaited = self.awaited.iter().flat_map(|id| &self.scopes[*id].last_resources);
        self.references.iter().map(|(_, source)| source).chain(awaited).cloned()
    }

    /// Whether the entry's condition is not false. Its use is otherwise reported.
    pub fn exists(&mut self, name: &str, span: Span) -> bool {
        if let Some(condition) = self.scope.targets.get(name).and_then(|target| target.excluded_by.as_ref()) {
            let message = format!("{name} does not exist, because the condition {condition} is false");
            self.invalid_value(
                span,
                &message,
                format!("put this under the same Condition, or in !If [{condition}, …]"),
            );
            return false;
        }
        true
    }
}

/// The place of a node, unless it is a call that a snippet has filled in. That has its text in the snippet.
fn place_of_text(node: &Node) -> Span {
    let text = match node.call() {
        Some(("Fn::Sub", arguments)) => arguments.one_or_many().first().unwrap_or(arguments),
        Some((_, arguments)) => arguments,
        None => node,
    };
    if text.span.is_in_file_of(node.span) { node.span } else { text.span }
}

/// The path of an attribute such as `Endpoint.Address`. The error is a suggestion for the user.
fn attribute_path(schema: &Schema, attribute: &str) -> Result<Path, String> {
    let mut node = schema.root();
    if node.declares(attribute) || schema.is_custom() {
        return Ok(Path::of([attribute]));
    }
    let mut path = Path::root();
    for step in attribute.split('.') {
        let is_open = !path.is_root() && (node.is_document() || !node.is_described());
        let child = node.child(&step.into());
        if !child.is_described() && !is_open {
            // Some schemas flatten a documented attribute's name.
            let flat = attribute.replace('.', "");
            let mut known = node.property_names();
            known.sort_by_key(|name| !schema.read_only.covers(&path.child(name)));
            return if schema.root().declares(&flat) { Ok(Path::of([flat])) } else { Err(suggestion(step, known)) };
        }
        (node, path) = (child, path.child(step));
    }
    Ok(path)
}
