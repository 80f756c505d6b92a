//! How many requests are in flight, and how fast each service gets them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep_until};

use super::ProviderError;

/// Without `--parallelism` each answer opens a slot, which doubles them with every round trip. A tight quota is so met
/// by few requests at once.
const FIRST_SLOTS: usize = 24;
const MAX_SLOTS: usize = 128;

/// The lowest rate limit, in requests a second. Below it, each call's own backoff does the slowing.
const MIN_RATE: f64 = 4.0;
/// What throttling multiplies the rate by.
const RATE_DECREASE: f64 = 0.8;
/// What each answer adds to the rate: 10% a second in all, and more the longer it is since the last throttling.
const RATE_INCREASE: f64 = 0.1;
/// After this long without throttling, the rate is unlimited again.
const RATE_LIMIT_EXPIRY: Duration = Duration::from_secs(30);
const SECOND: Duration = Duration::from_secs(1);
/// Timers are coarse, so a request that leaves this late does not delay the next one.
const TIMER_SLACK: Duration = Duration::from_millis(5);
/// How long a tripped breaker rejects calls: enough to empty any queue, and less than a round of `watch`.
const BREAKER_COOLDOWN: Duration = Duration::from_secs(3);

/// The requests in flight, over all services.
pub struct Slots {
    free: Semaphore,
    /// Answers still to come before all slots are open.
    ramp_up: AtomicUsize,
}

impl Slots {
    pub fn new(parallelism: Option<usize>) -> Self {
        let ramp_up = if parallelism.is_some() { 0 } else { MAX_SLOTS - FIRST_SLOTS };
        let free = Semaphore::new(parallelism.unwrap_or(FIRST_SLOTS).clamp(1, Semaphore::MAX_PERMITS));
        Self { free, ramp_up: ramp_up.into() }
    }

    pub fn answered(&self) {
        let before = self.ramp_up.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
        if before.is_ok() {
            self.free.add_permits(1);
        }
    }
}

/// The queue for one service.
#[derive(Default)]
pub struct ServiceQueue {
    /// Held by the call at the head of the queue. Tokio's lock is first come, first served.
    head: tokio::sync::Mutex<()>,
    limiter: Mutex<RateLimiter>,
}

impl ServiceQueue {
    pub fn limiter(&self) -> MutexGuard<'_, RateLimiter> {
        self.limiter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a turn and then for a slot, so that no slot is held by a call that sleeps.
    pub async fn enter<'a>(&self, slots: &'a Slots) -> Result<Option<SemaphorePermit<'a>>, ProviderError> {
        let _head = self.head.lock().await;
        let next_send = self.limiter().next_send(Instant::now())?;
        if let Some(next_send) = next_send {
            sleep_until(next_send).await;
        }
        let slot = slots.free.acquire().await.ok();
        self.limiter().record_send(Instant::now())?;
        Ok(slot)
    }
}

/// One service's adaptive rate limit and circuit breaker. The rate is unlimited until the service throttles.
#[derive(Default)]
pub struct RateLimiter {
    limit: Option<Limit>,
    /// The times of the service's answers, back to one second before the latest.
    answers: VecDeque<Instant>,
    /// Since when the service has throttled every request.
    throttled_since: Option<Instant>,
    /// Until when every call fails at once, and with what.
    tripped: Option<(Instant, ProviderError)>,
}

struct Limit {
    rate: f64,
    next: Instant,
    imposed_at: Instant,
    lowered_at: Instant,
}

impl RateLimiter {
    fn check_breaker(&self, now: Instant) -> Result<(), ProviderError> {
        match &self.tripped {
            Some((until, fault)) if now < *until => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    fn next_send(&mut self, now: Instant) -> Result<Option<Instant>, ProviderError> {
        self.check_breaker(now)?;
        if self.limit.take_if(|limit| now - limit.lowered_at > RATE_LIMIT_EXPIRY).is_some() {
            self.throttled_since = None;
        }
        Ok(self.limit.as_ref().map(|limit| limit.next).filter(|next| *next > now))
    }

    fn record_send(&mut self, now: Instant) -> Result<(), ProviderError> {
        self.check_breaker(now)?;
        if let Some(limit) = &mut self.limit {
            let turn = if now - limit.next > TIMER_SLACK { now } else { limit.next };
            limit.next = turn + SECOND.div_f64(limit.rate);
        }
        Ok(())
    }

    /// Records an answer other than throttling, to a request that was sent at `sent`.
    pub fn answered(&mut self, sent: Instant, now: Instant) {
        self.throttled_since = None;
        self.forget_before(now);
        self.answers.push_back(now);
        if let Some(limit) = &mut self.limit {
            // A request sent before the limit was imposed was missed by the count that set the rate, so it adds 1.
            limit.rate += if sent < limit.imposed_at {
                1.0
            } else {
                RATE_INCREASE * (1.0 + (now - limit.lowered_at).as_secs_f64())
            };
        }
    }

    /// Returns for how long the service has throttled every request.
    pub fn throttled(&mut self, sent: Instant, now: Instant) -> Duration {
        match &mut self.limit {
            // Requests that were already on their way say nothing about the new rate.
            Some(limit) if sent < limit.lowered_at => {}
            Some(limit) => (limit.rate, limit.lowered_at) = ((limit.rate * RATE_DECREASE).max(MIN_RATE), now),
            None => {
                let recent = self.answers.iter().filter(|answer| now - **answer <= SECOND).count();
                self.limit = Some(Limit {
                    rate: (recent as f64 * RATE_DECREASE).max(MIN_RATE),
                    next: now,
                    imposed_at: now,
                    lowered_at: now,
                });
            }
        }
        now - *self.throttled_since.get_or_insert(now)
    }

    fn forget_before(&mut self, now: Instant) {
        while self.answers.pop_front_if(|answer| now - *answer > SECOND).is_some() {}
    }

    pub fn last_answer(&self) -> Option<Instant> {
        self.answers.back().copied()
    }

    /// For a little while, every call fails at once with `fault`.
    pub fn trip_breaker(&mut self, fault: ProviderError, now: Instant) {
        self.throttled_since = None;
        self.tripped = Some((now + BREAKER_COOLDOWN, fault));
    }
}
