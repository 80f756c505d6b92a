//! The state that a run works on. A change counts only once the journal has it.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use futures::future::join_all;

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
    /// As `Context::prefix`.
    prefix: String,
}

impl StateHandle {
    pub async fn read(context: &Context) -> Result<Self, RunError> {
        Ok(Self {
            state: context.load_state().await?.into(),
            journal: None,
            broken: Cell::new(false),
            unsealed: Cell::default(),
            prefix: context.prefix().to_owned(),
        })
    }

    async fn lock(context: &Context, command: &str) -> Result<Self, RunError> {
        let (state, journal) =
            context.unless_stopped(async { Ok(context.store.lock(command, context.lock_timeout).await?) }).await?;
        let (mut state, prefix) = (context.qualified(state), context.prefix().to_owned());
        let unsealed = seal(state.header.as_ref(), &mut state.entries, &context.registry).into();
        Ok(Self { state: state.into(), journal: Some(journal), broken: Cell::new(false), unsealed, prefix })
    }

    /// Runs `work` under the lock. A command that could never be confirmed takes none, and writes nothing.
    pub async fn with_lock<T>(
        context: &Context,
        command: &str,
        work: impl AsyncFnOnce(&Self) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        Self::with_locks(&[context], command, async |handles| work(&handles[0]).await).await
    }

    /// As `with_lock`, for several stacks. Every run takes their locks in the order of their names, so none can
    /// deadlock, and if one is held, all are given back.
    pub async fn with_locks<T>(
        contexts: &[&Context],
        command: &str,
        work: impl AsyncFnOnce(&[Self]) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        let (handles, failure) = Self::lock_all(contexts, command).await;
        let result = match (failure, contexts.first()) {
            (None, Some(first)) => first.stop.bound(Box::pin(work(&handles))).await,
            (failure, _) => Err(failure.unwrap_or_else(|| RunError(Vec::new()))),
        };
        let closed = join_all(handles.iter().map(Self::close)).await;
        let value = result?;
        closed.into_iter().collect::<Result<(), _>>()?;
        Ok(value)
    }

    /// The handles in the order of `contexts`. After a failure, they are only those to close.
    async fn lock_all(contexts: &[&Context], command: &str) -> (Vec<Self>, Option<RunError>) {
        let mut order: Vec<_> = contexts.iter().enumerate().collect();
        order.sort_by_key(|(_, context)| context.prefix());
        let mut handles = BTreeMap::new();
        for (index, context) in order {
            let opened = match context.console.may_confirm() {
                true => Self::lock(context, command).await,
                false => Self::read(context).await,
            };
            match opened {
                Ok(handle) => drop(handles.insert(index, handle)),
                Err(failure) => return (handles.into_values().collect(), Some(failure)),
            }
        }
        (handles.into_values().collect(), None)
    }

    /// A broken journal has reported its failure already.
    async fn close(&self) -> Result<(), StateError> {
        let Some(journal) = &self.journal else { return Ok(()) };
        journal.close().await.or_else(|failure| if self.is_broken() { Ok(()) } else { Err(failure) })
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

    fn as_stored(&self, edit: &Edit) -> Edit {
        let own = &|name: &Address| name.seen_from(&self.prefix);
        match edit.clone() {
            edit if self.prefix.is_empty() => edit,
            Edit::Put(name, entry) => Edit::Put(own(&name), entry.readdressed(own)),
            Edit::Remove(name) => Edit::Remove(own(&name)),
            Edit::Header(mut header) => {
                header.readdress(own);
                Edit::Header(header)
            }
        }
    }

    async fn commit(&self, edits: Vec<Edit>) -> Result<(), StateError> {
        let sealed = self.unsealed.take().into_iter().map(|name| Edit::Put(name.clone(), self.entry(&name)));
        let edits: Vec<_> = sealed.chain(edits).collect();
        if edits.is_empty() {
            return Ok(());
        }
        if let Some(journal) = &self.journal {
            journal
                .commit(edits.iter().map(|edit| self.as_stored(edit)).collect())
                .await
                .inspect_err(|_| self.broken.set(true))?;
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
