use super::*;

const PIPE: &str = "
    Name: orders
    RoleArn: arn:aws:iam::123456789012:role/pipe
    Source: smk://broker.example.com:9092
    Target: arn:aws:sqs:us-east-1:123456789012:orders
    Description: old
    SourceParameters:
      SelfManagedKafkaParameters: {TopicName: orders, BatchSize: 10, MaximumBatchingWindowInSeconds: 7}";

#[tokio::test]
async fn a_native_update_carries_every_change_and_keeps_what_it_does_not_declare() {
    let bench = Bench::new("AWS::Pipes::Pipe");
    let id = bench.create(&yaml(PIPE)).await;
    bench.control("{do: settings, operation_ms: 50}");
    let declared = yaml(&PIPE.replace(", MaximumBatchingWindowInSeconds: 7", ""));
    let changes = "{Description: null, DesiredState: STOPPED,
                    SourceParameters: {SelfManagedKafkaParameters: {BatchSize: 50}}}";
    bench.change(&id, &declared, changes).await.unwrap();
    let stored = bench.stored().remove(0);
    let source = yaml("{TopicName: orders, BatchSize: 50, MaximumBatchingWindowInSeconds: 7}");
    assert_eq!(stored["SourceParameters"]["SelfManagedKafkaParameters"], source);
    assert_eq!((stored["Description"].as_str().unwrap_or_default(), &stored["DesiredState"]), ("", &json!("STOPPED")));
    assert!(bench.calls("UpdateResource").is_empty());
}

#[tokio::test]
async fn a_pipe_that_is_gone_is_not_found() {
    let outcome = Bench::new("AWS::Pipes::Pipe").change(&Identifier("orders".into()), &yaml(PIPE), "{}").await;
    assert_eq!(outcome.unwrap_err().kind, ErrorKind::NotFound);
}
