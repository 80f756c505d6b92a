//! A `cloudrec sandbox serve`, and the control commands of docs/sandbox.md.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value as Json, json};

use super::process::{Running, eventually, sorted, text};

pub struct Cloud {
    pub url: String,
    _server: Running,
}

impl Cloud {
    pub fn start(mut program: Command) -> Self {
        let server = Running::start(program.args(["sandbox", "serve"]));
        eventually("the sandbox prints its URL", || server.stdout().contains('\n'));
        Self { url: server.stdout().trim().to_owned(), _server: server }
    }

    /// The content of the reply, which must have status 200.
    #[track_caller]
    pub fn request(&self, line: &str, body: &str) -> Vec<u8> {
        let address = self.url.trim_start_matches("http://");
        let request = format!("{line} HTTP/1.0\r\nHost: {address}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), Vec::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let content = reply.split_off(reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        let is_ok = reply.split(|byte| *byte == b' ').nth(1) == Some(b"200");
        assert!(is_ok, "the sandbox refused {line} {body}: {}", String::from_utf8_lossy(&content));
        content
    }

    #[track_caller]
    pub fn control(&self, command: &str, mut fields: Json) -> Json {
        fields["do"] = json!(command);
        serde_json::from_slice(&self.request("POST /_sandbox", &fields.to_string())).unwrap()
    }

    #[track_caller]
    pub fn object(&self, bucket: &str, key: &str) -> Vec<u8> {
        self.request(&format!("GET /{bucket}/{key}"), "")
    }

    #[track_caller]
    pub fn fault(&self, fault: Json) {
        self.control("fault", fault);
    }

    /// Every call of this operation is refused, until `mend`.
    pub fn refuse(&self, operation: &str, code: &str, message: &str) {
        self.fault(
            json!({"effect": "refuse", "operation": operation, "code": code, "message": message, "times": 9999}),
        );
    }

    /// The next such write is accepted, and then fails. A create or an update that fails so is not tried again.
    pub fn fail(&self, operation: &str, type_name: &str, message: &str) {
        let code = "InternalFailure";
        self.fault(
            json!({"effect": "fail", "operation": operation, "type": type_name, "code": code, "message": message}),
        );
    }

    /// The next create of this type fails, and leaves its resource.
    pub fn fail_halfway(&self, type_name: &str) {
        self.fault(json!({
            "effect": "fail", "operation": "CreateResource", "type": type_name,
            "code": "NotStabilized", "message": "It never became ready", "remnant": true,
        }));
    }

    pub fn mend(&self) {
        self.control("clear_faults", json!({}));
    }

    pub fn slow_operations(&self, milliseconds: u64) {
        self.control("settings", json!({"operation_ms": milliseconds}));
    }

    pub fn secret(&self, name: &str, value: &str) -> String {
        text(&self.control("secret", json!({"name": name, "value": value}))["arn"])
    }

    pub fn parameter(&self, name: &str, kind: &str, value: &str) {
        self.control("parameter", json!({"name": name, "type": kind, "value": value}));
    }

    pub fn passwords(&self) -> Json {
        self.control("passwords", json!({}))
    }

    fn resources(&self, type_name: &str) -> Vec<Json> {
        self.control("resources", json!({"type": type_name})).as_array().unwrap().clone()
    }

    pub fn identifiers(&self, type_name: &str) -> Vec<String> {
        sorted(self.resources(type_name).iter().map(|resource| text(&resource["identifier"])))
    }

    #[track_caller]
    fn only(&self, type_name: &str) -> Json {
        let mut resources = self.resources(type_name);
        assert_eq!(resources.len(), 1, "expected one {type_name}: {resources:#?}");
        resources.remove(0)
    }

    /// Of the only resource of this type.
    #[track_caller]
    pub fn identifier(&self, type_name: &str) -> String {
        text(&self.only(type_name)["identifier"])
    }

    /// Of the only resource of this type, with its writeOnly values.
    #[track_caller]
    pub fn model(&self, type_name: &str) -> Json {
        self.only(type_name)["model"].take()
    }

    /// What a read of the only resource of this type returns.
    #[track_caller]
    pub fn view(&self, type_name: &str) -> Json {
        self.only(type_name)["view"].take()
    }

    /// Makes a resource from outside, and returns its identifier.
    #[track_caller]
    pub fn put(&self, type_name: &str, model: Json) -> String {
        text(&self.control("put", json!({"type": type_name, "model": model}))["identifier"])
    }

    /// The same, under an identifier that the service would have chosen.
    #[track_caller]
    pub fn put_as(&self, type_name: &str, identifier: &str, model: Json) {
        self.control("put", json!({"type": type_name, "identifier": identifier, "model": model}));
    }

    /// Changes the only resource of this type from outside.
    #[track_caller]
    pub fn edit(&self, type_name: &str, path: &str, value: Json) {
        let identifier = self.identifier(type_name);
        self.control("edit", json!({"type": type_name, "identifier": identifier, "path": path, "value": value}));
    }

    /// Deletes the only resource of this type from outside.
    #[track_caller]
    pub fn remove(&self, type_name: &str) {
        self.control("remove", json!({"type": type_name, "identifier": self.identifier(type_name)}));
    }

    pub fn forget_calls(&self) {
        self.control("calls", json!({"clear": true}));
    }

    pub fn calls(&self) -> Vec<Json> {
        self.control("calls", json!({}))["calls"].as_array().unwrap().clone()
    }

    /// The parameters of each call of an operation.
    pub fn requests(&self, operation: &str) -> Vec<Json> {
        self.calls()
            .into_iter()
            .filter(|call| call["operation"] == operation)
            .map(|mut call| call["body"].take())
            .collect()
    }

    pub fn has_unanswered_call(&self) -> bool {
        self.calls().iter().any(|call| call["status"] == 0)
    }

    /// The writes so far, state's aside: `Create Role` for Cloud Control, and otherwise the operation's name.
    pub fn writes(&self) -> Vec<String> {
        let describe = |call: &Json| {
            let operation = text(&call["operation"]);
            match operation.strip_suffix("Resource").filter(|verb| ["Create", "Update", "Delete"].contains(verb)) {
                Some(verb) => format!("{verb} {}", text(&call["type"]).rsplit("::").next().unwrap()),
                None => operation,
            }
        };
        let writes = self.calls().into_iter().filter(|call| call["write"] == true);
        writes.map(|call| describe(&call)).filter(|write| !write.ends_with("Object")).collect()
    }

    /// Checks the writes since the calls were last forgotten, in order, and forgets the calls.
    #[track_caller]
    pub fn expect_writes(&self, expected: &str) {
        assert_eq!(self.writes().join(", "), expected);
        self.forget_calls();
    }

    #[track_caller]
    pub fn expect_no_request(&self) {
        assert_eq!(self.calls(), [] as [Json; 0]);
    }
}
