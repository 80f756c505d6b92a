//! The one interface to every cloud. Nothing above it knows which service answers.

mod access_keys;
mod catalog;
mod cloud_control;
mod cloud_run;
mod composite;
pub mod custom;
mod graphql_schemas;
mod handler;
mod memberships;
mod network_acl_entries;
mod pipes;
mod policies;
mod polling;
mod rds;
mod record_sets;
mod router;
mod scheduler;
pub mod simulator;
pub mod stacks;
mod tags;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

use async_trait::async_trait;

pub use self::catalog::published_types;
pub use self::polling::Poller;
pub use self::router::connect;
use crate::schema::Schema;
pub use crate::session::{ErrorKind, ProviderError};
use crate::value::{Account, Identifier, Json};

/// Bodies hold secrets in the clear, so nothing here prints one, and the caller masks every message.
///
/// Each call retries throttling and lost replies by itself, within a deadline, under the same token.
#[async_trait]
pub trait Provider: Send + Sync {
    /// The account that resources of this type live in. `None` where each resource names its own place.
    async fn account(&self, type_name: &str) -> Result<Option<Account>, ProviderError>;

    /// `None` only when the service says that the resource does not exist.
    async fn read(&self, target: Target<'_>) -> Result<Option<Reading>, ProviderError>;

    /// Looks for the resource that creating `desired` would collide with. `predicted` is the identifier
    /// that follows from the spec, if one does. Values that are not known yet are missing from `desired`.
    async fn locate(
        &self,
        schema: &Schema,
        desired: &Json,
        predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError>;

    /// Checks a create without making it. Returns warnings; a `ProviderError` means that it would be refused.
    async fn preflight(&self, schema: &Schema, desired: &Json) -> Result<Vec<String>, ProviderError>;

    /// Sending the same token again never makes a second resource: it reports on the first request,
    /// even if the body has changed since. A resource made under another token is `AlreadyExists`.
    /// That does not hold of a type with the quirk `no_client_token`, whose create must not be sent again.
    async fn create(&self, schema: &Schema, desired: &Json, token: &str) -> Result<Progress, ProviderError>;

    async fn update(&self, target: Target<'_>, update: Update<'_>, token: &str) -> Result<Progress, ProviderError>;

    async fn delete(&self, target: Target<'_>, token: &str) -> Result<Progress, ProviderError>;

    /// Asks once how a request stands. `ErrorKind::NotFound` means that the service has forgotten it.
    async fn poll(&self, schema: &Schema, request: &str) -> Result<Progress, ProviderError>;

    /// Every resource of the type, through all pages, and under every parent where listing needs one.
    async fn list(&self, schema: &Schema, search: Search<'_>) -> Result<Listing, ProviderError>;

    /// Whether any create of this type is under way, whoever sent it. A listing may not show its resource yet.
    async fn is_creating(&self, schema: &Schema) -> Result<bool, ProviderError>;

    /// The type's schema as the service has it now. `None` where the service publishes none.
    async fn describe(&self, type_name: &str) -> Result<Option<String>, ProviderError>;

    /// Hands a request to a custom resource's provider. Only `ErrorKind::Unanswered` leaves open whether it arrived.
    async fn invoke(&self, request: &custom::Request<'_>) -> Result<(), ProviderError>;

    /// Looks once for the answer to such a request.
    async fn answer(&self, envelope: &custom::Envelope) -> Result<Option<custom::Answer>, ProviderError>;
}

/// An existing resource.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub schema: &'a Schema,
    pub identifier: &'a Identifier,
    /// Its last known model, with secrets as null, for services that cannot find it by identifier alone.
    pub hint: Option<&'a Json>,
}

/// One update, in both of the forms that services take.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    /// RFC 6902 operations on `live`.
    pub patch: &'a Json,
    pub live: &'a Json,
    /// The whole model as it should be: live values, with the changes and every declared writeOnly value.
    pub model: &'a Json,
    /// The whole model as it was: `live`, with the writeOnly values that were last applied (secrets as null).
    pub previous: &'a Json,
    /// Whether the plan chose the type's native call.
    pub native: bool,
}

#[derive(Clone, Default)]
pub struct Reading {
    /// The identifier in the service's own spelling, where that is known.
    pub identifier: Option<Identifier>,
    pub model: Json,
    /// The service's message, where it says that the resource is in a failed condition.
    pub failure: Option<String>,
    /// Top-level properties whose new values wait for a maintenance window.
    pub deferred: serde_json::Map<String, Json>,
    /// Auxiliary reads that were denied.
    pub notices: Vec<String>,
}

#[allow(clippy::large_enum_variant, reason = "it is returned and taken apart, never stored in bulk")]
pub enum Located {
    /// The service will choose the identifier, so there is nothing to look for.
    Unnamed,
    Absent,
    Present(Identifier, Reading),
}

impl Located {
    /// The outcome of reading `identifier`. The service's spelling of the identifier wins.
    fn at(identifier: &Identifier, reading: Option<Reading>) -> Self {
        match reading {
            Some(reading) => Self::Present(reading.identifier.as_ref().unwrap_or(identifier).clone(), reading),
            None => Self::Absent,
        }
    }
}

/// What helps a listing along.
#[derive(Clone, Copy, Default)]
pub struct Search<'a> {
    /// The models that the spec declares for the type, which may name places to look in.
    pub hints: &'a [Json],
    /// May be told of a page while the next is fetched. Only the listing is complete.
    pub preview: Option<&'a (dyn Fn(Vec<Identifier>) + Sync)>,
}

impl<'a> Search<'a> {
    pub fn with_hints(hints: &'a [Json]) -> Self {
        Self { hints, preview: None }
    }
}

#[derive(Default)]
pub struct Listing {
    pub identifiers: Vec<Identifier>,
    /// Why the list may be incomplete.
    pub gaps: Vec<String>,
}

/// How a request that the service accepted stands.
#[derive(Clone, Debug)]
pub struct Progress {
    /// What `poll` takes. Always present while the request is running.
    pub request: Option<String>,
    /// After `AlreadyExists` this names the resource that was there before.
    pub identifier: Option<Identifier>,
    pub status: Status,
}

impl Progress {
    fn running(request: String, identifier: Option<Identifier>) -> Self {
        Self { request: Some(request), identifier, status: Status::Running { retry_after: None } }
    }

    /// Work that was over by the time the service answered, and so has nothing to poll.
    fn finished(identifier: &Identifier, outcome: Result<(), ProviderError>) -> Self {
        let status = outcome.map_or_else(Status::Failed, |()| Status::Succeeded);
        Self { request: None, identifier: Some(identifier.clone()), status }
    }
}

#[derive(Clone, Debug)]
pub enum Status {
    Running { retry_after: Option<SystemTime> },
    Succeeded,
    Failed(ProviderError),
}

/// How long a client token protects against a second create.
pub const TOKEN_LIFETIME: Duration = Duration::from_secs(36 * 60 * 60);
