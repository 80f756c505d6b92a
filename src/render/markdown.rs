//! Plans and drift as a pull-request comment.

use super::table::{Group, Tone};
use super::{Heading, Style, count, drift, harmless, parameters, plan};
use crate::drift::Finding;
use crate::plan::parameters::Parameter;
use crate::runtime::View;

/// GitHub takes 65,536 characters. The rest is room for the notice, and for what a workflow adds.
const LIMIT: usize = 64_000;
const MAX_CELL: usize = 2_000;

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
    out
}

pub(super) fn table(group: &Group) -> String {
    let mut text = String::from("| Property | Change |\n|---|---|\n");
    for [label, value] in &group.rows {
        let indented = escaped(&value.0).replace("  ", "&nbsp; ");
        let value =
            if value.1 == Tone::Alarm { format!("<b>{indented}</b>") } else { format!("<code>{indented}</code>") };
        text += &format!("| {} | {value} |\n", escaped(&label.0));
    }
    text
}

fn parameter_table(parameters: &[Parameter]) -> String {
    let row = |parameter: &Parameter| {
        let (value, source) = (parameters::value(parameter), parameters::source(parameter));
        format!("| {} | <code>{}</code> | {source} |\n", escaped(&parameter.name), escaped(&value))
    };
    format!("| Parameter | Value | Source |\n|---|---|---|\n{}\n", parameters.iter().map(row).collect::<String>())
}

pub(super) fn title(group: &Group) -> String {
    group.title.iter().map(|part| escaped(&part.0)).collect::<Vec<_>>().join(" · ")
}

fn folded(group: &Group) -> String {
    format!("<details><summary>{}</summary>\n\n{}\n</details>\n\n", title(group), table(group))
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

pub fn of_plan(style: &Style, heading: &Heading, view: &View<'_>) -> String {
    let blocked = if view.plan.is_blocked() { " **Blocked.**" } else { "" };
    let head = format!(
        "### cloudrec plan\n\n**{}**{blocked}\n\n{}\n\n",
        plan::summary(view.plan),
        escaped(&heading.with(view.account).line())
    );
    let violation = |group: &Group| {
        format!("#### ⛔ createOnly violation: {}\n\n{}\n", title(group).trim_start_matches("!! "), table(group))
    };
    let mut sections: Vec<_> = plan::violations(view).iter().map(violation).collect();
    let errors = crate::apply::errors(view.plan).into_iter().map(|problem| problem.message);
    sections.extend(
        errors.chain(plan::obstacles(view.plan, &style.flags)).map(|line| format!("> ⛔ {}\n\n", escaped(line.trim()))),
    );
    let before_steps = sections.len();
    // What destroys comes first, so that it is the last to be cut.
    let mut steps: Vec<_> = view.plan.steps.iter().filter(|step| plan::is_shown(step)).collect();
    steps.sort_by_key(|step| std::cmp::Reverse(step.action()));
    sections.extend(steps.into_iter().map(|step| folded(&plan::group(step, true))));
    if !view.plan.parameters.is_empty() {
        // They decide the whole plan, so they outlast a cut, unless they would crowd the changes out.
        let table = parameter_table(&view.plan.parameters);
        sections.insert(if table.len() <= LIMIT / 4 { before_steps } else { sections.len() }, table);
    }
    sections.extend(plan::remarks(view.plan, style.verbose).iter().map(|remark| escaped(remark) + "\n\n"));
    fit(head, sections)
}

pub fn of_drift(style: &Style, heading: &Heading, findings: &[Finding]) -> String {
    let head = format!("### cloudrec drift\n\n**{}**\n\n{}\n\n", drift::summary(findings), escaped(&heading.line()));
    let fixed = findings.iter().flat_map(|f| {
        f.changes.iter().filter(|change| change.create_only).map(move |c| format!("{}{}", f.name, c.label))
    });
    let mut sections: Vec<_> = fixed.map(|path| format!("> ⛔ createOnly drift: {}\n\n", escaped(&path))).collect();
    sections.extend(drift::groups(findings).iter().map(folded));
    sections.extend(drift::remarks(findings, style.verbose).iter().map(|remark| escaped(remark) + "\n\n"));
    fit(head, sections)
}

pub fn of_failure(problems: &[crate::spec::Problem]) -> String {
    let line = |problem: &crate::spec::Problem| {
        let place = problem.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        format!("> ⛔ {}\n\n", escaped(&format!("{place}{}", problem.message)))
    };
    fit("### cloudrec failed\n\n".to_owned(), problems.iter().filter(|problem| !problem.warning).map(line).collect())
}
