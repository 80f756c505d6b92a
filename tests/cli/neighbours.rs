//! One resource has one owner, among the stacks that share a state location.

use serde_json::json;

use crate::harness::*;

const GROUP: &str = "AWS::EC2::SecurityGroup";
const WEB: &str = "\
Resources:
  Web:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: web
      SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 10.0.0.0/8}]
";

/// The stack `payments` has made the log group, and the default stack declares it too.
fn claimed_by_payments() -> World {
    let world = World::new(LOGS);
    world.ok("apply --yes --stack payments");
    world.cloud.forget_calls();
    world
}

#[test]
fn what_another_stack_tracks_is_neither_offered_nor_adopted() {
    let world = claimed_by_payments();
    world.exits(3, "plan").says("the stack payments must release it first");
    world.ok("discover").says("0 unmanaged");
    for command in ["adopt Logs", "adopt --all", "adopt Other app --type AWS::Logs::LogGroup"] {
        world.exits(1, &format!("{command} --yes")).says("cloudrec state rm Logs --stack payments");
    }
    world.ok("state rm Logs --stack payments --yes");
    world.ok("adopt Logs --yes");
}

#[test]
fn a_resource_with_two_owners_is_neither_deleted_nor_replaced() {
    let world = claimed_by_payments();
    world.ok("adopt Logs --yes --state apart");
    std::fs::rename(world.path("apart/cloudrec"), world.path(".cloudrec/cloudrec")).unwrap();
    for command in ["destroy --yes", "apply --yes --replace Logs --allow-replace"] {
        world.exits(3, command).says("the stack payments tracks too").says("cloudrec state rm Logs");
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_neighbours_record_does_not_block_a_create() {
    let world = claimed_by_payments();
    world.cloud.remove(LOG_GROUP);
    world.ok("apply --yes").says("1 created");
}

#[test]
fn a_namesake_in_another_account_is_another_resource() {
    let world = claimed_by_payments();
    world.cloud.control("reset", json!({}));
    world.cloud.control("settings", json!({"account": "210987654321"}));
    world.ok("apply --yes");
    world.ok("destroy --yes").says("1 deleted");
}

#[test]
fn a_stack_that_cannot_be_read_is_a_notice() {
    let world = World::applied(NETWORK);
    world.write(".cloudrec/payments/state.json", "{");
    world.ok("destroy --yes").says("the stack payments could not be read").says("2 deleted");
}

#[test]
fn another_stacks_rule_stays_and_costs_a_plan_only_that_stack() {
    const STATE: &str = "--state s3://acme/state";
    let world = World::new(WEB);
    world.cloud.control("bucket", json!({"name": "acme"}));
    let stacks_read = |command: &str| {
        world.cloud.forget_calls();
        world.ok(&format!("{command} {STATE}"));
        let calls = json!(world.cloud.calls()).to_string();
        ["payments", "bystander", "ListObjects"].into_iter().filter(|word| calls.contains(word)).collect::<Vec<_>>()
    };
    world.write("bystander.yaml", LOGS);
    stacks_read("apply --yes");
    stacks_read("apply --yes bystander.yaml");
    assert_eq!(stacks_read("plan --detailed-exitcode"), [""; 0]);

    let rule = json!({"GroupId": world.cloud.identifier(GROUP), "IpProtocol": "tcp", "FromPort": 5432, "ToPort": 5432, "CidrIp": "10.0.0.0/8"});
    let entry = json!({"Type": "AWS::EC2::SecurityGroupIngress", "Properties": rule});
    world.write("payments.yaml", json!({"Resources": {"Rule": entry}}).to_string());
    stacks_read("apply --yes payments.yaml");
    stacks_read("drift");
    world.edit("443", "8443");
    stacks_read("apply --yes");
    let rules = world.cloud.view(GROUP)["SecurityGroupIngress"].take();
    assert_eq!(sorted(rules.as_array().unwrap().iter().map(|it| it["ToPort"].to_string())), ["5432", "8443"]);
    assert_eq!(stacks_read("plan --detailed-exitcode"), ["payments"]);
}

#[test]
fn a_candidate_of_a_cloudformation_stack_is_marked() {
    let world = World::new(NETWORK);
    let tags = json!([{"Key": "aws:cloudformation:stack-name", "Value": "payments"}]);
    world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16", "Tags": tags}));
    for (status, command) in [(0, "discover"), (1, "adopt Vpc --yes"), (0, "adopt --all --yes"), (3, "plan")] {
        world.exits(status, command).says("CloudFormation stack payments");
    }
}

#[test]
fn a_rule_that_appears_after_the_plan_is_not_removed_with_an_unknown_one_added() {
    let world = World::applied(WEB);
    let rule = "{IpProtocol: tcp, FromPort: 80, ToPort: 80, SourceSecurityGroupId: !Ref New}";
    world.edit("10.0.0.0/8}", &format!("10.0.0.0/8}}, {rule}"));
    world.append(&format!("  New: {{Type: '{GROUP}', Properties: {{GroupDescription: new}}}}\n"));
    let group = world.cloud.identifier(GROUP);
    world.cloud.slow_operations(1500);
    let apply = world.start("apply --yes");
    eventually("the new group is made", || !world.cloud.writes().is_empty());
    let rule = json!({"GroupId": group, "IpProtocol": "tcp", "FromPort": 5432, "ToPort": 5432, "CidrIp": "10.0.0.0/8"});
    world.cloud.put("AWS::EC2::SecurityGroupIngress", rule);
    apply.finish().exited(1).says("since the plan was made");
    world.cloud.expect_writes("Create SecurityGroup");
}
