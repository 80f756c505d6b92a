//! A plan's parameters, each with its value and where that came from.

use serde_json::json;

use super::table::{self, Tone};
use super::{Style, value};
use crate::plan::parameters::{Change, Origin, Parameter};
use crate::value::{Json, printable};

/// In characters. JSON has the whole value.
const MAX_VALUE: usize = 120;
/// More parameters at their defaults than this are only counted, since they would push the summary off the screen.
const MAX_DEFAULTS: usize = 5;

/// On one line, so that a value cannot pass for another part of the plan.
pub fn value(parameter: &Parameter) -> String {
    let text = match &parameter.value {
        _ if parameter.sensitive => return "(secret)".to_owned(),
        None if parameter.origin == Some(Origin::Remembered) => return "(ignored)".to_owned(),
        None => return "(none)".to_owned(),
        Some(text) => value::inline(Some(&text.as_str().into())),
    };
    match text.char_indices().nth(MAX_VALUE) {
        Some((end, _)) => format!("{}…", printable(&text[..end], ' ')),
        None => printable(&text, ' ').into_owned(),
    }
}

pub fn source(parameter: &Parameter) -> String {
    let origin = match parameter.origin {
        Some(Origin::CommandLine) => "command line",
        Some(Origin::File) => "file",
        Some(Origin::Remembered) => "remembered",
        Some(Origin::Default) => "default",
        Some(Origin::SavedPlan) => "saved plan",
        Some(Origin::Rollback) => "from the earlier run",
        None => "not given",
    };
    match parameter.change {
        Some(Change::Remember) => format!("{origin}; apply records it"),
        Some(Change::Forget) => format!("{origin}; apply forgets the earlier value"),
        None => origin.to_owned(),
    }
}

pub fn lines(style: &Style, parameters: &[Parameter]) -> String {
    let line = |parameter: &Parameter| {
        let text =
            format!("parameter {}={} ({})", printable(&parameter.name, ' '), value(parameter), source(parameter));
        table::line(style, &text, if parameter.change.is_some() { Tone::Changed } else { Tone::Faint })
    };
    let is_default = |it: &&Parameter| it.origin == Some(Origin::Default) && it.change.is_none();
    let defaults = parameters.iter().filter(is_default).count();
    if style.verbose || defaults <= MAX_DEFAULTS {
        return parameters.iter().map(line).collect();
    }
    let counted =
        table::line(style, &format!("{defaults} parameters have their defaults (-v lists them)"), Tone::Faint);
    parameters.iter().filter(|parameter| !is_default(parameter)).map(line).chain([counted]).collect()
}

pub fn json(parameters: &[Parameter]) -> Json {
    let entry = |parameter: &Parameter| {
        let Parameter { name, value, sensitive, origin, change } = parameter;
        json!({"name": name, "value": value, "sensitive": sensitive, "source": origin, "change": change})
    };
    parameters.iter().map(entry).collect()
}
