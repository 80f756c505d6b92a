//! Trying one task until it is done, or until neither time nor leaving a value out can help.

use std::time::{Duration, Instant};

use super::attempts::Attempts;
use super::execution::{Done, Execution, Success};
use super::retry_window::{RecentWrites, Write, retry_window};
use super::siblings::is_about_a_place;
use crate::address::Address;
use crate::operation::{OperationError, Retry};
use crate::path::Path;
use crate::plan::schedule::Task;
use crate::plan::{Action, Step};
use crate::record::Record;
use crate::runtime::{Event, now};
use crate::schema::Handler;

impl Execution<'_> {
    /// `None` if the run was halted before this call tried anything.
    pub async fn perform(&self, task: &Task, attempts: &mut Attempts) -> Option<Result<Done, OperationError>> {
        let step = &self.plan.steps[task.step];
        let (name, context, action) = (&step.name, self.runner.refresh.context, task.action);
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
            let error = match self.attempt(step, &task.work, attempts, permit).await {
                Ok(done) => return Some(Ok(done)),
                Err(error) => error,
            };
            if let Retry::Without(paths) = &error.retry {
                let listed: Vec<_> = paths.iter().map(Path::to_string).collect();
                let text =
                    format!("trying again without {}, which the service filled in and now refuses", listed.join(", "));
                self.runner.notice(name, &format!("{text}: {}", error.message));
                attempts.omit.0.extend(paths.iter().cloned().map(Into::into));
            } else if !self.wait_out(step, action, &error, attempts).await {
                return Some(Err(error));
            }
            last = Some(error);
        }
    }

    /// Pauses if the refusal may pass. False if it will not, or if its time is up.
    async fn wait_out(&self, step: &Step, action: Action, error: &OperationError, attempts: &mut Attempts) -> bool {
        let context = self.runner.refresh.context;
        let handler = match action {
            Action::Create => Handler::Create,
            Action::Update => Handler::Update,
            _ => Handler::Delete,
        };
        // A place that is still taken after the sibling has ended is held by something else.
        let before = self.recent_writes(step, if is_about_a_place(error) { None } else { attempts.sibling });
        let Some(retry_window) = retry_window(&step.type_name, handler, error, &before) else { return false };
        let Some(pause) = retry_window.pause(attempts.pauses, attempts.waiting_since.elapsed().max(attempts.paused))
        else {
            return false;
        };
        let reason = format!("waiting up to {} s for {}", retry_window.limit.as_secs(), retry_window.waiting_for);
        if attempts.announced.as_ref() != Some(&reason) {
            self.runner.notice(&step.name, &format!("{reason}. The service says: {}", error.message));
            attempts.announced = Some(reason);
        }
        (attempts.paused, attempts.pauses) = (attempts.paused + pause, attempts.pauses + 1);
        tokio::select! {
            () = context.pause(pause) => {}
            () = context.stop.requested() => {}
        }
        true
    }

    fn recent_writes(&self, step: &Step, sibling: Option<usize>) -> RecentWrites {
        let (refresh, successes, now) = (self.runner.refresh, self.successes.borrow(), now());
        let age = |at: u64| Duration::from_secs(now.saturating_sub(at));
        let resource = refresh.stack.as_ref().and_then(|stack| stack.resources.get(&step.name));
        let needs = resource.map_or(&[][..], |resource| &resource.depends_on);
        let entries = self.runner.state.peek();
        let current = |name: &str| entries.get(name)?.current.as_ref();
        // A spec may also spell out the name or the ARN of another of its resources.
        let texts: Vec<_> =
            step.diff.changes.iter().flat_map(|change| &change.after).flat_map(|it| it.leaves()).collect();
        let is_spelt_out = |record: &Record| {
            let ends_with_it = |text: &str| text.rsplit(['/', ':']).next() == Some(record.identifier.as_str());
            texts.iter().filter_map(|(_, leaf)| leaf.as_str()).any(ends_with_it)
        };
        let is_referred_to = |name: &Address| needs.contains(name) || current(name).is_some_and(is_spelt_out);
        let is_user = |name: &Address| {
            let mut records = self.plan.entries.get(name).into_iter().flat_map(|entry| entry.records());
            records.any(|record| record.lifecycle.depends_on.contains(&step.name))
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
        let earlier = refresh.header.last_deleted.iter().map(|(type_name, at)| (type_name, *at));
        let deleted = earlier.chain(of(&[Action::Delete]).map(|it| (&it.step.type_name, it.at)));
        RecentWrites {
            made: written.chain(created).collect(),
            released: of(&[Action::Delete, Action::Update]).filter(|it| is_user(&it.step.name)).map(event).collect(),
            deleted: deleted.map(|(type_name, at)| (type_name.clone(), age(at))).collect(),
        }
    }
}
