//! What Cloud Control's events and errors mean.

use std::time::SystemTime;

use aws_sdk_cloudcontrol::types::{HookProgressEvent, Operation, OperationStatus, ProgressEvent};

use crate::provider::{ErrorKind, Progress, ProviderError, Status};
use crate::session::{CallError, Service};
use crate::value::Identifier;

/// A target group's create collides only through its targets, which the handler reports under a general code.
const TARGETS_REGISTERED: &str = "DBProxyTargetAlreadyRegisteredFault";

/// The codes of a handler that gave up halfway, and may not know what it has made.
const UNFINISHED_CODES: [&str; 3] = ["NotStabilized", "ServiceTimeout", "InternalFailure"];

/// The errors that Cloud Control raises before it starts a request, without `Exception`.
const RAISED_BEFORE_START: [&str; 18] = [
    "AccessDenied",
    "AlreadyExists",
    "ConcurrentOperation",
    "InvalidCredentials",
    "InvalidParameterValue",
    "InvalidRequest",
    "MissingParameter",
    "NotAuthorized",
    "NotUpdatable",
    "OptInRequired",
    "PrivateType",
    "ResourceConflict",
    "ResourceNotFound",
    "Serialization",
    "ServiceLimitExceeded",
    "TypeNotFound",
    "UnsupportedAction",
    "Validation",
];

/// Whether a create that met this error may have been started all the same.
pub fn is_inconclusive(failure: &CallError) -> bool {
    let code = failure.code.strip_suffix("Exception").unwrap_or(&failure.code);
    failure.fault.kind == ErrorKind::Refused && !code.is_empty() && !RAISED_BEFORE_START.contains(&code)
}

/// `code` is a handler's error code, or an exception's name without `Exception`.
fn kind_of(code: &str) -> Option<ErrorKind> {
    Some(match code {
        "NotFound" | "ResourceNotFound" | "RequestTokenNotFound" => ErrorKind::NotFound,
        "AlreadyExists" => ErrorKind::AlreadyExists,
        "NotUpdatable" => ErrorKind::NotUpdatable,
        "Throttling" | "ResourceConflict" | "ServiceInternalError" | "NetworkFailure" | "ConcurrentOperation" => {
            ErrorKind::Transient
        }
        // A handler's `InvalidCredentials` is about that service alone, so other requests may still work.
        "AccessDenied" | "UnauthorizedTaggingOperation" | "InvalidCredentials" => ErrorKind::Denied,
        _ => return None,
    })
}

fn advice(code: &str, kind: ErrorKind) -> Option<String> {
    let advice = match code {
        _ if kind == ErrorKind::Denied => Service::CloudControl.permission_advice(),
        "TypeNotFound" => "Check that this region offers the type, and that a third-party type is activated.",
        "ConcurrentOperation" => "Wait for that operation to end, then run again.",
        "ServiceLimitExceeded" => "Free some of the quota, or ask for more in Service Quotas.",
        _ => return None,
    };
    Some(advice.to_owned())
}

/// The word that follows `label` in a message.
fn word_after<'a>(message: &'a str, label: &str) -> Option<&'a str> {
    let rest = message.rsplit_once(label)?.1;
    rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-+/=".contains(c)).next().filter(|word| !word.is_empty())
}

/// The fault of a request that Cloud Control rejected synchronously.
pub fn classify(mut failure: CallError) -> ProviderError {
    let code = failure.code.strip_suffix("Exception").unwrap_or(&failure.code);
    // A read runs its handler at once, and the handler's code comes only in the message.
    let denied = word_after(&failure.fault.message, "HandlerErrorCode: ").and_then(kind_of);
    let kind = kind_of(code).or(denied.filter(|kind| *kind == ErrorKind::Denied)).unwrap_or(failure.fault.kind);
    failure.fault.advice = advice(code, kind).or(failure.fault.advice);
    // Cloud Control's own rejections do not depend on the service's state, so waiting cannot change them.
    failure.fault.is_final = kind != ErrorKind::Transient && kind != ErrorKind::AlreadyExists;
    failure.into_provider_error(kind)
}

/// A token that was used before with another body: the conflict names the request that it started.
pub fn first_request(failure: CallError) -> Result<Progress, ProviderError> {
    match word_after(&failure.fault.message, "RequestToken ") {
        Some(request) => Ok(Progress::running(request.to_owned(), None)),
        None => Err(failure.into_provider_error(ErrorKind::Unanswered)),
    }
}

/// `polled` is the request that was asked about, if this answers a poll.
pub fn progress(
    event: Option<ProgressEvent>,
    hooks: &[HookProgressEvent],
    polled: Option<&str>,
) -> Result<Progress, ProviderError> {
    let unclear =
        || ProviderError::new(ErrorKind::Unanswered, "Cloud Control's answer does not say how the request stands");
    let event = event.ok_or_else(unclear)?;
    let request = event.request_token().or(polled).map(str::to_owned);
    let status = match event.operation_status() {
        Some(OperationStatus::Success) => Status::Succeeded,
        Some(OperationStatus::Failed) => Status::Failed(handler_failure(&event, hooks)),
        Some(OperationStatus::CancelComplete) => Status::Failed(
            ProviderError::new(ErrorKind::Refused, "the request was cancelled, perhaps halfway through").made_final(),
        ),
        _ if request.is_none() => return Err(unclear()),
        _ => Status::Running { retry_after: event.retry_after.and_then(|time| SystemTime::try_from(time).ok()) },
    };
    Ok(Progress { request, identifier: event.identifier.filter(|id| !id.is_empty()).map(Identifier), status })
}

fn handler_failure(event: &ProgressEvent, hooks: &[HookProgressEvent]) -> ProviderError {
    let code = event.error_code().map_or("no error code", |code| code.as_str());
    let said = event.status_message().filter(|message| !message.is_empty());
    let blocking = hooks.iter().filter(|hook| {
        matches!(hook.hook_status(), Some("HOOK_COMPLETE_FAILED" | "HOOK_FAILED"))
            && hook.failure_mode() != Some("WARN")
    });
    let objections: Vec<String> = blocking
        .map(|hook| {
            let reason = hook.hook_status_message().unwrap_or("it gave no reason");
            format!("the hook {} blocked the request: {reason}", hook.hook_type_name().unwrap_or("of this account"))
        })
        .collect();
    if !objections.is_empty() {
        let message = said.into_iter().chain(objections.iter().map(String::as_str)).collect::<Vec<_>>().join("; ");
        return ProviderError::new(ErrorKind::Refused, message)
            .advise("Change the resource to meet the hook's rule.")
            .made_final();
    }
    let message = said.map_or_else(|| format!("the handler failed with {code}"), str::to_owned);
    let by_message = if message.contains(TARGETS_REGISTERED) { ErrorKind::AlreadyExists } else { ErrorKind::Refused };
    let kind = kind_of(code).unwrap_or(by_message);
    let is_final = UNFINISHED_CODES.contains(&code) && event.operation() != Some(&Operation::Delete);
    ProviderError { kind, message, advice: advice(code, kind), is_final }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failed(code: &str, message: &str, hooks: &[HookProgressEvent]) -> ProviderError {
        handler_failure(&ProgressEvent::builder().error_code(code.into()).status_message(message).build(), hooks)
    }

    #[test]
    fn a_handler_that_gave_up_halfway_is_not_tried_again() {
        assert!(failed("NotStabilized", "Exceeded attempts to wait", &[]).is_final);
        assert!(!failed("InvalidRequest", "The role cannot be assumed by Lambda.", &[]).is_final);
    }

    #[test]
    fn a_message_never_outranks_a_code() {
        assert_eq!(failed("Throttling", TARGETS_REGISTERED, &[]).kind, ErrorKind::Transient);
    }

    #[test]
    fn registered_targets_are_a_collision() {
        let fault = failed("GeneralServiceException", "(Error Code: DBProxyTargetAlreadyRegisteredFault)", &[]);
        assert_eq!(fault.kind, ErrorKind::AlreadyExists);
    }

    #[test]
    fn only_a_blocking_hook_is_blamed() {
        let hook = |name: &str, mode: &str| {
            let hook = HookProgressEvent::builder().hook_type_name(name).hook_status("HOOK_COMPLETE_FAILED");
            hook.failure_mode(mode).hook_status_message("no public buckets").build()
        };
        let fault = failed("", "", &[hook("Org::Mild::Hook", "WARN"), hook("Org::Strict::Hook", "FAIL")]);
        assert_eq!(fault.message, "the hook Org::Strict::Hook blocked the request: no public buckets");
    }

    #[test]
    fn a_token_conflict_that_names_no_request_leaves_the_write_in_doubt() {
        let conflict = |message: &str| first_request(ProviderError::new(ErrorKind::Refused, message).into());
        let followed = conflict("ClientToken c is already associated with an operation with RequestToken ab-12.");
        assert_eq!(followed.unwrap().request.as_deref(), Some("ab-12"));
        assert_eq!(conflict("The token is in use").unwrap_err().kind, ErrorKind::Unanswered);
    }
}
