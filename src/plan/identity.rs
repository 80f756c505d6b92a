//! Which resource a model stands for: identifiers that follow from it, and names that cannot be shared.

use crate::path::Path;
use crate::schema::Schema;
use crate::schema::composite::identifier_of;
use crate::value::{Account, Identifier, Value};

/// Fills each `${…}` of `form`. `None` if any is not known.
pub fn fill(form: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> Option<String> {
    let mut pieces = form.split("${");
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}')?;
        text.extend([value_of(name)?.as_str(), rest]);
    }
    Some(text)
}

/// The primary identifier, where `model` has all its parts.
pub fn from_model(schema: &Schema, model: &Value) -> Option<Identifier> {
    let parts: Option<Vec<_>> = schema.primary_identifier.iter().map(|path| model.get(path)?.text()).collect();
    let own = parts.filter(|parts| !parts.is_empty())?.join("|");
    match &schema.quirks.scope {
        Some(scope) => scope.qualify(model, &own),
        None => Some(Identifier(own)),
    }
}

/// The identifier that creating `desired` will give, where the spec fixes it.
pub fn predict(schema: &Schema, desired: &Value, account: Option<&Account>) -> Option<Identifier> {
    if let Some(composite) = schema.composite() {
        return composite.parts(desired).as_ref().map(identifier_of);
    }
    let Some(fact) = &schema.quirks.identifier else { return from_model(schema, desired) };
    let value_of = |name: &str| match name {
        "AWS::Partition" => Some(account?.partition.clone()),
        "AWS::URLSuffix" => Some(account?.url_suffix().to_owned()),
        "AWS::Region" => Some(account?.region.clone()),
        "AWS::AccountId" => Some(account?.id.clone()),
        _ => {
            let (name, default) = name.split_once('=').map_or((name, None), |(name, default)| (name, Some(default)));
            desired.child(name).map_or(default.map(String::from), Value::text)
        }
    };
    fill(&fact.form, value_of).map(Identifier)
}

/// Where a look-up that turned out to be secret would show in the identifier. A read that is merely masked may.
pub fn secret_in_name(schema: &Schema, desired: &Value) -> Option<Path> {
    let is_late = |reference: &str| ["{{resolve:ssm:", "{{resolve:kept:"].iter().any(|start| reference.contains(start));
    let is_looked_up = |leaf: &Value| matches!(leaf, Value::Secret(secret) if is_late(secret.reference()));
    let paths = if desired.any(&is_looked_up) { schema.identifying() } else { Vec::new() };
    paths.into_iter().find(|path| desired.get(path).is_some_and(is_looked_up))
}

/// The name in `model` that no other resource of the type, or of its parent, is likely to have.
pub(super) fn own_name(schema: &Schema, model: &Value) -> Option<String> {
    let unique = schema.quirks.unique.exact_paths().last();
    model.get(&unique.or_else(|| schema.name_property())?)?.text()
}

/// The unique values that a new resource would share with the `old` one (as read, then as applied). A part that is not
/// known yet belongs to a resource that is made anew, and so differs.
pub(super) fn clash(schema: &Schema, desired: &Value, old: &[&Value]) -> Option<Vec<Path>> {
    let unique: Vec<_> = schema.quirks.unique.exact_paths().collect();
    // Where the name is only part of a fixed identifier, the whole identifier decides.
    let has_fixed_identifier =
        schema.primary_identifier.iter().all(|path| desired.get(path).is_some()) || schema.quirks.identifier.is_some();
    let shared = |path: &Path| {
        let wanted = desired.get(path).and_then(Value::text);
        old.iter().any(|model| wanted.is_some() && model.get(path).and_then(Value::text) == wanted)
    };
    // A name may be unique only within a parent, and the parent may be the one that changes.
    let parent_is_new = || schema.primary_identifier.iter().any(|path| desired.get(path).is_some() && !shared(path));
    let named = if unique.is_empty() && !has_fixed_identifier && !parent_is_new() {
        schema.name_property().map(|path| vec![path])
    } else {
        None
    };
    // Of what must be unique together, the last is the name. The others may be left to their defaults.
    let is_default =
        |path: &Path| desired.get(path).is_none() && old.last().is_none_or(|applied| applied.get(path).is_none());
    let stated = unique.iter().filter(|path| Some(*path) == unique.last() || !is_default(path)).cloned().collect();
    let primary = if schema.quirks.scope.is_some() { Vec::new() } else { schema.primary_identifier.clone() };
    let tuples = [primary, stated].into_iter().chain(schema.additional_identifiers.clone());
    tuples.chain(named).find(|tuple| !tuple.is_empty() && tuple.iter().all(shared))
}

/// The value of a tag in a read, in either shape of tags.
pub fn tag(schema: &Schema, model: &Value, key: &str) -> Option<String> {
    let tags = model.get(&schema.tags.as_ref()?.path)?;
    let pair =
        || tags.as_list()?.iter().find(|tag| tag.child("Key").and_then(Value::as_str) == Some(key))?.child("Value");
    tags.child(key).or_else(pair)?.text()
}

/// The CloudFormation stack that a read is tagged as part of.
pub fn cloudformation_stack(schema: &Schema, model: &Value) -> Option<String> {
    tag(schema, model, "aws:cloudformation:stack-name")
}
