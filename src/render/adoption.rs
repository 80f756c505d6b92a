//! Adoption and discovery for people.

use super::table::{self, Text, Tone};
use super::{Style, count, listed, one_line, plan};
use crate::adopt::{Adoption, Discovery, Unmanaged};
use crate::plan::Action;
use crate::runtime::adopt_command;

pub fn adoption(style: &Style, adoption: &Adoption) -> String {
    let mut text = String::new();
    let mut say = |line: String, tone| {
        let (gap, line) = line.strip_prefix('\n').map_or(("", line.as_str()), |rest| ("\n", rest));
        text.extend([gap, &table::line(style, &one_line(line), tone)]);
    };
    for adopted in &adoption.adopted {
        let name = &adopted.name;
        say(format!("adopt {name}: {} {}", adopted.record.type_name, adopted.record.identifier), Tone::Added);
        if let Some(first) = adopted.assumed.first() {
            say(format!("  cannot be read, and assumed to match: {}", listed(&adopted.assumed)), Tone::Changed);
            say(format!("  to send one anyway: cloudrec apply --resend {name}{first}{}", style.flags), Tone::Plain);
        }
        if !adopted.unread.is_empty() {
            say(format!("  not in the entry, being writeOnly or secret: {}", listed(&adopted.unread)), Tone::Changed);
            say(
                "  a replacement is made from the spec alone: before one, declare each secret as {{resolve:…}}"
                    .to_owned(),
                Tone::Plain,
            );
        }
        if let Some(stack) = &adopted.cloudformation_stack {
            say(
                format!(
                    "  warning: it is tagged as part of the CloudFormation stack {stack}, which may still change or delete it"
                ),
                Tone::Alarm,
            );
        }
    }
    if let Some(yaml) = adoption.entry.as_ref().and_then(|entry| serde_yaml::to_string(&entry.masked()).ok()) {
        say("\nThe spec gets this entry:".to_owned(), Tone::Plain);
        yaml.lines().for_each(|line| say(format!("  {line}"), Tone::Faint));
    }
    for (name, possible_orphan) in &adoption.possible_orphans {
        say(
            format!("{name} plans as a conflict until it is adopted or released: {}", possible_orphan.reason),
            Tone::Changed,
        );
        possible_orphan
            .candidates
            .iter()
            .for_each(|identifier| say(format!("  {}{}", adopt_command(name, identifier), style.flags), Tone::Plain));
        say(format!("  or, if it does not exist: cloudrec state rm {name}{}", style.flags), Tone::Plain);
    }
    let differing: Vec<_> = adoption
        .steps
        .iter()
        .filter(|step| step.action() != Action::None)
        .map(|step| plan::group(step, true))
        .collect();
    match (adoption.adopted.is_empty(), differing.is_empty()) {
        (true, _) if adoption.possible_orphans.is_empty() => say("There is nothing to adopt.".to_owned(), Tone::Plain),
        (true, _) => {}
        (false, true) => say("\nNothing differs from the spec.".to_owned(), Tone::Plain),
        (false, false) => {
            say("\nThis still differs from the spec, and the next plan shows it:".to_owned(), Tone::Plain);
            text += &table::grouped(style, ["Resource", "Property", "Live → spec"], &differing);
        }
    }
    text
}

pub fn discovery(style: &Style, discovery: &Discovery) -> String {
    let mut text = String::new();
    if !discovery.unmanaged.is_empty() {
        let rows = discovery
            .unmanaged
            .iter()
            .map(|stray| vec![Text::from(&stray.type_name), stray.identifier.as_str().into()]);
        text += &table::plain(style, &["Type", "Identifier"], rows);
        text += "To take one over:\n";
        let command = |stray: &Unmanaged| {
            let owner = stray.cloudformation_stack.as_ref().map(|it| format!("  # of the CloudFormation stack {it}"));
            format!("  {}{}{}", stray.command, style.flags, owner.unwrap_or_default())
        };
        text.extend(
            discovery.unmanaged.iter().map(|stray| table::line(style, &one_line(&command(stray)), Tone::Plain)),
        );
    }
    let gap = |(type_name, why): &(String, String)| {
        table::line(style, &one_line(&format!("{type_name} could not be listed in full: {why}")), Tone::Changed)
    };
    text.extend(discovery.gaps.iter().map(gap));
    text + &format!("{} found.\n", count(discovery.unmanaged.len(), "unmanaged resource"))
}
