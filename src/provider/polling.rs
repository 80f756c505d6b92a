//! When to ask again how a request stands.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::schema::Handler;

const FIRST_PAUSE: Duration = Duration::from_millis(5);
const MIN_PAUSE: Duration = Duration::from_millis(40);
/// The pause during the first seconds. Doubling instead would oversleep by as much as the work itself took.
const STEADY_PAUSE: Duration = Duration::from_millis(500);
const MAX_PAUSE: Duration = Duration::from_secs(20);
/// Caps a pause that rests on an estimate, since this operation may be quicker than the earlier ones.
const MAX_GUESS: Duration = Duration::from_secs(2);
/// The shortest duration worth estimating. The first few polls find a quicker operation anyway.
const WORTH_LEARNING: Duration = Duration::from_millis(400);
/// `RetryAfter` is by the service's clock, which may differ from ours.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(120);

/// Learns, within one run, how long each handler of each type takes.
#[derive(Default)]
pub struct Poller {
    timings: Mutex<HashMap<(String, &'static str), Timing>>,
}

#[derive(Default)]
struct Timing {
    usual: Option<Duration>,
    /// The greatest age at which a poll has found an operation still running, since one last finished.
    seen_running: Duration,
}

impl Poller {
    /// How long to sleep before the next poll of a request that is `elapsed` old and has had `polls` so far.
    pub fn pause(
        &self,
        type_name: &str,
        handler: Handler,
        elapsed: Duration,
        polls: u32,
        retry_after: Option<SystemTime>,
    ) -> Duration {
        let usual = self.with(type_name, handler, |timing| {
            if polls > 0 {
                timing.seen_running = timing.seen_running.max(elapsed);
            }
            timing.usual
        });
        let asked = retry_after.and_then(|time| time.duration_since(SystemTime::now()).ok()).unwrap_or_default();
        let own = match usual.filter(|usual| *usual >= WORTH_LEARNING) {
            Some(usual) => pause_with_estimate(usual, elapsed),
            None if polls == 0 => FIRST_PAUSE,
            None => pause_without_estimate(elapsed),
        };
        own.max(asked.min(MAX_RETRY_AFTER))
    }

    /// `took` includes our own sleeping and queueing, so it only ever lowers the estimate. Raising it takes a poll
    /// that found the work unfinished.
    pub fn finished(&self, type_name: &str, handler: Handler, took: Duration) {
        self.with(type_name, handler, |timing| {
            let seen_running = std::mem::take(&mut timing.seen_running);
            timing.usual = match timing.usual {
                Some(usual) => Some(usual.max(seen_running).min(took)),
                None => (seen_running >= WORTH_LEARNING).then_some(took),
            };
        });
    }

    fn with<T>(&self, type_name: &str, handler: Handler, act: impl FnOnce(&mut Timing) -> T) -> T {
        let mut timings = self.timings.lock().unwrap_or_else(PoisonError::into_inner);
        act(timings.entry((type_name.to_owned(), handler.name())).or_default())
    }
}

/// Oversleeps by half a second at first, and later by an eighth of the time taken.
fn pause_without_estimate(elapsed: Duration) -> Duration {
    elapsed.saturating_mul(4).clamp(MIN_PAUSE, STEADY_PAUSE).max(elapsed / 8).min(MAX_PAUSE)
}

/// Polls at half the usual time, so that the estimate can fall, and then closely around the whole.
fn pause_with_estimate(usual: Duration, elapsed: Duration) -> Duration {
    let mut marks = [usual / 2, usual / 10 * 9].into_iter();
    match marks.find_map(|mark| mark.checked_sub(elapsed).filter(|wait| *wait >= MIN_PAUSE)) {
        Some(wait) => wait.min(pause_without_estimate(elapsed).max(MAX_GUESS)),
        None => (usual / 10).max(elapsed.saturating_sub(usual)).clamp(MIN_PAUSE, pause_without_estimate(elapsed)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATENCY: Duration = Duration::from_millis(20);

    /// Follows one operation. Returns the seconds until it was seen to be over, and the polls that took.
    fn follow(poller: &Poller, seconds: f64, latency: Duration) -> (f64, u32) {
        let (mut elapsed, mut polls) = (latency, 0);
        while polls == 0 || elapsed.as_secs_f64() < seconds {
            elapsed += poller.pause("T", Handler::Create, elapsed, polls, None) + latency;
            polls += 1;
        }
        poller.finished("T", Handler::Create, elapsed);
        (elapsed.as_secs_f64(), polls)
    }

    #[test]
    fn a_two_second_operation_is_seen_soon_and_cheaply() {
        let poller = Poller::default();
        let (took, polls) = follow(&poller, 2.0, LATENCY);
        assert!(took <= 2.6 && polls <= 7, "{took} s, {polls} polls");
        for _ in 0..200 {
            let (took, polls) = follow(&poller, 2.0, LATENCY);
            assert!(took <= 2.3 && polls <= 4, "{took} s, {polls} polls");
        }
    }

    #[test]
    fn time_spent_in_a_queue_is_not_mistaken_for_slow_work() {
        let poller = Poller::default();
        for _ in 0..20 {
            follow(&poller, 0.0, Duration::from_secs(1));
        }
        assert_eq!(poller.pause("T", Handler::Create, Duration::ZERO, 0, None), FIRST_PAUSE);
    }

    #[test]
    fn a_long_operation_is_polled_rarely() {
        let (took, polls) = follow(&Poller::default(), 900.0, LATENCY);
        assert!(took <= 921.0 && polls <= 85, "{took} s, {polls} polls");
    }

    #[test]
    fn one_slow_operation_does_not_slow_the_quick_ones_for_long() {
        let poller = Poller::default();
        follow(&poller, 600.0, LATENCY);
        let times: Vec<f64> = (0..6).map(|_| follow(&poller, 0.0, LATENCY).0).collect();
        assert!(times[0] < 2.1 && times[5] < 0.05, "{times:?}");
    }

    #[test]
    fn retry_after_is_honoured_within_reason() {
        let pause = |seconds| {
            let time = SystemTime::now() + Duration::from_secs(seconds);
            Poller::default().pause("T", Handler::Delete, Duration::ZERO, 0, Some(time))
        };
        assert!(pause(10) > Duration::from_secs(9));
        assert_eq!(pause(86_400), MAX_RETRY_AFTER);
    }
}
