//! Going back to the spec and parameters of an earlier run.

use std::fs;

use serde_json::json;

use crate::harness::*;

const ROLE_ARN: &str = "arn:aws:iam::123456789012:role/app";

#[track_caller]
fn expect_no_canary(world: &World) {
    let stored = world.files().into_iter().filter(|(path, _)| path.starts_with(world.path(".cloudrec")));
    for (path, content) in stored {
        assert!(!content.contains("canary"), "{}: {content}", path.display());
    }
}

#[test]
fn parameters_come_back_with_their_defaults_and_the_file_stays() {
    let spec = format!("Parameters: {{Days: {{Type: Number, Default: 7}}}}\n{}", LOGS.replace('7', "!Ref Days"));
    let world = World::applied(&spec);
    world.exits(1, "rollback --yes").says("no earlier apply");
    world.ok("apply --yes --parameter Days=30");
    world.exits(1, "rollback").says("--yes");
    world.ok("rollback --yes --parameter Days=30").says("takes its recorded value").says("is as it was in run 1");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);
    world.expect_settled();
    world.ok("history").says("rollback to 1");
    world.ok("destroy --yes");
    world.exits(1, "rollback 4 --yes").says("no spec to go back to");
    fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.ok("rollback 2 --yes");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 30);
}

#[test]
fn the_gate_holds_and_lost_data_is_named() {
    let world = World::applied(&format!("{NETWORK}  Orders: {{Type: AWS::SQS::Queue}}\n"));
    world.write(SPEC_FILE, NETWORK.replace("/16", "/20"));
    world.ok("apply --yes --allow-replace --allow-delete");
    world.cloud.forget_calls();
    world.exits(3, "rollback --yes").says("--allow-replace=Vpc").says("Run 2 deleted Orders. A rollback cannot bring");
    world.cloud.expect_no_request();
    let done = world.json(0, "rollback --yes --allow-replace").json();
    assert_eq!((&done["rolled_back_to"], &done["differing_files"]), (&json!(1), &json!([SPEC_FILE])));
    assert_eq!(world.cloud.model(VPC)["CidrBlock"], "10.0.0.0/16");
}

#[test]
fn renames_are_followed_backwards_and_a_reused_name_stops_the_run() {
    let world = World::applied(LOGS);
    world.write(SPEC_FILE, LOGS.replace("  Logs:\n", "  Second:\n    Metadata: {cloudrec: {MovedFrom: Logs}}\n"));
    world.prepare();
    world.ok("state mv Second Third --yes");
    world.write(SPEC_FILE, LOGS.replace("  Logs:", "  Third:") + "  Logs: {Type: AWS::SNS::Topic}\n");
    world.prepare();
    world.exits(1, "rollback 1 --yes").says("is now Third").says("state mv Logs");
    world.ok("state mv Logs Topic --yes");
    assert_eq!(world.json(0, "rollback 1 --yes").resource("Logs")["moved_from"], "Third");
    world.cloud.expect_writes("Delete Topic");
    assert_eq!(world.json(0, "rollback 2 --yes").resource("Second")["moved_from"], "Logs");
    world.cloud.expect_writes("");
}

#[test]
fn nested_files_and_uploaded_code_come_back_though_the_disk_has_moved_on() {
    let nested = |url| format!("{{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: '{url}'}}}}");
    let (local, remote) = (nested("app/fn.yaml"), nested("s3://builds/logs.yaml"));
    let settings = "Metadata: {cloudrec: {Assets: s3://builds/shop}}";
    let world = World::new(&format!("{settings}\nResources:\n  App: {local}\n  Shared: {remote}\n"));
    world.cloud.control("bucket", json!({"name": "builds"}));
    let release = |code: &str, number: u32| {
        let properties = format!("{{Role: '{ROLE_ARN}', Code: src, Timeout: {number}}}");
        world.write("app/fn.yaml", format!("Resources: {{Fn: {{Type: {FUNCTION}, Properties: {properties}}}}}"));
        world.write("app/src/app.py", code);
        let logs = LOGS.replace('7', &number.to_string());
        world.cloud.control("object", json!({"bucket": "builds", "key": "logs.yaml", "text": logs}));
        world.prepare();
        text(&world.cloud.model(FUNCTION)["Code"]["S3Key"])
    };
    let (first, second) = (release("one", 3), release("two", 5));
    world.ok("rollback --yes").says("app/fn.yaml, s3://builds/logs.yaml, app/src now differ");
    let function = world.cloud.model(FUNCTION);
    assert_eq!((&function["Timeout"], text(&function["Code"]["S3Key"])), (&json!(3), first));
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 3);
    world.cloud.fault(json!({"effect": "refuse", "operation": "HeadObject", "status": 404, "code": "NotFound"}));
    world.cloud.forget_calls();
    fs::remove_dir_all(world.path("app")).unwrap();
    world.exits(1, "rollback 2 --yes").says(&format!("{second}, is gone"));
    world.cloud.expect_writes("");
}

#[test]
fn a_cloud_assembly_comes_back_with_its_tags_assets_and_nested_templates() {
    let world = World::empty();
    world.cloud.control("bucket", json!({"name": "assets"}));
    let synthesise = |hash: &str, timeout: u32| {
        drop(fs::remove_dir_all(world.path("cdk.out")));
        let write =
            |name: &str, content: serde_json::Value| world.write(&format!("cdk.out/{name}"), content.to_string());
        let properties = json!({"templateFile": "Shop.json", "tags": {"release": hash}});
        let shop = json!({"type": "aws:cloudformation:stack", "properties": properties, "dependencies": ["Assets"]});
        let assets = json!({"type": "cdk:asset-manifest", "properties": {"file": "assets.json"}});
        write("manifest.json", json!({"artifacts": {"Shop": shop, "Assets": assets}}));
        let file = |path, key| json!({"source": {"path": path}, "destinations": {"it": {"bucketName": "assets", "objectKey": key}}});
        let (zip, template) = (format!("{hash}.zip"), format!("{hash}.json"));
        write("assets.json", json!({"files": {"code": file("code", &zip), "nested": file("Nested.json", &template)}}));
        let url = json!({"Fn::Sub": format!("https://s3.${{AWS::URLSuffix}}/assets/{template}")});
        write(
            "Shop.json",
            json!({"Resources": {"App": {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": url}}}}),
        );
        let properties = json!({"Role": ROLE_ARN, "Code": {"S3Bucket": "assets", "S3Key": zip}, "Timeout": timeout});
        write("Nested.json", json!({"Resources": {"Fn": {"Type": FUNCTION, "Properties": properties}}}));
        world.write("cdk.out/code/app.py", hash);
        world.ok("apply --yes -f cdk.out");
        world.cloud.model(FUNCTION)
    };
    let first = synthesise("0a", 3);
    assert_ne!(synthesise("1b", 5), first);
    world.ok("rollback --yes -f cdk.out");
    assert_eq!(world.cloud.model(FUNCTION), first);
}

#[test]
fn literal_secrets_are_in_no_record_and_keep_their_present_values() {
    let spec = |version: u32| {
        format!(
            "Parameters:
  Stage: {{Type: String, Default: prod}}
  Key: {{Type: String, NoEcho: true, Default: canary-default-{version}}}
x-shared: &role {ROLE_ARN}
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      {{Engine: postgres, AllocatedStorage: '2{version}', DBInstanceClass: db.t4g.micro, MasterUsername: app,
        MasterUserPassword: canary-password-{version}}} # was canary-old
  Fn:
    Type: AWS::Lambda::Function
    Properties:
      Role: *role
      Code: {{ZipFile: \"a: 1.10\\n# b\"}}
      Description: !Ref Stage
      Environment: {{Variables: {{VERSION: 1.{version}0, API_TOKEN: !Sub '${{Stage}}-canary-{version}', K: !Ref Key}}}}
  Jobs: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: jobs.yaml, Parameters: {{Plain: p{version}, Hush: canary-passed-{version}}}}}}}
"
        )
    };
    let world = World::new(&spec(1));
    world.write(
        "jobs.yaml",
        "Parameters: {Plain: {Type: String}, Hush: {Type: String, NoEcho: true}}
Resources:
  Task:
    Type: AWS::SQS::Queue
    Properties: {Tags: [{Key: plain, Value: !Ref Plain}, {Key: hush, Value: !Ref Hush}]}
",
    );
    world.prepare();
    world.write(SPEC_FILE, spec(2));
    world.prepare();
    let passwords = world.cloud.passwords();
    world.ok("rollback --yes").says("Literal secrets are not recorded").never_says("canary");
    assert_eq!(world.cloud.passwords(), passwords);
    assert_eq!(world.cloud.model(DATABASE)["AllocatedStorage"], "21");
    let function = world.cloud.model(FUNCTION);
    let variables = json!({"VERSION": "1.10", "API_TOKEN": "prod-canary-2", "K": "canary-default-2"});
    assert_eq!((&function["Environment"]["Variables"], &function["Description"]), (&variables, &json!("prod")));
    let tags = json!([{"Key": "plain", "Value": "p1"}, {"Key": "hush", "Value": "canary-passed-2"}]);
    assert_eq!(world.cloud.model(QUEUE)["Tags"], tags);
    expect_no_canary(&world);
    world.ok("destroy --yes");
    world.cloud.forget_calls();
    world.exits(1, "rollback 1 --yes").says("Db/MasterUserPassword must be sent").says("--exclude Db");
    world.cloud.expect_writes("");
}

#[test]
fn a_password_that_is_left_in_a_comment_is_in_no_record() {
    let world = World::applied(&format!("{LOGS}  # MasterUserPassword: canary-retired\n"));
    world.edit("7", "30");
    world.prepare();
    world.ok("rollback --yes").never_says("Literal secrets");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 7);
    expect_no_canary(&world);
}

#[test]
fn a_spec_that_needed_no_write_can_be_gone_back_to() {
    let world = World::applied(LOGS);
    world.append("# Only a comment.\n");
    world.prepare();
    world.append("Outputs: {Group: {Value: !Ref Logs}}\n");
    world.prepare();
    world.prepare();
    world.edit("7", "30");
    world.prepare();
    let done = world.json(0, "rollback --yes").json();
    assert_eq!((&done["rolled_back_to"], &done["outputs"]["Group"]["value"]), (&json!(2), &json!("app")));
}

#[test]
fn what_was_adopted_since_is_deleted_only_with_consent_and_what_was_released_is_named() {
    let world = World::applied(&format!("{LOGS}  Jobs: {{Type: AWS::SQS::Queue, DeletionPolicy: Retain}}\n"));
    let vpc = world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16"}));
    world.write(SPEC_FILE, format!("{LOGS}  Vpc: {{Type: {VPC}, Properties: {{CidrBlock: 10.0.0.0/16}}}}\n"));
    world.ok(&format!("adopt Vpc {vpc} --yes"));
    world.ok("history 2").says("adopt Vpc");
    world.prepare();
    world.cloud.forget_calls();
    world.exits(3, "rollback --yes").says("was adopted").says("--exclude Vpc").says("--allow-delete=Vpc");
    world.cloud.expect_no_request();
    world.ok("rollback 1 --yes --exclude Vpc").says("Run 3 stopped managing Jobs");
    assert_eq!(world.cloud.identifier(VPC), vpc);
    world.ok("rollback 1 --yes --allow-delete=Vpc");
    assert!(world.cloud.identifiers(VPC).is_empty());
}

#[test]
fn the_guards_of_today_hold_though_the_earlier_spec_had_none() {
    let world = World::applied(NETWORK);
    let protected =
        NETWORK.replace("/16", "/20").replace("  Vpc:\n", "  Vpc:\n    Metadata: {cloudrec: {Protect: true}}\n");
    world.write(SPEC_FILE, NETWORK.replace("/16", "/20"));
    world.ok("apply --yes --allow-replace");
    world.write(SPEC_FILE, protected);
    world.prepare();
    world.cloud.forget_calls();
    world.exits(3, "rollback 1 --yes --allow-replace").says("Protect");
    world.append("Metadata: {cloudrec: {AllowedAccounts: ['210987654321']}}\n");
    world.exits(1, "rollback 2 --yes").says("AllowedAccounts");
    world.cloud.expect_writes("");
}
