//! Records a difference: as a change, with whether it forces a replacement, or as explained by a rule.

use super::comparison::{Change, Comparison, Explanation, Rule};
use super::cursor::{Cursor, Sides, matches_below};
use super::scalar;
use super::walker::Walker;
use crate::path::{Path, Patterns};
use crate::schema::Handler;
use crate::value::{Json, Map, Until, Value};

impl<'a> Walker<'a> {
    /// Records a difference that rule 2 does not explain: as unverified if rule 1 holds, and otherwise as a change.
    /// Returns what the target model should hold.
    pub fn record_difference(&self, at: &Cursor<'a>, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.options.schema;
        let path = &at.path;
        if at.is_unchanged {
            explain(at, Rule::Unverified, sides, out);
            // A handler drops what it is not given, so a value that the read omits is given again where that is legal.
            let resendable = !schema.create_only.overlaps(path) && !schema.conditional_create_only.overlaps(path);
            return sides.live.or(sides.desired.filter(|desired| resendable && !desired.is_empty())).cloned();
        }
        let is_fixed = !schema.has(Handler::Update) || touches(&schema.create_only, path, sides.live, sides.desired);
        // A value that another resource's update only may change does not justify a replacement.
        let may_stay = sides.desired.and_then(Value::unknown).is_some_and(|unknown| unknown.until == Until::Updated);
        let create_only = is_fixed && !(may_stay && sides.live.or(sides.applied).is_some());
        out.changes.push(Change {
            path: path.clone(),
            source: at.source.clone(),
            label: at.label.clone(),
            unit: at.unit(),
            before: sides.live.cloned(),
            after: sides.desired.cloned(),
            create_only,
            may_replace: !create_only
                && (is_fixed || touches(&schema.conditional_create_only, path, sides.live, sides.desired)),
            write_only: at.is_write_only,
            undoes_drift: at.has_baseline && sides.desired == sides.applied && sides.live != sides.baseline,
            resets: sides.desired.is_none() && sides.live.is_some_and(|live| self.is_default(at, live)),
            dropped: false,
        });
        sides.desired.cloned()
    }

    /// Whether the service would show this value if it were left out.
    fn is_default(&self, at: &Cursor<'_>, live: &Value) -> bool {
        let default = self.options.schema.default_at(&at.path, self.desired);
        let is_it = |default: &Json| live.masked() == *default || scalar::retyped(&live.masked(), default).is_some();
        let all_are = |map: &Map| !map.is_empty() && map.iter().all(|(key, it)| self.is_default(&at.property(key), it));
        *live == Value::Bool(false) || default.is_some_and(is_it) || live.as_map().is_some_and(all_are)
    }
}

/// Whether a change at `path` alters a value that one of `patterns` matches. An unknown value may alter any.
fn touches(patterns: &Patterns, path: &Path, before: Option<&Value>, after: Option<&Value>) -> bool {
    let values =
        |pattern, side| matches_below(pattern, path, side).into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    let is_unknown = matches!(after, Some(Value::Unknown(_)));
    patterns.covers(path)
        || patterns.iter().any(|p| (is_unknown && p.lies_below(path)) || values(p, before) != values(p, after))
}

pub(super) fn explain(at: &Cursor<'_>, rule: Rule, sides: Sides<'_>, out: &mut Comparison) {
    out.explained.push(Explanation {
        path: at.path.clone(),
        label: at.label.clone(),
        rule,
        desired: sides.desired.cloned(),
        live: sides.live.cloned(),
    });
}
