//! How long a refusal is worth waiting out: briefly where the circumstances suggest it, longer where it is recognised.

use std::time::Duration;

use crate::address::Address;
use crate::backoff::Backoff;
use crate::operation::{OperationError, Retry};
use crate::schema::Handler;
use crate::schema::behaviour::{self, Precursor, Wait};

/// Short enough that a mistake in the spec fails within half a minute.
const BRIEF: Duration = Duration::from_secs(20);
/// How long ago "just now" can be.
const JUST_NOW: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const STEADY_PAUSE: Duration = Duration::from_secs(4);
const MAX_PAUSE: Duration = Duration::from_secs(15);

/// A write to a resource, some time before a refused request.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Write {
    pub age: Duration,
    pub name: Address,
    pub type_name: String,
}

/// What happened before a refused request.
#[derive(Default)]
pub struct RecentWrites {
    /// The creates and updates of what the request refers to, and of the siblings that it has waited for.
    pub made: Vec<Write>,
    /// The deletes and updates of resources that depended on this one.
    pub released: Vec<Write>,
    /// The age of the latest delete of each type. Not every use of a resource shows in the spec.
    pub deleted: Vec<(String, Duration)>,
}

#[derive(Debug, PartialEq)]
pub struct RetryWindow {
    pub limit: Duration,
    /// Completes "waiting for".
    pub waiting_for: String,
}

impl RecentWrites {
    /// The age of the latest event that can have caused a recognised refusal.
    fn age_of(&self, precursor: Precursor, wait: &Wait, own_type: &str) -> Option<Duration> {
        let latest = |writes: &[Write]| {
            writes.iter().filter(|write| wait.can_be_caused_by(&write.type_name)).map(|write| write.age).min()
        };
        match precursor {
            Precursor::Made => latest(&self.made),
            Precursor::Freed => self.freed(own_type),
            Precursor::Released => {
                let deleted = self.deleted.iter().filter(|(type_name, _)| wait.can_be_caused_by(type_name));
                deleted.map(|(_, age)| *age).chain(latest(&self.released)).min()
            }
        }
    }

    fn freed(&self, own_type: &str) -> Option<Duration> {
        self.deleted.iter().filter(|(type_name, _)| type_name == own_type).map(|(_, age)| *age).min()
    }

    /// What the circumstances suggest waiting for, when the refusal is not recognised.
    fn suggestion(&self, own_type: &str, handler: Handler, retry: &Retry) -> Option<String> {
        let recent = |writes: &[Write]| writes.iter().min().filter(|it| it.age < JUST_NOW).map(|it| it.name.clone());
        if handler == Handler::Delete {
            return recent(&self.released).map(|user| format!("{user} to let go of it"));
        }
        let made = recent(&self.made).map(|name| format!("{name}, which is new or just changed, to take effect"));
        let freed = self.freed(own_type).is_some_and(|age| age < JUST_NOW);
        let freed = freed.then(|| "a resource that was just deleted to free its name or place".to_owned());
        if *retry == Retry::Taken { freed } else { made.or(freed) }
    }
}

/// `None` where time alone will not help.
pub fn retry_window(
    type_name: &str,
    handler: Handler,
    error: &OperationError,
    before: &RecentWrites,
) -> Option<RetryWindow> {
    if matches!(error.retry, Retry::Never | Retry::Without(_)) {
        return None;
    }
    if let Some(wait) = behaviour::wait_for(type_name, handler, &error.message) {
        let is_at_hand = |it| before.age_of(it, wait, type_name).is_some_and(|age| age < wait.limit() + JUST_NOW);
        let has_cause = wait.after.is_none_or(is_at_hand);
        // A recognised refusal whose cause this stack did not bring about is most likely a mistake in the spec.
        let limit = if has_cause { wait.limit() } else { BRIEF };
        return Some(RetryWindow { limit, waiting_for: wait.waiting_for.clone() });
    }
    let waiting_for = match &error.retry {
        Retry::Transient => "the service, which is busy".to_owned(),
        retry @ (Retry::Refused | Retry::Taken) => before.suggestion(type_name, handler, retry)?,
        _ => return None,
    };
    Some(RetryWindow { limit: BRIEF, waiting_for })
}

impl RetryWindow {
    /// The pause before retry number `retry`, once `waited` has gone by since the first try. `None` when the time is up.
    pub fn pause(&self, retry: usize, waited: Duration) -> Option<Duration> {
        let longest = (self.limit / 16).clamp(STEADY_PAUSE, MAX_PAUSE);
        let left = self.limit.checked_sub(waited).filter(|left| *left >= FIRST_PAUSE)?;
        Some(Backoff::Exponential { first: FIRST_PAUSE, longest }.pause(retry)?.min(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn limit(handler: Handler, retry: Retry, message: &str, before: &RecentWrites) -> Option<u64> {
        let error = OperationError { retry, ..OperationError::new(message, "") };
        retry_window("AWS::KMS::Key", handler, &error, before).map(|retry_window| retry_window.limit.as_secs())
    }

    fn after_a_role(seconds: u32) -> RecentWrites {
        after_making("AWS::IAM::Role", seconds)
    }

    fn after_making(type_name: &str, seconds: u32) -> RecentWrites {
        let made = vec![Write { age: SECOND * seconds, name: "New".into(), type_name: type_name.to_owned() }];
        RecentWrites { made, ..RecentWrites::default() }
    }

    #[test]
    fn an_unknown_refusal_is_waited_out_only_just_after_something_it_refers_to_was_made() {
        let refused = |before| limit(Handler::Create, Retry::Refused, "no", &before);
        assert_eq!(refused(after_a_role(3)), Some(20));
        assert_eq!(refused(after_a_role(600)), None);
        assert_eq!(refused(RecentWrites::default()), None);
    }

    #[test]
    fn a_recognised_refusal_gets_its_full_time_only_with_its_cause() {
        let refused = |before| limit(Handler::Create, Retry::Refused, "one or more invalid principals", &before);
        assert_eq!(refused(after_a_role(3)), Some(120));
        assert_eq!(refused(after_making("AWS::SSM::Parameter", 3)), Some(20));
        assert_eq!(refused(RecentWrites::default()), Some(20));
    }

    #[test]
    fn only_the_delete_of_something_with_network_interfaces_earns_a_group_the_long_wait() {
        let error = OperationError { retry: Retry::Refused, ..OperationError::new("sg-1 has a dependent object", "") };
        for (deleted, seconds) in [("AWS::Lambda::Function", 1200), ("AWS::SSM::Parameter", 20)] {
            let before = RecentWrites { deleted: vec![(deleted.to_owned(), SECOND)], ..RecentWrites::default() };
            let retry_window = retry_window("AWS::EC2::SecurityGroup", Handler::Delete, &error, &before).unwrap();
            assert_eq!(retry_window.limit, SECOND * seconds);
        }
    }

    #[test]
    fn a_request_that_may_have_left_something_is_never_sent_again() {
        assert_eq!(limit(Handler::Create, Retry::Never, "one or more invalid principals", &after_a_role(1)), None);
    }

    #[test]
    fn a_taken_name_is_waited_for_only_after_a_delete() {
        let freed = RecentWrites { deleted: vec![("AWS::KMS::Key".to_owned(), SECOND)], ..RecentWrites::default() };
        assert_eq!(limit(Handler::Create, Retry::Taken, "exists", &after_a_role(1)), None);
        assert_eq!(limit(Handler::Create, Retry::Taken, "exists", &freed), Some(20));
    }

    #[test]
    fn the_pauses_fill_the_limit_in_few_tries() {
        for (seconds, most_tries) in [(20, 9), (120, 25), (600, 58)] {
            let retry_window = RetryWindow { limit: SECOND * seconds, waiting_for: String::new() };
            let (mut waited, mut tries) = (Duration::ZERO, 0);
            while let Some(pause) = retry_window.pause(tries, waited) {
                (waited, tries) = (waited + pause, tries + 1);
            }
            assert!(
                waited + SECOND > retry_window.limit && waited <= retry_window.limit && tries <= most_tries,
                "{tries}"
            );
        }
    }
}
