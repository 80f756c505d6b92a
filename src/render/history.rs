//! Run records, for people and as JSON.

use serde_json::json;

use super::plan::{change_rows, mark};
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
    fn group(&self, step: &RecordedStep) -> Group {
        let (sign, tone) = mark(step.action);
        let verb = if step.action == Action::None { step.verb() } else { format!("{sign} {}", step.action) };
        let title = vec![Text(format!("{verb} {}", step.name), tone), Text(step.type_name.clone(), Tone::Faint)];
        let mut group = Group { title, rows: Vec::new() };
        for change in &step.changes {
            match &change.after {
                _ if self.changes.is_abridged => group.note(&change.label, "(too large to keep)", Tone::Faint),
                Some(after) if step.action == Action::Create => {
                    let mut labels = std::iter::once(Text::from(change.label.as_str()));
                    group
                        .rows
                        .extend(value::lines(after).into_iter().map(|it| [labels.next().unwrap_or_default(), it]));
                }
                _ => change_rows(
                    &mut group,
                    change,
                    change.create_only.then(|| Text("!! createOnly".into(), Tone::Alarm)),
                ),
            }
        }
        match (&step.identifier, self.run.created.get(&step.name)) {
            (Some(old), Some(new)) if old != new && step.action == Action::Replace => {
                group.note("identifier", format!("{old} → {new}"), Tone::Plain);
            }
            (_, Some(it)) | (Some(it), None) => group.note("identifier", it.as_str(), Tone::Plain),
            (None, None) => {}
        }
        step.moved_from.as_ref().inspect(|old| group.note("moved from", old.as_str(), Tone::Plain));
        match step.loss {
            Some(Loss::Data) => group.note("DATA LOSS", "it held data, and no snapshot was planned", Tone::Alarm),
            Some(Loss::Snapshot) => group.note("snapshot", "a final one was planned", Tone::Changed),
            Some(Loss::Released) | None => {}
        }
        step.notices.iter().for_each(|notice| group.note("note", notice, Tone::Plain));
        if self.run.failed.contains(&step.name) {
            group.note("FAILED", "this step did not succeed", Tone::Alarm);
        }
        group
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
        let groups: Vec<_> = self.changes.steps.iter().map(|step| self.group(step)).collect();
        if !groups.is_empty() {
            text += &format!("\n{}", table::grouped(style, ["Resource", "Property", "Change"], &groups));
        }
        text.extend(self.failures().map(|failure| table::line(style, &failure, Tone::Removed)));
        let Text(conclusion, tone) = self.conclusion();
        text + &table::line(style, &conclusion, tone)
    }

    pub fn markdown(&self, heading: &Heading) -> String {
        let lines = [self.conclusion().0, heading.line()].into_iter().chain(self.facts()).chain(self.failures());
        let head: String = lines.map(|line| markdown::escaped(&line) + "\n\n").collect();
        let section = |step| {
            let group = self.group(step);
            format!("#### {}\n\n{}\n", markdown::title(&group), markdown::table(&group))
        };
        let head = format!("### {}\n\n{head}", markdown::escaped(&self.title()));
        markdown::fit(head, self.changes.steps.iter().map(section).collect())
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
