//! What limits a run: Protect, scope, the account, and the role.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_protected_resource_outlasts_every_flag_until_protection_is_lifted_on_its_own() {
    let world = World::applied(&format!("{LOGS}    Metadata: {{cloudrec: {{Protect: true}}}}\n"));
    world.exits(3, "destroy --yes").says("protected");
    world.exits(3, "apply --yes --replace Logs --allow-replace --allow-delete");
    world.edit("Protect: true", "Protect: false");
    world.exits(3, "destroy --yes");
    world.cloud.expect_writes("");
    world.ok("apply --yes");
    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete LogGroup");
}

#[test]
fn protection_stops_a_cascade() {
    let world = World::applied(&format!("{NETWORK}    Metadata: {{cloudrec: {{Protect: true}}}}\n"));
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world.exits(3, "apply --yes --allow-replace").says("Subnet is protected");
    world.cloud.expect_writes("");
}

#[test]
fn renaming_a_parent_does_not_disturb_its_dependents() {
    let world = World::applied(NETWORK);
    world.edit("  Vpc:\n", "  Network:\n    Metadata: {cloudrec: {MovedFrom: Vpc}}\n");
    world.edit("!Ref Vpc", "!Ref Network");
    world.ok("apply --yes");
    world.cloud.expect_writes("");
    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete Subnet, Delete VPC");
}

#[test]
fn a_target_brings_what_it_needs_in_either_direction() {
    let world = World::new(&format!("{NETWORK}  Alerts: {{Type: AWS::SNS::Topic}}\n"));
    world.exits(1, "apply --yes --target Subnte").says("Subnet");
    world.json(0, "plan --exclude Vpc").lists("create Alerts");
    world.ok("apply --yes --target Subnet");
    world.cloud.expect_writes("Create VPC, Create Subnet");
    world.prepare();
    world.json(0, "destroy --yes --target Vpc").lists("delete Subnet, delete Vpc");
    world.tracked().lists("ready Alerts");
}

#[test]
fn destroy_spares_what_an_excluded_resource_needs() {
    let world = World::applied(&format!("{NETWORK}  Alerts: {{Type: AWS::SNS::Topic}}\n"));
    world.ok("destroy --yes --exclude Subnet");
    world.cloud.expect_writes("Delete Topic");
}

#[test]
fn a_targeted_replacement_does_not_pull_the_parent_from_under_its_child() {
    let world = World::applied(NETWORK);
    let old = world.cloud.identifier(VPC);
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world.run("apply --yes --allow-replace --exclude Subnet");
    assert!(world.cloud.requests("DeleteResource").is_empty() && world.cloud.identifiers(VPC).contains(&old));
    world.ok("apply --yes --allow-replace");
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
}

#[test]
fn an_unreadable_resource_holds_up_apply_until_it_is_excluded() {
    let world = World::applied(LOGS);
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.cloud.fault(json!({"effect": "refuse", "type": LOG_GROUP, "code": "AccessDeniedException", "times": 99}));
    world.exits(1, "apply --yes").says("--exclude Logs");
    world.ok("apply --yes --exclude Logs");
    world.cloud.expect_writes("Create Topic");
}

#[test]
fn allowed_accounts_stops_a_first_apply_with_the_wrong_profile() {
    let world = World::new(&format!("Metadata: {{cloudrec: {{AllowedAccounts: [012345678901]}}}}\n{LOGS}"));
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "other"}));
    world.exits(1, "apply --yes").says("123456789012").says("012345678901");
    world.exits(1, "adopt Logs other --yes").says("AllowedAccounts");
    world.cloud.expect_writes("");
    world.cloud.control("settings", json!({"account": "012345678901"}));
    world.ok("apply --yes");
}

#[test]
fn state_is_bound_to_its_region() {
    let world = World::applied(LOGS);
    for words in ["apply --yes", "destroy --yes", "drift"] {
        world.exits(1, &format!("{words} --region eu-west-1")).says("us-east-1").says("eu-west-1");
    }
    world.cloud.expect_writes("");
}

#[test]
fn the_role_is_passed_on_in_every_cloud_control_request() {
    let (world, role) = (World::new(LOGS), "arn:aws:iam::123456789012:role/deploy");
    world.ok(&format!("apply --yes --role-arn {role}"));
    world.edit("7", "30");
    for words in ["apply --yes", "discover", "destroy --yes"] {
        world.ok(&format!("{words} --role-arn {role}"));
    }
    for operation in ["CreateResource", "GetResource", "UpdateResource", "ListResources", "DeleteResource"] {
        let requests = world.cloud.requests(operation);
        assert!(!requests.is_empty() && requests.iter().all(|it| it["RoleArn"] == role), "{operation}: {requests:?}");
    }
}

#[test]
fn a_snapshot_that_cannot_be_taken_refuses_the_delete() {
    let world = World::applied(
        "
Resources:
  Disk:
    Type: AWS::EC2::Volume
    DeletionPolicy: Snapshot
    UpdateReplacePolicy: Snapshot
    Properties: {AvailabilityZone: us-east-1a, Size: 8}
",
    );
    world.exits(3, "destroy --yes").says("Snapshot");
    world.exits(3, "apply --yes --replace Disk --allow-replace --allow-delete").says("Snapshot");
    world.cloud.expect_writes("");
}

#[test]
fn protection_counts_as_soon_as_the_spec_declares_it() {
    let world = World::applied(LOGS);
    world.append("    Metadata: {cloudrec: {Protect: true}}\n");
    world.exits(3, "destroy --yes").says("protected");
    world.cloud.expect_writes("");
}

#[test]
fn a_targeted_apply_keeps_the_outputs_of_the_rest() {
    let world = World::applied(&format!(
        "{LOGS}  Alerts: {{Type: AWS::SNS::Topic}}\nOutputs:\n  Topic: {{Value: !GetAtt Alerts.TopicName}}\n"
    ));
    let outputs = world.ok("outputs").stdout;
    world.edit("7", "30");
    world.ok("apply --yes --target Logs");
    assert_eq!(world.ok("outputs").stdout, outputs);
    world.ok("destroy --yes");
    world.run("outputs").never_says("Topic =");
}

#[test]
fn a_misspelt_name_in_a_flag_or_an_operand_gets_a_suggestion() {
    let world = World::applied(NETWORK);
    for words in ["apply --replace Vcp", "apply --target Vcp", "destroy --exclude Vcp", "state mv Vcp Network"] {
        world.exits(1, &format!("{words} --yes")).says("Vpc");
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_change_of_protection_or_policy_alone_is_work_that_needs_a_yes() {
    for line in ["    Metadata: {cloudrec: {Protect: true}}\n", "    DeletionPolicy: Retain\n"] {
        let world = World::applied(LOGS);
        world.append(line);
        world.exits(2, "plan --detailed-exitcode").says("1 to record");
        world.exits(1, "apply");
        world.ok("apply --yes").says("Done: 1 recorded.");
        world.expect_settled();
    }
}

#[test]
fn a_fetched_schema_does_not_lift_the_guard_on_data() {
    let world = World::applied(LOGS);
    world.ok("schema update AWS::Logs::LogGroup");
    world.write(SPEC_FILE, NETWORK);
    world.exits(3, "apply --yes").says("--allow-delete=Logs");
}

#[test]
fn an_empty_list_of_allowed_accounts_is_a_mistake() {
    World::new(&format!("Metadata: {{cloudrec: {{AllowedAccounts: []}}}}\n{LOGS}"))
        .exits(1, "validate")
        .says("no account");
}

#[test]
fn a_forced_replacement_outside_the_scope_is_refused() {
    World::applied(NETWORK).exits(1, "apply --yes --replace Subnet --target Vpc").says("--replace names Subnet");
}

#[test]
fn a_moved_from_that_names_nothing_is_pointed_out_before_a_delete() {
    let world = World::applied(NETWORK);
    world.edit("  Subnet:\n", "  Private:\n    Metadata: {cloudrec: {MovedFrom: subnet}}\n");
    world.exits(1, "apply --yes").says("MovedFrom: Subnet");
    world.edit("subnet}", "Earlier}");
    world.edit("10.0.1.0", "10.0.2.0");
    world.ok("plan").says("state has no Earlier").says("MovedFrom: Subnet");
    world.cloud.expect_writes("");
}

#[test]
fn renaming_an_entry_whose_resource_has_a_unique_name_is_blocked() {
    for entry in [
        "{Type: AWS::Events::Rule, Properties: {Name: nightly, ScheduleExpression: rate(1 day)}}",
        "{Type: AWS::EC2::SecurityGroup, Properties: {GroupName: web, GroupDescription: web}}",
        "{Type: AWS::SecretsManager::Secret, Properties: {Name: key, GenerateSecretString: {}}}",
    ] {
        let world = World::applied(&format!("Resources:\n  Old: {entry}\n"));
        world.edit("Old", "New");
        world.exits(3, "apply --yes --allow-delete").says("MovedFrom: Old");
        world.cloud.expect_no_request();
    }
}

#[test]
fn protection_can_be_lifted_from_a_failed_create_that_only_a_replacement_repairs() {
    let world = World::new(
        "Resources:\n  Link:\n    Type: AWS::EC2::SubnetRouteTableAssociation\n    Metadata: {cloudrec: {Protect: true}}
    Properties: {SubnetId: subnet-1, RouteTableId: rtb-1}\n",
    );
    world.cloud.fail_halfway("AWS::EC2::SubnetRouteTableAssociation");
    world.exits(1, "apply --yes");
    world.exits(3, "apply --yes").says("Protect: false");
    world.edit("true", "false");
    world.ok("apply --yes");
    world.expect_settled();
}

#[test]
fn a_namesake_under_another_parent_is_no_rename() {
    let world = World::applied(
        "Resources:\n  Old: {Type: AWS::ServiceDiscovery::Service, Properties: {Name: web, NamespaceId: ns-1}}\n",
    );
    world.edit("Old", "New");
    world.edit("ns-1", "ns-2");
    world.plan().lists("create New, delete Old");
}

#[test]
fn consent_is_not_offered_as_a_way_past_protection() {
    let world = World::applied(&format!("{LOGS}    Metadata: {{cloudrec: {{Protect: true}}}}\n"));
    world.edit("app", "other");
    world.exits(3, "apply --yes").says("is protected").never_says("consent by adding");
}
