//! What handlers refuse, keep, set off and fill in later.

use serde_json::{Value as Json, json};

use crate::harness::*;

const NOTICES: &str = "\
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Properties:
      TopicName: notices
      DisplayName: one
";

/// A spec with the one resource `It`.
fn only(kind: &str, properties: Json) -> String {
    format!("{:#}", json!({"Resources": {"It": {"Type": kind, "Properties": properties}}}))
}

fn fill_and_refuse(world: &World, kind: &str, path: &str, value: Json, message: &str) {
    world.cloud.control("fill_and_refuse", json!({"type": kind, "path": path, "value": value, "message": message}));
}

#[test]
fn a_password_rotates_on_small_gp3_storage() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    world.cloud.secret("orders/master", r#"{"password": "a-new-password"}"#);
    assert_eq!(world.plan().resource("Database")["omitted"], json!(["/Iops", "/StorageThroughput"]));
    world.ok("apply --yes").says("left out").never_says("a-new-password");
    world.cloud.expect_writes("Update DBInstance");
    assert_eq!(world.cloud.passwords()[1], "a-new-password");
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn what_a_read_supplies_does_not_get_an_update_refused() {
    let cases = [
        ("AWS::RDS::DBCluster", json!({"Engine": "aurora-postgresql", "BackupRetentionPeriod": 11})),
        ("AWS::ApiGatewayV2::Stage", json!({"ApiId": "a", "StageName": "s", "AutoDeploy": true, "Description": "11"})),
        (
            "AWS::AutoScaling::AutoScalingGroup",
            json!({"MinSize": "1", "MaxSize": "11", "LaunchTemplate": {"LaunchTemplateName": "web", "Version": "1"}}),
        ),
        (
            "AWS::Lambda::EventSourceMapping",
            json!({"FunctionName": "f", "EventSourceArn": "arn:aws:kinesis:us-east-1:123456789012:stream/s", "BatchSize": 11}),
        ),
        (
            "AWS::GuardDuty::Detector",
            json!({"Enable": true, "Features": [{"Name": "RUNTIME_MONITORING", "Status": "ENABLED"}], "Tags": [{"Key": "a", "Value": "11"}]}),
        ),
    ];
    let entries: Json = (cases.iter().enumerate())
        .map(|(number, (kind, properties))| (format!("R{number}"), json!({"Type": kind, "Properties": properties})))
        .collect();
    let world = World::applied(&json!({"Resources": entries}).to_string());
    world.edit("11", "22");
    world.ok("apply --yes").says("5 updated").never_says("trying again");
    world.expect_settled();
}

#[test]
fn a_change_to_what_was_left_out_is_printed() {
    let command = json!({"Name": "glueetl"});
    let world = World::applied(&only(
        "AWS::Glue::Job",
        json!({"Role": "r", "Command": command, "WorkerType": "G.1X", "NumberOfWorkers": 2}),
    ));
    world.edit(": 2", ": 5");
    world.ok("apply --yes").says("/MaxCapacity was left out of the update, and went from 2 to 5");
    world.ok("drift");
}

#[test]
fn a_value_that_the_service_filled_in_and_refuses_is_left_out_of_one_more_try() {
    let world = World::new(NOTICES);
    fill_and_refuse(&world, TOPIC, "/SignatureVersion", json!("1"), "A signature-version cannot be set.");
    world.prepare();
    world.edit("one", "two");
    world.ok("apply --yes").says("trying again without /SignatureVersion");
    world.cloud.expect_writes("Update Topic, Update Topic");
    world.expect_settled();
}

#[test]
fn a_value_that_may_be_someones_choice_is_left_out_only_on_the_users_word() {
    for settle in ["drift", "drift --accept --yes"] {
        let world = World::new(NOTICES);
        fill_and_refuse(&world, TOPIC, "/SignatureVersion", json!("1"), "A signature version cannot be set.");
        world.prepare();
        world.cloud.edit(TOPIC, "/SignatureVersion", json!("2"));
        world.run(settle);
        world.edit("one", "two");
        world.exits(1, "apply --yes").says("Omit: [/SignatureVersion]");
        world.cloud.expect_writes("Update Topic");
        world.append("    Metadata: {cloudrec: {Omit: [/SignatureVersion]}}\n");
        world.ok("apply --yes").says("left out").says(r#"went from "2""#);
    }
}

#[test]
fn a_safeguard_is_not_left_out_unasked() {
    let world = World::new(LOGS);
    fill_and_refuse(
        &world,
        LOG_GROUP,
        "/DeletionProtectionEnabled",
        json!(true),
        "DeletionProtectionEnabled is wrong.",
    );
    world.prepare();
    world.edit("7", "30");
    world.exits(1, "apply --yes").says("Omit: [/DeletionProtectionEnabled]");
    world.cloud.expect_writes("Update LogGroup");
}

#[test]
fn an_adopted_entry_does_not_declare_what_an_update_is_refused_with() {
    let world = World::empty();
    let model = json!({"DBInstanceIdentifier": "db", "Engine": "mysql", "StorageType": "gp3", "AllocatedStorage": "20", "DBInstanceClass": "db.t4g.micro"});
    world.cloud.put(DATABASE, model);
    world.ok("adopt Db db --type AWS::RDS::DBInstance --yes");
    world.edit("db.t4g.micro", "db.t4g.large");
    world.ok("apply --yes").says("1 updated");
}

#[test]
fn a_functions_settings_leave_a_pipelines_code_alone() {
    let code = |key: &str| json!({"S3Bucket": "builds", "S3Key": key});
    let role = "arn:aws:iam::123456789012:role/app";
    let world = World::applied(&only(FUNCTION, json!({"Role": role, "MemorySize": 128, "Code": code("first")})));
    world.cloud.edit(FUNCTION, "/Code", code("pipeline"));
    world.edit("128", "256");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(FUNCTION)["Code"], code("pipeline"));
    world.edit("first", "second");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(FUNCTION)["Code"], code("second"));
}

#[test]
fn an_execution_token_fires_once() {
    for field in ["startExecutionToken", "runExecutionToken"] {
        let template = json!({"template": {"containers": [{"image": "app:1"}]}});
        let job =
            json!({"project": "demo", "location": "europe-west1", "name": "job", "template": template, field: "one"});
        let world = World::applied(&only("GCP::Run::Job", job));
        world.cloud.control("run_job", json!({"identifier": world.cloud.identifier("GCP::Run::Job")}));
        world.ok("drift");
        for (old, new) in [("app:1", "app:2"), ("\"one\"", "\"two\"")] {
            world.edit(old, new);
            world.ok("apply --yes");
        }
        let executions = world.cloud.control("executions", json!({}));
        let tokens: Json = executions.as_array().unwrap().iter().map(|it| it["token"].clone()).collect();
        assert_eq!(tokens, json!(["one", null, "two"]));
    }
}

#[test]
fn a_default_probe_follows_the_containers_port() {
    let template = json!({"containers": [{"image": "web", "ports": [{"containerPort": 8080}]}]});
    let service = json!({"project": "demo", "location": "europe-west1", "name": "web", "template": template});
    let world = World::applied(&only("GCP::Run::Service", service));
    world.edit("8080", "3000");
    world.ok("apply --yes");
    world.expect_settled();
}

const SERVICE: &str = "\
Resources:
  Web:
    Type: AWS::ECS::Service
    Properties: {Cluster: 'arn:aws:ecs:us-east-1:123456789012:cluster/main', ServiceName: web, TaskDefinition: 'web:1', DesiredCount: 2}
";
const SCALER: &str = "  Scaling:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    DependsOn: Web
    Properties: {ResourceId: service/main/web, ScalableDimension: 'ecs:service:DesiredCount', ServiceNamespace: ecs, MinCapacity: 1, MaxCapacity: 20}
";

#[test]
fn a_scaled_count_is_sent_only_when_the_spec_changes_it_or_its_scaler_goes() {
    const KIND: &str = "AWS::ECS::Service";
    let world = World::applied(&format!("{SERVICE}{SCALER}"));
    for (old, new, count) in [("web:1", "web:2", 9), ("Count: 2", "Count: 4", 4), (SCALER, "", 4)] {
        world.cloud.edit(KIND, "/DesiredCount", json!(9));
        world.ok("drift");
        world.edit(old, new);
        world.ok("apply --yes");
        assert_eq!(world.cloud.view(KIND)["DesiredCount"], count);
        world.expect_settled();
    }
}

#[test]
fn the_capacity_of_one_index_is_left_to_its_scaler() {
    const KIND: &str = "AWS::DynamoDB::Table";
    let index = |name: &str| {
        format!(
            "{{IndexName: {name}, KeySchema: [{{AttributeName: id, KeyType: HASH}}], Projection: {{ProjectionType: ALL}}, \
                 ProvisionedThroughput: {{ReadCapacityUnits: 5, WriteCapacityUnits: 5}}}}"
        )
    };
    let world = World::applied(&format!(
        "Resources:
  Orders:
    Type: {KIND}
    Properties: {{TableName: orders, KeySchema: [{{AttributeName: id, KeyType: HASH}}], GlobalSecondaryIndexes: [{}, {}]}}
  Scaling:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    Properties: {{ResourceId: table/orders/index/scaled, ScalableDimension: 'dynamodb:index:ReadCapacityUnits',
      ServiceNamespace: dynamodb, MinCapacity: 1, MaxCapacity: 90}}
",
        index("fixed"),
        index("scaled")
    ));
    let raise = |index: usize| {
        let path = format!("/GlobalSecondaryIndexes/{index}/ProvisionedThroughput/ReadCapacityUnits");
        world.cloud.edit(KIND, &path, json!(50));
    };
    raise(1);
    world.expect_settled();
    raise(0);
    assert_eq!(world.plan().paths("Orders").len(), 1);
}

#[test]
fn a_dropped_property_is_sent_its_default() {
    const KIND: &str = "AWS::ECR::Repository";
    let world = World::applied(&only(KIND, json!({"ImageTagMutability": "IMMUTABLE", "RepositoryName": "app"})));
    world.write(SPEC_FILE, only(KIND, json!({"RepositoryName": "app"})));
    world.ok("apply --yes").says("IMMUTABLE → MUTABLE").says("its default");
    assert_eq!(world.cloud.view(KIND)["ImageTagMutability"], "MUTABLE");
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_dropped_value_with_no_known_default_that_stays_is_a_notice() {
    const KIND: &str = "AWS::RDS::DBInstance";
    let world = World::applied(&only(KIND, json!({"Engine": "mysql", "PreferredBackupWindow": "01:00-02:00"})));
    world.write(SPEC_FILE, only(KIND, json!({"Engine": "mysql"})));
    world.ok("apply --yes").says("/PreferredBackupWindow has left the spec and is still \"01:00-02:00\"");
    world.expect_settled();
}

/// The subnet comes before the block, and does not say that it depends on it.
const DUAL_STACK: &str = "  Six:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: 10.0.6.0/24
      Ipv6CidrBlock: !Select [1, !Cidr [!Select [0, !GetAtt Vpc.Ipv6CidrBlocks], 4, 64]]
  Block:
    Type: AWS::EC2::VPCCidrBlock
    Properties: {VpcId: !Ref Vpc, AmazonProvidedIpv6CidrBlock: true}
Outputs:
  Six: {Value: !Select [0, !GetAtt Vpc.Ipv6CidrBlocks]}
";

#[test]
fn a_vpc_becomes_dual_stack_in_one_apply_whether_it_is_new_or_not() {
    for world in [World::new(NETWORK), World::applied(NETWORK)] {
        world.append(DUAL_STACK);
        world.ok("apply --yes").says("(known after apply)");
        assert_eq!(world.ok("outputs --name Six").stdout.trim(), world.cloud.view(VPC)["Ipv6CidrBlocks"][0]);
        world.expect_settled();
        world.ok("plan --offline --detailed-exitcode");
    }
}

#[test]
fn a_config_rules_parameters_are_sent_as_text() {
    const KIND: &str = "AWS::Config::ConfigRule";
    let rule = json!({"Source": {"Owner": "AWS"}, "InputParameters": {"days": 90, "strict": true}});
    let world = World::applied(&only(KIND, rule));
    assert_eq!(world.cloud.model(KIND)["InputParameters"], json!({"days": "90", "strict": "true"}));
    world.expect_settled();
}

#[test]
fn a_saved_plan_that_shows_a_dropped_property_as_a_removal_still_applies() {
    for size in [2048, 1_048_576] {
        let world = World::applied(&only(QUEUE, json!({"QueueName": "q", "MaximumMessageSize": size})));
        world.write(SPEC_FILE, only(QUEUE, json!({"QueueName": "q"})));
        world.ok("plan --out reviewed.plan");
        let mut plan: Json = serde_json::from_str(&world.read("reviewed.plan")).unwrap();
        let change =
            json!({"label": "/MaximumMessageSize", "unit": "/MaximumMessageSize", "before": size, "after": null});
        plan["steps"] = json!({"It": {"action": "update", "identifier": world.cloud.identifier(QUEUE),
            "delete_first": false, "fate": [null, false], "leftovers": [], "changes": [change]}});
        world.write("reviewed.plan", plan.to_string());
        world.ok("apply --yes --plan reviewed.plan");
        assert_eq!(world.cloud.view(QUEUE)["MaximumMessageSize"], 1_048_576);
    }
}
