//! Assessing one existing resource. Plan, apply and drift all do it here, so that they agree.

use super::{Contributions, Goal, Live, Neighbours};
use crate::diff::{self, Comparison, Contribution, Setting, Versions};
use crate::patch::{self, Patch, PatchError};
use crate::path::{Path, Patterns};
use crate::record::{Record, conceal, refill, unseal};
use crate::schema::Schema;
use crate::schema::quirks::SelfMoving;
use crate::value::{Account, Unknown, Value, Vault};

#[derive(Clone, Copy)]
pub struct Differ<'a> {
    pub vault: &'a Vault,
    pub ignore_tags: &'a [String],
    pub account: Option<&'a Account>,
    pub contributions: &'a Contributions,
    pub neighbours: &'a Neighbours,
}

pub struct Assessment {
    /// The record, concealed wherever the spec now has a secret.
    pub record: Record,
    /// The concealed read, as a patch must find it.
    pub read: Value,
    /// The concealed read, as it will be after the next maintenance window.
    pub live: Value,
    /// What the update will have applied: the spec's properties, or for a revert those applied before.
    pub desired: Value,
    pub comparison: Comparison,
    pub kept_drift: Vec<Path>,
    pub newly_assumed: Vec<Path>,
}

impl Assessment {
    /// The read, with the writeOnly values that were last applied.
    pub fn previous(&self, schema: &Schema) -> Value {
        let sent = self.record.assumed.overlaid(&self.record.applied);
        let mut model = self.read.clone();
        schema
            .write_only
            .iter()
            .flat_map(|pattern| sent.select(pattern))
            .for_each(|(path, value)| model.set(&path, value.clone()));
        model
    }

    pub fn patch(&self, schema: &Schema, published: Option<&Schema>, omit: &Patterns) -> Result<Patch, PatchError> {
        patch::build(&patch::Request {
            schema,
            published,
            desired: &self.desired,
            live: &self.read,
            comparison: &self.comparison,
            omit,
        })
    }
}

impl Differ<'_> {
    fn contributions_to(&self, record: &Record) -> Vec<Contribution> {
        self.contributions.to(record).into_iter().chain(self.neighbours.contributions_to(record)).collect()
    }

    fn with_setting<T>(
        &self,
        schema: &Schema,
        record: &Record,
        driven: &[Path],
        ignore: &Patterns,
        run: impl FnOnce(Setting<'_>) -> T,
    ) -> T {
        let contributions = &self.contributions_to(record);
        let account = self.account.map(|account| account.id.as_str());
        run(Setting { schema, ignore, ignore_tags: self.ignore_tags, contributions, driven, account })
    }

    /// The read as it is, and as it will be; both concealed.
    pub fn conceal(&self, schema: &Schema, record: &Record, desired: &Value, live: &Live) -> (Value, Value) {
        let like: Vec<_> = [desired, &record.applied, &record.assumed].into_iter().chain(&record.baseline).collect();
        let [read, deferred] = [&live.model, &live.deferred].map(|model| {
            let mut model = model.clone();
            self.contributions.shared_parts.excuse(record, desired, &mut model);
            conceal(schema, self.vault, &like, &mut model);
            model
        });
        let eventual = if deferred.is_empty() { read.clone() } else { read.overlaid(&deferred) };
        (read, eventual)
    }

    /// A read in the form that a baseline takes.
    pub fn for_baseline(&self, record: &Record, read: Value) -> Value {
        diff::without_contributions(&self.contributions_to(record), &record.applied, read)
    }

    /// The record with what an assessment showed to need no request.
    pub fn refreshed(&self, schema: &Schema, assessed: &Assessment) -> Record {
        let Assessment { record, desired, comparison, live, .. } = assessed;
        // An element that the spec has taken over from another resource must enter the baseline, or its loss is no drift.
        let read = diff::without_contributions(&self.contributions_to(record), desired, live.clone());
        let mut record = record.clone();
        record.record_no_ops(schema, desired, comparison, &read);
        record
    }

    /// The changes that would turn `live` back into `earlier`.
    pub fn compare_reads(&self, schema: &Schema, record: &Record, earlier: &Value, live: &Value) -> Comparison {
        let mut ignore = record.lifecycle.ignore.clone();
        let moved =
            schema.quirks.self_moving.iter().filter(|fact| self.has_moved_itself(schema, record, fact, earlier, live));
        ignore.0.extend(moved.map(|fact| fact.path.clone().into()));
        let driven = self.contributions.driven(record, live, live);
        self.with_setting(schema, record, &driven, &ignore, |setting| diff::compare_reads(setting, earlier, live))
    }

    fn has_moved_itself(
        &self,
        schema: &Schema,
        record: &Record,
        fact: &SelfMoving,
        earlier: &Value,
        live: &Value,
    ) -> bool {
        let [old, new] = [earlier, live].map(|read| read.get(&fact.path).and_then(Value::text).unwrap_or_default());
        let is_on = |switch| live.get(switch).is_some_and(|value| *value != Value::Bool(false));
        // Of a version, only the last part moves by itself.
        let [old_stem, new_stem] = [&old, &new].map(|text| text.rsplit_once('.').map(|(stem, _)| stem));
        let goes_against_the_spec = || {
            let declared = self.compare(schema, record, &record.applied, live).changes;
            declared.iter().any(|change| change.unit.overlaps(&fact.path))
        };
        // An adopted record lacks a declared value until that is sent, so it cannot tell whether the spec pins it.
        let is_known = !record.adopted || record.applied.get(&fact.path).is_some();
        is_known
            && old != new
            && old_stem == new_stem
            && fact.switch.as_ref().is_none_or(is_on)
            && !goes_against_the_spec()
    }

    pub fn compare(&self, schema: &Schema, record: &Record, desired: &Value, live: &Value) -> Comparison {
        let versions = Versions {
            desired,
            applied: &record.applied,
            assumed: &record.assumed,
            baseline: record.baseline.as_ref(),
            live,
            adopted: record.adopted,
        };
        let driven = self.contributions.driven(record, live, desired);
        self.with_setting(schema, record, &driven, &record.lifecycle.ignore, |setting| diff::compare(setting, versions))
    }

    /// `record` carries the terms to go by. `desired` is stamped.
    pub fn assess(&self, schema: &Schema, mut record: Record, desired: Value, live: &Live, goal: &Goal) -> Assessment {
        if desired.is_sensitive() {
            record
                .baseline
                .iter_mut()
                .chain([&mut record.applied])
                .for_each(|old| conceal(schema, self.vault, &[&desired], old));
        }
        unseal(&mut record.applied, &desired, self.vault);
        record.assume(&desired);
        // A value that only the create could have been given is assumed too, when the spec first declares it.
        let is_original = |path: &Path| {
            record.adopted
                && schema.write_only.covers(path)
                && (schema.create_only.covers(path) || schema.quirks.restore_source.covers(path))
        };
        let mut newly_assumed: Vec<_> = desired
            .leaves()
            .into_iter()
            .filter(|(path, _)| is_original(path))
            .map(|(path, _)| path.above_lists())
            .collect();
        newly_assumed.retain(|unit| record.applied.get(unit).is_none() && record.assumed.get(unit).is_none());
        newly_assumed.dedup();
        newly_assumed.iter().for_each(|unit| record.assumed.put(unit, desired.get(unit).cloned()));
        let (read, live) = self.conceal(schema, &record, &desired, live);
        if let Some(paths) = &goal.revert {
            let (desired, comparison) = self.revert(schema, &record, &desired, &live, paths);
            return Assessment { record, read, live, desired, comparison, kept_drift: Vec::new(), newly_assumed };
        }
        let mut basis = record.clone();
        for (path, _) in
            desired.leaves().into_iter().filter(|(path, _)| goal.resend.iter().any(|asked| asked.covers(path)))
        {
            if schema.write_only.covers(&path) && !schema.create_only.covers(&path) {
                basis.applied.set(&path, Value::Unknown(Unknown::AFTER_APPLY));
            }
        }
        let mut comparison = self.compare(schema, &basis, &desired, &live);
        let mut kept_drift = Vec::new();
        if let (Some(exceptions), Some(baseline), false) =
            (&goal.keep_drift, &record.baseline, comparison.changes.is_empty())
        {
            let drifted = self.compare_reads(schema, &record, baseline, &live).units();
            let undoes =
                |change: &&diff::Change| change.undoes_drift || drifted.iter().any(|unit| unit.overlaps(&change.unit));
            kept_drift.extend(comparison.changes.iter().filter(undoes).map(|change| change.unit.clone()));
            kept_drift.retain(|unit| !exceptions.contains(unit));
            kept_drift.dedup();
            basis.lifecycle.ignore.0.extend(kept_drift.iter().cloned().map(Into::into));
            comparison = self.compare(schema, &basis, &desired, &live);
        }
        Assessment { record, read, live, desired, comparison, kept_drift, newly_assumed }
    }

    /// The changes that put the baseline back. writeOnly values go with them as they were last applied.
    fn revert(
        &self,
        schema: &Schema,
        record: &Record,
        desired: &Value,
        live: &Value,
        paths: &[Path],
    ) -> (Value, Comparison) {
        let baseline = record.baseline.as_ref().unwrap_or(live);
        let mut earlier = live.clone();
        for unit in self.compare_reads(schema, record, baseline, live).units() {
            if paths.iter().any(|path| path.overlaps(&unit)) {
                earlier.put(&unit, baseline.get(&unit).cloned());
            }
        }
        let mut applied = record.assumed.overlaid(&record.applied);
        [&mut earlier, &mut applied].into_iter().for_each(|value| refill(value, &[desired, live]));
        let mut comparison = self.compare_reads(schema, record, &earlier, live);
        comparison.changes.iter_mut().for_each(|change| change.undoes_drift = true);
        let at_rest = Record { applied: applied.clone(), baseline: Some(comparison.target.clone()), ..record.clone() };
        comparison.target = self.compare(schema, &at_rest, &applied, &comparison.target).target;
        comparison.already_live.clear();
        (applied, comparison)
    }
}
