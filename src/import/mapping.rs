//! From another tool's objects to Cloud Control's types and identifiers.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::json;

use super::by_name::{self, Types};
use super::inventory::{Found, Input, Inventory, Part, Skipped};
use super::object::{Family, Object, attribute, items, secrets_within};
use super::rule::{Rule, Rules, fill, values_of};
use super::select::elsewhere;
use crate::adopt::name_from_label;
use crate::schema::{Registry, quirks};
use crate::value::{Account, Identifier, Secret, Value};

/// The accounts and the regions that the objects of one provider are known to be in.
#[derive(Default)]
struct Whereabouts {
    accounts: BTreeSet<String>,
    regions: BTreeSet<String>,
}

fn only(values: &BTreeSet<String>) -> Option<String> {
    if values.len() == 1 { values.first().cloned() } else { None }
}

struct Mapper<'a> {
    rules: &'a Rules,
    registry: &'a Registry,
    types: Types<'a>,
    account: Option<&'a Account>,
    providers: HashMap<&'a str, Whereabouts>,
    inventory: Inventory,
    /// These go last, so that an object of its own is preferred to the same resource inside another.
    inner: Vec<Found>,
}

impl Mapper<'_> {
    /// An object that does not say where it is, is where the others of its provider are. Read here by its name alone,
    /// it could be another resource.
    fn found(&self, object: &Object, type_name: &str, identifiers: Vec<Identifier>) -> Found {
        let provider = self.providers.get(object.provider.as_str());
        let is_global = quirks::general().global_types.is_match(type_name);
        let region = if is_global { None } else { provider.and_then(|it| only(&it.regions)) };
        let number = object.number.map(|number| number.to_string()).unwrap_or_default();
        Found {
            origin: object.origin.clone(),
            name: format!("{}{number}", name_from_label(type_name, &object.label)).into(),
            type_name: type_name.to_owned(),
            identifiers,
            account: object.account.clone().or_else(|| only(&provider?.accounts)),
            region: object.region.clone().or(region),
            secrets: object.secrets.iter().flat_map(secrets_within).chain(object.secrets.clone()).collect(),
            ..Found::default()
        }
    }

    fn by_name(&self, object: &Object) -> Result<Found, String> {
        let unknown = "cloudrec knows no Cloud Control type for its kind; if there is one, use `cloudrec adopt --type`";
        let schema = self.types.find(object).ok_or(unknown)?;
        if object.family == Family::Own {
            let found = self.found(object, &schema.type_name, by_name::identifiers(&schema, object));
            return Ok(Found { arn: object.text("arn"), ..found });
        }
        let inputs = by_name::write_only_values(&schema, &object.attributes).into_iter();
        let found = self.found(object, &schema.type_name, object.text("id").map(Identifier).into_iter().collect());
        Ok(Found { inputs: inputs.map(|(path, value)| (path, Input::Plain(value))).collect(), ..found })
    }

    fn by_rule(&self, object: &Object, rule: &Rule, type_name: &str) -> Found {
        let mut found = self.found(object, type_name, rule.identifiers(&values_of(&object.attributes)));
        if let (true, Some(schema)) = (found.identifiers.is_empty(), self.registry.get(type_name)) {
            (found.identifiers, found.arn) = (by_name::identifiers(&schema, object), object.text("arn"));
        }
        for (path, name) in &rule.inputs {
            let value = attribute(&object.attributes, name).cloned().map(Value::plain).filter(|it| !it.is_empty());
            found.inputs.extend(value.map(|value| (path.clone(), Input::Plain(value))));
        }
        found
    }

    fn add_part(&mut self, object: &Object, rule: &Rule, type_name: &str) -> Result<(), String> {
        let own = values_of(&object.attributes);
        let values = |name: &str| match name {
            "AWS::Partition" => Some(self.account?.partition.clone()),
            "AWS::Region" => Some(self.account?.region.clone()),
            "AWS::AccountId" => Some(self.account?.id.clone()),
            _ => own(name),
        };
        let identifier = rule.identifiers(&values).into_iter().next();
        let identifier = identifier.ok_or_else(|| format!("it does not say which {type_name} it is a part of"))?;
        elsewhere(&self.found(object, type_name, Vec::new()), self.account).map_or(Ok(()), Err)?;
        self.inventory.parts.push(Part { origin: object.origin.clone(), type_name: type_name.to_owned(), identifier });
        Ok(())
    }

    fn add_inner(&mut self, object: &Object, rule: &Rule) {
        let list = rule.each.as_ref().map(|list| attribute(&object.attributes, list).map_or(&[][..], items));
        for element in list.unwrap_or(std::slice::from_ref(&object.attributes)) {
            let each = json!({"each": element});
            let values =
                |name: &str| values_of(if name.starts_with("each.") { &each } else { &object.attributes })(name);
            let Some(rule) = rule.chosen(&values) else { continue };
            let identifiers = rule.identifiers(&values);
            if let (Some(type_name), Some(identifier)) = (&rule.type_name, identifiers.first()) {
                let noun = type_name.rsplit("::").next().unwrap_or_default();
                let origin = format!("{} ({noun} {identifier})", object.origin);
                let found = self.found(object, type_name, identifiers);
                self.inner.push(Found { origin, inside: Some(object.origin.clone()), ..found });
            }
        }
    }

    fn add(&mut self, object: &Object) -> Result<(), String> {
        let values = values_of(&object.attributes);
        let rule = if object.family == Family::Own { self.rules.get(&object.kind) } else { None };
        let mut found = match rule.and_then(|rule| rule.chosen(&values)) {
            None => self.by_name(object)?,
            Some(Rule { cannot: Some(reason), .. }) => return Err(reason.clone()),
            Some(rule @ Rule { part_of: Some(type_name), .. }) => return self.add_part(object, rule, type_name),
            Some(rule) => {
                let type_name = rule.type_name.as_ref().and_then(|form| fill(form, &values));
                let found = self.by_rule(object, rule, &type_name.ok_or("it does not say of which type it is")?);
                rule.also.iter().for_each(|inner| self.add_inner(object, inner));
                found
            }
        };
        for (attribute, reference) in &object.references {
            match self.registry.get(&found.type_name).and_then(|schema| by_name::property(&schema, attribute)) {
                Some(path) => found.inputs.push((path, Input::Reference(reference.clone()))),
                None => self.inventory.notes.push(format!(
                    "{}: no property is called {}. To go on following that secret, write {reference} where it belongs.",
                    object.origin,
                    attribute.join(".")
                )),
            }
        }
        self.inventory.found.push(found);
        Ok(())
    }
}

/// Adds `objects` to what a source has found out by itself.
pub(super) fn map_objects(
    objects: &[Object],
    rules: &Rules,
    inventory: Inventory,
    registry: &Registry,
    account: Option<&Account>,
) -> Inventory {
    let mut providers = HashMap::<_, Whereabouts>::new();
    for object in objects.iter().filter(|object| !object.provider.is_empty()) {
        let provider = providers.entry(object.provider.as_str()).or_default();
        provider.accounts.extend(object.account.clone());
        provider.regions.extend(object.region.clone());
    }
    let types = Types::of(registry);
    let mut mapper = Mapper { rules, registry, types, account, providers, inventory, inner: Vec::new() };
    for object in objects {
        if let Err(reason) = mapper.add(object) {
            mapper.inventory.skipped.push(Skipped::new(&object.origin, reason));
        }
    }
    let Mapper { mut inventory, inner, .. } = mapper;
    inventory.found.extend(inner);
    inventory.secrets.extend(objects.iter().flat_map(|object| object.secrets.clone()));

    // What a resource is known by goes into state, whatever a tool has marked.
    let identifiers = inventory.found.iter().flat_map(|found| &found.identifiers);
    let names: HashSet<_> = identifiers.flat_map(|it| it.as_str().split('|')).map(String::from).collect();
    let is_secret = |secret: &Secret| secret.expose().is_some_and(|text| !names.contains(text));
    inventory.secrets.retain(is_secret);
    inventory.found.iter_mut().for_each(|found| found.secrets.retain(is_secret));
    inventory
}
