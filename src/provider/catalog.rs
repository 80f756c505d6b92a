//! The CloudFormation registry: which types exist, and their schemas.

use std::collections::BTreeSet;

use futures::future::try_join_all;

use super::ProviderError;
use crate::session::{CLOUDFORMATION, Call, Service, Session};

/// The type's schema. `None` if the registry has no such type.
pub async fn describe(session: &Session, type_name: &str) -> Result<Option<String>, ProviderError> {
    let call = Call::read(Service::CloudFormation, "DescribeType", type_name);
    let parameters = [("Type", "RESOURCE"), ("TypeName", type_name)];
    match CLOUDFORMATION.query(call, &parameters).send(session).await {
        Err(failure) if failure.is("TypeNotFoundException") => Ok(None),
        reply => Ok(reply?.text_at("Schema").map(String::from)),
    }
}

/// The types that Cloud Control can manage in this account and region, sorted.
pub async fn published_types(session: &Session) -> Result<Vec<String>, ProviderError> {
    let from_aws: &[_] = &[("Visibility", "PUBLIC"), ("Filters.Category", "AWS_TYPES")];
    // Third-party types that the account has activated count as private.
    let private: &[_] = &[("Visibility", "PRIVATE")];
    let live: &[_] = &[("Type", "RESOURCE"), ("DeprecatedStatus", "LIVE"), ("MaxResults", "100")];
    let filters = [from_aws, private].map(|visibility| {
        ["FULLY_MUTABLE", "IMMUTABLE"].map(|kind| [live, visibility, &[("ProvisioningType", kind)]].concat())
    });
    let mut listings = Vec::new();
    for parameters in filters.as_flattened() {
        let query = CLOUDFORMATION.query(Call::read(Service::CloudFormation, "ListTypes", ""), parameters);
        listings.push(query.list(session, "TypeSummaries"));
    }
    let summaries = try_join_all(listings).await?;
    let names: BTreeSet<_> = summaries.iter().flatten().filter_map(|summary| summary.text_at("TypeName")).collect();
    Ok(names.into_iter().map(String::from).collect())
}
