//! How an update ends: history advances by what a read-back shows to have taken, and no further.

use super::composite::{is_whole, parts_after, settle_parts};
use super::{OperationError, OperationRunner, RequestOutcome, Retry};
use crate::address::Address;
use crate::backoff::Backoff;
use crate::diff::Change;
use crate::path::Path;
use crate::plan::{Differ, Read};
use crate::provider::ErrorKind;
use crate::record::Record;
use crate::schema::{ListKind, Schema};
use crate::value::{Unknown, Value};

/// A read just after an update may still show the old value.
const AFTER_UPDATE: Backoff = Backoff::Fixed(&[200, 600, 1800]);

/// An update that was sent.
pub struct SentUpdate<'r> {
    pub desired: &'r Value,
    /// The units that it applies. A revert applies none.
    pub units: &'r [Path],
    /// The read that it was made from, and the changes seen in it. Recovery has neither.
    pub sent: Option<(&'r Value, &'r [Change])>,
    /// The undeclared values that it left out.
    pub omitted: &'r [Path],
    /// The resource's dependencies once the update has taken effect.
    pub depends_on: Option<&'r [Address]>,
}

/// The changes that a read-back shows not to have taken.
fn outstanding(
    differ: &Differ<'_>,
    schema: &Schema,
    record: &Record,
    update: &SentUpdate<'_>,
    after: &Value,
    succeeded: bool,
) -> Vec<Change> {
    let mut remaining = match &record.baseline {
        Some(baseline) if update.units.is_empty() => differ.compare_reads(schema, record, baseline, after).changes,
        _ => differ.compare(schema, &Record { baseline: None, ..record.clone() }, update.desired, after).changes,
    };
    let shows_old_value = |change: &Change| match update.sent {
        Some((_, sent)) => sent
            .iter()
            .any(|sent| sent.unit == change.unit && sent.before == change.before && sent.after == change.after),
        None => record.baseline.as_ref().is_some_and(|baseline| baseline.get(&change.unit) == after.get(&change.unit)),
    };
    // A path that was sent before and never came back is one that reads omit.
    let never_read = |change: &Change| {
        let shown = |model: &Value| model.get(&change.unit).is_some();
        shown(&record.applied) && !record.baseline.as_ref().is_some_and(shown) && !shown(after)
    };
    // A value that is sent again to see what the service makes of it has its answer now.
    let was_resent = |change: &Change| {
        let is_unknown = |path| record.applied.get(path).is_some_and(|sent| sent.unknown().is_some());
        let list_is = matches!(record.applied.get(&change.unit), Some(Value::Unknown(_)));
        update.sent.is_some() && (is_unknown(&change.source) || list_is)
    };
    remaining.retain(|change| {
        let ours = update.units.iter().any(|unit| unit.overlaps(&change.unit))
            || (update.units.is_empty() && update.sent.is_some());
        let excused = change.write_only || change.resets || never_read(change) || was_resent(change);
        ours && (!succeeded || (!excused && shows_old_value(change)))
    });
    remaining
}

impl SentUpdate<'_> {
    /// Whether `change` drops a property without sending a default, so that the service may well keep the value.
    fn only_leaves_out(&self, change: &Change) -> bool {
        change.dropped && (change.after.is_none() || self.omitted.iter().any(|path| path.covers(&change.path)))
    }
}

/// The error for changes that the service accepted and did not make. `deferred` paths wait for a maintenance window.
fn not_taken(stuck: &[Change], deferred: &[Path]) -> OperationError {
    let paths: Vec<_> = stuck.iter().map(|change| change.label.as_str()).collect();
    let advice = if stuck.iter().any(|change| deferred.iter().any(|path| path.overlaps(&change.unit))) {
        "An earlier change still waits for the maintenance window, and this update did not withdraw it. \
         Withdraw it in the service's own console or CLI, or apply again after the window."
    } else if stuck.iter().all(|change| change.after.is_none() || change.dropped) {
        "The service keeps the value that left the spec. To change it, declare another. To let it stay, list the path \
         under Ignore for one apply."
    } else {
        "The next plan shows it again. If the service will not change it, declare the live value or list the path \
         under Ignore."
    };
    OperationError::new(format!("the service reported success, but {} did not change", paths.join(", ")), advice)
}

/// Marks the unreadable values in `units` as unknown, so that they are sent again whatever the spec says then.
fn mark_write_only_for_resend(schema: &Schema, record: &mut Record, desired: &Value, units: &[Path]) {
    let one_off = |path: &Path| schema.conditional_create_only.covers(path) || schema.create_only.overlaps(path);
    for unit in
        units.iter().filter(|unit| schema.write_only.covers(unit) && !one_off(unit) && desired.get(unit).is_some())
    {
        record.applied.set(unit, Value::Unknown(Unknown::AFTER_APPLY));
    }
}

/// A list that is not wholly as sent may still have gained elements from the request. They are cloudrec's to remove.
fn claim_added_elements(record: &mut Record, desired: &Value, after: &Value, units: &[Path]) {
    for unit in units {
        let [applied, baseline, desired, after] =
            [Some(&record.applied), record.baseline.as_ref(), Some(desired), Some(after)]
                .map(|model| model.and_then(|model| model.get(unit)?.as_list()).unwrap_or_default());
        let kind = ListKind::infer(&[applied, baseline, desired, after]);
        if !kind.is_keyed() {
            continue;
        }
        let lacks = |list: &[Value], like: &Value| list.iter().all(|it| kind.key_of(it) != kind.key_of(like));
        let arrived = desired.iter().filter(|it| after.contains(it) && lacks(applied, it) && lacks(baseline, it));
        let owned: Vec<_> = applied.iter().chain(arrived).cloned().collect();
        if owned.len() > applied.len() {
            record.applied.set(unit, Value::List(owned));
        }
    }
}

impl OperationRunner<'_> {
    /// Says what became of the values that an update left out: `kept` are those that left the spec and stayed.
    fn report_side_effects(&self, name: &Address, update: &SentUpdate<'_>, kept: &[Change], after: &Value) {
        let shown = |value: Option<&Value>| value.map_or_else(|| "absent".to_owned(), |it| it.masked().to_string());
        for Change { label, before, .. } in kept {
            let value = shown(before.as_ref());
            let text = format!(
                "{label} has left the spec and is still {value}: that is its default, or the service keeps it. \
                 To change it, declare another value"
            );
            self.notice(name, &text);
        }
        let Some((before, _)) = update.sent else { return };
        for path in update.omitted.iter().filter(|path| before.get(path) != after.get(path)) {
            let [old, new] = [before, after].map(|read| shown(read.get(path)));
            self.notice(name, &format!("{path} was left out of the update, and went from {old} to {new}"));
        }
    }

    /// On success, the concealed read-back, if there is one.
    pub async fn conclude_update(
        &self,
        name: &Address,
        schema: &Schema,
        update: SentUpdate<'_>,
        ending: RequestOutcome,
    ) -> Result<Option<Value>, OperationError> {
        let Some(mut record) = self.state.entry(name).current.clone() else {
            return Ok(self.close(name).await.map(|()| None)?);
        };
        let wanted = parts_after(&mut record, &ending);
        let failure = match ending {
            RequestOutcome::Refused(fault) | RequestOutcome::Failed(fault, _)
                if fault.kind == ErrorKind::NotUpdatable =>
            {
                self.close(name).await?;
                let advice = format!(
                    "The service cannot make this change in place. To replace the resource: cloudrec apply --replace {name}"
                );
                return Err(OperationError::new(fault.message, advice));
            }
            RequestOutcome::Refused(fault) => {
                return Err(self.close(name).await.map_or_else(OperationError::from, |()| fault.into()));
            }
            RequestOutcome::Succeeded(_) => None,
            RequestOutcome::Failed(fault, _) => Some(fault.into()),
            RequestOutcome::Untraceable => {
                Some(OperationError::new("the outcome of the update is not known", "It is planned afresh from a read."))
            }
        };
        let succeeded = failure.is_none();
        let differ = self.differ();
        let mut pauses = self.backoff(AFTER_UPDATE).pauses();
        let defers = |switch| update.desired.select(switch).iter().any(|(_, on)| **on == Value::Bool(false));
        let (mut deferred, mut unseen_because) = (Vec::new(), None);
        let (after, stuck) = loop {
            let live = match self.read(&record).await {
                Read::Found(live) => live,
                // Only a read can tell what a request that did not succeed has done.
                Read::Failed(_) if !succeeded && let Some(pause) = pauses.next() => {
                    self.refresh.context.pause(pause).await;
                    continue;
                }
                _ => break (None, Vec::new()),
            };
            let (_, after) = differ.conceal(schema, &record, update.desired, &live);
            let is_done = succeeded && is_whole(schema, &wanted, &live.model);
            let mut stuck = outstanding(&differ, schema, &record, &update, &after, is_done);
            let kept: Vec<_> = stuck.extract_if(.., |it| is_done && update.only_leaves_out(it)).collect();
            if schema.quirks.immediately.iter().any(defers) {
                unseen_because = live.notices.first().cloned();
            }
            match pauses.next() {
                Some(pause) if succeeded && !stuck.is_empty() => self.refresh.context.pause(pause).await,
                _ => {
                    deferred = live.pending();
                    for path in &deferred {
                        self.notice(name, &format!("{path} is pending until the next maintenance window"));
                    }
                    if succeeded {
                        self.report_side_effects(name, &update, &kept, &after);
                    }
                    break (Some(after), stuck);
                }
            }
        };
        let has_taken =
            |unit: &&Path| (succeeded || after.is_some()) && !stuck.iter().any(|change| change.unit.overlaps(unit));
        let (taken, open): (Vec<_>, Vec<_>) = update.units.iter().partition(has_taken);
        let [taken, open] = [taken, open].map(|units| units.into_iter().cloned().collect::<Vec<_>>());
        let repaired = succeeded && stuck.is_empty() && record.failure.is_some();
        record.mark_applied(update.desired, &taken);
        after.iter().for_each(|after| claim_added_elements(&mut record, update.desired, after, &open));
        if succeeded {
            // Either the service ignored it or reads omit it. If it stays away a second time, it is the latter.
            let unseen =
                stuck.iter().filter(|change| change.before.is_none() && change.path == change.unit && !open.is_empty());
            unseen.for_each(|change| record.applied.set(&change.unit, Value::Unknown(Unknown::AFTER_APPLY)));
        } else {
            mark_write_only_for_resend(schema, &mut record, update.desired, &open);
        }
        settle_parts(&mut record, &wanted, after.as_ref(), &open);
        if repaired {
            (record.failure, record.applied) = (None, update.desired.clone());
            // Only with the read from before the repair can someone else's change be kept out of the baseline.
            if update.sent.is_none() {
                record.baseline = None;
            }
        }
        if let (Some(error), Some(message)) = (&failure, &mut record.failure) {
            *message = self.refresh.vault.mask(&error.message);
        }
        match (&after, &mut record.baseline) {
            (Some(after), _) => {
                let before = update.sent.map_or(after, |(before, _)| before);
                let [before, after] = [before, after].map(|read| differ.for_baseline(&record, read.clone()));
                record.advance_baseline(schema, &taken, &before, &after);
            }
            (None, Some(baseline)) => {
                let readable = taken.iter().filter(|unit| !schema.write_only.covers(unit));
                readable.for_each(|unit| baseline.put(unit, update.desired.get(unit).cloned()));
            }
            (None, None) => {}
        }
        if let (Some(after), None) = (&after, update.sent) {
            let units = if repaired { vec![Path::root()] } else { taken };
            self.mark_differences_for_resend(schema, &mut record, after, &units);
        }
        if succeeded
            && stuck.is_empty()
            && let Some(depends_on) = update.depends_on
        {
            record.lifecycle.depends_on = depends_on.to_vec();
        }
        match &after {
            Some(after) if succeeded && stuck.is_empty() => self.report_unverified(name, schema, &record, after),
            None if succeeded => self.notice(name, "updated, but not read back"),
            _ => {}
        }
        self.state.change(name, |entry| (entry.current, entry.operation) = (Some(record), None)).await?;
        match failure {
            // With every value in place a second try would send nothing, and so pass for a success.
            Some(error) if stuck.is_empty() && after.is_some() && error.retry != Retry::Transient => {
                Err(error.never_retried())
            }
            Some(error) => Err(error),
            None if stuck.is_empty() => Ok(after),
            None if let Some(reason) = unseen_because => {
                self.notice(name, &format!("the update is not in effect yet, and plans show it until it is: {reason}"));
                Ok(after)
            }
            None => Err(not_taken(&stuck, &deferred)),
        }
    }
}
