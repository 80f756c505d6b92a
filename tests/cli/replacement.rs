//! The createOnly gate, the order of a replacement, and consent before anything is lost.

use serde_json::json;

use crate::harness::*;

const NAMED_ROLE: &str = "
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      RoleName: worker
      Path: /old/
      AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Action: 'sts:AssumeRole', Principal: {Service: ecs.amazonaws.com}}]}
  Grant:
    Type: AWS::IAM::RolePolicy
    Properties:
      RoleName: !Ref Role
      PolicyName: read
      PolicyDocument: {Statement: [{Effect: Allow, Action: 's3:GetObject', Resource: '*'}]}
";

fn widened_network() -> World {
    let world = World::applied(NETWORK);
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world
}

#[test]
fn the_gate_names_the_edit_its_cascade_and_the_flag_with_no_request() {
    let world = widened_network();
    let blocked = world.exits(3, "apply --yes");
    blocked.says_in_order(&["createOnly", "/CidrBlock", "10.0.0.0/16 → 10.0.0.0/20", "cloudrec.yaml:5", "Subnet"]);
    blocked.says("--allow-replace=Vpc");
    world.json(3, "plan --offline").lists("replace Subnet, replace Vpc");
    world.exits(3, "apply --yes --allow-replace=Subnet");
    world.cloud.expect_no_request();
}

#[test]
fn a_replacement_creates_first_moves_dependents_and_deletes_last() {
    let world = World::new(NETWORK);
    world.append("  Note: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !Ref Subnet}}\n");
    world.prepare();
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world.json(0, "plan --allow-replace=Vpc").lists("update Note, replace Subnet, replace Vpc");
    world.ok("apply --yes --allow-replace=Vpc");
    world.cloud.expect_writes("Create VPC, Create Subnet, Update Parameter, Delete Subnet, Delete VPC");
    assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], world.cloud.identifier(SUBNET));
    world.expect_settled();
}

#[test]
fn a_role_that_keeps_its_name_is_deleted_first_and_gets_its_policy_again() {
    let world = World::applied(NAMED_ROLE);
    world.edit("/old/", "/new/");
    world.exits(3, "plan").says("DOWNTIME");
    world.ok("apply --yes --allow-replace=Role");
    world.cloud.expect_writes("Delete RolePolicy, Delete Role, Create Role, Create RolePolicy");
    assert_eq!(world.cloud.view(ROLE)["Policies"][0]["PolicyName"], "read");
    world.expect_settled();
}

#[test]
fn a_delete_first_replacement_takes_down_a_chain_from_its_far_end() {
    let world = World::new(NETWORK);
    world.append(
        "  Nat: {Type: AWS::EC2::NatGateway, Properties: {SubnetId: !Ref Subnet, ConnectivityType: private}}\n",
    );
    world.prepare();
    world.edit("10.0.1.0/24\n", "10.0.1.0/24\n      AvailabilityZone: us-east-1c\n");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Delete NatGateway, Delete Subnet, Create Subnet, Create NatGateway");
    world.expect_settled();
}

#[test]
fn a_delete_first_replacement_whose_create_fails_is_finished_by_a_plain_apply() {
    let world = World::applied(NAMED_ROLE);
    world.edit("/old/", "/new/");
    world.cloud.fail("CreateResource", ROLE, "Cannot exceed quota for RolesPerAccount");
    world.exits(1, "apply --yes --allow-replace");
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("Create Role, Create RolePolicy");
    world.expect_settled();
}

#[test]
fn a_change_of_type_is_a_replacement() {
    let world = World::applied("Resources:\n  Events: {Type: AWS::SNS::Topic}\n");
    world.edit(TOPIC, QUEUE);
    world.exits(3, "apply --yes").says("its type was AWS::SNS::Topic");
    world.ok("apply --yes --allow-replace=Events");
    world.cloud.expect_writes("Create Queue, Delete Topic");
    world.expect_settled();
}

#[test]
fn a_change_of_type_under_one_identifier_deletes_the_old_type() {
    let world = World::applied("Resources:\n  App: {Type: AWS::ECS::Cluster, Properties: {ClusterName: app}}\n");
    world.write(SPEC_FILE, "Resources:\n  App: {Type: AWS::IAM::Group, Properties: {GroupName: app}}\n");
    world.ok("apply --yes --allow-replace");
    assert_eq!(sorted(world.cloud.writes()), ["Create Group", "Delete Cluster"]);
    assert_eq!(world.tracked().resource("App")["type"], "AWS::IAM::Group");
    world.expect_settled();
}

#[test]
fn update_replace_policy_retain_keeps_the_old_resource() {
    let world = World::applied(LOGS);
    world.append("    UpdateReplacePolicy: Retain\n");
    world.edit("app", "web");
    world.ok("apply --yes --allow-replace").never_says("DATA LOSS");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["app", "web"]);
    world.ok("destroy --yes");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["app"]);
}

#[test]
fn a_retained_resource_cannot_give_up_its_name() {
    let world = World::applied(LOGS);
    world.append("    UpdateReplacePolicy: Retain\n");
    world.exits(3, "apply --yes --replace Logs --allow-replace").says("another name");
    world.cloud.expect_writes("");
}

#[test]
fn replace_forces_a_replacement_and_its_cascade() {
    let world = World::applied(NETWORK);
    world.ok("apply --yes --replace Vpc");
    world.cloud.expect_writes("Create VPC, Create Subnet, Delete Subnet, Delete VPC");
    world.expect_settled();
}

#[test]
fn deleting_what_holds_data_needs_its_own_consent() {
    let world = World::applied(
        "
Resources:
  Alerts: {Type: AWS::SNS::Topic}
  Uploads: {Type: AWS::S3::Bucket}
",
    );
    world.edit("  Uploads: {Type: AWS::S3::Bucket}\n", "");
    world.exits(3, "apply --yes").says("--allow-delete=Uploads");
    world.exits(3, "apply --yes --allow-replace");
    world.exits(3, "apply --yes --allow-delete=Alerts");
    world.cloud.expect_writes("");
    world.ok("apply --yes --allow-delete=Uploads");
    world.cloud.expect_writes("Delete Bucket");
}

#[test]
fn consent_to_a_replacement_does_not_reach_a_dependent_that_holds_data() {
    let world = World::applied(
        "
Resources:
  Alerts: {Type: AWS::SNS::Topic, Properties: {TopicName: one}}
  Uploads: {Type: AWS::S3::Bucket, Properties: {BucketName: !GetAtt Alerts.TopicName}}
",
    );
    world.edit("one", "two");
    world.exits(3, "apply --yes --allow-replace=Alerts").says("--allow-replace=Uploads");
    world.cloud.expect_writes("");
    world.ok("apply --yes --allow-replace=Alerts,Uploads");
    assert_eq!(world.cloud.identifiers("AWS::S3::Bucket"), ["two"]);
}

#[test]
fn the_same_identifier_under_a_new_name_is_a_rename_waiting_to_be_declared() {
    let world = World::applied(LOGS);
    world.edit("  Logs:", "  AppLogs:");
    world.exits(3, "apply --yes --allow-delete --allow-replace").says("MovedFrom: Logs");
    world.append("    Metadata: {cloudrec: {MovedFrom: Logs}}\n");
    world.ok("apply --yes");
    world.cloud.expect_writes("");
    world.tracked().lists("ready AppLogs");
    world.expect_settled();
}

#[test]
fn a_failed_replacement_leaves_the_old_resource_in_place() {
    let world = widened_network();
    let old = world.cloud.identifier(VPC);
    world.cloud.fail_halfway(VPC);
    world.exits(1, "apply --yes --allow-replace");
    world.cloud.expect_writes("Create VPC");
    assert_eq!(world.tracked().resource("Vpc")["identifier"], old);

    // Undoing the edit clears away what the failure left.
    world.edit("10.0.0.0/20", "10.0.0.0/16");
    world.ok("apply --yes");
    assert_eq!(world.cloud.identifiers(VPC), [old]);
    world.expect_settled();
}

#[test]
fn an_old_resource_that_cannot_be_deleted_stays_in_state_until_it_is_gone() {
    let world = widened_network();
    let old = world.cloud.identifier(VPC);
    let locked = json!({"effect": "refuse", "operation": "DeleteResource", "type": VPC, "message": "It is locked"});
    world.cloud.fault(locked);
    world.exits(1, "apply --yes --allow-replace").says("It is locked");
    assert_eq!(world.tracked().resource("Vpc")["leftovers"], json!([old]));
    world.exits(2, "plan --detailed-exitcode").says(&old);
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("Delete VPC");
    world.expect_settled();
}

#[test]
fn a_replacement_that_stops_halfway_down_its_cascade_keeps_the_old_parent() {
    let world = widened_network();
    world.cloud.fail("CreateResource", SUBNET, "The CIDR is invalid");
    world.exits(1, "apply --yes --allow-replace=Vpc");
    world.cloud.expect_writes("Create VPC, Create Subnet");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Create Subnet, Delete Subnet, Delete VPC");
    world.expect_settled();
}

#[test]
fn destroy_takes_leftovers_too() {
    let world = widened_network();
    world.cloud.fail("CreateResource", SUBNET, "The CIDR is invalid");
    world.exits(1, "apply --yes --allow-replace");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(VPC).is_empty() && world.cloud.identifiers(SUBNET).is_empty());
}

#[test]
fn a_may_replace_change_that_the_service_refuses_is_never_replaced_unasked() {
    let world = World::applied(
        "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, DBInstanceClass: db.t4g.micro, MasterUsername: admin, ManageMasterUserPassword: true}
",
    );
    world.edit("mysql", "postgres");
    world.exits(1, "apply --yes --allow-replace").says("may replace").says("--replace Db");
    world.cloud.expect_writes("Update DBInstance");
    world.plan().lists("update Db");
}

#[test]
fn dropping_a_create_only_value_keeps_the_live_one() {
    let world = World::applied(LOGS);
    world.edit("      LogGroupName: app\n", "");
    world.ok("apply --yes").says("LogGroupName");
    world.cloud.expect_writes("");
    world.expect_settled();
}

#[test]
fn declaring_the_create_only_value_that_the_service_chose_is_no_violation() {
    let world = World::applied(NETWORK);
    world.append("      AvailabilityZone: us-east-1a\n");
    world.ok("apply --yes");
    world.cloud.expect_writes("");
}

#[test]
fn a_parent_deleted_outside_does_not_replace_its_child_without_consent() {
    let world = World::applied(NETWORK);
    world.cloud.remove(VPC);
    world.json(3, "apply --yes").lists("replace Subnet, create Vpc");
    world.cloud.expect_writes("");
    let flag = world.exits(3, "plan").stdout.rsplit(' ').next().unwrap().to_owned();
    assert!(flag.starts_with("--allow-replace"), "the plan ends with the way on, not with {flag:?}");
    world.ok(&format!("apply --yes {flag}"));
    world.expect_settled();
}

#[test]
fn a_name_that_passes_from_one_entry_to_another_loses_neither() {
    let world = World::applied(
        "
Resources:
  Blue: {Type: AWS::SNS::Topic, Properties: {TopicName: live}}
  Green: {Type: AWS::SNS::Topic, Properties: {TopicName: spare}}
",
    );
    world.edit("live", "retired");
    world.edit("spare", "live");
    // Either order of work would do, and so would a refusal. Losing a topic would not.
    match world.run("apply --yes --allow-replace") {
        done if done.status == Some(0) => world.expect_settled(),
        blocked => drop(blocked.exited(3)),
    }
    assert_eq!(world.cloud.identifiers(TOPIC).len(), 2);
}

#[test]
fn a_dependent_moves_away_before_what_it_used_is_deleted() {
    let world = World::applied(
        "
Resources:
  Old: {Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: old}}
  Server: {Type: AWS::EC2::Instance, Properties: {ImageId: ami-1, SecurityGroupIds: [!GetAtt Old.GroupId]}}
",
    );
    world.edit("Old", "New");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create SecurityGroup, Update Instance, Delete SecurityGroup");
}

#[test]
fn undoing_an_edit_after_a_half_done_replacement_returns_to_one_resource() {
    let world = World::applied("Resources:\n  Alerts: {Type: AWS::SNS::Topic, Properties: {TopicName: one}}\n");
    world.edit("one", "two");
    world.cloud.fail("DeleteResource", TOPIC, "Not today");
    world.exits(1, "apply --yes --allow-replace");
    world.edit("two", "one");
    world.ok("apply --yes --allow-replace");
    assert_eq!(world.cloud.model(TOPIC)["TopicName"], "one");
    world.expect_settled();
}

#[test]
fn a_reference_swapped_for_its_own_value_is_no_replacement() {
    let world = World::applied(NETWORK);
    world.edit("!Ref Vpc", "!GetAtt Vpc.VpcId");
    world.ok("apply --yes");
    world.edit("!GetAtt Vpc.VpcId", &world.cloud.identifier(VPC));
    world.ok("apply --yes");
    world.cloud.expect_writes("");
}

#[test]
fn a_retain_policy_that_was_not_applied_yet_still_saves_the_resource_from_destroy() {
    let world = World::applied(LOGS);
    world.append("    DeletionPolicy: Retain\n");
    world.ok("destroy --yes");
    world.cloud.expect_writes("");
}

#[test]
fn a_leftover_is_kept_once_the_spec_says_retain() {
    let world = World::applied(LOGS);
    world.edit("app", "web");
    world.cloud.fail("DeleteResource", LOG_GROUP, "not now");
    world.exits(1, "apply --yes --allow-replace");
    world.edit("  Logs:\n", "  Logs:\n    UpdateReplacePolicy: Retain\n");
    world.ok("destroy --yes");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["app"]);
}

#[test]
fn a_name_that_is_unique_in_the_default_vpc_is_deleted_first() {
    let group = "{Type: AWS::EC2::SecurityGroup, Properties: {GroupName: web, GroupDescription: old}}";
    let world = World::applied(&format!("Resources:\n  Web: {group}\n"));
    world.edit("old", "new");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Delete SecurityGroup, Create SecurityGroup");
}

#[test]
fn an_attribute_that_someone_else_set_is_no_violation_offline() {
    let world = World::applied(
        "
Resources:
  Name:
    Type: AWS::SSM::Parameter
    Metadata: {cloudrec: {Ignore: [/Value]}}
    Properties: {Type: String, Value: placeholder}
",
    );
    world.cloud.edit("AWS::SSM::Parameter", "/Value", serde_json::json!("real"));
    world.append("  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !GetAtt Name.Value}}\n");
    world.ok("apply --yes");
    world.ok("apply --yes").says("No changes");
}

#[test]
fn undoing_an_edit_halfway_through_its_replacement_keeps_the_original() {
    let world = undone_halfway(LOGS, "app", "other");
    world.exits(3, "apply --yes").says("--allow-delete=Logs").never_says("createOnly");
    world.ok("apply --yes --allow-delete=Logs").says("is kept");
    world.cloud.expect_writes("Delete LogGroup");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["app"]);
    world.expect_settled();
}

#[test]
fn a_read_only_name_does_not_hide_the_one_that_two_resources_cannot_share() {
    let world = World::applied(
        "Resources:\n  Web: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Name: web, Port: 80}}\n",
    );
    world.edit("80", "81");
    world.ok("apply --yes --allow-replace").says("DOWNTIME");
    world.cloud.expect_writes("Delete TargetGroup, Create TargetGroup");
}

/// With the original left over, since its delete failed, and the edit undone.
fn undone_halfway(spec: &str, old: &str, new: &str) -> World {
    let world = World::applied(spec);
    world.edit(old, new);
    world.cloud.fault(json!({"effect": "fail", "operation": "DeleteResource", "code": "InvalidRequest"}));
    world.exits(1, "apply --yes --allow-replace");
    world.write(SPEC_FILE, spec);
    world.cloud.forget_calls();
    world
}

#[test]
fn undoing_an_added_create_only_value_keeps_the_original_too() {
    let spec = "Resources:\n  Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql}}\n";
    let world = undone_halfway(spec, "mysql", "mysql, DBName: shop");
    world.ok("apply --yes --allow-replace=Db").says("DATA LOSS");
    assert!(world.cloud.model(DATABASE).get("DBName").is_none());
}

#[test]
fn an_original_that_cannot_be_read_is_not_deleted_to_make_its_like() {
    let world = undone_halfway(LOGS, "app", "other");
    let refusal = json!({"effect": "refuse", "operation": "GetResource", "identifier": "app", "times": 99});
    world.cloud.fault(refusal);
    world.exits(1, "apply --yes --allow-replace").says("cannot be read");
    world.cloud.expect_writes("");
}

#[test]
fn a_protected_replacement_is_not_given_up_for_its_original() {
    let user = "  Note: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !Ref Logs}}\n";
    let world = World::applied(&format!("{LOGS}{user}"));
    let renamed = LOGS.replace("app", "other");
    world.write(SPEC_FILE, format!("{renamed}{user}"));
    world.ok("apply --yes --allow-replace --exclude Note");
    world.write(SPEC_FILE, format!("{renamed}    Metadata: {{cloudrec: {{Protect: true}}}}\n{user}"));
    world.ok("apply --yes --exclude Note");
    world.write(SPEC_FILE, format!("{LOGS}{user}"));
    world.exits(3, "apply --yes --allow-replace").says("is protected");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["app", "other"]);
}

#[test]
fn a_collision_with_a_tracked_resource_names_its_entry_and_offers_no_adoption() {
    let rule = "{Type: AWS::Events::Rule, Properties: {Name: nightly, ScheduleExpression: rate(1 day)}}";
    let world = World::applied(&format!("Resources:\n  First: {rule}\n"));
    world.append(&format!("  Second: {rule}\n"));
    world.exits(1, "apply --yes").says("tracked as First").never_says("cloudrec adopt");
}
