use super::flags::Format;
use super::stacks::Workspaces;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::history::{History, RunRecord};
use crate::render::history::{self, Listing, Shown};
use crate::render::{Heading, Style, json};
use crate::runtime::{Context, Event, RunError};
use crate::spec::Problem;
use crate::value::Json;

/// List the runs that changed the stack, or show one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec history\n  cloudrec history 7")]
pub struct Arguments {
    /// The run to show, as a plan
    #[arg(value_name = "N", value_parser = run_number)]
    number: Option<u64>,
}

pub fn run_number(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "give the number of a run, and name a spec with -f FILE")
}

/// The number of the newest run, if it has recorded no end and its command still holds the lock.
async fn under_way(context: &Context, history: &History, run: Option<&RunRecord>) -> Option<u64> {
    let run = run.filter(|run| run.ended.is_none() && history.newest() == Some(run.number))?;
    let holder = context.store.holder().await.ok()??;
    (holder.command == run.command && holder.since <= crate::runtime::timestamp(run.started)).then_some(run.number)
}

fn document(heading: &Heading, fields: Json) -> Json {
    let mut document = json::document(heading, Vec::new());
    for (name, value) in fields.as_object().into_iter().flatten() {
        document[name] = value.clone();
    }
    document
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    if arguments.number.is_some() {
        let workspace = Workspace::open(invocation, None, SpecUse::Optional).await?;
        return show(invocation, &workspace, arguments.number, true).await;
    }
    let workspaces = Workspaces::open(invocation, None, SpecUse::Optional).await?;
    let list = async |it: &Workspace| Box::pin(show(invocation, it, None, workspaces.all.len() == 1)).await.map(drop);
    workspaces.each(invocation, 0..workspaces.all.len(), list).await.map(|()| Exit::Done)
}

/// One stack's runs, or its run `number`. Among several stacks, one may well have none yet.
async fn show(
    invocation: &Invocation,
    workspace: &Workspace,
    number: Option<u64>,
    is_alone: bool,
) -> Result<Exit, RunError> {
    let (context, terminal) = (&workspace.context, &invocation.terminal);
    let history = History::open(context).await?;
    // Records are of most use when state is damaged. Without any, its error says where the stack has moved to.
    let header = match context.store.load().await {
        Err(error) if history.newest().is_none() => return Err(error.into()),
        state => state.ok().and_then(|state| state.header),
    };
    if is_alone && header.is_none() && history.newest().is_none() {
        let message = format!("there is no state in {}", context.store.describe());
        return Err(RunError::new(message, "A history begins with an apply. Check -f, --stack and --state."));
    }
    let heading = terminal.heading().with(header.as_ref().and_then(|header| header.account.as_ref()));
    let is_markdown = terminal.format == Format::Markdown;
    if let Some(number) = number {
        let (run, changes) = (history.run(number).await?, history.changes(number).await?);
        let shown = Shown { run: &run, changes: &changes, under_way: under_way(context, &history, Some(&run)).await };
        let text = |style: &Style| {
            if is_markdown { shown.markdown(style, &heading) } else { heading.lines(style) + &shown.table(style) }
        };
        terminal.show(text, |_| document(&heading, shown.json()));
        return Ok(Exit::Done);
    }
    let runs = history.runs().await;
    let newest = runs.first().and_then(|listed| listed.run.as_ref().ok());
    let listing = Listing { runs: &runs, under_way: under_way(context, &history, newest).await };
    let text = |style: &Style| match is_markdown {
        true => history::list_markdown(&heading, &listing),
        false => heading.lines(style) + &history::list(style, &listing),
    };
    terminal.show(text, |_| {
        let mut listed = history::list_json(&listing);
        if workspace.source.project.is_some() {
            listed["runs"]
                .as_array_mut()
                .into_iter()
                .flatten()
                .for_each(|run| run["stack"] = heading.stack.as_str().into());
        }
        document(&heading, listed)
    });
    let faults = runs.iter().filter_map(|listed| Some((listed.number, listed.run.as_ref().err()?)));
    let warning = |(number, fault)| Problem::error(format!("run {number} cannot be read: {fault}")).into_warning();
    context.console.event(Event::Warnings(&faults.map(warning).collect::<Vec<_>>()));
    Ok(Exit::Done)
}
