//! Nested templates and snippets that are kept in S3.

use std::collections::BTreeSet;

use futures::future::join_all;

use super::{Refresh, SpecRequirement};
use crate::provider::ErrorKind;
use crate::runtime::{Event, RunError, advised};
use crate::spec::{self, Lookup, Problem};
use crate::value::{S3Object, Value};

/// CloudFormation takes no larger template from S3.
const MAX_TEMPLATE_BYTES: usize = 1 << 20;

impl Refresh<'_> {
    /// The outer error stops the run whatever the command; the inner one is about this object.
    async fn read_template(&self, object: &S3Object) -> Result<Result<Value, Problem>, RunError> {
        Ok(match self.context.assets.get(object, MAX_TEMPLATE_BYTES).await {
            Ok(Some(bytes)) => spec::template_text(object, &bytes).map(Value::String),
            Ok(None) => Err(Problem::error(format!("there is no object {object}")).with_help("Check the key.")),
            Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault.into()),
            Err(fault) => Err(advised(fault.message, fault.advice)),
        })
    }

    /// Fetches the templates that binding asked for. Returns whether there were any.
    ///
    /// Where state is enough, one that cannot be read is a warning: a deleted bucket must not stand in a destroy's way.
    pub(super) async fn fetch_templates(&mut self) -> Result<bool, RunError> {
        let due = self.asked.iter().filter(|lookup| !self.answers.fetched.contains_key(lookup));
        let due: Vec<_> =
            due.filter_map(|it| if let Lookup::Template(object) = it { Some(object.clone()) } else { None }).collect();
        let reads = join_all(due.iter().map(|object| self.read_template(object)));
        let answers =
            self.context.unless_stopped(async { reads.await.into_iter().collect::<Result<Vec<_>, _>>() }).await?;
        let mut problems = Vec::new();
        for (object, mut answer) in due.iter().zip(answers) {
            let lookup = Lookup::Template(object.clone());
            if let Err(problem) = &answer {
                let unread = self.stack.iter().flat_map(|stack| stack.unread());
                let asker = unread.into_iter().find(|unread| unread.object.as_ref() == Some(object));
                problems.push(asker.map_or_else(|| problem.clone(), |unread| unread.because(problem)));
                if let Some(text @ Value::String(_)) = self.header.lookups.get(&lookup.to_string()) {
                    answer = Ok(text.clone());
                }
            }
            self.answers.fetched.insert(lookup, answer);
        }
        if self.need == SpecRequirement::Spec && !problems.is_empty() {
            return Err(problems.into());
        }
        self.context
            .console
            .event(Event::Warnings(&problems.into_iter().map(Problem::into_warning).collect::<Vec<_>>()));
        Ok(!due.is_empty())
    }

    /// The look-ups of the templates that state may keep for the offline gate. It keeps none that may hold a secret.
    pub fn storable_templates(&self) -> BTreeSet<String> {
        let stack = self.stack.iter().filter(|stack| !stack.holds_literal_secret());
        stack.flat_map(|stack| stack.lookups()).filter(|lookup| lookup.is_template()).map(Lookup::to_string).collect()
    }

    /// Ends the fetching for a run that needs the whole spec.
    pub(super) fn conclude_templates(&mut self) -> Result<(), RunError> {
        let (Some(stack), SpecRequirement::Spec) = (&self.stack, self.need) else { return Ok(()) };
        let cause = Problem::error("its place is not known before the apply")
            .with_help("write it out, or take it from a parameter or a mapping");
        if !stack.unread().is_empty() {
            return Err(stack.unread().iter().map(|unread| unread.because(&cause)).collect::<Vec<_>>().into());
        }
        let storable = self.storable_templates();
        self.header.forget_templates(&storable);
        for (lookup, answer) in &self.answers.fetched {
            if let (true, Ok(text)) = (storable.contains(&lookup.to_string()), answer) {
                self.header.note_lookup(lookup.to_string(), text);
            }
        }
        Ok(())
    }
}
