//! Errors and warnings, with their source lines.

use miette::{GraphicalReportHandler, GraphicalTheme};

use super::{Style, harmless};
use crate::spec::Problem;

/// More than anyone mends in one go.
const MAX_SHOWN: usize = 50;

/// Never wrapped, so that a path or a command stays whole.
pub fn problems(style: &Style, problems: &[Problem]) -> String {
    let mut theme = if style.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    theme.characters.error = "error:".to_owned();
    theme.characters.warning = "warning:".to_owned();
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    let mut text = String::new();
    for problem in problems.iter().take(MAX_SHOWN) {
        let mut problem = problem.clone();
        problem.message = harmless(&problem.message).into_owned();
        problem.help = problem.help.map(|help| harmless(&help).into_owned());
        let mut report = String::new();
        match handler.render_report(&mut report, &problem) {
            Ok(()) => text += report.trim_start(),
            Err(_) => text += &format!("error: {}\n", problem.message),
        }
    }
    if problems.len() > MAX_SHOWN {
        text += "… and more. Mend these first.\n";
    }
    text
}
