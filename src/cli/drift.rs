use super::flags::{Consents, Format, SpecOperand};
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, apply};
use crate::address::Address;
use crate::adopt::{self, Acceptance};
use crate::drift::{Finding, Status};
use crate::history;
use crate::operation;
use crate::plan::{Options, Purpose, Selector};
use crate::refresh::{Refresh, SpecRequirement};
use crate::render::{self, Style, json, markdown};
use crate::runtime::{RunError, StateHandle, failed_reads};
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

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let spec_use = if arguments.accept || arguments.revert { SpecUse::Required } else { SpecUse::Optional };
    let workspace = Workspace::open(invocation, arguments.operand.spec, spec_use).await?;
    let (context, source) = (&workspace.context, &workspace.source);
    if arguments.revert {
        let options =
            Options { excludes: arguments.excludes, purpose: Purpose::Revert(arguments.targets), ..Options::default() };
        return apply::reconcile(invocation, &workspace, "drift --revert", &arguments.consents.added_to(options), None)
            .await;
    }
    if arguments.accept {
        let shown = |found: &Acceptance| {
            show(invocation, found.account.as_ref(), &found.findings, |style| render::drift::acceptance(style, found));
            invocation.terminal.show(|_| String::new(), |_| json::of_acceptance(found));
        };
        adopt::accept(context, source, &arguments.targets, &arguments.excludes, &shown, &|bytes| {
            workspace.write_spec(bytes)
        })
        .await?;
        return Ok(Exit::Done);
    }
    let state = StateHandle::read(context).await?;
    // A scheduled check that points at the wrong place must not stay green for ever.
    let never = || {
        RunError::new(
            format!("there is no state in {}", context.store.describe()),
            "Drift is measured from an apply. Check -f, --stack and --state.",
        )
    };
    let mut refresh = Refresh::open(context, source, Some(&state.header().ok_or_else(never)?), SpecRequirement::State)?;
    operation::recover(&mut refresh, &state).await?;
    let entries = refresh.as_named_now(state.entries());
    let mut findings = refresh.drift(&entries, &arguments.targets, &arguments.excludes).await?;
    if arguments.who {
        Box::pin(history::attribute(&refresh, &entries, &mut findings, &history::Pace::default())).await?;
    }
    show(invocation, refresh.header.account.as_ref(), &findings, |style| render::drift::body(style, &findings));
    let unreadable = findings.iter().filter(|finding| finding.status == Status::Unreadable);
    let problems = failed_reads(unreadable.map(|it| (it.name.as_str(), it.failure.as_deref().unwrap_or_default())));
    match findings.iter().all(|finding| finding.status == Status::InSync) {
        _ if !problems.is_empty() => Err(problems.into()),
        true => Ok(Exit::Done),
        false => Ok(Exit::Differs),
    }
}
