//! Whether the region has the spec's types, with the schemas that plans go by.

use std::collections::{BTreeSet, HashMap};

use super::finding::{Check, Finding, Status};
use crate::path::Patterns;
use crate::provider::{ErrorKind, ProviderError};
use crate::refresh::Refresh;
use crate::schema::Schema;
use crate::value::Account;

/// What the registry gave, by account, region and type. DescribeType has a low quota, so each is asked for once.
#[derive(Default)]
pub struct LiveSchemas(HashMap<[String; 3], Result<Option<String>, ProviderError>>);

/// Where `live` would make another decision about a replacement, a value that cannot be read, or an identity.
fn differences(ours: &Schema, live: &Schema) -> Vec<String> {
    let paths = |patterns: &Patterns| patterns.iter().map(ToString::to_string).collect::<BTreeSet<_>>();
    let mut found = Vec::new();
    for (kind, ours, live) in [
        ("createOnly", &ours.create_only, &live.create_only),
        ("conditionally createOnly", &ours.conditional_create_only, &live.conditional_create_only),
        ("writeOnly", &ours.write_only, &live.write_only),
    ] {
        let (ours, live) = (paths(ours), paths(live));
        found.extend(live.difference(&ours).map(|path| format!("{path} is now {kind}")));
        found.extend(ours.difference(&live).map(|path| format!("{path} is no longer {kind}")));
    }
    let [ours, live] = [ours, live]
        .map(|schema| schema.primary_identifier.iter().map(ToString::to_string).collect::<Vec<_>>().join("|"));
    found.extend((ours != live).then(|| format!("the identifier is now {live}, not {ours}")));
    found
}

/// `None` if the live schema is as good as ours.
fn judge(ours: &Schema, live: Option<&str>, region: &str, flags: &str) -> Option<Finding> {
    let name = &ours.type_name;
    let lacking = |message: String| {
        let help =
            "Choose a region that has it, or activate it if it is a third party's. A Condition can leave it out.";
        Some(Check::Types.advises(Status::Failed, message, help))
    };
    let Some(text) = live else { return lacking(format!("{name} does not exist in {region}")) };
    let Some(live) = Schema::parse(name, text) else {
        return lacking(format!("Cloud Control cannot manage {name} in {region}"));
    };
    let differences = differences(ours, &live);
    (!differences.is_empty()).then(|| {
        let help = format!("Plan with the live schema: cloudrec schema update {name}{flags}");
        Check::Schemas.advises(Status::Warning, format!("{name}: {}", differences.join("; ")), help)
    })
}

impl LiveSchemas {
    pub(super) async fn compare(
        &mut self,
        refresh: &Refresh<'_>,
        types: &[&Schema],
        account: &Account,
    ) -> Vec<Finding> {
        let (region, session) = (&account.region, &refresh.context.session);
        let profile = session.settings().profile.as_deref().map(crate::runtime::shell_word);
        let flags = format!(" --region {region}{}", profile.map(|it| format!(" --profile {it}")).unwrap_or_default());
        // The registry says nothing of the types that cloudrec serves by itself.
        let published: Vec<_> = types.iter().filter(|schema| !schema.is_own() && !schema.is_custom()).collect();
        let mut findings = Vec::new();
        for ours in &published {
            let key = [&account.id, region, &ours.type_name].map(String::clone);
            if !self.0.contains_key(&key) {
                self.0.insert(key.clone(), refresh.context.provider.describe(&ours.type_name).await);
            }
            match &self.0[&key] {
                Ok(live) => findings.extend(judge(ours, live.as_deref(), region, &flags)),
                Err(fault) => {
                    let help = match fault.kind {
                        ErrorKind::Denied => "Allow cloudformation:DescribeType. Plans work without it.".into(),
                        _ => super::next_step(fault.advice.clone()),
                    };
                    let message = format!("the registry did not describe {}: {fault}", ours.type_name);
                    findings.push(Check::Types.advises(Status::Unchecked, message, help));
                    findings.push(Check::Schemas.found(Status::Unchecked, "needs the registry", None));
                    break;
                }
            }
        }
        let all_is_well = [
            Check::Types
                .ok(format!("{region} has every type that the spec needs of Cloud Control ({})", published.len())),
            Check::Schemas.ok("no live schema differs at a createOnly, writeOnly or identifier path"),
        ];
        for finding in all_is_well {
            if findings.iter().all(|other| other.check != finding.check) {
                findings.push(finding);
            }
        }
        findings.sort_by_key(|finding| finding.check == Check::Schemas);
        findings
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::schema::bundled;

    #[test]
    fn only_the_paths_that_decide_a_plan_count_as_a_difference() {
        let ours = bundled("AWS::Logs::LogGroup");
        let judged = |key: &str, value| {
            let mut live = ours.document.clone();
            live[key] = value;
            judge(&ours, Some(&live.to_string()), "here", "").map(|finding| finding.message).unwrap_or_default()
        };
        assert_eq!(judged("description", json!("Reworded")), "");
        assert!(judged("createOnlyProperties", json!([])).ends_with("/LogGroupName is no longer createOnly"));
        assert!(judged("writeOnlyProperties", json!(["/properties/KmsKeyId"])).contains("/KmsKeyId is now writeOnly"));
        assert!(judged("primaryIdentifier", json!(["/properties/Arn"])).ends_with("is now /Arn, not /LogGroupName"));
        assert!(judged("handlers", json!({})).starts_with("Cloud Control cannot manage"));
    }
}
