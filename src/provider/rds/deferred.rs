//! Changes to an instance or a cluster that wait for its maintenance window.

use std::sync::Arc;

use async_trait::async_trait;
use aws_sdk_rds::Client;
use aws_sdk_rds::types::{ClusterPendingModifiedValues, PendingCloudwatchLogsExports, PendingModifiedValues};
use serde_json::json;

use crate::provider::cloud_control::CloudControl;
use crate::provider::handler::TypeHandler;
use crate::provider::{ErrorKind, ProviderError, Reading, Target};
use crate::session::{Call, LazyClient, Service, Session};
use crate::value::Json;

const LOG_EXPORTS: &str = "EnableCloudwatchLogsExports";

/// The handler of instances, or of clusters: Cloud Control's, with the deferred changes added to each read.
pub struct Database {
    kind: Kind,
    session: Arc<Session>,
    client: LazyClient<Client>,
}

enum Kind {
    Instance,
    Cluster,
}

#[async_trait]
impl TypeHandler for Database {
    async fn read(&self, cloud_control: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let Some(mut reading) = cloud_control.read(target.schema, target.identifier).await? else { return Ok(None) };
        Box::pin(self.add_deferred(target, &mut reading)).await;
        Ok(Some(reading))
    }
}

impl Database {
    pub fn instance(session: Arc<Session>) -> Self {
        Self::new(Kind::Instance, session)
    }

    pub fn cluster(session: Arc<Session>) -> Self {
        Self::new(Kind::Cluster, session)
    }

    fn new(kind: Kind, session: Arc<Session>) -> Self {
        Self { kind, session, client: LazyClient::new(Service::Rds, Client::new) }
    }

    /// The resource itself has been read, so a failure here is only a notice.
    pub async fn add_deferred(&self, target: Target<'_>, reading: &mut Reading) {
        let (type_name, name) = (target.schema.type_name.as_str(), reading.identifier.as_ref());
        let name = name.unwrap_or(target.identifier).as_str();
        let (operation, pending) = match self.kind {
            Kind::Instance => ("DescribeDBInstances", self.pending_on_instance(type_name, name, &reading.model).await),
            Kind::Cluster => ("DescribeDBClusters", self.pending_on_cluster(type_name, name, &reading.model).await),
        };
        let unseen = "changes that wait for a maintenance window cannot be seen";
        match pending {
            Ok(Some(Json::Object(mut values))) => {
                values.retain(|_, value| !value.is_null());
                reading.deferred = values;
            }
            Ok(_) => {}
            Err(fault) if fault.kind == ErrorKind::Denied => {
                reading.notices.push(format!("rds:{operation} was denied, so {unseen}"));
            }
            Err(fault) => reading.notices.push(format!("rds:{operation} failed, so {unseen}: {fault}")),
        }
    }

    async fn pending_on_instance(
        &self,
        type_name: &str,
        name: &str,
        live: &Json,
    ) -> Result<Option<Json>, ProviderError> {
        let request = self.client.get(&self.session).await?.describe_db_instances().db_instance_identifier(name);
        let call = Call::read(Service::Rds, "DescribeDBInstances", type_name);
        let reply = self.session.call(call, || request.clone().send()).await?;
        let pending = reply.db_instances().first().and_then(|instance| instance.pending_modified_values());
        Ok(pending.map(|pending| of_instance(pending, live)))
    }

    async fn pending_on_cluster(
        &self,
        type_name: &str,
        name: &str,
        live: &Json,
    ) -> Result<Option<Json>, ProviderError> {
        let request = self.client.get(&self.session).await?.describe_db_clusters().db_cluster_identifier(name);
        let call = Call::read(Service::Rds, "DescribeDBClusters", type_name);
        let reply = self.session.call(call, || request.clone().send()).await?;
        let pending = reply.db_clusters().first().and_then(|cluster| cluster.pending_modified_values());
        Ok(pending.map(|pending| of_cluster(pending, live)))
    }
}

/// In the schema's names and types, which make text of an instance's storage and port.
fn of_instance(pending: &PendingModifiedValues, live: &Json) -> Json {
    let features = pending.processor_features().iter().map(|f| json!({"Name": f.name(), "Value": f.value()}));
    json!({
        "AllocatedStorage": pending.allocated_storage().map(|size| size.to_string()),
        "BackupRetentionPeriod": pending.backup_retention_period(),
        "CACertificateIdentifier": pending.ca_certificate_identifier(),
        "DBInstanceClass": pending.db_instance_class(),
        "DBSubnetGroupName": pending.db_subnet_group_name(),
        "DedicatedLogVolume": pending.dedicated_log_volume(),
        LOG_EXPORTS: log_exports(pending.pending_cloudwatch_logs_exports(), live),
        "EnableIAMDatabaseAuthentication": pending.iam_database_authentication_enabled(),
        "Engine": pending.engine(),
        "EngineVersion": pending.engine_version(),
        "Iops": pending.iops(),
        "LicenseModel": pending.license_model(),
        "MultiAZ": pending.multi_az(),
        "Port": pending.port().map(|port| port.to_string()),
        "ProcessorFeatures": Some(features.collect::<Vec<_>>()).filter(|features| !features.is_empty()),
        "StorageThroughput": pending.storage_throughput(),
        "StorageType": pending.storage_type(),
    })
}

fn of_cluster(pending: &ClusterPendingModifiedValues, live: &Json) -> Json {
    json!({
        "AllocatedStorage": pending.allocated_storage(),
        "BackupRetentionPeriod": pending.backup_retention_period(),
        LOG_EXPORTS: log_exports(pending.pending_cloudwatch_logs_exports(), live),
        "EnableIAMDatabaseAuthentication": pending.iam_database_authentication_enabled(),
        "EngineVersion": pending.engine_version(),
        "Iops": pending.iops(),
        "StorageType": pending.storage_type(),
    })
}

/// RDS gives what will be added and dropped, and the schema wants the resulting list.
fn log_exports<'a>(pending: Option<&'a PendingCloudwatchLogsExports>, live: &'a Json) -> Option<Vec<&'a str>> {
    let (added, dropped) = (pending?.log_types_to_enable(), pending?.log_types_to_disable());
    let now = live[LOG_EXPORTS].as_array().into_iter().flatten().filter_map(Json::as_str);
    let kept = now.filter(|log| !added.iter().chain(dropped).any(|moving| moving == log));
    (added.len() + dropped.len() > 0).then(|| kept.chain(added.iter().map(String::as_str)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn pending_values_take_the_schemas_form_and_leave_out_the_password() {
        let logs = PendingCloudwatchLogsExports::builder().log_types_to_enable("audit").log_types_to_disable("general");
        let pending = PendingModifiedValues::builder().allocated_storage(50).master_user_password("canary");
        let pending = pending.pending_cloudwatch_logs_exports(logs.build()).build();
        let values = of_instance(&pending, &json!({LOG_EXPORTS: ["error", "general"]}));
        assert_eq!((&values["AllocatedStorage"], &values[LOG_EXPORTS]), (&json!("50"), &json!(["error", "audit"])));
        assert!(!values.to_string().contains("canary"));
    }

    #[test]
    fn every_pending_value_is_a_property_of_its_type() {
        let instance = of_instance(&PendingModifiedValues::builder().build(), &Json::Null);
        let cluster = of_cluster(&ClusterPendingModifiedValues::builder().build(), &Json::Null);
        for (type_name, values) in [("AWS::RDS::DBInstance", instance), ("AWS::RDS::DBCluster", cluster)] {
            for name in values.as_object().unwrap().keys() {
                assert!(bundled(type_name).root().declares(name), "{type_name} has no {name}");
            }
        }
    }
}
