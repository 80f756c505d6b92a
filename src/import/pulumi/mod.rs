//! Importing from what `pulumi stack export` prints.

mod deployment;
mod letting_go;

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use async_trait::async_trait;
use serde::Deserialize;

use self::deployment::Resource;
use super::document::Document;
use super::importer::Importer;
use super::inventory::{Inventory, LettingGo, Selection, Skipped};
use super::mapping::map_objects;
use super::object::{Family, Object, folded, is_credential};
use super::rule::values_of;
use super::terraform::{RULES, secrets_of};
use crate::refresh::Refresh;
use crate::runtime::RunError;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Spellings {
    modules: HashMap<String, String>,
    aws: HashMap<String, String>,
    aws_native: HashMap<String, String>,
}

/// The file is part of the binary, and a test proves that it parses.
static SPELLINGS: LazyLock<Spellings> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("kinds.yaml")).expect("kinds.yaml is valid"));

/// The kind that a token such as `aws:ec2/vpc:Vpc` stands for. `None` for another provider's.
fn kind(token: &str) -> Option<(Family, String)> {
    let (package, rest) = token.split_once(':')?;
    if package == "aws-native" {
        let renamed =
            SPELLINGS.aws_native.iter().find_map(|(old, new)| Some(format!("{new}{}", rest.strip_prefix(old)?)));
        return Some((Family::CloudControl, renamed.unwrap_or_else(|| rest.to_owned())));
    }
    let (module, class) = if package == "aws" { rest.split_once(':')? } else { return None };
    let module = module.split('/').next()?;
    // Several classes were issued a second time, for the same Terraform type.
    let class = class.strip_suffix("V2").or(class.strip_suffix("v2")).unwrap_or(class);
    let usual = format!("{module}:{class}");
    let others = [SPELLINGS.aws.get(&usual).cloned(), SPELLINGS.modules.get(module).map(|it| format!("{it}{class}"))];
    let with_rule =
        [Some(usual.clone())].into_iter().chain(others).flatten().find(|it| RULES.get(&folded(it)).is_some());
    Some((Family::Own, with_rule.unwrap_or(usual)))
}

pub struct PulumiStack {
    resources: Vec<Resource>,
}

impl PulumiStack {
    pub fn read(file: &Path) -> Result<Self, RunError> {
        let document = Document::read(file, "Give what `pulumi stack export --show-secrets` prints.")?;
        let resources = deployment::parse(&document)?;
        for resource in resources.iter().filter(|resource| resource.is_owned()) {
            let Some((_, kind)) = kind(&resource.token) else { continue };
            let rule = RULES.get(&folded(&kind)).and_then(|rule| rule.chosen(&values_of(&resource.attributes)));
            let public = |name: &String| rule.is_some_and(|rule| rule.cannot.is_some() || rule.public.contains(name));
            // A read may give such a value back, and only its text would tell it from the rest.
            if let Some(name) = resource.encrypted.iter().find(|name| !is_credential(name) && !public(name)) {
                let reason =
                    format!("has `{name}` of {} encrypted, so it could not be kept out of the spec", resource.urn);
                return Err(document.error(reason));
            }
        }
        Ok(Self { resources })
    }
}

#[async_trait(?Send)]
impl Importer for PulumiStack {
    fn describe(&self) -> String {
        "a Pulumi stack".to_owned()
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let (mut inventory, mut objects) = (Inventory::default(), Vec::new());
        for resource in &mut self.resources {
            let (kind, attributes, urn) = (kind(&resource.token), resource.attributes.take(), resource.urn.clone());
            let secrets = secrets_of(kind.as_ref().map_or("", |(_, kind)| kind), &attributes, resource.secrets.iter());
            match kind {
                _ if !resource.is_owned() => {}
                _ if resource.awaits_deletion => inventory.skipped.push(Skipped::new(
                    format!("{urn} (replaced)"),
                    "a replacement left it, and Pulumi has yet to delete it; run `pulumi up` before letting go",
                )),
                None => {
                    inventory.skipped.push(Skipped::new(urn, "it belongs to a provider other than aws and aws-native"))
                }
                Some((family, kind)) => {
                    inventory.notes.extend(resource.encrypted.iter().filter(|name| is_credential(name)).map(|name| {
                        format!("{urn}: `{name}` is encrypted, so the spec lacks it. --show-secrets would export it.")
                    }));
                    let object = Object::new(urn, resource.name().to_owned(), family, &kind, attributes);
                    objects.push(Object { secrets, provider: resource.provider.clone(), ..object });
                    continue;
                }
            }
            inventory.secrets.extend(secrets);
        }
        Ok(map_objects(&objects, &RULES, inventory, &refresh.context.registry, refresh.header.account.as_ref()))
    }

    fn letting_go(&self, _: &Refresh<'_>, selection: &Selection) -> LettingGo {
        letting_go::steps(&self.resources, &selection.origins().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_stands_for_the_kind_that_terraform_or_cloud_control_has() {
        for (token, expected) in [
            ("aws:ec2/vpc:Vpc", "vpc"),
            ("aws:ec2/instance:Instance", "instance"),
            ("aws:ec2/managedPrefixList:ManagedPrefixList", "ec2_managed_prefix_list"),
            ("aws:rds/instance:Instance", "db_instance"),
            ("aws:rds/cluster:Cluster", "rds_cluster"),
            ("aws:s3/bucketV2:BucketV2", "s3_bucket"),
            ("aws:s3/bucketVersioningV2:BucketVersioningV2", "s3_bucket_versioning"),
            ("aws:lb/loadBalancer:LoadBalancer", "lb"),
            ("aws:ses/template:Template", "ses_template"),
            ("aws-native:logs:LogGroup", "logs_log_group"),
            ("aws-native:configuration:ConfigRule", "config_config_rule"),
        ] {
            assert_eq!(folded(&kind(token).unwrap().1), folded(expected));
        }
        assert!(kind("awsx:ec2:Vpc").is_none() && kind("gcp:storage/bucket:Bucket").is_none());
        assert!(SPELLINGS.aws.values().all(|kind| RULES.get(&folded(kind)).is_some()));
    }
}
