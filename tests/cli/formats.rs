//! Files that released versions wrote. They are never edited: a new format gets a new folder.

use serde_json::json;

use crate::harness::*;

/// The folder's spec, with its state in place.
fn world_of(version: &str) -> World {
    let folder = checkout().join("tests/formats").join(version);
    let mut world = World::new(&std::fs::read_to_string(folder.join("cloudrec.yaml")).unwrap());
    std::fs::create_dir_all(world.path(".cloudrec/cloudrec")).unwrap();
    for file in files_under(&folder.join("state")) {
        std::fs::copy(&file, world.path(".cloudrec/cloudrec").join(file.file_name().unwrap())).unwrap();
    }
    std::fs::copy(folder.join("reviewed.plan"), world.path("reviewed.plan")).unwrap();
    world.set("TOKEN", "format-one-token");
    world
}

#[test]
fn state_of_format_1_opens_whole() {
    let world = world_of("1");
    world.tracked().lists("ready Adopted, failed Broken, ready Logs, ready Token, pending Vpc");
    assert_eq!(world.tracked().resource("Logs")["leftovers"], json!(["old-prod"]));
    assert_eq!(world.ok("outputs --name Group").stdout, "new-prod\n");
    let adopted = world.json(0, "state show Adopted").resource("Adopted");
    assert_eq!((&adopted["protect"], &adopted["assumed"]), (&json!(true), &json!({"Description": "by hand"})));
    world.json(0, "plan --offline --allow-delete").lists("update Broken, create Vpc");
}

#[test]
fn its_fingerprints_still_match_and_its_journal_is_settled() {
    let mut world = world_of("1");
    let live = [("token", "format-one-token"), ("adopted", "theirs")];
    live.into_iter().for_each(|(name, value)| world.cloud.parameter(name, "String", value));
    assert_eq!(world.json(0, "plan --target Token").paths("Token"), [""; 0]);
    world.ok("apply --yes --allow-delete");
    assert_eq!(world.cloud.identifiers(VPC).len(), 1);
    world.expect_settled();
    world.set("TOKEN", "another-token");
    world.plan().lists("update Token");
}

#[test]
fn a_saved_plan_of_format_1_is_applied() {
    let world = world_of("1");
    world.ok("apply --yes --plan reviewed.plan").says("5 created");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["new-test"]);
}

#[test]
fn state_of_format_1_gains_the_new_fields_on_its_next_write() {
    let world = world_of("1");
    world.ok("apply --yes --target Vpc");
    let state: serde_json::Value = serde_json::from_str(&world.read(STATE_FILE)).unwrap();
    assert_eq!(state["format_version"], 2);
    assert_eq!(state["header"]["spec"]["path"], "../cloudrec.yaml");
    assert!(state["entries"]["Vpc"]["current"]["created"].is_u64());
    world.tracked().lists("ready Adopted, failed Broken, ready Logs, ready Token, ready Vpc");
}
