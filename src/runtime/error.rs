//! The error that ends a command.

use crate::provider::ProviderError;
use crate::spec::Problem;
use crate::state::StateError;

/// Why a command cannot go on: every problem that was found.
#[derive(Debug)]
pub struct RunError(pub Vec<Problem>);

impl RunError {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Problem::error(message).with_help(help).into()
    }
}

pub fn advised(message: String, advice: Option<String>) -> Problem {
    advice.into_iter().fold(Problem::error(message), Problem::with_help)
}

/// One problem for each cause, from each resource's name and the message of its read.
pub fn failed_reads<'r>(failures: impl Iterator<Item = (&'r str, &'r str)>) -> Vec<Problem> {
    const MAX_NAMED: usize = 8;
    let mut causes = indexmap::IndexMap::<_, Vec<_>>::new();
    failures.for_each(|(name, message)| causes.entry(message).or_default().push(name));
    let problem = |(message, names): (&str, Vec<&str>)| {
        let (subject, flag) = match names.len() {
            ..=MAX_NAMED => (names.join(", "), names.join(",")),
            many => (format!("{many} resources"), "NAME".to_owned()),
        };
        let help = format!(
            "A failed read does not mean that it is gone. Mend the cause, or go on without it: --exclude {flag}"
        );
        Problem::error(format!("{subject} cannot be read: {message}")).with_help(help)
    };
    causes.into_iter().map(problem).collect()
}

impl From<Problem> for RunError {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for RunError {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl From<ProviderError> for RunError {
    fn from(fault: ProviderError) -> Self {
        advised(fault.message, fault.advice).into()
    }
}

impl From<StateError> for RunError {
    fn from(error: StateError) -> Self {
        advised(error.message, error.advice).into()
    }
}

/// A fault as one line, for where there is no place for advice.
pub fn in_full(fault: &ProviderError) -> String {
    fault.advice.as_ref().map_or_else(|| fault.message.clone(), |advice| format!("{} ({advice})", fault.message))
}
