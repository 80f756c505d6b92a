//! Asking CloudTrail who wrote to each drifted resource.
//!
//! Only some events are filed under their resource, so each region's writes are read first, once for all resources.
//! Where there are too many, the rest of the time is searched by name.

use std::collections::{BTreeMap, HashSet};

use super::attribution::{Subject, last_in_sync};
use super::files::History;
use super::run::RunRecord;
use super::trail::{Pace, Search};
use crate::drift::{Finding, OutsideWrite, Status};
use crate::provider::ProviderError;
use crate::record::Entries;
use crate::refresh::Refresh;
use crate::runtime::{Event, RunError, now, timestamp};
use crate::value::Account;

const KEPT_DAYS: u64 = 90;
/// About twenty seconds, and 2,000 writes.
const MAX_SCANNED_PAGES: usize = 40;
const MAX_PAGES_BY_NAME: usize = 10;
/// The services that record their events in one region of a partition, wherever the caller was.
const GLOBAL_SERVICES: [&str; 4] = ["iam", "cloudfront", "route53", "organizations"];

struct Inquiry<'f> {
    finding: &'f mut Finding,
    subject: Subject,
    since: u64,
    seen: HashSet<String>,
    found: Vec<OutsideWrite>,
}

struct Investigation<'a> {
    refresh: &'a Refresh<'a>,
    pace: &'a Pace,
    runs: &'a [RunRecord],
    account: &'a Account,
    events_read: usize,
}

fn regions<'a>(subject: &Subject, account: &'a Account) -> Vec<&'a str> {
    let is_global = GLOBAL_SERVICES.iter().any(|service| subject.services.contains(*service));
    let home = match account.partition.as_str() {
        "aws" => "us-east-1",
        "aws-us-gov" => "us-gov-west-1",
        "aws-cn" if subject.services.contains("iam") => "cn-north-1",
        "aws-cn" => "cn-northwest-1",
        _ => &account.region,
    };
    // A call to Cloud Control is recorded where it was made, even for a global resource.
    if is_global && home != account.region { vec![&account.region, home] } else { vec![&account.region] }
}

impl Investigation<'_> {
    /// Returns the time of the oldest event that was read, if there were more than `pages` hold.
    async fn read(
        &mut self,
        search: &Search<'_>,
        pages: usize,
        inquiries: &mut [&mut Inquiry<'_>],
    ) -> Result<Option<u64>, ProviderError> {
        let (context, vault) = (self.refresh.context, &self.refresh.vault);
        let (mut token, mut reached) = (None, search.until.unwrap_or_else(now));
        for _ in 0..pages {
            context.console.event(Event::Searching { region: search.region, events: self.events_read, reached });
            let (events, next) = search.page(context, self.pace, token).await?;
            self.events_read += events.len();
            reached = events.iter().map(|event| event.time).fold(reached, u64::min);
            for event in events.iter().filter(|event| event.is_accepted_write() && !event.is_of_a_run(self.runs)) {
                for it in inquiries.iter_mut().filter(|it| event.time >= it.since && it.subject.is_written_by(event)) {
                    if event.id.is_empty() || it.seen.insert(event.id.clone()) {
                        let [principal, name, source_ip] =
                            [event.principal(), event.text("eventName"), event.text("sourceIPAddress")]
                                .map(|text| vault.mask(text));
                        it.found.push(OutsideWrite { time: event.time, principal, event: name, source_ip });
                    }
                }
            }
            token = next;
            if token.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(reached))
    }

    async fn search(&mut self, region: &str, inquiries: &mut [&mut Inquiry<'_>]) -> Result<(), ProviderError> {
        let (account, from) = (self.account, inquiries.iter().map(|inquiry| inquiry.since).min().unwrap_or_default());
        let writes = Search { account: &account.id, region, attribute: ("ReadOnly", "false"), from, until: None };
        let Some(reached) = self.read(&writes, MAX_SCANNED_PAGES, inquiries).await? else { return Ok(()) };
        for inquiry in inquiries.iter_mut().filter(|inquiry| inquiry.since <= reached) {
            let last_names = inquiry.subject.names.iter().filter_map(|names| names.last());
            let names: indexmap::IndexSet<_> = last_names.chain(&inquiry.subject.arns).cloned().collect();
            let mut unread = None;
            for name in &names {
                let by_name =
                    Search { attribute: ("ResourceName", name), from: inquiry.since, until: Some(reached), ..writes };
                unread = unread.max(self.read(&by_name, MAX_PAGES_BY_NAME, &mut [&mut **inquiry]).await?);
            }
            let rest = unread.map(|time| format!(", and those only back to {}", timestamp(time))).unwrap_or_default();
            inquiry.finding.notices.push(format!(
                "{region} has too many events to read: before {}, only those filed under its name or ARN were \
                 searched{rest}",
                timestamp(reached)
            ));
        }
        Ok(())
    }
}

/// Starts the inquiry into one finding, or says in it why there can be none.
fn inquiry<'f>(
    refresh: &Refresh<'_>,
    entries: &Entries,
    runs: &[RunRecord],
    finding: &'f mut Finding,
) -> Option<Inquiry<'f>> {
    let record = entries.get(&finding.name)?.current.as_ref()?;
    let schema = refresh.context.registry.get(&record.type_name)?;
    if schema.is_custom() || record.type_name.starts_with("GCP::") {
        finding.notices.push("CloudTrail does not record who changes a resource of this type".to_owned());
        return None;
    }
    let (in_sync, oldest) = (last_in_sync(&finding.name, record, runs), now().saturating_sub(KEPT_DAYS * 86_400));
    match in_sync {
        Some(time) if time < oldest => finding.notices.push(format!(
            "it was last known to be in sync at {}, and CloudTrail keeps {KEPT_DAYS} days, so the change may be older \
             than the trail",
            timestamp(time)
        )),
        Some(_) => {}
        None => finding.notices.push(format!(
            "no record says when it was last in sync, so all {KEPT_DAYS} days that CloudTrail keeps were searched"
        )),
    }
    let (subject, since) = (Subject::of(&schema, record), in_sync.unwrap_or_default().max(oldest));
    Some(Inquiry { finding, subject, since, seen: HashSet::new(), found: Vec::new() })
}

/// Gives each finding its `events`. Whatever keeps CloudTrail from answering becomes a notice.
pub async fn attribute(
    refresh: &Refresh<'_>,
    entries: &Entries,
    findings: &mut [Finding],
    pace: &Pace,
) -> Result<(), RunError> {
    let context = refresh.context;
    findings.iter_mut().for_each(|finding| finding.events = Some(Vec::new()));
    let drifted: Vec<_> =
        findings.iter_mut().filter(|it| matches!(it.status, Status::Drifted | Status::Deleted)).collect();
    if drifted.is_empty() {
        return Ok(());
    }
    let listed = match History::open(context).await {
        Ok(history) => history.runs().await,
        Err(_) => Vec::new(),
    };
    let runs: Vec<_> = listed.into_iter().filter_map(|listed| listed.run.ok()).collect();
    let mut inquiries: Vec<_> = drifted.into_iter().filter_map(|it| inquiry(refresh, entries, &runs, it)).collect();
    let Some(account) = &refresh.header.account else { return Ok(()) };
    let mut investigation = Investigation { refresh, pace, runs: &runs, account, events_read: 0 };
    let all_regions: indexmap::IndexSet<_> = inquiries.iter().flat_map(|it| regions(&it.subject, account)).collect();
    let mut faults = BTreeMap::new();
    for region in all_regions {
        let mut here: Vec<_> =
            inquiries.iter_mut().filter(|it| regions(&it.subject, account).contains(&region)).collect();
        let searched = context.unless_stopped(async { Ok(investigation.search(region, &mut here).await) }).await?;
        faults.extend(searched.err().map(|fault| (region, refresh.vault.mask(&fault.message))));
    }
    for Inquiry { finding, subject, since, mut found, .. } in inquiries {
        let fault = regions(&subject, account).into_iter().find_map(|region| Some((region, faults.get(region)?)));
        if let Some((region, fault)) = fault {
            finding.notices.push(format!(
                "CloudTrail in {region} could not be searched: {fault}. `cloudrec iam-policy --who` prints the permission"
            ));
        } else if found.is_empty() {
            finding.notices.push(format!(
                "CloudTrail shows no write to it since {}. Events arrive minutes late, so try again if the change is \
                 recent; a change that a service makes by itself may have none",
                timestamp(since)
            ));
        }
        found.sort_by_key(|write| std::cmp::Reverse(write.time));
        finding.events = Some(found);
    }
    Ok(())
}
