//! Schedules in groups of their own, where Cloud Control does not look.

use serde_json::{Value as Json, json};

use crate::harness::*;

const SCHEDULE: &str = "AWS::Scheduler::Schedule";

const NIGHTLY: &str = "
Outputs:
  Name: {Value: !Ref Nightly}
Resources:
  Nightly:
    Type: AWS::Scheduler::Schedule
    Properties:
      Name: nightly
      GroupName: batch
      ScheduleExpression: rate(24 hours)
      FlexibleTimeWindow: {Mode: 'OFF'}
      Target:
        Arn: arn:aws:sqs:us-east-1:123456789012:work
        RoleArn: arn:aws:iam::123456789012:role/scheduler
";

/// Someone else's schedule of the same name.
fn put_namesake(world: &World, group: &str) {
    let target =
        json!({"Arn": "arn:aws:sqs:us-east-1:123456789012:other", "RoleArn": "arn:aws:iam::123456789012:role/r"});
    let model = json!({
        "Name": "nightly", "GroupName": group, "ScheduleExpression": "rate(5 hours)",
        "FlexibleTimeWindow": {"Mode": "OFF"}, "Target": target,
    });
    world.cloud.put(SCHEDULE, model);
}

/// Every schedule in the account, as `group: expression`.
fn firing(world: &World) -> Vec<String> {
    let schedules = world.cloud.control("resources", json!({"type": SCHEDULE}));
    let describe = |it: &Json| format!("{}: {}", text(&it["GroupName"]), text(&it["ScheduleExpression"]));
    sorted(schedules.as_array().unwrap().iter().map(|schedule| describe(&schedule["model"])))
}

fn deny_native_calls(world: &World) {
    for operation in ["GetSchedule", "UpdateSchedule", "DeleteSchedule", "ListSchedules"] {
        world.cloud.refuse(operation, "AccessDeniedException", "not authorized");
    }
}

#[test]
fn a_schedule_lives_its_whole_life_beside_a_namesake() {
    let world = World::new(NIGHTLY);
    put_namesake(&world, "default");
    world.prepare();
    assert_eq!(world.tracked().resource("Nightly")["identifier"], "batch|nightly");
    assert_eq!(world.ok("outputs --name Name").stdout.trim(), "nightly");
    world.expect_settled();
    world.edit("24 hours", "12 hours");
    world.ok("apply --yes");
    world.cloud.expect_writes("UpdateSchedule");
    assert_eq!(firing(&world), ["batch: rate(12 hours)", "default: rate(5 hours)"]);
    world.expect_settled();
    world.ok("destroy --yes");
    assert_eq!(firing(&world), ["default: rate(5 hours)"]);
}

#[test]
fn a_schedule_in_the_default_group_needs_no_native_call() {
    let world = World::new(&NIGHTLY.replace("      GroupName: batch\n", ""));
    put_namesake(&world, "batch");
    deny_native_calls(&world);
    world.prepare();
    world.edit("24 hours", "12 hours");
    world.edit("      Name: nightly\n", "      Name: nightly\n      GroupName: default\n");
    world.ok("apply --yes");
    world.ok("destroy --yes");
    world.cloud.expect_writes("Update Schedule, Delete Schedule");
    assert_eq!(firing(&world), ["batch: rate(5 hours)"]);
}

#[test]
fn a_generated_name_is_referred_to_without_its_group() {
    let world = World::applied(&NIGHTLY.replace("      Name: nightly\n", ""));
    let name = text(&world.cloud.model(SCHEDULE)["Name"]);
    assert_eq!(world.ok("outputs --name Name").stdout.trim(), name);
    world.expect_settled();
    world.ok("destroy --yes");
    assert!(firing(&world).is_empty());
}

#[test]
fn a_change_of_group_is_a_replacement_that_leaves_nothing_behind() {
    let world = World::applied(NIGHTLY);
    let moves = [
        ("batch", "default", "Create Schedule, DeleteSchedule"),
        ("default", "reports", "Create Schedule, Delete Schedule"),
    ];
    for (old, new, writes) in moves {
        world.edit(&format!("GroupName: {old}"), &format!("GroupName: {new}"));
        world.cloud.forget_calls();
        world.exits(3, "apply --yes").says("/GroupName");
        world.cloud.expect_no_request();
        world.ok("apply --yes --allow-replace");
        world.cloud.expect_writes(writes);
        assert_eq!(firing(&world), [format!("{new}: rate(24 hours)")]);
    }
}

#[test]
fn dates_and_ecs_settings_are_respelled_for_the_wire_and_back() {
    let world = World::applied(&format!(
        "{NIGHTLY}        EcsParameters:
          TaskDefinitionArn: arn:aws:ecs:us-east-1:123456789012:task-definition/report:1
          NetworkConfiguration: {{AwsvpcConfiguration: {{Subnets: [subnet-0123456789abcdef0]}}}}
          PlacementStrategy: [{{Type: spread, Field: host}}]
      EndDate: '2030-01-01T00:00:00.000Z'
"
    ));
    world.edit("2030", "2031");
    world.ok("apply --yes").never_says("unverified");
    let sent = world.cloud.requests("UpdateSchedule").remove(0);
    assert_eq!((sent["EndDate"].as_f64(), &sent["ActionAfterCompletion"]), (Some(1_924_992_000.0), &json!("NONE")));
    assert_eq!(sent["Target"]["EcsParameters"]["PlacementStrategy"], json!([{"type": "spread", "field": "host"}]));
    assert!(sent["Target"]["EcsParameters"]["NetworkConfiguration"]["awsvpcConfiguration"]["Subnets"].is_array());
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_create_that_is_killed_is_tracked_with_its_group() {
    for operation in ["CreateResource", "GetResourceRequestStatus"] {
        let world = World::new(NIGHTLY);
        world.kill_apply_at(operation, "");
        world.ok("apply --yes");
        assert_eq!(world.tracked().resource("Nightly")["identifier"], "batch|nightly");
        assert_eq!(firing(&world), ["batch: rate(24 hours)"]);
    }
}

#[test]
fn state_that_knows_only_the_name_finds_the_group_in_what_was_applied() {
    let world = World::applied(NIGHTLY);
    put_namesake(&world, "default");
    let mut state: Json = serde_json::from_str(&world.read(STATE_FILE)).unwrap();
    state.as_object_mut().unwrap().remove("checksum");
    let record = &mut state["entries"]["Nightly"]["current"];
    (record["identifier"], record["baseline"]) = (json!("nightly"), Json::Null);
    world.write(STATE_FILE, state.to_string());
    world.plan().lists("");
    world.edit("GroupName: batch", "GroupName: reports");
    world.ok("apply --yes --allow-replace");
    assert_eq!(firing(&world), ["default: rate(5 hours)", "reports: rate(24 hours)"]);
}

#[test]
fn schedules_of_every_group_are_discovered_and_adopted() {
    let world = World::new(NIGHTLY);
    ["batch", "default", "reports"].into_iter().for_each(|group| put_namesake(&world, group));
    world.cloud.control("settings", json!({"page_size": 1}));
    let found = world.json(0, "discover").resources();
    assert_eq!(sorted(found.iter().map(|it| text(&it["identifier"]))), ["batch|nightly", "nightly", "reports|nightly"]);
    world.exits(3, "apply --yes").says("cloudrec adopt Nightly");
    world.ok("adopt Nightly --yes");
    world.ok(&format!("adopt Plain nightly --type {SCHEDULE} --yes"));
    let arn = "arn:aws:scheduler:us-east-1:123456789012:schedule/reports/nightly";
    world.ok(&format!("adopt Reports {arn} --type {SCHEDULE} --yes"));
    world.exits(1, &format!("adopt Again reports|nightly --type {SCHEDULE} --yes")).says("already managed");
    world.ok("apply --yes");
    assert_eq!(firing(&world), ["batch: rate(24 hours)", "default: rate(5 hours)", "reports: rate(5 hours)"]);
}

#[test]
fn without_the_native_calls_a_schedule_is_neither_gone_nor_mistaken_for_its_namesake() {
    let world = World::applied(NIGHTLY);
    deny_native_calls(&world);
    for has_namesake in [false, true] {
        if has_namesake {
            put_namesake(&world, "default");
        }
        world.json(1, "plan").lists("unreadable Nightly");
        world.exits(1, "destroy --yes").says("DeleteSchedule").says("cloudrec iam-policy");
        assert!(world.cloud.requests("DeleteResource").is_empty());
    }
    assert_eq!(firing(&world), ["batch: rate(24 hours)", "default: rate(5 hours)"]);
    world.cloud.mend();
    world.ok("destroy --yes");
    assert_eq!(firing(&world), ["default: rate(5 hours)"]);
}

#[test]
fn a_delete_whose_reply_is_lost_still_counts() {
    let world = World::applied(NIGHTLY);
    world.cloud.fault(json!({"effect": "drop", "operation": "DeleteSchedule"}));
    world.ok("destroy --yes");
    assert!(firing(&world).is_empty());
}
