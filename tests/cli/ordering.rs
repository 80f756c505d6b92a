//! Waiting for what will pass, places that one resource holds at a time, and how a delete really ended.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::*;

const RULE: &str = "AWS::ElasticLoadBalancingV2::ListenerRule";

const KEY_FOR_A_ROLE: &str = "\
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties: {AssumeRolePolicyDocument: {Version: '2012-10-17'}}
  Key:
    Type: AWS::KMS::Key
    Properties:
      KeyPolicy: {Statement: [{Effect: Allow, Action: 'kms:*', Principal: {AWS: !GetAtt Role.Arn}}]}
";

fn rules(priorities: [u32; 3]) -> String {
    let rule = |(name, priority): (&str, u32)| {
        let properties = format!("ListenerArn: web, Priority: {priority}, Conditions: [], Actions: []");
        format!("  {name}: {{Type: '{RULE}', Properties: {{{properties}}}}}\n")
    };
    ["A", "B", "C"].into_iter().zip(priorities).map(rule).fold("Resources:\n".to_owned(), |all, one| all + &one)
}

#[test]
fn a_new_role_is_waited_for_with_the_reason_on_screen_and_a_new_token_each_time() {
    let world = World::new(KEY_FOR_A_ROLE);
    world.cloud.control("settings", json!({"lag_refusals": 2}));
    world.ok("apply --yes").says("Key: waiting up to 120 s for IAM").says("invalid principals");
    let tokens = world.cloud.requests("CreateResource").into_iter().map(|body| text(&body["ClientToken"]));
    assert_eq!(tokens.collect::<std::collections::BTreeSet<_>>().len(), 4);
    assert_eq!(world.cloud.identifiers("AWS::KMS::Key").len(), 1);
}

#[test]
fn a_wait_ends_on_an_interrupt() {
    let world = World::new(KEY_FOR_A_ROLE);
    world.cloud.control("settings", json!({"lag_ms": 600_000}));
    let apply = world.start("apply --yes");
    apply.until_it_says("waiting up to");
    apply.signal("INT");
    apply.finish().exited(1).says("invalid principals");
    world.tracked().lists("ready Role");
}

#[test]
fn a_mistake_beside_something_new_fails_within_half_a_minute_in_the_services_words() {
    let world = World::new(NETWORK);
    let message = "The zone is mistyped.";
    world
        .cloud
        .fault(json!({"effect": "fail", "type": SUBNET, "code": "InvalidRequest", "message": message, "times": 999}));
    let began = Instant::now();
    world.exits(1, "apply --yes").says("waiting up to 20 s for Vpc").says(message);
    assert!(began.elapsed() < Duration::from_secs(45), "{:?}", began.elapsed());
}

#[test]
fn a_mistake_with_nothing_to_wait_for_is_sent_once() {
    let world = World::new(LOGS);
    world.cloud.fault(json!({"effect": "fail", "operation": "CreateResource", "code": "InvalidRequest"}));
    world.exits(1, "apply --yes").never_says("waiting");
    world.cloud.expect_writes("Create LogGroup");
}

#[test]
fn a_name_that_an_earlier_run_freed_is_waited_for() {
    let spec = "Resources:\n  Login: {Type: 'AWS::SecretsManager::Secret', Properties: {Name: login}}\n";
    let world = World::applied(spec);
    world.cloud.control("settings", json!({"lag_refusals": 1}));
    world.ok("destroy --yes");
    world.ok("apply --yes").says("waiting up to 120 s for Secrets Manager");
}

#[test]
fn a_group_is_deleted_once_its_load_balancer_has_let_go() {
    let world = World::applied(
        "Resources:
  Group: {Type: 'AWS::EC2::SecurityGroup', Properties: {GroupDescription: web}}
  Web: {Type: 'AWS::ElasticLoadBalancingV2::LoadBalancer', Properties: {SecurityGroups: [!GetAtt Group.GroupId]}}
",
    );
    world.cloud.control("settings", json!({"lag_refusals": 1}));
    world.ok("destroy --yes").says("Group: waiting up to");
    world.cloud.expect_writes("Delete LoadBalancer, Delete SecurityGroup, Delete SecurityGroup");
}

#[test]
fn priorities_move_up_one_after_another_and_a_swap_is_explained() {
    let world = World::applied(&rules([10, 20, 30]));
    world.write(SPEC_FILE, rules([20, 30, 40]));
    world.ok("apply --yes --parallelism 1").says("3 updated");
    world.write(SPEC_FILE, rules([30, 20, 40]));
    world.exits(1, "apply --yes").says("B still has the value that A needs at /Priority");
}

#[test]
fn a_create_is_tried_again_after_the_delete_that_frees_its_quota() {
    let filter = |name: &str| {
        let properties = format!("LogGroupName: app, FilterName: {name}, FilterPattern: x, DestinationArn: d");
        format!("  {name}: {{Type: 'AWS::Logs::SubscriptionFilter', Properties: {{{properties}}}}}\n")
    };
    let world = World::applied(&format!("Resources:\n{}{}", filter("Audit"), filter("Errors")));
    world.cloud.slow_operations(400);
    world.edit("Errors", "Alerts");
    world.ok("apply --yes").says("1 created, 1 deleted");
}

#[test]
fn a_subnet_is_deleted_first_only_if_its_ranges_overlap() {
    let world = World::applied(NETWORK);
    world.edit("10.0.1.0/24", "10.0.0.0/23");
    world.ok("apply --yes --allow-replace").says("DOWNTIME").says("address range");
    world.cloud.expect_writes("Delete Subnet, Create Subnet");
    world.edit("10.0.0.0/23", "10.0.8.0/23");
    world.ok("apply --yes --allow-replace").never_says("DOWNTIME");
    world.cloud.expect_writes("Create Subnet, Delete Subnet");
}

#[test]
fn a_removed_entry_frees_its_range_first_unless_something_live_stands_on_it() {
    let world = World::applied(NETWORK);
    world.edit("  Subnet:", "  Half:");
    world.edit("/24", "/25");
    world.append("  Card: {Type: 'AWS::EC2::VPCEndpoint', Properties: {VpcId: !Ref Vpc, ServiceName: s, SubnetIds: [!Ref Half]}}\n");
    world.ok("apply --yes").says("Subnet is deleted first");
    world.cloud.expect_writes("Delete Subnet, Create Subnet, Create VPCEndpoint");
    world.edit("Half", "Quarter");
    world.edit("/25", "/26");
    world.exits(3, "apply --yes").says("Quarter needs the address range of Half").says("while Card uses it");
    world.cloud.expect_no_request();
}

#[test]
fn two_subnets_swap_their_ranges() {
    let other = "  Other: {Type: 'AWS::EC2::Subnet', Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.2.0/24}}\n";
    let world = World::applied(&format!("{NETWORK}{other}"));
    world.write(SPEC_FILE, NETWORK.replace("10.0.1.", "10.0.2.") + &other.replace("10.0.2.", "10.0.1."));
    world.ok("apply --yes --allow-replace").never_says("waiting");
    world.expect_settled();
}

#[test]
fn the_delete_of_an_old_association_does_not_undo_the_new() {
    const KIND: &str = "AWS::WAFv2::WebACLAssociation";
    let arn = "arn:aws:wafv2:us-east-1:123456789012:regional";
    let properties = format!("ResourceArn: '{arn}/balancer', WebACLArn: '{arn}/webacl/blue'");
    let world = World::applied(&format!("Resources:\n  Guard: {{Type: '{KIND}', Properties: {{{properties}}}}}\n"));
    world.cloud.slow_operations(200);
    for (name, old, new) in [("Guard", "blue", "green"), ("Shield", "green", "red")] {
        world.edit("Guard", name);
        world.edit(old, new);
        world.ok("apply --yes --allow-replace");
        assert!(text(&world.cloud.view(KIND)["WebACLArn"]).ends_with(new));
    }
}

#[test]
fn a_delete_that_reports_failure_and_worked_is_done() {
    let world = World::applied(LOGS);
    world
        .cloud
        .fault(json!({"effect": "fail", "operation": "DeleteResource", "code": "InvalidRequest", "took_effect": true}));
    world.ok("destroy --yes").says("it is gone, though the service reported a failure");
    world.tracked().lists("");
}

#[test]
fn a_delete_that_reports_success_and_did_nothing_stays_tracked() {
    let world = World::applied(LOGS);
    world.cloud.fault(json!({"effect": "ignore", "operation": "DeleteResource"}));
    world.exits(1, "destroy --yes").says("a read still finds app");
    world.tracked().lists("ready Logs");
    world.ok("destroy --yes");
}

#[test]
fn what_no_read_ever_finds_is_made_once_and_holds_nothing_else_up() {
    const KIND: &str = "AWS::ApplicationAutoScaling::ScalingPolicy";
    let properties = "PolicyName: reads, PolicyType: StepScaling, ServiceNamespace: dynamodb, ResourceId: table/orders, \
                      ScalableDimension: 'dynamodb:table:ReadCapacityUnits'";
    let world = World::applied(&format!("{LOGS}  Policy: {{Type: '{KIND}', Properties: {{{properties}}}}}\n"));
    world.edit("Days: 7", "Days: 30");
    world.ok("apply --yes").says("no read has ever found it").says("cloudrec state rm Policy");
    world.cloud.expect_writes("Update LogGroup");
    world.edit("StepScaling", "TargetTrackingScaling");
    world.json(1, "plan").lists("unreadable Policy");
    world.ok("destroy --yes");
    assert_eq!(world.cloud.identifiers(KIND), [""; 0]);
}

fn subnets_behind_a_load_balancer(ranges: &[(&str, &str)]) -> String {
    let subnet = |(name, range): &(&str, &str)| {
        format!("  {name}: {{Type: '{SUBNET}', Properties: {{VpcId: vpc-0a, CidrBlock: {range}}}}}\n")
    };
    let balancer = "  Web: {Type: 'AWS::ElasticLoadBalancingV2::LoadBalancer', Properties: {Subnets: [!Ref A]}}\n";
    format!("Resources:\n{}{balancer}", ranges.iter().map(subnet).collect::<String>())
}

#[test]
fn a_subnet_that_a_load_balancer_holds_is_not_deleted_first() {
    let world = World::applied(&subnets_behind_a_load_balancer(&[("A", "10.0.0.0/24")]));
    world.edit("/24", "/23");
    world.exits(3, "apply --yes --allow-replace").says("while Web uses it").says("--replace Web");
    world.cloud.expect_no_request();
}

#[test]
fn a_subnet_that_moves_clear_is_made_first_though_another_takes_its_range() {
    let world = World::applied(&subnets_behind_a_load_balancer(&[("A", "10.0.1.0/24")]));
    world.write(SPEC_FILE, subnets_behind_a_load_balancer(&[("A", "10.0.5.0/24"), ("B", "10.0.1.0/24")]));
    world.ok("apply --yes --allow-replace").never_says("DOWNTIME");
    world.cloud.expect_writes("Create Subnet, Update LoadBalancer, Delete Subnet, Create Subnet");
}

#[test]
fn an_unchanged_dependent_does_not_keep_a_place_from_changing_hands() {
    let world = World::applied(
        "Resources:
  Old: {Type: 'AWS::EC2::SubnetRouteTableAssociation', Properties: {SubnetId: subnet-0a, RouteTableId: rtb-0a}}
  Logs: {Type: 'AWS::Logs::LogGroup', DependsOn: Old}
",
    );
    world.write(SPEC_FILE, world.read(SPEC_FILE).replace("Old", "New").replace("rtb-0a", "rtb-0b"));
    world.ok("apply --yes");
    world.cloud.expect_writes("Delete SubnetRouteTableAssociation, Create SubnetRouteTableAssociation");
}

#[test]
fn a_delete_that_would_take_dependents_with_it_is_never_suggested() {
    let world = World::applied(NETWORK);
    let message = "The VPC limit has been reached.";
    world.cloud.fault(json!({"effect": "fail", "type": VPC, "code": "ServiceLimitExceeded", "message": message}));
    world.exits(1, "apply --yes --replace Vpc").says("take Subnet off it").never_says("destroy --target");
}

#[test]
fn a_refusal_that_outlasts_the_awaited_sibling_is_waited_out() {
    let world = World::new(
        "Resources:
  Slow: {Type: 'AWS::EC2::InternetGateway'}
  Late: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}
",
    );
    world.cloud.slow_operations(500);
    world.cloud.fault(
        json!({"effect": "fail", "operation": "CreateResource", "type": VPC, "code": "InvalidRequest", "times": 2}),
    );
    world.cloud.fault(json!({"effect": "refuse", "operation": "CreateResource", "type": "AWS::EC2::InternetGateway", "code": "ConcurrentOperationException", "times": 2}));
    world.ok("apply --yes").says("waiting up to 20 s for Slow");
}

#[test]
fn a_driven_capacity_that_new_bounds_shut_out_is_set_from_the_spec() {
    const GROUP: &str = "AWS::AutoScaling::AutoScalingGroup";
    let world = World::applied(&format!(
        "Resources:
  Group: {{Type: '{GROUP}', Properties: {{MinSize: '1', MaxSize: '10', DesiredCapacity: '2'}}}}
  Policy: {{Type: 'AWS::AutoScaling::ScalingPolicy', Properties: {{AutoScalingGroupName: !Ref Group}}}}
"
    ));
    world.cloud.edit(GROUP, "/DesiredCapacity", json!("8"));
    world.edit("'10'", "'9'");
    assert_eq!(world.plan().paths("Group"), ["/MaxSize"]);
    world.edit("'9'", "'4'");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(GROUP)["DesiredCapacity"], "2");
}
