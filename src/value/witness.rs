//! What a run has found out about values, for a trace to judge them by once the run is over.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// It has no `Debug`, as it holds secrets.
#[derive(Clone, Default)]
pub struct Sightings {
    pub secrets: HashSet<String>,
    /// The scalars that the run handled in the clear. One that is also among `secrets` is a secret.
    pub plain: HashSet<String>,
    /// The plain scalars at writeOnly paths. They may be code or keys that nothing marks as secret.
    pub write_only: HashSet<String>,
}

/// Gathers the sightings of every vault of a run.
#[derive(Default)]
pub struct Witness(Mutex<Sightings>);

impl Witness {
    pub fn sightings(&self) -> MutexGuard<'_, Sightings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn saw_secret(&self, plain: &str) {
        self.sightings().secrets.insert(plain.to_owned());
    }
}
