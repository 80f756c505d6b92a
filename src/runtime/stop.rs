//! Stopping a run: on request at first, and by a deadline after that.

use std::time::Duration;

use tokio::sync::watch;

use super::RunError;
use crate::spec::Problem;

/// Asks the work in progress to start nothing new.
#[derive(Clone, Default)]
pub struct Stop(watch::Sender<bool>);

impl Stop {
    /// From the request until unfinished work is dropped. It is a little longer than a running request is followed.
    pub const WORK_DEADLINE: Duration = Duration::from_millis(6_500);
    /// From the request until the process ends, even if state cannot be reached to release its lock.
    pub const EXIT_DEADLINE: Duration = Duration::from_secs(10);

    /// Runs `work`, and drops it if it outlasts a stop. The journal makes that as safe as a kill.
    pub async fn bound<T>(&self, work: impl Future<Output = Result<T, RunError>>) -> Result<T, RunError> {
        let overdue = async {
            self.requested().await;
            tokio::time::sleep(Self::WORK_DEADLINE).await;
        };
        tokio::select! {
            biased;
            result = work => result,
            () = overdue => Err(Self::overdue()),
        }
    }

    /// Runs `work`, and drops it at a stop. It must be safe to drop at any point.
    pub async fn interrupting<T>(&self, work: impl Future<Output = Result<T, RunError>>) -> Result<T, RunError> {
        tokio::select! {
            result = work => result,
            () = self.requested() => Err(Problem::error("interrupted").into()),
        }
    }

    pub fn overdue() -> RunError {
        RunError::new(
            "interrupted while a request had no answer",
            "Every write was recorded before it was sent. The next apply finds out how it ended.",
        )
    }

    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub fn is_requested(&self) -> bool {
        *self.0.borrow()
    }

    pub async fn requested(&self) {
        // The sender is `self`, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(|stopped| *stopped).await;
    }
}
