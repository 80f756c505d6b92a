//! One journalled request to a custom resource's provider. `docs/custom-resources.md` states the rules.
//!
//! Every step works from the journal's entry alone, so that a later run can take it up anywhere.

mod conclusion;
mod exchange;
mod kept;
mod pending;
mod recovery;
