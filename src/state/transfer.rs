//! Moves a stack's state to another location.
//!
//! A move is three writes: a copy marked `Arriving` at the target, a `Moved` marker at the source, and the copy without
//! its marker. So the two locations are never both usable, and an interrupted move can be run again.

use std::time::Duration;

use super::archive;
use super::backend::{Backend, LockGuard};
use super::format::{self, MoveMarker, StoredState};
use super::locking::{lock_and_read, release_after};
use super::{State, StateError, Store};

const COMMAND: &str = "state move";

/// The source or the target of a move, locked and read.
struct LockedState<'a> {
    backend: &'a dyn Backend,
    stored: StoredState,
    guard: &'a dyn LockGuard,
}

impl LockedState<'_> {
    fn lineage(&self) -> Option<&str> {
        self.stored.state.header.as_ref().map(|header| header.lineage.as_str())
    }

    async fn write(&self, state: &State, move_marker: Option<MoveMarker>) -> Result<(), StateError> {
        self.guard.write_snapshot(format::snapshot(state, move_marker)?).await
    }
}

/// Fails if the state has moved elsewhere, or if a move into this backend was interrupted.
pub fn check_not_moved(backend: &dyn Backend, stored: &StoredState) -> Result<(), StateError> {
    let place = backend.stack_path();
    match &stored.move_marker {
        None => Ok(()),
        Some(MoveMarker::Moved { to, .. }) => Err(StateError::new(format!("the state in {place} has moved to {to}"))
            .advise(format!("Pass `--state {to}`, or set State to that under the spec's Metadata.cloudrec."))),
        Some(MoveMarker::Arriving { from, .. }) => {
            Err(StateError::new(format!("the move of the state from {from} into {place} was interrupted"))
                .advise(format!("Run `cloudrec state move --state {from} --to {}` to finish it.", backend.location())))
        }
    }
}

/// Moves the state, and returns the number of entries that are now at `to`.
pub async fn transfer(from: &dyn Store, to: &dyn Store, wait: Duration) -> Result<usize, StateError> {
    let (Some(from), Some(to)) = (from.backend(), to.backend()) else {
        return Err(StateError::new(format!("state cannot move from {} to {}", from.describe(), to.describe())));
    };
    let (stored, guard) = lock_and_read(from, COMMAND, wait).await?;
    let source = LockedState { backend: from, stored, guard: &*guard };
    let moved = async {
        // Two spellings may name one location. Then the target's lock is the one that was just taken on the source.
        let holder = to.holder().await?;
        if holder.is_some() && holder == from.holder().await? {
            return Err(StateError::new(format!("the state is already in {}", to.stack_path()))
                .advise("Pass the new location to --to, and the present one to --state."));
        }
        let (stored, guard) = lock_and_read(to, COMMAND, wait).await?;
        let moved = move_state(&source, &LockedState { backend: to, stored, guard: &*guard }).await;
        release_after(moved, &*guard).await
    };
    release_after(moved.await, &*guard).await
}

async fn move_state(source: &LockedState<'_>, target: &LockedState<'_>) -> Result<usize, StateError> {
    let is_same_stack = source.lineage() == target.lineage();
    let (state, found) = (&source.stored.state, &target.stored.state);
    match (&source.stored.move_marker, &target.stored.move_marker) {
        (Some(MoveMarker::Moved { id, .. }), Some(MoveMarker::Arriving { id: arriving, .. })) if id == arriving => {
            return target.write(found, None).await.map(|()| found.entries.len());
        }
        (Some(MoveMarker::Moved { .. }), None) if is_same_stack && found.serial >= state.serial => {
            return Ok(found.entries.len());
        }
        _ => check_not_moved(source.backend, &source.stored)?,
    }
    if state.is_blank() {
        return Err(StateError::new(format!("there is no state in {} to move", source.backend.stack_path()))
            .advise("Check --state and --stack."));
    }
    let is_leftover = target.stored.move_marker.is_some() && is_same_stack && found.serial <= state.serial;
    if !(found.is_blank() || is_leftover || found == state) {
        return Err(StateError::new(format!("{} already holds other state", target.backend.stack_path()))
            .advise("Choose another location, or remove what is there if it is no longer needed."));
    }
    let archives = source.backend.archive().zip(target.backend.archive());
    // Mixed with this stack's records, one of them could be taken for the run to roll back to.
    if let Some((_, to)) = &archives
        && found.is_blank()
        && !to.list().await?.is_empty()
    {
        return Err(StateError::new(format!("{} holds the history of other state", to.describe()))
            .advise("Choose another location, or remove what is there if it is no longer needed."));
    }

    source.guard.backup(format::snapshot(state, None)?).await?;
    let id = uuid::Uuid::new_v4().to_string();
    target.write(state, Some(MoveMarker::Arriving { from: source.backend.location(), id: id.clone() })).await?;
    if target.backend.read().await?.state != *state {
        return Err(StateError::new(format!("the copy in {} differs from the original", target.backend.stack_path()))
            .advise("The original is still in use. Run the move again, or choose another location."));
    }
    let copied = match &archives {
        Some((from, to)) => archive::copy(&**from, &**to).await?,
        None => Vec::new(),
    };
    let marker = State { header: state.header.clone(), serial: state.serial, ..State::default() };
    source.write(&marker, Some(MoveMarker::Moved { to: target.backend.location(), id })).await?;
    target.write(state, None).await?;
    if let Some((from, _)) = archives {
        for name in copied {
            // The move is done, and a record that stays behind does no harm.
            let _ = from.remove(&name).await;
        }
    }
    Ok(state.entries.len())
}
