//! SSM Parameter Store. A parameter's model holds its latest value, and its `service_data` the earlier ones.

use serde_json::{Value as Json, json};

use crate::sandbox::account::attributes;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::error::ApiError;
use crate::sandbox::ids::digest;
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Reply};

pub const PARAMETER: &str = "AWS::SSM::Parameter";
/// A rehearsal's account counts as bootstrapped for CDK, whose templates refuse only versions that are too low.
const BOOTSTRAP_VERSION: &str = "99";

fn is_bootstrap_version(name: &str) -> bool {
    name.starts_with("/cdk-bootstrap/") && name.ends_with("/version")
}

fn history(parameter: &Resource) -> Vec<Json> {
    model::items(&parameter.service_data).iter().chain([&parameter.model["Value"]]).cloned().collect()
}

/// Makes `new` the version after `old`.
pub fn continue_history(old: &Resource, new: &mut Resource) {
    new.service_data = history(old).into();
}

/// Creates or overwrites a parameter, and returns the new version's number.
pub fn put(cloud: &mut Cloud, name: &str, value: &str, kind: Option<&str>) -> Result<usize, ApiError> {
    if kind.is_some_and(|kind| !["String", "StringList", "SecureString"].contains(&kind)) {
        return Err(ApiError::constraint("type", "Member must be one of [SecureString, StringList, String]"));
    }
    let mut parameter = match cloud.resource(PARAMETER, name) {
        Some(old) => Resource { service_data: history(&old).into(), ..old },
        None => attributes::new_resource(cloud, PARAMETER, json!({"Name": name, "Type": "String"}))?,
    };
    parameter.model["Value"] = json!(value);
    if let Some(kind) = kind {
        parameter.model["Type"] = json!(kind);
    }
    cloud.save(&parameter);
    Ok(history(&parameter).len())
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    Ok(Reply::json(&match call.operation.as_str() {
        "GetParameter" => {
            let name = call.required("Name")?;
            match get(cloud, name, call.input["WithDecryption"] == true) {
                Err(_) if cloud.process.is_rehearsal && is_bootstrap_version(name) => {
                    json!({"Parameter": {"Name": name, "Type": "String", "Value": BOOTSTRAP_VERSION, "Version": 1}})
                }
                found => json!({"Parameter": found?}),
            }
        }
        "PutParameter" => {
            let name = call.required("Name")?;
            if call.input["Overwrite"] != true && cloud.resource(PARAMETER, name).is_some() {
                let message = "The parameter already exists. To overwrite this value, set the overwrite option.";
                return Err(ApiError::new(400, "ParameterAlreadyExists", message));
            }
            json!({"Version": put(cloud, name, call.required("Value")?, call.text("Type"))?, "Tier": "Standard"})
        }
        _ => return Err(call.unknown()),
    }))
}

fn get(cloud: &Cloud, selector: &str, decrypt: bool) -> Result<Json, ApiError> {
    let selector = selector.strip_prefix(&cloud.arn("ssm", "parameter")).unwrap_or(selector);
    let (name, version) = selector.split_once(':').map_or((selector, None), |(name, version)| (name, Some(version)));
    // At the top of the hierarchy, the leading slash is optional.
    let respelled = name.strip_prefix('/').map_or_else(|| format!("/{name}"), str::to_owned);
    let is_top_level = !name.trim_start_matches('/').contains('/');
    let parameter = match cloud.resource(PARAMETER, name) {
        None if is_top_level => cloud.resource(PARAMETER, &respelled),
        found => found,
    };
    let parameter = parameter.ok_or_else(|| ApiError::new(400, "ParameterNotFound", ""))?;
    let history = history(&parameter);
    let number = version.map_or(history.len(), |version| version.parse().unwrap_or(0));
    let value = number.checked_sub(1).and_then(|index| history.get(index)).map(model::text).ok_or_else(|| {
        let message = format!("Systems Manager could not find version {} of {name}.", version.unwrap_or_default());
        ApiError::new(400, "ParameterVersionNotFound", message)
    })?;
    let is_sealed = parameter.text("Type") == "SecureString" && !decrypt;
    Ok(json!({
        "Name": name,
        "ARN": cloud.arn("ssm", &format!("parameter/{}", name.trim_start_matches('/'))),
        "Type": parameter.text("Type"),
        "Value": if is_sealed { format!("AQICAH{}", digest(value)) } else { value },
        "Version": number,
        "DataType": "text",
    }))
}
