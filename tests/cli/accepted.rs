//! What CloudFormation accepts is not refused for taste.

use crate::harness::*;

const OPTIONAL: &str = "\
Parameters: {Wanted: {Type: String, Default: 'no'}}
Conditions: {IsWanted: !Equals [!Ref Wanted, 'yes']}
Resources:
  Alerts: {Type: AWS::SNS::Topic, Condition: IsWanted}
Outputs:
  Mode: {Value: !If [IsWanted, loud, silent]}
";

const USER: &str = "\
Parameters: {Word: {Type: String}}
Resources:
  Person: {Type: AWS::IAM::User, Properties: {LoginProfile: {Password: !Ref Word}}}
Outputs:
  Copy: {Value: !Ref Word}
";

fn is_stored(world: &World, text: &str) -> bool {
    world.files().iter().any(|(path, content)| path.to_string_lossy().contains(".cloudrec") && content.contains(text))
}

#[test]
fn every_condition_may_be_false() {
    let world = World::applied(OPTIONAL);
    world.ok("outputs").says("silent");
    world.ok("apply --yes --parameter Wanted=yes").says("loud");
    world.ok("apply --yes --parameter Wanted=no").says("1 deleted").says("silent");
    world.expect_settled();
}

#[test]
fn a_password_without_no_echo_is_treated_as_if_it_had_it() {
    let world = World::new(USER);
    world.ok("validate").says("as if it had NoEcho").says("cloudrec.yaml:1:14");
    world.ok("plan --out saved --parameter Word=plain-canary").never_says("canary");
    assert!(!world.read("saved").contains("canary"));
    world.ok("apply --yes --plan saved --parameter Word=plain-canary").never_says("canary");
    assert!(!is_stored(&world, "canary"));
    world.exits(1, "plan").says("--parameter Word=VALUE");
    world.ok("plan --detailed-exitcode --parameter Word=plain-canary");
}

#[test]
fn a_password_that_state_has_stays_remembered_until_it_changes() {
    let world = World::new(&USER.replace("!Ref Word}}}", "fixed}}}"));
    world.ok("apply --yes --parameter Word=old-canary");
    world.edit("Password: fixed", "Password: !Ref Word");
    world.ok("apply --yes").never_says("canary");
    world.expect_settled();
    world.ok("apply --yes --parameter Word=new-canary").never_says("canary");
    assert!(!is_stored(&world, "new-canary"));
    world.exits(1, "plan").says("--parameter Word=VALUE");
}

#[test]
fn a_reference_to_a_password_is_remembered() {
    let mut world = World::new(USER);
    world.set("WORD", "env-canary");
    world.ok("apply --yes --parameter Word={{resolve:env:WORD}}").never_says("NoEcho");
    world.expect_settled();
}

#[test]
fn an_output_that_cannot_be_resolved_fails_alone() {
    let world = World::new(
        "\
Resources:
  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: app}}
Outputs:
  Key: {Value: !GetAtt Logs.KmsKeyId}
  Group: {Value: !Ref Logs}
",
    );
    world.exits(1, "apply --yes").says("output Key: Logs has no value for KmsKeyId").says("cloudrec.yaml:4:");
    world.ok("outputs").says("Group").never_says("Key");
    world.edit("  Key: {Value: !GetAtt Logs.KmsKeyId}\n", "");
    world.ok("apply --yes");
}
