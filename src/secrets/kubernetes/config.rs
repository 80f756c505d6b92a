//! Which cluster to ask, and as whom: the kubeconfig's current context, or the pod's service account.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base64::Engine;
use serde::Deserialize;

use crate::secrets::local;
use crate::session::{ErrorKind, ProviderError};

const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
/// The limit on a kubeconfig, in bytes. It holds some thousand clusters.
const MAX_CONFIG: u64 = 8 << 20;

/// None of these types has `Debug`, as they hold credentials.
pub struct Context {
    /// What messages call it.
    pub name: String,
    pub cluster: Cluster,
    pub user: User,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Cluster {
    pub server: String,
    pub tls_server_name: Option<String>,
    pub insecure_skip_tls_verify: bool,
    pub proxy_url: Option<String>,
    certificate_authority: Option<String>,
    pub certificate_authority_data: Option<String>,
    /// What its paths are relative to.
    #[serde(skip)]
    folder: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct User {
    token: Option<String>,
    #[serde(rename = "tokenFile")]
    token_file: Option<String>,
    client_certificate: Option<String>,
    client_certificate_data: Option<String>,
    client_key: Option<String>,
    client_key_data: Option<String>,
    pub exec: Option<Exec>,
    #[serde(rename = "as")]
    pub as_user: Option<String>,
    pub as_uid: Option<String>,
    pub as_groups: Option<Vec<String>>,
    as_user_extra: Option<serde_yaml::Mapping>,
    auth_provider: Option<serde_yaml::Mapping>,
    username: Option<String>,
    #[serde(skip)]
    pub folder: PathBuf,
}

/// A credential plugin, such as `aws eks get-token`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exec {
    pub api_version: String,
    pub command: String,
    pub args: Option<Vec<String>>,
    pub env: Option<Vec<Variable>>,
    pub provide_cluster_info: bool,
}

#[derive(Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Kubeconfig {
    current_context: Option<String>,
    contexts: Option<Vec<Named<Pairing>>>,
    clusters: Option<Vec<Named<Cluster>>>,
    users: Option<Vec<Named<User>>>,
}

#[derive(Deserialize)]
struct Named<T> {
    name: String,
    #[serde(alias = "context", alias = "cluster", alias = "user")]
    content: Option<T>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pairing {
    cluster: String,
    user: String,
}

pub fn unusable(message: impl Into<String>) -> ProviderError {
    ProviderError::new(ErrorKind::Refused, message).advise("See `kubectl config view --minify`.")
}

/// kubectl writes a setting that is unset as empty text.
pub fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().filter(|text| !text.is_empty())
}

/// A PEM document that the kubeconfig holds in Base64, or names.
fn pem(
    key: &str,
    data: &Option<String>,
    file: &Option<String>,
    folder: &Path,
) -> Result<Option<String>, ProviderError> {
    let Some(data) = given(data) else { return given(file).map(|file| read(&folder.join(file))).transpose() };
    let bytes = base64::engine::general_purpose::STANDARD.decode(data.split_whitespace().collect::<String>());
    let text = bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.map(Some).ok_or_else(|| unusable(format!("the kubeconfig's {key}-data is not a PEM document in Base64")))
}

fn read(file: &Path) -> Result<String, ProviderError> {
    local::text_file(file, MAX_CONFIG).map_err(|fault| unusable(fault.message))
}

impl Cluster {
    pub fn authority(&self) -> Result<Option<String>, ProviderError> {
        pem("certificate-authority", &self.certificate_authority_data, &self.certificate_authority, &self.folder)
    }
}

impl User {
    /// The file wins, as in kubectl, since it is what gets renewed.
    pub fn token(&self) -> Result<Option<String>, ProviderError> {
        let from_file = given(&self.token_file).map(|file| read(&self.folder.join(file))).transpose()?;
        Ok(from_file.as_deref().or(given(&self.token)).map(|token| token.trim().to_owned()))
    }

    /// The client certificate and its key, as one PEM document.
    pub fn identity(&self) -> Result<Option<String>, ProviderError> {
        let certificate =
            pem("client-certificate", &self.client_certificate_data, &self.client_certificate, &self.folder)?;
        match (certificate, pem("client-key", &self.client_key_data, &self.client_key, &self.folder)?) {
            (Some(certificate), Some(key)) => Ok(Some(format!("{certificate}\n{key}"))),
            (None, None) => Ok(None),
            _ => Err(unusable("the kubeconfig's user has only one of client-certificate and client-key")),
        }
    }

    /// Ignoring one of these would ask as somebody else than the kubeconfig means.
    fn unsupported_setting(&self) -> Option<&'static str> {
        let is_set = |map: &Option<serde_yaml::Mapping>| map.as_ref().is_some_and(|map| !map.is_empty());
        let settings = [
            ("auth-provider", is_set(&self.auth_provider)),
            ("as-user-extra", is_set(&self.as_user_extra)),
            ("username", given(&self.username).is_some()),
        ];
        settings.into_iter().find_map(|(name, is_set)| is_set.then_some(name))
    }
}

/// A kubeconfig that is named or present decides, even if it is broken: the pod's own cluster may be another one.
pub fn current(variable: &dyn Fn(&str) -> Option<OsString>) -> Result<Context, ProviderError> {
    let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
    if let Some(list) = variable("KUBECONFIG") {
        let files: Vec<_> = std::env::split_paths(&list).filter(|file| file.exists()).collect();
        if files.is_empty() {
            return Err(unusable(format!("KUBECONFIG names {}, which does not exist", list.display())));
        }
        return merge(&files);
    }
    let home = variable("HOME").or_else(|| variable("USERPROFILE"));
    if let Some(file) = home.map(|home| Path::new(&home).join(".kube").join("config")).filter(|file| file.exists()) {
        return merge(&[file]);
    }
    let Some(host) = variable("KUBERNETES_SERVICE_HOST") else {
        let message = "there is no kubeconfig, and this is not a pod";
        return Err(ProviderError::new(ErrorKind::Refused, message).advise("Set KUBECONFIG, or write ~/.kube/config."));
    };
    let port = variable("KUBERNETES_SERVICE_PORT").unwrap_or_else(|| "443".into());
    of_pod(&host.to_string_lossy(), &port.to_string_lossy(), Path::new(SERVICE_ACCOUNT))
}

pub fn of_pod(host: &str, port: &str, folder: &Path) -> Result<Context, ProviderError> {
    if !folder.join("token").exists() {
        let message = format!("this pod has no service account token in {}", folder.display());
        let advice = "Set automountServiceAccountToken: true on the pod, or set KUBECONFIG.";
        return Err(ProviderError::new(ErrorKind::Refused, message).advise(advice));
    }
    let server = if host.contains(':') { format!("https://[{host}]:{port}") } else { format!("https://{host}:{port}") };
    let certificate_authority = Some("ca.crt".to_owned());
    Ok(Context {
        name: "the pod's service account".to_owned(),
        cluster: Cluster { server, certificate_authority, folder: folder.to_owned(), ..Cluster::default() },
        user: User { token_file: Some("token".to_owned()), folder: folder.to_owned(), ..User::default() },
    })
}

/// The parser's own message is left out, since it may quote a token.
fn parse(file: &Path) -> Result<Kubeconfig, ProviderError> {
    let parsed: Result<Option<Kubeconfig>, _> = serde_yaml::from_str(&read(file)?);
    parsed.map(Option::unwrap_or_default).map_err(|error| {
        let line = error.location().map(|at| format!(": see line {}", at.line())).unwrap_or_default();
        unusable(format!("{} is not a kubeconfig{line}", file.display()))
    })
}

/// As in kubectl, the first file to define a name wins.
fn merge(files: &[PathBuf]) -> Result<Context, ProviderError> {
    let mut parsed = Vec::new();
    for file in files {
        parsed.push((parse(file)?, file.parent().unwrap_or(Path::new(""))));
    }
    let Some(name) = parsed.iter().find_map(|(config, _)| given(&config.current_context)).map(String::from) else {
        let fault = ProviderError::new(ErrorKind::Refused, "the kubeconfig has no current context");
        return Err(fault.advise("Choose one with `kubectl config use-context`."));
    };
    let (pairing, _) = take(&mut parsed, "context", &name, |config| &mut config.contexts)?;
    let (cluster, folder) = take(&mut parsed, "cluster", &pairing.cluster, |config| &mut config.clusters)?;
    let cluster = Cluster { folder, ..cluster };
    let (user, folder) = match pairing.user.as_str() {
        "" => Default::default(),
        user => take(&mut parsed, "user", user, |config| &mut config.users)?,
    };
    if let Some(setting) = user.unsupported_setting() {
        let message =
            format!("the kubeconfig's user {:?} has `{setting}`, which cloudrec does not support", pairing.user);
        return Err(unusable(message).advise("Give it a token, a client certificate or an exec plugin."));
    }
    Ok(Context { name: format!("the context {name:?}"), cluster, user: User { folder, ..user } })
}

/// The first definition of `name`, and the folder of its file.
fn take<T: Default>(
    files: &mut [(Kubeconfig, &Path)],
    kind: &str,
    name: &str,
    list: fn(&mut Kubeconfig) -> &mut Option<Vec<Named<T>>>,
) -> Result<(T, PathBuf), ProviderError> {
    for (config, folder) in files {
        if let Some(found) = list(config).iter_mut().flatten().find(|entry| entry.name == name) {
            return Ok((found.content.take().unwrap_or_default(), folder.to_path_buf()));
        }
    }
    Err(unusable(format!("the kubeconfig defines no {kind} {name:?}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROD: &str = "
current-context: prod
contexts: [{name: prod, context: {cluster: main, user: deployer}}]
clusters: [{name: main, cluster: {server: 'https://127.0.0.1:1'}}]
users: [{name: deployer, user: {token: canary}}]
";

    /// The context that these files give, as the list in `KUBECONFIG`.
    fn of_files(files: &[(&str, &str)]) -> Result<(Context, tempfile::TempDir), String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let configs = files.iter().map(|(name, _)| *name).filter(|name| name.ends_with("config"));
        let list = std::env::join_paths(["missing"].into_iter().chain(configs).map(|it| folder.path().join(it)));
        let variable = |name: &str| match name {
            "KUBECONFIG" => list.as_ref().ok().cloned(),
            _ => Some("127.0.0.1".into()),
        };
        Ok((current(&variable).map_err(|fault| fault.message)?, folder))
    }

    #[test]
    fn the_first_file_to_define_a_name_wins_and_its_paths_are_its_own() {
        let first = "current-context: ''\nclusters: null\nusers: [{name: deployer, user: {tokenFile: token}}]";
        let files = [("config", ""), ("a/config", first), ("a/token", "renewed\n"), ("b/config", PROD)];
        let (context, _folder) = of_files(&files).unwrap();
        assert_eq!(context.cluster.server, "https://127.0.0.1:1");
        assert_eq!(context.user.token().unwrap().unwrap(), "renewed");
    }

    #[test]
    fn a_kubeconfig_that_cannot_be_used_is_named_and_never_gives_way_to_the_pod() {
        for (old, new, cause) in [
            ("current-context: prod", "", "no current context"),
            ("name: main", "name: other", "no cluster \"main\""),
            ("user: {token: canary}", "user: canary", "is not a kubeconfig: see line 5"),
            ("token: canary", "auth-provider: {name: oidc}", "`auth-provider`"),
        ] {
            let message = of_files(&[("config", &PROD.replace(old, new))]).err().unwrap();
            assert!(message.contains(cause) && !message.contains("canary"), "{message}");
        }
        assert!(of_files(&[]).err().unwrap().starts_with("KUBECONFIG names"));
    }

    #[test]
    fn a_pod_uses_its_mounted_token_and_authority() {
        let folder = tempfile::tempdir().unwrap();
        assert!(of_pod("::1", "443", folder.path()).err().unwrap().message.contains("no service account token"));
        std::fs::write(folder.path().join("token"), "mounted").unwrap();
        std::fs::write(folder.path().join("ca.crt"), "authority").unwrap();
        let Context { cluster, user, .. } = of_pod("::1", "443", folder.path()).unwrap();
        assert_eq!(cluster.server, "https://[::1]:443");
        assert_eq!([user.token(), cluster.authority()].map(|it| it.unwrap().unwrap()), ["mounted", "authority"]);
    }
}
