//! Drift for people.

use super::overview::{self, Item, Row, Severity};
use super::plan::explanation;
use super::review::{change_rows, changed_paths};
use super::table::{self, Group, Text, Tone};
use super::{Style, count, listed, one_line};
use crate::address::Address;
use crate::adopt::Acceptance;
use crate::drift::{Finding, Status};

fn word(status: Status) -> &'static str {
    match status {
        Status::InSync => "in sync",
        Status::Drifted => "drifted",
        Status::Deleted => "deleted",
        Status::Unreadable => "unreadable",
    }
}

fn row(finding: &Finding) -> Row {
    let (severity, tone) = match finding.status {
        Status::Deleted => (Severity::Deletes, Tone::Removed),
        Status::Unreadable => (Severity::Stuck, Tone::Alarm),
        _ if finding.changes.iter().any(|change| change.create_only) => (Severity::Stuck, Tone::Alarm),
        Status::Drifted => (Severity::Changes, Tone::Changed),
        Status::InSync => (Severity::Remark, Tone::Plain),
    };
    let mut points = changed_paths(&finding.changes);
    if points.is_empty() {
        points.extend(finding.identifier.iter().map(ToString::to_string));
    }
    let (name, type_name) = (finding.name.to_string(), finding.type_name.clone());
    Row { severity, verb: Text(word(finding.status).to_owned(), tone), name, type_name, points, more: 0 }
}

pub fn items(findings: &[Finding]) -> Vec<Item> {
    let of = |finding: &Finding| {
        let row = row(finding);
        let title = vec![Text(row.title(), row.verb.1), Text(finding.type_name.clone(), Tone::Faint)];
        let mut group = Group { title, rows: Vec::new() };
        for change in &finding.changes {
            let remark = match (change.create_only, finding.declared.contains(&change.unit)) {
                (true, _) => Some(Text("!! createOnly: undoing it means replacing".to_owned(), Tone::Alarm)),
                (false, declared) => (!declared).then(|| Text("not declared in the spec".to_owned(), Tone::Faint)),
            };
            change_rows(&mut group, change, remark);
        }
        if let (Status::Deleted, Some(identifier)) = (finding.status, &finding.identifier) {
            group.note("identifier", format!("{identifier} no longer exists"), Tone::Removed);
        }
        if let Some(failure) = &finding.failure {
            group.note(
                if finding.status == Status::Unreadable { "read failed" } else { "failed" },
                failure,
                Tone::Alarm,
            );
        }
        if !finding.pending.is_empty() {
            group.note("pending", format!("{}, in the next maintenance window", listed(&finding.pending)), Tone::Plain);
        }
        super::outside_writes::rows(&mut group, finding.events.as_deref().unwrap_or_default());
        finding.notices.iter().for_each(|notice| group.note("note", notice, Tone::Plain));
        (row, group)
    };
    findings.iter().map(of).filter(|(_, group)| !group.rows.is_empty()).collect()
}

pub fn summary(findings: &[Finding]) -> String {
    let of = |status| findings.iter().filter(|finding| finding.status == status).count();
    if of(Status::InSync) == findings.len() {
        return format!("No drift ({} checked).", count(findings.len(), "resource"));
    }
    let statuses = [Status::Drifted, Status::Deleted, Status::Unreadable, Status::InSync]
        .into_iter()
        .filter(|status| of(*status) > 0);
    format!("Drift: {}.", listed(statuses.map(|status| format!("{} {}", of(status), word(status)))))
}

pub fn remarks(findings: &[Finding], verbose: bool) -> Vec<String> {
    let unchecked = listed(
        findings.iter().flat_map(|finding| finding.unchecked.iter().map(|path| format!("{}{path}", finding.name))),
    );
    let mut lines = Vec::from_iter(
        (!unchecked.is_empty()).then(|| format!("Cannot be checked, as no read returns them: {unchecked}")),
    );
    if findings.iter().flat_map(|finding| &finding.events).any(|events| !events.is_empty()) {
        lines.push("CloudTrail's events arrive minutes late, so the latest writes may be missing.".to_owned());
    }
    let unverified: Vec<_> =
        findings.iter().flat_map(|f| f.unverified.iter().map(|explained| explanation(&f.name, explained))).collect();
    match unverified.len() {
        0 => {}
        _ if verbose => lines.extend(unverified.iter().map(|line| format!("Unverified: {line}"))),
        number => lines.push(format!("{} unverified (-v lists them).", count(number, "value"))),
    }
    lines
}

pub fn body(style: &Style, findings: &[Finding]) -> String {
    let header = ["Resource", "Property", "After apply → live"];
    let mut text = format!("\n{}", overview::tables(style, header, &summary(findings), items(findings)).0);
    text.extend(remarks(findings, style.verbose).iter().map(|it| table::line(style, &one_line(it), Tone::Faint)));
    text + &table::line(style, &summary(findings), Tone::Plain)
}

pub fn acceptance(style: &Style, acceptance: &Acceptance) -> String {
    let line = |(name, unit, edits): &(Address, crate::path::Path, bool)| {
        let how = if *edits { "into the spec" } else { "into the baseline" };
        table::line(style, &one_line(&format!("accept {name}{unit}: {how}")), Tone::Added)
    };
    body(style, &acceptance.findings) + &acceptance.accepted.iter().map(line).collect::<String>()
}
