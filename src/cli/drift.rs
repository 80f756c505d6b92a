use futures::future::try_join_all;

use super::flags::{Consents, Format, SpecOperand};
use super::stacks::Workspaces;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, apply};
use crate::address::Address;
use crate::adopt::{self, Acceptance};
use crate::drift::{Finding, Status};
use crate::history;
use crate::operation;
use crate::plan::{Options, Purpose, Selector};
use crate::refresh::{Group, Refresh, SpecRequirement};
use crate::render::{self, Style, json, markdown};
use crate::runtime::{Context, Event, RunError, StateHandle, failed_reads};
use crate::spec::Problem;
use crate::value::Account;

/// Show what changed outside cloudrec, and accept or revert it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec drift\n  cloudrec drift --who\n  cloudrec drift --accept --target Logs/RetentionInDays\n  cloudrec drift --revert --target Role"
)]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Take the live values: edit the spec where it declares them, and the baseline elsewhere
    #[arg(long, conflicts_with = "revert")]
    accept: bool,
    /// Put the baseline back, through the usual plan and gate
    #[arg(long)]
    revert: bool,
    /// Ask CloudTrail who wrote to each drifted resource since it was last in sync
    #[arg(long, conflicts_with_all = ["accept", "revert"])]
    who: bool,
    /// Only this resource, or one path in it
    #[arg(long = "target", value_name = "NAME[/PATH]", value_delimiter = ',')]
    targets: Vec<Selector>,
    /// Not this resource
    #[arg(long = "exclude", value_name = "NAME", value_delimiter = ',')]
    excludes: Vec<Address>,
    #[command(flatten)]
    consents: Consents,
}

fn show(invocation: &Invocation, account: Option<&Account>, findings: &[Finding], body: impl FnOnce(&Style) -> String) {
    let terminal = &invocation.terminal;
    let heading = terminal.heading().with(account);
    let text = |style: &Style| match terminal.format {
        Format::Markdown => markdown::of_drift(style, &heading, findings),
        _ => heading.lines(style) + &body(style),
    };
    terminal.show(text, |_| json::of_drift(&heading, findings));
}

struct Selection {
    targets: Vec<Selector>,
    excludes: Vec<Address>,
}

impl Selection {
    /// The part of one stack. `None` if only other stacks are targeted.
    fn within(&self, context: &Context) -> Option<Self> {
        let is_own = |name: &Address| context.project.is_none() || name.stack() == context.prefix();
        let targets: Vec<_> = self.targets.iter().filter(|it| is_own(&it.name)).cloned().collect();
        let excludes = self.excludes.iter().filter(|name| is_own(name)).cloned().collect();
        (targets.is_empty() == self.targets.is_empty()).then_some(Self { targets, excludes })
    }
}

/// The stacks that have state. A scheduled check that points at the wrong place must not stay green for ever.
async fn open_applied(workspaces: &Workspaces) -> Result<(Group<'_>, Vec<StateHandle>), RunError> {
    let (mut members, mut states, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    let loaded = try_join_all(workspaces.all.iter().map(|it| StateHandle::read(&it.context))).await?;
    for (Workspace { context, source, .. }, state) in workspaces.all.iter().zip(loaded) {
        let Some(header) = state.header() else {
            let choice = if workspaces.is_project() { "--env" } else { "-f" };
            let problem = Problem::error(format!("there is no state in {}", context.store.describe()));
            missing.push(
                problem.with_help(format!("Drift is measured from an apply. Check {choice}, --stack and --state.")),
            );
            continue;
        };
        members.push(Refresh::open(context, source, Some(&header), SpecRequirement::State)?);
        states.push(state);
    }
    let Some(first) = members.first() else { return Err(missing.into()) };
    first.context.console.event(Event::Warnings(&missing.into_iter().map(Problem::into_warning).collect::<Vec<_>>()));
    Ok((Group::new(members), states))
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let spec_use = if arguments.accept || arguments.revert { SpecUse::Required } else { SpecUse::Optional };
    let workspaces = Workspaces::open(invocation, arguments.operand.spec, spec_use).await?;
    let (mut targets, mut excludes) = (arguments.targets, arguments.excludes);
    if arguments.revert {
        let options = Options { excludes, purpose: Purpose::Revert(targets), ..Options::default() };
        return apply::reconcile(invocation, &workspaces, "drift --revert", arguments.consents.added_to(options), None)
            .await;
    }
    targets
        .iter_mut()
        .map(|it| &mut it.name)
        .chain(&mut excludes)
        .try_for_each(|name| workspaces.locate(name).map(drop))?;
    let selection = Selection { targets, excludes };
    if arguments.accept {
        let shown = |found: &Acceptance| {
            show(invocation, found.account.as_ref(), &found.findings, |style| render::drift::acceptance(style, found));
            invocation.terminal.show(|_| String::new(), |_| json::of_acceptance(found));
        };
        let accept = async |workspace: &Workspace| {
            let Some(Selection { targets, excludes }) = selection.within(&workspace.context) else { return Ok(()) };
            let write = |bytes: &[u8]| workspace.write_spec(bytes);
            Box::pin(adopt::accept(&workspace.context, &workspace.source, &targets, &excludes, &shown, &write)).await
        };
        return workspaces.each(invocation, 0..workspaces.all.len(), accept).await.map(|()| Exit::Done);
    }
    let (mut group, states) = open_applied(&workspaces).await?;
    operation::recover_all(&mut group, &states).await?;
    if states.len() > 1 {
        group.connect(&states.iter().map(StateHandle::entries).collect::<Vec<_>>(), false).await?;
    }
    let examined = group.members.iter_mut().zip(&states).map(async |(refresh, state)| {
        let Some(Selection { targets, excludes }) = selection.within(refresh.context) else { return Ok(Vec::new()) };
        refresh.drift(&refresh.as_named_now(state.entries()), &targets, &excludes).await
    });
    let mut findings = try_join_all(examined).await?;
    if arguments.who {
        let pace = history::Pace::default();
        for ((refresh, state), findings) in group.members.iter().zip(&states).zip(&mut findings) {
            Box::pin(history::attribute(refresh, &refresh.as_named_now(state.entries()), findings, &pace)).await?;
        }
    }
    let findings: Vec<_> = findings.into_iter().flatten().collect();
    show(invocation, group.account(), &findings, |style| render::drift::body(style, &findings));
    let unreadable = findings.iter().filter(|finding| finding.status == Status::Unreadable);
    let problems = failed_reads(unreadable.map(|it| (it.name.as_str(), it.failure.as_deref().unwrap_or_default())));
    match findings.iter().all(|finding| finding.status == Status::InSync) {
        _ if !problems.is_empty() => Err(problems.into()),
        true => Ok(Exit::Done),
        false => Ok(Exit::Differs),
    }
}
