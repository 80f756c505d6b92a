//! A saved plan is carried out exactly as it was reviewed, once.

use serde_json::json;

use crate::harness::*;

const SAVE: &str = "plan --out next.plan";
const APPLY: &str = "apply --yes --plan next.plan";

const DATABASE_SPEC: &str = "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, MasterUsername: admin, MasterUserPassword: '{{resolve:secretsmanager:db}}'}
";

#[track_caller]
fn expect_stale(world: &World) -> Outcome {
    world.cloud.forget_calls();
    let refused = world.exits(1, APPLY);
    refused.says("stale");
    world.cloud.expect_writes("");
    refused
}

#[test]
fn a_plan_carries_its_spec_parameters_scope_and_consent() {
    let world = World::new(&format!(
        "Parameters: {{Block: {{Type: String}}}}\n{}",
        NETWORK.replace("10.0.0.0/16", "!Ref Block")
    ));
    world.ok("apply --yes --parameter Block=10.0.0.0/16");
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.ok(&format!("{SAVE} --parameter Block=10.0.0.0/20 --allow-replace=Vpc --exclude Alerts"));
    let spec = world.read(SPEC_FILE);
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.cloud.forget_calls();
    world.ok(APPLY);
    world.cloud.expect_writes("Create VPC, Create Subnet, Delete Subnet, Delete VPC");
    world.write(SPEC_FILE, spec);
    world.plan().lists("create Alerts");
    expect_stale(&world);
}

#[test]
fn a_blocked_plan_is_not_saved() {
    let world = World::applied(LOGS);
    world.edit("app", "web");
    world.exits(3, SAVE).says("not saved");
    assert!(!world.path("next.plan").exists());
}

#[test]
fn a_plan_is_stale_once_state_has_moved() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.ok(SAVE);
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.ok("apply --yes --target Alerts");
    expect_stale(&world);
}

#[test]
fn a_plan_that_failed_partway_is_used_up() {
    let world = World::new(NETWORK);
    world.ok(SAVE);
    world.cloud.fail("CreateResource", SUBNET, "Not today");
    world.exits(1, APPLY).says("Not today");
    expect_stale(&world);
}

#[test]
fn a_plan_is_stale_once_its_secret_has_rotated() {
    let world = World::new(DATABASE_SPEC);
    world.cloud.secret("db", "first-password");
    world.ok(SAVE);
    world.cloud.secret("db", "second-password");
    expect_stale(&world).says("/MasterUserPassword");
}

#[test]
fn a_plan_is_stale_once_what_it_would_create_exists_or_what_it_would_update_is_gone() {
    let world = World::new(LOGS);
    world.ok(SAVE);
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app"}));
    expect_stale(&world);
    world.ok("adopt Logs --yes");
    world.ok(SAVE);
    world.cloud.remove(LOG_GROUP);
    expect_stale(&world);
}

#[test]
fn drift_that_the_plan_does_not_touch_is_left_alone() {
    let world = World::applied(&format!("{LOGS}      Tags: [{{Key: team, Value: blue}}]\n"));
    world.edit("blue", "green");
    world.ok(SAVE);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    world.ok(APPLY);
    let model = world.cloud.model(LOG_GROUP);
    assert_eq!((&model["RetentionInDays"], &model["Tags"][0]["Value"]), (&json!(90), &json!("green")));
}

#[test]
fn a_spec_with_a_literal_secret_is_not_copied_and_must_not_change() {
    let spec = DATABASE_SPEC.replace("'{{resolve:secretsmanager:db}}'", "literal-password");
    let world = World::new(&spec);
    world.ok(SAVE);
    assert!(!world.read("next.plan").contains("literal-password"));
    world.edit("literal-password", "another-password");
    expect_stale(&world);
    world.write(SPEC_FILE, spec);
    world.ok(APPLY);
    assert_eq!(world.cloud.passwords(), json!(["literal-password"]));
}

#[test]
fn a_flag_cannot_change_what_was_reviewed() {
    let world = World::new(&format!("Parameters: {{Days: {{Type: Number}}}}\n{}", LOGS.replace('7', "!Ref Days")));
    world.ok(&format!("{SAVE} --parameter Days=7"));
    for flags in ["--parameter Days=30", "--stack other", "--sandbox", "--region eu-west-1", "--target Logs"] {
        world.exits(1, &format!("{APPLY} {flags}"));
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_file_that_is_no_plan_is_refused() {
    let world = World::new(LOGS);
    world.ok(SAVE);
    let plan = world.read("next.plan");
    for content in [&plan[..plan.len() / 2], LOGS] {
        world.write("next.plan", content);
        world.exits(1, APPLY).says("cloudrec plan --out");
    }
    world.exits(1, "plan --out cloudrec.yaml");
    assert_eq!(world.read(SPEC_FILE), LOGS);
}

#[test]
fn a_reviewed_retain_cannot_be_turned_into_a_delete() {
    let head = "Parameters: {Keep: {Type: String, Default: 'yes'}}\nConditions: {Keeps: !Equals [!Ref Keep, 'yes']}\n";
    let policy = "  Logs:\n    UpdateReplacePolicy: !If [Keeps, Retain, Delete]\n";
    let world = World::applied(&format!("{head}{}", LOGS.replace("  Logs:\n", policy)));
    world.edit("app", "web");
    world.ok(&format!("{SAVE} --allow-replace")).says("retained");
    world.exits(1, &format!("{APPLY} --parameter Keep=no")).says("other parameters");
    world.cloud.expect_writes("");
}

#[test]
fn a_reviewed_replacement_is_stale_once_any_declared_value_has_moved() {
    let world = World::applied(LOGS);
    world.edit("app", "web");
    world.ok(&format!("{SAVE} --allow-replace"));
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(30));
    expect_stale(&world).says("/RetentionInDays");
}

#[test]
fn the_command_that_applies_a_saved_plan_keeps_the_role() {
    let role = "--role-arn arn:aws:iam::123456789012:role/deployer";
    World::new(LOGS).ok(&format!("plan --out it.plan {role}")).says(&format!("apply --plan it.plan {role}"));
}

#[test]
fn a_first_plan_goes_only_where_its_spec_is() {
    let world = World::new(LOGS);
    world.ok(SAVE);
    world.write("other/cloudrec.yaml", NETWORK);
    for folder in ["empty", "other"] {
        let outcome = world.run_after(&format!("mkdir -p {folder}; cd {folder}"), "apply --yes --plan ../next.plan");
        outcome.exited(1).says("name its spec with -f");
    }
    world.cloud.expect_writes("");
    world.write("checkout/cloudrec.yaml", LOGS);
    world.run_after("cd checkout", "apply --yes --plan ../next.plan").exited(0);
}

#[test]
fn a_plan_in_the_place_of_a_spec_is_named() {
    let world = World::new(LOGS);
    world.ok(SAVE);
    world.exits(1, "apply next.plan").says("is a saved plan").says("cloudrec apply --plan next.plan");
}
