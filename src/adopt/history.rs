//! The history that adopted resources start with, which each adoption may complete for the others.

use std::collections::HashSet;
use std::sync::Arc;

use crate::address::Address;
use crate::plan::{Contributions, Known, Options, Step};
use crate::record::{Entries, Entry, Record};
use crate::refresh::Refresh;
use crate::runtime::{Event, RunError};
use crate::spec::Problem;

fn revise(entries: &mut Entries, revised: impl Fn(&str, &Record) -> Option<Record>) {
    for (name, entry) in entries {
        let Some(record) = entry.current.as_ref().filter(|record| record.adopted) else { continue };
        if let Some(record) = revised(name, record) {
            *entry = Arc::new(Entry { current: Some(record), ..Entry::clone(entry) });
        }
    }
}

/// Returns what a plan shows of the `adopted` entries afterwards.
pub(super) async fn begin(
    refresh: &mut Refresh<'_>,
    entries: &mut Entries,
    adopted: &HashSet<Address>,
) -> Result<Vec<Step>, RunError> {
    let contributions = Contributions::of(entries, &refresh.context.registry);
    let differ = refresh.differ(&contributions);
    revise(entries, |_, record| {
        let baseline = record.baseline.clone().map(|read| differ.for_baseline(record, read));
        Some(Record { baseline, ..record.clone() })
    });

    // A value that waited for this adoption is assumed now. Left until the next apply, it could have rotated unseen.
    let waits = |record: &Record| record.adopted && record.assumed.unknown().is_some();
    let is_declared = |name: &Address| refresh.stack.as_ref().is_some_and(|stack| stack.resources.contains_key(name));
    let waiting = entries.iter().filter(|(name, entry)| is_declared(name) && entry.current.as_ref().is_some_and(waits));
    let mut targets: Vec<_> = waiting.map(|(name, _)| name).chain(adopted).cloned().collect();
    // Naming every entry of a large stack costs far more than naming none.
    if entries.len() == adopted.len() && refresh.stack.as_ref().is_some_and(|it| it.resources.len() == adopted.len()) {
        targets.clear();
    }
    let plan = refresh.plan_online(entries, &Options { targets, ..Options::default() }).await?;
    let stack = refresh.stack.as_ref();
    let known = Known::new(stack, &plan.attributes, &refresh.answers);
    revise(entries, |name, record| {
        if !waits(record) {
            return None;
        }
        let stack = stack?;
        let mut desired = stack.evaluate(stack.resources.get(name)?, &known).ok()?.properties;
        refresh.vault.stamp(&mut desired);
        let mut record = record.clone();
        record.assume(&desired);
        Some(record)
    });
    let warnings: Vec<_> = plan.problems.iter().cloned().map(Problem::into_warning).collect();
    refresh.context.console.event(Event::Warnings(&warnings));
    Ok(plan.steps.iter().filter(|step| adopted.contains(&step.name)).cloned().collect())
}
