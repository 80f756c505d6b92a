//! What the other stacks track. They are read only when a run may touch what is theirs.

use std::collections::BTreeSet;

use super::Refresh;
use super::peers::{InRun, load_neighbours};
use crate::plan::Neighbours;
use crate::runtime::RunError;

impl Refresh<'_> {
    async fn index_neighbours(&self, only: Option<&BTreeSet<String>>) -> Result<Neighbours, RunError> {
        let (mut neighbours, named);
        // A lone stack reads no more states than it needs.
        let outside = match only.filter(|_| self.context.project.is_none()) {
            Some(names) => {
                let load = async { Ok(load_neighbours(self.context, Some(names.iter().cloned().collect())).await) };
                (named, _) = self.context.unless_stopped(load).await?;
                &named[..]
            }
            None => self.peers.outside(self.context).await?,
        };
        let in_run = self.peers.in_run.borrow();
        let in_run = in_run.iter().map(|InRun { name, account, entries }| (name, account.as_ref(), entries));
        let outside =
            outside.iter().map(|(name, it)| (name, it.header.as_ref().and_then(|it| it.account.as_ref()), &it.entries));
        neighbours = Neighbours::new(only.is_none());
        for (name, theirs, entries) in outside.chain(in_run) {
            if *name != self.source.stack && only.is_none_or(|names| names.contains(name)) {
                neighbours.add(name, entries, theirs, self.header.account.as_ref(), &self.context.registry);
            }
        }
        Ok(neighbours)
    }

    /// Every other stack of the state location or the project. They are read once a run, and only after `connect`.
    pub async fn neighbours(&self) -> Result<&Neighbours, RunError> {
        self.all_neighbours.get_or_try_init(|| self.index_neighbours(None)).await
    }

    /// Every neighbour if all have been read, and otherwise those known to write into this stack's resources.
    pub fn neighbours_at_hand(&self) -> &Neighbours {
        self.all_neighbours.get().unwrap_or(&self.contributors)
    }

    pub(super) async fn read_contributors(&mut self) -> Result<(), RunError> {
        if !self.header.contributors.is_empty() {
            self.contributors = self.index_neighbours(Some(&self.header.contributors)).await?;
        }
        Ok(())
    }
}
