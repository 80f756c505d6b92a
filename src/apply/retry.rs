//! Trying one task until it is done, or until neither time nor leaving a value out can help.

use std::time::{Duration, Instant};

use super::execution::Execution;
use super::patience::{Circumstances, Write, patience};
use super::siblings::is_about_a_place;
use super::task::Done;
use crate::observe::{Event, now};
use crate::path::{Path, Patterns};
use crate::plan::schedule::Task;
use crate::plan::{Action, Step};
use crate::record::Record;
use crate::recover::{Retry, Trouble};
use crate::schema::Handler;

/// What the tries of one task have come to so far.
pub(super) struct Attempts {
    pub began: Instant,
    pub count: usize,
    /// How many tasks of the run had succeeded when the latest try began.
    pub successes_seen: usize,
    /// The values that a refusal named, and that later tries leave out.
    pub omit: Patterns,
    /// When its patience began: at the first try, or when its last sibling ended.
    waiting_since: Instant,
    paused: Duration,
    /// The task that it was last set aside for.
    sibling: Option<usize>,
    announced: Option<String>,
}

impl Attempts {
    pub fn new() -> Self {
        let (now, (omit, paused, announced)) = (Instant::now(), Default::default());
        Self { began: now, waiting_since: now, count: 0, successes_seen: 0, omit, paused, sibling: None, announced }
    }

    /// Gives the task its patience anew, since what its last sibling did may lag too.
    pub fn resume(&mut self, sibling: Option<usize>) {
        (self.waiting_since, self.paused, self.sibling) = (Instant::now(), Duration::ZERO, sibling);
    }

    pub fn is_first(&self) -> bool {
        self.count == 1
    }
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
    /// `None` if the run was halted before this call tried anything.
    pub async fn perform(&self, task: &Task, attempts: &mut Attempts) -> Option<Result<Done, Trouble>> {
        let step = &self.plan.steps[task.step];
        let (name, context, action) = (step.name.as_str(), self.operator.survey.context, task.action);
        let mut last = None;
        loop {
            let permit = self.starting.acquire().await.ok()?;
            if self.is_halted() {
                return last.map(Err);
            }
            (attempts.count, attempts.successes_seen) = (attempts.count + 1, self.successes.borrow().len());
            if attempts.is_first() {
                (attempts.began, attempts.waiting_since) = (Instant::now(), Instant::now());
                context.console.event(Event::Started { name, action });
            }
            let trouble = match self.attempt(step, &task.work, attempts, permit).await {
                Ok(done) => return Some(Ok(done)),
                Err(trouble) => trouble,
            };
            if let Retry::Without(paths) = &trouble.retry {
                let listed: Vec<_> = paths.iter().map(Path::to_string).collect();
                let text =
                    format!("trying again without {}, which the service filled in and now refuses", listed.join(", "));
                self.operator.notice(name, &format!("{text}: {}", trouble.message));
                attempts.omit.0.extend(paths.iter().cloned().map(Into::into));
            } else if !self.wait_out(step, action, &trouble, attempts).await {
                return Some(Err(trouble));
            }
            last = Some(trouble);
        }
    }

    /// Pauses if the refusal may pass. False if it will not, or if its time is up.
    async fn wait_out(&self, step: &Step, action: Action, trouble: &Trouble, attempts: &mut Attempts) -> bool {
        let context = self.operator.survey.context;
        let handler = match action {
            Action::Create => Handler::Create,
            Action::Update => Handler::Update,
            _ => Handler::Delete,
        };
        // A place that is still taken after the sibling has ended is held by something else.
        let before = self.circumstances(step, attempts.sibling.filter(|_| !is_about_a_place(trouble)));
        let Some(patience) = patience(&step.type_name, handler, trouble, &before) else { return false };
        let Some(pause) = patience.pause(attempts.waiting_since.elapsed().max(attempts.paused)) else { return false };
        let reason = format!("waiting up to {} s for {}", patience.limit.as_secs(), patience.waiting_for);
        if attempts.announced.as_ref() != Some(&reason) {
            self.operator.notice(&step.name, &format!("{reason}. The service says: {}", trouble.message));
            attempts.announced = Some(reason);
        }
        let pause = pause.mul_f64(1.0 - fastrand::f64() / 4.0);
        attempts.paused += pause;
        tokio::select! {
            () = context.pause(pause) => {}
            () = context.stop.requested() => {}
        }
        true
    }

    fn circumstances(&self, step: &Step, sibling: Option<usize>) -> Circumstances {
        let (survey, successes, now) = (self.operator.survey, self.successes.borrow(), now());
        let age = |at: u64| Duration::from_secs(now.saturating_sub(at));
        let resource = survey.stack.as_ref().and_then(|stack| stack.resources.get(&step.name));
        let needs = resource.map_or(&[][..], |resource| &resource.depends_on);
        let entries = self.operator.ledger.peek();
        let current = |name: &str| entries.get(name)?.current.as_ref();
        // A spec may also spell out the name or the ARN of another of its resources.
        let texts: Vec<_> =
            step.diff.changes.iter().flat_map(|change| &change.after).flat_map(|it| it.leaves()).collect();
        let is_spelt_out = |record: &Record| {
            let ends_with_it = |text: &str| text.rsplit(['/', ':']).next() == Some(record.identifier.as_str());
            texts.iter().filter_map(|(_, leaf)| leaf.as_str()).any(ends_with_it)
        };
        let is_referred_to = |name: &String| needs.contains(name) || current(name).is_some_and(is_spelt_out);
        let is_user = |name: &String| {
            let mut records = self.plan.entries.get(name).into_iter().flat_map(|entry| entry.records());
            records.any(|record| record.terms.depends_on.contains(&step.name))
        };
        let of = |actions: &'static [Action]| successes.iter().filter(move |it| actions.contains(&it.action));
        let write =
            |at, name: &str, type_name: &str| Write { age: age(at), name: name.into(), type_name: type_name.into() };
        let event = |it: &Success<'_>| write(it.at, &it.step.name, &it.step.type_name);
        let bears_on_it = |it: &&Success<'_>| is_referred_to(&it.step.name) || sibling == Some(it.task);
        let written = of(&[Action::Create, Action::Update]).filter(bears_on_it).map(event);
        let created = needs.iter().filter_map(|name| {
            let record = current(name)?;
            Some(write(record.created?, name, &record.type_name))
        });
        let earlier = survey.header.last_deleted.iter().map(|(type_name, at)| (type_name, *at));
        let deleted = earlier.chain(of(&[Action::Delete]).map(|it| (&it.step.type_name, it.at)));
        Circumstances {
            made: written.chain(created).collect(),
            released: of(&[Action::Delete, Action::Update]).filter(|it| is_user(&it.step.name)).map(event).collect(),
            deleted: deleted.map(|(type_name, at)| (type_name.clone(), age(at))).collect(),
        }
    }
}
