//! The CloudFormation registry: which types exist, and their schemas.

use std::collections::BTreeSet;

use aws_sdk_cloudformation::Client;
use aws_sdk_cloudformation::types::{
    Category, DeprecatedStatus, ProvisioningType, RegistryType, TypeFilters, Visibility,
};
use futures::future::try_join_all;

use super::Fault;
use crate::session::{Call, Lazy, Service, Session};

pub struct Catalog(Lazy<Client>);

impl Catalog {
    pub fn new() -> Self {
        Self(Lazy::new(Service::CloudFormation, Client::new))
    }

    pub async fn describe(&self, session: &Session, type_name: &str) -> Result<Option<String>, Fault> {
        let request = self.0.get(session).await?.describe_type().r#type(RegistryType::Resource).type_name(type_name);
        let call = Call::read(Service::CloudFormation, "DescribeType", type_name);
        match session.call(call, || request.clone().send()).await {
            Ok(reply) => Ok(reply.schema),
            Err(failure) if failure.is("TypeNotFoundException") => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }
}

/// The types that Cloud Control can manage in this account and region, sorted.
pub async fn published_types(session: &Session) -> Result<Vec<String>, Fault> {
    let client = Client::new(&session.paced(Service::CloudFormation).await?);
    let live = client.list_types().r#type(RegistryType::Resource).deprecated_status(DeprecatedStatus::Live);
    let from_aws = TypeFilters::builder().category(Category::AwsTypes).build();
    // Third-party types that the account has activated count as private.
    let shelves = [live.clone().visibility(Visibility::Public).filters(from_aws), live.visibility(Visibility::Private)];
    let requests = shelves.into_iter().flat_map(|shelf| {
        [ProvisioningType::FullyMutable, ProvisioningType::Immutable].map(|how| shelf.clone().provisioning_type(how))
    });
    let listings = requests.map(|request| {
        let call = Call::read(Service::CloudFormation, "ListTypes", "");
        let page = move |token| request.clone().max_results(100).set_next_token(token).send();
        session.pages(call, page, |page| page.next_token())
    });
    let pages = try_join_all(listings.collect::<Vec<_>>()).await?.into_iter().flatten();
    let names = pages.flat_map(|page| page.type_summaries.unwrap_or_default()).filter_map(|summary| summary.type_name);
    Ok(names.collect::<BTreeSet<_>>().into_iter().collect())
}
