//! IAM's policy simulator, which says what a user or role may do without doing it.

use super::ProviderError;
use crate::session::{Call, IAM, Service, Session};
use crate::xml::Element;

/// Keeps a request small, and its results on one page.
const MAX_ACTIONS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Allowed,
    Denied,
    /// It depends on a condition that only the real request can meet, or IAM cannot simulate the action.
    Undecided,
}

/// The user or role behind a caller's ARN. `None` for the root user and federated users, which cannot be simulated.
pub async fn principal(session: &Session, caller: &str) -> Option<String> {
    let [_, partition, _, _, account, name] = caller.splitn(6, ':').collect::<Vec<_>>()[..] else { return None };
    if name.starts_with("user/") {
        return Some(caller.to_owned());
    }
    let role = name.strip_prefix("assumed-role/")?.split('/').next()?;
    // A session's ARN lacks the role's path, which every role of IAM Identity Center has.
    let found = IAM.query(Call::read(Service::Iam, "GetRole", ""), &[("RoleName", role)]).send(session).await.ok();
    let arn = found.as_ref().and_then(|found| found.text_at("Role/Arn"));
    Some(arn.map_or_else(|| format!("arn:{partition}:iam::{account}:role/{role}"), String::from))
}

fn verdict(results: &[Element], action: &str) -> Verdict {
    let is_its = |result: &&Element| result.text_at("EvalActionName").is_some_and(|it| it.eq_ignore_ascii_case(action));
    match results.iter().find(is_its) {
        Some(result) if result.text_at("EvalDecision") == Some("allowed") => Verdict::Allowed,
        Some(result) if result.items("MissingContextValues").is_empty() => Verdict::Denied,
        _ => Verdict::Undecided,
    }
}

/// Whether `principal` may take each action on `resource` in `region`.
pub async fn simulate(
    session: &Session,
    principal: &str,
    region: &str,
    actions: &[String],
    resource: &str,
) -> Result<Vec<(String, Verdict)>, ProviderError> {
    let fixed = [
        ("PolicySourceArn", principal),
        ("ResourceArns.member.1", resource),
        ("ContextEntries.member.1.ContextKeyName", "aws:RequestedRegion"),
        ("ContextEntries.member.1.ContextKeyType", "string"),
        ("ContextEntries.member.1.ContextKeyValues.member.1", region),
    ];
    let by_service = actions.chunk_by(|one, next| one.split(':').next() == next.split(':').next());
    let mut batches: Vec<_> = by_service.flat_map(|actions| actions.chunks(MAX_ACTIONS)).collect();
    let mut verdicts = Vec::new();
    while let Some(batch) = batches.pop() {
        let names: Vec<_> = (1..=batch.len()).map(|number| format!("ActionNames.member.{number}")).collect();
        let named = names.iter().zip(batch).map(|(name, action)| (name.as_str(), action.as_str()));
        let parameters: Vec<_> = fixed.into_iter().chain(named).collect();
        let query = IAM.query(Call::read(Service::Iam, "SimulatePrincipalPolicy", ""), &parameters);
        let results = match query.list(session, "EvaluationResults").await {
            Ok(results) => results,
            // IAM refuses to simulate some actions together.
            Err(failure) if failure.is("InvalidInput") && batch.len() > 1 => {
                batches.extend(batch.chunks(batch.len().div_ceil(2)));
                continue;
            }
            Err(failure) if failure.is("InvalidInput") => Vec::new(),
            Err(failure) => return Err(failure.into()),
        };
        verdicts.extend(batch.iter().map(|action| (action.clone(), verdict(&results, action))));
    }
    Ok(verdicts)
}
