//! Secrets Manager. A secret is the same resource whether it was made here or through Cloud Control.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::{attributes, lags};
use crate::sandbox::error::{ApiError, HandlerError};
use crate::sandbox::facts::Action;
use crate::sandbox::ids::uuid;
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Reply, seconds};

pub const SECRET: &str = "AWS::SecretsManager::Secret";
const CURRENT: &str = "AWSCURRENT";
const PREVIOUS: &str = "AWSPREVIOUS";
const MAX_VERSIONS: usize = 100;

#[derive(Serialize, Deserialize)]
struct Version {
    id: String,
    /// `SecretString` or `SecretBinary`.
    member: String,
    value: String,
    stages: Vec<String>,
    created: u64,
}

impl Version {
    fn current(cloud: &Cloud, value: &str) -> Self {
        let (member, stages) = ("SecretString".to_owned(), vec![CURRENT.to_owned()]);
        Self { id: uuid(), member, value: value.to_owned(), stages, created: cloud.now }
    }

    fn given(cloud: &Cloud, call: &Call) -> Option<Self> {
        let member = ["SecretString", "SecretBinary"].into_iter().find(|member| call.text(member).is_some())?;
        let usual = Self::current(cloud, call.text(member)?);
        Some(Self {
            id: call.text("ClientRequestToken").map_or(usual.id, str::to_owned),
            member: member.to_owned(),
            stages: Vec::deserialize(&call.input["VersionStages"]).unwrap_or(usual.stages),
            ..usual
        })
    }

    fn is(&self, stage: &str) -> bool {
        self.stages.iter().any(|held| held == stage)
    }

    fn describe(&self, secret: &Resource) -> Json {
        let name = secret.text("Name");
        json!({"ARN": secret.identifier, "Name": name, "VersionId": self.id, "VersionStages": self.stages})
    }
}

fn versions(secret: &Resource) -> Vec<Version> {
    Vec::deserialize(&secret.service_data).unwrap_or_default()
}

/// Adds a version and moves its stages to it. The version that loses AWSCURRENT becomes AWSPREVIOUS.
fn add_version(secret: &mut Resource, new: Version) {
    let mut versions = versions(secret);
    for old in &mut versions {
        let is_displaced = new.is(CURRENT) && old.is(CURRENT);
        old.stages.retain(|stage| !(new.is(stage) || new.is(CURRENT) && stage == PREVIOUS));
        if is_displaced {
            old.stages.push(PREVIOUS.to_owned());
        }
    }
    if let Some(oldest) = versions.iter().position(|old| old.stages.is_empty() && versions.len() >= MAX_VERSIONS) {
        versions.remove(oldest);
    }
    versions.push(new);
    secret.service_data = json!(versions);
}

/// Finds a secret by name, by ARN, or by an ARN without its random suffix.
fn find(cloud: &Cloud, id: &str) -> Result<Resource, ApiError> {
    let name = id.strip_prefix(&cloud.arn("secretsmanager", "secret:")).unwrap_or(id);
    let found = cloud.resource(SECRET, id).or_else(|| cloud.resource_named(SECRET, name));
    found.ok_or_else(|| not_found("Secrets Manager can't find the specified secret."))
}

fn not_found(message: impl Into<String>) -> ApiError {
    ApiError::new(400, "ResourceNotFoundException", message)
}

/// Gives a secret a new current value, making it if need be. Returns its ARN.
pub fn rotate(cloud: &mut Cloud, name: &str, value: &str) -> Result<String, ApiError> {
    let mut secret = find(cloud, name).or_else(|_| attributes::new_resource(cloud, SECRET, json!({"Name": name})))?;
    add_version(&mut secret, Version::current(cloud, value));
    cloud.save(&secret);
    Ok(secret.identifier)
}

/// For Cloud Control's create and update: adds a version whenever the model has a value or a generator.
pub fn provision(cloud: &Cloud, secret: &mut Resource) -> Result<(), HandlerError> {
    let value = match (secret.model["SecretString"].as_str(), secret.model.get("GenerateSecretString")) {
        (Some(_), Some(_)) => {
            return Err(HandlerError::invalid("Can only specify either SecretString or GenerateSecretString."));
        }
        (Some(value), None) => value.to_owned(),
        (None, Some(recipe)) => generate(recipe)?,
        (None, None) => return Ok(()),
    };
    add_version(secret, Version::current(cloud, &value));
    Ok(())
}

fn generate(recipe: &Json) -> Result<String, HandlerError> {
    let excludes = |class: &str| recipe[class] == true;
    let is_excluded = |c: char| {
        recipe["ExcludeCharacters"].as_str().is_some_and(|excluded| excluded.contains(c))
            || (c == ' ' && recipe["IncludeSpace"] != true)
            || (c.is_ascii_digit() && excludes("ExcludeNumbers"))
            || (c.is_ascii_lowercase() && excludes("ExcludeLowercase"))
            || (c.is_ascii_uppercase() && excludes("ExcludeUppercase"))
            || (c.is_ascii_punctuation() && excludes("ExcludePunctuation"))
    };
    let alphabet: Vec<char> = (' '..='~').filter(|c| !is_excluded(*c)).collect();
    let length = recipe["PasswordLength"].as_i64().unwrap_or(32);
    if alphabet.is_empty() || !(1..=4096).contains(&length) {
        return Err(HandlerError::invalid("No password can be generated with this length and these characters."));
    }
    let password: String = (0..length).filter_map(|_| fastrand::choice(&alphabet)).collect();
    match (recipe["SecretStringTemplate"].as_str().map(serde_json::from_str), recipe["GenerateStringKey"].as_str()) {
        (None, None) => Ok(password),
        (Some(Ok(mut template @ Json::Object(_))), Some(key)) => {
            template[key] = json!(password);
            Ok(template.to_string())
        }
        _ => Err(HandlerError::invalid(
            "SecretStringTemplate must be a JSON object, given together with GenerateStringKey.",
        )),
    }
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    Ok(Reply::json(&match call.operation.as_str() {
        "GetSecretValue" => get(cloud, call)?,
        "CreateSecret" => create(cloud, call)?,
        "PutSecretValue" => put(cloud, call, find(cloud, call.required("SecretId")?)?)?,
        _ => return Err(call.unknown()),
    }))
}

fn get(cloud: &Cloud, call: &Call) -> Result<Json, ApiError> {
    let secret = find(cloud, call.required("SecretId")?)?;
    let id = call.text("VersionId");
    let stage = call.text("VersionStage").or(id.is_none().then_some(CURRENT));
    let fits = |version: &Version| id.is_none_or(|id| version.id == id) && stage.is_none_or(|stage| version.is(stage));
    let version = versions(&secret).into_iter().find(fits).ok_or_else(|| {
        let wanted =
            id.map_or_else(|| format!("staging label: {}", stage.unwrap_or(CURRENT)), |id| format!("VersionId: {id}"));
        not_found(format!("Secrets Manager can't find the specified secret value for {wanted}"))
    })?;
    let mut reply = version.describe(&secret);
    reply["CreatedDate"] = json!(seconds(version.created));
    reply[version.member] = json!(version.value);
    Ok(reply)
}

fn create(cloud: &mut Cloud, call: &Call) -> Result<Json, ApiError> {
    let name = call.required("Name")?;
    if cloud.resource_named(SECRET, name).is_some() {
        let message = format!("The operation failed because the secret {name} already exists.");
        return Err(ApiError::new(400, "ResourceExistsException", message));
    }
    lags::check(cloud, Action::Create, SECRET, &call.input)
        .map_err(|failure| ApiError::new(400, "InvalidRequestException", failure.message))?;
    let secret = attributes::new_resource(
        cloud,
        SECRET,
        model::pick(&call.input, &["Name", "Description", "KmsKeyId", "Tags"]),
    )?;
    cloud.save(&secret);
    if Version::given(cloud, call).is_none() {
        return Ok(json!({"ARN": secret.identifier, "Name": name}));
    }
    put(cloud, call, secret)
}

fn put(cloud: &mut Cloud, call: &Call, mut secret: Resource) -> Result<Json, ApiError> {
    let missing =
        || ApiError::new(400, "InvalidRequestException", "You must provide either SecretString or SecretBinary.");
    let version = Version::given(cloud, call).ok_or_else(missing)?;
    let reply = version.describe(&secret);
    match versions(&secret).iter().find(|old| old.id == version.id) {
        Some(old) if old.value == version.value => {}
        Some(_) => return Err(ApiError::new(400, "ResourceExistsException", "You can't modify an existing version.")),
        None => add_version(&mut secret, version),
    }
    cloud.save(&secret);
    Ok(reply)
}
