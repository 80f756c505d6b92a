//! Comparing lists: which live element answers to which declared one.

use std::collections::{HashMap, VecDeque};

use super::classify::explain;
use super::comparison::{Comparison, Rule};
use super::cursor::{At, Slot, below};
use super::options::element_rule;
use super::walker::{Mode, Walker};
use crate::schema::{ListKind, ListSite};
use crate::value::Value;

/// One list in its versions, and how their elements answer to each other.
struct Lists<'a, 'v> {
    walker: &'v Walker<'a>,
    at: &'v At<'a>,
    wanted: &'v [Value],
    live: &'v [Value],
    applied: &'v [Value],
    assumed: &'v [Value],
    baseline: &'v [Value],
    kind: ListKind,
    /// Whether a change of order is a change: by the kind of list, or because the user reordered a free-form one.
    ordered: bool,
    /// For each wanted element, the index of its live one.
    partner: Vec<Option<usize>>,
    taken: Vec<bool>,
}

/// How many top-level fields two objects share.
fn likeness(one: &Value, other: &Value) -> usize {
    one.as_map().map_or(0, |fields| fields.iter().filter(|(key, value)| other.child(key) == Some(value)).count())
}

fn elements(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_list).unwrap_or_default()
}

/// Whether the elements that both lists have are in a different order.
fn is_reordered(before: &[Value], after: &[Value]) -> bool {
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    !after[same..].iter().filter_map(|element| before[same..].iter().position(|old| old == element)).is_sorted()
}

impl<'a> Walker<'a> {
    fn list_site<'s>(&'s self, at: &'s At<'a>) -> ListSite<'s> {
        ListSite { schema: self.setting.schema, node: &at.node, path: &at.path, is_schema_property: at.declared }
    }

    /// Whether the service or another resource may have elements of its own in this list.
    pub(super) fn is_shared_list(&self, at: &At<'a>) -> bool {
        ListKind::resolve(self.list_site(at), &[], &[], || false).is_attribute_list()
            || self.setting.contributions.iter().any(|other| other.path == at.path)
    }

    /// Nothing is known of a list in a free-form value, so an order that the user changes is meant.
    fn is_edited_in_a_document(&self, at: &At<'a>, slot: Slot<'_>) -> bool {
        !at.node.is_described() && self.is_edit(at, slot)
    }

    pub(super) fn list(
        &self,
        at: &At<'a>,
        wanted: &[Value],
        live: &[Value],
        slot: Slot<'_>,
        out: &mut Comparison,
    ) -> Option<Value> {
        let by_the_user = || self.is_edit(at, slot) && is_reordered(elements(slot.applied), wanted);
        let kind = ListKind::resolve(self.list_site(at), wanted, live, by_the_user);
        let mut lists = Lists {
            walker: self,
            at,
            wanted,
            live,
            applied: elements(slot.applied),
            assumed: elements(slot.assumed),
            baseline: elements(slot.baseline),
            ordered: kind.is_ordered() || self.is_edited_in_a_document(at, slot),
            kind,
            partner: vec![None; wanted.len()],
            taken: vec![false; live.len()],
        };
        lists.pair_by_identity();
        lists.pair_by_equivalence();
        let foreign: Vec<_> = (0..live.len()).map(|j| if lists.taken[j] { None } else { lists.foreign(j) }).collect();
        lists.pair_leftovers(&foreign);
        Some(lists.reconcile(&foreign, slot, out))
    }
}

impl<'a, 'v> Lists<'a, 'v> {
    fn join(&mut self, i: usize, j: usize) {
        self.partner[i] = Some(j);
        self.taken[j] = true;
    }

    fn single(&self) -> Vec<usize> {
        (0..self.wanted.len()).filter(|i| self.partner[*i].is_none()).collect()
    }

    /// By natural key, or by a scalar's text. This keeps long lists linear.
    fn pair_by_identity(&mut self) {
        let identity = |element: &Value| self.kind.key_of(element).or_else(|| element.text());
        let mut places: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (j, element) in self.live.iter().enumerate() {
            identity(element).into_iter().for_each(|name| places.entry(name).or_default().push_back(j));
        }
        let found: Vec<_> =
            self.wanted.iter().map(|element| places.get_mut(&identity(element)?)?.pop_front()).collect();
        found.into_iter().enumerate().for_each(|(i, j)| j.into_iter().for_each(|j| self.join(i, j)));
    }

    fn pair_by_equivalence(&mut self) {
        for exactly in [true, false] {
            // An element that says little matches many, so those that say most choose first.
            let mut single = self.single();
            single.sort_by_cached_key(|i| std::cmp::Reverse(self.wanted[*i].leaves().len()));
            for i in single {
                let mut free =
                    std::iter::once(i).chain(0..self.live.len()).filter(|j| self.taken.get(*j) == Some(&false));
                let fits = |j: &usize| if exactly { self.wanted[i] == self.live[*j] } else { self.agrees(i, *j) };
                free.find(fits).into_iter().for_each(|j| self.join(i, j));
            }
        }
    }

    /// Rule 1 would excuse any two elements that are both as they were, so pairing goes without it.
    fn agrees(&self, i: usize, j: usize) -> bool {
        let at = At { history: false, frozen: false, ..self.at.element(j, i, None) };
        let mut out = Comparison::default();
        self.walker.walk(&at, self.slot(i, j), &mut out);
        out.changes.is_empty()
    }

    /// Elements without a key that were edited in place: each goes with the one most like it.
    fn pair_leftovers(&mut self, foreign: &[Option<Rule>]) {
        if self.kind.is_keyed() {
            return;
        }
        let single = self.single();
        let mut free: Vec<_> = (0..self.live.len()).filter(|j| !self.taken[*j] && foreign[*j].is_none()).collect();
        let in_step = single.len() == free.len() && (self.ordered || single.len() == 1);
        for i in single {
            let like = |j: usize| likeness(&self.wanted[i], &self.live[j]);
            let best = (0..free.len()).rev().max_by_key(|n| like(free[*n])).filter(|n| like(free[*n]) > 0);
            if let Some(n) = if in_step { Some(0) } else { best } {
                self.join(i, free.remove(n));
            }
        }
    }

    /// The element of an earlier spec that `wanted[i]` is, or that it took the place of.
    fn ancestor(&self, earlier: &'v [Value], i: usize, live: Option<&Value>) -> Option<&'v Value> {
        let wanted = &self.wanted[i];
        let near = || earlier.get(i).into_iter().chain(earlier);
        if let Some(key) = self.kind.key_of(wanted) {
            return near().find(|element| self.kind.key_of(element).as_ref() == Some(&key));
        }
        // An element that says little agrees with a live one that says more. If we sent that more, it must go.
        let dropped = near().filter(|element| !self.wanted.contains(element));
        let candidates = near().find(|element| *element == wanted).into_iter().chain(dropped);
        candidates.min_by_key(|element| std::cmp::Reverse(likeness(element, live.unwrap_or(wanted))))
    }

    fn slot(&self, i: usize, j: usize) -> Slot<'v> {
        let (desired, live) = (Some(&self.wanted[i]), Some(&self.live[j]));
        if self.walker.mode != Mode::Declared {
            return Slot::pair(desired, live);
        }
        let (applied, assumed) = (self.ancestor(self.applied, i, live), self.ancestor(self.assumed, i, live));
        Slot { desired, applied, assumed, baseline: self.earlier_read(i, j), live }
    }

    /// The baseline of `live[j]`, where it is certain to have been the service's answer to `wanted[i]`.
    fn earlier_read(&self, i: usize, j: usize) -> Option<&'v Value> {
        if let Some(key) = self.kind.key_of(&self.live[j]) {
            return self
                .baseline
                .get(j)
                .into_iter()
                .chain(self.baseline)
                .find(|e| self.kind.key_of(e).as_ref() == Some(&key));
        }
        let same_shape = [self.live, self.applied, self.baseline].iter().all(|list| list.len() == self.wanted.len());
        self.baseline.get(j).filter(|_| self.ordered && same_shape && i == j)
    }

    /// Whether a live element is what the service made of an element that was sent.
    fn answers(&self, sent: &Value, live: &Value) -> bool {
        if let Some(key) = self.kind.key_of(sent) {
            return self.kind.key_of(live) == Some(key);
        }
        let at = At { history: false, frozen: false, ..self.at.element(0, 0, None) };
        let mut out = Comparison::default();
        let slot = Slot { desired: Some(sent), applied: Some(sent), live: Some(live), ..Slot::default() };
        self.walker.walk(&at, slot, &mut out);
        out.changes.is_empty()
    }

    /// Why a live element that nothing declares may stay.
    fn foreign(&self, j: usize) -> Option<Rule> {
        let element = &self.live[j];
        if self.walker.mode == Mode::Specs {
            return None;
        }
        if let Some(rule) = element_rule(self.walker.setting, &self.at.path, element) {
            return Some(rule);
        }
        if self.walker.mode == Mode::Reads
            || self.at.blind
            || self.applied.iter().any(|sent| self.answers(sent, element))
        {
            return None;
        }
        // If the read-back accounted for all that was sent, whatever else it held was the service's own.
        let came_with_the_read_back = || {
            self.at.history
                && !self.applied.is_empty()
                && self.baseline.contains(element)
                && self.applied.iter().all(|sent| self.baseline.iter().any(|read| self.answers(sent, read)))
        };
        (self.kind.is_attribute_list() || (!self.at.frozen && came_with_the_read_back())).then_some(Rule::ServiceAdded)
    }

    fn reconcile(&self, foreign: &[Option<Rule>], slot: Slot<'_>, out: &mut Comparison) -> Value {
        let walker = self.walker;
        let first_change = out.changes.len();
        let mut placed: Vec<(Option<usize>, Value)> = Vec::new();
        for (i, wanted) in self.wanted.iter().enumerate() {
            let ignored = element_rule(walker.setting, &self.at.path, wanted);
            let ignored = ignored.filter(|rule| *rule != Rule::Contributed || walker.mode == Mode::Reads);
            let value = match self.partner[i] {
                partner if ignored.is_some() => partner.map(|j| self.live[j].clone()),
                Some(j) => self.edit(i, j, out),
                None => self.add(i, out),
            };
            placed.extend(value.map(|value| (self.partner[i], value)));
        }
        let shuffled = !placed.iter().filter_map(|(j, _)| *j).is_sorted();
        for (j, element) in self.live.iter().enumerate().filter(|(j, _)| !self.taken[*j]) {
            let at = self.at.element(j, self.wanted.len(), self.kind.key_of(element).as_deref());
            let alone = Slot { live: Some(element), ..Slot::default() };
            let stays = match foreign[j] {
                Some(rule) => {
                    explain(&at, rule, alone, out);
                    Some(element.clone())
                }
                None => self.drop(&at, alone, out),
            };
            placed.extend(stays.map(|value| (Some(j), value)));
        }
        // Whatever can keep its live position does: the service compares createOnly values by position.
        if !self.ordered || self.at.frozen {
            placed.sort_by_key(|(j, _)| j.unwrap_or(usize::MAX));
        }
        let target = Value::List(placed.into_iter().map(|(_, value)| value).collect());
        if shuffled && self.ordered {
            out.changes.truncate(first_change);
            walker.differ(self.at, Slot { desired: Some(&target), ..slot }, out);
        } else if shuffled {
            explain(self.at, Rule::Order, slot, out);
        }
        if self.at.history && slot.desired == slot.applied {
            out.changes[first_change..].iter_mut().for_each(|change| change.undoes_drift = true);
        }
        target
    }

    fn add(&self, i: usize, out: &mut Comparison) -> Option<Value> {
        let wanted = &self.wanted[i];
        let at = self.at.element(i, i, self.kind.key_of(wanted).as_deref());
        let added = self.walker.differ(&at, Slot { desired: Some(wanted), ..Slot::default() }, out);
        added.filter(|_| !self.at.frozen)
    }

    fn drop(&self, at: &At<'a>, alone: Slot<'_>, out: &mut Comparison) -> Option<Value> {
        if self.walker.setting.ignore.covers(&at.path) {
            return alone.live.cloned();
        }
        let first_change = out.changes.len();
        let stays = self.walker.differ(at, alone, out);
        let resets = self.kind.is_attribute_list();
        let is_new_outside = at.history && !self.baseline.iter().any(|read| Some(read) == alone.live);
        for change in &mut out.changes[first_change..] {
            (change.resets, change.undoes_drift) = (resets, is_new_outside);
        }
        stays
    }

    fn edit(&self, i: usize, j: usize, out: &mut Comparison) -> Option<Value> {
        let (wanted, live, slot) = (&self.wanted[i], &self.live[j], self.slot(i, j));
        let mut at = self.at.element(j, i, self.kind.key_of(live).as_deref());
        at.history &= slot.baseline.is_some();
        let first_change = out.changes.len();
        let mut merged = self.walker.walk(&at, slot, out)?;
        let changes = &out.changes[first_change..];
        let (Value::Map(fields), Value::Map(declared), false) = (&mut merged, wanted, changes.is_empty()) else {
            return Some(merged);
        };
        // Undeclared fields stay with the element that they belong to. They go if this is another element in
        // its place, or if they mirror a value that is changing, as a listener's ForwardConfig does.
        let alike = 2 * likeness(wanted, live) >= declared.len() || self.wanted.len() == 1;
        let traced = slot.applied.is_some() || declared.keys().all(|key| live.child(key).is_some());
        let same_element = self.kind.is_keyed() || (alike && traced);
        let old_texts: Vec<_> =
            changes.iter().filter_map(|c| c.before.as_ref()).filter(|v| v.as_str().is_some()).collect();
        let schema = self.walker.setting.schema;
        let guarded = [&schema.create_only, &schema.read_only, self.walker.setting.ignore];
        let goes = |(key, value): &(&String, &Value)| {
            let path = at.path.child(key);
            let mut patterns = guarded.iter().flat_map(|set| set.iter());
            let mirrors = value.as_map().is_some() && value.any(&|leaf| old_texts.contains(&leaf));
            let is_guarded = patterns.any(|p| p.covers(&path) || !below(p, &path, Some(value)).is_empty());
            !declared.contains_key(*key) && !is_guarded && (mirrors || !same_element)
        };
        for key in fields.iter().filter(goes).map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            let dropped = fields.shift_remove(&key).filter(|value| !value.is_empty());
            if dropped.is_some() {
                self.walker.differ(&at.property(&key), Slot { live: dropped.as_ref(), ..Slot::default() }, out);
                out.changes.last_mut().into_iter().for_each(|change| change.resets = true);
            }
        }
        Some(merged)
    }
}
