//! Places that one resource holds at a time: an address range, a priority, a route. The old must go before the new.

use std::collections::HashMap;

use ipnet::IpNet;

use super::{Action, Plan, Step, Vacancy, schedule};
use crate::path::Path;
use crate::record::Record;
use crate::schema::behaviour::Exclusive;
use crate::schema::{Registry, Schema, condition};
use crate::spec::{Policy, Stack};
use crate::value::Value;

/// The place that a model holds under one fact.
struct Place {
    /// What `same` names. An absent value is empty.
    key: Vec<String>,
    range: Option<IpNet>,
}

/// The name in an ARN, and any other text whole, since a parent may be given either way.
fn name_in(text: &str) -> &str {
    let parts: Vec<_> = text.splitn(6, ':').collect();
    let ["arn", _, service, _, _, resource] = parts[..] else { return text };
    let name = resource.split_once([':', '/']).map_or(resource, |(_, name)| name);
    match service {
        "iam" => name.rsplit('/').next().unwrap_or(name),
        // A secret's ARN ends in a hyphen and six random characters.
        "secretsmanager" => name.rsplit_once('-').filter(|(_, tail)| tail.len() == 6).map_or(name, |(name, _)| name),
        _ => name.trim_end_matches(":*"),
    }
}

impl Place {
    /// `None` also where a part is not known yet: that belongs to a resource that is made anew, and so differs.
    fn of(fact: &Exclusive, model: &Value) -> Option<Self> {
        model.get(fact.same.first()?)?;
        let part = |path: &Path| match model.get(path) {
            None => Some(String::new()),
            Some(value) if value.unknown().is_some() => None,
            Some(value) => {
                value.text().map(|text| name_in(&text).to_owned()).or_else(|| serde_json::to_string(value).ok())
            }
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

/// Has each create wait for the other entries' resources that hold its place. A holder that is replaced is deleted
/// before its replacement is made only if no other order works, or if the create would displace it.
pub(super) fn make_room(plan: &mut Plan, registry: &Registry, stack: Option<&Stack>) {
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
    for &(index, holder, is_current, fact) in &clashes {
        let holder = plan.steps[holder].name.clone();
        let vacancy = Vacancy { holder, is_current, what: &fact.what, displaces: fact.displaces };
        if !plan.steps[index].vacancies.contains(&vacancy) {
            plan.steps[index].vacancies.push(vacancy);
        }
    }
    let is_stuck = !clashes.is_empty() && !schedule::late_vacancies(plan, stack).is_empty();
    for (index, holder, is_current, fact) in clashes {
        let name = plan.steps[index].name.clone();
        if let Some(replacement) = &mut plan.steps[holder].replacement
            && is_current
            && (is_stuck || fact.displaces)
        {
            replacement.delete_first.get_or_insert_with(|| format!("{name} needs its {}", fact.what));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::name_in;

    #[test]
    fn an_arn_stands_for_the_name_in_it() {
        for (text, name) in [
            ("login", "login"),
            ("arn:aws:secretsmanager:us-east-1:1:secret:app/login-AbCdEf", "app/login"),
            ("arn:aws:iam::1:role/team/app", "app"),
            ("arn:aws:lambda:us-east-1:1:function:app:live", "app:live"),
            ("arn:aws:logs:us-east-1:1:log-group:/app:*", "/app"),
            ("arn:aws:s3:::assets", "assets"),
        ] {
            assert_eq!(name_in(text), name);
        }
    }
}
