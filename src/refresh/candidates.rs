//! Untracked resources that may be the one that an entry of the spec stands for.

use std::collections::{BTreeMap, HashSet};

use futures::channel::mpsc;
use futures::{StreamExt, TryStreamExt};

use super::{Reads, Refresh};
use crate::plan::{Contributions, Probe, Read, cloudformation_stack};
use crate::provider::{ErrorKind, Listing, Search};
use crate::record::{Entries, Record};
use crate::runtime::RunError;
use crate::schema::Schema;
use crate::value::{Identifier, Value};

/// More would not be read by anyone, and `discover` lists them all.
const MAX_CANDIDATES: usize = 10;
/// A page has up to a hundred resources, so these keep every request slot busy.
const PAGES_BEING_READ: usize = 4;

/// Lists the resources of a type that no stack of the state location tracks. A failed listing gives a gap.
pub async fn untracked(
    refresh: &Refresh<'_>,
    entries: &Entries,
    schema: &Schema,
    declared: &[&Value],
) -> Result<Listing, RunError> {
    let hints: Vec<_> = declared.iter().map(|desired| Probe::model(desired)).collect();
    list_untracked(refresh, entries, schema, Search::with_hints(&hints)).await
}

/// As `untracked` for a stack that has no resources, with reads of those that are `wanted`. A page is read while the
/// next is listed. A provider need not tell of its pages, so some may be left to read.
pub async fn untracked_with_reads(
    refresh: &Refresh<'_>,
    schema: &Schema,
    wanted: &dyn Fn(&Identifier) -> bool,
) -> Result<(Listing, Reads), RunError> {
    let (sender, pages) = mpsc::unbounded();
    let listing = async move {
        let preview = |page| drop(sender.unbounded_send(page));
        list_untracked(refresh, &Entries::new(), schema, Search { hints: &[], preview: Some(&preview) }).await
    };
    let read = async |page: Vec<Identifier>| {
        let neighbours = refresh.neighbours().await?;
        let free = page.into_iter().filter(|it| wanted(it) && neighbours.owner(&schema.type_name, it).is_none());
        let records: Vec<_> = free.map(|identifier| Record::untracked(schema, identifier)).collect();
        refresh.read(records.iter().collect()).await
    };
    let reads = pages.map(read).buffer_unordered(PAGES_BEING_READ).try_concat();
    futures::try_join!(listing, reads)
}

async fn list_untracked(
    refresh: &Refresh<'_>,
    entries: &Entries,
    schema: &Schema,
    search: Search<'_>,
) -> Result<Listing, RunError> {
    let mut listing = match refresh.context.provider.list(schema, search).await {
        Err(fault) if fault.kind != ErrorKind::Setup => Listing { gaps: vec![fault.message], ..Listing::default() },
        other => other?,
    };
    let records =
        entries.values().flat_map(|entry| entry.records()).filter(|record| record.type_name == schema.type_name);
    let tracked: HashSet<_> = records.map(|record| &record.identifier).collect();
    listing.identifiers.retain(|identifier| !tracked.contains(identifier));
    if !listing.identifiers.is_empty() {
        let neighbours = refresh.neighbours().await?;
        listing.identifiers.retain(|identifier| neighbours.owner(&schema.type_name, identifier).is_none());
    }
    Ok(listing)
}

async fn read_all(
    refresh: &Refresh<'_>,
    schema: &Schema,
    identifiers: &[Identifier],
) -> Result<Vec<(Record, Read)>, RunError> {
    let record = |identifier: &Identifier| Record::untracked(schema, identifier.clone());
    let records: Vec<_> = identifiers.iter().map(record).collect();
    let reads = refresh.read(records.iter().collect()).await?;
    Ok(reads.into_iter().map(|((_, identifier), read)| (record(&identifier), read)).collect())
}

fn stacks_of(schema: &Schema, reads: &[(Record, Read)]) -> BTreeMap<Identifier, String> {
    let of = |(record, read): &(Record, Read)| match read {
        Read::Found(live) => Some((record.identifier.clone(), cloudformation_stack(schema, &live.model)?)),
        _ => None,
    };
    reads.iter().filter_map(of).collect()
}

/// A read of each of these resources, if their type has tags. Its secrets are still in the clear.
pub async fn tagged_models(
    refresh: &Refresh<'_>,
    schema: &Schema,
    identifiers: &[Identifier],
) -> Result<BTreeMap<Identifier, Value>, RunError> {
    let tagged = if schema.tags.is_some() { identifiers } else { &[] };
    let model = |(record, read): (Record, Read)| match read {
        Read::Found(live) => Some((record.identifier, live.model)),
        _ => None,
    };
    Ok(read_all(refresh, schema, tagged).await?.into_iter().filter_map(model).collect())
}

pub struct Candidates {
    /// For each declared model, the untracked resources with the best match first.
    pub ranked: Vec<Vec<Identifier>>,
    /// The candidates that match some declared model exactly.
    pub alike: Vec<Identifier>,
    /// Whether the whole account was seen.
    pub complete: bool,
    cloudformation_stacks: BTreeMap<Identifier, String>,
}

impl Candidates {
    /// What to add to the reason for offering these, if any belongs to a CloudFormation stack.
    pub fn caution(&self, offered: &[Identifier]) -> String {
        let mark =
            |it| Some(format!("; {it} belongs to the CloudFormation stack {}", self.cloudformation_stacks.get(it)?));
        offered.iter().filter_map(mark).collect()
    }
}

pub async fn rank(
    refresh: &Refresh<'_>,
    entries: &Entries,
    schema: &Schema,
    declared: &[&Value],
) -> Result<Candidates, RunError> {
    let listing = untracked(refresh, entries, schema, declared).await?;
    let reads = read_all(refresh, schema, &listing.identifiers).await?;
    let contributions = Contributions::default();
    let differ = refresh.differ(&contributions);
    let mut alike = Vec::new();
    let best_for = |desired: &&Value| {
        let distance = |(record, read): &(Record, Read)| match read {
            Read::Gone => None,
            Read::Found(live) => {
                let changes = differ.compare(schema, record, desired, &live.model).changes;
                let known = changes.iter().filter(|change| !change.write_only && !change.is_unknown());
                Some((
                    (known.clone().filter(|change| change.create_only).count(), known.count()),
                    record.identifier.clone(),
                ))
            }
            _ => Some(((usize::MAX, 0), record.identifier.clone())),
        };
        let mut scored: Vec<_> = reads.iter().filter_map(distance).collect();
        scored.sort();
        scored.truncate(MAX_CANDIDATES);
        alike.extend(scored.iter().filter(|(distance, _)| *distance == (0, 0)).map(|(_, it)| it.clone()));
        scored.into_iter().map(|(_, identifier)| identifier).collect()
    };
    let ranked = declared.iter().map(best_for).collect();
    Ok(Candidates {
        ranked,
        alike,
        complete: listing.gaps.is_empty(),
        cloudformation_stacks: stacks_of(schema, &reads),
    })
}
