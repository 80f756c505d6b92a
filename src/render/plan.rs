//! A plan for people: what blocks it first, then what it changes.

use super::overview::Severity;
pub use super::review::mark;
use super::review::{Note, Resource, Review, change_rows, severity_of};
use super::table::{self, Group, Text, Tone};
use super::{Heading, Style, count, listed, one_line, value};
use crate::diff::Explanation;
use crate::plan::{Action, Block, Cause, Decision, MayReplace, Plan, Removal, Step, Vacancy};
use crate::record::Disposal;
use crate::runtime::View;
use crate::runtime::adopt_command;
use crate::schema::custom::is_custom;

pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::CreateOnly => "a createOnly value changes".to_owned(),
        Cause::NoUpdateHandler => "its type cannot be updated, so every value is createOnly".to_owned(),
        Cause::Cascade(names) => format!("it refers to {}", listed(names)),
        Cause::TypeChanged { from } => format!("its type was {from}"),
        Cause::NoLegalPatch(illegal) => format!("no patch can update it: {illegal}"),
        Cause::Forced => "--replace asks for it".to_owned(),
        Cause::FailedCreate => "its create failed".to_owned(),
    }
}

/// All that there is to say about a step besides its changes.
pub fn notes(step: &Step) -> Vec<(&'static str, String, Tone)> {
    let mut notes = Vec::new();
    let mut note = |label, text: &str, tone| notes.push((label, text.to_owned(), tone));
    if let (Some(identifier), Decision::Remove(_) | Decision::Conflict { .. }) = (&step.identifier, &step.decision) {
        note("identifier", identifier.as_str(), Tone::Plain);
    }
    if let Some(old) = &step.moved_from {
        note("moved from", old, Tone::Plain);
    }
    if step.unfinished {
        note("unfinished", "an earlier run left a request open; apply settles it first", Tone::Changed);
    }
    if step.vanished {
        note("gone", "it was deleted outside cloudrec", Tone::Changed);
    }
    if let Some(failure) = step.failure() {
        note(if step.action() == Action::Unreadable { "read failed" } else { "repairs" }, failure, Tone::Alarm);
    }
    if let Some(replace) = step.replace() {
        if replace.cause != Cause::CreateOnly {
            note("because", &cause(&replace.cause), Tone::Plain);
        }
        match &replace.delete_first {
            Some(why) => note("DOWNTIME", &format!("deleted first, since {why}"), Tone::Alarm),
            None => note("order", "create, then delete", Tone::Plain),
        }
    }
    for Vacancy { holder, is_current, what, is_seamless, .. } in step.vacancies() {
        if *is_seamless {
            note("order", &format!("after the old {holder} has given up its {what}"), Tone::Plain);
            continue;
        }
        let old = if *is_current { holder.to_string() } else { format!("the leftover of {holder}") };
        note("DOWNTIME", &format!("{old} is deleted first, since both would have the same {what}"), Tone::Alarm);
    }
    if step.removal().is_some_and(Removal::loses_data) {
        note("DATA LOSS", "what it holds is deleted with it", Tone::Alarm);
    }
    if step.takes_snapshot() {
        note("snapshot", "a final one is taken as it is deleted", Tone::Changed);
    }
    let (api, resent, omitted) = step.update().map_or((None, &[][..], &[][..]), |it| (it.api, &it.resent, &it.omitted));
    if let Some(api) = api {
        note("through", &format!("{api}, not Cloud Control"), Tone::Plain);
    }
    if let Some(MayReplace { disposal, deletes_now }) = step.update().and_then(|update| update.may_replace) {
        let (fate, tone) = match disposal {
            Disposal::Forget => ("retained", Tone::Changed),
            _ if deletes_now => ("deleted last", Tone::Alarm),
            _ => ("tracked until its delete has consent", Tone::Changed),
        };
        note("may replace", &format!("if its provider answers with a new id, the old one is {fate}"), tone);
    }
    for (label, paths, remark) in [
        ("sent again", resent, ""),
        ("left out", omitted, ", which the spec does not declare"),
        ("pending", &step.diff.pending, ", in the next maintenance window"),
        ("left alone", &step.diff.kept_drift, ", changed outside"),
    ] {
        if !paths.is_empty() {
            note(label, &format!("{}{remark}", listed(paths)), Tone::Plain);
        }
    }
    for deposed in &step.deposed {
        note("leftover", &deposed.to_string(), Tone::Removed);
    }
    if step.deposed.iter().any(|deposed| deposed.removal.loses_data()) {
        note("DATA LOSS", "what the leftover holds is deleted with it", Tone::Alarm);
    }
    step.notices.iter().for_each(|notice| note("note", notice, Tone::Plain));
    notes
}

fn severity(step: &Step) -> Severity {
    let removals = || step.deposed.iter().map(|deposed| deposed.removal).chain(step.removal());
    let may_replace = step.update().and_then(|update| update.may_replace);
    if removals().any(Removal::loses_data) {
        Severity::DataLoss
    } else if step.deletes_first() || step.vacancies().iter().any(|vacancy| !vacancy.is_seamless) {
        Severity::Downtime
    } else if step.deletes_deposed() || may_replace.is_some_and(|it| it.deletes_now && it.disposal.deletes()) {
        Severity::Deletes
    } else if step.blocks.is_empty() && !step.vanished {
        severity_of(step.action())
    } else {
        severity_of(step.action()).min(Severity::Stuck)
    }
}

pub fn resource(step: &Step) -> Resource<'_> {
    Resource {
        name: &step.name,
        type_name: &step.type_name,
        identifier: step.identifier.as_ref().map(|identifier| identifier.as_str()),
        action: step.action(),
        severity: severity(step),
        changes: &step.diff.changes,
        notes: notes(step).into_iter().map(|(label, text, tone)| Note::new(label, &text, tone)).collect(),
    }
}

pub fn group(step: &Step, detailed: bool) -> Group {
    resource(step).item(detailed).1
}

pub fn review<'a>(style: &Style, plan: &'a Plan) -> Review<'a> {
    let resources = plan.steps.iter().filter(|step| is_shown(step)).map(resource).collect();
    Review { resources, summary: summary(plan), remarks: remarks(plan, style.verbose) }
}

pub fn is_shown(step: &Step) -> bool {
    step.action() != Action::None || !notes(step).is_empty()
}

pub fn summary(plan: &Plan) -> String {
    let of = |action| plan.steps.iter().filter(|step| step.action() == action).count();
    let deposed = plan.steps.iter().map(|step| step.deposed.len()).sum();
    let counted = [
        (of(Action::Create), "to create"),
        (of(Action::Update), "to update"),
        (of(Action::Replace), "to replace"),
        (of(Action::Delete), "to delete"),
        (of(Action::Forget), "to forget"),
        (deposed, "left over"),
        (plan.steps.iter().filter(|step| step.moved_from.is_some()).count(), "to rename"),
        (plan.steps.iter().filter(|step| step.new_lifecycle && step.action() == Action::None).count(), "to record"),
        (plan.steps.iter().filter(|step| step.unfinished).count(), "unfinished"),
        (of(Action::Conflict), "in conflict"),
        (of(Action::Unreadable), "unreadable"),
    ];
    let parts =
        listed(counted.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{number} {what}")));
    let parameters = plan.changed_parameters().count();
    match (parts.is_empty(), plan.problems.is_empty()) {
        (true, true) if parameters > 0 => {
            format!("Plan: {} to record, {} unchanged.", count(parameters, "parameter"), of(Action::None))
        }
        (true, true) if plan.unread > 0 => {
            format!("No changes ({}, {} not read).", count(plan.steps.len(), "resource"), plan.unread)
        }
        (true, true) => format!("No changes ({} checked).", count(plan.steps.len(), "resource")),
        (true, false) => "The plan is incomplete.".to_owned(),
        (false, _) => format!("Plan: {parts}, {} unchanged.", of(Action::None)),
    }
}

/// The flags that consent to every replacement and deletion which waits for that.
pub fn consent(plan: &Plan) -> String {
    let flag = |flag: &str, waits: fn(&Step) -> bool| {
        let names: Vec<_> = plan.steps.iter().filter(|step| waits(step)).map(|step| step.name.as_str()).collect();
        if names.is_empty() { String::new() } else { format!(" {flag}={}", names.join(",")) }
    };
    flag("--allow-replace", |step| step.unconsented_replace().is_some())
        + &flag("--allow-delete", |step| step.blocks.contains(&Block::DeleteUnconsented))
}

/// The replacements that wait for consent, but for those that only follow from another.
pub fn violations(view: &View<'_>) -> Vec<Group> {
    let mut groups = Vec::new();
    for step in &view.plan.steps {
        let Some(replacement) = step.unconsented_replace() else { continue };
        let title = vec![Text(format!("!! {}", step.name), Tone::Alarm), Text(step.type_name.clone(), Tone::Faint)];
        let mut group = Group { title, rows: Vec::new() };
        let place = |path| view.stack?.place(&step.name, path).map(|place| format!("at {place}").into());
        step.diff
            .changes
            .iter()
            .filter(|change| change.create_only)
            .for_each(|change| change_rows(&mut group, change, place(&change.source)));
        if replacement.cause != Cause::CreateOnly {
            group.note("because", cause(&replacement.cause), Tone::Plain);
        }
        if !replacement.dependents.is_empty() {
            group.note("also replaces", listed(&replacement.dependents), Tone::Changed);
        }
        notes(step)
            .into_iter()
            .filter(|(.., tone)| *tone == Tone::Alarm)
            .for_each(|(label, text, tone)| group.note(label, text, tone));
        group.note("consent", format!("--allow-replace={}", step.name), Tone::Plain);
        groups.push(group);
    }
    groups
}

/// Every other reason for which apply will not write, each with the way on.
pub fn obstacles(plan: &Plan, flags: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (step, block) in plan.steps.iter().flat_map(|step| step.blocks.iter().map(move |block| (step, block))) {
        let name = &step.name;
        match block {
            Block::ReplaceUnconsented => {}
            Block::DeleteUnconsented if step.action() != Action::Delete => lines.push(format!("{name} has a leftover that holds data, and deleting it needs --allow-delete={name}. To keep one that worked and stop managing it, give {name} UpdateReplacePolicy: Retain.")),
            Block::DeleteUnconsented => lines.push(format!("{name} holds data, and deleting it needs --allow-delete={name}. To keep it and stop managing it: cloudrec state rm {name}{flags}")),
            Block::Protected => lines.push(format!("{name} is protected, and is never deleted or replaced. To lift that, apply its entry with Protect: false first.")),
            Block::ProtectedAndGone => lines.push(format!("{name} is protected, and reads no longer find it, so it is neither made again nor forgotten unasked. Check the account and the region. If it is really gone: cloudrec state rm {name}{flags}")),
            Block::OwnedElsewhere { identifier, owner } => lines.push(format!("{name} would delete {identifier}, which the stack {} tracks too, as {}. To leave it to that stack: cloudrec state rm {name}{flags}", owner.stack(), owner.local())),
            Block::SameIdentifier { other } => lines.push(format!("{name} would create the resource that {other} stands for. To rename {other}, add MovedFrom: {other} under {name}'s Metadata.cloudrec. To delete it and make another, remove it in an apply of its own.")),
            Block::SnapshotUnsupported => lines.push(format!("{name} has the policy Snapshot, but cloudrec cannot take one of this {}. Take it yourself, then apply the policy Delete or Retain.", step.type_name)),
            Block::RetainedNameClash => lines.push(format!("{name} is to be retained when it is replaced, but the new one needs its name or place. Give the new one another name or place.")),
            Block::PlaceInUse { holder, user, what } => lines.push(format!("{name} needs the {what} of {holder}, which cannot be deleted first while {user} uses it. Give {name} another {what}, or take {user} off {holder} in an apply of its own. If {name} is {holder} under a new name, add MovedFrom: {holder} under its Metadata.cloudrec.")),
            Block::HeldInPlace { user } => lines.push(format!("{name} must be deleted before its replacement is made, and the service refuses that while {user} uses it. Take {user} off {name} in an apply of its own, or replace it too: --replace {user}")),
            Block::InUse { by } => lines.push(format!("{name} would be deleted while {by}, which is out of scope, depends on it. Bring {by} into scope.")),
            Block::NeedsAdoption { .. } if is_custom(&step.type_name) => lines.push(format!("{name} may exist untracked, and a custom resource cannot be adopted. To have apply send its provider a Create: cloudrec state rm {name}{flags}")),
            Block::NeedsAdoption { reason, candidates } if step.identifier.is_some() && candidates.len() == 1 => {
                lines.push(format!("{name} needs adopting: {reason}. To take it over:"));
                lines.extend(candidates.iter().map(|identifier| format!("  {}{flags}", adopt_command(name, identifier))));
            }
            Block::NeedsAdoption { reason, candidates } => {
                lines.push(format!("{name} needs adopting: {reason}. Candidates, best match first:"));
                lines.extend(candidates.iter().map(|identifier| format!("  {}{flags}", adopt_command(name, identifier))));
                lines.extend(candidates.is_empty().then(|| format!("  none could be listed; if you find it: cloudrec adopt {name} IDENTIFIER{flags}")));
                lines.push(format!("  or, if it does not exist: cloudrec state rm {name}{flags}"));
            }
        }
    }
    lines
}

pub fn heading(style: &Style, heading: &Heading, view: &View<'_>) -> String {
    let mut text = heading.with(view.account).lines(style);
    if view.offline {
        text += &table::line(style, "offline: the spec against state, with no request made", Tone::Faint);
    }
    text + &super::parameters::lines(style, &view.plan.parameters)
}

pub fn violation_table(style: &Style, view: &View<'_>) -> String {
    let groups = violations(view);
    if groups.is_empty() {
        return String::new();
    }
    let banner =
        format!("!! createOnly violation: {} would be REPLACED, not updated", count(groups.iter().len(), "resource"));
    format!(
        "\n{}{}",
        table::line(style, &banner, Tone::Alarm),
        table::grouped(style, ["Resource", "createOnly path", "Old → new"], &groups)
    )
}

pub fn explanation(name: &str, explained: &Explanation) -> String {
    let side = |side: &Option<crate::value::Value>| value::inline(side.as_ref()).chars().take(80).collect::<String>();
    let text = format!("{name}{}: spec {}, live {}", explained.label, side(&explained.desired), side(&explained.live));
    one_line(&text).into_owned()
}

/// What a plan could not settle, as remarks below it.
pub fn remarks(plan: &Plan, verbose: bool) -> Vec<String> {
    let mut lines = plan.notices.clone();
    let unchecked = listed(
        plan.steps.iter().flat_map(|step| step.diff.unchecked.iter().map(|path| format!("{}{path}", step.name))),
    );
    lines.extend((!unchecked.is_empty()).then(|| format!("Not checked: {unchecked}")));
    let looked_up = listed(plan.wants.lookups.iter().filter(|lookup| !lookup.is_secret()));
    lines.extend((!looked_up.is_empty()).then(|| format!("Not checked, and taken to be as last fetched: {looked_up}")));
    let unverified: usize = plan.steps.iter().map(|step| step.unverified().count()).sum();
    if verbose {
        let explained =
            plan.steps.iter().flat_map(|step| step.diff.explained.iter().map(move |explained| (step, explained)));
        lines.extend(
            explained.map(|(step, e)| format!("Not a change: {} ({})", explanation(&step.name, e), e.rule.describe())),
        );
    } else if unverified > 0 {
        lines.push(format!(
            "{} unverified: a read differs from the spec just as it did after apply (-v lists them).",
            count(unverified, "value")
        ));
    }
    lines
}

/// The table of changes, the summary, and what stands in the way.
pub fn body(style: &Style, view: &View<'_>) -> String {
    let plan = view.plan;
    let mut text = review(style, plan).text(style);
    if plan.is_blocked() {
        let when = if view.offline { "before any request" } else { "before any write" };
        text += &format!("\n{}", table::line(style, &format!("Blocked {when}."), Tone::Alarm));
        text.extend(obstacles(plan, &style.flags).iter().map(|line| table::line(style, &one_line(line), Tone::Plain)));
        let consent = consent(plan);
        // No flag gets past a protection.
        if !consent.is_empty() && !plan.steps.iter().any(|step| step.blocks.contains(&Block::Protected)) {
            text += &table::line(style, &format!("Undo the edit, or consent by adding:{consent}"), Tone::Plain);
        }
    }
    text
}
