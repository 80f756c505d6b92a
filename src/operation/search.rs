//! A create that cannot be followed to its end, so that only the account can say whether it made anything.

use super::composite::is_whole;
use super::replay::is_recent;
use super::{OperationError, OperationRunner, Retry, Timing};
use crate::address::Address;
use crate::backoff::Backoff;
use crate::plan::Read;
use crate::provider::{ErrorKind, ProviderError};
use crate::record::{Creation, PossibleOrphan, Record};
use crate::refresh::{AFTER_CREATE, BEFORE_GONE, candidates};
use crate::schema::Schema;
use crate::value::{Identifier, Value};

/// The untracked resources that a create may have made.
#[derive(Default)]
struct OrphanCandidates {
    identifiers: Vec<Identifier>,
    caution: String,
}

impl OperationRunner<'_> {
    /// Ends a create that most likely made nothing, unless an untracked resource matches it exactly. A name that is
    /// taken shows in the next plan's look; a generated identifier shows only in a listing.
    pub(super) async fn unless_one_is_alike(
        &self,
        name: &Address,
        schema: &Schema,
        creation: &Creation,
        reason: &str,
        fault: ProviderError,
    ) -> Result<OperationError, OperationError> {
        if creation.identifier.is_none() {
            let found = candidates::rank(self.refresh, &self.state.entries(), schema, &[&creation.desired]).await?;
            if !found.alike.is_empty() {
                let caution = found.caution(&found.alike);
                return self
                    .record_possible_orphan(
                        name,
                        schema,
                        reason,
                        OrphanCandidates { identifiers: found.alike, caution },
                    )
                    .await;
            }
        }
        self.close(name).await?;
        Ok(fault.into())
    }

    /// Looks in the account for the outcome of a create that can be neither followed nor replayed.
    pub(super) async fn search(
        &self,
        name: &Address,
        schema: &Schema,
        creation: &Creation,
        reason: &str,
    ) -> Result<Option<Value>, OperationError> {
        let entry = self.state.entry(name);
        let is_recent = entry.operation.as_ref().is_some_and(is_recent);
        // A recent request may still be on its way.
        let pauses = self.backoff(if is_recent { AFTER_CREATE } else { BEFORE_GONE });
        let (candidates, certain) = match &creation.identifier {
            Some(identifier) => match self.read_new(&Record::created(creation, identifier.clone()), pauses).await {
                Read::Failed(message) => {
                    return Err(OperationError::unfinished(format!("{reason}, and a read fails: {message}")));
                }
                Read::Gone | Read::NeverFound => (OrphanCandidates::default(), true),
                Read::Found(live) if creation.claimable && is_recent => {
                    // Such a create is one call, which takes whole or not at all.
                    if schema.quirks.no_client_token.is_some() && is_whole(schema, identifier, &live.model) {
                        return self.track(name, schema, creation, identifier.clone(), Timing::Late).await;
                    }
                    let fault = ProviderError::new(ErrorKind::Refused, format!("{reason}, so it may be incomplete"));
                    return Err(self.after_failure(name, schema, creation, Some(identifier.clone()), fault).await?);
                }
                Read::Found(_) => {
                    (OrphanCandidates { identifiers: vec![identifier.clone()], caution: String::new() }, true)
                }
            },
            None => self.list_candidates(schema, creation, reason, is_recent).await?,
        };
        if candidates.identifiers.is_empty() && certain {
            self.close(name).await?;
            return Err(OperationError {
                retry: Retry::Transient,
                ..OperationError::new(format!("{reason}, and nothing of it exists"), "It is planned afresh.")
            });
        }
        Err(self.record_possible_orphan(name, schema, reason, candidates).await?)
    }

    /// The untracked resources that the create may have made, and whether there can be no others.
    async fn list_candidates(
        &self,
        schema: &Schema,
        creation: &Creation,
        reason: &str,
        is_recent: bool,
    ) -> Result<(OrphanCandidates, bool), OperationError> {
        let context = self.refresh.context;
        let mut pauses = if is_recent { self.backoff(AFTER_CREATE) } else { Backoff::NONE }.pauses();
        loop {
            // Asked before the listing, so that a create which ends between the two is in the listing.
            let creating = if is_recent { context.provider.is_creating(schema).await } else { Ok(false) };
            let pause = pauses.next();
            let is_idle = match creating {
                Ok(false) => true,
                Err(fault) if matches!(fault.kind, ErrorKind::Denied | ErrorKind::Refused) => false,
                Ok(true) | Err(_) if let Some(pause) = pause => {
                    context.pause(pause).await;
                    continue;
                }
                Ok(true) => {
                    return Err(OperationError::unfinished(format!(
                        "{reason}, and a create of its type is still running"
                    )));
                }
                Err(fault) => return Err(OperationError::unfinished(format!("{reason}, and a look fails: {fault}"))),
            };
            let found = candidates::rank(self.refresh, &self.state.entries(), schema, &[&creation.desired]).await?;
            let candidates: Vec<_> = found.ranked.iter().flatten().cloned().collect();
            match pause {
                Some(pause) if is_idle && candidates.is_empty() => context.pause(pause).await,
                _ => {
                    let suspects = OrphanCandidates { caution: found.caution(&candidates), identifiers: candidates };
                    return Ok((suspects, is_idle && found.complete));
                }
            }
        }
    }

    async fn record_possible_orphan(
        &self,
        name: &Address,
        schema: &Schema,
        reason: &str,
        OrphanCandidates { identifiers: candidates, caution }: OrphanCandidates,
    ) -> Result<OperationError, OperationError> {
        let possible_orphan = PossibleOrphan {
            type_name: schema.type_name.clone(),
            reason: format!("{reason}, so it may exist untracked{caution}"),
            candidates,
        };
        let error = OperationError::new(&possible_orphan.reason, "`cloudrec plan` lists the candidates to adopt.");
        self.state
            .change(name, |entry| (entry.operation, entry.possible_orphan) = (None, Some(possible_orphan)))
            .await?;
        Ok(error)
    }
}
