//! The first ten minutes: init, help, schemas, the IAM policy, and settings that are missing.

use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use crate::harness::*;

#[test]
fn init_writes_a_spec_that_applies_and_never_overwrites_one() {
    let world = World::empty();
    world.write(".gitignore", "target");
    world.ok("init");
    assert_eq!(world.read(".gitignore"), "target\n.cloudrec/\n*.plan\n");
    world.ok("apply --sandbox --yes").says("1 created");
    world.write(SPEC_FILE, LOGS);
    world.exits(1, "init").says("exists");
    assert_eq!(world.read(SPEC_FILE), LOGS);
}

#[test]
fn help_exits_0_and_a_usage_error_exits_1() {
    let world = World::empty();
    world.ok("apply --help").says("Examples:");
    world.ok("--version").says(env!("CARGO_PKG_VERSION"));
    world.exits(1, "aply").says("apply");
    world.exits(1, "plan --parallelism 0");
    world.exits(1, "watch --interval soon").says("30s");
}

#[test]
fn schema_show_marks_each_property_and_list_searches() {
    let world = World::empty();
    let shown = world.ok("schema show AWS::Pipes::Pipe");
    let row = |name: &str| shown.stdout.lines().find(|row| row.starts_with(&format!("│ /{name} "))).unwrap_or_default();
    for (name, mark) in
        [("RoleArn", "required"), ("Source", "createOnly"), ("SourceParameters", "writeOnly"), ("Arn", "readOnly")]
    {
        assert!(row(name).contains(mark), "{name} is {mark}{shown}");
    }
    shown.says("https://docs.aws.amazon.com/");
    world.ok("schema show AWS::Pipes::Pipe SourceParameters.SelfManagedKafkaParameters").says("TopicName");
    world.ok("schema show AWS::Logs::LogStream").says("LogGroupName|LogStreamName");
    world.ok("schema show AWS::EC2::Instance").says("needs --allow-delete. It has disks");
    world.ok("schema show AWS::IAM::Role").says("It holds no data. It says who may do what");
    world.exits(1, "schema show AWS::Pipes::Pipes").says("Did you mean AWS::Pipes::Pipe?");
    world.ok("schema list rds proxy").says("AWS::RDS::DBProxyTargetGroup").never_says("DBInstance");
    world.cloud.expect_no_request();
}

#[test]
fn a_fetched_schema_outranks_the_bundled_one_and_a_damaged_one_does_not() {
    let mut world = World::new(LOGS);
    world.set("CLOUDREC_CACHE", "cache");
    world.ok("schema update").says("Fetched 1 schema");
    world.append("      Colour: red\n");
    world.exits(1, "validate").says("schema update");

    // As if the service had gained the property.
    let file = files_under(&world.path("cache")).remove(0);
    let mut schema: Json = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    schema["properties"]["Colour"] = json!({"type": "string"});
    std::fs::write(&file, schema.to_string()).unwrap();
    world.ok("validate");

    std::fs::write(&file, "{").unwrap();
    world.write(SPEC_FILE, LOGS);
    world.ok("validate");
    world.exits(1, "schema update MyOrg::Net::Peering").says("no such type");
}

#[test]
fn the_iam_policy_covers_handlers_native_calls_secrets_and_state() {
    let mut world = World::new(&example("rds-proxy.yaml"));
    world.sign_out_of_aws();
    let reads =
        ["cloudformation:GetResource", "rds:DescribeDBProxyTargets", "secretsmanager:GetSecretValue", "s3:GetObject"];
    let writes = ["cloudformation:CreateResource", "ec2:CreateVpc", "rds:RegisterDBProxyTargets", "s3:PutObject"];
    let (full, read_only) =
        (world.ok("iam-policy --state s3://team/stacks"), world.ok("iam-policy --state s3://team/stacks --read-only"));
    for (read, write) in reads.into_iter().zip(writes) {
        full.says(read).says(write);
        read_only.says(read).never_says(write);
    }
    assert_eq!(full.says(":s3:::team/stacks/cloudrec/*").json()["Version"], "2012-10-17");
    world.cloud.expect_no_request();
}

#[track_caller]
fn expect_one_short_message(world: &World, cause: &str, next_step: &str) {
    let began = Instant::now();
    let failed = world.exits(1, "plan");
    assert!(began.elapsed() < Duration::from_secs(30), "it took {:?}", began.elapsed());
    failed.says(cause).says(next_step);
    assert!(failed.stderr.trim().lines().count() <= 4, "{failed}");
}

#[test]
fn missing_credentials_or_a_missing_region_give_one_short_message() {
    let mut world = World::new(NETWORK);
    world.sign_out_of_aws();
    expect_one_short_message(&world, "no AWS region", "--region");
    world.set("AWS_REGION", "us-east-1");
    expect_one_short_message(&world, "no AWS credentials", "--profile");
}

#[test]
fn a_profile_supplies_the_credentials_and_the_region() {
    let mut world = World::new(LOGS);
    world.sign_out_of_aws();
    world
        .write(".aws/config", "[profile prod]\nregion = eu-west-1\naws_access_key_id = a\naws_secret_access_key = b\n");
    world.ok("plan --profile prod").says("eu-west-1");
}

#[test]
fn expired_credentials_give_one_short_message() {
    let world = World::applied(NETWORK);
    world.cloud.refuse("GetResource", "ExpiredTokenException", "The security token is expired");
    expect_one_short_message(&world, "expired", "Renew");
}

#[test]
fn denied_access_points_to_the_iam_policy() {
    let world = World::applied(LOGS);
    world.cloud.refuse("GetResource", "AccessDeniedException", "not authorized to perform: cloudformation:GetResource");
    expect_one_short_message(&world, "cloudformation:GetResource", "cloudrec iam-policy");
}

#[test]
fn an_unreachable_endpoint_gives_one_short_message() {
    // A port that this test holds and does not listen on.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut world = World::new(NETWORK);
    world.set("AWS_ENDPOINT_URL", &format!("http://{}", socket.local_addr().unwrap()));
    expect_one_short_message(&world, "cannot be reached", "AWS_ENDPOINT_URL");
}

#[test]
fn a_misspelt_profile_is_named() {
    let mut world = World::new(LOGS);
    world.sign_out_of_aws();
    world.exits(1, "plan --profile absent").says("absent");
    world.exits(1, "plan --profile absent --region us-east-1").says("absent");
}

#[test]
fn a_named_profile_is_never_passed_over_for_keys_in_the_environment() {
    let world = World::new(LOGS);
    world.exits(1, "plan --profile absent").says("absent");
    world.write("keys.sh", r#": >asked; echo '{"Version": 1, "AccessKeyId": "a", "SecretAccessKey": "b"}'"#);
    world.write(".aws/config", "[profile prod]\ncredential_process = /bin/sh keys.sh\n");
    world.exits(1, "plan --profile prdo").says("prdo");
    world.ok("plan --profile prod");
    assert!(world.path("asked").exists());
}

#[test]
fn access_that_is_denied_to_every_resource_is_one_message() {
    let world = World::applied(NETWORK);
    world.cloud.refuse("GetResource", "AccessDeniedException", "not authorized to perform: cloudformation:GetResource");
    expect_one_short_message(&world, "Vpc, Subnet cannot be read", "--exclude Vpc,Subnet");
    assert_eq!(world.exits(1, "drift").stderr.matches("cannot be read").count(), 1);
}

#[test]
fn init_writes_no_yaml_into_a_json_file() {
    let world = World::empty();
    world.exits(1, "init stack.json").says("stack.yaml");
    assert!(world.files().is_empty());
}

#[test]
fn the_policy_covers_a_secret_whose_name_is_open_and_names_what_a_condition_leaves_out() {
    let world = World::new(
        "Parameters: {Part: {Type: String}, Stage: {Type: String, Default: dev}}
Conditions: {Prod: !Equals [!Ref Stage, prod]}
Resources:
  Jobs: {Type: AWS::SQS::Queue, Condition: Prod}
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      Tags:
        - {Key: a, Value: '{{resolve:secretsmanager:db}}'}
        - {Key: b, Value: !Sub '{{resolve:secretsmanager:db-${Part}}}'}\n",
    );
    let policy = world.ok("iam-policy");
    policy.says("AWS::SQS::Queue").never_says("secret:db-");
    world.ok("iam-policy --parameter Stage=prod").says("sqs:CreateQueue").never_says("AWS::SQS::Queue");
}
