//! Turning a record into the spec and parameters of an apply.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::files::{History, Listed};
use super::recorder::redacted_copy;
use super::renames::Names;
use super::run::{Kind, Loss, Outcome, RunRecord};
use crate::address::Address;
use crate::plan::parameters::{Origin, Supplied};
use crate::plan::{Action, Attributes, Known, Plan};
use crate::provider::ErrorKind;
use crate::record::{Entries, refill};
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, RunError, Source, StateHandle};
use crate::spec::{Problem, Replay, Spec, SpecCopy};
use crate::value::Value;

pub struct Rollback {
    pub run: RunRecord,
    /// What to apply.
    pub source: Source,
    /// The user's files that are not as they were in that run. `None` if there is no spec to compare.
    pub differing: Option<Vec<String>>,
}

/// The last successful apply of the whole stack that differs from what was last done to it. `runs` are newest first.
fn default_target(runs: &[Listed]) -> Result<&RunRecord, RunError> {
    let choose = "`cloudrec history` lists the runs, and `cloudrec rollback N` goes back to one.";
    let mut latest = None;
    for Listed { number, run } in runs {
        // It may be the very run that is meant, so to pass over it would be a guess.
        let run =
            run.as_ref().map_err(|fault| RunError::new(format!("run {number} cannot be read: {fault}"), choose))?;
        let is_whole = run.kind == Kind::Apply && run.outcome == Outcome::Succeeded && !run.is_partial;
        match latest {
            _ if run.kind == Kind::Other => {}
            None => latest = Some(&run.digest),
            Some(digest) if is_whole && (run.digest != *digest || digest.is_none()) => return Ok(run),
            Some(_) => {}
        }
    }
    Err(RunError::new("no earlier apply succeeded with another spec or other parameters", choose))
}

/// What has become of a copy's resources since its run.
struct Since {
    /// The present name of each that state still tracks.
    tracked: BTreeMap<Address, Address>,
    notices: Vec<String>,
}

fn loss_notice(run: &RunRecord, loss: Loss, names: &[&str]) -> String {
    const MAX_NAMED: usize = 12;
    let mut named = names[..names.len().min(MAX_NAMED)].join(", ");
    if names.len() > MAX_NAMED {
        named += &format!(" and {} more", names.len() - MAX_NAMED);
    }
    let verb = match (loss, run.outcome) {
        (Loss::Released, Outcome::Succeeded) => "stopped managing",
        (Loss::Released, _) => "set out to stop managing",
        (_, Outcome::Succeeded) => "deleted",
        _ => "set out to delete",
    };
    let consequence = match loss {
        Loss::Data => "cannot bring deleted data back",
        Loss::Snapshot => "does not restore a final snapshot",
        Loss::Released => "does not adopt what was left behind",
    };
    format!("Run {} {verb} {named}. A rollback {consequence}: what it makes again starts empty.", run.number)
}

/// `later` are the runs after the copy's, oldest first.
fn since(copy: &SpecCopy, number: u64, later: &[&Listed], entries: &Entries, flags: &str) -> Result<Since, RunError> {
    let (mut names, mut notices) = (Names::of(&copy.resources), Vec::new());
    let readable: Vec<_> = later.iter().filter_map(|listed| listed.run.as_ref().ok()).collect();
    if later.last().is_some_and(|last| last.number - number != readable.len() as u64) {
        notices.push("Some later runs have no readable record, so their renames are not followed.".to_owned());
    }
    for run in readable {
        let mut lost = BTreeMap::<_, Vec<_>>::new();
        for (then, now) in names.pairs() {
            if let Some(loss) = run.losses.get(run.moves.get(now).unwrap_or(now)) {
                lost.entry(*loss).or_default().push(then.as_str());
            }
        }
        notices.extend(lost.into_iter().map(|(loss, names)| loss_notice(run, loss, &names)));
        names.follow(run);
    }
    let mut tracked = BTreeMap::new();
    for (then, now) in names.pairs() {
        if now != then && entries.contains_key(now) && entries.contains_key(then) {
            let message =
                format!("{then} of run {number} is now {now}, and the name {then} has gone to another resource");
            let help = format!("Give that one a free name first: cloudrec state mv {then} NEW-NAME{flags}");
            return Err(RunError::new(message, help));
        }
        let present = [now, then].into_iter().find(|name| entries.contains_key(*name));
        tracked.extend(present.map(|present| (then.clone(), present.clone())));
    }
    Ok(Since { tracked, notices })
}

/// The recorded parameters, and of those that were given only the ones that a record cannot hold.
fn parameters(copy: &SpecCopy, spec: &Spec, present: &Source) -> (Supplied, Vec<String>) {
    let mut supplied = present.parameters.clone();
    let is_new = |name: &str| {
        !spec.declares_parameter(name) && present.spec.as_ref().is_some_and(|it| it.declares_parameter(name))
    };
    supplied.values.retain(|name, _| !is_new(name));
    let mut notices = Vec::new();
    for (name, text) in &copy.parameters {
        let given = supplied.values.insert(name.clone(), (text.clone(), Origin::Rollback));
        if supplied.reset.remove(name) || given.is_some_and(|(given, _)| given != *text) {
            notices.push(format!("The parameter {name} takes its recorded value, and not the one that was given."));
        }
    }
    (supplied, notices)
}

/// What each resource was last sent. State has only fingerprints, so the secrets themselves come from today's spec.
fn applied(
    tracked: &BTreeMap<Address, Address>,
    entries: &Entries,
    present: Option<&Refresh<'_>>,
) -> HashMap<Address, Value> {
    let attributes = present.map(|it| Attributes::all_remembered(entries, &it.context.registry)).unwrap_or_default();
    let declared = |name: &Address| {
        let (refresh, stack) = (present?, present?.stack.as_ref()?);
        let known = Known::new(Some(stack), &attributes, &refresh.answers);
        let mut declared = stack.evaluate(stack.resources.get(name)?, &known).ok()?.properties;
        refresh.vault.stamp(&mut declared);
        Some(declared)
    };
    let mut all = HashMap::new();
    for (then, now) in tracked {
        let Some(record) = entries.get(now).and_then(|entry| entry.current.as_ref()) else { continue };
        let mut sent = record.assumed.overlaid(&record.applied);
        if sent.is_sensitive() {
            declared(now).or_else(|| declared(then)).inspect(|declared| refill(&mut sent, &[declared]));
        }
        all.insert(then.clone(), sent);
    }
    all
}

/// The files and the code of today's spec that are not as in `copy`, as far as can be told without hashing.
fn differing(copy: &SpecCopy, present: &Refresh<'_>, entries: &Entries) -> Option<Vec<String>> {
    let (spec, stack) = (present.source.spec.as_ref()?, present.stack.as_ref()?);
    let (today, copy) = (redacted_copy(present, stack, &[])?.normalised(), copy.normalised());
    let mut files = Vec::from_iter((today.text != copy.text).then(|| spec.file().to_owned()));
    let edited = today.files.iter().filter(|(key, text)| copy.files.get(*key).is_some_and(|then| then != *text));
    files.extend(edited.map(|(key, _)| spec.path_of(key)));
    for resource in stack.resources.values() {
        let Some(record) = entries.get(&resource.name).and_then(|entry| entry.current.as_ref()) else { continue };
        for code in &resource.local_code {
            let Some(then) = copy.code.get(&format!("{}{}", resource.name, code.property.path)) else { continue };
            let is_then = |leaf: &Value| leaf.as_str().is_some_and(|text| text.ends_with(&then.key));
            files.extend((!record.applied.any(&is_then)).then(|| code.source.path.display().to_string()));
        }
    }
    Some(files.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect())
}

/// Reads records and state, and asks nothing of the cloud. `present` has today's spec, if there is one.
pub async fn prepare_rollback(context: &Context, present: &Source, number: Option<u64>) -> Result<Rollback, RunError> {
    let (state, history) = (context.load_state().await?, History::open(context).await?);
    let runs = history.runs().await;
    let run = match number {
        Some(number) => history.run(number).await?,
        None if runs.is_empty() => {
            let message = format!("no run is recorded in {}", context.store.describe());
            return Err(RunError::new(message, "Check -f, --stack and --state."));
        }
        None => default_target(&runs)?.clone(),
    };
    let number = run.number;
    if run.digest.is_none() {
        let message = format!("run {number} (`{}`) has no spec to go back to", run.command);
        return Err(RunError::new(message, "Name an apply. `cloudrec history` lists the runs."));
    }
    let copy = history.spec(number).await?;
    let later: Vec<_> = runs.iter().rev().filter(|listed| listed.number > number).collect();
    let Since { tracked, mut notices } = since(&copy, number, &later, &state.entries, &present.provenance.flags)?;
    if run.outcome != Outcome::Succeeded || run.is_partial {
        notices.push(format!("Run {number} did not carry out all of its spec, and this rollback does."));
    }
    if copy.is_redacted {
        notices.push("Literal secrets are not recorded, so they keep the values that they have now.".to_owned());
    }

    // Today's spec may be the very thing that is broken, and is needed only for its secrets and to compare with.
    let mut as_given = present.clone();
    as_given.parameters.values.retain(|name, _| present.spec.as_ref().is_some_and(|it| it.declares_parameter(name)));
    let today = Refresh::open(context, &as_given, state.header.as_ref(), SpecRequirement::State).ok();
    let differing = today.as_ref().and_then(|today| differing(&copy, today, &state.entries));
    let file = format!("{} (run {number}'s copy)", present.spec.as_ref().map_or("the spec", |spec| spec.file()));
    let spec = Spec::of_copy(&file, &copy)?;
    let (parameters, overridden) = parameters(&copy, &spec, present);
    notices.extend(overridden);
    let applied = if copy.is_redacted { applied(&tracked, &state.entries, today.as_ref()) } else { HashMap::new() };
    let renamed = tracked.into_iter().filter(|(then, now)| then != now).collect();
    let replay =
        Replay { copy, run: number, commit: run.commit.clone(), serial: state.serial, renamed, applied, notices };
    let mut source =
        Source { spec: Some(Arc::new(spec.replaying(replay, present.spec.as_deref()))), parameters, ..present.clone() };
    if let (Some(project), Some(spec)) = (&mut source.project, &source.spec) {
        project.links.retain(|name, _| spec.declares_parameter(name) && !source.parameters.values.contains_key(name));
    }
    // The copy is the stack's own spec, whichever file is at hand.
    if let Some(origin) = state.header.and_then(|header| header.spec) {
        source.provenance.file.origin = origin;
    }
    source.provenance.is_stack_named = true;
    Ok(Rollback { run, source, differing })
}

/// A rollback is worked out before the lock is taken, and holds only for the state that it saw.
pub fn expect_same_state(source: &Source, state: &StateHandle) -> Result<(), RunError> {
    match source.spec.as_ref().and_then(|spec| spec.replay.as_ref()) {
        Some(replay) if replay.serial != state.serial() => Err(RunError::new(
            "another run changed the stack while this rollback waited",
            "Nothing was changed. Look at `cloudrec history`, and run the command again.",
        )),
        _ => Ok(()),
    }
}

/// A rollback uploads nothing, so the code that its requests name must still be where the earlier run put it.
pub async fn expect_code(refresh: &Refresh<'_>, plan: &Plan) -> Result<(), RunError> {
    let Some(stack) = refresh.stack.as_ref().filter(|stack| stack.replay().is_some()) else { return Ok(()) };
    let sending =
        plan.steps.iter().filter(|it| matches!(it.action(), Action::Create | Action::Update | Action::Replace));
    let mut problems = Vec::new();
    for resource in sending.filter_map(|step| stack.resources.get(&step.name)) {
        for object in stack.replayed_objects(resource) {
            let fault = match refresh.context.assets.head(object).await {
                Ok(Some(_)) => continue,
                Ok(None) => "is gone".to_owned(),
                Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault.into()),
                Err(fault) => format!("is gone or cannot be read ({})", fault.message),
            };
            let name = &resource.name;
            let help = format!(
                "Nothing was changed. Restore that code from version control and apply it, or go on without this \
                 resource: --exclude {name}"
            );
            problems.push(Problem::error(format!("{name}: its code of that run, {object}, {fault}")).with_help(help));
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Oldest first: a digest, with `!` for a failure and `~` for a partial run; `-` is a destroy, and `.` a state edit.
    fn target(runs: &str) -> Option<u64> {
        let listed = |(word, number): (&str, u64)| {
            let kind = match word {
                "-" => Kind::Destroy,
                "." => Kind::Other,
                _ => Kind::Apply,
            };
            let run = RunRecord {
                number,
                kind,
                digest: (kind == Kind::Apply).then(|| word[..1].to_owned()),
                outcome: if word.ends_with('!') { Outcome::Failed } else { Outcome::Succeeded },
                is_partial: word.ends_with('~'),
                ..RunRecord::default()
            };
            Listed { number, run: if word == "?" { Err("damaged".to_owned()) } else { Ok(run) } }
        };
        let mut runs: Vec<_> = runs.split(' ').zip(1..).map(listed).collect();
        runs.reverse();
        default_target(&runs).ok().map(|run| run.number)
    }

    #[test]
    fn the_default_is_the_last_whole_success_that_differs_from_the_latest() {
        let cases = [
            ("a b c", Some(2)),
            ("a b c!", Some(2)),
            ("a b! c", Some(1)),
            ("a b b .", Some(1)),
            ("a b~ c", Some(1)),
            ("a b -", Some(2)),
            ("a a", None),
            ("a ? c", None),
            ("? b c", Some(2)),
        ];
        for (runs, expected) in cases {
            assert_eq!(target(runs), expected, "{runs}");
        }
    }
}
