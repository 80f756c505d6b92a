//! Resource handlers: what an accepted create, update or delete does to the account.

use serde_json::{Value as Json, json};

use super::validation;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::{attributes, lags, rejected_defaults, schedules};
use crate::sandbox::error::HandlerError;
use crate::sandbox::facts::{self, Action};
use crate::sandbox::services::ec2::network;
use crate::sandbox::services::rds::types::{CLUSTER, GROUP, INSTANCE, PROXY};
use crate::sandbox::services::rds::{database, proxy};
use crate::sandbox::services::{pipes, s3, secrets, ssm};
use crate::sandbox::{model, shape};
use crate::schema::Schema;

/// Creates `resource`, which is `desired` with its generated values. If its name or identifier is taken, this fails and
/// sets `resource.identifier` to that of the existing resource.
pub fn create(cloud: &mut Cloud, desired: &Json, resource: &mut Resource) -> Result<(), HandlerError> {
    let type_name = resource.type_name.clone();
    if type_name == GROUP {
        return proxy::create_group(cloud, resource);
    }
    validation::check_model(&type_name, desired, None)?;
    let same_name = resource.unique_name().and_then(|name| cloud.resource_named(&type_name, &name));
    let (displaced, conflicting) = if facts::of(&type_name).displaces { (same_name, None) } else { (None, same_name) };
    if let Some(existing) = cloud.resource(&type_name, &resource.identifier).or(conflicting) {
        resource.identifier = existing.identifier;
        return Err(already_exists(resource));
    }
    check_account(cloud, None, resource)?;
    provision(cloud, resource)?;
    if let Some(displaced) = displaced {
        cloud.discard(&displaced);
    }
    cloud.save(resource);
    lags::start(cloud, Action::Create, resource);
    Ok(())
}

fn already_exists(Resource { type_name, identifier, model, .. }: &Resource) -> HandlerError {
    if let Some(error) = &facts::of(type_name).already_exists {
        return HandlerError::from_template(error, model);
    }
    let message = format!("Resource of type '{type_name}' with identifier '{identifier}' already exists.");
    HandlerError::new("AlreadyExists", message)
}

/// Checks a create, or an update of `old`, against the other resources in the account.
fn check_account(cloud: &mut Cloud, old: Option<&Resource>, new: &Resource) -> Result<(), HandlerError> {
    validation::check_siblings(cloud, old, new)?;
    match (new.type_name.as_str(), old) {
        (network::ROUTE, _) => network::check_route(cloud, new)?,
        (network::ATTACHMENT, Some(old)) if old.text("InternetGatewayId") != new.text("InternetGatewayId") => {
            network::check_detach(cloud, old)?;
        }
        _ => {}
    }
    lags::check(cloud, if old.is_some() { Action::Update } else { Action::Create }, &new.type_name, &new.model)
}

/// Runs a service's side effects for a new resource, other than storing it.
pub fn provision(cloud: &mut Cloud, resource: &mut Resource) -> Result<(), HandlerError> {
    match resource.type_name.as_str() {
        INSTANCE | CLUSTER => database::create(cloud, resource),
        PROXY => proxy::create_proxy(cloud, resource),
        secrets::SECRET => secrets::provision(cloud, resource),
        _ => Ok(()),
    }
}

pub fn read(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, HandlerError> {
    let resource = find(cloud, type_name, identifier)?;
    if facts::of(type_name).unreadable.iter().any(|condition| condition.holds(&resource.model)) {
        return Err(HandlerError::not_found(type_name, identifier));
    }
    Ok(resource)
}

fn find(cloud: &Cloud, type_name: &str, identifier: &str) -> Result<Resource, HandlerError> {
    if type_name == GROUP {
        return Err(proxy::unreadable());
    }
    let found = cloud.resource(type_name, identifier).filter(|found| !schedules::is_hidden_from_cloud_control(found));
    found.ok_or_else(|| HandlerError::not_found(type_name, identifier))
}

/// Updates `old`. `desired` is `read` with the patch applied, so it has only the writeOnly values that the patch added.
pub fn update(
    cloud: &mut Cloud,
    schema: &Schema,
    old: &Resource,
    read: &Json,
    desired: &Json,
) -> Result<(), HandlerError> {
    validation::check_model(&schema.type_name, desired, Some(&old.model))?;
    rejected_defaults::check_update(cloud, &schema.type_name, desired)?;
    let mut new = Resource { model: desired.clone(), ..old.clone() };
    let dropped = detach_inline_children(cloud, schema, &mut new);
    carry_over(schema, old, read, &mut new.model);
    attributes::complete(cloud, schema, &mut new.model);
    check_account(cloud, Some(old), &new)?;
    match schema.type_name.as_str() {
        INSTANCE | CLUSTER => database::update(cloud, old, read, desired, &mut new)?,
        secrets::SECRET => secrets::provision(cloud, &mut new)?,
        ssm::PARAMETER => ssm::continue_history(old, &mut new),
        pipes::PIPE => pipes::keep_source(schema, old, &mut new),
        _ => {}
    }
    dropped.iter().for_each(|child| cloud.discard(child));
    cloud.save(&new);
    Ok(())
}

pub fn delete(cloud: &mut Cloud, type_name: &str, identifier: &str) -> Result<(), HandlerError> {
    let facts = facts::of(type_name);
    let occupant = match identifier.split_once('|') {
        Some((name, _)) if facts.displaces => cloud.resource_named(type_name, name),
        _ => None,
    };
    let resource = occupant.map_or_else(|| find(cloud, type_name, identifier), Ok)?;
    if let Some(dependent) = cloud.first_dependent(&resource) {
        let message = format!("'{identifier}' has dependencies and cannot be deleted: it is in use by '{dependent}'.");
        return Err(HandlerError::invalid(message));
    }
    lags::check(cloud, Action::Delete, type_name, &resource.model)?;
    match type_name {
        network::ATTACHMENT => network::check_detach(cloud, &resource)?,
        INSTANCE | CLUSTER => database::delete(cloud, &resource)?,
        PROXY => proxy::delete_proxy(cloud, &resource),
        s3::BUCKET => s3::check_empty(cloud, identifier)?,
        _ => {}
    }
    cloud.discard(&resource);
    lags::start(cloud, Action::Delete, &resource);
    facts.delete_reports.as_ref().map_or(Ok(()), |error| Err(HandlerError::from_template(error, &resource.model)))
}

/// Removes the inline children's elements from a parent's new model. Returns the children whose elements the update
/// dropped, which must be deleted.
fn detach_inline_children(cloud: &Cloud, schema: &Schema, parent: &mut Resource) -> Vec<Resource> {
    let mut children = cloud.inline_children(parent);
    children.retain(|child| {
        let Some((list, mut element)) = child.as_element(schema) else { return false };
        // Compare the element as a read showed it: without writeOnly values, and with its lists reordered.
        let mut alone = json!({list: [element]});
        schema.write_only.iter().for_each(|pattern| model::remove_all(&mut alone, pattern));
        shape::reorder(&schema.root(), &mut alone);
        element = alone[list][0].clone();
        let Some(elements) = parent.model.get_mut(list).and_then(Json::as_array_mut) else { return true };
        elements.iter().position(|other| *other == element).map(|index| elements.remove(index)).is_none()
    });
    children
}

/// Copies into `new` the values that survive an update: hidden createOnly values, readOnly values, and those that
/// facts.yaml keeps. Also increments the type's counters.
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
