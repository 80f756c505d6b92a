//! What state remembers of the whole stack once a run's tasks are done: its outputs and its look-ups.

use super::execution::{Execution, Success, Summary};
use crate::address::Address;
use crate::plan::{Action, Attributes, Known, Options, Purpose};
use crate::record::{Entries, Header};
use crate::spec::{Lookup, Problem, Stack};

impl Execution<'_> {
    /// Takes from state the attributes of each resource that was not planned, or whose write did not come about.
    pub fn settle_attributes(&self) {
        let mut attributes = self.attributes.borrow_mut();
        attributes.retain(|_, known| !known.is_written);
        let mut remembered = self.runner.state.entries();
        remembered.retain(|name, _| !attributes.contains_key(name));
        attributes.extend(Attributes::all_remembered(&remembered, &self.runner.refresh.context.registry));
    }

    pub async fn closing_header(&self, options: &Options, summary: &mut Summary) -> Header {
        let refresh = self.runner.refresh;
        let stack = if options.purpose == Purpose::Destroy { None } else { refresh.stack.as_ref() };
        let mut header = refresh.header.clone();
        let is_revert = matches!(options.purpose, Purpose::Revert(_));
        match stack {
            // A revert carries out no edit to the outputs, unless a new resource has outdated them.
            Some(_) if is_revert && !summary.done.contains_key(&Action::Create) => {}
            Some(stack) => {
                let problems = self.renew_outputs(stack, &mut header).await;
                self.renew_offers(stack, &mut header).await;
                summary.failures.extend(problems);
            }
            None if self.runner.state.peek().is_empty() => header.outputs.clear(),
            None => self.drop_lost_outputs(&mut header),
        }
        let is_own_delete =
            |it: &&Success<'_>| it.action == Action::Delete && it.step.name.stack() == refresh.context.prefix();
        for success in self.successes.borrow().iter().filter(is_own_delete) {
            header.last_deleted.insert(success.step.type_name.clone(), success.at);
        }
        if summary.is_success() && options.purpose == Purpose::Converge {
            header.replacing.clear();
        }
        let is_gone = self.runner.state.peek().is_empty();
        let is_whole = options.purpose == Purpose::Converge && !options.is_scoped();
        let storable = self.runner.refresh.storable_templates();
        let is_storable =
            |lookup: &Lookup| !lookup.is_template() || (stack.is_some() && storable.contains(&lookup.to_string()));
        let answers = self.answers.lock().await.clone();
        if is_whole && summary.is_success() && stack.is_some() {
            header.uses = refresh.uses(&answers.links);
        }
        for (lookup, answer) in answers.fetched.into_iter().filter(|(it, _)| is_storable(it)) {
            let Some(answer) = answer.ok().filter(|answer| !answer.is_sensitive()) else { continue };
            match is_whole && summary.is_success() {
                true => drop(header.lookups.insert(lookup.to_string(), answer)),
                false => header.note_lookup(lookup.to_string(), &answer),
            }
        }
        if stack.is_none() {
            let entries = self.runner.state.peek();
            let is_lost = |source: &Address| {
                self.plan.entries.contains_key(source)
                    && source.stack() == refresh.context.prefix()
                    && !entries.contains_key(source)
            };
            header.offers.retain(|offered| !is_gone && !offered.sources.iter().any(is_lost));
            header.uses.retain(|_| !is_gone);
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
        let mut problems = {
            let answers = self.answers.lock().await;
            let attributes = self.attributes.borrow();
            let known = Known::new(Some(stack), &attributes, &answers);
            header.conditions.extend(stack.decide_late_conditions(&known).0);
            stack.contradictions(&known)
        };
        let old = std::mem::take(&mut header.outputs);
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

    /// An offer that cannot be resolved keeps its value, since its output has reported why, and others may rely on it.
    async fn renew_offers(&self, stack: &Stack, header: &mut Header) {
        let (refresh, old) = (self.runner.refresh, std::mem::take(&mut header.offers));
        for offer in refresh.kept_offers() {
            match self.evaluate(|facts| stack.evaluate_offer(&offer, facts)).await {
                Ok(mut offered) if offered.value.unknown().is_none() => {
                    refresh.vault.stamp(&mut offered.value);
                    header.offers.push(offered);
                }
                _ => header.offers.extend(old.iter().find(|it| it.offer == offer).cloned()),
            }
            header.known_as.insert(refresh.source.stack.clone());
        }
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
