//! The planner cannot fetch, so it is run again and again here, each time with more of what it lacked.

use std::collections::HashMap;
use std::sync::Arc;

use futures::{StreamExt, TryStreamExt, stream};

use super::{QUEUED, Refresh};
use crate::address::Address;
use crate::path::Path;
use crate::plan::parameters::{Origin, Parameter};
use crate::plan::{self, Action, Draft, ExistenceCheck, Findings, Known, Options, Plan, Probe, Purpose, Step};
use crate::provider::{ErrorKind, Located, ProviderError};
use crate::record::Entries;
use crate::runtime::{RunError, in_full, live};
use crate::schema::Schema;
use crate::schema::custom::is_custom;
use crate::spec::Problem;
use crate::value::{Identifier, Value};

/// Each round settles the conditions of at least one nested stack. One that is still wrong after these is an error.
const MAX_REBINDINGS: usize = 100;

/// How much a plan finds out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The spec against state.
    Offline,
    /// Against fresh reads, for a command that sends no create.
    Online,
    /// The provider checks each create too.
    ToApply,
}

impl Refresh<'_> {
    /// Plans this stack alone from what is at hand: offline until `connect` has run.
    pub fn plan(&mut self, entries: &Entries, options: &Options) -> Result<Plan, RunError> {
        let draft = self.draft_at_hand(entries, options)?;
        Ok(self.finish(draft, Findings::default(), entries, options))
    }

    fn draft_at_hand(&mut self, entries: &Entries, options: &Options) -> Result<Draft, RunError> {
        let mut draft = self.draft(entries, options);
        let mut rounds = 0;
        while self.rebind_with_conditions(&draft, &mut rounds)? {
            draft = self.draft(entries, options);
        }
        Ok(draft)
    }

    /// Binds the spec again if the draft decides a late condition in another way than it was bound, and says whether so.
    fn rebind_with_conditions(&mut self, draft: &Draft, rounds: &mut usize) -> Result<bool, RunError> {
        let Some(stack) = self.stack.as_ref().filter(|stack| stack.has_late_conditions()) else { return Ok(false) };
        let (truths, differs) =
            stack.decide_late_conditions(&Known::new(Some(stack), &draft.attributes, &self.answers));
        *rounds += usize::from(differs);
        if !differs || *rounds > MAX_REBINDINGS {
            return Ok(false);
        }
        self.header.conditions.extend(truths);
        self.bind().map(|()| true)
    }

    fn finish(&self, mut draft: Draft, findings: Findings, entries: &Entries, options: &Options) -> Plan {
        plan::review(&mut draft, &[self.inputs(entries, options)]);
        let findings = Findings { parameters: self.shown_parameters(options), ..findings };
        draft.finish(findings, &|_, text| self.vault.mask(text))
    }

    pub(super) fn shown_parameters(&self, options: &Options) -> Vec<Parameter> {
        let Some(stack) = &self.stack else { return Vec::new() };
        let mut shown = self.parameters.shown(stack, &self.vault, options.purpose == Purpose::Converge);
        for parameter in &mut shown {
            if let Some((link, _)) = self.source.project.as_ref().and_then(|it| it.links.get(&parameter.name)) {
                (parameter.value, parameter.sensitive) = (Some(link.to_string()), false);
                parameter.origin = Some(Origin::File);
            }
            parameter.name = Address::from(&*parameter.name).qualified(self.context.prefix()).to_string();
        }
        shown
    }

    pub(super) fn inputs<'s>(&'s self, entries: &'s Entries, options: &'s Options) -> plan::Inputs<'s> {
        plan::Inputs {
            prefix: self.context.prefix(),
            joint: &self.joint,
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
        }
    }

    fn draft(&self, entries: &Entries, options: &Options) -> Draft {
        let mut plan = plan::draft(self.inputs(entries, options));
        self.expect_place_for_answers(&mut plan);
        self.expect_code(&mut plan);
        if !self.connected {
            plan.wants.lookups.extend(self.asked.iter().cloned());
        }
        plan
    }

    /// A custom resource that exists has its place in state.
    fn expect_place_for_answers(&self, draft: &mut Draft) {
        let (Some(stack), None) = (&self.stack, self.context.assets.location()) else { return };
        for step in draft.steps.iter_mut().filter(|step| step.create().is_some() && is_custom(&step.type_name)) {
            let message = format!("{}: a custom resource needs a place in S3 for its provider's answers", step.name);
            let help = "pass --assets s3://BUCKET/PREFIX, or set Assets in the spec's Metadata.cloudrec";
            draft.problems.push(stack.problem(&step.name, &Path::root(), message).with_help(help));
            step.has_problem = true;
        }
    }

    pub async fn check_existence(
        &self,
        schema: &Schema,
        desired: &Value,
        predicted: Option<&Identifier>,
    ) -> Result<ExistenceCheck, ProviderError> {
        match self.context.provider.locate(schema, &Probe::model(desired), predicted).await {
            Ok(Located::Unnamed) => Ok(ExistenceCheck::Unnamed),
            Ok(Located::Absent) => Ok(ExistenceCheck::Absent),
            Ok(Located::Present(identifier, reading)) => Ok(ExistenceCheck::Present(identifier, live(reading))),
            Err(fault) if fault.kind == ErrorKind::Setup => Err(fault),
            Err(fault) => Ok(ExistenceCheck::Failed(in_full(&fault))),
        }
    }

    /// Plans this stack alone against fresh reads, for a command that sends no create.
    pub async fn plan_online(&mut self, entries: &Entries, options: &Options) -> Result<Plan, RunError> {
        let (draft, findings) = self.draft_online(entries, options).await?;
        Ok(self.finish(draft, findings, entries, options))
    }

    pub(super) async fn draft_to(
        &mut self,
        entries: &Entries,
        options: &Options,
        depth: Depth,
    ) -> Result<(Draft, Findings), RunError> {
        if depth == Depth::Offline {
            return Ok((self.draft_at_hand(entries, options)?, Findings::default()));
        }
        let (draft, mut findings) = self.draft_online(entries, options).await?;
        if depth == Depth::ToApply {
            findings.prechecks = self.precheck(&draft).await?;
        }
        Ok((draft, findings))
    }

    /// Drafts, fetches what the planner lacked, and drafts again until it lacks nothing.
    async fn draft_online(&mut self, entries: &Entries, options: &Options) -> Result<(Draft, Findings), RunError> {
        self.connect(entries, options.reads_everything()).await?;
        let mut draft = self.draft(entries, options);
        let mut rounds = 0;
        loop {
            if self.rebind_with_conditions(&draft, &mut rounds)? {
                self.fetch_for_binding().await?;
            } else if draft.wants.is_empty() {
                break;
            } else {
                self.satisfy(draft).await?;
            }
            draft = self.draft(entries, options);
        }
        let notices = self.recheck_presumed_gone(entries).await?;
        // A deleted or unreadable resource was not evaluated, so the vault has yet to learn the secrets that it must mask.
        if draft.steps.iter().any(|step| matches!(step.action(), Action::Delete | Action::Replace | Action::Unreadable))
        {
            self.learn_secrets(&draft.entries).await?;
        }
        Ok((draft, Findings { notices, ..Findings::default() }))
    }

    /// Reads come first and look-ups next, since either may change what else is wanted.
    async fn satisfy(&mut self, plan: Draft) -> Result<(), RunError> {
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
        let check = async |probe: &Probe| {
            let desired = desired.get(&probe.name).copied().unwrap_or(&Value::Null);
            Ok((probe.name.clone(), self.check_existence(&probe.schema, desired, probe.predicted.as_ref()).await?))
        };
        let existence_checks = self.gather(wants.existence_checks.iter().map(check)).await?;
        self.observed.existence_checks.extend(existence_checks);
        for type_name in &wants.schemas {
            let text = self.context.provider.describe(type_name).await.ok().flatten();
            self.observed
                .schemas
                .insert(type_name.clone(), text.and_then(|text| Schema::parse(type_name, &text)).map(Arc::new));
        }
        Ok(())
    }

    /// Has the provider check each create whose values are all known.
    async fn precheck(&self, draft: &Draft) -> Result<HashMap<Address, Result<Vec<String>, Problem>>, RunError> {
        let Some(stack) = &self.stack else { return Ok(HashMap::new()) };
        let is_settled = |step: &&Step| draft.entries.get(&step.name).is_none_or(|entry| entry.operation.is_none());
        let creates = draft.steps.iter().filter(is_settled).filter_map(|step| {
            Some((&step.name, stack.resources.get(&step.name)?, step.create()?.desired.expose().ok()?))
        });
        let checks = creates.map(async |(name, resource, body)| {
            let outcome = match self.context.provider.preflight(&resource.schema, &body).await {
                Ok(warnings) => Ok(warnings),
                Err(fault) if fault.kind == ErrorKind::Refused => {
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
