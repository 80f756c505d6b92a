//! Why an operation did not succeed, and whether another request could.

use crate::path::Path;
use crate::provider::{ErrorKind, ProviderError};
use crate::runtime::RunError;
use crate::state::StateError;
use crate::value::Unresolved;

#[derive(Debug)]
pub struct OperationError {
    pub message: String,
    pub advice: Option<String>,
    pub retry: Retry,
}

/// Whether a new request could fare better. Anything but `Never` says that the last one has left nothing untracked.
#[derive(Clone, Debug, PartialEq)]
pub enum Retry {
    Never,
    /// Only if the message is that of a refusal which is known to pass.
    IfRecognised,
    /// The service refused, which may be a mistake in the spec or a matter of time.
    Refused,
    /// The resource's name or place is taken.
    Taken,
    /// The service was throttled or busy.
    Transient,
    /// At once, without these values, which the service filled in and then refused.
    Without(Vec<Path>),
}

impl OperationError {
    pub fn new(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { message: message.into(), advice: Some(advice.into()), retry: Retry::Never }
    }

    pub fn never_retried(self) -> Self {
        Self { retry: Retry::Never, ..self }
    }

    pub fn unfinished(message: impl Into<String>) -> Self {
        Self::new(message, "The request is recorded. The next apply finds out how it ended.")
    }
}

impl From<ProviderError> for OperationError {
    fn from(fault: ProviderError) -> Self {
        let retry = match fault.kind {
            ErrorKind::NotUpdatable | ErrorKind::Setup | ErrorKind::Unanswered | ErrorKind::Inconclusive => {
                Retry::Never
            }
            _ if fault.is_final => Retry::IfRecognised,
            ErrorKind::Transient => Retry::Transient,
            ErrorKind::AlreadyExists => Retry::Taken,
            ErrorKind::NotFound | ErrorKind::Denied | ErrorKind::Refused => Retry::Refused,
        };
        Self { message: fault.message, advice: fault.advice, retry }
    }
}

impl From<StateError> for OperationError {
    fn from(error: StateError) -> Self {
        Self { message: error.message, advice: error.advice, retry: Retry::Never }
    }
}

impl From<RunError> for OperationError {
    fn from(failure: RunError) -> Self {
        let messages: Vec<_> = failure.0.iter().map(|problem| problem.message.as_str()).collect();
        Self {
            message: messages.join("; "),
            advice: failure.0.iter().find_map(|problem| problem.help.clone()),
            retry: Retry::Never,
        }
    }
}

impl From<Unresolved> for OperationError {
    fn from(unresolved: Unresolved) -> Self {
        Self::new(unresolved.to_string(), "It comes from a resource that could not be read. Run apply again.")
    }
}
