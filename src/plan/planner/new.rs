//! The step for a resource that is to be made: a create, a replacement, or a conflict with what exists.

use std::sync::Arc;

use super::Planner;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::{
    Attributes, Block, Cause, Create, Decision, ExistenceCheck, Probe, Replace, Step, disposal, exclusive, identity,
};
use crate::record::{self, ConfirmedReplacement, Entry, Record, conceal};
use crate::spec::{Resource, Stack};
use crate::value::{Identifier, Value};

/// A new resource is made from the spec, which does not have the values that were accepted into the old one's baseline.
pub(super) fn accepted_drift_lost(old: &Record, desired: &Value) -> Option<String> {
    let lost: Vec<_> = old.accepted.iter().filter(|path| desired.get(path).is_none()).map(Path::to_string).collect();
    (!lost.is_empty()).then(|| {
        format!("the new resource loses the accepted drift at {}; to keep a value, declare it", lost.join(", "))
    })
}

pub(super) fn addition(path: Path, value: Value) -> Change {
    Change {
        label: path.to_string(),
        source: path.clone(),
        unit: path.clone(),
        path,
        after: Some(value),
        ..Change::default()
    }
}

pub(super) fn additions(desired: &Value) -> Vec<Change> {
    desired.children().into_iter().map(|(key, value)| addition(Path::of([key]), value.clone())).collect()
}

impl Planner<'_> {
    pub(super) fn create(
        &mut self,
        stack: &Stack,
        resource: &Resource,
        entry: &Entry,
        desired: Value,
        step: &mut Step,
    ) {
        step.diff.changes = additions(&desired);
        step.identifier = identity::predict(&resource.schema, &desired, self.inputs.account);
        step.decision = Decision::Create(Create { desired, vacancies: Vec::new() });
        self.confirm_create(stack, resource, entry.creation().is_none(), step);
    }

    pub(super) fn replace(
        &mut self,
        stack: &Stack,
        resource: &Resource,
        old: &Record,
        desired: Value,
        cause: Cause,
        step: &mut Step,
    ) {
        let schema = &resource.schema;
        let same_type = old.type_name == schema.type_name;
        let earlier: Vec<_> = old.baseline.iter().chain([&old.applied]).collect();
        let same_identifier =
            identity::predict(schema, &desired, self.inputs.account).as_ref() == Some(&old.identifier);
        let clash = identity::clash(schema, &desired, &earlier)
            .map(|paths| paths.iter().map(Path::to_string).collect::<Vec<_>>().join(" and "));
        let clash = if same_type { clash.or_else(|| same_identifier.then(|| "identifier".to_owned())) } else { None };
        let removal = disposal::of_replaced(old, resource, self.inputs.registry);
        let place = exclusive::clash(schema, &desired, old);
        if (clash.is_some() || place.is_some_and(|it| !it.displaces)) && !removal.disposal.deletes() {
            step.blocks.push(Block::RetainedNameClash);
        }
        let checks_existence =
            clash.is_none() && self.plan.entries.get(&step.name).is_none_or(|entry| entry.creation().is_none());
        let by_schema =
            (same_type && schema.deletes_before_replacing()).then(|| "its type allows only one at a time".to_owned());
        let shared = clash.or_else(|| place.map(|fact| fact.what.clone()));
        let delete_first = shared.map(|shared| format!("both would have the same {shared}")).or(by_schema);
        let follows = if let Cause::Cascade(causes) = &cause { causes.clone() } else { Vec::new() };
        step.notices.extend(accepted_drift_lost(old, &desired));
        step.decision = Decision::Replace(Box::new(Replace {
            new: Create { desired, vacancies: Vec::new() },
            old: removal,
            cause,
            delete_first,
            dependents: Vec::new(),
            cascade: ConfirmedReplacement { follows, origins: Vec::new() },
            resumes: false,
            has_standing_consent: resource.allows_replace && same_type && !schema.holds_data(),
            repairs: None,
        }));
        self.confirm_create(stack, resource, checks_existence, step);
    }

    /// Confirms the step's create, or turns it into a conflict if an untracked resource stands in its way.
    fn confirm_create(&mut self, stack: &Stack, resource: &Resource, checks_existence: bool, step: &mut Step) {
        let Some(desired) = step.desired().cloned() else { return };
        let (name, schema) = (&resource.name, &resource.schema);
        let predicted = identity::predict(schema, &desired, self.inputs.account);
        let observed = if checks_existence { self.inputs.observed } else { None };
        let found = observed.and_then(|observed| observed.existence_checks.get(name));
        if observed.is_some() && found.is_none() {
            self.plan.wants.existence_checks.push(Probe {
                name: name.clone(),
                schema: Arc::clone(schema),
                predicted: match schema.composite() {
                    Some(_) => self.untracked_parts(schema, &desired),
                    None => predicted.clone(),
                },
            });
        }
        let identifier = if let Some(ExistenceCheck::Present(identifier, _)) = found {
            Some(identifier.clone())
        } else {
            predicted.clone()
        };
        let owner = identifier
            .map(|id| self.owners.entry((schema.type_name.clone(), id)).or_insert_with(|| name.clone()).clone());
        let tracked =
            |identifier: &Identifier| record::owner(&self.plan.entries, &schema.type_name, identifier).is_some();
        // Entries of the spec may share their parts.
        let owner = owner.filter(|other| schema.composite().is_none() || !stack.resources.contains_key(other));
        let owner = owner.or_else(|| self.removed.holder_of_name(schema, &desired));
        let mut attributes = Attributes::to_be_created(Arc::clone(schema), predicted.clone(), desired.clone());
        match (owner, found) {
            (Some(other), _) if other != *name => step.blocks.push(Block::SameIdentifier { other }),
            // A composite writes over the stack's own parts. Any other type must adopt the one that it stands for.
            (_, Some(ExistenceCheck::Present(identifier, live)))
                if schema.composite().is_some() && self.tracks_all(&schema.type_name, identifier, live) => {}
            (_, Some(ExistenceCheck::Present(identifier, live))) if !tracked(identifier) => {
                let owner = self.inputs.neighbours.owner_as_read(&schema.type_name, identifier, Some(&live.model));
                let reason = match (owner, identity::cloudformation_stack(schema, &live.model)) {
                    (Some(owner), _) => {
                        format!("it already exists, and the stack {} must release it first", owner.stack())
                    }
                    (None, Some(stack)) => {
                        format!("it already exists, and belongs to the CloudFormation stack {stack}")
                    }
                    (None, None) if self.tracks_all(&schema.type_name, identifier, live) => {
                        "it already exists, and this stack tracks it under another type or spelling".to_owned()
                    }
                    (None, None) => "it already exists, and cloudrec did not make it".to_owned(),
                };
                step.blocks.push(Block::NeedsAdoption { reason, candidates: vec![identifier.clone()] });
                step.decision = Decision::Conflict { desired: Some(desired.clone()) };
                step.identifier = Some(identifier.clone());
                step.diff.changes.clear();
                let mut model = live.model.clone();
                conceal(schema, self.inputs.vault, &[&desired], &mut model);
                attributes =
                    Attributes::read(Arc::clone(schema), step.identifier.clone(), desired.clone(), Some(model));
            }
            // Below a parent that does not exist yet, services refuse a read in many ways. Apply looks again.
            (_, Some(ExistenceCheck::Failed(message)))
                if !resource.depends_on.iter().any(|name| self.created_or_replaced.contains_key(name)) =>
            {
                step.notices.push(format!("could not look whether it already exists: {message}"));
            }
            _ => {}
        }
        if step.create().is_some() {
            self.check(stack, resource, &desired, None, None);
            self.expect_sendable(stack, resource, &desired);
            self.created_or_replaced.insert(name.clone(), step.action());
            Attributes::outdate(&mut self.attributes, resource, &desired);
        }
        self.attributes.insert(name.clone(), attributes);
    }
}
