//! The walk over the four versions, path by path.

use std::collections::BTreeSet;

use super::classify::explain;
use super::comparison::{Comparison, Rule};
use super::cursor::{At, Slot, below};
use super::equivalence::is_nothing;
use super::options::{lacks_shared, tag_rule};
use super::scalar;
use super::walker::{Mode, Walker};
use crate::value::{Map, Until, Value};

impl<'a> Walker<'a> {
    pub fn run(&self, at: At<'a>, slot: Slot<'_>) -> Comparison {
        let mut out = Comparison::default();
        out.target = self.walk(&at, slot, &mut out).unwrap_or_else(Value::empty_map);
        let changes = &out.changes;
        out.caught_up.retain(|unit| !changes.iter().any(|change| change.unit.overlaps(unit)));
        out
    }

    /// Compares one value, and returns what the model should hold in its place.
    pub fn walk(&self, at: &At<'a>, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.setting.schema;
        let unreadable = !at.blind && (schema.write_only.covers(&at.path) || schema.is_trigger(&at.path));
        let not_drift = (self.mode == Mode::Reads && unreadable)
            || (self.skips_volatile && schema.quirks.volatile.covers(&at.path));
        if not_drift || schema.read_only.covers(&at.path) {
            return slot.live.cloned();
        }
        if let Some(rule) = self.hands_off(at, slot) {
            if slot.desired.is_some() && slot.desired != slot.live {
                explain(at, rule, slot, out);
            }
            if rule == Rule::Driven && at.list.is_none() && slot.desired.is_none() && slot.applied.is_some() {
                out.caught_up.push(at.unit());
            }
            return slot.live.cloned();
        }
        if unreadable && self.mode == Mode::Declared {
            return self.write_only(at, slot, out);
        }
        match (slot.desired, slot.live) {
            (None, _) if slot.applied.is_none() => slot.live.cloned(),
            (None, _) => self.removal(at, slot, out),
            (Some(Value::Map(wanted)), None | Some(Value::Map(_))) if self.descends(at, wanted, slot) => {
                self.map(at, slot, out)
            }
            (Some(desired), _) => self.whole(at, desired, slot, out),
        }
    }

    fn hands_off(&self, at: &At<'a>, slot: Slot<'_>) -> Option<Rule> {
        if self.setting.ignore.covers(&at.path) {
            return Some(Rule::Ignored);
        }
        let undeclared = self.mode == Mode::Reads || slot.desired.is_none();
        if undeclared && self.setting.contributions.iter().any(|other| other.owns_all_of(&at.path)) {
            return Some(Rule::Contributed);
        }
        let is_unedited = undeclared || (self.mode == Mode::Declared && slot.desired == slot.applied);
        if is_unedited && self.setting.driven.contains(&at.path) {
            return Some(Rule::Driven);
        }
        let steps = at.path.steps();
        let in_tags = !at.declared && steps.len() > 1 && steps[steps.len() - 2].as_str().ends_with("Tags");
        at.path.last().filter(|_| in_tags).and_then(|key| tag_rule(self.setting, key))
    }

    /// A document is one value, since an added key changes its meaning. So is `{}` against nothing.
    fn descends(&self, at: &At<'a>, wanted: &Map, slot: Slot<'_>) -> bool {
        let is_tags = at.path.property().ends_with("Tags");
        let is_document = at.node.is_document() && (at.node.allows("string") || wanted.contains_key("Statement"));
        // A step down takes null for absent, and in a free-form value it is not, as `ResultPath: null` shows.
        let is_free_form = !is_tags && (at.node.is_document() || !at.node.is_described());
        let edits_a_null = || self.is_edit(at, slot) && null_keys(slot.desired) != null_keys(slot.applied);
        let is_document = is_document || (is_free_form && edits_a_null());
        at.path.is_root() || ((is_tags || !is_document) && (slot.live.is_some() || !wanted.is_empty()))
    }

    fn map(&self, at: &At<'a>, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let mut target = slot.live.and_then(Value::as_map).cloned().unwrap_or_default();
        let sides = [slot.desired, slot.applied].into_iter().flatten().filter_map(Value::as_map);
        for key in sides.flat_map(Map::keys).collect::<indexmap::IndexSet<_>>() {
            match self.walk(&at.property(key), slot.child(key), out) {
                Some(value) => drop(target.insert(key.clone(), value)),
                None if slot.child(key).live.is_some() => drop(target.shift_remove(key)),
                None => {}
            }
        }
        (slot.live.is_some() || !target.is_empty()).then_some(Value::Map(target))
    }

    /// Rule 3: what was applied stands in for what cannot be read.
    fn write_only(&self, at: &At<'a>, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let known = match (slot.applied, slot.assumed) {
            (Some(applied), Some(assumed)) => Some(assumed.overlaid(applied)),
            (applied, assumed) => applied.or(assumed).cloned(),
        };
        let blind = At { blind: true, history: false, ..at.clone() };
        // Some reads return what their schema calls writeOnly. Where one does and has moved, it is the better witness.
        let moved = slot.live.is_some() && slot.baseline.is_some() && slot.live != slot.baseline;
        // A trigger that someone else has pulled since is no reason to pull it again.
        let moved = moved && !self.setting.schema.is_trigger(&at.path);
        let live = if moved || known.is_none() { slot.live } else { known.as_ref() };
        self.walk(&blind, Slot { live, baseline: None, ..slot }, out);
        slot.desired.or(slot.live.filter(|_| slot.applied.is_none())).cloned()
    }

    /// Rule 4: a path that was applied and is no longer declared.
    fn removal(&self, at: &At<'a>, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.setting.schema;
        let fixed =
            schema.create_only.matches(&at.path) && !at.path.parent().is_some_and(|p| schema.create_only.covers(&p));
        let spent = schema.quirks.never_resend.matches(&at.path) || schema.quirks.restore_source.matches(&at.path);
        if self.mode == Mode::Declared && at.list.is_none() && (fixed || spent) {
            out.kept.push(at.path.clone());
            return slot.live.cloned();
        }
        let is_meant = !at.declared && self.mode != Mode::Reads;
        let Some(live) = slot.live.filter(|live| is_meant || !is_nothing(&at.node, live)) else {
            out.caught_up.extend(at.list.is_none().then(|| at.unit()));
            return slot.live.cloned();
        };
        let guarded = [&schema.create_only, &schema.read_only, self.setting.ignore];
        let holds_guarded =
            guarded.iter().flat_map(|set| set.iter()).any(|p| !below(p, &at.path, Some(live)).is_empty());
        let shared = at.node.is_dictionary() || at.path.property().ends_with("Tags");
        let rest = match live {
            Value::Map(_) if holds_guarded || shared => self.map(at, slot, out),
            Value::List(items) if shared || self.is_shared_list(at) => self.list(at, &[], items, slot, out),
            _ => return self.drop_property(at, live, slot, out),
        };
        rest.filter(|rest| !rest.is_empty())
    }

    /// Many handlers keep what they are not given, so a known default is sent in the place of a dropped property.
    fn drop_property(&self, at: &At<'a>, live: &Value, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        // A list is sent whole, so what its elements lack is not kept.
        if self.mode != Mode::Declared || !at.declared || at.blind || at.list.is_some() {
            return self.differ(at, slot, out);
        }
        let default = self.setting.schema.default_at(&at.path, self.desired).cloned().map(Value::plain);
        let is_live = |default: &Value| self.same(Mode::Reads, at, Some(default), Some(live));
        if default.as_ref().is_some_and(is_live) {
            explain(at, Rule::AtDefault, slot, out);
            out.caught_up.push(at.unit());
            return Some(live.clone());
        }
        let first_change = out.changes.len();
        let target = self.differ(at, Slot { desired: default.as_ref(), ..slot }, out);
        out.changes[first_change..].iter_mut().for_each(|change| change.dropped = true);
        target
    }

    /// A scalar, a list or a document.
    fn whole(&self, at: &At<'a>, desired: &Value, slot: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        let declared = self.mode == Mode::Declared;
        let as_applied = declared && self.same(Mode::Specs, at, Some(desired), slot.applied);
        let at_rest = as_applied
            && at.history
            && self.same(Mode::Reads, at, slot.baseline, slot.live)
            && !lacks_shared(self.setting, &at.path, desired, slot.live);
        let at = &At { frozen: at.frozen || at_rest, ..at.clone() };
        if declared
            && at.list.is_none()
            && slot.applied.is_some_and(|applied| applied != desired)
            && desired.unknown().is_none()
        {
            out.caught_up.push(at.unit());
        }
        if let Some(rule) = self.equivalent(at, desired, slot) {
            explain(at, rule, slot, out);
            return slot.live.cloned();
        }
        match (desired, slot.live) {
            (Value::List(wanted), Some(Value::List(items))) => self.list(at, wanted, items, slot, out),
            (Value::List(wanted), None) if !wanted.is_empty() && at.path.property().ends_with("Tags") && !at.frozen => {
                self.list(at, wanted, &[], slot, out).filter(|list| !list.is_empty())
            }
            _ if slot.live.is_some_and(|live| scalar::identical(desired, live)) => slot.live.cloned(),
            (_, live)
                if desired.unknown().is_some_and(|u| u.until == Until::Fetched) && live.or(slot.applied).is_some() =>
            {
                out.unchecked.push(at.path.clone());
                live.cloned()
            }
            _ => self.differ(at, slot, out),
        }
    }

    /// Whether two versions of a value are the same, but for the order of sets and what others own.
    fn same(&self, mode: Mode, at: &At<'a>, one: Option<&Value>, other: Option<&Value>) -> bool {
        if one == other {
            return true;
        }
        if mode == Mode::Specs && (other.is_none() || other.is_some_and(|applied| applied.unknown().is_some())) {
            return false;
        }
        let mut out = Comparison::default();
        let at = At { frozen: false, history: false, ..at.clone() };
        Self { mode, ..*self }.walk(&at, Slot::pair(one, other), &mut out);
        out.changes.is_empty()
    }
}

fn null_keys(map: Option<&Value>) -> BTreeSet<&String> {
    let entries = map.and_then(Value::as_map).into_iter().flatten();
    entries.filter(|(_, value)| **value == Value::Null).map(|(key, _)| key).collect()
}
