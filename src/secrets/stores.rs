//! Values that AWS keeps: secrets, parameters and the exports of stacks.

use aws_config::Region;
use serde::Deserialize;
use serde_json::json;

use super::Fetched;
use crate::session::{
    CLOUDFORMATION, Call, ErrorKind, LazyClient, ProviderError, Service, Session, SignedApi, SignedRequest, is_region,
};

const SSM: SignedApi = SignedApi {
    service: Service::Ssm,
    id: "SSM",
    name: "ssm",
    content_type: "application/x-amz-json-1.1",
    is_fips_in_gov_cloud: true,
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GetParameterReply {
    parameter: Option<Parameter>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Parameter {
    r#type: Option<String>,
    value: Option<String>,
}

pub struct Stores<'a> {
    session: &'a Session,
    secrets: LazyClient<aws_sdk_secretsmanager::Client>,
}

fn missing(what: &str) -> ProviderError {
    ProviderError::new(ErrorKind::NotFound, what)
        .advise("Check the name, and that this is the right account and region.")
}

impl<'a> Stores<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, secrets: LazyClient::new(Service::SecretsManager, aws_sdk_secretsmanager::Client::new) }
    }

    pub async fn secret(
        &self,
        id: &str,
        stage: &Option<String>,
        version: &Option<String>,
    ) -> Result<Fetched, ProviderError> {
        let mut client = self.secrets.get(self.session).await?.clone();
        // A secret's ARN may name another region, and only that region's endpoint has the secret.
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
                ProviderError::new(ErrorKind::Refused, "the secret is binary").advise("Store it as a SecretString.")
            }),
            Err(failure) if failure.is("ResourceNotFoundException") => Err(missing(&failure.fault.message)),
            Err(failure) => Err(failure.into()),
        }
    }

    pub async fn parameter(&self, name: &str) -> Result<Fetched, ProviderError> {
        let body = json!({"Name": name, "WithDecryption": true}).to_string();
        let request = SignedRequest { target: Some("AmazonSSM.GetParameter"), ..SignedRequest::post(SSM, &body) };
        let call = Call::read(Service::Ssm, "GetParameter", "");
        let parameter = match self.session.send_json(call, &request).await {
            Ok(GetParameterReply { parameter }) => parameter,
            Err(failure) if failure.is("ParameterNotFound") => return Err(missing("there is no such parameter")),
            Err(failure) if failure.is("ParameterVersionNotFound") => return Err(missing("there is no such version")),
            Err(failure) => return Err(failure.into()),
        };
        match parameter.and_then(|parameter| Some((parameter.r#type, parameter.value?))) {
            Some((Some(kind), text)) if kind == "String" || kind == "StringList" => Ok(Fetched::Plain(text.into())),
            Some((_, text)) => Ok(Fetched::Secret(text)),
            None => Err(ProviderError::new(ErrorKind::Refused, "Parameter Store answered without a value")),
        }
    }

    pub async fn exports(&self) -> Result<Fetched, ProviderError> {
        let query = CLOUDFORMATION.query(Call::read(Service::CloudFormation, "ListExports", ""), &[]);
        let exports = query.list(self.session, "Exports").await?;
        let pairs = exports.iter().filter_map(|it| Some((it.text_at("Name")?.into(), it.text_at("Value")?.into())));
        Ok(Fetched::Exports(pairs.collect()))
    }
}
