//! Which parts of composite resources state tracks. Several entries may track one part: the last to let go deletes it.

use super::{Entries, Record};
use crate::address::Address;
use crate::schema::composite::{Composite, Parts};
use crate::schema::quirks;

impl Record {
    pub fn composite(&self) -> Option<&'static Composite> {
        quirks::of(&self.type_name).composite.as_deref()
    }

    /// Empty unless its type is a composite.
    pub fn parts(&self) -> Parts {
        self.composite().map(|composite| composite.parse(&self.identifier)).unwrap_or_default()
    }
}

/// Those of `parts` that a record of this type tracks, of the records for which `counts` holds.
pub fn tracked_parts(
    entries: &Entries,
    type_name: &str,
    parts: &Parts,
    counts: impl Fn(&Address, &Record) -> bool,
) -> Parts {
    let identifiers: Vec<_> = parts.iter().map(|part| part.identifier()).collect();
    let targets: Vec<_> = identifiers.iter().filter_map(|it| it.as_str().rsplit('|').next()).collect();
    // This spares parsing every identifier of a large stack.
    let may_have_one = |record: &Record| targets.iter().any(|target| record.identifier.as_str().contains(target));
    let records = entries.iter().flat_map(|(name, entry)| entry.records().map(move |record| (name, record)));
    let records = records.filter(|(name, it)| it.type_name == type_name && may_have_one(it) && counts(name, it));
    records.flat_map(|(_, record)| record.parts()).filter(|part| parts.contains(part)).collect()
}
