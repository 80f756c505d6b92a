//! Sealing the secrets that an older cloudrec stored in the clear, because it did not know them by their key.

use std::sync::Arc;

use super::conceal::conceal_keyed;
use super::{Entries, Entry, Header, Record};
use crate::address::Address;
use crate::schema::Registry;
use crate::value::{Value, Vault};

fn has_plaintext_secret(record: &Record, registry: &Registry) -> bool {
    let Some(schema) = registry.get(&record.type_name) else { return false };
    let mut models = [&record.applied, &record.assumed].into_iter().chain(&record.baseline);
    models.any(|model| schema.keyed_secrets(model).iter().any(|path| model.get(path).and_then(Value::text).is_some()))
}

/// Replaces plaintext secrets in `entries` with fingerprints, and returns the names of the entries changed. An
/// unfinished create is left alone, because replaying it needs its body.
pub fn seal(header: Option<&Header>, entries: &mut Entries, registry: &Registry) -> Vec<Address> {
    let Some(header) = header else { return Vec::new() };
    let vault = Vault::new(header.salt.clone());
    let mut sealed = Vec::new();
    for (name, entry) in entries {
        if !entry.records().any(|record| has_plaintext_secret(record, registry)) {
            continue;
        }
        let Entry { current, deposed, .. } = Arc::make_mut(entry);
        for record in current.iter_mut().chain(deposed) {
            let Some(schema) = registry.get(&record.type_name) else { continue };
            for model in [&mut record.applied, &mut record.assumed].into_iter().chain(&mut record.baseline) {
                conceal_keyed(&schema, model);
                vault.stamp(model);
            }
        }
        sealed.push(name.clone());
    }
    sealed
}
