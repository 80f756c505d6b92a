//! Cloud Run jobs and services.

mod access;
mod api;
mod model;
mod name;
mod secret_manager;

use std::collections::BTreeSet;
use std::sync::Arc;

use async_trait::async_trait;
use google_cloud_longrunning::model::Operation;

pub use self::api::Api;
use self::model::{Message, TokenAnnotation};
pub use self::name::Kind;
use self::name::{Name, is_segment};
use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Listing, Located, Progress, ProviderError, Reading, Search, Target, Update};
use crate::schema::Schema;
use crate::session::CallError;
use crate::value::{Account, Identifier, Json};

/// The handler of jobs, or of services. It overrides every call, since Cloud Control has neither.
pub struct CloudRun {
    kind: Kind,
    api: Arc<Api>,
}

/// What a request does. The token that `poll` takes is this, the resource's name, and the operation's name if known.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Deploy,
    Delete,
}

impl Action {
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

fn not_found(name: &Name) -> Progress {
    Progress::finished(
        &name.identifier(),
        Err(ProviderError::new(ErrorKind::NotFound, format!("{name} does not exist"))),
    )
}

fn classify(failure: CallError) -> ProviderError {
    if failure.is("ABORTED") { failure.into_provider_error(ErrorKind::Transient) } else { failure.into() }
}

/// A deployment's progress, judged from the resource's own conditions and not from its operation.
fn deployment_progress(schema: &Schema, name: &Name, message: Json) -> Progress {
    let model = model::from_wire(schema, name, message);
    if model::is_reconciling(&model) {
        return Action::Deploy.running(name, "");
    }
    let failure = model::failure(&model).map(|message| access::explain(message, name.kind.workload(&model)));
    Progress::finished(&name.identifier(), failure.map_or(Ok(()), Err))
}

fn progress(schema: &Schema, name: &Name, action: Action, operation: &Operation) -> Progress {
    if !operation.done {
        return action.running(name, &operation.name);
    }
    if let Some(error) = operation.error() {
        let resource = serde_json::to_value(&operation.metadata).unwrap_or_default();
        let fault = access::explain(error.message.clone(), name.kind.workload(&resource));
        return Progress::finished(&name.identifier(), Err(fault));
    }
    match action {
        // An operation that changed nothing succeeds even on a broken resource.
        Action::Deploy => {
            deployment_progress(schema, name, serde_json::to_value(operation.response()).unwrap_or_default())
        }
        Action::Delete => Progress::finished(&name.identifier(), Ok(())),
    }
}

impl CloudRun {
    pub fn new(kind: Kind, api: Arc<Api>) -> Self {
        Self { kind, api }
    }
}

#[async_trait]
impl TypeHandler for CloudRun {
    async fn account(&self, _: &CloudControl) -> Result<Option<Account>, ProviderError> {
        Ok(None)
    }

    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let (schema, name) = (target.schema, self.kind.parse(target.identifier.as_str())?);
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

    async fn locate(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        desired: &Json,
        predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        let Some(identifier) = &predicted.cloned().or_else(|| self.kind.identifier(desired)) else {
            return Ok(Located::Unnamed);
        };
        Ok(Located::at(identifier, self.read(cloud_control, Target { schema, identifier, hint: None }).await?))
    }

    async fn preflight(&self, schema: &Schema, desired: &Json) -> Result<Vec<String>, ProviderError> {
        if self.kind.identifier(desired).is_none() {
            return Ok(Vec::new());
        }
        let name = self.kind.name_in(desired)?;
        match self.api.create(&name, Message::of(self.kind, &model::settings(schema, desired))?, true).await {
            // `locate` reports a name that is taken, and a plan must work with read-only permissions.
            Err(failure) if failure.is("ALREADY_EXISTS") || failure.fault.kind == ErrorKind::Denied => {}
            Err(failure) => return Err(failure.into()),
            Ok(operation) => {
                if let Some(error) = operation.error() {
                    return Err(access::explain(error.message.clone(), self.kind.workload(desired)));
                }
            }
        }
        Ok(access::warnings(&self.api, &name, desired).await)
    }

    async fn create(
        &self,
        _: &CloudControl,
        schema: &Schema,
        desired: &Json,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let name = self.kind.name_in(desired)?;
        let mut body = model::settings(schema, desired);
        TokenAnnotation::Create.put(&mut body, token);
        let collision = match self.api.create(&name, Message::of(self.kind, &body)?, false).await {
            Ok(operation) => return Ok(progress(schema, &name, Action::Deploy, &operation)),
            Err(failure) if failure.is("ALREADY_EXISTS") => failure.fault,
            Err(failure) => return Err(classify(failure)),
        };
        // The existing resource may be from this create's own earlier attempt, whose reply was lost.
        let found =
            self.api.get(&name).await.map_err(|fault| ProviderError { kind: ErrorKind::Unanswered, ..fault })?;
        let failed = |kind| Progress::finished(&name.identifier(), Err(ProviderError { kind, ..collision }));
        Ok(match found {
            Some(message) if TokenAnnotation::Create.on(&message) == Some(token) => {
                deployment_progress(schema, &name, message)
            }
            Some(_) => failed(ErrorKind::AlreadyExists),
            None => Progress { identifier: None, ..failed(ErrorKind::Transient) },
        })
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let (schema, name) = (target.schema, self.kind.parse(target.identifier.as_str())?);
        let Some(current) = self.api.get(&name).await? else { return Ok(not_found(&name)) };
        if TokenAnnotation::Update.on(&current) == Some(token) {
            return Ok(deployment_progress(schema, &name, current));
        }
        let body = update_body(schema, &name, update, &current, token);
        match self.api.update(&name, Message::of(self.kind, &body)?).await {
            Ok(operation) => Ok(progress(schema, &name, Action::Deploy, &operation)),
            Err(failure) if failure.in_doubt => match self.api.get(&name).await {
                Ok(Some(message)) if TokenAnnotation::Update.on(&message) == Some(token) => {
                    Ok(deployment_progress(schema, &name, message))
                }
                _ => Err(failure.into()),
            },
            Err(failure) => Err(classify(failure)),
        }
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _token: &str) -> Result<Progress, ProviderError> {
        let name = self.kind.parse(target.identifier.as_str())?;
        match self.api.delete(&name).await {
            Ok(operation) => Ok(progress(target.schema, &name, Action::Delete, &operation)),
            Err(failure) if !failure.is("NOT_FOUND") => Err(classify(failure)),
            Err(failure) if failure.in_doubt => Ok(Progress::finished(target.identifier, Ok(()))),
            Err(_) => Ok(not_found(&name)),
        }
    }

    async fn poll(&self, _: &CloudControl, schema: &Schema, request: &str) -> Result<Progress, ProviderError> {
        let mut words = request.split(' ');
        let action = words
            .next()
            .and_then(|word| [Action::Deploy, Action::Delete].into_iter().find(|action| action.word() == word));
        let (Some(action), Some(name)) = (action, words.next()) else {
            return Err(ProviderError::new(ErrorKind::NotFound, format!("{request:?} is not a request to Cloud Run")));
        };
        let name = self.kind.parse(name)?;
        if let Some(operation) = words.next() {
            match self.api.operation(self.kind, operation).await {
                Ok(operation) => return Ok(progress(schema, &name, action, &operation)),
                Err(failure) if failure.is("NOT_FOUND") => return Err(failure.into_provider_error(ErrorKind::NotFound)),
                // Reading operations takes its own permission. Without it, the resource shows the progress.
                Err(failure) if failure.fault.kind == ErrorKind::Denied => {}
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(match (action, self.api.get(&name).await?) {
            (Action::Deploy, Some(message)) => deployment_progress(schema, &name, message),
            (Action::Deploy, None) => not_found(&name),
            (Action::Delete, Some(_)) => action.running(&name, ""),
            (Action::Delete, None) => Progress::finished(&name.identifier(), Ok(())),
        })
    }

    async fn list(
        &self,
        _: &CloudControl,
        schema: &Schema,
        Search { hints, .. }: Search<'_>,
    ) -> Result<Listing, ProviderError> {
        let places = hints.iter().filter_map(|hint| Some((hint["project"].as_str()?, hint["location"].as_str()?)));
        let places: BTreeSet<_> = places.filter(|(project, place)| is_segment(project) && is_segment(place)).collect();
        let mut listing = Listing::default();
        if places.is_empty() {
            let type_name = &schema.type_name;
            listing.gaps.push(format!("{type_name} is listed by project and location, and the spec names none"));
        }
        for (project, location) in places {
            let parent = format!("projects/{project}/locations/{location}");
            match self.api.list(self.kind, &parent).await {
                Ok((names, unreachable)) => {
                    // Cloud Run may give the project's number where the spec has its id.
                    let names = names.iter().filter_map(|name| self.kind.parse(name).ok());
                    listing.identifiers.extend(names.map(|name| Name { project: project.into(), ..name }.identifier()));
                    listing.gaps.extend(unreachable.iter().map(|region| format!("{region} did not answer")));
                }
                Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault),
                Err(fault) => listing.gaps.push(format!("could not look under {parent}: {fault}")),
            }
        }
        Ok(listing)
    }

    /// A job or a service is listed from the moment that its create is accepted.
    async fn is_creating(&self, _: &CloudControl, _: &Schema) -> Result<bool, ProviderError> {
        Ok(false)
    }

    async fn describe(&self, _: &CloudControl, _: &str) -> Result<Option<String>, ProviderError> {
        Ok(None)
    }
}

/// The body that replaces `current`, which was fetched a moment ago and still has its token annotations.
fn update_body(schema: &Schema, name: &Name, update: Update<'_>, current: &Json, token: &str) -> Json {
    let now = model::from_wire(schema, name, current.clone());
    let (mut body, planned_on) = (model::settings(schema, update.model), model::settings(schema, update.live));
    let repairs = model::failure(&now).is_some();
    // A revision's name cannot be used for a second revision, so an unchanged name is left out.
    if (repairs || body["template"] != planned_on["template"])
        && body["template"]["revision"] == planned_on["template"]["revision"]
        && let Some(Json::Object(template)) = body.get_mut("template")
    {
        template.shift_remove("revision");
    }
    // The etag also changes with the status, as when a job runs. Only an outside edit should fail this update.
    let edited = model::settings(schema, &now) != planned_on;
    body["etag"] = match update.live.get("etag") {
        Some(planned) if edited => planned.clone(),
        _ => current["etag"].clone(),
    };
    TokenAnnotation::carry_over(current, &mut body);
    TokenAnnotation::Update.put(&mut body, token);
    if repairs {
        TokenAnnotation::Repair.put(&mut body, token);
    }
    body
}
