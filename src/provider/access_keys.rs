//! IAM access keys. IAM gives a key's secret once, so it is kept under the assets location, and reads take it from there.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::json;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Listing, Progress, ProviderError, Reading, Search, Target, Update};
use crate::assets::{AssetLocation, Assets, SECRETS};
use crate::schema::Schema;
use crate::session::{Call, CallError, IAM, Service, Session};
use crate::value::{Identifier, Json, S3Object};
use crate::xml::Element;

pub const ACCESS_KEY: &str = "AWS::IAM::AccessKey";
const SECRET: &str = "SecretAccessKey";
/// The attribute by which state remembers where the secret is, should the assets location move.
const KEPT_IN: &str = "KeptIn";
const ACTIVE: &str = "Active";
const NOT_FOUND: &str = "NoSuchEntity";

pub struct AccessKeys {
    session: Arc<Session>,
    assets: Arc<Assets>,
}

fn object_in(location: &AssetLocation, id: &str) -> S3Object {
    location.object(&format!("{SECRETS}/access-key-{id}.json"))
}

impl AccessKeys {
    pub fn new(session: Arc<Session>, assets: Arc<Assets>) -> Self {
        Self { session, assets }
    }

    fn location(&self) -> Result<&AssetLocation, ProviderError> {
        self.assets.location().ok_or_else(|| {
            ProviderError::new(ErrorKind::Refused, "IAM gives its secret only once, and no place to keep it is named")
                .advise("Pass --assets s3://BUCKET/PREFIX, or set Assets in the top-level Metadata.cloudrec.")
                .made_final()
        })
    }

    fn object_of(&self, target: Target<'_>) -> Option<S3Object> {
        let remembered = target.hint.and_then(|hint| S3Object::parse(hint[KEPT_IN].as_str()?));
        remembered.or_else(|| Some(object_in(self.assets.location()?, target.identifier.as_str())))
    }

    async fn keys_of(&self, user: &str) -> Result<Vec<Element>, CallError> {
        let (call, parameters) = (Call::read(Service::Iam, "ListAccessKeys", ACCESS_KEY), [("UserName", user)]);
        match IAM.query(call, &parameters).list(&self.session, "AccessKeyMetadata").await {
            Err(failure) if failure.is(NOT_FOUND) => Ok(Vec::new()),
            listed => listed,
        }
    }

    /// Every call needs the user, or IAM would take the caller to be meant.
    async fn user_of(&self, target: Target<'_>) -> Result<Option<String>, CallError> {
        if let Some(user) = target.hint.and_then(|hint| hint["UserName"].as_str()) {
            return Ok(Some(user.to_owned()));
        }
        let call = Call::read(Service::Iam, "GetAccessKeyLastUsed", ACCESS_KEY);
        match IAM.query(call, &[("AccessKeyId", target.identifier.as_str())]).send(&self.session).await {
            Err(failure) if failure.is(NOT_FOUND) => Ok(None),
            reply => Ok(reply?.text_at("UserName").map(String::from)),
        }
    }

    async fn set_status(&self, user: &str, id: &str, model: &Json) -> Result<(), CallError> {
        let parameters =
            [("UserName", user), ("AccessKeyId", id), ("Status", model["Status"].as_str().unwrap_or(ACTIVE))];
        let call = Call::write(Service::Iam, "UpdateAccessKey", ACCESS_KEY);
        IAM.query(call, &parameters).send(&self.session).await.map(drop)
    }

    async fn delete_key(&self, user: &str, id: &str) -> Result<(), CallError> {
        let call = Call::write(Service::Iam, "DeleteAccessKey", ACCESS_KEY);
        match IAM.query(call, &[("UserName", user), ("AccessKeyId", id)]).send(&self.session).await {
            Err(failure) if !failure.is(NOT_FOUND) => Err(failure),
            _ => Ok(()),
        }
    }

    /// A key is alive without its secret, so a secret that cannot be had is a notice and no failure of the read.
    async fn add_secret(&self, object: &S3Object, reading: &mut Reading) {
        reading.model[KEPT_IN] = object.to_string().into();
        match self.assets.kept_secrets(object).await.map(|text| serde_json::from_str::<Json>(&text)) {
            Ok(Ok(kept)) if kept[SECRET].is_string() => reading.model[SECRET] = kept[SECRET].clone(),
            Err(fault) if fault.kind != ErrorKind::NotFound => {
                reading.notices.push(format!("its {SECRET} cannot be read: {fault}"));
            }
            _ => reading.notices.push(format!("{object} does not hold its {SECRET}: only --replace gives a new one")),
        }
    }
}

#[async_trait]
impl TypeHandler for AccessKeys {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let Some(user) = self.user_of(target).await? else { return Ok(None) };
        let (id, keys) = (target.identifier.as_str(), self.keys_of(&user).await?);
        let Some(key) = keys.iter().find(|key| key.text_at("AccessKeyId") == Some(id)) else { return Ok(None) };
        let model = json!({"Id": id, "UserName": user, "Status": key.text_at("Status").unwrap_or(ACTIVE)});
        let mut reading = Reading { model, ..Reading::default() };
        if let Some(object) = self.object_of(target) {
            self.add_secret(&object, &mut reading).await;
        }
        Ok(Some(reading))
    }

    async fn preflight(&self, _: &Schema, _: &Json) -> Result<Vec<String>, ProviderError> {
        self.location().map(|_| Vec::new())
    }

    async fn create(&self, _: &CloudControl, _: &Schema, desired: &Json, _: &str) -> Result<Progress, ProviderError> {
        let (location, user) = (self.location()?, desired["UserName"].as_str().unwrap_or_default());
        let call = Call::write_once(Service::Iam, "CreateAccessKey", ACCESS_KEY);
        let reply = IAM.query(call, &[("UserName", user)]).send(&self.session).await?;
        let Some((id, secret)) = reply.text_at("AccessKey/AccessKeyId").zip(reply.text_at("AccessKey/SecretAccessKey"))
        else {
            return Err(ProviderError::new(ErrorKind::Unanswered, "IAM's answer to CreateAccessKey names no key"));
        };
        let identifier = Identifier(id.to_owned());
        if let Err(fault) = self.assets.keep_secrets(&object_in(location, id), &json!({SECRET: secret})).await {
            // Nobody can ever use a key whose secret is lost.
            let (message, kind) = (format!("its secret cannot be kept: {fault}"), ErrorKind::Refused);
            let fault = ProviderError { message, kind, ..fault }.made_final();
            return match self.delete_key(user, id).await {
                Ok(()) => Err(fault),
                Err(_) => Ok(Progress::finished(&identifier, Err(fault.advise("Pass --replace for a new key.")))),
            };
        }
        let is_active = desired["Status"].as_str().is_none_or(|status| status == ACTIVE);
        let outcome = if is_active { Ok(()) } else { self.set_status(user, id, desired).await };
        Ok(Progress::finished(&identifier, outcome.map_err(|failure| failure.fault)))
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        let gone = || ProviderError::new(ErrorKind::NotFound, "the key does not exist");
        self.set_status(&self.user_of(target).await?.ok_or_else(gone)?, target.identifier.as_str(), update.model)
            .await?;
        Ok(Progress::finished(target.identifier, Ok(())))
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _: &str) -> Result<Progress, ProviderError> {
        if let Some(user) = self.user_of(target).await? {
            self.delete_key(&user, target.identifier.as_str()).await?;
        }
        let outcome = match self.object_of(target) {
            Some(object) => self.assets.delete(&object).await,
            None => Ok(()),
        };
        Ok(Progress::finished(target.identifier, outcome))
    }

    async fn list(
        &self,
        _: &CloudControl,
        _: &Schema,
        Search { hints, .. }: Search<'_>,
    ) -> Result<Listing, ProviderError> {
        let (mut listing, users) = (Listing::default(), hints.iter().filter_map(|hint| hint["UserName"].as_str()));
        let users: std::collections::BTreeSet<_> = users.collect();
        for user in &users {
            let keys = self.keys_of(user).await?;
            listing
                .identifiers
                .extend(keys.iter().filter_map(|key| Some(Identifier(key.text_at("AccessKeyId")?.into()))));
        }
        listing.gaps.extend(users.is_empty().then(|| "keys are listed only for the users that the spec names".into()));
        Ok(listing)
    }
}
