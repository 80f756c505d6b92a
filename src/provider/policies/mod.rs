//! The policies that name their targets. Cloud Control lacks them, and has a type for the copy on one target.

mod batch;
mod copy;

use async_trait::async_trait;
use futures::future::{join_all, try_join_all};

use self::batch::Batch;
use self::copy::{DOCUMENT, PolicyCopy};
use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Progress, ProviderError, Reading, Status, Target, Update, composite};
use crate::diff;
use crate::schema::Schema;
use crate::schema::composite::{Part, Parts};
use crate::value::Json;

pub struct Policies;

#[async_trait]
impl TypeHandler for Policies {
    async fn read(&self, cloud_control: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let parts = composite::parts_of(target.schema, target.identifier)?;
        let expected = target.hint.map_or(&Json::Null, |hint| &hint[DOCUMENT]);
        let reads = parts.iter().map(|part| async move {
            let document = PolicyCopy::of(cloud_control, target.schema, part)?.read(expected).await?;
            Ok::<_, ProviderError>(document.map(|document| (part.clone(), document)))
        });
        let copies: Vec<_> = try_join_all(reads.collect::<Vec<_>>()).await?.into_iter().flatten().collect();
        let found = copies.iter().map(|(part, _)| part.clone()).collect();
        let Some(mut reading) = composite::reading(composite::of(target.schema)?, &found) else { return Ok(None) };
        let copies = copies.into_iter().map(|(part, document)| (part.identifier().0, document));
        reading.model[DOCUMENT] = diff::merge_copies(copies.collect());
        Ok(Some(reading))
    }

    async fn create(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        desired: &Json,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let requests = Requests { cloud_control, schema, token };
        let batch = requests.write(&composite::wanted(schema, desired)?, &Parts::new(), &desired[DOCUMENT]).await?;
        match batch.started(cloud_control, schema).await? {
            Progress { status: Status::Failed(fault), identifier: Some(own), .. } if own.0.is_empty() => Err(fault),
            progress => Ok(progress),
        }
    }

    /// No old copy is removed until every new one is written, so nothing that stays loses its permissions meanwhile.
    async fn update(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let (schema, requests) = (target.schema, Requests { cloud_control, schema: target.schema, token });
        let (held, wanted) =
            (composite::parts_of(schema, target.identifier)?, composite::wanted(schema, update.model)?);
        let writes = requests.write(&wanted, &held, &update.model[DOCUMENT]).await?;
        if held.is_subset(&wanted) {
            return writes.started(cloud_control, schema).await;
        }
        match writes.wait(cloud_control, schema).await? {
            Progress { status: Status::Succeeded, .. } => requests.remove(&wanted, &held).await,
            failed => Ok(failed),
        }
    }

    async fn delete(
        &self,
        cloud_control: &CloudControl,
        target: Target<'_>,
        token: &str,
    ) -> Result<Progress, ProviderError> {
        let held = composite::parts_of(target.schema, target.identifier)?;
        Requests { cloud_control, schema: target.schema, token }.remove(&Parts::new(), &held).await
    }

    async fn poll(
        &self,
        cloud_control: &CloudControl,
        schema: &Schema,
        request: &str,
    ) -> Result<Progress, ProviderError> {
        Batch::parse(request)?.poll(cloud_control, schema).await
    }
}

/// The requests of one operation on a policy.
struct Requests<'a> {
    cloud_control: &'a CloudControl,
    schema: &'a Schema,
    token: &'a str,
}

impl Requests<'_> {
    /// Starts to bring each of the `wanted` copies to `document`. Only those that are `held` are written over.
    async fn write(&self, wanted: &Parts, held: &Parts, document: &Json) -> Result<Batch, ProviderError> {
        let writes: Vec<_> = wanted.iter().map(|part| self.write_one(part, held.contains(part), document)).collect();
        let mut batch = Batch::new(wanted, held);
        for (part, answer) in wanted.iter().zip(join_all(writes).await) {
            batch.add(part, false, answer)?;
        }
        Ok(batch)
    }

    async fn write_one(&self, part: &Part, is_held: bool, document: &Json) -> Result<Progress, ProviderError> {
        let copy = PolicyCopy::of(self.cloud_control, self.schema, part)?;
        let live = if is_held { copy.read(document).await? } else { None };
        // The update leaves the document as it was read, and the copies differ.
        let has_no_document = diff::differing_copies(document).is_some();
        match live {
            Some(live) if has_no_document || diff::is_same_document(document, &live) => {
                Ok(Progress::finished(&part.identifier(), Ok(())))
            }
            Some(_) => copy.update(document, self.token).await,
            None if has_no_document => {
                let fault = ProviderError::new(ErrorKind::Refused, "the other targets hold different documents");
                Err(fault.advise("Apply the document to all of them first, without Ignore.").made_final())
            }
            None => copy.create(document, self.token).await,
        }
    }

    /// Starts to delete the copies that are `held` and not `wanted`.
    async fn remove(&self, wanted: &Parts, held: &Parts) -> Result<Progress, ProviderError> {
        let unwanted = held - wanted;
        let deletes = unwanted
            .iter()
            .map(|part| async move { PolicyCopy::of(self.cloud_control, self.schema, part)?.delete(self.token).await });
        let mut batch = Batch::new(wanted, held);
        for (part, answer) in unwanted.iter().zip(join_all(deletes.collect::<Vec<_>>()).await) {
            batch.add(part, true, answer)?;
        }
        batch.started(self.cloud_control, self.schema).await
    }
}
