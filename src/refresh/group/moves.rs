//! `MovedFrom` between the stacks of a project. Only state changes, and both stacks must be in the run.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Group;
use crate::address::Address;
use crate::path::Path;
use crate::plan::{self, Specs};
use crate::record::{self, Entries, Entry};
use crate::refresh::SpecRequirement;
use crate::runtime::RunError;
use crate::schema::quirks;
use crate::spec::{Problem, Resource, Stack, closest, suggestion};
use crate::state::State;

fn needs_both(old: &Address, new: &Address) -> Problem {
    let message = format!("{new} is MovedFrom {old}, and a run of one of the two stacks cannot move it");
    let help = format!("Nothing was changed. Apply both: --stack {},{}", old.stack(), new.stack());
    Problem::error(message).with_help(help).into_block()
}

/// Whether both track one resource, as a run leaves them that was killed in the middle of the move.
fn is_same(one: &Entry, other: &Entry) -> bool {
    let is_tracked =
        |it: &record::Record| other.records().any(|r| (&r.type_name, &r.identifier) == (&it.type_name, &it.identifier));
    one.records().all(is_tracked)
}

fn arrivals(stack: &Stack) -> impl Iterator<Item = (&Resource, &Address)> {
    stack
        .resources
        .values()
        .filter_map(|it| Some((it, it.moved_from.as_ref().filter(|old| old.stack() != it.name.stack())?)))
}

impl Group<'_> {
    /// Moves the entries in `entries`, and has each stack's dependencies follow the renames in the others.
    pub(super) async fn carry_out_moves(&mut self, entries: &mut [Entries]) -> Result<(), RunError> {
        let Some(first) = self.members.first() else { return Ok(()) };
        let (outside, mut problems) = (self.peers.outside(first.context).await?, self.claims_of_others(entries));
        let mut moves = BTreeMap::new();
        for (to, stack) in self.members.iter().enumerate().filter_map(|(to, it)| Some((to, it.stack.as_ref()?))) {
            for (resource @ Resource { name, .. }, old) in arrivals(stack) {
                let Some((from, entry)) = self.index_of(old).and_then(|from| Some((from, entries[from].get(old)?)))
                else {
                    if !entries[to].contains_key(name) {
                        problems.extend(self.missed_move(stack, resource, old, entries, outside));
                    }
                    continue;
                };
                let is_claimed = moves.insert(old.clone(), name.clone()).is_some();
                let obstacle = if is_claimed {
                    Some("another entry says so too")
                } else {
                    self.obstacle(from, to, old, entry, entries[to].get(name).map(|it| &**it))
                };
                problems.extend(obstacle.map(|obstacle| {
                    let problem =
                        stack.problem(name, &Path::root(), format!("{name} cannot be moved from {old}: {obstacle}"));
                    problem
                        .with_help("Mend that, or remove the MovedFrom. `cloudrec state list` shows what is tracked.")
                }));
            }
        }
        if !problems.is_empty() {
            return Err(problems.into());
        }
        self.members.iter_mut().for_each(|member| member.joint.arrivals.clear());
        for (old, new) in &moves {
            let Some((from, to)) = self.index_of(old).zip(self.index_of(new)) else { continue };
            let (Some(entry), salt) = (entries[from].remove(old), self.members[from].header.salt.clone()) else {
                continue;
            };
            entries[to].entry(new.clone()).or_insert(entry);
            self.members[to].joint.arrivals.insert(new.clone(), (old.clone(), salt));
        }
        // A stack's planner carries out its own renames.
        let own = |(member, entries): (&super::Refresh<'_>, &Entries)| {
            member
                .stack
                .as_ref()
                .map(|stack| plan::moves(&stack.resources, entries, &mut Vec::new()))
                .unwrap_or_default()
        };
        let renames: Vec<_> = self.members.iter().zip(&*entries).map(own).collect();
        for (index, entries) in entries.iter_mut().enumerate() {
            let others =
                renames.iter().enumerate().filter(|(other, _)| *other != index).flat_map(|(_, renames)| renames);
            record::rename(entries, &others.chain(&moves).map(|(old, new)| (old.clone(), new.clone())).collect());
        }
        Ok(())
    }

    /// What is wrong with a `MovedFrom` that finds nothing in the run. One that names nothing at all is harmless, as in
    /// a new environment, unless it may be meant for a resource that is now deleted.
    fn missed_move(
        &self,
        stack: &Stack,
        resource: &Resource,
        old: &Address,
        entries: &[Entries],
        outside: &[(String, State)],
    ) -> Option<Problem> {
        let (name, first) = (&resource.name, self.members.first()?);
        let left_out = outside.iter().find(|(key, _)| key == old.stack());
        if left_out.is_some_and(|(_, state)| state.entries.contains_key(old.local())) {
            return Some(needs_both(old, name));
        }
        let listed: Vec<_> =
            first.context.project.iter().flat_map(|it| it.stores.iter()).map(|(key, _)| key.as_str()).collect();
        let refusal = |fault: String, help: String| {
            Some(stack.problem(name, &Path::root(), format!("{name}: {fault}")).with_help(help))
        };
        if first.need != SpecRequirement::Spec {
            return None;
        }
        if left_out.is_none() && self.index_of(old).is_none() && !listed.contains(&old.stack()) {
            return refusal(
                format!("it is MovedFrom {old}, and there is no stack {}", old.stack()),
                suggestion(old.stack(), listed),
            );
        }
        let claimed: HashSet<_> = self
            .members
            .iter()
            .flat_map(|it| &it.stack)
            .flat_map(|it| it.resources.values())
            .flat_map(|it| &it.moved_from)
            .collect();
        let is_leaving = |(other, entry): &(&Address, &Arc<Entry>)| {
            entry.type_name() == resource.schema.type_name && self.resource(other).is_none() && !claimed.contains(other)
        };
        let meant = closest(old, entries.iter().flatten().filter(is_leaving).map(|(other, _)| other.as_str()))?;
        refusal(
            format!("state has no {old} to move, and {meant} would be deleted"),
            format!("To keep it, write MovedFrom: {meant}"),
        )
    }

    /// Why `entry` cannot go to a stack that has `present` in its place.
    fn obstacle(
        &self,
        from: usize,
        to: usize,
        old: &Address,
        entry: &Entry,
        present: Option<&Entry>,
    ) -> Option<&'static str> {
        let (source, [there, here]) = (&self.members[from], [from, to].map(|index| self.members[index].home()));
        let is_global = quirks::general().global_types.is_match(entry.type_name());
        if source.stack.as_ref().is_some_and(|stack| stack.resources.contains_key(old)) {
            Some("it is still in the spec there")
        } else if !(if is_global { here.may_share_account(&there) } else { here.may_be(&there) }) {
            Some("the two stacks are in different accounts or regions")
        } else if present.is_some_and(|present| !is_same(entry, present)) {
            Some("state tracks another resource under the new name")
        } else if entry.operation.is_some() && source.connected {
            Some("a request of an earlier run is unfinished")
        } else {
            None
        }
    }

    /// The entries that a stack outside the run says are moving to it. Here they would be taken for removed.
    fn claims_of_others(&self, entries: &[Entries]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (member, entries) in self.members.iter().zip(entries) {
            let is_declared = |name: &Address| member.stack.as_ref().is_some_and(|it| it.resources.contains_key(name));
            let leaving: Vec<_> = entries.keys().filter(|name| !is_declared(name)).collect();
            let (Some(name), Some(project)) = (leaving.first(), &member.source.project) else { continue };
            match &**project.claims {
                Ok(claims) => {
                    problems.extend(leaving.iter().filter_map(|old| Some(needs_both(old, claims.get(*old)?))))
                }
                Err(unread) => {
                    let message =
                        format!("{name} has left its spec, and a stack that cannot be read may be taking it over");
                    return unread
                        .iter()
                        .cloned()
                        .chain([Problem::error(message).with_help("Mend that spec first.")])
                        .collect();
                }
            }
        }
        problems
    }
}
