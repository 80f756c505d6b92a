//! Carrying out a confirmed plan.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use tokio::sync::{Mutex, Semaphore};

use super::execution::{Execution, MAX_OPERATIONS, Summary};
use super::executions::Executions;
use super::queue::Queue;
use crate::operation::OperationRunner;
use crate::plan::schedule::schedule;
use crate::plan::{Action, Contributions, Known, Options, Plan, Purpose, Specs, Step};
use crate::record::Header;
use crate::refresh::Group;
use crate::runtime::StateHandle;

/// Operations between their intent and its answer. An interrupt cannot hold these back, so they are few.
const MAX_STARTING: usize = 64;

/// Runs one graph of tasks over all stacks. `states` and `parts` have each member's state and its part of the plan.
/// Returns for each what was done, and its header with the outputs as they now are.
pub(super) async fn execute(
    group: &Group<'_>,
    states: &[StateHandle],
    (plan, parts): (&Plan, &[&Plan]),
    options: &Options,
    checked_at: Instant,
) -> Vec<(Summary, Header)> {
    let Some(context) = group.members.first().map(|first| first.context) else { return Vec::new() };
    let is_destroy = options.purpose == Purpose::Destroy;
    let deleted: HashSet<_> =
        plan.steps.iter().filter(|step| step.action() == Action::Delete).map(|step| step.name.as_str()).collect();
    let contributed =
        |part: &&Plan| Contributions::while_deleting(&part.entries, &context.registry, |name| deleted.contains(name));
    let contributions: Vec<_> = parts.iter().map(contributed).collect();
    let starting = Rc::new(Semaphore::new(context.parallelism.unwrap_or(MAX_STARTING).clamp(1, MAX_OPERATIONS)));
    let (part_locks, successes) = (Rc::default(), Rc::default());
    let stacks = group.members.iter().enumerate().map(|(index, refresh)| {
        let (stack, attributes) = (if is_destroy { None } else { refresh.stack.as_ref() }, &parts[index].attributes);
        let mut answers = refresh.answers.clone();
        let planned = Known::new(stack, attributes, &refresh.answers);
        answers.fetched.retain(|lookup, _| planned.outdated(lookup).is_none());
        Execution {
            runner: OperationRunner {
                refresh,
                state: &states[index],
                contributions: &contributions[index],
                waits: true,
            },
            plan,
            attributes: RefCell::new(attributes.clone()),
            answers: Mutex::new(answers),
            starting: Rc::clone(&starting),
            part_locks: Rc::clone(&part_locks),
            checked_at,
            successes: Rc::clone(&successes),
        }
    });
    let all = Executions::new(plan, group, stacks.collect());
    let tasks = schedule(plan, (!is_destroy).then_some(group as &dyn Specs));
    let summaries = Queue::new(&all, &tasks).run().await;
    all.stacks.iter().for_each(Execution::settle_attributes);
    let mut endings = Vec::new();
    for ((execution, mut summary), part) in all.stacks.iter().zip(summaries).zip(parts) {
        summary.recorded = part.steps.iter().filter(|step| step.has_work() && !step.writes()).count();
        if !part.steps.iter().any(Step::has_work) {
            summary.recorded = part.changed_parameters().count();
        }
        // The stack that gives a value reports why it cannot.
        if !is_destroy {
            drop(all.renew_links(execution, &|_| true).await);
        }
        let header = execution.closing_header(options, &mut summary).await;
        endings.push((summary, header));
    }
    endings
}
