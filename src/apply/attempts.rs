//! What the tries of one task have come to so far.

use std::time::{Duration, Instant};

use crate::path::Patterns;

pub(super) struct Attempts {
    pub began: Instant,
    pub count: usize,
    /// How many tasks of the run had succeeded when the latest try began.
    pub successes_seen: usize,
    /// The values that a refusal named, and that later tries leave out.
    pub omit: Patterns,
    /// When its patience began: at the first try, or when its last sibling ended.
    pub waiting_since: Instant,
    pub paused: Duration,
    pub pauses: usize,
    /// The task that it was last set aside for.
    pub sibling: Option<usize>,
    /// The reason for waiting that was last shown.
    pub announced: Option<String>,
}

impl Attempts {
    pub fn new() -> Self {
        let (now, (omit, paused, announced)) = (Instant::now(), Default::default());
        Self {
            began: now,
            waiting_since: now,
            count: 0,
            successes_seen: 0,
            omit,
            paused,
            pauses: 0,
            sibling: None,
            announced,
        }
    }

    /// Gives the task its patience anew, since what its last sibling did may lag too.
    pub fn resume(&mut self, sibling: Option<usize>) {
        (self.waiting_since, self.paused, self.pauses, self.sibling) = (Instant::now(), Duration::ZERO, 0, sibling);
    }

    pub fn is_first(&self) -> bool {
        self.count == 1
    }
}
