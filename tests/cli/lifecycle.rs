//! Plan, apply and destroy, with parameters, look-ups and outputs.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_stack_is_made_in_dependency_order_and_destroyed_in_reverse() {
    let world = World::new(NETWORK);
    let plan = world.json(2, "plan --detailed-exitcode");
    plan.lists("create Subnet, create Vpc");
    assert_eq!(plan.resource("Subnet")["changes"][0]["unknown"], true);
    assert!(!world.path(".cloudrec").exists(), "a plan writes nothing");

    world.ok("apply --yes").says("account 123456789012 · us-east-1").says("Done: 2 created.");
    world.cloud.expect_writes("Create VPC, Create Subnet");
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
    world.expect_settled();

    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete Subnet, Delete VPC");
    world.tracked().lists("");
}

#[test]
fn destroy_needs_only_state_and_remembers_depends_on() {
    let world = World::applied(
        "
Resources:
  First: {Type: AWS::SNS::Topic, DependsOn: Second}
  Second: {Type: AWS::SQS::Queue}
",
    );
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete Topic, Delete Queue");
}

#[test]
fn with_nobody_to_ask_nothing_is_written() {
    let world = World::new(LOGS);
    world.exits(1, "apply").says("--yes");
    world.cloud.expect_writes("");
    world.prepare();
    for command in ["destroy", "state rm Logs", "state mv Logs Other"] {
        world.exits(1, command).says("--yes");
    }
    world.cloud.expect_writes("");
    world.tracked().lists("ready Logs");
}

#[test]
fn a_value_that_leaves_the_spec_is_removed_and_one_never_declared_stays() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/Tags", json!([{"Key": "owner", "Value": "console"}]));
    world.edit("      RetentionInDays: 7\n", "");
    assert_eq!(world.plan().paths("Logs"), ["/RetentionInDays"]);
    world.ok("apply --yes");
    let model = world.cloud.model(LOG_GROUP);
    assert_eq!((model.get("RetentionInDays"), &model["Tags"][0]["Value"]), (None, &json!("console")));
    world.expect_settled();
}

#[test]
fn a_failure_stops_its_dependents_and_nothing_else() {
    let world = World::new(NETWORK);
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.cloud.fail("CreateResource", VPC, "The maximum number of VPCs has been reached");
    world.exits(1, "apply --yes").says("maximum number of VPCs").says("cloudrec.yaml:2:3").says("1 skipped");
    world.tracked().lists("ready Alerts");
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("Create VPC, Create Subnet");
}

#[test]
fn throttling_slows_an_apply_and_does_not_fail_it() {
    let world =
        World::new("Resources:\n  Fn::ForEach::Topics: [N, [a, b, c, d, e, f], {'T${N}': {Type: AWS::SNS::Topic}}]\n");
    world
        .cloud
        .fault(json!({"effect": "refuse", "operation": "CreateResource", "code": "ThrottlingException", "times": 4}));
    world.ok("apply --yes");
    assert_eq!(world.cloud.identifiers(TOPIC).len(), 6);
}

const STAGED: &str = "
Parameters:
  Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
  Days: {Type: Number, Default: 7}
Mappings:
  Teams: {dev: {Owner: developers}, prod: {Owner: operators}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref Days
      Tags: [{Key: owner, Value: !FindInMap [Teams, !Ref Stage, Owner]}]
  Pager: {Type: AWS::SNS::Topic, Condition: IsProd}
Outputs:
  Pager: {Condition: IsProd, Value: !Ref Pager}
";

#[test]
fn a_forgotten_parameter_does_not_turn_production_into_dev() {
    let world = World::new(STAGED);
    world.ok("apply --yes --parameter Stage=prod");
    world.ok("plan --detailed-exitcode").says("Stage=prod");
    world.json(0, "plan --offline").lists("");
    world.json(0, "plan --parameter Stage=dev").lists("update Logs, delete Pager");
    world.expect_settled();
    world.ok("apply --yes --parameter Stage=dev");
    world.expect_settled();
    assert_eq!(world.json(0, "outputs").json()["outputs"], json!({}));
}

#[test]
fn a_default_is_not_remembered_and_a_parameter_can_leave_the_spec() {
    let world = World::new(STAGED);
    world.ok("apply --yes --parameter Days=7");
    world.edit("Default: dev", "Default: prod");
    world.edit("  Days: {Type: Number, Default: 7}\n", "");
    world.edit("!Ref Days", "7");
    world.plan().lists("update Logs, create Pager");
}

#[test]
fn a_parameter_is_remembered_even_when_it_changes_nothing() {
    let world = World::applied(STAGED);
    world.ok("apply --yes --parameter Days=7");
    world.edit("Default: 7", "Default: 30");
    world.expect_settled();
}

#[test]
fn a_flag_outranks_the_parameters_file() {
    let world = World::new(STAGED);
    let file =
        json!([{"ParameterKey": "Stage", "ParameterValue": "prod"}, {"ParameterKey": "Days", "ParameterValue": "30"}]);
    world.write("prod.json", file.to_string());
    world.ok("apply --yes --parameters-file prod.json --parameter Days=90");
    let model = world.cloud.model(LOG_GROUP);
    assert_eq!((&model["RetentionInDays"], &model["Tags"][0]["Value"]), (&json!(90), &json!("operators")));
}

#[test]
fn a_bad_parameter_is_refused_before_any_request() {
    let world = World::new(STAGED);
    world.exits(1, "apply --yes --parameter Stage=qa").says("Stage").says("prod");
    world.exits(1, "apply --yes --parameter Days=soon").says("Days");
    world.exits(1, "apply --yes --parameter Stag=prod").says("Stage");
    world.cloud.expect_no_request();
}

#[test]
fn outputs_follow_the_spec_even_when_no_resource_changes() {
    let world = World::new(LOGS);
    world.append("Outputs:\n  Arn: {Value: !GetAtt Logs.Arn}\n");
    world.exits(1, "outputs").says("cloudrec apply");
    world.prepare();
    let arn = "arn:aws:logs:us-east-1:123456789012:log-group:app:*";
    assert_eq!(world.ok("outputs --name Arn").stdout, format!("{arn}\n"));
    world.exits(1, "outputs --name Url").says("Arn");
    world.cloud.expect_no_request();

    world.append("  Where: {Value: !Sub '${Logs} in ${AWS::Region}'}\n");
    world.ok("apply --yes");
    assert_eq!(world.ok("outputs").stdout, format!("Arn = {arn}\nWhere = app in us-east-1\n"));
    world.cloud.expect_writes("");
}

const LOOK_UPS: &str = "
Parameters:
  Block: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /network/block}
Resources:
  Subnet:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !ImportValue shared-vpc
      CidrBlock: !Select [1, !Cidr [!Ref Block, 4, 8]]
      AvailabilityZone: !Select [1, !GetAZs '']
      Tags: [{Key: team, Value: '{{resolve:ssm:/network/team}}'}]
";

fn with_look_ups() -> World {
    let world = World::new(LOOK_UPS);
    world.cloud.control("export", json!({"name": "shared-vpc", "value": "vpc-0123456789abcdef0"}));
    world.cloud.parameter("/network/block", "String", "10.8.0.0/16");
    world.cloud.parameter("/network/team", "String", "blue");
    world
}

#[test]
fn parameters_and_exports_are_looked_up_in_each_run() {
    let world = with_look_ups();
    world.prepare();
    let model = world.cloud.model(SUBNET);
    assert_eq!(
        [&model["VpcId"], &model["CidrBlock"], &model["AvailabilityZone"]],
        ["vpc-0123456789abcdef0", "10.8.1.0/24", "us-east-1b"]
    );
    world.expect_settled();
    world.cloud.parameter("/network/team", "String", "green");
    world.ok("plan").says("blue → green");
}

#[test]
fn a_look_up_that_moves_a_create_only_value_stops_apply_before_any_write() {
    let world = with_look_ups();
    world.prepare();
    world.cloud.parameter("/network/block", "String", "10.9.0.0/16");
    world.exits(3, "apply --yes").says("10.8.1.0/24 → 10.9.1.0/24");
    world.cloud.expect_writes("");
}

#[test]
fn a_rehearsal_in_the_sandbox_touches_neither_the_real_account_nor_its_state() {
    let mut world = World::applied(LOGS);
    let state = world.read(STATE_FILE);
    world.sign_out_of_aws();
    world.ok("apply --yes --sandbox").says("SANDBOX").says("1 created");
    world.ok("plan --sandbox --detailed-exitcode");
    world.ok("destroy --yes --sandbox").says("1 deleted");
    world.cloud.expect_no_request();
    assert_eq!(world.read(STATE_FILE), state);
}

#[test]
fn a_missing_export_or_parameter_is_named() {
    let world = with_look_ups();
    world.exits(1, "apply --yes --parameter Block=/network/other").says("/network/other");
    world.edit("shared-vpc", "other-vpc");
    world.exits(1, "apply --yes").says("other-vpc").says("cloudrec.yaml:8");
    world.cloud.expect_writes("");
}

#[test]
fn an_offline_plan_needs_no_credentials_and_lists_the_look_ups_as_unchecked() {
    let mut world = with_look_ups();
    world.prepare();
    world.sign_out_of_aws();
    world.ok("validate");
    world.ok("plan --offline --detailed-exitcode").says("Not checked").says("!ImportValue shared-vpc");
    world.json(0, "plan --offline --stack fresh").lists("create Subnet");
    world.cloud.expect_no_request();
}

#[test]
fn a_look_up_that_is_put_back_after_a_failed_replacement_is_no_violation() {
    let world = with_look_ups();
    world.prepare();
    world.cloud.parameter("/network/block", "String", "10.9.0.0/16");
    world.cloud.fail("CreateResource", SUBNET, "The block is outside the VPC");
    world.exits(1, "apply --yes --allow-replace");
    world.exits(3, "apply --yes");
    world.cloud.parameter("/network/block", "String", "10.8.0.0/16");
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("");

    world.edit("!Select [1, !Cidr", "!Select [2, !Cidr");
    world.exits(3, "apply --yes").says("10.8.1.0/24 → 10.8.2.0/24");
    world.cloud.expect_no_request();
}
