//! ECR: which images have been pushed.

use serde_json::json;

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::ApiError;
use crate::sandbox::wire::{ApiResult, Call, Reply};

/// Keyed by repository and tag.
pub const IMAGES: Table<bool> = Table::named("images");

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    if call.operation != "DescribeImages" {
        return Err(call.unknown());
    }
    let repository = call.required("repositoryName")?;
    let tag = call.input["imageIds"][0]["imageTag"].as_str().unwrap_or_default();
    if !cloud.process.is_rehearsal && cloud.store.get(&IMAGES, &[repository, tag]).is_none() {
        let message = format!("The image with imageTag {tag} does not exist within the repository {repository}");
        return Err(ApiError::new(400, "ImageNotFoundException", message));
    }
    Ok(Reply::json(&json!({"imageDetails": [{"repositoryName": repository, "imageTags": [tag]}]})))
}
