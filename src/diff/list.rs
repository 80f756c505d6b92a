//! Compares lists: pairs each desired element with a live one, and then compares the pairs.

use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};

use super::classify::explain;
use super::comparison::{Comparison, Rule};
use super::cursor::{Cursor, Sides, matches_below};
use super::elements::Elements;
use super::options::element_rule;
use super::walker::{Mode, Walker};
use crate::schema::{ListKind, ListSite};
use crate::value::Value;

/// With more elements than this left to pair, each is first compared with those that look like it.
const FEW: usize = 32;
/// The rest are compared with every live element, up to this many comparisons and as many again as the list is long
/// times `FEW`. Past that, an element that a service has respelt beyond recognition shows as a change.
const MAX_BLIND_COMPARISONS: usize = 40_000;

/// An earlier spec's version of the list.
struct Earlier<'v> {
    elements: Elements<'v>,
    /// The places of those that the spec no longer has.
    dropped: OnceCell<Vec<usize>>,
}

/// The versions of one list, and the pairing of its desired and live elements.
struct ListMatcher<'a, 'v> {
    walker: &'v Walker<'a>,
    at: &'v Cursor<'a>,
    wanted: Elements<'v>,
    live: Elements<'v>,
    applied: Earlier<'v>,
    assumed: Earlier<'v>,
    baseline: Elements<'v>,
    /// Whether the baseline has a read-back of every applied element.
    is_accounted_for: OnceCell<bool>,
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

/// Whether the elements that both lists have are in a different order.
fn is_reordered(before: Option<&Value>, after: &[Value]) -> bool {
    let before = Elements::of(before);
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    !after[same..].iter().filter_map(|element| before.position(element, same, &|index| index >= same)).is_sorted()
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
        let user_reordered = || self.is_edit(at, sides) && is_reordered(sides.applied, wanted);
        let kind = ListKind::resolve(self.list_site(at), wanted, live, user_reordered);
        let mut lists = ListMatcher {
            walker: self,
            at,
            wanted: Elements::new(wanted),
            live: Elements::new(live),
            applied: Earlier { elements: Elements::of(sides.applied), dropped: OnceCell::new() },
            assumed: Earlier { elements: Elements::of(sides.assumed), dropped: OnceCell::new() },
            baseline: Elements::of(sides.baseline),
            is_accounted_for: OnceCell::new(),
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

    /// An element with few fields matches many, so those with the most fields are paired first.
    fn unpaired_by_size(&self) -> Vec<usize> {
        let mut unpaired = self.unpaired();
        unpaired.sort_by_cached_key(|i| std::cmp::Reverse(self.wanted[*i].leaves().len()));
        unpaired
    }

    fn pair_by_equivalence(&mut self) {
        for i in self.unpaired() {
            if let Some(j) = self.live.position(&self.wanted[i], i, &|j| !self.taken[j]) {
                self.pair(i, j);
            }
        }
        let mut budget = MAX_BLIND_COMPARISONS + FEW * self.live.len();
        let many = Some(self.unpaired_by_size()).filter(|unpaired| unpaired.len() > FEW);
        for i in many.into_iter().flatten() {
            let mut free = self.live.lookalikes(&self.wanted[i]).filter(|j| !self.taken[*j]).take(FEW);
            let found = free.find(|j| self.is_equivalent(i, *j));
            drop(free);
            found.into_iter().for_each(|j| self.pair(i, j));
        }
        for i in self.unpaired_by_size() {
            let others = if budget > 0 { 0..self.live.len() } else { 0..0 };
            let free = std::iter::once(i).chain(others).filter(|j| self.taken.get(*j) == Some(&false));
            if let Some(j) = free.inspect(|_| budget = budget.saturating_sub(1)).find(|j| self.is_equivalent(i, *j)) {
                self.pair(i, j);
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
        let mut free: VecDeque<_> =
            (0..self.live.len()).filter(|j| !self.taken[*j] && unmanaged[*j].is_none()).collect();
        let by_position = unpaired.len() == free.len() && (self.ordered || unpaired.len() == 1);
        for i in unpaired {
            let like = |j: usize| shared_fields(&self.wanted[i], &self.live[j]);
            let place = match self.wanted[i] {
                _ if by_position => Some(0),
                Value::Map(_) => (0..free.len()).rev().max_by_key(|n| like(free[*n])).filter(|n| like(free[*n]) > 0),
                _ => None,
            };
            if let Some(j) = place.and_then(|n| free.remove(n)) {
                self.pair(i, j);
            }
        }
    }

    /// The element of an earlier spec that `wanted[i]` is, or that it took the place of.
    fn previous_element(&self, earlier: &Earlier<'v>, i: usize, live: Option<&Value>) -> Option<&'v Value> {
        let (wanted, list): (_, &'v [Value]) = (&self.wanted[i], *earlier.elements);
        if let Some(key) = self.kind.key_of(wanted) {
            return earlier.elements.with_key(&self.kind, &key, i);
        }
        let dropped = earlier
            .dropped
            .get_or_init(|| (0..list.len()).filter(|k| self.wanted.find(&list[*k], *k).is_none()).collect());
        let dropped = dropped.binary_search(&i).is_ok().then_some(&i).into_iter().chain(dropped).map(|k| &list[*k]);
        let mut candidates = earlier.elements.find(wanted, i).into_iter().chain(dropped);
        // A desired element matches a live one that has extra fields. If an earlier spec sent those fields they must be
        // removed, so prefer the earlier element that is most like the live one.
        match live.unwrap_or(wanted) {
            like @ Value::Map(_) => candidates.min_by_key(|element| std::cmp::Reverse(shared_fields(element, like))),
            _ => candidates.next(),
        }
    }

    fn sides(&self, i: usize, j: usize) -> Sides<'v> {
        let (wanted, all_live): (&'v [Value], &'v [Value]) = (*self.wanted, *self.live);
        let (desired, live) = (Some(&wanted[i]), Some(&all_live[j]));
        if self.walker.mode != Mode::Declared {
            return Sides::pair(desired, live);
        }
        let (applied, assumed) =
            (self.previous_element(&self.applied, i, live), self.previous_element(&self.assumed, i, live));
        Sides { desired, applied, assumed, baseline: self.baseline_element(i, j), live }
    }

    /// The baseline of `live[j]`, where it is certain to have been the service's answer to `wanted[i]`.
    fn baseline_element(&self, i: usize, j: usize) -> Option<&'v Value> {
        if let Some(key) = self.kind.key_of(&self.live[j]) {
            return self.baseline.with_key(&self.kind, &key, j);
        }
        let same_shape =
            [&self.live, &self.applied.elements, &self.baseline].iter().all(|list| list.len() == self.wanted.len());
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
        if self.walker.mode == Mode::Reads || self.at.is_write_only {
            return None;
        }
        let applied = &self.applied.elements;
        let was_sent = || applied.any_like(element, &|sent| self.is_read_back_of(sent, element));
        let has_read_back = |sent: &Value| self.baseline.any_like(sent, &|read| self.is_read_back_of(sent, read));
        // If the read-back accounted for all that was sent, whatever else it held was the service's own.
        let was_in_the_read_back = || {
            !self.at.is_unchanged
                && self.at.has_baseline
                && !applied.is_empty()
                && self.baseline.find(element, j).is_some()
        };
        let is_service_added = match self.kind.is_attribute_list() {
            true => !was_sent(),
            false => {
                was_in_the_read_back()
                    && !was_sent()
                    && *self.is_accounted_for.get_or_init(|| applied.iter().all(has_read_back))
            }
        };
        is_service_added.then_some(Rule::ServiceAdded)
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
        let is_new_outside = at.has_baseline && live_only.live.is_none_or(|live| self.baseline.find(live, 0).is_none());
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
