//! What can differ from one resource type to the next.

use async_trait::async_trait;

use super::cloud_control::CloudControl;
use super::{ErrorKind, Listing, Located, Progress, ProviderError, Reading, Search, Target, Update, catalog};
use crate::schema::Schema;
use crate::value::{Account, Identifier, Json};

/// The calls of `Provider`, with the same contracts, for one resource type.
///
/// Each defaults to Cloud Control, so a handler overrides only what Cloud Control lacks or gets wrong for its type.
#[async_trait]
pub trait TypeHandler: Send + Sync {
    async fn account(&self, cloud_control: &CloudControl) -> Result<Option<Account>, ProviderError> {
        cloud_control.session().account().await.map(Some)
    }

    async fn read(&self, cloud_control: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        cloud_control.read(target.schema, target.identifier).await
    }

    async fn locate(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        desired: &Json,
        predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        let Some(identifier) = predicted else {
            if schema.composite().is_some() {
                return Ok(Located::Absent);
            }
            return Box::pin(cloud_control.locate_by_other_keys(schema, desired)).await;
        };
        Ok(Located::at(identifier, self.read(cloud_control, Target { schema, identifier, hint: None }).await?))
    }

    async fn preflight(&self, _schema: &Schema, _desired: &Json) -> Result<Vec<String>, ProviderError> {
        Ok(Vec::new())
    }

    async fn create(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        desired: &Json,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        cloud_control.create(schema, desired, token).await
    }

    async fn update(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        if update.native {
            return Err(ProviderError::new(
                ErrorKind::Refused,
                format!("{} has no native update", target.schema.type_name),
            ));
        }
        cloud_control.update(target, update.patch, token).await
    }

    async fn delete(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        cloud_control.delete(target, token).await
    }

    async fn poll(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        request: &str,
    ) -> Result<Progress, ProviderError> {
        cloud_control.poll(schema, request).await
    }

    async fn list(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        search: Search<'_>,
    ) -> Result<Listing, ProviderError> {
        cloud_control.list(schema, search).await
    }

    async fn is_creating(&self, cloud_control: &CloudControl, schema: &Schema) -> Result<bool, ProviderError> {
        Ok(!schema.is_own() && cloud_control.is_creating(schema).await?)
    }

    async fn describe(&self, cloud_control: &CloudControl, type_name: &str) -> Result<Option<String>, ProviderError> {
        if cloud_control.registry().get(type_name).is_some_and(|schema| schema.is_own()) {
            return Ok(None);
        }
        catalog::describe(cloud_control.session(), type_name).await
    }
}

/// The handler of every type that has no row in the table.
pub struct DefaultHandler;

impl TypeHandler for DefaultHandler {}
