//! The walk over the four versions, path by path.

use std::collections::BTreeSet;

use super::classify::explain;
use super::comparison::{Comparison, Rule};
use super::cursor::{Cursor, Sides, matches_below};
use super::equivalence::is_like_absent;
use super::options::{lacks_contributed_element, tag_rule};
use super::scalar;
use super::walker::{Mode, Walker};
use crate::value::{Map, Until, Value};

impl<'a> Walker<'a> {
    pub fn run(&self, at: Cursor<'a>, sides: Sides<'_>) -> Comparison {
        let mut out = Comparison::default();
        out.target = self.walk(&at, sides, &mut out).unwrap_or_else(Value::empty_map);
        let changes = &out.changes;
        out.already_live.retain(|unit| !changes.iter().any(|change| change.unit.overlaps(unit)));
        out
    }

    /// Compares one value, and returns what the model should hold in its place.
    pub fn walk(&self, at: &Cursor<'a>, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.options.schema;
        let unreadable = !at.is_write_only && (schema.write_only.covers(&at.path) || schema.is_trigger(&at.path));
        let not_drift = (self.mode == Mode::Reads && unreadable)
            || (self.skips_volatile && schema.quirks.volatile.covers(&at.path));
        if not_drift || schema.read_only.covers(&at.path) {
            return sides.live.cloned();
        }
        if let Some(rule) = self.exclusion_rule(at, sides) {
            if sides.desired.is_some() && sides.desired != sides.live {
                explain(at, rule, sides, out);
            }
            if rule == Rule::Driven && at.list.is_none() && sides.desired.is_none() && sides.applied.is_some() {
                out.already_live.push(at.unit());
            }
            return sides.live.cloned();
        }
        if unreadable && self.mode == Mode::Declared {
            return self.write_only(at, sides, out);
        }
        match (sides.desired, sides.live) {
            (None, _) if sides.applied.is_none() => sides.live.cloned(),
            (None, _) => self.removal(at, sides, out),
            (Some(Value::Map(wanted)), None | Some(Value::Map(_))) if self.descends(at, wanted, sides) => {
                self.map(at, sides, out)
            }
            (Some(desired), _) => self.compare_whole(at, desired, sides, out),
        }
    }

    fn exclusion_rule(&self, at: &Cursor<'a>, sides: Sides<'_>) -> Option<Rule> {
        if self.options.ignore.covers(&at.path) {
            return Some(Rule::Ignored);
        }
        let undeclared = self.mode == Mode::Reads || sides.desired.is_none();
        if undeclared && self.options.contributions.iter().any(|other| other.owns_all_of(&at.path)) {
            return Some(Rule::Contributed);
        }
        let is_unedited = undeclared || (self.mode == Mode::Declared && sides.desired == sides.applied);
        if is_unedited && self.options.driven.contains(&at.path) {
            return Some(Rule::Driven);
        }
        let steps = at.path.steps();
        let in_tags = !at.is_schema_property && steps.len() > 1 && steps[steps.len() - 2].as_str().ends_with("Tags");
        if in_tags { tag_rule(self.options, at.path.last()?) } else { None }
    }

    /// Whether to compare a map key by key. A document is compared whole, since an added key changes its meaning, and
    /// so is `{}` against an absent value.
    fn descends(&self, at: &Cursor<'a>, wanted: &Map, sides: Sides<'_>) -> bool {
        let is_tags = at.path.property().ends_with("Tags");
        let is_document = at.node.is_document() && (at.node.allows("string") || wanted.contains_key("Statement"));
        // Descending treats null as absent, but in a free-form value null has a meaning, as in `ResultPath: null`.
        let is_free_form = !is_tags && (at.node.is_document() || !at.node.is_described());
        let edits_a_null = || self.is_edit(at, sides) && null_keys(sides.desired) != null_keys(sides.applied);
        let is_document = is_document || (is_free_form && edits_a_null());
        at.path.is_root() || ((is_tags || !is_document) && (sides.live.is_some() || !wanted.is_empty()))
    }

    fn map(&self, at: &Cursor<'a>, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let mut target = sides.live.and_then(Value::as_map).cloned().unwrap_or_default();
        let maps = [sides.desired, sides.applied].into_iter().flatten().filter_map(Value::as_map);
        for key in maps.flat_map(Map::keys).collect::<indexmap::IndexSet<_>>() {
            match self.walk(&at.property(key), sides.child(key), out) {
                Some(value) => drop(target.insert(key.clone(), value)),
                None if sides.child(key).live.is_some() => drop(target.shift_remove(key)),
                None => {}
            }
        }
        (sides.live.is_some() || !target.is_empty()).then_some(Value::Map(target))
    }

    /// Rule 3: what was applied stands in for what cannot be read.
    fn write_only(&self, at: &Cursor<'a>, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let known = match (sides.applied, sides.assumed) {
            (Some(applied), Some(assumed)) => Some(assumed.overlaid(applied)),
            (applied, assumed) => applied.or(assumed).cloned(),
        };
        let is_write_only = Cursor { is_write_only: true, has_baseline: false, ..at.clone() };
        // Some reads return a value that their schema calls writeOnly. If that value has drifted, it is compared in
        // place of the applied one.
        let has_drifted = sides.live.is_some() && sides.baseline.is_some() && sides.live != sides.baseline;
        // An outside change to a trigger is no reason to send the trigger again.
        let has_drifted = has_drifted && !self.options.schema.is_trigger(&at.path);
        let live = if has_drifted || known.is_none() { sides.live } else { known.as_ref() };
        self.walk(&is_write_only, Sides { live, baseline: None, ..sides }, out);
        if sides.applied.is_some() { sides.desired.cloned() } else { sides.desired.or(sides.live).cloned() }
    }

    /// Rule 4: a path that was applied and is no longer declared.
    fn removal(&self, at: &Cursor<'a>, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let schema = self.options.schema;
        let is_create_only =
            schema.create_only.matches(&at.path) && !at.path.parent().is_some_and(|p| schema.create_only.covers(&p));
        let is_single_use =
            schema.quirks.never_resend.matches(&at.path) || schema.quirks.restore_source.matches(&at.path);
        if self.mode == Mode::Declared && at.list.is_none() && (is_create_only || is_single_use) {
            out.kept.push(at.path.clone());
            return sides.live.cloned();
        }
        let is_intended = !at.is_schema_property && self.mode != Mode::Reads;
        let Some(live) = sides.live.filter(|live| is_intended || !is_like_absent(&at.node, live)) else {
            if at.list.is_none() {
                out.already_live.push(at.unit());
            }
            return sides.live.cloned();
        };
        let guarded = [&schema.create_only, &schema.read_only, self.options.ignore];
        let holds_guarded =
            guarded.iter().flat_map(|set| set.iter()).any(|p| !matches_below(p, &at.path, Some(live)).is_empty());
        let shared = at.node.is_dictionary() || at.path.property().ends_with("Tags");
        let rest = match live {
            Value::Map(_) if holds_guarded || shared => self.map(at, sides, out),
            Value::List(items) if shared || self.is_shared_list(at) => self.list(at, &[], items, sides, out),
            _ => return self.drop_property(at, live, sides, out),
        };
        rest.filter(|rest| !rest.is_empty())
    }

    /// Many handlers keep what they are not given, so a known default is sent in the place of a dropped property.
    fn drop_property(&self, at: &Cursor<'a>, live: &Value, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        // A list is sent whole, so a field that is dropped from an element needs no default.
        if self.mode != Mode::Declared || !at.is_schema_property || at.is_write_only || at.list.is_some() {
            return self.record_difference(at, sides, out);
        }
        let default = self.options.schema.default_at(&at.path, self.desired).cloned().map(Value::plain);
        let is_live = |default: &Value| self.same(Mode::Reads, at, Some(default), Some(live));
        if default.as_ref().is_some_and(is_live) {
            explain(at, Rule::AtDefault, sides, out);
            out.already_live.push(at.unit());
            return Some(live.clone());
        }
        let first_change = out.changes.len();
        let target = self.record_difference(at, Sides { desired: default.as_ref(), ..sides }, out);
        out.changes[first_change..].iter_mut().for_each(|change| change.dropped = true);
        target
    }

    /// Compares a value that history tracks as a whole: a scalar, a list or a document.
    fn compare_whole(&self, at: &Cursor<'a>, desired: &Value, sides: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        let declared = self.mode == Mode::Declared;
        let as_applied = declared && self.same(Mode::Specs, at, Some(desired), sides.applied);
        let is_unchanged = as_applied
            && at.has_baseline
            && self.same(Mode::Reads, at, sides.baseline, sides.live)
            && !lacks_contributed_element(self.options, &at.path, desired, sides.live);
        let at = &Cursor { is_unchanged: at.is_unchanged || is_unchanged, ..at.clone() };
        if declared
            && at.list.is_none()
            && sides.applied.is_some_and(|applied| applied != desired)
            && desired.unknown().is_none()
        {
            out.already_live.push(at.unit());
        }
        if let Some(rule) = self.equivalent(at, desired, sides) {
            explain(at, rule, sides, out);
            return sides.live.cloned();
        }
        match (desired, sides.live) {
            (Value::List(wanted), Some(Value::List(items))) => self.list(at, wanted, items, sides, out),
            (Value::List(wanted), None)
                if !wanted.is_empty() && at.path.property().ends_with("Tags") && !at.is_unchanged =>
            {
                self.list(at, wanted, &[], sides, out).filter(|list| !list.is_empty())
            }
            _ if sides.live.is_some_and(|live| scalar::identical(desired, live)) => sides.live.cloned(),
            (_, live)
                if desired.unknown().is_some_and(|u| u.until == Until::Fetched) && live.or(sides.applied).is_some() =>
            {
                out.unchecked.push(at.path.clone());
                live.cloned()
            }
            _ => self.record_difference(at, sides, out),
        }
    }

    /// Whether two versions of a value are the same, but for the order of sets and what others own.
    fn same(&self, mode: Mode, at: &Cursor<'a>, one: Option<&Value>, other: Option<&Value>) -> bool {
        if one == other {
            return true;
        }
        if mode == Mode::Specs && (other.is_none() || other.is_some_and(|applied| applied.unknown().is_some())) {
            return false;
        }
        let mut out = Comparison::default();
        let at = Cursor { is_unchanged: false, has_baseline: false, ..at.clone() };
        Self { mode, ..*self }.walk(&at, Sides::pair(one, other), &mut out);
        out.changes.is_empty()
    }
}

fn null_keys(map: Option<&Value>) -> BTreeSet<&String> {
    let entries = map.and_then(Value::as_map).into_iter().flatten();
    entries.filter(|(_, value)| **value == Value::Null).map(|(key, _)| key).collect()
}
