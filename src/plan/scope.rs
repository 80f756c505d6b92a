//! Which resources a plan takes in, and which of state's names have moved.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;

use super::{Consent, Options, Purpose, Selector};
use crate::address::Address;
use crate::record::{self, Entries};
use crate::schema::Registry;
use crate::spec::{Problem, Resource, Stack, suggestion};

type Resources = IndexMap<Address, Resource>;

/// Old names and their new ones. A `MovedFrom` that has been carried out is harmless and may stay.
pub fn moves(resources: &Resources, entries: &Entries, problems: &mut Vec<Problem>) -> BTreeMap<Address, Address> {
    let mut moves = BTreeMap::new();
    for resource in resources.values() {
        let (name, Some(old)) = (&resource.name, &resource.moved_from) else { continue };
        let reused = resources.contains_key(old);
        if !entries.contains_key(old) || (reused && entries.contains_key(name)) {
            continue;
        }
        let clash = match moves.get(old) {
            Some(other) => Some(format!("{other} says so too")),
            None => entries.contains_key(name).then(|| format!("state already tracks a resource as {name}")),
        };
        match clash {
            Some(clash) => problems
                .push(Problem::error(format!("{name} says that it moved from {old}, but {clash}")).with_help(
                    "Remove the MovedFrom that does not hold. `cloudrec state list` shows what is tracked.",
                )),
            None => drop(moves.insert(old.clone(), name.clone())),
        }
    }
    moves
}

/// A flag that names no resource would silently do less than was asked.
pub(super) fn check_names(resources: &Resources, entries: &Entries, options: &Options) -> Vec<Problem> {
    let consented = [&options.allow_replace, &options.allow_delete].into_iter().flat_map(|consent| match consent {
        Consent::Named(names) => names.iter().collect(),
        _ => Vec::new(),
    });
    let addressed = options.resend.iter().map(|address| &address.name);
    // Consent for what is already gone is harmless, so that an interrupted command can be run again as it was.
    let misspelt = consented.filter(|name| resources.keys().any(|known| known.eq_ignore_ascii_case(name)));
    let is_nested_stack = |name: &&Address| resources.keys().chain(entries.keys()).any(|known| known.is_in(name));
    let scoped = options.targets.iter().chain(&options.excludes).filter(|name| !is_nested_stack(name));
    let named = scoped.chain(&options.replace).chain(addressed).chain(misspelt);
    let unknown = named.filter(|name| !resources.contains_key(*name) && !entries.contains_key(*name));
    unknown.map(|name| unknown_name(name, resources.keys().chain(entries.keys()))).collect()
}

/// A `--replace` that the scope leaves out would silently not happen.
pub(super) fn check_forced(resources: &Resources, in_scope: &HashSet<Address>, options: &Options) -> Vec<Problem> {
    let left_out = options.replace.iter().filter(|name| resources.contains_key(*name) && !in_scope.contains(*name));
    let problem = |name| {
        Problem::error(format!("--replace names {name}, which --target or --exclude leaves out"))
            .with_help(format!("Bring {name} into scope."))
    };
    left_out.map(problem).collect()
}

/// A misspelt path would select nothing, and so never show any drift.
pub fn check_selection(selection: &[Selector], entries: &Entries, registry: &Registry) -> Vec<Problem> {
    let check = |Selector { name, path }: &Selector| {
        let Some(entry) = entries.get(name) else { return Some(unknown_name(name, entries.keys())) };
        let schema = registry.get(entry.type_name())?;
        let list = path.above_lists();
        if list != *path && schema.root().at(&list).allows("array") {
            return Some(
                Problem::error(format!("{name}{path} is inside a list, and a list is taken whole"))
                    .with_help(format!("Use {name}{list}.")),
            );
        }
        let (parent, step) = path.steps().iter().enumerate().find_map(|(depth, step)| {
            let parent = schema.root().at(&path.prefix(depth));
            (!parent.property_names().is_empty() && !parent.child(step).is_described()).then_some((parent, step))
        })?;
        Some(
            Problem::error(format!("{name} has no property {path}"))
                .with_help(suggestion(step.as_str(), parent.property_names())),
        )
    };
    selection.iter().filter_map(check).collect()
}

pub fn unknown_name<'n>(name: &Address, known: impl Iterator<Item = &'n Address>) -> Problem {
    let known: indexmap::IndexSet<_> = known.map(Address::as_str).collect();
    Problem::error(format!("there is no resource named {name}")).with_help(suggestion(name, known))
}

fn reach<'n>(starts: &'n [Address], next: &HashMap<&'n str, Vec<&'n str>>) -> HashSet<&'n str> {
    let mut reached = HashSet::new();
    let mut open: Vec<_> = starts.iter().map(Address::as_str).collect();
    while let Some(name) = open.pop() {
        if reached.insert(name) {
            open.extend(next.get(name).into_iter().flatten());
        }
    }
    reached
}

/// A target brings along what must happen before it, and an exclusion leaves out what must happen after.
/// To create, that follows the dependencies; to delete, it runs against them.
pub(super) fn in_scope(wanted: &Resources, entries: &Entries, options: &Options) -> HashSet<Address> {
    let (mut before, mut after) = (HashMap::<&str, Vec<&str>>::new(), HashMap::<&str, Vec<&str>>::new());
    let creating =
        wanted.values().flat_map(|resource| resource.depends_on.iter().map(move |first| (first, &resource.name)));
    let leaving = entries.iter().filter(|(name, _)| !wanted.contains_key(*name));
    let deleting = leaving
        .flat_map(|(name, entry)| entry.records().flat_map(|r| &r.lifecycle.depends_on).map(move |used| (name, used)));
    for (first, then) in creating.chain(deleting.filter(|(_, used)| !wanted.contains_key(*used))) {
        before.entry(then).or_default().push(first);
        after.entry(first).or_default().push(then);
    }
    if matches!(options.purpose, Purpose::Revert(_)) {
        // Putting a baseline back waits for nothing.
        after.clear();
    }
    // The name of a nested stack stands for all that is in it.
    let named = |names: &[Address]| -> Vec<_> {
        let all = wanted.keys().chain(entries.keys());
        all.filter(|known| names.iter().any(|name| known.is_in(name))).cloned().collect()
    };
    let (targets, excludes) = (named(&options.targets), named(&options.excludes));
    let (targeted, excluded) = (reach(&targets, &before), reach(&excludes, &after));
    let taken = |name: &&Address| {
        (options.targets.is_empty() || targeted.contains(name.as_str())) && !excluded.contains(name.as_str())
    };
    wanted.keys().chain(entries.keys()).filter(taken).cloned().collect()
}

/// The scope over several stacks, whose `entries` are all given together.
pub fn joint_scope(stacks: &[&Stack], mut entries: Entries, options: &Options) -> HashSet<Address> {
    let mut declared: Resources = stacks.iter().flat_map(|stack| stack.resources.clone()).collect();
    let renames = moves(&declared, &entries, &mut Vec::new());
    record::rename(&mut entries, &renames);
    if options.purpose == Purpose::Destroy {
        declared.clear();
    }
    in_scope(&declared, &entries, options)
}
