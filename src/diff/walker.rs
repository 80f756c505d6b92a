//! What stays fixed during one comparison, and how it tells an edit to the spec from a difference in the service.

use super::cursor::{At, Slot};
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
    pub setting: Setting<'a>,
    pub mode: Mode,
    pub desired: &'a Value,
    /// The resource was adopted, so a path that was never applied need not be an edit to the spec.
    pub adopted: bool,
    /// Values that move by themselves do not count. That holds for drift, and not for what the spec declares.
    pub skips_volatile: bool,
}

impl<'a> Walker<'a> {
    /// Whether a difference here comes from the user, and not from the service.
    pub fn is_edit(&self, at: &At<'a>, slot: Slot<'_>) -> bool {
        let changed = slot.applied.is_some() && slot.applied != slot.desired;
        self.mode == Mode::Specs || (changed && !at.frozen && (at.history || at.blind))
    }

    /// A key of the user's choosing that the spec has gained. It is meant even if its value is empty.
    pub fn is_new_key(&self, at: &At<'a>, slot: Slot<'_>) -> bool {
        let has_history = at.blind || (at.history && !self.adopted);
        let is_new = self.mode == Mode::Declared && slot.applied.is_none() && has_history && !at.frozen;
        !at.declared && (self.mode == Mode::Specs || is_new)
    }
}
