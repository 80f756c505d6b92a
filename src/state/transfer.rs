//! Moving a stack's state to another place.
//!
//! Three writes do it: a copy marked as arriving, a marker at the source, and the copy without its mark. So at no
//! instant can both places be run against, and a move that was killed can be run again.

use std::time::Duration;

use super::format::{self, Stored, Transit};
use super::medium::{Hold, Medium, check_settled, claim, release_after};
use super::{State, StateError, Store};

const COMMAND: &str = "state move";

struct End<'a> {
    medium: &'a dyn Medium,
    stored: Stored,
    hold: &'a dyn Hold,
}

impl End<'_> {
    fn lineage(&self) -> Option<&str> {
        self.stored.state.header.as_ref().map(|header| header.lineage.as_str())
    }

    async fn write(&self, state: &State, transit: Option<Transit>) -> Result<(), StateError> {
        self.hold.replace(format::snapshot(state, transit)?).await
    }
}

/// Returns the number of entries that are now at `to`.
pub async fn transfer(from: &dyn Store, to: &dyn Store, wait: Duration) -> Result<usize, StateError> {
    let (Some(from), Some(to)) = (from.medium(), to.medium()) else {
        return Err(StateError::new(format!("state cannot move from {} to {}", from.describe(), to.describe())));
    };
    let (stored, hold) = claim(from, COMMAND, wait).await?;
    let source = End { medium: from, stored, hold: &*hold };
    let moved = async {
        // One place has many spellings, but only one holder.
        let holder = to.holder().await?;
        if holder.is_some() && holder == from.holder().await? {
            return Err(StateError::new(format!("the state is already in {}", to.place()))
                .advise("Pass the new location to --to, and the present one to --state."));
        }
        let (stored, hold) = claim(to, COMMAND, wait).await?;
        let moved = carry(&source, &End { medium: to, stored, hold: &*hold }).await;
        release_after(moved, &*hold).await
    };
    release_after(moved.await, &*hold).await
}

async fn carry(source: &End<'_>, target: &End<'_>) -> Result<usize, StateError> {
    let is_same_stack = source.lineage() == target.lineage();
    let (state, found) = (&source.stored.state, &target.stored.state);
    match (&source.stored.transit, &target.stored.transit) {
        (Some(Transit::Moved { id, .. }), Some(Transit::Arriving { id: arriving, .. })) if id == arriving => {
            return target.write(found, None).await.map(|()| found.entries.len());
        }
        (Some(Transit::Moved { .. }), None) if is_same_stack && found.serial >= state.serial => {
            return Ok(found.entries.len());
        }
        _ => check_settled(source.medium, &source.stored)?,
    }
    if state.is_blank() {
        return Err(StateError::new(format!("there is no state in {} to move", source.medium.place()))
            .advise("Check --state and --stack."));
    }
    let is_leftover = target.stored.transit.is_some() && is_same_stack && found.serial <= state.serial;
    if !(found.is_blank() || is_leftover || found == state) {
        return Err(StateError::new(format!("{} already holds other state", target.medium.place()))
            .advise("Choose another location, or remove what is there if it is no longer needed."));
    }

    source.hold.backup(format::snapshot(state, None)?).await?;
    let id = uuid::Uuid::new_v4().to_string();
    target.write(state, Some(Transit::Arriving { from: source.medium.location(), id: id.clone() })).await?;
    if target.medium.read().await?.state != *state {
        return Err(StateError::new(format!("the copy in {} differs from the original", target.medium.place()))
            .advise("The original is still in use. Run the move again, or choose another location."));
    }
    let marker = State { header: state.header.clone(), serial: state.serial, ..State::default() };
    source.write(&marker, Some(Transit::Moved { to: target.medium.location(), id })).await?;
    target.write(state, None).await.map(|()| state.entries.len())
}
