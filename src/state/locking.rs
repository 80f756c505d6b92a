//! Takes and releases the state lock, on any backend.

use std::time::Duration;

use tokio::time::Instant;

use super::backend::{Backend, LockAttempt, LockGuard, LockMode};
use super::format::StoredState;
use super::{Holder, StateError};

/// The mean pause between attempts to take a lock that is held.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Takes the lock, waiting at most `wait`, and reads the state. The lock is released if the read fails.
pub async fn lock_and_read(
    backend: &dyn Backend,
    command: &str,
    wait: Duration,
) -> Result<(StoredState, Box<dyn LockGuard>), StateError> {
    let started = Instant::now();
    let guard = loop {
        let holder = match backend.acquire(&Holder::this_process(command), LockMode::Normal).await? {
            LockAttempt::Acquired { guard, .. } => break guard,
            LockAttempt::HeldBy(holder) => holder,
        };
        let left = wait.saturating_sub(started.elapsed());
        if left.is_zero() {
            return Err(lock_held_error(backend, &holder).advise(
                "Wait for that run to end, or pass --lock-timeout (such as --lock-timeout 5m) to wait for it. \
                 The lock of a run that has died clears by itself.",
            ));
        }
        tokio::time::sleep(POLL_INTERVAL.mul_f64(0.5 + fastrand::f64()).min(left)).await;
    };
    match backend.read().await {
        Ok(stored) => Ok((stored, guard)),
        Err(error) => release_after(Err(error), &*guard).await,
    }
}

/// Releases the lock and returns `outcome`. An error in `outcome` takes precedence over an error in releasing.
pub async fn release_after<T>(outcome: Result<T, StateError>, guard: &dyn LockGuard) -> Result<T, StateError> {
    let released = guard.release().await;
    outcome.and_then(|value| released.map(|()| value))
}

pub fn lock_held_error(backend: &dyn Backend, holder: &Holder) -> StateError {
    StateError::new(format!("the lock on the state in {} is held by {holder}", backend.stack_path()))
}
