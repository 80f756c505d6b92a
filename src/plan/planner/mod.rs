//! The step for each resource, in dependency order.

mod arrival;
mod composite;
mod custom;
mod existing;
mod new;
mod removed;
mod replay;
mod restore;
mod touched;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use self::existing::Existing;
use self::new::{accepted_drift_lost, additions};
use self::removed::RemovedEntries;
use self::touched::is_touched;
use super::{
    Action, Attributes, Block, Cause, Contributions, Decision, Differ, Draft, Goal, Inputs, Known, Live, Neighbours,
    Purpose, Read, Reads, Removal, Specs, Step, check_password, disposal, scope, selected, vacancies,
};
use crate::address::Address;
use crate::diff::Change;
use crate::path::Path;
use crate::record::{self, Entry, Record};
use crate::schema::composite::Part;
use crate::spec::{Evaluated, Problem, Resource, Stack, closest};
use crate::value::{Identifier, Value};

/// One stack's steps. [`review`](super::review) completes them.
pub fn draft(inputs: Inputs<'_>) -> Draft {
    let none = IndexMap::new();
    let declared = inputs.stack.map_or(&none, |stack| &stack.resources);
    let wanted = if inputs.options.purpose == Purpose::Destroy { &none } else { declared };
    let mut plan = Draft { entries: inputs.entries.clone(), ..Draft::default() };
    let moves = scope::moves(declared, inputs.entries, &mut plan.problems);
    record::rename(&mut plan.entries, &moves);
    let own = inputs.options.within(inputs.prefix);
    // A template that is yet to be fetched may declare any name.
    if inputs.observed.is_some() || inputs.stack.is_none_or(|stack| stack.unread().is_empty()) {
        plan.problems.extend(scope::check_names(declared, &plan.entries, &own));
    }
    if let Purpose::Revert(selection) = &own.purpose {
        plan.problems.extend(scope::check_selection(selection, &plan.entries, inputs.registry));
    }
    let in_scope = inputs.joint.scope.clone().unwrap_or_else(|| scope::in_scope(wanted, &plan.entries, inputs.options));
    plan.problems.extend(scope::check_forced(declared, &in_scope, inputs.options));

    let entries = plan.entries.clone();
    let records = entries.iter().flat_map(|(name, entry)| entry.records().map(move |record| (name, record)));
    let owners =
        records.map(|(name, record)| ((record.type_name.clone(), record.identifier.clone()), name.clone())).collect();
    let converging = inputs.options.purpose == Purpose::Converge;
    // Until every loop of the spec is expanded, a name that it lacks may yet turn up.
    let incomplete = converging && inputs.stack.is_some_and(|stack| !stack.is_complete());
    let reverting = matches!(inputs.options.purpose, Purpose::Revert(_));
    let departed: Vec<_> = entries
        .iter()
        .filter(|(name, _)| !incomplete && !wanted.contains_key(*name) && in_scope.contains(*name))
        .collect();
    let removed = RemovedEntries::of(if converging { &departed } else { &[] }, inputs);
    let contributions = &Contributions::while_deleting(&entries, inputs.registry, |name| removed.deletes(name));
    let Inputs { vault, ignore_tags, account, neighbours, .. } = inputs;
    let differ = Differ { vault, ignore_tags, account, contributions, neighbours };
    // A revert leaves out only what is excluded, so the rest may refer to that.
    let mut attributes = if reverting { Attributes::all_remembered(&entries, inputs.registry) } else { HashMap::new() };
    attributes.retain(|name, _| !in_scope.contains(name));
    let (created_or_replaced, writers) = (inputs.joint.created_or_replaced.clone(), HashMap::new());
    let mut planner = Planner { inputs, differ, plan, owners, removed, attributes, created_or_replaced, writers };
    let untracked = Arc::default();
    if let Some(stack) = inputs.stack {
        for resource in wanted.values().filter(|resource| in_scope.contains(&resource.name)) {
            let problems = planner.plan.problems.len();
            let step = planner.declared(stack, resource, entries.get(&resource.name).unwrap_or(&untracked));
            planner.plan.steps.push(Step { has_problem: planner.plan.problems.len() > problems, ..step });
        }
    }
    for (name, entry) in departed {
        let step = match &inputs.options.purpose {
            Purpose::Revert(selection) if selected(selection, name).is_empty() => continue,
            Purpose::Revert(_) => Step {
                notices: vec!["it has left the spec, so nothing of it is reverted".to_owned()],
                ..first_step(name, entry.type_name(), entry)
            },
            _ => planner.departed(name, entry),
        };
        planner.expect_not_adopted(&step, entry);
        planner.plan.steps.push(step);
    }
    if let (Some(stack), Reads::Changed) = (inputs.stack, inputs.options.reads) {
        planner.note_sources_of_stack(stack);
    }
    let mut plan = Draft { attributes: planner.attributes, ..planner.plan };
    let arrivals = inputs.joint.arrivals.iter().map(|(new, (old, _))| (new.clone(), old.clone()));
    let old_names: HashMap<_, _> = moves.into_iter().map(|(old, new)| (new, old)).chain(arrivals).collect();
    plan.steps.iter_mut().for_each(|step| step.moved_from = old_names.get(&step.name).cloned());
    if let Some(observed) = inputs.observed {
        let tracked = plan.steps.iter().filter_map(|step| Some((step, entries.get(&step.name)?)));
        let touched: HashSet<_> =
            tracked.filter(|(step, entry)| is_touched(step, entry)).map(|(step, _)| &step.name).collect();
        let unread = entries
            .iter()
            .filter(|(name, entry)| in_scope.contains(*name) && entry.records().any(|r| observed.read(r).is_none()));
        let is_wanted = |name: &Address| {
            inputs.options.reads == Reads::All || touched.contains(name) || plan.sources.contains(name)
        };
        let (wanted, others): (Vec<_>, Vec<_>) = unread.map(|(name, _)| name.clone()).partition(is_wanted);
        (plan.wants.reads, plan.unread) = (wanted.into_iter().collect(), others.len());
    }
    vacancies::make_room(&mut plan, inputs.registry, inputs.stack.map(|stack| stack as &dyn Specs));
    let has_deposed = |step: &Step| plan.entries.get(&step.name).is_some_and(|entry| !entry.deposed.is_empty());
    let matters = plan.steps.iter().any(|step| Neighbours::matter_to(step) || has_deposed(step));
    plan.wants.neighbours = inputs.observed.is_some() && !neighbours.is_complete && matters;
    plan
}

struct Planner<'a> {
    inputs: Inputs<'a>,
    differ: Differ<'a>,
    plan: Draft,
    /// The name that stands for each resource that exists or is planned.
    owners: HashMap<(String, Identifier), Address>,
    removed: RemovedEntries<'a>,
    attributes: HashMap<Address, Attributes>,
    /// The resources that are created or replaced.
    created_or_replaced: HashMap<Address, Action>,
    /// The first entry of the spec that writes each part of a composite type.
    writers: HashMap<(String, Part), Address>,
}

fn first_step(name: &Address, type_name: &str, entry: &Entry) -> Step {
    let mut step = Step { name: name.clone(), type_name: type_name.to_owned(), ..Step::default() };
    step.identifier = entry.identifier().cloned();
    step.unfinished = entry.operation.is_some();
    if let Some(possible_orphan) = &entry.possible_orphan {
        step.decision = Decision::Conflict { desired: None };
        step.blocks.push(Block::NeedsAdoption {
            reason: possible_orphan.reason.clone(),
            candidates: possible_orphan.candidates.clone(),
        });
    }
    step
}

/// The record's baseline in the place of a read, for an offline plan.
fn remembered(record: &Record) -> Live {
    Live { model: record.baseline.as_ref().unwrap_or(&record.applied).clone(), ..Live::default() }
}

impl Planner<'_> {
    fn read(&self, record: &Record) -> Read {
        let read = self.inputs.observed.and_then(|observed| observed.read(record));
        read.cloned().unwrap_or_else(|| Read::Found(remembered(record)))
    }

    /// Whether `--replace` applies. The same command, run again after a kill, must not replace what it has just made.
    fn is_forced(&self, name: &Address, current: Option<&Record>) -> bool {
        let is_done = self.inputs.replacing.contains(name) && current.is_some_and(|record| record.to_replace.is_none());
        self.inputs.options.replace.contains(name) && !is_done
    }

    fn evaluate(&mut self, stack: &Stack, resource: &Resource) -> Option<Evaluated> {
        let known = Known::new(Some(stack), &self.attributes, self.inputs.answers);
        let evaluated = stack.evaluate(resource, &known);
        for lookup in known.unanswered() {
            match self.inputs.answers.failure(&lookup, stack, resource, &self.attributes) {
                Some(problem) => self.plan.problems.push(problem),
                None => drop(self.plan.wants.lookups.insert(lookup)),
            }
        }
        let mut evaluated = evaluated.map_err(|problems| self.plan.problems.extend(problems)).ok()?;
        self.inputs.vault.stamp(&mut evaluated.properties);
        self.inputs.vault.vouch_for(&evaluated.properties, &resource.schema.write_only);
        Some(evaluated)
    }

    fn declared(&mut self, stack: &Stack, resource: &Resource, entry: &Entry) -> Step {
        let mut step = first_step(&resource.name, &resource.schema.type_name, entry);
        let Some(evaluated) = self.evaluate(stack, resource) else { return step };
        let references = self.references(&evaluated);
        let arrived = self.with_own_fingerprints(&resource.name, entry, &evaluated.properties);
        let entry = arrived.as_deref().unwrap_or(entry);
        self.note_shared_parts(resource, &evaluated, &mut step);
        self.expect_decided(stack, resource);
        if resource.undecided {
            step.notices.push("its condition depends on a value that is not known offline".to_owned());
        }
        let reverted = match &self.inputs.options.purpose {
            // A resource that is made anew has another identity, and its dependents must follow the spec to it.
            Purpose::Revert(selection)
                if !resource.depends_on.iter().any(|name| self.created_or_replaced.contains_key(name)) =>
            {
                Some(selected(selection, &resource.name))
            }
            _ => None,
        };
        let resend = self.inputs.options.resend.iter().filter(|address| address.name == resource.name);
        let goal = Goal {
            revert: reverted,
            resend: resend.map(|address| address.path.clone()).collect(),
            keep_drift: self
                .inputs
                .options
                .keep_drift
                .as_ref()
                .map(|all| all.get(&resource.name).cloned().unwrap_or_default()),
        };
        let forced = self.is_forced(&resource.name, entry.current.as_ref());
        if !forced && self.inputs.options.replace.contains(&resource.name) {
            step.notices.push("the unfinished run with the same --replace has replaced it already".to_owned());
        }
        let may_restore = !forced && self.inputs.options.purpose == Purpose::Converge;
        let restored =
            may_restore.then(|| self.restore_deposed(resource, entry, &evaluated.properties, &mut step)).flatten();
        let entry = restored.as_deref().unwrap_or(entry);
        if entry.is_empty() {
            self.check_moved_from(stack, resource, &mut step);
            step.notices.extend(self.removed.hint_of_move(resource, &evaluated.properties));
        }
        let left_out =
            goal.revert.as_ref().is_some_and(|paths| entry.current.is_none() || !paths.iter().any(Path::is_root));
        match entry.current.as_ref().map(|record| (record, self.read(record))) {
            _ if entry.possible_orphan.is_some() => {
                step.decision = Decision::Conflict { desired: Some(evaluated.properties) }
            }
            None | Some((_, Read::Gone)) if left_out => {}
            None => self.create(stack, resource, entry, evaluated.properties, &mut step),
            Some((record, Read::Gone)) => {
                step.vanished = true;
                step.notices.extend(accepted_drift_lost(record, &evaluated.properties));
                if goal.revert.is_some() {
                    step.notices.push("it is made again from the spec as it is now".to_owned());
                }
                self.create(stack, resource, entry, evaluated.properties, &mut step);
            }
            Some((record, Read::Failed(_) | Read::NeverFound)) if forced => {
                self.replace(stack, resource, record, evaluated.properties, Cause::Forced, &mut step)
            }
            Some((record, Read::Failed(reason))) => {
                step.decision = Decision::Unreadable { reason };
                self.attributes.insert(step.name.clone(), Attributes::remembered(Arc::clone(&resource.schema), record));
            }
            Some((record, _)) if record.type_name != step.type_name && goal.revert.is_none() => {
                let cause = Cause::TypeChanged { from: record.type_name.clone() };
                step.diff.changes = additions(&evaluated.properties);
                self.replace(stack, resource, record, evaluated.properties, cause, &mut step);
            }
            Some((record, _)) if record.type_name != step.type_name => {}
            Some((record, _)) if resource.schema.is_custom() => {
                self.existing_custom(stack, resource, record, evaluated, goal, &mut step)
            }
            Some((record, Read::Found(live))) => {
                self.existing(Existing { stack, resource, record, evaluated, goal }, &live, &mut step)
            }
            Some((record, Read::NeverFound)) => {
                self.never_found(Existing { stack, resource, record, evaluated, goal }, &mut step)
            }
        }
        self.note_sources(&step, references);
        step
    }

    /// A `MovedFrom` that names nothing is harmless, unless it was meant for a resource that is now deleted.
    fn check_moved_from(&mut self, stack: &Stack, resource: &Resource, step: &mut Step) {
        let (name, leaving) = (&resource.name, self.removed.of_type(&step.type_name));
        let (Some(old), Some(first)) = (&resource.moved_from, leaving.first()) else { return };
        let meant = closest(old, leaving.iter().copied()).unwrap_or(first);
        let (fault, cure) =
            (format!("state has no {old} to move"), format!("To keep {meant}, write MovedFrom: {meant}"));
        match meant.eq_ignore_ascii_case(old) {
            true => {
                self.plan.problems.push(stack.problem(name, &Path::root(), format!("{name}: {fault}")).with_help(cure))
            }
            false => step.notices.push(format!("{fault}. {cure}")),
        }
    }

    fn check(
        &mut self,
        stack: &Stack,
        resource: &Resource,
        desired: &Value,
        live: Option<&Value>,
        changes: Option<&[Change]>,
    ) {
        for (path, fault, cure) in check_password(&resource.schema, desired, live, changes) {
            let name = &resource.name;
            self.plan.problems.push(stack.problem(name, &path, format!("{name}{path}: {fault}")).with_help(cure));
        }
    }

    /// A name that state has and the spec does not.
    fn departed(&mut self, name: &Address, entry: &Entry) -> Step {
        let mut step = first_step(name, entry.type_name(), entry);
        if entry.possible_orphan.is_some() {
            return step;
        }
        let destroying = self.inputs.options.purpose == Purpose::Destroy;
        step.decision = match entry.current.as_ref().map(|record| self.read(record)) {
            None if entry.creation().is_none() => Decision::Keep,
            Some(Read::Gone) => {
                step.vanished = true;
                Decision::Remove(Removal::FORGET)
            }
            Some(Read::Failed(reason)) if !destroying => Decision::Unreadable { reason },
            _ => Decision::Remove(disposal::of_removed(entry, self.inputs.declared(name), self.inputs.registry)),
        };
        if !destroying && self.inputs.observed.is_some() {
            self.note_kept_parts(entry, &mut step);
            self.plan.problems.extend(self.inputs.stack.and_then(|stack| stack.assumption_behind(name)));
        }
        let types: HashSet<_> = entry.records().map(|record| &record.type_name).collect();
        for type_name in types.into_iter().filter(|type_name| self.inputs.registry.get(type_name).is_none()) {
            let help = format!("Fetch it with `cloudrec schema update {type_name}`.");
            self.plan
                .problems
                .push(Problem::error(format!("{name}: there is no schema for {type_name}")).with_help(help));
        }
        step
    }
}
