//! Cloud Run jobs and services.

mod access;
mod api;
mod model;
mod name;

use std::collections::BTreeSet;
use std::sync::Arc;

use google_cloud_longrunning::model::Operation;

use self::api::Api;
use self::model::{Message, Stamp};
pub use self::name::Kind;
use self::name::{Name, is_segment};
use super::{Fault, FaultKind, Listing, Progress, Reading, Target, Update};
use crate::schema::Schema;
use crate::session::{Failure, Session};
use crate::value::{Identifier, Json};

pub struct CloudRun {
    api: Api,
}

/// What a request is for. With the resource's name and the operation's, if known, it makes the text that `poll` takes.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Deploy,
    Delete,
}

impl Aim {
    fn word(self) -> &'static str {
        match self {
            Self::Deploy => "deploy",
            Self::Delete => "delete",
        }
    }

    fn running(self, name: &Name, operation: &str) -> Progress {
        let request = format!("{} {name} {operation}", self.word());
        Progress::running(request.trim_end().to_owned(), Some(name.identifier()))
    }
}

fn gone(name: &Name) -> Progress {
    Progress::finished(&name.identifier(), Err(Fault::new(FaultKind::NotFound, format!("{name} does not exist"))))
}

fn refusal(failure: Failure) -> Fault {
    if failure.is("ABORTED") { failure.meaning(FaultKind::Transient) } else { failure.into() }
}

/// How a deployment stands, going by the resource alone.
fn standing(schema: &Schema, name: &Name, message: Json) -> Progress {
    let model = model::from_wire(schema, name, message);
    if model::is_settling(&model) {
        return Aim::Deploy.running(name, "");
    }
    let failure = model::failure(&model).map(|message| access::explain(message, name.kind.workload(&model)));
    Progress::finished(&name.identifier(), failure.map_or(Ok(()), Err))
}

fn progress(schema: &Schema, name: &Name, aim: Aim, operation: &Operation) -> Progress {
    if !operation.done {
        return aim.running(name, &operation.name);
    }
    if let Some(error) = operation.error() {
        let resource = serde_json::to_value(&operation.metadata).unwrap_or_default();
        let fault = access::explain(error.message.clone(), name.kind.workload(&resource));
        return Progress::finished(&name.identifier(), Err(fault));
    }
    match aim {
        // An operation that changed nothing succeeds even on a broken resource.
        Aim::Deploy => standing(schema, name, serde_json::to_value(operation.response()).unwrap_or_default()),
        Aim::Delete => Progress::finished(&name.identifier(), Ok(())),
    }
}

impl CloudRun {
    pub fn new(session: Arc<Session>) -> Self {
        Self { api: Api::new(session) }
    }

    pub async fn read(&self, kind: Kind, schema: &Schema, identifier: &Identifier) -> Result<Option<Reading>, Fault> {
        let name = kind.parse(identifier.as_str())?;
        Ok(self.api.get(&name).await?.map(|message| {
            let model = model::from_wire(schema, &name, message);
            Reading {
                identifier: Some(name.identifier()),
                failure: model::failure(&model),
                model,
                ..Reading::default()
            }
        }))
    }

    pub async fn preflight(&self, kind: Kind, schema: &Schema, desired: &Json) -> Result<Vec<String>, Fault> {
        if kind.identifier(desired).is_none() {
            return Ok(Vec::new());
        }
        let name = kind.name_in(desired)?;
        match self.api.create(&name, Message::of(kind, &model::settings(schema, desired))?, true).await {
            // Whose it is, is for `locate` to say. And a plan may be made by someone who can only read.
            Err(failure) if failure.is("ALREADY_EXISTS") || failure.fault.kind == FaultKind::Denied => {}
            Err(failure) => return Err(failure.into()),
            Ok(operation) => {
                if let Some(error) = operation.error() {
                    return Err(access::explain(error.message.clone(), kind.workload(desired)));
                }
            }
        }
        Ok(access::warnings(&self.api, &name, desired).await)
    }

    pub async fn create(&self, kind: Kind, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, Fault> {
        let name = kind.name_in(desired)?;
        let mut body = model::settings(schema, desired);
        Stamp::Create.put(&mut body, token);
        let collision = match self.api.create(&name, Message::of(kind, &body)?, false).await {
            Ok(operation) => return Ok(progress(schema, &name, Aim::Deploy, &operation)),
            Err(failure) if failure.is("ALREADY_EXISTS") => failure.fault,
            Err(failure) => return Err(refusal(failure)),
        };
        // Until it has been seen, it may be ours from an attempt or a run that heard no answer.
        let found = self.api.get(&name).await.map_err(|fault| Fault { kind: FaultKind::Unanswered, ..fault })?;
        let failed = |kind| Progress::finished(&name.identifier(), Err(Fault { kind, ..collision }));
        Ok(match found {
            Some(message) if Stamp::Create.on(&message) == Some(token) => standing(schema, &name, message),
            Some(_) => failed(FaultKind::AlreadyExists),
            None => Progress { identifier: None, ..failed(FaultKind::Transient) },
        })
    }

    pub async fn update(
        &self,
        kind: Kind,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, Fault> {
        let (schema, name) = (target.schema, kind.parse(target.identifier.as_str())?);
        let Some(current) = self.api.get(&name).await? else { return Ok(gone(&name)) };
        if Stamp::Update.on(&current) == Some(token) {
            return Ok(standing(schema, &name, current));
        }
        let body = replacement(schema, &name, update, &current, token);
        match self.api.update(&name, Message::of(kind, &body)?).await {
            Ok(operation) => Ok(progress(schema, &name, Aim::Deploy, &operation)),
            Err(failure) if failure.in_doubt => match self.api.get(&name).await {
                Ok(Some(message)) if Stamp::Update.on(&message) == Some(token) => Ok(standing(schema, &name, message)),
                _ => Err(failure.into()),
            },
            Err(failure) => Err(refusal(failure)),
        }
    }

    pub async fn delete(&self, kind: Kind, target: Target<'_>) -> Result<Progress, Fault> {
        let name = kind.parse(target.identifier.as_str())?;
        match self.api.delete(&name).await {
            Ok(operation) => Ok(progress(target.schema, &name, Aim::Delete, &operation)),
            Err(failure) if !failure.is("NOT_FOUND") => Err(refusal(failure)),
            Err(failure) if failure.in_doubt => Ok(Progress::finished(target.identifier, Ok(()))),
            Err(_) => Ok(gone(&name)),
        }
    }

    pub async fn poll(&self, kind: Kind, schema: &Schema, request: &str) -> Result<Progress, Fault> {
        let mut words = request.split(' ');
        let aim = words.next().and_then(|word| [Aim::Deploy, Aim::Delete].into_iter().find(|aim| aim.word() == word));
        let (Some(aim), Some(name)) = (aim, words.next()) else {
            return Err(Fault::new(FaultKind::NotFound, format!("{request:?} is not a request to Cloud Run")));
        };
        let name = kind.parse(name)?;
        if let Some(operation) = words.next() {
            match self.api.operation(kind, operation).await {
                Ok(operation) => return Ok(progress(schema, &name, aim, &operation)),
                Err(failure) if failure.is("NOT_FOUND") => return Err(failure.meaning(FaultKind::NotFound)),
                // Reading operations takes a permission of its own, and the resource tells as much.
                Err(failure) if failure.fault.kind == FaultKind::Denied => {}
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(match (aim, self.api.get(&name).await?) {
            (Aim::Deploy, Some(message)) => standing(schema, &name, message),
            (Aim::Deploy, None) => gone(&name),
            (Aim::Delete, Some(_)) => aim.running(&name, ""),
            (Aim::Delete, None) => Progress::finished(&name.identifier(), Ok(())),
        })
    }

    pub async fn list(&self, kind: Kind, schema: &Schema, hints: &[Json]) -> Result<Listing, Fault> {
        let places = hints.iter().filter_map(|hint| Some((hint["project"].as_str()?, hint["location"].as_str()?)));
        let places: BTreeSet<_> = places.filter(|(project, place)| is_segment(project) && is_segment(place)).collect();
        let mut listing = Listing::default();
        if places.is_empty() {
            let type_name = &schema.type_name;
            listing.gaps.push(format!("{type_name} is listed by project and location, and the spec names none"));
        }
        for (project, location) in places {
            let parent = format!("projects/{project}/locations/{location}");
            match self.api.list(kind, &parent).await {
                Ok((names, silent)) => {
                    // Cloud Run may give the project's number where the spec has its id.
                    let names = names.iter().filter_map(|name| kind.parse(name).ok());
                    listing.identifiers.extend(names.map(|name| Name { project: project.into(), ..name }.identifier()));
                    listing.gaps.extend(silent.iter().map(|region| format!("{region} did not answer")));
                }
                Err(fault) if fault.kind == FaultKind::Setup => return Err(fault),
                Err(fault) => listing.gaps.push(format!("could not look under {parent}: {fault}")),
            }
        }
        Ok(listing)
    }
}

/// The body that replaces `current`, which was fetched a moment ago and still has its stamps.
fn replacement(schema: &Schema, name: &Name, update: Update<'_>, current: &Json, token: &str) -> Json {
    let now = model::from_wire(schema, name, current.clone());
    let (mut body, planned_on) = (model::settings(schema, update.model), model::settings(schema, update.live));
    let repairs = model::failure(&now).is_some();
    // A revision's name cannot be used for a second revision, so one that was only carried over is let go.
    if (repairs || body["template"] != planned_on["template"])
        && body["template"]["revision"] == planned_on["template"]["revision"]
        && let Some(Json::Object(template)) = body.get_mut("template")
    {
        template.shift_remove("revision");
    }
    // The etag also moves with the status, as when a job runs. Only someone's edit should stop this one.
    let edited = model::settings(schema, &now) != planned_on;
    body["etag"] = update.live.get("etag").filter(|_| edited).unwrap_or(&current["etag"]).clone();
    Stamp::carry_over(current, &mut body);
    Stamp::Update.put(&mut body, token);
    if repairs {
        Stamp::Repair.put(&mut body, token);
    }
    body
}
