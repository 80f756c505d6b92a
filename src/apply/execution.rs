//! Running a plan's tasks: each as soon as those before it are done. One failure stops only what waits for it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Instant;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::sync::{Mutex, Semaphore};

use super::task::Done;
use crate::observe::{Event, Survey};
use crate::plan::schedule::{Task, Work, schedule};
use crate::plan::{Action, Answers, Attributes, Contributions, Known, Options, Plan, Purpose, Step};
use crate::record::Header;
use crate::recover::{Ledger, Operator, Trouble};
use crate::spec::{Facts, Problem};

/// Operations under way at once. One that waits costs no request slot, so this bounds only memory and polling.
const MOST_OPERATIONS: usize = 512;
/// Operations between their intent and its answer. An interrupt cannot hold these back, so they are few.
const MOST_STARTING: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub done: BTreeMap<Action, usize>,
    pub failures: Vec<Problem>,
    /// The resources that the failures are of.
    pub failed: Vec<String>,
    pub skipped: usize,
    /// Resources of which only state changed: their name, or their terms.
    pub recorded: usize,
}

impl Tally {
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.skipped == 0
    }
}

pub(super) struct Execution<'a> {
    pub operator: Operator<'a>,
    pub plan: &'a Plan,
    pub attributes: RefCell<HashMap<String, Attributes>>,
    pub answers: Mutex<Answers>,
    pub starting: Semaphore,
    /// When the plan's looks were done.
    pub looked_at: Instant,
}

/// What a task does, in the user's terms.
pub(super) fn action_of(step: &Step, work: &Work) -> Action {
    match (work, step.action) {
        (Work::Put, Action::Replace) => Action::Create,
        (Work::Put, action) | (Work::Dispose { current: true }, action) => action,
        (_, Action::Replace) if step.replacement.as_ref().is_some_and(|r| r.policy == crate::spec::Policy::Retain) => {
            Action::Forget
        }
        _ => Action::Delete,
    }
}

impl<'a> Execution<'a> {
    /// Returns what was done, and the header with the stack's outputs as they now are.
    pub async fn run(
        survey: &'a Survey<'a>,
        ledger: &'a Ledger,
        plan: &'a Plan,
        options: &Options,
        looked_at: Instant,
    ) -> (Tally, Header) {
        let registry = &survey.context.registry;
        let contributions = &Contributions::of(&plan.entries, registry);
        let stack = survey.stack.as_ref().filter(|_| options.purpose != Purpose::Destroy);
        let mut answers = survey.answers.clone();
        let planned = Known::new(stack, &plan.attributes, &survey.answers);
        answers.fetched.retain(|lookup, _| planned.outdated(lookup).is_none());
        let execution = Execution {
            operator: Operator { survey, ledger, contributions, patient: true },
            plan,
            attributes: RefCell::new(plan.attributes.clone()),
            answers: Mutex::new(answers),
            starting: Semaphore::new(survey.context.parallelism.unwrap_or(MOST_STARTING).clamp(1, MOST_OPERATIONS)),
            looked_at,
        };
        let mut tally = execution.run_tasks(&schedule(plan, stack)).await;
        tally.recorded = plan.steps.iter().filter(|step| step.has_work() && !step.writes()).count();
        let header = execution.closing_header(stack, options, &tally).await;
        (tally, header)
    }

    /// Evaluates with what is known by now, fetching the look-ups that had to wait for it.
    pub async fn evaluate<T>(&self, evaluate: impl Fn(&dyn Facts) -> Result<T, Vec<Problem>>) -> Result<T, Trouble> {
        let survey = self.operator.survey;
        let mut answers = self.answers.lock().await;
        loop {
            let (result, unanswered) = {
                let attributes = self.attributes.borrow();
                let known = Known::new(survey.stack.as_ref(), &attributes, &answers);
                (evaluate(&known), known.unanswered())
            };
            if let Some(problem) = unanswered.iter().find_map(|lookup| answers.fetched.get(lookup)?.as_ref().err()) {
                return Err(crate::observe::Failure::from(problem.clone()).into());
            }
            if unanswered.is_empty() {
                return result.map_err(|problems| crate::observe::Failure(problems).into());
            }
            answers.fetched.extend(survey.look_up(&unanswered.into_iter().collect::<Vec<_>>()).await?);
        }
    }

    pub fn is_halted(&self) -> bool {
        self.operator.survey.context.stop.is_requested() || self.operator.ledger.is_broken()
    }

    async fn run_tasks(&self, tasks: &[Task]) -> Tally {
        let console = &self.operator.survey.context.console;
        let describe = |index: usize| {
            let step = &self.plan.steps[tasks[index].step];
            (step, action_of(step, &tasks[index].work))
        };
        let mut waiting: Vec<_> = tasks.iter().map(|task| task.after.len()).collect();
        let mut followers = vec![Vec::new(); tasks.len()];
        tasks
            .iter()
            .enumerate()
            .for_each(|(index, task)| task.after.iter().for_each(|first| followers[*first].push(index)));
        let mut ready: VecDeque<_> = (0..tasks.len()).filter(|index| waiting[*index] == 0).collect();
        // For each task that cannot run, the step whose failure is the cause.
        let mut doomed: Vec<Option<&str>> = vec![None; tasks.len()];
        let (mut running, mut tally) = (FuturesUnordered::new(), Tally::default());
        console.event(Event::Applying {
            operations: (0..tasks.len()).filter(|index| describe(*index).1 != Action::None).count(),
        });
        loop {
            while let Some(index) = ready.pop_front_if(|_| running.len() < MOST_OPERATIONS) {
                let ((step, action), runs) = (describe(index), doomed[index].is_none());
                running.push(Box::pin(async move {
                    let began = Instant::now();
                    let result = if runs && action != Action::None {
                        self.perform(step, &tasks[index].work).await
                    } else {
                        None
                    };
                    (index, result, began.elapsed())
                }));
            }
            let Some((index, result, took)) = running.next().await else { return tally };
            let (step, action) = describe(index);
            let name = step.name.as_str();
            let cause = match result {
                Some(Ok(Done { needless: true, .. })) => {
                    console.event(Event::Skipped { name, action, reason: "there is nothing left to do" });
                    None
                }
                Some(Ok(Done { identifier, .. })) => {
                    *tally.done.entry(action).or_default() += 1;
                    console.event(Event::Finished { name, action, identifier: identifier.as_ref(), took });
                    None
                }
                Some(Err(trouble)) => {
                    let problem = self.operator.problem(name, trouble);
                    let unfinished = self.operator.ledger.entry(name).operation.is_some();
                    console.event(Event::Failed { name, action, unfinished });
                    tally.failures.push(problem);
                    tally.failed.push(name.to_owned());
                    Some(name)
                }
                None if action == Action::None => doomed[index],
                None => {
                    let cause = doomed[index].filter(|_| !self.is_halted());
                    let reason = cause.map_or_else(
                        || "the run was stopped".to_owned(),
                        |cause| format!("it waits for {cause}, which failed"),
                    );
                    console.event(Event::Skipped { name, action, reason: &reason });
                    tally.skipped += 1;
                    doomed[index].or(Some(name))
                }
            };
            for follower in &followers[index] {
                doomed[*follower] = doomed[*follower].or(cause);
                waiting[*follower] -= 1;
                ready.extend((waiting[*follower] == 0).then_some(*follower));
            }
        }
    }
}
