//! Parameter Store. A parameter's model holds its latest value, and its hidden part the earlier ones.

use serde_json::{Value as Json, json};

use super::cloud::{Cloud, digest};
use super::resource::Resource;
use super::wire::{Answer, Call, Refusal, Reply};
use super::{cloudcontrol, model};

pub const PARAMETER: &str = "AWS::SSM::Parameter";

fn history(parameter: &Resource) -> Vec<Json> {
    model::items(&parameter.hidden).iter().chain([&parameter.model["Value"]]).cloned().collect()
}

/// Makes `new` the version after `old`.
pub fn succeed(old: &Resource, new: &mut Resource) {
    new.hidden = history(old).into();
}

/// Returns the new version's number.
pub fn put(cloud: &mut Cloud, name: &str, value: &str, kind: Option<&str>) -> Result<usize, Refusal> {
    if kind.is_some_and(|kind| !["String", "StringList", "SecureString"].contains(&kind)) {
        return Err(Refusal::constraint("type", "Member must be one of [SecureString, StringList, String]"));
    }
    let mut parameter = match cloud.resource(PARAMETER, name) {
        Some(old) => Resource { hidden: history(&old).into(), ..old },
        None => cloudcontrol::compose(cloud, PARAMETER, json!({"Name": name, "Type": "String"}))?,
    };
    parameter.model["Value"] = json!(value);
    if let Some(kind) = kind {
        parameter.model["Type"] = json!(kind);
    }
    cloud.save(&parameter);
    Ok(history(&parameter).len())
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> Answer {
    Ok(Reply::json(&match call.operation.as_str() {
        "GetParameter" => {
            json!({"Parameter": get(cloud, call.required("Name")?, call.input["WithDecryption"] == true)?})
        }
        "PutParameter" => {
            let name = call.required("Name")?;
            if call.input["Overwrite"] != true && cloud.resource(PARAMETER, name).is_some() {
                let message = "The parameter already exists. To overwrite this value, set the overwrite option.";
                return Err(Refusal::new(400, "ParameterAlreadyExists", message));
            }
            json!({"Version": put(cloud, name, call.required("Value")?, call.text("Type"))?, "Tier": "Standard"})
        }
        _ => return Err(call.unknown()),
    }))
}

fn get(cloud: &Cloud, selector: &str, decrypt: bool) -> Result<Json, Refusal> {
    let selector = selector.strip_prefix(&cloud.arn("ssm", "parameter")).unwrap_or(selector);
    let (name, version) = selector.split_once(':').map_or((selector, None), |(name, version)| (name, Some(version)));
    // At the top of the hierarchy, the leading slash is optional.
    let respelled = name.strip_prefix('/').map_or_else(|| format!("/{name}"), str::to_owned);
    let at_the_top = || cloud.resource(PARAMETER, &respelled).filter(|_| !name.trim_start_matches('/').contains('/'));
    let parameter = cloud.resource(PARAMETER, name).or_else(at_the_top);
    let parameter = parameter.ok_or_else(|| Refusal::new(400, "ParameterNotFound", ""))?;
    let history = history(&parameter);
    let number = version.map_or(history.len(), |version| version.parse().unwrap_or(0));
    let value = number.checked_sub(1).and_then(|index| history.get(index)).map(model::text).ok_or_else(|| {
        let message = format!("Systems Manager could not find version {} of {name}.", version.unwrap_or_default());
        Refusal::new(400, "ParameterVersionNotFound", message)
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
