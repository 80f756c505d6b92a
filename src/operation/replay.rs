//! When a create may be sent again under its first client token, which cannot make a duplicate.

use crate::backoff::Backoff;
use crate::provider::TOKEN_LIFETIME;
use crate::record::{Creation, Intent, Operation};
use crate::runtime::now;
use crate::schema::quirks;

/// A margin for clocks that disagree: a token replayed too late makes a duplicate.
const TOKEN_MARGIN_SECONDS: u64 = 2 * 60 * 60;

/// Between replays that are refused. One refusal may be the service's own hiccup.
pub const BETWEEN_REPLAYS: Backoff = Backoff::Fixed(&[300, 1_500]);

pub fn is_replayable(operation: &Operation) -> bool {
    let has_token = |creation: &Creation| quirks::of(&creation.type_name).no_client_token.is_none();
    matches!(&operation.intent, Intent::Create(creation) if has_token(creation)) && is_recent(operation)
}

/// Whether a client token from that time would still be honoured.
pub fn is_recent(operation: &Operation) -> bool {
    now().abs_diff(operation.started) < TOKEN_LIFETIME.as_secs() - TOKEN_MARGIN_SECONDS
}
