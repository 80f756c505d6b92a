//! Reading what a source names, and deciding which of it can be taken.

use std::collections::{HashMap, HashSet};

use super::inventory::{Found, Inventory, Part, Selection, Skipped, Taken};
use crate::plan::{self, Neighbours, Read};
use crate::record::Record;
use crate::refresh::Refresh;
use crate::runtime::{RunError, shell_word};
use crate::schema::Registry;
use crate::value::{Account, Identifier};

type Reads = HashMap<(String, Identifier), Read>;

/// Why a resource is not even read.
fn out_of_reach(found: &Found, account: Option<&Account>, registry: &Registry) -> Option<String> {
    let type_name = &found.type_name;
    match (registry.get(type_name), account, &found.account, &found.region) {
        (None, ..) if registry.is_unmanageable(type_name) => Some(format!("Cloud Control cannot manage {type_name}")),
        (None, ..) => Some(format!("there is no schema for {type_name}; try `cloudrec schema update {type_name}`")),
        (Some(schema), ..) if schema.is_custom() => Some("it is a custom resource, which cannot be read".to_owned()),
        (_, Some(ours), Some(theirs), _) if ours.id != *theirs => {
            Some(format!("it is in the account {theirs}, and this run is for {}", ours.id))
        }
        (_, Some(ours), _, Some(theirs)) if ours.region != *theirs => Some(format!(
            "it is in {theirs}, and this run is for {}; import again with another -f and --region {}",
            ours.region,
            shell_word(theirs)
        )),
        _ if found.identifiers.is_empty() => Some(format!("its identifier as a {type_name} is not known")),
        _ => None,
    }
}

fn reads_of<'r>(found: &'r Found, reads: &'r Reads) -> impl Iterator<Item = (&'r Identifier, &'r Read)> {
    found.identifiers.iter().filter_map(|it| Some((it, reads.get(&(found.type_name.clone(), it.clone()))?)))
}

/// Tries each resource's next identifier for as long as none has found it.
async fn read_all(refresh: &Refresh<'_>, all: &[Found]) -> Result<Reads, RunError> {
    let mut reads = Reads::new();
    for round in 0..all.iter().map(|found| found.identifiers.len()).max().unwrap_or(0) {
        let missing = all.iter().filter(|found| !reads_of(found, &reads).any(|(_, it)| matches!(it, Read::Found(_))));
        let record = |found: &Found| {
            let schema = refresh.context.registry.get(&found.type_name)?;
            Some(Record::untracked(&schema, found.identifiers.get(round)?.clone()))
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
    // One resource can go by several names, and state must know it by one.
    let canonical = plan::from_model(&schema, &live.model);
    if let Some(owner) = canonical.iter().chain([given]).find_map(|it| neighbours.owner(type_name, it)) {
        return Err(format!("{given} is already managed by the stack {}, as {}", owner.stack(), owner.local()));
    }
    let identifier = canonical.filter(|it| it.as_str().eq_ignore_ascii_case(given.as_str()));
    Ok(Taken { found: found.clone(), identifier: identifier.unwrap_or_else(|| given.clone()), schema, live })
}

pub(super) async fn select(refresh: &Refresh<'_>, inventory: Inventory) -> Result<Selection, RunError> {
    let Inventory { found: mut all, mut parts, mut skipped, .. } = inventory;
    let registry = &refresh.context.registry;
    all.retain(|found| {
        let reason = out_of_reach(found, refresh.header.account.as_ref(), registry);
        reason.map(|reason| skipped.push(Skipped::new(&found.origin, reason))).is_none()
    });
    let (reads, neighbours) = (read_all(refresh, &all).await?, refresh.neighbours().await?);
    let (mut taken, mut seen) = (Vec::new(), HashSet::new());
    for found in all {
        match take(&found, &reads, registry, neighbours) {
            Ok(it) if seen.insert((found.type_name.clone(), it.identifier.clone())) => taken.push(it),
            // The old tool has it twice, and must let go of both.
            Ok(it) => parts.push(Part { origin: found.origin, type_name: found.type_name, identifier: it.identifier }),
            Err(reason) => skipped.push(Skipped { origin: found.origin, reason }),
        }
    }
    Ok(Selection { taken, parts, skipped })
}

/// A part is imported only with the resource that it belongs to.
pub(super) fn skip_stray_parts(Selection { taken, parts, skipped }: &mut Selection) {
    let names = taken.iter().flat_map(|it| it.found.identifiers.iter().chain([&it.identifier]).map(move |id| (it, id)));
    let whole: HashSet<_> = names.map(|(taken, identifier)| (&taken.found.type_name, identifier)).collect();
    let stray = parts.extract_if(.., |part| !whole.contains(&(&part.type_name, &part.identifier)));
    skipped.extend(stray.map(|Part { origin, type_name, identifier }| Skipped {
        origin,
        reason: format!("it is a part of {type_name} {identifier}, which is not imported"),
    }));
}
