//! Entries from before identifiers named their scope, such as a schedule's group.

use std::sync::Arc;

use super::{Creation, Entries, Entry, Intent, Record};
use crate::schema::quirks;
use crate::value::{Identifier, Value};

/// Gives each identifier that lacks it the scope in which its resource was made.
pub fn qualify_identifiers(entries: &mut Entries) {
    let is_scoped = |type_name: &str| quirks::of(type_name).scope.is_some();
    for entry in entries.values_mut() {
        let created = entry.creation().map(|creation| &creation.type_name);
        if entry.records().map(|record| &record.type_name).chain(created).any(|type_name| is_scoped(type_name)) {
            qualify_entry(Arc::make_mut(entry));
        }
    }
}

/// `None` where the identifier is right as it is.
fn qualified(type_name: &str, identifier: &Identifier, model: &Value) -> Option<Identifier> {
    let whole = quirks::of(type_name).scope.as_ref()?.qualify(model, identifier.as_str())?;
    (whole != *identifier && !identifier.as_str().contains('|')).then_some(whole)
}

impl Creation {
    /// A request that an earlier version sent answers with the bare name.
    pub fn qualify(&self, identifier: Identifier) -> Identifier {
        qualified(&self.type_name, &identifier, &self.desired).unwrap_or(identifier)
    }
}

/// Returns the old identifier and the new.
fn qualify_record(record: &mut Record) -> Option<(Identifier, Identifier)> {
    // An adopted resource is wherever the read found it, whatever the spec says.
    let witness = if record.adopted { record.baseline.as_ref()? } else { &record.applied };
    let whole = qualified(&record.type_name, &record.identifier, witness)?;
    // A read by the bare name may have found a namesake.
    record.baseline.take_if(|read| qualified(&record.type_name, &record.identifier, read).as_ref() != Some(&whole));
    Some((std::mem::replace(&mut record.identifier, whole.clone()), whole))
}

fn qualify_entry(entry: &mut Entry) {
    let renamed: Vec<_> = entry.deposed.iter_mut().chain(&mut entry.current).filter_map(qualify_record).collect();
    let Some(operation) = &mut entry.operation else { return };
    match &mut operation.intent {
        Intent::Delete { identifier } => {
            if let Some((_, whole)) = renamed.into_iter().find(|(bare, _)| bare == identifier) {
                *identifier = whole;
            }
        }
        Intent::Create(creation) => creation.identifier = creation.identifier.take().map(|it| creation.qualify(it)),
        Intent::Update { .. } => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Lifecycle;

    fn upgraded(adopted: bool, applied: &str, baseline: &str) -> (String, bool) {
        let record = Record {
            type_name: "AWS::Scheduler::Schedule".to_owned(),
            identifier: Identifier("nightly".to_owned()),
            failure: None,
            adopted,
            applied: Value::yaml(applied),
            assumed: Value::empty_map(),
            baseline: Some(Value::yaml(baseline)),
            created: None,
            filled: Default::default(),
            accepted: Vec::new(),
            to_replace: None,
            custom: None,
            lifecycle: Lifecycle::default(),
        };
        let mut entries = [("Job".into(), Arc::new(Entry { current: Some(record), ..Entry::default() }))].into();
        qualify_identifiers(&mut entries);
        qualify_identifiers(&mut entries);
        let record = entries["Job"].current.as_ref().unwrap();
        (record.identifier.0.clone(), record.baseline.is_some())
    }

    #[test]
    fn a_schedule_gets_the_group_that_it_was_made_in_and_loses_a_namesakes_baseline() {
        let (batch, default) = ("GroupName: batch", "GroupName: default");
        assert_eq!(upgraded(false, batch, batch), ("batch|nightly".to_owned(), true));
        assert_eq!(upgraded(false, batch, default), ("batch|nightly".to_owned(), false));
        assert_eq!(upgraded(false, "{}", default), ("nightly".to_owned(), true));
        assert_eq!(upgraded(true, batch, default), ("nightly".to_owned(), true));
    }
}
