//! The gate: protection, ownership, and consent before anything is lost. It blocks steps, and changes no decision.

use std::collections::{HashMap, HashSet};

use super::{Action, Block, Cause, Decision, Deposed, Draft, Inputs, Purpose, Read, Removal, Replace, Step, disposal};
use crate::address::Address;
use crate::record::{Disposal, Entries, Entry, Record};

/// Adds each step's blocks, and the deposed resources that it may dispose of.
pub(super) fn review(draft: &mut Draft, stacks: &[Inputs<'_>]) {
    let Some(&inputs) = stacks.first() else { return };
    let in_scope = draft.steps.iter().map(|step| step.name.clone()).collect();
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for (name, entry) in &draft.entries {
        for used in entry.records().flat_map(|record| &record.lifecycle.depends_on) {
            users.entry(used).or_default().push(name);
        }
    }
    let (entries, current_users) = (&draft.entries, &draft.current_users);
    let mut gate = Gate { inputs, entries, users, current_users, in_scope, consented: HashSet::new() };
    for step in &mut draft.steps {
        gate.inputs = Inputs::of(stacks, &step.name).unwrap_or(inputs);
        gate.review(step);
    }
    let consented = gate.consented;
    review_standing_consent(&mut draft.steps, &consented);
}

/// Standing consent covers no dependent. Where one waits for consent, it is asked for where the cascade began.
fn review_standing_consent(steps: &mut [Step], consented: &HashSet<Address>) {
    let follows =
        |step: &&Step| step.blocks.contains(&Block::ReplaceUnconsented) && step.unconsented_replace().is_none();
    let waiting: HashSet<_> = steps.iter().filter(follows).map(|step| step.name.clone()).collect();
    for step in steps.iter_mut().filter(|step| !consented.contains(&step.name)) {
        let Some(replace) = step.replace().filter(|replace| replace.has_standing_consent) else { continue };
        if replace.dependents.iter().any(|dependent| waiting.contains(dependent)) {
            step.notices.push("the spec's AllowReplace does not cover what is replaced with it".to_owned());
            block(step, Block::ReplaceUnconsented);
        } else {
            step.notices.push("the spec's AllowReplace consents to this replacement".to_owned());
        }
    }
}

struct Gate<'a> {
    /// Those of the stack of the step at hand.
    inputs: Inputs<'a>,
    current_users: &'a HashSet<Address>,
    entries: &'a Entries,
    /// For each name, the tracked resources that depend on it.
    users: HashMap<&'a str, Vec<&'a str>>,
    in_scope: HashSet<Address>,
    /// The replacements that have consent so far.
    consented: HashSet<Address>,
}

fn block(step: &mut Step, block: Block) {
    if !step.blocks.contains(&block) {
        step.blocks.push(block);
    }
}

impl Gate<'_> {
    fn review(&mut self, step: &mut Step) {
        let Some(entry) = self.entries.get(&step.name) else { return };
        let protected = self.is_protected(&step.name, entry);
        if protected && step.vanished {
            block(step, Block::ProtectedAndGone);
        }
        if let (Some(record), Some(removal)) = (&entry.current, step.removal())
            && step.action() != Action::Forget
        {
            if protected {
                block(step, Block::Protected);
            }
            self.review_removal(record, removal, step);
            self.review_users(step);
            self.review_consent(record, step);
        }
        let is_reverting = matches!(self.inputs.options.purpose, Purpose::Revert(_));
        let is_stuck = matches!(step.action(), Action::Conflict | Action::Unreadable);
        let may_use_deposed = self.users_out_of_scope(&step.name).any(|user| !self.current_users.contains(user));
        if !is_reverting && !is_stuck && !may_use_deposed {
            // State's `Protect` is that of the current resource, so for a deposed one the spec's word comes first.
            let protected = self.inputs.declared(&step.name).map_or(protected, |resource| resource.protect);
            entry.deposed.iter().for_each(|record| self.review_deposed(record, protected, step));
        }
    }

    /// Either the spec or state can protect a resource. A failed create may have no apply that succeeds in which to
    /// lift its protection, so there the spec alone decides.
    fn is_protected(&self, name: &str, entry: &Entry) -> bool {
        let declared = self.inputs.declared(name);
        let is_lifted = declared.is_some() && entry.current.as_ref().is_some_and(|record| record.failure.is_some());
        let remembered = entry.lifecycle().is_some_and(|lifecycle| lifecycle.protect) && !is_lifted;
        remembered || declared.is_some_and(|resource| resource.protect)
    }

    fn review_removal(&self, record: &Record, removal: Removal, step: &mut Step) {
        if removal.disposal == Disposal::Forget {
            return step.notices.push(format!("{} is retained, and no longer managed", record.identifier));
        }
        if removal.disposal == Disposal::Snapshot && !self.can_take_snapshot(record) {
            block(step, Block::SnapshotUnsupported);
        }
        if let Some(owner) = self.inputs.neighbours.owner_of(record) {
            block(step, Block::OwnedElsewhere { identifier: record.identifier.clone(), owner: owner.clone() });
        }
    }

    fn review_users(&self, step: &mut Step) {
        let Some(user) = self.users_out_of_scope(&step.name).next().map(Address::from) else { return };
        if step.action() == Action::Delete || step.deletes_first() {
            block(step, Block::InUse { by: user });
        } else {
            step.notices.push(format!("the old resource stays until {user}, which is out of scope, has moved off it"));
        }
    }

    fn review_consent(&mut self, record: &Record, step: &mut Step) {
        match &step.decision {
            Decision::Replace(replace) if self.has_consent(&step.name, replace, record) => {
                self.consented.insert(step.name.clone());
            }
            // This consent is the resource's own, so its dependents do not inherit it.
            Decision::Replace(replace) if replace.has_standing_consent => {}
            Decision::Replace(_) => block(step, Block::ReplaceUnconsented),
            Decision::Remove(removal) if removal.deletes_data && !self.may_delete(&step.name) => {
                block(step, Block::DeleteUnconsented);
            }
            _ => {}
        }
    }

    /// A replacement that deletes data needs a flag that covers it. Any other may inherit consent, or need none.
    fn has_consent(&self, name: &Address, replace: &Replace, old: &Record) -> bool {
        let is_inherited =
            matches!(&replace.cause, Cause::Cascade(causes) if causes.iter().all(|it| self.consented.contains(it)));
        let is_resumed = replace.resumes && replace.cascade.origins.iter().all(|origin| self.may_replace(origin));
        let never_worked = old.failure.is_some() && !self.users.contains_key(name.as_str());
        self.may_replace(name) || (!replace.old.deletes_data && (is_inherited || is_resumed || never_worked))
    }

    fn review_deposed(&self, record: &Record, protected: bool, step: &mut Step) {
        let is_gone = matches!(self.inputs.observed.and_then(|observed| observed.read(record)), Some(Read::Gone));
        let mut removal = Removal::FORGET;
        if !is_gone {
            removal = disposal::of_deposed(record, self.inputs.declared(&step.name), self.inputs.registry);
            self.review_removal(record, removal, step);
        }
        if removal.deletes_data && !self.may_delete(&step.name) && !self.may_replace(&step.name) {
            block(step, Block::DeleteUnconsented);
        }
        if removal.disposal.deletes() && protected && record.failure.is_none() {
            block(step, Block::Protected);
        }
        step.deposed.push(Deposed {
            type_name: record.type_name.clone(),
            identifier: record.identifier.clone(),
            removal,
        });
    }

    fn can_take_snapshot(&self, record: &Record) -> bool {
        let fact = self.inputs.registry.get(&record.type_name).and_then(|schema| schema.quirks.final_snapshot.as_ref());
        let has = |path| {
            record.baseline.iter().chain([&record.applied, &record.assumed]).any(|model| model.get(path).is_some())
        };
        fact.is_some_and(|fact| !fact.unless.iter().any(has))
    }

    fn users_out_of_scope(&self, name: &str) -> impl Iterator<Item = &str> {
        self.users.get(name).into_iter().flatten().copied().filter(|user| !self.in_scope.contains(*user))
    }

    fn may_delete(&self, name: &str) -> bool {
        self.inputs.options.purpose == Purpose::Destroy || self.inputs.options.allow_delete.covers(name)
    }

    fn may_replace(&self, name: &Address) -> bool {
        self.inputs.options.allow_replace.covers(name) || self.inputs.options.replace.contains(name)
    }
}
