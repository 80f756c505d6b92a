//! The state that a run works on. A change counts only once the journal has it.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use super::{Context, RunError};
use crate::address::Address;
use crate::record::{Entries, Entry, Header, seal};
use crate::state::{Edit, Journal, State, StateError};

pub struct StateHandle {
    state: RefCell<State>,
    /// Without a journal, changes stay in memory: that is how `plan` sees what recovery would find.
    journal: Option<Arc<dyn Journal>>,
    broken: Cell<bool>,
    /// Entries that are stored with a secret in the clear. The next write seals them.
    unsealed: Cell<Vec<Address>>,
}

impl StateHandle {
    pub async fn read(context: &Context) -> Result<Self, RunError> {
        Ok(Self {
            state: context.load_state().await?.into(),
            journal: None,
            broken: Cell::new(false),
            unsealed: Cell::default(),
        })
    }

    /// Runs `work` under the lock. A command that could never be confirmed takes none, and writes nothing.
    pub async fn with_lock<T>(
        context: &Context,
        command: &str,
        work: impl AsyncFnOnce(&Self) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        if !context.console.may_confirm() {
            return work(&Self::read(context).await?).await;
        }
        let (mut state, journal) =
            context.unless_stopped(async { Ok(context.store.lock(command, context.lock_timeout).await?) }).await?;
        let unsealed = seal(state.header.as_ref(), &mut state.entries, &context.registry).into();
        let handle =
            Self { state: state.into(), journal: Some(Arc::clone(&journal)), broken: Cell::new(false), unsealed };
        let result = context.stop.bound(work(&handle)).await;
        let closed = journal.close().await;
        let value = result?;
        if !handle.is_broken() {
            closed?;
        }
        Ok(value)
    }

    pub fn is_durable(&self) -> bool {
        self.journal.is_some()
    }

    /// Whether a write has failed. Nothing more may be sent then, since it could not be recorded.
    pub fn is_broken(&self) -> bool {
        self.broken.get()
    }

    pub fn header(&self) -> Option<Header> {
        self.state.borrow().header.clone()
    }

    pub fn serial(&self) -> u64 {
        self.state.borrow().serial
    }

    pub fn entries(&self) -> Entries {
        self.peek().clone()
    }

    /// Borrows the entries. The borrow must not be held across an `await`.
    pub fn peek(&self) -> Ref<'_, Entries> {
        Ref::map(self.state.borrow(), |state| &state.entries)
    }

    pub fn entry(&self, name: &str) -> Arc<Entry> {
        self.peek().get(name).cloned().unwrap_or_default()
    }

    pub async fn backup(&self) -> Result<Option<String>, StateError> {
        match &self.journal {
            Some(journal) => journal.backup().await.map(Some),
            None => Ok(None),
        }
    }

    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError> {
        let sealed = self.unsealed.take().into_iter().map(|name| Edit::Put(name.clone(), self.entry(&name)));
        let edits: Vec<_> = sealed.chain(edits).collect();
        if edits.is_empty() {
            return Ok(());
        }
        if let Some(journal) = &self.journal {
            journal.commit(edits.clone()).await.inspect_err(|_| self.broken.set(true))?;
        }
        self.state.borrow_mut().apply(&edits);
        Ok(())
    }

    /// Edits one entry durably. Only one task at a time works on a name, so nothing comes between the read and the write.
    pub async fn change(&self, name: &Address, change: impl FnOnce(&mut Entry)) -> Result<(), StateError> {
        let old = self.entry(name);
        let mut entry = Entry::clone(&old);
        change(&mut entry);
        let edit = match entry {
            entry if entry == *old => return Ok(()),
            entry if entry.is_empty() => Edit::Remove(name.clone()),
            entry => Edit::Put(name.clone(), Arc::new(entry)),
        };
        self.commit(vec![edit]).await
    }

    /// Makes the header and the entries as given, in one atomic write of what differs.
    pub async fn store(&self, header: &Header, entries: &Entries) -> Result<(), StateError> {
        let mut edits = Vec::new();
        {
            let state = self.state.borrow();
            edits.extend((state.header.as_ref() != Some(header)).then(|| Edit::Header(Box::new(header.clone()))));
            edits.extend(state.entries.keys().filter(|name| !entries.contains_key(*name)).cloned().map(Edit::Remove));
            let differs = |(name, entry): &(&Address, &Arc<Entry>)| {
                state.entries.get(*name).is_none_or(|old| !Arc::ptr_eq(old, entry) && old != *entry)
            };
            edits
                .extend(entries.iter().filter(differs).map(|(name, entry)| Edit::Put(name.clone(), Arc::clone(entry))));
        }
        self.commit(edits).await
    }

    /// Writes the header even if it is unchanged, which moves the serial and so uses up any saved plan.
    pub async fn advance_serial(&self, header: &Header) -> Result<(), StateError> {
        self.commit(vec![Edit::Header(Box::new(header.clone()))]).await
    }
}
