//! Acting as another role, with credentials that are renewed as they run out.

use std::error::Error;

use aws_config::SdkConfig;
use aws_config::identity::IdentityCache;
use aws_config::sts::AssumeRoleProvider;
use aws_credential_types::provider::SharedCredentialsProvider;
use aws_sdk_sts::operation::assume_role::AssumeRoleError;
use aws_smithy_types::error::metadata::ProvideErrorMetadata;

use super::signed::identity;
use super::{CREDENTIALS_TIMEOUT, ErrorKind, ProviderError};

/// What CloudTrail shows after the role's name.
const SESSION_NAME: &str = "cloudrec";

/// `config` with the credentials of `role`. A refusal would otherwise read as a lack of credentials, so it is looked
/// for here. Any other fault is left to the first request, which tries again and explains it.
pub(super) async fn assumed(config: SdkConfig, role: &str) -> Result<SdkConfig, ProviderError> {
    let provider = AssumeRoleProvider::builder(role).configure(&config).session_name(SESSION_NAME).build().await;
    let cache = IdentityCache::lazy().load_timeout(CREDENTIALS_TIMEOUT).build();
    let config = config
        .into_builder()
        .credentials_provider(SharedCredentialsProvider::new(provider))
        .identity_cache(cache)
        .build();
    let Err(failure) = identity(&config).await else { return Ok(config) };
    let mut causes = std::iter::successors(Some(&*failure as &(dyn Error + 'static)), |cause| (*cause).source());
    let Some(refusal) = causes.find_map(|cause| cause.downcast_ref::<AssumeRoleError>()) else { return Ok(config) };
    let why = refusal.message().or(refusal.code()).unwrap_or("STS gave no reason");
    let advice =
        "Check the role's ARN, that its trust policy names this caller, and that the caller may sts:AssumeRole.";
    Err(ProviderError::new(ErrorKind::Setup, format!("the role {role} cannot be assumed: {why}")).advise(advice))
}
