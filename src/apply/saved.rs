//! Saving a plan, and making sure that a saved one still fits the state that it is applied to.

use std::path::Path;

use crate::plan::parameters::Origin;
use crate::plan::saved::{SavedPlan, SavedSpec, SavedStack};
use crate::plan::{Options, Plan};
use crate::record::Header;
use crate::refresh::{Group, Refresh, SpecRequirement};
use crate::runtime::{Context, RunError, Source, StateHandle};
use crate::spec::{Problem, Spec};

/// `serials` are those of stored state, before recovery changed anything in memory.
pub(super) fn save(
    group: Group<'_>,
    states: &[StateHandle],
    serials: &[u64],
    options: &Options,
    plan: &Plan,
) -> Option<SavedPlan> {
    let first = group.members.first()?;
    let environment = first.source.project.as_ref().map(|project| project.environment.clone());
    let sandbox = first.context.session.is_sandbox();
    let stacks = group.members.into_iter().zip(states).zip(serials);
    let stacks = stacks.map(|((refresh, state), serial)| save_stack(refresh, state, *serial, plan));
    SavedPlan::new(stacks.collect::<Option<_>>()?, environment, sandbox, options.clone(), plan)
}

fn save_stack(mut refresh: Refresh<'_>, state: &StateHandle, serial: u64, plan: &Plan) -> Option<SavedStack> {
    let (context, source, is_first) = (refresh.context, refresh.source, state.header().is_none());
    let (spec, plan) = (source.spec.as_ref()?, plan.of_stack(context.prefix()));
    let state_folder = &source.provenance.file.state_folder;
    let literal = refresh.stack.as_ref().is_some_and(|stack| stack.holds_literal_secret());
    refresh.parameters.remember(&mut refresh.header);
    refresh.claim_stack();
    let pin = |text: &str| match literal || spec.assembly.is_some() {
        true => SavedSpec::Fingerprint(refresh.vault.fingerprint(text)),
        false => SavedSpec::Text(text.to_owned()),
    };
    let given = plan.parameters.iter().filter(|it| source.project.is_some() && it.origin == Some(Origin::CommandLine));
    Some(SavedStack {
        stack: source.stack.clone(),
        header: refresh.header.clone(),
        serial,
        first_in: is_first.then(|| context.store.describe()),
        first_folder: (is_first && state_folder.is_absolute()).then(|| state_folder.clone()),
        spec_file: source.assembly().map_or_else(|| spec.file().to_owned(), |it| it.folder.display().to_string()),
        parameters: Some(source.parameters.saved()),
        spec: pin(spec.text()),
        files: refresh.stack.iter().flat_map(|stack| stack.files()).map(|(key, text)| (key, pin(text))).collect(),
        code: refresh.pinned_code(&plan).into_iter().map(|(name, package)| (name, package.digest)).collect(),
        arguments: given.filter_map(|it| Some((it.name.rsplit(':').next()?.to_owned(), it.value.clone()?))).collect(),
    })
}

pub fn stale(reason: impl std::fmt::Display) -> Problem {
    Problem::error(format!("the saved plan is stale: {reason}"))
        .with_help("Nothing was changed. Run `cloudrec plan --out` and review it again.")
}

/// Whether the plan's own spec is here, at the same distance from the state. A plan has a copy of the spec, and so
/// could run in any folder, where no later run would find its state.
fn is_in_another_checkout(source: &Source, saved: &SavedStack) -> bool {
    let (Some(reviewed), Some(spec)) = (&saved.header.spec, &source.spec) else { return false };
    let (origin, file) = (&source.provenance.file.origin, Path::new(spec.file()));
    let is_same_spec = match reviewed.git.as_ref().zip(origin.git.as_ref()) {
        Some((there, here)) => there == here && file.exists(),
        None => Spec::read(file).is_ok_and(|found| found.text() == spec.text()),
    };
    reviewed.path == origin.path && is_same_spec
}

/// Binds the spec under the saved plan's own header, once state is seen to be where that plan left it.
pub(super) fn open_saved<'a>(
    context: &'a Context,
    source: &'a Source,
    state: &StateHandle,
    plan: &SavedPlan,
) -> Result<Refresh<'a>, RunError> {
    let saved = plan.stack(&source.stack).ok_or_else(|| stale(format!("it has no stack {}", source.stack)))?;
    if state.header().is_some_and(|header| header.lineage != saved.header.lineage) {
        return Err(stale(format!("it was made for another state than the one in {}", context.store.describe())).into());
    }
    // A folder's description differs between machines, so only a difference that involves a bucket proves anything.
    let here = context.store.describe();
    let is_elsewhere =
        |there: &&String| **there != here && [*there, &here].iter().any(|place| place.starts_with("s3://"));
    if let Some(there) = saved.first_in.as_ref().filter(is_elsewhere) {
        return Err(stale(format!("it was made for the state in {there}, not in {here}")).into());
    }
    let state_folder = &source.provenance.file.state_folder;
    if let Some(there) = saved.first_folder.as_ref().filter(|there| *there != state_folder)
        && !is_in_another_checkout(source, saved)
    {
        let help = "Nothing was changed. Run it from the folder where the plan was made, or name its spec with -f.";
        let problem = stale(format!("it was made for the state in {}, not in {here}", there.display()));
        return Err(problem.with_help(help).into());
    }
    if plan.is_used || state.serial() != saved.serial {
        return Err(stale("it has been applied already, or state has changed since it was made").into());
    }
    // `source` has what the plan was given, so state's parameters change as they would have then.
    let Header { parameters, no_echo, .. } = state.header().unwrap_or_else(Header::fresh);
    let header = Header { parameters, no_echo, ..saved.header.clone() };
    let refresh = Refresh::open(context, source, Some(&header), SpecRequirement::Spec)?;
    match (&saved.spec, &source.spec) {
        (SavedSpec::Fingerprint(reviewed), Some(spec)) if *reviewed != refresh.vault.fingerprint(spec.text()) => {
            let reason = if spec.assembly.is_some() { "is part of a cloud assembly" } else { "holds a literal secret" };
            Err(stale(format!("{} has changed, and the plan has no copy because it {reason}", spec.file())).into())
        }
        _ => expect_same_files(saved, &refresh).map(|()| refresh),
    }
}

/// The nested templates and snippets that are at hand must be as they were reviewed.
fn expect_same_files(saved: &SavedStack, refresh: &Refresh<'_>) -> Result<(), RunError> {
    let is_changed =
        |(key, text): &(String, &str)| saved.files.get(key).is_some_and(|it| !it.matches(text, &refresh.vault));
    match refresh.stack.iter().flat_map(|stack| stack.files()).find(is_changed) {
        Some((file, _)) => Err(stale(format!("{file} has changed")).into()),
        None => Ok(()),
    }
}

/// A plan that is made now must be the one that was reviewed.
pub(super) fn expect_same(saved: &SavedPlan, plan: &Plan, group: &Group<'_>) -> Result<(), RunError> {
    let (mut departures, mut is_elsewhere) = (Vec::new(), false);
    for (refresh, saved) in group.members.iter().filter_map(|it| Some((it, saved.stack(&it.source.stack)?))) {
        expect_same_files(saved, refresh)?;
        let mut code = refresh.pinned_code(&plan.of_stack(refresh.context.prefix()));
        code.retain(|name, now| saved.code.get(name).is_some_and(|reviewed| *reviewed != now.digest));
        departures.extend(
            code.values().map(|now| format!("{}: {} has changed", now.source.subject(), now.source.path.display())),
        );
        is_elsewhere |= saved.header.account != refresh.header.account;
    }
    // Edited code renames its object, which would read as a second departure.
    if departures.is_empty() {
        departures = saved.departures(plan, &|name| group.vault_of(name));
    }
    if is_elsewhere {
        departures.push("it was made for another account or region".to_owned());
    }
    if departures.is_empty() { Ok(()) } else { Err(departures.into_iter().map(stale).collect::<Vec<_>>().into()) }
}
