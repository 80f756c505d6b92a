//! Finding a resource's entry, whichever stack it is in.

use crate::path::Path;
use crate::spec::{Place, Resource, Stack};

/// The bound specs of a run's stacks.
pub trait Specs {
    /// The spec of the stack that the resource `name` is in.
    fn stack_of(&self, name: &str) -> Option<&Stack>;

    fn resource(&self, name: &str) -> Option<&Resource> {
        self.stack_of(name)?.resources.get(name)
    }

    fn place(&self, name: &str, path: &Path) -> Option<Place> {
        self.stack_of(name)?.place(name, path)
    }
}

impl Specs for Stack {
    fn stack_of(&self, _: &str) -> Option<&Stack> {
        Some(self)
    }
}
