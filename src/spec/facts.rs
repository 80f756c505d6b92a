//! What evaluating a spec needs to know of the world.

use super::lookup::Lookup;
use crate::address::Address;
use crate::path::Path;
use crate::value::Value;

pub trait Facts {
    /// What `Ref` returns for a resource.
    fn reference(&self, resource: &str) -> Value;
    /// `None` if the resource exists and has no such value.
    fn attribute(&self, resource: &str, path: &Path) -> Option<Value>;
    /// Text, a list of zones, a secret, or unknown.
    fn lookup(&self, lookup: &Lookup) -> Value;

    /// The resources of other stacks that a look-up's value comes from.
    fn sources(&self, _: &Lookup) -> &[Address] {
        &[]
    }

    /// Hears of each look-up that some run may make, also where this one does not.
    fn note_lookup(&self, _: Lookup) {}
}
