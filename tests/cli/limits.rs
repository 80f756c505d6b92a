//! Nothing hangs in silence: values that grow, requests without an answer, and services that throttle.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::*;

/// Jobs whose arguments are each made from those of the one before, which `arguments` calls PREVIOUS.
fn chain(length: usize, arguments: &str) -> World {
    let job = |index: usize| {
        let previous = || arguments.replace("PREVIOUS", &format!("Job{}.DefaultArguments", index - 1));
        let arguments = if index == 0 { "{a: x}".to_owned() } else { previous() };
        let properties = format!("{{Role: r, Command: {{Name: glueetl}}, DefaultArguments: {arguments}}}");
        format!("  Job{index}: {{Type: AWS::Glue::Job, Properties: {properties}}}\n")
    };
    World::new(&format!("Resources:\n{}", (0..length).map(job).collect::<String>()))
}

#[test]
fn a_value_that_keeps_growing_meets_a_limit_at_its_place() {
    for (length, arguments, limit) in [
        (20, "{a: !GetAtt PREVIOUS, b: !GetAtt PREVIOUS}", "limit of 8 MiB"),
        (30, "{a: !Sub '${PREVIOUS.a}${PREVIOUS.a}'}", "limit of 1 MiB"),
        (160, "{a: !GetAtt PREVIOUS}", "limit of 150 levels"),
    ] {
        chain(length, arguments).exits(1, "plan --offline").says(limit).says("cloudrec.yaml:");
    }
}

#[test]
fn a_write_that_hangs_does_not_outlast_a_signal() {
    let world = World::new(NETWORK);
    let apply = world.stall("apply --yes --output json", json!({"operation": "CreateResource"}));
    let began = Instant::now();
    apply.signal("TERM");
    let ended = apply.finish().exited(1);
    assert!(began.elapsed() < Duration::from_secs(15) && ended.json()["errors"][0].is_object(), "{ended}");
    world.tracked().lists("pending Vpc");
    world.ok("apply --yes");
    assert_eq!(world.cloud.identifiers(VPC).len(), 1);
}

#[test]
fn state_that_hangs_does_not_outlast_a_signal() {
    let world = World::new(LOGS);
    world.cloud.control("bucket", json!({"name": "team"}));
    world.cloud.fault(json!({"effect": "hang", "operation": "GetObject", "times": 99}));
    let plan = world.start("plan --state s3://team/stacks");
    eventually("state is asked for", || world.cloud.has_unanswered_call());
    plan.signal("INT");
    plan.finish().exited(1).says("interrupted while a request had no answer");
}

#[test]
fn throttling_is_reported_once_for_each_service() {
    let world = World::new(LOGS);
    world.cloud.control("bucket", json!({"name": "team"}));
    for command in ["apply --yes", "watch --rounds 1"] {
        for (operation, code, status) in [("GetResource", "ThrottlingException", 400), ("GetObject", "SlowDown", 503)] {
            let fault = json!({"effect": "refuse", "operation": operation, "code": code, "status": status, "times": 3});
            world.cloud.fault(fault);
        }
        let ran = world.ok(&format!("{command} --state s3://team/stacks"));
        let said = if command.starts_with("watch") { &ran.stdout } else { &ran.stderr };
        for service in ["Cloud Control", "S3"] {
            assert_eq!(said.matches(&format!("{service}: it is throttling")).count(), 1, "{ran}");
        }
    }
}

#[test]
fn the_json_of_a_failed_apply_has_its_place() {
    let world = World::new(LOGS);
    world.cloud.fail("CreateResource", LOG_GROUP, "Not today");
    assert_eq!(world.json(1, "apply --yes").json()["errors"][0]["place"], "cloudrec.yaml:2:3");
}
