//! The deployment that `pulumi stack export` prints.

use super::super::document::Document;
use super::super::object::items;
use crate::runtime::RunError;
use crate::value::Json;

/// An object with this key and this value is a secret. It has a `ciphertext`, or with `--show-secrets` a `plaintext`.
const SECRET_SIGNATURE: (&str, &str) = ("4dabf18193072939515e22adb298388d", "1b47061264138c4ac30d75fd1eb44270");

pub(super) struct Resource {
    pub urn: String,
    /// Its type, such as `aws:ec2/vpc:Vpc`.
    pub token: String,
    pub provider: String,
    /// Its inputs under its outputs, and its `id`. A secret is there in the clear, or not at all.
    pub attributes: Json,
    pub secrets: Vec<Json>,
    /// The inputs that hold a ciphertext.
    pub encrypted: Vec<String>,
    /// The URNs of what cannot leave the state before it does.
    pub needs: Vec<String>,
    pub is_protected: bool,
    pub awaits_deletion: bool,
    /// It is no component, and was not merely read with `get`.
    is_made_by_provider: bool,
}

impl Resource {
    pub fn is_owned(&self) -> bool {
        self.is_made_by_provider && !self.token.starts_with("pulumi:")
    }

    /// A URN is `urn:pulumi:STACK::PROJECT::TYPES::NAME`.
    pub fn name(&self) -> &str {
        self.urn.splitn(4, "::").last().unwrap_or_default()
    }
}

/// Puts each secret's value in its place, and adds it to `secrets`. Returns whether one was encrypted.
fn reveal(value: &mut Json, secrets: &mut Vec<Json>) -> bool {
    if value[SECRET_SIGNATURE.0] == SECRET_SIGNATURE.1 {
        let plain = value["plaintext"].as_str().and_then(|text| serde_json::from_str(text).ok());
        let is_encrypted = plain.is_none();
        *value = plain.unwrap_or_default();
        let holds_encrypted = reveal(value, secrets);
        secrets.push(value.clone());
        return is_encrypted || holds_encrypted;
    }
    let children: Vec<_> = match value {
        Json::Array(items) => items.iter_mut().collect(),
        Json::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    children.into_iter().map(|child| reveal(child, secrets)).filter(|is_encrypted| *is_encrypted).count() > 0
}

fn resource(recorded: &Json) -> Option<Resource> {
    let (mut attributes, mut secrets, mut encrypted) = (serde_json::Map::new(), Vec::new(), Vec::new());
    for section in ["inputs", "outputs"] {
        for (name, value) in recorded[section].as_object().into_iter().flatten() {
            // The provider marks `tagsAll` as secret whatever it holds. A secret tag is marked in `tags` too.
            if name == "tagsAll" || name.starts_with("__") {
                continue;
            }
            let mut value = value.clone();
            if reveal(&mut value, &mut secrets) && section == "inputs" {
                encrypted.push(name.clone());
            }
            if !value.is_null() {
                attributes.insert(name.clone(), value);
            }
        }
    }
    attributes.insert("id".to_owned(), recorded["id"].clone());
    let by_property = recorded["propertyDependencies"].as_object().into_iter().flat_map(|all| all.values());
    let needs = items(&recorded["dependencies"]).iter().chain(by_property.flat_map(items));
    let needs = needs.chain([&recorded["parent"], &recorded["deletedWith"]]);
    Some(Resource {
        urn: recorded["urn"].as_str().filter(|urn| urn.starts_with("urn:pulumi:"))?.to_owned(),
        token: recorded["type"].as_str()?.to_owned(),
        provider: recorded["provider"].as_str().unwrap_or_default().to_owned(),
        attributes: attributes.into(),
        secrets,
        encrypted,
        needs: needs.filter_map(Json::as_str).map(String::from).collect(),
        is_protected: recorded["protect"] == true,
        awaits_deletion: recorded["delete"] == true,
        is_made_by_provider: recorded["custom"] == true && recorded["external"] != true,
    })
}

/// The resources, each after those that it needs.
pub(super) fn parse(document: &Document) -> Result<Vec<Resource>, RunError> {
    let export = document.json()?;
    // The file of a self-managed backend has the same deployment in another wrapper.
    let deployment = [&export["deployment"], &export["checkpoint"]["latest"]].into_iter().find(|it| it.is_object());
    let deployment = match (deployment, export["version"].as_u64()) {
        (Some(deployment), Some(3 | 4)) => deployment,
        (Some(_), Some(other)) => return Err(document.error(format!("is in format {other}, and not in format 3 or 4"))),
        _ => return Err(document.error("is not a Pulumi stack: it lacks a version or a deployment")),
    };
    if !items(&deployment["pending_operations"]).is_empty() {
        let message = format!("{} has pending operations, so it may lack resources that exist", document.name);
        return Err(RunError::new(
            message,
            "Let the update end, or run `pulumi refresh`. Then export the stack again.",
        ));
    }
    let damaged = |index| document.error(format!("is damaged: resources[{index}] lacks a URN or a type"));
    let all = items(&deployment["resources"]).iter().enumerate();
    all.map(|(index, recorded)| resource(recorded).ok_or_else(|| damaged(index))).collect()
}
