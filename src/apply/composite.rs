//! What comes before a write to a composite resource: no part of it may be someone else's, or in another's hands.

use tokio::sync::OwnedMutexGuard;

use super::execution::Execution;
use crate::address::Address;
use crate::backoff::Backoff;
use crate::diff::Change;
use crate::operation::OperationError;
use crate::path::Path;
use crate::plan::{ExistenceCheck, Live, Step};
use crate::record::{Holding, Record};
use crate::schema::Schema;
use crate::schema::composite::{Parts, identifier_of};
use crate::value::{Identifier, Value};

/// A write cannot claim its parts without an existence check, so one that fails is worth repeating.
pub(super) const AFTER_FAILED_CHECK: Backoff = Backoff::Fixed(&[50, 200]);

/// The parts of one write. No other task touches them while this lives.
pub(super) struct Reservation {
    /// What state must track before the request is sent: the old parts and the new.
    pub tracked: Identifier,
    /// The parts that the request may write over or remove. It must create any other.
    pub writable: Identifier,
    _guards: Vec<OwnedMutexGuard<()>>,
}

/// What a write makes of the entry's current record.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Current {
    Updated,
    /// It is replaced, or is what a failed try left, or there is none.
    Superseded,
    /// No read finds it, so whatever is in its place now is not known to be the stack's.
    Vanished,
}

/// A stand-in for the read of a composite that has lost every part, where the plan changes its targets. Parts go with
/// their targets, so this is what a target leaves that was deleted to make way for its replacement.
pub(super) fn without_targets(schema: &Schema, step: &Step, desired: &Value) -> Option<Live> {
    let composite = schema.composite()?;
    step.diff.changes.iter().find(|change| composite.is_in_targets(&change.unit))?;
    let mut model = desired.clone();
    composite.targets.iter().for_each(|targets| drop(model.remove(&Path::of([&targets.list]))));
    Some(Live { model, ..Live::default() })
}

/// Whether the plan showed a change to this unit, and the apply itself may have moved the old value since: by a try
/// that wrote only some parts, by replacing a target, or by another entry's write to a part that `is_shared`.
pub(super) fn was_moved_by_apply(step: &Step, record: &Record, is_shared: bool, change: &Change) -> bool {
    let (Some(composite), planned) = (record.composite(), &step.diff.changes) else { return false };
    let is_half_done = matches!(record.applied.get(&change.unit), Some(Value::Unknown(_)));
    let replaces_a_target = planned.iter().any(|it| it.is_unknown() && composite.is_in_targets(&it.unit));
    let is_planned = planned.iter().any(|it| it.unit == change.unit);
    (is_half_done || replaces_a_target || is_shared) && !change.create_only && is_planned
}

impl Execution<'_> {
    /// Reserves the parts of `model`, and those that an update takes away. `None` for a type that has no parts.
    pub(super) async fn reserve_parts(
        &self,
        name: &Address,
        schema: &Schema,
        model: &Value,
        current: Current,
    ) -> Result<Option<Reservation>, OperationError> {
        let Some(composite) = schema.composite() else { return Ok(None) };
        let Some(wanted) = composite.parts(model) else {
            let lists: Vec<_> = composite.targets.iter().map(|targets| targets.list.as_str()).collect();
            return Err(OperationError::new(
                format!("it has no target in {}, or one that is secret", lists.join(", ")),
                "Name at least one, in the clear: identifiers are shown and stored.",
            ));
        };
        let entry = self.runner.state.entry(name);
        let updated = if current == Current::Updated { entry.current.as_ref() } else { None };
        let held = composite.respelt(&updated.map(Record::parts).unwrap_or_default(), &wanted);
        let read = updated.and_then(|record| record.baseline.as_ref());
        let Some(all) = Holding::new(&schema.type_name, &wanted | &held, read) else { return Ok(None) };
        let guards = self.part_locks.take(&all.loose_keys()).await;
        let is_current = |record: &Record| entry.current.as_ref().is_some_and(|it| it.identifier == record.identifier);
        let counts =
            |owner: &Address, record: &Record| current == Current::Superseded || owner != name || !is_current(record);
        let shared = all.tracked(&self.runner.state.peek(), counts);
        let mut writable = &(&held - &shared) | &(&wanted & &shared);
        // Only a read tells which zone a name stands for, so what it finds may yet be the stack's own.
        if let Some((identifier, live)) = self.find_parts(schema, model, &(&wanted - &writable)).await?
            && let Some(found) = Holding::of(&schema.type_name, &identifier, Some(&live.model))
        {
            if found.tracked(&self.runner.state.peek(), counts) != found.parts {
                return Err(self.runner.conflict(name, Some(&identifier), &format!("{identifier} already exists")));
            }
            writable.extend(found.parts);
        }
        let tracked = identifier_of(&(&wanted | &writable));
        Ok(Some(Reservation { tracked, writable: identifier_of(&writable), _guards: guards }))
    }

    async fn find_parts(
        &self,
        schema: &Schema,
        model: &Value,
        parts: &Parts,
    ) -> Result<Option<(Identifier, Live)>, OperationError> {
        let (refresh, identifier) = (self.runner.refresh, identifier_of(parts));
        let mut pauses = AFTER_FAILED_CHECK.pauses();
        loop {
            match (refresh.check_existence(schema, model, Some(&identifier)).await?, pauses.next()) {
                (ExistenceCheck::Absent | ExistenceCheck::Unnamed, _) => return Ok(None),
                (ExistenceCheck::Present(found, live), _) => return Ok(Some((found, live))),
                (ExistenceCheck::Failed(_), Some(pause)) => refresh.context.pause(pause).await,
                (ExistenceCheck::Failed(message), None) => {
                    let message = format!("could not look whether {identifier} already exists: {message}");
                    return Err(OperationError::new(message, "Nothing was sent. Run apply again."));
                }
            }
        }
    }
}
