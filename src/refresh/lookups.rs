//! Fetching what a spec looks up, each at most once a run.

use std::collections::HashMap;

use super::{Refresh, SpecRequirement};
use crate::plan::{Attributes, Known};
use crate::provider::{ErrorKind, ProviderError};
use crate::record::Entries;
use crate::runtime::{RunError, advised};
use crate::spec::{self, Lookup, Problem};
use crate::value::{Secret, Value};

impl Refresh<'_> {
    /// Fetches look-ups without keeping the answers.
    pub async fn look_up(&self, lookups: &[Lookup]) -> Result<Vec<(Lookup, Result<Value, Problem>)>, ProviderError> {
        let mut answers = Vec::new();
        let (assets, folder) = (&self.context.assets, &self.source.folder);
        for (lookup, answer) in
            crate::secrets::fetch(&self.context.session, assets, folder, &self.header.lookups, lookups).await
        {
            match answer {
                Ok(value) => {
                    let value = match value {
                        Value::String(text) if self.is_set_from_a_secret(&lookup) => {
                            Value::Secret(Secret::new(text, lookup.to_string()))
                        }
                        other => other,
                    };
                    self.vault.learn(&value);
                    answers.push((lookup, Ok(value)));
                }
                Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault),
                Err(fault) => answers.push((lookup, Err(advised(fault.message, fault.advice)))),
            }
        }
        self.vault.warm();
        Ok(answers)
    }

    /// Whether the look-up reads what a resource of this stack is given from a secret.
    fn is_set_from_a_secret(&self, lookup: &Lookup) -> bool {
        let Some(stack) = &self.stack else { return false };
        let Some(provider) = stack.provider_of(lookup).and_then(|name| stack.resources.get(name)) else { return false };
        let nothing = HashMap::new();
        let Ok(given) = stack.evaluate(provider, &Known::new(Some(stack), &nothing, &self.answers)) else {
            return false;
        };
        let paths = provider.schema.quirks.provides.iter().flat_map(|fact| fact.paths.iter());
        paths.flat_map(|pattern| given.properties.select(pattern)).any(|(_, value)| value.is_sensitive())
    }

    pub(super) async fn fetch(&mut self, lookups: &[Lookup]) -> Result<(), RunError> {
        for (lookup, answer) in self.context.unless_stopped(async { Ok(self.look_up(lookups).await?) }).await? {
            if let Some(value) = answer.as_ref().ok().filter(|value| !value.is_sensitive()) {
                self.header.note_lookup(lookup.to_string(), value);
            }
            self.answers.fetched.insert(lookup, answer);
        }
        Ok(())
    }

    /// Conditions and parameters may depend on these. Secrets, and what the stack itself makes, wait until a
    /// resource in scope needs them.
    pub(super) async fn fetch_for_binding(&mut self) -> Result<(), RunError> {
        loop {
            self.link_outside().await?;
            if self.rebind_with_links()? {
                continue;
            }
            // A template may declare the resource that makes what another look-up reads.
            if self.fetch_templates().await? {
                self.bind()?;
                continue;
            }
            let (Some(stack), SpecRequirement::Spec) = (&self.stack, self.need) else { break };
            let due: Vec<_> = self
                .asked
                .iter()
                .filter(|lookup| !lookup.is_secret() && stack.provider_of(lookup).is_none())
                .cloned()
                .collect();
            if due.is_empty() {
                break;
            }
            self.fetch(&due).await?;
            let problems: Vec<_> = due.iter().filter_map(|lookup| self.placed_failure(lookup)).collect();
            if !problems.is_empty() {
                return Err(problems.into());
            }
            self.bind()?;
        }
        self.conclude_templates()
    }

    /// A failed look-up's problem, at the first resource that asks for it if any does.
    fn placed_failure(&self, lookup: &Lookup) -> Option<Problem> {
        let (unplaced, stack) = (self.answers.fetched.get(lookup)?.clone().err()?, self.stack.as_ref()?);
        let nothing = HashMap::new();
        let asker = stack.resources.values().find(|resource| {
            let known = Known::new(Some(stack), &nothing, &self.answers);
            let _ = stack.evaluate(resource, &known);
            known.unanswered().contains(lookup)
        });
        asker.and_then(|resource| self.answers.failure(lookup, stack, resource, &nothing)).or(Some(unplaced))
    }

    /// Makes the stack's secrets known, as far as they can be had, so that their echoes are masked.
    pub async fn learn_secrets(&mut self, entries: &Entries) -> Result<(), RunError> {
        let records = entries.iter().filter_map(|(name, entry)| Some((name, entry.current.as_ref()?)));
        let sent = records.flat_map(|(name, record)| [(name, &record.applied), (name, &record.assumed)]);
        let under_way =
            entries.iter().filter_map(|(name, entry)| Some((name, entry.operation.as_ref()?.intent.desired()?)));
        let sensitive: Vec<_> = sent.chain(under_way).filter(|(_, sent)| sent.is_sensitive()).collect();
        if sensitive.is_empty() {
            return Ok(());
        }
        let attributes = Attributes::all_remembered(entries, &self.context.registry);
        let known = Known::new(self.stack.as_ref(), &attributes, &self.answers);
        for (name, sent) in sensitive {
            let declared =
                self.stack.as_ref().and_then(|stack| stack.evaluate(stack.resources.get(name)?, &known).ok());
            declared.inspect(|declared| self.vault.learn(&declared.properties));
            for (_, leaf) in sent.leaves() {
                if let Value::Secret(secret) = leaf {
                    spec::resolve_text(secret.reference(), &known);
                }
            }
        }
        let is_due = |lookup: &Lookup| lookup.is_secret() && !self.answers.fetched.contains_key(lookup);
        let due: Vec<_> = known.unanswered().into_iter().filter(is_due).collect();
        self.fetch(&due).await
    }
}
