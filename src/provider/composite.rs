//! What the handlers of composite types share. `schema/composite.rs` says what such a type is.
//!
//! An update may write over or remove only the parts of its target's identifier. It creates the model's other parts,
//! as a create does, and so fails on one that exists. An update that succeeds answers with the model's parts, and one
//! that fails with those that may be the resource's by then.

use super::{ErrorKind, ProviderError, Reading};
use crate::schema::Schema;
use crate::schema::composite::{Composite, Part, Parts, identifier_of};
use crate::value::{Identifier, Json, Value};

pub fn of(schema: &Schema) -> Result<&'static Composite, ProviderError> {
    schema.composite().ok_or_else(|| ProviderError::new(ErrorKind::Refused, "its type has no parts"))
}

/// The parts that an identifier names, which a user may have typed.
pub fn parts_of(schema: &Schema, identifier: &Identifier) -> Result<Parts, ProviderError> {
    let composite = of(schema)?;
    let parts = composite.parse(identifier);
    let is_sound = |part: &Part| composite.list_of(part).is_some();
    if parts.iter().all(is_sound) && (!parts.is_empty() || identifier.as_str().is_empty()) {
        return Ok(parts);
    }
    let targets = composite.targets.iter().map(|it| format!("{}<one of {}>", it.prefix, it.list));
    let form: Vec<_> = composite.name.iter().take(1).map(|name| format!("<{name}>")).chain(targets).collect();
    let advice = format!("It has the form {}, with any number of targets.", form.join("|"));
    Err(ProviderError::new(ErrorKind::Refused, "that is not an identifier of this type").advise(advice).made_final())
}

/// The parts that `model` declares.
pub fn wanted(schema: &Schema, model: &Json) -> Result<Parts, ProviderError> {
    let parts = of(schema)?.parts(&Value::plain(model.clone()));
    parts.ok_or_else(|| ProviderError::new(ErrorKind::Refused, "it names no target").made_final())
}

/// The reading of a resource of which these parts were found, without their contents. `None` if there are none.
pub fn reading(composite: &Composite, found: &Parts) -> Option<Reading> {
    let identifier = Some(identifier_of(found));
    (!found.is_empty()).then(|| Reading { identifier, model: composite.model(found), ..Reading::default() })
}
