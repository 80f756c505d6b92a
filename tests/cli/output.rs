//! Tables, JSON and Markdown, and what happens when nobody can take them.

use std::process::Stdio;

use serde_json::json;

use crate::harness::*;

#[test]
fn tables_fit_the_width_and_create_only_rows_stand_out_without_colour() {
    let mut world = World::applied(&example("quickstart.yaml"));
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    world.edit("-jobs-dead", &format!("-{}", "long".repeat(18)));
    for width in [80, 160] {
        world.set("COLUMNS", &width.to_string());
        let plan = world.exits(3, "plan");
        plan.says("!! createOnly violation").never_says("\u{1b}");
        let widths: Vec<_> =
            plan.stdout.lines().filter(|row| row.starts_with('│')).map(|row| row.chars().count()).collect();
        assert!(!widths.is_empty() && widths.iter().all(|row| *row <= width), "{plan}");
    }
}

#[test]
fn a_long_text_shows_as_the_lines_that_changed() {
    let lines: String = (1..30).map(|number| format!("        line {number:02}\n")).collect();
    let world = World::applied(&format!(
        "Resources:\n  Script:\n    Type: AWS::SSM::Parameter\n    Properties:\n      Type: String\n      Value: |\n{lines}"
    ));
    world.edit("line 15", "changed");
    world.ok("plan").says_in_order(&["line 14", "- line 15", "+ changed"]).never_says("line 02");
}

#[test]
fn results_go_to_stdout_and_progress_to_stderr() {
    let applied = World::new(LOGS).ok("apply --yes");
    assert!(applied.stdout.contains("Plan: 1 to create") && !applied.stdout.contains("creating"), "{applied}");
    assert!(applied.stderr.contains("Logs: creating") && !applied.stderr.contains('\r'), "{applied}");
}

#[test]
fn json_is_one_document_whatever_the_exit_status() {
    let world = World::applied(LOGS);
    let check = |status, words| {
        let document = world.json(status, words).json();
        assert!(document["format_version"] == 1 && document["resources"].is_array(), "{words}: {document}");
        assert_eq!(document["errors"] != json!([]), status == 1, "{words}: {document}");
    };
    for words in ["validate", "plan", "apply --yes", "drift", "discover", "outputs", "state list", "state show Logs"] {
        check(0, words);
    }
    for words in ["plan --no-such-flag", "plan -f absent.yaml", "state show Nothing", "adopt Logs --yes", "destroy"] {
        check(1, words);
    }
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    check(2, "plan --detailed-exitcode");
    check(2, "drift");
    world.cloud.fail("UpdateResource", LOG_GROUP, "Not today");
    check(1, "apply --yes");
    world.edit("app", "web");
    check(3, "plan");
    check(3, "apply --yes");
    world.write(SPEC_FILE, "Resources: [");
    check(1, "plan");
}

#[test]
fn a_change_in_json_has_its_path_and_both_values() {
    let world = World::applied(LOGS);
    world.edit("7", "30");
    let change = world.plan().resource("Logs")["changes"][0].take();
    assert_eq!(
        json!([change["path"], change["before"], change["after"], change["create_only"]]),
        json!(["/RetentionInDays", 7, 30, false])
    );
}

#[test]
fn a_closed_pipe_does_not_stop_an_apply() {
    let world = World::new(NETWORK);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut apply = world.command("apply --yes");
    Running::start(apply.stdout(writer.try_clone().unwrap()).stderr(writer)).finish().exited(0);
    world.expect_settled();
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error_and_damages_nothing() {
    let world = World::new(LOGS);
    for words in ["plan", "plan --output json", "apply --yes", "schema list", "iam-policy", "completions bash"] {
        let full = Stdio::from(std::fs::File::options().write(true).open("/dev/full").unwrap());
        Running::start(world.command(words).stdout(full)).finish().exited(1).says("could not be written");
    }
    world.ok("apply --yes");
    world.expect_settled();
}

#[test]
fn escape_sequences_from_a_spec_or_a_service_never_reach_the_terminal() {
    let noisy = "\u{1b}[2J\u{1b}]0;title\u{7}\u{9b}31m\u{202e}";
    let world = World::new(
        r#"
Resources:
  Alerts:
    Type: AWS::SNS::Topic
    Properties: {DisplayName: "\e[2J\a\x9b31m\u202e"}
Outputs:
  Shown: {Value: !GetAtt Alerts.DisplayName}
"#,
    );
    let mut outcomes = Vec::new();
    world.cloud.fail("CreateResource", TOPIC, noisy);
    outcomes.extend([world.exits(1, "apply --yes -vv"), world.ok("apply --yes")]);
    world.cloud.edit(TOPIC, "/DisplayName", json!(format!("live{noisy}")));
    world.cloud.put(TOPIC, json!({"TopicName": format!("stray{noisy}")}));
    for format in ["table", "json", "markdown"] {
        outcomes.extend(["plan", "drift"].map(|words| world.run(&format!("{words} --output {format}"))));
    }
    let others = ["discover", "outputs", "outputs --name Shown", "state show Alerts", "watch --rounds 1"];
    outcomes.extend(others.map(|words| world.ok(words)));
    world.edit("DisplayName: ", "\"Bad\\e[2J\": 1, DisplayName: ");
    outcomes.push(world.exits(1, "validate"));
    world.edit("\\e[2J\\a", noisy);
    outcomes.push(world.exits(1, "validate"));
    for outcome in outcomes {
        outcome.never_says("\u{1b}").never_says("\u{7}").never_says("\u{9b}").never_says("\u{202e}");
    }
}

#[test]
fn markdown_has_a_summary_then_violations_then_details() {
    let world = World::applied(NETWORK);
    world.edit("10.0.0.0/16", "10.0.0.0/20");
    let comment = world.exits(3, "plan --output markdown");
    comment.says_in_order(&["2 to replace", "createOnly violation", "--allow-replace=Vpc", "#### ± replace Vpc"]);
}

#[test]
fn markdown_escapes_what_users_and_services_wrote() {
    let world = World::applied("Resources:\n  Alerts: {Type: AWS::SNS::Topic, Properties: {DisplayName: plain}}\n");
    world.cloud.edit(TOPIC, "/DisplayName", json!("<img src=x> a|b [link](x) @someone ```\n# heading"));
    for comment in [world.ok("plan --output markdown"), world.exits(2, "drift --output markdown")] {
        comment.says("img src");
        for markup in ["<img", "a|b", "[link]", "@someone", "```", "\n# heading"] {
            comment.never_says(markup);
        }
    }
}

#[test]
fn markdown_is_cut_to_the_size_of_a_comment_with_a_notice() {
    let value = "é".repeat(900);
    let entry = |n| format!("  Note{n}: {{Type: AWS::SSM::Parameter, Properties: {{Type: String, Value: {value}}}}}\n");
    let world = World::new(&format!("Resources:\n{}", (0..100).map(entry).collect::<String>()));
    let comment = world.ok("plan --offline --output markdown");
    comment.says("100 to create").says("Cut to fit");
    assert!(comment.stdout.len() <= 65_536);
    assert_eq!(comment.stdout.matches("<details>").count(), comment.stdout.matches("</details>").count());
}

#[test]
fn an_applys_document_has_every_count_and_names_what_failed() {
    let world = World::new(NETWORK);
    world.cloud.fail("CreateResource", VPC, "There are too many");
    let document = world.json(1, "apply --yes").json();
    let counts =
        json!({"created": 0, "updated": 0, "deleted": 0, "forgotten": 0, "recorded": 0, "failed": 1, "skipped": 1});
    assert_eq!([&document["result"], &document["failed"]], [&counts, &json!(["Vpc"])]);
    assert!(world.json(0, "validate").json()["state"].is_null());
}
