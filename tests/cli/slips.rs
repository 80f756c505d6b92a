//! One wrong answer from a service, or one kill, costs no resource and no second consent.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::*;

const LONE_VPC: &str = "Resources:\n  Vpc:\n    Type: AWS::EC2::VPC\n    Properties:\n      CidrBlock: 10.0.0.0/16\n";
const PROTECT: &str = "    Metadata: {cloudrec: {Protect: true}}\n";

fn blink(world: &World, times: u32) {
    world.cloud.fault(json!({"effect": "not_found", "times": times}));
}

#[test]
fn a_read_that_misses_a_resource_neither_doubles_nor_orphans_it() {
    let world = World::applied(LONE_VPC);
    for command in ["apply --yes", "drift", "destroy --yes"] {
        blink(&world, 2);
        world.ok(command);
    }
    world.cloud.expect_writes("Delete VPC");
}

#[test]
fn many_vanished_resources_take_one_wait() {
    let entry = |number| format!("  Vpc{number}: {{Type: 'AWS::EC2::VPC', Properties: {{CidrBlock: 10.0.0.0/16}}}}\n");
    let world = World::applied(&format!("Resources:\n{}", (0..40).map(entry).collect::<String>()));
    world.cloud.control("reset", json!({}));
    let began = Instant::now();
    world.ok("plan --parallelism 1").says("40 to create");
    assert!(began.elapsed() < Duration::from_secs(40), "{:?}", began.elapsed());
}

#[test]
fn a_protected_resource_that_is_gone_is_made_again_only_once_it_is_released() {
    let world = World::applied(&format!("{LONE_VPC}{PROTECT}"));
    world.cloud.remove(VPC);
    world.exits(3, "apply --yes").says("cloudrec state rm Vpc");
    world.cloud.expect_writes("");
    world.ok("state rm Vpc --yes");
    world.ok("apply --yes").says("1 created");
}

#[test]
fn what_was_taken_for_gone_and_is_alive_is_named_and_never_deleted() {
    let world = World::applied(LONE_VPC);
    let (first, model) = (world.cloud.identifier(VPC), world.cloud.model(VPC));
    world.cloud.remove(VPC);
    world.ok("apply --yes");
    world.cloud.control("put", json!({"type": VPC, "identifier": first, "model": model}));
    world.ok("plan --detailed-exitcode").says(&format!("cloudrec adopt OldVpc {first} --type {VPC}"));
    world.ok("destroy --yes").says(&first);
    assert_eq!(world.cloud.identifiers(VPC), [first]);
}

#[test]
fn an_error_after_an_accepted_create_makes_no_duplicate_whatever_its_status() {
    for (status, times) in [(408, 1), (400, 1), (403, 99), (429, 1)] {
        let world = World::new(LONE_VPC);
        world.cloud.fault(json!({"effect": "garble", "operation": "CreateResource", "status": status, "times": times}));
        world.exits(i32::from(times > 1), "apply --yes");
        world.cloud.mend();
        world.ok("apply --yes");
        assert_eq!(world.tracked().resource("Vpc")["identifier"], world.cloud.identifier(VPC));
    }
}

#[test]
fn a_named_error_that_may_come_after_the_start_is_asked_about_under_the_same_token() {
    let world = World::new(LONE_VPC);
    world.cloud.fault(json!({"effect": "refuse", "operation": "CreateResource", "code": "NotStabilizedException"}));
    world.ok("apply --yes");
    let creates = world.cloud.requests("CreateResource");
    assert_eq!((creates.len(), &creates[0]), (2, &creates[1]));
}

#[test]
fn a_killed_create_is_traced_though_its_secret_no_longer_resolves() {
    let mut world = World::new(&format!("{LONE_VPC}      Tags: [{{Key: a, Value: '{{{{resolve:env:TOKEN}}}}'}}]\n"));
    world.set("TOKEN", "a-long-canary");
    world.kill_apply_at("CreateResource", "");
    world.unset(&["TOKEN"]);
    world.ok("destroy --yes").says("1 deleted");
    assert_eq!(world.cloud.identifiers(VPC), [""; 0]);
}

#[test]
fn a_guard_that_comes_as_the_condition_turns_false_holds() {
    for (guard, status, tracked) in [(PROTECT, 3, 2), ("    DeletionPolicy: Retain\n", 0, 1)] {
        let vpc = LONE_VPC.replace("Resources:\n", "") + "    Condition: Wanted\n";
        let world = World::applied(&format!("Conditions: {{Wanted: !Equals [a, a]}}\n{LOGS}{vpc}"));
        world.edit("[a, a]", "[a, b]");
        world.append(guard);
        world.exits(status, "apply --yes");
        world.cloud.expect_writes("");
        assert_eq!(world.tracked().resources().len(), tracked);
    }
}

const CARD: &str = "  Card: {Type: 'AWS::EC2::NetworkInterface', Properties: {SubnetId: !Ref Subnet}}\n";

#[test]
fn the_same_consent_finishes_a_cascade_after_a_kill_and_does_no_more() {
    for (edit, flags) in [("/15", "--allow-replace=Vpc"), ("/16", "--allow-replace=Vpc --replace Vpc")] {
        for skip in 0..3 {
            let world = World::applied(&format!("{NETWORK}{CARD}"));
            world.edit("/16", edit);
            world.stall(&format!("apply --yes {flags}"), json!({"operation": "CreateResource", "skip": skip})).kill();
            world.cloud.forget_calls();
            world.ok(&format!("apply --yes {flags}"));
            let deletes: Vec<_> = world.cloud.writes().into_iter().filter(|it| it.starts_with("Delete")).collect();
            assert_eq!(deletes, ["Delete NetworkInterface", "Delete Subnet", "Delete VPC"]);
            world.expect_settled();
        }
    }
}

#[test]
fn that_consent_does_not_cover_a_later_edit_or_a_run_without_it() {
    let world = World::applied(NETWORK);
    world.edit("/16", "/15");
    world.cloud.fail("CreateResource", SUBNET, "Not today");
    world.exits(1, "apply --yes --allow-replace=Vpc");
    world.exits(3, "apply --yes").says("--allow-replace=Subnet");
    world.edit("10.0.1.0/24", "10.0.2.0/24");
    world.exits(3, "apply --yes --allow-replace=Vpc").says("--allow-replace=Subnet");
}

/// The old VPC of a replacement could not be deleted.
fn with_leftover() -> World {
    let world = World::applied(LONE_VPC);
    world.edit("/16", "/20");
    world.cloud.fault(json!({"effect": "refuse", "operation": "DeleteResource"}));
    world.exits(1, "apply --yes --allow-replace");
    world
}

#[test]
fn lifting_protection_frees_a_leftover_in_one_apply() {
    let world = with_leftover();
    let state = world.read(STATE_FILE).replacen("\"protect\": false", "\"protect\": true", 1);
    world.write(STATE_FILE, format!("{}}}", state.split(",\n  \"checksum\"").next().unwrap()));
    world.append(PROTECT);
    world.exits(3, "apply --yes").says("Protect: false");
    world.edit("true", "false");
    world.ok("apply --yes").says("1 deleted");
}

#[test]
fn a_retained_leftover_is_reported_as_forgotten() {
    let world = with_leftover();
    world.append("    UpdateReplacePolicy: Retain\n");
    let result = world.json(0, "apply --yes").json()["result"].take();
    assert_eq!((&result["deleted"], &result["forgotten"]), (&json!(0), &json!(1)));
}

#[test]
fn an_adopted_resource_outlives_its_replacement() {
    let world = World::empty();
    let old = world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16"}));
    world.ok(&format!("adopt Legacy {old} --type {VPC} --yes"));
    world.edit("/16", "/20");
    world.ok("apply --yes --allow-replace");
    assert!(world.cloud.identifiers(VPC).contains(&old));
}

#[test]
fn a_replacement_names_the_accepted_drift_that_it_loses() {
    let world = World::applied(LONE_VPC);
    world.cloud.edit(VPC, "/EnableDnsHostnames", json!(true));
    world.ok("drift --accept --yes");
    world.edit("/16", "/20");
    world.ok("plan --allow-replace").says("loses the accepted drift at /EnableDnsHostnames");
    world.append("      EnableDnsHostnames: true\n");
    world.ok("plan --allow-replace").never_says("accepted drift");
}

#[test]
fn an_added_entry_that_looks_like_a_removed_one_gets_a_hint() {
    let world = World::applied(LONE_VPC);
    world.edit("  Vpc:", "  Network:");
    world.ok("plan").says("MovedFrom: Vpc");
    world.edit("10.0.", "10.9.");
    world.ok("plan").never_says("MovedFrom");
}

#[test]
fn a_create_that_breaks_off_without_an_identifier_is_not_sent_again() {
    for code in ["NetworkFailure", "Throttling", "NotStabilized"] {
        let world = World::new(LONE_VPC);
        world.cloud.fault(json!({"effect": "fail", "code": code, "remnant": true, "unnamed": true, "times": 99}));
        world.exits(1, "apply --yes").says("may exist untracked");
        world.exits(3, "apply --yes").says(&world.cloud.identifier(VPC));
        world.cloud.expect_writes("Create VPC");
    }
}

#[test]
fn what_a_failed_create_left_is_tracked_though_its_reads_lag() {
    let world = World::new(LONE_VPC);
    world.cloud.fault(json!({"effect": "fail", "code": "Throttling", "remnant": true}));
    blink(&world, 3);
    world.exits(1, "apply --yes").says("tracked as failed");
    world.cloud.expect_writes("Create VPC");
}

#[test]
fn a_named_resource_that_was_wrongly_taken_for_gone_stays_tracked() {
    let world = World::applied(LOGS);
    // Five reads of a new resource, and the look before its create.
    blink(&world, 6);
    world.exits(1, "apply --yes").says("it is alive");
    world.expect_settled();
}
