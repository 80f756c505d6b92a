//! `doctor`, against accounts that are ready and accounts that are not.

use serde_json::{Value as Json, json};

use crate::harness::*;

fn checks(outcome: &Outcome) -> Vec<Json> {
    outcome.json()["checks"].as_array().unwrap().clone()
}

/// The checks that are not ok.
#[track_caller]
fn expect(outcome: &Outcome, expected: &str) {
    let troubles = checks(outcome).into_iter().filter(|check| check["status"] != "ok");
    let troubles: Vec<_> =
        troubles.map(|check| format!("{} {}", text(&check["check"]), text(&check["status"]))).collect();
    assert_eq!(troubles.join(", "), expected, "{outcome}");
}

#[test]
fn a_ready_account_passes_every_check_and_nothing_is_written() {
    let world = World::new(NETWORK);
    world.cloud.control("bucket", json!({"name": "team"}));
    let files = world.files();
    for flags in ["", "--state s3://team/app"] {
        let outcome = world.json(0, &format!("doctor {flags}"));
        expect(&outcome, "");
        let names: Vec<_> = checks(&outcome).iter().map(|check| text(&check["check"])).collect();
        assert_eq!(names.join(" "), "credentials account region types schemas permissions state");
        assert_eq!(outcome.json()["account"], "123456789012");
    }
    assert!(world.cloud.calls().iter().all(|call| call["write"] == false));
    assert_eq!(world.files(), files);
    world.ok("doctor --sandbox").says("SANDBOX").says("7 ok, 0 failed");
}

#[test]
fn without_a_region_or_credentials_the_state_is_still_checked() {
    let mut world = World::new(LOGS);
    world.sign_out_of_aws();
    let rest = "types unchecked, schemas unchecked, permissions unchecked";
    expect(&world.json(1, "doctor"), &format!("credentials unchecked, account unchecked, region failed, {rest}"));
    let outcome = world.json(1, "doctor --region us-east-1");
    expect(&outcome, &format!("credentials failed, account unchecked, region unchecked, {rest}"));
    outcome.says("aws login").says("has no state yet");
}

#[test]
fn the_wrong_account_and_a_missing_bucket_are_both_reported() {
    let world = World::new(&format!("Metadata:\n  cloudrec: {{AllowedAccounts: ['999999999999']}}\n{LOGS}"));
    let outcome = world.json(1, "doctor --state s3://missing/app");
    expect(&outcome, "account failed, state failed");
    expect(&World::new(LOGS).json(1, "doctor --state s3://missing/app"), "account unchecked, state failed");
    outcome.says("AllowedAccounts").says("aws s3 mb").says("2 checks failed");
}

#[test]
fn a_check_that_is_itself_denied_is_unchecked_and_no_failure() {
    let world = World::new(NETWORK);
    world.cloud.refuse("SimulatePrincipalPolicy", "AccessDenied", "not authorized");
    world.cloud.refuse("DescribeType", "AccessDenied", "not authorized");
    let outcome = world.json(0, "doctor");
    expect(&outcome, "types unchecked, schemas unchecked, permissions unchecked");
    outcome.says("Allow iam:SimulatePrincipalPolicy").says("Allow cloudformation:DescribeType");
}

#[test]
fn denied_actions_are_named_and_a_reader_needs_no_write() {
    let world = World::new(LOGS);
    let denied = ["logs:CreateLogGroup", "cloudformation:CreateResource"];
    world.cloud.control("settings", json!({"denied_actions": denied}));
    let outcome = world.json(1, "doctor");
    expect(&outcome, "permissions failed, permissions warning");
    outcome.says_in_order(&[denied[1], "cloudrec iam-policy", denied[0]]);
    expect(&world.json(0, "doctor --read-only"), "");
}

#[test]
fn the_handlers_actions_are_asked_of_the_role_that_they_run_as() {
    let (world, role) = (World::new(LOGS), "arn:aws:iam::123456789012:role/deploy");
    world.cloud.control("settings", json!({"denied_actions": ["logs:CreateLogGroup"]}));
    world.ok(&format!("doctor --role-arn {role}")).says(&format!("{role} is denied"));
    let asked = world.cloud.requests("SimulatePrincipalPolicy");
    let of_logs = asked.iter().find(|request| text(&request["ActionNames.member.1"]).starts_with("logs:")).unwrap();
    assert_eq!(of_logs["PolicySourceArn"], role);
}

#[test]
fn actions_that_iam_will_not_simulate_together_are_asked_for_apart() {
    let world = World::new(LOGS);
    world.cloud.fault(json!({"effect": "refuse", "operation": "SimulatePrincipalPolicy", "code": "InvalidInput"}));
    expect(&world.json(0, "doctor"), "");
}

#[test]
fn a_type_that_the_region_lacks_fails() {
    let world = World::new(NETWORK);
    let code = "TypeNotFoundException";
    world.cloud.fault(json!({"effect": "refuse", "operation": "DescribeType", "type": VPC, "code": code}));
    let outcome = world.json(1, "doctor");
    expect(&outcome, "types failed");
    outcome.says("AWS::EC2::VPC does not exist in us-east-1");
}

#[test]
fn an_outdated_schema_is_a_warning_that_the_suggested_command_cures() {
    let world = World::new(LOGS);
    world.ok("schema update");
    let file = ".cache/cloudrec/schemas/AWS-Logs-LogGroup.json";
    let mut schema: Json = serde_json::from_str(&world.read(file)).unwrap();
    schema["createOnlyProperties"] = json!([]);
    world.write(file, schema.to_string());
    let (outcome, cure) = (world.json(0, "doctor"), "schema update AWS::Logs::LogGroup --region us-east-1");
    expect(&outcome, "schemas warning");
    outcome.says("/LogGroupName is now createOnly").says(cure);
    world.ok(cure);
    expect(&world.json(0, "doctor"), "");
}

#[test]
fn each_stack_of_an_environment_is_checked_in_its_own_account() {
    let world = World::empty();
    world.write("logs.yaml", LOGS);
    world.write("network.yaml", NETWORK);
    world.write(
        "cloudrec-project.yaml",
        "Environments:
  prod: {Account: '222222222222', Region: eu-west-1, AssumeRole: 'arn:aws:iam::222222222222:role/deploy'}
Stacks:
  logs: {Spec: logs.yaml}
  network: {Spec: network.yaml}
",
    );
    let outcome = world.json(0, "doctor --env prod");
    expect(&outcome, "");
    let stacks = checks(&outcome).into_iter().filter(|check| check["check"] == "state");
    assert_eq!(sorted(stacks.map(|check| text(&check["stack"]))), ["logs", "network"]);
    let simulated = world.cloud.requests("SimulatePrincipalPolicy");
    assert_eq!(simulated[0]["PolicySourceArn"], "arn:aws:iam::222222222222:user/sandbox");
}

#[test]
fn a_google_stack_needs_no_aws() {
    let mut world = World::new(
        "Resources:
  Job:
    Type: GCP::Run::Job
    Properties: {project: shop, location: us-central1, name: job, template: {template: {containers: [{image: a}]}}}
",
    );
    world.sign_out_of_aws();
    expect(&world.json(0, "doctor"), "");
    world.cloud.refuse("ListJobs", "PERMISSION_DENIED", "no");
    expect(&world.json(0, "doctor"), "google warning");
    world.edit("project: shop", "project: '{{resolve:ssm:/project}}'");
    expect(&world.json(0, "doctor --sandbox"), "google unchecked");
}

#[test]
fn cloud_control_is_asked_whatever_type_comes_first_and_each_failure_has_a_next_step() {
    let world = World::new(&format!("{LOGS}  Key:\n    Type: AWS::IAM::AccessKey\n    Properties: {{UserName: a}}\n"));
    for code in ["AccessDeniedException", "NobodyKnowsException"] {
        world.cloud.refuse("ListResourceRequests", code, "no");
        let outcome = world.json(1, "doctor");
        expect(&outcome, "region failed");
        assert!(checks(&outcome).iter().all(|check| check["status"] == "ok" || check["help"].is_string()), "{outcome}");
        world.cloud.mend();
    }
}

#[test]
fn a_role_that_cannot_be_passed_fails() {
    let world = World::new(LOGS);
    world.cloud.control("settings", json!({"denied_actions": ["iam:PassRole"]}));
    world.exits(1, "doctor --role-arn arn:aws:iam::123456789012:role/deploy").says("iam:PassRole");
}

#[test]
fn state_that_a_plan_would_refuse_or_could_not_write_fails() {
    let world = World::applied(LOGS);
    world.write("other.yaml", NETWORK);
    let outcome = world.json(1, "doctor -f other.yaml --stack cloudrec");
    expect(&outcome, "state failed");
    outcome.says("was last applied from");
    // Not even root may write there.
    if cfg!(target_os = "linux") {
        world.exits(1, "doctor --state /proc/sys/state").says("is not a folder that can be written");
    }
}
