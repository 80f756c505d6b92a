//! The services' wire protocols: decoded requests, and the encoding of replies and errors.

use axum::body::Bytes;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use http::request::Parts;
use serde_json::{Value as Json, json};

use super::error::ApiError;
use super::ids::uuid;
use super::model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// AWS JSON and REST-JSON.
    Json,
    Query,
    S3,
    Google,
}

/// One request, decoded.
pub struct Call {
    pub protocol: Protocol,
    pub operation: String,
    pub type_name: Option<String>,
    pub identifier: Option<String>,
    /// The parameters, wherever the protocol carries them.
    pub input: Json,
    pub head: Parts,
    pub content: Bytes,
}

pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

pub type ApiResult = Result<Reply, ApiError>;

impl Call {
    pub fn new(head: Parts, content: Bytes) -> Self {
        let input = form(head.uri.query().unwrap_or_default().as_bytes());
        let operation = String::new();
        Self { protocol: Protocol::Json, operation, type_name: None, identifier: None, input, head, content }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    /// A REST service's path could also be that of an S3 bucket, so the signature decides.
    pub fn is_signed_for(&self, service: &str) -> bool {
        self.header("authorization").is_some_and(|signature| signature.contains(&format!("/{service}/aws4_request")))
    }

    pub fn path(&self) -> String {
        percent_encoding::percent_decode_str(self.head.uri.path()).decode_utf8_lossy().into_owned()
    }

    /// The method and URI, used as the name of a REST operation that the sandbox does not know.
    pub fn request_line(&self) -> String {
        format!("{} {}", self.head.method, self.head.uri)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.input[name].as_str()
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        self.input[name].as_u64().or_else(|| self.text(name)?.parse().ok())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == Some("true")
    }

    pub fn required(&self, name: &str) -> Result<&str, ApiError> {
        self.text(name).ok_or_else(|| ApiError::constraint(name, "Member must not be null"))
    }

    /// Decodes the page token in the parameter `name`. Empty for the first page.
    pub fn cursor(&self, name: &str) -> Result<String, ApiError> {
        let bytes = URL_SAFE_NO_PAD.decode(self.text(name).unwrap_or_default()).ok();
        let cursor = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        cursor.ok_or_else(|| ApiError::invalid(format!("The {name} is not valid")))
    }

    pub fn is_write(&self) -> bool {
        let reads = ["Get", "List", "Describe", "Head", "Lookup", "Simulate", "Wait", "Validate"];
        !reads.iter().any(|verb| self.operation.starts_with(verb))
    }

    pub fn unknown(&self) -> ApiError {
        ApiError::new(400, "InvalidAction", format!("The sandbox does not serve the operation {}", self.operation))
    }
}

/// Converts a time to epoch seconds, as the JSON protocols write it.
pub fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

/// The opaque form of a cursor.
pub fn page_token(cursor: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(cursor)
}

pub fn form(content: &[u8]) -> Json {
    Json::Object(form_urlencoded::parse(content).map(|(name, value)| (name.into_owned(), json!(value))).collect())
}

/// Writes JSON as XML: an object's keys are elements, a list repeats its element, and null is left out.
fn write_xml(out: &mut String, name: &str, content: &Json) {
    match content {
        Json::Null => {}
        Json::Array(items) => items.iter().for_each(|item| write_xml(out, name, item)),
        Json::Object(fields) => {
            *out += &format!("<{name}>");
            fields.iter().for_each(|(name, content)| write_xml(out, name, content));
            *out += &format!("</{name}>");
        }
        scalar => {
            let text = model::text(scalar).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            *out += &format!("<{name}>{text}</{name}>");
        }
    }
}

impl Reply {
    pub fn empty(status: u16) -> Self {
        Self { status, headers: Vec::new(), body: Vec::new() }
    }

    fn of(content_type: &str, body: String) -> Self {
        Self { body: body.into_bytes(), ..Self::empty(200) }.with("content-type", content_type)
    }

    pub fn json(body: &Json) -> Self {
        Self::of("application/json", body.to_string())
    }

    pub fn xml(root: &str, content: &Json) -> Self {
        let mut body = String::from(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
        write_xml(&mut body, root, content);
        Self::of("text/xml", body)
    }

    pub fn query(call: &Call, result: Json) -> Self {
        let operation = &call.operation;
        let content = json!({format!("{operation}Result"): result, "ResponseMetadata": {"RequestId": uuid()}});
        Self::xml(&format!("{operation}Response"), &content)
    }

    pub fn error(error: &ApiError, protocol: Protocol) -> Self {
        let ApiError { status, code, message } = error;
        let reply = match protocol {
            Protocol::Json => Self::json(&json!({"__type": code, "Message": message})).with("x-amzn-errortype", code),
            Protocol::Query => {
                let error = json!({"Type": "Sender", "Code": code, "Message": message});
                Self::xml("ErrorResponse", &json!({"Error": error, "RequestId": uuid()}))
            }
            Protocol::Google => Self::json(&json!({"error": {"code": status, "status": code, "message": message}})),
            Protocol::S3 => Self::xml("Error", &json!({"Code": code, "Message": message})),
        };
        Self { status: *status, ..reply }
    }

    pub fn with(mut self, header: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((header, value.into()));
        self
    }
}
