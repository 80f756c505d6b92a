//! The other stacks of the state location. They are read only when a run may touch what is theirs.

use futures::{StreamExt, stream};

use super::Refresh;
use crate::plan::Neighbours;
use crate::runtime::{Context, Event, RunError};
use crate::spec::Problem;
use crate::state::{State, StateError};

const PARALLEL_LOADS: usize = 32;
const MAX_NAMED: usize = 8;

/// Each stack that has state, by name, and a notice about those that cannot be read.
pub async fn load_neighbours(context: &Context, only: Option<Vec<String>>) -> (Vec<(String, State)>, Option<String>) {
    let unseen = |what: String, error: &StateError| {
        format!("{what} could not be read, so cloudrec cannot tell what is tracked there: {}", error.message)
    };
    let mut names = match only {
        Some(names) => names,
        None => match context.store.neighbours().await {
            Ok(names) => names,
            Err(error) => return (Vec::new(), Some(unseen("the list of other stacks".to_owned(), &error))),
        },
    };
    names.sort();
    let load = async |name: String| (context.store.load_neighbour(&name).await, name);
    let loaded: Vec<_> = stream::iter(names).map(load).buffered(PARALLEL_LOADS).collect().await;
    let failed: Vec<_> =
        loaded.iter().filter_map(|(state, name)| Some((name.as_str(), state.as_ref().err()?))).collect();
    let notice = failed.first().map(|(_, error)| {
        let names: Vec<_> = failed.iter().take(MAX_NAMED).map(|(name, _)| *name).collect();
        let more =
            if failed.len() > MAX_NAMED { format!(" and {} more", failed.len() - MAX_NAMED) } else { String::new() };
        unseen(format!("the state of the stack {}{more}", names.join(", ")), error)
    });
    let states = loaded.into_iter().filter_map(|(state, name)| Some((name, state.ok()?)));
    (states.filter(|(_, state)| state.header.is_some()).collect(), notice)
}

impl Refresh<'_> {
    async fn index_neighbours(&self, only: Option<Vec<String>>) -> Result<Neighbours, RunError> {
        let mut neighbours = Neighbours::new(only.is_none());
        let (stacks, notice) =
            self.context.unless_stopped(async { Ok(load_neighbours(self.context, only).await) }).await?;
        for (name, state) in &stacks {
            let theirs = state.header.as_ref().and_then(|header| header.account.as_ref());
            neighbours.add(name, &state.entries, theirs, self.header.account.as_ref(), &self.context.registry);
        }
        if neighbours.is_complete
            && let Some(notice) = notice
        {
            self.context.console.event(Event::Warnings(&[Problem::error(notice).into_warning()]));
        }
        Ok(neighbours)
    }

    /// Every other stack of the state location. They are read once a run, and only after `connect`.
    pub async fn neighbours(&self) -> Result<&Neighbours, RunError> {
        self.all_neighbours.get_or_try_init(|| self.index_neighbours(None)).await
    }

    /// Every neighbour if all have been read, and otherwise those known to write into this stack's resources.
    pub fn neighbours_at_hand(&self) -> &Neighbours {
        self.all_neighbours.get().unwrap_or(&self.contributors)
    }

    pub(super) async fn read_contributors(&mut self) -> Result<(), RunError> {
        if !self.header.contributors.is_empty() {
            self.contributors = self.index_neighbours(Some(self.header.contributors.iter().cloned().collect())).await?;
        }
        Ok(())
    }
}
