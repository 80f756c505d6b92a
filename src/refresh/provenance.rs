//! Whether this is the spec that the stack belongs to. The wrong file would delete it, and a renamed one double it.

use super::Refresh;
use super::peers::load_neighbours;
use crate::record::{Entries, SpecOrigin, readdressed};
use crate::runtime::{Event, Provenance, RunError, shell_word};
use crate::spec::{Problem, Stack};
use crate::state::State;

/// How many of the entries the spec has, under their names or by `MovedFrom`, whatever their conditions.
fn declared(stack: &Stack, entries: &Entries) -> usize {
    let names = stack
        .all_declared()
        .flat_map(|resource| resource.moved_from.iter().chain([&resource.name]).map(move |it| (it, resource)));
    let known =
        names.filter(|(name, it)| entries.get(*name).is_some_and(|entry| entry.type_name() == it.schema.type_name));
    known.count()
}

fn is_mostly_declared(stack: &Stack, entries: &Entries) -> bool {
    2 * declared(stack, entries) >= entries.len()
}

impl Refresh<'_> {
    /// `command` is the one to suggest, such as `apply`. It makes no request but for state.
    pub async fn expect_own_spec(&mut self, entries: &Entries, command: &str) -> Result<(), RunError> {
        // Until its loops are written out, a spec may declare any name. `connect` asks again.
        if self.stack.as_ref().is_some_and(|stack| !stack.is_complete() && stack.missing_files().next().is_none()) {
            self.unchecked_command = Some(command.to_owned());
            return Ok(());
        }
        let Provenance { file, is_stack_named, allows_other_spec, flags } = &self.source.provenance;
        let Some(stack) = &self.stack else { return Ok(()) };
        let name = &self.source.stack;
        match &self.header.spec {
            None if self.source.project.is_some() && entries.is_empty() && !allows_other_spec => {
                self.expect_no_renamed_stack(stack, command).await
            }
            _ if entries.is_empty() && !is_stack_named => self.expect_no_renamed_file(stack, command).await,
            Some(recorded)
                if !allows_other_spec
                    && !recorded.is_same_file(&file.origin)
                    && !is_mostly_declared(stack, entries) =>
            {
                let message = format!(
                    "the stack {name} was last applied from {recorded}, but this is {}, which declares {} of its {} entries",
                    file.origin,
                    declared(stack, entries),
                    entries.len()
                );
                let help = format!(
                    "Nothing was changed. Check -f, --stack and --state; for a stack of its own, give this file another \
                     --stack. If it is meant for this one: cloudrec {command} --allow-other-spec{flags}"
                );
                Err(Problem::error(message).with_help(help).into_block().into())
            }
            _ => Ok(()),
        }
    }

    /// A new key in the project file is a new stack, even if it was meant as a new name for one that has left.
    async fn expect_no_renamed_stack(&self, stack: &Stack, command: &str) -> Result<(), RunError> {
        let (Some(project), new) = (&self.source.project, &self.source.stack) else { return Ok(()) };
        let is_alike = |state: &State| {
            let entries = readdressed(&state.entries, &|name| name.qualified(new));
            !entries.is_empty() && is_mostly_declared(stack, &entries)
        };
        let outside = self.peers.outside(self.context).await?;
        let Some((old, _)) = outside.iter().find(|(name, it)| !project.enabled.contains(name) && is_alike(it)) else {
            return Ok(());
        };
        let environment = &project.environment;
        let message = format!(
            "the stack {new} has no state, and its spec declares what the stack {old}, which has left {environment}, tracks"
        );
        let help = format!(
            "If it was renamed, keep AWS::StackName with `Name: {environment}-{old}`, and: cloudrec state move --env {environment} --stack {old} --name {new}\n\
             To make everything a second time: cloudrec {command} --allow-other-spec{}",
            self.source.provenance.flags
        );
        Err(Problem::error(message).with_help(help).into_block().into())
    }

    async fn expect_no_renamed_file(&self, stack: &Stack, command: &str) -> Result<(), RunError> {
        let Provenance { file, flags, .. } = &self.source.provenance;
        let (neighbours, _) = load_neighbours(self.context, None).await;
        let alike =
            neighbours.iter().filter(|(_, it)| !it.entries.is_empty() && is_mostly_declared(stack, &it.entries));
        for (name, state) in alike {
            let problem = |origin: &dyn std::fmt::Display| {
                let message = format!(
                    "there is no state for the stack {}, but this spec declares {} of the {} entries of the stack {name}, \
                     whose file {origin} is gone",
                    self.source.stack,
                    declared(stack, &state.entries),
                    state.entries.len()
                );
                let [old, new] = [name, &self.source.stack].map(|stack| shell_word(stack));
                Problem::error(message).with_help(format!(
                    "If that file was renamed to this one, keep its stack: cloudrec {command} --stack {old}{flags}\n\
                     To make everything a second time: cloudrec {command} --stack {new}{flags}"
                ))
            };
            let is_beside =
                || ["yaml", "yml", "json", "template"].iter().any(|it| file.has_sibling(&format!("{name}.{it}")));
            match state.header.as_ref().and_then(|header| header.spec.as_ref()) {
                Some(origin) if file.is_gone(origin) => return Err(problem(origin).into_block().into()),
                // State that records no file may be of one that is still there, under a --stack of its own.
                None if !is_beside() => {
                    self.context
                        .console
                        .event(Event::Warnings(&[problem(&"is not recorded, and perhaps").into_warning()]));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Has state remember this file as the stack's, from its next write on.
    pub fn claim_stack(&mut self) {
        let origin: &SpecOrigin = &self.source.provenance.file.origin;
        if origin.supersedes(self.header.spec.as_ref()) {
            self.header.spec = Some(origin.clone());
        }
    }
}
