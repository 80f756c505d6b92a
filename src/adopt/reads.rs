//! The state of a new stack whose resources have all been read already.

use std::collections::HashMap;
use std::sync::Arc;

use super::history;
use super::taking::{Adoption, take};
use crate::address::Address;
use crate::plan::{Attributes, Contributions, Known, Live, Options, Read};
use crate::record::{Entries, Entry, Lifecycle, Record};
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::value::{Identifier, Value};

fn entry_of(record: Record) -> Arc<Entry> {
    Arc::new(Entry { current: Some(record), ..Entry::default() })
}

/// Adopts each read under its name in the spec, and reads none of them again.
pub async fn adopt_reads(
    refresh: &mut Refresh<'_>,
    reads: HashMap<Address, (Identifier, Live)>,
) -> Result<(Entries, Adoption), RunError> {
    refresh.connect(&Entries::new(), false).await?;
    let mut provisional = Entries::new();
    for (name, (identifier, live)) in &reads {
        let Some(resource) = refresh.stack.as_ref().and_then(|stack| stack.declared(name)) else { continue };
        let (schema, model) = (&resource.schema, live.model.clone());
        let record = Record::adopted(schema, identifier.clone(), &Value::Null, model, Lifecycle::of(resource));
        refresh.observed.reads.insert((schema.type_name.clone(), identifier.clone()), Read::Found(live.clone()));
        provisional.insert(name.clone(), entry_of(record));
    }
    // Only a plan makes the look-ups and decides the late conditions. A secret that it cannot fetch has no
    // fingerprint, and could rotate unseen.
    if refresh.stack.as_ref().is_some_and(|stack| !stack.lookups().is_empty() || stack.has_late_conditions()) {
        let plan = refresh.plan_online(&provisional, &Options::default()).await?;
        if !plan.problems.is_empty() {
            return Err(plan.problems.clone().into());
        }
    }

    let (mut entries, mut adoption, mut attributes) = (Entries::new(), Adoption::default(), HashMap::new());
    let (stack, none) = (refresh.stack.as_ref(), Contributions::default());
    for (stack, resource) in stack.iter().flat_map(|stack| stack.resources.values().map(move |it| (stack, it))) {
        let Some((identifier, live)) = reads.get(&resource.name) else { continue };
        let mut desired = stack.evaluate(resource, &Known::new(Some(stack), &attributes, &refresh.answers))?.properties;
        refresh.vault.stamp(&mut desired);
        let adopted = take(refresh, &none, resource, &desired, identifier.clone(), live);
        let (schema, read) = (Arc::clone(&resource.schema), adopted.record.baseline.clone());
        attributes.insert(resource.name.clone(), Attributes::read(schema, Some(identifier.clone()), desired, read));
        entries.insert(resource.name.clone(), entry_of(adopted.record.clone()));
        adoption.adopted.push(adopted);
    }
    if let Some(name) = reads.keys().filter(|name| !entries.contains_key(*name)).min() {
        let help = "Nothing was imported. Check the parameters, which may turn its condition off.";
        return Err(RunError::new(format!("{name} exists, but the spec does not declare it"), help));
    }
    let outputs = stack.and_then(|it| it.outputs(&Known::new(stack, &attributes, &refresh.answers)).ok());
    for (name, mut value) in outputs.into_iter().flatten().filter(|(_, value)| value.unknown().is_none()) {
        refresh.vault.stamp(&mut value);
        refresh.header.outputs.insert(name, value);
    }
    let names = entries.keys().cloned().collect();
    adoption.steps = history::begin(refresh, &mut entries, &names).await?;
    adoption.account.clone_from(&refresh.header.account);
    Ok((entries, adoption))
}
