//! Run records: what they hold, where they lie, and that nothing depends on them.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::*;

const HISTORY: &str = ".cloudrec/cloudrec/history";

fn runs(world: &World, flags: &str) -> Vec<Json> {
    world.json(0, &format!("history {flags}")).json()["runs"].as_array().unwrap().clone()
}

fn listed(world: &World, flags: &str) -> String {
    let describe = |run: &Json| format!("{} {} {}", run["number"], text(&run["command"]), text(&run["outcome"]));
    runs(world, flags).iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_run_that_changes_something_is_listed_and_shown_even_after_destroy() {
    let world = World::new(LOGS);
    world.exits(1, "history").says("there is no state");
    let commit = "0123456789".repeat(4);
    world.write(".git/HEAD", &commit);
    world.prepare();
    world.prepare();
    world.edit("7", "30");
    world.cloud.fail("UpdateResource", LOG_GROUP, "out of quota");
    world.exits(1, "apply --yes");
    world.prepare();
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    world.ok("drift --accept --yes");
    world.ok("state mv Logs Kept --yes");
    world.ok("destroy --yes");
    world.cloud.forget_calls();
    let expected = "6 destroy succeeded, 5 state mv succeeded, 4 drift --accept succeeded, 3 apply succeeded, \
                    2 apply failed, 1 apply succeeded";
    assert_eq!(listed(&world, ""), expected);
    let first = &runs(&world, "1")[0];
    assert_eq!([&first["caller"], &first["commit"]], ["arn:aws:iam::123456789012:user/sandbox", &commit]);
    world.ok("history 2").says_in_order(&["update Logs", "7 → 30", "FAILED", "out of quota"]);
    world.ok("history 4").says("30 → 90");
    assert_eq!(world.json(0, "history 5").resource("Kept")["moved_from"], "Logs");
    world.ok("history 6 --output markdown").says("delete Kept");
    world.exits(1, "history 9").says("The latest is run 6");
    world.exits(1, "history prod.yaml").says("-f FILE");
    world.cloud.expect_no_request();
}

#[test]
fn a_killed_run_is_interrupted_and_the_run_that_settles_it_is_recorded() {
    let world = World::new(LOGS);
    let running = world.stall("apply --yes", json!({"operation": "CreateResource"}));
    world.ok("history").says("under way");
    running.kill();
    world.ok("history 1").says("recorded no end").never_says("under way");
    world.prepare();
    assert_eq!(listed(&world, ""), "2 apply succeeded, 1 apply interrupted");
}

#[test]
fn a_record_that_cannot_be_written_or_read_stops_nothing_else() {
    let world = World::new(LOGS);
    world.write(HISTORY, "in the way");
    world.ok("apply --yes").says("not fully recorded");
    fs::remove_file(world.path(HISTORY)).unwrap();
    for (old, new) in [("7", "14"), ("14", "30"), ("30", "60")] {
        world.edit(old, new);
        world.prepare();
    }
    for file in ["000001.succeeded", "000002.succeeded", "000002.started"] {
        world.write(&format!("{HISTORY}/{file}.json"), "{\"format");
    }
    assert_eq!(listed(&world, ""), "3 apply succeeded, 1 apply succeeded");
    world.ok("history").says("unreadable").says("000002.succeeded.json is damaged");
    world.exits(1, "rollback --yes").says("run 2 cannot be read");
    world.ok("rollback 1 --yes").says("renames are not followed");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 14);
}

#[test]
fn records_move_with_the_state_and_the_oldest_are_removed() {
    let world = World::applied(LOGS);
    world.cloud.control("bucket", json!({"name": "team"}));
    world.write(&format!("{HISTORY}/000002.failed.json"), world.read(&format!("{HISTORY}/000001.succeeded.json")));
    world.ok("state move --to s3://team/stacks --yes");
    world.exits(1, "history").says("has moved to s3://team/stacks");
    world.edit("7", "30");
    world.ok("apply --yes --state s3://team/stacks");
    assert_eq!(listed(&world, "--state s3://team/stacks"), "3 apply succeeded, 2 apply failed, 1 apply succeeded");
    world.ok("state move --state s3://team/stacks --to .cloudrec --yes");
    (4..=101).for_each(|number| world.write(&format!("{HISTORY}/{number:06}.failed.json"), ""));
    world.ok("rollback 1 --yes");
    assert_eq!(listed(&world, ""), "102 rollback succeeded, 3 apply succeeded");
    world.exits(1, "history 2").says("The latest 100 runs are kept");
}

#[test]
fn drift_says_who_wrote_since_the_resource_was_last_in_sync() {
    let world = World::applied(&format!("{LOGS}  Topic: {{Type: AWS::SNS::Topic}}\n"));
    let by = "arn:aws:iam::123456789012:user/\u{1b}[2J<b>@ops";
    let edit = json!({"type": LOG_GROUP, "identifier": "app", "path": "/KmsKeyId", "value": "key", "by": by});
    world.cloud.control("edit", edit);
    // This update leaves the drift as it is, and is itself no outside write.
    world.edit("7", "30");
    world.prepare();
    assert!(world.json(2, "drift").resource("Logs").get("events").is_none());
    assert!(world.cloud.requests("LookupEvents").is_empty());
    let found = world.json(2, "drift --who");
    let events = found.resource("Logs")["events"].as_array().unwrap().clone();
    assert_eq!((events.len(), text(&events[0]["principal"])), (1, by.to_owned()), "{found}");
    assert_eq!(found.resource("Topic")["events"], json!([]));
    world.exits(2, "drift --who").says("UpdateResource at").says("minutes late").never_says("\u{1b}");
    world.exits(2, "drift --who --output markdown").never_says("<b>@");
    world.cloud.refuse("LookupEvents", "AccessDeniedException", "no");
    world.exits(2, "drift --who").says("could not be searched").says("iam-policy --who");
    world.ok("iam-policy --read-only --who").says("cloudtrail:LookupEvents");
}

#[test]
fn who_says_when_the_trail_is_too_late_or_too_short() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    let record = format!("{HISTORY}/000001.succeeded.json");
    let mut run: Json = serde_json::from_str(&world.read(&record)).unwrap();
    // No event has arrived since a time that is yet to come.
    run["content"]["opened"] = json!(u32::MAX);
    world.write(&record, run.to_string());
    world.exits(2, "drift --who").says("shows no write").says("try again");
    run["content"]["opened"] = json!(1);
    world.write(&record, run.to_string());
    world.ok("state rm Logs --yes");
    world.ok("adopt Logs app --yes");
    fs::remove_file(world.path(&format!("{HISTORY}/000003.succeeded.json"))).unwrap();
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(120));
    world.exits(2, "drift --who").says("older than the trail").says("admin/console");
}

#[test]
fn who_reads_a_busy_trail_at_two_requests_a_second() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(90));
    (0..210).for_each(|number| world.cloud.parameter("noise", "String", &number.to_string()));
    let began = std::time::Instant::now();
    assert_eq!(world.json(2, "drift --who").resource("Logs")["events"].as_array().unwrap().len(), 1);
    assert_eq!(world.cloud.requests("LookupEvents").len(), 5);
    assert!(began.elapsed().as_millis() >= 2000);
}

#[test]
fn state_does_not_move_in_among_the_records_of_other_state() {
    let world = World::applied(LOGS);
    world.write("shared/cloudrec/history/000009.succeeded.json", "{}");
    world.exits(1, "state move --to shared --yes").says("history of other state");
    assert_eq!(listed(&world, ""), "1 apply succeeded");
}

#[test]
fn a_record_that_s3_refuses_is_a_warning() {
    let world = World::new(LOGS);
    world.cloud.control("bucket", json!({"name": "team"}));
    let key = "team/stacks/cloudrec/history/000001.spec.json";
    let fault =
        json!({"effect": "refuse", "operation": "PutObject", "identifier": key, "status": 403, "code": "AccessDenied"});
    world.cloud.fault(fault);
    world.ok("apply --yes --state s3://team/stacks").says("not fully recorded");
    assert_eq!(listed(&world, "--state s3://team/stacks"), "1 apply succeeded");
    world.exits(1, "rollback 1 --yes --state s3://team/stacks").says("000001.spec.json is missing");
}

#[test]
fn an_import_is_recorded_and_the_first_apply_after_it_is_the_way_back() {
    let world = World::empty();
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app", "RetentionInDays": 7}));
    world.ok(&format!("import live --type {LOG_GROUP} --yes"));
    world.prepare();
    world.edit("RetentionInDays: 7", "RetentionInDays: 30");
    world.prepare();
    world.ok("rollback --yes");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);
    assert_eq!(listed(&world, ""), "4 rollback succeeded, 3 apply succeeded, 2 apply succeeded, 1 import succeeded");
}
