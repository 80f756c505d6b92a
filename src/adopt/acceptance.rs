//! `drift --accept`: a declared literal is edited in the spec, and an undeclared value enters the baseline.

use std::sync::Arc;

use super::WriteSpec;
use crate::address::Address;
use crate::drift::{self, Finding, Status};
use crate::history::{Edit, edit_state};
use crate::operation;
use crate::path::Path;
use crate::plan::{Attributes, Contributions, Known, Selector};
use crate::record::{Entries, Entry, Record};
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, RunError, Source, StateHandle};
use crate::spec::{self, Problem, Spec};
use crate::value::{Account, Value};

#[derive(Default)]
pub struct Acceptance {
    pub account: Option<Account>,
    pub findings: Vec<Finding>,
    /// Each accepted unit, and whether it edits the spec.
    pub accepted: Vec<(Address, Path, bool)>,
    pub refused: Vec<Problem>,
}

struct Acceptor<'a> {
    refresh: &'a Refresh<'a>,
    contributions: Contributions,
    /// The spec with the edits so far.
    spec: Option<Arc<Spec>>,
}

impl Acceptor<'_> {
    /// Returns whether the spec was edited. On an error, neither it nor the record has changed.
    fn unit(
        &mut self,
        name: &Address,
        record: &mut Record,
        desired: Option<&Value>,
        live: &Value,
        unit: &Path,
    ) -> Result<bool, RunError> {
        let schema = self.refresh.context.schema(&record.type_name)?;
        let differ = self.refresh.differ(&self.contributions);
        let mut edited = false;
        if let (Some(desired), Some(stack), Some(mut spec)) = (desired, &self.refresh.stack, self.spec.clone()) {
            let refusal = |reason| stack.problem(name, unit, format!("{name}{unit} cannot be accepted: {reason}"));
            let mut desired = desired.clone();
            for (path, value) in drift::acceptance(&differ, &schema, record, &desired, live, unit).map_err(refusal)? {
                // Several nested stacks may share one template.
                if stack.is_nested(name) {
                    let message = format!("{name} {path} is in a nested template, so it is not rewritten");
                    let place = stack.place(name, &path).unwrap_or_default();
                    return Err(stack
                        .problem(name, &path, message)
                        .with_help(format!("edit it yourself at {place}"))
                        .into());
                }
                let bytes = spec::edit::set_property(&spec, name.local(), &path, value.as_ref())?;
                spec = Arc::new(Spec::parse(spec.file(), &bytes)?);
                desired.put(&path, value);
                edited = true;
            }
            if let Some(violation) = schema.violations(&desired).into_iter().find(|violation| violation.is_sure) {
                return Err(stack
                    .problem(name, unit, format!("{name}{unit} cannot be accepted, since then {}", violation.message))
                    .into());
            }
            self.spec = Some(spec);
            if record.applied.get(unit).is_some() && (edited || desired.get(unit).is_some()) {
                record.mark_applied(&desired, std::slice::from_ref(unit));
            }
        }
        if desired.is_none_or(|desired| desired.get(unit).is_none()) {
            // Should the spec declare it again, the value that was last applied must not excuse this one.
            record.mark_applied(&Value::empty_map(), std::slice::from_ref(unit));
            record.accepted.retain(|earlier| !unit.covers(earlier));
            record.accepted.extend(live.get(unit).map(|_| unit.clone()));
        }
        record.filled.0.retain(|pattern| !pattern.overlaps(unit));
        let read = differ.for_baseline(record, live.clone());
        record.baseline.get_or_insert_with(|| read.clone()).put(unit, read.get(unit).cloned());
        Ok(edited)
    }

    fn resource(&mut self, finding: &Finding, entries: &mut Entries, known: &Known<'_>, acceptance: &mut Acceptance) {
        let name = &finding.name;
        let stored = entries.get(name).and_then(|entry| entry.current.as_ref());
        let (Some(live), Some(stored)) = (&finding.live, stored) else {
            acceptance.refused.push(match finding.status {
                Status::Deleted => Problem::error(format!("{name} was deleted, which cannot be accepted for you"))
                    .with_help(
                        "Remove its entry from the spec and apply, or run `cloudrec drift --revert` to make it again.",
                    ),
                _ => {
                    Problem::error(format!("{name} cannot be read: {}", finding.failure.as_deref().unwrap_or_default()))
                }
            });
            return;
        };
        let (lifecycle, mut record) = (stored.lifecycle.clone(), self.refresh.with_present_ignores(name, stored));
        let stack = self.refresh.stack.as_ref();
        let evaluated = stack.and_then(|stack| Some(stack.evaluate(stack.resources.get(name)?, known)));
        let mut desired = match evaluated.transpose() {
            Ok(evaluated) => evaluated.map(|evaluated| evaluated.properties),
            // Without the resource's entry in the spec, a declared value cannot be told from an undeclared one.
            Err(problems) => return acceptance.refused.extend(problems),
        };
        if let Some(failure) = &finding.failure {
            let message = format!("{name} is in a failed condition, which cannot be accepted: {failure}");
            acceptance.refused.push(Problem::error(message).with_help("Mend the cause, and run `cloudrec apply`."));
        }
        desired.iter_mut().for_each(|desired| self.refresh.vault.stamp(desired));
        let schema = self.refresh.context.registry.get(&finding.type_name);
        let widened =
            finding.changes.iter().filter_map(|change| Some(drift::widened(schema.as_ref()?, live, &change.unit)));
        for unit in &widened.collect::<indexmap::IndexSet<_>>() {
            match self.unit(name, &mut record, desired.as_ref(), live, unit) {
                Ok(edited) => acceptance.accepted.push((name.clone(), unit.clone(), edited)),
                Err(failure) => acceptance.refused.extend(failure.0),
            }
        }
        entries.entry(name.clone()).and_modify(|entry| {
            *entry = Arc::new(Entry { current: Some(Record { lifecycle, ..record }), ..Entry::clone(entry) })
        });
    }
}

/// Accepts what can be accepted, and fails with the rest.
pub async fn accept(
    context: &Context,
    source: &Source,
    selection: &[Selector],
    excludes: &[Address],
    show: &dyn Fn(&Acceptance),
    write: WriteSpec<'_>,
) -> Result<(), RunError> {
    let work = async |state: &StateHandle| {
        let mut refresh = Refresh::open(context, source, state.header().as_ref(), SpecRequirement::State)?;
        operation::recover(&mut refresh, state).await?;
        let mut entries = refresh.as_named_now(state.entries());
        let findings = refresh.drift(&entries, selection, excludes).await?;
        refresh.answers.remembered = refresh.header.settled_lookups();
        let attributes = Attributes::all_remembered(&entries, &context.registry);
        let known = Known::new(refresh.stack.as_ref(), &attributes, &refresh.answers);
        let mut acceptor = Acceptor {
            refresh: &refresh,
            contributions: Contributions::of(&entries, &context.registry),
            spec: source.spec.clone(),
        };
        let mut acceptance = Acceptance { account: refresh.header.account.clone(), ..Acceptance::default() };
        for finding in findings.iter().filter(|finding| finding.status != Status::InSync) {
            acceptor.resource(finding, &mut entries, &known, &mut acceptance);
        }
        acceptance.findings = findings;
        show(&acceptance);
        if !acceptance.accepted.is_empty() {
            context.confirm("Accept these live values?".to_owned()).await?;
            if acceptance.accepted.iter().any(|(.., edited)| *edited)
                && let Some(spec) = acceptor.spec
            {
                write(spec.bytes())?;
            }
            let header = state.header().unwrap_or_else(|| refresh.header.clone());
            state.store(&header, &entries).await?;
        }
        if acceptance.refused.is_empty() { Ok(()) } else { Err(acceptance.refused.into()) }
    };
    let edit = if selection.iter().all(|selector| selector.path.is_root()) { Edit::Baselines } else { Edit::Other };
    edit_state(context, source, "drift --accept", edit, work).await
}
