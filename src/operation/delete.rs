//! How a delete ends: the account decides, whatever the service reported.

use super::{OperationError, OperationRunner, RequestOutcome, Retry};
use crate::address::Address;
use crate::backoff::Backoff;
use crate::plan::Read;
use crate::provider::{ErrorKind, ProviderError};
use crate::record::Record;
use crate::refresh::pauses_before_gone;
use crate::schema::Schema;
use crate::value::Identifier;

/// A read just after a delete may still find the resource.
const AFTER_DELETE: Backoff = Backoff::Fixed(&[200, 600, 1_400, 2_400, 3_400]);

impl OperationRunner<'_> {
    pub async fn conclude_delete(
        &self,
        name: &Address,
        schema: &Schema,
        identifier: &Identifier,
        ending: RequestOutcome,
    ) -> Result<(), OperationError> {
        let entry = self.state.entry(name);
        let is_it = |record: &&Record| record.type_name == schema.type_name && record.identifier == *identifier;
        let Some(record) = entry.records().find(is_it) else { return Ok(self.close(name).await?) };
        let Some(record) = &self.without_shared_parts(name, record) else {
            return Ok(self.forget(name, identifier).await?);
        };
        let outcome = match ending {
            RequestOutcome::Succeeded(_) => self.confirm_success(name, schema, record).await,
            RequestOutcome::Refused(fault) if fault.kind != ErrorKind::NotFound => Err(fault.into()),
            RequestOutcome::Failed(fault, _) | RequestOutcome::Refused(fault) => {
                self.confirm_failure(name, schema, record, fault).await
            }
            // The next plan reads the resource, and so sees whether it is gone.
            RequestOutcome::Untraceable => {
                Err(OperationError::new("the outcome of the delete is not known", "Run apply again; it looks first."))
            }
        };
        match outcome {
            Ok(()) => self.forget(name, identifier).await?,
            Err(_) => self.close(name).await?,
        }
        outcome
    }

    async fn confirm_success(&self, name: &Address, schema: &Schema, record: &Record) -> Result<(), OperationError> {
        if schema.behaviour.delete_resets.is_some() {
            return Ok(());
        }
        let pauses = self.backoff(AFTER_DELETE);
        match self.read_while(record, pauses, |read| matches!(read, Read::Found(_))).await {
            Read::Found(_) => Err(OperationError::new(
                format!("the service reported it deleted, but a read still finds {}", record.identifier),
                format!(
                    "It stays tracked. Run again, which deletes it if it is still there. If a delete of this type \
                     only resets it, release it: cloudrec state rm {name}{}",
                    self.stack_flags()
                ),
            )),
            Read::Failed(message) => {
                self.notice(name, &format!("deleted, as the service reports; a read to confirm it fails: {message}"));
                Ok(())
            }
            Read::Gone | Read::NeverFound => Ok(()),
        }
    }

    async fn confirm_failure(
        &self,
        name: &Address,
        schema: &Schema,
        record: &Record,
        fault: ProviderError,
    ) -> Result<(), OperationError> {
        let is_absent = fault.kind == ErrorKind::NotFound;
        if is_absent && schema.behaviour.delete_resets.is_some() {
            return Ok(());
        }
        match self.read_while(record, pauses_before_gone(record), Read::is_gone).await {
            Read::Gone if record.was_never_read() => {
                let advice = format!(
                    "No read has ever found it, so none can tell whether it is gone. It stays tracked. Once you know \
                     that it is gone: cloudrec state rm {name}{}",
                    self.stack_flags()
                );
                let retry = if is_absent { Retry::Never } else { OperationError::from(fault.clone()).retry };
                Err(OperationError { retry, ..OperationError::new(fault.message, advice) })
            }
            Read::Gone if is_absent => Ok(()),
            Read::Gone => {
                self.notice(name, &format!("it is gone, though the service reported a failure: {}", fault.message));
                Ok(())
            }
            Read::Failed(_) if is_absent => Ok(()),
            Read::Found(_) if is_absent => {
                let message = format!("the delete does not find it, but a read does: {}", fault.message);
                Err(OperationError {
                    retry: Retry::Transient,
                    ..OperationError::new(message, "It stays tracked. Run again.")
                })
            }
            _ => Err(fault.into()),
        }
    }
}
