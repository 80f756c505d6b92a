//! A writeOnly parent that holds createOnly values: three edits, and three routes.

use serde_json::json;

use crate::harness::*;

const PIPE: &str = "AWS::Pipes::Pipe";

#[test]
fn an_enrichment_change_is_one_update_that_spares_the_source() {
    let world = World::applied(&example("pipe-kafka.yaml"));
    let source = world.cloud.model(PIPE)["SourceParameters"].take();
    world.edit("enrich-v1", "enrich-v2");
    world.ok("apply --yes").never_says("UpdatePipe");
    world.cloud.expect_writes("Update Pipe");
    assert_eq!(world.cloud.model(PIPE)["SourceParameters"], source);
    world.expect_settled();
}

#[test]
fn a_topic_change_is_a_violation_before_any_request() {
    let world = World::applied(&example("pipe-kafka.yaml"));
    world.edit("TopicName: orders", "TopicName: refunds");
    world.exits(3, "apply --yes").says("/SourceParameters/SelfManagedKafkaParameters/TopicName");
    world.cloud.expect_no_request();
}

#[test]
fn a_batch_size_changes_in_place_for_every_kind_of_source() {
    let login = json!({"BasicAuth": "arn:aws:secretsmanager:us-east-1:123456789012:secret:broker"});
    let sources = [
        ("SelfManagedKafkaParameters", json!({"TopicName": "orders", "AdditionalBootstrapServers": ["b:9092"]})),
        ("ManagedStreamingKafkaParameters", json!({"TopicName": "orders", "ConsumerGroupID": "pipe"})),
        ("KinesisStreamParameters", json!({"StartingPosition": "LATEST", "ParallelizationFactor": 2})),
        ("DynamoDBStreamParameters", json!({"StartingPosition": "LATEST", "MaximumRetryAttempts": 3})),
        ("ActiveMQBrokerParameters", json!({"QueueName": "orders", "Credentials": login})),
        ("RabbitMQBrokerParameters", json!({"QueueName": "orders", "VirtualHost": "shop", "Credentials": login})),
        ("SqsQueueParameters", json!({"MaximumBatchingWindowInSeconds": 5})),
    ];
    for (kind, mut settings) in sources {
        settings["BatchSize"] = json!(10);
        let world = World::applied(&format!(
            "
Resources:
  Pipe:
    Type: AWS::Pipes::Pipe
    Properties:
      RoleArn: arn:aws:iam::123456789012:role/pipe
      Source: smk://broker:9092
      SourceParameters: {{{kind}: {settings}}}
      Target: arn:aws:sqs:us-east-1:123456789012:orders
      TargetParameters: {{InputTemplate: hello}}
"
        ));
        world.edit("\"BatchSize\":10", "\"BatchSize\":50");
        let applied = world.ok("apply --yes");
        if kind != "SqsQueueParameters" {
            applied.says("pipes:UpdatePipe");
            world.cloud.expect_writes("UpdatePipe");
        }
        settings["BatchSize"] = json!(50);
        let model = world.cloud.model(PIPE);
        assert_eq!(model["SourceParameters"], json!({kind: settings}));
        assert_eq!(model["TargetParameters"]["InputTemplate"], "hello", "{kind}");
        world.expect_settled();
    }
}

#[test]
fn a_native_update_carries_the_other_edits_of_the_same_apply() {
    let world = World::applied(&example("pipe-kafka.yaml"));
    world.edit("BatchSize: 10", "BatchSize: 50");
    world.edit("enrich-v1", "enrich-v2");
    world.edit("      Name: orders\n", "      Name: orders\n      Tags: {team: blue}\n");
    world.ok("apply --yes");
    let model = world.cloud.model(PIPE);
    assert_eq!(model["SourceParameters"]["SelfManagedKafkaParameters"]["BatchSize"], 50);
    assert!(text(&model["Enrichment"]).ends_with("enrich-v2"));
    assert_eq!(model["Tags"], json!({"team": "blue"}));
    world.edit("BatchSize: 50", "BatchSize: 20");
    world.edit("team: blue", "cost: shared");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(PIPE)["Tags"], json!({"cost": "shared"}));
    world.expect_settled();
}

#[test]
fn a_refused_native_update_is_planned_again() {
    let world = World::applied(&example("pipe-kafka.yaml"));
    world.edit("BatchSize: 10", "BatchSize: 50");
    world.cloud.refuse("UpdatePipe", "ValidationException", "The batch is too large");
    world.exits(1, "apply --yes").says("The batch is too large");
    world.plan().lists("update Pipe");
}
