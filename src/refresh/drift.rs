//! Reading a stack to see what has changed outside cloudrec.

use super::Refresh;
use crate::address::Address;
use crate::drift::{self, Finding};
use crate::plan::{self, Contributions, Neighbours, Selector};
use crate::record::{self, Entries, Record};
use crate::runtime::RunError;

impl Refresh<'_> {
    /// The entries under the names that the spec gives them, with each pending `MovedFrom` carried out.
    pub fn as_named_now(&self, mut entries: Entries) -> Entries {
        if let Some(stack) = &self.stack {
            // A move that cannot be made is for `plan` to report.
            let moves = plan::moves(&stack.resources, &entries, &mut Vec::new());
            record::rename(&mut entries, &moves);
        }
        entries
    }

    /// A record with the paths that the spec ignores now.
    pub fn with_present_ignores(&self, name: &str, record: &Record) -> Record {
        let mut record = record.clone();
        if let Some(resource) = self.stack.as_ref().and_then(|stack| stack.resources.get(name)) {
            record.lifecycle.ignore = resource.ignore.clone();
        }
        record
    }

    /// Reads the selected resources, and compares each with its baseline.
    pub async fn drift(
        &mut self,
        entries: &Entries,
        selection: &[Selector],
        excludes: &[Address],
    ) -> Result<Vec<Finding>, RunError> {
        let mut unknown = plan::check_selection(selection, entries, &self.context.registry);
        let unmanaged = excludes.iter().filter(|name| !entries.contains_key(*name));
        unknown.extend(unmanaged.map(|name| plan::unknown_name(name, entries.keys())));
        if !unknown.is_empty() {
            return Err(unknown.into());
        }
        self.connect(entries, false).await?;
        let chosen =
            entries.iter().filter(|(name, _)| !excludes.contains(name) && !plan::selected(selection, name).is_empty());
        let unmade = chosen.clone().filter(|(_, entry)| entry.current.is_none());
        let unmade: Vec<_> =
            unmade.filter_map(|(name, entry)| Some(Finding::of_unfinished(name, entry.creation()?))).collect();
        let chosen: Vec<_> = chosen
            .filter_map(|(name, entry)| Some((name, entry.current.as_ref()?, entry.operation.is_some())))
            .collect();
        let reads = self.read(chosen.iter().map(|(_, record, _)| *record).collect()).await?;
        self.observed.reads.extend(reads);
        self.learn_secrets(entries).await?;
        let mut findings = self.examine(entries, &chosen, selection);
        let may_be_theirs =
            |it: &Finding| it.changes.iter().any(|change| Neighbours::may_own(&it.type_name, &change.unit));
        if findings.iter().any(may_be_theirs) {
            self.neighbours().await?;
            findings = self.examine(entries, &chosen, selection);
        }
        findings.extend(unmade);
        Ok(findings)
    }

    /// `chosen` has each resource's name and record, and whether a request for it is unfinished.
    fn examine(&self, entries: &Entries, chosen: &[(&Address, &Record, bool)], selection: &[Selector]) -> Vec<Finding> {
        let contributions = Contributions::of(entries, &self.context.registry);
        let mut findings = Vec::new();
        for &(name, record, unfinished) in chosen {
            let mut finding = match (self.context.registry.get(&record.type_name), self.observed.read(record)) {
                (Some(schema), Some(read)) => {
                    let record = self.with_present_ignores(name, record);
                    drift::examine(
                        &self.differ(&contributions),
                        &schema,
                        name,
                        &record,
                        read,
                        &plan::selected(selection, name),
                    )
                }
                _ => Finding {
                    failure: Some("there is no schema for its type".to_owned()),
                    ..Finding::of(name, record, drift::Status::Unreadable)
                },
            };
            finding.notices.extend(
                unfinished.then(|| "a request of cloudrec's own is unfinished, and may be the cause".to_owned()),
            );
            finding.failure.iter_mut().chain(&mut finding.notices).for_each(|text| *text = self.vault.mask(text));
            findings.push(finding);
        }
        findings
    }
}
