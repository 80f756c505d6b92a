//! The other stacks that a run can see: those in the run as it has them, and those outside as their state does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::OnceCell;

use crate::record::Entries;
use crate::runtime::{Context, Event, RunError};
use crate::spec::Problem;
use crate::state::{State, StateError, Store};
use crate::value::Account;

const PARALLEL_LOADS: usize = 32;
const MAX_NAMED: usize = 8;

pub(super) struct InRun {
    pub name: String,
    pub account: Option<Account>,
    pub entries: Entries,
}

/// Every stack of a run holds the same one, so each state is read once.
#[derive(Clone, Default)]
pub(super) struct Peers {
    pub in_run: Rc<RefCell<Vec<InRun>>>,
    /// The requests that are done, and all that are under way or done, since none was.
    pub progress: Rc<Cell<(usize, usize)>>,
    outside: Rc<OnceCell<Vec<(String, State)>>>,
}

fn unseen(what: String, error: &StateError) -> String {
    format!("{what} could not be read, so cloudrec cannot tell what is tracked there: {}", error.message)
}

/// The stacks beside `store` that have state, by name, and a notice about those that cannot be read.
pub(super) async fn load_named(store: &dyn Store, mut names: Vec<String>) -> (Vec<(String, State)>, Option<String>) {
    names.sort();
    let load = async |name: String| (store.load_neighbour(&name).await, name);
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

async fn load_beside(store: &dyn Store, is_wanted: impl Fn(&String) -> bool) -> (Vec<(String, State)>, Option<String>) {
    match store.neighbours().await {
        Ok(names) => load_named(store, names.into_iter().filter(is_wanted).collect()).await,
        Err(error) => (Vec::new(), Some(unseen("the list of other stacks".to_owned(), &error))),
    }
}

/// As `load_named`, for the stacks of the state location: `only` those, or all.
pub async fn load_neighbours(context: &Context, only: Option<Vec<String>>) -> (Vec<(String, State)>, Option<String>) {
    match only {
        Some(names) => load_named(&*context.store, names).await,
        None => load_beside(&*context.store, |_| true).await,
    }
}

impl Peers {
    pub fn is_in_run(&self, stack: &str) -> bool {
        self.in_run.borrow().iter().any(|member| member.name == stack)
    }

    /// The stacks outside the run that have state. One that the project lists must be readable.
    pub async fn outside(&self, context: &Context) -> Result<&[(String, State)], RunError> {
        let load = async {
            let location = context.project.as_ref().map_or(&context.store, |project| &project.location);
            let listed = context.project.as_ref().map_or(&[][..], |project| &project.stores);
            let is_unlisted = |name: &String| !self.is_in_run(name) && listed.iter().all(|(key, _)| key != name);
            let left_out = listed.iter().filter(|(name, _)| !self.is_in_run(name));
            let left_out = left_out.map(async |(name, store)| Ok::<_, StateError>((name.clone(), store.load().await?)));
            let left_out = stream::iter(left_out).buffered(PARALLEL_LOADS).try_collect::<Vec<_>>();
            let (left_out, (mut stacks, notice)) = futures::join!(left_out, load_beside(&**location, is_unlisted));
            stacks.extend(left_out?.into_iter().filter(|(_, state)| state.header.is_some()));
            let warnings = Vec::from_iter(notice.map(|notice| Problem::error(notice).into_warning()));
            context.console.event(Event::Warnings(&warnings));
            Ok(stacks)
        };
        Ok(self.outside.get_or_try_init(|| context.unless_stopped(load)).await?)
    }
}
