//! Nested stacks and snippets, on disk and in S3.

use serde_json::json;

use crate::harness::*;

const ROOT: &str = "\
Resources:
  Net:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: stacks/network.yaml
      Parameters: {Block: 10.0.0.0/16}
  Subnet:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !GetAtt Net.Outputs.VpcId
      CidrBlock: 10.0.1.0/24
";
const CHILD_FILE: &str = "stacks/network.yaml";
const CHILD: &str = "\
Parameters:
  Block: {Type: String}
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: !Ref Block
  Logs:
    Type: AWS::Logs::LogGroup
    Properties: {LogGroupName: flows, RetentionInDays: 7}
Outputs:
  VpcId: {Value: !Ref Vpc}
";
const URL: &str = "!Sub https://templates.s3.${AWS::Region}.${AWS::URLSuffix}/network.yaml";

fn nested(root: &str, child: &str) -> World {
    let world = World::new(root);
    world.write(CHILD_FILE, child);
    world
}

fn publish(world: &World, text: &str) {
    world.cloud.control("object", json!({"bucket": "templates", "key": "network.yaml", "text": text}));
}

fn remote(child: &str) -> World {
    let world = World::new(&ROOT.replace(CHILD_FILE, URL));
    publish(&world, child);
    world
}

#[test]
fn the_gate_sees_into_a_child_and_the_replacement_cascades_out_of_it() {
    let world = nested(ROOT, CHILD);
    world.prepare();
    world.tracked().lists("ready Net.Logs, ready Net.Vpc, ready Subnet");
    world.edit("0.0/16", "0.0/20");
    world.exits(3, "apply --yes").says("Net.Vpc").says("stacks/network.yaml:7").says("Subnet");
    world.cloud.expect_no_request();
    world.ok("apply --yes --allow-replace=Net");
    world.cloud.expect_writes("Create VPC, Create Subnet, Delete Subnet, Delete VPC");
    world.expect_settled();
    world.ok("destroy --yes --exclude Net");
    world.tracked().lists("ready Net.Logs, ready Net.Vpc");
}

#[test]
fn a_childs_resource_drifts_is_adopted_and_moves_like_any_other() {
    let world = nested(ROOT, CHILD);
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "flows", "RetentionInDays": 7}));
    world.ok(&format!("{} --yes", world.exits(3, "apply --yes").suggestion()));
    world.ok("apply --yes --target Net");
    world.plan().lists("create Subnet");
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(30));
    world.json(2, "drift").lists("drifted Net.Logs");
    world.exits(1, "drift --accept --yes").says("nested template").says("stacks/network.yaml:10");
    world.ok("drift --revert --yes");
    world.edit("  Net:\n", "  Network:\n    Metadata: {cloudrec: {MovedFrom: Net}}\n");
    world.edit("Net.Outputs", "Network.Outputs");
    world.cloud.forget_calls();
    world.ok("apply --yes");
    world.cloud.expect_writes("Create Subnet");
    world.ok("state mv Network.Logs Network.Flows --yes");
    world.tracked().lists("ready Network.Flows, ready Network.Vpc, ready Subnet");
}

#[test]
fn a_saved_plan_carries_its_nested_files_or_else_pins_them() {
    let world = nested(ROOT, CHILD);
    world.ok("plan --out first.plan");
    world.write(CHILD_FILE, CHILD.replace(": 7", ": 30"));
    world.ok("apply --yes --plan first.plan");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);

    let secret = "  Key: {Type: AWS::SecretsManager::Secret, Properties: {SecretString: canary-9x}}\nOutputs:";
    world.write(CHILD_FILE, CHILD.replace("Outputs:", secret));
    world.ok("plan --out second.plan");
    assert!(!world.read("second.plan").contains("canary"));
    world.write(CHILD_FILE, world.read(CHILD_FILE) + "# reviewed?\n");
    world.exits(1, "apply --yes --plan second.plan").says("stale: stacks/network.yaml has changed");
}

#[test]
fn a_parameter_that_a_child_takes_as_no_echo_is_neither_shown_nor_remembered() {
    let root = format!("Parameters: {{Word: {{Type: String}}}}\n{}", ROOT.replace("/16}", "/16, Key: !Ref Word}"));
    let note = "  Key: {Type: String, NoEcho: true}\nResources:\n  \
                Note: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !Ref Key}}\n";
    let world = nested(&root, &CHILD.replace("Resources:\n", note));
    world.ok("plan --out next.plan --parameter Word=canary-9x").never_says("canary");
    world.ok("apply --yes --plan next.plan --parameter Word=canary-9x").never_says("canary");
    assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], "canary-9x");
    assert!(world.files().values().all(|content| !content.contains("canary")));
    world.exits(1, "plan").says("--parameter Word=");
    world.ok("plan --detailed-exitcode --parameter Word=canary-9x").never_says("canary");
}

const OPTIONAL_VPC: &str = "\
Parameters:
  VpcId: {Type: String, Default: ''}
Conditions:
  MakesVpc: !Equals [!Ref VpcId, '']
Resources:
  Own: {Type: AWS::EC2::VPC, Condition: MakesVpc, Properties: {CidrBlock: 10.0.0.0/16}}
  Subnet:
    Type: AWS::EC2::Subnet
    Properties: {VpcId: !If [MakesVpc, !Ref Own, !Ref VpcId], CidrBlock: 10.0.1.0/24}
";

fn passing(value: &str) -> String {
    format!(
        "Resources:\n  Vpc: {{Type: AWS::EC2::VPC, Properties: {{CidrBlock: 10.0.0.0/20}}}}\n  App:\n    \
         Type: AWS::CloudFormation::Stack\n    Properties: {{TemplateURL: {CHILD_FILE}, Parameters: {{VpcId: {value}}}}}\n"
    )
}

#[test]
fn a_childs_condition_may_depend_on_a_resource_that_is_yet_to_be_made() {
    let world = nested(&passing("!Ref Vpc"), OPTIONAL_VPC);
    world.ok("validate");
    world.plan().lists("create App.Subnet, create Vpc");
    world.prepare();
    assert_eq!(world.cloud.model(SUBNET)["VpcId"], world.cloud.identifier(VPC));
    world.ok("plan --offline --detailed-exitcode");
    world.ok("drift");
    world.ok("destroy --yes");
    world.tracked().lists("");
}

#[test]
fn nothing_is_sent_on_an_assumption_that_turns_out_wrong() {
    let world = nested(&passing("!Select [0, !Split [vpc, !Ref Vpc]]"), OPTIONAL_VPC);
    world.exits(1, "apply --yes").says("App.MakesVpc was planned as false").says("network.yaml:4");
    world.cloud.expect_writes("Create VPC");
    world.ok("apply --yes");
    world.tracked().lists("ready App.Own, ready App.Subnet, ready Vpc");
    world.expect_settled();
}

#[test]
fn nothing_is_deleted_on_an_assumption() {
    let world = nested(&passing("''"), OPTIONAL_VPC);
    world.ok("apply --yes --exclude Vpc");
    world.write(SPEC_FILE, passing("!Ref Vpc"));
    world.exits(1, "apply --yes --allow-replace").says("App.Own would be deleted on a guess").says("--target");
    world.ok("apply --yes --target Vpc");
    world.ok("apply --yes --allow-replace");
    world.tracked().lists("ready App.Subnet, ready Vpc");
}

#[test]
fn a_template_in_s3_is_unknown_to_validate_and_remembered_for_the_gate() {
    let world = remote(CHILD);
    world.ok("validate").says("is not read here").says("cloudrec.yaml:5");
    world.cloud.expect_no_request();
    world.ok("apply --yes --target Net.Vpc");
    world.prepare();
    world.edit("0.0/16", "0.0/20");
    world.exits(3, "apply --yes").says("Net.Vpc").says("s3://templates/network.yaml:7");
    world.cloud.expect_no_request();

    // The spec now fits only the newer template.
    world.edit("0.0/20}", "0.0/16, Days: 30}");
    publish(&world, &CHILD.replace(": 7", ": !Ref Days").replace("Resources:", "  Days: {Type: Number}\nResources:"));
    world.plan().lists("update Net.Logs");
    world.ok("plan --out next.plan");
    publish(&world, &CHILD.replace(": 7", ": 30").replace("Resources:", "  Days: {Type: Number}\nResources:"));
    world.exits(1, "apply --yes --plan next.plan").says("s3://templates/network.yaml has changed");
}

#[test]
fn a_template_that_cannot_be_read_stops_an_apply_and_not_a_destroy() {
    let world = remote(CHILD);
    world.prepare();
    world.cloud.refuse("GetObject", "AccessDenied", "Access Denied");
    world.exits(1, "apply --yes --allow-delete").says("s3://templates/network.yaml").says("cloudrec.yaml:5");
    world.cloud.expect_writes("");
    world.ok("destroy --yes").says("s3://templates/network.yaml");
    world.tracked().lists("");
}

#[test]
fn a_template_in_s3_reaches_nothing_on_this_machine_and_its_secrets_stay_out_of_state() {
    let world = remote(&CHILD.replace("flows", "'{{resolve:env:HOME}}'"));
    world.exits(1, "plan").says("cannot read this machine's files or variables");
    publish(&world, &format!("{ROOT}Parameters: {{Block: {{Type: String}}}}\nOutputs: {{VpcId: {{Value: x}}}}"));
    world.exits(1, "plan").says("cannot name the local file");
    let secret = "  Key: {Type: AWS::SecretsManager::Secret, Properties: {SecretString: canary-9x}}\nOutputs:";
    publish(&world, &CHILD.replace("Outputs:", secret));
    world.ok("apply --yes").never_says("canary").says("literal");
    assert!(world.files().values().all(|content| !content.contains("canary")));
    world.expect_settled();
}

#[test]
fn an_edit_leaves_what_a_snippet_gives_alone() {
    let include = "      Fn::Transform: {Name: AWS::Include, Parameters: {Location: days.yaml}}\n";
    let world = World::new(&LOGS.replace("      RetentionInDays: 7\n", include));
    world.write("days.yaml", "RetentionInDays: 7\n");
    world.prepare();
    world.cloud.edit(LOG_GROUP, "/RetentionInDays", json!(30));
    world.exits(1, "drift --accept --yes").says("comes from AWS::Include").says("days.yaml:1");
    let topic = world.cloud.put(TOPIC, json!({"TopicName": "news"}));
    world.ok(&format!("adopt News {topic} --type {TOPIC} --yes"));
    assert!(world.read(SPEC_FILE).contains(include) && world.read(SPEC_FILE).contains("  News:"));
}

fn include(location: &str) -> String {
    format!("Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: '{location}'}}}}")
}

fn note(value: &str) -> String {
    format!("  Note:\n    Type: AWS::SSM::Parameter\n    Properties:\n      Type: String\n      Value: {value}\n")
}

#[test]
fn a_parameter_that_a_child_takes_as_no_echo_is_secret_in_every_other_use() {
    let passes = |to: &str, value: &str| {
        format!(
            "  Child: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: {to}, Parameters: {{Word: {value}}}}}}}\n"
        )
    };
    let (declares, uses) = ("Parameters: {Word: {Type: String}}\nResources:\n", note("!Sub 'a-${Word}'"));
    let shows = "Outputs: {Word: {Value: !Ref Word}}\n";
    let of_root = format!("{declares}{uses}{}{shows}", passes("leaf.yaml", "!Ref Word"));
    let of_middle = format!("Resources:\n{}", passes("middle.yaml", "canary-9x"));
    for (root, flags) in [(&of_root, "--parameter Word=canary-9x"), (&of_middle, "")] {
        let world = World::new(root);
        world.write("middle.yaml", &of_root);
        world.write(
            "leaf.yaml",
            "Parameters: {Word: {Type: String, NoEcho: true}}\nResources: {Q: {Type: AWS::SQS::Queue}}",
        );
        for command in ["plan --out next.plan", "apply --yes", "plan --detailed-exitcode"] {
            world.ok(&format!("{command} {flags}")).never_says("canary");
        }
        world.ok("outputs").never_says("canary");
        assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], "a-canary-9x");
        std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
        assert!(world.files().values().all(|content| !content.contains("canary")));
    }
}

#[test]
fn a_snippet_in_s3_reads_no_local_file_through_the_template_that_includes_it() {
    let (snippet, read) = (include("s3://templates/network.yaml"), "'{{resolve:file:word}}'");
    let mapped = |user: &str| format!("Mappings: {{{snippet}}}\nResources:\n{user}");
    let nests = "  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: !FindInMap [M, a, b]}}\n";
    for (spec, text) in [
        (mapped(&note("!FindInMap [M, a, b]")), format!("M: {{a: {{b: {read}}}}}")),
        (mapped(&note("!Join ['', !FindInMap [M, a, b]]")), format!("M: {{a: {{b: [x, {read}]}}}}")),
        (mapped(nests), "M: {a: {b: word}}".to_owned()),
        (format!("Resources:\n{}", note(&format!("{{{snippet}}}"))), format!("Fn::Sub: {read}")),
        (format!("Resources:\n{}", note(&format!("!Join ['', {{{snippet}}}]"))), format!("[{read}]")),
        (format!("Resources:\n{}", note(&format!("!Sub [{{{snippet}}}, {{}}]"))), read.to_owned()),
    ] {
        let world = World::new(&spec);
        world.write("word", "canary-9x");
        publish(&world, &text);
        world.exits(1, "apply --yes").says(" in S3 cannot ").never_says("canary");
    }
}

#[test]
fn a_file_reference_is_relative_to_the_file_that_has_it() {
    let head = "Parameters: {P: {Type: String, Default: '{{resolve:file:word}}'}}\n";
    let world = World::new(&format!(
        "{head}Mappings: {{{}}}\nResources: {{{}}}",
        include("maps/m.yaml"),
        include("parts/r.yaml")
    ));
    world.write("maps/m.yaml", "M: {a: {b: '{{resolve:file:word}}'}}");
    world.write("parts/r.yaml", note("!Join [' ', ['{{resolve:file:word}}', !FindInMap [M, a, b], !Ref P]]"));
    for (file, word) in [("parts/word", "snippet"), ("maps/word", "mapping"), ("word", "root")] {
        world.write(file, word);
    }
    world.ok("apply --yes");
    assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], "snippet mapping root");
}

#[test]
fn a_missing_nested_file_stops_an_apply_and_not_a_destroy() {
    let world = nested(ROOT, CHILD);
    world.prepare();
    std::fs::remove_file(world.path(CHILD_FILE)).unwrap();
    world.exits(1, "apply --yes --allow-delete").says(CHILD_FILE);
    world.ok("drift");
    world.ok("destroy --yes").says("stacks/network.yaml does not exist");
    assert!(world.cloud.identifiers(VPC).is_empty());
}
