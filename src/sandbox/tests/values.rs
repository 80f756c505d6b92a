use super::*;
use crate::session::{CLOUDFORMATION, Call, Service, Session, SignedApi, SignedRequest};
use crate::xml::xml_texts;

const SECRET: &str = "AWS::SecretsManager::Secret";

async fn value(bench: &Bench, id: &str, stage: Option<&str>) -> Result<String, String> {
    let request = aws_sdk_secretsmanager::Client::new(&bench.config).get_secret_value().secret_id(id);
    Ok(request.set_version_stage(stage.map(str::to_owned)).send().await.map_err(said)?.secret_string.unwrap())
}

/// The SDKs of Parameter Store and CloudFormation take minutes to build, so these tests spell out the requests.
async fn post(bench: &Bench, name: &'static str, target: Option<&str>, body: &str) -> Result<String, String> {
    let content_type = target.map_or("application/x-www-form-urlencoded", |_| "application/x-amz-json-1.1");
    let api = SignedApi { service: Service::Ssm, id: name, name, content_type, is_fips_in_gov_cloud: false };
    let request = SignedRequest { target, ..SignedRequest::post(api, body) };
    let reply = Session::at(bench.sandbox.url()).send(Call::read(api.service, "", ""), &request).await;
    reply.map_err(|failure| format!("{}: {}", failure.code, failure.fault))
}

#[tokio::test]
async fn rotation_moves_the_stages() {
    let bench = Bench::new();
    let client = aws_sdk_secretsmanager::Client::new(&bench.config);
    let first = client.create_secret().name("db").secret_string("one").send().await.unwrap();
    client.put_secret_value().secret_id("db").secret_string("two").send().await.unwrap();
    bench.control(json!({"do": "secret", "name": "db", "value": "three"}));
    assert_eq!(value(&bench, first.arn().unwrap(), None).await.unwrap(), "three");
    assert_eq!(value(&bench, "db", Some("AWSPREVIOUS")).await.unwrap(), "two");
    let by_id = client.get_secret_value().secret_id("db").set_version_id(first.version_id).send().await.unwrap();
    assert_eq!(by_id.secret_string(), Some("one"));
    assert_says(value(&bench, "db", Some("AWSPENDING")).await, "ResourceNotFoundException");
    assert_says(bench.create(SECRET, json!({"Name": "db"})).await, "AlreadyExists");
}

#[tokio::test]
async fn a_generated_secret_changes_only_when_its_generator_is_sent_again() {
    let bench = Bench::new();
    let recipe = json!({"SecretStringTemplate": r#"{"user": "a"}"#, "GenerateStringKey": "key", "PasswordLength": 12});
    let arn = bench.create(SECRET, json!({"GenerateSecretString": recipe})).await.unwrap();
    let first = value(&bench, &arn, None).await.unwrap();
    assert_eq!(serde_json::from_str::<Json>(&first).unwrap()["key"].as_str().unwrap().len(), 12);
    bench.update(SECRET, &arn, json!([add("/Description", "d")])).await.unwrap();
    assert_eq!(value(&bench, &arn, None).await.unwrap(), first);
    bench.update(SECRET, &arn, json!([add("/GenerateSecretString", recipe)])).await.unwrap();
    assert_ne!(value(&bench, &arn, None).await.unwrap(), first);
}

#[tokio::test]
async fn a_parameter_has_versions_and_a_secure_one_needs_decrypting() {
    let bench = Bench::new();
    let ssm = async |target, body: Json| post(&bench, "ssm", Some(target), &body.to_string()).await;
    let get = async |name: &str, decrypt: bool| {
        let reply = ssm("AmazonSSM.GetParameter", json!({"Name": name, "WithDecryption": decrypt})).await?;
        Ok::<_, String>(
            serde_json::from_str::<Json>(&reply).unwrap()["Parameter"]["Value"].as_str().unwrap().to_owned(),
        )
    };
    bench.create("AWS::SSM::Parameter", json!({"Name": "/a/b", "Type": "String", "Value": "1"})).await.unwrap();
    assert_says(ssm("AmazonSSM.PutParameter", json!({"Name": "/a/b", "Value": "2"})).await, "ParameterAlreadyExists");
    ssm("AmazonSSM.PutParameter", json!({"Name": "/a/b", "Value": "2", "Overwrite": true})).await.unwrap();
    assert_eq!((get("/a/b", false).await, get("/a/b:1", false).await), (Ok("2".into()), Ok("1".into())));
    assert_says(get("/a/b:3", false).await, "ParameterVersionNotFound");
    bench.control(json!({"do": "parameter", "name": "key", "value": "v", "type": "SecureString"}));
    assert_eq!(get("key", true).await.unwrap(), "v");
    assert_ne!(get("key", false).await.unwrap(), "v");
}

#[tokio::test]
async fn the_caller_the_exports_and_the_types_can_be_looked_up() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "account": "210987654321", "page_size": 1}));
    let caller = aws_sdk_sts::Client::new(&bench.config).get_caller_identity().send().await.unwrap();
    assert_eq!(caller.account(), Some("210987654321"));
    let (session, call) = (Session::at(bench.sandbox.url()), |name| Call::read(Service::CloudFormation, name, ""));
    for name in ["a", "b"] {
        bench.control(json!({"do": "export", "name": name, "value": "<&>"}));
    }
    let exports = CLOUDFORMATION.query(call("ListExports"), &[]).list(&session, "Exports").await.unwrap();
    assert_eq!(exports.iter().filter_map(|it| it.text_at("Value")).collect::<Vec<_>>(), ["<&>", "<&>"]);
    let schema = CLOUDFORMATION.query(call("DescribeType"), &[("TypeName", SECRET)]).send(&session).await;
    assert!(crate::schema::Schema::parse(SECRET, schema.unwrap().text_at("Schema").unwrap()).is_some());
    let listed =
        post(&bench, "cloudformation", None, "Action=ListTypes&Version=2010-05-15&Visibility=PUBLIC").await.unwrap();
    assert_eq!(["TypeName", "NextToken"].map(|tag| xml_texts(&listed, tag).len()), [1, 1]);
}
