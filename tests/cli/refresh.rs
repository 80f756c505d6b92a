//! `--refresh changed`: what it reads, and what it must not miss.

use serde_json::json;

use crate::harness::*;

const NOTE: &str = "AWS::SSM::Parameter";
const SPEC: &str = "\
Resources:
  Vpc: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}
  Topic: {Type: 'AWS::SNS::Topic'}
  Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: app, RetentionInDays: 7}}
  Note: {Type: 'AWS::SSM::Parameter', Properties: {Type: String, Value: first, Description: !Ref Topic}}
";

/// The types that were read since the calls were forgotten.
fn read(world: &World) -> String {
    let requests = world.cloud.requests("GetResource");
    let mut types = sorted(requests.iter().map(|it| text(&it["TypeName"]).rsplit("::").next().unwrap().to_owned()));
    types.dedup();
    world.cloud.forget_calls();
    types.join(", ")
}

#[test]
fn only_what_is_edited_is_read_and_the_rest_is_counted() {
    let world = World::applied(SPEC);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.ok("plan --refresh changed --detailed-exitcode").says("4 resources were not read").never_says("checked");
    assert_eq!(read(&world), "");
    world.edit("first", "second");
    world.ok("apply --yes --refresh changed").says("3 resources were not read").says("1 updated");
    assert_eq!(read(&world), "Parameter");
    world.plan().lists("update Logs").never_says("not read");
}

#[test]
fn what_a_changed_value_comes_from_is_read() {
    let world = World::applied(SPEC);
    world.cloud.remove(VPC);
    world.edit("Value: first", "Value: !Ref Vpc");
    world.json(0, "plan --refresh changed").lists("update Note, create Vpc");
    assert_eq!(read(&world), "Parameter, VPC");
}

#[test]
fn an_edit_to_a_value_that_state_cannot_vouch_for_is_not_missed() {
    let world = World::applied(&SPEC.replace(
        "{Type: 'AWS::SNS::Topic'}",
        "{Type: 'AWS::SSM::Parameter', Properties: {Name: source, Type: String, Value: theirs}}",
    ));
    world.append("Outputs: {Text: {Value: !GetAtt Topic.Value}}\n");
    world.ok("apply --yes --refresh changed");
    world.ok("outputs --name Text").says("theirs");
    world.edit("Outputs: {Text: {Value: !GetAtt Topic.Value}}\n", "");
    world.edit("Value: first", "Value: !GetAtt Topic.Value");
    world.json(0, "plan --refresh changed").lists("update Note");
}

#[test]
fn a_rotated_secret_a_removal_and_an_edit_that_was_made_outside_first_are_seen() {
    let world = World::new(&SPEC.replace("first", "'{{resolve:secretsmanager:db}}'"));
    world.cloud.secret("db", "first-password");
    world.prepare();
    world.cloud.secret("db", "second-password");
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(30));
    world.edit("Days: 7", "Days: 30");
    world.edit("  Vpc: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}\n", "");
    world.json(0, "plan --refresh changed --out edit.plan").lists("update Note, delete Vpc");
    world.ok("apply --yes --plan edit.plan");
    assert_eq!(read(&world), "LogGroup, Parameter, VPC");
    assert_eq!(world.cloud.model(NOTE)["Value"], "second-password");
    world.ok("drift");
}

#[test]
fn a_source_in_another_stack_is_read_too() {
    let world = World::empty();
    world.ok("init --project");
    world.ok("apply --env dev --yes");
    world.cloud.forget_calls();
    let subnet = "  Subnet: {Type: 'AWS::EC2::Subnet', Properties: {VpcId: !Ref VpcId, CidrBlock: 10.0.1.0/24}}\n";
    world.write("app.yaml", world.read("app.yaml") + subnet);
    world.json(0, "plan --env dev --refresh changed").lists("create app:Subnet");
    assert_eq!(read(&world), "VPC");
}
