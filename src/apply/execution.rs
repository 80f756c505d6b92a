//! What the tasks of one apply share: the plan, and all that is known of its resources by now.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Instant;

use tokio::sync::{Mutex, Semaphore};

use super::part_locks::PartLocks;
use crate::address::Address;
use crate::backoff::Backoff;
use crate::operation::{OperationError, OperationRunner};
use crate::path::Path;
use crate::plan::{Action, Answers, Attributes, Known, Plan, Read, Step};
use crate::spec::{Facts, Problem};
use crate::value::{Identifier, Value};

/// A parent's read may lag behind the resource that fills its attribute in.
const UNTIL_FILLED: Backoff = Backoff::Fixed(&[200, 600, 1_500, 3_000]);

/// Operations under way at once. One that waits costs no request slot, so this bounds only memory and polling.
pub(super) const MAX_OPERATIONS: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub done: BTreeMap<Action, usize>,
    pub failures: Vec<Problem>,
    /// The resources that the failures are of.
    pub failed: Vec<Address>,
    pub skipped: usize,
    /// Resources of which only state changed: their name, or their terms. With no other work, parameters.
    pub recorded: usize,
}

impl Summary {
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.skipped == 0
    }

    pub(super) fn add(&mut self, mut other: Self) {
        other.done.into_iter().for_each(|(action, count)| *self.done.entry(action).or_default() += count);
        self.failures.append(&mut other.failures);
        self.failed.append(&mut other.failed);
        self.skipped += other.skipped;
        self.recorded += other.recorded;
    }
}

/// One stack's part in an apply.
pub(super) struct Execution<'a> {
    pub runner: OperationRunner<'a>,
    /// That of all stacks, as are `starting`, `part_locks` and `successes`.
    pub plan: &'a Plan,
    pub attributes: RefCell<HashMap<Address, Attributes>>,
    pub answers: Mutex<Answers>,
    pub starting: Rc<Semaphore>,
    pub part_locks: Rc<PartLocks>,
    /// When the plan's looks were done.
    pub checked_at: Instant,
    /// The tasks that have succeeded, in the order in which they ended.
    pub successes: Rc<RefCell<Vec<Success<'a>>>>,
}

/// How a task that did not fail has ended.
pub(super) struct Done {
    pub identifier: Option<Identifier>,
    /// Once every value was known, there was nothing to do.
    pub needless: bool,
}

/// A task that succeeded.
pub(super) struct Success<'a> {
    pub task: usize,
    pub step: &'a Step,
    pub action: Action,
    /// Seconds since 1970.
    pub at: u64,
}

impl Execution<'_> {
    /// Evaluates with what is known by now, fetching the look-ups and attributes that had to wait for it.
    pub async fn evaluate<T>(
        &self,
        evaluate: impl Fn(&dyn Facts) -> Result<T, Vec<Problem>>,
    ) -> Result<T, OperationError> {
        let refresh = self.runner.refresh;
        let mut answers = self.answers.lock().await;
        loop {
            let (result, unread, unanswered) = {
                let attributes = self.attributes.borrow();
                let known = Known::new(refresh.stack.as_ref(), &attributes, &answers);
                (evaluate(&known), known.unread(), known.unanswered())
            };
            if let Some((name, attribute)) = unread.first() {
                self.read_again(name, attribute).await?;
                continue;
            }
            if let Some(problem) = unanswered.iter().find_map(|lookup| answers.fetched.get(lookup)?.as_ref().err()) {
                return Err(crate::runtime::RunError::from(problem.clone()).into());
            }
            if unanswered.is_empty() {
                return result.map_err(|problems| crate::runtime::RunError(problems).into());
            }
            answers.fetched.extend(refresh.look_up(&unanswered.into_iter().collect::<Vec<_>>()).await?);
        }
    }

    /// Reads a resource whose `attribute` another one may have filled in since.
    async fn read_again(&self, name: &Address, attribute: &Path) -> Result<(), OperationError> {
        let known = self.attributes.borrow_mut().get_mut(name).map(|known| (known.outdated.take(), known.clone()));
        let entry = self.runner.state.entry(name);
        let (Some((Some(outdated), known)), Some(record)) = (known, &entry.current) else { return Ok(()) };
        let pauses = if outdated.overlaps(attribute) { UNTIL_FILLED } else { Backoff::NONE };
        let is_filled = |model: &Value| model.get(attribute).is_some_and(|value| !value.is_empty());
        let lags = |read: &Read| !matches!(read, Read::Found(live) if is_filled(&live.model));
        let why = match self.runner.read_while(record, pauses, lags).await {
            Read::Found(live) => {
                let (_, model) = self.runner.differ().conceal(&known.schema, record, &known.declared, &live);
                let mut attributes = self.attributes.borrow_mut();
                attributes.entry(name.clone()).and_modify(|it| (it.model, it.fresh) = (Some(model), true));
                return Ok(());
            }
            Read::Failed(message) => message,
            Read::Gone | Read::NeverFound => "a read does not find it".to_owned(),
        };
        self.attributes.borrow_mut().entry(name.clone()).and_modify(|it| it.outdated = Some(outdated));
        Err(OperationError::new(format!("it needs {name}{attribute}, which cannot be read: {why}"), "Run apply again."))
    }

    pub fn is_halted(&self) -> bool {
        self.runner.refresh.context.stop.is_requested() || self.runner.state.is_broken()
    }
}
