//! Carrying out a confirmed plan.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Instant;

use tokio::sync::{Mutex, Semaphore};

use super::execution::{Execution, MAX_OPERATIONS, Summary};
use super::queue::Queue;
use crate::operation::OperationRunner;
use crate::plan::schedule::schedule;
use crate::plan::{Action, Contributions, Known, Options, Plan, Purpose, Step};
use crate::record::Header;
use crate::refresh::Refresh;
use crate::runtime::StateHandle;

/// Operations between their intent and its answer. An interrupt cannot hold these back, so they are few.
const MAX_STARTING: usize = 64;

/// Returns what was done, and the header with the stack's outputs as they now are.
pub(super) async fn execute<'a>(
    refresh: &'a Refresh<'a>,
    state: &'a StateHandle,
    plan: &'a Plan,
    options: &Options,
    checked_at: Instant,
) -> (Summary, Header) {
    let registry = &refresh.context.registry;
    let deleted: HashSet<_> =
        plan.steps.iter().filter(|step| step.action() == Action::Delete).map(|step| step.name.as_str()).collect();
    let contributions = &Contributions::while_deleting(&plan.entries, registry, |name| deleted.contains(name));
    let stack = if options.purpose == Purpose::Destroy { None } else { refresh.stack.as_ref() };
    let mut answers = refresh.answers.clone();
    let planned = Known::new(stack, &plan.attributes, &refresh.answers);
    answers.fetched.retain(|lookup, _| planned.outdated(lookup).is_none());
    let execution = Execution {
        runner: OperationRunner { refresh, state, contributions, waits: true },
        plan,
        attributes: RefCell::new(plan.attributes.clone()),
        answers: Mutex::new(answers),
        starting: Semaphore::new(refresh.context.parallelism.unwrap_or(MAX_STARTING).clamp(1, MAX_OPERATIONS)),
        part_locks: Default::default(),
        checked_at,
        successes: RefCell::default(),
    };
    let mut summary = Queue::new(&execution, &schedule(plan, stack)).run().await;
    summary.recorded = plan.steps.iter().filter(|step| step.has_work() && !step.writes()).count();
    if !plan.steps.iter().any(Step::has_work) {
        summary.recorded = plan.changed_parameters().count();
    }
    let header = execution.closing_header(stack, options, &mut summary).await;
    (summary, header)
}
