//! Changes made outside: showing, accepting and reverting them.

use serde_json::json;

use crate::harness::*;

const JOBS: &str = "\
# The job queue.
Parameters:
  Delay: {Type: Number, Default: 5}
Resources:
  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout:   60   # a minute
      MessageRetentionPeriod: '600'
      DelaySeconds: !Ref Delay
      Tags:
        - {Key: team, Value: blue}  # who is paged
        - {Key: stage, Value: dev}
";

#[test]
fn drift_shows_outside_changes_apart_from_edits_to_the_spec_and_writes_nothing() {
    let world = World::applied(JOBS);
    world.edit("'600'", "'900'");
    world.ok("drift").says("No drift");
    world.cloud.edit(QUEUE, "/VisibilityTimeout", json!(120));
    world.cloud.edit(QUEUE, "/KmsMasterKeyId", json!("alias/jobs"));
    let files = world.files();
    assert_eq!(world.json(2, "drift").paths("Jobs"), ["/KmsMasterKeyId", "/VisibilityTimeout"]);
    world.exits(2, "drift").says("60 → 120").says("not declared");
    world.cloud.expect_writes("");
    assert_eq!(world.files(), files);
}

#[test]
fn an_apply_does_not_fold_someone_elses_change_into_the_baseline() {
    let world = World::applied(JOBS);
    world.cloud.edit(QUEUE, "/KmsMasterKeyId", json!("alias/jobs"));
    world.edit("'600'", "'900'");
    world.ok("apply --yes");
    assert_eq!(world.json(2, "drift").paths("Jobs"), ["/KmsMasterKeyId"]);
}

#[test]
fn accept_edits_literals_in_place_and_keeps_every_other_byte() {
    let world = World::applied(JOBS);
    world.cloud.edit(QUEUE, "/VisibilityTimeout", json!(120));
    world.cloud.edit(QUEUE, "/Tags", json!([{"Key": "stage", "Value": "dev"}, {"Key": "team", "Value": "green"}]));
    world.cloud.edit(QUEUE, "/KmsMasterKeyId", json!("alias/jobs"));
    world.ok("drift --accept --yes");
    assert_eq!(world.read(SPEC_FILE), JOBS.replace("  60  ", "  120  ").replace("blue", "green"));
    world.cloud.expect_writes("");
    world.ok("drift");
    world.expect_settled();
}

#[test]
fn accept_follows_a_list_that_grew_and_one_that_shrank() {
    let world = World::applied(JOBS);
    let tag = |key, value| json!({"Key": key, "Value": value});
    for tags in [json!([tag("team", "blue"), tag("stage", "dev"), tag("cost", "shared")]), json!([tag("team", "blue")])]
    {
        world.cloud.edit(QUEUE, "/Tags", tags);
        world.ok("drift --accept --yes");
        world.ok("drift");
        world.expect_settled();
        assert!(world.read(SPEC_FILE).contains("# who is paged"), "{}", world.read(SPEC_FILE));
    }
}

#[test]
fn accept_does_not_rewrite_an_intrinsic_or_an_anchor_and_says_where_to_edit() {
    let spec = JOBS.replace("  60  ", " &wait 60 ").replace("'600'", "*wait");
    let world = World::applied(&spec);
    world.cloud.edit(QUEUE, "/DelaySeconds", json!(9));
    world.cloud.edit(QUEUE, "/MessageRetentionPeriod", json!(900));
    world.exits(1, "drift --accept --yes").says("cloudrec.yaml:10").says("anchor");
    assert_eq!(world.read(SPEC_FILE), spec);
    assert_eq!(world.json(2, "drift").paths("Jobs"), ["/DelaySeconds", "/MessageRetentionPeriod"]);
}

#[test]
fn accept_does_not_overwrite_an_edit_that_is_not_yet_applied() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    let accepted = world.run("drift --accept --yes");
    assert!(
        world.read(SPEC_FILE).contains("30") || accepted.stdout.contains("30"),
        "the edit vanished unseen{accepted}"
    );
}

#[test]
fn accept_and_revert_can_be_limited_to_a_path() {
    let world = World::applied(JOBS);
    for (path, value) in [("/VisibilityTimeout", 120), ("/MessageRetentionPeriod", 900), ("/DelaySeconds", 9)] {
        world.cloud.edit(QUEUE, path, json!(value));
    }
    world.ok("drift --accept --yes --target Jobs/VisibilityTimeout");
    world.ok("drift --revert --yes --target Jobs/DelaySeconds");
    assert_eq!(world.json(2, "drift").paths("Jobs"), ["/MessageRetentionPeriod"]);
    let model = world.cloud.model(QUEUE);
    assert_eq!([&model["VisibilityTimeout"], &model["DelaySeconds"]], [120, 5]);
}

#[test]
fn revert_puts_the_baseline_back_and_does_not_apply_edits_to_the_spec() {
    let world = World::applied(JOBS);
    let before = world.cloud.view(QUEUE);
    world.cloud.edit(QUEUE, "/Tags", json!([{"Key": "team", "Value": "green"}, {"Key": "extra", "Value": "x"}]));
    world.cloud.edit(QUEUE, "/KmsMasterKeyId", json!("alias/jobs"));
    world.cloud.edit(QUEUE, "/ReceiveMessageWaitTimeSeconds", json!(20));
    world.edit("'600'", "'900'");
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.ok("drift --revert --yes");
    world.cloud.expect_writes("Update Queue");
    assert_eq!(world.cloud.view(QUEUE), before);
    world.ok("drift");
    assert_eq!(world.plan().lists("create Alerts, update Jobs").paths("Jobs"), ["/MessageRetentionPeriod"]);
}

#[test]
fn a_deleted_resource_cannot_be_accepted_and_is_made_again_by_revert() {
    let world = World::applied(LOGS);
    world.cloud.remove(LOG_GROUP);
    world.json(2, "drift").lists("deleted Logs");
    world.exits(1, "drift --accept --yes").says("Remove its entry");
    world.ok("drift --revert --yes");
    world.cloud.expect_writes("Create LogGroup");
    world.ok("drift");
}

#[test]
fn create_only_drift_is_marked_and_reverting_it_meets_the_gate() {
    let world = World::applied(NETWORK);
    world.cloud.edit(SUBNET, "/CidrBlock", json!("10.0.9.0/24"));
    world.exits(2, "drift").says("createOnly");
    world.exits(3, "drift --revert --yes").says("--allow-replace=Subnet");
    world.cloud.expect_writes("");
    world.ok("drift --accept --yes");
    world.expect_settled();
}

#[test]
fn values_that_move_by_themselves_are_not_drift_and_unreadable_ones_are_listed() {
    let world = World::applied(&example("pipe-kafka.yaml"));
    world.cloud.edit("AWS::Pipes::Pipe", "/CurrentState", json!("STOPPING"));
    world.cloud.edit("AWS::Pipes::Pipe", "/LastModifiedTime", json!("2030-01-01T00:00:00Z"));
    world.ok("drift").says("Cannot be checked").says("Pipe/SourceParameters");
}

#[test]
fn drift_without_state_is_an_error_and_not_a_clean_bill() {
    World::new(LOGS).exits(1, "drift").says("no state");
}

#[test]
fn accept_does_not_write_default_tags_or_references_into_a_list_as_literals() {
    let spec = format!(
        "Metadata: {{cloudrec: {{DefaultTags: {{cost: shared}}}}}}\n{}",
        JOBS.replace("Value: dev", "Value: !Ref Delay")
    );
    let world = World::applied(&spec);
    let mut tags = world.cloud.model(QUEUE)["Tags"].take();
    tags.as_array_mut().unwrap().push(json!({"Key": "extra", "Value": "console"}));
    world.cloud.edit(QUEUE, "/Tags", tags);
    let accepted = world.run("drift --accept --yes");
    let edited = world.read(SPEC_FILE);
    assert!(edited.contains("Value: !Ref Delay") && edited.matches("shared").count() == 1, "{edited}{accepted}");
    assert_eq!(world.run("drift").status == Some(0), accepted.status == Some(0), "{accepted}");
}

#[test]
fn accept_drops_the_line_of_a_value_that_was_removed() {
    let world = World::applied(LOGS);
    let removal = json!({"type": LOG_GROUP, "identifier": "app", "path": "/RetentionInDays", "remove": true});
    world.cloud.control("edit", removal);
    world.ok("drift --accept --yes");
    assert_eq!(world.read(SPEC_FILE), LOGS.replace("      RetentionInDays: 7\n", ""));
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_target_that_does_not_exist_is_an_error_and_not_a_clean_bill() {
    let world = World::applied(JOBS);
    world.exits(1, "drift --target Job").says("Jobs");
    world.exits(1, "drift --target Jobs/VisibilityTimeot").says("VisibilityTimeot");
}

#[test]
fn accept_edits_one_value_inside_a_document() {
    let spec = "
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Statement:
          - Effect: Allow  # for the workers
            Action: sts:AssumeRole
            Principal: {Service: ecs.amazonaws.com}
";
    let world = World::applied(spec);
    world.cloud.edit(ROLE, "/AssumeRolePolicyDocument/Statement/0/Principal/Service", json!("ec2.amazonaws.com"));
    world.ok("drift --accept --yes");
    assert_eq!(world.read(SPEC_FILE), spec.replace("ecs.", "ec2."));
    world.expect_settled();
}

const COMMAND: &str = "
Resources:
  Worker:
    Type: AWS::Lambda::Function
    Properties:
      Role: arn:aws:iam::123456789012:role/worker
      Code: {ImageUri: worker}
      ImageConfig: {Command: [run, jobs]}
      EphemeralStorage: {Size: 1024}
";

#[test]
fn accept_keeps_the_order_of_a_sequence_and_drops_a_removed_block_whole() {
    let world = World::applied(COMMAND);
    world.cloud.edit(FUNCTION, "/ImageConfig/Command", json!(["nice", "run", "jobs"]));
    let identifier = world.cloud.identifier(FUNCTION);
    world.cloud.control(
        "edit",
        json!({"type": FUNCTION, "identifier": identifier, "path": "/EphemeralStorage", "remove": true}),
    );
    world.ok("drift --accept --yes");
    assert_eq!(
        world.read(SPEC_FILE),
        COMMAND.replace("[run", "[nice, run").replace("      EphemeralStorage: {Size: 1024}\n", "")
    );
    world.expect_settled();
}

#[test]
fn a_path_inside_a_list_is_not_a_target() {
    World::applied(COMMAND).exits(1, "drift --revert --yes --target Worker/ImageConfig/Command/0").says("taken whole");
}

#[test]
fn updating_an_element_leaves_an_outside_change_to_it_in_view() {
    let strategy = "DefaultCapacityProviderStrategy: [{CapacityProvider: FARGATE, Weight: 1}]";
    let world =
        World::applied(&format!("Resources:\n  Cluster: {{Type: AWS::ECS::Cluster, Properties: {{{strategy}}}}}\n"));
    world.cloud.edit("AWS::ECS::Cluster", "/DefaultCapacityProviderStrategy/0/Base", json!(9));
    world.edit("Weight: 1", "Weight: 2");
    world.ok("apply --yes");
    assert_eq!(world.json(2, "drift").paths("Cluster"), ["/DefaultCapacityProviderStrategy/0/Base"]);
}

#[test]
fn a_secret_that_was_copied_to_another_path_stays_hidden() {
    let mut world = World::new(&format!("{COMMAND}      Environment: {{Variables: {{A: '{{{{resolve:env:T}}}}'}}}}\n"));
    world.set("T", "copied-canary");
    world.prepare();
    world.cloud.edit(FUNCTION, "/Environment/Variables/B", json!("copied-canary"));
    world.exits(2, "drift").never_says("canary");
    world.ok("drift --accept --yes").never_says("canary");
    assert!(world.files().values().all(|content| !content.contains("canary")));
}

#[test]
fn an_entry_with_a_pending_move_goes_by_its_new_name() {
    let world = World::applied(LOGS);
    world.edit("  Logs:\n", "  Events:\n    Metadata: {cloudrec: {MovedFrom: Logs}}\n");
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.exits(2, "drift --target Events,Events/RetentionInDays");
    world.ok("drift --accept --yes");
    assert!(world.read(SPEC_FILE).contains("RetentionInDays: 1\n"));
    world.expect_settled();
}

#[test]
fn a_revert_leaves_out_what_is_excluded_and_not_its_dependents() {
    let world = World::applied(NETWORK);
    world.cloud.edit(SUBNET, "/MapPublicIpOnLaunch", json!(true));
    world.ok("drift --revert --exclude Vpc --yes");
    world.cloud.expect_writes("Update Subnet");
    world.ok("drift");
}

#[test]
fn drift_that_cannot_be_settled_is_named() {
    let world = World::new(LOGS);
    world.cloud.fail_halfway(LOG_GROUP);
    world.exits(1, "apply --yes");
    world.exits(1, "drift --accept --yes").says("failed condition");
    world.ok("drift --revert --yes").says("failed condition");
    world.write(SPEC_FILE, NETWORK);
    world.cloud.forget_calls();
    world.ok("drift --revert --yes").says("it has left the spec");
    world.cloud.expect_writes("");
}

#[test]
fn a_revert_does_not_have_its_parameters_remembered() {
    let spec = LOGS.replace(": 7", ": !Ref Days") + "Parameters:\n  Days: {Type: Number, Default: 7}\n";
    let world = World::applied(&spec);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.ok("drift --revert --yes --parameter Days=30");
    world.expect_settled();
}

#[test]
fn accepting_overwrites_no_unapplied_addition_or_removal() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.edit("      RetentionInDays: 7\n", "");
    world.exits(1, "drift --accept --yes").says("not applied yet");

    world.prepare();
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(3));
    world.append("      RetentionInDays: 14\n");
    world.exits(1, "drift --accept --yes").says("not applied yet");
    assert!(world.read(SPEC_FILE).contains("14"));
}

#[test]
fn a_value_accepted_while_its_entry_was_away_is_planned_when_the_entry_is_back() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.write(SPEC_FILE, NETWORK);
    let accepted = world.json(0, "drift --accept --yes").json()["accepted"].take();
    assert_eq!(accepted, json!([{"name": "Logs", "path": "/RetentionInDays", "edits_spec": false}]));
    world.write(SPEC_FILE, LOGS);
    world.plan().lists("update Logs");
}

#[test]
fn an_unfinished_create_is_not_passed_over() {
    let world = World::new(NETWORK);
    world.kill_apply_at("CreateResource", "");
    world.exits(1, "drift").says("its create is unfinished");
}

#[test]
fn an_automatic_minor_upgrade_is_drift_only_against_a_full_version() {
    for (declared, live, status) in [("8.0", "8.0.99", 0), ("8.0", "8.4.3", 2), ("8.0.35", "8.0.99", 2)] {
        let properties = format!("{{Engine: mysql, EngineVersion: '{declared}', AutoMinorVersionUpgrade: true}}");
        let world = World::applied(&format!("Resources:\n  Db: {{Type: {DATABASE}, Properties: {properties}}}\n"));
        world.cloud.edit(DATABASE, "/EngineVersion", json!(live));
        world.exits(status, "drift");
    }
}

#[test]
fn outputs_follow_a_partial_destroy_and_not_a_revert() {
    let world =
        World::applied(&format!("{NETWORK}Outputs:\n  Network: {{Value: !Ref Vpc}}\n  Part: {{Value: !Ref Subnet}}\n"));
    world.append("  Unapplied: {Value: text}\n");
    world.ok("drift --revert --yes");
    world.ok("destroy --yes --target Subnet");
    world.ok("outputs").says("Network").never_says("Part").never_says("Unapplied");
}

#[test]
fn a_declared_count_of_an_adopted_service_is_drift() {
    const SERVICE: &str = "AWS::ECS::Service";
    let world = World::new(&format!("Resources:\n  Web: {{Type: {SERVICE}, Properties: {{DesiredCount: 3}}}}\n"));
    let identifier = world.cloud.put(SERVICE, json!({"DesiredCount": 3}));
    world.ok(&format!("adopt Web {identifier} --yes"));
    world.cloud.edit(SERVICE, "/DesiredCount", json!(0));
    world.exits(2, "drift");
}
