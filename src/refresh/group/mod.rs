//! The stacks of one run, planned as one. A lone spec is a group of one.
//!
//! Each stack is drafted by itself, in its own account, after those that it takes a value from. The drafts are then
//! joined, so that the cascade, the gate and the order of the work see all of them.

mod moves;
mod outside;
mod users;

use std::collections::BTreeSet;

use futures::future::try_join_all;

use super::peers::{InRun, Peers};
use super::planning::Depth;
use super::{Refresh, SpecRequirement};
use crate::address::Address;
use crate::plan::links::{self, Link, Member};
use crate::plan::{self, Action, Attributes, Draft, Findings, Options, Plan, Purpose, Specs};
use crate::record::Entries;
use crate::runtime::{RunError, View};
use crate::spec::{Lookup, Offer, Offered, Problem, Stack};
use crate::value::{Account, Vault};

/// A value can decide which other values a spec asks for, but not for ever.
const MAX_LINK_ROUNDS: usize = 16;

pub struct Group<'a> {
    pub members: Vec<Refresh<'a>>,
    peers: Peers,
}

/// The drafts so far, each stack's after those of the stacks that it needs.
type Drafts = Vec<(usize, Draft, Findings)>;

impl Specs for Group<'_> {
    fn stack_of(&self, name: &str) -> Option<&Stack> {
        self.members[self.index_of(name)?].stack.as_ref()
    }
}

impl<'a> Group<'a> {
    pub fn new(mut members: Vec<Refresh<'a>>) -> Self {
        let peers = Peers::default();
        members.iter_mut().for_each(|member| member.peers = peers.clone());
        let group = Self { members, peers };
        group.share(&vec![Entries::new(); group.members.len()]);
        group
    }

    pub fn vault_of(&self, name: &str) -> &Vault {
        &self.members[self.index_of(name).unwrap_or_default()].vault
    }

    /// The old address of each entry that the last plan moved to another stack.
    pub fn departures(&self) -> impl Iterator<Item = &Address> {
        self.members.iter().flat_map(|member| member.joint.arrivals.values()).map(|(old, _)| old)
    }

    /// The member that the resource `name` is in.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        let stack = Address::stack_in(name);
        self.members.iter().position(|member| member.context.prefix() == stack)
    }

    /// The account and region of its stacks, if they share one.
    pub fn account(&self) -> Option<&Account> {
        Account::shared_by(self.members.iter().filter_map(|member| member.header.account.as_ref()))
    }

    pub fn view<'s>(&'s self, plan: &'s Plan) -> View<'s> {
        View {
            plan,
            stack: Some(self),
            account: self.account(),
            offline: self.members.iter().any(|member| !member.connected),
        }
    }

    fn as_members(&self) -> Vec<Member<'_>> {
        self.members.iter().map(Refresh::as_member).collect()
    }

    fn share(&self, entries: &[Entries]) {
        let describe = |(member, entries): (&Refresh<'_>, &Entries)| InRun {
            name: member.source.stack.clone(),
            account: member.header.account.clone(),
            entries: entries.clone(),
        };
        self.peers.in_run.replace(self.members.iter().zip(entries).map(describe).collect());
    }

    /// Checks every stack's account, and only then completes their binding. `entries` has each member's.
    pub async fn connect(&mut self, entries: &[Entries], read_ahead: bool) -> Result<(), RunError> {
        if self.members.iter().all(|member| member.is_settled) {
            return Ok(());
        }
        self.share(entries);
        try_join_all(self.members.iter_mut().zip(entries).map(|(it, entries)| it.identify(entries, read_ahead)))
            .await?;
        self.share(entries);
        self.draft_in_order(entries, None).await?;
        try_join_all(self.members.iter_mut().zip(entries).map(|(it, entries)| it.connect(entries, false))).await?;
        Ok(())
    }

    /// `unfinished` is as in `Findings`.
    pub async fn plan(
        &mut self,
        mut entries: Vec<Entries>,
        options: &Options,
        depth: Depth,
        unfinished: BTreeSet<Address>,
    ) -> Result<Plan, RunError> {
        self.share(&entries);
        if depth != Depth::Offline {
            self.connect(&entries, options.reads_everything()).await?;
        }
        if self.is_project() {
            self.carry_out_moves(&mut entries).await?;
            self.share(&entries);
        }
        if options.is_scoped() && self.members.len() > 1 {
            // What a resource depends on in other stacks is known only once the links are.
            self.draft_in_order(&entries, None).await?;
            let stacks: Vec<_> = self.members.iter().filter_map(|member| member.stack.as_ref()).collect();
            let scope = plan::joint_scope(&stacks, entries.iter().flat_map(Entries::clone).collect(), options);
            self.members.iter_mut().for_each(|member| member.joint.scope = Some(scope.clone()));
        }
        let (mut whole, mut findings) = (Draft::default(), Findings { unfinished, ..Findings::default() });
        // A stack that has left the project takes part only to hand resources over.
        for member in self.members.iter_mut().filter(|it| it.stack.is_none() && options.purpose != Purpose::Destroy) {
            member.joint.scope = Some(Default::default());
        }
        let mut drafts = self.draft_in_order(&entries, Some((options, depth))).await?;
        while depth != Depth::Offline && self.read_sources(&drafts).await? {
            drafts = self.draft_in_order(&entries, Some((options, depth))).await?;
        }
        for (index, draft, found) in drafts {
            let replay = self.members[index].stack.as_ref().and_then(Stack::replay);
            findings
                .notices
                .extend(found.notices.into_iter().chain(replay.into_iter().flat_map(|it| it.notices.clone())));
            findings.prechecks.extend(found.prechecks);
            findings.parameters.extend(self.members[index].shown_parameters(options));
            whole.absorb(draft);
        }
        if whole.unread > 0 {
            let were = if whole.unread == 1 { "resource was" } else { "resources were" };
            findings.notices.push(format!(
                "{} {were} not read, so a change made outside would not show. --refresh all reads every one",
                whole.unread
            ));
        }
        findings.notices.extend(self.regard_outside(&mut whole, options).await?);
        let inputs: Vec<_> =
            self.members.iter().zip(&entries).map(|(it, entries)| it.inputs(entries, options)).collect();
        plan::review(&mut whole, &inputs);
        Ok(whole.finish(findings, &|name, text| self.vault_of(name).mask(text)))
    }

    /// Reads what one stack's changed values come from in another, and says whether any of that was unread.
    async fn read_sources(&mut self, drafts: &Drafts) -> Result<bool, RunError> {
        let (sources, mut has_read): (BTreeSet<_>, _) =
            (drafts.iter().flat_map(|(_, draft, _)| &draft.sources).collect(), false);
        for (index, draft, _) in drafts {
            let member = &mut self.members[*index];
            let records = sources.iter().filter_map(|name| draft.entries.get(*name)).flat_map(|entry| entry.records());
            let reads = member.read(records.filter(|record| member.observed.read(record).is_none()).collect()).await?;
            has_read |= !reads.is_empty();
            member.observed.reads.extend(reads);
        }
        Ok(has_read)
    }

    fn is_project(&self) -> bool {
        self.members.iter().any(|member| member.source.project.is_some())
    }

    /// Drafts the stacks, side by side where none needs another. Without `goal` it only links them, by what state has.
    async fn draft_in_order(
        &mut self,
        entries: &[Entries],
        goal: Option<(&Options, Depth)>,
    ) -> Result<Drafts, RunError> {
        self.forget_links();
        let (mut drafts, is_shared) = (Drafts::new(), self.members.len() > 1);
        while drafts.len() < self.members.len() {
            let mut wave = Vec::new();
            for index in 0..self.members.len() {
                let is_done = drafts.iter().any(|(done, ..)| *done == index);
                if !is_done && self.link(index, &drafts, goal.is_some()).await? {
                    wave.push(index);
                }
            }
            if wave.is_empty() {
                links::check(&self.as_members())?;
                return Err(Problem::error("the values that the stacks take from each other do not settle").into());
            }
            let due = self.members.iter_mut().enumerate().filter(|(index, _)| wave.contains(index));
            let drafted = due.map(async |(index, member)| {
                let (mut draft, findings) = match goal {
                    Some((options, depth)) => member.draft_to(&entries[index], options, depth).await?,
                    None if is_shared => (
                        Draft { entries: member.as_named_now(entries[index].clone()), ..Draft::default() },
                        Findings::default(),
                    ),
                    None => Default::default(),
                };
                // What is out of scope still gives its outputs.
                if is_shared {
                    let mut unplanned = draft.entries.clone();
                    unplanned.retain(|name, _| !draft.attributes.contains_key(name));
                    draft.attributes.extend(Attributes::all_remembered(&unplanned, &member.context.registry));
                }
                Ok::<_, RunError>((index, draft, findings))
            });
            drafts.extend(try_join_all(drafted).await?);
        }
        if self.members.iter().all(|member| member.need == SpecRequirement::Spec) {
            links::check(&self.as_members())?;
        }
        Ok(drafts)
    }

    /// Makes all that one stack of the run may take from another unknown, so that none of it is looked for elsewhere.
    fn forget_links(&mut self) {
        let members = self.as_members();
        let exports = members.iter().filter_map(|member| member.stack).flat_map(Stack::exports);
        let exports: Vec<_> = exports.map(|name| Lookup::Export(name.to_owned())).collect();
        let pending = |asker: usize| {
            let asked = members[asker].stack.into_iter().flat_map(Stack::lookups).chain(&exports);
            let found = asked.filter_map(|lookup| Some((lookup, links::provider(&members, asker, lookup)?)));
            let link = |(index, offer): (usize, Offer)| Link {
                stack: members[index].name.into(),
                offered: Offered::unknown(offer),
            };
            found.map(|(lookup, provider)| (lookup.clone(), link(provider))).collect()
        };
        let pending: Vec<_> = (0..members.len()).map(pending).collect();
        for (member, links) in self.members.iter_mut().zip(pending) {
            member.answers.links = links;
            member.joint.created_or_replaced.clear();
        }
    }

    /// Gives a stack its links, and binds it with them. False if it needs a stack that has no draft yet.
    async fn link(&mut self, asker: usize, drafts: &Drafts, is_planning: bool) -> Result<bool, RunError> {
        for _ in 0..MAX_LINK_ROUNDS {
            let needs = if self.members.len() > 1 || self.is_project() {
                links::needs(&self.as_members(), asker)
            } else {
                Vec::new()
            };
            let with_draft =
                |(lookup, index, offer)| Some((lookup, offer, drafts.iter().find(|(done, ..)| *done == index)?));
            let Some(needs) = needs.into_iter().map(with_draft).collect::<Option<Vec<_>>>() else { return Ok(false) };
            for (lookup, offer, (index, draft, _)) in needs {
                let provider = &mut self.members[*index];
                // A stack with mistakes has its own to report, and state may be behind the spec.
                let offered = match is_planning && provider.need == SpecRequirement::Spec && draft.problems.is_empty() {
                    true if provider.connected => provider.fetch_offered(&offer, &draft.attributes).await?,
                    true => provider.offered(&offer, &draft.attributes).0?,
                    false => provider.offered(&offer, &draft.attributes).0.unwrap_or_else(|_| Offered::unknown(offer)),
                };
                let (stack, member) = (provider.source.stack.clone(), &mut self.members[asker]);
                // A value that only passes through that stack has its sources further up.
                let steps = drafts.iter().flat_map(|(_, draft, _)| &draft.steps);
                let renewed = steps.filter(|it| {
                    matches!(it.action(), Action::Create | Action::Replace) && offered.sources.contains(&it.name)
                });
                member.joint.created_or_replaced.extend(renewed.map(|step| (step.name.clone(), step.action())));
                member.answers.links.insert(lookup, Link { stack, offered });
            }
            let member = &mut self.members[asker];
            member.link_outside().await?;
            if !member.rebind_with_links()? {
                return Ok(true);
            }
            if member.is_settled {
                member.fetch_for_binding().await?;
            }
        }
        Ok(false)
    }
}
