//! RDS's resource types, and how its API finds one resource.

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;

pub const INSTANCE: &str = "AWS::RDS::DBInstance";
pub const CLUSTER: &str = "AWS::RDS::DBCluster";
pub const PROXY: &str = "AWS::RDS::DBProxy";
pub const GROUP: &str = "AWS::RDS::DBProxyTargetGroup";

/// Finds an instance, a cluster or a proxy by name or ARN.
pub fn find(cloud: &Cloud, type_name: &str, name: &str) -> Result<Resource, ApiError> {
    let name = name.rsplit(':').next().unwrap_or(name);
    cloud.resource(type_name, &name.to_lowercase()).ok_or_else(|| {
        let kind = type_name.trim_start_matches("AWS::RDS::");
        let code = if type_name == INSTANCE { format!("{kind}NotFound") } else { format!("{kind}NotFoundFault") };
        ApiError::new(404, &code, format!("{kind} {name} not found."))
    })
}
