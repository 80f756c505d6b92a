//! From `--parameter`, `--parameters-file` and `--reset-parameter` to what a run is given.

use std::collections::{BTreeMap, BTreeSet};

use super::flags::Common;
use crate::plan::parameters::{Origin, Supplied};
use crate::runtime::{RunError, Source};
use crate::spec;

/// Both flags outrank the file. A malformed one may hold a bare secret, so it is not repeated.
pub fn supplied(common: &Common) -> Result<Supplied, RunError> {
    let reset: BTreeSet<_> = common.reset_parameters.iter().cloned().collect();
    if reset.iter().any(|name| name.contains('=')) {
        return Err(RunError::new("--reset-parameter takes no value", "Write it as --reset-parameter KEY."));
    }
    let filed = common.parameters_file.as_deref().map(spec::read_parameters).transpose()?.unwrap_or_default();
    let filed = filed.into_iter().filter(|(name, _)| !reset.contains(name));
    let mut values: BTreeMap<_, _> = filed.map(|(name, text)| (name, (text, Origin::File))).collect();
    for pair in &common.parameters {
        let Some((name, text)) = pair.split_once('=') else {
            return Err(RunError::new("a --parameter has no `=`", "Write it as --parameter KEY=VALUE."));
        };
        if reset.contains(name) {
            let message = format!("parameter {name} is given with both --parameter and --reset-parameter");
            return Err(RunError::new(message, "Drop one of the two."));
        }
        values.insert(name.to_owned(), (text.to_owned(), Origin::CommandLine));
    }
    Ok(Supplied { values, reset, is_repeated: false })
}

/// Lays the flags over the project file. `KEY` goes to each stack that declares it, and `STACK:KEY`, which outranks it, to one.
pub fn distribute(given: Supplied, sources: &mut [Source]) -> Result<(), RunError> {
    let resets = given.reset.into_iter().map(|name| (name, None));
    let mut all: Vec<_> = given.values.into_iter().map(|(name, (text, _))| (name, Some(text))).chain(resets).collect();
    all.sort_by_key(|(name, _)| name.contains(':'));
    for (whole, text) in all {
        let (stack, name) = whole.split_once(':').map_or((None, &*whole), |(stack, name)| (Some(stack), name));
        let takes_it = |source: &Source| {
            stack.is_none_or(|stack| stack == source.stack)
                && source.spec.as_ref().is_some_and(|it| it.declares_parameter(name))
        };
        if !sources.iter().any(takes_it) {
            let declared: BTreeSet<_> =
                sources.iter().flat_map(|it| &it.spec).flat_map(|it| it.parameter_names()).collect();
            return Err(RunError::new(
                format!("no stack of this run has the parameter {whole}"),
                spec::suggestion(name, declared),
            ));
        }
        for source in sources.iter_mut().filter(|source| takes_it(source)) {
            source.give(name, text.clone());
        }
    }
    Ok(())
}
