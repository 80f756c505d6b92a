//! Plans and drift as a pull-request comment.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::overview::{self, Item, Row};
use super::review::Review;
use super::table::{Group, Text, Tone};
use super::{Heading, Style, count, drift, harmless, parameters, plan};
use crate::drift::Finding;
use crate::plan::parameters::Parameter;
use crate::runtime::View;

/// GitHub takes 65,536 characters. The rest is room for the notice, and for what a workflow adds.
const LIMIT: usize = 64_000;
const MAX_CELL: usize = 2_000;
/// The overview merges the rows that are not dangerous until there are no more than this.
const MAX_HARMLESS_ROWS: usize = 20;
const POINTS_WIDTH: usize = 120;

static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(https?|ftp)://|www\.").expect("the pattern is valid"));

/// Text that can neither format, link, mention anyone nor leave its table cell.
pub(super) fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (index, c) in harmless(text).chars().enumerate() {
        match c {
            _ if index == MAX_CELL => return out + "…",
            '\n' => out.push_str("<br>"),
            '@' | '#' => out.push_str(&format!("&#{};&#8203;", u32::from(c))),
            '&' | '<' | '>' | '|' | '*' | '_' | '`' | '[' | ']' | '\\' | '~' | '$' => {
                out.push_str(&format!("&#{};", u32::from(c)))
            }
            c => out.push(c),
        }
    }
    // A bare address would become a link.
    ADDRESS.replace_all(&out, |found: &Captures| found[0].replace(':', "&#58;").replace('.', "&#46;")).into_owned()
}

/// Text at the start of a line, where a sign or a number would begin a list, and spaces a block of code.
pub(super) fn paragraph(text: &str) -> String {
    let text = escaped(text.trim());
    match text.chars().next() {
        Some(first @ ('-' | '+' | '=' | '0'..='9')) => format!("&#{};{}\n\n", u32::from(first), &text[1..]),
        _ => text + "\n\n",
    }
}

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<code>{}</code>", escaped(text).replace("  ", "&nbsp; ")) }
}

/// A value of several lines stays in one cell.
fn table(rows: &[[Text; 2]]) -> String {
    let line = |[_, value]: &[Text; 2]| match value.1 {
        Tone::Alarm => format!("<b>{}</b>", escaped(&value.0)),
        _ => code(&value.0),
    };
    let row = |rows: &[[Text; 2]]| {
        format!("| {} | {} |\n", escaped(&rows[0][0].0), rows.iter().map(line).collect::<Vec<_>>().join("<br>"))
    };
    let rows: String = rows.chunk_by(|_, [label, _]| label.0.is_empty()).map(row).collect();
    if rows.is_empty() { rows } else { format!("| Property | Change |\n|---|---|\n{rows}") }
}

fn overview_table(rows: &[Row]) -> String {
    let row = |row: &Row| {
        let (title, what) = (escaped(&row.title()), code(&row.what(POINTS_WIDTH)));
        let title = if row.severity.is_dangerous() { format!("⚠️ <b>{title}</b>") } else { title };
        format!("| {title} | {} | {what} |\n", escaped(&row.type_name))
    };
    format!("| {} |\n|---|---|---|\n{}\n", overview::HEADER.join(" | "), rows.iter().map(row).collect::<String>())
}

fn parameter_table(parameters: &[Parameter]) -> String {
    let row = |parameter: &Parameter| {
        let (value, source) = (parameters::value(parameter), parameters::source(parameter));
        format!("| {} | <code>{}</code> | {source} |\n", escaped(&parameter.name), escaped(&value))
    };
    format!("| Parameter | Value | Source |\n|---|---|---|\n{}\n", parameters.iter().map(row).collect::<String>())
}

fn title(group: &Group) -> String {
    group.title.iter().map(|part| escaped(&part.0)).collect::<Vec<_>>().join(" · ")
}

fn folded(group: &Group) -> String {
    format!("<details><summary>{}</summary>\n\n{}\n</details>\n\n", title(group), table(&group.rows))
}

/// A section that is never folded. If it would crowd out the rest, only its alarms and their rows are kept.
fn in_sight(heading: &str, group: &Group) -> String {
    let mut table = table(&group.rows);
    if table.len() > LIMIT / 8 {
        let alarms = group.rows.iter().filter(|[label, _]| label.1 == Tone::Alarm).take(MAX_HARMLESS_ROWS);
        table = self::table(&alarms.cloned().collect::<Vec<_>>()) + "\nIts other rows are cut to fit a comment.\n";
    }
    format!("#### {heading}\n\n{table}\n")
}

/// The overview and the dangerous resources, which are never folded; and the other resources, which are.
fn sections(style: &Style, mut items: Vec<Item>) -> (Vec<String>, Vec<String>) {
    overview::sort(&mut items);
    let fits = |rows: &[Row]| {
        let harmless = rows.iter().filter(|row| !row.severity.is_dangerous()).count();
        // No row is shorter than this, and counting them is cheaper than drawing them.
        let may_fit = rows.len() * "| - delete A | A::B::C |  |".len() <= LIMIT / 2;
        (style.compact || harmless <= MAX_HARMLESS_ROWS) && may_fit && overview_table(rows).len() <= LIMIT / 2
    };
    let mut open = Vec::from_iter((!items.is_empty()).then(|| overview_table(&overview::condensed(&items, &fits))));
    if style.compact {
        return (open, Vec::new());
    }
    let (dangerous, harmless) = items.split_at(items.partition_point(|(row, _)| row.severity.is_dangerous()));
    open.extend(dangerous.iter().map(|(_, group)| in_sight(&title(group), group)));
    (open, harmless.iter().map(|(_, group)| folded(group)).collect())
}

/// A report that has nothing but its head and its resources.
pub(super) fn of_items(style: &Style, head: String, items: Vec<Item>) -> String {
    let (open, rest) = sections(style, items);
    fit(head, [open, rest].concat())
}

/// Whole sections, in order, for as long as they fit.
pub(super) fn fit(head: String, sections: Vec<String>) -> String {
    let (mut text, mut left_out) = (head, 0);
    for section in sections {
        if text.len() + section.len() <= LIMIT { text += &section } else { left_out += 1 }
    }
    if left_out > 0 {
        text += &format!(
            "> **Cut to fit a comment:** {} left out. `--output json` has everything.\n",
            count(left_out, "section")
        );
    }
    text
}

/// `blockers` are the sections that say why the plan cannot be applied. What destroys follows them, so that it is the
/// last to be cut.
pub fn of_review(
    style: &Style,
    heading: &Heading,
    review: &Review<'_>,
    parameters: &[Parameter],
    blockers: Vec<String>,
) -> String {
    let head = format!("### cloudrec plan\n\n**{}**\n\n{}", escaped(&review.summary), paragraph(&heading.line()));
    let items = review.resources.iter().map(|resource| resource.item(!style.compact)).collect();
    let (open, mut rest) = sections(style, items);
    if !parameters.is_empty() {
        // They decide the whole plan, so they outlast a cut, unless they would crowd the changes out.
        let table = parameter_table(parameters);
        rest.insert(if table.len() <= LIMIT / 4 { 0 } else { rest.len() }, table);
    }
    let remarks = review.remarks.iter().map(|remark| paragraph(remark));
    fit(head, blockers.into_iter().chain(open).chain(rest).chain(remarks).collect())
}

pub fn of_plan(style: &Style, heading: &Heading, view: &View<'_>) -> String {
    let violation = |group: &Group| {
        in_sight(&format!("⛔ createOnly violation: {}", title(group).trim_start_matches("!! ")), group)
    };
    let mut blockers: Vec<_> = plan::violations(view).iter().map(violation).collect();
    let errors = crate::apply::errors(view.plan).into_iter().map(|problem| problem.message);
    blockers.extend(
        errors.chain(plan::obstacles(view.plan, &style.flags)).map(|line| format!("> ⛔ {}\n\n", escaped(line.trim()))),
    );
    let mut review = plan::review(style, view.plan);
    if view.plan.is_blocked() {
        review.summary += " Blocked.";
    }
    of_review(style, &heading.with(view.account), &review, &view.plan.parameters, blockers)
}

pub fn of_drift(style: &Style, heading: &Heading, findings: &[Finding]) -> String {
    let head = format!("### cloudrec drift\n\n**{}**\n\n{}", drift::summary(findings), paragraph(&heading.line()));
    let fixed = findings.iter().flat_map(|f| {
        f.changes.iter().filter(|change| change.create_only).map(move |c| format!("{}{}", f.name, c.label))
    });
    let fixed = fixed.map(|path| format!("> ⛔ createOnly drift: {}\n\n", escaped(&path)));
    let (open, rest) = sections(style, drift::items(findings));
    let remarks = drift::remarks(findings, style.verbose).into_iter().map(|remark| paragraph(&remark));
    fit(head, fixed.chain(open).chain(rest).chain(remarks).collect())
}

pub fn of_failure(problems: &[crate::spec::Problem]) -> String {
    let line = |problem: &crate::spec::Problem| {
        let place = problem.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        format!("> ⛔ {}\n\n", escaped(&format!("{place}{}", problem.message)))
    };
    fit("### cloudrec failed\n\n".to_owned(), problems.iter().filter(|problem| !problem.warning).map(line).collect())
}
