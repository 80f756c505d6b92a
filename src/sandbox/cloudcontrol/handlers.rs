//! Resource handlers: what an accepted create, update or delete does to the account.

use serde_json::{Value as Json, json};

use super::{attributes, refusals};
use crate::sandbox::cloud::Cloud;
use crate::sandbox::facts::Action;
use crate::sandbox::rds::{database, proxy};
use crate::sandbox::resource::{Failure, Resource};
use crate::sandbox::{ec2, facts, lags, model, parameters, pipes, s3, scheduler, secrets, shape};
use crate::schema::Schema;

/// `resource` is `desired` completed. Where a namesake is in the way, it takes that one's identifier.
pub fn create(cloud: &mut Cloud, desired: &Json, resource: &mut Resource) -> Result<(), Failure> {
    let type_name = resource.type_name.clone();
    if type_name == proxy::GROUP {
        return proxy::create_group(cloud, resource);
    }
    refusals::check_model(&type_name, desired, None)?;
    let namesake = resource.unique_name().and_then(|name| cloud.resource_named(&type_name, &name));
    let (displaced, rival) = if facts::of(&type_name).displaces { (namesake, None) } else { (None, namesake) };
    if let Some(existing) = cloud.resource(&type_name, &resource.identifier).or(rival) {
        resource.identifier = existing.identifier;
        return Err(already_exists(resource));
    }
    check_account(cloud, None, resource)?;
    provision(cloud, resource)?;
    displaced.inspect(|displaced| cloud.discard(displaced));
    cloud.save(resource);
    lags::start(cloud, Action::Create, resource);
    Ok(())
}

fn already_exists(Resource { type_name, identifier, model, .. }: &Resource) -> Failure {
    if let Some(error) = &facts::of(type_name).already_exists {
        return Failure::stated(error, model);
    }
    let message = format!("Resource of type '{type_name}' with identifier '{identifier}' already exists.");
    Failure::new("AlreadyExists", message)
}

/// Whether the rest of the account allows a create, or an update of `old`.
fn check_account(cloud: &mut Cloud, old: Option<&Resource>, new: &Resource) -> Result<(), Failure> {
    refusals::check_siblings(cloud, old, new)?;
    match (new.type_name.as_str(), old) {
        (ec2::ROUTE, _) => ec2::check_route(cloud, new)?,
        (ec2::ATTACHMENT, Some(old)) if old.text("InternetGatewayId") != new.text("InternetGatewayId") => {
            ec2::check_detach(cloud, old)?;
        }
        _ => {}
    }
    lags::check(cloud, if old.is_some() { Action::Update } else { Action::Create }, &new.type_name, &new.model)
}

/// What a service does for a new resource besides storing it.
pub fn provision(cloud: &mut Cloud, resource: &mut Resource) -> Result<(), Failure> {
    match resource.type_name.as_str() {
        database::INSTANCE | database::CLUSTER => database::create(cloud, resource),
        proxy::PROXY => proxy::create_proxy(cloud, resource),
        secrets::SECRET => secrets::provision(cloud, resource),
        _ => Ok(()),
    }
}

pub fn read(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, Failure> {
    let resource = find(cloud, type_name, identifier)?;
    if facts::of(type_name).unreadable.iter().any(|condition| condition.holds(&resource.model)) {
        return Err(Failure::not_found(type_name, identifier));
    }
    Ok(resource)
}

fn find(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, Failure> {
    if type_name == proxy::GROUP {
        return Err(proxy::unreadable());
    }
    let found = cloud.resource(type_name, identifier).filter(|found| !scheduler::is_out_of_reach(found));
    found.ok_or_else(|| Failure::not_found(type_name, identifier))
}

/// `desired` is `read` with the patch applied, so it has only the writeOnly values that the patch added.
pub fn update(cloud: &mut Cloud, schema: &Schema, old: &Resource, read: &Json, desired: &Json) -> Result<(), Failure> {
    refusals::check_model(&schema.type_name, desired, Some(&old.model))?;
    refusals::check_invented(cloud, &schema.type_name, desired)?;
    let mut new = Resource { model: desired.clone(), ..old.clone() };
    let evicted = part_from_guests(cloud, schema, &mut new);
    carry_over(schema, old, read, &mut new.model);
    attributes::complete(cloud, schema, &mut new.model);
    check_account(cloud, Some(old), &new)?;
    match schema.type_name.as_str() {
        database::INSTANCE | database::CLUSTER => database::update(cloud, old, read, desired, &mut new)?,
        secrets::SECRET => secrets::provision(cloud, &mut new)?,
        parameters::PARAMETER => parameters::succeed(old, &mut new),
        pipes::PIPE => pipes::keep_source(schema, old, &mut new),
        _ => {}
    }
    evicted.iter().for_each(|guest| cloud.discard(guest));
    cloud.save(&new);
    Ok(())
}

pub fn delete(cloud: &mut Cloud, type_name: &str, identifier: &str) -> Result<(), Failure> {
    let facts = facts::of(type_name);
    let occupant = match identifier.split_once('|') {
        Some((name, _)) if facts.displaces => cloud.resource_named(type_name, name),
        _ => None,
    };
    let resource = occupant.map_or_else(|| find(cloud, type_name, identifier), Ok)?;
    if let Some(holder) = cloud.holder(&resource) {
        let message = format!("'{identifier}' has dependencies and cannot be deleted: it is in use by '{holder}'.");
        return Err(Failure::invalid(message));
    }
    lags::check(cloud, Action::Delete, type_name, &resource.model)?;
    match type_name {
        ec2::ATTACHMENT => ec2::check_detach(cloud, &resource)?,
        database::INSTANCE | database::CLUSTER => database::delete(cloud, &resource)?,
        proxy::PROXY => proxy::delete_proxy(cloud, &resource),
        s3::BUCKET => s3::check_empty(cloud, identifier)?,
        _ => {}
    }
    cloud.discard(&resource);
    lags::start(cloud, Action::Delete, &resource);
    facts.delete_reports.as_ref().map_or(Ok(()), |error| Err(Failure::stated(error, &resource.model)))
}

/// Takes other resources' elements out of a host's new model. Returns those whose elements the update dropped.
fn part_from_guests(cloud: &Cloud, schema: &Schema, host: &mut Resource) -> Vec<Resource> {
    let mut guests = cloud.guests(host);
    guests.retain(|guest| {
        let Some((list, mut element)) = guest.as_element(schema) else { return false };
        // A read hid the element's writeOnly values and reordered its lists.
        let mut alone = json!({list: [element]});
        schema.write_only.iter().for_each(|pattern| model::remove_all(&mut alone, pattern));
        shape::reorder(&schema.root(), &mut alone);
        element = alone[list][0].clone();
        let Some(elements) = host.model.get_mut(list).and_then(Json::as_array_mut) else { return true };
        elements.iter().position(|other| *other == element).map(|index| elements.remove(index)).is_none()
    });
    guests
}

/// Brings along what an update cannot have meant to drop: hidden createOnly values, and what the facts say is kept.
fn carry_over(schema: &Schema, old: &Resource, read: &Json, new: &mut Json) {
    let facts = facts::of(&schema.type_name);
    for path in &facts.keeps {
        if let (Some(value), None) = (model::get(&old.model, path), model::get(new, path)) {
            model::set(new, path, value.clone());
        }
    }
    for path in &facts.keeps_if_empty {
        if let Some(value) = model::get(&old.model, path)
            && model::get(new, path) == Some(&json!({}))
        {
            model::set(new, path, value.clone());
        }
    }
    let mut whole = old.model.clone();
    shape::reorder(&schema.root(), &mut whole);
    for (path, value) in schema.create_only.iter().flat_map(|pattern| model::find(&whole, pattern)) {
        if model::has_parent(new, &path) && model::get(new, &path) == model::get(read, &path) {
            model::set(new, &path, value.clone());
        }
    }
    for (path, value) in schema.read_only.iter().flat_map(|pattern| model::find(&whole, pattern)) {
        if model::has_parent(new, &path) && model::get(new, &path).is_none() {
            model::set(new, &path, value.clone());
        }
    }
    for path in &facts.grows {
        if let Some(count) = model::get(&old.model, path).and_then(|count| model::text(count).parse::<u64>().ok()) {
            model::set(new, path, json!(count.saturating_add(1).to_string()));
        }
    }
}
