//! Stands between a run and its provider, journal and console: it sees every request and write, and spoils some.
//!
//! Requests and journal writes take turns, in a seeded order. So a seed repeats, and a crash just after one of them
//! leaves the same account and the same state as a crash just before the next.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use futures::future::LocalBoxFuture;
use tokio::sync::Notify;

use crate::address::Address;
use crate::plan::Step;
use crate::provider::custom::{Answer, Envelope, Request};
use crate::provider::{
    ErrorKind, Listing, Located, Progress, Provider, ProviderError, Reading, Search, Target, Update,
};
use crate::record::{Entries, Entry};
use crate::runtime::{Console, Event, Stop};
use crate::schema::{Handler, Schema};
use crate::state::{Edit, Holder, Journal, State, StateError, Store};
use crate::value::{Account, Identifier, Json};

/// What befalls a run at one of its turns. One that does not fit that turn waits for the first that it fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    Crash,
    Interrupt,
    /// This journal write fails, and every later one. It may have reached the disk all the same.
    FullDisk {
        stored: bool,
    },
    /// The provider gives up on a request that was throttled every time.
    Throttled,
    /// The provider gives up on a request that got no reply.
    Silence {
        arrived: bool,
    },
}

/// A write that was handed to the provider.
#[derive(Debug)]
pub struct Write {
    pub handler: Handler,
    pub type_name: String,
    pub identifier: Option<Identifier>,
    pub token: String,
    pub patch: Json,
    /// The durable entry that held its token at that moment.
    pub intent: Option<(Address, Arc<Entry>)>,
    pub after_plan: bool,
}

#[derive(Default)]
pub struct Log {
    pub turns: usize,
    pub pending: Vec<(usize, Mishap)>,
    pub struck: Vec<Mishap>,
    pub writes: Vec<Write>,
    pub shown: Option<Vec<Step>>,
    pub story: Vec<String>,
    durable: State,
    order: fastrand::Rng,
}

impl Log {
    fn strike(&mut self, fits: impl Fn(Mishap) -> bool) -> Option<Mishap> {
        let due = self.pending.iter().position(|(turn, mishap)| *turn <= self.turns && fits(*mishap))?;
        let (_, mishap) = self.pending.remove(due);
        self.story.push(format!("!! {mishap:?}"));
        self.struck.push(mishap);
        Some(mishap)
    }
}

#[derive(Clone)]
pub struct Tap {
    provider: Arc<dyn Provider>,
    store: Arc<dyn Store>,
    log: Arc<Mutex<Log>>,
    turnstile: Arc<tokio::sync::Mutex<()>>,
    /// Happens while the user reads the plan.
    pub meanwhile: Arc<dyn Fn() + Send + Sync>,
    pub neighbour: Option<Arc<dyn Store>>,
    pub stop: Stop,
    pub crashed: Arc<Notify>,
}

impl Tap {
    pub fn new(provider: Arc<dyn Provider>, store: Arc<dyn Store>, seed: u64, pending: Vec<(usize, Mishap)>) -> Self {
        let log = Arc::new(Mutex::new(Log { pending, order: fastrand::Rng::with_seed(seed), ..Log::default() }));
        let (turnstile, stop, crashed) = Default::default();
        Self { provider, store, log, turnstile, meanwhile: Arc::new(|| ()), neighbour: None, stop, crashed }
    }

    /// For another stack of the same run, whose writes take turns with this one's.
    pub fn with_store(&self, store: Arc<dyn Store>) -> Self {
        Self { store, ..self.clone() }
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }

    async fn turn(&self, fits: impl Fn(Mishap) -> bool) -> (tokio::sync::MutexGuard<'_, ()>, Option<Mishap>) {
        let turn = loop {
            let turn = self.turnstile.lock().await;
            if self.log().order.u8(..3) > 0 {
                break turn;
            }
        };
        if self.log().strike(|mishap| mishap == Mishap::Crash).is_some() {
            self.crashed.notify_one();
            std::future::pending::<()>().await;
        }
        let mut log = self.log();
        if log.strike(|mishap| mishap == Mishap::Interrupt).is_some() {
            self.stop.request();
        }
        let mishap = log.strike(fits);
        log.turns += 1;
        (turn, mishap)
    }

    async fn request<T>(&self, send: impl Future<Output = Result<T, ProviderError>>) -> Result<T, ProviderError> {
        let (_turn, mishap) = self.turn(|mishap| matches!(mishap, Mishap::Throttled | Mishap::Silence { .. })).await;
        match mishap {
            None => send.await,
            Some(Mishap::Throttled) => Err(ProviderError::new(ErrorKind::Transient, "the service keeps throttling")),
            Some(mishap) => {
                if mishap == (Mishap::Silence { arrived: true }) {
                    drop(send.await);
                }
                Err(ProviderError::new(ErrorKind::Unanswered, "the service did not answer"))
            }
        }
    }

    fn note(&self, handler: Handler, type_name: &str, identifier: Option<&Identifier>, token: &str, patch: &Json) {
        let mut log = self.log();
        let intent = holder_of(&log.durable.entries, token);
        let (type_name, name) = (type_name.to_owned(), intent.as_ref().map_or("?", |(name, _)| name));
        log.story.push(format!("-> {} {name} {type_name} {}", handler.name(), identifier.map_or("", |id| id.as_str())));
        let (identifier, token, after_plan) = (identifier.cloned(), token.to_owned(), log.shown.is_some());
        log.writes.push(Write { handler, type_name, identifier, token, patch: patch.clone(), intent, after_plan });
    }
}

pub fn holder_of(entries: &Entries, token: &str) -> Option<(Address, Arc<Entry>)> {
    let holds = |entry: &Entry| entry.operation.as_ref().is_some_and(|operation| operation.client_token == token);
    entries.iter().find(|(_, entry)| holds(entry)).map(|(name, entry)| (name.clone(), Arc::clone(entry)))
}

#[async_trait]
impl Provider for Tap {
    async fn account(&self, type_name: &str) -> Result<Option<Account>, ProviderError> {
        self.provider.account(type_name).await
    }

    async fn read(&self, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        self.request(self.provider.read(target)).await
    }

    async fn locate(
        &self,
        schema: &Schema,
        desired: &Json,
        predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        self.request(self.provider.locate(schema, desired, predicted)).await
    }

    async fn preflight(&self, schema: &Schema, desired: &Json) -> Result<Vec<String>, ProviderError> {
        self.request(self.provider.preflight(schema, desired)).await
    }

    async fn create(&self, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, ProviderError> {
        let send = async {
            self.note(Handler::Create, &schema.type_name, None, token, &Json::Null);
            self.provider.create(schema, desired, token).await
        };
        self.request(send).await
    }

    async fn update(&self, target: Target<'_>, update: Update<'_>, token: &str) -> Result<Progress, ProviderError> {
        let send = async {
            // A repair restates a live value, only to make the handler run.
            let changes = |it: &&Json| update.live.pointer(it["path"].as_str().unwrap()) != it.get("value");
            let patch = update.patch.as_array().unwrap().iter().filter(changes).cloned().collect();
            self.note(Handler::Update, &target.schema.type_name, Some(target.identifier), token, &patch);
            self.provider.update(target, update, token).await
        };
        self.request(send).await
    }

    async fn delete(&self, target: Target<'_>, token: &str) -> Result<Progress, ProviderError> {
        let send = async {
            self.note(Handler::Delete, &target.schema.type_name, Some(target.identifier), token, &Json::Null);
            self.provider.delete(target, token).await
        };
        self.request(send).await
    }

    async fn poll(&self, schema: &Schema, request: &str) -> Result<Progress, ProviderError> {
        self.request(self.provider.poll(schema, request)).await
    }

    async fn list(&self, schema: &Schema, search: Search<'_>) -> Result<Listing, ProviderError> {
        self.request(self.provider.list(schema, search)).await
    }

    async fn is_creating(&self, schema: &Schema) -> Result<bool, ProviderError> {
        self.request(self.provider.is_creating(schema)).await
    }

    async fn describe(&self, type_name: &str) -> Result<Option<String>, ProviderError> {
        self.request(self.provider.describe(type_name)).await
    }

    async fn invoke(&self, request: &Request<'_>) -> Result<(), ProviderError> {
        let send = async {
            let (envelope, identifier) = (request.envelope, request.physical_id.clone().map(Identifier));
            self.note(envelope.handler, request.type_name, identifier.as_ref(), &envelope.request_id, &Json::Null);
            self.provider.invoke(request).await
        };
        self.request(send).await
    }

    async fn answer(&self, envelope: &Envelope) -> Result<Option<Answer>, ProviderError> {
        self.request(self.provider.answer(envelope)).await
    }
}

#[async_trait]
impl Store for Tap {
    fn describe(&self) -> String {
        self.store.describe()
    }

    async fn load(&self) -> Result<State, StateError> {
        self.store.load().await
    }

    async fn lock(&self, command: &str, wait: Duration) -> Result<(State, Arc<dyn Journal>), StateError> {
        let (state, journal) = self.store.lock(command, wait).await?;
        self.log().durable = state.clone();
        Ok((state, Arc::new(TappedJournal { tap: self.clone(), journal })))
    }

    async fn holder(&self) -> Result<Option<Holder>, StateError> {
        self.store.holder().await
    }

    async fn unlock(&self) -> Result<Option<Holder>, StateError> {
        self.store.unlock().await
    }

    async fn neighbours(&self) -> Result<Vec<String>, StateError> {
        Ok(self.neighbour.iter().map(|_| "neighbour".to_owned()).collect())
    }

    async fn load_neighbour(&self, _: &str) -> Result<State, StateError> {
        self.neighbour.clone().unwrap_or_else(crate::state::memory).load().await
    }
}

struct TappedJournal {
    tap: Tap,
    journal: Arc<dyn Journal>,
}

impl TappedJournal {
    fn check_room(&self) -> Result<(), StateError> {
        let full = self.tap.log().struck.iter().any(|mishap| matches!(mishap, Mishap::FullDisk { .. }));
        if full { Err(StateError { message: "the disk is full".to_owned(), advice: None }) } else { Ok(()) }
    }
}

#[async_trait]
impl Journal for TappedJournal {
    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError> {
        let (_turn, mishap) = self.tap.turn(|mishap| matches!(mishap, Mishap::FullDisk { .. })).await;
        if mishap != Some(Mishap::FullDisk { stored: true }) {
            self.check_room()?;
        }
        self.journal.commit(edits.clone()).await?;
        self.tap.log().durable.apply(&edits);
        self.check_room()
    }

    fn state(&self) -> State {
        self.journal.state()
    }

    async fn backup(&self) -> Result<String, StateError> {
        self.journal.backup().await
    }

    async fn close(&self) -> Result<(), StateError> {
        let _turn = self.tap.turn(|_| false).await;
        self.check_room()?;
        self.journal.close().await
    }
}

pub fn summary(step: &Step) -> String {
    let paths: Vec<_> = step.diff.changes.iter().map(|change| change.label.as_str()).collect();
    let first = if step.deletes_first() { " (delete first)" } else { "" };
    format!("{} {}{first} {paths:?}, leftovers {:?}, blocks {:?}", step.action(), step.name, step.deposed, step.blocks)
}

impl Console for Tap {
    fn event(&self, event: Event<'_>) {
        let mut log = self.log();
        match event {
            Event::Planned(view) => {
                let notable = view.plan.steps.iter().filter(|step| step.has_work() || !step.blocks.is_empty());
                log.story.extend(notable.map(|step| format!("plan: {}", summary(step))));
                log.shown = Some(view.plan.steps.clone());
            }
            Event::Notice { name, text } => log.story.push(format!("{name}: {text}")),
            Event::Warnings(problems) => {
                let of_recovery = problems.iter().filter(|problem| problem.place.is_none());
                log.story.extend(of_recovery.map(|problem| problem.message.clone()));
            }
            _ => {}
        }
    }

    fn may_confirm(&self) -> bool {
        true
    }

    fn confirm(&self, _: String) -> LocalBoxFuture<'_, bool> {
        if self.log().shown.is_some() {
            (self.meanwhile)();
        }
        Box::pin(async { true })
    }
}
