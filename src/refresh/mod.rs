//! Gathering what the planner asks for: the account, look-ups, reads, and the look before each create.

mod binding;
pub mod candidates;
mod drift;
mod lookups;
mod neighbours;
mod provenance;
mod reads;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use futures::{StreamExt, TryStreamExt, stream};

pub use self::neighbours::load_neighbours;
pub use self::reads::{AFTER_CREATE, BEFORE_GONE, is_new, pauses_before_gone};
use crate::path::Path;
use crate::plan::parameters::Parameters;
use crate::plan::{
    self, Action, Answers, Assessor, Contributions, Draft, Findings, Look, Neighbours, Observed, Options, Plan, Probe,
    Purpose, Step,
};
use crate::provider::{Fault, FaultKind, Located};
use crate::record::{Entries, Header};
use crate::runtime::{Context, Event, Failure, Source, in_full, live};
use crate::schema::Schema;
use crate::spec::{Lookup, Problem, Stack};
use crate::value::{Account, Identifier, Value, Vault};

/// How many requests are handed to the provider at a time. It paces them; this only bounds memory.
pub const QUEUED: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The spec must be whole, with a value for every parameter.
    Spec,
    /// State is enough. The spec adds what it can.
    State,
}

/// One run's view of the world.
pub struct Survey<'a> {
    pub context: &'a Context,
    pub source: &'a Source,
    /// As this run would store it, but with the parameters that state remembers until the run is confirmed.
    pub header: Header,
    pub vault: Vault,
    pub stack: Option<Stack>,
    pub answers: Answers,
    pub observed: Observed,
    pub parameters: Parameters,
    need: Need,
    /// The remembered parameters that no longer fit the spec, and are ignored.
    misfits: BTreeSet<String>,
    /// The look-ups that binding the spec asked for.
    asked: BTreeSet<Lookup>,
    connected: bool,
    /// The command whose check of the spec file has to wait for the look-ups that its loops need.
    unchecked_command: Option<String>,
    contributors: Neighbours,
    all_neighbours: tokio::sync::OnceCell<Neighbours>,
}

impl<'a> Survey<'a> {
    /// Binds the spec with what state remembers. It makes no request.
    pub fn open(
        context: &'a Context,
        source: &'a Source,
        header: Option<&Header>,
        need: Need,
    ) -> Result<Self, Failure> {
        let mut header = header.cloned().unwrap_or_else(Header::fresh);
        let parameters = Parameters::resolve(source.spec.as_deref(), &context.registry, &source.parameters, &header)?;
        if let (Some(spec), Need::Spec) = (&source.spec, need) {
            source.parameters.expect_no_echo(spec, &header)?;
        }
        parameters.drop_no_echo_values(&mut header);
        let answers = Answers { remembered: header.settled_lookups(), ..Answers::default() };
        let vault = Vault::new(header.salt.clone());
        let (observed, asked, misfits) = Default::default();
        let mut survey = Self {
            context,
            source,
            header,
            vault,
            stack: None,
            answers,
            observed,
            parameters,
            need,
            misfits,
            asked,
            connected: false,
            unchecked_command: None,
            contributors: Neighbours::default(),
            all_neighbours: Default::default(),
        };
        survey.bind()?;
        if let (Some(stack), Need::Spec) = (&survey.stack, need) {
            context.console.event(Event::Warnings(&stack.warnings));
        }
        Ok(survey)
    }

    fn bind(&mut self) -> Result<(), Failure> {
        let Some(spec) = &self.source.spec else { return Ok(()) };
        self.stack = None;
        // Even where state is enough, a spec that does not bind may hold a Protect or a Retain that is not recorded yet.
        let stack = self.bind_remembered(spec)?;
        if stack.resources.is_empty() && self.need == Need::Spec {
            let help = "An empty spec is more likely an accident than a wish. `cloudrec destroy` deletes everything.";
            return Err(Failure::new(format!("{} declares no resources", spec.file()), help));
        }
        stack.secrets().iter().for_each(|secret| self.vault.learn(secret));
        self.stack = Some(stack);
        Ok(())
    }

    fn ignore_tags(&self) -> &'a [String] {
        self.source.spec.as_ref().map_or(&[], |spec| &spec.settings().ignore_tags)
    }

    pub fn assessor<'s>(&'s self, contributions: &'s Contributions) -> Assessor<'s> {
        Assessor {
            vault: &self.vault,
            ignore_tags: self.ignore_tags(),
            account: self.header.account.as_ref(),
            contributions,
            neighbours: self.neighbours_at_hand(),
        }
    }

    pub fn view<'s>(&'s self, plan: &'s Plan) -> View<'s> {
        View { plan, stack: self.stack.as_ref(), account: self.header.account.as_ref(), offline: !self.connected }
    }

    /// Plans from what is at hand: offline until `connect` has run.
    pub fn plan(&self, entries: &Entries, options: &Options) -> Plan {
        self.finish(self.draft(entries, options), Findings::default(), options)
    }

    fn finish(&self, draft: Draft, mut findings: Findings, options: &Options) -> Plan {
        if let Some(stack) = &self.stack {
            findings.parameters = self.parameters.shown(stack, &self.vault, options.purpose == Purpose::Converge);
        }
        draft.finish(findings, &self.vault)
    }

    fn draft(&self, entries: &Entries, options: &Options) -> Draft {
        let mut plan = plan::draft(plan::Inputs {
            stack: self.stack.as_ref(),
            entries,
            observed: self.connected.then_some(&self.observed),
            answers: &self.answers,
            registry: &self.context.registry,
            vault: &self.vault,
            account: self.header.account.as_ref(),
            ignore_tags: self.ignore_tags(),
            neighbours: self.neighbours_at_hand(),
            replacing: &self.header.replacing,
            options,
        });
        if !self.connected {
            plan.wants.lookups.extend(self.asked.iter().cloned());
        }
        plan
    }

    /// The account that the credentials are for, which must be the one that state and the spec expect.
    async fn account(&self, entries: &Entries) -> Result<Option<Account>, Failure> {
        let spec = self.source.spec.as_deref();
        let mut account = None;
        if spec.is_some_and(|spec| spec.uses_aws()) {
            account = Some(self.context.session.account().await?);
        }
        for type_name in entries.values().map(|entry| entry.type_name()).collect::<BTreeSet<_>>() {
            account = self.context.provider.account(type_name).await?.or(account);
        }
        let Some(account) = account else { return Ok(None) };
        if let Some(bound) = self.header.account.as_ref().filter(|bound| **bound != account && !entries.is_empty()) {
            let message = format!(
                "the state in {} belongs to account {} in {}, but this run is for account {} in {}",
                self.context.store.describe(),
                bound.id,
                bound.region,
                account.id,
                account.region
            );
            return Err(Failure::new(
                message,
                "Check --profile and --region. For a second copy of the stack, use another --stack.",
            ));
        }
        let allowed = spec.map(|spec| &spec.settings().allowed_accounts).filter(|_| !self.context.session.is_sandbox());
        if let Some(allowed) = allowed.filter(|allowed| !allowed.is_empty() && !allowed.contains(&account.id)) {
            let message =
                format!("account {} is not among the spec's AllowedAccounts ({})", account.id, allowed.join(", "));
            return Err(Failure::new(message, "Check --profile and the AWS_* variables."));
        }
        Ok(Some(account))
    }

    /// Checks the account, and binds the spec anew with fresh look-ups. `read_ahead` reads every resource meanwhile.
    pub async fn connect(&mut self, entries: &Entries, read_ahead: bool) -> Result<(), Failure> {
        if self.connected {
            return Ok(());
        }
        let records: Vec<_> = entries.values().filter(|_| read_ahead).flat_map(|entry| entry.records()).collect();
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
        if outdated {
            self.bind()?;
        }
        self.fetch_for_binding().await?;
        match self.unchecked_command.take() {
            Some(command) => self.expect_own_spec(entries, &command).await,
            None => Ok(()),
        }
    }

    /// Runs requests side by side, and reports how far they are.
    async fn gather<T>(
        &self,
        requests: impl ExactSizeIterator<Item = impl Future<Output = Result<T, Fault>>>,
    ) -> Result<Vec<T>, Failure> {
        let (total, mut done) = (requests.len(), 0);
        let results = stream::iter(requests).buffer_unordered(QUEUED).inspect(|_| {
            done += 1;
            self.context.console.event(Event::Reading { done, total });
        });
        self.context.unless_stopped(async { Ok(results.try_collect().await?) }).await
    }

    pub async fn look(&self, schema: &Schema, desired: &Value, predicted: Option<&Identifier>) -> Result<Look, Fault> {
        match self.context.provider.locate(schema, &Probe::model(desired), predicted).await {
            Ok(Located::Unnamed) => Ok(Look::Unnamed),
            Ok(Located::Absent) => Ok(Look::Absent),
            Ok(Located::Present(identifier, reading)) => Ok(Look::Present(identifier, live(reading))),
            Err(fault) if fault.kind == FaultKind::Setup => Err(fault),
            Err(fault) => Ok(Look::Failed(in_full(&fault))),
        }
    }

    /// Plans against fresh reads, for a command that sends no create.
    pub async fn plan_online(&mut self, entries: &Entries, options: &Options) -> Result<Plan, Failure> {
        let (draft, findings) = self.draft_online(entries, options).await?;
        Ok(self.finish(draft, findings, options))
    }

    /// The same, with each create checked by its provider. `unfinished` is as in `Findings`.
    pub async fn plan_to_apply(
        &mut self,
        entries: &Entries,
        options: &Options,
        unfinished: BTreeSet<String>,
    ) -> Result<Plan, Failure> {
        let (draft, findings) = self.draft_online(entries, options).await?;
        let prechecks = self.precheck(&draft).await?;
        Ok(self.finish(draft, Findings { prechecks, unfinished, ..findings }, options))
    }

    /// Drafts, fetches what the planner lacked, and drafts again until it lacks nothing.
    async fn draft_online(&mut self, entries: &Entries, options: &Options) -> Result<(Draft, Findings), Failure> {
        self.connect(entries, options.targets.is_empty() && options.excludes.is_empty()).await?;
        let mut draft = self.draft(entries, options);
        while !draft.wants.is_empty() {
            self.satisfy(draft).await?;
            draft = self.draft(entries, options);
        }
        let notices = self.look_for_the_presumed_gone(entries).await?;
        // What is deleted or cannot be read was not evaluated, and a message about it may echo its secrets.
        if draft.steps.iter().any(|step| matches!(step.action(), Action::Delete | Action::Replace | Action::Unreadable))
        {
            self.learn_secrets(&draft.entries).await?;
        }
        Ok((draft, Findings { notices, ..Findings::default() }))
    }

    /// Reads come first and look-ups next, since either may change what else is wanted.
    async fn satisfy(&mut self, plan: Draft) -> Result<(), Failure> {
        let wants = &plan.wants;
        if !wants.reads.is_empty() {
            let records =
                wants.reads.iter().filter_map(|name| plan.entries.get(name)).flat_map(|entry| entry.records());
            let reads = self.read(records.collect()).await?;
            self.observed.reads.extend(reads);
            return Ok(());
        }
        if !wants.lookups.is_empty() {
            return self.fetch(&wants.lookups.iter().cloned().collect::<Vec<_>>()).await;
        }
        if wants.neighbours {
            return self.neighbours().await.map(drop);
        }
        let desired: HashMap<_, _> = plan.steps.iter().filter_map(|step| Some((&step.name, step.desired()?))).collect();
        let look = async |probe: &Probe| {
            let desired = desired.get(&probe.name).copied().unwrap_or(&Value::Null);
            Ok((probe.name.clone(), self.look(&probe.schema, desired, probe.predicted.as_ref()).await?))
        };
        let looks = self.gather(wants.looks.iter().map(look)).await?;
        self.observed.looks.extend(looks);
        for type_name in &wants.schemas {
            let text = self.context.provider.describe(type_name).await.ok().flatten();
            self.observed
                .schemas
                .insert(type_name.clone(), text.and_then(|text| Schema::parse(type_name, &text)).map(Arc::new));
        }
        Ok(())
    }

    /// Has the provider check each create whose values are all known.
    async fn precheck(&self, draft: &Draft) -> Result<HashMap<String, Result<Vec<String>, Problem>>, Failure> {
        let Some(stack) = &self.stack else { return Ok(HashMap::new()) };
        let is_settled = |step: &&Step| draft.entries.get(&step.name).is_none_or(|entry| entry.operation.is_none());
        let creates = draft.steps.iter().filter(is_settled).filter_map(|step| {
            Some((&step.name, stack.resources.get(&step.name)?, step.create()?.desired.expose().ok()?))
        });
        let checks = creates.map(async |(name, resource, body)| {
            let outcome = match self.context.provider.preflight(&resource.schema, &body).await {
                Ok(warnings) => Ok(warnings),
                Err(fault) if fault.kind == FaultKind::Refused => {
                    let message = self.vault.mask(&format!("{name} would be refused: {}", in_full(&fault)));
                    Err(stack.problem(name, &Path::root(), message))
                }
                Err(fault) => Ok(vec![format!("could not be checked beforehand: {}", fault.message)]),
            };
            Ok((name.clone(), outcome))
        });
        self.context.unless_stopped(stream::iter(checks).buffer_unordered(QUEUED).try_collect()).await
    }
}
