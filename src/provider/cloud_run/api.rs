//! The calls of the Cloud Run Admin API, the same for jobs and for services.

use std::sync::Arc;

use futures::TryFutureExt;
use google_cloud_auth::credentials::{CacheableResource, Credentials, CredentialsProvider, EntityTag};
use google_cloud_auth::errors::CredentialsError;
use google_cloud_gax::client_builder::ClientBuilder;
use google_cloud_gax::retry_policy::NeverRetry;
use google_cloud_longrunning::model::Operation;
use google_cloud_run_v2::client::{Jobs, Services};
use http::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use tokio::sync::OnceCell;

use super::model::Message;
use super::name::{Kind, Name};
use super::secret_manager::{Binding, SecretManager};
use crate::provider::{ErrorKind, ProviderError};
use crate::session::{AttemptError, Call, CallError, Service, Session};
use crate::value::Json;

const TOKEN_VARIABLE: &str = "GOOGLE_OAUTH_ACCESS_TOKEN";

pub struct Api {
    session: Arc<Session>,
    credentials: OnceCell<Credentials>,
    jobs: OnceCell<Jobs>,
    services: OnceCell<Services>,
    secrets: OnceCell<SecretManager>,
}

/// An access token that the user supplied. The header is marked sensitive, so `Debug` hides it.
#[derive(Debug)]
struct Bearer(HeaderValue);

impl CredentialsProvider for Bearer {
    async fn headers(&self, _: http::Extensions) -> Result<CacheableResource<HeaderMap>, CredentialsError> {
        let data = HeaderMap::from_iter([(AUTHORIZATION, self.0.clone())]);
        Ok(CacheableResource::New { entity_tag: EntityTag::default(), data })
    }

    async fn universe_domain(&self) -> Option<String> {
        None
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn credentials(session: &Session) -> Result<Credentials, ProviderError> {
    let token = if session.is_sandbox() { Some("sandbox".to_owned()) } else { variable(TOKEN_VARIABLE) };
    let Some(token) = token else {
        let default = google_cloud_auth::credentials::Builder::default().build();
        return default.map_err(|error| AttemptError::no_google_credentials(&error));
    };
    let mut header = HeaderValue::from_str(&format!("Bearer {token}")).map_err(|_| {
        ProviderError::new(ErrorKind::Setup, format!("{TOKEN_VARIABLE} does not hold a token"))
            .advise("Set it to the output of `gcloud auth print-access-token`.")
    })?;
    header.set_sensitive(true);
    Ok(Bearer(header).into())
}

fn setup_fault(error: impl std::fmt::Display) -> ProviderError {
    ProviderError::new(ErrorKind::Setup, format!("a Google client could not be set up: {error}"))
        .advise("Check the CLOUDSDK_API_ENDPOINT_OVERRIDES_* variables.")
}

impl Kind {
    fn call(self, writes: bool, for_job: &'static str, for_service: &'static str) -> Call<'static> {
        let call = if writes { Call::write } else { Call::read };
        match self {
            Self::Job => call(Service::CloudRun, for_job, "GCP::Run::Job"),
            Self::Service => call(Service::CloudRun, for_service, "GCP::Run::Service"),
        }
    }
}

impl Api {
    pub fn new(session: Arc<Session>) -> Self {
        let (credentials, jobs, services, secrets) = Default::default();
        Self { session, credentials, jobs, services, secrets }
    }

    async fn credentials(&self) -> Result<&Credentials, ProviderError> {
        self.credentials.get_or_try_init(|| async { credentials(&self.session) }).await
    }

    /// `None` for Google's own.
    fn endpoint(&self, api: &str) -> Option<String> {
        self.session.settings().sandbox.clone().or_else(|| variable(&format!("CLOUDSDK_API_ENDPOINT_OVERRIDES_{api}")))
    }

    async fn configure<F>(
        &self,
        builder: ClientBuilder<F, Credentials>,
    ) -> Result<ClientBuilder<F, Credentials>, ProviderError> {
        let builder = builder.with_credentials(self.credentials().await?.clone());
        let builder = builder.with_retry_policy(NeverRetry).with_attempt_timeout(Service::CloudRun.read_timeout());
        Ok(match self.endpoint("RUN") {
            Some(endpoint) => builder.with_endpoint(endpoint),
            None => builder,
        })
    }

    async fn jobs(&self) -> Result<&Jobs, ProviderError> {
        let builder = || self.configure(Jobs::builder());
        self.jobs.get_or_try_init(|| builder().and_then(|builder| builder.build().map_err(setup_fault))).await
    }

    async fn services(&self) -> Result<&Services, ProviderError> {
        let builder = || self.configure(Services::builder());
        self.services.get_or_try_init(|| builder().and_then(|builder| builder.build().map_err(setup_fault))).await
    }

    /// The resource as the SDK writes it. `None` only when Cloud Run says that there is none.
    pub async fn get(&self, name: &Name) -> Result<Option<Json>, ProviderError> {
        let call = name.kind.call(false, "GetJob", "GetService");
        let reply = match name.kind {
            Kind::Job => {
                let request = self.jobs().await?.get_job().set_name(name.to_string());
                self.session.call(call, || request.clone().send()).await.map(|job| Message::Job(job.into()))
            }
            Kind::Service => {
                let request = self.services().await?.get_service().set_name(name.to_string());
                self.session.call(call, || request.clone().send()).await.map(|found| Message::Service(found.into()))
            }
        };
        match reply {
            Ok(message) => Ok(Some(message.json())),
            Err(failure) if failure.is("NOT_FOUND") => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }

    pub async fn create(&self, name: &Name, message: Message, validate_only: bool) -> Result<Operation, CallError> {
        let call = name.kind.call(!validate_only, "CreateJob", "CreateService");
        match message {
            Message::Job(job) => {
                let request = self.jobs().await?.create_job().set_parent(name.parent()).set_job_id(&name.short);
                let request = request.set_job(*job).set_validate_only(validate_only);
                self.session.call(call, || request.clone().send()).await
            }
            Message::Service(service) => {
                let request = self.services().await?.create_service().set_parent(name.parent());
                let request =
                    request.set_service_id(&name.short).set_service(*service).set_validate_only(validate_only);
                self.session.call(call, || request.clone().send()).await
            }
        }
    }

    /// Replaces the whole resource.
    pub async fn update(&self, name: &Name, message: Message) -> Result<Operation, CallError> {
        let call = name.kind.call(true, "UpdateJob", "UpdateService");
        match message {
            Message::Job(job) => {
                let request = self.jobs().await?.update_job().set_job(job.set_name(name.to_string()));
                self.session.call(call, || request.clone().send()).await
            }
            Message::Service(service) => {
                let request = self.services().await?.update_service().set_service(service.set_name(name.to_string()));
                self.session.call(call, || request.clone().send()).await
            }
        }
    }

    pub async fn delete(&self, name: &Name) -> Result<Operation, CallError> {
        let call = name.kind.call(true, "DeleteJob", "DeleteService");
        match name.kind {
            Kind::Job => {
                let request = self.jobs().await?.delete_job().set_name(name.to_string());
                self.session.call(call, || request.clone().send()).await
            }
            Kind::Service => {
                let request = self.services().await?.delete_service().set_name(name.to_string());
                self.session.call(call, || request.clone().send()).await
            }
        }
    }

    /// Jobs and services share one collection of operations, so the jobs client reads both.
    pub async fn operation(&self, kind: Kind, operation: &str) -> Result<Operation, CallError> {
        let request = self.jobs().await?.get_operation().set_name(operation);
        self.session.call(kind.call(false, "GetOperation", "GetOperation"), || request.clone().send()).await
    }

    /// The full names under `parent`, and the regions that did not answer.
    pub async fn list(&self, kind: Kind, parent: &str) -> Result<(Vec<String>, Vec<String>), ProviderError> {
        let call = kind.call(false, "ListJobs", "ListServices");
        match kind {
            Kind::Job => {
                let request = self.jobs().await?.list_jobs().set_parent(parent);
                let page = |token: Option<String>| request.clone().set_page_token(token.unwrap_or_default()).send();
                let pages = self.session.pages(call, page, |page| Some(&page.next_page_token)).await?;
                Ok((pages.into_iter().flat_map(|page| page.jobs).map(|job| job.name).collect(), Vec::new()))
            }
            Kind::Service => {
                let request = self.services().await?.list_services().set_parent(parent);
                let page = |token: Option<String>| request.clone().set_page_token(token.unwrap_or_default()).send();
                let pages = self.session.pages(call, page, |page| Some(&page.next_page_token)).await?;
                let unreachable = pages.iter().flat_map(|page| page.unreachable.clone()).collect();
                Ok((
                    pages.into_iter().flat_map(|page| page.services).map(|service| service.name).collect(),
                    unreachable,
                ))
            }
        }
    }

    /// The bindings on a Secret Manager secret itself.
    pub async fn secret_bindings(&self, secret: &str) -> Result<Vec<Binding>, CallError> {
        let (credentials, endpoint) = (self.credentials().await?, self.endpoint("SECRETMANAGER"));
        let client =
            self.secrets.get_or_try_init(|| async { SecretManager::new(endpoint).map_err(setup_fault) }).await?;
        let call = Call::read(Service::GoogleSecrets, "GetIamPolicy", "");
        self.session.call(call, || client.bindings(credentials, secret)).await
    }
}
