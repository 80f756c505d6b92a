//! The guards of a stack that comes from a cloud assembly.

use crate::runtime::{Context, RunError, Source};
use crate::spec::Problem;

/// State goes by the stack's name, which stacks of different accounts or regions may share.
pub async fn expect_own_state(context: &Context, source: &Source) -> Result<(), RunError> {
    let Some(assembly) = source.assembly() else { return Ok(()) };
    let (Some(path), false) = (&assembly.path_among_namesakes, context.session.is_sandbox()) else { return Ok(()) };
    let state = context.store.load().await?;
    match state.header.and_then(|header| header.account) {
        Some(account) if !state.entries.is_empty() && assembly.expect_environment(&account).is_err() => {
            let message = format!(
                "the state in {} is not that of {path}, but of the stack {} in account {} and {}",
                context.store.describe(),
                source.stack,
                account.id,
                account.region
            );
            Err(RunError::new(message, "Stacks that share a name each need a --state of their own."))
        }
        _ => Ok(()),
    }
}

/// Where the assembly no longer has the stack, it is protected as it was when last applied.
pub async fn expect_no_termination_protection(context: &Context, source: &Source) -> Result<(), RunError> {
    let (is_protected, cure) = match source.assembly() {
        Some(assembly) => (assembly.has_termination_protection, "Turn terminationProtection off in the app"),
        None => (
            context.store.load().await?.header.is_some_and(|header| header.termination_protection),
            "Put the stack back in the app, with terminationProtection off",
        ),
    };
    if !is_protected {
        return Ok(());
    }
    let problem = Problem::error(format!("the stack {} has termination protection", source.stack));
    Err(problem.with_help(format!("Nothing was changed. {cure}, and run `cdk synth`.")).into_block().into())
}
