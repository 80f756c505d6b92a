//! Runs the credential plugin that the user's kubeconfig names. A spec has no say in which program that is.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::config::{Context, Exec, given};
use crate::session::{ErrorKind, ProviderError};

/// It may be waiting for its user to sign in with a browser.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Credential {
    pub token: Option<String>,
    pub client_certificate_data: Option<String>,
    pub client_key_data: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    status: Credential,
}

pub async fn credential(exec: &Exec, context: &Context) -> Result<Credential, ProviderError> {
    let failed = |what: String| {
        let message = format!("the kubeconfig's credential plugin `{}` {what}", exec.command);
        ProviderError::new(ErrorKind::Denied, message).advise("Check that `kubectl auth whoami` works.")
    };
    let mut request = json!({"apiVersion": exec.api_version, "kind": "ExecCredential", "spec": {"interactive": false}});
    if exec.provide_cluster_info {
        let cluster = &context.cluster;
        request["spec"]["cluster"] =
            json!({"server": cluster.server, "certificate-authority-data": cluster.certificate_authority_data});
    }
    let is_path = Path::new(&exec.command).components().count() > 1;
    let program = if is_path { context.user.folder.join(&exec.command) } else { PathBuf::from(&exec.command) };
    let mut command = Command::new(program);
    command.args(exec.args.iter().flatten()).envs(exec.env.iter().flatten().map(|it| (&it.name, &it.value)));
    // As under kubectl, what it has to tell its user goes straight to them.
    command.env("KUBERNETES_EXEC_INFO", request.to_string()).stdin(Stdio::null()).stderr(Stdio::inherit());
    let output = match tokio::time::timeout(TIMEOUT, tokio::task::spawn_blocking(move || command.output())).await {
        Ok(Ok(Ok(output))) => output,
        Ok(Ok(Err(error))) => return Err(failed(format!("cannot be run: {error}"))),
        _ => return Err(failed(format!("did not answer within {} seconds", TIMEOUT.as_secs()))),
    };
    if !output.status.success() {
        return Err(failed(format!("failed ({})", output.status)));
    }
    let credential = serde_json::from_slice(&output.stdout).ok().map(|Answer { status }| status);
    let is_whole = |it: &Credential| given(&it.token).or(given(&it.client_key_data)).is_some();
    credential.filter(is_whole).ok_or_else(|| failed("printed no ExecCredential".to_owned()))
}
