//! What a reviewer is shown: the overview, `--compact`, Markdown, and saved plans.

use serde_json::json;

use crate::harness::*;

/// A plan that creates 30 queues, replaces a network, and last of all deletes a log group.
fn busy_world() -> World {
    let mut world = World::applied(&(LOGS.to_owned() + NETWORK.trim_start_matches("Resources:\n")));
    let queue = |n| format!("  Jobs{n}: {{Type: {QUEUE}, Properties: {{QueueName: q{n}, DelaySeconds: 5}}}}\n");
    let network = NETWORK.replace("/16", "/20").replace("Resources:\n", "");
    world.write(SPEC_FILE, format!("Resources:\n{}{network}", (1..=30).map(queue).collect::<String>()));
    world.set("COLUMNS", "80");
    world
}

const PLAN: &str = "plan --allow-replace --allow-delete";

#[test]
fn a_long_plan_starts_with_one_screen_and_ends_with_what_it_destroys() {
    let plan = busy_world().ok(PLAN);
    let screen = plan.stdout.lines().take(24).collect::<Vec<_>>().join("\n");
    let words = ["30 to create", "- delete Logs", "DATA LOSS", "± replace Vpc", "/CidrBlock", "30 resources", "└"];
    assert!(words.iter().try_fold(screen.as_str(), |rest, word| Some(rest.split_once(word)?.1)).is_some(), "{plan}");
    plan.says_in_order(&["create Jobs30", "/DelaySeconds", "Plan:", "Data is deleted with: Logs", "Vpc, Subnet"]);
}

#[test]
fn compact_has_one_row_for_each_resource_and_no_value() {
    let world = busy_world();
    for (format, border, other_rows) in [("table", '│', 1), ("markdown", '|', 2)] {
        let plan = world.ok(&format!("{PLAN} --compact --output {format}"));
        plan.says_in_order(&["delete Logs", "replace Vpc", "create Jobs1"]).never_says("10.0.0.0");
        assert_eq!(plan.stdout.lines().filter(|line| line.starts_with(border)).count(), 33 + other_rows, "{plan}");
    }
    world.exits(3, "plan --compact").says("10.0.0.0/16 → 10.0.0.0/20").says("--allow-delete=Logs");
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(365));
    world.exits(2, "drift --compact").says_in_order(&["drifted Logs", "/RetentionInDays"]).never_says("→");
}

#[test]
fn an_identifier_stays_on_one_line_at_80_columns() {
    let name = "/aws/lambda/payments-reconciliation-nightly-settlement";
    let mut world = World::applied(&LOGS.replace("app", name).replace(" Logs:", " SettlementWorkerLogs:"));
    world.write(SPEC_FILE, NETWORK);
    world.set("COLUMNS", "80");
    world.ok("apply --allow-delete --yes").says_in_order(&[name, "DATA LOSS", "create Vpc"]);
    world.ok("history 2").says_in_order(&[name, "DATA LOSS", "10.0.0.0/16"]);
    world.ok("history 2 --compact").says_in_order(&["DATA LOSS", "create Vpc"]).never_says("10.0.0.0/16");
}

#[test]
fn markdown_folds_nothing_that_destroys() {
    let comment = busy_world().ok(&format!("{PLAN} --output markdown"));
    comment.says_in_order(&["#### - delete Logs", "DATA LOSS", "#### ± replace Vpc", "10.0.0.0/20", "<details>"]);
    let folded = comment.stdout.split_once("<details>").unwrap().1;
    assert!(!folded.contains("delete") && !folded.contains("replace"), "{comment}");
}

#[test]
fn a_saved_plan_is_shown_as_it_was_planned_with_nothing_but_the_file() {
    let mut world = busy_world();
    let forms = ["--output json", "--output markdown", "--compact", ""];
    let planned = forms.map(|form| world.ok(&format!("{PLAN} --out reviewed.plan {form}")).stdout);
    world.lose_state();
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.sign_out_of_aws();
    world.cloud.forget_calls();
    for (form, planned) in forms.iter().zip(planned) {
        let shown = world.ok(&format!("show reviewed.plan {form}")).stdout;
        let lines: Vec<_> = shown.lines().filter(|line| !line.starts_with("saved plan:")).collect();
        assert_eq!(lines, planned.lines().collect::<Vec<_>>(), "{form}");
    }
    world.cloud.expect_no_request();
}

#[test]
fn a_projects_saved_plan_is_shown_as_it_was_planned() {
    let world = World::empty();
    world.ok("init --project");
    for form in ["json", "markdown"] {
        let planned = world.ok(&format!("plan --env dev --out all.plan --output {form}"));
        assert_eq!(world.ok(&format!("show all.plan --output {form}")).stdout, planned.says("network:Vpc").stdout);
    }
}

#[test]
fn a_saved_plan_shows_no_secret_and_says_when_it_has_been_applied() {
    let mut world = World::new(&format!("{LOGS}      Tags: [{{Key: a, Value: '{{{{resolve:env:TOKEN}}}}'}}]\n"));
    world.set("TOKEN", "canary-token");
    world.ok("plan --out first.plan");
    world.ok("show first.plan").says("(secret)").never_says("canary").never_says("has been applied");
    world.ok("apply --plan first.plan --yes");
    world.ok("show first.plan").says("has been applied");
}

#[test]
fn a_plan_that_an_earlier_release_saved_is_shown_from_its_steps() {
    let world = World::empty();
    world.copy("tests/formats");
    for folder in ["1", "1-in-the-clear"] {
        let file = format!("{folder}/reviewed.plan");
        let saved: serde_json::Value = serde_json::from_str(&world.read(&file)).unwrap();
        let shown = world.ok(&format!("show {file}"));
        shown.says("records less");
        for (name, step) in saved["steps"].as_object().unwrap() {
            shown.says(name);
            assert_eq!(world.json(0, &format!("show {file}")).resource(name)["action"], step["action"]);
        }
    }
}

#[test]
fn what_is_not_a_saved_plan_is_refused_by_name() {
    let world = World::new(LOGS);
    world.ok("plan --out whole.plan");
    let whole = world.read("whole.plan");
    world.write("cut.plan", &whole[..whole.len() / 2]);
    std::fs::File::create(world.path("huge.plan")).unwrap().set_len(1 << 30).unwrap();
    for (file, cause) in [(SPEC_FILE, "not a plan"), ("cut.plan", "cut short"), ("huge.plan", "limit of 512 MiB")] {
        world.exits(1, &format!("show {file}")).says(file).says(cause).says("plan --out");
    }
    world.write("windows.plan", format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    assert_eq!(world.ok("show windows.plan").stdout, world.ok("show whole.plan").stdout);
}

#[test]
fn a_mistyped_command_is_never_answered_with_one_that_destroys() {
    let world = World::empty();
    for words in ["destory", "destro", "histroy", "restore", "describe", "deploy", "help destory", "-v destory"] {
        world.exits(1, words).never_says("destroy");
    }
    world.exits(1, "state r").never_says("'rm'");
    world.exits(1, "deploy").says("'apply'");
    world.exits(1, "plna").says("'plan'");
}

#[test]
fn a_file_that_does_not_parse_shows_its_harmless_line() {
    let world = World::new(&LOGS.replace("  RetentionInDays", "    RetentionInDays"));
    world.exits(1, "validate").says("RetentionInDays: 7").never_says("(hidden)");
    world.write(SPEC_FILE, "Resources:\n  Logs: {Type: AWS::Logs::LogGroup, Properties: {Retention: 7}}\n");
    world.exits(1, "validate").says("Retention: …").never_says("(hidden)");
}
