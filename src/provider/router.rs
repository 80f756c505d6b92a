//! The table from resource type to handler, and the `Provider` that dispatches through it.

use std::sync::Arc;

use async_trait::async_trait;

use super::access_keys::{ACCESS_KEY, AccessKeys};
use super::cloud_control::CloudControl;
use super::cloud_run::{self, CloudRun, Kind};
use super::custom::{self, CustomResources};
use super::graphql_schemas::{GRAPHQL_SCHEMA, GraphqlSchemas};
use super::handler::{DefaultHandler, TypeHandler};
use super::memberships::{ADDITION, Memberships};
use super::network_acl_entries::{ENTRY, NetworkAclEntries};
use super::pipes::{PIPE, Pipes};
use super::policies::Policies;
use super::rds::{Database, TARGET_GROUP, TargetGroups};
use super::record_sets::{GROUP, RecordSetGroups};
use super::scheduler::{SCHEDULE, Scheduler};
use super::{Listing, Located, Progress, Provider, ProviderError, Reading, Search, Target, Update};
use crate::assets::Assets;
use crate::schema::custom::is_custom;
use crate::schema::{Registry, Schema};
use crate::session::Session;
use crate::value::{Account, Identifier, Json};

type Handlers = Vec<(&'static str, Box<dyn TypeHandler>)>;

/// One row for each type that Cloud Control alone does not serve.
fn handlers(session: &Arc<Session>, assets: &Arc<Assets>) -> Handlers {
    let google = Arc::new(cloud_run::Api::new(session.clone()));
    vec![
        (PIPE, Box::new(Pipes::new(session.clone()))),
        (SCHEDULE, Box::new(Scheduler::new(session.clone()))),
        (TARGET_GROUP, Box::new(TargetGroups::new(session.clone()))),
        (ACCESS_KEY, Box::new(AccessKeys::new(session.clone(), assets.clone()))),
        (ADDITION, Box::new(Memberships(session.clone()))),
        (ENTRY, Box::new(NetworkAclEntries(session.clone()))),
        (GRAPHQL_SCHEMA, Box::new(GraphqlSchemas::new(session.clone(), assets.clone()))),
        (GROUP, Box::new(RecordSetGroups(session.clone()))),
        ("AWS::IAM::Policy", Box::new(Policies)),
        ("AWS::SNS::TopicPolicy", Box::new(Policies)),
        ("AWS::SQS::QueuePolicy", Box::new(Policies)),
        ("AWS::RDS::DBCluster", Box::new(Database::cluster(session.clone()))),
        ("AWS::RDS::DBInstance", Box::new(Database::instance(session.clone()))),
        ("GCP::Run::Job", Box::new(CloudRun::new(Kind::Job, google.clone()))),
        ("GCP::Run::Service", Box::new(CloudRun::new(Kind::Service, google))),
    ]
}

/// Makes no request: each client is built on first use.
pub fn connect(session: Arc<Session>, registry: Arc<Registry>, assets: &Arc<Assets>) -> Arc<dyn Provider> {
    let custom = CustomResources::new(Arc::clone(&session), Arc::clone(assets));
    Arc::new(Router {
        handlers: handlers(&session, assets),
        custom,
        cloud_control: CloudControl::new(session, registry),
    })
}

struct Router {
    handlers: Handlers,
    custom: CustomResources,
    cloud_control: CloudControl,
}

impl Router {
    fn handler(&self, type_name: &str) -> &dyn TypeHandler {
        match self.handlers.iter().find(|(name, _)| *name == type_name) {
            Some((_, handler)) => handler.as_ref(),
            None if is_custom(type_name) => &self.custom,
            None => &DefaultHandler,
        }
    }
}

#[async_trait]
impl Provider for Router {
    async fn account(&self, type_name: &str) -> Result<Option<Account>, ProviderError> {
        self.handler(type_name).account(&self.cloud_control).await
    }

    async fn read(&self, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        self.handler(&target.schema.type_name).read(&self.cloud_control, target).await
    }

    async fn locate(
        &self,
        schema: &Schema,
        desired: &Json,
        predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        self.handler(&schema.type_name).locate(&self.cloud_control, schema, desired, predicted).await
    }

    async fn preflight(&self, schema: &Schema, desired: &Json) -> Result<Vec<String>, ProviderError> {
        self.handler(&schema.type_name).preflight(schema, desired).await
    }

    async fn create(&self, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, ProviderError> {
        self.handler(&schema.type_name).create(&self.cloud_control, schema, desired, token).await
    }

    async fn update(&self, target: Target<'_>, update: Update<'_>, token: &str) -> Result<Progress, ProviderError> {
        self.handler(&target.schema.type_name).update(&self.cloud_control, target, update, token).await
    }

    async fn delete(&self, target: Target<'_>, token: &str) -> Result<Progress, ProviderError> {
        self.handler(&target.schema.type_name).delete(&self.cloud_control, target, token).await
    }

    async fn poll(&self, schema: &Schema, request: &str) -> Result<Progress, ProviderError> {
        self.handler(&schema.type_name).poll(&self.cloud_control, schema, request).await
    }

    async fn list(&self, schema: &Schema, search: Search<'_>) -> Result<Listing, ProviderError> {
        self.handler(&schema.type_name).list(&self.cloud_control, schema, search).await
    }

    async fn is_creating(&self, schema: &Schema) -> Result<bool, ProviderError> {
        self.handler(&schema.type_name).is_creating(&self.cloud_control, schema).await
    }

    async fn describe(&self, type_name: &str) -> Result<Option<String>, ProviderError> {
        self.handler(type_name).describe(&self.cloud_control, type_name).await
    }

    async fn invoke(&self, request: &custom::Request<'_>) -> Result<(), ProviderError> {
        self.custom.invoke(request).await
    }

    async fn answer(&self, envelope: &custom::Envelope) -> Result<Option<custom::Answer>, ProviderError> {
        self.custom.answer(envelope).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Settings;

    #[test]
    fn each_row_names_a_bundled_type_once() {
        let session = Session::new(Settings::default());
        let (rows, registry) = (handlers(&session, &Assets::new(session.clone(), None)), Registry::bundled());
        for (name, _) in &rows {
            assert!(registry.get(name).is_some(), "{name} has no schema");
            assert_eq!(rows.iter().filter(|(other, _)| other == name).count(), 1, "{name}");
        }
    }
}
