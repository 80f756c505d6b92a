//! The two ways in which a request fails: the API rejects it, or its handler fails after it was accepted.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::facts::ErrorTemplate;
use super::model;

/// An error response of a service API.
#[derive(Clone, Debug)]
pub struct ApiError {
    pub status: u16,
    pub code: String,
    pub message: String,
}

impl ApiError {
    pub fn new(status: u16, code: &str, message: impl Into<String>) -> Self {
        Self { status, code: code.to_owned(), message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(400, "ValidationException", message)
    }

    pub fn constraint(member: &str, rule: &str) -> Self {
        Self::invalid(format!("1 validation error detected: Value at '{member}' failed to satisfy constraint: {rule}"))
    }

    /// Google's counterpart of [`Self::invalid`].
    pub fn invalid_argument(message: impl Into<String>) -> Self {
        Self::new(400, "INVALID_ARGUMENT", message)
    }
}

/// The failure of a resource handler, with one of Cloud Control's handler error codes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HandlerError {
    pub code: String,
    pub message: String,
}

impl HandlerError {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new("InvalidRequest", message)
    }

    /// Fills in an error from facts.yaml with the properties of `model`.
    pub fn from_template(error: &ErrorTemplate, model: &Json) -> Self {
        let message = model::fields(model).fold(error.message.clone(), |message, (name, value)| {
            message.replace(&format!("{{{name}}}"), &model::text(value))
        });
        Self::new(error.code.as_deref().unwrap_or("InvalidRequest"), message)
    }

    pub fn not_found(type_name: &str, identifier: &str) -> Self {
        Self::new("NotFound", format!("Resource of type '{type_name}' with identifier '{identifier}' was not found."))
    }
}

/// A handler passes on the error of the service API that it calls.
impl From<ApiError> for HandlerError {
    fn from(ApiError { status, code, message }: ApiError) -> Self {
        let kind = if status == 404 { "NotFound" } else { "GeneralServiceException" };
        Self::new(kind, format!("{message} (Status Code: {status}; Error Code: {code})"))
    }
}
