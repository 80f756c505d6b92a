//! How long a refusal is worth waiting out: briefly where the circumstances suggest it, longer where it is recognised.

use std::time::Duration;

use crate::recover::{Retry, Trouble};
use crate::schema::Handler;
use crate::schema::behaviour::{self, Precursor};

/// Short enough that a mistake in the spec fails within half a minute.
const BRIEF: Duration = Duration::from_secs(20);
/// How long ago "just now" can be.
const JUST_NOW: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const STEADY_PAUSE: Duration = Duration::from_secs(4);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// What happened before a refused request, and how long ago.
#[derive(Default)]
pub struct Circumstances {
    /// The latest write to something that the request refers to, with that resource's name.
    pub made: Option<(Duration, String)>,
    /// The latest delete of a resource of the same type.
    pub freed: Option<Duration>,
    /// The latest delete or change of a resource that depended on this one, with its name.
    pub released: Option<(Duration, String)>,
    /// The latest delete of anything. Not every use of a resource shows in the spec.
    pub deleted: Option<Duration>,
}

#[derive(Debug, PartialEq)]
pub struct Patience {
    pub limit: Duration,
    /// Completes "waiting for".
    pub waiting_for: String,
}

impl Circumstances {
    fn age_of(&self, precursor: Precursor) -> Option<Duration> {
        let age = |event: &Option<(Duration, String)>| event.as_ref().map(|(age, _)| *age);
        match precursor {
            Precursor::Made => age(&self.made),
            Precursor::Freed => self.freed,
            Precursor::Released => age(&self.released).into_iter().chain(self.deleted).min(),
        }
    }

    /// What they suggest waiting for.
    fn suggestion(&self, handler: Handler, retry: &Retry) -> Option<String> {
        let recent = |event: &Option<(Duration, String)>| event.clone().filter(|(age, _)| *age < JUST_NOW);
        if handler == Handler::Delete {
            return recent(&self.released).map(|(_, user)| format!("{user} to let go of it"));
        }
        let made = recent(&self.made).map(|(_, name)| format!("{name}, which is new or just changed, to take effect"));
        let freed = self.freed.is_some_and(|age| age < JUST_NOW);
        let freed = freed.then(|| "a resource that was just deleted to free its name or place".to_owned());
        if *retry == Retry::Taken { freed } else { made.or(freed) }
    }
}

/// `None` where time alone will not help.
pub fn patience(type_name: &str, handler: Handler, trouble: &Trouble, before: &Circumstances) -> Option<Patience> {
    if matches!(trouble.retry, Retry::Never | Retry::Without(_)) {
        return None;
    }
    if let Some(wait) = behaviour::wait_for(type_name, handler, &trouble.message) {
        let has_cause = wait.after.is_none_or(|it| before.age_of(it).is_some_and(|age| age < wait.limit() + JUST_NOW));
        // Without its cause in this stack it is most likely a mistake, though the cause may lie in another.
        let limit = if has_cause { wait.limit() } else { BRIEF };
        return Some(Patience { limit, waiting_for: wait.waiting_for.clone() });
    }
    let waiting_for = match &trouble.retry {
        Retry::Transient => "the service, which is busy".to_owned(),
        retry @ (Retry::Refused | Retry::Taken) => before.suggestion(handler, retry)?,
        _ => return None,
    };
    Some(Patience { limit: BRIEF, waiting_for })
}

impl Patience {
    /// The pause before the next try, once `waited` has gone by since the first. `None` when the time is up.
    pub fn pause(&self, waited: Duration) -> Option<Duration> {
        let longest = (self.limit / 16).clamp(STEADY_PAUSE, LONGEST_PAUSE);
        let left = self.limit.checked_sub(waited).filter(|left| *left >= FIRST_PAUSE)?;
        Some(waited.clamp(FIRST_PAUSE, longest).min(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn limit(handler: Handler, retry: Retry, message: &str, before: &Circumstances) -> Option<u64> {
        let trouble = Trouble { retry, ..Trouble::new(message, "") };
        patience("AWS::KMS::Key", handler, &trouble, before).map(|patience| patience.limit.as_secs())
    }

    fn after_a_role(seconds: u32) -> Circumstances {
        Circumstances { made: Some((SECOND * seconds, "Role".to_owned())), ..Circumstances::default() }
    }

    #[test]
    fn an_unknown_refusal_is_waited_out_only_just_after_something_it_refers_to_was_made() {
        let refused = |before| limit(Handler::Create, Retry::Refused, "no", &before);
        assert_eq!(refused(after_a_role(3)), Some(20));
        assert_eq!(refused(after_a_role(600)), None);
        assert_eq!(refused(Circumstances::default()), None);
    }

    #[test]
    fn a_recognised_refusal_gets_its_full_time_only_with_its_cause() {
        let refused = |before| limit(Handler::Create, Retry::Refused, "one or more invalid principals", &before);
        assert_eq!(refused(after_a_role(3)), Some(120));
        assert_eq!(refused(Circumstances::default()), Some(20));
    }

    #[test]
    fn a_request_that_may_have_left_something_is_never_sent_again() {
        assert_eq!(limit(Handler::Create, Retry::Never, "one or more invalid principals", &after_a_role(1)), None);
    }

    #[test]
    fn a_taken_name_is_waited_for_only_after_a_delete() {
        let freed = Circumstances { freed: Some(SECOND), ..Circumstances::default() };
        assert_eq!(limit(Handler::Create, Retry::Taken, "exists", &after_a_role(1)), None);
        assert_eq!(limit(Handler::Create, Retry::Taken, "exists", &freed), Some(20));
    }

    #[test]
    fn the_pauses_fill_the_limit_in_few_tries() {
        for (seconds, most_tries) in [(20, 8), (120, 21), (600, 46)] {
            let patience = Patience { limit: SECOND * seconds, waiting_for: String::new() };
            let (mut waited, mut tries) = (Duration::ZERO, 0);
            while let Some(pause) = patience.pause(waited) {
                (waited, tries) = (waited + pause, tries + 1);
            }
            assert!(waited + SECOND > patience.limit && waited <= patience.limit && tries <= most_tries, "{tries}");
        }
    }
}
