//! Importing from the account itself, by type and tag.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use futures::future::try_join_all;
use indexmap::IndexSet;
use serde::Deserialize;

use super::importer::Importer;
use super::inventory::{Found, Inventory, LettingGo, Selection, Skipped, Taken};
use crate::plan;
use crate::refresh::{Refresh, candidates};
use crate::runtime::RunError;
use crate::schema::Schema;
use crate::schema::quirks::Names;
use crate::value::Identifier;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Facts {
    usual_types: Vec<String>,
    owned_by_aws: HashMap<String, Names>,
}

/// The file is part of the binary, and a test proves that it parses.
static FACTS: LazyLock<Facts> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("live.yaml")).expect("live.yaml is valid"));

fn is_users_own(type_name: &str, identifier: &Identifier) -> bool {
    !FACTS.owned_by_aws.get(type_name).is_some_and(|reserved| reserved.is_match(identifier.as_str()))
}

pub struct LiveAccount {
    /// With none, the usual ones.
    pub types: Vec<String>,
    /// Keys and values, all of which a resource must have.
    pub tags: Vec<(String, String)>,
}

impl LiveAccount {
    fn schemas(&self, refresh: &Refresh<'_>, inventory: &mut Inventory) -> Result<Vec<Arc<Schema>>, RunError> {
        let types: IndexSet<_> = if self.types.is_empty() { &FACTS.usual_types } else { &self.types }.iter().collect();
        let mut schemas = types.iter().map(|it| refresh.context.schema(it)).collect::<Result<Vec<_>, _>>()?;
        let untagged: Vec<_> = schemas.extract_if(.., |it| !self.tags.is_empty() && it.tags.is_none()).collect();
        if self.types.is_empty() {
            inventory.notes.push(format!("{} common types were searched. --type names others.", schemas.len()));
        } else {
            let reason = "resources of this type have no tags, so --tag matches none";
            inventory.skipped.extend(untagged.iter().map(|schema| Skipped::new(&schema.type_name, reason)));
        }
        Ok(schemas)
    }
}

#[async_trait(?Send)]
impl Importer for LiveAccount {
    fn describe(&self) -> String {
        let tags: Vec<_> = self.tags.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if tags.is_empty() { "the account".to_owned() } else { format!("what is tagged {}", tags.join(" and ")) }
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let mut inventory = Inventory::default();
        let schemas = self.schemas(refresh, &mut inventory)?;
        let search = async |schema: &Arc<Schema>| {
            candidates::untracked_with_reads(refresh, schema, &|it| is_users_own(&schema.type_name, it)).await
        };
        let listings = try_join_all(schemas.iter().map(search)).await?;
        for (type_name, (listing, reads)) in schemas.iter().map(|schema| &schema.type_name).zip(listings) {
            inventory.reads.extend(reads);
            let gap = |gap| Skipped::new(type_name, format!("it could not be listed in full: {gap}"));
            inventory.skipped.extend(listing.gaps.into_iter().map(gap));
            let identifiers = listing.identifiers.into_iter().filter(|it| is_users_own(type_name, it));
            inventory.found.extend(identifiers.map(|identifier| Found {
                origin: identifier.to_string(),
                type_name: type_name.clone(),
                identifiers: vec![identifier],
                ..Found::default()
            }));
        }
        Ok(inventory)
    }

    fn wants(&self, Taken { schema, live, .. }: &Taken) -> bool {
        self.tags.iter().all(|(key, value)| plan::tag(schema, &live.model, key).as_ref() == Some(value))
    }

    fn letting_go(&self, _: &Refresh<'_>, _: &Selection) -> LettingGo {
        LettingGo::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Handler, bundled};

    #[test]
    fn the_facts_are_of_types_that_can_be_listed() {
        for type_name in FACTS.usual_types.iter().chain(FACTS.owned_by_aws.keys()) {
            assert!(bundled(type_name).has(Handler::List), "{type_name}");
        }
        assert!(FACTS.owned_by_aws.values().all(|reserved| !reserved.is_match("orders")));
    }
}
