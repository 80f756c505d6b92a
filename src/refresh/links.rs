//! One stack's side of its links: what it offers to the other stacks of the run, and what it takes from those outside.

use std::collections::{BTreeMap, HashMap};

use super::{Refresh, SpecRequirement};
use crate::address::Address;
use crate::plan::links::{Home, Link, Member, duplicate_export};
use crate::plan::{Attributes, Known};
use crate::record::{Entries, Header, Use};
use crate::runtime::RunError;
use crate::spec::{Lookup, Offer, Offered, Problem, Stack};
use crate::state::State;
use crate::value::{Unknown, Value};

fn headers(stacks: &[(String, State)]) -> impl Iterator<Item = (&String, &Header)> {
    stacks.iter().filter_map(|(name, state)| Some((name, state.header.as_ref()?)))
}

impl Refresh<'_> {
    /// Until the account has been asked, the project file's word comes before state's.
    pub fn home(&self) -> Home {
        let (known, declared) = (Home::of(self.header.account.as_ref()), self.source.home());
        if self.connected { known.or(declared) } else { declared.or(known) }
    }

    pub(super) fn as_member(&self) -> Member<'_> {
        self.source.as_member(self.stack.as_ref(), self.home())
    }

    /// The links that its spec uses with these parameters.
    pub fn uses(&self, links: &BTreeMap<Lookup, Link>) -> Vec<Use> {
        let mut uses: Vec<_> =
            self.used_links.iter().filter_map(|lookup| links.get(lookup)).map(Link::as_use).collect();
        // What another stack gives in the clear may be a secret here.
        let is_secret = |leaf: &Value| leaf.text().is_some_and(|text| self.vault.mask(&text) != text);
        uses.iter_mut().for_each(|used| drop(used.value.take_if(|value| value.any(&is_secret))));
        uses
    }

    /// The offers that state keeps: the exports, and in a project the outputs too.
    pub fn kept_offers(&self) -> Vec<Offer> {
        let offers = self.stack.iter().flat_map(Stack::offers);
        offers.filter(|offer| self.header.access.is_some() || matches!(offer, Offer::Export(_))).collect()
    }

    /// After an adoption, notes the links that it used, and each offer that the header lacks and `entries` now give.
    pub fn note_sharing(&mut self, entries: &Entries) {
        self.header.note_uses(self.uses(&self.answers.links));
        let attributes = Attributes::all_remembered(entries, &self.context.registry);
        for offer in self.kept_offers() {
            if let (None, Ok(mut offered)) = (self.header.offered(&offer), self.offered(&offer, &attributes).0)
                && offered.value.unknown().is_none()
            {
                self.vault.stamp(&mut offered.value);
                self.header.offers.push(offered);
                self.header.known_as.insert(self.source.stack.clone());
            }
        }
    }

    /// Whether the bound spec may ask for `lookup`. `answers` also has the exports of the run that it does not import.
    pub fn may_use(&self, lookup: &Lookup) -> bool {
        self.stack.iter().flat_map(Stack::lookups).any(|asked| asked == lookup)
    }

    /// The links that the bound spec may depend on.
    pub(super) fn links_in_reach(&self) -> Vec<Link> {
        let lookups = self.stack.iter().flat_map(Stack::lookups);
        lookups.filter_map(|lookup| self.answers.links.get(lookup)).cloned().collect()
    }

    /// Binds the spec again if a link has changed since it was bound, and says whether so.
    pub(super) fn rebind_with_links(&mut self) -> Result<bool, RunError> {
        let links = self.links_in_reach();
        if links == self.bound_links {
            return Ok(false);
        }
        links.iter().for_each(|link| self.vault.learn(&link.offered.value));
        self.bind().map(|()| true)
    }

    /// The value of one of its offers, once `attributes` hold.
    pub(super) fn offered(
        &self,
        offer: &Offer,
        attributes: &HashMap<Address, Attributes>,
    ) -> (Result<Offered, Vec<Problem>>, Vec<Lookup>) {
        let Some(stack) = &self.stack else {
            let remembered = self.header.offered(offer).filter(|it| !it.value.is_sensitive());
            return (Ok(remembered.unwrap_or_else(|| Offered::unknown(offer.clone()))), Vec::new());
        };
        let known = Known::new(Some(stack), attributes, &self.answers);
        (stack.evaluate_offer(offer, &known), known.unanswered().into_iter().collect())
    }

    /// As `offered`, after the look-ups that it takes.
    pub(super) async fn fetch_offered(
        &mut self,
        offer: &Offer,
        attributes: &HashMap<Address, Attributes>,
    ) -> Result<Offered, RunError> {
        loop {
            let (offered, unanswered) = self.offered(offer, attributes);
            let failed = unanswered.iter().find_map(|lookup| self.answers.fetched.get(lookup)?.as_ref().err());
            if let Some((failure, stack)) = failed.zip(self.stack.as_ref()) {
                let mut problem = stack.offer_problem(offer, format!("{offer}: {}", failure.message));
                problem.help.clone_from(&failure.help);
                return Err(problem.into());
            }
            if unanswered.is_empty() {
                return Ok(offered?);
            }
            self.fetch(&unanswered).await?;
        }
    }

    /// Answers from state what the spec asks of the stacks outside the run.
    pub(super) async fn link_outside(&mut self) -> Result<(), RunError> {
        let is_in_run = |stack: &str| self.peers.is_in_run(stack);
        self.answers.links.retain(|_, link| self.peers.is_in_run(&link.stack));
        let asked = self.stack.iter().flat_map(Stack::lookups).filter(|lookup| match lookup {
            Lookup::Output { stack, .. } => !is_in_run(stack),
            Lookup::Export(name) => name != Lookup::ANY && !self.answers.links.contains_key(lookup),
            _ => false,
        });
        let (asked, mut problems): (Vec<_>, _) = (asked.cloned().collect(), Vec::new());
        if asked.is_empty() {
            return Ok(());
        }
        let peers = self.peers.clone();
        let outside = peers.outside(self.context).await?;
        for lookup in asked {
            match self.link_in(outside, &lookup) {
                Ok(link) => self.answers.links.extend(link.map(|link| (lookup, link))),
                Err(problem) if self.need == SpecRequirement::Spec => problems.push(problem),
                Err(_) => {}
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
    }

    /// `None` for an export that is left to CloudFormation.
    fn link_in(&self, outside: &[(String, State)], lookup: &Lookup) -> Result<Option<Link>, Problem> {
        let (Some(offer), home) = (lookup.offer(), self.home()) else { return Ok(None) };
        let may_give = |(name, header): &(&String, &Header)| match lookup {
            Lookup::Output { stack, .. } => stack == *name,
            _ => home.may_be(&Home::of(header.account.as_ref())),
        };
        let found =
            headers(outside).filter(may_give).filter_map(|(name, header)| Some((name, header.offered(&offer)?)));
        let (found, member): (Vec<_>, _) = (found.collect(), self.as_member());
        let refusal = |message, help: String| Err(member.asking(lookup, message).with_help(help));
        // A command that works on one stack by itself, as `adopt` does, can do without a value.
        let sends_nothing = self.peers.in_run.borrow().is_empty();
        let unknown = |stack: &String, unknown| {
            let offered = Offered { value: Value::Unknown(unknown), ..Offered::unknown(offer.clone()) };
            Ok(Some(Link { stack: stack.clone(), offered }))
        };
        match (&found[..], lookup) {
            ([(stack, offered)], _) if offered.value.is_sensitive() && sends_nothing => {
                unknown(stack, Unknown { sensitive: true, ..Unknown::UNFETCHED })
            }
            ([], Lookup::Output { stack, .. }) if sends_nothing => unknown(stack, Unknown::AFTER_APPLY),
            ([(stack, offered)], _) if offered.value.is_sensitive() => refusal(
                format!("the {offer} of the stack {stack} is a secret, and state does not hold it"),
                format!("run {stack} and {} together, as stacks of one project", member.name),
            ),
            ([(stack, offered)], _) => {
                let sources = offered.sources.iter().map(|source| source.qualified(stack)).collect();
                Ok(Some(Link { stack: (*stack).clone(), offered: Offered { sources, ..offered.clone() } }))
            }
            ([], Lookup::Output { stack, .. }) => refusal(
                format!(
                    "{} needs the {offer} of the stack {stack}, which is not in this run and has none in state",
                    member.name
                ),
                format!("apply {stack} first, or bring it into the run: --stack {stack},{}", member.name),
            ),
            ([(one, _), (other, _), ..], _) if self.connected => refusal(
                format!("{} imports the {offer}, which the stacks {one} and {other} both have", member.name),
                "give each export a name of its own".to_owned(),
            ),
            ([_, _, ..], _) => Ok(Some(Link { stack: String::new(), offered: Offered::unknown(offer.clone()) })),
            _ => Ok(None),
        }
    }

    /// Within a project, an export must not repeat one of a stack outside the run.
    pub(super) fn exports_taken(&self, outside: &[(String, State)]) -> Vec<Problem> {
        let (Some(stack), home) = (&self.stack, self.home()) else { return Vec::new() };
        let taken = |name: &str| {
            let has_it = |header: &Header| header.offered(&Offer::Export(name.to_owned())).is_some();
            let (theirs, _) = headers(outside).find(|(_, it)| Home::of(it.account.as_ref()) == home && has_it(it))?;
            Some(duplicate_export(stack, name, &self.source.stack, theirs))
        };
        stack.exports().filter_map(taken).collect()
    }
}
