//! State in S3: moving there, leases, and runs that race.

use serde_json::json;

use crate::harness::*;

const IN_S3: &str = "Metadata: {cloudrec: {State: 's3://team/stacks'}}\n";

fn with_bucket(spec: &str) -> World {
    let world = World::new(spec);
    world.cloud.control("bucket", json!({"name": "team"}));
    world
}

#[test]
fn state_moves_to_s3_and_back_and_the_old_place_points_to_the_new() {
    let world = with_bucket(NETWORK);
    world.prepare();
    world.ok("state move --to s3://team/stacks --yes").says("2 resources");
    world.exits(1, "apply --yes").says("s3://team/stacks");
    world.ok("plan --detailed-exitcode --state s3://team/stacks");
    world.ok("state move --state s3://team/stacks --to .cloudrec --yes");
    world.exits(1, "apply --yes --state s3://team/stacks").says(".cloudrec");
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn state_lives_in_a_bucket_with_object_lock() {
    let world = with_bucket(LOGS);
    let lock = json!({"ObjectLockEnabled": "Enabled", "Rule": {"DefaultRetention": {"Mode": "COMPLIANCE", "Days": 1}}});
    world.cloud.edit("AWS::S3::Bucket", "/ObjectLockConfiguration", lock);
    world.prepare();
    world.ok("state move --to s3://team/stacks --yes");
    world.append(IN_S3);
    world.edit("7", "30");
    world.ok("apply --yes");
    world.ok("state mv Logs Kept --yes");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(LOG_GROUP).is_empty());
    assert!(world.cloud.calls().iter().all(|call| call["operation"] != "PutObject" || call["status"] == 200));
}

#[test]
fn a_move_does_not_overwrite_other_state() {
    let world = with_bucket(NETWORK);
    world.ok("apply --yes --state s3://team/stacks");
    world.prepare();
    world.exits(1, "state move --to s3://team/stacks --yes").says("s3://team/stacks");
    world.expect_settled();
}

#[test]
fn a_missing_bucket_is_an_error_and_not_an_empty_stack() {
    let world = World::new(&format!("{IN_S3}{LOGS}"));
    world.exits(1, "plan").says("team");
    world.exits(1, "apply --yes").says("team");
    world.cloud.expect_writes("");
}

#[test]
fn another_machine_finishes_a_killed_apply_once_the_lease_runs_out() {
    let mut world = with_bucket(&format!("{IN_S3}{NETWORK}"));
    world.set("CLOUDREC_LEASE_SECONDS", "3");
    world.kill_apply_at("CreateResource", "");
    assert_eq!(world.files().len(), 1, "nothing but the spec is on this machine");
    world.ok("apply --yes --lock-timeout 60s");
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
    world.expect_settled();
}

#[test]
fn the_lock_says_who_holds_it_and_unlock_breaks_it() {
    let world = with_bucket(&format!("{IN_S3}{NETWORK}"));
    world.kill_apply_at("CreateResource", "");
    world.exits(1, "apply --yes").says("ada").says("since").says("--lock-timeout");
    world.ok("plan");
    world.ok("state unlock --yes");
    world.ok("apply --yes");
    assert_eq!(world.cloud.identifiers(VPC).len(), 1);
}

#[test]
fn a_holder_that_lost_its_lease_writes_no_more() {
    let world = with_bucket(&format!("{IN_S3}{NETWORK}"));
    world.cloud.slow_operations(2000);
    let sleeper = world.start("apply --yes");
    eventually("the VPC is being made", || !world.cloud.writes().is_empty());
    sleeper.signal("STOP");
    world.cloud.slow_operations(0);
    world.ok("state unlock --yes");
    world.ok("apply --yes");
    world.cloud.forget_calls();
    sleeper.signal("CONT");
    sleeper.finish().exited(1).says("lock");
    world.cloud.expect_writes("");
    world.expect_settled();
}

#[test]
fn racing_applies_of_which_some_are_killed_make_each_resource_once() {
    let entry = |n| format!("  Vpc{n}: {{Type: AWS::EC2::VPC, Properties: {{CidrBlock: 10.{n}.0.0/16}}}}\n");
    let mut world = with_bucket(&format!("{IN_S3}Resources:\n{}", (0..12).map(entry).collect::<String>()));
    world.set("CLOUDREC_LEASE_SECONDS", "3");
    world.cloud.slow_operations(200);
    let mut racers: Vec<_> = (0..5).map(|_| world.start("apply --yes --parallelism 2 --lock-timeout 80s")).collect();
    for _ in 0..2 {
        // A run shows its plan only once it holds the lock.
        let holder = |racers: &[Running]| racers.iter().position(|racer| racer.stdout().contains("to create"));
        eventually("a run takes the lock", || holder(&racers).is_some());
        let made = world.cloud.identifiers(VPC).len();
        eventually("it makes something", || made == 12 || world.cloud.identifiers(VPC).len() > made);
        racers.remove(holder(&racers).unwrap()).kill();
        if world.cloud.identifiers(VPC).len() == 12 {
            break;
        }
    }
    racers.into_iter().for_each(|racer| drop(racer.finish().exited(0)));
    let tracked = sorted(world.tracked().resources().iter().map(|resource| text(&resource["identifier"])));
    assert_eq!((tracked.len(), tracked), (12, world.cloud.identifiers(VPC)));
    world.expect_settled();
}

#[test]
fn setting_state_before_moving_it_makes_nothing_twice() {
    let world = with_bucket(NETWORK);
    world.prepare();
    world.append(IN_S3);
    let command = "state move --state .cloudrec --to s3://team/stacks";
    for words in ["plan", "apply --yes", "watch --yes --rounds 1", "state move --to s3://team/stacks --yes"] {
        world.exits(1, words).says(command);
    }
    world.ok(&format!("{command} --yes"));
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn a_move_to_a_folder_names_it_as_a_spec_elsewhere_would_have_to() {
    let world = World::empty();
    world.write("infra/app.yaml", LOGS);
    world.ok("apply --yes -f infra/app.yaml");
    world
        .ok("state move --to shared --yes -f infra/app.yaml")
        .says(&format!("State: {}", world.path("shared").display()));
}

#[test]
fn a_stacks_first_saved_plan_is_refused_for_another_state() {
    let world = with_bucket(NETWORK);
    world.ok("plan --out first.plan --state s3://team/stacks");
    world.ok("apply --yes --plan first.plan --state s3://team/stacks");
    world.exits(1, "apply --yes --plan first.plan").says("s3://team/stacks");
    assert_eq!(world.cloud.identifiers(VPC).len(), 1);
}
