//! State knows its spec: the wrong file, a renamed one, and state that is missing or left behind.

use serde_json::json;

use crate::harness::*;

const BUCKET: &str = "--state s3://acme/state";

fn with_bucket() -> World {
    let world = World::empty();
    world.cloud.control("bucket", json!({"name": "acme"}));
    world
}

fn rename(world: &World, old: &str, new: &str) {
    std::fs::rename(world.path(old), world.path(new)).unwrap();
}

fn clone_of(world: &World, folder: &str, url: &str, spec: &str) {
    world.write(&format!("{folder}/.git/config"), format!("[remote \"origin\"]\n\turl = {url}\n"));
    world.write(&format!("{folder}/{SPEC_FILE}"), spec);
}

#[test]
fn the_wrong_file_is_blocked_until_the_printed_command_is_run() {
    let world = World::empty();
    world.write("network.yaml", NETWORK);
    world.write("logs.yaml", LOGS);
    world.ok("apply --yes -f network.yaml --stack shop");
    world.cloud.forget_calls();
    for command in ["plan", "destroy --yes", "drift --revert --yes", "adopt Logs --yes"] {
        world.exits(3, &format!("{command} -f logs.yaml --stack shop")).says("network.yaml").says("0 of its 2 entries");
    }
    world.exits(1, "watch --yes --rounds 1 -f logs.yaml --stack shop").says("--allow-other-spec");
    assert_eq!(world.json(3, "plan -f logs.yaml --stack shop").json()["blocked"], true);
    let command = "cloudrec apply --allow-other-spec -f logs.yaml --stack shop";
    world.exits(3, "apply --yes -f logs.yaml --stack shop").says(command);
    world.cloud.expect_no_request();
    world.ok(&command.replace("cloudrec", "--yes"));
    world.exits(3, "apply --yes -f network.yaml --stack shop").says("logs.yaml");
}

#[test]
fn the_same_file_may_be_rewritten_and_a_stack_with_no_spec_destroyed() {
    let world = World::applied(NETWORK);
    world.write(SPEC_FILE, LOGS);
    world.ok("apply --yes");
    world.ok("destroy --yes -f gone.yaml --stack cloudrec").says("1 deleted");
}

#[test]
fn in_git_a_file_is_known_by_its_remote_and_no_credential_is_kept() {
    let world = with_bucket();
    clone_of(&world, "job", "https://ci:token-canary@example.org/acme/network.git", NETWORK);
    world.ok(&format!("apply --yes -f job/cloudrec.yaml {BUCKET}"));
    clone_of(&world, "job", "git@example.org:acme/logs.git", LOGS);
    let blocked = world.exits(3, &format!("apply --yes -f job/cloudrec.yaml {BUCKET}"));
    blocked.says("cloudrec.yaml in example.org/acme/network").never_says("canary");
    clone_of(&world, "laptop", "git@example.org:acme/network.git", LOGS);
    world.ok(&format!("apply --yes -f laptop/cloudrec.yaml {BUCKET}"));
}

#[test]
fn a_renamed_spec_is_told_which_stack_it_had() {
    for state in ["", BUCKET] {
        let world = with_bucket();
        world.write("network.yaml", NETWORK);
        world.ok(&format!("apply --yes network.yaml {state}"));
        rename(&world, "network.yaml", "base.yaml");
        world.exits(3, &format!("apply --yes base.yaml {state}")).says("--stack network").says("--stack base");
        world.ok(&format!("apply --yes base.yaml --stack network {state}")).says("No changes");
        assert_eq!(world.cloud.identifiers(VPC).len(), 1);
    }
}

#[test]
fn a_copy_of_a_spec_is_a_new_stack_also_in_a_checkout_that_has_moved() {
    let world = with_bucket();
    world.write("old/prod.yaml", NETWORK);
    world.write("old/dev.yaml", NETWORK);
    world.ok(&format!("apply --yes old/prod.yaml {BUCKET}"));
    rename(&world, "old", "new");
    world.ok(&format!("apply --yes new/dev.yaml {BUCKET}")).says("2 created");
}

#[test]
fn a_missing_snapshot_is_damage_that_adopt_all_mends() {
    let world = World::applied(LOGS);
    std::fs::remove_file(world.path(STATE_FILE)).unwrap();
    for command in ["plan", "apply --yes", "destroy --yes", "state list"] {
        world.exits(1, command).says("has backups, but no snapshot").says("copy the backup");
    }
    world.cloud.expect_no_request();
    world.ok("adopt --all --yes");
    world.expect_settled();
}

#[test]
fn every_command_names_state_that_was_left_behind() {
    let world = World::applied(LOGS);
    world.ok("state list --state apart").says("cloudrec state move --state .cloudrec --to apart");
    world.append("Metadata: {cloudrec: {State: elsewhere}}\n");
    for command in
        ["adopt Logs --yes", "adopt --all --yes", "discover", "drift", "outputs", "state list", "destroy --yes"]
    {
        world.exits(1, command).says("cloudrec state move --state .cloudrec --to elsewhere");
    }
}

#[test]
fn a_destroy_of_an_unknown_stack_names_the_known_ones() {
    let world = World::new(LOGS);
    world.ok("apply --yes --stack production");
    world.ok("destroy --yes --stack prodcution").says("nothing to destroy").says("are: production");
    world.exits(1, "destroy --yes -f gone.yaml").says("are: production");
}

#[test]
fn a_first_saved_plan_is_applied_once_and_only_to_its_own_state() {
    let world = World::new(NETWORK);
    world.ok("plan --out first.plan");
    world.exits(1, "apply --yes --plan first.plan --state deep/other").says("it was made for the state in");
    world.ok("apply --yes --plan first.plan");
    world.lose_state();
    world.exits(1, "apply --yes --plan first.plan").says("applied already");
    assert_eq!(world.cloud.identifiers(VPC).len(), 1);
}

#[test]
fn the_wrong_file_is_blocked_though_its_loop_needs_a_look_up() {
    let world = World::applied(NETWORK);
    world.cloud.parameter("names", "StringList", "a,b");
    world.write(
        "topics.yaml",
        "Parameters: {Names: {Type: 'AWS::SSM::Parameter::Value<List<String>>', Default: names}}
Resources:
  Fn::ForEach::Topics: [N, !Ref Names, {'T${N}': {Type: 'AWS::SNS::Topic'}}]
",
    );
    for command in ["plan", "apply --yes"] {
        world.exits(3, &format!("{command} -f topics.yaml --stack cloudrec")).says("0 of its 2 entries");
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_file_renamed_to_the_name_of_a_destroyed_stack_is_recognised() {
    let world = World::applied(NETWORK);
    world.write("shop.yaml", LOGS);
    world.ok("apply --yes -f shop.yaml");
    world.ok("destroy --yes -f shop.yaml");
    rename(&world, SPEC_FILE, "shop.yaml");
    world.exits(3, "apply --yes -f shop.yaml").says("--stack cloudrec");
}
