//! What state remembers of parameters, and how a plan shows them.

use serde_json::{Value as Json, json};

use crate::harness::*;

const STAGED: &str = "\
Parameters:
  Stage: {Type: String, Default: dev}
  Spare: {Type: String, Default: none}
  Hush: {Type: String, Default: quiet, NoEcho: true}
Resources:
  Alerts: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Ref Stage}}
";
const OLDER: &str = "Resources:\n  Alerts: {Type: AWS::SNS::Topic, Properties: {DisplayName: old}}\n";

fn with(flags: &str) -> World {
    let world = World::new(STAGED);
    world.ok(&format!("apply --yes {flags}"));
    world
}

/// `Name=value source` for each parameter of a plan in JSON.
fn listed(outcome: &Outcome) -> String {
    let entry =
        |it: &Json| format!("{}={} {}", text(&it["name"]), it["value"].as_str().unwrap_or("?"), text(&it["source"]));
    outcome.json()["parameters"].as_array().unwrap().iter().map(entry).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn expect_plan(world: &World, expected: &str) {
    let found = listed(&world.json(0, "plan --offline"));
    assert!(found.contains(expected), "{found}");
}

#[test]
fn a_value_that_changes_no_resource_is_work_to_confirm() {
    let world = with("");
    world.exits(2, "plan --detailed-exitcode --parameter Spare=x").says("1 parameter to record");
    world.exits(1, "apply --parameter Spare=x").says("--yes");
    expect_plan(&world, "Spare=none default");
    world.ok("apply --yes --parameter Spare=x").says("1 recorded");
    expect_plan(&world, "Spare=x remembered");
    world.ok("apply --parameter Spare=x").says("No changes");
}

#[test]
fn no_other_run_changes_what_is_remembered() {
    let world = with("--parameter Stage=prod");
    let flags = "--yes --parameter Stage=other --parameter Hush=canary-hush";
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app"}));
    world.append("  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: app}}\n");
    world.exits(3, &format!("apply {flags}"));
    world.ok("adopt Logs --yes --parameter Stage=other --parameter Spare=new");
    for command in ["drift --revert", "drift --accept", "destroy --target Logs", "destroy"] {
        world.ok(&format!("{command} {flags} --reset-parameter Spare"));
        expect_plan(&world, "Stage=prod remembered, Spare=new remembered, Hush=? default");
    }
}

#[test]
fn watch_records_a_value_only_with_yes_and_may_repeat_a_reset() {
    let world = with("--parameter Spare=x");
    world.ok("watch --rounds 1 --parameter Spare=y").says("record parameter Spare");
    expect_plan(&world, "Spare=x remembered");
    world.write(SPEC_FILE, OLDER.replace("old", "dev"));
    world.ok("watch --yes --rounds 2 --interval 0 --reset-parameter Spare").says("in_sync");
    world.write(SPEC_FILE, STAGED);
    expect_plan(&world, "Spare=none default");
}

#[test]
fn an_older_spec_erases_nothing() {
    let world = with("--parameter Stage=prod --parameter Hush=canary-hush");
    world.write(SPEC_FILE, OLDER);
    world.ok("apply --yes").never_says("Stage");
    world.write(SPEC_FILE, STAGED);
    world.exits(1, "plan").says("--parameter Hush=").says("--reset-parameter Hush");
    world.ok("plan --parameter Hush=canary-hush").says("Stage=prod (remembered)");
}

#[test]
fn a_value_that_has_become_no_echo_leaves_state_and_gives_way_to_no_default() {
    let world = with("--parameter Spare=canary-spare");
    world.edit("Default: none", "Default: none, NoEcho: true");
    world.exits(1, "apply --yes").says("--parameter Spare=").never_says("canary");
    world.ok("apply --yes --parameter Spare=canary-spare").never_says("canary");
    assert!(!world.read(STATE_FILE).contains("canary"));
}

#[test]
fn a_value_that_no_longer_fits_stops_only_what_needs_the_spec() {
    let rule = "Rules: {R: {Assertions: [{Assert: !Equals [!Ref Stage, dev]}]}}\nResources:";
    let edits = [
        ("Default: dev", "Default: dev, AllowedValues: [dev]"),
        ("Resources:", rule),
        ("!Ref Stage}}", "!FindInMap [M, !Ref Stage, K]}}\nMappings: {M: {dev: {K: v}}}"),
    ];
    for (old, new) in edits {
        let world = with("--parameter Stage=demo --parameter Spare=x");
        world.edit(old, new);
        world.exits(1, "plan").says("--reset-parameter Stage").never_says("--reset-parameter Spare");
        world.ok("drift");
        world.ok("destroy --yes").says("no longer fits").says("Stage=(ignored)").says("1 deleted");
    }
}

#[test]
fn an_ignored_value_costs_no_protect_or_retain() {
    let world = with("--parameter Stage=production");
    world.edit("Default: dev", "Default: dev, AllowedValues: [dev, prod]");
    world.append("Conditions: {IsDev: !Equals [!Ref Stage, dev]}\n");
    let protect = "Metadata: {cloudrec: {Protect: !If [IsDev, false, true]}},";
    world.edit("Topic,", &format!("Topic, {protect}"));
    world.exits(3, "destroy --yes").says("protected");
    world.edit(protect, "DeletionPolicy: !If [IsDev, Delete, Retain],");
    world.ok("destroy --yes").says("1 forgotten");
}

#[test]
fn every_form_shows_each_value_and_its_source_but_no_secret() {
    let world = with("--parameter Stage=prod");
    world.edit("Resources:\n", "  Part: {Type: String}\n  Size: {Type: Number, Default: 3}\nResources:\n");
    world.append(
        "  Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql, MasterUserPassword: !Sub 'a${Part}'}}\n",
    );
    world.write("values.yaml", "Spare: filed\n");
    let plan = "plan --offline --parameters-file values.yaml --parameter Hush=canary-hush --parameter Part=canary-part";
    assert_eq!(
        listed(&world.json(0, plan)),
        "Stage=prod remembered, Spare=filed file, Hush=? command_line, Part=? command_line, Size=3 default"
    );
    world.ok(plan).says("Spare=filed (file").says("Part=(secret) (command line").never_says("canary");
    let markdown = world.ok(&format!("{plan} --output markdown"));
    markdown.says("| Stage | <code>prod</code> | remembered |").never_says("canary");
}

#[test]
fn the_gate_shows_them_too() {
    let world = World::new(&STAGED.replace("DisplayName", "TopicName"));
    world.prepare();
    world.exits(3, "apply --yes --parameter Stage=prod").says_in_order(&["Stage=prod (command line", "violation"]);
    expect_plan(&world, "Stage=dev default");
}

#[test]
fn a_value_is_shown_as_text_and_cut_outside_json() {
    let world = World::new(STAGED);
    let value = format!("a|<b>\n\u{1b}[2J{}end", "é".repeat(500));
    world.write("values.json", json!({"Spare": value}).to_string());
    let plan = "plan --offline --parameters-file values.json";
    world.ok(plan).says(r"Spare=a|<b>\n\u{1b}[2Jé").says("é…").never_says("éend");
    world.ok(&format!("{plan} --output markdown")).never_says("a|<b>").never_says("éend");
    assert_eq!(world.json(0, plan).json()["parameters"][1]["value"], value);
}

#[test]
fn a_reset_forgets_the_value_directly_and_through_a_saved_plan() {
    for is_saved in [false, true] {
        let world = with("--parameter Stage=prod --parameter Spare=x --parameter Hush=canary-hush");
        world.edit("  Spare: {Type: String, Default: none}\n", "");
        let mut flags = "--reset-parameter Stage,Spare --reset-parameter Hush";
        if is_saved {
            world.ok(&format!("plan --out next.plan {flags}"));
            world.exits(1, "apply --yes --plan next.plan --parameter Hush=again").says("other parameters");
            flags = "--plan next.plan";
        }
        world.ok(&format!("apply --yes {flags}")).says("Stage=dev (default; apply forgets");
        world.write(SPEC_FILE, STAGED);
        expect_plan(&world, "Stage=dev default, Spare=none default, Hush=? default");
        world.expect_settled();
    }
}

#[test]
fn a_saved_plan_keeps_its_sources_and_needs_its_no_echo_values_again() {
    let world = with("--parameter Stage=prod");
    world.write("values.yaml", "Spare: filed\n");
    world.ok("plan --out next.plan --parameters-file values.yaml --parameter Hush=canary-hush");
    world.exits(1, "apply --yes --plan next.plan").says("--parameter Hush=");
    world.exits(1, "apply --yes --plan next.plan --reset-parameter Hush").says("other parameters");
    let applied = world.json(0, "apply --yes --plan next.plan --parameter Hush=canary-hush");
    assert_eq!(listed(&applied), "Stage=prod remembered, Spare=filed file, Hush=? command_line");
    world.ok("plan --detailed-exitcode --parameter Hush=canary-hush").says("Spare=filed (remembered)");
}

#[test]
fn a_mistaken_reset_is_refused() {
    let world = World::new(STAGED);
    world.exits(1, "plan --reset-parameter Stag").says("did you mean `Stage`");
    world.exits(1, "plan --reset-parameter Stage --parameter Stage=prod").says("both");
    world.exits(1, "plan --reset-parameter Hush=canary,canary").never_says("canary");
    world.cloud.expect_no_request();
}
