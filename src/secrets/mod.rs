//! Fetching what a spec looks up.

mod kubernetes;
mod local;
mod stores;
#[cfg(test)]
mod tests;
mod zones;

use std::collections::BTreeMap;
use std::path::Path;

use futures::future::join_all;

use self::kubernetes::Kubernetes;
use self::stores::Stores;
use crate::assets::Assets;
use crate::session::{ErrorKind, ProviderError, Session};
use crate::spec::Lookup;
use crate::value::{Json, Secret, Value};

/// The reply to one request. It has no `Debug`, as it may hold a secret.
enum Fetched {
    Secret(String),
    Plain(Value),
    Exports(BTreeMap<String, String>),
    Kubernetes(kubernetes::Data),
}

/// Resolves each lookup, in the order given. A fault names the reference and never a value.
///
/// `base` is the spec's folder, and `remembered` holds state's answers, of which a stack keeps its zones.
pub async fn fetch(
    session: &Session,
    assets: &Assets,
    base: &Path,
    remembered: &BTreeMap<String, Value>,
    lookups: &[Lookup],
) -> Vec<(Lookup, Result<Value, ProviderError>)> {
    let (stores, cluster) = (Stores::new(session), Kubernetes::new(session));
    let mut sources: Vec<Lookup> = lookups.iter().map(source).collect();
    sources.sort();
    sources.dedup();
    let requests: Vec<_> =
        sources.iter().map(|source| request(session, assets, &stores, &cluster, base, remembered, source)).collect();
    let answers: BTreeMap<_, _> = sources.iter().zip(join_all(requests).await).collect();
    let resolve = |lookup: &Lookup| {
        let answer = answers.get(&source(lookup))?.as_ref().map_err(ProviderError::clone);
        let value = answer.and_then(|fetched| pick(lookup, fetched));
        // A setup fault is not about this reference, so its message does not name it.
        let named = |fault: ProviderError| match fault.kind {
            ErrorKind::Setup => fault,
            _ => ProviderError { message: format!("{lookup}: {}", fault.message), ..fault },
        };
        Some((lookup.clone(), value.map_err(named)))
    };
    lookups.iter().filter_map(resolve).collect()
}

/// Lookups with the same source share one request, and so see one version of it.
fn source(lookup: &Lookup) -> Lookup {
    match lookup.clone() {
        Lookup::SecretsManager { id, stage, version, .. } => Lookup::SecretsManager { id, key: None, stage, version },
        Lookup::Parameter { name, .. } => Lookup::Parameter { name, secure: true },
        Lookup::Export(_) => Lookup::Export(String::new()),
        Lookup::Kept { object, .. } => Lookup::Kept { object, key: String::new() },
        Lookup::Kubernetes { namespace, name, .. } => Lookup::Kubernetes { namespace, name, key: String::new() },
        other => other,
    }
}

async fn request(
    session: &Session,
    assets: &Assets,
    stores: &Stores<'_>,
    cluster: &Kubernetes<'_>,
    base: &Path,
    remembered: &BTreeMap<String, Value>,
    source: &Lookup,
) -> Result<Fetched, ProviderError> {
    match source {
        Lookup::SecretsManager { id, stage, version, .. } => stores.secret(id, stage, version).await,
        Lookup::Parameter { name, .. } => stores.parameter(name).await,
        Lookup::Export(_) => stores.exports().await,
        Lookup::Zones(region) => {
            zones::of_stack(session, region, remembered.get(&source.to_string())).await.map(Fetched::Plain)
        }
        Lookup::Kept { object, .. } => assets.kept_secrets(object).await.map(Fetched::Secret),
        Lookup::Env(name) => local::variable(name).map(Fetched::Secret),
        Lookup::File(path) => local::file(&base.join(path)).map(Fetched::Secret),
        Lookup::Kubernetes { namespace, name, .. } => cluster.secret(namespace, name).await.map(Fetched::Kubernetes),
        Lookup::Output { .. } => Err(ProviderError::new(ErrorKind::NotFound, "that stack has not been applied")),
        Lookup::Template(_) => Err(ProviderError::new(ErrorKind::Refused, "a template is not a value")),
    }
}

fn pick(lookup: &Lookup, fetched: &Fetched) -> Result<Value, ProviderError> {
    let secret = |text: &str| Value::Secret(Secret::new(text, lookup.to_string()));
    match (fetched, lookup) {
        (Fetched::Secret(text), Lookup::SecretsManager { key: Some(key), .. } | Lookup::Kept { key, .. }) => {
            Ok(secret(&json_field(text, key)?))
        }
        // A SecureString stays a secret even behind a plain `ssm` reference.
        (Fetched::Secret(text), _) => Ok(secret(text)),
        (Fetched::Plain(Value::String(text)), _) if lookup.is_secret() => Ok(secret(text)),
        (Fetched::Plain(value), _) => Ok(value.clone()),
        (Fetched::Kubernetes(data), _) => {
            let key = if let Lookup::Kubernetes { key, .. } = lookup { key.as_str() } else { "" };
            Ok(secret(&data.text(key)?))
        }
        (Fetched::Exports(exports), _) => {
            let found = if let Lookup::Export(name) = lookup { exports.get(name) } else { None };
            found.map(|value| value.as_str().into()).ok_or_else(|| {
                ProviderError::new(ErrorKind::NotFound, "no stack in this account and region exports that name")
                    .advise("See `aws cloudformation list-exports`.")
            })
        }
    }
}

/// Neither the parser's message nor the other keys are shown: either may be part of the secret.
fn json_field(text: &str, key: &str) -> Result<String, ProviderError> {
    let Ok(Json::Object(fields)) = serde_json::from_str(text) else {
        let fault = ProviderError::new(ErrorKind::Refused, "the secret is not a JSON object, so it has no keys");
        return Err(fault.advise("Leave the key out of the reference to take the whole secret."));
    };
    match fields.get(key) {
        Some(Json::String(text)) => Ok(text.clone()),
        None | Some(Json::Null) => {
            Err(ProviderError::new(ErrorKind::NotFound, format!("the secret has no key {key:?}"))
                .advise("Add the key to the secret, or correct the reference. Case matters."))
        }
        Some(other) => Ok(other.to_string()),
    }
}
