//! Whether an account is ready for a spec, found out with reads alone. One check's failure does not end the others.

mod finding;
mod permissions;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub use self::finding::{Check, Finding, Status};
pub use self::permissions::Need;
pub use self::types::LiveSchemas;
use crate::plan::{Answers, Known};
use crate::provider::{ErrorKind, ProviderError};
use crate::refresh::Refresh;
use crate::runtime::Context;
use crate::schema::Schema;
use crate::session::SET_A_REGION;
use crate::spec::Stack;
use crate::state::{Location, State, StateError};
use crate::value::Account;

/// A stack to examine.
pub struct Subject<'a> {
    pub refresh: &'a Refresh<'a>,
    pub stack: &'a Stack,
    pub location: &'a Location,
    pub state: &'a Result<State, StateError>,
    pub needs: &'a [Need],
}

fn is_google(schema: &Schema) -> bool {
    schema.type_name.starts_with("GCP::")
}

fn failed(check: Check, fault: ProviderError) -> Finding {
    check.found(Status::Failed, fault.message, fault.advice)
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
    findings.push(state(subject).await);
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
        Ok(_) => vec![Check::Account.ok(&account.id)],
        Err(failure) => {
            failure.0.into_iter().map(|it| Check::Account.found(Status::Failed, it.message, it.help)).collect()
        }
    }
}

/// Listing the requests under way is the one call of Cloud Control that needs no resource.
async fn region(context: &Context, schemas: &[&Schema], account: &Account) -> Finding {
    let (region, Some(schema)) = (&account.region, schemas.first()) else { return Check::Region.ok(&account.region) };
    match context.provider.is_creating(schema).await {
        Ok(_) => Check::Region.ok(format!("{region}, where Cloud Control answers")),
        Err(fault) if fault.kind == ErrorKind::Denied => Check::Region.found(
            Status::Warning,
            format!("{region}, where Cloud Control denies a read: {fault}"),
            fault.advice,
        ),
        Err(fault) => Check::Region.found(Status::Failed, format!("{region}: {fault}"), fault.advice),
    }
}

async fn cloud_run(subject: &Subject<'_>, schema: &Schema) -> Finding {
    let (nothing, answers, name) = (HashMap::new(), Answers::default(), &schema.type_name);
    let resources = subject.stack.resources.values().filter(|resource| resource.schema.type_name == *name);
    let models = resources.filter_map(|it| subject.stack.evaluate(it, &Known::new(None, &nothing, &answers)).ok());
    let hints: Vec<_> = models.map(|model| model.properties.masked()).collect();
    match subject.refresh.context.provider.list(schema, &hints).await {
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

/// The nearest part of `folder` that exists, if nobody could write in that.
fn unwritable(folder: &Path) -> Option<&Path> {
    let folders = folder.ancestors().map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it });
    let (nearest, metadata) = folders.filter_map(|it| Some((it, it.metadata().ok()?))).next()?;
    (!metadata.is_dir() || metadata.permissions().readonly()).then_some(nearest)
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
        return Check::State.advises(Status::Failed, message, "Change its mode, or keep state elsewhere with --state.");
    }
    match store.holder().await {
        Ok(Some(holder)) => Check::State.advises(
            Status::Warning,
            format!("{place} is locked by {holder}"),
            "An apply must wait for that run: pass --lock-timeout.",
        ),
        Ok(None) if state.header.is_none() => Check::State.ok(format!("{place} has no state yet")),
        Ok(None) => Check::State.ok(format!("{place} can be read, with entries: {}", state.entries.len())),
        Err(error) => unreadable(error),
    }
}
