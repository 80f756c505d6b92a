//! The folder that `cdk synth` writes, as a spec.

use std::fs;

use serde_json::{Value as Json, json};

use crate::harness::*;

const BUCKET: &str = "cdk-assets-123456789012-us-east-1";
const SHOP: &str = "-f cdk.out --stack Shop";

/// An app with the stack Shop, which has a function and a queue, and the stack Audit in the stage Prod.
fn synthesised() -> World {
    let (world, bucket) = (World::empty(), "cdk-assets-${AWS::AccountId}-${AWS::Region}");
    let write = |name: &str, content: Json| world.write(&format!("cdk.out/{name}"), format!("{content:#}"));
    let stack = |path: &str, properties: Json| {
        json!({
            "type": "aws:cloudformation:stack", "environment": "aws://unknown-account/unknown-region",
            "displayName": path, "properties": properties, "dependencies": ["Shop.assets"],
        })
    };
    let file = |path: &str, key: &str| json!({"source": {"path": path}, "destinations": {"current": {"bucketName": bucket, "objectKey": key}}});
    write(
        "manifest.json",
        json!({"artifacts": {
            "Shop.assets": {"type": "cdk:asset-manifest", "properties": {"file": "Shop.assets.json"}},
            "Shop": stack("Shop", json!({"templateFile": "Shop.template.json", "tags": {"team": "web"}})),
            "assembly-Prod": {"type": "cdk:cloud-assembly", "properties": {"directoryName": "assembly-Prod"}},
        }}),
    );
    let files = json!({"0a1b": file("asset.0a1b", "0a1b.zip"), "2c3d": file("Shop.template.json", "2c3d.json")});
    write("Shop.assets.json", json!({"files": files}));
    let code = json!({"S3Bucket": {"Fn::Sub": bucket}, "S3Key": "0a1b.zip"});
    write(
        "Shop.template.json",
        json!({"Resources": {
            "Fn": {"Type": FUNCTION, "Properties": {"Role": "arn:aws:iam::123456789012:role/app", "Code": code}},
            "Orders": {"Type": QUEUE, "Properties": {"DelaySeconds": 1}},
        }}),
    );
    world.write("cdk.out/asset.0a1b/app.py", "one");
    let audit = json!({"templateFile": "Audit.json", "stackName": "Prod-Audit", "parameters": {"Suffix": "logs"}});
    write("assembly-Prod/manifest.json", json!({"artifacts": {"ProdAudit1F": stack("Prod/Audit", audit)}}));
    write(
        "assembly-Prod/Audit.json",
        json!({"Parameters": {"Suffix": {"Type": "String"}}, "Resources": {
            "Logs": {"Type": LOG_GROUP, "Properties": {"LogGroupName": {"Fn::Sub": "${AWS::StackName}-${Suffix}"}}},
        }}),
    );
    world.cloud.control("bucket", json!({"name": BUCKET}));
    world
}

/// Sets `key` in the map at `pointer`.
fn set(world: &World, file: &str, pointer: &str, key: &str, value: Json) {
    let file = format!("cdk.out/{file}");
    let mut content: Json = serde_json::from_str(&world.read(&file)).unwrap();
    content.pointer_mut(pointer).unwrap()[key] = value;
    world.write(&file, format!("{content:#}"));
}

#[test]
fn a_stack_gets_its_tags_and_its_assets_and_keeps_state_beside_the_folder() {
    let world = synthesised();
    world.json(0, &format!("plan {SHOP}")).lists("create Fn, create Orders");
    assert!(world.cloud.requests("PutObject").is_empty());
    world.ok(&format!("apply --yes {SHOP}"));
    assert_eq!(world.cloud.requests("PutObject").len(), 1, "the template itself is not uploaded");
    assert_eq!(unzipped(&world.cloud.object(BUCKET, "0a1b.zip")), ["644 app.py one"]);
    assert_eq!(world.cloud.model(QUEUE)["Tags"], json!([{"Key": "team", "Value": "web"}]));
    world.ok("plan --detailed-exitcode -f cdk.out/ --stack Shop");
    world.run_after("cd cdk.out", "plan --detailed-exitcode -f . --stack Shop").exited(0);
    assert!(world.path(".cloudrec/Shop/state.json").exists() && !world.path("cdk.out/.cloudrec").exists());
    world.ok(&format!("iam-policy {SHOP}")).says("arn:*:s3:::cdk-assets-*-*/*");
}

#[test]
fn a_stack_is_chosen_by_its_path_or_name_and_can_be_destroyed_once_it_has_left_the_app() {
    let world = synthesised();
    world.exits(1, "apply --yes -f cdk.out").says("has 2 stacks").says("--stack: Shop, Prod/Audit");
    world.exits(1, "apply --yes -f cdk.out --stack Audit").says("has no stack Audit");
    world.exits(1, "apply --yes -f cdk.out/asset.0a1b").says("no manifest.json");
    world.cloud.expect_no_request();
    world.ok("apply --yes -f cdk.out --stack Prod/Audit");
    assert_eq!(world.cloud.identifier(LOG_GROUP), "Prod-Audit-logs");
    world.ok("plan --detailed-exitcode -f cdk.out --stack Prod-Audit");
    set(&world, "assembly-Prod/manifest.json", "", "artifacts", json!({}));
    world.ok("validate -f cdk.out").says("2 resources");
    world.ok("destroy --yes -f cdk.out --stack Prod-Audit");
    assert!(world.cloud.identifiers(LOG_GROUP).is_empty());
}

#[test]
fn a_stack_goes_only_to_its_own_account_and_region() {
    let mut world = synthesised();
    let fix = |world: &World, place: &str| set(world, "manifest.json", "/artifacts/Shop", "environment", json!(place));
    fix(&world, "aws://111111111111/us-east-1");
    world.exits(1, &format!("apply --yes {SHOP}")).says("account 111111111111").says("account 123456789012");
    world.ok(&format!("apply --yes --sandbox {SHOP}"));
    fix(&world, "aws://123456789012/us-east-1");
    world.exits(1, &format!("apply --yes {SHOP} --region eu-west-1")).says("synthesised for region us-east-1");
    assert!(world.cloud.calls().iter().all(|call| call["write"] == false));
    world.set("AWS_REGION", "eu-west-1");
    world.ok(&format!("apply --yes {SHOP}")).says("us-east-1").never_says("eu-west-1");
}

#[test]
fn an_assembly_that_is_not_ready_is_refused_at_its_line_but_can_be_destroyed() {
    let error = json!({"/Shop/Fn": [{"type": "aws:cdk:error", "data": "no runtime"}]});
    for (file, pointer, key, value, words) in [
        ("manifest.json", "", "missing", json!([{"key": "vpc-provider:id=1"}]), "missing context: vpc-provider:id=1"),
        ("manifest.json", "/artifacts/Shop", "metadata", error, "error at /Shop/Fn: no runtime"),
        ("Shop.assets.json", "/files/0a1b", "source", json!({"executable": ["touch", "ran"]}), "cloudrec runs none"),
        ("Shop.assets.json", "/files/0a1b/source", "path", json!("gone"), "no file or folder at cdk.out/gone"),
    ] {
        let world = synthesised();
        world.ok(&format!("apply --yes {SHOP}"));
        world.cloud.forget_calls();
        set(&world, file, pointer, key, value);
        for command in ["validate", "apply --yes"] {
            world.exits(1, &format!("{command} {SHOP}")).says(words).says(&format!("cdk.out/{file}:"));
        }
        world.cloud.expect_no_request();
        world.ok(&format!("destroy --yes {SHOP}"));
    }
}

#[test]
fn a_damaged_assembly_is_named() {
    let world = synthesised();
    set(&world, "manifest.json", "/artifacts/assembly-Prod/properties", "directoryName", json!(7));
    world.exits(1, &format!("validate {SHOP}")).says("cannot read cdk.out/7/manifest.json").says("cdk synth");
    set(&world, "manifest.json", "/artifacts/assembly-Prod/properties", "directoryName", json!("."));
    world.exits(1, &format!("validate {SHOP}")).says("over the limit of 1000 manifests");
    world.write("cdk.out/manifest.json", "{\"artifacts\": {");
    world.exits(1, &format!("validate {SHOP}")).says("cdk.out/manifest.json:").says("cdk synth");
}

#[test]
fn an_image_must_have_been_published_and_the_account_bootstrapped() {
    let world = synthesised();
    let destination = json!({"repositoryName": "images-${AWS::AccountId}", "imageTag": "4e5f"});
    set(&world, "Shop.assets.json", "", "dockerImages", json!({"4e5f": {"destinations": {"current": destination}}}));
    let apply = format!("apply --yes {SHOP}");
    world.exits(1, &apply).says("images-123456789012:4e5f has not been published").says("Shop.assets.json:");
    world.cloud.control("image", json!({"repository": "images-123456789012", "tag": "4e5f"}));
    world.cloud.remove("AWS::S3::Bucket");
    world.exits(1, &apply).says("cdk bootstrap");
    world.cloud.expect_writes("");
    world.cloud.control("bucket", json!({"name": BUCKET}));
    world.cloud.refuse("DescribeImages", "AccessDeniedException", "no");
    world.ok(&apply).says("cannot tell whether its image has been published");
}

#[test]
fn a_saved_plan_pins_the_template_and_the_assets() {
    let world = synthesised();
    world.ok(&format!("plan --out reviewed.plan {SHOP}"));
    world.exits(1, "apply --yes --plan reviewed.plan --stack Prod/Audit").says("made for the stack Shop");
    for (file, words) in [("asset.0a1b/app.py", "asset.0a1b has changed"), ("Shop.template.json", "json has changed")] {
        let (file, old) = (format!("cdk.out/{file}"), world.read(&format!("cdk.out/{file}")));
        world.write(&file, format!("{old}\n"));
        world.exits(1, "apply --yes --plan reviewed.plan").says("stale").says(words);
        world.write(&file, old);
    }
    world.cloud.expect_writes("");
    world.ok("apply --yes --plan reviewed.plan");
    assert_eq!(unzipped(&world.cloud.object(BUCKET, "0a1b.zip")), ["644 app.py one"]);
}

#[test]
fn generated_files_are_not_edited_and_termination_protection_holds() {
    let world = synthesised();
    set(&world, "manifest.json", "/artifacts/Shop/properties", "terminationProtection", json!(true));
    world.ok(&format!("apply --yes {SHOP}"));
    world.cloud.forget_calls();
    world.cloud.edit(QUEUE, "/DelaySeconds", json!(5));
    let topic = world.cloud.put(TOPIC, json!({"TopicName": "news"}));
    for command in ["drift --accept".to_owned(), format!("adopt News {topic} --type {TOPIC}")] {
        world.exits(1, &format!("{command} --yes {SHOP}")).says("which CDK generates");
    }
    world.exits(3, &format!("destroy --yes {SHOP}")).says("termination protection");
    world.cloud.expect_writes("");
}

#[test]
fn termination_protection_outlives_the_manifest() {
    let (world, destroy) = (synthesised(), format!("destroy --yes {SHOP}"));
    let unprotected = world.read("cdk.out/manifest.json");
    set(&world, "manifest.json", "/artifacts/Shop/properties", "terminationProtection", json!(true));
    world.ok(&format!("apply --yes {SHOP}"));
    for empty in ["", "{}"] {
        world.write("cdk.out/manifest.json", empty);
        world.exits(1, &destroy).says("cdk synth");
    }
    world.write("cdk.out/manifest.json", r#"{"artifacts": {}}"#);
    world.exits(3, &destroy).says("termination protection");
    world.exits(3, "destroy --yes --stack Shop").says("termination protection");
    world.write("cdk.out/manifest.json", unprotected);
    world.ok(&destroy);
}

#[test]
fn stacks_that_share_a_name_do_not_share_state() {
    let world = synthesised();
    set(&world, "manifest.json", "/artifacts/Shop", "environment", json!("aws://123456789012/us-east-1"));
    let (file, audit) = ("assembly-Prod/manifest.json", "/artifacts/ProdAudit1F");
    set(&world, file, audit, "environment", json!("aws://123456789012/eu-west-1"));
    set(&world, file, &format!("{audit}/properties"), "stackName", json!("Shop"));
    for rehearsal in ["", "--sandbox"] {
        world.ok(&format!("apply --yes {SHOP} {rehearsal}"));
    }
    let other = "-f cdk.out --stack Prod/Audit";
    for command in ["plan", "state list", "outputs", "state rm Orders --yes", "destroy --yes"] {
        world.exits(1, &format!("{command} {other}")).says("is not that of Prod/Audit").says("--state of their own");
    }
    for flags in ["--state .cloudrec/eu", "--sandbox"] {
        world.json(0, &format!("plan {other} {flags}")).lists("create Logs");
    }
}

#[test]
fn a_manifest_in_the_place_of_its_folder_is_named() {
    synthesised().exits(1, "plan -f cdk.out/manifest.json").says("Name its folder: -f cdk.out");
}

#[test]
#[ignore = "needs Node and the packages of tests/cdk: set CLOUDREC_TEST_CDK to their node_modules, as .ci/run does"]
fn what_cdk_synth_writes_applies_in_the_sandbox() {
    let packages = std::env::var_os("CLOUDREC_TEST_CDK").expect("CLOUDREC_TEST_CDK names a node_modules");
    let mut world = World::empty();
    world.sign_out_of_aws();
    world.copy("tests/cdk");
    std::os::unix::fs::symlink(packages, world.path("node_modules")).unwrap();
    let synth = |world: &World| {
        let mut cdk = world.program("node_modules/.bin/cdk");
        cdk.env("PATH", std::env::var_os("PATH").unwrap()).env("CDK_DISABLE_CLI_TELEMETRY", "true");
        let output = cdk.args(["synth", "--quiet", "--no-notices", "--no-lookups"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let planned = |world: &World, action: &str| {
        let resources = world.json(0, "plan --sandbox -f cdk.out").resources();
        let kind = |it: &Json| {
            format!("{}{}", if text(&it["name"]).contains('.') { "nested " } else { "" }, text(&it["type"]))
        };
        sorted(resources.iter().filter(|it| it["action"] == action).map(kind))
    };
    synth(&world);
    world.ok("validate -f cdk.out");
    let created = planned(&world, "create");
    for wanted in ["AWS::S3::Bucket", QUEUE, FUNCTION, "nested AWS::Lambda::Function", "nested AWS::IAM::Policy"] {
        assert!(created.iter().any(|kind| kind == wanted), "{wanted} is not in {created:?}");
    }
    world.ok("apply --yes --sandbox -f cdk.out").says("uploaded s3://cdk-hnb659fds-assets-123456789012-us-east-1/");
    world.ok("plan --detailed-exitcode --sandbox -f cdk.out");
    world.ok("outputs --sandbox -f cdk.out").says("InvoiceFunction");

    world.write("handler/orders.py", world.read("handler/orders.py") + "# edited\n");
    fs::remove_dir_all(world.path("cdk.out")).unwrap();
    synth(&world);
    assert_eq!(planned(&world, "update"), [FUNCTION, "nested AWS::Lambda::Function"]);
    world.ok("apply --yes --sandbox -f cdk.out").says("uploaded");
    world.ok("drift --sandbox -f cdk.out");
    world.ok("destroy --yes --sandbox -f cdk.out");
    world.json(0, "state list --sandbox -f cdk.out").lists("");
}
