//! Eventual consistency: errors that stop after a lag.

use tempfile::TempDir;

use super::*;

const QUEUE: &str = "AWS::SQS::Queue";
const KEY: &str = "AWS::KMS::Key";
const ROLE_ARN: &str = "arn:aws:iam::123456789012:role/r";

/// Each lag refuses one request.
fn counting() -> Bench {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "lag_refusals": 1}));
    bench
}

async fn assert_refused_once(bench: &Bench, type_name: &str, model: Json, words: &str) {
    assert_says(bench.create(type_name, model.clone()).await, words);
    bench.create(type_name, model).await.unwrap();
}

async fn create_role(bench: &Bench) {
    bench.create("AWS::IAM::Role", json!({"RoleName": "r", "AssumeRolePolicyDocument": {}})).await.unwrap();
}

async fn create_and_delete(bench: &Bench, type_name: &str, model: Json) {
    bench.delete(type_name, &bench.create(type_name, model).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn a_new_role_is_unknown_to_other_services() {
    let policy = json!({"Statement": [{"Principal": {"AWS": [ROLE_ARN, ROLE_ARN]}}]});
    for (type_name, model, words) in [
        (KEY, json!({"KeyPolicy": policy}), "invalid principals"),
        (KEY, json!({"KeyPolicy": policy.to_string()}), "invalid principals"),
        ("AWS::SQS::QueueInlinePolicy", json!({"Queue": "q", "PolicyDocument": policy}), "the parameter Policy"),
        ("AWS::Lambda::Function", json!({"Role": ROLE_ARN, "Code": {}}), "cannot be assumed by Lambda"),
    ] {
        let bench = counting();
        create_role(&bench).await;
        assert_refused_once(&bench, type_name, model, words).await;
    }
}

#[tokio::test]
async fn a_new_role_is_refused_in_an_update_too_but_only_as_a_principal() {
    let bench = counting();
    create_role(&bench).await;
    let id = bench.create(KEY, json!({"KeyPolicy": {"Statement": {"Resource": ROLE_ARN}}})).await.unwrap();
    let patch = json!([add("/KeyPolicy/Statement/Principal", json!({"AWS": ROLE_ARN}))]);
    assert_says(bench.update(KEY, &id, patch.clone()).await, "invalid principals");
    bench.update(KEY, &id, patch).await.unwrap();
}

#[tokio::test]
async fn a_new_web_acl_cannot_be_associated() {
    let (bench, acl) = (counting(), "AWS::WAFv2::WebACL");
    let visibility = json!({"MetricName": "m", "CloudWatchMetricsEnabled": true, "SampledRequestsEnabled": true});
    bench.create(acl, json!({"Scope": "REGIONAL", "DefaultAction": {}, "VisibilityConfig": visibility})).await.unwrap();
    let model = json!({"ResourceArn": "r", "WebACLArn": bench.model(acl)["Arn"]});
    assert_refused_once(&bench, "AWS::WAFv2::WebACLAssociation", model, "retrieve the resource").await;
}

#[tokio::test]
async fn a_secret_name_cools_down_for_both_apis() {
    let (bench, secret) = (Bench::new(), "AWS::SecretsManager::Secret");
    bench.control(json!({"do": "settings", "lag_refusals": 2}));
    create_and_delete(&bench, secret, json!({"Name": "s"})).await;
    let native = aws_sdk_secretsmanager::Client::new(&bench.config).create_secret().name("s");
    assert_says(native.send().await.map_err(said), "already scheduled for deletion");
    assert_refused_once(&bench, secret, json!({"Name": "s"}), "already scheduled for deletion").await;
}

#[tokio::test]
async fn a_group_is_held_after_its_load_balancer_is_gone() {
    let (bench, group) = (counting(), "AWS::EC2::SecurityGroup");
    let id = bench.create(group, json!({"GroupDescription": "d"})).await.unwrap();
    create_and_delete(&bench, "AWS::ElasticLoadBalancingV2::LoadBalancer", json!({"SecurityGroups": [id]})).await;
    assert_says(bench.delete(group, &id).await, &format!("resource {id} has a dependent object"));
    bench.delete(group, &id).await.unwrap();
}

#[tokio::test]
async fn a_queue_name_cools_down_by_the_clock_across_processes() {
    let (folder, model) = (TempDir::new().unwrap(), json!({"QueueName": "q"}));
    let open = || Bench::with(Options { port: 0, folder: Some(folder.path().to_owned()) });
    create_and_delete(&open(), QUEUE, model.clone()).await;
    let bench = open();
    assert_eq!(bench.control(json!({"do": "settings"}))["lag_ms"], 1500);
    bench.control(json!({"do": "settings", "lag_ms": 600_000}));
    assert_says(bench.create(QUEUE, model.clone()).await, "Throttling: You must wait 60 seconds");
    bench.create(QUEUE, json!({"QueueName": "other"})).await.unwrap();
    bench.control(json!({"do": "settings", "lag_ms": 20}));
    tokio::time::sleep(std::time::Duration::from_millis(25)).await;
    bench.create(QUEUE, model).await.unwrap();
}

#[tokio::test]
async fn lags_can_be_switched_off() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "lag_ms": 0}));
    for _ in 0..2 {
        create_and_delete(&bench, QUEUE, json!({"QueueName": "q"})).await;
    }
}
