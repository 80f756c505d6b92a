//! Kills, interrupts, lost replies and a full disk: afterwards each resource is tracked exactly once.

use serde_json::json;

use crate::harness::*;

const LONE_VPC: &str = "Resources:\n  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}\n";

/// State and the account hold the same resources of these types, and a plan is empty.
#[track_caller]
fn expect_accounted_for(world: &World, types: &[&str]) {
    let plan = world.json(0, "plan --detailed-exitcode").resources();
    let tracked = sorted(plan.iter().map(|resource| text(&resource["identifier"])));
    assert_eq!(tracked, sorted(types.iter().flat_map(|type_name| world.cloud.identifiers(type_name))));
}

/// Applies one generation of a spec after another, and kills each apply one request later than the last.
fn survives_a_kill_at_every_request(types: &[&str], generation: impl Fn(usize) -> String) {
    let (world, apply) = (World::applied(&generation(0)), "apply --yes --allow-replace --allow-delete");
    for skip in 0.. {
        world.write(SPEC_FILE, generation(skip + 1));
        if world.stall(apply, json!({"skip": skip})).kill().status.is_some() {
            assert!(skip > 3, "the apply ended after only {skip} requests");
            break;
        }
        world.ok(apply);
        expect_accounted_for(&world, types);
    }
}

#[test]
fn an_update_survives_a_kill_at_every_request() {
    survives_a_kill_at_every_request(&[QUEUE], |n| {
        format!("Resources:\n  Jobs: {{Type: AWS::SQS::Queue, Properties: {{DelaySeconds: {n}}}}}\n")
    });
}

#[test]
fn a_create_and_a_delete_survive_a_kill_at_every_request() {
    survives_a_kill_at_every_request(&[TOPIC], |n| format!("Resources:\n  Alerts{n}: {{Type: AWS::SNS::Topic}}\n"));
}

#[test]
fn a_cascading_replacement_survives_a_kill_at_every_request() {
    survives_a_kill_at_every_request(&[VPC, SUBNET], |n| NETWORK.replace("10.0.", &format!("10.{n}.")));
}

#[test]
fn a_delete_first_replacement_survives_a_kill_at_every_request() {
    survives_a_kill_at_every_request(&["AWS::IAM::InstanceProfile"], |n| {
        format!(
            "
Resources:
  Profile:
    Type: AWS::IAM::InstanceProfile
    Properties: {{InstanceProfileName: web, Path: /v{n}/, Roles: [web]}}
"
        )
    });
}

#[test]
fn a_plan_shows_unfinished_work_and_writes_nothing() {
    let world = World::new(LONE_VPC);
    world.kill_apply_at("CreateResource", "");
    let files = world.files();
    world.tracked().lists("pending Vpc");
    world.exits(2, "plan --detailed-exitcode").says("unfinished");
    world.ok("plan --offline").says("unfinished");
    world.exits(1, "plan --out next.plan").says("unfinished");
    world.exits(1, "apply").says("--yes");
    world.cloud.expect_writes("");
    world.ok("plan");
    assert_eq!(world.files().keys().filter(|file| !files.contains_key(*file)).count(), 0);
    world.tracked().lists("pending Vpc");
}

#[test]
fn a_plan_after_a_kill_leaves_every_byte_of_state_alone() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.kill_apply_at("UpdateResource", "");
    let files = world.files();
    world.ok("plan").says("unfinished");
    assert_eq!(world.files(), files);
}

#[test]
fn a_killed_update_is_looked_at_and_not_sent_again() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.kill_apply_at("UpdateResource", "");
    world.ok("apply --yes");
    world.cloud.expect_writes("");
    world.tracked().lists("ready Logs");
    world.ok("drift");
}

#[test]
fn destroy_after_a_killed_create_finds_the_resource() {
    let world = World::new(LONE_VPC);
    world.kill_apply_at("CreateResource", "");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(VPC).is_empty());
    world.tracked().lists("");
}

#[test]
fn a_killed_delete_that_is_still_running_is_waited_for() {
    let world = World::applied(LOGS);
    world.cloud.slow_operations(1500);
    world.stall("destroy --yes", json!({"operation": "DeleteResource"})).kill();
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(LOG_GROUP).is_empty());
    world.tracked().lists("");
}

#[test]
fn a_torn_journal_line_needs_no_repair() {
    let world = World::new(NETWORK);
    world.kill_apply_at("CreateResource", "");
    let journal = ".cloudrec/cloudrec/journal";
    world.write(journal, world.read(journal) + "0123456789abcdef {\"format_version\":1,\"aft");
    world.ok("apply --yes");
    expect_accounted_for(&world, &[VPC, SUBNET]);
}

#[test]
fn a_create_whose_request_has_been_forgotten_offers_candidates_and_makes_no_twin() {
    let world = World::new(LONE_VPC);
    world.cloud.put(VPC, json!({"CidrBlock": "172.31.0.0/16"}));
    world.stall("apply --yes", json!({"operation": "GetResourceRequestStatus"})).kill();
    world.cloud.control("expire_tokens", json!({"requests": true}));
    world.cloud.forget_calls();
    assert_ne!(world.run("apply --yes").status, Some(0));
    world.cloud.expect_writes("");
    let best = world.exits(3, "plan").suggestion();
    world.ok(&format!("{best} --yes"));
    world.expect_settled();
}

#[test]
fn a_create_is_replayed_even_though_its_secret_has_rotated() {
    let world = World::new(
        "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, MasterUsername: admin, MasterUserPassword: '{{resolve:secretsmanager:db}}'}
",
    );
    world.cloud.secret("db", "first-password");
    world.kill_apply_at("CreateResource", "");
    world.cloud.secret("db", "second-password");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "second-password");
    world.expect_settled();
}

#[test]
fn a_lost_reply_to_an_update_or_a_delete_is_no_failure() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.cloud.fault(json!({"effect": "drop", "operation": "UpdateResource"}));
    world.ok("apply --yes");
    world.cloud.fault(json!({"effect": "drop", "operation": "DeleteResource"}));
    world.ok("destroy --yes");
    world.tracked().lists("");
}

#[test]
fn the_first_signal_finishes_what_is_in_flight_and_starts_nothing_new() {
    for signal in ["INT", "TERM"] {
        let world = World::new(NETWORK);
        world.cloud.slow_operations(1500);
        let apply = world.start("apply --yes");
        eventually("the VPC is being made", || !world.cloud.writes().is_empty());
        apply.signal(signal);
        apply.finish().exited(1).says("Stopping").says("Run the command again");
        world.cloud.expect_writes("Create VPC");
        world.cloud.slow_operations(0);
        world.ok("apply --yes");
        world.cloud.expect_writes("Create Subnet");
    }
}

#[test]
fn the_second_signal_exits_at_once_and_loses_nothing() {
    for signal in ["INT", "TERM"] {
        let world = World::new(NETWORK);
        let apply = world.stall("apply --yes", json!({"operation": "CreateResource"}));
        apply.signal(signal);
        apply.until_it_says("Stopping");
        apply.signal(signal);
        apply.finish().exited(1).never_says("Incomplete");
        world.tracked().lists("pending Vpc");
        world.ok("apply --yes");
        expect_accounted_for(&world, &[VPC, SUBNET]);
    }
}

#[test]
fn a_signal_ends_a_plan_that_waits_for_a_read() {
    let world = World::applied(LOGS);
    let plan = world.stall("plan", json!({"operation": "GetResource"}));
    plan.signal("INT");
    plan.finish().exited(1).says("interrupted");
}

#[test]
fn a_transient_handler_failure_is_retried_with_a_new_token() {
    let failures = [
        ("Throttling", "Rate exceeded"),
        ("InvalidRequest", "The role defined for the function cannot be assumed by Lambda."),
    ];
    for (code, message) in failures {
        let world = World::new(LONE_VPC);
        world.cloud.fault(json!({"effect": "fail", "operation": "CreateResource", "code": code, "message": message}));
        world.ok("apply --yes").says("waiting up to").says(message);
        let creates = world.cloud.requests("CreateResource");
        assert_eq!(creates.len(), 2);
        assert_ne!(creates[0]["ClientToken"], creates[1]["ClientToken"]);
        expect_accounted_for(&world, &[VPC]);
    }
}

#[test]
fn a_transient_failure_that_leaves_a_remnant_makes_no_twin() {
    let world = World::new(LONE_VPC);
    world.cloud.fault(json!({"effect": "fail", "operation": "CreateResource", "code": "Throttling", "remnant": true}));
    world.run("apply --yes");
    assert_eq!(world.tracked().resource("Vpc")["identifier"], world.cloud.identifier(VPC));
    world.ok("apply --yes");
    expect_accounted_for(&world, &[VPC]);
}

#[test]
fn a_failed_create_keeps_the_services_message_and_can_be_dropped_from_the_spec() {
    let world = World::new(NETWORK);
    world.cloud.fail_halfway(SUBNET);
    world.exits(1, "apply --yes");
    world.tracked().lists("failed Subnet, ready Vpc").says("It never became ready");
    world.exits(2, "plan --detailed-exitcode").says("It never became ready");
    world.write(SPEC_FILE, LONE_VPC);
    world.ok("apply --yes");
    expect_accounted_for(&world, &[VPC, SUBNET]);
}

#[test]
fn a_full_disk_at_any_point_orphans_nothing() {
    let mut stopped = 0;
    // In blocks of 512 bytes. With the signal ignored, a write beyond the limit fails as on a full disk.
    for limit in 0..8 {
        let world = World::new(NETWORK);
        let cramped = world.run_after(&format!("trap '' XFSZ; ulimit -f {limit}"), "apply --yes");
        if cramped.status != Some(0) {
            cramped.exited(1).says(".cloudrec");
            stopped += 1;
        }
        world.ok("apply --yes");
        expect_accounted_for(&world, &[VPC, SUBNET]);
    }
    assert!(stopped > 2, "only {stopped} runs met the limit");
}

#[test]
fn a_killed_create_is_not_repeated_when_the_spec_has_changed_since() {
    let world = World::new(LONE_VPC);
    world.kill_apply_at("CreateResource", "");
    world.edit("/16}", "/16, EnableDnsHostnames: true}");
    world.edit("  Vpc: {", "  Network: {Metadata: {cloudrec: {MovedFrom: Vpc}}, ");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(VPC)["EnableDnsHostnames"], true);
    expect_accounted_for(&world, &[VPC]);
}

#[test]
fn a_killed_create_that_then_failed_is_repaired() {
    let world = World::new(LONE_VPC);
    world.cloud.fail_halfway(VPC);
    world.kill_apply_at("CreateResource", "");
    world.ok("apply --yes");
    world.tracked().lists("ready Vpc");
    expect_accounted_for(&world, &[VPC]);
}

#[test]
fn a_killed_update_whose_write_only_value_never_arrived_is_sent_again() {
    let mut world = World::new(
        "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, MasterUsername: admin, MasterUserPassword: '{{resolve:env:DB}}'}
",
    );
    world.set("DB", "first-password");
    world.prepare();
    world.set("DB", "second-password");
    world.cloud.fail("UpdateResource", DATABASE, "Not today");
    world.kill_apply_at("UpdateResource", "");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "second-password");
}

#[test]
fn a_killed_rotation_that_is_then_rolled_back_sends_the_old_password_again() {
    let world = World::new(&example("rds-password-rotation.yaml"));
    world.prepare();
    let rotate = |password| world.cloud.secret("orders/master", &json!({"password": password}).to_string());
    rotate("first-password");
    world.prepare();
    rotate("second-password");
    world.kill_apply_at("UpdateResource", "");
    rotate("first-password");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "first-password");
}

#[test]
fn credentials_that_expire_in_the_middle_of_a_create_lose_nothing() {
    let world = World::new(NETWORK);
    world.cloud.refuse("GetResourceRequestStatus", "ExpiredTokenException", "The security token is expired");
    world.exits(1, "apply --yes").says("expired");
    world.cloud.mend();
    world.ok("apply --yes");
    expect_accounted_for(&world, &[VPC, SUBNET]);
}

const SECRET: &str = "AWS::SecretsManager::Secret";

/// Killed at a create that cannot be sent again: its literal secret has left the spec, state has no copy, and
/// the service has forgotten its token.
fn with_a_create_that_cannot_be_replayed(operation_ms: u64) -> World {
    let world = World::applied(LOGS);
    world.append("  Key:\n    Type: AWS::SecretsManager::Secret\n    Properties: {SecretString: only-in-the-spec}\n");
    world.cloud.slow_operations(operation_ms);
    world.kill_apply_at("CreateResource", "");
    world.write(SPEC_FILE, LOGS);
    world.cloud.control("expire_tokens", json!({}));
    world
}

#[test]
fn a_create_that_cannot_be_replayed_and_left_nothing_needs_no_repair() {
    let world = with_a_create_that_cannot_be_replayed(0);
    world.cloud.remove(SECRET);
    world.ok("apply --yes").says("nothing of it exists");
    assert_eq!(world.cloud.identifiers(SECRET), [""; 0]);
    world.expect_settled();
}

#[test]
fn an_empty_listing_settles_nothing_while_a_create_of_the_type_is_running() {
    let world = with_a_create_that_cannot_be_replayed(600_000);
    world.cloud.remove(SECRET);
    world.exits(1, "apply --yes").says("still running").never_says("state rm");
    world.tracked().says("pending");
}

#[test]
fn an_empty_listing_settles_nothing_when_running_creates_cannot_be_seen() {
    let world = with_a_create_that_cannot_be_replayed(0);
    world.cloud.remove(SECRET);
    world.cloud.refuse("ListResourceRequests", "AccessDeniedException", "not authorized");
    world.exits(3, "apply --yes").says("state rm Key");
}

#[test]
fn what_a_create_that_cannot_be_replayed_made_is_offered_for_adoption() {
    let world = with_a_create_that_cannot_be_replayed(0);
    world.exits(3, "apply --yes").says(&world.cloud.identifier(SECRET));
}

#[test]
fn a_rule_that_someone_adds_after_a_kill_is_not_taken_for_the_services_own() {
    const GROUP: &str = "AWS::EC2::SecurityGroup";
    let world = World::new(
        "Resources:\n  Group:\n    Type: AWS::EC2::SecurityGroup\n    Properties:\n      GroupDescription: web
      SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 80, ToPort: 80, CidrIp: 10.0.0.0/8}]\n",
    );
    world.kill_apply_at("CreateResource", "");
    let declared = world.cloud.model(GROUP)["SecurityGroupIngress"].take();
    let open = json!({"IpProtocol": "tcp", "FromPort": 22, "ToPort": 22, "CidrIp": "0.0.0.0/0"});
    world.cloud.edit(GROUP, "/SecurityGroupIngress", json!([declared[0], open]));
    world.ok("apply --yes");
    assert_eq!(world.cloud.view(GROUP)["SecurityGroupIngress"], declared);
    world.expect_settled();
}

#[test]
fn a_failed_create_that_declares_only_its_name_is_repaired_in_place() {
    let world = World::new("Resources:\n  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: jobs}}\n");
    world.cloud.fail_halfway(QUEUE);
    world.exits(1, "apply --yes");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create Queue, Update Queue");
}
