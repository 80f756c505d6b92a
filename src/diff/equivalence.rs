//! Rule 2: whether two values that are not identical mean the same.

use super::comparison::Rule;
use super::cursor::{Cursor, Sides};
use super::scalar::{self, Context};
use super::walker::{Mode, Walker};
use super::{document, transform};
use crate::schema::{Node, quirks};
use crate::value::Value;

impl<'a> Walker<'a> {
    /// The rule by which `desired` equals the live value, if there is one. Identical values need none.
    pub fn equivalent(&self, at: &Cursor<'a>, desired: &Value, sides: Sides<'_>) -> Option<Rule> {
        let Some(live) = sides.live else {
            // Emptying a value is a change even if no read returns that value.
            let hides_edit =
                sides.applied.is_some_and(|a| !a.is_empty()) && sides.baseline.is_none() && self.mode == Mode::Declared;
            let is_default = || at.node.keyword("default").is_some_and(|default| *default == desired.masked());
            return match is_like_absent(&at.node, desired) {
                true => (!hides_edit && !self.is_new_key(at, sides)).then_some(Rule::Empty),
                false if !self.adopted || at.is_write_only || sides.applied.is_some() || sides.baseline.is_some() => {
                    None
                }
                // A required object whose members are all writeOnly can be declared only as empty.
                false if desired.is_empty() && self.options.schema.write_only.lies_below(&at.path) => Some(Rule::Empty),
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
        // `"200"` and `200` differ in an event pattern. A change of type is excused when the service made it, but not
        // when the user did.
        let is_loose = || at.path.steps().iter().any(|step| quirks::general().untyped_names.is_match(step.as_str()));
        let loose = !self.is_edit(at, sides) || is_loose();
        let retyped = || if loose || at.node.is_described() { scalar::retyped(&wanted, &found) } else { None };
        if let Some(rule) = retyped().or_else(|| document::equivalent(&wanted, &found, loose)) {
            return Some(rule);
        }
        if self.mode != Mode::Declared {
            return None;
        }
        let applied = sides.applied.filter(|applied| *applied != desired).and_then(Value::as_str);
        let edited = applied.is_some() || (sides.applied.is_none() && !self.adopted);
        let context = Context {
            options: self.options,
            at,
            edited,
            edited_from: applied,
            echoed: sides.baseline == Some(desired),
        };
        if scalar::moves_between_arns(&context, &wanted) {
            return None;
        }
        let transformed = || transform::explains(self.options.schema, &at.source, self.desired, &found, edited);
        transformed().then_some(Rule::Transform).or_else(|| scalar::normalization_rule(&context, &wanted, &found))
    }
}

/// Whether a value means the same as its absence. An empty map of tags does; `Block: {}` turns something on.
pub(super) fn is_like_absent(node: &Node<'_>, value: &Value) -> bool {
    value.is_empty() && (value.as_map().is_none() || node.is_dictionary() || node.is_document())
}
