//! The gate: the order of replacements, the policies on deleting, and consent before anything is lost.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Action, Block, Cause, Inputs, Plan, Purpose, Read, Step, exclusive, schedule};
use crate::diff::Change;
use crate::record::{Entries, Record};
use crate::schema::behaviour;
use crate::spec::{Policy, Resource};
use crate::value::Value;

pub(super) fn review(plan: &mut Plan, inputs: Inputs<'_>) {
    exclusive::make_room(plan, inputs.registry, inputs.stack);
    order_replacements(plan);
    let in_scope: HashSet<_> = plan.steps.iter().map(|step| step.name.clone()).collect();
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for (name, entry) in &plan.entries {
        for used in entry.records().flat_map(|record| &record.terms.depends_on) {
            users.entry(used).or_default().push(name);
        }
    }
    let mut gate = Gate { inputs, entries: &plan.entries, users, in_scope, consented: HashSet::new() };
    plan.steps.iter_mut().for_each(|step| gate.review(step));
    review_vacancies(plan, inputs);
    review_held(plan);
}

/// A resource cannot be deleted first while it is held by one that is updated only once its replacement exists.
fn review_held(plan: &mut Plan) {
    let first: HashMap<_, _> =
        plan.steps.iter().enumerate().filter(|(_, step)| step.deletes_first()).map(|(n, it)| (&it.name, n)).collect();
    let mut blocks = HashMap::new();
    for user in plan.steps.iter().filter(|step| step.action == Action::Update) {
        let Some(record) = plan.entries.get(&user.name).and_then(|entry| entry.current.as_ref()) else { continue };
        for &index in record.terms.depends_on.iter().filter_map(|name| first.get(name)) {
            let held = &plan.steps[index];
            let is_held = |leaf: &Value| leaf.as_str().is_some_and(|it| held.identifier.iter().any(|id| id.0 == it));
            if behaviour::is_held_by(&held.type_name, &user.type_name)
                && record.applied.any(&is_held)
                && user.changes.iter().any(Change::is_unknown)
            {
                blocks.entry(index).or_insert_with(|| Block::HeldInPlace { user: user.name.clone() });
            }
        }
    }
    blocks.into_iter().for_each(|(index, block)| plan.steps[index].blocks.push(block));
}

/// A place is not given up by what is only forgotten, nor in time by what is in use until the new resource exists.
fn review_vacancies(plan: &mut Plan, inputs: Inputs<'_>) {
    if plan.steps.iter().all(|step| step.vacancies.is_empty()) {
        return;
    }
    let deletes = |step: &Step, is_current: bool| match is_current {
        true => step.action != Action::Forget,
        false => step.leftovers.iter().any(|(_, action)| *action == Action::Delete),
    };
    let deleted: HashSet<_> = [true, false]
        .into_iter()
        .flat_map(|current| plan.steps.iter().filter(move |it| deletes(it, current)).map(move |it| (it, current)))
        .map(|(step, current)| (step.name.clone(), current))
        .collect();
    for step in &mut plan.steps {
        step.vacancies.retain(|vacancy| deleted.contains(&(vacancy.holder.clone(), vacancy.is_current)));
    }
    for (index, vacancy) in schedule::late_vacancies(plan, inputs.stack) {
        let uses_it = |record: &Record| record.terms.depends_on.contains(&vacancy.holder);
        let user = plan.entries.iter().find(|(_, entry)| entry.records().any(uses_it));
        let user = user.map_or(&vacancy.holder, |(name, _)| name).clone();
        plan.steps[index].blocks.push(Block::PlaceInUse { holder: vacancy.holder, user, what: vacancy.what });
    }
}

/// What stands on a resource that is deleted first must be deleted before it.
fn order_replacements(plan: &mut Plan) {
    let mut deleted_first = HashSet::new();
    // For each resource that a cascade replaces, the steps where the cascade began.
    let mut origins: HashMap<String, Vec<usize>> = HashMap::new();
    // The same by name, where a cascade that an earlier run began counts from its start.
    let mut began_at: HashMap<String, Vec<String>> = HashMap::new();
    let mut followers = Vec::new();
    for (index, step) in plan.steps.iter_mut().enumerate() {
        let Some(replacement) = &mut step.replacement else { continue };
        let mut stands_on =
            plan.entries.get(&step.name).and_then(|e| e.current.as_ref()).into_iter().flat_map(|r| &r.terms.depends_on);
        if let (Some(base), None) = (stands_on.find(|name| deleted_first.contains(*name)), &replacement.delete_first) {
            replacement.delete_first = Some(format!("it stands on {base}, which is deleted first"));
        }
        if replacement.delete_first.is_some() && replacement.policy != Policy::Retain {
            deleted_first.insert(step.name.clone());
        }
        let mut roots = vec![index];
        if let Cause::Cascade(causes) = &replacement.cause {
            roots = causes.iter().filter_map(|cause| origins.get(cause)).flatten().copied().collect();
            roots.sort_unstable();
            roots.dedup();
            followers.extend(roots.iter().map(|root| (*root, step.name.clone())));
        }
        if !replacement.resumes {
            let inherited = replacement.cascade.follows.iter().filter_map(|cause| began_at.get(cause)).flatten();
            replacement.cascade.origins = inherited.cloned().collect::<BTreeSet<_>>().into_iter().collect();
        }
        let own = || vec![step.name.clone()];
        let inherited = Some(replacement.cascade.origins.clone()).filter(|origins| !origins.is_empty());
        began_at.insert(step.name.clone(), inherited.unwrap_or_else(own));
        origins.insert(step.name.clone(), roots);
    }
    for (root, name) in followers {
        plan.steps[root].replacement.iter_mut().for_each(|replacement| replacement.dependents.push(name.clone()));
    }
}

struct Gate<'a> {
    inputs: Inputs<'a>,
    entries: &'a Entries,
    /// For each name, the tracked resources that depend on it.
    users: HashMap<&'a str, Vec<&'a str>>,
    in_scope: HashSet<String>,
    /// The replacements that have consent so far.
    consented: HashSet<String>,
}

impl<'a> Gate<'a> {
    fn holds_data(&self, record: &Record) -> bool {
        self.inputs.registry.get(&record.type_name).is_none_or(|schema| schema.holds_data())
    }

    fn takes_snapshot(&self, record: &Record) -> bool {
        let fact = self.inputs.registry.get(&record.type_name).and_then(|schema| schema.quirks.final_snapshot.as_ref());
        let has = |path| {
            record.baseline.iter().chain([&record.applied, &record.assumed]).any(|model| model.get(path).is_some())
        };
        fact.is_some_and(|fact| !fact.unless.iter().any(has))
    }

    fn user_out_of_scope(&self, name: &str) -> Option<String> {
        self.users.get(name)?.iter().find(|user| !self.in_scope.contains(**user)).map(|user| (*user).to_owned())
    }

    fn review(&mut self, step: &mut Step) {
        let Some(entry) = self.entries.get(&step.name) else { return };
        let declared = self.declared(&step.name);
        let terms =
            entry.current.as_ref().map(|record| &record.terms).or(entry.creation().map(|creation| &creation.terms));
        // Between what the spec says now and what state remembers, the more careful wins. A failed create may have
        // no apply that succeeds in which to lift its protection, so there the spec alone decides.
        let is_lifted = declared.is_some() && entry.current.as_ref().is_some_and(|record| record.failure.is_some());
        let remembered = terms.is_some_and(|terms| terms.protect) && !is_lifted;
        let protected = remembered || declared.is_some_and(|resource| resource.protect);
        if protected && step.vanished {
            step.blocks.push(Block::ProtectedAndGone);
        }
        let policies = [terms.map(|terms| terms.deletion_policy), declared.map(|resource| resource.deletion_policy)];
        let careful = [Policy::Retain, Policy::Snapshot].into_iter().find(|policy| policies.contains(&Some(*policy)));
        if step.action == Action::Delete && careful == Some(Policy::Retain) {
            step.action = Action::Forget;
        }
        if let (Some(record), Action::Delete | Action::Replace) = (&entry.current, step.action) {
            let policy =
                step.replacement.as_ref().map_or(careful.unwrap_or_default(), |replacement| replacement.policy);
            step.holds_data = self.holds_data(record) && policy != Policy::Retain;
            step.blocks.extend(protected.then_some(Block::Protected));
            self.honour(policy, record, step);
            if policy != Policy::Retain {
                self.respect_other_owner(record, step);
            }
            if step.action == Action::Delete || step.deletes_first() {
                step.blocks.extend(self.user_out_of_scope(&step.name).map(|by| Block::InUse { by }));
            } else if let Some(user) = self.user_out_of_scope(&step.name) {
                step.notices
                    .push(format!("the old resource stays until {user}, which is out of scope, has moved off it"));
            }
            match step.action {
                Action::Replace => self.ask_for_replacement(record, step),
                _ if step.holds_data && !self.may_delete(&step.name) => step.blocks.push(Block::DeleteUnconsented),
                _ => {}
            }
        }
        let reverting = matches!(self.inputs.options.purpose, Purpose::Revert(_));
        if !reverting
            && !matches!(step.action, Action::Conflict | Action::Unreadable)
            && self.user_out_of_scope(&step.name).is_none()
        {
            // What state remembers is the protection of the resource that took their place.
            let protected = declared.map_or(protected, |resource| resource.protect);
            entry.retired.iter().for_each(|record| self.leftover(record, protected, step));
        }
    }

    /// The spec's word on a name holds though the entry's condition is false.
    fn declared(&self, name: &str) -> Option<&'a Resource> {
        self.inputs.stack?.declared(name)
    }

    fn respect_other_owner(&self, record: &Record, step: &mut Step) {
        if let Some(owner) = self.inputs.neighbours.owner(&record.type_name, &record.identifier) {
            step.blocks.push(Block::OwnedElsewhere { identifier: record.identifier.clone(), owner: owner.clone() });
        }
    }

    fn may_delete(&self, name: &str) -> bool {
        self.inputs.options.purpose == Purpose::Destroy || self.inputs.options.allow_delete.covers(name)
    }

    fn may_replace(&self, name: &String) -> bool {
        self.inputs.options.allow_replace.covers(name) || self.inputs.options.replace.contains(name)
    }

    fn honour(&self, policy: Policy, record: &Record, step: &mut Step) {
        match policy {
            Policy::Snapshot if self.takes_snapshot(record) => step.snapshot = true,
            Policy::Snapshot => step.blocks.push(Block::SnapshotUnsupported),
            Policy::Retain => step.notices.push(format!("{} is retained, and no longer managed", record.identifier)),
            Policy::Delete => {}
        }
    }

    fn ask_for_replacement(&mut self, record: &Record, step: &mut Step) {
        // Consent to a replacement takes in its cascade, but never a loss of data.
        let inherited = matches!(step.replacement.as_ref().map(|r| &r.cause), Some(Cause::Cascade(causes))
            if causes.iter().all(|cause| self.consented.contains(cause)));
        let is_resumed = step.replacement.as_ref().is_some_and(|replacement| {
            replacement.resumes && replacement.cascade.origins.iter().all(|origin| self.may_replace(origin))
        });
        let never_worked = record.failure.is_some() && !self.users.contains_key(step.name.as_str());
        if self.may_replace(&step.name) || ((inherited || is_resumed || never_worked) && !step.holds_data) {
            self.consented.insert(step.name.clone());
        } else {
            step.blocks.push(Block::ReplaceUnconsented);
        }
    }

    fn leftover(&self, record: &Record, protected: bool, step: &mut Step) {
        let gone = matches!(self.inputs.observed.and_then(|observed| observed.read(record)), Some(Read::Gone));
        let retained = super::is_retained(record, self.declared(&step.name));
        step.leftovers
            .push((record.identifier.clone(), if gone || retained { Action::Forget } else { Action::Delete }));
        if retained && !gone {
            self.honour(Policy::Retain, record, step);
        }
        if gone || retained {
            return;
        }
        self.respect_other_owner(record, step);
        step.leftover_holds_data |= self.holds_data(record) && record.terms.deletion_policy != Policy::Snapshot;
        let unconsented = self.holds_data(record) && !self.may_delete(&step.name) && !self.may_replace(&step.name);
        let blocks =
            [(unconsented, Block::DeleteUnconsented), (protected && record.failure.is_none(), Block::Protected)];
        for (_, block) in blocks.into_iter().filter(|(holds, _)| *holds) {
            step.blocks.extend((!step.blocks.contains(&block)).then_some(block));
        }
        if record.failure.is_none() {
            self.honour(record.terms.deletion_policy, record, step);
        }
    }
}
