//! What `doctor` found.

use serde_json::json;

use super::table::{self, Group, Text, Tone};
use super::{Heading, Style, count};
use crate::doctor::{Finding, Status};
use crate::value::Json;

fn label(status: Status) -> (&'static str, Tone) {
    match status {
        Status::Ok => ("ok", Tone::Added),
        Status::Warning => ("warning", Tone::Changed),
        Status::Failed => ("FAILED", Tone::Alarm),
        Status::Unchecked => ("unchecked", Tone::Faint),
    }
}

pub fn table(style: &Style, heading: &Heading, findings: &[Finding]) -> String {
    let group = |finding: &Finding| {
        let (word, tone) = label(finding.status);
        let rows = vec![[Text(word.to_owned(), tone), finding.message.as_str().into()]];
        let mut group = Group { title: vec![finding.check.name().into()], rows };
        finding.help.iter().for_each(|help| group.note("next", help, Tone::Plain));
        group
    };
    let groups: Vec<_> = findings.iter().map(group).collect();
    let of = |status| findings.iter().filter(|finding| finding.status == status).count();
    let summary = format!(
        "{} ok, {} failed, {}, {} unchecked. Nothing was changed.",
        of(Status::Ok),
        of(Status::Failed),
        count(of(Status::Warning), "warning"),
        of(Status::Unchecked)
    );
    heading.lines(style)
        + &table::grouped(style, ["Check", "Result", "Detail"], &groups)
        + &table::line(style, &summary, Tone::Plain)
}

pub fn json(stack: &str, findings: &[Finding]) -> Json {
    let entry = |Finding { check, status, message, help }: &Finding| json!({"stack": stack, "check": check.name(), "status": status, "message": message, "help": help});
    json!({"checks": findings.iter().map(entry).collect::<Json>()})
}
