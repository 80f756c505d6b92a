//! Local state: mending it, locking it, and refusing it when it cannot be trusted.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::harness::*;

fn named_backup(outcome: &Outcome) -> String {
    let mut words = outcome.stdout.split_whitespace().chain(outcome.stderr.split_whitespace());
    let word = words.find(|word| word.contains("/backups/")).unwrap_or_else(|| panic!("no backup is named{outcome}"));
    word.trim_matches(['`', '\'', ',']).trim_end_matches('.').to_owned()
}

#[test]
fn state_mv_renames_a_resource_for_its_dependents_too() {
    let world = World::applied(NETWORK);
    world.exits(1, "state mv Vpc Subnet --yes");
    world.ok("state mv Vpc Network --yes").says("Backup");
    world.ok("state show Subnet").says("Network");
    world.edit("  Vpc:", "  Network:");
    world.edit("!Ref Vpc", "!Ref Network");
    world.expect_settled();
}

#[test]
fn state_rm_leaves_the_resource_and_its_backup_undoes_it() {
    let world = World::applied(LOGS);
    let backup = named_backup(&world.ok("state rm Logs --yes"));
    world.cloud.expect_no_request();
    world.json(3, "plan").lists("conflict Logs");
    world.write(STATE_FILE, world.read(&backup));
    world.expect_settled();
}

#[test]
fn damaged_state_is_refused_untouched_and_the_named_backup_restores_it() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    world.prepare();
    let sound = world.read(STATE_FILE);
    for damaged in [&sound[..sound.len() / 2], &sound.replace("app", "web"), ""] {
        world.write(STATE_FILE, damaged);
        for words in ["apply --yes", "destroy --yes", "state rm Logs --yes", "adopt --all --yes"] {
            world.exits(1, words).says("state.json");
        }
        assert_eq!(world.read(STATE_FILE), damaged);
    }
    world.cloud.expect_no_request();
    world.write(STATE_FILE, world.read(&named_backup(&world.exits(1, "plan"))));
    world.tracked().lists("ready Logs");
}

#[test]
fn state_from_a_newer_version_is_refused_untouched() {
    let world = World::applied(LOGS);
    let newer = world.read(STATE_FILE).replacen("\"format_version\": 2", "\"format_version\": 99", 1);
    world.write(STATE_FILE, &newer);
    world.exits(1, "apply --yes").says("newer").says("pgrade");
    assert_eq!(world.read(STATE_FILE), newer);
}

#[test]
fn a_held_lock_names_its_holder_stops_no_reader_and_dies_with_its_process() {
    let world = World::new(LOGS);
    let holder = world.stall("apply --yes", json!({"operation": "CreateResource"}));
    world.exits(1, "apply --yes").says("ada").says("--lock-timeout");
    world.exits(1, "apply --yes --lock-timeout 0.2");
    world.exits(1, "state unlock --yes").says("ada");
    world.ok("plan");

    let waiting = world.start("apply --yes --lock-timeout 60s");
    holder.kill();
    waiting.finish().exited(0);
    world.ok("state unlock --yes").says("not locked");
    world.expect_settled();
}

#[test]
fn stacks_and_locations_keep_their_states_apart() {
    let world = World::empty();
    world.write(
        "infra/web.yaml",
        "Metadata: {cloudrec: {State: kept}}\nResources:\n  Alerts: {Type: AWS::SNS::Topic}\n",
    );
    for flags in ["", "--stack blue", "--state elsewhere"] {
        world.ok(&format!("apply infra/web.yaml --yes {flags}")).says("1 created");
    }
    for folder in ["infra/kept/web", "infra/kept/blue", "elsewhere/web"] {
        assert!(world.path(folder).join("state.json").exists(), "{folder}");
    }
    world.exits(1, "plan infra/web.yaml --stack ../web");
}

#[test]
fn state_and_saved_plans_are_private_whatever_the_umask() {
    let world = World::new(LOGS);
    world.run_after("umask 0", "apply --yes").exited(0);
    world.run_after("umask 0", "state mv Logs Old --yes").exited(0);
    world.run_after("umask 0", "state mv Old Logs --yes").exited(0);
    world.run_after("umask 0", "plan --out next.plan").exited(0);
    let folders =
        [".cloudrec", ".cloudrec/cloudrec", ".cloudrec/cloudrec/backups", "next.plan"].map(|it| world.path(it));
    for path in files_under(&world.path(".cloudrec")).iter().chain(&folders) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}

#[test]
fn a_resource_cannot_be_given_a_name_that_no_spec_could_use() {
    let world = World::applied(LOGS);
    world.exits(1, "state mv Logs a/b --yes").says("cannot be named");
    world.expect_settled();
}
