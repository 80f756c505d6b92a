//! One stack in one account, and the runs of cloudrec on it. Every run is checked as soon as it ends.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::checks::{self, Verdict};
use super::design::{Design, JOB_SECRET, Kind, Node, key_in};
use super::policy;
use super::stored::Stored;
use super::tap::{Log, Mishap, Tap, summary};
use crate::apply::{self, Member, Outcome, Request, Summary};
use crate::assets::Assets;
use crate::plan::parameters::{Origin, Supplied};
use crate::plan::{Consent, Options, Purpose};
use crate::provider::{self, Provider};
use crate::record::{self, Entries, Entry, Record};
use crate::runtime::{Context, RunError, Source};
use crate::sandbox::{self, Sandbox};
use crate::schema::Registry;
use crate::session::Session;
use crate::state::{self, Edit, State, Store};
use crate::value::Json;

/// What is too slow to set up for every case.
pub struct Rig {
    sandbox: Arc<Sandbox>,
    session: Arc<Session>,
    assets: Arc<Assets>,
    registry: Arc<Registry>,
    provider: Arc<dyn Provider>,
}

impl Rig {
    pub fn new() -> Self {
        let sandbox = Arc::new(Sandbox::start(sandbox::Options::default()).unwrap());
        let (session, registry) = (Session::at(sandbox.url()), Arc::new(Registry::bundled()));
        let assets = Assets::new(Arc::clone(&session), "s3://assets/simulated".parse().ok());
        let provider = provider::connect(Arc::clone(&session), Arc::clone(&registry), &assets);
        Self { provider, sandbox, session, assets, registry }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub destroy: bool,
    /// The names given to `--replace`.
    pub replace: Vec<String>,
    /// Each with the number of requests and journal writes that come before it.
    pub mishaps: Vec<(usize, Mishap)>,
    /// The sandbox's `fault` commands.
    pub faults: Vec<Json>,
    /// A sandbox command that comes between the plan and its first write.
    pub meanwhile: Option<Json>,
}

impl Run {
    pub fn with(turn: usize, mishap: Mishap) -> Self {
        Self { mishaps: vec![(turn, mishap)], ..Self::default() }
    }
}

pub struct Report {
    /// `None` unless the run got as far as carrying out a plan, and lived to tell.
    pub summary: Option<Summary>,
    pub log: Log,
}

pub struct World<'r> {
    rig: &'r Rig,
    store: Arc<dyn Store>,
    /// The state of a second stack in the same location.
    pub neighbour: Option<Arc<dyn Store>>,
    seed: u64,
    pub foreign: Vec<Stored>,
    /// The keys of the nodes that have had a Retain policy.
    retained: BTreeSet<u8>,
    pub story: Vec<String>,
    pub runs: usize,
    pub struck: Vec<Mishap>,
}

impl<'r> World<'r> {
    pub fn new(rig: &'r Rig, seed: u64) -> Self {
        rig.sandbox.control(json!({"do": "reset"})).unwrap();
        // A simulated pause takes no time, so a lag is counted in refusals.
        rig.sandbox.control(json!({"do": "settings", "lag_ms": 0, "lag_refusals": seed % 3})).unwrap();
        let (foreign, retained, story, struck) = Default::default();
        Self { rig, store: state::memory(), neighbour: None, seed, foreign, retained, story, runs: 0, struck }
    }

    fn control(&self, command: Json) -> Json {
        self.rig.sandbox.control(command).unwrap()
    }

    /// Someone else acts on the account.
    pub fn meddle(&mut self, command: Json) -> Json {
        self.story.push(format!("outside: {command}"));
        self.control(command)
    }

    /// Without the second stack's rule.
    pub fn live(&self) -> Vec<Stored> {
        self.everything().into_iter().filter(|it| it.type_name != super::neighbour::RULE).collect()
    }

    pub fn everything(&self) -> Vec<Stored> {
        serde_json::from_value(self.control(json!({"do": "resources"}))).unwrap()
    }

    /// The sandbox keeps a secret's value apart from its model.
    async fn live_with_secrets(&self) -> Vec<Stored> {
        let mut live = self.live();
        for secret in live.iter_mut().filter(|it| it.type_name == Kind::Secret.type_name()) {
            let client = aws_sdk_secretsmanager::Client::new(self.rig.session.aws().await.unwrap());
            let value = client.get_secret_value().secret_id(secret.identifier.as_str()).send().await.unwrap();
            secret.model["SecretString"] = json!(value.secret_string());
        }
        live
    }

    pub async fn entries(&self) -> Entries {
        self.state().await.entries
    }

    pub async fn state(&self) -> State {
        self.store.load().await.unwrap()
    }

    /// Someone else makes a resource just like the one that `node` stands for.
    pub fn plant(&mut self, node: &Node) {
        let model = Design::default().properties(node, &|_| Json::Null, &json!("theirs"));
        let (type_name, model) =
            if node.kind == Kind::Policy { policy::copies(&model).remove(0) } else { (node.kind.type_name(), model) };
        let planted = self.meddle(json!({"do": "put", "type": type_name, "model": model}));
        self.foreign.push(serde_json::from_value(planted).unwrap());
    }

    pub fn remove(&mut self, resource: &Stored) {
        self.foreign.retain(|foreign| foreign != resource);
        self.meddle(resource.removal());
    }

    pub fn prepare(&self, design: &Design, run: &Run) -> (Tap, Context, Source, Options) {
        let (rig, order) = (self.rig, self.seed.wrapping_add(self.runs as u64));
        let mut tap = Tap::new(Arc::clone(&rig.provider), Arc::clone(&self.store), order, run.mishaps.clone());
        tap.neighbour.clone_from(&self.neighbour);
        if let Some(command) = run.meanwhile.clone() {
            let sandbox = Arc::clone(&rig.sandbox);
            // Recovery may have seen the resource off by then.
            tap.meanwhile = Arc::new(move || drop(sandbox.control(command.clone())));
        }
        let shared = crate::runtime::Run {
            registry: Arc::clone(&rig.registry),
            console: Arc::new(tap.clone()),
            stop: tap.stop.clone(),
            lock_timeout: Duration::from_secs(5),
            parallelism: None,
            pace: 0.0,
        };
        let context = Context {
            run: shared,
            session: Arc::clone(&rig.session),
            assets: Arc::clone(&rig.assets),
            provider: Arc::new(tap.clone()),
            store: Arc::new(tap.clone()),
            poller: Default::default(),
            project: None,
        };
        let password = design.password().map(|password| ("Password".to_owned(), (password, Origin::CommandLine)));
        let source = Source {
            spec: Some(Arc::new(design.spec())),
            folder: Default::default(),
            stack: "simulated".to_owned(),
            provenance: Default::default(),
            parameters: Supplied { values: password.into_iter().collect(), ..Supplied::default() },
            project: None,
        };
        let options = Options {
            replace: run.replace.iter().map(|name| name.as_str().into()).collect(),
            allow_replace: Consent::Everybody,
            allow_delete: Consent::Everybody,
            purpose: if run.destroy { Purpose::Destroy } else { Purpose::Converge },
            ..Options::default()
        };
        (tap, context, source, options)
    }

    pub async fn run(&mut self, design: &Design, run: &Run) -> Verdict<Report> {
        self.runs += 1;
        self.story.push(format!("run {}: {run:?}", self.runs));
        self.story.extend(design.nodes.iter().map(|node| format!("    {node:?}")));
        self.story.extend(design.password().map(|password| format!("    {password}")));
        self.retained.extend(design.nodes.iter().filter(|node| node.retained).map(|node| node.key));
        if design.nodes.iter().any(|node| node.kind == Kind::Custom) {
            self.rig.sandbox.rehearse();
            self.control(json!({"do": "provider", "replaced_by": ["Name"]}));
        }
        run.faults.iter().for_each(|fault| drop(self.control(fault.clone())));
        let before = self.entries().await;
        let (tap, context, source, options) = self.prepare(design, run);
        let request = Request {
            stacks: &[Member { context: &context, source: &source }],
            options: &options,
            saved: None,
            hold: None,
        };
        let ending = tokio::select! {
            biased;
            () = tap.crashed.notified() => Err(RunError(Vec::new())),
            () = tokio::time::sleep(Duration::from_secs(120)) => return Err("the run hangs".to_owned()),
            ending = Box::pin(apply::reconcile("apply", request)) => ending,
        };
        self.control(json!({"do": "clear_faults"}));
        let log = std::mem::take(&mut *tap.log());
        let (problems, summary) = match ending {
            Ok(Outcome::Done { summary, .. }) => (summary.failures.clone(), Some(summary)),
            Ok(Outcome::Blocked) => (Vec::new(), None),
            Err(failure) => (failure.0, None),
        };
        self.story.extend(log.story.iter().map(|line| format!("  {line}")));
        self.story.extend(problems.iter().map(|problem| format!("  error: {}", problem.message)));
        self.struck.extend(&log.struck);

        let wanted = if run.destroy { &Design::default() } else { design };
        checks::writes_were_shown(&log, &before)?;
        checks::retained_were_spared(&log, wanted, &self.retained)?;
        let (mut live, entries) = (self.live(), self.entries().await);
        checks::foreign_are_untouched(&self.foreign, &live, &entries)?;
        live.retain(|resource| !self.foreign.contains(resource));
        let is_released = |it: &Stored| {
            key_in(&it.model).is_some_and(|key| self.retained.contains(&key))
                && checks::was_let_go(&log, &before, it)
                && record::owner(&entries, &it.type_name, &it.identifier).is_none()
        };
        let (released, ours): (Vec<_>, Vec<_>) = live.into_iter().partition(is_released);
        checks::all_are_tracked_once(&ours, &entries)?;
        // Its new owner takes it away, so that the name is free if the spec wants it again.
        released.iter().for_each(|resource| self.remove(resource));
        Ok(Report { summary, log })
    }

    /// What someone deleted before any read found it stays tracked, until the user does as `state rm` does.
    async fn release_what_no_read_found(&mut self) -> bool {
        let live = self.live();
        let is_lost =
            |record: &Record| record.was_never_read() && live.iter().all(|it| !checks::stands_for(record, it));
        let (state, journal) = self.store.lock("state rm", Duration::ZERO).await.unwrap();
        let mut released = false;
        for (name, entry) in state.entries.iter().filter(|(_, entry)| entry.records().any(is_lost)) {
            let mut entry = Entry::clone(entry);
            entry.current.take_if(|record| is_lost(record));
            entry.deposed.retain(|record| !is_lost(record));
            let edit =
                if entry.is_empty() { Edit::Remove(name.clone()) } else { Edit::Put(name.clone(), entry.into()) };
            journal.commit(vec![edit]).await.unwrap();
            self.story.push(format!("state rm {name}"));
            released = true;
        }
        journal.close().await.unwrap();
        released
    }

    /// One run with nothing in its way must make the account match the design, and leave nothing to plan.
    pub async fn converge(&mut self, design: &Design, destroy: bool) -> Verdict<Report> {
        self.control(json!({"do": "grant_secret", "name": JOB_SECRET}));
        let run = Run { destroy, ..Run::default() };
        let mut report = self.run(design, &run).await?;
        if self.release_what_no_read_found().await {
            report = self.run(design, &run).await?;
        }
        if !report.summary.as_ref().is_some_and(Summary::is_success) {
            return Err("a clean run did not succeed".to_owned());
        }
        let wanted = if destroy { &Design::default() } else { design };
        checks::matches_design(wanted, &self.live_with_secrets().await, &self.entries().await)?;
        let (_, context, source, options) = self.prepare(design, &run);
        let preview =
            Box::pin(apply::preview(&[Member { context: &context, source: &source }], &options, false, false)).await;
        let plan = preview.map_err(|failure| format!("the next plan fails: {failure:?}"))?.plan;
        match plan.steps.iter().find(|step| step.has_work() || !step.blocks.is_empty()) {
            Some(step) => Err(format!("the next plan is not empty: {}", summary(step))),
            None => Ok(report),
        }
    }

    pub fn tell(&self, flaw: &str) -> String {
        format!("{flaw}\n{}\n", self.story.join("\n"))
    }
}
