//! What a reviewer sees of a plan, whether it has just been made or is read from a file.

use serde::{Deserialize, Serialize};

use super::overview::{self, Item, Row, Severity};
use super::table::{self, Group, Text, Tone};
use super::{Style, listed, one_line, value};
use crate::diff::Change;
use crate::plan::Action;
use crate::schema::custom::is_custom;

/// Beyond this many creates, each gets one row unless `-v` asks for its properties.
const MAX_DETAILED_CREATES: usize = 40;
/// The most names in each of the lines that end a long plan.
const MAX_RECALLED: usize = 5;

pub const HEADER: [&str; 3] = ["Resource", "Property", "Change"];

pub struct Review<'a> {
    /// Those of which there is something to say.
    pub resources: Vec<Resource<'a>>,
    pub summary: String,
    pub remarks: Vec<String>,
}

pub struct Resource<'a> {
    pub name: &'a str,
    pub type_name: &'a str,
    pub identifier: Option<&'a str>,
    pub action: Action,
    pub severity: Severity,
    pub changes: &'a [Change],
    pub notes: Vec<Note>,
}

/// Something to say about a resource besides its changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub label: String,
    pub text: String,
    pub tone: Tone,
}

impl Note {
    pub fn new(label: &str, text: &str, tone: Tone) -> Self {
        Self { label: label.to_owned(), text: text.to_owned(), tone }
    }
}

pub fn mark(action: Action) -> (&'static str, Tone) {
    match action {
        Action::None => (" ", Tone::Plain),
        Action::Create => ("+", Tone::Added),
        Action::Update => ("~", Tone::Changed),
        Action::Replace => ("±", Tone::Alarm),
        Action::Delete => ("-", Tone::Removed),
        Action::Forget => ("·", Tone::Plain),
        Action::Conflict | Action::Unreadable => ("!", Tone::Alarm),
    }
}

/// As far as the action alone tells.
pub fn severity_of(action: Action) -> Severity {
    match action {
        Action::Replace | Action::Delete => Severity::Deletes,
        Action::Conflict | Action::Unreadable => Severity::Stuck,
        Action::Update | Action::Forget => Severity::Changes,
        Action::Create => Severity::Adds,
        Action::None => Severity::Remark,
    }
}

fn labelled(group: &mut Group, label: Text, lines: Vec<Text>) {
    let mut labels = std::iter::once(label);
    group.rows.extend(lines.into_iter().map(|line| [labels.next().unwrap_or_default(), line]));
}

pub fn change_rows(group: &mut Group, change: &Change, remark: Option<Text>) {
    let label = Text(change.label.clone(), if change.create_only { Tone::Alarm } else { Tone::Plain });
    labelled(group, label, value::change(change).into_iter().chain(remark).collect());
}

fn remark(change: &Change) -> Option<Text> {
    match change {
        Change { create_only: true, .. } => Some(Text("!! createOnly".to_owned(), Tone::Alarm)),
        Change { may_replace: true, .. } => {
            Some(Text("? may replace: if it must, apply stops".to_owned(), Tone::Changed))
        }
        Change { dropped: true, after: Some(_), .. } => {
            Some(Text("its default, since it has left the spec".to_owned(), Tone::Faint))
        }
        Change { undoes_drift: true, .. } => Some(Text("undoes a change made outside".to_owned(), Tone::Changed)),
        _ => None,
    }
}

/// The paths that change, the createOnly ones first.
pub fn changed_paths(changes: &[Change]) -> Vec<String> {
    let of = |create_only| changes.iter().filter(move |change| change.create_only == create_only);
    of(true).chain(of(false)).map(|change| change.label.clone()).collect()
}

impl Resource<'_> {
    fn row(&self) -> Row {
        let (sign, tone) = mark(self.action);
        let verb = if self.action == Action::None { "keep".to_owned() } else { format!("{sign} {}", self.action) };
        let labels = |is_wanted: fn(&Note) -> bool| {
            self.notes.iter().filter(move |note| is_wanted(note)).map(|note| note.label.clone())
        };
        let mut points: Vec<_> = labels(|note| note.tone != Tone::Plain).collect();
        match self.action {
            Action::Update | Action::Replace => points.extend(changed_paths(self.changes)),
            Action::None => points.extend(labels(|note| note.tone == Tone::Plain)),
            _ => points.extend(self.identifier.map(String::from)),
        }
        let (name, type_name) = (self.name.to_owned(), self.type_name.to_owned());
        points.retain(|point| Some(point.as_str()) != self.severity.warning());
        Row { severity: self.severity, verb: Text(verb, tone), name, type_name, points, more: 0 }
    }

    /// Unless it is `detailed`, a create is shown without its properties.
    pub fn item(&self, detailed: bool) -> Item {
        let (row, type_name) = (self.row(), Text(self.type_name.to_owned(), Tone::Faint));
        let mut group = Group { title: vec![Text(row.title(), row.verb.1)], rows: Vec::new() };
        if self.action == Action::Create && !detailed {
            group.rows.push([type_name, self.identifier.unwrap_or_default().into()]);
        } else if !self.type_name.is_empty() {
            group.title.push(type_name);
        }
        for change in self.changes {
            match &change.after {
                Some(_) if self.action == Action::Create && !detailed => {}
                Some(after) if self.action == Action::Create => {
                    labelled(&mut group, change.label.as_str().into(), value::lines(after));
                }
                // The resource's own note says what a provider may do.
                _ if change.may_replace && is_custom(self.type_name) => change_rows(&mut group, change, None),
                _ => change_rows(&mut group, change, remark(change)),
            }
        }
        self.notes.iter().for_each(|note| group.note(&note.label, &note.text, note.tone));
        (row, group)
    }
}

impl Review<'_> {
    /// The top of a long plan has scrolled away by the time that its question is asked.
    fn recalled_dangers(&self, style: &Style) -> String {
        let kinds = [
            (Severity::DataLoss, "Data is deleted with"),
            (Severity::Downtime, "Downtime for"),
            (Severity::Deletes, "Deleted or replaced"),
        ];
        let line = |(severity, words): (Severity, &str)| {
            let mut names = self.resources.iter().filter(|it| it.severity == severity).map(|it| it.name);
            let (named, more) = (listed(names.by_ref().take(MAX_RECALLED)), names.count());
            let more = if more == 0 { String::new() } else { format!(" and {more} more") };
            let text = format!("{words}: {named}{more}");
            if named.is_empty() { String::new() } else { table::line(style, &one_line(&text), Tone::Alarm) }
        };
        kinds.into_iter().map(line).collect()
    }

    /// The tables, the remarks and the summary.
    pub fn text(&self, style: &Style) -> String {
        let creates = self.resources.iter().filter(|resource| resource.action == Action::Create).count();
        let detailed = !style.compact && (style.verbose || creates <= MAX_DETAILED_CREATES);
        let items = self.resources.iter().map(|resource| resource.item(detailed)).collect();
        let (tables, is_long) = overview::tables(style, HEADER, &self.summary, items);
        let mut text = format!("\n{tables}");
        text.extend(self.remarks.iter().map(|remark| table::line(style, &one_line(remark), Tone::Faint)));
        text += &table::line(style, &self.summary, Tone::Plain);
        if is_long {
            text += &self.recalled_dangers(style);
        }
        text
    }
}
