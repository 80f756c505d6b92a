//! Running a plan's tasks: each as soon as those before it are done. One failure stops only what waits for it, and a
//! task that is refused while a sibling is still to run is tried again after it.

use std::collections::{BTreeSet, VecDeque};

use futures::StreamExt;
use futures::stream::FuturesUnordered;

use super::attempts::Attempts;
use super::execution::{Done, Execution, MAX_OPERATIONS, Success, Summary};
use super::executions::Executions;
use super::siblings::{Siblings, deadlock};
use crate::operation::{OperationError, Retry};
use crate::plan::schedule::Task;
use crate::plan::{Action, Step};
use crate::runtime::{Event, now};

/// A task that was refused, and waits for its siblings.
struct Parked {
    index: usize,
    error: OperationError,
    attempts: Attempts,
    /// The siblings that have succeeded since its latest try began.
    news: usize,
}

pub(super) struct Queue<'q, 'a> {
    all: &'q Executions<'a>,
    tasks: &'q [Task],
    siblings: Siblings<'a>,
    /// For each task, how many of those before it have not ended.
    waiting: Vec<usize>,
    followers: Vec<Vec<usize>>,
    /// For each task that cannot run, the step whose failure is the cause.
    blocked_by: Vec<Option<&'a str>>,
    ended: Vec<bool>,
    /// A task that is tried again brings its last refusal.
    ready: VecDeque<(usize, Attempts, Option<OperationError>)>,
    running: BTreeSet<usize>,
    parked: Vec<Parked>,
    /// For each task, how often it has been parked.
    parkings: Vec<u32>,
    /// One for each stack.
    summaries: Vec<Summary>,
}

impl<'q, 'a> Queue<'q, 'a> {
    pub fn new(all: &'q Executions<'a>, tasks: &'q [Task]) -> Self {
        let mut followers = vec![Vec::new(); tasks.len()];
        for (index, task) in tasks.iter().enumerate() {
            task.after.iter().for_each(|first| followers[*first].push(index));
        }
        let free = (0..tasks.len()).filter(|index| tasks[*index].after.is_empty());
        Self {
            all,
            tasks,
            siblings: Siblings::new(all.plan, Some(all.specs)),
            waiting: tasks.iter().map(|task| task.after.len()).collect(),
            followers,
            blocked_by: vec![None; tasks.len()],
            ended: vec![false; tasks.len()],
            ready: free.map(|index| (index, Attempts::new(), None)).collect(),
            running: BTreeSet::new(),
            parked: Vec::new(),
            parkings: vec![0; tasks.len()],
            summaries: vec![Summary::default(); all.stacks.len()],
        }
    }

    fn describe(&self, index: usize) -> (&'a Step, Action) {
        (&self.all.plan.steps[self.tasks[index].step], self.tasks[index].action)
    }

    fn execution(&self, index: usize) -> &'q Execution<'a> {
        &self.all.stacks[self.all.index_of(&self.tasks[index])]
    }

    fn summary(&mut self, index: usize) -> &mut Summary {
        &mut self.summaries[self.all.index_of(&self.tasks[index])]
    }

    fn announce(&self, event: Event<'_>) {
        if let Some(any) = self.all.stacks.first() {
            any.runner.refresh.context.console.event(event);
        }
    }

    pub async fn run(mut self) -> Vec<Summary> {
        let (all, tasks) = (self.all, self.tasks);
        let operations = (0..tasks.len()).filter(|index| self.describe(*index).1 != Action::None).count();
        self.announce(Event::Applying { operations });
        let mut under_way = FuturesUnordered::new();
        loop {
            while under_way.len() < MAX_OPERATIONS
                && let Some((index, mut attempts, last)) = self.ready.pop_front()
            {
                let runs = self.blocked_by[index].is_none() && tasks[index].action != Action::None;
                self.running.insert(index);
                under_way.push(Box::pin(async move {
                    let result = if runs { all.perform(&tasks[index], &mut attempts).await } else { None };
                    (index, attempts, result.or(last.map(Err)))
                }));
            }
            match under_way.next().await {
                Some((index, attempts, result)) => {
                    self.running.remove(&index);
                    match result {
                        Some(Ok(done)) => self.succeed(index, &attempts, done),
                        Some(Err(error)) => self.park(index, attempts, error),
                        None => self.skip(index),
                    }
                    self.wake();
                }
                None if self.parked.is_empty() => return self.summaries,
                None => {
                    let parked = std::mem::take(&mut self.parked);
                    let refused: Vec<_> = parked.iter().map(|it| &tasks[it.index]).collect();
                    parked.into_iter().for_each(|it| self.fail(it.index, it.error, &refused));
                }
            }
        }
    }

    /// Lets the followers of a task go on. `cause` names the failure that keeps them from running.
    fn end(&mut self, index: usize, cause: Option<&'a str>) {
        self.ended[index] = true;
        for follower in std::mem::take(&mut self.followers[index]) {
            self.blocked_by[follower] = self.blocked_by[follower].or(cause);
            self.waiting[follower] -= 1;
            if self.waiting[follower] == 0 {
                self.ready.push_back((follower, Attempts::new(), None));
            }
        }
    }

    fn succeed(&mut self, index: usize, attempts: &Attempts, done: Done) {
        let (step, action) = self.describe(index);
        let name = &step.name;
        if done.needless {
            self.announce(Event::Skipped { name, action, reason: "there is nothing left to do" });
        } else {
            *self.summary(index).done.entry(action).or_default() += 1;
            let (identifier, took) = (done.identifier.as_ref(), attempts.began.elapsed());
            self.announce(Event::Finished { name, action, identifier, took });
            self.execution(index).successes.borrow_mut().push(Success { task: index, step, action, at: now() });
            for parked in &mut self.parked {
                parked.news += usize::from(self.siblings.are_related(&self.tasks[parked.index], &self.tasks[index]));
            }
        }
        self.end(index, None);
    }

    fn skip(&mut self, index: usize) {
        let ((step, action), blocked_by) = (self.describe(index), self.blocked_by[index]);
        if action == Action::None {
            return self.end(index, blocked_by);
        }
        let reason = match blocked_by {
            Some(cause) if !self.execution(index).is_halted() => format!("it waits for {cause}, which failed"),
            _ => "the run was stopped".to_owned(),
        };
        self.announce(Event::Skipped { name: &step.name, action, reason: &reason });
        self.summary(index).skipped += 1;
        self.end(index, blocked_by.or(Some(&step.name)));
    }

    fn fail(&mut self, index: usize, mut error: OperationError, refused: &[&Task]) {
        let (runner, (step, action)) = (&self.execution(index).runner, self.describe(index));
        let waiting: Vec<_> = self.downstream(index).into_iter().map(|task| &self.tasks[task]).collect();
        let (plan, remedy) = (self.all.plan, |holder: &str| runner.how_to_delete_first(holder));
        if let Some(explanation) = deadlock(plan, &self.tasks[index], &error, refused, &waiting, remedy) {
            error.advice = Some(explanation);
        }
        let name = &step.name;
        self.announce(Event::Failed { name, action, unfinished: runner.state.entry(name).operation.is_some() });
        self.summary(index).failures.push(runner.problem(name, error));
        self.summary(index).failed.push(name.clone());
        self.end(index, Some(name));
    }

    /// The tasks that can run only after this one.
    fn downstream(&self, index: usize) -> BTreeSet<usize> {
        let (mut found, mut open) = (BTreeSet::new(), vec![index]);
        while let Some(task) = open.pop() {
            open.extend(self.followers[task].iter().filter(|follower| found.insert(**follower)));
        }
        found
    }

    fn is_sibling(&self, index: usize, other: usize) -> bool {
        other != index
            && !matches!(self.describe(other).1, Action::None | Action::Forget)
            && self.siblings.are_related(&self.tasks[index], &self.tasks[other])
    }

    /// Sets a refused task aside if a sibling may clear its way, or just has. Otherwise it has failed.
    fn park(&mut self, index: usize, attempts: Attempts, error: OperationError) {
        if !matches!(error.retry, Retry::Refused | Retry::Taken | Retry::Transient) || self.execution(index).is_halted()
        {
            return self.fail(index, error, &[]);
        }
        let successes = self.execution(index).successes.borrow();
        let news = successes[attempts.successes_seen..].iter().filter(|it| self.is_sibling(index, it.task)).count();
        drop(successes);
        let downstream = self.downstream(index);
        let is_to_run = |other: &usize| {
            !self.ended[*other]
                && self.blocked_by[*other].is_none()
                && !downstream.contains(other)
                && self.is_sibling(index, *other)
        };
        let next = self.running.iter().copied().chain(0..self.tasks.len()).find(is_to_run);
        if news == 0 && next.is_none() {
            return self.fail(index, error, &[]);
        }
        if let (Some(next), 0) = (next, self.parkings[index])
            && self.parked.iter().all(|parked| parked.index != next)
        {
            let (name, sibling) = (&self.describe(index).0.name, &self.describe(next).0.name);
            let text = format!("waiting for {sibling}, which may clear its way. The service says: {}", error.message);
            self.execution(index).runner.notice(name, &text);
        }
        self.parkings[index] += 1;
        self.parked.push(Parked { index, error, attempts, news });
    }

    /// Queues parked tasks again. Each try needs twice as many sibling successes as the last, so that a thousand
    /// siblings cost ten tries. One will do once no sibling is running.
    fn wake(&mut self) {
        let mut parked = std::mem::take(&mut self.parked);
        let is_due = |it: &mut Parked| {
            let enough = 2_usize.saturating_pow(self.parkings[it.index] - 1);
            it.news >= enough || (it.news > 0 && !self.running.iter().any(|other| self.is_sibling(it.index, *other)))
        };
        let due: Vec<_> = parked.extract_if(.., is_due).collect();
        for Parked { index, error, mut attempts, .. } in due {
            if !self.running.iter().any(|other| self.is_sibling(index, *other)) {
                let successes = self.execution(index).successes.borrow();
                let mut since = successes[attempts.successes_seen..].iter().rev().map(|success| success.task);
                attempts.resume(since.find(|task| self.is_sibling(index, *task)));
            }
            self.ready.push_back((index, attempts, Some(error)));
        }
        self.parked = parked;
    }
}
