//! Whether an account is ready for a spec, found out with reads alone. One check's failure does not end the others.

mod finding;
mod permissions;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub use self::finding::{Check, Finding, Status};
pub use self::permissions::{Necessity, Need};
pub use self::types::LiveSchemas;
use crate::plan::{Answers, Known};
use crate::provider::{ProviderError, Search};
use crate::refresh::Refresh;
use crate::runtime::Context;
use crate::schema::Schema;
use crate::session::SET_A_REGION;
use crate::spec::{Problem, Stack};
use crate::state::{Location, State, StateError};
use crate::value::{Account, Value};

/// A stack to examine.
pub struct Subject<'a> {
    pub refresh: &'a Refresh<'a>,
    pub stack: &'a Stack,
    pub location: &'a Location,
    pub state: &'a Result<State, StateError>,
    pub needs: &'a [Need],
    /// Why a plan would refuse to use this state with this spec.
    pub mismatches: &'a [Problem],
}

fn is_google(schema: &Schema) -> bool {
    schema.type_name.starts_with("GCP::")
}

fn failed(check: Check, fault: ProviderError) -> Finding {
    check.advises(Status::Failed, fault.message, next_step(fault.advice))
}

fn next_step(advice: Option<String>) -> String {
    advice.unwrap_or_else(|| "Check the endpoint and proxy settings. --trace FILE records the service's answer.".into())
}

fn refusals(check: Check, problems: &[Problem]) -> Vec<Finding> {
    problems.iter().map(|problem| check.found(Status::Failed, &problem.message, problem.help.clone())).collect()
}

pub async fn examine(subject: &Subject<'_>, live: &mut LiveSchemas) -> (Option<Account>, Vec<Finding>) {
    let context = subject.refresh.context;
    let schemas = subject.stack.resources.values().map(|resource| (&resource.schema.type_name, &*resource.schema));
    let (google, aws): (Vec<&Schema>, Vec<&Schema>) =
        BTreeMap::from_iter(schemas).into_values().partition(|schema| is_google(schema));
    let (mut account, mut findings) = (None, Vec::new());
    if !aws.is_empty() || subject.stack.uses_aws() {
        match context.session.account().await {
            Ok(found) => {
                findings.push(Check::Credentials.ok(context.session.caller().unwrap_or("AWS accepts them")));
                findings.extend(expected_account(subject, &found).await);
                findings.push(region(context, &aws, &found).await);
                findings.extend(live.compare(subject.refresh, &aws, &found).await);
                findings.extend(permissions::check(subject.refresh, subject.needs, &found).await);
                account = Some(found);
            }
            Err(fault) => findings.extend(without_account(&fault)),
        }
    }
    for schema in google {
        findings.push(cloud_run(subject, schema).await);
    }
    match subject.mismatches {
        [] => findings.push(state(subject).await),
        mismatches => findings.extend(refusals(Check::State, mismatches)),
    }
    (account, findings)
}

fn without_account(fault: &ProviderError) -> Vec<Finding> {
    let cause = if fault.advice.as_deref() == Some(SET_A_REGION) { Check::Region } else { Check::Credentials };
    let all = [Check::Credentials, Check::Account, Check::Region, Check::Types, Check::Schemas, Check::Permissions];
    let unchecked = |check: Check| check.found(Status::Unchecked, format!("needs the {}", cause.name()), None);
    all.map(|check| if check == cause { failed(check, fault.clone()) } else { unchecked(check) }).into()
}

async fn expected_account(subject: &Subject<'_>, account: &Account) -> Vec<Finding> {
    let blank = State::default();
    match subject.refresh.account(&subject.state.as_ref().unwrap_or(&blank).entries).await {
        Ok(_) if subject.state.is_err() => {
            vec![Check::Account.found(Status::Unchecked, format!("{}; needs the state", account.id), None)]
        }
        Ok(_) => vec![Check::Account.ok(&account.id)],
        Err(failure) => refusals(Check::Account, &failure.0),
    }
}

/// Listing the requests under way is the one call of Cloud Control that needs no resource.
async fn region(context: &Context, schemas: &[&Schema], account: &Account) -> Finding {
    // For a type that cloudrec serves by itself, no request would be made.
    let (region, served) = (&account.region, schemas.iter().find(|schema| !schema.is_own() && !schema.is_custom()));
    let Some(schema) = served else { return Check::Region.ok(region) };
    match context.provider.is_creating(schema).await {
        Ok(_) => Check::Region.ok(format!("{region}, where Cloud Control answers")),
        Err(fault) => failed(Check::Region, ProviderError { message: format!("{region}: {fault}"), ..fault }),
    }
}

async fn cloud_run(subject: &Subject<'_>, schema: &Schema) -> Finding {
    let (nothing, answers, name) = (HashMap::new(), Answers::default(), &schema.type_name);
    let resources = subject.stack.resources.values().filter(|resource| resource.schema.type_name == *name);
    let models = resources.filter_map(|it| subject.stack.evaluate(it, &Known::new(None, &nothing, &answers)).ok());
    let is_placed = |model: &Value| {
        ["project", "location"].iter().all(|key| model.child(key).is_some_and(|it| it.as_str().is_some()))
    };
    let hints: Vec<_> = models.map(|model| model.properties).filter(is_placed).map(|model| model.masked()).collect();
    if hints.is_empty() {
        let message = format!("the project or the location of each {name} is not known before a plan");
        return Check::Google.advises(Status::Unchecked, message, "`cloudrec plan` tries the reads.");
    }
    match subject.refresh.context.provider.list(schema, Search::with_hints(&hints)).await {
        Ok(listing) if listing.gaps.is_empty() => {
            Check::Google.ok(format!("{name} can be listed; the right to write it is not checked"))
        }
        Ok(listing) => Check::Google.advises(
            Status::Warning,
            listing.gaps.join("; "),
            "Check the project and the location, that the Cloud Run API is enabled, and that the caller has \
             roles/run.developer.",
        ),
        Err(fault) => failed(Check::Google, fault),
    }
}

/// The nearest part of `folder` that exists, if this user cannot write in that.
fn unwritable(folder: &Path) -> Option<&Path> {
    let folders = folder.ancestors().map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it });
    let (nearest, metadata) = folders.filter_map(|it| Some((it, it.metadata().ok()?))).next()?;
    #[cfg(unix)]
    let is_writable = rustix::fs::access(nearest, rustix::fs::Access::WRITE_OK).is_ok();
    #[cfg(not(unix))]
    let is_writable = !metadata.permissions().readonly();
    (!metadata.is_dir() || !is_writable).then_some(nearest)
}

async fn state(subject: &Subject<'_>) -> Finding {
    let store = &subject.refresh.context.store;
    let unreadable = |error: StateError| Check::State.found(Status::Failed, error.message, error.advice);
    let (place, state) = match subject.state {
        Ok(state) => (store.describe(), state),
        Err(error) => return unreadable(error.clone()),
    };
    if let Location::Folder(folder) = subject.location
        && let Some(nearest) = unwritable(folder)
    {
        let message = format!("{} is not a folder that can be written", nearest.display());
        return Check::State.advises(
            Status::Failed,
            message,
            "Change its owner or mode, or keep state elsewhere with --state.",
        );
    }
    match store.holder().await {
        Ok(Some(holder)) => Check::State.advises(
            Status::Warning,
            format!("{place} is locked by {holder}"),
            "An apply must wait for that run: pass --lock-timeout.",
        ),
        Ok(None) if state.header.is_none() => Check::State.ok(format!("{place} has no state yet")),
        Ok(None) => Check::State.ok(format!("{place} can be read, and is not locked")),
        Err(error) => unreadable(error),
    }
}
