//! How many requests are in flight, and how fast each service gets them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until};

use super::Fault;

/// Without `--parallelism` the slots open up gradually, so that a tight quota is met by few requests at once.
const FIRST_SLOTS: usize = 24;
const MOST_SLOTS: usize = 64;
const ANSWERS_A_SLOT: usize = 3;

/// Requests a second. Below this, each call's own backoff does the slowing.
const SLOWEST: f64 = 4.0;
const CUT: f64 = 0.8;
/// Added to the rate by each answer, which comes to a tenth a second, and more the longer the calm lasts.
const GAIN: f64 = 0.1;
/// After this long without throttling, the rate is unlimited again.
const CALM: Duration = Duration::from_secs(30);
const SECOND: Duration = Duration::from_secs(1);
/// Timers are coarse, so a turn that is this late does not push back the next.
const SLACK: Duration = Duration::from_millis(5);
/// Long enough to empty any queue, and short enough for `watch` to try again in its next round.
const CLOSED_FOR: Duration = Duration::from_secs(3);

/// The requests in flight, over all services.
pub struct Slots {
    free: Semaphore,
    /// Answers still to come before all slots are open.
    warming: AtomicUsize,
}

impl Slots {
    pub fn new(parallelism: Option<usize>) -> Self {
        let warming = if parallelism.is_some() { 0 } else { (MOST_SLOTS - FIRST_SLOTS) * ANSWERS_A_SLOT };
        let free = Semaphore::new(parallelism.unwrap_or(FIRST_SLOTS).clamp(1, Semaphore::MAX_PERMITS));
        Self { free, warming: warming.into() }
    }

    pub fn answered(&self) {
        let before = self.warming.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
        if before.is_ok_and(|left| left % ANSWERS_A_SLOT == 0) {
            self.free.add_permits(1);
        }
    }
}

/// The queue for one service.
#[derive(Default)]
pub struct Lane {
    /// Held by the call at the head of the queue. Tokio's lock is first come, first served.
    head: tokio::sync::Mutex<()>,
    pace: Mutex<Pace>,
}

impl Lane {
    pub fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a turn and then for a slot, so that no slot is held by a call that sleeps.
    pub async fn enter<'a>(&self, slots: &'a Slots) -> Result<Option<SemaphorePermit<'a>>, Fault> {
        let _head = self.head.lock().await;
        let due = self.pace().due(Instant::now())?;
        if let Some(due) = due {
            sleep_until(due).await;
        }
        let slot = slots.free.acquire().await.ok();
        self.pace().depart(Instant::now())?;
        Ok(slot)
    }
}

/// What a service's answers have shown. The rate is unlimited until it throttles.
#[derive(Default)]
pub struct Pace {
    limit: Option<Limit>,
    /// When it answered, over the last second of answers.
    answers: VecDeque<Instant>,
    /// Since when it has throttled every request.
    choked: Option<Instant>,
    closed: Option<(Instant, Fault)>,
}

struct Limit {
    rate: f64,
    next: Instant,
    imposed: Instant,
    cut: Instant,
}

impl Pace {
    fn check(&self, now: Instant) -> Result<(), Fault> {
        match &self.closed {
            Some((until, fault)) if now < *until => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    fn due(&mut self, now: Instant) -> Result<Option<Instant>, Fault> {
        self.check(now)?;
        if self.limit.take_if(|limit| now - limit.cut > CALM).is_some() {
            self.choked = None;
        }
        Ok(self.limit.as_ref().map(|limit| limit.next).filter(|next| *next > now))
    }

    fn depart(&mut self, now: Instant) -> Result<(), Fault> {
        self.check(now)?;
        if let Some(limit) = &mut self.limit {
            let turn = if now - limit.next > SLACK { now } else { limit.next };
            limit.next = turn + SECOND.div_f64(limit.rate);
        }
        Ok(())
    }

    /// The service took a request that was sent at `sent`, whatever it made of it.
    pub fn answered(&mut self, sent: Instant, now: Instant) {
        self.choked = None;
        self.forget_before(now);
        self.answers.push_back(now);
        if let Some(limit) = &mut self.limit {
            // An answer that was overtaken by the first refusal belongs in the count that set the rate.
            limit.rate += if sent < limit.imposed { 1.0 } else { GAIN * (1.0 + (now - limit.cut).as_secs_f64()) };
        }
    }

    /// Returns for how long the service has throttled every request.
    pub fn throttled(&mut self, sent: Instant, now: Instant) -> Duration {
        match &mut self.limit {
            // Requests that were already on their way say nothing about the new rate.
            Some(limit) if sent < limit.cut => {}
            Some(limit) => (limit.rate, limit.cut) = ((limit.rate * CUT).max(SLOWEST), now),
            None => {
                let recent = self.answers.iter().filter(|answer| now - **answer <= SECOND).count();
                self.limit =
                    Some(Limit { rate: (recent as f64 * CUT).max(SLOWEST), next: now, imposed: now, cut: now });
            }
        }
        now - *self.choked.get_or_insert(now)
    }

    fn forget_before(&mut self, now: Instant) {
        while self.answers.pop_front_if(|answer| now - *answer > SECOND).is_some() {}
    }

    pub fn last_answer(&self) -> Option<Instant> {
        self.answers.back().copied()
    }

    /// For a little while, every call fails at once with `fault`.
    pub fn close(&mut self, fault: Fault, now: Instant) {
        self.choked = None;
        self.closed = Some((now + CLOSED_FOR, fault));
    }
}
