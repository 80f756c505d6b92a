//! Run records, for people and as JSON.

use serde_json::json;

use super::overview::{self, Item, Severity};
use super::review::{HEADER, Note, Resource, severity_of};
use super::table::{self, Group, Text, Tone};
use super::{Heading, Style, count, listed, markdown, value};
use crate::history::{Changes, Listed, Loss, Outcome, RecordedStep, RunRecord};
use crate::plan::Action;
use crate::runtime::timestamp;
use crate::value::{Json, printable};

const SHORT_COMMIT: usize = 7;
/// From this width on, a run has one line with a column for each fact.
const WIDE: u16 = 120;

/// The runs of one stack, newest first.
pub struct Listing<'a> {
    pub runs: &'a [Listed],
    /// The run that has recorded no end, and whose command holds the lock.
    pub under_way: Option<u64>,
}

fn outcome(run: &RunRecord, under_way: Option<u64>) -> Text {
    match run.outcome {
        _ if under_way == Some(run.number) => Text("under way, or just interrupted".to_owned(), Tone::Changed),
        Outcome::Succeeded => Text(run.outcome.word().to_owned(), Tone::Added),
        Outcome::Failed | Outcome::Interrupted => Text(run.outcome.word().to_owned(), Tone::Alarm),
    }
}

fn command(run: &RunRecord) -> String {
    let target = run.rolled_back_to.map(|number| format!(" to {number}")).unwrap_or_default();
    format!("{}{target}{}", run.command, if run.is_partial { " (in part)" } else { "" })
}

fn planned(run: &RunRecord) -> String {
    match run.planned.is_empty() {
        true => "no resource".to_owned(),
        false => listed(run.planned.iter().map(|(verb, number)| format!("{number} {verb}"))),
    }
}

/// What follows the account in an ARN, which the heading has already.
fn who(run: &RunRecord) -> String {
    run.caller.as_deref().and_then(|arn| arn.splitn(6, ':').last()).unwrap_or("-").to_owned()
}

pub fn short_commit(run: &RunRecord) -> String {
    run.commit.as_deref().unwrap_or_default().chars().take(SHORT_COMMIT).collect()
}

const COLUMNS: [&str; 7] = ["Run", "Time", "Command", "Outcome", "Planned", "Caller", "Commit"];

fn cells(Listed { number, run }: &Listed, under_way: Option<u64>) -> [Text; 7] {
    let mut cells: [Text; 7] = Default::default();
    cells[0] = number.to_string().into();
    let Ok(run) = run else {
        cells[3] = Text("unreadable".to_owned(), Tone::Alarm);
        return cells;
    };
    (cells[1], cells[2], cells[3]) = (timestamp(run.started).into(), command(run).into(), outcome(run, under_way));
    (cells[4], cells[5], cells[6]) = (planned(run).into(), who(run).into(), Text(short_commit(run), Tone::Faint));
    cells
}

pub fn list(style: &Style, listing: &Listing<'_>) -> String {
    if listing.runs.is_empty() {
        return "No run is recorded.\n".to_owned();
    }
    let rows = listing.runs.iter().map(|listed| cells(listed, listing.under_way));
    if style.width >= WIDE {
        return table::plain(style, &COLUMNS, rows.map(Vec::from));
    }
    let group = |[number, time, command, outcome, planned, caller, commit]: [Text; 7]| {
        let commit = Text(if commit.0.is_empty() { commit.0 } else { format!("commit {}", commit.0) }, commit.1);
        let title = [Text(format!("{} {}", number.0, command.0), Tone::Plain), outcome].into();
        Group { title, rows: vec![[time, planned], [commit, Text(caller.0, Tone::Faint)]] }
    };
    table::grouped(style, ["Run", "Time", "Planned, and by whom"], &rows.map(group).collect::<Vec<_>>())
}

pub fn list_markdown(heading: &Heading, listing: &Listing<'_>) -> String {
    let line = |cells: [String; 7]| format!("| {} |\n", cells.join(" | "));
    let rows = listing.runs.iter().map(|it| line(cells(it, listing.under_way).map(|cell| markdown::escaped(&cell.0))));
    let head = format!("### cloudrec history\n\n{}\n\n", markdown::escaped(&heading.line()));
    markdown::fit(head + &line(COLUMNS.map(String::from)) + &line(["---"; 7].map(String::from)), rows.collect())
}

pub fn run_json(run: &RunRecord, under_way: Option<u64>) -> Json {
    json!({
        "number": run.number,
        "time": timestamp(run.started),
        "ended": run.ended.map(timestamp),
        "caller": run.caller,
        "command": run.command,
        "commit": run.commit,
        "outcome": run.outcome,
        "holds_lock": under_way == Some(run.number),
        "partial": run.is_partial,
        "rolled_back_to": run.rolled_back_to,
        "planned": run.planned,
        "failed": run.failed,
        "failures": run.failures,
    })
}

pub fn list_json(listing: &Listing<'_>) -> Json {
    let runs = listing.runs.iter().filter_map(|listed| listed.run.as_ref().ok());
    let unreadable = |it: &Listed| Some(json!({"number": it.number, "reason": it.run.as_ref().err()?}));
    json!({
        "runs": runs.map(|run| run_json(run, listing.under_way)).collect::<Json>(),
        "unreadable": listing.runs.iter().filter_map(unreadable).collect::<Json>(),
    })
}

/// One run, with the plan that it set out to carry out.
pub struct Shown<'a> {
    pub run: &'a RunRecord,
    pub changes: &'a Changes,
    pub under_way: Option<u64>,
}

impl Shown<'_> {
    fn item(&self, step: &RecordedStep) -> Item {
        let (mut notes, mut severity, mut changes) = (Vec::new(), severity_of(step.action), &step.changes[..]);
        let mut note = |label: &str, text: &str, tone| notes.push(Note::new(label, text, tone));
        if self.changes.is_abridged {
            std::mem::take(&mut changes).iter().for_each(|it| note(&it.label, "(too large to keep)", Tone::Faint));
        }
        let identifier = self.run.created.get(&step.name).or(step.identifier.as_ref()).map(|it| it.as_str());
        match (&step.identifier, identifier) {
            (Some(old), Some(new)) if old.as_str() != new && step.action == Action::Replace => {
                note("identifier", &format!("{old} → {new}"), Tone::Plain);
            }
            (_, Some(identifier)) => note("identifier", identifier, Tone::Plain),
            (_, None) => {}
        }
        step.moved_from.as_ref().inspect(|old| note("moved from", old.as_str(), Tone::Plain));
        match step.loss {
            Some(Loss::Data) => {
                note("DATA LOSS", "it held data, and no snapshot was planned", Tone::Alarm);
                severity = Severity::DataLoss;
            }
            Some(Loss::Snapshot) => note("snapshot", "a final one was planned", Tone::Changed),
            Some(Loss::Released) | None => {}
        }
        step.notices.iter().for_each(|notice| note("note", notice, Tone::Plain));
        if self.run.failed.contains(&step.name) {
            note("FAILED", "this step did not succeed", Tone::Alarm);
            severity = severity.min(Severity::Stuck);
        }
        let (name, type_name, action) = (step.name.as_str(), step.type_name.as_str(), step.action);
        let (mut row, mut group) =
            Resource { name, type_name, identifier, action, severity, changes, notes }.item(true);
        if action == Action::None {
            row.verb.0 = step.verb();
            group.title[0].0 = row.title();
        }
        (row, group)
    }

    fn items(&self) -> Vec<Item> {
        self.changes.steps.iter().map(|step| self.item(step)).collect()
    }

    fn facts(&self) -> Vec<String> {
        let run = self.run;
        let by = run.caller.as_ref().map(|caller| format!("by {caller}"));
        let commit = run.commit.as_ref().map(|commit| format!("from commit {commit}"));
        let parameter = |(name, text): &(String, Option<String>)| {
            let text =
                text.as_ref().map_or_else(|| "(secret)".to_owned(), |it| value::inline(Some(&it.as_str().into())));
            printable(&format!("parameter {name}={text}"), ' ').into_owned()
        };
        by.into_iter().chain(commit).chain(self.changes.parameters.iter().map(parameter)).collect()
    }

    fn failures(&self) -> impl Iterator<Item = String> {
        self.run.failures.iter().map(|failure| format!("Error: {}", printable(failure, ' ')))
    }

    fn title(&self) -> String {
        format!("Run {}: {} at {}", self.run.number, command(self.run), timestamp(self.run.started))
    }

    fn conclusion(&self) -> Text {
        let (run, Text(word, tone)) = (self.run, outcome(self.run, self.under_way));
        let rest = match (run.outcome, run.ended) {
            (Outcome::Succeeded, _) => String::new(),
            (_, None) => " It recorded no end, so any of these steps may have been done.".to_owned(),
            (_, Some(_)) => format!(" {} failed, and {} skipped.", count(run.failed.len(), "step"), run.skipped),
        };
        Text(format!("Planned: {}. Outcome: {word}.{rest}", planned(run)), tone)
    }

    pub fn table(&self, style: &Style) -> String {
        let mut text = table::line(style, &self.title(), Tone::Plain);
        text.extend(self.facts().iter().map(|fact| table::line(style, fact, Tone::Faint)));
        let Text(conclusion, tone) = self.conclusion();
        text += &format!("\n{}", overview::tables(style, HEADER, &conclusion, self.items()).0);
        text.extend(self.failures().map(|failure| table::line(style, &failure, Tone::Removed)));
        text + &table::line(style, &conclusion, tone)
    }

    pub fn markdown(&self, style: &Style, heading: &Heading) -> String {
        let lines = [self.conclusion().0, heading.line()].into_iter().chain(self.facts()).chain(self.failures());
        let head: String = lines.map(|line| markdown::paragraph(&line)).collect();
        let head = format!("### {}\n\n{head}", markdown::escaped(&self.title()));
        markdown::of_items(style, head, self.items())
    }

    pub fn json(&self) -> Json {
        let resource = |step: &RecordedStep| {
            json!({
                "name": step.name,
                "type": step.type_name,
                "identifier": self.run.created.get(&step.name).or(step.identifier.as_ref()),
                "action": step.action,
                "changes": step.changes.iter().map(super::json::change).collect::<Json>(),
                "moved_from": step.moved_from,
                "notices": step.notices,
            })
        };
        let parameter = |(name, value): &(String, Option<String>)| json!({"name": name, "value": value, "sensitive": value.is_none()});
        json!({
            "runs": [run_json(self.run, self.under_way)],
            "resources": self.changes.steps.iter().map(resource).collect::<Json>(),
            "parameters": self.changes.parameters.iter().map(parameter).collect::<Json>(),
            "abridged": self.changes.is_abridged,
        })
    }
}
