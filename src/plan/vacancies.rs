//! Freeing the places that creates need, and blocking where no order of the work would free them.

use std::collections::{HashMap, HashSet};

use super::exclusive::Place;
use super::{Action, Block, Create, Draft, Specs, Step, Vacancy, schedule};
use crate::diff::Change;
use crate::record::Record;
use crate::schema::{Registry, behaviour};
use crate::value::Value;

/// The records that a step may delete, each with whether it is the entry's current one.
fn outgoing<'p>(draft: &'p Draft, step: &'p Step) -> impl Iterator<Item = (&'p Record, bool)> {
    let entry = draft.entries.get(&step.name);
    let is_deleted = step.removal().is_some_and(|removal| removal.disposal.deletes());
    let current = if is_deleted { entry.and_then(|entry| entry.current.as_ref()) } else { None };
    let deposed = entry.into_iter().flat_map(|entry| &entry.deposed);
    current.into_iter().map(|record| (record, true)).chain(deposed.map(|record| (record, false)))
}

/// Has each create wait for the other entries' resources that hold its place. A holder that is replaced is deleted
/// before its replacement is made only if no other order works, or if the create would displace it.
pub(super) fn make_room(draft: &mut Draft, registry: &Registry, stack: Option<&dyn Specs>) {
    let facts = |type_name: &str| registry.get(type_name).map_or(&[][..], |schema| &schema.behaviour.exclusive);
    let mut holders = HashMap::<_, Vec<_>>::new();
    for (index, step) in draft.steps.iter().enumerate() {
        for (record, is_current) in outgoing(draft, step) {
            for (number, fact) in facts(&record.type_name).iter().enumerate() {
                for place in Place::held_by(fact, record) {
                    let key = (record.type_name.clone(), number, place.key.clone());
                    holders.entry(key).or_default().push((index, is_current, place));
                }
            }
        }
    }
    let mut clashes = Vec::new();
    for (index, step) in draft.steps.iter().enumerate() {
        let Some(Create { desired, .. }) = step.create() else { continue };
        for (number, fact) in facts(&step.type_name).iter().enumerate() {
            let Some(new) = Place::of(fact, desired) else { continue };
            let rivals = holders.get(&(step.type_name.clone(), number, new.key.clone())).into_iter().flatten();
            let rivals = rivals.filter(|(holder, _, old)| *holder != index && old.clashes_with(&new));
            clashes.extend(rivals.map(|(holder, is_current, _)| (index, *holder, *is_current, fact)));
        }
    }
    for &(index, holder, is_current, fact) in &clashes {
        let holder = draft.steps[holder].name.clone();
        let vacancy = Vacancy { holder, is_current, what: &fact.what, displaces: fact.displaces, is_seamless: false };
        if let Some(create) = draft.steps[index].create_mut().filter(|create| !create.vacancies.contains(&vacancy)) {
            create.vacancies.push(vacancy);
        }
    }
    let is_stuck = !clashes.is_empty() && !schedule::late_vacancies(draft, stack).is_empty();
    for (index, holder, is_current, fact) in clashes {
        let name = draft.steps[index].name.clone();
        if let Some(replacement) = draft.steps[holder].replace_mut()
            && is_current
            && (is_stuck || fact.displaces)
        {
            replacement.delete_first.get_or_insert_with(|| format!("{name} needs its {}", fact.what));
        }
    }
}

/// Blocks each create whose place cannot be freed in time, since its holder is in use until the new resource exists.
pub(super) fn block_late(draft: &mut Draft, stack: Option<&dyn Specs>) {
    if draft.steps.iter().all(|step| step.vacancies().is_empty()) {
        return;
    }
    // A deposed resource that is only forgotten gives up no place.
    let deleting: HashSet<_> =
        draft.steps.iter().filter(|step| step.deletes_deposed()).map(|it| it.name.clone()).collect();
    let is_made_first = |step: &&Step| step.replace().is_some() && !step.deletes_first();
    let made_first: HashSet<_> = draft.steps.iter().filter(is_made_first).map(|step| step.name.clone()).collect();
    for create in draft.steps.iter_mut().filter_map(Step::create_mut) {
        create.vacancies.retain(|vacancy| vacancy.is_current || deleting.contains(&vacancy.holder));
        for vacancy in &mut create.vacancies {
            vacancy.is_seamless = vacancy.is_current && made_first.contains(&vacancy.holder);
        }
    }
    for (index, vacancy) in schedule::late_vacancies(draft, stack) {
        let uses_it = |record: &Record| record.lifecycle.depends_on.contains(&vacancy.holder);
        let user = draft.entries.iter().find(|(_, entry)| entry.records().any(uses_it));
        let user = user.map_or(&vacancy.holder, |(name, _)| name).clone();
        draft.steps[index].blocks.push(Block::PlaceInUse { holder: vacancy.holder, user, what: vacancy.what });
    }
}

/// A resource cannot be deleted first while it is held by one that is updated only once its replacement exists.
pub(super) fn block_held(draft: &mut Draft) {
    let first: HashMap<_, _> =
        draft.steps.iter().enumerate().filter(|(_, step)| step.deletes_first()).map(|(n, it)| (&it.name, n)).collect();
    let mut blocks = HashMap::new();
    for user in draft.steps.iter().filter(|step| step.action() == Action::Update) {
        let Some(record) = draft.entries.get(&user.name).and_then(|entry| entry.current.as_ref()) else { continue };
        for &index in record.lifecycle.depends_on.iter().filter_map(|name| first.get(name)) {
            let held = &draft.steps[index];
            let is_held = |leaf: &Value| leaf.as_str().is_some_and(|it| held.identifier.iter().any(|id| id.0 == it));
            if behaviour::is_held_by(&held.type_name, &user.type_name)
                && record.applied.any(&is_held)
                && user.diff.changes.iter().any(Change::is_unknown)
            {
                blocks.entry(index).or_insert_with(|| Block::HeldInPlace { user: user.name.clone() });
            }
        }
    }
    blocks.into_iter().for_each(|(index, block)| draft.steps[index].blocks.push(block));
}
