//! What every workflow runs with: the edges, a way to speak, and a way to be stopped.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::future::LocalBoxFuture;
use tokio::sync::watch;

use crate::diff::Explanation;
use crate::plan::parameters::Supplied;
use crate::plan::{Action, Live, Plan, Read};
use crate::provider::{Fault, FaultKind, Poller, Provider, Reading, Target};
use crate::record::{Record, seal};
use crate::schema::{Registry, Schema};
use crate::session::Session;
use crate::spec::{Problem, Spec, Stack};
use crate::state::{State, StateError, Store};
use crate::value::{Account, Identifier, Value};

pub struct Context {
    pub session: Arc<Session>,
    pub provider: Arc<dyn Provider>,
    pub registry: Arc<Registry>,
    pub store: Arc<dyn Store>,
    pub console: Arc<dyn Console>,
    pub stop: Stop,
    pub poller: Poller,
    pub lock_timeout: Duration,
    /// The most requests in flight, where the user set it.
    pub parallelism: Option<usize>,
    /// Scales every pause. Only a simulation sets it below 1.
    pub pace: f64,
}

/// A spec, and what the user gave with it.
#[derive(Clone)]
pub struct Source {
    pub spec: Option<Arc<Spec>>,
    /// What `{{resolve:file:…}}` is relative to.
    pub folder: PathBuf,
    pub stack: String,
    pub provenance: super::Provenance,
    pub parameters: Supplied,
}

/// Workflows never print. Every text in an event is already masked.
pub trait Console: Send + Sync {
    fn event(&self, event: Event<'_>);
    /// Whether a question could be answered yes: there is a terminal, or `--yes`.
    fn may_confirm(&self) -> bool;
    fn confirm(&self, question: String) -> LocalBoxFuture<'_, bool>;
}

/// A plan, with what it takes to show it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub plan: &'a Plan,
    pub stack: Option<&'a Stack>,
    pub account: Option<&'a Account>,
    pub offline: bool,
}

pub enum Event<'a> {
    Warnings(&'a [Problem]),
    Reading {
        done: usize,
        total: usize,
    },
    /// The spec against state, before any request, where that shows a violation.
    Gate(View<'a>),
    Planned(View<'a>),
    Applying {
        operations: usize,
    },
    Started {
        name: &'a str,
        action: Action,
    },
    Finished {
        name: &'a str,
        action: Action,
        identifier: Option<&'a Identifier>,
        took: Duration,
    },
    Failed {
        name: &'a str,
        action: Action,
        unfinished: bool,
    },
    Skipped {
        name: &'a str,
        action: Action,
        reason: &'a str,
    },
    Notice {
        name: &'a str,
        text: &'a str,
    },
    Unverified {
        name: &'a str,
        differences: &'a [Explanation],
    },
}

/// Asks the work in progress to start nothing new.
#[derive(Clone, Default)]
pub struct Stop(watch::Sender<bool>);

impl Stop {
    /// From the request until unfinished work is dropped. It is a little longer than a running request is followed.
    pub const WORK_DEADLINE: Duration = Duration::from_millis(6_500);
    /// From the request until the process ends, even if state cannot be reached to release its lock.
    pub const EXIT_DEADLINE: Duration = Duration::from_secs(10);

    /// Runs `work`, and drops it if it outlasts a stop. The journal makes that as safe as a kill.
    pub async fn bound<T>(&self, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        let overdue = async {
            self.requested().await;
            tokio::time::sleep(Self::WORK_DEADLINE).await;
        };
        tokio::select! {
            biased;
            result = work => result,
            () = overdue => Err(Self::overdue()),
        }
    }

    pub fn overdue() -> Failure {
        Failure::new(
            "interrupted while a request had no answer",
            "Every write was recorded before it was sent. The next apply finds out how it ended.",
        )
    }

    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub fn is_requested(&self) -> bool {
        *self.0.borrow()
    }

    pub async fn requested(&self) {
        // The sender is `self`, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(|stopped| *stopped).await;
    }
}

/// Why a command cannot go on: every problem that was found.
#[derive(Debug)]
pub struct Failure(pub Vec<Problem>);

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Problem::error(message).with_help(help).into()
    }
}

pub fn advised(message: String, advice: Option<String>) -> Problem {
    advice.into_iter().fold(Problem::error(message), Problem::with_help)
}

/// One problem for each cause, from each resource's name and the message of its read.
pub fn failed_reads<'r>(failures: impl Iterator<Item = (&'r str, &'r str)>) -> Vec<Problem> {
    const MOST_NAMED: usize = 8;
    let mut causes = indexmap::IndexMap::<_, Vec<_>>::new();
    failures.for_each(|(name, message)| causes.entry(message).or_default().push(name));
    let problem = |(message, names): (&str, Vec<&str>)| {
        let (subject, flag) = match names.len() {
            ..=MOST_NAMED => (names.join(", "), names.join(",")),
            many => (format!("{many} resources"), "NAME".to_owned()),
        };
        let help = format!(
            "A failed read does not mean that it is gone. Mend the cause, or go on without it: --exclude {flag}"
        );
        Problem::error(format!("{subject} cannot be read: {message}")).with_help(help)
    };
    causes.into_iter().map(problem).collect()
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        advised(fault.message, fault.advice).into()
    }
}

impl From<StateError> for Failure {
    fn from(error: StateError) -> Self {
        advised(error.message, error.advice).into()
    }
}

/// A word that a POSIX shell passes on as it is.
pub fn shell_word(text: &str) -> String {
    let plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=+,@".contains(c));
    if plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn live(reading: Reading) -> Live {
    let (model, deferred) = (Value::plain(reading.model), Value::plain(reading.deferred.into()));
    Live { model, deferred, failure: reading.failure, notices: reading.notices }
}

/// A fault as one line, for where there is no place for advice.
pub fn in_full(fault: &Fault) -> String {
    fault.advice.as_ref().map_or_else(|| fault.message.clone(), |advice| format!("{} ({advice})", fault.message))
}

pub fn schema_of(registry: &Registry, type_name: &str) -> Result<Arc<Schema>, Failure> {
    registry.get(type_name).ok_or_else(|| {
        if registry.is_unmanageable(type_name) {
            return Problem::error(format!("Cloud Control cannot manage {type_name}")).into();
        }
        let guess = crate::spec::closest(type_name, registry.names().iter().map(String::as_str))
            .map(|name| format!("Did you mean {name}? "))
            .unwrap_or_default();
        Failure::new(
            format!("there is no type {type_name}"),
            format!("{guess}A newer or private one can be fetched: cloudrec schema update {type_name}"),
        )
    })
}

impl Context {
    pub fn schema(&self, type_name: &str) -> Result<Arc<Schema>, Failure> {
        schema_of(&self.registry, type_name)
    }

    /// State as it will be after the next write: with no secret in the clear.
    pub async fn load_state(&self) -> Result<State, StateError> {
        let mut state = self.store.load().await?;
        seal(state.header.as_ref(), &mut state.entries, &self.registry);
        Ok(state)
    }

    pub async fn pause(&self, duration: Duration) {
        let scaled = duration.mul_f64(self.pace);
        if scaled.is_zero() { tokio::task::yield_now().await } else { tokio::time::sleep(scaled).await }
    }

    /// For work that writes nothing, and so can be dropped at any point.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        tokio::select! {
            result = work => result,
            () = self.stop.requested() => Err(Problem::error("interrupted").into()),
        }
    }

    pub async fn confirm(&self, question: String) -> Result<(), Failure> {
        if !self.console.may_confirm() {
            return Err(Failure::new(
                "there is no terminal to ask on, so nothing was changed",
                "Pass --yes to go ahead without asking.",
            ));
        }
        let agreed = self.unless_stopped(async { Ok(self.console.confirm(question).await) }).await?;
        agreed.then_some(()).ok_or_else(|| Problem::error("cancelled").into())
    }

    /// `Err` only for a fault that every other request would meet too.
    pub async fn read(&self, record: &Record) -> Result<Read, Fault> {
        let Some(schema) = self.registry.get(&record.type_name) else {
            return Ok(Read::Failed(format!(
                "there is no schema for its type; run `cloudrec schema update {}`",
                record.type_name
            )));
        };
        let hint = hint(record);
        match self.provider.read(Target { schema: &schema, identifier: &record.identifier, hint: Some(&hint) }).await {
            Ok(reading) => Ok(reading.map_or(Read::Gone, |reading| Read::Found(live(reading)))),
            Err(fault) if fault.kind == FaultKind::Setup => Err(fault),
            Err(fault) => Ok(Read::Failed(in_full(&fault))),
        }
    }
}

/// The last known model of a resource, without its secrets.
pub fn hint(record: &Record) -> crate::value::Json {
    record.baseline.as_ref().unwrap_or(&record.applied).masked()
}

#[cfg(test)]
impl Context {
    /// Against a sandbox, with state in memory, no pauses, and a console that agrees to everything.
    pub fn for_tests(sandbox: &crate::sandbox::Sandbox) -> Self {
        struct Agreeable;
        impl Console for Agreeable {
            fn event(&self, _: Event<'_>) {}

            fn may_confirm(&self) -> bool {
                true
            }

            fn confirm(&self, _: String) -> LocalBoxFuture<'_, bool> {
                Box::pin(async { true })
            }
        }
        let session =
            Session::new(crate::session::Settings { sandbox: Some(sandbox.url().to_owned()), ..Default::default() });
        let registry = Arc::new(Registry::bundled());
        Self {
            provider: crate::provider::connect(Arc::clone(&session), Arc::clone(&registry)),
            session,
            registry,
            store: crate::state::memory(),
            console: Arc::new(Agreeable),
            stop: Stop::default(),
            poller: Poller::default(),
            lock_timeout: Duration::ZERO,
            parallelism: None,
            pace: 0.0,
        }
    }
}
