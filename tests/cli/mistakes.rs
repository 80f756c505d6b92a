//! A mistake in a spec exits 1 with its place and its cure, before any request.

use crate::harness::*;

#[track_caller]
fn refusal(spec: &str) -> Outcome {
    let world = World::new(spec);
    let refused = world.exits(1, "apply --yes");
    world.cloud.expect_no_request();
    refused
}

#[test]
fn all_mistakes_are_reported_at_once_with_what_was_probably_meant() {
    refusal(
        "\
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionDays: 7
  Jobs:
    Type: AWS::SQS::Queu
  Alerts:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: !Ref Log
",
    )
    .says_in_order(&["cloudrec.yaml:5:7", "RetentionDays:", "RetentionInDays"])
    .says_in_order(&["cloudrec.yaml:7:11", "AWS::SQS::Queue", "schema update AWS::SQS::Queu"])
    .says_in_order(&["cloudrec.yaml:11:", "Logs"]);
}

#[test]
fn a_cycle_is_spelled_out() {
    let spec = "
Resources:
  A: {Type: AWS::SNS::Topic, DependsOn: B}
  B: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Ref C}}
  C: {Type: AWS::SNS::Topic, Properties: {DisplayName: !GetAtt A.TopicName}}
";
    refusal(spec).says("cycle").says_in_order(&["A ", " B ", " C ", " A"]);
}

#[test]
fn what_needs_cloudformation_itself_is_refused_by_name() {
    refusal("Resources:\n  Api: {Type: AWS::Serverless::Api}\n").says("SAM");
    refusal(&format!("{LOGS}    CreationPolicy: {{}}\n")).says("CreationPolicy");
    refusal("Resources:\n  Grant: {Type: AWS::RDS::DBSecurityGroup}\n").says("AWS::EC2::SecurityGroup");
}

#[test]
fn a_tab_or_a_second_document_is_named_as_the_cause() {
    refusal("Resources:\n\tLogs: {}\n").says("tab").says("cloudrec.yaml:2");
    refusal(&format!("{LOGS}---\n{LOGS}")).says("document").says("cloudrec.yaml:7");
}

#[test]
fn a_broken_rule_stops_the_apply() {
    let rules = "
Parameters:
  Stage: {Type: String, Default: prod}
Rules:
  NotProd:
    Assertions: [{Assert: !Not [!Equals [!Ref Stage, prod]], AssertDescription: This stack is not for production}]
";
    refusal(&format!("{rules}{LOGS}")).says("This stack is not for production");
}

#[test]
fn a_spec_beyond_the_limits_is_refused() {
    refusal(&format!("Metadata: {}{}\n{LOGS}", "[".repeat(5000), "]".repeat(5000))).says("levels");
    let level = |n: usize| format!("  a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 10].join(", "));
    refusal(&format!("Metadata:\n  a0: &a0 x\n{}{LOGS}", (1..12).map(level).collect::<String>())).says("alias");
}

#[test]
fn a_folder_or_a_binary_file_is_not_a_spec() {
    let world = World::empty();
    world.write("infra/logo.png", b"\x89PNG\r\n\x1a\n\x00\xff\xfe");
    world.exits(1, "plan infra").says("infra");
    world.exits(1, "plan infra/logo.png").says("infra/logo.png");
    world.exits(1, "plan").says("cloudrec init");
}

#[test]
fn a_hint_offers_nothing_read_only_and_a_type_may_lack_its_first_part() {
    let queues = (0..120).map(|n| format!("  R{n}: {{Type: AWS::SQS::Queue, Properties: {{Foo: 1}}}}\n"));
    let outcome = refusal(&format!("Resources:\n{}", queues.collect::<String>()));
    outcome.says("choose from").never_says("QueueUrl").says("… and more");
    World::empty().exits(1, "schema show IAM::Role").says("Did you mean AWS::IAM::Role?");
}
