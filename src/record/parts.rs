//! Which parts of composite resources state tracks. Several entries may track one part: the last to let go deletes it.
//!
//! They need not be of one type, or spell the part in one way.

use std::collections::{BTreeSet, HashSet};

use super::{Entries, Record};
use crate::address::Address;
use crate::schema::composite::{Composite, Part, Parts};
use crate::schema::quirks;
use crate::value::{Identifier, Value};

/// Equal for two parts that are one thing in the account.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartKey {
    composite_type: String,
    part: Part,
}

/// The parts that one resource stands for. That is one part, if its type is `part_of` a composite.
#[derive(Clone)]
pub struct Holding {
    composite_type: String,
    composite: &'static Composite,
    /// The id of the zone that the parts know by its name, once a read has given it.
    resolved_name: Option<String>,
    pub parts: Parts,
}

fn composite_type(type_name: &str) -> &str {
    quirks::of(type_name).part_of.as_ref().map_or(type_name, |fact| &fact.type_name)
}

impl Holding {
    /// `None` for a type that neither has parts nor is one.
    pub fn new(type_name: &str, parts: Parts, read: Option<&Value>) -> Option<Self> {
        let composite = quirks::of(composite_type(type_name)).composite.as_deref()?;
        let resolved_name = composite.resolved_name.as_ref().and_then(|property| read?.child(property)?.text());
        Some(Self { composite_type: composite_type(type_name).to_owned(), composite, resolved_name, parts })
    }

    pub fn of(type_name: &str, identifier: &Identifier, read: Option<&Value>) -> Option<Self> {
        let parts = match &quirks::of(type_name).part_of {
            Some(fact) => [fact.part(identifier)].into(),
            None => quirks::of(type_name).composite.as_ref()?.parse(identifier),
        };
        Self::new(type_name, parts, read)
    }

    fn key(&self, name: &str, part: &Part) -> PartKey {
        let part = self.composite.canonical(&Part { name: name.to_owned(), target: part.target.clone() });
        PartKey { composite_type: self.composite_type.clone(), part }
    }

    /// One key for each name that the part is known by.
    fn keys_of<'h>(&'h self, part: &'h Part) -> impl Iterator<Item = PartKey> {
        [&part.name].into_iter().chain(&self.resolved_name).map(move |name| self.key(name, part))
    }

    pub fn keys(&self) -> impl Iterator<Item = PartKey> {
        self.parts.iter().flat_map(|part| self.keys_of(part))
    }

    /// Keys that need no read, since they leave the zone out. They may match too much, so they only order work.
    pub fn loose_keys(&self) -> BTreeSet<PartKey> {
        let has_zone = self.composite.resolved_name.is_some();
        self.parts.iter().map(|part| self.key(if has_zone { "" } else { &part.name }, part)).collect()
    }

    /// Those of its parts that state tracks, in the records for which `counts` holds.
    pub fn tracked(&self, entries: &Entries, counts: impl Fn(&Address, &Record) -> bool) -> Parts {
        let words: Vec<_> = self.parts.iter().map(|part| self.word_in(part)).collect();
        // This spares parsing every identifier of a large stack.
        let may_have_one = |record: &Record| {
            let identifier = record.identifier.as_str().to_ascii_lowercase();
            words.iter().any(|word| identifier.contains(word))
        };
        let records = entries.iter().flat_map(|(name, entry)| entry.records().map(move |record| (name, record)));
        let records = records.filter(|(name, it)| {
            composite_type(&it.type_name) == self.composite_type && may_have_one(it) && counts(name, it)
        });
        let mut keys = HashSet::new();
        records.filter_map(|(_, record)| record.holding()).for_each(|holding| keys.extend(holding.keys()));
        self.parts.iter().filter(|part| self.keys_of(part).any(|key| keys.contains(&key))).cloned().collect()
    }

    /// Text that every identifier with this part has, whatever it escapes.
    fn word_in(&self, part: &Part) -> String {
        let part = self.composite.canonical(part);
        let target = self.composite.list_of(&part).map_or(part.target.as_str(), |(_, target)| target);
        target.split(['%', '|', ';', '*', '\\', '.', ' ']).next().unwrap_or_default().to_ascii_lowercase()
    }
}

impl Record {
    pub fn composite(&self) -> Option<&'static Composite> {
        quirks::of(&self.type_name).composite.as_deref()
    }

    /// Empty unless its type is a composite.
    pub fn parts(&self) -> Parts {
        self.composite().map(|composite| composite.parse(&self.identifier)).unwrap_or_default()
    }

    pub fn holding(&self) -> Option<Holding> {
        Holding::of(&self.type_name, &self.identifier, self.baseline.as_ref())
    }

    pub fn loose_keys(&self) -> BTreeSet<PartKey> {
        self.holding().map(|holding| holding.loose_keys()).unwrap_or_default()
    }

    /// Those of its parts that another record tracks too. `name` is that of its own entry.
    pub fn shared_parts(&self, name: &Address, entries: &Entries) -> Parts {
        let is_other = |owner: &Address, other: &Record| {
            owner != name || other.identifier != self.identifier || other.type_name != self.type_name
        };
        self.holding().map(|holding| holding.tracked(entries, is_other)).unwrap_or_default()
    }

    /// Whether it is a composite that can take in the parts of `identifier`. One group of records spells one zone.
    pub fn can_grow_by(&self, identifier: &Identifier) -> bool {
        self.composite().is_some_and(|composite| {
            let names: HashSet<_> =
                self.parts().into_iter().chain(composite.parse(identifier)).map(|it| it.name).collect();
            composite.resolved_name.is_none() || names.len() == 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_one(one: (&str, &str), other: (&str, &str)) -> bool {
        let read = Value::yaml("{ResolvedHostedZoneId: Z1}");
        let [one, other] = [one, other].map(|(name, identifier)| {
            let read = identifier.starts_with("example.com.").then_some(&read);
            Holding::of(&format!("AWS::{name}"), &Identifier(identifier.to_owned()), read).unwrap()
        });
        one.keys().any(|key| other.keys().any(|other| other == key))
    }

    #[test]
    fn a_part_is_known_under_each_type_and_spelling() {
        let group = "Route53::RecordSetGroup";
        for (one, other) in [
            (("IAM::Policy", "read|role/Web"), ("IAM::RolePolicy", "Read|web")),
            (("IAM::Policy", "read|user/ada"), ("IAM::UserPolicy", "read|ada")),
            (("IAM::Policy", "read|group/staff"), ("IAM::GroupPolicy", "read|staff")),
            (("SQS::QueuePolicy", "https://q/a|https://q/b"), ("SQS::QueueInlinePolicy", "https://q/b")),
            (("SNS::TopicPolicy", "arn:a"), ("SNS::TopicInlinePolicy", "arn:a")),
            ((group, "example.com.|*.example.com A"), ("Route53::RecordSet", r"\052.Example.com.|Z1|A|")),
            ((group, "/hostedzone/Z1|a.example.com A one"), ("Route53::RecordSet", "a.example.com|Z1|A|one")),
            ((group, "example.com.|a.example.com A"), (group, "Z1|a.example.com A")),
        ] {
            assert!(are_one(one, other), "{one:?} {other:?}");
        }
        for (one, other) in [
            (("IAM::Policy", "read|role/web"), ("IAM::UserPolicy", "read|web")),
            (("SNS::TopicPolicy", "arn:a"), ("SNS::TopicInlinePolicy", "arn:A")),
            ((group, "example.com.|a.example.com A"), (group, "Z2|a.example.com A")),
        ] {
            assert!(!are_one(one, other), "{one:?} {other:?}");
        }
    }
}
