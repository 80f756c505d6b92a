//! Importing from the account itself, by type and tag.

use async_trait::async_trait;
use futures::future::try_join_all;

use super::importer::Importer;
use super::inventory::{Found, Inventory, LettingGo, Selection, Skipped, Taken};
use crate::plan;
use crate::record::Entries;
use crate::refresh::{Refresh, candidates};
use crate::runtime::RunError;

pub struct LiveAccount {
    pub types: Vec<String>,
    /// Keys and values, all of which a resource must have.
    pub tags: Vec<(String, String)>,
}

#[async_trait(?Send)]
impl Importer for LiveAccount {
    fn describe(&self) -> String {
        let tags: Vec<_> = self.tags.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if tags.is_empty() { "the account".to_owned() } else { format!("what is tagged {}", tags.join(" and ")) }
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let types: indexmap::IndexSet<_> = self.types.iter().collect();
        let schemas: Vec<_> = types.iter().map(|it| refresh.context.schema(it)).collect::<Result<_, _>>()?;
        let none = Entries::new();
        let listings = try_join_all(schemas.iter().map(|it| candidates::untracked(refresh, &none, it, &[]))).await?;
        let mut inventory = Inventory::default();
        for (type_name, listing) in types.into_iter().zip(listings) {
            let gap = |gap| Skipped::new(type_name, format!("it could not be listed in full: {gap}"));
            inventory.skipped.extend(listing.gaps.into_iter().map(gap));
            inventory.found.extend(listing.identifiers.into_iter().map(|identifier| Found {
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
