//! Which resource is meant: its stack, the nested stacks above it, and its logical ID.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// `stack:Outer.Inner.Name`. Within its own stack an address has no `stack:`, and at the top level no nested stacks,
/// so it is the bare logical ID that specs, flags and state use. No logical ID has a colon or a dot.
///
/// An address is kept as that text, and compares, sorts and hashes as the text does.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Address(String);

impl Address {
    /// The same resource, as another stack refers to it.
    pub fn in_stack(&self, stack: &str) -> Self {
        Self(format!("{stack}:{}", self.local()))
    }

    /// As `in_stack`, unless the address names a stack already, or `stack` is empty.
    pub fn qualified(&self, stack: &str) -> Self {
        if stack.is_empty() || self.0.contains(':') { self.clone() } else { self.in_stack(stack) }
    }

    /// The same resource, as `stack` itself refers to it.
    pub fn seen_from(&self, stack: &str) -> Self {
        if self.stack() == stack { self.local().into() } else { self.clone() }
    }

    /// Empty for a resource of the stack at hand.
    pub fn stack(&self) -> &str {
        Self::stack_in(&self.0)
    }

    pub fn stack_in(address: &str) -> &str {
        address.rsplit_once(':').map_or("", |(stack, _)| stack)
    }

    /// Whether it stands for the top level of a stack.
    pub fn is_root(&self) -> bool {
        self.local().is_empty()
    }

    /// The address within its own stack: the nested stacks and the logical ID.
    pub fn local(&self) -> &str {
        self.0.rsplit_once(':').map_or(&self.0, |(_, local)| local)
    }

    /// The key of the resource's entry in the template that declares it.
    pub fn logical_id(&self) -> &str {
        self.local().rsplit_once('.').map_or(self.local(), |(_, logical_id)| logical_id)
    }

    /// The address of an entry of this nested stack, or of this top level.
    pub fn child(&self, logical_id: &str) -> Self {
        Self(format!("{self}{}{logical_id}", if self.is_root() { "" } else { "." }))
    }

    /// The nested stack that declares the resource, or else the top level.
    pub fn parent(&self) -> Self {
        Self::from(self.local().rsplit_once('.').map_or("", |(parent, _)| parent)).qualified(self.stack())
    }

    /// Whether this is `other`, or lies in it at any depth. `other` may be a nested stack, or `stack:`.
    pub fn is_in(&self, other: &str) -> bool {
        self.0.strip_prefix(other).is_some_and(|rest| rest.is_empty() || rest.starts_with('.') || other.ends_with(':'))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Address {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<String> for Address {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Deref for Address {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Address {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Address {
    fn eq(&self, text: &str) -> bool {
        self.0 == text
    }
}

impl PartialEq<&str> for Address {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_logical_id_is_an_address_in_the_stack_at_hand() {
        let address = Address::from("Vpc");
        assert_eq!((address.stack(), address.local(), address.logical_id()), ("", "Vpc", "Vpc"));
        assert_eq!(serde_json::to_string(&address).unwrap(), r#""Vpc""#);
    }

    #[test]
    fn a_nested_stack_holds_its_own_resources_and_not_those_of_a_longer_name() {
        let address = Address::default().child("Blue").child("Notes").child("Note");
        assert_eq!((address.parent().as_str(), address.parent().parent().parent().as_str()), ("Blue.Notes", ""));
        assert_eq!(
            ["Blue", "Blue.Notes.Note", "Blue.Note", "B"].map(|it| address.is_in(it)),
            [true, true, false, false]
        );
    }

    #[test]
    fn an_address_keeps_its_stack_on_the_way_down_and_up() {
        let address = Address::default().qualified("app").child("Net").child("Vpc");
        assert_eq!((address.as_str(), address.parent().parent().as_str()), ("app:Net.Vpc", "app:"));
        assert_eq!(["app", "web"].map(|stack| address.qualified(stack).seen_from(stack).0), ["Net.Vpc", "app:Net.Vpc"]);
    }

    #[test]
    fn the_parts_come_apart_again_whatever_the_stack_is_called() {
        let address = Address::from("Network.Edge.Vpc").in_stack("old").in_stack("shop.eu:2");
        assert_eq!((address.stack(), address.local(), address.logical_id()), ("shop.eu:2", "Network.Edge.Vpc", "Vpc"));
    }
}
