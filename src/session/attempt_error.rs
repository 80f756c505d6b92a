//! What one failed attempt means, whichever SDK made it.

use std::error::Error;

use aws_credential_types::provider::error::CredentialsError;
use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use aws_smithy_runtime_api::client::result::{ConnectorError, SdkError};
use aws_smithy_types::error::metadata::ProvideErrorMetadata;

use super::{ErrorKind, ProviderError};

const THROTTLING: &[&str] = &[
    "Throttling",
    "ThrottlingException",
    "ThrottledException",
    "TooManyRequestsException",
    "PriorRequestNotComplete",
    "RequestLimitExceeded",
    "RequestThrottled",
    "RESOURCE_EXHAUSTED",
];
const SERVER_FAULTS: &[&str] = &[
    "HandlerFailureException",
    "HandlerInternalFailureException",
    "NetworkFailureException",
    "ServiceInternalErrorException",
    "ConcurrentModificationException",
    "InternalException",
    "InternalError",
    "InternalFailure",
    "InternalServerError",
    "InternalServerException",
    "InternalServiceError",
    "ServiceFailure",
    "ServiceUnavailable",
    "ServiceUnavailableException",
    "RequestTimeout",
    "RequestTimeoutException",
    "INTERNAL",
    "UNAVAILABLE",
    "DEADLINE_EXCEEDED",
    "CANCELLED",
    "DATA_LOSS",
    "UNKNOWN",
];
const EXPIRED: &[&str] = &["ExpiredToken", "ExpiredTokenException", "RequestExpired", "TokenRefreshRequired"];
const UNRECOGNISED: &[&str] = &[
    "AuthFailure",
    "IncompleteSignature",
    "IncompleteSignatureException",
    "InvalidClientTokenId",
    "InvalidSignatureException",
    "MissingAuthenticationToken",
    "MissingAuthenticationTokenException",
    "SignatureDoesNotMatch",
    "UnrecognizedClientException",
];
const DENIED: &[&str] = &[
    "AccessDenied",
    "AccessDeniedException",
    "AuthorizationError",
    "NotAuthorized",
    "UnauthorizedOperation",
    "PERMISSION_DENIED",
];

pub const NO_CREDENTIALS: &str = "no AWS credentials were found";
const AWS_SIGN_IN: &str = "Sign in (`aws login` or `aws sso login`), pass --profile, or set AWS_ACCESS_KEY_ID and \
                           AWS_SECRET_ACCESS_KEY. To try cloudrec without an account, pass --sandbox.";
const GOOGLE_SIGN_IN: &str = "Run `gcloud auth application-default login`, or set GOOGLE_OAUTH_ACCESS_TOKEN.";

#[derive(Debug)]
pub enum AttemptError {
    /// No request can work until the user acts.
    Setup(ProviderError),
    /// No connection was made, so nothing was sent.
    Unreachable(String),
    /// The request may have arrived, but the connection broke.
    Lost(String),
    /// The request may have arrived, but the wait for an answer ran out.
    TimedOut,
    Throttled(String),
    /// The service broke, perhaps after doing the work.
    Server {
        code: String,
        message: String,
    },
    /// An HTTP error with no error code. It may come from a proxy, after the service did the work.
    NoErrorCode {
        status: u16,
        message: String,
    },
    Refused {
        kind: ErrorKind,
        code: String,
        message: String,
    },
}

impl AttemptError {
    /// Services disagree about HTTP statuses, so the status counts only where the error's name says nothing.
    pub fn answer(code: Option<&str>, message: Option<&str>, status: u16) -> Self {
        let code = code.filter(|code| !code.is_empty());
        let name = code.unwrap_or_default();
        let message = match (message.filter(|text| !text.is_empty()), code) {
            (Some(text), _) | (None, Some(text)) => text.to_owned(),
            (None, None) => format!("the endpoint answered with HTTP {status}"),
        };
        let setup = |what: &str, advice| Self::Setup(ProviderError::new(ErrorKind::Setup, what).advise(advice));
        if THROTTLING.contains(&name) {
            Self::Throttled(message)
        } else if EXPIRED.contains(&name) {
            setup("the AWS credentials have expired", "Renew them, with `aws login` or `aws sso login` for example.")
        } else if UNRECOGNISED.contains(&name) {
            // The service's own message can quote the signed request, session token and all.
            let advice = "Check the access key or --profile, that the region is enabled, and this machine's clock.";
            setup(&format!("AWS did not accept the credentials ({name})"), advice)
        } else if name == "UNAUTHENTICATED" {
            setup("the Google credentials are invalid or have expired", GOOGLE_SIGN_IN)
        } else if SERVER_FAULTS.contains(&name) || (code.is_none() && status >= 500) {
            Self::Server { code: name.to_owned(), message }
        } else if code.is_none() && (200..300).contains(&status) {
            Self::unreadable()
        } else if code.is_none() {
            Self::NoErrorCode { status, message }
        } else {
            let kind = if DENIED.contains(&name) { ErrorKind::Denied } else { ErrorKind::Refused };
            Self::Refused { kind, code: name.to_owned(), message }
        }
    }

    /// A successful status, with a body that is not the operation's reply.
    pub fn unreadable() -> Self {
        Self::Lost("the reply could not be understood".to_owned())
    }

    pub(super) fn cut_short() -> Self {
        Self::Lost("the reply was cut short".to_owned())
    }

    pub fn no_google_credentials(error: &(dyn Error + 'static)) -> ProviderError {
        let message = format!("no usable Google credentials were found: {}", root_cause(error));
        ProviderError::new(ErrorKind::Setup, message).advise(GOOGLE_SIGN_IN)
    }

    /// Whether the service processed the request, which shows that it is reachable and is not throttling.
    pub(super) fn is_answer(&self) -> bool {
        match self {
            Self::NoErrorCode { status, .. } => *status != 429,
            other => matches!(other, Self::Refused { .. } | Self::Server { .. }),
        }
    }

    /// A word for the trace.
    pub(super) fn label(&self) -> &str {
        match self {
            Self::Setup(_) => "no credentials",
            Self::Unreachable(_) => "unreachable",
            Self::Lost(_) => "reply lost",
            Self::TimedOut => "timed out",
            Self::Throttled(_) => "throttled",
            Self::Server { code, .. } | Self::Refused { code, .. } if !code.is_empty() => code,
            Self::Server { .. } | Self::NoErrorCode { .. } | Self::Refused { .. } => "failed",
        }
    }

    /// The label, with what the service or the client said.
    pub(super) fn in_full(&self) -> String {
        let detail = match self {
            Self::Setup(fault) => &fault.message,
            Self::Unreachable(text) | Self::Lost(text) | Self::Throttled(text) => text,
            Self::Server { message, .. } | Self::NoErrorCode { message, .. } | Self::Refused { message, .. } => message,
            Self::TimedOut => return self.label().to_owned(),
        };
        format!("{}: {detail}", self.label())
    }

    fn unsendable(error: &(dyn Error + 'static)) -> Self {
        let message = format!("the request could not be built: {}", root_cause(error));
        Self::Refused { kind: ErrorKind::Refused, code: String::new(), message }
    }
}

fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| error.source())
}

/// The outer layers of an SDK's error only say which of its own parts failed.
pub(super) fn root_cause(error: &(dyn Error + 'static)) -> String {
    let text = causes(error).last().unwrap_or(error).to_string();
    text.lines().next().unwrap_or_default().to_owned()
}

impl From<&CredentialsError> for AttemptError {
    fn from(error: &CredentialsError) -> Self {
        let message = match error {
            CredentialsError::CredentialsNotLoaded(_) => NO_CREDENTIALS.to_owned(),
            _ => format!("the AWS credentials could not be loaded: {}", root_cause(error)),
        };
        Self::Setup(ProviderError::new(ErrorKind::Setup, message).advise(AWS_SIGN_IN))
    }
}

impl From<&ConnectorError> for AttemptError {
    fn from(error: &ConnectorError) -> Self {
        if let Some(credentials) = causes(error).find_map(|cause| cause.downcast_ref::<CredentialsError>()) {
            return credentials.into();
        }
        match causes(error).find_map(|cause| cause.downcast_ref::<hyper_util::client::legacy::Error>()) {
            Some(http) if http.is_connect() => Self::Unreachable(root_cause(error)),
            _ if error.is_timeout() => Self::TimedOut,
            // The SDK gave up before it had a request, as it does when the endpoint is no URL.
            None if !error.is_io() => Self::Unreachable(root_cause(error)),
            _ => Self::Lost(root_cause(error)),
        }
    }
}

impl<E: ProvideErrorMetadata + Error + 'static> From<SdkError<E, HttpResponse>> for AttemptError {
    fn from(error: SdkError<E, HttpResponse>) -> Self {
        match &error {
            SdkError::ServiceError(reply) => {
                Self::answer(reply.err().code(), reply.err().message(), reply.raw().status().as_u16())
            }
            SdkError::DispatchFailure(failure) => {
                failure.as_connector_error().map_or_else(|| Self::Lost(root_cause(&error)), Self::from)
            }
            SdkError::ConstructionFailure(_) => Self::unsendable(&error),
            SdkError::TimeoutError(_) => Self::TimedOut,
            _ => Self::cut_short(),
        }
    }
}

impl From<google_cloud_gax::error::Error> for AttemptError {
    fn from(error: google_cloud_gax::error::Error) -> Self {
        match (error.status(), error.http_status_code()) {
            (Some(status), http) => Self::answer(Some(status.code.name()), Some(&status.message), http.unwrap_or(400)),
            (None, Some(401)) => Self::answer(Some("UNAUTHENTICATED"), None, 401),
            (None, Some(http)) => Self::answer(None, None, http),
            _ if error.is_authentication() => Self::Setup(Self::no_google_credentials(&error)),
            _ if error.is_connect() => Self::Unreachable(root_cause(&error)),
            _ if error.is_timeout() => Self::TimedOut,
            _ if error.is_binding() || error.is_serialization() => Self::unsendable(&error),
            // The parser's message would quote the reply.
            _ if error.is_deserialization() => Self::unreadable(),
            _ => Self::Lost(root_cause(&error)),
        }
    }
}
