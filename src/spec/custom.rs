//! What can be checked of a custom resource's properties, which have no schema.

use super::problem::Problems;
use super::{Resource, Stack};
use crate::path::Path;
use crate::schema::custom::{self, MAX_TIMEOUT, SERVICE_TIMEOUT, SERVICE_TOKEN, ServiceToken};
use crate::value::Value;

impl Stack {
    pub(super) fn check_custom(&self, resource: &Resource, model: &Value, problems: &mut Problems) {
        let at = |path: &Path, message: &str| {
            self.problem_at(resource, path, format!("{}: {path} {message}", resource.name))
        };
        let text = |key| model.child(key).and_then(Value::as_str);
        if text(SERVICE_TOKEN).is_some_and(|arn| ServiceToken::parse(arn).is_none()) {
            let problem = at(&Path::of([SERVICE_TOKEN]), "is not the ARN of a Lambda function or an SNS topic");
            problems.push(problem.with_help("write `!GetAtt Function.Arn` or `!Ref Topic`"));
        }
        if text(SERVICE_TIMEOUT).is_some_and(|seconds| custom::timeout(seconds).is_none()) {
            let help = format!("give a whole number of seconds, from 1 to {}", MAX_TIMEOUT.as_secs());
            problems.push(at(&Path::of([SERVICE_TIMEOUT]), "is out of range").with_help(help));
        }
        if let Some((path, _)) = model.leaves().into_iter().find(|(_, leaf)| leaf.is_sensitive()) {
            let problem = at(&path, "is a secret, and many providers log their requests");
            problems.push(problem.with_help("pass the secret's name, and let the provider read it").into_warning());
        }
    }
}
