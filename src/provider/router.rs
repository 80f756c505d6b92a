//! Which service answers for which type.

use std::sync::Arc;

use async_trait::async_trait;

use super::catalog::Catalog;
use super::cloud_control::CloudControl;
use super::cloud_run::{CloudRun, Kind};
use super::pipes::{self, Pipes};
use super::rds::{Rds, TARGET_GROUP};
use super::scheduler::{SCHEDULE, Scheduler};
use super::{Fault, FaultKind, Listing, Located, Progress, Provider, Reading, Target, Update};
use crate::schema::{Registry, Schema};
use crate::session::Session;
use crate::value::{Account, Identifier, Json};

/// Makes no request, and builds each client on first use.
pub fn connect(session: Arc<Session>, registry: Arc<Registry>) -> Arc<dyn Provider> {
    let cloud_control = Arc::new(CloudControl::new(session.clone(), registry));
    Arc::new(Router {
        catalog: Catalog::new(),
        cloud_run: CloudRun::new(session.clone()),
        pipes: Pipes::new(session.clone()),
        rds: Rds::new(session.clone()),
        scheduler: Scheduler::new(session.clone(), cloud_control.clone()),
        cloud_control,
        session,
    })
}

struct Router {
    session: Arc<Session>,
    catalog: Catalog,
    cloud_control: Arc<CloudControl>,
    cloud_run: CloudRun,
    pipes: Pipes,
    rds: Rds,
    scheduler: Scheduler,
}

enum Route {
    CloudControl,
    CloudRun(Kind),
    Pipe,
    Schedule,
    TargetGroup,
}

fn route(type_name: &str) -> Route {
    match type_name {
        "GCP::Run::Job" => Route::CloudRun(Kind::Job),
        "GCP::Run::Service" => Route::CloudRun(Kind::Service),
        pipes::PIPE => Route::Pipe,
        SCHEDULE => Route::Schedule,
        TARGET_GROUP => Route::TargetGroup,
        _ => Route::CloudControl,
    }
}

// Each arm is boxed, or every call would carry the room that the largest needs.
#[async_trait]
impl Provider for Router {
    async fn account(&self, type_name: &str) -> Result<Option<Account>, Fault> {
        match route(type_name) {
            Route::CloudRun(_) => Ok(None),
            _ => self.session.account().await.map(Some),
        }
    }

    async fn read(&self, target: Target<'_>) -> Result<Option<Reading>, Fault> {
        match route(&target.schema.type_name) {
            Route::CloudRun(kind) => Box::pin(self.cloud_run.read(kind, target.schema, target.identifier)).await,
            Route::Schedule => Box::pin(self.scheduler.read(target.schema, target.identifier)).await,
            Route::TargetGroup => Box::pin(self.rds.read_group(target)).await,
            Route::CloudControl | Route::Pipe => {
                let Some(mut reading) = self.cloud_control.read(target.schema, target.identifier).await? else {
                    return Ok(None);
                };
                Box::pin(self.rds.add_deferred(target, &mut reading)).await;
                Ok(Some(reading))
            }
        }
    }

    async fn locate(&self, schema: &Schema, desired: &Json, predicted: Option<&Identifier>) -> Result<Located, Fault> {
        let identifier = match (route(&schema.type_name), predicted) {
            (Route::TargetGroup, _) => return Box::pin(self.rds.locate_group(desired)).await,
            (_, Some(predicted)) => Some(predicted.clone()),
            (Route::CloudRun(kind), None) => kind.identifier(desired),
            (_, None) => return Box::pin(self.cloud_control.locate_by_other_keys(schema, desired)).await,
        };
        let Some(identifier) = identifier else { return Ok(Located::Unnamed) };
        Ok(match self.read(Target { schema, identifier: &identifier, hint: None }).await? {
            Some(reading) => Located::Present(reading.identifier.clone().unwrap_or(identifier), reading),
            None => Located::Absent,
        })
    }

    async fn preflight(&self, schema: &Schema, desired: &Json) -> Result<Vec<String>, Fault> {
        match route(&schema.type_name) {
            Route::CloudRun(kind) => Box::pin(self.cloud_run.preflight(kind, schema, desired)).await,
            _ => Ok(Vec::new()),
        }
    }

    async fn create(&self, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, Fault> {
        match route(&schema.type_name) {
            Route::CloudRun(kind) => Box::pin(self.cloud_run.create(kind, schema, desired, token)).await,
            Route::Schedule => Box::pin(self.scheduler.create(schema, desired, token)).await,
            _ => self.cloud_control.create(schema, desired, token).await,
        }
    }

    async fn update(&self, target: Target<'_>, update: Update<'_>, token: &str) -> Result<Progress, Fault> {
        match route(&target.schema.type_name) {
            Route::CloudRun(kind) => Box::pin(self.cloud_run.update(kind, target, update, token)).await,
            Route::Schedule => Box::pin(self.scheduler.update(target, update, token)).await,
            Route::TargetGroup => Box::pin(self.rds.update_group(target, update)).await,
            Route::Pipe if update.native => Box::pin(self.pipes.update(target, update)).await,
            Route::CloudControl if update.native => {
                Err(Fault::new(FaultKind::Refused, format!("{} has no native update", target.schema.type_name)))
            }
            Route::CloudControl | Route::Pipe => self.cloud_control.update(target, update.patch, token).await,
        }
    }

    async fn delete(&self, target: Target<'_>, token: &str) -> Result<Progress, Fault> {
        match route(&target.schema.type_name) {
            Route::CloudRun(kind) => Box::pin(self.cloud_run.delete(kind, target)).await,
            Route::Schedule => Box::pin(self.scheduler.delete(target, token)).await,
            Route::TargetGroup => Box::pin(self.rds.delete_group(target)).await,
            Route::CloudControl | Route::Pipe => self.cloud_control.delete(target, token).await,
        }
    }

    async fn poll(&self, schema: &Schema, request: &str) -> Result<Progress, Fault> {
        match (route(&schema.type_name), request.strip_prefix(pipes::REQUEST_PREFIX)) {
            (Route::CloudRun(kind), _) => Box::pin(self.cloud_run.poll(kind, schema, request)).await,
            (Route::Pipe, Some(name)) => Box::pin(self.pipes.poll(name)).await,
            (Route::Schedule, _) => Box::pin(self.scheduler.poll(schema, request)).await,
            _ => self.cloud_control.poll(schema, request).await,
        }
    }

    async fn list(&self, schema: &Schema, hints: &[Json]) -> Result<Listing, Fault> {
        match route(&schema.type_name) {
            Route::CloudRun(kind) => self.cloud_run.list(kind, schema, hints).await,
            Route::Schedule => Box::pin(self.scheduler.list(schema, hints)).await,
            Route::TargetGroup => self.rds.list_groups().await,
            Route::CloudControl | Route::Pipe => self.cloud_control.list(schema, hints).await,
        }
    }

    async fn is_creating(&self, schema: &Schema) -> Result<bool, Fault> {
        match route(&schema.type_name) {
            // A job or a service is listed from the moment that its create is accepted.
            Route::CloudRun(_) => Ok(false),
            _ => self.cloud_control.is_creating(schema).await,
        }
    }

    async fn describe(&self, type_name: &str) -> Result<Option<String>, Fault> {
        match route(type_name) {
            Route::CloudRun(_) => Ok(None),
            _ => self.catalog.describe(&self.session, type_name).await,
        }
    }
}
