//! What `--trace` records, and what it must never hold. Every secret here holds the word "canary".

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use crate::harness::*;

const FILE: &str = "trace.jsonl";
const TOKEN: &str = "no\"echo\\canary";
const PLANTED: &str = "
Parameters:
  Token: {Type: String, NoEcho: true}
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {DBInstanceIdentifier: shop, Engine: mysql, MasterUsername: admin, MasterUserPassword: literal-canary}
  Worker:
    Type: AWS::Lambda::Function
    Properties:
      FunctionName: provider
      Role: arn:aws:iam::123456789012:role/worker
      Code: {ZipFile: write-only-canary}
      Environment:
        Variables:
          LEVEL: chatty
          INSIDE: 'db://admin:{{resolve:secretsmanager:login:SecretString:password}}@host'
          ENCODED: {Fn::Base64: !Ref Token}
          IN_JSON: !Sub '{\"a\": \"${Token}\"}'
          PARAMETER: '{{resolve:ssm-secure:/key}}'
          GITHUB_TOKEN: keyed-canary
  Thing:
    Type: Custom::Thing
    Properties: {ServiceToken: !GetAtt Worker.Arn, Note: payload-canary}
  Key:
    Type: AWS::IAM::AccessKey
    Properties: {UserName: robot}
  Job:
    Type: GCP::Run::Job
    Properties:
      project: shop
      location: us-central1
      name: job
      template: {template: {containers: [{image: a, env: [{name: A, value: !Ref Token}]}]}}
";

/// The lines of the trace, which is searched for secrets first.
#[track_caller]
fn lines(world: &World) -> Vec<Json> {
    let content = world.read(FILE);
    for secret in ["canary", &BASE64_STANDARD.encode(TOKEN), "Signature", "AWS4-HMAC", "SecretAccessKey", "AKIA"] {
        assert_eq!(content.lines().find(|line| line.contains(secret)), None, "{secret}");
    }
    content.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn first<'a>(lines: &'a [Json], field: &str, value: &str) -> &'a Json {
    lines.iter().find(|line| line[field] == value).unwrap_or_else(|| panic!("no {value} in {lines:#?}"))
}

#[test]
fn no_secret_of_any_source_is_in_the_trace_of_a_whole_life() {
    let mut world = World::new(PLANTED);
    world.cloud.secret("login", r#"{"password": "first-canary", "other": "unused-canary"}"#);
    world.cloud.parameter("/key", "SecureString", "parameter-canary");
    world.cloud.control("bucket", json!({"name": "team"}));
    world.set("AWS_SECRET_ACCESS_KEY", "credential-canary");
    world.set("AWS_SESSION_TOKEN", "session-canary");
    world.set("GOOGLE_OAUTH_ACCESS_TOKEN", "google-canary");
    let flags = format!("--yes --state s3://team/app --trace {FILE}");
    world.ok(&format!("apply --parameter Token={TOKEN} {flags}"));
    let trace = lines(&world);
    assert!(text(&trace[0]["command"]).starts_with("cloudrec apply --"), "{}", trace[0]);
    assert_eq!(trace[trace.len() - 1]["exit"], 0);
    for operation in ["GetSecretValue", "GetParameter", "CreateAccessKey", "CreateJob", "PUT"] {
        let line = first(&trace, "operation", operation);
        assert_eq!([&line["request"], &line["reply"]], ["(withheld)"; 2]);
    }
    assert_eq!(first(&trace, "service", "lambda")["request"], "(withheld)");
    let is_create = |line: &&Json| line["operation"] == "CreateResource" && line["request"]["TypeName"] == FUNCTION;
    let variables = &trace.iter().find(is_create).unwrap()["request"]["DesiredState"]["Environment"]["Variables"];
    assert_eq!([&variables["LEVEL"], &variables["GITHUB_TOKEN"]], ["chatty", "(secret)"]);

    // The reads now hold the old values, which this run is not given.
    world.cloud.secret("login", r#"{"password": "second-canary"}"#);
    world.ok(&format!("apply --parameter Token=other-canary {flags}"));
    first(&lines(&world), "operation", "UpdateResource");
    world.ok(&format!("destroy --parameter Token=other-canary {flags}"));
    first(&lines(&world), "operation", "DeleteResource");
}

#[test]
fn a_read_that_the_run_never_examined_shows_no_value() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/KmsKeyId", json!("unknown-canary"));
    world.cloud.fault(json!({"effect": "hang", "operation": "GetCallerIdentity", "times": 99}));
    let running = world.start(&format!("plan --trace {FILE}"));
    eventually("the read is made", || !world.cloud.requests("GetResource").is_empty());
    running.signal("INT");
    running.finish().exited(1);
    let trace = lines(&world);
    assert_eq!(first(&trace, "operation", "GetResource")["request"]["Identifier"], "app");
    assert_eq!(first(&trace, "operation", "GetCallerIdentity")["status"], Json::Null);
}

#[test]
fn a_failure_is_recorded_with_its_message_and_without_the_echo() {
    let mut world = World::new(&format!("{LOGS}      Tags: [{{Key: a, Value: '{{{{resolve:env:KEY}}}}'}}]\n"));
    world.set("KEY", "variable-canary");
    world.cloud.fail("CreateResource", LOG_GROUP, "the tag variable-canary is bad");
    world.exits(1, &format!("apply --yes --trace {FILE}")).says("The trace is in");
    let is_failure = |line: &Json| line["reply"]["ProgressEvent"]["StatusMessage"] == "the tag (secret) is bad";
    assert!(lines(&world).iter().any(is_failure), "{}", world.read(FILE));
}

#[test]
fn a_file_that_is_no_trace_or_cannot_be_written_stops_the_run_at_once() {
    let world = World::new(LOGS);
    world.exits(1, &format!("apply --yes --trace {SPEC_FILE}")).says("is not an earlier trace");
    assert_eq!(world.read(SPEC_FILE), LOGS);
    world.exits(1, "apply --yes --trace missing/trace.jsonl").says("cannot write the trace");
    world.cloud.expect_no_request();
}

#[test]
fn an_earlier_runs_failure_does_not_quote_a_secret_that_has_since_changed() {
    let mut world = World::new(&format!("{LOGS}      Tags: [{{Key: a, Value: '{{{{resolve:env:KEY}}}}'}}]\n"));
    world.set("KEY", "old-canary");
    world.cloud.fail("CreateResource", LOG_GROUP, "the tag old-canary is bad");
    world.cloud.fault(json!({"effect": "hang", "operation": "GetResourceRequestStatus"}));
    let running = world.start("apply --yes");
    eventually("the request is polled", || world.cloud.has_unanswered_call());
    running.kill();
    world.set("KEY", "another-value");
    world.run(&format!("apply --yes --trace {FILE}")).says("message is withheld").never_says("canary");
    first(&lines(&world), "operation", "GetResourceRequestStatus");
    assert!(world.files().values().all(|content| !content.contains("canary")));
}

#[test]
fn a_write_only_value_is_withheld_in_a_native_call_and_in_part_of_a_message() {
    let world = World::new(&example("pipe-kafka.yaml").replace("TopicName: orders", "TopicName: topic-canary-1"));
    assert!(world.read(SPEC_FILE).contains("topic-canary-1"));
    world.cloud.fail("CreateResource", "AWS::Pipes::Pipe", "no such topic-canary here");
    world.exits(1, &format!("apply --yes --trace {FILE}"));
    assert!(
        lines(&world).iter().any(|line| line["reply"]["ProgressEvent"]["StatusMessage"] == "no such (secret) here")
    );
    world.ok("apply --yes");
    world.edit("BatchSize: 10", "BatchSize: 20");
    world.ok(&format!("apply --yes --trace {FILE}"));
    first(&lines(&world), "service", "pipes");
}

#[test]
fn a_trace_of_doctor_shows_what_was_simulated_and_only_its_owner_can_read_it() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new(LOGS);
    world.write(FILE, "");
    world.ok(&format!("doctor --trace {FILE}"));
    let trace = lines(&world);
    let simulated = &first(&trace, "operation", "SimulatePrincipalPolicy")["request"];
    assert!(text(&simulated["ActionNames.member.1"]).starts_with("cloudformation:"), "{simulated}");
    assert_eq!(world.path(FILE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_trace_that_the_run_replaced_is_not_announced() {
    let outcome = World::new(LOGS).ok("plan --trace same --out same");
    outcome.says("the run wrote another file of that name").never_says("The trace is in");
}

#[test]
fn an_interrupted_schema_update_leaves_its_trace() {
    let world = World::new(LOGS);
    let running = world.stall(&format!("schema update --trace {FILE}"), json!({"operation": "DescribeType"}));
    running.signal("INT");
    running.finish().exited(1).says("The trace is in");
    first(&lines(&world), "operation", "DescribeType");
}

#[test]
fn a_value_under_a_computed_name_is_in_no_source_line() {
    let world = World::new(
        "Parameters:
  Key: {Type: String, Default: DB_PASSWORD}
Resources:
  Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      ContainerDefinitions: [{Name: a, Image: a, Environment: [{Name: !Ref Key, Value: pair-canary-7}]}]
",
    );
    world.ok("validate").says("is a secret").never_says("canary");
}
