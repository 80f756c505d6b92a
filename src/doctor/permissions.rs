//! Whether the caller has what `iam-policy` would grant, as far as IAM's simulator can tell.

use std::collections::BTreeSet;

use super::finding::{Check, Finding, Status};
use crate::provider::simulator::{self, Verdict};
use crate::provider::{ErrorKind, ProviderError};
use crate::refresh::Refresh;
use crate::session::Session;
use crate::value::Account;

/// How many of a statement's resources are tried. An action applies to only some of them, so one is enough.
const MAX_TRIED: usize = 4;
/// It is granted with Cloud Control's actions, but plans work without it.
const DESCRIBE_TYPE: &str = "cloudformation:DescribeType";

/// One statement of the policy that the spec needs.
pub struct Need {
    /// Sorted.
    pub actions: Vec<String>,
    /// ARNs with wildcards, or `*`.
    pub resources: Vec<String>,
    pub necessity: Necessity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Necessity {
    /// No run works without these, and only the caller's own policies can grant them.
    Always,
    /// A run may do without these, or have them from a bucket's or a secret's policy, which the simulator does not see.
    Usually,
    /// A schema lists what any use of its type may need. The handlers may run as another role.
    ForHandlers,
}

/// One ARN that `pattern` matches, since the simulator takes a wildcard for a name.
fn example(pattern: &str, account: &Account) -> String {
    let mut parts: Vec<_> = pattern.splitn(6, ':').map(String::from).collect();
    for (index, ours) in [(1, &account.partition), (3, &account.region), (4, &account.id)] {
        parts.get_mut(index).into_iter().filter(|part| *part == "*").for_each(|part| part.clone_from(ours));
    }
    parts.get_mut(5).into_iter().for_each(|name| *name = name.replace(['*', '?'], "x"));
    parts.join(":")
}

/// The actions of `need` that are allowed on none of the resources tried.
async fn unmet(
    session: &Session,
    principal: &str,
    need: &Need,
    account: &Account,
) -> Result<Vec<(String, Verdict)>, ProviderError> {
    let mut resources: Vec<_> = need.resources.iter().collect();
    resources.sort_by_key(|pattern| pattern.matches('*').count());
    let mut open: Vec<_> = need.actions.iter().map(|action| (action.clone(), Verdict::Undecided)).collect();
    for pattern in resources.into_iter().take(MAX_TRIED) {
        let actions: Vec<_> = open.into_iter().map(|(action, _)| action).collect();
        open = simulator::simulate(session, principal, &account.region, &actions, &example(pattern, account)).await?;
        open.retain(|(_, verdict)| *verdict != Verdict::Allowed);
    }
    Ok(open)
}

pub(super) async fn check(refresh: &Refresh<'_>, needs: &[Need], account: &Account) -> Vec<Finding> {
    let (session, flags) = (&refresh.context.session, &refresh.source.provenance.flags);
    let otherwise = format!("`cloudrec plan{flags}` tries the reads, and `cloudrec iam-policy{flags}` lists the rest.");
    let Some(caller) = simulator::principal(session, session.caller().unwrap_or_default()).await else {
        let message = "IAM simulates only users and roles, and the caller is neither";
        return vec![Check::Permissions.advises(Status::Unchecked, message, otherwise)];
    };
    let role = session.settings().role_arn.as_ref().unwrap_or(&caller);
    let [mut denied, mut handlers_denied, mut undecided]: [BTreeSet<String>; 3] = Default::default();
    let mut stops_a_run = false;
    for need in needs {
        let principal = if need.necessity == Necessity::ForHandlers { role } else { &caller };
        let unmet = match unmet(session, principal, need, account).await {
            Ok(unmet) => unmet,
            Err(fault) => {
                let grant = "Allow iam:SimulatePrincipalPolicy and iam:GetRole, which only this check needs. Or else ";
                let help = format!("{}{otherwise}", if fault.kind == ErrorKind::Denied { grant } else { "" });
                let message = format!("IAM did not simulate {principal}: {fault}");
                return vec![Check::Permissions.advises(Status::Unchecked, message, help)];
            }
        };
        for (action, verdict) in unmet {
            match verdict {
                Verdict::Denied if need.necessity == Necessity::ForHandlers => handlers_denied.insert(action),
                Verdict::Denied => {
                    stops_a_run |= need.necessity == Necessity::Always && action != DESCRIBE_TYPE;
                    denied.insert(action)
                }
                _ => undecided.insert(action),
            };
        }
    }
    let grant = format!("`cloudrec iam-policy{flags}` prints a policy that grants them.");
    let severity = if stops_a_run { Status::Failed } else { Status::Warning };
    let groups = [
        (denied, severity, format!("{caller} is denied"), format!("{grant} If it only plans, pass --read-only.")),
        (
            handlers_denied,
            Status::Warning,
            format!("{role} is denied what handlers may need"),
            format!("Some are only for properties that the spec may not use. {grant}"),
        ),
        (undecided, Status::Unchecked, "the simulator cannot decide".to_owned(), otherwise),
    ];
    let groups = groups.into_iter().filter(|(actions, ..)| !actions.is_empty());
    let findings: Vec<_> = groups
        .map(|(actions, status, subject, help)| {
            Check::Permissions.advises(status, format!("{subject}: {}", Vec::from_iter(actions).join(", ")), help)
        })
        .collect();
    if !findings.is_empty() {
        return findings;
    }
    let count = needs.iter().flat_map(|need| &need.actions).collect::<BTreeSet<_>>().len();
    vec![Check::Permissions.ok(format!("IAM's simulator allows every action that the spec may need ({count})"))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_tried_as_an_arn_of_this_account() {
        let account = Account { id: "1".into(), region: "cn-north-1".into(), partition: "aws-cn".into() };
        for (pattern, arn) in [
            ("*", "*"),
            ("arn:*:s3:::team/app/*", "arn:aws-cn:s3:::team/app/x"),
            ("arn:*:secretsmanager:*:*:secret:db-??????", "arn:aws-cn:secretsmanager:cn-north-1:1:secret:db-xxxxxx"),
        ] {
            assert_eq!(example(pattern, &account), arn);
        }
    }
}
