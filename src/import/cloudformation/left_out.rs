//! Comments out the entries that cannot be taken, and writes out what referred to them.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::{below, is_sub_text, map_segments, mentions, one_or_many, outermost_calls};
use super::live_values::LiveValues;
use super::tree::Member;
use crate::path::Path;
use crate::runtime::RunError;
use crate::spec::{Change, Changes, escape};
use crate::value::{Value, Vault};

/// One template, and the entries that leave it.
pub struct LeftOut<'a> {
    pub member: &'a Member,
    pub children: Vec<&'a Member>,
    pub live: &'a LiveValues,
    pub vault: &'a Vault,
    pub gone: BTreeSet<String>,
}

impl LeftOut<'_> {
    /// A deployed value as a template writes it. `None` if it is secret, or a map, which would bring defaults with it.
    fn literal(&self, value: &Value) -> Option<Value> {
        match value {
            Value::String(text) if !self.vault.is_echoed_in(text) => Some(escape(text).into()),
            Value::Bool(_) | Value::Number(_) => Some(value.clone()),
            Value::List(items) => items.iter().map(|it| self.literal(it)).collect::<Option<_>>().map(Value::List),
            _ => None,
        }
    }

    /// A `Ref` gives the physical id. Of an attribute, only the `deployed` value of the whole call is known. The error
    /// is the entry whose value is not known at all.
    fn call(&self, call: &Value, at: &Path, deployed: Option<Value>) -> Result<Changes, String> {
        let mut stale = mentions(call, &Path::root());
        stale.retain(|it| self.gone.contains(it.name));
        if let Some(unknown) = stale.iter().find(|it| it.is_attribute || self.member.physical_id(it.name).is_none()) {
            let value = deployed.and_then(|it| self.literal(&it)).ok_or_else(|| unknown.name.to_owned())?;
            return Ok(vec![(at.clone(), Change::Set(value))]);
        }
        let id_of = |name: &str| {
            stale.iter().find(|it| it.name == name).and_then(|_| self.member.physical_id(name)).map(escape)
        };
        let mut new = BTreeMap::new();
        for mention in &stale {
            let text = match call.get(&mention.at).and_then(Value::as_str) {
                Some(text) if is_sub_text(&mention.at) => {
                    map_segments(text, str::to_owned, |name| Some(id_of(name)?.replace("${", "${!")))
                }
                _ => id_of(mention.name).unwrap_or_default(),
            };
            new.insert(below(at, &mention.at), Change::Set(text.into()));
        }
        Ok(new.into_iter().collect())
    }

    fn resource(&self, name: &str, entry: &Value) -> Result<Changes, String> {
        let (at, address, mut changes) =
            (Path::of(["Resources", name]), self.member.address.child(name), Changes::new());
        if let Some(properties) = entry.child("Properties") {
            for (path, call) in outermost_calls(properties, &Path::root()) {
                let deployed = match (self.children.iter().find(|child| child.address == address), path.steps()) {
                    (Some(child), [_, name]) if !child.is_no_echo(name.as_str()) => {
                        child.stack.parameters.get(name.as_str()).map(|text| text.as_str().into())
                    }
                    _ => self.live.counterpart(&address, properties, &path).cloned(),
                };
                changes.extend(self.call(call, &below(&at.child("Properties"), &path), deployed)?);
            }
        }
        let needs = entry.child("DependsOn").map(one_or_many).unwrap_or_default();
        let kept: Vec<_> =
            needs.iter().filter(|it| it.text().is_none_or(|it| !self.gone.contains(&it))).cloned().collect();
        if kept.len() < needs.len() {
            changes.push((
                at.child("DependsOn"),
                if kept.is_empty() { Change::Remove } else { Change::Set(Value::List(kept)) },
            ));
        }
        Ok(changes)
    }

    fn output(&self, name: &str, entry: &Value, is_refused: bool) -> Changes {
        let (at, deployed) = (Path::of(["Outputs", name]), self.member.stack.outputs.get(name));
        let deployed = deployed.map(|text| Value::from(text.as_str()));
        let changes = match entry.child("Value") {
            _ if is_refused => {
                deployed.and_then(|it| self.literal(&it)).map(|it| vec![(at.child("Value"), Change::Set(it))])
            }
            Some(value) => self.call(value, &at.child("Value"), deployed).ok(),
            None => Some(Vec::new()),
        };
        changes.unwrap_or_else(|| vec![(at, Change::CommentOut)])
    }

    /// An entry that needs a value which is not known leaves too, and is returned with the reason.
    pub fn changes(mut self, refused: &BTreeMap<Path, String>) -> Result<(Changes, Vec<(String, String)>), RunError> {
        let (member, mut followers) = (self.member, Vec::new());
        // Left in the spec, it would be made a second time.
        if member.template.section("Resources").any(|(name, _)| name.starts_with("Fn::ForEach::"))
            && let Some(name) = self.gone.iter().find(|name| member.entry(name).is_none())
        {
            let message =
                format!("{} cannot be imported, and cannot be left out of its loop", member.address.child(name));
            return Err(RunError::new(message, "Nothing was imported. Take it out of the loop in the stack first."));
        }
        let mut changes = loop {
            let (mut changes, before) = (Changes::new(), self.gone.len());
            for (name, entry) in member.template.section("Resources") {
                if self.gone.contains(name) {
                    changes.push((Path::of(["Resources", name]), Change::CommentOut));
                    continue;
                }
                match self.resource(name, entry) {
                    Ok(own) => changes.extend(own),
                    Err(source) => {
                        let reason = format!(
                            "it needs a value of {source}, which is not imported, and no read shows that value"
                        );
                        if member.is_nested_stack(name) {
                            let message =
                                format!("the nested stack {} cannot be imported: {reason}", member.address.child(name));
                            return Err(RunError::new(
                                message,
                                "Nothing was imported. Pass it a parameter in the stack first.",
                            ));
                        }
                        self.gone.insert(name.clone());
                        followers.push((name.clone(), reason));
                    }
                }
            }
            if self.gone.len() == before {
                break changes;
            }
        };
        for (name, entry) in member.template.section("Outputs") {
            changes.extend(self.output(name, entry, refused.contains_key(&Path::of(["Outputs", name]))));
        }
        Ok((changes, followers))
    }
}
