//! RDS's own API, for what Cloud Control gets wrong or does not tell.

mod deferred;
mod group_model;
mod target_group;

use std::sync::Arc;

use aws_sdk_rds::Client;

use super::Fault;
use crate::session::{Lazy, Service, Session};

pub const TARGET_GROUP: &str = "AWS::RDS::DBProxyTargetGroup";

pub struct Rds {
    session: Arc<Session>,
    client: Lazy<Client>,
}

impl Rds {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session, client: Lazy::new(Service::Rds, Client::new) }
    }

    async fn client(&self) -> Result<&Client, Fault> {
        self.client.get(&self.session).await
    }
}
