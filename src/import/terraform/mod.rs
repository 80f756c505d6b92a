//! Importing from Terraform's or OpenTofu's state. It gives identity and secrets; the values come from the account.

mod letting_go;
mod state;

use std::path::Path;
use std::sync::LazyLock;

use async_trait::async_trait;

use self::state::Instance;
use super::document::Document;
use super::importer::Importer;
use super::inventory::{Inventory, LettingGo, Selection, Skipped};
use super::mapping::map_objects;
use super::object::{Family, Object, attribute, folded, is_credential, secrets_in};
use super::rule::{Rules, values_of};
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::value::{Json, Secret};

/// Pulumi's `aws` provider is made from Terraform's, and has the same rules.
pub(super) static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::parse(include_str!("kinds.yaml"), "aws_"));

/// Names that say only that there is no other of the type in a module.
const FILLER_NAMES: [&str; 3] = ["this", "main", "default"];

pub struct TerraformState {
    instances: Vec<Instance>,
    sensitive_outputs: Vec<Json>,
}

impl TerraformState {
    pub fn read(file: &Path) -> Result<Self, RunError> {
        let help = "Give what `terraform state pull` or `tofu state pull` prints, from Terraform 0.12 on.";
        let document = Document::read(file, help)?;
        let (instances, sensitive_outputs) = state::parse(&document)?;
        Ok(Self { instances, sensitive_outputs })
    }
}

/// What is marked, and what is a credential by its name: older versions mark only what a configuration has marked.
pub(super) fn secrets_of<'j>(kind: &str, attributes: &'j Json, marked: impl Iterator<Item = &'j Json>) -> Vec<Secret> {
    let fields = attributes.as_object().into_iter().flatten();
    let named = fields.filter(|(name, value)| value.is_string() && is_credential(name)).map(|(_, value)| value);
    let rule = RULES.get(&folded(kind)).and_then(|rule| rule.chosen(&values_of(attributes)));
    let public: Vec<_> = rule.iter().flat_map(|rule| &rule.public).filter_map(|it| attribute(attributes, it)).collect();
    marked.chain(named).filter(|value| !public.contains(value)).flat_map(secrets_in).collect()
}

/// `network blue private a` for `module.network["blue"].aws_subnet.private["a"]`.
fn label(instance: &Instance) -> String {
    let mut words: Vec<&str> = Vec::new();
    for (name, key) in &instance.modules {
        words.push(name);
        words.extend(key.as_deref());
    }
    if instance.name != FILLER_NAMES[0] && (words.is_empty() || !FILLER_NAMES.contains(&instance.name.as_str())) {
        words.push(&instance.name);
    }
    words.extend(instance.key.as_str());
    words.dedup();
    words.join(" ")
}

#[async_trait(?Send)]
impl Importer for TerraformState {
    fn describe(&self) -> String {
        "Terraform's state".to_owned()
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let (mut inventory, mut objects) = (Inventory::default(), Vec::new());
        inventory.secrets.extend(self.sensitive_outputs.iter().flat_map(secrets_in));
        for instance in &mut self.instances {
            let (origin, label, attributes) = (instance.address(), label(instance), instance.attributes.take());
            let (prefix, kind) = instance.type_name.split_once('_').unwrap_or_default();
            // `random_password` keeps its value as `result`.
            let generated = if instance.type_name == "random_password" { attributes.get("result") } else { None };
            let secrets = secrets_of(kind, &attributes, instance.sensitive.iter().chain(generated));
            let family = match prefix {
                _ if !instance.is_managed => Err(None),
                _ if instance.is_deposed => Err(Some(
                    "a replacement left it, and Terraform has yet to delete it; run `terraform apply` before letting go",
                )),
                "aws" => Ok(Family::Own),
                "awscc" => Ok(Family::CloudControl),
                _ => Err(Some("it belongs to a provider other than aws and awscc")),
            };
            match family {
                Ok(family) => objects.push(Object {
                    number: if instance.is_alone { None } else { instance.key.as_u64() },
                    secrets,
                    provider: instance.provider.clone(),
                    ..Object::new(origin, label, family, kind, attributes)
                }),
                Err(reason) => {
                    let origin = if instance.is_deposed { format!("{origin} (deposed)") } else { origin };
                    inventory.skipped.extend(reason.map(|reason| Skipped::new(origin, reason)));
                    inventory.secrets.extend(secrets);
                }
            }
        }
        let tainted = self.instances.iter().filter(|instance| instance.is_tainted && !instance.is_deposed);
        let note =
            |it: &Instance| format!("{} is tainted. Terraform would replace it; cloudrec will not.", it.address());
        inventory.notes.extend(tainted.map(note));
        Ok(map_objects(&objects, &RULES, inventory, &refresh.context.registry, refresh.header.account.as_ref()))
    }

    fn letting_go(&self, refresh: &Refresh<'_>, selection: &Selection) -> LettingGo {
        letting_go::steps(&self.instances, &selection.origins().collect(), refresh.source)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rules_fit_the_schemas() {
        assert!(super::RULES.check() >= 200);
    }
}
