use super::*;
use crate::sandbox::model;
use crate::schema::Registry;

const QUEUE: &str = "AWS::SQS::Queue";
const LOGS: &str = "AWS::Logs::LogGroup";
const FUNCTION: &str = "AWS::Lambda::Function";
const ROLE: &str = "AWS::IAM::Role";
const ROLE_POLICY: &str = "AWS::IAM::RolePolicy";

#[tokio::test]
async fn a_queue_is_made_changed_and_deleted() {
    let bench = Bench::new();
    let tags = json!([{"Key": "a", "Value": "1"}, {"Key": "b", "Value": "2"}]);
    let url = bench.create(QUEUE, json!({"QueueName": "jobs", "Tags": tags})).await.unwrap();
    assert_eq!(url, "https://sqs.us-east-1.amazonaws.com/123456789012/jobs");
    assert_says(bench.create(QUEUE, json!({"QueueName": "jobs"})).await, "AlreadyExists");
    bench.update(QUEUE, &url, json!([add("/DelaySeconds", 5)])).await.unwrap();
    let live = bench.read(QUEUE, &url).await.unwrap();
    assert_eq!(live["Arn"], "arn:aws:sqs:us-east-1:123456789012:jobs");
    assert_eq!((&live["DelaySeconds"], &live["Tags"][0]["Key"]), (&json!(5), &json!("b")));
    bench.delete(QUEUE, &url).await.unwrap();
    assert_says(bench.read(QUEUE, &url).await, "ResourceNotFoundException");
    assert_says(bench.delete(QUEUE, &url).await, "NotFound");
}

#[tokio::test]
async fn bad_models_and_types_are_refused_at_once() {
    let bench = Bench::new();
    assert_says(bench.create(QUEUE, json!({"X": 1})).await, "(#: extraneous key [X] is not permitted)");
    assert_says(bench.create(QUEUE, json!({"DelaySeconds": "1"})).await, "expected type: Integer, found: String");
    assert_says(bench.create(QUEUE, json!({"Tags": [{"Value": ""}]})).await, "#/Tags/0: required key [Key] not found");
    assert_says(bench.create(QUEUE, json!({"Arn": "x"})).await, "readOnlyProperties");
    assert_says(bench.create(QUEUE, json!([])).await, "expected type: JSONObject");
    assert_says(bench.create("AWS::No::Such", json!({})).await, "TypeNotFoundException");
    assert_says(bench.create("AWS::CloudFormation::WaitCondition", json!({})).await, "UnsupportedActionException");
}

#[tokio::test]
async fn illegal_patches_are_refused_and_omitted_write_only_values_are_lost() {
    let bench = Bench::new();
    let model = json!({"FunctionName": "f", "Role": "r", "Code": {"ZipFile": "x"}, "PublishToLatestPublished": true});
    bench.create(FUNCTION, model).await.unwrap();
    assert_eq!(bench.read(FUNCTION, "f").await.unwrap()["Code"], json!({}));
    for (operation, refusal) in [
        (
            add("/PackageType", "Zip"),
            "NotUpdatableException: Invalid patch update: createOnlyProperties [/properties/P",
        ),
        (add("/Arn", "x"), "readOnlyProperties [/properties/Arn] cannot be updated"),
        (json!({"op": "remove", "path": "/Arn"}), "readOnlyProperties [/properties/Arn] cannot be updated"),
        (json!({"op": "replace", "path": "/Code/ZipFile", "value": "y"}), "can only be updated using 'add'"),
        (json!({"op": "replace", "path": "/Handler", "value": "y"}), "noSuchPath in source, path provided: //Handler"),
        (json!({"op": "test", "path": "/Role", "value": "y"}), "value mismatch"),
        (json!({"op": "remove", "path": "/Role"}), "required key [Role] not found"),
    ] {
        assert_says(bench.update(FUNCTION, "f", json!([operation])).await, refusal);
    }
    assert_eq!(bench.model(FUNCTION)["PublishToLatestPublished"], true);
    bench.update(FUNCTION, "f", json!([add("/Timeout", 9)])).await.unwrap();
    assert_eq!(bench.model(FUNCTION).get("PublishToLatestPublished"), None);
}

#[tokio::test]
async fn a_client_token_replays_conflicts_and_expires() {
    let bench = Bench::new();
    let send = async |model: &str| {
        let request = bench.api.create_resource().type_name(QUEUE).client_token("t").desired_state(model);
        request.send().await.map(|reply| reply.progress_event.unwrap()).map_err(said)
    };
    let first = send("{}").await.unwrap();
    assert_eq!(first.identifier, None);
    assert_eq!(send("{}").await.unwrap().request_token, first.request_token);
    assert_says(send(r#"{"DelaySeconds": 1}"#).await, first.request_token().unwrap());
    bench.control(json!({"do": "expire_tokens"}));
    assert_ne!(send("{}").await.unwrap().request_token, first.request_token);
    assert_eq!(bench.api.list_resource_requests().send().await.unwrap().resource_request_status_summaries().len(), 2);
}

#[tokio::test]
async fn a_busy_resource_refuses_another_operation_and_cancelling_undoes_nothing() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "operation_ms": 600_000}));
    assert_says(bench.create(LOGS, json!({"LogGroupName": "a"})).await, "IN_PROGRESS");
    let refusal = bench.delete(LOGS, "a").await.unwrap_err();
    assert!(refusal.starts_with("ConcurrentOperationException"));
    let cancel = bench.api.cancel_resource_request().request_token(refusal.rsplit(' ').next().unwrap());
    assert_says(bench.finish(cancel.send().await.unwrap().progress_event).await, "CANCEL_COMPLETE");
    assert_eq!(bench.model(LOGS)["LogGroupName"], "a");
}

#[tokio::test]
async fn a_listing_needs_its_parent_and_pages() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "page_size": 1}));
    for (table, block) in [("a", "10.0.0.0/8"), ("b", "10.0.0.0/8"), ("a", "0.0.0.0/0")] {
        bench.create("AWS::EC2::Route", json!({"RouteTableId": table, "DestinationCidrBlock": block})).await.unwrap();
    }
    let list = bench.api.list_resources().type_name("AWS::EC2::Route");
    assert_says(list.clone().send().await.map_err(said), "Required property: [RouteTableId]");
    let pages = list.resource_model(r#"{"RouteTableId": "a"}"#).into_paginator().send().try_collect().await.unwrap();
    let found: Vec<_> = pages.iter().map(|page| page.resource_descriptions()[0].identifier().unwrap()).collect();
    assert_eq!(found, ["a|0.0.0.0/0", "a|10.0.0.0/8"]);
    bench.read("AWS::EC2::Route", r#"{"CidrBlock": "0.0.0.0/0", "RouteTableId": "a"}"#).await.unwrap();
    assert_says(bench.read("AWS::EC2::Route", "a").await, "is not valid for identifier");
}

#[tokio::test]
async fn a_network_is_deleted_from_the_inside_out() {
    let bench = Bench::new();
    let vpc = bench.create("AWS::EC2::VPC", json!({"CidrBlock": "10.0.0.0/16"})).await.unwrap();
    let subnet = bench.create("AWS::EC2::Subnet", json!({"VpcId": vpc})).await.unwrap();
    assert_says(bench.delete("AWS::EC2::VPC", &vpc).await, &subnet);
    bench.delete("AWS::EC2::Subnet", &subnet).await.unwrap();
    bench.delete("AWS::EC2::VPC", &vpc).await.unwrap();
}

#[tokio::test]
async fn a_role_shows_its_policies_and_an_update_can_drop_them() {
    let bench = Bench::new();
    bench.create(ROLE, json!({"RoleName": "r", "AssumeRolePolicyDocument": {}})).await.unwrap();
    bench.create(ROLE_POLICY, json!({"RoleName": "r", "PolicyName": "p", "PolicyDocument": {}})).await.unwrap();
    bench.update(ROLE, "r", json!([add("/Description", "d")])).await.unwrap();
    assert_eq!(bench.read(ROLE, "r").await.unwrap()["Policies"], json!([{"PolicyName": "p", "PolicyDocument": {}}]));
    bench.update(ROLE, "r", json!([add("/Policies", json!([]))])).await.unwrap();
    assert_says(bench.read(ROLE_POLICY, "p|r").await, "ResourceNotFoundException");
}

#[tokio::test]
async fn updating_a_launch_template_adds_a_version() {
    let (bench, template) = (Bench::new(), "AWS::EC2::LaunchTemplate");
    let id = bench.create(template, json!({"LaunchTemplateData": {}})).await.unwrap();
    bench.update(template, &id, json!([add("/LaunchTemplateData", json!({"ImageId": "a"}))])).await.unwrap();
    assert_eq!(bench.read(template, &id).await.unwrap()["LatestVersionNumber"], "2");
}

#[tokio::test]
async fn injected_faults_strike_in_turn() {
    let bench = Bench::new();
    let create = async |name: &str| bench.create(LOGS, json!({"LogGroupName": name})).await;
    bench.control(json!({"do": "fault", "effect": "fail", "code": "NotStabilized", "remnant": true, "skip": 1}));
    create("a").await.unwrap();
    assert_says(create("b").await, "NotStabilized");
    bench.control(json!({"do": "fault", "effect": "drop", "operation": "CreateResource"}));
    assert_says(create("c").await, "no reply");
    bench.control(json!({"do": "fault", "effect": "refuse", "type": LOGS, "code": "AccessDeniedException"}));
    assert_says(create("d").await, "AccessDeniedException");
    assert_eq!(bench.control(json!({"do": "resources"})).as_array().unwrap().len(), 3);
    bench.control(json!({"do": "fault", "effect": "ignore"}));
    bench.update(LOGS, "a", json!([add("/RetentionInDays", 7)])).await.unwrap();
    assert_eq!(bench.read(LOGS, "a").await.unwrap().get("RetentionInDays"), None);
    bench.control(json!({"do": "fault", "effect": "hang"}));
    assert!(tokio::time::timeout(std::time::Duration::from_millis(100), create("e")).await.is_err());
}

#[tokio::test]
async fn requests_beyond_the_rate_are_throttled_and_counted() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "rate": 0.001}));
    assert_says(bench.read(LOGS, "a").await, "ResourceNotFoundException");
    assert_says(bench.read(LOGS, "a").await, "ThrottlingException: Rate exceeded");
    let log = bench.control(json!({"do": "calls", "clear": true}));
    assert_eq!((&log["total"], &log["refused"], &log["calls"][1]["identifier"]), (&json!(2), &json!(1), &json!("a")));
    assert_eq!(bench.control(json!({"do": "calls"}))["calls"], json!([]));
}

#[test]
fn every_type_gets_an_identifier_and_its_attributes() {
    let (sandbox, registry) = (Sandbox::start(Options::default()).unwrap(), Registry::bundled());
    for name in registry.names().iter().filter(|name| !name.starts_with("GCP::")) {
        let schema = registry.get(name).unwrap();
        let placed = sandbox.control(json!({"do": "put", "type": name, "model": {}})).unwrap();
        assert_ne!(placed["identifier"], "", "{name}");
        let top_level = schema.read_only.exact_paths().filter(|path| path.steps().len() == 1);
        for path in top_level.filter(|path| schema.root().at(path).is_described()) {
            assert!(model::get(&placed["model"], &path).is_some(), "{name} lacks {path}");
        }
    }
}
