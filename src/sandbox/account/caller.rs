//! Which account and region a request is for.

use serde::Deserialize;

const KEY_PREFIX: &str = "ASIA";
/// They have no region, or sign for one that says nothing of where their caller works.
const GLOBAL_SERVICES: [&str; 3] = ["iam", "route53", "sts"];

/// What is absent is the sandbox's first account, and the first region that it was asked about.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caller {
    pub account: Option<String>,
    pub region: Option<String>,
}

pub fn is_account(id: &str) -> bool {
    id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// The access key that signs for an account.
pub fn access_key(account: &str) -> String {
    format!("{KEY_PREFIX}{account}")
}

impl Caller {
    /// `authorization` holds `Credential=KEY/DATE/REGION/SERVICE/aws4_request`.
    pub fn of(authorization: Option<&str>) -> Self {
        let scope = authorization.and_then(|header| header.split_once("Credential=")).map_or("", |(_, scope)| scope);
        let [key, _, region, service, ..] = scope.split('/').collect::<Vec<_>>()[..] else { return Self::default() };
        // Buckets are shared between accounts, as one that holds state often is.
        if service == "s3" {
            return Self::default();
        }
        let account = key.strip_prefix(KEY_PREFIX).filter(|id| is_account(id));
        Self {
            account: account.map(String::from),
            region: (!GLOBAL_SERVICES.contains(&service)).then(|| region.to_owned()),
        }
    }
}
