//! Kubernetes Secrets. One `get` for each is all that is ever asked of the cluster.

mod client;
mod config;
mod plugin;

use std::collections::BTreeMap;

use base64::Engine;
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

use self::client::Client;
use crate::session::{ErrorKind, ProviderError, Session};
use crate::trace::Exchange;
use crate::value::Json;

/// It has no `Debug`, as it holds secrets.
pub enum Data {
    /// Each key's value, in Base64.
    Read(BTreeMap<String, String>),
    /// A rehearsal asks no real cluster. It makes up a value for each key from this name.
    Rehearsed(String),
}

/// The kubeconfig is read on first use, and so anew in each round of `watch`, which renews a token.
pub struct Kubernetes<'a> {
    session: &'a Session,
    client: OnceCell<Result<Client, ProviderError>>,
}

impl<'a> Kubernetes<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, client: OnceCell::new() }
    }

    pub async fn secret(&self, namespace: &str, name: &str) -> Result<Data, ProviderError> {
        if self.session.is_sandbox() {
            return Ok(Data::Rehearsed(format!("{namespace}/{name}")));
        }
        let connect = || {
            Box::pin(async {
                let context = config::current(&|variable| std::env::var_os(variable))?;
                Client::new(&context).await
            })
        };
        let client = self.client.get_or_init(connect).await.as_ref().map_err(ProviderError::clone)?;
        let path = format!("/api/v1/namespaces/{namespace}/secrets/{name}");
        let exchange = Exchange { service: "Kubernetes".into(), operation: "GET".into(), ..Exchange::default() };
        let traced = self.session.settings().trace.as_ref().map(|trace| (trace, trace.open(exchange)));
        let reply = Box::pin(client.get(&path)).await;
        if let Some((trace, ticket)) = traced {
            trace.amend(ticket, |exchange| match &reply {
                Ok((status, _)) => exchange.status = Some(*status),
                Err(fault) => exchange.error = Some(fault.message.clone()),
            });
        }
        let (status, body) = reply?;
        if let Some(log) = &self.session.settings().log {
            log(&format!("Kubernetes GET {path}: {status}"));
        }
        interpret(&client.name, namespace, name, status, &body)
    }
}

/// Only a `Status` is quoted: any other body may hold the Secret.
fn interpret(cluster: &str, namespace: &str, name: &str, status: u16, body: &[u8]) -> Result<Data, ProviderError> {
    let reply: Json = serde_json::from_slice(body).unwrap_or_default();
    let said = reply["message"].as_str().filter(|_| reply["kind"] == "Status");
    let (kind, message, advice) = match (status, said) {
        (200, _) if reply["kind"] == "Secret" => {
            let data = reply["data"].as_object().into_iter().flatten();
            let text = |(key, value): (&String, &Json)| (key.clone(), value.as_str().unwrap_or_default().to_owned());
            return Ok(Data::Read(data.map(text).collect()));
        }
        (401, _) => (
            ErrorKind::Denied,
            format!("{cluster} does not accept the credentials"),
            "They may have expired. Check that `kubectl auth whoami` works.".to_owned(),
        ),
        (403, Some(said)) => (
            ErrorKind::Denied,
            format!("{cluster} denies reading the Secret: {said}"),
            format!(
                "Bind that user to a role that may get it: \
                 kubectl create role cloudrec -n {namespace} --verb=get --resource=secrets --resource-name={name}"
            ),
        ),
        (404, Some(_)) => (
            ErrorKind::NotFound,
            format!("{cluster} has no Secret {name} in the namespace {namespace}"),
            format!("Check the name, and that this is the right cluster: kubectl get secrets -n {namespace}"),
        ),
        (_, Some(said)) => (
            ErrorKind::Refused,
            format!("{cluster} answered with status {status}: {said}"),
            "Check that `kubectl get --raw /readyz` works.".to_owned(),
        ),
        (_, None) => (
            ErrorKind::Refused,
            format!("{cluster} answered with status {status}, and not as a Kubernetes API server does"),
            "Check the server in the kubeconfig, and any proxy before it.".to_owned(),
        ),
    };
    Err(ProviderError::new(kind, message).advise(advice))
}

impl Data {
    /// The bytes are taken untrimmed, as a pod and ACK's controllers take them.
    pub fn text(&self, key: &str) -> Result<String, ProviderError> {
        let data = match self {
            Self::Read(data) => data,
            Self::Rehearsed(name) => {
                return Ok(format!("sandbox{}", hex::encode(&Sha256::digest(format!("{name}:{key}"))[..8])));
            }
        };
        let Some(encoded) = data.get(key) else {
            let keys =
                if data.is_empty() { "none".to_owned() } else { Vec::from_iter(data.keys().cloned()).join(", ") };
            let fault = ProviderError::new(ErrorKind::NotFound, format!("the Secret has no key {key:?}"));
            return Err(fault.advise(format!("Add the key, or correct the reference. It has: {keys}")));
        };
        let bytes = base64::engine::general_purpose::STANDARD.decode(encoded).ok();
        match bytes.and_then(|bytes| String::from_utf8(bytes).ok()) {
            Some(text) if text.is_empty() => {
                Err(ProviderError::new(ErrorKind::NotFound, "the value is empty").advise("Give the key a value."))
            }
            Some(text) => Ok(text),
            None => Err(ProviderError::new(ErrorKind::Refused, "the value is not text")
                .advise("Store it as UTF-8, in Base64 if it is binary.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(status: u16, body: &str, key: &str) -> Result<String, String> {
        let data = interpret("the cluster", "shop", "db", status, body.as_bytes());
        data.and_then(|data| data.text(key)).map_err(|fault| fault.message)
    }

    #[test]
    fn a_value_is_untrimmed_text_that_is_not_empty() {
        let secret = r#"{"kind": "Secret", "data": {"line": "cHcK", "binary": "/w==", "empty": ""}}"#;
        assert_eq!(value(200, secret, "line").unwrap(), "pw\n");
        assert_eq!(value(200, secret, "binary").unwrap_err(), "the value is not text");
        assert_eq!(value(200, secret, "empty").unwrap_err(), "the value is empty");
        assert_eq!(value(200, r#"{"kind": "Secret"}"#, "line").unwrap_err(), "the Secret has no key \"line\"");
    }

    #[test]
    fn a_reply_that_is_not_the_api_servers_is_neither_quoted_nor_taken_for_a_missing_secret() {
        for status in [200, 302, 404] {
            let message = value(status, r#"{"message": "canary"}"#, "key").unwrap_err();
            assert!(message.ends_with("not as a Kubernetes API server does") && !message.contains("canary"));
        }
    }
}
