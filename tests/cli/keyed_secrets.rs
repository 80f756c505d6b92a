//! Secrets that only their key gives away, in a spec, in a read, in older state and on a mistyped command line.

use serde_json::json;

use crate::harness::*;

const TASK: &str = "AWS::ECS::TaskDefinition";
const WEB: &str = "
Resources:
  Web:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: web
      ContainerDefinitions:
        - Name: web
          Image: web:1
          Command: [serve, --token, flag-canary]
          Environment: [{Name: LOG_LEVEL, Value: verbose}, {Name: DB_PASSWORD, Value: first-canary}]
";

#[track_caller]
fn expect_clean(world: &World, files: &[&str]) {
    files.iter().for_each(|file| assert!(!world.read(file).contains("canary"), "{file}: {}", world.read(file)));
}

#[test]
fn a_literal_is_sent_and_is_never_shown_or_stored() {
    let world = World::new(WEB);
    for format in ["table", "json", "markdown"] {
        world.ok(&format!("plan --out next.plan --output {format}")).says("verbose").never_says("canary");
    }
    world.ok("apply --yes --plan next.plan").never_says("canary");
    assert!(world.cloud.model(TASK).to_string().contains("first-canary"));
    world.expect_settled();
    expect_clean(&world, &[STATE_FILE, "next.plan"]);

    world.edit("first-canary", "second-canary");
    world.exits(3, "plan --offline").says("secret changed").never_says("canary");
}

#[test]
fn a_neighbour_changes_in_plain_view_and_alone() {
    let world = World::applied(WEB);
    world.edit("verbose", "quiet");
    let plan = world.json(3, "plan");
    assert_eq!(plan.paths("Web"), ["/ContainerDefinitions/0/Environment/0/Value"]);
    plan.says("verbose").says("quiet").never_says("canary");

    let outside = json!([{"Name": "DB_PASSWORD", "Value": "console-canary"}, {"Name": "LOG_LEVEL", "Value": "loud"}]);
    world.cloud.edit(TASK, "/ContainerDefinitions/0/Environment", outside);
    world.exits(2, "drift").says("verbose → loud").says("secret changed").never_says("canary");
}

#[test]
fn a_password_that_is_also_a_plain_word_hides_only_itself() {
    let world = World::applied(&WEB.replace("first-canary", "postgres").replace("web:1", "postgres:16"));
    world.expect_settled();
    world.ok("plan --offline --detailed-exitcode");
    let shown = world.json(0, "state show Web").resource("Web");
    assert_eq!(shown["baseline"]["ContainerDefinitions"][0]["Image"], "postgres:16");
}

#[test]
fn adopt_leaves_a_secret_out_of_the_spec_and_in_the_resource() {
    let environment = json!([{"Name": "LOG_LEVEL", "Value": "verbose"}, {"Name": "GITHUB_TOKEN", "Value": "a-canary"}]);
    let container = json!({"Name": "web", "Image": "web", "Environment": environment, "Command": ["--pw", "b-canary"]});
    let project = json!({
        "Name": "build", "ServiceRole": "arn:aws:iam::123456789012:role/r", "Artifacts": {"Type": "NO_ARTIFACTS"},
        "Source": {"Type": "NO_SOURCE"},
        "Environment": {
            "Type": "LINUX_CONTAINER", "Image": "i", "ComputeType": "BUILD_GENERAL1_SMALL",
            "EnvironmentVariables": environment,
        },
    });
    let rule = json!({"Name": "nightly", "ScheduleExpression": "rate(1 day)", "Targets": [
        {"Id": "a", "Arn": "arn:aws:sqs:us-east-1:123456789012:jobs", "Input": r#"{"apiKey": "c-canary"}"#},
    ]});
    let task = json!({"Family": "web", "ContainerDefinitions": [container]});
    for (type_name, model) in [(TASK, task), ("AWS::CodeBuild::Project", project), ("AWS::Events::Rule", rule)] {
        let world = World::empty();
        let identifier = world.cloud.put(type_name, model);
        world.ok(&format!("adopt It {identifier} --type {type_name} --yes")).never_says("canary");
        world.ok("apply --yes").never_says("canary");
        world.cloud.expect_writes("");
        expect_clean(&world, &[SPEC_FILE, STATE_FILE]);
    }
}

/// State and a plan that the first release wrote, with values in the clear that are secrets now.
fn released() -> World {
    let folder = checkout().join("tests/formats/1-in-the-clear");
    let world = World::empty();
    for (from, to) in [("cloudrec.yaml", SPEC_FILE), ("state.json", STATE_FILE), ("reviewed.plan", "reviewed.plan")] {
        world.write(to, std::fs::read(folder.join(from)).unwrap());
    }
    let (role, variables) = ("arn:aws:iam::123456789012:role/r", json!({"SECRET": "old-canary", "MODE": "fast"}));
    let code = json!({"ImageUri": "i"});
    let model = json!({"FunctionName": "worker", "Role": role, "Code": code, "Environment": {"Variables": variables}});
    world.cloud.put(FUNCTION, model);
    world
}

#[test]
fn a_value_that_older_state_has_in_the_clear_is_no_change_and_the_next_write_seals_it() {
    let world = released();
    world.ok("plan --offline --detailed-exitcode").never_says("canary");
    world.ok("state show Web").says("verbose").never_says("canary");
    world.ok("drift --exclude Web").never_says("canary");
    world.ok("apply --yes --target Worker").never_says("canary");
    world.cloud.expect_writes("");
    expect_clean(&world, &[STATE_FILE]);
    world.ok("plan --offline --detailed-exitcode");
}

#[test]
fn an_older_saved_plan_with_such_a_value_is_applied() {
    let world = released();
    world.edit("old-canary", "new-canary");
    world.ok("apply --yes --plan reviewed.plan").says("1 updated").never_says("canary");
    assert_eq!(world.cloud.model(FUNCTION)["Environment"]["Variables"]["SECRET"], "new-canary");
}

#[test]
fn a_mistyped_command_line_is_not_repeated() {
    let world = World::new(&format!("Parameters: {{A: {{Type: String, Default: a}}}}\n{LOGS}"));
    for words in [
        "plan --parameter A=1 Token=canary",
        "plan --parameter A=1 B=2 Token=canary",
        "plan -f cloudrec.yaml --parameter A=1 Token=canary",
        "plan --parameter Token canary",
        "plan --parameter A=two canary words",
        "plan --parameter canary==",
        "plan --parameters Token=canary",
        "plan --token=canary",
        "plan --yes=canary",
        "plan --parameters-file Token=canary",
        "plan --parallelism Token=canary",
        "plan canary",
        "destroy --yes --parameter A=1 canary",
        "drift --parameter A=1 Token=canary",
        "adopt Logs --yes --parameter A=1 Token=canary",
        "state rm Token=canary",
        "--parameter A=1 canary plan",
    ] {
        world.exits(1, words).never_says("canary");
        assert!(world.json(1, words).never_says("canary").json()["errors"][0].is_object(), "{words}");
    }
    world.exits(1, "plan --parameter A=1 Token=canary").says("`Token=…`").says("a flag of its own");
    world.exits(1, "plan --ofline").says("--ofline").says("--offline");
    world.exits(1, "plan prod.yml --parameter A=1").says("no spec at prod.yml");
    world.ok("plan --parameter A=1 cloudrec.yaml");
}
