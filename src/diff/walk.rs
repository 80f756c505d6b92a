//! The walk over the four versions, path by path.

use std::collections::BTreeSet;

use super::foreign::{lacks_shared, tag_rule};
use super::scalar::{self, Context};
use super::{Change, Comparison, Explanation, Rule, Setting, document, transform};
use crate::path::{Path, Pattern, Patterns};
use crate::schema::{Handler, Node, Schema, quirks};
use crate::value::{Json, Map, Until, Value};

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

/// The versions of one value.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot<'v> {
    pub desired: Option<&'v Value>,
    pub applied: Option<&'v Value>,
    pub assumed: Option<&'v Value>,
    pub baseline: Option<&'v Value>,
    pub live: Option<&'v Value>,
}

impl<'v> Slot<'v> {
    /// Two values without history. Calling the second applied makes whatever only it has a removal.
    pub fn pair(desired: Option<&'v Value>, live: Option<&'v Value>) -> Self {
        Self { desired, applied: live, live, ..Self::default() }
    }

    fn child(self, key: &str) -> Self {
        let step = |value: Option<&'v Value>| value.filter(|value| value.as_map().is_some())?.child(key);
        Self {
            desired: step(self.desired),
            applied: step(self.applied),
            assumed: step(self.assumed),
            baseline: step(self.baseline),
            live: step(self.live),
        }
    }
}

/// Where the walk stands.
#[derive(Clone)]
pub(super) struct At<'a> {
    pub node: Node<'a>,
    pub path: Path,
    pub source: Path,
    pub label: String,
    /// The outermost list that the walk has entered.
    pub list: Option<Path>,
    /// The schema names this property; a user did not choose the key.
    pub declared: bool,
    /// The baseline in the slot is that of this very value, so rule 1 may use it.
    pub history: bool,
    /// Rule 1 holds for an enclosing list: nothing below is a change.
    pub frozen: bool,
    /// Below a writeOnly path, where what was applied stands in for live.
    pub blind: bool,
}

impl<'a> At<'a> {
    pub fn root(schema: &'a Schema, history: bool) -> Self {
        Self {
            node: schema.root(),
            path: Path::root(),
            source: Path::root(),
            label: String::new(),
            list: None,
            declared: true,
            history,
            frozen: false,
            blind: false,
        }
    }

    pub fn property(&self, key: &str) -> Self {
        Self {
            node: self.node.property(key),
            path: self.path.child(key),
            source: self.source.child(key),
            label: format!("{}{}", self.label, Path::of([key])),
            list: self.list.clone(),
            declared: self.node.declares(key),
            ..*self
        }
    }

    pub fn element(&self, live: usize, desired: usize, key: Option<&str>) -> Self {
        Self {
            node: self.node.items(),
            path: self.path.child(live),
            source: self.source.child(desired),
            label: key.map_or_else(|| format!("{}/{live}", self.label), |key| format!("{}[{key}]", self.label)),
            list: Some(self.unit()),
            ..*self
        }
    }

    fn unit(&self) -> Path {
        self.list.as_ref().unwrap_or(&self.path).clone()
    }
}

/// The values within `value`, which stands at `path`, that `pattern` matches.
pub(super) fn below<'v>(pattern: &Pattern, path: &Path, value: Option<&'v Value>) -> Vec<(Path, &'v Value)> {
    match (value, pattern.relative_to(path)) {
        (Some(value), Some(rest)) => value.select(&rest),
        _ => Vec::new(),
    }
}

fn touches(patterns: &Patterns, path: &Path, before: Option<&Value>, after: Option<&Value>) -> bool {
    let values = |pattern, side| below(pattern, path, side).into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    let opaque = matches!(after, Some(Value::Unknown(_)));
    patterns.covers(path)
        || patterns.iter().any(|p| (opaque && p.lies_below(path)) || values(p, before) != values(p, after))
}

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

    /// Whether a difference here comes from the user, and not from the service.
    pub fn is_edit(&self, at: &At<'a>, slot: Slot<'_>) -> bool {
        let changed = slot.applied.is_some() && slot.applied != slot.desired;
        self.mode == Mode::Specs || (changed && !at.frozen && (at.history || at.blind))
    }

    /// A key of the user's choosing that the spec has gained. It is meant even if its value is empty.
    fn is_new_key(&self, at: &At<'a>, slot: Slot<'_>) -> bool {
        let has_history = at.blind || (at.history && !self.adopted);
        let is_new = self.mode == Mode::Declared && slot.applied.is_none() && has_history && !at.frozen;
        !at.declared && (self.mode == Mode::Specs || is_new)
    }

    /// Rule 2, for values that are not identical.
    fn equivalent(&self, at: &At<'a>, desired: &Value, slot: Slot<'_>) -> Option<Rule> {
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

fn null_keys(map: Option<&Value>) -> BTreeSet<&String> {
    let entries = map.and_then(Value::as_map).into_iter().flatten();
    entries.filter(|(_, value)| **value == Value::Null).map(|(key, _)| key).collect()
}

/// Whether a value says no more than its absence would. `Block: {}` is a setting; an empty map of tags is not.
fn is_nothing(node: &Node<'_>, value: &Value) -> bool {
    value.is_empty() && (value.as_map().is_none() || node.is_dictionary() || node.is_document())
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
