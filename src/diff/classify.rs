//! Records a difference: as a change, with whether it forces a replacement, or as explained by a rule.

use super::comparison::{Change, Comparison, Explanation, Rule};
use super::cursor::{At, Slot, below};
use super::scalar;
use super::walker::Walker;
use crate::path::{Path, Patterns};
use crate::schema::Handler;
use crate::value::{Json, Map, Until, Value};

impl<'a> Walker<'a> {
    /// Records a difference that no general rule explains.
    pub fn differ(&self, at: &At<'a>, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.setting.schema;
        let path = &at.path;
        if at.frozen {
            explain(at, Rule::Unverified, slot, out);
            // A handler drops what it is not given, so a value that the read omits is given again where that is legal.
            let resendable = !schema.create_only.overlaps(path) && !schema.conditional_create_only.overlaps(path);
            return slot.live.or(slot.desired.filter(|desired| resendable && !desired.is_empty())).cloned();
        }
        let is_fixed = !schema.has(Handler::Update) || touches(&schema.create_only, path, slot.live, slot.desired);
        // A value that an update elsewhere merely may change is no ground for destroying anything.
        let may_stay = slot.desired.and_then(Value::unknown).is_some_and(|unknown| unknown.until == Until::Updated);
        let create_only = is_fixed && !(may_stay && slot.live.or(slot.applied).is_some());
        out.changes.push(Change {
            path: path.clone(),
            source: at.source.clone(),
            label: at.label.clone(),
            unit: at.unit(),
            before: slot.live.cloned(),
            after: slot.desired.cloned(),
            create_only,
            may_replace: !create_only
                && (is_fixed || touches(&schema.conditional_create_only, path, slot.live, slot.desired)),
            write_only: at.blind,
            undoes_drift: at.history && slot.desired == slot.applied && slot.live != slot.baseline,
            resets: slot.desired.is_none() && slot.live.is_some_and(|live| self.is_default(at, live)),
            dropped: false,
        });
        slot.desired.cloned()
    }

    /// Whether the service would show this value if it were left out.
    fn is_default(&self, at: &At<'_>, live: &Value) -> bool {
        let default = self.setting.schema.default_at(&at.path, self.desired);
        let is_it = |default: &Json| live.masked() == *default || scalar::retyped(&live.masked(), default).is_some();
        let all_are = |map: &Map| !map.is_empty() && map.iter().all(|(key, it)| self.is_default(&at.property(key), it));
        *live == Value::Bool(false) || default.is_some_and(is_it) || live.as_map().is_some_and(all_are)
    }
}

/// Whether a change at `path` alters a value that one of `patterns` matches. An unknown value may alter any.
fn touches(patterns: &Patterns, path: &Path, before: Option<&Value>, after: Option<&Value>) -> bool {
    let values = |pattern, side| below(pattern, path, side).into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    let opaque = matches!(after, Some(Value::Unknown(_)));
    patterns.covers(path)
        || patterns.iter().any(|p| (opaque && p.lies_below(path)) || values(p, before) != values(p, after))
}

pub(super) fn explain(at: &At<'_>, rule: Rule, slot: Slot<'_>, out: &mut Comparison) {
    out.explained.push(Explanation {
        path: at.path.clone(),
        label: at.label.clone(),
        rule,
        desired: slot.desired.cloned(),
        live: slot.live.cloned(),
    });
}
