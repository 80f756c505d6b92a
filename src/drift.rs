//! What changed outside cloudrec: a read against the baseline, and what accepting it means for the spec.

use serde::Serialize;

use crate::address::Address;
use crate::diff::{self, Change, Explanation};
use crate::path::Path;
use crate::plan::{Differ, Read};
use crate::record::{Creation, Record};
use crate::schema::Schema;
use crate::value::{Identifier, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    InSync,
    Drifted,
    Deleted,
    Unreadable,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub name: Address,
    pub type_name: String,
    /// `None` while its create is unfinished, unless the spec fixes it.
    pub identifier: Option<Identifier>,
    pub status: Status,
    /// `before` is the baseline, and `after` is live.
    pub changes: Vec<Change>,
    /// The units among the changes that the spec has declared.
    pub declared: Vec<Path>,
    /// Applied paths that no read returns.
    pub unchecked: Vec<Path>,
    pub unverified: Vec<Explanation>,
    pub pending: Vec<Path>,
    /// Why it cannot be read, or why it is in a failed condition.
    pub failure: Option<String>,
    pub notices: Vec<String>,
    /// The concealed read.
    pub live: Option<Value>,
    /// Who wrote to it, newest first. Absent unless that was asked.
    pub events: Option<Vec<OutsideWrite>>,
}

/// A write that CloudTrail has recorded, and that no run of cloudrec made.
#[derive(Clone, Debug)]
pub struct OutsideWrite {
    /// Seconds since 1970.
    pub time: u64,
    pub principal: String,
    pub event: String,
    pub source_ip: String,
}

/// Examines the given paths of one resource. `record` carries the terms to go by.
pub fn examine(
    differ: &Differ<'_>,
    schema: &Schema,
    name: &Address,
    record: &Record,
    read: &Read,
    paths: &[Path],
) -> Finding {
    let mut finding = Finding::of(name, record, Status::InSync);
    if let Some(custom) = &record.custom {
        finding.notices.push("a custom resource cannot be read, so it is not checked".to_owned());
        finding.failure = record.failure.clone().or_else(|| Some(custom.failed_update.as_ref()?.reason.clone()));
        let status = if finding.failure.is_some() { Status::Drifted } else { Status::InSync };
        return Finding { status, live: Some(Value::empty_map()), ..finding };
    }
    let read = match read {
        Read::Found(read) => read,
        Read::Gone => return Finding { status: Status::Deleted, ..finding },
        Read::NeverFound => {
            return Finding { status: Status::Unreadable, failure: Some(Read::NEVER_FOUND.to_owned()), ..finding };
        }
        Read::Failed(message) => {
            return Finding { status: Status::Unreadable, failure: Some(message.clone()), ..finding };
        }
    };
    let (_, live) = differ.conceal(schema, record, &record.applied, read);
    let against_applied = differ.compare(schema, record, &record.applied, &live);
    let changes = match &record.baseline {
        Some(baseline) => differ.compare_reads(schema, record, baseline, &live).changes,
        None => {
            finding
                .notices
                .push("it has no baseline until the next apply, so only declared values are checked".to_owned());
            against_applied.changes.clone()
        }
    };
    let chosen = changes.into_iter().filter(|change| paths.iter().any(|path| path.overlaps(&change.unit)));
    finding.changes = chosen.map(|change| Change { before: change.after, after: change.before, ..change }).collect();
    let units = finding.changes.iter().map(|change| change.unit.clone());
    finding.declared = units.filter(|unit| record.applied.get(unit).is_some()).collect();
    let sent = record.assumed.overlaid(&record.applied);
    finding.unchecked =
        schema.write_only.iter().flat_map(|pattern| sent.select(pattern)).map(|(path, _)| path).collect();
    finding.unverified = against_applied.unverified().cloned().collect();
    finding.pending = read.pending();
    finding.failure = read.failure.clone().or_else(|| record.failure.clone());
    if !finding.changes.is_empty() {
        finding.notices.extend(read.notices.iter().cloned());
    }
    if !finding.changes.is_empty() || finding.failure.is_some() {
        finding.status = Status::Drifted;
    }
    Finding { live: Some(live), ..finding }
}

impl Finding {
    pub fn of(name: &Address, record: &Record, status: Status) -> Self {
        Self::blank(name, &record.type_name, Some(record.identifier.clone()), status)
    }

    /// Nothing can be said of what a create has made until an apply has settled it.
    pub fn of_unfinished(name: &Address, creation: &Creation) -> Self {
        let failure = Some("its create is unfinished, and `cloudrec apply` settles it".to_owned());
        Self { failure, ..Self::blank(name, &creation.type_name, creation.identifier.clone(), Status::Unreadable) }
    }

    fn blank(name: &Address, type_name: &str, identifier: Option<Identifier>, status: Status) -> Self {
        Self {
            name: name.clone(),
            type_name: type_name.to_owned(),
            identifier,
            status,
            changes: Vec::new(),
            declared: Vec::new(),
            unchecked: Vec::new(),
            unverified: Vec::new(),
            pending: Vec::new(),
            failure: None,
            notices: Vec::new(),
            live: None,
            events: None,
        }
    }
}

/// One edit to a resource's properties. `None` removes.
pub type SpecEdit = (Path, Option<Value>);

/// The edits that make `desired` say what is live in `unit`, in an order in which their indices hold.
/// There are none for a value that the spec does not declare.
pub fn acceptance(
    differ: &Differ<'_>,
    schema: &Schema,
    record: &Record,
    desired: &Value,
    live: &Value,
    unit: &Path,
) -> Result<Vec<SpecEdit>, &'static str> {
    let within = |live: &Value| {
        let changes = differ.compare(schema, record, desired, live).changes;
        changes.into_iter().filter(|change| change.unit.overlaps(unit) && !change.write_only).collect::<Vec<_>>()
    };
    if diff::has_differing_copies(schema, live) && !schema.composite().is_some_and(|it| it.is_in_targets(unit)) {
        return Err("its targets hold different documents, and the spec can declare only one");
    }
    const UNAPPLIED: &str = "the spec has an edit there that is not applied yet, and accepting would overwrite it";
    let Some(declared) = desired.get(unit) else {
        let is_dropped = record.applied.get(unit).is_some() && !within(live).is_empty();
        return if is_dropped { Err(UNAPPLIED) } else { Ok(Vec::new()) };
    };
    let changes = within(live);
    if changes.iter().any(Change::is_sensitive) || (declared.is_sensitive() && declared.unknown().is_some()) {
        return Err("it is a secret; change it at its source, or run `cloudrec apply` to send it again");
    }
    if declared.unknown().is_some() {
        return Err("it is computed from a value that is not known here");
    }
    let is_added = || record.baseline.as_ref().is_some_and(|baseline| !within(baseline).is_empty());
    let edited = record.applied.get(unit).map_or_else(is_added, |applied| applied != declared);
    if edited && !changes.is_empty() {
        return Err(UNAPPLIED);
    }
    if live.get(unit).is_none() {
        return Ok(vec![(unit.clone(), None)]);
    }
    let mut edits = edits_for(schema, changes);
    // New elements went to the end. Where order matters and that is not their place, the list is written whole.
    let mut edited = desired.clone();
    edits.iter().for_each(|(path, value)| edited.put(path, value.clone()));
    let unexcused = Record { baseline: None, ..record.clone() };
    let mut misordered = differ.compare(schema, &unexcused, &edited, live).changes;
    misordered.retain(|change| {
        change.unit.overlaps(unit) && change.before.iter().chain(&change.after).filter_map(Value::as_list).count() == 2
    });
    edits.extend(edits_for(schema, misordered));
    Ok(edits)
}

/// The part to accept in the place of `unit`: a block that is gone goes whole, since an empty one may not be valid.
pub fn widened(schema: &Schema, live: &Value, unit: &Path) -> Path {
    let mut ancestors = (1..unit.steps().len()).map(|length| unit.prefix(length));
    ancestors.find(|path| live.get(path).is_none() && !schema.write_only.overlaps(path)).unwrap_or_else(|| unit.clone())
}

fn edits_for(schema: &Schema, mut changes: Vec<Change>) -> Vec<SpecEdit> {
    // Changes in place, then removals from the back, then additions at the end.
    let position = |path: &Path| path.steps().iter().map(|step| step.index().unwrap_or(0)).collect::<Vec<_>>();
    changes.sort_by_key(|change| {
        (change.after.is_none(), change.before.is_none(), std::cmp::Reverse(position(&change.source)))
    });
    let (mut edits, mut appended) = (Vec::new(), 0);
    for change in changes {
        let live = change.before.map(|live| settable(schema, &change.path, live));
        match (change.after, change.source.last_index()) {
            (None, Some(end)) => {
                edits.push((change.source.parent().unwrap_or_default().child(end + appended), live));
                appended += 1;
            }
            (declared, _) => narrowly(&change.source, declared.as_ref(), live.as_ref(), &mut edits),
        }
    }
    edits
}

/// The smallest edits that turn a declared document into the live one, so that its comments and layout stay.
fn narrowly(path: &Path, declared: Option<&Value>, live: Option<&Value>, edits: &mut Vec<SpecEdit>) {
    let parsed =
        |text: &str| serde_json::from_str(text).ok().map(Value::plain).filter(|parsed| parsed.as_map().is_some());
    match (declared, live) {
        _ if declared == live => {}
        (Some(Value::Map(_)), Some(Value::String(text))) if let Some(live) = parsed(text) => {
            narrowly(path, declared, Some(&live), edits)
        }
        (Some(Value::Map(old)), Some(Value::Map(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                narrowly(&path.child(key), old.get(key), new.get(key), edits);
            }
        }
        (Some(Value::List(old)), Some(Value::List(new))) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .enumerate()
                .for_each(|(index, (old, new))| narrowly(&path.child(index), Some(old), Some(new), edits));
        }
        // IAM gives a list of one back as its element.
        (Some(Value::List(old)), Some(new)) if old.len() == 1 && new.as_list().is_none() => {
            narrowly(&path.child(0), old.first(), live, edits)
        }
        _ => edits.push((path.clone(), live.cloned())),
    }
}

/// A live value without the parts that a spec cannot declare.
fn settable(schema: &Schema, path: &Path, value: Value) -> Value {
    let kept = |step: String, child: Value| {
        let path = path.child(&step);
        (!schema.read_only.covers(&path)).then(|| (step, settable(schema, &path, child)))
    };
    match value {
        Value::Map(map) => Value::Map(map.into_iter().filter_map(|(key, child)| kept(key, child)).collect()),
        Value::List(items) => {
            let items = items.into_iter().enumerate();
            Value::List(items.filter_map(|(index, item)| Some(kept(index.to_string(), item)?.1)).collect())
        }
        scalar => scalar,
    }
}
