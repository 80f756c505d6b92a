//! How the requests for a composite resource end: its identifier follows the parts that a read finds.

use super::{OperationRunner, RequestOutcome};
use crate::address::Address;
use crate::diff;
use crate::path::Path;
use crate::record::Record;
use crate::schema::Schema;
use crate::schema::composite::identifier_of;
use crate::value::{Identifier, Unknown, Value};

/// Whether `read` has just the parts of `identifier`, all with one document. True of any type that has no parts.
pub(super) fn is_whole(schema: &Schema, identifier: &Identifier, read: &Value) -> bool {
    let Some(composite) = schema.composite() else { return true };
    composite.found_in(read) == composite.parse(identifier) && !diff::has_differing_copies(schema, read)
}

/// The parts that the resource is to have after an update. One that failed gives up those that are not its own.
pub(super) fn parts_after(record: &mut Record, ending: &RequestOutcome) -> Identifier {
    match ending {
        RequestOutcome::Succeeded(Some(wanted)) if record.composite().is_some() => return wanted.clone(),
        RequestOutcome::Failed(_, Some(own)) if record.composite().is_some() => record.identifier = own.clone(),
        _ => {}
    }
    record.identifier.clone()
}

/// Lets go of the parts that an update removed, as far as the read `after` it confirms. The `open` units may be half
/// done, so that neither their old value nor their new one counts as applied.
pub(super) fn settle_parts(record: &mut Record, wanted: &Identifier, after: Option<&Value>, open: &[Path]) {
    let Some(composite) = record.composite() else { return };
    if let Some(after) = after {
        record.identifier = identifier_of(&(&composite.parse(wanted) | &composite.found_in(after)));
    }
    open.iter().for_each(|unit| record.applied.set(unit, Value::Unknown(Unknown::AFTER_APPLY)));
}

impl OperationRunner<'_> {
    /// The record without the parts that another tracks too, which a delete leaves alone. `None` if that is all.
    pub fn without_shared_parts(&self, name: &Address, record: &Record) -> Option<Record> {
        let shared = record.shared_parts(name, &self.state.peek());
        if shared.is_empty() {
            return Some(record.clone());
        }
        let own = &record.parts() - &shared;
        (!own.is_empty()).then(|| Record { identifier: identifier_of(&own), ..record.clone() })
    }
}
