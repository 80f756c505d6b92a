//! Reconciling continuously.

use serde_json::{Value as Json, json};

use crate::harness::*;

const ONE_ROUND: &str = "watch --yes --rounds 1";

#[test]
fn a_rotated_secret_is_applied_with_no_restart_and_sigterm_stops_cleanly() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    let watch = world.start("watch --yes --interval 0.2");
    watch.until_it_says("in_sync");
    for password in ["second-password", "third-password"] {
        world.cloud.secret("orders/master", &json!({"password": password}).to_string());
        eventually("the password is set", || world.cloud.model(DATABASE)["MasterUserPassword"] == password);
    }
    watch.signal("TERM");
    watch.finish().exited(0).says("secret changed").says("stopped").never_says("second-password");
    world.cloud.expect_writes("Update DBInstance, Update DBInstance");
    world.expect_settled();
}

#[test]
fn without_yes_it_only_reports_and_says_each_thing_once() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    let files = world.files();
    let log = world.ok("watch --rounds 3 --interval 0");
    assert_eq!(log.stdout.matches("Logs: update /RetentionInDays").count(), 1, "{log}");
    world.cloud.expect_writes("");
    assert_eq!(world.files(), files);
}

#[test]
fn a_replacement_is_held_while_other_work_goes_on() {
    let world = World::applied(NETWORK);
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.ok(ONE_ROUND).says("--allow-replace");
    world.cloud.expect_writes("Create Topic");
    world.ok(&format!("{ONE_ROUND} --allow-replace=Vpc"));
    world.cloud.expect_writes("Create VPC, Create Subnet, Delete Subnet, Delete VPC");
}

#[test]
fn any_delete_is_held_even_of_what_holds_no_data() {
    let world = World::applied(&format!("{LOGS}  Alerts: {{Type: AWS::SNS::Topic}}\n"));
    world.write(SPEC_FILE, LOGS);
    world.ok(ONE_ROUND).says("--allow-delete");
    world.cloud.expect_writes("");
    world.ok(&format!("{ONE_ROUND} --allow-delete=Alerts"));
    world.cloud.expect_writes("Delete Topic");
}

#[test]
fn a_console_hotfix_survives_an_edit_to_the_same_resource() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    world.append("      Tags: [{Key: team, Value: blue}]\n");
    world.ok("watch --yes --rounds 2 --interval 0").says("--revert-drift");
    let model = world.cloud.model(LOG_GROUP);
    assert_eq!((&model["RetentionInDays"], &model["Tags"][0]["Value"]), (&json!(90), &json!("blue")));
    world.exits(2, "drift");
    world.ok(&format!("{ONE_ROUND} --revert-drift"));
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);
}

#[test]
fn what_was_deleted_outside_is_not_made_again_unasked() {
    let world = World::applied(LOGS);
    world.cloud.remove(LOG_GROUP);
    world.ok(ONE_ROUND).says("--revert-drift");
    world.cloud.expect_writes("");
    world.ok(&format!("{ONE_ROUND} --revert-drift"));
    world.cloud.expect_writes("Create LogGroup");
}

#[test]
fn it_recovers_from_a_broken_spec_expired_credentials_and_a_failed_update() {
    let world = World::applied(LOGS);
    let watch = world.start("watch --yes --interval 0.02");
    watch.until_it_says("in_sync");
    world.edit("RetentionInDays", "Retention");
    watch.until_it_says("cloudrec.yaml:6");

    world.cloud.refuse("GetResource", "ExpiredTokenException", "The security token has expired");
    world.write(SPEC_FILE, LOGS);
    watch.until_it_says("expired");

    world.cloud.mend();
    world.cloud.fail("UpdateResource", LOG_GROUP, "Not just now");
    world.edit("7", "30");
    watch.until_it_says("Not just now");
    eventually("the edit is applied", || world.cloud.model(LOG_GROUP)["RetentionInDays"] == 30);
}

#[test]
fn between_writes_it_holds_no_lock() {
    let world = World::new(LOGS);
    let watch = world.start("watch --yes --interval 1h");
    watch.until_it_says("created app");
    world.ok("state mv Logs Old --yes --lock-timeout 30s");
    watch.signal("INT");
    watch.finish().exited(0);
}

#[test]
fn json_events_are_one_to_a_line() {
    let log = World::new(LOGS).ok("watch --yes --rounds 2 --interval 0 --output json");
    let events: Vec<Json> = log.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: Vec<_> = events.iter().map(|event| text(&event["event"])).collect();
    assert_eq!(kinds, ["started", "planned", "applied", "in_sync"]);
    assert!(events[2]["name"] == "Logs" && events.iter().all(|event| event["time"].is_string()), "{log}");
}

#[test]
fn a_hotfix_survives_a_rotation() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    world.cloud.edit(DATABASE, "/DBInstanceClass", json!("db.r7g.large"));
    world.cloud.secret("orders/master", r#"{"password": "second-password"}"#);
    world.ok(ONE_ROUND);
    let model = world.cloud.model(DATABASE);
    assert_eq!([&model["DBInstanceClass"], &model["MasterUserPassword"]], ["db.r7g.large", "second-password"]);
}

#[test]
fn a_bad_password_holds_up_only_its_own_resource() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    world.cloud.secret("orders/master", r#"{"password": "short"}"#);
    world.edit("Resources:\n", "Resources:\n  Alerts: {Type: AWS::SNS::Topic}\n");
    world.exits(1, ONE_ROUND).says("MasterUserPassword");
    world.cloud.expect_writes("Create Topic");
}

#[test]
fn an_edit_that_waits_behind_an_outside_change_is_reported_as_held() {
    let world = World::applied(&format!("{LOGS}      Tags: [{{Key: team, Value: blue}}]\n"));
    world.cloud.edit(LOG_GROUP, "/Tags", json!([{"Key": "team", "Value": "blue"}, {"Key": "hotfix", "Value": "1"}]));
    world.ok("watch --yes --rounds 1").never_says("held");
    world.edit("blue", "green");
    world.ok("watch --yes --rounds 1").says("held").says("update /Tags");
    world.cloud.expect_writes("");
}
