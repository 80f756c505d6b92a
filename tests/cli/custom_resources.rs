//! Custom resources, against the sandbox's provider.

use serde_json::{Value as Json, json};

use crate::harness::{SPEC_FILE, World, eventually, text};

const THING: &str = "Custom::Thing";
const PARAMETER: &str = "AWS::SSM::Parameter";
const CANARY: &str = "zq8-Wintergreen-41";

const SPEC: &str = "\
Metadata:
  cloudrec: {Assets: s3://builds/shop}
Resources:
  Handler:
    Type: AWS::Lambda::Function
    Properties: {FunctionName: provider, Role: 'arn:aws:iam::123456789012:role/app', Code: {ZipFile: pass}}
  Note:
    Type: AWS::SSM::Parameter
    Properties: {Name: note, Type: String, Value: !Ref Thing}
  Thing:
    Type: Custom::Thing
    Properties:
      ServiceToken: !GetAtt Handler.Arn
      ServiceTimeout: 30
      Name: first
      Rules: [{Port: 80, Open: True}, {Port: 443}]
";

fn world() -> World {
    let world = World::new(SPEC);
    world.cloud.control("bucket", json!({"name": "builds"}));
    world.cloud.control("provider", json!({"replaced_by": ["Name"]}));
    world
}

fn applied() -> World {
    let world = world();
    world.prepare();
    world
}

/// The requests that the provider got since the calls were last forgotten, which must be of these types.
#[track_caller]
fn requests(world: &World, types: &str) -> Vec<Json> {
    let requests = world.cloud.requests("Invoke");
    assert_eq!(requests.iter().map(|it| text(&it["RequestType"])).collect::<Vec<_>>().join(", "), types);
    world.cloud.forget_calls();
    requests
}

fn answer_with(world: &World, answer: Json) {
    world.cloud.control("provider", json!({"answer": answer}));
}

fn objects(world: &World, folder: &str) -> Vec<String> {
    let listing =
        String::from_utf8(world.cloud.request(&format!("GET /builds?list-type=2&prefix=shop/{folder}"), "")).unwrap();
    listing.split("<Key>").skip(1).map(|rest| rest.split('<').next().unwrap().to_owned()).collect()
}

fn status(world: &World) -> String {
    text(&world.tracked().resource("Thing")["status"])
}

#[track_caller]
fn expect_in_no_file(world: &World, secret: &str) {
    assert_eq!(world.files().into_iter().find(|(_, content)| content.contains(secret)), None);
}

#[test]
fn a_provider_gets_cloudformations_requests_and_only_from_apply_and_destroy() {
    let world = world();
    world.ok("apply --yes -vv").never_says("X-Amz");
    let create = requests(&world, "Create").remove(0);
    assert_eq!(create["ResourceProperties"]["Rules"], json!([{"Port": "80", "Open": "true"}, {"Port": "443"}]));
    assert_eq!([&create["ResourceType"], &create["LogicalResourceId"]], [THING, "Thing"]);
    assert!(create.get("PhysicalResourceId").is_none() && create.get("SandboxData").is_none(), "{create}");
    assert!(text(&create["ResponseURL"]).contains("/builds/shop/responses/"));
    assert!(text(&create["ResponseURL"]).contains("X-Amz-SignedHeaders=host&"));
    let id = world.cloud.identifier(THING);
    assert_eq!(world.cloud.model(PARAMETER)["Value"], id);
    world.expect_settled();
    world.ok("drift").says("a custom resource cannot be read");
    world.ok("drift --accept --yes");

    // Order is a difference, as it would not be in a set.
    world.edit("{Port: 80, Open: True}, {Port: 443}", "{Port: 443}, {Port: 80, Open: True}");
    world.ok("plan --out saved.plan").says("may replace").says("(known after apply)");
    requests(&world, "");
    world.ok("apply --yes --plan saved.plan");
    assert_eq!(world.cloud.writes(), ["Invoke"]);
    let update = requests(&world, "Update").remove(0);
    assert_eq!(update["OldResourceProperties"], create["ResourceProperties"]);
    world.expect_settled();

    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.ok("destroy --yes");
    let delete = requests(&world, "Delete").remove(0);
    assert_eq!([&delete["PhysicalResourceId"], &delete["StackId"]], [&json!(id), &create["StackId"]]);
    assert_eq!((world.cloud.identifiers(THING), objects(&world, "")), (vec![], vec![]));
}

#[test]
fn a_topic_can_stand_for_the_provider() {
    let world = world();
    world.edit("!GetAtt Handler.Arn", "!Ref Requests");
    world.append("  Requests: {Type: AWS::SNS::Topic}\n");
    world.ok("apply --yes");
    let message: Json = serde_json::from_str(&text(&world.cloud.requests("Publish")[0]["Message"])).unwrap();
    assert_eq!(message["ResourceProperties"], world.cloud.model(THING));
}

#[test]
fn the_old_id_is_deleted_last_with_its_old_properties() {
    let world = applied();
    let old = world.cloud.identifier(THING);
    world.edit("Name: first", "Name: second");
    world.ok("apply --yes --allow-replace=Thing").says("the old one is deleted last");
    assert_eq!(world.cloud.writes(), ["Invoke", "Update Parameter", "Invoke"]);
    let delete = requests(&world, "Update, Delete").remove(1);
    assert_eq!([&delete["PhysicalResourceId"], &delete["ResourceProperties"]["Name"]], [&old, "first"]);
    assert_eq!(world.cloud.model(PARAMETER)["Value"], world.cloud.identifier(THING));
    world.expect_settled();
}

#[test]
fn without_consent_the_old_id_stays_tracked() {
    let world = applied();
    let old = world.cloud.identifier(THING);
    world.edit("Name: first", "Name: second");
    world.ok("apply --yes").says(&format!("The old one, {old}, stays tracked"));
    requests(&world, "Update");
    world.exits(3, "apply --yes").says("--allow-delete=Thing");
    world.ok("apply --yes --allow-delete=Thing");
    assert_eq!(requests(&world, "Delete")[0]["PhysicalResourceId"], old);
}

#[test]
fn a_retained_or_protected_old_id_is_never_deleted() {
    for (setting, next_plan) in [("UpdateReplacePolicy: Retain", 0), ("Metadata: {cloudrec: {Protect: true}}", 3)] {
        let world = applied();
        world.edit("Name: first", "Name: second");
        world.append(&format!("    {setting}\n"));
        world.ok("apply --yes --allow-replace --allow-delete");
        requests(&world, "Update");
        world.exits(next_plan, "plan --detailed-exitcode --allow-delete");
    }
}

#[test]
fn a_new_service_token_is_gated_and_an_id_that_stays_is_not_deleted() {
    let world = applied();
    let other = json!({"FunctionName": "other", "Role": "arn:aws:iam::123456789012:role/app", "Code": {}});
    world.cloud.put("AWS::Lambda::Function", other);
    world.edit("!GetAtt Handler.Arn", "arn:aws:lambda:us-east-1:123456789012:function:other");
    world.exits(3, "apply --yes").says("/ServiceToken").says("cloudrec.yaml:13");
    world.cloud.expect_no_request();
    world.ok("apply --yes --allow-replace");
    assert!(text(&requests(&world, "Create, Delete")[1]["ServiceToken"]).ends_with(":provider"));

    answer_with(&world, json!({"PhysicalResourceId": world.cloud.identifier(THING)}));
    world.ok("apply --yes --replace Thing").says("so that one is not deleted");
    requests(&world, "Create");
    world.expect_settled();
}

#[test]
fn an_ignored_edit_is_never_sent() {
    let world = applied();
    world.append("    Metadata: {cloudrec: {Ignore: [/Name]}}\n");
    world.edit("Name: first", "Name: second");
    world.expect_settled();
    world.edit("Port: 80", "Port: 81");
    world.ok("apply --yes");
    assert_eq!(requests(&world, "Update")[0]["ResourceProperties"]["Name"], "first");
}

#[test]
fn a_failed_create_is_deleted_and_created_again() {
    let world = world();
    answer_with(&world, json!({"Status": "FAILED", "Reason": "No licence.", "PhysicalResourceId": "marker"}));
    world.exits(1, "apply --yes").says("No licence.").says("cloudrec.yaml:10");
    assert_eq!(status(&world), "failed");
    world.exits(1, "destroy --yes").says("cloudrec state rm Thing");
    answer_with(&world, json!({}));
    world.ok("apply --yes --allow-replace");
    assert_eq!(requests(&world, "Create, Delete, Delete, Create")[2]["PhysicalResourceId"], "marker");
    world.expect_settled();
}

#[test]
fn a_failed_update_is_taken_back_once_when_the_spec_is() {
    let world = applied();
    answer_with(&world, json!({"Status": "FAILED", "PhysicalResourceId": "a log stream"}));
    world.edit("Port: 80", "Port: 81");
    world.exits(1, "apply --yes");
    world.edit("Port: 81", "Port: 80");
    world.exits(1, "apply --yes");
    let [failed, reverse] = &requests(&world, "Update, Update")[..] else { unreachable!() };
    assert_eq!(reverse["OldResourceProperties"], failed["ResourceProperties"]);
    assert_eq!(reverse["PhysicalResourceId"], failed["PhysicalResourceId"]);
    world.expect_settled();
}

#[test]
fn an_answer_that_breaks_the_protocol_is_a_failure_and_is_not_quoted() {
    for (script, fault, is_named) in [
        (json!({"body": CANARY}), "is not a JSON object", false),
        (json!({"body": CANARY.repeat(60_000)}), "the limit is 4096", false),
        (json!({"answer": {"Data": {"Endpoint": CANARY.repeat(300)}}}), "the limit is 4096", true),
        (json!({"answer": {"RequestId": CANARY}}), "lacks the request's RequestId", false),
        (json!({"answer": {"Status": CANARY}}), "neither SUCCESS nor FAILED", true),
        (json!({"answer": {"Data": CANARY}}), "Data that is not an object", true),
        (json!({"answer": {"PhysicalResourceId": ""}}), "needs a PhysicalResourceId", false),
    ] {
        let world = world();
        world.cloud.control("provider", script);
        world.exits(1, "apply --yes").says(fault).says("cloudrec.yaml:10").never_says(CANARY);
        let tracked = world.tracked().resource("Thing");
        assert_eq!(tracked["status"], "failed");
        assert_eq!(tracked["identifier"] == world.cloud.identifier(THING), is_named, "{fault}");
        assert_eq!((world.cloud.identifiers(PARAMETER), objects(&world, "")), (vec![], vec![]));
        expect_in_no_file(&world, CANARY);
    }
}

#[test]
fn silence_is_a_failure_and_a_late_answer_still_counts() {
    let world = world();
    world.edit("ServiceTimeout: 30", "ServiceTimeout: 1");
    world.cloud.control("provider", json!({"silent": true}));
    world.exits(1, "apply --yes").says("did not answer within 1 s");
    assert_eq!(status(&world), "failed");
    world.json(3, "plan").lists("create Note, replace Thing");

    let mut answer = requests(&world, "Create").remove(0);
    let url = text(&answer["ResponseURL"]);
    (answer["Status"], answer["PhysicalResourceId"]) = (json!("SUCCESS"), json!("late"));
    world.cloud.request(&format!("PUT {}", url.strip_prefix(&world.cloud.url).unwrap()), &answer.to_string());
    world.ok("apply --yes");
    requests(&world, "");
    assert_eq!(world.cloud.model(PARAMETER)["Value"], "late");
}

#[test]
fn after_a_kill_the_answer_is_looked_for_first() {
    let world = world();
    world.kill_apply_at("Invoke", "");
    world.ok("plan");
    assert_eq!(objects(&world, "responses").len(), 1, "a plan writes nothing");
    world.ok("apply --yes");
    requests(&world, "");
    assert_eq!(world.cloud.model(PARAMETER)["Value"], world.cloud.identifier(THING));
}

#[test]
fn after_a_kill_a_lost_request_is_sent_again_as_it_was() {
    let mut world = world();
    world.append("      Password: '{{resolve:env:WORD}}'\n");
    world.set("WORD", CANARY);
    world.cloud.control("provider", json!({"silent": true}));
    world.stall("apply --yes", json!({"operation": "Invoke"})).kill();
    answer_with(&world, json!({}));
    world.set("WORD", "rotated-since");
    world.ok("apply --yes");
    let [first, again, update] = &requests(&world, "Create, Create, Update")[..] else { unreachable!() };
    assert_eq!(
        [&again["RequestId"], &again["ResourceProperties"]],
        [&first["RequestId"], &first["ResourceProperties"]]
    );
    assert_eq!(update["OldResourceProperties"]["Password"], CANARY);
}

#[test]
fn an_answer_that_a_kill_left_behind_is_deleted() {
    let world = world();
    world.cloud.fault(json!({"effect": "refuse", "operation": "DeleteObject", "status": 503, "times": 99}));
    let running = world.start("apply --yes");
    eventually("it tries to delete the answer", || !world.cloud.requests("DeleteObject").is_empty());
    running.kill();
    world.cloud.mend();
    world.ok("apply --yes");
    requests(&world, "Create");
    assert_eq!(objects(&world, ""), [""; 0]);
}

#[test]
fn no_echo_data_is_kept_encrypted_and_out_of_every_output() {
    let world = world();
    world.edit("!Ref Thing", "!Sub 'db://${Thing.Login.Word}'");
    answer_with(&world, json!({"NoEcho": true, "Data": {"Login.Word": CANARY}}));
    world.ok("apply --yes -vv").never_says(CANARY);
    assert_eq!(world.cloud.requests("PutObject").pop().unwrap()["x-amz-server-side-encryption"], "AES256");
    world.edit("db://", "pg://");
    for command in
        ["plan --offline", "plan --out saved.plan", "apply --yes --plan saved.plan", "state show Thing", "drift"]
    {
        world.ok(command).never_says(CANARY);
    }
    assert_eq!(world.cloud.model(PARAMETER)["Value"], format!("pg://{CANARY}"));
    expect_in_no_file(&world, CANARY);
    requests(&world, "Create");

    let kept = objects(&world, "");
    assert!(kept.len() == 1 && kept[0].starts_with("shop/secrets/"), "{kept:?}");
    world.cloud.request(&format!("PUT /builds/{}", kept[0]), "{}");
    world.exits(1, "plan").says("Note/Value");
    world.ok("apply --yes --resend Thing");
    world.expect_settled();
    assert!(objects(&world, "").len() == 1 && objects(&world, "") != kept);
    world.ok("destroy --yes");
    assert_eq!(objects(&world, ""), [""; 0]);
}

#[test]
fn a_secret_that_was_sent_is_masked_in_the_answer_and_reaches_the_delete_from_state_alone() {
    let mut world = world();
    world.append("      Word: '{{resolve:env:WORD}}'\n");
    world.set("WORD", CANARY);
    let id = format!("user-{CANARY}");
    answer_with(&world, json!({"PhysicalResourceId": id, "Data": {"Echo": CANARY, "ApiToken": "minted-canary"}}));
    world.ok("apply --yes").says("many providers log their requests").never_says(CANARY);
    assert_eq!(world.cloud.model(PARAMETER)["Value"], id);
    world.expect_settled();
    expect_in_no_file(&world, CANARY);
    expect_in_no_file(&world, "minted-canary");

    world.unset(&["WORD"]);
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    answer_with(&world, json!({"Status": "FAILED", "Reason": format!("{CANARY} at /x?X-Amz-Signature=5a1e")}));
    world.exits(1, "destroy --yes").says("(secret) at /x?(secret)").never_says(CANARY);
    let delete = requests(&world, "Create, Delete").remove(1);
    assert_eq!([&delete["ResourceProperties"]["Word"], &delete["PhysicalResourceId"]], [CANARY, &id]);
}

#[test]
fn a_missing_attribute_is_named_and_the_resource_stays_tracked() {
    let world = world();
    world.edit("!Ref Thing", "!GetAtt Thing.Endpoint");
    world.exits(1, "apply --yes").says("Thing has no value for Endpoint");
    assert_eq!(status(&world), "ready");
}

#[test]
fn mistakes_are_refused_at_their_line_before_any_request() {
    for (old, new, words) in [
        ("!GetAtt Handler.Arn", "provider", ["cloudrec.yaml:13", "is not the ARN"]),
        ("ServiceTimeout: 30", "ServiceTimeout: 3601", ["cloudrec.yaml:14", "from 1 to 3600"]),
        ("ServiceToken:", "Servicetoken:", ["cloudrec.yaml:10", "ServiceToken"]),
        ("{Assets: s3://builds/shop}", "{}", ["cloudrec.yaml:10", "--assets"]),
    ] {
        let world = World::new(&SPEC.replace(old, new));
        world.exits(1, "apply --yes").says(words[0]).says(words[1]);
        world.cloud.expect_no_request();
    }
}

#[test]
fn a_provider_is_not_asked_unless_its_answer_can_be_read() {
    let world = World::new(SPEC);
    world.exits(1, "apply --yes").says("aws s3 mb s3://builds");
    requests(&world, "");
    world.tracked().lists("ready Handler");
}

#[test]
fn a_custom_resource_cannot_be_adopted() {
    let world = applied();
    world.lose_state();
    world.exits(1, "adopt Thing some-id --yes").says("cannot be adopted");
    world.run("adopt --all --yes");
    world.exits(3, "plan").says("cloudrec state rm Thing");
    requests(&world, "");
}

#[test]
fn the_policy_grants_answers_and_secrets_apart() {
    let world = World::new(SPEC);
    let statement = |flags: &str, sid: &str| {
        let policy = world.ok(&format!("iam-policy {flags}")).json();
        policy["Statement"].as_array().unwrap().iter().find(|it| it["Sid"] == sid).unwrap().clone()
    };
    assert_eq!(statement("", "ProviderAnswers")["Resource"], json!(["arn:*:s3:::builds/shop/responses/*"]));
    assert_eq!(statement("", "KeptSecrets")["Resource"], json!(["arn:*:s3:::builds/shop/secrets/*"]));
    assert_eq!(statement("--read-only", "KeptSecrets")["Action"], json!(["s3:GetObject"]));
    world.ok("iam-policy").says("lambda:InvokeFunction");
    world.ok("iam-policy --read-only").never_says("lambda:InvokeFunction");
}

#[test]
fn a_rehearsal_gives_each_attribute_the_shape_that_the_spec_needs() {
    let world = World::new(
        "\
Resources:
  Thing:
    Type: AWS::CloudFormation::CustomResource
    Version: '1.0'
    Properties: {ServiceToken: 'arn:aws:sns:us-east-1:123456789012:providers'}
  Queue:
    Type: AWS::SQS::Queue
    Properties: {DelaySeconds: !GetAtt Thing.Delay, SqsManagedSseEnabled: !GetAtt Thing.Encrypts}
Outputs:
  Joined: {Value: !Join ['+', !GetAtt Thing.Zones]}
  Third: {Value: !Select [2, !Split ['||', !GetAtt Thing.Parts]]}
  Role: {Value: !GetAtt Thing.Role.Arn}
",
    );
    world.ok("apply --yes --sandbox").says("arn:aws:iam::123456789012:role/placeholder").says("Joined").says("Third");
    world.ok("plan --detailed-exitcode --sandbox");
    world.ok("destroy --yes --sandbox");
}

#[test]
#[ignore = "needs Python with cfnresponse, which .ci/run installs"]
fn the_real_cfnresponse_module_answers_through_the_presigned_url() {
    const HANDLER: &str = "\
import json, sys, types, cfnresponse
context = types.SimpleNamespace(log_stream_name='2026/01/01/[$LATEST]5a1e')
cfnresponse.send(json.loads(sys.argv[1]), context, cfnresponse.SUCCESS, {'Word': sys.argv[2]}, noEcho=True)";
    let python = std::env::var("CLOUDREC_TEST_PYTHON").expect("CLOUDREC_TEST_PYTHON names a Python with cfnresponse");
    let world = world();
    world.edit("!Ref Thing", "!Sub '${Thing} ${Thing.Word}'");
    world.cloud.control("provider", json!({"silent": true}));
    let run = |command: &str, request_type: &str| {
        let running = world.start(command);
        eventually("the provider is asked", || !world.cloud.requests("Invoke").is_empty());
        let event = requests(&world, request_type).remove(0).to_string();
        let handler = std::process::Command::new(&python).env_clear().args(["-c", HANDLER, &event, CANARY]).output();
        let log = String::from_utf8(handler.unwrap().stdout).unwrap();
        assert!(log.contains("Status code: 200"), "{log}");
        running.finish().exited(0).never_says(CANARY);
    };
    run("apply --yes", "Create");
    assert_eq!(world.cloud.model(PARAMETER)["Value"], format!("2026/01/01/[$LATEST]5a1e {CANARY}"));
    run("destroy --yes", "Delete");
    assert_eq!(objects(&world, ""), [""; 0]);
}

fn renamed_with_a_stable_id() -> World {
    let world = world();
    answer_with(&world, json!({"PhysicalResourceId": "stable"}));
    world.prepare();
    world.edit("  Thing:", "  Renamed:");
    world.edit("!Ref Thing", "!Ref Renamed");
    world
}

#[test]
fn a_renamed_resource_that_keeps_its_id_is_sent_no_delete() {
    let world = renamed_with_a_stable_id();
    world.ok("apply --yes --allow-delete").says("gave Renamed the same id");
    requests(&world, "Create");
    world.tracked().lists("ready Handler, ready Note, ready Renamed");
    world.ok("destroy --yes");
    requests(&world, "Delete");
}

#[test]
fn a_rename_that_fails_or_is_killed_deletes_nothing_later() {
    let world = renamed_with_a_stable_id();
    world.cloud.fail("Invoke", THING, "not now");
    world.exits(1, "apply --yes --allow-delete").never_says("tracked as failed");
    requests(&world, "Create");
    world.kill_apply_at("Invoke", "--allow-delete");
    world.ok("apply --yes --allow-delete");
    requests(&world, "");
    assert_eq!(world.cloud.identifier(THING), "stable");
}

#[test]
fn resources_that_only_share_an_id_each_get_their_delete() {
    let world = world();
    answer_with(&world, json!({"PhysicalResourceId": "log-stream"}));
    world.append("  Other: {Type: Custom::Thing, Properties: {ServiceToken: !GetAtt Handler.Arn}}\n");
    world.prepare();
    world.write(SPEC_FILE, SPEC);
    world.ok("apply --yes --allow-delete");
    requests(&world, "Delete");
}

#[test]
fn a_failed_create_names_the_consent_that_the_next_apply_needs() {
    let world = world();
    world.cloud.fail("Invoke", THING, "not now");
    world.exits(1, "apply --yes").says("with --allow-replace");
}
