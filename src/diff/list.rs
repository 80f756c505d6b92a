//! Compares lists: pairs each desired element with a live one, and then compares the pairs.

use std::collections::{HashMap, VecDeque};

use super::classify::explain;
use super::comparison::{Comparison, Rule};
use super::cursor::{Cursor, Sides, matches_below};
use super::options::element_rule;
use super::walker::{Mode, Walker};
use crate::schema::{ListKind, ListSite};
use crate::value::Value;

/// The versions of one list, and the pairing of its desired and live elements.
struct ListMatcher<'a, 'v> {
    walker: &'v Walker<'a>,
    at: &'v Cursor<'a>,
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
fn shared_fields(one: &Value, other: &Value) -> usize {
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
    fn list_site<'s>(&'s self, at: &'s Cursor<'a>) -> ListSite<'s> {
        ListSite {
            schema: self.options.schema,
            node: &at.node,
            path: &at.path,
            is_schema_property: at.is_schema_property,
        }
    }

    /// Whether the service or another resource may have elements of its own in this list.
    pub(super) fn is_shared_list(&self, at: &Cursor<'a>) -> bool {
        ListKind::resolve(self.list_site(at), &[], &[], || false).is_attribute_list()
            || self.options.contributions.iter().any(|other| other.path == at.path)
    }

    /// Whether the user edited a list that the schema does not describe. Its order may matter, so a new order is a
    /// change.
    fn is_edited_in_a_document(&self, at: &Cursor<'a>, sides: Sides<'_>) -> bool {
        !at.node.is_described() && self.is_edit(at, sides)
    }

    pub(super) fn list(
        &self,
        at: &Cursor<'a>,
        wanted: &[Value],
        live: &[Value],
        sides: Sides<'_>,
        out: &mut Comparison,
    ) -> Option<Value> {
        let user_reordered = || self.is_edit(at, sides) && is_reordered(elements(sides.applied), wanted);
        let kind = ListKind::resolve(self.list_site(at), wanted, live, user_reordered);
        let mut lists = ListMatcher {
            walker: self,
            at,
            wanted,
            live,
            applied: elements(sides.applied),
            assumed: elements(sides.assumed),
            baseline: elements(sides.baseline),
            ordered: kind.is_ordered() || self.is_edited_in_a_document(at, sides),
            kind,
            partner: vec![None; wanted.len()],
            taken: vec![false; live.len()],
        };
        lists.pair_by_identity();
        lists.pair_by_equivalence();
        let unmanaged: Vec<_> =
            (0..live.len()).map(|j| if lists.taken[j] { None } else { lists.unmanaged_rule(j) }).collect();
        lists.pair_by_similarity(&unmanaged);
        Some(lists.reconcile(&unmanaged, sides, out))
    }
}

impl<'a, 'v> ListMatcher<'a, 'v> {
    fn pair(&mut self, i: usize, j: usize) {
        self.partner[i] = Some(j);
        self.taken[j] = true;
    }

    fn unpaired(&self) -> Vec<usize> {
        (0..self.wanted.len()).filter(|i| self.partner[*i].is_none()).collect()
    }

    /// Pairs elements by their key, or scalars by their text. Doing this first keeps long lists linear.
    fn pair_by_identity(&mut self) {
        let identity = |element: &Value| self.kind.key_of(element).or_else(|| element.text());
        let mut places: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (j, element) in self.live.iter().enumerate() {
            if let Some(name) = identity(element) {
                places.entry(name).or_default().push_back(j);
            }
        }
        let found: Vec<_> =
            self.wanted.iter().map(|element| places.get_mut(&identity(element)?)?.pop_front()).collect();
        for (i, j) in found.into_iter().enumerate() {
            if let Some(j) = j {
                self.pair(i, j);
            }
        }
    }

    fn pair_by_equivalence(&mut self) {
        for exactly in [true, false] {
            // An element with few fields matches many, so the elements with the most fields are paired first.
            let mut unpaired = self.unpaired();
            unpaired.sort_by_cached_key(|i| std::cmp::Reverse(self.wanted[*i].leaves().len()));
            for i in unpaired {
                let mut free =
                    std::iter::once(i).chain(0..self.live.len()).filter(|j| self.taken.get(*j) == Some(&false));
                let fits =
                    |j: &usize| if exactly { self.wanted[i] == self.live[*j] } else { self.is_equivalent(i, *j) };
                if let Some(j) = free.find(fits) {
                    self.pair(i, j);
                }
            }
        }
    }

    /// Whether `wanted[i]` and `live[j]` differ in nothing. Rule 1 is off, since it would match any two unchanged
    /// elements.
    fn is_equivalent(&self, i: usize, j: usize) -> bool {
        let at = Cursor { has_baseline: false, is_unchanged: false, ..self.at.element(j, i, None) };
        let mut out = Comparison::default();
        self.walker.walk(&at, self.sides(i, j), &mut out);
        out.changes.is_empty()
    }

    /// Pairs the keyless elements that were edited in place, each with the live element that shares the most fields.
    fn pair_by_similarity(&mut self, unmanaged: &[Option<Rule>]) {
        if self.kind.is_keyed() {
            return;
        }
        let unpaired = self.unpaired();
        let mut free: Vec<_> = (0..self.live.len()).filter(|j| !self.taken[*j] && unmanaged[*j].is_none()).collect();
        let by_position = unpaired.len() == free.len() && (self.ordered || unpaired.len() == 1);
        for i in unpaired {
            let like = |j: usize| shared_fields(&self.wanted[i], &self.live[j]);
            let best = (0..free.len()).rev().max_by_key(|n| like(free[*n])).filter(|n| like(free[*n]) > 0);
            if let Some(n) = if by_position { Some(0) } else { best } {
                self.pair(i, free.remove(n));
            }
        }
    }

    /// The element of an earlier spec that `wanted[i]` is, or that it took the place of.
    fn previous_element(&self, earlier: &'v [Value], i: usize, live: Option<&Value>) -> Option<&'v Value> {
        let wanted = &self.wanted[i];
        let near = || earlier.get(i).into_iter().chain(earlier);
        if let Some(key) = self.kind.key_of(wanted) {
            return near().find(|element| self.kind.key_of(element).as_ref() == Some(&key));
        }
        // A desired element matches a live one that has extra fields. If an earlier spec sent those fields they must be
        // removed, so prefer the earlier element that is most like the live one.
        let dropped = near().filter(|element| !self.wanted.contains(element));
        let candidates = near().find(|element| *element == wanted).into_iter().chain(dropped);
        candidates.min_by_key(|element| std::cmp::Reverse(shared_fields(element, live.unwrap_or(wanted))))
    }

    fn sides(&self, i: usize, j: usize) -> Sides<'v> {
        let (desired, live) = (Some(&self.wanted[i]), Some(&self.live[j]));
        if self.walker.mode != Mode::Declared {
            return Sides::pair(desired, live);
        }
        let (applied, assumed) =
            (self.previous_element(self.applied, i, live), self.previous_element(self.assumed, i, live));
        Sides { desired, applied, assumed, baseline: self.baseline_element(i, j), live }
    }

    /// The baseline of `live[j]`, where it is certain to have been the service's answer to `wanted[i]`.
    fn baseline_element(&self, i: usize, j: usize) -> Option<&'v Value> {
        if let Some(key) = self.kind.key_of(&self.live[j]) {
            return self
                .baseline
                .get(j)
                .into_iter()
                .chain(self.baseline)
                .find(|e| self.kind.key_of(e).as_ref() == Some(&key));
        }
        let same_shape = [self.live, self.applied, self.baseline].iter().all(|list| list.len() == self.wanted.len());
        if self.ordered && same_shape && i == j { self.baseline.get(j) } else { None }
    }

    /// Whether a live element is what the service made of an element that was sent.
    fn is_read_back_of(&self, sent: &Value, live: &Value) -> bool {
        if let Some(key) = self.kind.key_of(sent) {
            return self.kind.key_of(live) == Some(key);
        }
        let at = Cursor { has_baseline: false, is_unchanged: false, ..self.at.element(0, 0, None) };
        let mut out = Comparison::default();
        let sides = Sides { desired: Some(sent), applied: Some(sent), live: Some(live), ..Sides::default() };
        self.walker.walk(&at, sides, &mut out);
        out.changes.is_empty()
    }

    /// The rule by which an undeclared live element is left in place, if there is one.
    fn unmanaged_rule(&self, j: usize) -> Option<Rule> {
        let element = &self.live[j];
        if self.walker.mode == Mode::Specs {
            return None;
        }
        if let Some(rule) = element_rule(self.walker.options, &self.at.path, element) {
            return Some(rule);
        }
        if self.walker.mode == Mode::Reads
            || self.at.is_write_only
            || self.applied.iter().any(|sent| self.is_read_back_of(sent, element))
        {
            return None;
        }
        // If the read-back accounted for all that was sent, whatever else it held was the service's own.
        let came_with_the_read_back = || {
            self.at.has_baseline
                && !self.applied.is_empty()
                && self.baseline.contains(element)
                && self.applied.iter().all(|sent| self.baseline.iter().any(|read| self.is_read_back_of(sent, read)))
        };
        (self.kind.is_attribute_list() || (!self.at.is_unchanged && came_with_the_read_back()))
            .then_some(Rule::ServiceAdded)
    }

    fn reconcile(&self, unmanaged: &[Option<Rule>], sides: Sides<'_>, out: &mut Comparison) -> Value {
        let walker = self.walker;
        let first_change = out.changes.len();
        let mut placed: Vec<(Option<usize>, Value)> = Vec::new();
        for (i, wanted) in self.wanted.iter().enumerate() {
            let ignored = element_rule(walker.options, &self.at.path, wanted);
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
            let live_only = Sides { live: Some(element), ..Sides::default() };
            let stays = match unmanaged[j] {
                Some(rule) => {
                    explain(&at, rule, live_only, out);
                    Some(element.clone())
                }
                None => self.remove(&at, live_only, out),
            };
            placed.extend(stays.map(|value| (Some(j), value)));
        }
        // Whatever can keep its live position does: the service compares createOnly values by position.
        if !self.ordered || self.at.is_unchanged {
            placed.sort_by_key(|(j, _)| j.unwrap_or(usize::MAX));
        }
        let target = Value::List(placed.into_iter().map(|(_, value)| value).collect());
        if shuffled && self.ordered {
            out.changes.truncate(first_change);
            walker.record_difference(self.at, Sides { desired: Some(&target), ..sides }, out);
        } else if shuffled {
            explain(self.at, Rule::Order, sides, out);
        }
        if self.at.has_baseline && sides.desired == sides.applied {
            out.changes[first_change..].iter_mut().for_each(|change| change.undoes_drift = true);
        }
        target
    }

    fn add(&self, i: usize, out: &mut Comparison) -> Option<Value> {
        let wanted = &self.wanted[i];
        let at = self.at.element(i, i, self.kind.key_of(wanted).as_deref());
        let added = self.walker.record_difference(&at, Sides { desired: Some(wanted), ..Sides::default() }, out);
        if self.at.is_unchanged { None } else { added }
    }

    fn remove(&self, at: &Cursor<'a>, live_only: Sides<'_>, out: &mut Comparison) -> Option<Value> {
        if self.walker.options.ignore.covers(&at.path) {
            return live_only.live.cloned();
        }
        let first_change = out.changes.len();
        let stays = self.walker.record_difference(at, live_only, out);
        let resets = self.kind.is_attribute_list();
        let is_new_outside = at.has_baseline && !self.baseline.iter().any(|read| Some(read) == live_only.live);
        for change in &mut out.changes[first_change..] {
            (change.resets, change.undoes_drift) = (resets, is_new_outside);
        }
        stays
    }

    fn edit(&self, i: usize, j: usize, out: &mut Comparison) -> Option<Value> {
        let (wanted, live, sides) = (&self.wanted[i], &self.live[j], self.sides(i, j));
        let mut at = self.at.element(j, i, self.kind.key_of(live).as_deref());
        at.has_baseline &= sides.baseline.is_some();
        let first_change = out.changes.len();
        let mut merged = self.walker.walk(&at, sides, out)?;
        let changes = &out.changes[first_change..];
        let (Value::Map(fields), Value::Map(declared), false) = (&mut merged, wanted, changes.is_empty()) else {
            return Some(merged);
        };
        // Undeclared fields stay with their element. They are dropped if a different element has taken its place, or if
        // they mirror a changing value, as a listener's ForwardConfig does.
        let alike = 2 * shared_fields(wanted, live) >= declared.len() || self.wanted.len() == 1;
        let traced = sides.applied.is_some() || declared.keys().all(|key| live.child(key).is_some());
        let same_element = self.kind.is_keyed() || (alike && traced);
        let old_texts: Vec<_> =
            changes.iter().filter_map(|c| c.before.as_ref()).filter(|v| v.as_str().is_some()).collect();
        let schema = self.walker.options.schema;
        let guarded = [&schema.create_only, &schema.read_only, self.walker.options.ignore];
        let is_dropped = |(key, value): &(&String, &Value)| {
            let path = at.path.child(key);
            let mut patterns = guarded.iter().flat_map(|set| set.iter());
            let mirrors = value.as_map().is_some() && value.any(&|leaf| old_texts.contains(&leaf));
            let is_guarded = patterns.any(|p| p.covers(&path) || !matches_below(p, &path, Some(value)).is_empty());
            !declared.contains_key(*key) && !is_guarded && (mirrors || !same_element)
        };
        for key in fields.iter().filter(is_dropped).map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            let dropped = fields.shift_remove(&key).filter(|value| !value.is_empty());
            if dropped.is_some() {
                self.walker.record_difference(
                    &at.property(&key),
                    Sides { live: dropped.as_ref(), ..Sides::default() },
                    out,
                );
                if let Some(change) = out.changes.last_mut() {
                    change.resets = true;
                }
            }
        }
        Some(merged)
    }
}
