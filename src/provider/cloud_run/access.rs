//! Whether a workload's service account can read its secrets, and what to grant if not.

use std::collections::BTreeSet;

use super::api::Api;
use super::name::{Name, is_segment};
use super::secret_manager::Binding;
use crate::provider::{ErrorKind, ProviderError};
use crate::value::Json;

const ACCESSOR: &str = "roles/secretmanager.secretAccessor";
const READING_ROLES: [&str; 3] = [ACCESSOR, "roles/secretmanager.admin", "roles/owner"];
const DEFAULT_ACCOUNT_SUFFIX: &str = "-compute@developer.gserviceaccount.com";

fn account(workload: &Json) -> Option<&str> {
    workload["serviceAccount"].as_str().filter(|account| !account.is_empty())
}

fn who(workload: &Json) -> &str {
    account(workload).unwrap_or("the project's default compute service account")
}

/// The full names of the secrets that the workload's variables and volumes refer to.
fn secrets(workload: &Json, project: &str) -> BTreeSet<String> {
    fn items(list: &Json) -> impl Iterator<Item = &Json> {
        list.as_array().into_iter().flatten()
    }
    let variables = items(&workload["containers"]).flat_map(|container| items(&container["env"]));
    let references = variables.map(|variable| &variable["valueSource"]["secretKeyRef"]);
    let references = references.chain(items(&workload["volumes"]).map(|volume| &volume["secret"]));
    let names = references.filter_map(|reference| reference["secret"].as_str());
    let full = |name: &str| if name.contains('/') { name.into() } else { format!("projects/{project}/secrets/{name}") };
    names.filter(|name| name.split('/').all(is_segment)).map(full).collect()
}

fn may_read(account: Option<&str>, bindings: &[Binding]) -> bool {
    // What a custom role allows, and who is in a group, cannot be seen from here.
    let reading = |role: &str| READING_ROLES.contains(&role) || !role.starts_with("roles/");
    let mut members = bindings.iter().filter(|binding| reading(&binding.role)).flat_map(|binding| &binding.members);
    members.any(|member| match (member.strip_prefix("serviceAccount:"), account) {
        (Some(member), Some(account)) => member.eq_ignore_ascii_case(account),
        (Some(member), None) => member.ends_with(DEFAULT_ACCOUNT_SUFFIX),
        (None, _) => ["group:", "principalSet:", "all"].iter().any(|crowd| member.starts_with(crowd)),
    })
}

/// A missing grant is only a warning, since the project may give it. A secret whose policy is unreadable is skipped.
pub async fn warnings(api: &Api, name: &Name, model: &Json) -> Vec<String> {
    let workload = name.kind.workload(model);
    let mut warnings = Vec::new();
    for secret in secrets(workload, &name.project) {
        match api.secret_bindings(&secret).await {
            Ok(bindings) if !may_read(account(workload), &bindings) => warnings.push(format!(
                "the secret {secret} does not grant {ACCESSOR} to {}; unless the project does, this will fail",
                who(workload)
            )),
            Err(failure) if failure.is("NOT_FOUND") => warnings.push(format!("the secret {secret} does not exist")),
            _ => {}
        }
    }
    warnings
}

/// A failed deployment, with the grant that would fix it where the message points to one.
pub fn explain(message: String, workload: &Json) -> ProviderError {
    let lower = message.to_lowercase();
    let denied = ["denied", "permission", "access_check"].iter().any(|sign| lower.contains(sign));
    let grant = match () {
        () if !denied => None,
        () if lower.contains("secret") => Some(format!("{ACCESSOR} on the secret to {}", who(workload))),
        () if lower.contains("actas") => Some(format!("roles/iam.serviceAccountUser on {} to yourself", who(workload))),
        () if lower.contains("image") => {
            Some("roles/artifactregistry.reader on the image's repository to the Cloud Run service agent".to_owned())
        }
        () => None,
    };
    let advice = grant.map(|grant| format!("Grant {grant}, then apply again."));
    ProviderError { advice, ..ProviderError::new(ErrorKind::Refused, message) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Value;

    #[test]
    fn secrets_are_found_in_variables_and_volumes() {
        let workload = Value::yaml(
            "{containers: [{env: [{valueSource: {secretKeyRef: {secret: token}}}, {value: plain}]}],
              volumes: [{secret: {secret: projects/other/secrets/key}}, {secret: {secret: ../../up}}]}",
        );
        let found = Vec::from_iter(secrets(&workload.masked(), "demo"));
        assert_eq!(found, ["projects/demo/secrets/token", "projects/other/secrets/key"]);
    }

    #[test]
    fn only_a_reading_role_for_the_right_account_counts() {
        let bound = |role: &str, member: &str| {
            may_read(Some("app@p"), &[Binding { role: role.into(), members: vec![member.into()] }])
        };
        assert!(bound(ACCESSOR, "serviceAccount:app@p"));
        assert!(!bound(ACCESSOR, "serviceAccount:other@p"));
        assert!(!bound("roles/secretmanager.viewer", "serviceAccount:app@p"));
    }
}
