//! Cloud Control's rate limit.

use std::time::Instant;

/// A token bucket that holds one second's worth, and starts full.
#[derive(Default)]
pub struct Throttle(Option<(Instant, f64)>);

impl Throttle {
    pub fn admits(&mut self, rate: f64) -> bool {
        if rate <= 0.0 {
            return true;
        }
        let (now, burst) = (Instant::now(), rate.max(1.0));
        let tokens = self.0.map_or(burst, |(then, left)| burst.min(left + (now - then).as_secs_f64() * rate));
        let admitted = tokens >= 1.0;
        self.0 = Some((now, if admitted { tokens - 1.0 } else { tokens }));
        admitted
    }
}
