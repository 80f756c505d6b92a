//! What `Ref`, `GetAtt` and the look-ups give, before and during an apply.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::identity::fill;
use super::links::Link;
use crate::address::Address;
use crate::path::{Path, Patterns};
use crate::record::{Entries, Record, SECRET_ID};
use crate::schema::{Reference, Registry, Schema, condition, quirks};
use crate::spec::{Facts, Lookup, Problem, Resource, Stack};
use crate::value::{Identifier, Unknown, Until, Value};

/// The identifier and attributes of one resource, as references to it see them.
#[derive(Clone, Debug)]
pub struct Attributes {
    pub schema: Arc<Schema>,
    pub identifier: Option<Identifier>,
    pub declared: Value,
    /// A concealed read.
    pub model: Option<Value>,
    /// Whether `model` was read in this run, so that a value missing from it is really missing.
    pub fresh: bool,
    /// The units that a planned operation changes. The root stands for a create.
    pub changing: Vec<Path>,
    /// A create or an update is planned. A repair changes no unit, and yet may move what any update does.
    pub is_written: bool,
    /// Set once a resource that refers to this one is made after the read. It holds the attributes which that is
    /// known to fill in. Any list that the read found empty may have been filled in too.
    pub outdated: Option<Patterns>,
}

impl Attributes {
    pub fn remembered(schema: Arc<Schema>, record: &Record) -> Self {
        let (identifier, model) = (Some(record.identifier.clone()), record.baseline.clone());
        Self { fresh: false, ..Self::read(schema, identifier, record.applied.clone(), model) }
    }

    /// The attributes as this run has read them. `model` is absent if the read failed.
    pub fn read(schema: Arc<Schema>, identifier: Option<Identifier>, declared: Value, model: Option<Value>) -> Self {
        Self {
            schema,
            identifier,
            declared,
            fresh: model.is_some(),
            model,
            changing: Vec::new(),
            is_written: false,
            outdated: None,
        }
    }

    /// Notes that `made` is new, with the properties `desired`, and may have filled in attributes of what it refers to.
    pub fn outdate(all: &mut HashMap<Address, Self>, made: &Resource, desired: &Value) {
        for name in &made.depends_on {
            let Some(parent) = all.get_mut(name) else { continue };
            let outdated = parent.outdated.get_or_insert_default();
            let facts = parent.schema.behaviour.filled_in.iter().filter(|fact| fact.by == made.schema.type_name);
            for fact in facts.filter(|fact| condition::hold(&fact.when, &Path::root(), desired, desired)) {
                outdated.0.extend(fact.paths.iter().cloned());
            }
        }
    }

    fn is_empty_list(&self, path: &Path) -> bool {
        let is_empty = |model: &Value| model.get(path).is_none_or(Value::is_empty);
        self.model.as_ref().is_some_and(is_empty)
            && self.schema.read_only.covers(path)
            && self.schema.root().at(path).allows("array")
    }

    /// Whether the attribute must be read again before it is used.
    fn is_outdated(&self, path: &Path) -> bool {
        self.outdated.as_ref().is_some_and(|filled_in| filled_in.overlaps(path) || self.is_empty_list(path))
    }

    /// Of every resource that state has.
    pub fn all_remembered(entries: &Entries, registry: &Registry) -> HashMap<Address, Self> {
        let of = |record: &Record| Some(Self::remembered(registry.get(&record.type_name)?, record));
        entries.iter().filter_map(|(name, entry)| Some((name.clone(), of(entry.current.as_ref()?)?))).collect()
    }

    pub fn to_be_created(schema: Arc<Schema>, predicted: Option<Identifier>, declared: Value) -> Self {
        Self { changing: vec![Path::root()], is_written: true, ..Self::read(schema, predicted, declared, None) }
    }

    fn is_new(&self) -> bool {
        self.changing.iter().any(Path::is_root)
    }

    fn identifier_part(&self, path: &Path) -> Option<Value> {
        let (parts, identifier) = (&self.schema.primary_identifier, self.identifier.as_ref()?.as_str());
        let identifier = self.schema.quirks.scope.as_ref().map_or(identifier, |scope| scope.own_part(identifier));
        let position = parts.iter().position(|part| part == path)?;
        identifier.splitn(parts.len(), '|').nth(position).map(Value::from)
    }

    /// Only a custom resource's provider knows what a write will do to its id and its `Data`.
    fn unanswered(&self) -> Option<Value> {
        let unknown = if self.is_new() { Unknown::AFTER_APPLY } else { Unknown::AFTER_UPDATE };
        self.is_written.then_some(Value::Unknown(unknown))
    }

    fn attribute(&self, path: &Path) -> Option<Value> {
        if self.schema.is_custom() {
            let answered = |data: &Value| data.get(path).cloned();
            return self
                .unanswered()
                .or_else(|| self.model.as_ref().map_or(Some(Value::Unknown(Unknown::UNFETCHED)), answered));
        }
        let declared = || self.declared.get(path).cloned();
        if self.changing.iter().any(|unit| unit.overlaps(path)) {
            return declared().or_else(|| self.identifier_part(path)).or(Some(Value::Unknown(Unknown::AFTER_APPLY)));
        }
        let quirks = &self.schema.quirks;
        let may_move = || {
            let by_name =
                self.schema.read_only.covers(path) && quirks::general().moving_attributes.is_match(path.property());
            by_name && !self.schema.primary_identifier.contains(path)
        };
        if self.is_written && quirks.changes_on_update.covers(path) {
            return Some(Value::Unknown(Unknown::AFTER_APPLY));
        }
        if (self.is_written && may_move()) || self.is_outdated(path) {
            return Some(Value::Unknown(Unknown::AFTER_UPDATE));
        }
        // A baseline leaves out what others changed, so it is no witness to a value that they can change.
        let is_stable = self.schema.read_only.covers(path) || self.schema.create_only.covers(path);
        let is_filled_in_later =
            || self.schema.behaviour.filled_in.iter().any(|fact| fact.paths.overlaps(path)) || self.is_empty_list(path);
        if self.model.is_some()
            && !self.fresh
            && (!is_stable || is_filled_in_later())
            && self.identifier_part(path).is_none()
        {
            return Some(Value::Unknown(Unknown::UNFETCHED));
        }
        let read = self.model.as_ref().and_then(|model| model.get(path)).cloned();
        let missing = match (self.is_written, self.fresh) {
            (true, _) => Some(Unknown::AFTER_UPDATE),
            (false, fresh) => (!fresh).then_some(Unknown::UNFETCHED),
        };
        read.or_else(declared).or_else(|| self.identifier_part(path)).or(missing.map(Value::Unknown))
    }

    pub fn reference(&self) -> Value {
        if self.schema.is_custom()
            && let Some(hidden) = self.unanswered().or_else(|| self.model.as_ref()?.child(SECRET_ID).cloned())
        {
            return hidden;
        }
        let unknown = Value::Unknown(if self.is_new() { Unknown::AFTER_APPLY } else { Unknown::UNFETCHED });
        let known = match self.schema.reference_to(&self.declared) {
            Reference::Identifier | Reference::Unknown => {
                self.identifier.as_ref().map(|identifier| identifier.as_str().into())
            }
            Reference::Property(path) => self.attribute(&path),
            Reference::Form(form) => {
                fill(&form, |name| self.attribute(&Path::of(name.split('.')))?.text()).map(Value::from)
            }
        };
        known.unwrap_or(unknown)
    }

    /// When a look-up of this resource will be known, if the planned operation changes what it returns.
    fn outdates_lookups(&self) -> Option<Until> {
        let provides = self.schema.quirks.provides.as_ref()?;
        let until = if self.is_new() { Until::Applied } else { Until::Updated };
        self.changing.iter().any(|unit| provides.paths.overlaps(unit)).then_some(until)
    }
}

/// The look-ups that this run has made. A failure is kept too, so that nothing is fetched twice.
#[derive(Clone, Default)]
pub struct Answers {
    pub fetched: BTreeMap<Lookup, Result<Value, Problem>>,
    /// The answers that state remembers, by the look-up's text. Only an offline plan uses them.
    pub remembered: BTreeMap<String, Value>,
    /// What other stacks answer. It outranks the rest.
    pub links: BTreeMap<Lookup, Link>,
}

impl Answers {
    /// The failure of a look-up, at the place in `resource` that needs it. `None` if it did not fail.
    pub fn failure(
        &self,
        lookup: &Lookup,
        stack: &Stack,
        resource: &Resource,
        attributes: &HashMap<Address, Attributes>,
    ) -> Option<Problem> {
        let failure = self.fetched.get(lookup)?.as_ref().err()?;
        let evaluate = |answers: &Self| {
            stack.evaluate(resource, &Known::new(Some(stack), attributes, answers)).map(|found| found.properties)
        };
        // The place is the unknown value that an answer would make known.
        let mut answered = self.clone();
        answered.fetched.insert(lookup.clone(), Ok("1".into()));
        let (without, with) = (evaluate(self).unwrap_or_default(), evaluate(&answered).unwrap_or_default());
        let unknown = without
            .leaves()
            .into_iter()
            .filter(|(path, leaf)| leaf.unknown().is_some() && with.get(path) != Some(leaf));
        let (path, name) = (unknown.map(|(path, _)| path).next().unwrap_or_default(), &resource.name);
        let mut problem = stack.problem(name, &path, format!("{name}{path}: {}", failure.message));
        problem.help.clone_from(&failure.help);
        Some(problem)
    }
}

/// The facts for one evaluation, which notes the look-ups that it could not answer.
pub struct Known<'a> {
    stack: Option<&'a Stack>,
    attributes: &'a HashMap<Address, Attributes>,
    answers: &'a Answers,
    unanswered: RefCell<BTreeSet<Lookup>>,
    unread: RefCell<BTreeSet<(Address, Path)>>,
    linked: RefCell<BTreeSet<Lookup>>,
}

impl<'a> Known<'a> {
    pub fn new(stack: Option<&'a Stack>, attributes: &'a HashMap<Address, Attributes>, answers: &'a Answers) -> Self {
        let (unanswered, unread, linked) = Default::default();
        Self { stack, attributes, answers, unanswered, unread, linked }
    }

    /// The look-ups that another stack has answered.
    pub fn linked(&self) -> BTreeSet<Lookup> {
        self.linked.take()
    }

    /// The attributes that were asked for and must be read again, each with its resource.
    pub fn unread(&self) -> BTreeSet<(Address, Path)> {
        self.unread.take()
    }

    /// The look-ups that were never fetched, or whose fetch failed.
    pub fn unanswered(self) -> BTreeSet<Lookup> {
        self.unanswered.into_inner()
    }

    /// State has only the reference of a kept secret, so using one takes a look-up.
    fn with_kept_secrets(&self, mut value: Value) -> Value {
        if value.is_sensitive() {
            value.visit_scalars(&Path::root(), &mut |_, leaf| {
                if let Some(lookup) = Lookup::of_kept(leaf).filter(|_| leaf.expose().is_err()) {
                    *leaf = self.lookup(&lookup);
                }
            });
        }
        value
    }

    /// When the look-up will be known, if it reads what a planned operation will write.
    pub fn outdated(&self, lookup: &Lookup) -> Option<Until> {
        if let Some(provider) = self.stack.and_then(|stack| stack.provider_of(lookup)) {
            return self.attributes.get(provider)?.outdates_lookups();
        }
        let (Lookup::SecretsManager { id: name, .. } | Lookup::Parameter { name, .. }) = lookup else { return None };
        let named = self.attributes.values().filter(|other| other.identifier.as_ref().is_some_and(|id| id.0 == *name));
        named.filter_map(Attributes::outdates_lookups).max()
    }
}

impl Facts for Known<'_> {
    fn reference(&self, resource: &str) -> Value {
        self.with_kept_secrets(
            self.attributes.get(resource).map_or(Value::Unknown(Unknown::UNFETCHED), Attributes::reference),
        )
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        let Some(known) = self.attributes.get(resource) else { return Some(Value::Unknown(Unknown::UNFETCHED)) };
        if known.is_outdated(path) {
            self.unread.borrow_mut().insert((resource.into(), path.clone()));
        }
        known.attribute(path).map(|value| self.with_kept_secrets(value))
    }

    fn sources(&self, lookup: &Lookup) -> &[Address] {
        self.answers.links.get(lookup).map_or(&[], |link| &link.offered.sources)
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        if let Some(link) = self.answers.links.get(lookup) {
            self.linked.borrow_mut().insert(lookup.clone());
            return link.offered.value.clone();
        }
        let unknown = |until| Value::Unknown(Unknown { until, sensitive: lookup.is_secret() });
        if let Some(until) = self.outdated(lookup) {
            return unknown(until);
        }
        if let Some(Ok(value)) = self.answers.fetched.get(lookup) {
            return value.clone();
        }
        self.unanswered.borrow_mut().insert(lookup.clone());
        self.answers.remembered.get(&lookup.to_string()).cloned().unwrap_or_else(|| unknown(Until::Fetched))
    }
}
