//! What comes before a write to a composite resource: no part of it may be someone else's, or in another's hands.

use tokio::sync::OwnedMutexGuard;

use super::execution::Execution;
use crate::address::Address;
use crate::backoff::Backoff;
use crate::diff::Change;
use crate::operation::OperationError;
use crate::path::Path;
use crate::plan::{ExistenceCheck, Live, Step};
use crate::record::{self, Record};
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
/// that wrote only some parts, or by replacing a target.
pub(super) fn was_moved_by_apply(step: &Step, record: &Record, change: &Change) -> bool {
    let (Some(composite), planned) = (record.composite(), &step.diff.changes) else { return false };
    let is_half_done = matches!(record.applied.get(&change.unit), Some(Value::Unknown(_)));
    let replaces_a_target = planned.iter().any(|it| it.is_unknown() && composite.is_in_targets(&it.unit));
    (is_half_done || replaces_a_target) && !change.create_only && planned.iter().any(|it| it.unit == change.unit)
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
        let held = entry.current.iter().filter(|_| current == Current::Updated).flat_map(Record::parts).collect();
        let all: Parts = &wanted | &held;
        let guards = self.part_locks.take(&all).await;
        let is_current = |record: &Record| entry.current.as_ref().is_some_and(|it| it.identifier == record.identifier);
        let counts =
            |owner: &Address, record: &Record| current == Current::Superseded || owner != name || !is_current(record);
        let shared = record::tracked_parts(&self.runner.state.peek(), &schema.type_name, &all, counts);
        let writable = &(&held - &shared) | &(&wanted & &shared);
        self.expect_absent(name, schema, model, &(&wanted - &writable)).await?;
        let tracked = identifier_of(&(&wanted | &writable));
        Ok(Some(Reservation { tracked, writable: identifier_of(&writable), _guards: guards }))
    }

    async fn expect_absent(
        &self,
        name: &Address,
        schema: &Schema,
        model: &Value,
        parts: &Parts,
    ) -> Result<(), OperationError> {
        let (refresh, identifier) = (self.runner.refresh, identifier_of(parts));
        let mut pauses = AFTER_FAILED_CHECK.pauses();
        loop {
            match (refresh.check_existence(schema, model, Some(&identifier)).await?, pauses.next()) {
                (ExistenceCheck::Absent | ExistenceCheck::Unnamed, _) => return Ok(()),
                (ExistenceCheck::Present(found, _), _) => {
                    return Err(self.runner.conflict(name, Some(&found), &format!("{found} already exists")));
                }
                (ExistenceCheck::Failed(_), Some(pause)) => refresh.context.pause(pause).await,
                (ExistenceCheck::Failed(message), None) => {
                    let message = format!("could not look whether {identifier} already exists: {message}");
                    return Err(OperationError::new(message, "Nothing was sent. Run apply again."));
                }
            }
        }
    }
}
