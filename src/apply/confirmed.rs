//! A plan from its confirmation on: what state must hold before the first request, and after the last.

use std::collections::BTreeMap;
use std::time::Instant;

use futures::future::{join_all, try_join_all};

use super::execute::execute;
use super::execution::Summary;
use super::publish::publish;
use crate::address::Address;
use crate::history::{self, Ending};
use crate::plan::{Action, Options, Plan, Purpose};
use crate::record::PresumedGone;
use crate::refresh::{Group, Refresh};
use crate::runtime::{RunError, StateHandle, now};
use crate::value::Value;

pub(super) struct Confirmed<'a> {
    pub command: &'a str,
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub is_saved: bool,
    /// When the plan's looks were done.
    pub checked_at: Instant,
}

impl Confirmed<'_> {
    /// Returns what was done, and the outputs of every stack.
    pub async fn carry_out(
        &self,
        mut group: Group<'_>,
        states: &[StateHandle],
    ) -> Result<(Summary, BTreeMap<String, Value>), RunError> {
        let parts: Vec<_> = group.members.iter().map(|it| self.plan.of_stack(it.context.prefix())).collect();
        let parts: Vec<&Plan> = parts.iter().map(|part| &**part).collect();
        let has_something = |index: &usize| self.needs_state(&group.members[*index], &states[*index], parts[*index]);
        let stored: Vec<_> = (0..states.len()).filter(has_something).collect();
        for &index in &stored {
            publish(&group.members[index], parts[index]).await?;
        }
        let recordings = join_all(
            stored.iter().map(|&it| history::begin(&group.members[it], parts[it], self.options, self.command)),
        )
        .await;
        for &index in &stored {
            self.note(&mut group.members[index], parts[index]);
        }
        // An entry reaches its new stack before it leaves the old one, so a kill never leaves it in neither.
        let departures: Vec<_> = group.departures().collect();
        try_join_all(stored.iter().map(|&it| self.store(&group.members[it], &states[it], parts[it], &departures)))
            .await?;
        for (state, refresh) in states.iter().zip(&group.members) {
            if departures.iter().any(|name| state.peek().contains_key(*name)) {
                let mut entries = state.entries();
                entries.retain(|name, _| !departures.contains(&name));
                state.store(&refresh.header, &entries).await?;
            }
        }
        let endings = execute(&group, states, (self.plan, &parts), self.options, self.checked_at).await;
        let open =
            stored.iter().map(|&index| (&states[index], &endings[index].1)).filter(|(state, _)| !state.is_broken());
        let closed = join_all(open.map(async |(state, header)| state.store(header, &state.entries()).await)).await;
        closed.into_iter().collect::<Result<(), _>>()?;
        let finished = recordings.into_iter().zip(&stored).map(|(recording, &index)| {
            let Summary { failures, failed, skipped, .. } = &endings[index].0;
            recording.finish(
                group.members[index].context,
                &states[index],
                Ending { failures, failed, skipped: *skipped },
            )
        });
        join_all(finished).await;
        let (mut whole, mut outputs) = (Summary::default(), BTreeMap::new());
        for ((summary, header), refresh) in endings.into_iter().zip(&group.members) {
            whole.add(summary);
            let qualified = |name: String| Address::from(&*name).qualified(refresh.context.prefix()).to_string();
            outputs.extend(header.outputs.into_iter().map(|(name, value)| (qualified(name), value)));
        }
        Ok((whole, outputs))
    }

    /// A stack that has no state gets none until there is something to remember.
    fn needs_state(&self, refresh: &Refresh<'_>, state: &StateHandle, part: &Plan) -> bool {
        let has_outputs = refresh.stack.as_ref().is_some_and(|it| it.each_output().next().is_some());
        let has_outputs = has_outputs && self.options.purpose == Purpose::Converge;
        state.header().is_some() || part.has_work() || !part.entries.is_empty() || has_outputs
    }

    /// Updates the header with all that must be durable before the first request.
    fn note(&self, refresh: &mut Refresh<'_>, part: &Plan) {
        if self.options.purpose == Purpose::Converge && refresh.stack.is_some() {
            refresh.parameters.remember(&mut refresh.header);
            refresh.header.note_uses(refresh.uses(&refresh.answers.links));
            // A saved plan has the file that it was made from, which need not be here.
            if !self.is_saved || refresh.header.spec.is_none() {
                refresh.claim_stack();
            }
        }
        refresh.header.contributors = refresh.neighbours_at_hand().contributors(&part.entries);
        let replacing = self.options.replace.iter().filter(|name| name.stack() == refresh.context.prefix());
        refresh.header.replacing = replacing.cloned().collect();
        for step in part.steps.iter().filter(|step| step.vanished && step.action() == Action::Create) {
            let old = part.entries.get(&step.name).and_then(|entry| entry.current.as_ref());
            // A create under the old identifier collides with the old resource if that is alive, so it needs no note.
            let Some(old) = old.filter(|old| step.identifier.as_ref() != Some(&old.identifier)) else { continue };
            let (name, type_name, identifier) = (step.name.clone(), old.type_name.clone(), old.identifier.clone());
            refresh.header.presumed_gone.push(PresumedGone { name, type_name, identifier, since: now() });
        }
    }

    /// Stores a stack's part, and keeps those of `departures` that the stack has.
    async fn store(
        &self,
        refresh: &Refresh<'_>,
        state: &StateHandle,
        part: &Plan,
        departures: &[&Address],
    ) -> Result<(), RunError> {
        let mut entries = part.confirmed_entries();
        entries.extend(departures.iter().filter_map(|old| Some(((*old).clone(), state.peek().get(*old)?.clone()))));
        if self.is_saved {
            state.advance_serial(&refresh.header).await?;
        }
        Ok(state.store(&refresh.header, &entries).await?)
    }
}
