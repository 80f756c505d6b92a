//! A stack that joins a project must bring its state along. Without it, everything would be made a second time.

use std::sync::Arc;

use futures::future::try_join_all;

use super::flags::Common;
use super::workspace::{self, STATE_FOLDER, Workspace};
use crate::plan::links::Home;
use crate::record::Header;
use crate::runtime::{RunError, Source, shell_word};
use crate::spec::Problem;
use crate::state::{self, Location, SpecFile};

/// The places in which an earlier run of this spec may have left its state, each with whether that was a lone stack's:
/// by itself, before the project had a `State`, and before the stack had one other than the environment's.
fn earlier_locations(source: &Source, of_environment: &Location) -> Result<Vec<(Location, bool)>, RunError> {
    let Some(project) = &source.project else { return Ok(Vec::new()) };
    let lone = workspace::location(&Common::default(), &Source { project: None, ..source.clone() })?;
    let by_default = Location::Folder(project.folder.join(STATE_FOLDER)).child(&project.environment);
    let all = [(of_environment.clone(), false), (by_default, false), (lone, true)];
    Ok(all.into_iter().filter(|(location, _)| *location != project.state).collect())
}

async fn expect_joined(
    Workspace { file, source, context, .. }: &Workspace,
    of_environment: &Location,
) -> Result<(), RunError> {
    let (Some(project), Some(stores), key) = (&source.project, &context.project, &source.stack) else { return Ok(()) };
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    for (location, is_lone) in earlier_locations(source, of_environment)? {
        // A folder is quick to search, and a bucket is searched only for a stack that has no state yet.
        if matches!(location, Location::S3 { .. }) && context.store.load().await?.header.is_some() {
            continue;
        }
        let (beside, origin) =
            (state::open(&location, key, Arc::clone(&stores.session))?, SpecFile::locate(file, &location).origin);
        let is_it = |name: &str, header: &Header| {
            let has_the_file = header.spec.as_ref().map_or(name == stem, |recorded| recorded.is_same_file(&origin));
            let is_named = name == project.stack_name || source.assembly().is_none();
            (if is_lone { has_the_file && is_named } else { name == key })
                && project.home.may_be(&Home::of(header.account.as_ref()))
        };
        let others = if is_lone { beside.neighbours().await.unwrap_or_default() } else { Vec::new() };
        for name in others.into_iter().chain([key.clone()]) {
            let Ok(old) = beside.load_neighbour(&name).await else { continue };
            if old.entries.is_empty()
                || !old.header.is_some_and(|header| is_it(&name, &header))
                || context.store.load().await?.header.is_some()
            {
                continue;
            }
            let message = format!(
                "the stack {key} has no state in {}, but {location} has that of its spec, as the stack {name}",
                project.state
            );
            let [from, to, old] = [location.to_string(), project.state.to_string(), name].map(|it| shell_word(&it));
            let keep_name = if is_lone {
                format!("keep its AWS::StackName with `Name: {old}` in the project file, and ")
            } else {
                String::new()
            };
            let help = format!(
                "Nothing was changed. To bring it along, {keep_name}move its state: cloudrec state move --state {from} --stack {old} --to {to} --name {key}\n\
                 To make everything a second time, pass --allow-other-spec."
            );
            return Err(Problem::error(message).with_help(help).into_block().into());
        }
    }
    Ok(())
}

pub async fn expect_no_lone_state(
    common: &Common,
    workspaces: &[Workspace],
    of_environment: &Location,
) -> Result<(), RunError> {
    if common.sandbox || common.allow_other_spec {
        return Ok(());
    }
    try_join_all(workspaces.iter().map(|it| expect_joined(it, of_environment))).await.map(drop)
}
