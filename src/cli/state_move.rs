//! `state move`: to another location, to another name, or both.

use std::sync::Arc;

use super::Invocation;
use super::stacks::Workspaces;
use super::workspace::Workspace;
use crate::render::{count, listed};
use crate::runtime::RunError;
use crate::state::{self, Location};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder or s3://bucket/prefix; with --env, the project's new State
    #[arg(long, value_name = "LOCATION", required_unless_present = "name")]
    to: Option<Location>,
    /// The stack's new name, such as its key in a project that it joins
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
}

/// Returns what to tell the user.
pub async fn run(
    Arguments { to, name }: Arguments,
    invocation: &Invocation,
    workspaces: &Workspaces,
) -> Result<String, RunError> {
    if invocation.common.sandbox {
        return Err(RunError::new("the sandbox's state stays apart from real state", "Run this without --sandbox."));
    }
    if name.is_some() && workspaces.all.len() > 1 {
        return Err(RunError::new("--name renames one stack", "Choose it with --stack."));
    }
    let mut moves = Vec::new();
    for Workspace { context, source, .. } in &workspaces.all {
        let location = match (&to, &source.project) {
            (Some(to), Some(project)) => to.child(&project.environment),
            (Some(to), None) => to.clone(),
            (None, _) => super::workspace::location(&invocation.common, source)?,
        };
        let session = context.project.as_ref().map_or(&context.session, |project| &project.session);
        // Of several stacks, some may never have been applied. One that does not load is for the transfer to explain.
        if workspaces.all.len() == 1 || context.store.load().await.map_or(true, |state| state.header.is_some()) {
            moves.push((context, state::open(&location, name.as_ref().unwrap_or(&source.stack), Arc::clone(session))?));
        }
    }
    let first = &workspaces.all[0];
    let pairs = moves.iter().map(|(context, to)| format!("from {} to {}", context.store.describe(), to.describe()));
    if moves.is_empty() {
        return Err(RunError::new("no stack of this run has state to move", "Check --env, --stack and --state."));
    }
    first.context.confirm(format!("Move state {}?", listed(pairs))).await?;
    let mut moved = 0;
    for (context, destination) in &moves {
        moved += state::transfer(context.store.as_ref(), destination.as_ref(), context.lock_timeout).await?;
    }
    let (folder, file) =
        first.source.project.as_ref().map_or((&first.source.folder, "under the spec's Metadata.cloudrec"), |it| {
            (&it.folder, "in the project file")
        });
    let next = match (to, name) {
        (_, Some(name)) => format!("The stack is now {name}."),
        // In a file, a folder is relative to that file.
        (Some(Location::Folder(to)), _) if !folder.as_os_str().is_empty() => {
            format!("Now set State: {} {file}, or pass --state.", std::path::absolute(&to).unwrap_or(to).display())
        }
        (to, _) => format!("Now set State: {} {file}, or pass --state.", listed(to)),
    };
    Ok(format!("Moved {}. {next}", count(moved, "resource")))
}
