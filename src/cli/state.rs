use std::sync::Arc;

use clap::Subcommand;
use futures::future::try_join_all;
use serde_json::json;

use super::flags::SpecOperand;
use super::stacks::Workspaces;
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation, state_move};
use crate::address::Address;
use crate::history::{Edit, edit_state};
use crate::plan::unknown_name;
use crate::record::{self, Entries, Entry, Record};
use crate::render::table::{self, Text, Tone, line};
use crate::render::{harmless, json, listed};
use crate::runtime::{RunError, StateHandle};
use crate::spec::{Problem, is_address};
use crate::value::{Account, Json, Value};

/// Look at state, or mend it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec state list\n  cloudrec state move --to s3://my-bucket/cloudrec")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the tracked resources
    #[command(after_help = "Examples:\n  cloudrec state list --output json")]
    List(SpecOperand),
    /// Show all that is remembered of one resource
    #[command(after_help = "Examples:\n  cloudrec state show Db")]
    Show {
        /// The resource
        name: Address,
    },
    /// Rename a resource in state
    #[command(after_help = "Examples:\n  cloudrec state mv Database Db")]
    Mv {
        /// Its name now
        old: Address,
        /// Its new name
        new: Address,
    },
    /// Stop tracking resources; nothing in the cloud is deleted
    #[command(after_help = "Examples:\n  cloudrec state rm Legacy")]
    Rm {
        /// The resources
        #[arg(required = true)]
        names: Vec<Address>,
    },
    /// Break a lock in S3 whose holder is gone
    #[command(after_help = "Examples:\n  cloudrec state unlock --state s3://my-bucket/cloudrec")]
    Unlock(SpecOperand),
    /// Move the stack's state to another folder or to S3, or give the stack another name
    #[command(
        after_help = "Examples:\n  cloudrec state move --to s3://my-bucket/cloudrec\n  cloudrec state move --env prod --stack web --name shop"
    )]
    Move(state_move::Arguments),
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let operand = if let Command::List(operand) | Command::Unlock(operand) = &arguments.command {
        operand.spec.clone()
    } else {
        None
    };
    let (workspaces, terminal) =
        (Workspaces::open(invocation, operand, SpecUse::Optional).await?, &invocation.terminal);
    let said = match arguments.command {
        Command::List(_) => return list(invocation, &workspaces).await,
        Command::Show { mut name } => {
            let index = workspaces.locate(&mut name)?;
            return show(invocation, &workspaces.all[index], &name).await;
        }
        Command::Mv { mut old, new } => {
            let workspace = &workspaces.all[workspaces.locate(&mut old)?];
            let new = new.qualified(workspace.context.prefix());
            if workspaces.is_project() && new.stack() != old.stack() {
                let help = format!("Give its entry there `MovedFrom: {old}` under Metadata.cloudrec, and apply.");
                return Err(RunError::new(format!("{new} is in another stack"), help));
            }
            let rename = |entries: &mut Entries| {
                tracked(entries, &old)?;
                if entries.contains_key(&new) || !is_address(&new.seen_from(workspace.context.prefix())) {
                    return Err(RunError::new(
                        format!("{old} cannot be named `{new}`"),
                        "Choose a name that the spec could use, and that state does not.",
                    ));
                }
                record::rename(entries, &[(old.clone(), new.clone())].into());
                Ok(format!("Rename {old} to {new} in state?"))
            };
            format!(
                "Renamed {old} to {new}. Rename its entry in the spec too. {}",
                edit(workspace, "state mv", rename).await?
            )
        }
        Command::Rm { mut names } => {
            let stacks = names.iter_mut().map(|name| workspaces.locate(name)).collect::<Result<Vec<_>, _>>()?;
            if stacks.iter().any(|stack| *stack != stacks[0]) {
                return Err(RunError::new("these resources are in several stacks", "Release those of one at a time."));
            }
            let workspace = &workspaces.all[stacks[0]];
            let remove = |entries: &mut Entries| {
                let mut described = Vec::new();
                for name in names.iter().collect::<indexmap::IndexSet<_>>() {
                    let entry = tracked(entries, name)?;
                    // A possible orphan is a new resource, and releasing it must not let go of the old one.
                    if entry.possible_orphan.is_some() && entry.records().next().is_some() {
                        described.push(format!("the possible orphan of {name}'s replacement"));
                        let released = Arc::new(Entry { possible_orphan: None, ..entry.clone() });
                        entries.insert(name.clone(), released);
                        continue;
                    }
                    let known = listed(entry.records().map(|record| &record.identifier));
                    let open = if entry.operation.is_some() {
                        ", with a request whose outcome will never be known"
                    } else {
                        ""
                    };
                    described.push(format!(
                        "{name} ({}{open})",
                        if known.is_empty() { "no known resource" } else { &known }
                    ));
                    entries.remove(name);
                }
                Ok(format!("Stop tracking {}?", listed(described)))
            };
            format!("Released {}. {}", listed(&names), edit(workspace, "state rm", remove).await?)
        }
        Command::Unlock(_) => unlock(&workspaces).await?.to_owned(),
        Command::Move(arguments) => state_move::run(arguments, invocation, &workspaces).await?,
    };
    terminal.show(|style| line(style, said.trim_end(), Tone::Plain), |_| json!({"message": said.trim_end()}));
    Ok(Exit::Done)
}

async fn unlock(workspaces: &Workspaces) -> Result<&'static str, RunError> {
    let mut said = "State is not locked.";
    for Workspace { context, source, .. } in &workspaces.all {
        let Some(holder) = context.store.holder().await? else { continue };
        let stack = if workspaces.is_project() { format!(" of {}", source.stack) } else { String::new() };
        context.confirm(format!("Break the lock{stack} held by {holder}?")).await?;
        context.store.unlock().await?;
        said = "Unlocked. Its holder can write no more, and a backup of state is kept.";
    }
    Ok(said)
}

fn tracked<'e>(entries: &'e Entries, name: &Address) -> Result<&'e Entry, Problem> {
    entries.get(name).map(Arc::as_ref).ok_or_else(|| unknown_name(name, entries.keys()))
}

/// `change` returns the question to ask. Says where the backup is.
async fn edit(
    workspace: &Workspace,
    command: &str,
    change: impl Fn(&mut Entries) -> Result<String, RunError>,
) -> Result<String, RunError> {
    let work = async |state: &StateHandle| {
        let mut entries = state.entries();
        workspace.context.confirm(change(&mut entries)?).await?;
        let backup = state.backup().await?;
        if let Some(header) = state.header() {
            state.store(&header, &entries).await?;
        }
        Ok(backup.map(|backup| format!("Backup: {backup}")).unwrap_or_default())
    };
    edit_state(&workspace.context, &workspace.source, command, Edit::Other, work).await
}

async fn list(invocation: &Invocation, workspaces: &Workspaces) -> Result<Exit, RunError> {
    let states = try_join_all(workspaces.all.iter().map(|it| it.context.load_state())).await?;
    let entries: Vec<_> = states.iter().flat_map(|state| &state.entries).collect();
    let account = Account::shared_by(states.iter().filter_map(|state| state.header.as_ref()?.account.as_ref()));
    let heading = invocation.terminal.heading().with(account);
    let row = |(name, entry): (&Address, &Arc<Entry>)| {
        let beside_current = if entry.current.is_some() { &entry.deposed[..] } else { &[] };
        let deposed = beside_current.iter().map(|record| format!("\nleftover: {}", record.identifier));
        let identifier = entry.identifier().map(ToString::to_string).into_iter().chain(deposed).collect::<String>();
        let tone = if entry.status() == "ready" { Tone::Plain } else { Tone::Changed };
        vec![name.as_str().into(), entry.type_name().into(), identifier.into(), Text(entry.status().to_owned(), tone)]
    };
    let text = |style: &_| {
        let rows = || table::plain(style, &["Name", "Type", "Identifier", "Status"], entries.iter().copied().map(row));
        heading.lines(style) + &if entries.is_empty() { "Nothing is tracked.\n".to_owned() } else { rows() }
    };
    invocation.terminal.show(text, |_| {
        json::document(&heading, entries.iter().map(|(name, entry)| json::tracked(name, entry)).collect())
    });
    Ok(Exit::Done)
}

async fn show(invocation: &Invocation, workspace: &Workspace, name: &Address) -> Result<Exit, RunError> {
    let state = workspace.context.load_state().await?;
    let entry = tracked(&state.entries, name)?;
    let describe = |stand_in: &dyn Fn(&Value) -> Json| {
        let mut whole = json::tracked(name, entry);
        if let Some(Record { applied, assumed, baseline, lifecycle, .. }) = &entry.current {
            whole["depends_on"] = json!(lifecycle.depends_on);
            whole["deletion_policy"] = json!(lifecycle.deletion_policy);
            whole["protect"] = json!(lifecycle.protect);
            whole["applied"] = applied.to_json(&stand_in);
            whole["assumed"] = assumed.to_json(&stand_in);
            whole["baseline"] = baseline.as_ref().map_or(Json::Null, |baseline| baseline.to_json(&stand_in));
        }
        whole
    };
    let text = |_: &_| {
        let mut whole = describe(&|leaf| crate::render::value::inline(Some(leaf)).into());
        whole
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, field| !Value::plain(field.clone()).is_empty()));
        harmless(&serde_yaml::to_string(&whole).unwrap_or_default()).into_owned()
    };
    invocation.terminal.show(text, |_| json!({"resources": [describe(&|_| Json::Null)]}));
    Ok(Exit::Done)
}
