//! What evaluating a spec needs to know of the world.

use super::lookup::Lookup;
use crate::path::Path;
use crate::value::Value;

pub trait Facts {
    /// What `Ref` returns for a resource.
    fn reference(&self, resource: &str) -> Value;
    /// `None` if the resource exists and has no such value.
    fn attribute(&self, resource: &str, path: &Path) -> Option<Value>;
    /// Text, a list of zones, a secret, or unknown.
    fn lookup(&self, lookup: &Lookup) -> Value;

    /// Hears of each look-up that some run may make, also where this one does not.
    fn note_lookup(&self, _: Lookup) {}
}
