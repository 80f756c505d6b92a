//! Places that one resource holds at a time: an address range, a priority, a route. The old must go before the new.

use std::collections::HashMap;

use ipnet::IpNet;

use super::{Action, Plan, Step, Vacancy};
use crate::path::Path;
use crate::record::Record;
use crate::schema::behaviour::Exclusive;
use crate::schema::{Registry, Schema, condition};
use crate::spec::Policy;
use crate::value::Value;

/// The place that a model holds under one fact.
struct Place {
    /// What `same` names. An absent value is empty.
    key: Vec<String>,
    range: Option<IpNet>,
}

impl Place {
    /// `None` also where a part is not known yet: that belongs to a resource that is made anew, and so differs.
    fn of(fact: &Exclusive, model: &Value) -> Option<Self> {
        model.get(fact.same.first()?)?;
        let part = |path: &Path| match model.get(path) {
            None => Some(String::new()),
            Some(value) if value.unknown().is_some() => None,
            Some(value) => value.text().or_else(|| serde_json::to_string(value).ok()),
        };
        let key = fact.same.iter().map(part).collect::<Option<_>>()?;
        let range = match &fact.overlapping {
            Some(path) => Some(model.get(path)?.as_str()?.parse().ok()?),
            None => None,
        };
        condition::hold(&fact.when, &Path::root(), model, model).then_some(Self { key, range })
    }

    /// A read may respell a value or fill one in, and what was adopted was never applied. So both models count.
    fn held_by<'r>(fact: &'r Exclusive, record: &'r Record) -> impl Iterator<Item = Self> + 'r {
        [&record.applied].into_iter().chain(&record.baseline).filter_map(|model| Self::of(fact, model))
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let overlap = |(one, other): (IpNet, IpNet)| one.contains(&other) || other.contains(&one);
        self.key == other.key && self.range.zip(other.range).is_none_or(overlap)
    }
}

/// The fact by which a new resource with the properties `desired` cannot stand beside `old`.
pub(super) fn clash(schema: &Schema, desired: &Value, old: &Record) -> Option<&'static Exclusive> {
    let clashes = |fact: &&Exclusive| {
        Place::of(fact, desired).is_some_and(|new| Place::held_by(fact, old).any(|old| old.clashes_with(&new)))
    };
    schema.behaviour.exclusive.iter().map(|fact| &**fact).filter(|_| old.type_name == schema.type_name).find(clashes)
}

/// The records that a step deletes. A create-first replacement's own is among them.
fn outgoing<'p>(plan: &'p Plan, step: &'p Step) -> impl Iterator<Item = (&'p Record, bool)> {
    let entry = plan.entries.get(&step.name);
    let is_replaced = step.replacement.as_ref().is_some_and(|replacement| replacement.policy != Policy::Retain);
    let current = entry.and_then(|entry| entry.current.as_ref()).into_iter();
    let current = current.filter(move |_| step.action == Action::Delete || is_replaced).map(|record| (record, true));
    current.chain(entry.into_iter().flat_map(|entry| &entry.retired).map(|record| (record, false)))
}

/// Has each create wait for the other entries' resources that hold its place, and has those that are replaced go first.
pub(super) fn make_room(plan: &mut Plan, registry: &Registry) {
    let facts = |type_name: &str| registry.get(type_name).map_or(&[][..], |schema| &schema.behaviour.exclusive);
    let mut holders = HashMap::<_, Vec<_>>::new();
    for (index, step) in plan.steps.iter().enumerate() {
        for (record, is_current) in outgoing(plan, step) {
            for (number, fact) in facts(&record.type_name).iter().enumerate() {
                for place in Place::held_by(fact, record) {
                    let key = (record.type_name.clone(), number, place.key.clone());
                    holders.entry(key).or_default().push((index, is_current, place));
                }
            }
        }
    }
    let mut clashes = Vec::new();
    for (index, step) in plan.steps.iter().enumerate() {
        let (Action::Create | Action::Replace, Some(desired)) = (step.action, &step.desired) else { continue };
        for (number, fact) in facts(&step.type_name).iter().enumerate() {
            let Some(new) = Place::of(fact, desired) else { continue };
            let rivals = holders.get(&(step.type_name.clone(), number, new.key.clone())).into_iter().flatten();
            let rivals = rivals.filter(|(holder, _, old)| *holder != index && old.clashes_with(&new));
            clashes.extend(rivals.map(|(holder, is_current, _)| (index, *holder, *is_current, fact)));
        }
    }
    for (index, holder, is_current, fact) in clashes {
        let (name, vacated_by) = (plan.steps[index].name.clone(), plan.steps[holder].name.clone());
        if let (Some(replacement), true) = (&mut plan.steps[holder].replacement, is_current) {
            replacement.delete_first.get_or_insert_with(|| format!("{name} needs its {}", fact.what));
        }
        let vacancy = Vacancy { holder: vacated_by, is_current, what: &fact.what, displaces: fact.displaces };
        if !plan.steps[index].vacancies.contains(&vacancy) {
            plan.steps[index].vacancies.push(vacancy);
        }
    }
}
