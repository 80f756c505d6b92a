//! Parts that several entries write, as two policies of one queue do. The last write wins, as in CloudFormation.

use std::collections::HashMap;

use crate::diff;
use crate::path::Path;
use crate::record::Record;
use crate::schema::composite::Part;
use crate::value::{Json, Value};

/// The documents of all the entries that share a part, by type and part.
#[derive(Default)]
pub(super) struct SharedParts(HashMap<(String, Part), Vec<Json>>);

fn document_in(model: &Value, property: &str) -> Option<Json> {
    model.child(property)?.expose().ok()
}

impl SharedParts {
    pub fn of<'r>(records: impl Iterator<Item = &'r Record>) -> Self {
        let mut writers = HashMap::<_, Vec<_>>::new();
        for record in records {
            let Some(property) = record.composite().and_then(|it| it.document.as_deref()) else { continue };
            for part in record.parts() {
                writers.entry((record.type_name.clone(), part)).or_default().push((record, property));
            }
        }
        let documents = |(record, property): (&Record, &str)| {
            let models = record.baseline.iter().chain([&record.applied]);
            models.filter_map(|model| document_in(model, property)).collect::<Vec<_>>()
        };
        let shared = writers.into_iter().filter(|(_, writers)| writers.len() > 1);
        Self(shared.map(|(key, writers)| (key, writers.into_iter().flat_map(documents).collect())).collect())
    }

    /// Puts the record's own document in the place of each copy in `read` that another entry has written over.
    /// Otherwise each would take the other's write for drift, and they would take turns for ever.
    pub fn excuse(&self, record: &Record, desired: &Value, read: &mut Value) {
        let Some(composite) = record.composite().filter(|_| !self.0.is_empty()) else { return };
        let Some(property) = &composite.document else { return };
        let own = document_in(record.baseline.as_ref().unwrap_or(&record.applied), property);
        let Some((own, merged)) = own.zip(document_in(read, property)) else { return };
        let (wanted, differing) = (document_in(desired, property), diff::differing_copies(&merged));
        let copy_of = |part: Part| {
            let key = part.identifier().0;
            let copy = differing.as_ref().and_then(|copies| copies.get(&key)).unwrap_or(&merged);
            let is_it = |document: &Json| diff::is_same_document(document, copy);
            let is_shared = self.0.get(&(record.type_name.clone(), part)).is_some_and(|all| all.iter().any(is_it));
            (key, if is_shared && !wanted.iter().any(is_it) { own.clone() } else { copy.clone() })
        };
        let copies: serde_json::Map<_, _> = composite.found_in(read).into_iter().map(copy_of).collect();
        if !copies.is_empty() && diff::differing_copies(&own).is_none() {
            read.set(&Path::of([property]), Value::plain(diff::merge_copies(copies)));
        }
    }
}
