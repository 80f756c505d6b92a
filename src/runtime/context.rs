//! What a workflow runs with: what all stacks of a run share, and the edges of one stack.

use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::error::in_full;
use super::{Console, RunError, Stop};
use crate::assets::{AssetLocation, Assets};
use crate::plan::{Live, Read};
use crate::provider::{self, ErrorKind, Poller, Provider, ProviderError, Reading, Target};
use crate::record::{Record, readdressed, seal};
use crate::schema::{Registry, Schema};
use crate::session::Session;
use crate::spec::Problem;
use crate::state::{self, Location, State, StateError, Store};
use crate::value::Value;

/// What the stacks of one run share.
#[derive(Clone)]
pub struct Run {
    pub registry: Arc<Registry>,
    pub console: Arc<dyn Console>,
    pub stop: Stop,
    pub lock_timeout: Duration,
    /// The most requests in flight, where the user set it.
    pub parallelism: Option<usize>,
    /// Scales every pause. Only a simulation sets it below 1.
    pub pace: f64,
}

/// One stack's edges, within its run.
pub struct Context {
    pub run: Run,
    pub session: Arc<Session>,
    pub assets: Arc<Assets>,
    pub provider: Arc<dyn Provider>,
    pub store: Arc<dyn Store>,
    pub poller: Poller,
    pub project: Option<ProjectStores>,
}

/// Where the other stacks of an environment keep their state.
#[derive(Clone)]
pub struct ProjectStores {
    /// The key of the stack at hand.
    pub own: String,
    /// Each stack that the project file lists.
    pub stores: Arc<[(String, Arc<dyn Store>)]>,
    /// A store whose neighbours are the stacks at the environment's own location.
    pub location: Arc<dyn Store>,
    /// The environment's own, through which state is reached.
    pub session: Arc<Session>,
}

impl Deref for Context {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

/// Where a stack is: its name, its state, and how to reach its cloud.
pub struct StackLocation<'a> {
    pub name: &'a str,
    pub state: &'a Location,
    pub session: Arc<Session>,
    /// In a project, state is reached with the environment's credentials.
    pub state_session: Arc<Session>,
    pub assets: Option<AssetLocation>,
    /// State that has lost its snapshot opens as empty, for `adopt --all` to fill.
    pub to_rebuild: bool,
}

/// Seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// Seconds since 1970 in the form of RFC 3339, which ends with the year 9999.
pub fn timestamp(seconds: u64) -> String {
    const LAST: u64 = 253_402_300_799;
    humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.min(LAST))).to_string()
}

pub fn live(reading: Reading) -> Live {
    let (model, deferred) = (Value::plain(reading.model), Value::plain(reading.deferred.into()));
    Live { model, deferred, failure: reading.failure, notices: reading.notices }
}

pub fn schema_of(registry: &Registry, type_name: &str) -> Result<Arc<Schema>, RunError> {
    registry.get(type_name).ok_or_else(|| {
        if registry.is_unmanageable(type_name) {
            return Problem::error(format!("Cloud Control cannot manage {type_name}")).into();
        }
        let (names, whole) = (registry.names(), format!("AWS::{type_name}"));
        let guess = [type_name, &whole]
            .into_iter()
            .find_map(|it| crate::spec::closest(it, names.iter().map(String::as_str)))
            .map(|name| format!("Did you mean {name}? "))
            .unwrap_or_default();
        RunError::new(
            format!("there is no type {type_name}"),
            format!("{guess}A newer or private one can be fetched: cloudrec schema update {type_name}"),
        )
    })
}

impl Run {
    /// Opens a stack, with no request. A run can hold stacks of several accounts, and those of one share its session.
    pub fn open_stack(&self, stack: StackLocation<'_>) -> Result<Context, RunError> {
        let session = stack.session;
        let assets = Assets::new(Arc::clone(&session), stack.assets);
        let open = if stack.to_rebuild { state::open_to_rebuild } else { state::open };
        Ok(Context {
            run: self.clone(),
            store: open(stack.state, stack.name, stack.state_session)?,
            provider: provider::connect(Arc::clone(&session), Arc::clone(&self.registry), &assets),
            session,
            assets,
            poller: Poller::default(),
            project: None,
        })
    }

    pub fn schema(&self, type_name: &str) -> Result<Arc<Schema>, RunError> {
        schema_of(&self.registry, type_name)
    }

    pub async fn pause(&self, duration: Duration) {
        let scaled = duration.mul_f64(self.pace);
        if scaled.is_zero() { tokio::task::yield_now().await } else { tokio::time::sleep(scaled).await }
    }

    /// Drops `work` on a stop request. Only work that writes nothing may go through here.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T, RunError>>) -> Result<T, RunError> {
        self.stop.interrupting(work).await
    }

    pub async fn confirm(&self, question: String) -> Result<(), RunError> {
        if !self.console.may_confirm() {
            return Err(RunError::new(
                "there is no terminal to ask on, so nothing was changed",
                "Pass --yes to go ahead without asking.",
            ));
        }
        let agreed = self.unless_stopped(async { Ok(self.console.confirm(question).await) }).await?;
        agreed.then_some(()).ok_or_else(|| Problem::error("cancelled").into())
    }
}

impl Context {
    /// What the stack's addresses have before their colon in this run. Empty outside a project.
    pub fn prefix(&self) -> &str {
        self.project.as_ref().map_or("", |project| &project.own)
    }

    /// Stored state under the addresses of this run. What is stored never names its own stack.
    pub(super) fn qualified(&self, mut state: State) -> State {
        if self.project.is_some() {
            let qualify = &|name: &crate::address::Address| name.qualified(self.prefix());
            state.entries = readdressed(&state.entries, qualify);
            state.header.iter_mut().for_each(|header| header.readdress(qualify));
        }
        state
    }

    /// State as it will be after the next write: with no secret in the clear.
    pub async fn load_state(&self) -> Result<State, StateError> {
        let mut state = self.qualified(self.store.load().await?);
        seal(state.header.as_ref(), &mut state.entries, &self.registry);
        Ok(state)
    }

    /// `Err` only for a fault that every other request would meet too.
    pub async fn read(&self, record: &Record) -> Result<Read, ProviderError> {
        let Some(schema) = self.registry.get(&record.type_name) else {
            return Ok(Read::Failed(format!(
                "there is no schema for its type; run `cloudrec schema update {}`",
                record.type_name
            )));
        };
        let hint = hint(record);
        match self.provider.read(Target { schema: &schema, identifier: &record.identifier, hint: Some(&hint) }).await {
            Ok(reading) => Ok(reading.map_or(Read::Gone, |reading| Read::Found(live(reading)))),
            Err(fault) if fault.kind == ErrorKind::Setup => Err(fault),
            Err(fault) => Ok(Read::Failed(in_full(&fault))),
        }
    }
}

/// The last known model of a resource, without its secrets.
pub fn hint(record: &Record) -> crate::value::Json {
    record.baseline.as_ref().unwrap_or(&record.applied).masked()
}

#[cfg(test)]
impl Run {
    /// With no pauses, and a console that agrees to everything.
    pub fn for_tests() -> Self {
        use futures::future::LocalBoxFuture;

        struct Agreeable;
        impl Console for Agreeable {
            fn event(&self, _: super::Event<'_>) {}

            fn may_confirm(&self) -> bool {
                true
            }

            fn confirm(&self, _: String) -> LocalBoxFuture<'_, bool> {
                Box::pin(async { true })
            }
        }
        Self {
            registry: Arc::new(Registry::bundled()),
            console: Arc::new(Agreeable),
            stop: Stop::default(),
            lock_timeout: Duration::ZERO,
            parallelism: None,
            pace: 0.0,
        }
    }
}

#[cfg(test)]
impl Context {
    /// Against a sandbox, with state in memory.
    pub fn for_tests(sandbox: &crate::sandbox::Sandbox, registry: Arc<Registry>) -> Self {
        let session =
            Session::new(crate::session::Settings { sandbox: Some(sandbox.url().to_owned()), ..Default::default() });
        let run = Run { registry, ..Run::for_tests() };
        let assets = Assets::new(Arc::clone(&session), None);
        let provider = provider::connect(Arc::clone(&session), Arc::clone(&run.registry), &assets);
        Self { run, session, assets, provider, store: state::memory(), poller: Poller::default(), project: None }
    }
}
