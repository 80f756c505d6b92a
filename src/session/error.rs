//! What went wrong with a request, in terms that a workflow can act on.

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct ProviderError {
    pub kind: ErrorKind,
    /// What happened, in the service's words where it gave any.
    pub message: String,
    /// What the user can do about it.
    pub advice: Option<String>,
    /// The request must not be retried: waiting cannot help, or it may have made something that a retry duplicates.
    pub is_final: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NotFound,
    AlreadyExists,
    /// The change needs a replacement.
    NotUpdatable,
    /// A new request may well succeed: throttling, or a busy resource.
    Transient,
    Denied,
    /// Credentials or a region are missing or expired. No other request will fare better.
    Setup,
    /// No answer came, so a write may or may not have taken effect.
    Unanswered,
    /// A create met an error that the service may also raise after it has started.
    Inconclusive,
    /// Any other refusal or failure.
    Refused,
}

impl ProviderError {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), advice: None, is_final: false }
    }

    pub fn made_final(self) -> Self {
        Self { is_final: true, ..self }
    }

    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }
}
