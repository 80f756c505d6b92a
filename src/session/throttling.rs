//! Telling the user that a service throttles, since a run that waits for one looks as if it hung.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

const REMINDER: Duration = Duration::from_secs(30);

/// When each service's throttling was last reported.
#[derive(Default)]
pub struct Throttling(Mutex<HashMap<&'static str, Instant>>);

impl Throttling {
    /// What to say of one more throttled request, if anything.
    pub fn report(&self, service: &'static str, now: Instant) -> Option<&'static str> {
        let mut reported = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.get(service).is_some_and(|last| now - *last < REMINDER) {
            return None;
        }
        Some(match reported.insert(service, now) {
            None => "it is throttling requests, so cloudrec slows down and tries again",
            Some(_) => "it is still throttling requests",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_service_is_reported_at_once_and_then_twice_a_minute() {
        let (throttling, began) = (Throttling::default(), Instant::now());
        let is_reported = |service, second| throttling.report(service, began + Duration::from_secs(second)).is_some();
        assert_eq!((0..70).filter(|second| is_reported("S3", *second)).collect::<Vec<_>>(), [0, 30, 60]);
        assert!(is_reported("STS", 70));
    }
}
