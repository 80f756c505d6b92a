//! What stays fixed during one comparison, and how it tells an edit to the spec from a difference in the service.

use super::cursor::{Cursor, Sides};
use super::options::Setting;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The spec against a read: only declared paths count, and the service may respell them.
    Declared,
    /// A read against a read: every path that can be set counts.
    Reads,
    /// One version of the spec against another.
    Specs,
}

#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub options: Setting<'a>,
    pub mode: Mode,
    pub desired: &'a Value,
    /// The resource was adopted, so a path that was never applied need not be an edit to the spec.
    pub adopted: bool,
    /// Skips values that the service changes by itself. Set when looking for drift, and not when comparing with the
    /// spec.
    pub skips_volatile: bool,
}

impl<'a> Walker<'a> {
    /// Whether a difference here comes from the user, and not from the service.
    pub fn is_edit(&self, at: &Cursor<'a>, sides: Sides<'_>) -> bool {
        let changed = sides.applied.is_some() && sides.applied != sides.desired;
        self.mode == Mode::Specs || (changed && !at.is_unchanged && (at.has_baseline || at.is_write_only))
    }

    /// Whether the spec has gained this user-chosen key. Such a key is a change even if its value is empty.
    pub fn is_new_key(&self, at: &Cursor<'a>, sides: Sides<'_>) -> bool {
        let has_history = at.is_write_only || (at.has_baseline && !self.adopted);
        let is_new = self.mode == Mode::Declared && sides.applied.is_none() && has_history && !at.is_unchanged;
        !at.is_schema_property && (self.mode == Mode::Specs || is_new)
    }
}
