//! What state remembers of the whole stack once a run's tasks are done: its outputs and its look-ups.

use super::execution::{Execution, Summary};
use crate::plan::{Action, Attributes, Known, Options, Purpose};
use crate::record::{Entries, Header};
use crate::spec::{Lookup, Problem, Stack};

impl Execution<'_> {
    /// `stack` is `None` for a destroy.
    pub async fn closing_header(self, stack: Option<&Stack>, options: &Options, summary: &mut Summary) -> Header {
        let mut header = self.runner.refresh.header.clone();
        let is_revert = matches!(options.purpose, Purpose::Revert(_));
        match stack {
            // A revert carries out no edit to the outputs, unless a new resource has outdated them.
            Some(_) if is_revert && !summary.done.contains_key(&Action::Create) => {}
            Some(stack) => summary.failures.extend(self.renew_outputs(stack, &mut header).await),
            None if self.runner.state.peek().is_empty() => header.outputs.clear(),
            None => self.drop_lost_outputs(&mut header),
        }
        for success in self.successes.borrow().iter().filter(|success| success.action == Action::Delete) {
            header.last_deleted.insert(success.step.type_name.clone(), success.at);
        }
        if summary.is_success() && options.purpose == Purpose::Converge {
            header.replacing.clear();
        }
        let is_gone = self.runner.state.peek().is_empty();
        let is_whole =
            options.purpose == Purpose::Converge && options.targets.is_empty() && options.excludes.is_empty();
        let storable = self.runner.refresh.storable_templates();
        let is_storable =
            |lookup: &Lookup| !lookup.is_template() || (stack.is_some() && storable.contains(&lookup.to_string()));
        for (lookup, answer) in self.answers.into_inner().fetched.into_iter().filter(|(it, _)| is_storable(it)) {
            let Some(answer) = answer.ok().filter(|answer| !answer.is_sensitive()) else { continue };
            match is_whole && summary.is_success() {
                true => drop(header.lookups.insert(lookup.to_string(), answer)),
                false => header.note_lookup(lookup.to_string(), &answer),
            }
        }
        if is_gone {
            header.forget_zones();
            header.conditions.clear();
        }
        header
    }

    /// Returns a problem for each output that cannot be resolved. Such an output is dropped, and the others are kept.
    async fn renew_outputs(&self, stack: &Stack, header: &mut Header) -> Vec<Problem> {
        let refresh = self.runner.refresh;
        let mut attributes = self.attributes.take();
        attributes.retain(|_, known| !known.is_written);
        let mut remembered = self.runner.state.entries();
        remembered.retain(|name, _| !attributes.contains_key(name));
        attributes.extend(Attributes::all_remembered(&remembered, &refresh.context.registry));
        let known = Known::new(Some(stack), &attributes, &refresh.answers);
        header.conditions.extend(stack.decide_late_conditions(&known).0);
        let (old, mut problems) = (std::mem::take(&mut header.outputs), stack.contradictions(&known));
        self.attributes.replace(attributes);
        for (name, output) in stack.each_output() {
            match self.evaluate(|facts| Ok(output(facts))).await {
                Ok(Ok(None)) => {}
                Ok(Ok(Some(mut value))) => {
                    refresh.vault.stamp(&mut value);
                    let value = if value.unknown().is_some() { old.get(name).cloned() } else { Some(value) };
                    header.outputs.extend(value.map(|value| (name.to_owned(), value)));
                }
                Ok(Err(found)) => problems.extend(found),
                // A request failed, which says nothing against the value that state has.
                Err(error) => {
                    header.outputs.extend(old.get(name).map(|value| (name.to_owned(), value.clone())));
                    problems.push(self.runner.problem(&format!("output {name}").as_str().into(), error));
                }
            }
        }
        problems
    }

    /// After a partial destroy, drops the outputs that came from what it deleted.
    fn drop_lost_outputs(&self, header: &mut Header) {
        let refresh = self.runner.refresh;
        let Some(stack) = &refresh.stack else { return };
        let [before, after] = [&self.plan.entries, &self.runner.state.entries()].map(|entries: &Entries| {
            let attributes = Attributes::all_remembered(entries, &refresh.context.registry);
            let mut outputs =
                stack.outputs(&Known::new(Some(stack), &attributes, &refresh.answers)).unwrap_or_default();
            outputs.retain(|_, value| value.unknown().is_none());
            outputs
        });
        header.outputs.retain(|name, _| !before.contains_key(name) || after.contains_key(name));
    }
}
