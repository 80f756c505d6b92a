//! From CloudFormation's physical ids to Cloud Control's identifiers.
//!
//! A physical id is what `Ref` gives, which is often only a part of the identifier. The template has the rest, or else
//! the type is listed and matched. No resource is taken unless it is the only match.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::survey::Survey;
use crate::address::Address;
use crate::path::Path;
use crate::plan::{self, Attributes, Contributions, Known, Read};
use crate::record::{Entries, Record};
use crate::refresh::{Refresh, candidates};
use crate::runtime::RunError;
use crate::schema::{Reference, Schema};
use crate::spec::{Facts, Lookup, Resource};
use crate::value::{Account, Identifier, Value};

/// Types known by an ARN that follows from the physical id, with their service and the ARN's prefix. A listing would
/// miss a rule on any bus but the default one.
const NAMED_IN_ARN: [(&str, &str, &str); 1] = [("AWS::Events::Rule", "events", "rule")];

/// The physical id of each resource in the tree.
pub type PhysicalIds = HashMap<Address, String>;

struct Deployed<'a> {
    known: Known<'a>,
    physical_ids: &'a PhysicalIds,
}

impl Facts for Deployed<'_> {
    fn reference(&self, resource: &str) -> Value {
        self.physical_ids.get(resource).map_or_else(|| self.known.reference(resource), |id| id.as_str().into())
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        self.known.attribute(resource, path)
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        self.known.lookup(lookup)
    }
}

/// A physical id with all the parts, put in the order that the declared ones show.
fn reordered(schema: &Schema, physical_id: &str, desired: &Value) -> Option<Identifier> {
    let mut rest: Vec<_> = physical_id.split('|').collect();
    if rest.len() != schema.primary_identifier.len() {
        return None;
    }
    let mut take = |path| {
        let declared = desired.get(path)?.text()?;
        rest.iter().position(|part| *part == declared).map(|index| rest.remove(index))
    };
    let placed: Vec<_> = schema.primary_identifier.iter().map(&mut take).collect();
    let mut rest = rest.into_iter();
    Some(Identifier(placed.into_iter().filter_map(|part| part.or_else(|| rest.next())).collect::<Vec<_>>().join("|")))
}

/// The identifiers that follow from the physical id and the properties, the likeliest first.
fn derived(resource: &Resource, physical_id: &str, desired: &Value, account: Option<&Account>) -> Vec<Identifier> {
    let schema = &resource.schema;
    let in_arn = NAMED_IN_ARN.iter().find(|(type_name, ..)| *type_name == schema.type_name);
    if let Some(((_, service, prefix), Account { id, region, partition })) = in_arn.zip(account) {
        return vec![Identifier(format!(
            "arn:{partition}:{service}:{region}:{id}:{prefix}/{}",
            physical_id.replace('|', "/")
        ))];
    }
    let predicted = plan::predict(schema, desired, account);
    let stated = match schema.reference_to(desired) {
        // CloudFormation makes up a name for a type that stands for several things.
        _ if schema.composite().is_some() => None,
        Reference::Property(path) => {
            let mut named = desired.clone();
            named.set(&path, physical_id.into());
            return Vec::from_iter(plan::predict(schema, &named, account));
        }
        _ if schema.primary_identifier.len() > 1 => reordered(schema, physical_id, desired),
        // An old stack gives some types their logical id for a physical one.
        _ if physical_id == resource.name.logical_id() => None,
        _ => Some(Identifier(physical_id.to_owned())),
    };
    let mut both: Vec<_> = stated.into_iter().chain(predicted).collect();
    both.dedup();
    both
}

/// An entry whose identifier is yet to be found.
struct Sought<'a> {
    resource: &'a Resource,
    physical_id: &'a str,
    desired: Value,
}

impl Sought<'_> {
    /// Those of a listing that are worth a read.
    fn likely<'l>(&self, listed: &'l [Identifier]) -> Vec<&'l Identifier> {
        let is_close =
            |it: &&Identifier| it.as_str().contains(self.physical_id) || self.physical_id.contains(it.as_str());
        let close: Vec<_> = listed.iter().filter(is_close).collect();
        let declared: Vec<_> =
            self.resource.schema.primary_identifier.iter().filter_map(|it| self.desired.get(it)?.text()).collect();
        let agrees = |it: &&Identifier| declared.iter().all(|part| it.as_str().contains(part.as_str()));
        if close.is_empty() { listed.iter().filter(agrees).collect() } else { close }
    }

    fn is(&self, refresh: &Refresh<'_>, identifier: &Identifier, model: &Value) -> bool {
        let (schema, contributions) = (&self.resource.schema, Contributions::default());
        let record = Record::untracked(schema, identifier.clone());
        let mut changes = refresh.differ(&contributions).compare(schema, &record, &self.desired, model).changes;
        changes.retain(|change| !change.write_only);
        let is_named = identifier.as_str().split('|').any(|part| part == self.physical_id);
        let fits = !changes.iter().any(|change| change.create_only && !change.is_unknown());
        match schema.reference_to(&self.desired) {
            Reference::Property(path) => {
                fits && (is_named || model.get(&path).and_then(Value::as_str) == Some(self.physical_id))
            }
            // An old stack makes up the physical ids of these, so only their properties can tell.
            _ => (fits && is_named) || changes.is_empty(),
        }
    }
}

struct Search<'a> {
    refresh: &'a Refresh<'a>,
    attributes: HashMap<Address, Attributes>,
    found: HashMap<Address, Result<Vec<Identifier>, String>>,
}

impl Search<'_> {
    fn note(&mut self, Sought { resource, desired, .. }: Sought<'_>, identifiers: Result<Vec<Identifier>, String>) {
        if let Some(first) = identifiers.iter().flatten().next() {
            let attributes = Attributes::read(Arc::clone(&resource.schema), Some(first.clone()), desired, None);
            self.attributes.insert(resource.name.clone(), attributes);
        }
        self.found.insert(resource.name.clone(), identifiers);
    }

    async fn models(&self, records: &[Record]) -> Result<HashMap<(String, Identifier), Value>, RunError> {
        let reads = self.refresh.read(records.iter().collect()).await?.into_iter();
        Ok(reads
            .filter_map(|(key, read)| if let Read::Found(live) = read { Some((key, live.model)) } else { None })
            .collect())
    }

    /// Reads resources whose attributes may complete another's identifier.
    async fn read_attributes(&mut self, names: &[&Address]) -> Result<(), RunError> {
        let record = |it: &Attributes| Some(Record::untracked(&it.schema, it.identifier.clone()?));
        let records: Vec<_> = names.iter().filter_map(|name| record(self.attributes.get(*name)?)).collect();
        let models = self.models(&records).await?;
        for name in names {
            let Some(it) = self.attributes.get_mut(*name) else { continue };
            it.model = it.identifier.clone().and_then(|id| models.get(&(it.schema.type_name.clone(), id)).cloned());
            it.fresh = it.model.is_some();
        }
        Ok(())
    }

    /// `all` are of one type.
    async fn list_and_match(&mut self, all: Vec<Sought<'_>>) -> Result<(), RunError> {
        let Some(schema) = all.first().map(|it| Arc::clone(&it.resource.schema)) else { return Ok(()) };
        let hints: Vec<_> = all.iter().map(|it| &it.desired).collect();
        let listing = candidates::untracked(self.refresh, &Entries::new(), &schema, &hints).await?;
        let likely: HashSet<_> = all.iter().flat_map(|it| it.likely(&listing.identifiers)).collect();
        let records: Vec<_> = likely.into_iter().map(|it| Record::untracked(&schema, it.clone())).collect();
        let models = self.models(&records).await?;
        for sought in all {
            let is_it = |it: &&Identifier| {
                models
                    .get(&(schema.type_name.clone(), (*it).clone()))
                    .is_some_and(|model| sought.is(self.refresh, it, model))
            };
            let matches: Vec<_> = sought.likely(&listing.identifiers).into_iter().filter(is_it).cloned().collect();
            let (kind, id) = (&schema.type_name, sought.physical_id);
            let outcome = match (matches.len(), listing.gaps.first()) {
                (1, _) => Ok(matches),
                (0, Some(gap)) => {
                    Err(format!("its physical id {id} is not its identifier, and a listing failed: {gap}"))
                }
                (0, None) => Err(format!("no {kind} that is free to take matches it and its physical id {id}")),
                (many, _) => Err(format!("{many} of {kind} match it and its physical id {id}")),
            };
            self.note(sought, outcome);
        }
        Ok(())
    }
}

/// The identifiers of each resource that both the survey and `physical_ids` have, or why they cannot be told.
pub async fn identify(
    refresh: &Refresh<'_>,
    Survey { stack, answers, .. }: &Survey,
    physical_ids: &PhysicalIds,
) -> Result<HashMap<Address, Result<Vec<Identifier>, String>>, RunError> {
    let (mut search, mut read) =
        (Search { refresh, attributes: HashMap::new(), found: HashMap::new() }, HashSet::new());
    loop {
        let mut pending = Vec::new();
        for resource in stack.resources.values().filter(|it| !it.schema.is_custom()) {
            let Some(physical_id) = physical_ids.get(&resource.name) else { continue };
            if search.found.contains_key(&resource.name) {
                continue;
            }
            let facts = Deployed { known: Known::new(None, &search.attributes, answers), physical_ids };
            let sought = Sought { resource, physical_id, desired: stack.evaluate_leniently(resource, &facts) };
            match derived(resource, physical_id, &sought.desired, refresh.header.account.as_ref()) {
                none if none.is_empty() => pending.push(sought),
                identifiers => search.note(sought, Ok(identifiers)),
            }
        }
        if pending.is_empty() {
            return Ok(search.found);
        }
        let incomplete = pending.iter().filter(|it| it.desired.unknown().is_some());
        let needed =
            incomplete.flat_map(|it| &it.resource.depends_on).filter(|name| search.attributes.contains_key(*name));
        let unread: Vec<_> = needed.filter(|name| read.insert((*name).clone())).collect();
        if !unread.is_empty() {
            search.read_attributes(&unread).await?;
            continue;
        }
        // The graph has no cycle, so some of them wait for none of the others.
        let waiting: HashSet<_> = pending.iter().map(|it| it.resource.name.clone()).collect();
        let mut by_type = BTreeMap::<_, Vec<_>>::new();
        for sought in pending.into_iter().filter(|it| !it.resource.depends_on.iter().any(|name| waiting.contains(name)))
        {
            by_type.entry(sought.resource.schema.type_name.clone()).or_default().push(sought);
        }
        for all in by_type.into_values() {
            search.list_and_match(all).await?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn the_declared_part_of_a_physical_id_shows_the_order() {
        let (schema, desired) = (bundled("AWS::EC2::VPCGatewayAttachment"), Value::yaml("{VpcId: vpc-1}"));
        let of = |physical_id| reordered(&schema, physical_id, &desired).map(|it| it.0);
        assert_eq!(["vpc-1|IGW", "IGW|vpc-1"].map(|id| of(id).unwrap()), ["IGW|vpc-1", "IGW|vpc-1"]);
        assert_eq!(of("shop-Attac-1X2Y"), None);
    }
}
