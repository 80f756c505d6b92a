use super::*;

const SECRET: &str = "AWS::SecretsManager::Secret";

async fn value(bench: &Bench, id: &str, stage: Option<&str>) -> Result<String, String> {
    let request = aws_sdk_secretsmanager::Client::new(&bench.config).get_secret_value().secret_id(id);
    Ok(request.set_version_stage(stage.map(str::to_owned)).send().await.map_err(said)?.secret_string.unwrap())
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
    let client = aws_sdk_ssm::Client::new(&bench.config);
    let get = async |name: &str, decrypt| {
        let reply = client.get_parameter().name(name).with_decryption(decrypt).send().await.map_err(said)?;
        Ok::<_, String>(reply.parameter.unwrap().value.unwrap())
    };
    bench.create("AWS::SSM::Parameter", json!({"Name": "/a/b", "Type": "String", "Value": "1"})).await.unwrap();
    assert_says(client.put_parameter().name("/a/b").value("2").send().await.map_err(said), "ParameterAlreadyExists");
    client.put_parameter().name("/a/b").value("2").overwrite(true).send().await.unwrap();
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
    let client = aws_sdk_cloudformation::Client::new(&bench.config);
    for name in ["a", "b"] {
        bench.control(json!({"do": "export", "name": name, "value": "<&>"}));
    }
    let exports = client.list_exports().into_paginator().items().send().try_collect().await.unwrap();
    assert_eq!(exports.iter().filter_map(|export| export.value()).collect::<Vec<_>>(), ["<&>", "<&>"]);
    let described = client.describe_type().type_name(SECRET).send().await.unwrap();
    assert!(crate::schema::Schema::parse(SECRET, described.schema().unwrap()).is_some());
    let listed = client.list_types().visibility("PUBLIC".into()).send().await.unwrap();
    assert_eq!((listed.type_summaries().len(), listed.next_token.is_some()), (1, true));
}
