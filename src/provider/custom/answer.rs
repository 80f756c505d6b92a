//! A provider's answer. It may hold secrets anywhere, so no fault quotes it.

use std::sync::LazyLock;

use regex::Regex;

use super::request::Envelope;
use crate::schema::Handler;
use crate::value::{Json, Value};

const MAX_ANSWER_BYTES: usize = 4096;
const MAX_ID_BYTES: usize = 1024;

static SIGNED_PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)X-Amz-(Signature|Credential|Security-Token)(=|%3D)[\w%/+=.~-]+").expect("the pattern is valid")
});

pub struct Answer {
    /// The resource that exists because of the request, or may.
    pub physical_id: Option<String>,
    /// Always a map.
    pub data: Value,
    pub no_echo: bool,
    /// Why the request does not count as done.
    pub failure: Option<String>,
}

/// Whether `text` holds a presigned URL, which is a credential.
pub fn is_presigned(text: &str) -> bool {
    SIGNED_PARAMETER.is_match(text)
}

pub(super) fn without_signatures(text: &str) -> String {
    SIGNED_PARAMETER.replace_all(text, "(secret)").into_owned()
}

impl Answer {
    pub fn failed(reason: impl Into<String>) -> Self {
        Self { physical_id: None, data: Value::empty_map(), no_echo: false, failure: Some(reason.into()) }
    }

    pub(super) fn too_large(bytes: u64) -> Self {
        Self::failed(format!("its provider's answer has {bytes} bytes, and the limit is {MAX_ANSWER_BYTES}"))
    }

    /// An answer that breaks the protocol is a failure, but its id is kept, so that what it made can be deleted.
    pub(super) fn parse(bytes: &[u8], envelope: &Envelope) -> Self {
        let Ok(fields @ Json::Object(_)) = serde_json::from_slice(bytes) else {
            return Self::failed("its provider's answer is not a JSON object");
        };
        if let Some((name, _)) = envelope.echoed().into_iter().find(|(name, sent)| fields[*name] != *sent) {
            return Self::failed(format!("its provider's answer lacks the request's {name}, so it may be for another"));
        }
        let id = fields["PhysicalResourceId"].as_str().filter(|id| !id.is_empty() && id.len() <= MAX_ID_BYTES);
        let is_delete = envelope.handler == Handler::Delete;
        let invalid = |fault: &str| Some(format!("its provider's answer {fault}"));
        let failure = match fields["Status"].as_str() {
            Some("FAILED") => {
                let reason = fields["Reason"].as_str().filter(|reason| !reason.trim().is_empty());
                let reason: String = reason.unwrap_or("it gave no reason").chars().take(MAX_ANSWER_BYTES).collect();
                Some(format!("its provider failed: {}", without_signatures(&reason)))
            }
            _ if bytes.len() > MAX_ANSWER_BYTES => Self::too_large(bytes.len() as u64).failure,
            Some("SUCCESS") if is_delete => None,
            Some("SUCCESS") if id.is_none() => {
                invalid(&format!("needs a PhysicalResourceId of 1 to {MAX_ID_BYTES} bytes"))
            }
            Some("SUCCESS") if fields["Data"].is_object() || fields["Data"].is_null() => None,
            Some("SUCCESS") => invalid("has Data that is not an object"),
            _ => invalid("has a Status that is neither SUCCESS nor FAILED"),
        };
        // Libraries put a log stream's name into a failure, so only that of a create says anything about a resource.
        let names_a_resource = envelope.handler == Handler::Create || (!is_delete && fields["Status"] == "SUCCESS");
        Self {
            physical_id: id.filter(|_| names_a_resource).map(String::from),
            data: Value::plain(fields["Data"].as_object().cloned().unwrap_or_default().into()),
            no_echo: fields["NoEcho"] == true
                || fields["NoEcho"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("true")),
            failure,
        }
    }
}
