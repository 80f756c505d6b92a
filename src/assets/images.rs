//! Whether a container image is in ECR. cloudrec builds and pushes none.

use serde::de::IgnoredAny;
use serde_json::json;

use super::Assets;
use crate::session::{Call, ProviderError, Service, SignedApi, SignedRequest};

const ECR: SignedApi = SignedApi {
    service: Service::Ecr,
    id: "ECR",
    name: "ecr",
    content_type: "application/x-amz-json-1.1",
    is_fips_in_gov_cloud: false,
};

impl Assets {
    pub async fn has_image(&self, repository: &str, tag: &str) -> Result<bool, ProviderError> {
        let body = json!({"repositoryName": repository, "imageIds": [{"imageTag": tag}]}).to_string();
        let target = Some("AmazonEC2ContainerRegistry_V20150921.DescribeImages");
        let request = SignedRequest { target, ..SignedRequest::post(ECR, &body) };
        match self.session.send_json::<IgnoredAny>(Call::read(Service::Ecr, "DescribeImages", ""), &request).await {
            Ok(_) => Ok(true),
            Err(failure) if failure.is("ImageNotFoundException") || failure.is("RepositoryNotFoundException") => {
                Ok(false)
            }
            Err(failure) => Err(failure.into()),
        }
    }
}
