//! What the stacks outside a run use of those in it, and which must therefore stay.

use std::sync::Arc;

use super::Group;
use crate::address::Address;
use crate::plan::{Draft, Options, Purpose};
use crate::record::{self, Header, Use};
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::spec::Problem;
use crate::state::State;

/// The block for a run that would take away what the stack `user` uses.
fn withdrawal(member: &Refresh<'_>, user: &str, Use { stack, offer, .. }: &Use, options: &Options) -> Option<Problem> {
    let is_withdrawn = match options.purpose {
        Purpose::Converge => member.stack.as_ref().is_some_and(|stack| stack.lacks(offer)),
        Purpose::Destroy => !options.is_scoped(),
        Purpose::Revert(_) => false,
    };
    let help = match member.source.project {
        Some(_) => {
            format!("Nothing was changed. Take it out of {user} first, or in the same run: --stack {stack},{user}")
        }
        None => format!("Nothing was changed. Take it out of {user} and apply that first, or destroy {user}."),
    };
    let problem = Problem::error(format!("the {offer} of the stack {stack} would go, and the stack {user} uses it"));
    (is_withdrawn && member.header.offered(offer).is_some()).then(|| problem.with_help(help).into_block())
}

impl Group<'_> {
    /// Adds to `draft` the outside entries that depend on its resources, for the gate to see. Returns notices.
    pub(super) async fn regard_outside(&self, draft: &mut Draft, options: &Options) -> Result<Vec<String>, RunError> {
        let Some(first) = self.members.first() else { return Ok(Vec::new()) };
        let is_offering = |member: &Refresh<'_>| !member.header.offers.is_empty() || member.header.access.is_some();
        if !self.members.iter().any(is_offering) {
            return Ok(Vec::new());
        }
        let (outside, mut problems, mut notices) = (self.peers.outside(first.context).await?, Vec::new(), Vec::new());
        for (name, state) in outside {
            let Some(header) = &state.header else { continue };
            for used in &header.uses {
                problems
                    .extend(self.member_named(&used.stack).and_then(|member| withdrawal(member, name, used, options)));
            }
            self.add_users(draft, name, header, state);
            if let Some(project) = &first.source.project
                && !project.enabled.contains(name)
                && !state.entries.is_empty()
            {
                notices.push(format!(
                    "the stack {name} is no longer part of {0}, and still tracks {1} resources. To delete them: cloudrec \
                     destroy --env {0} --stack {name}",
                    project.environment,
                    state.entries.len()
                ));
            }
        }
        if self.is_project() && options.purpose == Purpose::Converge {
            problems.extend(self.members.iter().flat_map(|member| member.exports_taken(outside)));
        }
        if problems.is_empty() { Ok(notices) } else { Err(problems.into()) }
    }

    fn member_named(&self, stack: &str) -> Option<&Refresh<'_>> {
        self.members.iter().find(|member| member.source.stack == stack)
    }

    /// The address under which this run knows a resource of one of its stacks.
    fn in_run(&self, name: &Address) -> Option<Address> {
        let member = self.member_named(name.stack())?;
        Some(Address::from(name.local()).qualified(member.context.prefix()))
    }

    fn add_users(&self, draft: &mut Draft, user: &str, header: &Header, state: &State) {
        let used = || header.uses.iter().filter_map(|it| Some((self.member_named(&it.stack)?, it)));
        let offered: Vec<_> =
            used().map(|(member, it)| (member.offered(&it.offer, &draft.attributes).0.ok(), it)).collect();
        let is_current =
            offered.iter().all(|(now, it)| it.value.is_some() && it.value.as_ref() == now.as_ref().map(|it| &it.value));
        let remembered = used().filter_map(|(member, it)| member.header.offered(&it.offer));
        let behind: Vec<_> =
            offered.into_iter().filter_map(|(now, _)| now).chain(remembered).flat_map(|it| it.sources).collect();
        let entries =
            record::readdressed(&state.entries, &|name| self.in_run(name).unwrap_or_else(|| name.qualified(user)));
        for (name, mut entry) in entries {
            let needs = entry.records().flat_map(|record| &record.lifecycle.depends_on);
            let ours: Vec<_> = needs.filter(|name| self.index_of(name).is_some()).collect();
            if ours.is_empty() {
                continue;
            }
            // What it depends on has been renamed since, and is among the resources behind what its stack uses.
            if ours.iter().any(|name| !draft.entries.contains_key(*name)) {
                Arc::make_mut(&mut entry)
                    .current
                    .iter_mut()
                    .for_each(|it| it.lifecycle.depends_on.extend(behind.clone()));
            }
            if is_current && entry.deposed.is_empty() {
                draft.current_users.insert(name.clone());
            }
            draft.entries.insert(name, entry);
        }
    }
}
