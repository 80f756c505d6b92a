//! One row for each resource, the dangerous ones first: all of `--compact`, and the head of a long report.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::table::{self, Group, Text, Tone};
use super::wrap::{display_width, shortened};
use super::{Style, count, listed, one_line};

/// The lines of a table that fit a terminal of 24 beside the heading and the summary.
const SCREEN_LINES: usize = 19;
/// The lines of a table that are not rows.
const FRAME_LINES: usize = 4;
/// The most names that a merged row keeps, and the most types that get a merged row each.
const MAX_MERGED: usize = 30;
/// A type's name is shortened to leave the last column this wide.
const MIN_POINTS_WIDTH: usize = 20;

pub const HEADER: [&str; 3] = ["Resource", "Type", "What"];

/// How much a reviewer needs to see a resource, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    DataLoss,
    Downtime,
    Deletes,
    /// Something must be decided or mended first.
    Stuck,
    Changes,
    Adds,
    /// Only state changes, or nothing does.
    Remark,
}

impl Severity {
    pub fn is_dangerous(self) -> bool {
        self <= Self::Stuck
    }

    pub fn warning(self) -> Option<&'static str> {
        match self {
            Self::DataLoss => Some("DATA LOSS"),
            Self::Downtime => Some("DOWNTIME"),
            _ => None,
        }
    }
}

/// One resource, or several that have been merged.
#[derive(Clone)]
pub struct Row {
    pub severity: Severity,
    pub verb: Text,
    pub name: String,
    pub type_name: String,
    /// What there is to know, most important first. Those that do not fit are counted.
    pub points: Vec<String>,
    /// How many further points there are.
    pub more: usize,
}

/// A resource in brief and in full.
pub type Item = (Row, Group);

impl Row {
    pub fn title(&self) -> String {
        format!("{} {}", self.verb.0, self.name).trim_start().to_owned()
    }

    /// The warning, if there is one, and as many points as fit in `width`.
    pub fn what(&self, width: usize) -> String {
        let mut shown = Vec::from_iter(self.severity.warning().map(String::from));
        let rest = |left: usize| if left == 0 { String::new() } else { format!(" +{left}") };
        let mut left = self.points.len() + self.more;
        for point in self.points.iter().map(|point| one_line(point)) {
            let used: usize = shown.iter().map(|part| display_width(part) + ", ".len()).sum();
            let room = width.saturating_sub(used + rest(left - 1).len());
            if display_width(&point) > room && !shown.is_empty() {
                break;
            }
            shown.push(shortened(&point, room));
            left -= 1;
        }
        // A count would suggest a list, where there is only an identifier or one path.
        listed(shown) + &if left == 1 && self.points.len() == 1 { ", …".to_owned() } else { rest(left) }
    }
}

/// Dangerous first, and otherwise in the order given.
pub fn sort(items: &mut [Item]) {
    items.sort_by(|(one, _), (other, _)| (one.severity, &one.verb.0).cmp(&(other.severity, &other.verb.0)));
}

/// Several rows of one severity and verb as one, whose points are their names.
fn merged(types: &[Vec<&Row>]) -> Option<Row> {
    let (first, total) = (*types.first()?.first()?, types.iter().map(Vec::len).sum::<usize>());
    if total == 1 {
        return Some(first.clone());
    }
    let points: Vec<_> = types.iter().flatten().take(MAX_MERGED).map(|row| row.name.clone()).collect();
    let type_name = if types.len() == 1 { first.type_name.clone() } else { count(types.len(), "type") };
    Some(Row { name: count(total, "resource"), type_name, more: total - points.len(), points, ..first.clone() })
}

/// The rows of sorted items, merged until they fit: first by type and then altogether, the least dangerous first.
pub fn condensed(items: &[Item], fits: &dyn Fn(&[Row]) -> bool) -> Vec<Row> {
    let mut rows: Vec<_> = items.iter().map(|(row, _)| row.clone()).collect();
    let mut end = items.len();
    for class in items.chunk_by(|(a, _), (b, _)| (a.severity, &a.verb.0) == (b.severity, &b.verb.0)).rev() {
        let start = end - class.len();
        let mut by_type = IndexMap::<_, Vec<_>>::new();
        class.iter().for_each(|(row, _)| by_type.entry(&row.type_name).or_default().push(row));
        let mut types: Vec<_> = by_type.into_values().collect();
        types.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
        for apart in (0..types.len().min(MAX_MERGED)).rev() {
            if fits(&rows) {
                return rows;
            }
            let fewer: Vec<_> = types[..apart].chunks(1).chain([&types[apart..]]).filter_map(merged).collect();
            let replaced = start..std::mem::replace(&mut end, start + fewer.len());
            rows.splice(replaced, fewer);
        }
        end = start;
    }
    rows
}

fn table(style: &Style, rows: &[Row]) -> String {
    let forms: [fn(&str) -> &str; 3] = [
        |whole| whole,
        |whole| whole.split_once("::").map_or(whole, |(_, rest)| rest),
        |whole| whole.rsplit("::").next().unwrap_or(whole),
    ];
    let titles = rows.iter().map(|row| display_width(&row.title())).fold(HEADER[0].len(), usize::max);
    let left = |form: fn(&str) -> &str| {
        let types = rows.iter().map(|row| display_width(form(&row.type_name))).fold(HEADER[1].len(), usize::max);
        table::room(style, HEADER.len()).saturating_sub(titles + types)
    };
    let form = forms.into_iter().find(|form| left(*form) >= MIN_POINTS_WIDTH).unwrap_or(forms[2]);
    let width = left(form).max(MIN_POINTS_WIDTH - MIN_POINTS_WIDTH / 4);
    let cells = |row: &Row| {
        let tone = if row.severity.warning().is_some() { Tone::Alarm } else { Tone::Plain };
        vec![Text(row.title(), row.verb.1), Text(form(&row.type_name).into(), Tone::Faint), Text(row.what(width), tone)]
    };
    table::plain(style, &HEADER, rows.iter().map(cells))
}

/// The tables of a report, and whether they run past one screen. Long details come after `summary` and an overview.
pub fn tables(style: &Style, header: [&str; 3], summary: &str, mut items: Vec<Item>) -> (String, bool) {
    if items.is_empty() {
        return (String::new(), false);
    }
    sort(&mut items);
    let is_long = |text: &str| text.lines().nth(SCREEN_LINES).is_some();
    if style.compact {
        let text = table(style, &condensed(&items, &|_| true));
        let is_long = is_long(&text);
        return (text, is_long);
    }
    let fits = |rows: &[Row]| rows.len() + FRAME_LINES <= SCREEN_LINES && !is_long(&table(style, rows));
    let rows = condensed(&items, &fits);
    let groups: Vec<_> = items.into_iter().map(|(_, group)| group).collect();
    let details = table::grouped(style, header, &groups);
    if !is_long(&details) {
        return (details, false);
    }
    let lead = table::line(style, summary, Tone::Plain) + &table(style, &rows);
    (lead + "\n" + &table::line(style, "In full (--compact leaves this out):", Tone::Faint) + &details, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(severity: Severity, verb: &str, types: &str) -> Vec<Item> {
        let row = |(index, kind): (usize, char)| {
            let (name, type_name) = (format!("{kind}{index}"), kind.to_string());
            Row { severity, verb: verb.into(), name, type_name, points: Vec::new(), more: 0 }
        };
        types.chars().enumerate().map(|it| (row(it), Group::default())).collect()
    }

    #[test]
    fn the_harmless_rows_are_merged_first_and_every_resource_is_counted() {
        let mut all = items(Severity::Adds, "create", "ABBCBC");
        all.extend(items(Severity::DataLoss, "delete", "DD"));
        sort(&mut all);
        let within = |most: usize| {
            let rows = condensed(&all, &|rows| rows.len() <= most);
            rows.iter().map(|row| format!("{} | {} | {}", row.title(), row.type_name, row.what(12))).collect::<Vec<_>>()
        };
        assert_eq!(within(8).len(), 8);
        let expected = [
            "delete D0 | D | DATA LOSS",
            "delete D1 | D | DATA LOSS",
            "create 3 resources | B | B1, B2, B4",
            "create 3 resources | 2 types | C3, C5, A0",
        ];
        assert_eq!(within(4), expected);
        assert_eq!(within(1), ["delete 2 resources | D | DATA LOSS +2", "create 6 resources | 3 types | B1, B2 +4"]);
    }
}
