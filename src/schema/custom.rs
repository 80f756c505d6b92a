//! Custom resources: types whose work a user's own function or topic does, and whose properties no schema describes.

use std::time::Duration;

use serde_json::json;

use crate::value::Json;

pub const SERVICE_TOKEN: &str = "ServiceToken";
pub const SERVICE_TIMEOUT: &str = "ServiceTimeout";
/// CloudFormation's default, and its limit.
pub const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

pub fn is_custom(type_name: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_@-:".contains(c));
    type_name == "AWS::CloudFormation::CustomResource" || type_name.strip_prefix("Custom::").is_some_and(is_name)
}

/// It has no primary identifier, since a provider's id follows from no property.
pub(super) fn document(type_name: &str) -> Json {
    let write = json!({"permissions": ["lambda:InvokeFunction", "sns:Publish"]});
    json!({
        "typeName": type_name,
        "type": "object",
        "properties": {SERVICE_TOKEN: {"type": "string"}, SERVICE_TIMEOUT: {"type": "string"}},
        "required": [SERVICE_TOKEN],
        "createOnlyProperties": [format!("/properties/{SERVICE_TOKEN}")],
        "handlers": {"create": write, "read": {}, "update": write, "delete": write},
    })
}

/// Where a custom resource's requests go.
#[derive(Debug, PartialEq)]
pub struct ServiceToken<'a> {
    pub arn: &'a str,
    /// It is safe as part of a host name.
    pub region: &'a str,
    /// Otherwise it is a Lambda function.
    pub is_topic: bool,
}

impl<'a> ServiceToken<'a> {
    pub fn parse(arn: &'a str) -> Option<Self> {
        let ["arn", _, service @ ("lambda" | "sns"), region, _, name] = arn.splitn(6, ':').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_region = region.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-');
        (is_region && !region.is_empty() && !name.is_empty()).then_some(Self {
            arn,
            region,
            is_topic: service == "sns",
        })
    }
}

/// Reads a `ServiceTimeout`.
pub fn timeout(seconds: &str) -> Option<Duration> {
    seconds.trim().parse().ok().map(Duration::from_secs).filter(|it| !it.is_zero() && *it <= MAX_TIMEOUT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_service_token_is_a_function_or_a_topic_in_a_region() {
        let alias = ServiceToken::parse("arn:aws:lambda:eu-west-1:123456789012:function:seed:live").unwrap();
        assert_eq!((alias.region, alias.is_topic), ("eu-west-1", false));
        assert!(ServiceToken::parse("arn:aws-cn:sns:cn-north-1:123456789012:seed").unwrap().is_topic);
        for other in ["seed", "arn:aws:sqs:eu-west-1:1:seed", "arn:aws:sns::1:seed", "arn:aws:sns:a.b/:1:seed"] {
            assert_eq!(ServiceToken::parse(other), None, "{other}");
        }
    }
}
