//! Importing from the objects of AWS Controllers for Kubernetes.

mod manifest;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use async_trait::async_trait;

use self::manifest::{ACK_DOMAIN, Manifest};
use super::document::Document;
use super::importer::Importer;
use super::inventory::{Input, Inventory, LettingGo, LettingGoStep, Selection, Skipped};
use super::mapping::map_objects;
use super::object::{Family, Object};
use super::rule::Rules;
use crate::refresh::Refresh;
use crate::runtime::{RunError, shell_word};

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::parse(include_str!("kinds.yaml"), ""));

pub struct AckManifests {
    manifests: Vec<Manifest>,
}

impl AckManifests {
    pub fn read(files: &[PathBuf]) -> Result<Self, RunError> {
        let mut all = Self { manifests: Vec::new() };
        for file in files {
            let document = Document::read(file, "Give what `kubectl get KINDS --all-namespaces -o yaml` prints.")?;
            all.manifests.extend(manifest::parse(&document)?);
        }
        let mut seen = HashSet::new();
        all.manifests.retain(|manifest| seen.insert(manifest.origin()));
        Ok(all)
    }
}

fn object(manifest: &Manifest) -> Result<Object, String> {
    let service = manifest.service().ok_or("its kind belongs to no ACK controller")?;
    if manifest.object["metadata"]["deletionTimestamp"].is_string() {
        return Err("it is being deleted".to_owned());
    }
    if manifest.object["status"].is_null() {
        return Err("it has no status: ACK never created it, or the file did not come from `kubectl get`".to_owned());
    }
    if !manifest.was_created() {
        return Err("by its status, ACK never created it".to_owned());
    }
    let references = manifest.references().map_err(|field| format!("its {field} does not name a key of a Secret"))?;
    let kind = format!("{service}/{}", manifest.kind);
    let object = Object::new(manifest.origin(), manifest.name.clone(), Family::Own, &kind, manifest.attributes());
    let stated = |name: &str| manifest.object["status"]["ackResourceMetadata"][name].as_str().map(String::from);
    // The controller stamps its own region on a global resource too.
    let is_global = object.region.is_none() && object.text("arn").is_some() && service != "s3";
    Ok(Object {
        account: object.account.clone().or_else(|| stated("ownerAccountID")),
        region: if is_global { None } else { object.region.clone().or_else(|| stated("region")) },
        references,
        ..object
    })
}

#[async_trait(?Send)]
impl Importer for AckManifests {
    fn describe(&self) -> String {
        "ACK's objects".to_owned()
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let (mut inventory, mut objects) = (Inventory::default(), Vec::new());
        for manifest in &self.manifests {
            if manifest.group.is_empty() && manifest.kind == "Secret" {
                inventory.secrets.extend(manifest.secret_values());
            } else if manifest.group == ACK_DOMAIN {
                inventory.notes.push(format!("{} is passed over: it stands for no resource.", manifest.origin()));
            } else if manifest.annotation("read-only") == Some("true") {
                inventory.notes.push(format!("{} is passed over: it is read-only to ACK.", manifest.origin()));
            } else {
                match object(manifest) {
                    Ok(object) => objects.push(object),
                    Err(reason) => inventory.skipped.push(Skipped::new(manifest.origin(), reason)),
                }
            }
        }
        Ok(map_objects(&objects, &RULES, inventory, &refresh.context.registry, refresh.header.account.as_ref()))
    }

    fn letting_go(&self, refresh: &Refresh<'_>, selection: &Selection) -> LettingGo {
        let imported: HashSet<_> = selection.origins().collect();
        let manifests = self.manifests.iter().filter(|manifest| imported.contains(manifest.origin().as_str()));
        let objects: Vec<_> = manifests.map(Manifest::for_kubectl).collect();
        let each = |before: &str, after: &str| -> Vec<String> {
            objects.iter().map(|object| format!("kubectl {before} {object}{after}")).collect()
        };
        let steps = vec![
            LettingGoStep::new(
                "Tell the controller to keep each resource. If Argo CD, Flux or Helm applies it, annotate it there too.",
                each("annotate --overwrite", &format!(" {ACK_DOMAIN}/deletion-policy=retain")),
                "deleting an object destroys its resource, and a database goes without a final snapshot.",
            ),
            LettingGoStep::new(
                "Check that each of these prints `retain`.",
                each("get", r#" -o 'jsonpath={.metadata.annotations.services\.k8s\.aws/deletion-policy}{"\n"}'"#),
                "an annotation that failed or was synced away goes unseen, and the next step destroys that resource.",
            ),
            LettingGoStep::new(
                "Take the objects out of whatever applies them, and delete them. Keep the Secrets.",
                each("delete", ""),
                "the controller keeps writing, and undoes what cloudrec applies.",
            ),
        ];
        let mut resend = String::new();
        for found in selection.taken.iter().map(|taken| &taken.found) {
            for (path, _) in found.inputs.iter().filter(|(_, input)| matches!(input, Input::Reference(_))) {
                resend += &format!(" --resend {}", shell_word(&format!("{}{path}", found.name)));
            }
        }
        let warning = format!(
            "ACK does not notice when a Secret changes, so a Secret may already differ from the real password. cloudrec \
             follows it from now on. To send its present value: cloudrec apply{}{resend}",
            refresh.source.provenance.flags
        );
        let warnings = if resend.is_empty() { Vec::new() } else { vec![warning] };
        LettingGo { tool: "ACK", steps, warnings, ..LettingGo::default() }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rules_fit_the_schemas() {
        assert!(super::RULES.check() >= 50);
    }
}
