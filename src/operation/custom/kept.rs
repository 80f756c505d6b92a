//! The secrets of a custom resource that cannot be read again. Its provider gives its `Data` once, and is owed the very
//! properties that it was last sent, whatever has been rotated or has left the spec since.

use std::collections::{BTreeMap, BTreeSet};

use crate::operation::{OperationError, OperationRunner};
use crate::path::Path;
use crate::record::{Entry, Record};
use crate::runtime::RunError;
use crate::spec::{Lookup, Problem};
use crate::value::{Json, S3Object, Secret, Value};

/// Points each secret in `value` at `object`. Returns what that must hold, if anything.
pub fn refer_to(object: &S3Object, value: &mut Value) -> Option<Json> {
    let mut secrets = serde_json::Map::new();
    value.visit_scalars(&Path::root(), &mut |_, leaf| {
        let Value::Secret(secret) = leaf else { return };
        let Some(plain) = secret.expose() else { return };
        let key = secrets.len().to_string();
        secrets.insert(key.clone(), plain.into());
        *secret = Secret::new(plain, Lookup::Kept { object: object.clone(), key }.to_string()).bare(secret.is_bare());
    });
    (!secrets.is_empty()).then(|| secrets.into())
}

/// The values whose secrets are the record's own. Another type's record may refer to those of other entries.
pub fn values_of(record: &Record) -> impl Iterator<Item = &Value> {
    record.custom.iter().flat_map(move |custom| {
        let failed = custom.failed_update.iter().map(|update| &update.properties);
        [&record.applied].into_iter().chain(&record.baseline).chain(failed)
    })
}

fn values_in(entry: &Entry) -> impl Iterator<Item = &Value> {
    entry.records().flat_map(values_of).chain(entry.operation.as_ref().and_then(|it| it.intent.desired()))
}

fn lookups<'v>(values: impl Iterator<Item = &'v Value>) -> BTreeSet<Lookup> {
    values.flat_map(Value::leaves).filter_map(|(_, leaf)| Lookup::of_kept(leaf)).collect()
}

pub fn objects<'v>(values: impl Iterator<Item = &'v Value>) -> BTreeSet<S3Object> {
    let object = |lookup| if let Lookup::Kept { object, .. } = lookup { Some(object) } else { None };
    lookups(values).into_iter().filter_map(object).collect()
}

pub fn objects_of(entry: &Entry) -> BTreeSet<S3Object> {
    objects(values_in(entry))
}

/// An entry's kept secrets, each as it was fetched.
pub struct Kept(BTreeMap<Lookup, Result<Value, Problem>>);

impl Kept {
    /// `value`, with the text of each secret that state has only a fingerprint of.
    pub fn fill(&self, mut value: Value) -> Result<Value, OperationError> {
        let mut lost = None;
        value.visit_scalars(&Path::root(), &mut |_, leaf| {
            let is_sealed = leaf.expose().is_err();
            match Lookup::of_kept(leaf).and_then(|lookup| self.0.get(&lookup)) {
                Some(Ok(secret)) if is_sealed => *leaf = secret.clone(),
                Some(Err(problem)) if is_sealed => lost = Some(problem.clone()),
                _ => {}
            }
        });
        lost.map_or(Ok(value), |problem| Err(RunError::from(problem).into()))
    }
}

impl OperationRunner<'_> {
    /// Fetching them also has them masked, should the provider echo one.
    pub(super) async fn fetch_kept(&self, entry: &Entry) -> Result<Kept, OperationError> {
        let lookups: Vec<_> = lookups(values_in(entry)).into_iter().collect();
        Ok(Kept(self.refresh.look_up(&lookups).await?.into_iter().collect()))
    }
}
