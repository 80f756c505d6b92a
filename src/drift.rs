//! What changed outside cloudrec: a read against the baseline, and what accepting it means for the spec.

use serde::Serialize;

use crate::diff::{Change, Explanation};
use crate::path::Path;
use crate::plan::{Assessor, Read};
use crate::record::Record;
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
    pub name: String,
    pub type_name: String,
    pub identifier: Identifier,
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
}

/// Examines the given paths of one resource. `record` carries the terms to go by.
pub fn examine(
    assessor: &Assessor<'_>,
    schema: &Schema,
    name: &str,
    record: &Record,
    read: &Read,
    paths: &[Path],
) -> Finding {
    let mut finding = Finding::of(name, record, Status::InSync);
    let read = match read {
        Read::Found(read) => read,
        Read::Gone => return Finding { status: Status::Deleted, ..finding },
        Read::Failed(message) => {
            return Finding { status: Status::Unreadable, failure: Some(message.clone()), ..finding };
        }
    };
    let (_, live) = assessor.conceal(schema, record, &record.applied, read);
    let against_applied = assessor.compare(schema, record, &record.applied, &live);
    let changes = match &record.baseline {
        Some(baseline) => assessor.compare_reads(schema, record, baseline, &live).changes,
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
    finding.pending = read.deferred.children().into_iter().map(|(key, _)| Path::of([key])).collect();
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
    pub fn of(name: &str, record: &Record, status: Status) -> Self {
        Self {
            name: name.to_owned(),
            type_name: record.type_name.clone(),
            identifier: record.identifier.clone(),
            status,
            changes: Vec::new(),
            declared: Vec::new(),
            unchecked: Vec::new(),
            unverified: Vec::new(),
            pending: Vec::new(),
            failure: None,
            notices: Vec::new(),
            live: None,
        }
    }
}

/// One edit to a resource's properties. `None` removes.
pub type SpecEdit = (Path, Option<Value>);

/// The edits that make `desired` say what is live in `unit`, in an order in which their indices hold.
/// There are none for a value that the spec does not declare.
pub fn acceptance(
    assessor: &Assessor<'_>,
    schema: &Schema,
    record: &Record,
    desired: &Value,
    live: &Value,
    unit: &Path,
) -> Result<Vec<SpecEdit>, &'static str> {
    let within = |live: &Value| {
        let changes = assessor.compare(schema, record, desired, live).changes;
        changes.into_iter().filter(|change| change.unit.overlaps(unit) && !change.write_only).collect::<Vec<_>>()
    };
    let Some(declared) = desired.get(unit) else { return Ok(Vec::new()) };
    let changes = within(live);
    if changes.iter().any(Change::is_sensitive) || (declared.is_sensitive() && declared.unknown().is_some()) {
        return Err("it is a secret; change it at its source, or run `cloudrec apply` to send it again");
    }
    if declared.unknown().is_some() {
        return Err("it is computed from a value that is not known here");
    }
    let edited = record.applied.get(unit).is_some_and(|applied| applied != declared);
    if edited && !changes.is_empty() {
        return Err("the spec has an edit there that is not applied yet, and accepting would overwrite it");
    }
    let mut edits: Vec<_> = changes
        .into_iter()
        .map(|c| (c.source.clone(), c.after.is_none(), c.before.map(|v| settable(schema, &c.path, v))))
        .collect();
    // Changes in place, then removals from the back, then additions at the end.
    let position = |path: &Path| path.steps().iter().map(|step| step.parse::<usize>().unwrap_or(0)).collect::<Vec<_>>();
    edits.sort_by_key(|(path, appends, value)| (*appends, value.is_none(), std::cmp::Reverse(position(path))));
    Ok(edits.into_iter().map(|(path, _, value)| (path, value)).collect())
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
            Value::List(items.into_iter().filter_map(|item| Some(kept("*".to_owned(), item)?.1)).collect())
        }
        scalar => scalar,
    }
}
