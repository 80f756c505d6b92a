use aws_sdk_pipes::types::{
    PipeTargetEcsTaskParameters, PipeTargetParameters, PlacementStrategy, UpdatePipeSourceParameters,
    UpdatePipeSourceSelfManagedKafkaParameters,
};

use super::*;

const PIPE: &str = "AWS::Pipes::Pipe";

async fn kafka_pipe() -> (Bench, Json) {
    let bench = Bench::new();
    let kafka = json!({"TopicName": "orders", "BatchSize": 10, "MaximumBatchingWindowInSeconds": 5});
    let source = json!({"SelfManagedKafkaParameters": kafka});
    let model = json!({"Name": "p", "RoleArn": "r", "Source": "smk://b", "Target": "t", "SourceParameters": source});
    bench.create(PIPE, model).await.unwrap();
    (bench, source)
}

#[tokio::test]
async fn no_patch_can_carry_a_kafka_source_and_none_needs_to() {
    let (bench, source) = kafka_pipe().await;
    assert_says(bench.update(PIPE, "p", json!([add("/SourceParameters", source.clone())])).await, "NotUpdatable");
    let stripped = json!({"SelfManagedKafkaParameters": {"BatchSize": 20}});
    assert_says(bench.update(PIPE, "p", json!([add("/SourceParameters", stripped)])).await, "required key [TopicName]");
    bench.update(PIPE, "p", json!([add("/Enrichment", "e")])).await.unwrap();
    assert_eq!(bench.model(PIPE)["SourceParameters"], source);
}

#[tokio::test]
async fn a_native_update_keeps_the_topic_and_resets_omitted_siblings() {
    let (bench, _) = kafka_pipe().await;
    let client = aws_sdk_pipes::Client::new(&bench.config);
    let kafka = UpdatePipeSourceSelfManagedKafkaParameters::builder().batch_size(20).build();
    let source = UpdatePipeSourceParameters::builder().self_managed_kafka_parameters(kafka).build();
    let spread = PlacementStrategy::builder().field("zone").build();
    let task = PipeTargetEcsTaskParameters::builder().task_definition_arn("t").placement_strategy(spread);
    let target = PipeTargetParameters::builder().ecs_task_parameters(task.build().unwrap()).build();
    let update = client.update_pipe().name("p").role_arn("r").source_parameters(source);
    update.target_parameters(target.clone()).send().await.unwrap();

    let model = bench.model(PIPE);
    assert_eq!(
        model["SourceParameters"]["SelfManagedKafkaParameters"],
        json!({"TopicName": "orders", "BatchSize": 20})
    );
    assert_eq!(model["TargetParameters"]["EcsTaskParameters"]["PlacementStrategy"], json!([{"Field": "zone"}]));
    assert_eq!(client.describe_pipe().name("p").send().await.unwrap().target_parameters, Some(target));
    assert_says(client.describe_pipe().name("q").send().await.map_err(said), "NotFoundException");
}
