//! Properties that name a local file or folder.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::UNIX_EPOCH;

use serde_json::json;

use crate::harness::*;

const SPEC: &str = "\
Metadata: {cloudrec: {Assets: s3://builds/shop}}
Resources:
  Fn:
    Type: AWS::Lambda::Function
    Properties:
      FunctionName: app
      Role: arn:aws:iam::123456789012:role/app
      Code: src
";
/// The key of a folder that holds `one` in `app.py`. Another key would update every function, and replace every layer.
const KEY: &str = "shop/code/de0c7d8061ed2ae64f8be07d0b58542b.zip";

fn world(spec: &str) -> World {
    let world = World::new(spec);
    world.write("src/app.py", "one");
    world.cloud.control("bucket", json!({"name": "builds"}));
    world
}

fn with_one(type_name: &str, properties: &str) -> World {
    let head = SPEC.split_once("  Fn:").unwrap().0;
    world(&format!("{head}  It: {{Type: {type_name}, Properties: {properties}}}\n"))
}

fn deployed(world: &World) -> Vec<String> {
    unzipped(&world.cloud.object("builds", &text(&world.cloud.model(FUNCTION)["Code"]["S3Key"])))
}

fn uploads(world: &World) -> usize {
    world.cloud.requests("PutObject").len()
}

#[test]
fn a_plan_hashes_and_an_apply_uploads_what_is_not_there() {
    let world = world(SPEC);
    world.plan().lists("create Fn").says(KEY);
    assert_eq!(uploads(&world), 0);
    world.ok("apply --yes").says_in_order(&["Fn /Code: uploading src (3 B)", "uploaded s3://builds/", "Fn: created"]);
    assert_eq!(world.cloud.model(FUNCTION)["Code"], json!({"S3Bucket": "builds", "S3Key": KEY}));
    world.expect_settled();
    world.write("src/lib/café.py", "two");
    assert_eq!(world.json(0, "plan --offline").paths("Fn"), ["/Code/S3Key"]);
    world.prepare();
    assert_eq!(deployed(&world), ["644 app.py one", "644 lib/café.py two"]);
    fs::remove_dir_all(world.path("src/lib")).unwrap();
    world.ok("apply --yes").never_says("upload");
    assert_eq!((uploads(&world), deployed(&world)), (0, vec!["644 app.py one".to_owned()]));
}

#[test]
fn another_checkout_gives_the_same_zip() {
    let zip_of = |names: [&str; 3], umask: u32| {
        let world = world(SPEC);
        for name in names {
            let path = world.path(&format!("src/{name}"));
            world.write(&format!("src/{name}"), name);
            File::open(&path).unwrap().set_modified(UNIX_EPOCH + std::time::Duration::from_secs(umask.into())).unwrap();
            fs::set_permissions(path, Permissions::from_mode(if name == "bin/tool" { 0o777 } else { 0o666 } & !umask))
                .unwrap();
        }
        world.prepare();
        let key = text(&world.cloud.model(FUNCTION)["Code"]["S3Key"]);
        (world.cloud.object("builds", &key), key)
    };
    let (zip, key) = zip_of(["bin/tool", ".env", "bin.txt"], 0o002);
    assert_eq!(unzipped(&zip), ["644 .env .env", "644 app.py one", "644 bin.txt bin.txt", "755 bin/tool bin/tool"]);
    assert_eq!(zip_of(["bin.txt", ".env", "bin/tool"], 0o077), (zip, key));
}

#[test]
fn state_and_git_are_never_zipped() {
    for state in [".cloudrec", "infra/state", "."] {
        let world = world(&SPEC.replace("Code: src", "Code: ."));
        world.write(".git/HEAD", "ref: refs/heads/main");
        world.ok("apply --yes --sandbox --state .cloudrec --stack rehearsed");
        world.ok(&format!("apply --yes --state {state}"));
        let names = deployed(&world).into_iter().map(|line| line.split(' ').nth(1).unwrap().to_owned());
        assert_eq!(Vec::from_iter(names), ["cloudrec.yaml", "src/app.py"]);
        world.ok(&format!("plan --detailed-exitcode --state {state}"));
    }
}

#[test]
fn links_within_the_folder_are_followed() {
    let world = world(&SPEC.replace("Code: src", "Code: current"));
    world.write("src/v1/lib.py", "two");
    for (target, link) in [("src", "current"), ("app.py", "src/main.py"), ("v1", "src/lib")] {
        symlink(target, world.path(link)).unwrap();
    }
    world.prepare();
    assert_eq!(deployed(&world), ["644 app.py one", "644 lib/lib.py two", "644 main.py one", "644 v1/lib.py two"]);
}

#[test]
fn a_file_is_zipped_for_a_function_unless_it_is_a_zip() {
    let world = world(&SPEC.replace("Code: src", "Code: src/app.py"));
    world.prepare();
    let zip = world.cloud.object("builds", KEY);
    assert_eq!(unzipped(&zip), ["644 app.py one"]);
    world.write("bundle", &zip);
    world.edit("src/app.py", "bundle");
    world.prepare();
    assert_eq!(world.cloud.object("builds", &text(&world.cloud.model(FUNCTION)["Code"]["S3Key"])), zip);
    // A program may have a zip inside it.
    world.write("bundle", [&zip[..], b"more"].concat());
    world.prepare();
    assert!(deployed(&world)[0].starts_with("644 bundle PK"));
}

#[test]
fn each_type_gets_its_object_in_its_own_form() {
    let glue = with_one("AWS::Glue::Job", "{Role: r, Command: {Name: glueetl, ScriptLocation: ./src/app.py}}");
    glue.prepare();
    let location = text(&glue.cloud.model("AWS::Glue::Job")["Command"]["ScriptLocation"]);
    assert!(location.ends_with(".py"), "{location}");
    assert_eq!(glue.cloud.object("builds", location.strip_prefix("s3://builds/").unwrap()), b"one");
    glue.expect_settled();

    let repository = with_one("AWS::CodeCommit::Repository", "{RepositoryName: r, Code: {S3: src, BranchName: b}}");
    repository.prepare();
    let code = json!({"S3": {"Bucket": "builds", "Key": KEY}, "BranchName": "b"});
    assert_eq!(repository.cloud.model("AWS::CodeCommit::Repository")["Code"], code);
}

#[test]
fn an_address_in_s3_needs_no_upload_and_no_location() {
    let world = World::applied(&SPEC.split_once('\n').unwrap().1.replace("src", "s3://theirs/a/b.zip?versionId=7"));
    let code = json!({"S3Bucket": "theirs", "S3Key": "a/b.zip", "S3ObjectVersion": "7"});
    assert_eq!(world.cloud.model(FUNCTION)["Code"], code);
}

#[test]
fn a_path_is_relative_to_its_file() {
    let world = world("");
    world.write("infra/app.yaml", SPEC.replace("Code: src", "Code: ../src"));
    world.write("infra/src/app.py", "not this one");
    world.ok("plan -f infra/app.yaml").says(KEY);
}

#[test]
fn code_that_cannot_be_packed_is_refused_at_its_line_before_any_request() {
    let cases = [
        ("build", "true", "there is no file or folder at build"),
        ("''", "true", "the path is empty"),
        ("s3://bucket", "true", "neither a path nor an object in S3"),
        ("empty", "mkdir -p empty/folder", "empty holds no file"),
        (".cloudrec", "mkdir -p .cloudrec", "never zipped"),
        ("cut.zip", "echo PK > cut.zip", "cut.zip is named as a zip, but is none"),
        ("src", "ln -sfn ../cloudrec.yaml src/out", "the link src/out leaves src"),
        ("src", "mkdir -p src/a; ln -sfn .. src/a/up", "the links at src/a/up form a loop"),
        ("src", "ln -sfn self src/self", "the link src/self loops"),
        ("src", "ln -sfn gone src/link", "the link src/link leads nowhere"),
        ("src", "test -p src/pipe || mkfifo src/pipe", "src/pipe is neither a file nor a folder"),
        ("src", "dd if=/dev/null of=src/big bs=1 seek=4000000001 2>/dev/null", "src is over the limit of 4 GB"),
    ];
    for (path, setup, words) in cases {
        let world = world(&SPEC.replace("Code: src", &format!("Code: {path}")));
        for command in ["validate", "apply --yes"] {
            world.run_after(setup, command).exited(1).says("Fn /Code: ").says(words).says("cloudrec.yaml:8:13");
        }
        world.cloud.expect_no_request();
    }
}

#[test]
fn only_a_real_run_needs_a_place_for_the_code() {
    let world = world(SPEC.split_once('\n').unwrap().1);
    world.write("src/large.bin", std::iter::repeat_with(|| fastrand::u8(..)).take(2_200_000).collect::<Vec<_>>());
    world.ok("validate");
    world.exits(1, "apply --yes").says("--assets s3://BUCKET/PREFIX").says("cloudrec.yaml:7");
    world.ok("apply --yes --sandbox").says("uploaded");
    world.ok("plan --sandbox --detailed-exitcode");
    assert!(world.read(".cloudrec/sandbox/account/account.log").len() < 100_000, "a rehearsal keeps no large code");
    world.cloud.expect_no_request();
    fs::remove_dir_all(world.path(".cloudrec")).unwrap();
    world.ok("plan --state s3://builds/state").says("state/.assets/code/");
}

#[test]
fn code_under_a_false_condition_need_not_exist() {
    let world = world(&SPEC.replace("Code: src", "Code: build\n    Condition: IsProd"));
    world.append("  Queue: {Type: AWS::SQS::Queue}\nParameters: {Stage: {Type: String}}\n");
    world.append("Conditions: {IsProd: !Equals [!Ref Stage, prod]}\n");
    world.ok("validate");
    world.ok("apply --yes --parameter Stage=dev");
    world.exits(1, "plan --parameter Stage=prod").says("no file or folder at build");
}

#[test]
fn the_gate_stops_new_code_for_a_layer_before_any_request() {
    let world = with_one("AWS::Lambda::LayerVersion", "{Content: src}");
    world.prepare();
    world.write("src/app.py", "two");
    world.exits(3, "apply --yes").says("--allow-replace").says("cloudrec.yaml:3");
    world.cloud.expect_no_request();
}

#[test]
fn a_failed_upload_changes_nothing_and_leaves_a_saved_plan_usable() {
    let world = world(SPEC);
    world.ok("plan --out reviewed.plan");
    let denial = json!({"effect": "refuse", "code": "AccessDenied", "status": 403, "times": 2, "identifier": format!("builds/{KEY}")});
    world.cloud.fault(denial);
    world
        .exits(1, "apply --yes --plan reviewed.plan")
        .says("PutObject failed")
        .says("iam-policy")
        .says("cloudrec.yaml:8");
    world.cloud.expect_writes("");
    // The first attempt's body is spent, and a denied look is no reason not to upload.
    world.cloud.fault(json!({"effect": "refuse", "operation": "HeadObject", "code": "AccessDenied", "status": 403}));
    world.cloud.fault(json!({"effect": "refuse", "operation": "PutObject", "code": "SlowDown", "status": 503}));
    world.ok("apply --yes --plan reviewed.plan");
    assert_eq!(deployed(&world), ["644 app.py one"]);
}

#[test]
fn a_saved_plan_pins_the_code() {
    let world = world(SPEC);
    for words in ["a create", "nothing to do"] {
        world.ok("plan --out reviewed.plan");
        world.write("src/app.py", words);
        world.exits(1, "apply --yes --plan reviewed.plan").says("stale: Fn /Code: src has changed");
        assert_eq!(uploads(&world), 0);
        world.cloud.expect_writes("");
        world.prepare();
    }
}

#[test]
fn code_that_is_edited_after_the_plan_is_not_uploaded_under_the_old_name() {
    let world = world(SPEC);
    world.cloud.control("settings", json!({"latency_ms": 300}));
    let apply = world.start("apply --yes");
    eventually("the code is hashed", || !world.cloud.calls().is_empty());
    world.write("src/app.py", "two");
    apply.finish().exited(1).says("src has changed during this run");
    assert_eq!(uploads(&world), 0);
    world.cloud.expect_writes("");
}

#[test]
fn drift_and_destroy_need_no_code_and_never_rewrite_a_path() {
    let world = with_one("AWS::Glue::Job", "{Role: r, Command: {Name: glueetl, ScriptLocation: src/app.py}}");
    world.prepare();
    let spec = world.read(SPEC_FILE);
    world.cloud.edit("AWS::Glue::Job", "/Command/ScriptLocation", json!("s3://theirs/job.py"));
    world.exits(1, "drift --accept --yes").says("cannot be accepted");
    assert_eq!(world.read(SPEC_FILE), spec);
    world.ok("drift --revert --yes");
    fs::remove_dir_all(world.path("src")).unwrap();
    world.ok("drift");
    world.ok("destroy --yes");
}

#[test]
fn adopted_code_is_assumed_to_match_until_it_is_edited() {
    let world = world(SPEC);
    let role = "arn:aws:iam::123456789012:role/app";
    world.cloud.put(FUNCTION, json!({"FunctionName": "app", "Role": role, "Code": {"ZipFile": "theirs"}}));
    world.ok("adopt Fn --yes").says("assumed");
    world.expect_settled();
    assert_eq!(uploads(&world), 0);
    world.write("src/app.py", "two");
    world.prepare();
    assert_eq!(deployed(&world), ["644 app.py two"]);
}

#[test]
fn the_policy_grants_uploads_to_the_code_folder_and_only_for_an_apply() {
    let world = World::new(SPEC);
    let policy = world.ok("iam-policy").json();
    let code =
        policy["Statement"].as_array().unwrap().iter().find(|statement| statement["Sid"] == "LocalCode").unwrap();
    assert_eq!(code["Action"], json!(["s3:GetObject", "s3:PutObject"]));
    assert_eq!(code["Resource"], json!(["arn:*:s3:::builds/shop/code/*"]));
    world.ok("iam-policy --read-only").never_says("builds");
}

#[test]
fn dots_lead_to_the_same_folder_for_code_as_for_a_template() {
    let world = world("Resources: {App: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: link/app.yaml}}}");
    let (_, resources) = SPEC.split_once('\n').unwrap();
    world.write("far/away/app.yaml", resources.replace("Code: src", "Code: ../src"));
    world.write("far/src/app.py", "through the link");
    symlink("far/away", world.path("link")).unwrap();
    world.ok("apply --yes --assets s3://builds/shop");
    assert_eq!(deployed(&world), ["644 app.py one"]);
}

#[test]
fn a_path_from_a_function_is_refused_as_such() {
    world(&SPEC.replace("Code: src", "Code: !Sub src")).exits(1, "validate").says("plain text, with no function");
}

#[test]
fn a_revert_needs_code_only_to_make_a_resource_again() {
    let world = world(&format!("{SPEC}      Timeout: 5\n"));
    world.prepare();
    fs::remove_dir_all(world.path("src")).unwrap();
    world.cloud.edit(FUNCTION, "/Timeout", json!(9));
    world.ok("drift --revert --yes");
    assert_eq!(
        (&world.cloud.model(FUNCTION)["Timeout"], deployed(&world)),
        (&json!(5), vec!["644 app.py one".to_owned()])
    );
    world.cloud.remove(FUNCTION);
    world.exits(1, "drift --revert --yes").says("no file or folder at src");
}
