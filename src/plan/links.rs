//! The links between stacks: which stack gives a value that another asks for, and in which order they can be planned.

use std::collections::{HashMap, HashSet};

use crate::address::Address;
use crate::graph;
use crate::record::Use;
use crate::spec::{Lookup, Offer, Offered, Problem, Stack};
use crate::value::{Account, Salt};

/// The answer to an `!Output` or an `Fn::ImportValue` that a stack gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub stack: String,
    pub offered: Offered,
}

impl Link {
    pub fn as_use(&self) -> Use {
        let Offered { offer, value, .. } = &self.offered;
        let is_plain = value.unknown().is_none() && !value.is_sensitive();
        Use { stack: self.stack.clone(), offer: offer.clone(), value: is_plain.then(|| value.clone()) }
    }
}

/// The account and the region of a stack, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Home {
    pub account: Option<String>,
    pub region: Option<String>,
}

impl Home {
    pub fn of(account: Option<&Account>) -> Self {
        Self { account: account.map(|it| it.id.clone()), region: account.map(|it| it.region.clone()) }
    }

    pub fn or(self, other: Self) -> Self {
        Self { account: self.account.or(other.account), region: self.region.or(other.region) }
    }

    pub fn may_share_account(&self, other: &Self) -> bool {
        self.account.as_ref().zip(other.account.as_ref()).is_none_or(|(ours, theirs)| ours == theirs)
    }

    pub fn may_be(&self, other: &Self) -> bool {
        let regions = self.region.as_ref().zip(other.region.as_ref());
        self.may_share_account(other) && regions.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// What the other stacks of a run mean for the plan of one.
#[derive(Default)]
pub struct Joint {
    /// The resources in scope, where `--target` or `--exclude` reaches across stacks.
    pub scope: Option<HashSet<Address>>,
    /// The entries that come from another stack, each with its address there and the salt of its fingerprints.
    pub arrivals: HashMap<Address, (Address, Salt)>,
    /// The sources of its links that are created or replaced.
    pub created_or_replaced: HashMap<Address, super::Action>,
}

/// One stack of a run, as the others see it.
pub struct Member<'a> {
    pub name: &'a str,
    pub stack: Option<&'a Stack>,
    pub home: Home,
    /// Where the project file gives it each `!Output`.
    pub origins: Vec<(&'a Lookup, &'a Problem)>,
}

impl Member<'_> {
    /// A problem at the line that asks for `lookup`, if the project file has one.
    pub fn asking(&self, lookup: &Lookup, message: String) -> Problem {
        let origin = self.origins.iter().find(|(asked, _)| *asked == lookup);
        origin.into_iter().fold(Problem::error(message), |problem, (_, origin)| problem.placed_with(origin))
    }
}

/// The member that gives what `members[asker]` asks for with `lookup`.
pub fn provider(members: &[Member<'_>], asker: usize, lookup: &Lookup) -> Option<(usize, Offer)> {
    let gives = |(index, member): &(usize, &Member<'_>)| match lookup {
        Lookup::Output { stack, .. } => member.name == stack,
        Lookup::Export(name) if *index != asker && member.home.may_be(&members[asker].home) => {
            member.stack.is_some_and(|stack| stack.exports().any(|export| export == name))
        }
        _ => false,
    };
    let offer = lookup.offer()?;
    members.iter().enumerate().find(gives).map(|(index, _)| (index, offer))
}

/// Each look-up that `members[asker]` may make of another member, with that member and its offer.
pub fn needs(members: &[Member<'_>], asker: usize) -> Vec<(Lookup, usize, Offer)> {
    let lookups = members[asker].stack.into_iter().flat_map(Stack::lookups);
    lookups.filter_map(|it| provider(members, asker, it).map(|(index, offer)| (it.clone(), index, offer))).collect()
}

pub fn duplicate_export(stack: &Stack, name: &str, ours: &str, theirs: &str) -> Problem {
    let message = format!("the stacks {theirs} and {ours} both export {name}, in one account and region");
    stack.offer_problem(&Offer::Export(name.to_owned()), message).with_help("give each export a name of its own")
}

/// The outputs that are missing, the exports that are there twice, and any cycle.
pub fn check(members: &[Member<'_>]) -> Result<(), Vec<Problem>> {
    let all: Vec<_> = (0..members.len()).map(|asker| needs(members, asker)).collect();
    let (mut problems, mut exporters) = (Vec::new(), HashMap::<_, Vec<&Member<'_>>>::new());
    for (member, needs) in members.iter().zip(&all) {
        for (lookup, index, offer) in needs {
            let Member { name, stack, .. } = &members[*index];
            if let (Some(stack), Offer::Output(output)) = (stack.filter(|it| it.lacks(offer)), offer) {
                let problem = member.asking(lookup, format!("the stack {name} has no output {output}"));
                problems.push(problem.with_help(stack.suggest_output(output)));
            }
        }
        for (stack, export) in member.stack.iter().flat_map(|stack| stack.exports().map(move |it| (stack, it))) {
            let others = exporters.entry(export).or_default();
            let rival = others.iter().find(|other| other.home == member.home && other.name != member.name);
            problems.extend(rival.map(|rival| duplicate_export(stack, export, member.name, rival.name)));
            others.push(member);
        }
    }
    let edges: Vec<_> = all.iter().map(|needs| needs.iter().map(|(_, index, _)| *index).collect()).collect();
    if let Err(cycle) = graph::order(&edges)
        && let Some(&first) = cycle.first()
        && let Some((lookup, index, offer)) = all[first].iter().find(|(_, index, _)| cycle.contains(index))
    {
        let names: Vec<_> = cycle.iter().chain([&first]).map(|index| members[*index].name).collect();
        let message = format!("the stacks need each other in a cycle: {}", names.join(" -> "));
        let problem = match (offer, members[*index].stack) {
            (Offer::Export(_), Some(stack)) => stack.offer_problem(offer, message),
            _ => members[first].asking(lookup, message),
        };
        problems
            .push(problem.with_help("each takes a value from the next: move one of the resources, or drop one use"));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
