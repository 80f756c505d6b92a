//! Rule 2: whether two values that are not identical mean the same.

use super::comparison::Rule;
use super::cursor::{At, Slot};
use super::scalar::{self, Context};
use super::walker::{Mode, Walker};
use super::{document, transform};
use crate::schema::{Node, quirks};
use crate::value::Value;

impl<'a> Walker<'a> {
    /// Rule 2, for values that are not identical.
    pub fn equivalent(&self, at: &At<'a>, desired: &Value, slot: Slot<'_>) -> Option<Rule> {
        let Some(live) = slot.live else {
            // Emptying a value that no read shows is a change all the same.
            let hides_edit =
                slot.applied.is_some_and(|a| !a.is_empty()) && slot.baseline.is_none() && self.mode == Mode::Declared;
            let is_default = || at.node.keyword("default").is_some_and(|default| *default == desired.masked());
            return match is_nothing(&at.node, desired) {
                true => (!hides_edit && !self.is_new_key(at, slot)).then_some(Rule::Empty),
                false if !self.adopted || at.blind || slot.applied.is_some() || slot.baseline.is_some() => None,
                // A required object whose members are all writeOnly can be declared only as empty.
                false if desired.is_empty() && self.setting.schema.write_only.lies_below(&at.path) => Some(Rule::Empty),
                false => is_default().then_some(Rule::Default),
            };
        };
        let is_secret = |value: &Value| matches!(value, Value::Secret(_));
        if desired == live {
            return None;
        }
        let (wanted, found) = (desired.expose().ok()?, live.expose().ok()?);
        // JSON text is secret as a whole if one value in it is, and the service may still lay it out anew.
        if is_secret(desired) || is_secret(live) {
            return document::equivalent(&wanted, &found, false);
        }
        // `"200"` and `200` differ in an event pattern. The service may respell them; an edit to the spec is meant.
        let is_loose = || at.path.steps().iter().any(|step| quirks::general().untyped_names.is_match(step.as_str()));
        let loose = !self.is_edit(at, slot) || is_loose();
        let retyped = || scalar::retyped(&wanted, &found).filter(|_| loose || at.node.is_described());
        if let Some(rule) = retyped().or_else(|| document::equivalent(&wanted, &found, loose)) {
            return Some(rule);
        }
        if self.mode != Mode::Declared {
            return None;
        }
        let applied = slot.applied.filter(|applied| *applied != desired).and_then(Value::as_str);
        let edited = applied.is_some() || (slot.applied.is_none() && !self.adopted);
        let context =
            Context { setting: self.setting, at, edited, edited_from: applied, echoed: slot.baseline == Some(desired) };
        if scalar::moves_between_arns(&context, &wanted) {
            return None;
        }
        let transformed = || transform::explains(self.setting.schema, &at.source, self.desired, &found, edited);
        transformed().then_some(Rule::Transform).or_else(|| scalar::respelled(&context, &wanted, &found))
    }
}

/// Whether a value says no more than its absence would. `Block: {}` is a setting; an empty map of tags is not.
pub(super) fn is_nothing(node: &Node<'_>, value: &Value) -> bool {
    value.is_empty() && (value.as_map().is_none() || node.is_dictionary() || node.is_document())
}
