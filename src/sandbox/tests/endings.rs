//! Operations whose reports differ from what happened.

use super::*;

const LOGS: &str = "AWS::Logs::LogGroup";

async fn with_log_group(fault: Json) -> Bench {
    let bench = Bench::new();
    bench.create(LOGS, json!({"LogGroupName": "a"})).await.unwrap();
    bench.control(fault);
    bench
}

#[tokio::test]
async fn no_read_finds_the_scaling_policy_of_a_table() {
    let (bench, policy) = (Bench::new(), "AWS::ApplicationAutoScaling::ScalingPolicy");
    let model = |on| json!({"PolicyName": "p", "PolicyType": "t", "ResourceId": "r", "ScalableDimension": on});
    let table = model("dynamodb:table:WriteCapacityUnits");
    let id = bench.create(policy, table.clone()).await.unwrap();
    assert_says(bench.read(policy, &id).await, "ResourceNotFoundException");
    assert_says(bench.create(policy, table.clone()).await, "AlreadyExists");
    bench.delete(policy, &id).await.unwrap();
    bench.create(policy, table).await.unwrap();
    bench.read(policy, &bench.create(policy, model("ecs:service:DesiredCount")).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn deleting_a_lightsail_database_works_and_reports_failure() {
    let (bench, database) = (Bench::new(), "AWS::Lightsail::Database");
    bench.control(json!({"do": "put", "type": database, "identifier": "d", "model": {}}));
    assert_says(bench.delete(database, "d").await, "InvalidRequest");
    assert_says(bench.read(database, "d").await, "ResourceNotFoundException");
}

#[tokio::test]
async fn a_failed_write_works_only_if_the_fault_says_so() {
    let bench = with_log_group(json!({"do": "fault", "effect": "fail"})).await;
    assert_says(bench.delete(LOGS, "a").await, "injected");
    bench.control(json!({"do": "fault", "effect": "fail", "took_effect": true, "times": 2}));
    assert_says(bench.update(LOGS, "a", json!([add("/RetentionInDays", 7)])).await, "injected");
    assert_eq!(bench.model(LOGS)["RetentionInDays"], 7);
    assert_says(bench.delete(LOGS, "a").await, "injected");
    assert_says(bench.read(LOGS, "a").await, "ResourceNotFoundException");
}

#[tokio::test]
async fn an_ignored_delete_reports_success() {
    let bench = with_log_group(json!({"do": "fault", "effect": "ignore"})).await;
    bench.delete(LOGS, "a").await.unwrap();
    bench.read(LOGS, "a").await.unwrap();
}

#[tokio::test]
async fn a_live_resource_reads_as_absent_so_many_times() {
    let bench = with_log_group(json!({"do": "fault", "effect": "not_found", "times": 2})).await;
    for name in ["a", "never-made", "a"] {
        assert_says(bench.read(LOGS, name).await, "ResourceNotFoundException");
    }
    bench.read(LOGS, "a").await.unwrap();
}

#[tokio::test]
async fn a_garbled_reply_hides_a_call_that_worked() {
    let bench = with_log_group(json!({"do": "fault", "effect": "garble", "status": 404, "message": "Gone"})).await;
    let error = bench.api.delete_resource().type_name(LOGS).identifier("a").send().await.unwrap_err();
    let reply = error.raw_response().unwrap();
    assert_eq!((reply.status().as_u16(), reply.body().bytes(), error.code()), (404, Some(&b"Gone"[..]), None));
    assert_says(bench.read(LOGS, "a").await, "ResourceNotFoundException");
}
