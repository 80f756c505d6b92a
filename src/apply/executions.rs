//! The stacks of one apply, and the values that pass from one to another as they become known.

use std::collections::HashMap;

use super::attempts::Attempts;
use super::execution::{Done, Execution};
use crate::address::Address;
use crate::operation::OperationError;
use crate::plan::links::Link;
use crate::plan::schedule::{Task, Work};
use crate::plan::{Plan, Specs};
use crate::runtime::RunError;

pub(super) struct Executions<'a> {
    pub plan: &'a Plan,
    pub specs: &'a dyn Specs,
    pub stacks: Vec<Execution<'a>>,
    by_prefix: HashMap<&'a str, usize>,
}

impl<'a> Executions<'a> {
    pub fn new(plan: &'a Plan, specs: &'a dyn Specs, stacks: Vec<Execution<'a>>) -> Self {
        let by_prefix = stacks.iter().map(|it| it.runner.refresh.context.prefix()).zip(0..).collect();
        Self { plan, specs, stacks, by_prefix }
    }

    /// Which of `stacks` a task is in.
    pub fn index_of(&self, task: &Task) -> usize {
        self.by_prefix.get(self.plan.steps[task.step].name.stack()).copied().unwrap_or_default()
    }

    /// As `Execution::perform`, with what the resource takes from other stacks.
    pub async fn perform(&self, task: &Task, attempts: &mut Attempts) -> Option<Result<Done, OperationError>> {
        let execution = &self.stacks[self.index_of(task)];
        if let (Work::Create | Work::Update, Some(resource)) =
            (&task.work, self.specs.resource(&self.plan.steps[task.step].name))
            && self.stacks.len() > 1
            && !execution.is_halted()
            && let Err(error) = self.renew_links(execution, &|source| resource.depends_on.contains(source)).await
        {
            return Some(Err(error));
        }
        execution.perform(task, attempts).await
    }

    /// Asks again for each link that the plan did not know, and whose sources are all done. One that is asked for
    /// sooner would read or look up what is yet to be made.
    pub async fn renew_links(
        &self,
        asker: &Execution<'a>,
        is_done: &dyn Fn(&Address) -> bool,
    ) -> Result<(), OperationError> {
        let is_due = |link: &Link| link.offered.value.unknown().is_some() && link.offered.sources.iter().all(is_done);
        let due: Vec<_> = {
            let answers = asker.answers.lock().await;
            answers
                .links
                .iter()
                .filter(|(lookup, link)| is_due(link) && asker.runner.refresh.may_use(lookup))
                .map(|(lookup, link)| (lookup.clone(), link.clone()))
                .collect()
        };
        for (lookup, link) in due {
            let Some(giver) = self.by_prefix.get(link.stack.as_str()).map(|index| &self.stacks[*index]) else {
                continue;
            };
            let Some(stack) = &giver.runner.refresh.stack else { continue };
            // The plan has no cycle of stacks, so this ends.
            Box::pin(self.renew_links(giver, is_done)).await?;
            let offered = giver.evaluate(|facts| stack.evaluate_offer(&link.offered.offer, facts)).await?;
            asker.runner.refresh.vault.learn(&offered.value);
            let misfits: Vec<_> =
                asker.runner.refresh.stack.iter().flat_map(|it| it.link_violations(&lookup, &offered.value)).collect();
            if !misfits.is_empty() {
                return Err(RunError(misfits).into());
            }
            asker.answers.lock().await.links.insert(lookup, Link { offered, ..link });
        }
        Ok(())
    }
}
