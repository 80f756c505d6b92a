//! Gathering what the planner asks for: the account, look-ups, reads, and the look before each create.

mod binding;
pub mod candidates;
mod drift;
mod group;
mod links;
mod local_code;
mod lookups;
mod neighbours;
mod peers;
mod planning;
mod provenance;
mod reads;
mod templates;

use std::collections::{BTreeSet, HashSet};

use futures::{StreamExt, TryStreamExt, stream};

pub use self::group::Group;
use self::local_code::Packages;
pub use self::local_code::check_local_code;
use self::peers::Peers;
pub use self::peers::load_neighbours;
pub use self::planning::Depth;
pub use self::reads::{AFTER_CREATE, BEFORE_GONE, Reads, is_new, pauses_before_gone};
use crate::plan::links::{Joint, Link};
use crate::plan::parameters::Parameters;
use crate::plan::{Answers, Contributions, Differ, Neighbours, Observed};
use crate::provider::ProviderError;
use crate::record::{Entries, Header};
use crate::runtime::{Context, Event, RunError, Source};
use crate::spec::{Lookup, Problem, Stack};
use crate::value::{Account, Vault};

/// How many requests are handed to the provider at a time. It paces them; this only bounds memory.
pub const QUEUED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecRequirement {
    /// The spec must be whole, with a value for every parameter.
    Spec,
    /// As `Spec`, but local code may be missing unless a resource is to be made from it.
    SpecWithoutCode,
    /// State is enough. The spec adds what it can.
    State,
}

/// One stack's spec, bound to its state, and all that this run has read of its cloud.
pub struct Refresh<'a> {
    pub context: &'a Context,
    pub source: &'a Source,
    /// The header as this run would store it. It keeps the remembered parameters until the run is confirmed.
    pub header: Header,
    pub vault: Vault,
    pub stack: Option<Stack>,
    pub answers: Answers,
    pub observed: Observed,
    pub parameters: Parameters,
    /// Seconds since 1970. Every read is later.
    pub opened: u64,
    need: SpecRequirement,
    /// The remembered parameters that no longer fit the spec, and are ignored.
    misfits: BTreeSet<String>,
    /// The look-ups that binding the spec asked for.
    asked: BTreeSet<Lookup>,
    packages: Packages,
    peers: Peers,
    joint: Joint,
    /// The look-ups that other stacks answered when the spec was bound, and all that they might have.
    used_links: BTreeSet<Lookup>,
    bound_links: Vec<Link>,
    /// The account has been checked.
    connected: bool,
    /// The look-ups that binding needs have been made too.
    is_settled: bool,
    /// The command whose check of the spec file has to wait for the look-ups that its loops need.
    unchecked_command: Option<String>,
    contributors: Neighbours,
    all_neighbours: tokio::sync::OnceCell<Neighbours>,
}

impl<'a> Refresh<'a> {
    /// Binds the spec with what state remembers. It makes no request.
    pub fn open(
        context: &'a Context,
        source: &'a Source,
        header: Option<&Header>,
        need: SpecRequirement,
    ) -> Result<Self, RunError> {
        let packages = Packages::new(need == SpecRequirement::SpecWithoutCode);
        let need = if need == SpecRequirement::SpecWithoutCode { SpecRequirement::Spec } else { need };
        let mut header = header.cloned().unwrap_or_else(Header::fresh);
        if let Some(project) = &source.project {
            if need == SpecRequirement::Spec {
                context.console.event(Event::Warnings(&binding::no_longer_remembered(source, &header)));
            }
            (header.parameters, header.no_echo) = Default::default();
            header.access = Some(project.access.clone());
        }
        let mut parameters =
            Parameters::resolve(source.spec.as_deref(), &context.registry, &source.parameters, &header)?;
        if source.project.is_some() {
            parameters.remember_nothing();
        }
        if let (Some(spec), SpecRequirement::Spec) = (&source.spec, need) {
            source.parameters.expect_no_echo(spec, &header)?;
        }
        parameters.drop_no_echo_values(&mut header);
        let answers = Answers { remembered: header.settled_lookups(), ..Answers::default() };
        let witness = context.session.settings().trace.as_ref().map(|trace| trace.witness.clone());
        let vault = Vault::new(header.salt.clone()).witnessed_by(witness);
        let (observed, asked, misfits) = Default::default();
        let mut refresh = Self {
            context,
            source,
            header,
            vault,
            stack: None,
            answers,
            observed,
            parameters,
            opened: crate::runtime::now(),
            need,
            misfits,
            asked,
            packages,
            peers: Peers::default(),
            joint: Joint::default(),
            used_links: BTreeSet::new(),
            bound_links: Vec::new(),
            connected: false,
            is_settled: false,
            unchecked_command: None,
            contributors: Neighbours::default(),
            all_neighbours: Default::default(),
        };
        if let Err(failure) = refresh.bind() {
            // The spec may have been edited to fit a newer template than the one that state remembers.
            let remembered = &mut refresh.answers.remembered;
            if remembered.extract_if(.., |lookup, _| lookup.starts_with(Lookup::TEMPLATE_PREFIX)).count() == 0 {
                return Err(failure);
            }
            refresh.bind()?;
        }
        if let (Some(stack), SpecRequirement::Spec) = (&refresh.stack, need) {
            context.console.event(Event::Warnings(&stack.warnings));
        }
        if let Some(assembly) = source.assembly() {
            refresh.header.termination_protection = assembly.has_termination_protection;
        }
        for missing in refresh.stack.iter().flat_map(Stack::missing_files) {
            context.console.event(Event::Warnings(&[missing.warning()]));
        }
        Ok(refresh)
    }

    fn bind(&mut self) -> Result<(), RunError> {
        let Some(spec) = &self.source.spec else { return Ok(()) };
        self.stack = None;
        // Even where state is enough, a spec that does not bind may hold a Protect or a Retain that is not recorded yet.
        let stack = self.bind_remembered(spec)?;
        if stack.declares_nothing() && self.need == SpecRequirement::Spec {
            let help = "An empty spec is more likely an accident than a wish. `cloudrec destroy` deletes everything.";
            return Err(RunError::new(format!("{} declares no resources", spec.file()), help));
        }
        self.parameters.conceal_nested(&stack, &self.header);
        self.parameters.drop_no_echo_values(&mut self.header);
        stack.secrets().iter().for_each(|secret| self.vault.learn(secret));
        self.stack = Some(stack);
        self.bound_links = self.links_in_reach();
        self.resolve_local_code()
    }

    /// Takes over the secrets and the neighbours that were met before the stack had its spec.
    pub fn inherit(&mut self, earlier: Refresh<'_>) {
        (self.vault, self.all_neighbours) = (earlier.vault, earlier.all_neighbours);
        self.stack.iter().flat_map(Stack::secrets).for_each(|secret| self.vault.learn(&secret));
    }

    fn warnings(&self) -> &[Problem] {
        self.stack.as_ref().map_or(&[], |stack| &stack.warnings)
    }

    fn ignore_tags(&self) -> &'a [String] {
        self.source.spec.as_ref().map_or(&[], |spec| &spec.settings().ignore_tags)
    }

    pub fn differ<'s>(&'s self, contributions: &'s Contributions) -> Differ<'s> {
        Differ {
            vault: &self.vault,
            ignore_tags: self.ignore_tags(),
            account: self.header.account.as_ref(),
            contributions,
            neighbours: self.neighbours_at_hand(),
        }
    }

    /// The account that the credentials are for, which must be the one that state and the spec expect.
    pub async fn account(&self, entries: &Entries) -> Result<Option<Account>, RunError> {
        let spec = self.source.spec.as_deref();
        let mut account = None;
        if self.stack.as_ref().is_some_and(Stack::uses_aws) {
            account = Some(self.context.session.account().await?);
        }
        for type_name in entries.values().map(|entry| entry.type_name()).collect::<BTreeSet<_>>() {
            account = self.context.provider.account(type_name).await?.or(account);
        }
        let Some(account) = account else { return Ok(None) };
        if let Some(declared) = self.source.home().account.filter(|declared| *declared != account.id) {
            let message = format!(
                "the stack {} belongs in account {declared}, but this run is for account {}",
                self.source.stack, account.id
            );
            return Err(RunError::new(message, "Check its Account, Profile and AssumeRole, and the AWS_* variables."));
        }
        if let Some(bound) = self.header.account.as_ref().filter(|bound| **bound != account && !entries.is_empty()) {
            let message = format!(
                "the state in {} belongs to account {} in {}, but this run is for account {} in {}",
                self.context.store.describe(),
                bound.id,
                bound.region,
                account.id,
                account.region
            );
            return Err(RunError::new(
                message,
                "Check --profile and --region. For a second copy of the stack, use another --stack.",
            ));
        }
        let allowed = spec.map_or(&[][..], |spec| &spec.settings().allowed_accounts);
        if !self.context.session.is_sandbox() && !allowed.is_empty() && !allowed.contains(&account.id) {
            let message =
                format!("account {} is not among the spec's AllowedAccounts ({})", account.id, allowed.join(", "));
            return Err(RunError::new(message, "Check --profile and the AWS_* variables."));
        }
        if let (Some(assembly), false) = (self.source.assembly(), self.context.session.is_sandbox()) {
            assembly.expect_environment(&account)?;
        }
        Ok(Some(account))
    }

    /// Checks the account, and binds the spec anew with fresh look-ups. `read_ahead` reads every resource meanwhile.
    pub async fn connect(&mut self, entries: &Entries, read_ahead: bool) -> Result<(), RunError> {
        if self.is_settled {
            return Ok(());
        }
        self.identify(entries, read_ahead).await?;
        self.is_settled = true;
        let warned = self.warned();
        self.fetch_for_binding().await?;
        self.warn_of_templates(&warned);
        match self.unchecked_command.take() {
            Some(command) => self.expect_own_spec(entries, &command).await,
            None => Ok(()),
        }
    }

    fn warned(&self) -> HashSet<String> {
        self.warnings().iter().map(|warning| warning.message.clone()).collect()
    }

    /// Gives the warnings that fetched templates have added.
    fn warn_of_templates(&self, warned: &HashSet<String>) {
        if self.need == SpecRequirement::Spec && self.answers.fetched.keys().any(Lookup::is_template) {
            let new: Vec<_> = self.warnings().iter().filter(|it| !warned.contains(&it.message)).cloned().collect();
            self.context.console.event(Event::Warnings(&new));
        }
    }

    /// The first half of `connect`, which needs nothing of another stack and makes the stack's exports known.
    async fn identify(&mut self, entries: &Entries, read_ahead: bool) -> Result<(), RunError> {
        if self.connected {
            return Ok(());
        }
        let records: Vec<_> =
            if read_ahead { entries.values().flat_map(|entry| entry.records()).collect() } else { Vec::new() };
        let both = async { futures::try_join!(self.account(entries), self.read(records)) };
        let (account, reads) = self.context.unless_stopped(both).await?;
        self.observed.reads.extend(reads);
        let outdated = !self.asked.is_empty() || (account.is_some() && account != self.header.account);
        self.header.account = account.or(self.header.account.take());
        self.answers.remembered.clear();
        if entries.is_empty() {
            self.header.forget_zones();
        }
        self.connected = true;
        self.read_contributors().await?;
        let warned = self.warned();
        if outdated {
            self.bind()?;
        }
        while self.fetch_templates().await? {
            self.bind()?;
        }
        self.warn_of_templates(&warned);
        Ok(())
    }

    /// Runs requests side by side, and reports how far they are.
    async fn gather<T>(
        &self,
        requests: impl ExactSizeIterator<Item = impl Future<Output = Result<T, ProviderError>>>,
    ) -> Result<Vec<T>, RunError> {
        let progress = &self.peers.progress;
        progress
            .update(|(done, total)| if done == total { (0, requests.len()) } else { (done, total + requests.len()) });
        let results = stream::iter(requests).buffer_unordered(QUEUED).inspect(|_| {
            progress.update(|(done, total)| (done + 1, total));
            let (done, total) = progress.get();
            self.context.console.event(Event::Reading { done, total });
        });
        self.context.unless_stopped(async { Ok(results.try_collect().await?) }).await
    }
}
