//! Several stacks, accounts and regions as one plan.

use serde_json::{Value as Json, json};

use crate::harness::*;

const FILE: &str = "cloudrec-project.yaml";
const PROJECT: &str = "\
Environments:
  dev: {Account: 123456789012, Region: us-east-1}
  prod:
    Account: '222222222222'
    Region: eu-west-1
    AssumeRole: arn:aws:iam::222222222222:role/deploy
    Parameters: {Days: 90}
Stacks:
  app:
    Spec: app.yaml
    Parameters: {VpcId: !Output network.VpcId}
  network: {Spec: network.yaml}
";
const VPC_STACK: &str = "\
Outputs:
  VpcId: {Value: !Ref Vpc}
Resources:
  Vpc: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}
";
const APP: &str = "\
Parameters:
  VpcId: {Type: String}
  Days: {Type: Number, Default: 7}
Resources:
  Subnet: {Type: 'AWS::EC2::Subnet', Properties: {VpcId: !Ref VpcId, CidrBlock: 10.0.1.0/24}}
  Logs:
    Type: AWS::Logs::LogGroup
    Properties: {LogGroupName: !Ref 'AWS::StackName', RetentionInDays: !Ref Days}
";

fn project() -> World {
    let world = World::empty();
    [(FILE, PROJECT), ("network.yaml", VPC_STACK), ("app.yaml", APP)]
        .iter()
        .for_each(|(name, text)| world.write(name, text));
    world
}

fn applied(world: World) -> World {
    world.ok("apply --env dev --yes");
    world.cloud.forget_calls();
    world
}

fn add(world: &World, file: &str, lines: &str) {
    world.write(file, world.read(file) + lines);
}

fn in_prod(world: &World, type_name: &str) -> Json {
    world
        .cloud
        .control("resources", json!({"type": type_name, "in": {"account": "222222222222", "region": "eu-west-1"}}))
}

#[test]
fn each_environment_is_one_plan_in_its_own_account() {
    let world = project();
    world.ok("validate --env dev").says("2 stacks, 3 resources");
    world.cloud.expect_no_request();
    world.json(0, "plan --env dev").lists("create app:Logs, create app:Subnet, create network:Vpc");
    let world = applied(world);
    world.ok("apply --env prod --yes").says("env prod · stacks app, network · account 222222222222 · eu-west-1");
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
    assert_eq!(in_prod(&world, SUBNET)[0]["model"]["VpcId"], in_prod(&world, VPC)[0]["identifier"]);
    assert_eq!(world.cloud.identifier(LOG_GROUP), "dev-app");
    assert_eq!(in_prod(&world, LOG_GROUP)[0]["model"]["RetentionInDays"], 90);
    assert_eq!(world.ok("outputs --env dev --name VpcId").stdout.trim(), world.cloud.identifier(VPC));

    world.ok("destroy --env dev --yes").says_in_order(&["app:Subnet: deleted", "network:Vpc: deleted"]);
    world.ok("plan --env prod --detailed-exitcode");
    // State never names its own stack, so it opens by itself too.
    world.json(0, "state list --state .cloudrec/prod --stack app").resource("Subnet");
}

#[test]
fn the_gate_sees_across_stacks_and_the_old_resource_goes_last() {
    let world = applied(project());
    world.edit_file("network.yaml", "/16", "/20");
    world.exits(3, "apply --env dev --yes").says("app:Subnet").says("--allow-replace=network:Vpc");
    world.cloud.expect_no_request();
    world.ok("apply --env dev --yes --allow-replace=network:Vpc");
    world.cloud.expect_writes("Create VPC, Create Subnet, Delete Subnet, Delete VPC");
    world.ok("plan --env dev --detailed-exitcode");
}

#[test]
fn a_stack_that_is_left_out_gives_its_outputs_and_keeps_what_it_uses() {
    let world = project();
    world.exits(1, "apply --env dev --stack app --yes").says("--stack network,app");
    let world = applied(world);
    world.exits(3, "destroy --env dev --stack network --yes").says("the stack app uses it");
    world.edit_file("network.yaml", "/16", "/20");
    world.ok("apply --env dev --stack network --yes --allow-replace=Vpc");
    world.cloud.expect_writes("Create VPC");
    world.ok("apply --env dev --stack app --yes --allow-replace");
    world.cloud.expect_writes("Create Subnet, Delete Subnet");
    world.ok("apply --env dev --stack network --yes");
    world.cloud.expect_writes("Delete VPC");
}

#[test]
fn a_failure_stops_only_what_depends_on_it() {
    let world = project();
    world.cloud.fail("CreateResource", VPC, "no room");
    world.exits(1, "apply --env dev --yes").says("app:Subnet: create skipped, since it waits for network:Vpc");
    assert_eq!(world.cloud.identifiers(LOG_GROUP), ["dev-app"]);
    applied(world).ok("plan --env dev --detailed-exitcode");
}

#[test]
fn a_target_takes_along_what_it_needs_from_other_stacks() {
    let world = project();
    world.exits(1, "plan --env dev --target Subnet").says("STACK:Subnet");
    world.json(0, "plan --env dev --exclude network:Vpc").lists("create app:Logs");
    world.ok("apply --env dev --yes --target app:Subnet");
    world.cloud.expect_writes("Create VPC, Create Subnet");
}

#[test]
fn if_one_lock_is_held_all_are_given_back() {
    let world = applied(project());
    add(&world, "network.yaml", "  Topic: {Type: 'AWS::SNS::Topic'}\n");
    let holder = world.stall("apply --env dev --stack network --yes", json!({"operation": "CreateResource"}));
    world.edit_file("app.yaml", "Default: 7", "Default: 30");
    world.exits(1, "apply --env dev --yes").says("lock");
    world.ok("apply --env dev --stack app --yes").says("1 updated");
    holder.kill();
    world.ok("apply --env dev --yes");
    world.cloud.identifier(TOPIC);
}

#[test]
fn another_account_or_a_refused_role_stops_every_stack() {
    let world = project();
    world.cloud.refuse("AssumeRole", "AccessDenied", "not in the trust policy");
    world.exits(1, "apply --env prod --yes").says("role/deploy cannot be assumed: not in the trust policy");
    world.edit_file(FILE, "{Spec: network.yaml}", "{Spec: network.yaml, Account: 333333333333}");
    world.cloud.forget_calls();
    world.exits(1, "apply --env dev --yes").says("network belongs in account 333333333333");
    world.cloud.expect_writes("");
}

#[test]
fn a_mistake_in_the_file_gets_its_line_and_a_suggestion() {
    let cases = [
        ("Days", "Dasy", ":7:", "Days"),
        ("{VpcId:", "{VcpId:", ":11:", "VpcId"),
        ("network.VpcId", "netwerk.VpcId", ":11:", "network"),
        ("network.VpcId", "network.VpcID", ":11:", "VpcId"),
        ("    Region: eu", "    Regoin: eu", ":5:", "Region"),
        ("Spec: app.yaml", "Spec: apps.yaml", ":9:", "relative to the project file"),
        ("network.yaml}", "network.yaml, Enabled: false}", ":11:", "not enabled in prod"),
    ];
    let world = project();
    for (old, new, line, help) in cases {
        world.write(FILE, PROJECT.replace(old, new));
        for command in ["validate", "plan"] {
            world.exits(1, &format!("{command} --env prod")).says(&format!("{FILE}{line}")).says(help);
        }
    }
    world.cloud.expect_no_request();
}

#[test]
fn the_file_is_found_from_below_and_read_as_tolerantly_as_a_spec() {
    let world = applied(project());
    world.write(FILE, format!("\u{feff}{}", PROJECT.replace('\n', "\r\n")));
    world.write("docs/notes.txt", "");
    world.run_after("cd docs", "plan --env dev --detailed-exitcode").exited(0);
    world.run_after("cd docs", "plan ../app.yaml").exited(1).says("--env");
    world.exits(1, "plan").says("dev, prod");
}

#[test]
fn the_command_line_comes_last_and_is_not_remembered() {
    let world = applied(project());
    world.exits(1, "plan --env dev --parameter Dasy=1").says("Days");
    world.ok("apply --env dev --yes --parameter app:Days=30 --parameter Days=60");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 30);
    world.json(0, "plan --env dev").lists("update app:Logs");
}

#[test]
fn a_saved_plan_covers_every_stack_once() {
    let world = project();
    world.ok("plan --env dev --out all.plan --parameter Days=30");
    world.exits(1, "apply --yes --plan all.plan --env prod").says("made with --env dev");
    world.exits(1, "apply --yes --plan all.plan --env dev --stack app").says("made for --stack app,network");
    world.edit_file("network.yaml", "/16", "/20");
    world.ok("apply --yes --plan all.plan --env dev");
    assert_eq!(world.cloud.model(VPC)["CidrBlock"], "10.0.0.0/16");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 30);
    world.exits(1, "apply --yes --plan all.plan --env dev").says("stale");

    world.ok("plan --env dev --out all.plan --allow-replace");
    world.ok("apply --env dev --stack app --yes");
    world.cloud.forget_calls();
    world.exits(1, "apply --yes --plan all.plan --env dev").says("stale");
    world.cloud.expect_writes("");
}

#[test]
fn a_secret_output_stays_secret() {
    const PASSWORD: &str = "correct-horse-battery";
    let world = project();
    world.cloud.secret("db", PASSWORD);
    world.edit_file("network.yaml", "Outputs:\n", "Outputs:\n  Key: {Value: '{{resolve:secretsmanager:db}}'}\n");
    world.edit_file(FILE, "network.VpcId}", "network.VpcId, Key: !Output network.Key}");
    world.edit_file("app.yaml", "Parameters:\n", "Parameters:\n  Key: {Type: String}\n");
    add(&world, "app.yaml", "  Note: {Type: 'AWS::SSM::Parameter', Properties: {Type: String, Value: !Ref Key}}\n");
    for command in
        ["plan --out all.plan", "apply --yes", "plan --detailed-exitcode", "outputs", "drift", "state show app:Note"]
    {
        world.ok(&format!("{command} --env dev -vv")).never_says(PASSWORD);
    }
    assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], PASSWORD);
    assert_eq!(world.files().into_iter().find(|(_, text)| text.contains(PASSWORD)), None);
    world.exits(1, "plan --env dev --stack app").says("is a secret");
    world.cloud.secret("db", "another-horse-battery");
    world.json(0, "plan --env dev").lists("update app:Note");
}

#[test]
fn lone_stacks_of_one_location_share_exports_and_keep_those_in_use() {
    let world = World::empty();
    world.write("network.yaml", VPC_STACK.replace("!Ref Vpc}", "!Ref Vpc, Export: {Name: vpc}}"));
    world.write("app.yaml", APP.replace("!Ref VpcId", "!ImportValue vpc").replace("  VpcId: {Type: String}\n", ""));
    world.ok("apply network.yaml --yes");
    world.ok("apply app.yaml --yes");
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
    world.write("network.yaml", VPC_STACK);
    for command in ["apply", "destroy"] {
        world.exits(3, &format!("{command} network.yaml --yes")).says("the stack app uses it");
    }
    world.ok("destroy app.yaml --yes");
    world.ok("destroy network.yaml --yes");
}

#[test]
fn a_move_between_stacks_needs_both_and_writes_nothing_even_with_a_secret() {
    let note = "{Type: 'AWS::SSM::Parameter', Properties: {Type: String, Value: '{{resolve:secretsmanager:db}}'}";
    let world = project();
    world.cloud.secret("db", "correct-horse-battery");
    add(&world, "network.yaml", &format!("  Note: {note}}}\n"));
    let world = applied(world);
    world.write("network.yaml", VPC_STACK);
    add(&world, "app.yaml", &format!("  Key: {note}, Metadata: {{cloudrec: {{MovedFrom: 'network:Note'}}}}}}\n"));
    for stack in ["network", "app"] {
        world.exits(3, &format!("apply --env dev --yes --stack {stack}")).says("--stack network,app");
    }
    world.ok("apply --env dev --yes");
    world.ok("plan --env dev --detailed-exitcode");
    world.cloud.expect_writes("");
    world.json(0, "state list --env dev").lists("ready app:Key, ready app:Logs, ready app:Subnet, ready network:Vpc");
}

#[test]
fn a_stack_that_left_the_file_is_reported_and_destroyed_where_it_is() {
    let world = project();
    add(&world, FILE, "  edge: {Spec: edge.yaml, Region: us-west-2}\n");
    world.write("edge.yaml", "Resources: {Topic: {Type: 'AWS::SNS::Topic'}}");
    world.ok("apply --env prod --yes").says("stack edge (222222222222, us-west-2)");
    let narrow = world.run_after("export COLUMNS=60", "plan --env prod --offline").exited(0);
    narrow.says("\nstack edge (222222222222, us-west-2)\nstate .cloudrec/prod\n");
    world.edit_file(FILE, "  edge:", "  rim:");
    world.exits(3, "apply --env prod --yes").says("state move --env prod --stack edge --name rim");
    world.write(FILE, PROJECT);
    world.ok("apply --env prod --yes").says("destroy --env prod --stack edge");
    world.exits(1, "destroy --env prod --yes --stack egde").says("has no stack egde");
    world.ok("destroy --env prod --yes --stack edge").says("edge:Topic: deleted arn:aws:sns:us-west-2:222222222222");
    world.ok("plan --env prod").never_says("edge");
}

#[test]
fn existing_stacks_join_with_no_resource_touched() {
    let world = project();
    std::fs::remove_file(world.path(FILE)).unwrap();
    world.ok("apply network.yaml --yes --stack core");
    world.ok(&format!("apply app.yaml --yes --parameter VpcId={}", world.cloud.identifier(VPC)));
    world.cloud.forget_calls();
    world.write(FILE, PROJECT.replace("    Spec: app.yaml\n", "    Spec: app.yaml\n    Name: app\n"));
    for (old, key) in [("core", "network"), ("app", "app")] {
        let command = format!("state move --state .cloudrec --stack {old} --to .cloudrec/dev --name {key}");
        world.exits(3, &format!("apply --env dev --yes --stack {key}")).says(&command);
        world.ok(&format!("{command} --yes"));
    }
    world.ok("apply --env dev --yes");
    world.ok("plan --env dev --detailed-exitcode");
    world.exits(3, "destroy --env dev --stack network --yes").says("app");
    world.cloud.expect_writes("");
    world.ok("history --env dev --stack app 1").says("app:Subnet");
}

#[test]
fn state_moves_to_s3_and_is_reached_with_the_environments_credentials() {
    let world = applied(project());
    world.cloud.control("bucket", json!({"name": "team"}));
    add(&world, FILE, "State: s3://team/stacks\n");
    world.exits(3, "apply --env dev --yes").says("state move --state .cloudrec/dev");
    world.ok("state move --env dev --state .cloudrec --to s3://team/stacks --yes").says("3 resources");
    world.ok("plan --env dev --detailed-exitcode").says("s3://team/stacks/dev");
    world.ok("apply --env prod --yes");
    world.cloud.object("team", "stacks/prod/network/state.json");
}

#[test]
fn drift_watch_and_rollback_cover_the_environment() {
    let world = applied(project());
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(1));
    world.json(2, "drift --env dev").lists("drifted app:Logs");
    world.ok("drift --env dev --target network:Vpc");
    world.ok("drift --env dev --who --target network:Vpc");
    world.ok("drift --env dev --revert --yes");
    world.edit_file("app.yaml", "Default: 7", "Default: 30");
    world.ok("watch --env dev --yes --rounds 1").says("app:Logs: updated");
    assert_eq!(world.json(0, "history --env dev").json()["runs"].as_array().unwrap().len(), 4);
    world.exits(1, "rollback --env dev --yes").says("--stack");
    world.ok("rollback --env dev --stack app --yes");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
}

#[test]
fn lost_state_is_adopted_stack_by_stack() {
    let world = applied(project());
    world.lose_state();
    assert_eq!(world.json(0, "discover --env dev").resources().len(), 3);
    world.ok(&format!("adopt network:Vpc {} --env dev --yes", world.cloud.identifier(VPC)));
    world.ok("adopt --all --env dev --yes").says("app:Logs");
    world.ok(&format!("adopt Subnet {} --env dev --stack app --yes", world.cloud.identifier(SUBNET)));
    world.ok("state mv app:Logs Journal --env dev --yes");
    world.ok("state mv app:Journal app:Logs --env dev --yes");
    world.exits(1, "state mv app:Logs network:Logs --env dev --yes").says("MovedFrom: app:Logs");
    world.ok("plan --env dev --detailed-exitcode");
    world.cloud.expect_writes("");
}

#[test]
fn standing_consent_is_shown_and_covers_neither_data_nor_dependents() {
    let consent = "Metadata: {cloudrec: {AllowReplace: ['AWS::SNS::Topic', 'AWS::EC2::VPC', 'AWS::Logs::LogGroup']}}\n";
    let topic = "  Topic: {Type: 'AWS::SNS::Topic', Properties: {TopicName: one}}\n";
    let logs = "  Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: first}}\n";
    let world = World::applied(&format!("{consent}{NETWORK}{topic}{logs}"));
    world.edit("one", "two");
    world.ok("apply --yes").says("!! createOnly");
    world.cloud.expect_writes("Create Topic, Delete Topic");
    world.edit("first", "second");
    world.exits(3, "apply --yes").says("--allow-replace=Logs");
    world.edit("second", "first");
    world.edit("/16", "/20");
    world.exits(3, "apply --yes").says("--allow-replace=Vpc");
    world.cloud.expect_no_request();
}

#[test]
fn the_starter_and_the_example_are_rehearsed_in_both_environments() {
    let (starter, example) = (World::empty(), World::empty());
    starter.ok("init --project");
    starter.exits(1, "init --project").says("exists already");
    example.copy("specs/shop");
    for mut world in [starter, example] {
        world.sign_out_of_aws();
        for environment in ["dev", "prod"] {
            let run = |command: &str| world.ok(&format!("{command} --env {environment} --sandbox"));
            run("validate").never_says("warning");
            run("apply --yes").says("created").never_says("unverified");
            run("plan --detailed-exitcode");
        }
        world.ok("destroy --env dev --sandbox --yes");
        world.ok("drift --env prod --sandbox");
        world.cloud.expect_no_request();
    }
}
