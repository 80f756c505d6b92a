//! The pauses between one try and the next.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum Backoff {
    /// Exactly these pauses, in milliseconds, and then no more tries. For reads that wait out a lag.
    Fixed(&'static [u64]),
    /// Pauses that double, without end. Each is cut by up to a quarter, so that refused requests do not return together.
    Exponential { first: Duration, longest: Duration },
}

impl Backoff {
    /// One try.
    pub const NONE: Self = Self::Fixed(&[]);

    /// The pause before retry number `retry`, counted from 0. `None` if there is no such retry.
    pub fn pause(self, retry: usize) -> Option<Duration> {
        match self {
            Self::Fixed(milliseconds) => milliseconds.get(retry).copied().map(Duration::from_millis),
            Self::Exponential { first, longest } => {
                let whole = first.saturating_mul(1 << retry.min(16)).min(longest);
                Some(whole.mul_f64(1.0 - fastrand::f64() / 4.0))
            }
        }
    }

    pub fn pauses(self) -> impl Iterator<Item = Duration> {
        (0..).map_while(move |retry| self.pause(retry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_pauses_come_to_an_end() {
        assert_eq!(Backoff::Fixed(&[5, 7]).pauses().collect::<Vec<_>>(), [5, 7].map(Duration::from_millis));
    }

    #[test]
    fn exponential_pauses_double_up_to_the_longest() {
        let backoff = Backoff::Exponential { first: Duration::from_secs(1), longest: Duration::from_secs(5) };
        for (pause, whole) in backoff.pauses().zip([1.0, 2.0, 4.0, 5.0, 5.0]) {
            assert!((0.75 * whole..=whole).contains(&pause.as_secs_f64()), "{pause:?}");
        }
        assert!(backoff.pause(usize::MAX) <= Some(Duration::from_secs(5)));
    }
}
