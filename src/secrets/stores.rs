//! Values that AWS keeps: secrets, parameters and the exports of stacks.

use aws_config::Region;
use aws_sdk_ssm::types::ParameterType;

use super::Fetched;
use crate::session::{Call, Fault, FaultKind, Lazy, Service, Session, is_region};

pub struct Stores<'a> {
    session: &'a Session,
    secrets: Lazy<aws_sdk_secretsmanager::Client>,
    parameters: Lazy<aws_sdk_ssm::Client>,
}

fn missing(what: &str) -> Fault {
    Fault::new(FaultKind::NotFound, what).advise("Check the name, and that this is the right account and region.")
}

impl<'a> Stores<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self {
            session,
            secrets: Lazy::new(Service::SecretsManager, aws_sdk_secretsmanager::Client::new),
            parameters: Lazy::new(Service::Ssm, aws_sdk_ssm::Client::new),
        }
    }

    pub async fn secret(&self, id: &str, stage: &Option<String>, version: &Option<String>) -> Result<Fetched, Fault> {
        let mut client = self.secrets.get(self.session).await?.clone();
        // Only its own region knows a secret.
        let home = id.strip_prefix("arn:").and_then(|arn| arn.split(':').nth(2)).filter(|region| is_region(region));
        if let Some(home) = home.filter(|home| client.config().region().is_none_or(|ours| ours.as_ref() != *home)) {
            let config = client.config().to_builder().region(Region::new(home.to_owned()));
            client = aws_sdk_secretsmanager::Client::from_conf(config.build());
        }
        let request = client.get_secret_value().secret_id(id);
        let request = request.set_version_stage(stage.clone()).set_version_id(version.clone());
        let call = Call::read(Service::SecretsManager, "GetSecretValue", "");
        match self.session.call(call, || request.clone().send()).await {
            Ok(reply) => reply.secret_string.map(Fetched::Secret).ok_or_else(|| {
                Fault::new(FaultKind::Refused, "the secret is binary").advise("Store it as a SecretString.")
            }),
            Err(failure) if failure.is("ResourceNotFoundException") => Err(missing(&failure.fault.message)),
            Err(failure) => Err(failure.into()),
        }
    }

    pub async fn parameter(&self, name: &str) -> Result<Fetched, Fault> {
        let request = self.parameters.get(self.session).await?.get_parameter().name(name).with_decryption(true);
        let call = Call::read(Service::Ssm, "GetParameter", "");
        let parameter = match self.session.call(call, || request.clone().send()).await {
            Ok(reply) => reply.parameter,
            Err(failure) if failure.is("ParameterNotFound") => return Err(missing("there is no such parameter")),
            Err(failure) if failure.is("ParameterVersionNotFound") => return Err(missing("there is no such version")),
            Err(failure) => return Err(failure.into()),
        };
        match parameter.and_then(|parameter| Some((parameter.r#type, parameter.value?))) {
            Some((Some(ParameterType::String | ParameterType::StringList), text)) => Ok(Fetched::Plain(text.into())),
            Some((_, text)) => Ok(Fetched::Secret(text)),
            None => Err(Fault::new(FaultKind::Refused, "Parameter Store answered without a value")),
        }
    }

    pub async fn exports(&self) -> Result<Fetched, Fault> {
        let client = aws_sdk_cloudformation::Client::new(&self.session.paced(Service::CloudFormation).await?);
        let call = Call::read(Service::CloudFormation, "ListExports", "");
        let page = |token| client.list_exports().set_next_token(token).send();
        let pages = self.session.pages(call, page, |page| page.next_token()).await?;
        let exports = pages.into_iter().flat_map(|page| page.exports.unwrap_or_default());
        Ok(Fetched::Exports(exports.filter_map(|export| export.name.zip(export.value)).collect()))
    }
}
