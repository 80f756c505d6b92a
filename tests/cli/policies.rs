//! Policies that name their targets: one entry, and one inline policy for each target.

use serde_json::{Value as Json, json};

use crate::harness::*;

const ON_ROLE: &str = "AWS::IAM::RolePolicy";
const ON_QUEUE: &str = "AWS::SQS::QueueInlinePolicy";
const ON_TOPIC: &str = "AWS::SNS::TopicInlinePolicy";

const READ: &str = "\
Resources:
  Web:
    Type: AWS::IAM::Role
    Properties: {RoleName: web, Path: /a/, AssumeRolePolicyDocument: {Statement: []}}
  Read:
    Type: AWS::IAM::Policy
    Properties:
      PolicyName: read
      PolicyDocument: {Statement: [{Effect: Allow, Action: 's3:GetObject', Resource: '*'}]}
      Roles: [!Ref Web, jobs]
";

const SEND: &str = "\
Resources:
  Orders: {Type: AWS::SQS::Queue}
  First:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref Orders]
      PolicyDocument: {Statement: [{Effect: Allow, Action: 'sqs:SendMessage', Resource: '*'}]}
";

const SECOND: &str = "  Second:
    Type: AWS::SQS::QueuePolicy
    DependsOn: First
    Properties:
      Queues: [!Ref Orders]
      PolicyDocument: {Statement: [{Effect: Allow, Action: 'sqs:GetQueueUrl', Resource: '*'}]}
";

fn allow(action: &str) -> Json {
    json!({"Statement": [{"Effect": "Allow", "Action": action, "Resource": "*"}]})
}

/// Each inline policy of a role, with the action that it allows.
fn granted(world: &World) -> String {
    let policies = world.cloud.control("resources", json!({"type": ON_ROLE}));
    let action = |it: &Json| text(&it["model"]["PolicyDocument"]["Statement"][0]["Action"]);
    let lines = policies.as_array().unwrap().iter().map(|it| format!("{} {}", text(&it["identifier"]), action(it)));
    sorted(lines).join(", ")
}

fn put_foreign(world: &World, role: &str) {
    world.cloud.put(ON_ROLE, json!({"PolicyName": "read", "RoleName": role, "PolicyDocument": allow("theirs:*")}));
}

fn tamper(world: &World, identifier: &str) {
    let path = "/PolicyDocument/Statement/0/Action";
    world.cloud.control("edit", json!({"type": ON_ROLE, "identifier": identifier, "path": path, "value": "s3:*"}));
}

#[test]
fn a_policy_is_one_entry_and_no_drift_of_its_role() {
    let outputs = "Outputs:\n  Name: {Value: !Ref Read}\n  Id: {Value: !GetAtt Read.Id}\n";
    let world = World::applied(&format!("{READ}{outputs}"));
    assert_eq!(granted(&world), "read|jobs s3:GetObject, read|web s3:GetObject");
    assert_eq!(world.tracked().lists("ready Read, ready Web").resource("Read")["type"], "AWS::IAM::Policy");
    world.ok("outputs").says("read|role/jobs|role/web");
    world.ok("drift");
    world.expect_settled();
    world.ok("iam-policy").says("iam:PutUserPolicy").says("iam:DeleteGroupPolicy");
    world.ok("iam-policy --read-only").says("iam:GetGroupPolicy").never_says("iam:Put");
    world.ok("destroy --yes");
    assert_eq!(granted(&world), "");
}

#[test]
fn new_copies_are_written_before_old_ones_are_removed() {
    let world = World::applied(READ);
    world.edit("jobs]", "cron]");
    world.plan().lists("update Read");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create RolePolicy, Delete RolePolicy");
    world.edit("PolicyName: read", "PolicyName: view");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create RolePolicy, Create RolePolicy, Delete RolePolicy, Delete RolePolicy");
    assert_eq!(world.tracked().resource("Read")["identifier"], "view|role/cron|role/web");
    world.ok("drift");
    world.expect_settled();
}

#[test]
fn an_old_copy_stays_while_a_new_one_cannot_be_written() {
    let world = World::applied(READ);
    world.edit("jobs]", "cron]");
    world.cloud.fail("CreateResource", ON_ROLE, "IAM is unwell");
    world.exits(1, "apply --yes").says("role/cron: IAM is unwell");
    assert_eq!(granted(&world), "read|jobs s3:GetObject, read|web s3:GetObject");
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|cron s3:GetObject, read|web s3:GetObject");
}

#[test]
fn a_document_that_reached_only_some_targets_can_be_taken_back() {
    let world = World::applied(READ);
    world.edit("GetObject", "PutObject");
    world.cloud.fail("UpdateResource", ON_ROLE, "IAM is unwell");
    world.exits(1, "apply --yes");
    world.plan().lists("update Read");
    world.edit("PutObject", "GetObject");
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|jobs s3:GetObject, read|web s3:GetObject");
    world.ok("drift");
}

#[test]
fn a_target_that_is_busy_is_tried_again_in_the_same_run() {
    let world = World::new(READ);
    let busy = |operation: &str| {
        world.cloud.fault(json!({"effect": "fail", "operation": operation, "type": ON_ROLE, "code": "Throttling"}));
    };
    busy("CreateResource");
    world.ok("apply --yes");
    world.edit("GetObject", "PutObject");
    busy("UpdateResource");
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|jobs s3:PutObject, read|web s3:PutObject");
    world.expect_settled();
}

#[test]
fn a_kill_between_targets_loses_none_whatever_the_spec_says_next() {
    for operation in ["CreateResource", "DeleteResource"] {
        let world = World::applied(READ);
        world.edit("PolicyName: read", "PolicyName: view");
        world.kill_apply_at(operation, "");
        world.edit("PolicyName: view", "PolicyName: third");
        world.edit(", jobs]", "]");
        world.ok("apply --yes");
        assert_eq!(granted(&world), "third|web s3:GetObject", "{operation}");
        world.ok("drift");
    }
}

#[test]
fn a_killed_create_is_destroyed_whole() {
    let world = World::new(READ);
    world.stall("apply --yes", json!({"operation": "CreateResource", "type": ON_ROLE})).kill();
    world.ok("destroy --yes");
    assert_eq!(granted(&world), "");
}

#[test]
fn a_copy_that_the_service_only_says_it_deleted_stays_tracked() {
    let world = World::applied(READ);
    world.edit("jobs]", "cron]");
    world.cloud.fault(json!({"effect": "ignore", "operation": "DeleteResource"}));
    world.exits(1, "apply --yes").says("did not change");
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|cron s3:GetObject, read|web s3:GetObject");
}

#[test]
fn a_namesake_on_one_target_is_a_conflict_until_it_is_adopted() {
    let world = World::new(READ);
    put_foreign(&world, "jobs");
    let adopt = world.exits(3, "apply --yes").suggestion();
    world.cloud.expect_writes("");
    world.ok(&format!("{adopt} --yes"));
    world.ok("apply --yes");

    put_foreign(&world, "cron");
    world.edit("jobs]", "jobs, cron]");
    let adopt = world.exits(3, "apply --yes").says("cloudrec did not make it").suggestion();
    assert!(granted(&world).contains("read|cron theirs:*"));
    world.ok(&format!("{adopt} --yes"));
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|cron s3:GetObject, read|jobs s3:GetObject, read|web s3:GetObject");
    world.ok("drift");
}

#[test]
fn a_namesake_that_the_look_misses_is_neither_overwritten_nor_deleted() {
    let world = World::new(READ);
    put_foreign(&world, "jobs");
    world.cloud.fault(json!({"effect": "not_found", "identifier": "read|jobs", "times": 2}));
    world.exits(1, "apply --yes").says("role/jobs");
    world.ok("destroy --yes");
    assert_eq!(granted(&world), "read|jobs theirs:*");
}

#[test]
fn adopting_writes_an_entry_and_lost_state_is_rebuilt() {
    let world = World::applied(READ);
    world.lose_state();
    world.ok("adopt --all --yes");
    world.expect_settled();
    world.ok("drift");
    put_foreign(&world, "cron");
    world.exits(1, "adopt Other read|cron --type AWS::IAM::Policy --yes").says("role/<one of Roles>");
    world.ok("adopt Other read|role/cron --type AWS::IAM::Policy --yes");
    assert!(world.read(SPEC_FILE).contains("theirs:*"));
    world.expect_settled();
}

#[test]
fn drift_in_one_target_is_shown_and_never_spread() {
    let world = World::applied(READ);
    tamper(&world, "read|jobs");
    world.json(2, "drift").lists("drifted Read").says("read|role/jobs");
    world.exits(1, "drift --accept --yes").says("different documents");
    world.ok("drift --revert --yes");
    world.cloud.expect_writes("Update RolePolicy");
    assert_eq!(granted(&world), "read|jobs s3:GetObject, read|web s3:GetObject");

    tamper(&world, "read|jobs");
    world.append("    Metadata: {cloudrec: {Ignore: [/PolicyDocument]}}\n");
    world.edit("jobs]", "jobs, cron]");
    world.exits(1, "apply --yes").says("different documents");
    assert_eq!(granted(&world), "read|jobs s3:*, read|web s3:GetObject");
}

#[test]
fn a_secret_stays_masked_when_the_copies_differ() {
    let mut world = World::new(&READ.replace("'*'", "'{{resolve:env:HIDDEN}}'"));
    world.set("HIDDEN", "not-for-the-eyes");
    world.ok("apply --yes");
    tamper(&world, "read|jobs");
    world.unset(&["HIDDEN"]);
    world.exits(2, "drift").never_says("not-for-the-eyes");
}

#[test]
fn a_copy_that_has_gone_is_drift_and_no_obstacle() {
    let world = World::applied(READ);
    let remove = || world.cloud.control("remove", json!({"type": ON_ROLE, "identifier": "read|jobs"}));
    remove();
    world.json(2, "drift").lists("drifted Read");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create RolePolicy");
    remove();
    world.ok("destroy --yes");
    assert_eq!(granted(&world), "");
}

#[test]
fn a_policy_follows_its_role_through_either_kind_of_replacement() {
    let world = World::applied(READ);
    world.edit("/a/", "/b/");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Delete Role, Create Role, Create RolePolicy");
    world.edit("RoleName: web", "RoleName: site");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Create Role, Create RolePolicy, Delete RolePolicy, Delete Role");
    assert_eq!(granted(&world), "read|jobs s3:GetObject, read|site s3:GetObject");
    world.ok("drift");
}

#[test]
fn a_target_moves_from_one_entry_to_another() {
    let world = World::applied(READ);
    world.edit(", jobs]", "]");
    world.append(
        "  Jobs: {Type: AWS::IAM::Policy, Properties: {PolicyName: read, Roles: [jobs], \
         PolicyDocument: {Statement: [{Effect: Allow, Action: 's3:PutObject', Resource: '*'}]}}}\n",
    );
    world.ok("apply --yes");
    assert_eq!(granted(&world), "read|jobs s3:PutObject, read|web s3:GetObject");
    world.expect_settled();
}

#[test]
fn of_two_policies_of_one_queue_the_last_is_in_force_and_the_plan_says_so() {
    let world = World::new(&format!("{SEND}{SECOND}"));
    world.ok("apply --yes").says("First writes the same policy");
    assert_eq!(world.cloud.model(ON_QUEUE)["PolicyDocument"], allow("sqs:GetQueueUrl"));
    world.expect_settled();
    world.ok("drift");
    world.cloud.edit(ON_QUEUE, "/PolicyDocument", allow("sqs:*"));
    world.json(2, "drift").lists("drifted First, drifted Second");
    world.cloud.edit(ON_QUEUE, "/PolicyDocument", allow("sqs:GetQueueUrl"));

    world.write(SPEC_FILE, SEND);
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("Update QueueInlinePolicy");
    assert_eq!(world.cloud.model(ON_QUEUE)["PolicyDocument"], allow("sqs:SendMessage"));
    world.append(SECOND);
    world.ok("apply --yes");
    world.ok("destroy --yes --target First");
    assert_eq!(world.cloud.identifiers(ON_QUEUE), [] as [String; 0]);
}

#[test]
fn the_default_policy_of_a_topic_is_nobodys() {
    let arn = "arn:aws:sns:us-east-1:123456789012:news";
    let spec = json!({"Resources": {"Post": {
        "Type": "AWS::SNS::TopicPolicy", "Properties": {"Topics": [arn], "PolicyDocument": allow("sns:Publish")},
    }}});
    let world = World::new(&spec.to_string());
    let condition = json!({"StringEquals": {"AWS:SourceOwner": "123456789012"}});
    let statement = json!({"Sid": "__default_statement_ID", "Resource": arn, "Condition": condition});
    let document = json!({"Id": "__default_policy_ID", "Statement": [statement]});
    world.cloud.put(ON_TOPIC, json!({"TopicArn": arn, "PolicyDocument": document}));
    world.plan().lists("create Post");
    world.cloud.edit(ON_TOPIC, "/PolicyDocument/Statement/0/Condition", json!({}));
    world.json(3, "plan").lists("conflict Post");
}

#[test]
fn a_policy_without_targets_or_with_a_secret_one_is_refused() {
    World::new(&READ.replace("      Roles: [!Ref Web, jobs]\n", "")).exits(1, "validate").says("Roles");
    World::new(&READ.replace("jobs]", "'{{resolve:env:ROLE}}']"))
        .exits(1, "validate")
        .says("cannot come from a secret");
}
