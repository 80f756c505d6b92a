//! Untracked resources that may be the one that an entry of the spec stands for.

use std::collections::HashSet;

use futures::{StreamExt, stream};

use crate::observe::{QUEUED, Survey};
use crate::plan::{Contributions, Probe, Read};
use crate::provider::{Fault, FaultKind, Listing};
use crate::record::{Entries, Record, Terms};
use crate::schema::Schema;
use crate::value::{Identifier, Value};

/// More would not be read by anyone, and `discover` lists them all.
const MOST_CANDIDATES: usize = 10;

/// A word that a POSIX shell passes on as it is.
pub fn shell_word(text: &str) -> String {
    let plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=+,@".contains(c));
    if plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn adopt_command(name: &str, identifier: &Identifier) -> String {
    format!("cloudrec adopt {name} {}", shell_word(identifier.as_str()))
}

/// What exists of a type and is not tracked. A type that cannot be listed gives a gap.
pub async fn untracked(
    survey: &Survey<'_>,
    entries: &Entries,
    schema: &Schema,
    declared: &[&Value],
) -> Result<Listing, Fault> {
    let hints: Vec<_> = declared.iter().map(|desired| Probe::model(desired)).collect();
    let mut listing = match survey.context.provider.list(schema, &hints).await {
        Err(fault) if fault.kind != FaultKind::Setup => Listing { gaps: vec![fault.message], ..Listing::default() },
        other => other?,
    };
    let records =
        entries.values().flat_map(|entry| entry.records()).filter(|record| record.type_name == schema.type_name);
    let tracked: HashSet<_> = records.map(|record| &record.identifier).collect();
    listing.identifiers.retain(|identifier| !tracked.contains(identifier));
    Ok(listing)
}

pub struct Candidates {
    /// For each declared model, the untracked resources with the best match first.
    pub ranked: Vec<Vec<Identifier>>,
    /// Those that differ from some declared model in nothing.
    pub alike: Vec<Identifier>,
    /// Whether the whole account was seen.
    pub complete: bool,
}

pub async fn rank(
    survey: &Survey<'_>,
    entries: &Entries,
    schema: &Schema,
    declared: &[&Value],
) -> Result<Candidates, Fault> {
    let listing = untracked(survey, entries, schema, declared).await?;
    let read = async |identifier: Identifier| {
        let record = Record::adopted(schema, identifier, &Value::Null, Value::empty_map(), Terms::default());
        let read = survey.context.read(&record).await;
        (record, read)
    };
    let reads: Vec<_> = stream::iter(listing.identifiers).map(read).buffered(QUEUED).collect().await;
    let contributions = Contributions::default();
    let assessor = survey.assessor(&contributions);
    let mut alike = Vec::new();
    let best_for = |desired: &&Value| {
        let distance = |(record, read): &(Record, Result<Read, Fault>)| match read {
            Ok(Read::Gone) => None,
            Ok(Read::Found(live)) => {
                let changes = assessor.compare(schema, record, desired, &live.model).changes;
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
        scored.truncate(MOST_CANDIDATES);
        alike.extend(scored.iter().filter(|(distance, _)| *distance == (0, 0)).map(|(_, it)| it.clone()));
        scored.into_iter().map(|(_, identifier)| identifier).collect()
    };
    let ranked = declared.iter().map(best_for).collect();
    Ok(Candidates { ranked, alike, complete: listing.gaps.is_empty() })
}
