//! Each provider, through the real SDK clients, against the sandbox.

mod cloud_control;
mod cloud_run;
mod pipes;
mod rds;
mod scheduler;
mod simulator;

use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::assets::Assets;
use crate::sandbox::{Options, Sandbox};
use crate::schema::{Registry, bundled};
use crate::session::Session;
use crate::value::Value;

fn yaml(text: &str) -> Json {
    Value::yaml(text).masked()
}

fn token() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// Resources of one type.
struct Bench {
    sandbox: Sandbox,
    url: String,
    provider: Arc<dyn Provider>,
    schema: Arc<Schema>,
}

impl Bench {
    fn new(type_name: &str) -> Self {
        let sandbox = Sandbox::start(Options::default()).unwrap();
        let url = sandbox.url().to_owned();
        Self { provider: Self::connect(&url), schema: bundled(type_name), sandbox, url }
    }

    fn connect(url: &str) -> Arc<dyn Provider> {
        let session = Session::at(url);
        connect(session.clone(), Arc::new(Registry::bundled()), &Assets::new(session, None))
    }

    fn control(&self, command: &str) -> Json {
        self.sandbox.control(yaml(command)).unwrap()
    }

    /// The bodies of the calls of `operation` so far.
    fn calls(&self, operation: &str) -> Vec<Json> {
        let calls = self.control("do: calls");
        let calls = calls["calls"].as_array().unwrap().iter().filter(|call| call["operation"] == operation);
        calls.map(|call| call["body"].clone()).collect()
    }

    fn stored(&self) -> Vec<Json> {
        let resources = self.sandbox.control(json!({"do": "resources", "type": self.schema.type_name})).unwrap();
        resources.as_array().unwrap().iter().map(|resource| resource["model"].clone()).collect()
    }

    fn target<'a>(&'a self, identifier: &'a Identifier) -> Target<'a> {
        Target { schema: &self.schema, identifier, hint: None }
    }

    /// Follows a request with a new provider, as a later process would.
    async fn settle(
        &self,
        progress: Result<Progress, ProviderError>,
    ) -> (Option<Identifier>, Result<(), ProviderError>) {
        let (mut progress, later) = (progress.unwrap(), Self::connect(&self.url));
        for _ in 0..500 {
            match progress.status {
                Status::Succeeded => return (progress.identifier, Ok(())),
                Status::Failed(fault) => return (progress.identifier, Err(fault)),
                Status::Running { .. } => tokio::time::sleep(Duration::from_millis(10)).await,
            }
            progress = later.poll(&self.schema, &progress.request.unwrap()).await.unwrap();
        }
        panic!("the request never ended");
    }

    async fn attempt(&self, model: &Json, token: &str) -> (Option<Identifier>, Result<(), ProviderError>) {
        self.settle(self.provider.create(&self.schema, model, token).await).await
    }

    async fn create(&self, model: &Json) -> Identifier {
        let (identifier, outcome) = self.attempt(model, &token()).await;
        outcome.unwrap();
        identifier.unwrap()
    }

    async fn read(&self, identifier: &Identifier) -> Reading {
        self.provider.read(self.target(identifier)).await.unwrap().unwrap()
    }

    /// A native update from `previous` to `previous` with the merge patch `changes`.
    async fn change(&self, identifier: &Identifier, previous: &Json, changes: &str) -> Result<(), ProviderError> {
        let mut model = previous.clone();
        json_patch::merge(&mut model, &yaml(changes));
        let update = Update { patch: &json!([]), live: previous, model: &model, previous, native: true };
        match self.provider.update(self.target(identifier), update, &token()).await {
            Err(fault) => Err(fault),
            progress => self.settle(progress).await.1,
        }
    }

    async fn delete(&self, identifier: &Identifier) -> Result<(), ProviderError> {
        self.settle(self.provider.delete(self.target(identifier), &token()).await).await.1
    }

    async fn list(&self, hints: &[Json]) -> Listing {
        self.provider.list(&self.schema, Search::with_hints(hints)).await.unwrap()
    }

    async fn locate(&self, desired: &Json) -> Located {
        self.provider.locate(&self.schema, desired, None).await.unwrap()
    }
}
