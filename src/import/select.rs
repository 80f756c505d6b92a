//! Reading what a source names, and deciding which of it can be taken.

use std::collections::{HashMap, HashSet};

use super::inventory::{Found, Inventory, Part, Selection, Skipped, Taken};
use super::object::Arn;
use crate::plan::{self, Neighbours, Read};
use crate::record::Record;
use crate::refresh::Refresh;
use crate::runtime::{RunError, adopt_command, shell_word};
use crate::schema::{Registry, Schema};
use crate::spec::Problem;
use crate::value::{Account, Identifier, Value};

type Reads = HashMap<(String, Identifier), Read>;

/// Why a resource is out of this run's reach, if it is.
pub(super) fn elsewhere(found: &Found, ours: Option<&Account>) -> Option<String> {
    match (ours?, &found.account, &found.region) {
        (ours, Some(theirs), _) if ours.id != *theirs => {
            Some(format!("it is in the account {theirs}, and this run is for {}", ours.id))
        }
        (ours, _, Some(theirs)) if ours.region != *theirs => Some(format!(
            "it is in {theirs}, and this run is for {}; import again with another -f and --region {}",
            ours.region,
            shell_word(theirs)
        )),
        _ => None,
    }
}

/// Why a resource is not even read.
fn unreadable(found: &Found, registry: &Registry) -> Option<String> {
    let type_name = &found.type_name;
    match registry.get(type_name) {
        None if registry.is_unmanageable(type_name) => Some(format!("Cloud Control cannot manage {type_name}")),
        None => Some(format!("there is no schema for {type_name}; try `cloudrec schema update {type_name}`")),
        Some(schema) if schema.is_custom() => Some("it is a custom resource, which cannot be read".to_owned()),
        _ if found.identifiers.is_empty() => Some(format!("its identifier as a {type_name} is not known")),
        _ => None,
    }
}

/// Whether a read has ARNs of its own in the same service, and `arn` is none of them.
fn contradicts(schema: &Schema, model: &Value, arn: &str) -> bool {
    let service = |text| Arn::parse(text).map(|arn| arn.service);
    let own = schema.read_only.exact_paths().filter_map(|path| model.get(&path)?.as_str());
    let own: Vec<_> = own.filter(|text| service(text).is_some() && service(text) == service(arn)).collect();
    !own.is_empty() && own.iter().all(|text| text.trim_end_matches(":*") != arn.trim_end_matches(":*"))
}

fn reads_of<'r>(found: &'r Found, reads: &'r Reads) -> impl Iterator<Item = (&'r Identifier, &'r Read)> {
    found.identifiers.iter().filter_map(|it| Some((it, reads.get(&(found.type_name.clone(), it.clone()))?)))
}

/// Tries each resource's next identifier for as long as none has found it.
async fn read_all(refresh: &Refresh<'_>, all: &[Found], mut reads: Reads) -> Result<Reads, RunError> {
    for round in 0..all.iter().map(|found| found.identifiers.len()).max().unwrap_or(0) {
        let missing = all.iter().filter(|found| !reads_of(found, &reads).any(|(_, it)| matches!(it, Read::Found(_))));
        let record = |found: &Found| {
            let schema = refresh.context.registry.get(&found.type_name)?;
            let key = (found.type_name.clone(), found.identifiers.get(round)?.clone());
            (!reads.contains_key(&key)).then(|| Record::untracked(&schema, key.1))
        };
        let records: Vec<_> = missing.filter_map(record).collect();
        reads.extend(refresh.read(records.iter().collect()).await?);
    }
    Ok(reads)
}

fn take(found: &Found, reads: &Reads, registry: &Registry, neighbours: &Neighbours) -> Result<Taken, String> {
    let type_name = &found.type_name;
    let rank = |(_, read): &(_, &Read)| (!matches!(read, Read::Found(_)), !matches!(read, Read::Failed(_)));
    let (given, live, schema) = match (reads_of(found, reads).min_by_key(rank), registry.get(type_name)) {
        (Some((given, Read::Found(live))), Some(schema)) => (given, live.clone(), schema),
        (Some((given, Read::Failed(why))), _) => return Err(format!("{type_name} {given} cannot be read: {why}")),
        (Some((given, _)), _) => return Err(format!("there is no {type_name} with the identifier {given}")),
        (None, _) => return Err("it was not read".to_owned()),
    };
    if let Some(arn) = found.arn.as_ref().filter(|arn| contradicts(&schema, &live.model, arn)) {
        return Err(format!("{type_name} {given} exists, but it is not {arn}"));
    }
    // One resource can go by several names, and state must know it by one.
    let canonical = plan::from_model(&schema, &live.model);
    if let Some(owner) =
        canonical.iter().chain([given]).find_map(|it| neighbours.owner_as_read(type_name, it, Some(&live.model)))
    {
        return Err(format!("{given} is already managed by the stack {}, as {}", owner.stack(), owner.local()));
    }
    let identifier = canonical.filter(|it| it.as_str().eq_ignore_ascii_case(given.as_str()));
    Ok(Taken {
        found: found.clone(),
        identifier: identifier.unwrap_or_else(|| given.clone()),
        schema,
        live,
        lines: 0..0,
    })
}

pub(super) async fn select(refresh: &Refresh<'_>, inventory: Inventory) -> Result<Selection, RunError> {
    let Inventory { found, reads, parts, skipped, notes, .. } = inventory;
    let (registry, mut all) = (&refresh.context.registry, Vec::new());
    let mut selection = Selection { taken: Vec::new(), parts, skipped, notes };
    for found in found {
        match elsewhere(&found, refresh.header.account.as_ref()).or_else(|| unreadable(&found, registry)) {
            // The object that it is inside is listed for the same reason.
            Some(_) if found.inside.is_some() => {}
            Some(reason) => selection.skipped.push(Skipped { origin: found.origin, reason }),
            None => all.push(found),
        }
    }
    let (reads, neighbours) =
        futures::try_join!(read_all(refresh, &all, reads.into_iter().collect()), refresh.neighbours())?;
    let (mut seen, mut origins) = (HashSet::new(), HashSet::new());
    for found in all {
        if found.inside.as_ref().is_some_and(|outer| !origins.contains(outer)) {
            continue;
        }
        let is_gone = reads_of(&found, &reads).all(|(_, read)| read.is_gone());
        match take(&found, &reads, registry, neighbours) {
            Ok(it) if seen.insert((found.type_name.clone(), it.identifier.clone())) => {
                origins.insert(found.origin);
                selection.taken.push(it);
            }
            Ok(_) if found.inside.is_some() => {}
            // The old tool has it twice, and must let go of both.
            Ok(Taken { identifier, .. }) => {
                selection.parts.push(Part { origin: found.origin, type_name: found.type_name, identifier });
            }
            Err(_) if found.inside.is_some() && is_gone => {
                selection.notes.push(format!("{} was not found.", found.origin))
            }
            Err(reason) => selection.skipped.push(Skipped { origin: found.origin, reason }),
        }
    }
    Ok(selection)
}

/// What is inside an object that stays with the old tool stays too. Returns whether there was any.
pub(super) fn drop_stray_insides(Selection { taken, .. }: &mut Selection) -> bool {
    let (before, origins) = (taken.len(), taken.iter().map(|it| it.found.origin.clone()).collect::<HashSet<_>>());
    taken.retain(|it| it.found.inside.iter().all(|outer| origins.contains(outer)));
    taken.len() < before
}

/// Skips each generated entry that has one of these errors. Returns whether there was any.
pub(super) fn skip_invalid(Selection { taken, skipped, .. }: &mut Selection, RunError(problems): &RunError) -> bool {
    let before = taken.len();
    taken.retain(|it| {
        let is_its = |problem: &&Problem| problem.place.as_ref().is_some_and(|place| it.lines.contains(&place.line));
        let Some(problem) = problems.iter().filter(|problem| !problem.warning).find(is_its) else { return true };
        skipped.push(Skipped::new(&it.found.origin, incomplete(&problem.message, it)));
        false
    });
    taken.len() < before
}

/// The reason for leaving out a resource of which no valid entry can be written.
pub(super) fn incomplete(fault: &str, taken: &Taken) -> String {
    let command = adopt_command("NAME", &taken.identifier);
    format!("a read does not give a whole entry ({fault}); write one, then run: {command}")
}

/// A part is imported only with the resource that it belongs to.
pub(super) fn skip_stray_parts(Selection { taken, parts, skipped, .. }: &mut Selection) {
    let names = taken.iter().flat_map(|it| it.found.identifiers.iter().chain([&it.identifier]).map(move |id| (it, id)));
    let whole: HashSet<_> = names.map(|(taken, identifier)| (&taken.found.type_name, identifier)).collect();
    let stray = parts.extract_if(.., |part| !whole.contains(&(&part.type_name, &part.identifier)));
    skipped.extend(stray.map(|Part { origin, type_name, identifier }| Skipped {
        origin,
        reason: format!("it is a part of {type_name} {identifier}, which is not imported"),
    }));
}
