//! A plan while it is being made, and the plan that it becomes. Nothing can change a `Plan`.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use super::facts::Attributes;
use super::observed::Wants;
use super::parameters::Parameter;
use super::step::{Action, Decision, Step};
use crate::address::Address;
use crate::record::{Entries, Entry, Record};
use crate::spec::Problem;

/// What the planner makes of the facts at hand. It is planned again until `wants` is empty.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// One for every resource in scope: the spec's in dependency order, then those that only state has.
    pub steps: Vec<Step>,
    pub problems: Vec<Problem>,
    /// The state that the steps start from, with `MovedFrom` carried out. It also has the entries of the stacks outside
    /// the run that depend on one in it.
    pub entries: Entries,
    /// Of those outside entries, the ones that have the present value of all that they use, and so need nothing deposed.
    pub current_users: HashSet<Address>,
    /// The attributes that `Ref` and `Fn::GetAtt` resolve to, by resource.
    pub attributes: HashMap<Address, Attributes>,
    /// Under `Reads::Changed`: the resources, of any stack, that changed values come from, and how many are not read.
    pub sources: BTreeSet<Address>,
    pub unread: usize,
    pub wants: Wants,
    /// Notices about the stack as a whole.
    pub notices: Vec<String>,
    pub parameters: Vec<Parameter>,
}

/// Facts that are fetched once the steps are known. They change no step's decision.
#[derive(Default)]
pub struct Findings {
    /// For each create that the provider has checked, by its name: the warnings, or the refusal.
    pub prechecks: HashMap<Address, Result<Vec<String>, Problem>>,
    /// The names with a request that stored state has as unfinished, though the draft saw how it ended.
    pub unfinished: BTreeSet<Address>,
    pub notices: Vec<String>,
    pub parameters: Vec<Parameter>,
}

/// A final plan: it can be read like the draft that it was, and never changed. Its texts hold no secret.
#[derive(Clone, Debug)]
pub struct Plan(Draft);

impl Deref for Plan {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.0
    }
}

impl Draft {
    /// Adds the draft of another stack, which may need this one's.
    pub fn absorb(&mut self, mut other: Self) {
        self.steps.append(&mut other.steps);
        self.problems.append(&mut other.problems);
        self.entries.append(&mut other.entries);
        self.attributes.extend(other.attributes);
        self.unread += other.unread;
        self.wants.lookups.append(&mut other.wants.lookups);
    }

    /// `mask` takes a resource's name and a text about it.
    pub fn finish(mut self, mut findings: Findings, mask: &dyn Fn(&str, &str) -> String) -> Plan {
        for step in &mut self.steps {
            step.unfinished |= findings.unfinished.contains(&step.name);
            match findings.prechecks.remove(&step.name) {
                Some(Ok(warnings)) => step.notices.extend(warnings),
                Some(Err(refusal)) => {
                    self.problems.push(refusal);
                    step.has_problem = true;
                }
                None => {}
            }
            let failure = match &mut step.decision {
                Decision::Update(update) => update.repairs.as_mut(),
                Decision::Replace(replace) => replace.repairs.as_mut(),
                Decision::Unreadable { reason } => Some(reason),
                _ => None,
            };
            for text in failure.into_iter().chain(&mut step.notices) {
                *text = mask(&step.name, text);
            }
        }
        Plan(Self { notices: findings.notices, parameters: findings.parameters, ..self })
    }
}

impl Plan {
    /// The part of one stack, whose addresses have `prefix` before their colon.
    pub fn of_stack(&self, prefix: &str) -> Cow<'_, Self> {
        let is_own = |name: &str| Address::stack_in(name) == prefix;
        if self.entries.keys().chain(self.steps.iter().map(|step| &step.name)).all(|name| is_own(name)) {
            return Cow::Borrowed(self);
        }
        let entries = self.entries.iter().filter(|(name, _)| is_own(name));
        let attributes = self.attributes.iter().filter(|(name, _)| is_own(name));
        Cow::Owned(Self(Draft {
            steps: self.steps.iter().filter(|step| is_own(&step.name)).cloned().collect(),
            entries: entries.map(|(name, entry)| (name.clone(), Arc::clone(entry))).collect(),
            attributes: attributes.map(|(name, known)| (name.clone(), known.clone())).collect(),
            parameters: self.parameters.iter().filter(|parameter| is_own(&parameter.name)).cloned().collect(),
            ..Draft::default()
        }))
    }

    pub fn has_work(&self) -> bool {
        self.steps.iter().any(Step::has_work) || self.changed_parameters().next().is_some()
    }

    /// The parameters whose remembered value a confirmed apply changes.
    pub fn changed_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.change.is_some())
    }

    pub fn is_blocked(&self) -> bool {
        self.steps.iter().any(|step| !step.blocks.is_empty())
    }

    pub fn has_errors(&self) -> bool {
        !self.problems.is_empty() || self.steps.iter().any(|step| step.action() == Action::Unreadable)
    }

    /// State as a confirmed apply stores it before its first request.
    pub fn confirmed_entries(&self) -> Entries {
        let mut entries = self.entries.clone();
        for step in &self.steps {
            let Some(entry) = entries.get_mut(&step.name) else { continue };
            let refreshed = if let Decision::Refresh(record) = &step.decision { Some(&**record) } else { None };
            let Some(record) = refreshed.or(entry.current.as_ref()) else { continue };
            let to_replace = step.replace().map(|replace| Box::new(replace.cascade.clone()));
            if refreshed.is_some() || record.to_replace != to_replace {
                *entry =
                    Arc::new(Entry { current: Some(Record { to_replace, ..record.clone() }), ..Entry::clone(entry) });
            }
        }
        entries
    }

    pub fn step(&self, name: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.name == name)
    }
}
