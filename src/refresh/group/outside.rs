//! What the stacks outside a run use of those in it, and which must therefore stay.

use super::Group;
use super::users::Users;
use crate::plan::links::Link;
use crate::plan::{Draft, Options, Purpose};
use crate::record::Use;
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::spec::Problem;

/// The block for a run that would take away what the stack `user` uses.
fn withdrawal(member: &Refresh<'_>, user: &str, Use { offer, .. }: &Use, options: &Options) -> Option<Problem> {
    let stack = &member.source.stack;
    let is_withdrawn = match options.purpose {
        Purpose::Converge => member.stack.as_ref().is_some_and(|stack| stack.lacks(offer)),
        Purpose::Destroy => !options.is_scoped(),
        Purpose::Revert(_) => false,
    };
    let help = match member.source.project {
        Some(_) => {
            format!("Nothing was changed. Take it out of {user} first, or in the same run: --stack {stack},{user}")
        }
        None => format!("Nothing was changed. Take it out of {user} and apply that first, or destroy {user}."),
    };
    let problem = Problem::error(format!("the {offer} of the stack {stack} would go, and the stack {user} uses it"));
    (is_withdrawn && member.header.offered(offer).is_some()).then(|| problem.with_help(help).into_block())
}

impl Group<'_> {
    /// Adds to `draft` the outside entries that depend on its resources, for the gate to see. Returns notices.
    pub(super) async fn regard_outside(&self, draft: &mut Draft, options: &Options) -> Result<Vec<String>, RunError> {
        let Some(first) = self.members.first() else { return Ok(Vec::new()) };
        let is_offering = |member: &Refresh<'_>| !member.header.offers.is_empty() || member.header.access.is_some();
        if !self.members.iter().any(is_offering) {
            return Ok(Vec::new());
        }
        let (outside, mut problems, mut notices) = (self.peers.outside(first.context).await?, Vec::new(), Vec::new());
        let users = Users { group: self, outside };
        for (name, state) in outside {
            let Some(header) = &state.header else { continue };
            for used in &header.uses {
                problems.extend(users.member(&used.stack).and_then(|member| withdrawal(member, name, used, options)));
            }
            users.add(draft, name, header, state);
            if let Some(project) = &first.source.project
                && !project.enabled.contains(name)
                && !state.entries.is_empty()
            {
                notices.push(format!(
                    "the stack {name} is no longer part of {0}, and still tracks {1} resources. To delete them: cloudrec \
                     destroy --env {0} --stack {name}",
                    project.environment,
                    state.entries.len()
                ));
            }
        }
        if self.is_project() && options.purpose == Purpose::Converge {
            problems.extend(self.members.iter().flat_map(|member| member.exports_taken(outside)));
            problems.extend(self.stale_links(&users, draft));
        }
        if problems.is_empty() { Ok(notices) } else { Err(problems.into()) }
    }

    /// A stack outside the run may pass on a value from one in it. Whoever takes it must not be left with an old one.
    fn stale_links(&self, users: &Users<'_, '_>, draft: &Draft) -> Vec<Problem> {
        let mut problems = Vec::new();
        for member in &self.members {
            for Link { stack, offered } in member.used_links.iter().filter_map(|it| member.answers.links.get(it)) {
                let between = users.outside.iter().find(|(key, _)| key == stack).and_then(|(_, it)| it.header.as_ref());
                let mut sources: Vec<_> = offered.sources.iter().map(|source| users.address(stack, source)).collect();
                sources.retain(|source| self.index_of(source).is_some());
                if let (Some(header), Some(source)) = (between, sources.first())
                    && !users.is_current(draft, header, &sources, 0)
                {
                    let (user, offer) = (&member.source.stack, &offered.offer);
                    let message = format!(
                        "{user} takes the {offer} of the stack {stack}, which may have an old value of {source}"
                    );
                    problems.push(
                        Problem::error(message)
                            .with_help(format!("Nothing was changed. Add {stack} to --stack."))
                            .into_block(),
                    );
                }
            }
        }
        problems
    }
}
