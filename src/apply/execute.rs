//! Carrying out a confirmed plan.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Instant;

use tokio::sync::{Mutex, Semaphore};

use super::execution::{Execution, MOST_OPERATIONS, Tally};
use super::queue::Queue;
use crate::operation::Operator;
use crate::plan::schedule::schedule;
use crate::plan::{Action, Contributions, Known, Options, Plan, Purpose, Step};
use crate::record::Header;
use crate::refresh::Survey;
use crate::runtime::Ledger;

/// Operations between their intent and its answer. An interrupt cannot hold these back, so they are few.
const MOST_STARTING: usize = 64;

/// Returns what was done, and the header with the stack's outputs as they now are.
pub(super) async fn execute<'a>(
    survey: &'a Survey<'a>,
    ledger: &'a Ledger,
    plan: &'a Plan,
    options: &Options,
    looked_at: Instant,
) -> (Tally, Header) {
    let registry = &survey.context.registry;
    let deleted: HashSet<_> =
        plan.steps.iter().filter(|step| step.action() == Action::Delete).map(|step| step.name.as_str()).collect();
    let contributions = &Contributions::while_deleting(&plan.entries, registry, |name| deleted.contains(name));
    let stack = if options.purpose == Purpose::Destroy { None } else { survey.stack.as_ref() };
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
        successes: RefCell::default(),
    };
    let mut tally = Queue::new(&execution, &schedule(plan, stack)).run().await;
    tally.recorded = plan.steps.iter().filter(|step| step.has_work() && !step.writes()).count();
    if !plan.steps.iter().any(Step::has_work) {
        tally.recorded = plan.changed_parameters().count();
    }
    let header = execution.closing_header(stack, options, &tally).await;
    (tally, header)
}
