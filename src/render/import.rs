//! An import for people, and as JSON.

use std::collections::HashMap;

use serde_json::json;

use super::table::{self, Text, Tone};
use super::{Style, count, json, listed, plan};
use crate::import::{Import, LettingGo};
use crate::plan::Action;
use crate::value::Json;

/// What is taken and what is not, shown before the question.
pub fn selection(style: &Style, import: &Import) -> String {
    let (adoption, mut text) = (&import.adoption, String::new());
    let rows = adoption.adopted.iter().map(|it| {
        let origin = import.origins.get(&it.name).map_or("", String::as_str);
        vec![Text::from(it.name.as_str()), it.record.type_name.as_str().into(), origin.into()]
    });
    if !adoption.adopted.is_empty() {
        text += &table::plain(style, &["Entry", "Type", "From"], rows);
    }
    let mut say = |line: String, tone| text += &table::line(style, &line, tone);
    if !import.parts.is_empty() {
        say(format!("Imported as properties of those: {}", listed(&import.parts)), Tone::Plain);
    }
    for adopted in adoption.adopted.iter().filter(|adopted| !adopted.assumed.is_empty()) {
        say(
            format!("{}: cannot be read, and assumed to match: {}", adopted.name, listed(&adopted.assumed)),
            Tone::Plain,
        );
    }
    import.notes.iter().for_each(|note| say(note.clone(), Tone::Changed));
    if !import.skipped.is_empty() {
        say("\nNot imported:".to_owned(), Tone::Alarm);
        import.skipped.iter().for_each(|it| say(format!("  {}: {}", it.origin, it.reason), Tone::Changed));
    }
    let differing = adoption.steps.iter().filter(|step| step.action() != Action::None);
    let differing: Vec<_> = differing.map(|step| plan::group(step, true)).collect();
    if !differing.is_empty() {
        say("\nThis differs from the spec, and the next plan shows it:".to_owned(), Tone::Changed);
        text += &table::grouped(style, ["Resource", "Property", "Live → spec"], &differing);
    }
    let (taken, left) = (count(adoption.adopted.len(), "resource"), import.skipped.len());
    let left = if left == 0 { String::new() } else { format!(", and {left} left out") };
    text + &table::line(style, &format!("\n{taken} to import{left}."), Tone::Plain)
}

fn letting_go(style: &Style, LettingGo { tool, steps, warnings, .. }: &LettingGo) -> String {
    let mut text = String::new();
    let mut say = |line: String, tone| text += &table::line(style, &line, tone);
    if !steps.is_empty() {
        say(format!("\n{tool} still manages these resources. Make it let go, in this order:"), Tone::Alarm);
    }
    for (step, number) in steps.iter().zip(1..) {
        say(format!("\n{number}. {}", step.action), Tone::Plain);
        step.commands.iter().for_each(|command| say(format!("     {command}"), Tone::Plain));
        say(format!("   If skipped: {}", step.if_skipped), Tone::Changed);
    }
    warnings.iter().for_each(|warning| say(format!("\n{warning}"), Tone::Changed));
    text
}

/// What was written, and what the user must do next.
pub fn outcome(style: &Style, import: &Import, dry_run: bool) -> String {
    let files = listed(import.files.iter().rev().map(|(file, _)| file.display()));
    if dry_run {
        let spec = import.files.last().filter(|_| style.verbose).map_or("", |(_, text)| text);
        let text =
            format!("{spec}Dry run: nothing was written. Without --dry-run, import writes {files} and the state.");
        return table::line(style, &text, Tone::Plain);
    }
    let mut text = table::line(style, &format!("Wrote {files} and the state."), Tone::Added);
    let secrets: String = import.no_echo.iter().map(|name| format!(" --parameter {name}=VALUE")).collect();
    if !secrets.is_empty() {
        let note = "No file holds a secret, so each run needs them as parameters, or in a --parameters-file.";
        text += &table::line(style, note, Tone::Plain);
    }
    text += &table::line(style, &format!("To check it: cloudrec plan{}{secrets}", style.flags), Tone::Plain);
    text + &letting_go(style, &import.letting_go)
}

pub fn document(import: &Import) -> Json {
    let origins: &HashMap<_, _> = &import.origins;
    let resources = import.adoption.steps.iter().map(|step| {
        let mut resource = json::step(step);
        resource["origin"] = origins.get(&step.name).cloned().into();
        resource
    });
    let steps = import.letting_go.steps.iter();
    json!({
        "account": import.adoption.account.as_ref().map(|account| &account.id),
        "region": import.adoption.account.as_ref().map(|account| &account.region),
        "resources": resources.collect::<Json>(),
        "parts": import.parts,
        "skipped": import.skipped.iter().map(|it| json!({"origin": it.origin, "reason": it.reason})).collect::<Json>(),
        "files": import.files.iter().rev().map(|(file, _)| file.display().to_string()).collect::<Json>(),
        "no_echo_parameters": import.no_echo,
        "notices": import.notes.iter().chain(&import.letting_go.warnings).cloned().collect::<Json>(),
        "letting_go": steps
            .map(|it| json!({"action": it.action, "commands": it.commands, "if_skipped": it.if_skipped}))
            .collect::<Json>(),
        "written": false,
    })
}
