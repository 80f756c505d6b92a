//! What exists and is not managed.

use std::collections::BTreeSet;

use super::names::{Names, name_from_read};
use crate::address::Address;
use crate::plan::{self, Options};
use crate::record::conceal;
use crate::refresh::candidates::{self, untracked};
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, RunError, Source, adopt_command, shell_word};
use crate::value::{Account, Identifier};

pub struct Unmanaged {
    /// The spec's entry for it, or else a name that is free.
    pub name: Address,
    pub type_name: String,
    pub identifier: Identifier,
    pub command: String,
    pub cloudformation_stack: Option<String>,
}

#[derive(Default)]
pub struct Discovery {
    pub account: Option<Account>,
    pub unmanaged: Vec<Unmanaged>,
    /// Types that could not be listed in full, each with the reason.
    pub gaps: Vec<(String, String)>,
}

/// With no `types`, those of the spec.
pub async fn discover(context: &Context, source: &Source, types: &[String]) -> Result<Discovery, RunError> {
    let state = context.store.load().await?;
    let mut refresh = Refresh::open(context, source, state.header.as_ref(), SpecRequirement::State)?;
    let declared = refresh
        .stack
        .iter()
        .flat_map(|stack| stack.resources.values())
        .map(|resource| resource.schema.type_name.clone());
    let types: BTreeSet<_> = if types.is_empty() { declared.collect() } else { types.iter().cloned().collect() };
    if types.is_empty() {
        return Err(RunError::new(
            "there is no spec to take the types from",
            "Name one: cloudrec discover --type AWS::Logs::LogGroup",
        ));
    }
    let schemas: Vec<_> = types.iter().map(|type_name| context.schema(type_name)).collect::<Result<_, _>>()?;
    let offline = refresh.plan(&state.entries, &Options::default())?;
    refresh.connect(&state.entries, false).await?;
    let mut discovery = Discovery { account: refresh.header.account.clone(), ..Discovery::default() };
    let mut names = Names::new(offline.steps.iter().map(|step| step.name.clone()));
    let list = async |schema: &crate::schema::Schema| {
        let of_type = offline.attributes.values().filter(|known| known.schema.type_name == schema.type_name);
        untracked(&refresh, &state.entries, schema, &of_type.map(|known| &known.declared).collect::<Vec<_>>()).await
    };
    let listings =
        context.unless_stopped(futures::future::try_join_all(schemas.iter().map(|schema| list(schema)))).await?;
    for (schema, listing) in schemas.iter().zip(listings) {
        let type_name = &schema.type_name;
        let untracked =
            offline.steps.iter().filter(|step| step.type_name == *type_name && !state.entries.contains_key(&step.name));
        let predicted: Vec<_> = untracked
            .filter_map(|s| Some((plan::predict(schema, s.desired()?, discovery.account.as_ref())?, &s.name)))
            .collect();
        let mut models = candidates::tagged_models(&refresh, schema, &listing.identifiers).await?;
        for identifier in listing.identifiers {
            let entry =
                predicted.iter().find(|(predicted, _)| *predicted == identifier).map(|(_, name)| (*name).clone());
            let mut model = models.remove(&identifier);
            model.iter_mut().for_each(|model| conceal(schema, &refresh.vault, &[], model));
            let name =
                entry.clone().unwrap_or_else(|| names.claim(&name_from_read(schema, &identifier, model.as_ref())));
            let typed = if entry.is_some() { String::new() } else { format!(" --type {}", shell_word(type_name)) };
            let command = adopt_command(&name, &identifier) + &typed;
            let cloudformation_stack = model.and_then(|model| plan::cloudformation_stack(schema, &model));
            discovery.unmanaged.push(Unmanaged {
                name,
                type_name: type_name.clone(),
                identifier,
                command,
                cloudformation_stack,
            });
        }
        discovery.gaps.extend(listing.gaps.into_iter().map(|gap| (type_name.clone(), gap)));
    }
    Ok(discovery)
}
