//! Finds where a written-out value came from another resource, so that the template can refer to it again.
//!
//! A resource is evaluated twice: with real values, and with a marker for each reference. Where putting the real values
//! in the markers' places gives the real result, the reference is kept. Elsewhere, as after `Fn::Split`, the value is.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::address::Address;
use crate::path::{Path, PathStep};
use crate::plan::{Attributes, Known};
use crate::schema::Reference;
use crate::spec::{Facts, Lookup};
use crate::value::{Map, Secret, Value};

/// Characters for private use. Text that holds them fails the comparison, and so stays as it is.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(String),
    /// What `Fn::Sub` calls it: a parameter, a resource, or `Resource.Attribute`.
    Variable(String),
    /// A `{{resolve:…}}` that CloudFormation resolves.
    Dynamic(String),
}

/// What state knows. No secret is fetched: only its reference is written.
pub struct Stored<'a>(pub Known<'a>);

impl Facts for Stored<'_> {
    fn reference(&self, resource: &str) -> Value {
        self.0.reference(resource)
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        self.0.attribute(resource, path)
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        if lookup.is_secret() { Value::Secret(Secret::new("-", lookup.to_string())) } else { self.0.lookup(lookup) }
    }
}

pub struct Markers<'a> {
    stored: &'a Stored<'a>,
    attributes: &'a HashMap<Address, Attributes>,
    /// The logical ids of the resources that the template has.
    exported: &'a HashMap<Address, String>,
    /// Each with its real value. A marker holds its position here.
    marked: RefCell<IndexMap<Piece, Value>>,
}

impl<'a> Markers<'a> {
    pub fn new(
        stored: &'a Stored<'a>,
        attributes: &'a HashMap<Address, Attributes>,
        exported: &'a HashMap<Address, String>,
    ) -> Self {
        Self { stored, attributes, exported, marked: RefCell::default() }
    }

    fn mark(&self, piece: Piece, real: Value) -> Value {
        format!("{OPEN}{}{CLOSE}", self.marked.borrow_mut().insert_full(piece, real).0).into()
    }

    /// `text` cut at its markers, each piece with its real value.
    fn split(&self, text: &str) -> Option<Vec<(Piece, Value)>> {
        let (marked, mut parts) = (self.marked.borrow(), text.split(OPEN));
        let literal = |text: &str| (!text.is_empty()).then(|| (Piece::Text(text.to_owned()), text.into()));
        let mut pieces = Vec::from_iter(parts.next().and_then(literal));
        for part in parts {
            let (index, rest) = part.split_once(CLOSE)?;
            let (piece, real) = marked.get_index(index.parse().ok()?)?;
            pieces.push((piece.clone(), real.clone()));
            pieces.extend(literal(rest));
        }
        Some(pieces)
    }

    /// The pieces of `marked`, if they add up to `real`.
    pub fn pieces(&self, marked: &str, real: &str) -> Option<Vec<Piece>> {
        let (pieces, values): (Vec<_>, Vec<_>) = self.split(marked)?.into_iter().unzip();
        (values.iter().map(Value::text).collect::<Option<String>>()? == real).then_some(pieces)
    }

    /// The pieces of a text that has been found true.
    pub fn restore(&self, marked: &str) -> Vec<Piece> {
        let pieces = self.split(marked).map(|all| all.into_iter().map(|(piece, _)| piece).collect());
        pieces.unwrap_or_else(|| vec![Piece::Text(marked.to_owned())])
    }

    /// The one reference that is the whole of `real`, which may also be a list, a number or a secret.
    pub fn whole(&self, marked: &Value, real: &Value) -> Option<Piece> {
        let text = if let Value::Secret(secret) = marked { secret.expose() } else { marked.as_str() };
        let [(piece, value)] = <[_; 1]>::try_from(self.split(text?)?).ok()?;
        let is_same = match real {
            Value::Secret(secret) => {
                value.is_sensitive() || value.as_str().is_some_and(|it| Some(it) == secret.expose())
            }
            _ => value == *real || (real.text().is_some() && value.text() == real.text()),
        };
        (is_same && !matches!(piece, Piece::Text(_))).then_some(piece)
    }
}

impl Facts for Markers<'_> {
    fn reference(&self, resource: &str) -> Value {
        let real = self.stored.reference(resource);
        // The evaluator adds a qualifier that CloudFormation's `Ref` has already, and an unlisted `Ref` is a guess.
        let is_faithful =
            |it: &Attributes| it.schema.reference_qualifier().is_none() && it.schema.reference() != Reference::Unknown;
        match self.exported.get(resource) {
            Some(id) if self.attributes.get(resource).is_some_and(is_faithful) => {
                self.mark(Piece::Variable(id.clone()), real)
            }
            _ => real,
        }
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        let real = self.stored.attribute(resource, path)?;
        // cloudrec's `GetAtt` reads any property, and CloudFormation's only those that the service sets.
        let is_attribute = |it: &Attributes| it.schema.read_only.matches(path) && real.as_map().is_none();
        match self.exported.get(resource) {
            Some(id) if self.attributes.get(resource).is_some_and(is_attribute) => {
                let dotted = Vec::from_iter(path.steps().iter().map(PathStep::as_str)).join(".");
                Some(self.mark(Piece::Variable(format!("{id}.{dotted}")), real))
            }
            _ => Some(real),
        }
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        let real = self.stored.lookup(lookup);
        match lookup {
            Lookup::Parameter { secure: false, .. } if real.as_str().is_some() => {
                self.mark(Piece::Dynamic(lookup.to_string()), real)
            }
            _ => real,
        }
    }
}

pub fn call(function: &str, argument: Value) -> Value {
    Value::Map(Map::from_iter([(function.to_owned(), argument)]))
}

/// The shortest way to write the pieces. The names that they refer to are added to `used`.
pub fn expression(pieces: &[Piece], used: &mut HashSet<String>) -> Value {
    let variables = pieces.iter().filter_map(|piece| if let Piece::Variable(name) = piece { Some(name) } else { None });
    let owners: Vec<_> = variables.filter_map(|name| name.split('.').next()).map(String::from).collect();
    let needs_sub = !owners.is_empty();
    used.extend(owners);
    if let [Piece::Variable(name)] = pieces {
        return call(if name.contains('.') { "Fn::GetAtt" } else { "Ref" }, name.as_str().into());
    }
    let spell = |piece: &Piece| match piece {
        Piece::Variable(name) => format!("${{{name}}}"),
        Piece::Text(text) | Piece::Dynamic(text) if needs_sub => text.replace("${", "${!"),
        Piece::Text(text) | Piece::Dynamic(text) => text.clone(),
    };
    let text = Value::String(pieces.iter().map(spell).collect());
    if needs_sub { call("Fn::Sub", text) } else { text }
}
