//! Listing a type, under each of its parents where the handler needs one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use aws_sdk_cloudcontrol::operation::list_resources::ListResourcesOutput;
use futures::future::{BoxFuture, join_all};
use futures::{FutureExt, TryFutureExt};

use super::parents::{self, Source};
use super::{CloudControl, outcome, text};
use crate::provider::{ErrorKind, Listing, ProviderError, Search};
use crate::schema::{Handler, Schema};
use crate::session::{Call, Service};
use crate::value::{Identifier, Json};

/// The depth of the search for parents. No service nests deeper, and it stops types that name each other.
const MAX_ANCESTORS: usize = 4;

/// The values of the properties that a list handler requires, such as the id of the parent.
type Scope = BTreeMap<String, String>;

struct Entry {
    identifier: Identifier,
    /// The properties that the list handler returned, which may be few or none.
    model: Json,
}

/// Notes a failure as a gap in the listing, unless no other request can work either.
fn note_gap<T: Default>(
    outcome: Result<T, ProviderError>,
    what: &str,
    gaps: &mut Vec<String>,
) -> Result<T, ProviderError> {
    outcome.or_else(|fault| {
        match fault.kind {
            ErrorKind::Setup => return Err(fault),
            // A parent that is gone, or is not made yet, has no children.
            ErrorKind::NotFound => {}
            _ => gaps.push(format!("{what}: {fault}")),
        }
        Ok(T::default())
    })
}

impl CloudControl {
    pub async fn list(&self, schema: &Schema, search: Search<'_>) -> Result<Listing, ProviderError> {
        if !schema.has(Handler::List) {
            if let [key] = schema.primary_identifier.as_slice()
                && !schema.parents(key.property()).is_empty()
            {
                return self.read_under_parents(schema, key.property()).await;
            }
            let fault =
                ProviderError::new(ErrorKind::Refused, format!("Cloud Control cannot list {}", schema.type_name));
            return Err(
                fault.advise("Find the identifier in the service's own console, and pass it to `cloudrec adopt`.")
            );
        }
        let mut required = parents::required(schema);
        if required.is_empty() {
            match self.entries(schema, &[], &Scope::new(), search).await {
                Ok(entries) => return Ok(listing(entries, Vec::new())),
                Err(fault) => {
                    required = parents::required_by_error(&fault.message);
                    if required.is_empty() {
                        return Err(fault);
                    }
                }
            }
        }
        let mut gaps = Vec::new();
        let mut scopes = self.scopes(schema, &required, Scope::new(), 0, &mut gaps).await?;
        let hinted = |hint: &Json| required.iter().map(|name| Some((name.clone(), text(&hint[name])?))).collect();
        scopes.extend(search.hints.iter().filter_map(hinted));
        let narrowed = |scope: Scope| scope.into_iter().filter(|(name, _)| required.contains(name)).collect();
        let scopes: BTreeSet<Scope> = scopes.into_iter().map(narrowed).collect();
        let listings: Vec<_> = scopes.iter().map(|scope| self.entries(schema, &required, scope, search)).collect();
        let mut entries = Vec::new();
        for (scope, found) in scopes.iter().zip(join_all(listings).await) {
            let place = scope.values().cloned().collect::<Vec<_>>().join(", ");
            entries.extend(note_gap(found, &format!("could not look under {place}"), &mut gaps)?);
        }
        Ok(listing(entries, gaps))
    }

    /// Lists a type that has no list handler, and that goes by its parent's identifier.
    async fn read_under_parents(&self, schema: &Schema, key: &str) -> Result<Listing, ProviderError> {
        let mut gaps = Vec::new();
        let scopes = self.scopes(schema, &[key.to_owned()], Scope::new(), 0, &mut gaps).await?;
        let parents: Vec<_> = scopes.iter().filter_map(|scope| Some(Identifier(scope.get(key)?.clone()))).collect();
        let reads: Vec<_> = parents.iter().map(|identifier| self.read(schema, identifier)).collect();
        let mut entries = Vec::new();
        for (identifier, read) in parents.iter().zip(join_all(reads).await) {
            let reading = note_gap(read, &format!("could not look under {identifier}"), &mut gaps)?;
            entries.extend(reading.map(|reading| Entry { identifier: identifier.clone(), model: reading.model }));
        }
        Ok(listing(entries, gaps))
    }

    /// Every way to extend `known` with values for all of `required`.
    fn scopes<'a>(
        &'a self,
        schema: &'a Schema,
        required: &'a [String],
        known: Scope,
        depth: usize,
        gaps: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<Vec<Scope>, ProviderError>> {
        async move {
            let mut scopes = vec![known];
            for property in required {
                let (mut complete, lacking): (Vec<_>, Vec<_>) =
                    scopes.into_iter().partition(|scope| scope.contains_key(property));
                let source =
                    if depth < MAX_ANCESTORS { parents::source(&self.registry, schema, property) } else { None };
                for scope in lacking {
                    let values = match &source {
                        Some(Source::Choices(choices)) => choices.iter().map(|c| (scope.clone(), c.clone())).collect(),
                        Some(Source::Account) => vec![(scope, self.session.account().await?.id)],
                        Some(Source::Parents(parents)) => {
                            self.under(schema, parents, property, scope, depth, gaps).await?
                        }
                        None => {
                            let type_name = &schema.type_name;
                            gaps.push(format!("{type_name} is listed by {property}, and only the spec's were tried"));
                            Vec::new()
                        }
                    };
                    for (mut scope, value) in values {
                        scope.insert(property.clone(), value);
                        complete.push(scope);
                    }
                }
                scopes = complete;
            }
            Ok(scopes)
        }
        .boxed()
    }

    /// The values that `property` can have within `known`. A type that is among its own parents forms a tree.
    async fn under(
        &self,
        schema: &Schema,
        parents: &[(Arc<Schema>, String)],
        property: &str,
        known: Scope,
        depth: usize,
        gaps: &mut Vec<String>,
    ) -> Result<Vec<(Scope, String)>, ProviderError> {
        let (own, others): (Vec<_>, Vec<_>) = parents.iter().partition(|(it, _)| it.type_name == schema.type_name);
        let mut values = Vec::new();
        for (parent, name) in others {
            values.extend(self.attributes(parent, name, known.clone(), depth, gaps).await?);
        }
        let mut visited = 0;
        while let (Some((_, name)), Some((scope, value))) = (own.first(), values.get(visited)) {
            let mut scope = scope.clone();
            scope.insert(property.to_owned(), value.clone());
            for child in self.attributes(schema, name, scope, depth, gaps).await? {
                if values.iter().all(|(_, value)| *value != child.1) {
                    values.push(child);
                }
            }
            visited += 1;
        }
        Ok(values)
    }

    /// The attribute `name` of each `parent` within `known`, with the scope in which it was found.
    async fn attributes(
        &self,
        parent: &Schema,
        name: &str,
        known: Scope,
        depth: usize,
        gaps: &mut Vec<String>,
    ) -> Result<Vec<(Scope, String)>, ProviderError> {
        let required = parents::required(parent);
        let mut values = Vec::new();
        for scope in self.scopes(parent, &required, known, depth + 1, gaps).await? {
            let entries = self.entries(parent, &required, &scope, Search::default()).await;
            let entries = note_gap(entries, &format!("could not list the parents, {}", parent.type_name), gaps)?;
            let lookups: Vec<_> = entries.iter().map(|entry| self.attribute(parent, entry, name)).collect();
            for (entry, value) in entries.iter().zip(join_all(lookups).await) {
                let value = note_gap(value, &format!("could not look under {}", entry.identifier), gaps)?;
                values.extend(value.map(|value| (scope.clone(), value)));
            }
        }
        Ok(values)
    }

    async fn attribute(&self, schema: &Schema, entry: &Entry, name: &str) -> Result<Option<String>, ProviderError> {
        let parts = entry.identifier.as_str().splitn(schema.primary_identifier.len(), '|');
        let in_key = schema.primary_identifier.iter().zip(parts).find(|(path, _)| path.property() == name);
        if let Some(value) = text(&entry.model[name]).or(in_key.map(|(_, part)| part.to_owned())) {
            return Ok(Some(value));
        }
        let Some(reading) = self.read(schema, &entry.identifier).await? else { return Ok(None) };
        let missing = || ProviderError::new(ErrorKind::Refused, format!("a read does not give its {name}"));
        text(&reading.model[name]).ok_or_else(missing).map(Some)
    }

    async fn entries(
        &self,
        schema: &Schema,
        required: &[String],
        scope: &Scope,
        search: Search<'_>,
    ) -> Result<Vec<Entry>, ProviderError> {
        let given = scope.iter().filter(|(name, _)| required.contains(name));
        let model: Json = given.map(|(name, value)| (name.clone(), typed(schema, name, value))).collect();
        let request = self.client().await?.list_resources().type_name(&schema.type_name).set_role_arn(self.role());
        let request = request.set_resource_model((!required.is_empty()).then(|| model.to_string()));
        let call = Call::read(Service::CloudControl, "ListResources", &schema.type_name);
        let announce = |page: &ListResourcesOutput| {
            if let Some(preview) = search.preview {
                let identifiers = page.resource_descriptions().iter().filter_map(|entry| entry.identifier.clone());
                preview(identifiers.map(Identifier).collect());
            }
        };
        let page = |token| request.clone().set_next_token(token).send().inspect_ok(announce);
        let pages = self.session.pages(call, page, |page| page.next_token()).await.map_err(outcome::classify)?;
        let entries = pages.into_iter().flat_map(|page| page.resource_descriptions.unwrap_or_default());
        let entries = entries.filter_map(|entry| {
            let model = entry.properties.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
            Some(Entry { identifier: Identifier(entry.identifier?), model })
        });
        Ok(entries.collect())
    }
}

fn typed(schema: &Schema, property: &str, value: &str) -> Json {
    match value.parse::<i64>() {
        Ok(number) if schema.root().property(property).types() == ["integer"] => number.into(),
        _ => value.into(),
    }
}

fn listing(entries: Vec<Entry>, gaps: Vec<String>) -> Listing {
    let identifiers: BTreeSet<_> = entries.into_iter().map(|entry| entry.identifier).collect();
    Listing { identifiers: identifiers.into_iter().collect(), gaps: BTreeSet::from_iter(gaps).into_iter().collect() }
}
