//! The resources outside a run that depend on one in it, and whether they have its present values.

use std::sync::Arc;

use super::Group;
use crate::address::Address;
use crate::plan::Draft;
use crate::record::{self, Header, Use};
use crate::refresh::Refresh;
use crate::spec::Offered;
use crate::state::State;

/// A value may pass through several stacks. States that were written at different times could form a cycle.
const MAX_HOPS: usize = 32;

pub(super) struct Users<'u, 'a> {
    pub group: &'u Group<'a>,
    pub outside: &'u [(String, State)],
}

enum Giver<'u, 'a> {
    InRun(&'u Refresh<'a>),
    Outside(&'u str, &'u State),
}

impl<'u, 'a> Users<'u, 'a> {
    /// The stack that goes by `name`, or else the one that did before it was renamed.
    fn giver(&self, name: &str) -> Option<Giver<'u, 'a>> {
        let find = |is_it: &dyn Fn(&str, &Header) -> bool| {
            let in_run = self.group.members.iter().find(|it| is_it(&it.source.stack, &it.header)).map(Giver::InRun);
            let outside =
                self.outside.iter().find(|(key, it)| it.header.as_ref().is_some_and(|header| is_it(key, header)));
            in_run.or(outside.map(|(key, state)| Giver::Outside(key, state)))
        };
        find(&|key, header| key == name && !header.known_as.is_empty())
            .or_else(|| find(&|_, header| header.known_as.contains(name)))
            .or_else(|| find(&|key, _| key == name))
    }

    pub fn member(&self, name: &str) -> Option<&'u Refresh<'a>> {
        if let Giver::InRun(member) = self.giver(name)? { Some(member) } else { None }
    }

    /// The address in this run of what the state of the stack `owner` calls `name`.
    pub fn address(&self, owner: &str, name: &Address) -> Address {
        match self.giver(name.qualified(owner).stack()) {
            Some(Giver::InRun(member)) => Address::from(name.local()).qualified(member.context.prefix()),
            Some(Giver::Outside(key, _)) => name.in_stack(key),
            None => name.qualified(owner),
        }
    }

    /// What a use would get once the plan is applied, with the sources that it had before too.
    fn present(&self, draft: &Draft, Use { stack, offer, .. }: &Use) -> Option<Offered> {
        let (owner, planned, stored) = match self.giver(stack)? {
            Giver::InRun(it) => {
                (&*it.source.stack, it.offered(offer, &draft.attributes).0.ok(), it.header.offered(offer))
            }
            Giver::Outside(key, state) => (key, None, state.header.as_ref()?.offered(offer)),
        };
        let sources =
            planned.iter().chain(&stored).flat_map(|it| &it.sources).map(|source| self.address(owner, source));
        Some(Offered { sources: sources.collect(), ..planned.or(stored)? })
    }

    /// Whether a stack was last applied with the values that now come from `sources`, through any stacks between.
    pub fn is_current(&self, draft: &Draft, header: &Header, sources: &[Address], hops: usize) -> bool {
        let present = header.uses.iter().filter_map(|used| Some((used, self.present(draft, used)?)));
        let relevant: Vec<_> = present.filter(|(_, now)| now.sources.iter().any(|it| sources.contains(it))).collect();
        let is_current = |(used, now): &(&Use, Offered)| {
            used.value.as_ref() == Some(&now.value)
                && match self.giver(&used.stack) {
                    Some(Giver::Outside(_, state)) => {
                        hops < MAX_HOPS
                            && state.header.as_ref().is_some_and(|it| self.is_current(draft, it, sources, hops + 1))
                    }
                    _ => true,
                }
        };
        !relevant.is_empty() && relevant.iter().all(is_current)
    }

    fn is_tracked(&self, draft: &Draft, name: &Address) -> bool {
        match self.outside.iter().find(|(key, _)| key == name.stack()) {
            Some((_, state)) => state.entries.contains_key(name.local()),
            None => draft.entries.contains_key(name),
        }
    }

    /// Adds to `draft` the entries of the stack `user` that depend on its resources, for the gate to see.
    pub fn add(&self, draft: &mut Draft, user: &str, header: &Header, state: &State) {
        if header.uses.is_empty() {
            return;
        }
        let behind: Vec<_> =
            header.uses.iter().filter_map(|it| self.present(draft, it)).flat_map(|it| it.sources).collect();
        for (name, mut entry) in record::readdressed(&state.entries, &|name| self.address(user, name)) {
            let mut needs: Vec<_> = entry
                .records()
                .flat_map(|it| &it.lifecycle.depends_on)
                .filter(|it| it.stack() != user)
                .cloned()
                .collect();
            // What it depends on has been renamed or moved since, and is among the resources behind what its stack uses.
            if needs.iter().any(|name| !self.is_tracked(draft, name)) {
                let entry = Arc::make_mut(&mut entry);
                entry
                    .current
                    .iter_mut()
                    .chain(&mut entry.deposed)
                    .for_each(|it| it.lifecycle.depends_on.extend(behind.clone()));
                needs.extend(behind.clone());
            }
            needs.retain(|name| self.group.index_of(name).is_some());
            if needs.is_empty() {
                continue;
            }
            if entry.deposed.is_empty() && self.is_current(draft, header, &needs, 0) {
                draft.current_users.insert(name.clone());
            }
            draft.entries.insert(name, entry);
        }
    }
}
