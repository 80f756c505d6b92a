//! Kubernetes objects, as `kubectl get -o yaml` prints them.

use base64::Engine;

use super::super::document::Document;
use super::super::object::{items, secrets_in};
use crate::runtime::{RunError, shell_word};
use crate::value::{Json, Secret};

pub(super) const ACK_DOMAIN: &str = "services.k8s.aws";

pub(super) struct Manifest {
    /// The API group, which is empty for Kubernetes' own kinds.
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub object: Json,
}

/// The characters of a Secret's name and keys. Others could end a `{{resolve:…}}` early.
fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

impl Manifest {
    fn of(object: &Json) -> Option<Self> {
        let metadata = &object["metadata"];
        Some(Self {
            group: object["apiVersion"].as_str()?.rsplit_once('/').map_or("", |(group, _)| group).to_owned(),
            kind: object["kind"].as_str()?.to_owned(),
            namespace: metadata["namespace"].as_str().unwrap_or("default").to_owned(),
            name: metadata["name"].as_str()?.to_owned(),
            object: object.clone(),
        })
    }

    /// The AWS service whose controller has this kind.
    pub fn service(&self) -> Option<&str> {
        self.group.strip_suffix(ACK_DOMAIN)?.strip_suffix('.')
    }

    pub fn origin(&self) -> String {
        format!(
            "{} {}/{}",
            self.service().map_or(self.kind.clone(), |it| format!("{it}/{}", self.kind)),
            self.namespace,
            self.name
        )
    }

    /// The words by which kubectl finds it.
    pub fn for_kubectl(&self) -> String {
        let object = format!("{}.{}/{}", self.kind.to_lowercase(), self.group, self.name);
        format!("-n {} {}", shell_word(&self.namespace), shell_word(&object))
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.object["metadata"]["annotations"][format!("{ACK_DOMAIN}/{name}")].as_str()
    }

    fn condition(&self, name: &str) -> Option<&Json> {
        items(&self.object["status"]["conditions"]).iter().find(|it| it["type"] == name && it["status"] == "True")
    }

    /// Whether the controller has made or adopted a resource. If not, one of the same name is someone else's.
    pub fn was_created(&self) -> bool {
        let (status, terminal) = (&self.object["status"], self.condition("ACK.Terminal"));
        let is_anothers =
            terminal.and_then(|it| it["message"].as_str()).is_some_and(|it| it.contains("already exists"));
        // Some kinds never get an ARN. Their other fields come from the service's replies.
        let mut fields = status.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        let has_reply = fields.any(|name| !["ackResourceMetadata", "conditions"].contains(&name));
        let is_synced = terminal.is_none() && self.condition("ACK.ResourceSynced").is_some();
        !is_anothers && (status["ackResourceMetadata"]["arn"].is_string() || has_reply || is_synced)
    }

    /// The fields of `spec` and `status` together, and the ARN.
    pub fn attributes(&self) -> Json {
        let sections = ["spec", "status"].into_iter().filter_map(|section| self.object[section].as_object());
        let mut attributes: serde_json::Map<_, _> = sections.flat_map(Clone::clone).collect();
        attributes.insert("arn".to_owned(), self.object["status"]["ackResourceMetadata"]["arn"].clone());
        attributes.into()
    }

    /// Each SecretKeyReference in `spec`, as a `k8s` reference. The error is the field of one that is not valid.
    pub fn references(&self) -> Result<Vec<(Vec<String>, String)>, String> {
        let (mut found, mut open) = (Vec::new(), vec![(Vec::new(), &self.object["spec"])]);
        while let Some((path, value)) = open.pop() {
            let below = |step: String| [path.as_slice(), &[step]].concat();
            open.extend(items(value).iter().enumerate().map(|(index, item)| (below(index.to_string()), item)));
            let Some(fields) = value.as_object() else { continue };
            let has_other_fields = fields.keys().any(|key| !["namespace", "name", "key"].contains(&key.as_str()));
            match (value["name"].as_str(), value["key"].as_str()) {
                (Some(name), Some(key)) if !has_other_fields && !path.is_empty() => {
                    let namespace = value["namespace"].as_str().filter(|it| !it.is_empty()).unwrap_or(&self.namespace);
                    if ![namespace, name, key].into_iter().all(is_name) {
                        return Err(path.join("."));
                    }
                    found.push((path.clone(), format!("{{{{resolve:k8s:{namespace}/{name}:{key}}}}}")));
                }
                _ => open.extend(fields.iter().map(|(key, child)| (below(key.clone()), child))),
            }
        }
        Ok(found)
    }

    /// The values of a Secret.
    pub fn secret_values(&self) -> Vec<Secret> {
        let decoded = |value: &Json| {
            let bytes = base64::engine::general_purpose::STANDARD.decode(value.as_str()?).ok()?;
            String::from_utf8(bytes).ok()
        };
        let data = self.object["data"].as_object().into_iter().flat_map(|data| data.values());
        [secrets_in(&data.filter_map(decoded).collect()), secrets_in(&self.object["stringData"])].concat()
    }
}

pub(super) fn parse(document: &Document) -> Result<Vec<Manifest>, RunError> {
    let documents = document.yaml()?;
    let objects =
        documents.iter().flat_map(|it| it["items"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    let refused =
        |number| document.error(format!("is no manifest: its object {number} lacks an apiVersion, kind or name"));
    let manifests = objects.zip(1..).map(|(object, number)| Manifest::of(object).ok_or_else(|| refused(number)));
    let manifests = manifests.collect::<Result<_, _>>()?;
    // kubectl prints a list's kind after its items.
    if documents
        .iter()
        .any(|list| list["items"].is_array() && !list["kind"].as_str().is_some_and(|it| it.ends_with("List")))
    {
        return Err(document.error("is truncated: its items are not followed by `kind: List`"));
    }
    Ok(manifests)
}
